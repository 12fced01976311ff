#include "core/compute/cuda/cuda_compiler.h"

#include "core/base/files.h"
#include "core/compute/cuda/ptx_reflection.h"
#include "core/compute/entry_point.h"
#include "core/machine/nvidia_libraries.h"
#include "core/machine/scratch.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QTemporaryDir>

#include <algorithm>
#include <map>
#include <mutex>
#include <nvrtc.h>

namespace tdr {
namespace {

struct Nvrtc {
    static QString name(int /*code*/) { return "NVRTC error"; }
    template <class Function>
    using Call = EntryPoint<Function, Nvrtc>;

    QString path;
    QLibrary library{path};
    Call<decltype(nvrtcVersion)> version{library, "nvrtcVersion"};
    Call<nvrtcResult(int*)> architectureCount{library, "nvrtcGetNumSupportedArchs"};
    Call<nvrtcResult(int*)> architectures{library, "nvrtcGetSupportedArchs"};
    Call<decltype(nvrtcCreateProgram)> create{library, "nvrtcCreateProgram"};
    Call<decltype(nvrtcDestroyProgram)> destroy{library, "nvrtcDestroyProgram"};
    Call<decltype(nvrtcCompileProgram)> compile{library, "nvrtcCompileProgram"};
    Call<decltype(nvrtcGetPTXSize)> logSize{library, "nvrtcGetProgramLogSize"};
    Call<decltype(nvrtcGetPTX)> log{library, "nvrtcGetProgramLog"};
    Call<decltype(nvrtcGetPTXSize)> ptxSize{library, "nvrtcGetPTXSize"};
    Call<decltype(nvrtcGetPTX)> ptx{library, "nvrtcGetPTX"};
    Call<decltype(nvrtcGetPTXSize)> cubinSize{library, "nvrtcGetCUBINSize"};
    Call<decltype(nvrtcGetPTX)> cubin{library, "nvrtcGetCUBIN"};

    /// The newest architecture that it knows and the target runs. 0 when it cannot serve the target.
    [[nodiscard]] int architectureFor(CudaTarget target) const
    {
        int major = 0;
        int minor = 0;
        int count = 0;
        if (!architectureCount || version.attempt(&major, &minor) != 0 || architectureCount.attempt(&count) != 0)
            return 0;
        if (target.driverVersion != 0 && major > target.driverVersion / 1000)
            return 0;
        QList<int> known(count);
        architectures(known.data());
        known.removeIf([&](int each) { return target.architecture != 0 && each > target.architecture; });
        return known.isEmpty() ? 0 : *std::ranges::max_element(known);
    }
};

const Nvrtc* nvrtcFor(CudaTarget target)
{
    static std::mutex mutex;
    static std::map<QString, std::unique_ptr<Nvrtc>> loaded;
    static const QStringList paths = findNvidiaLibraries("nvrtc");
    const std::scoped_lock lock(mutex);
    for (const QString& path : paths) {
        auto& nvrtc = loaded[path];
        if (!nvrtc) {
            // NVRTC loads this by bare name, and a Python package's folder is on no search path.
            for (const QFileInfo& builtins : QFileInfo(path).dir().entryInfoList({"*nvrtc-builtins[.6][s4]*"}))
                QLibrary(builtins.filePath()).load();
            nvrtc.reset(new Nvrtc{path}); // NOLINT(modernize-make-unique): that needs Clang 16 for an aggregate.
        }
        if (nvrtc->architectureFor(target) != 0)
            return nvrtc.get();
    }
    return nullptr;
}

QByteArray sourceOf(const protocol::Program& program)
{
    // Taking a template's address makes the compiler instantiate it.
    const QString keep = program.entry.contains('<')
                             ? QString("\n__device__ void* %1 = (void*)&%2;\n").arg(templateMarker, program.entry)
                             : QString();
    return (program.source + keep).toUtf8();
}

QStringList optionsOf(const protocol::Program& program, CudaOutput output)
{
    // People paste their whole nvcc line. The card here decides the architecture, and -O is for host code.
    static const QRegularExpression unwanted(R"(\A(-arch|-gencode|-code|--gpu-architecture|--generate-code)(=|\z)|)"
                                             R"(\A(sm|compute)_\d|\Aarch=|\A-(O\d|g|c)\z)");
    QStringList options = program.options;
    options.removeIf([](const QString& option) { return option.contains(unwanted); });
    if (output == CudaOutput::DebugPtx && !options.contains("-G") && !options.contains("--device-debug"))
        options << "-G";
    return options << "-I" + program.folder << "-w";
}

QStringList includeOptionsOf(const Nvrtc& nvrtc)
{
    // On Windows, CUDA 13's libraries lie a folder deeper. Before 13, the headers are a Python package of their own.
    QStringList options;
    for (const char* place : {"/../include", "/../../include", "/../../cuda_runtime/include"}) {
        const QString folder = QFileInfo(nvrtc.path).path() + place;
        if (QFile::exists(folder + "/cuda_fp16.h"))
            options << "-I" + folder << "-I" + folder + "/cccl";
    }
    return options;
}

QByteArray fetch(nvrtcProgram program, const auto& sizeCall, const auto& dataCall)
{
    size_t size = 0;
    sizeCall(program, &size);
    QByteArray bytes(qsizetype(size), 0);
    dataCall(program, bytes.data());
    return bytes;
}

QByteArray withNvrtc(const Nvrtc& nvrtc, const protocol::Program& program, CudaTarget target, CudaOutput output)
{
    const int architecture = nvrtc.architectureFor(target);
    // For a card newer than the compiler, the driver finishes the job from PTX.
    const bool cubin = output == CudaOutput::Loadable && architecture == target.architecture;
    QByteArrayList options{(cubin ? "-arch=sm_" : "-arch=compute_") + QByteArray::number(architecture)};
    for (const QString& option : optionsOf(program, output) + includeOptionsOf(nvrtc))
        options << option.toUtf8();
    QList<const char*> pointers;
    for (const QByteArray& option : std::as_const(options))
        pointers << option.constData();

    nvrtcProgram handle = nullptr;
    nvrtc.create(&handle, sourceOf(program).constData(), "kernel.cu", 0, nullptr, nullptr);
    const auto cleanUp = qScopeGuard([&] { nvrtc.destroy.attempt(&handle); });
    if (nvrtc.compile.attempt(handle, int(pointers.size()), pointers.constData()) != NVRTC_SUCCESS)
        throw Failure(QString::fromUtf8(fetch(handle, nvrtc.logSize, nvrtc.log).constData()).trimmed());
    return cubin ? fetch(handle, nvrtc.cubinSize, nvrtc.cubin) : fetch(handle, nvrtc.ptxSize, nvrtc.ptx);
}

QByteArray withNvcc(const QString& nvcc, const protocol::Program& program, CudaTarget target, CudaOutput output)
{
    const QTemporaryDir folder(makeScratchFolder() + "/nvcc");
    if (!folder.isValid())
        throw Failure(tr("Cannot make a temporary folder for nvcc: %1.").arg(folder.errorString()));
    writeFile(folder.filePath("kernel.cu"), sourceOf(program));
    QStringList arguments = optionsOf(program, output);
    if (target.architecture != 0)
        arguments << "-arch=sm_" + QString::number(target.architecture);
    arguments << (output == CudaOutput::Loadable ? "-cubin" : "-ptx") << folder.filePath("kernel.cu") << "-o"
              << folder.filePath("kernel.out");

    // nvcc's own temporary files must go too when the worker is killed.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* variable : {"TMPDIR", "TEMP", "TMP"})
        environment.insert(variable, folder.path());
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(nvcc, arguments);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit)
        throw Failure(tr("nvcc did not run to its end: %1.").arg(process.errorString()));
    if (process.exitCode() != 0)
        throw Failure(QString::fromLocal8Bit(process.readAll()).remove(folder.path() + '/').trimmed());
    return readFile(folder.filePath("kernel.out"), 256 * mebibyte);
}

/// Empty unless nvcc's log says that it has no C++ compiler to work with.
QString hostCompilerTrouble(const QString& log)
{
    static const QRegularExpression refusal(
        R"(#error:? +-- unsupported [\w ]+ version!|Cannot find compiler|Failed to preprocess host compiler)");
    if (!log.contains(refusal))
        return {};
    return tr("nvcc cannot run, because this machine's C++ compiler is missing or is a version that it does not "
              "support. Install one that your CUDA Toolkit supports, and set NVCC_CCBIN to its path.");
}

} // namespace

QByteArray compileCuda(const protocol::Program& program, CudaTarget target, CudaOutput output)
{
    QString nvrtcLog;
    if (const Nvrtc* nvrtc = nvrtcFor(target)) {
        try {
            return withNvrtc(*nvrtc, program, target, output);
        } catch (const Failure& failure) {
            nvrtcLog =
                failure.message() + "\n\n" + tr("That was NVRTC, which takes no host code or system headers.") + ' ';
        }
    }
    const QString nvcc = findNvidiaProgram("nvcc");
    if (nvcc.isEmpty() && nvrtcLog.isEmpty())
        throw Failure(tr("No CUDA compiler that suits this card and driver was found. Install a CUDA Toolkit that "
                         "supports the card and is no newer than the driver."));
    if (nvcc.isEmpty())
        throw Failure(nvrtcLog + tr("For a whole program, put the CUDA Toolkit's nvcc on the PATH."));
    try {
        return withNvcc(nvcc, program, target, output);
    } catch (const Failure& failure) {
        // Such an nvcc never reads the source, so only NVRTC's log can show a mistake in it.
        if (const QString trouble = hostCompilerTrouble(failure.message()); !trouble.isEmpty())
            throw Failure(nvrtcLog + trouble);
        throw;
    }
}

QString whyNoCudaCompiler()
{
    if (!findNvidiaProgram("nvcc").isEmpty() || !findNvidiaLibraries("nvrtc").isEmpty())
        return {};
    return tr("CUDA kernels need NVRTC, which comes with the CUDA Toolkit and with PyTorch.");
}

} // namespace tdr
