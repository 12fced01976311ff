#include "core/base/files.h"
#include "core/compute/drivers.h"
#include "core/machine/nvidia_libraries.h"
#include "core/machine/scratch.h"
#include "core/workload/kernel_job.h"
#include "core/workload/source_hints.h"
#include "core/workload/suggestions.h"
#include "tests/support/expect.h"

#include <QScopeGuard>
#include <QTemporaryDir>

namespace tdr::test {
namespace {

/// CUDA's compilers need no GPU.
class CudaSource : public testing::Test {
protected:
    void SetUp() override
    {
        if (!usualDrivers().contains("cuda") || findNvidiaLibraries("nvrtc").isEmpty())
            GTEST_SKIP() << "NVRTC is not installed, or this build has no CUDA";
    }
    void TearDown() override { removeScratchFolder(ownScratchFolder()); }

    static QList<KernelSignature> kernelsIn(const KernelSource& source)
    {
        return makeDriver("cuda")->inspect(source.cutProgram(source.values(), {}), {});
    }

    KernelSource written(const QByteArray& text, const QString& entry = {})
    {
        writeFile(m_folder.filePath("mine.cu"), text);
        Workload workload = workloadForKernel(m_folder.filePath("mine.cu"));
        workload.entry = entry;
        return {workload, "cuda"};
    }

private:
    QTemporaryDir m_folder;
};

} // namespace

TEST_F(CudaSource, EveryBuiltInWorkloadCompilesAndHasItsArguments)
{
    for (const Workload& workload : builtInWorkloads()) {
        const KernelSource source(workload, "cuda");
        const KernelSignature kernel = chooseKernel(kernelsIn(source), source);
        EXPECT_EQ(kernel.parameters.size(), workload.args.size()) << qPrintable(workload.name);
        EXPECT_EQ(missingFrom(workload, kernel), QStringList());
    }
}

TEST_F(CudaSource, TheCompilerTellsNamesAndTypes)
{
    const KernelSource source = written(R"(
        typedef float real;
        struct Row { int count; real* values; float weights[2]; };
        enum Mode { Plain };
        __constant__ float table[4][2];
        namespace demo {
        template <class T, int N>
        __global__ void scale(T* __restrict__ out, const float3* in, Row row, size_t n, Mode mode, cudaTextureObject_t picture)
        { out[blockIdx.x] = N * table[n][mode]; }
        })",
                                        "demo::scale<double, 3>");
    const KernelSignature kernel = chooseKernel(kernelsIn(source), source);
    EXPECT_EQ(kernel.name, "demo::scale<double, 3>");
    const QMap<QString, QString> expected{
        {"out", "double[n]"},
        {"in", "float3[n]=random(0,1)"},
        {"row", "{int(1),float[n],float(1),float(1)}"},
        {"n", "n"},
        {"mode", "mode"},
        {"picture", "texture float[n]=random(0,1)"},
    };
    const Workload suggested = suggestLaunch(source, kernel);
    for (const QString& name : expected.keys())
        EXPECT_EQ(suggested.args[name], expected[name]);
    EXPECT_EQ(failureOf([&] { KernelJob({suggested, "cuda"}, kernel); }), "");
    EXPECT_EQ(kernel.constants.first().name, "table");
    EXPECT_EQ(kernel.constants.first().extent, 8);
}

TEST_F(CudaSource, ErrorsHaveTheUsersLineNumbers)
{
    EXPECT_TRUE(says(failureOf([&] { kernelsIn(written("\n\nint x = nothing;")); }), "mine.cu(3)"));
}

TEST_F(CudaSource, NvrtcFindsCudasOwnHeaders)
{
    const KernelSource source = written(R"(
        #ifndef __CUDACC_RTC__
        #error NVRTC gave up
        #endif
        #include <cuda_fp16.h>
        __global__ void clear(__half* out) { *out = __float2half(0); })");
    EXPECT_EQ(kernelsIn(source).first().name, "clear");
}

TEST_F(CudaSource, AWholeProgramIsTakenAsItIs)
{
    if (findNvidiaProgram("nvcc").isEmpty())
        GTEST_SKIP() << "nvcc is not installed";
    EXPECT_EQ(kernelsIn({openWorkload(EXAMPLES "empty_grid.json"), "cuda"}).first().name, "do_nothing");
}

#ifndef _WIN32
TEST_F(CudaSource, AnNvccThatRefusesTheHostCompilerDoesNotHideAMistake)
{
    const QTemporaryDir toolkit;
    const QString nvcc = toolkit.filePath("bin/nvcc");
    QDir(toolkit.path()).mkdir("bin");
    writeFile(nvcc, "#!/bin/sh\necho 'host_config.h:137:2: error: #error -- unsupported GNU version!'\nexit 1\n");
    QFile::setPermissions(nvcc, QFile::ReadOwner | QFile::ExeOwner);
    const QByteArray before = qgetenv("CUDA_PATH");
    const auto restore = qScopeGuard([&] { qputenv("CUDA_PATH", before); });
    qputenv("CUDA_PATH", QFile::encodeName(toolkit.path()) + ':' + before);

    const QString message = failureOf([&] { kernelsIn(written("__global__ void clear(int* out) { *out = zero; }")); });
    EXPECT_TRUE(says(message, "identifier \"zero\" is undefined"));
    EXPECT_TRUE(says(message, "set NVCC_CCBIN"));
}
#endif

TEST(CudaHint, ATextureReferenceGetsItsLineAndEdit)
{
    const QString hint = compileHint({workloadForKernel(EXAMPLES "texture_reference.cu"), "cuda"});
    EXPECT_TRUE(says(hint, "Line 3 declares a texture reference"));
    EXPECT_TRUE(says(hint, "tex1Dfetch<float>(samples, i)"));
}

} // namespace tdr::test
