#include "app/inject/cuda/cupti_library.h"

#include "app/inject/recorder.h"

#include <algorithm>

namespace tdr::inject::cuda {
namespace {

bool isCupti(const Path& path)
{
    const std::u8string name = path.filename().u8string();
    return name.starts_with(u8"libcupti.so") || (name.starts_with(u8"cupti64_") && name.ends_with(u8".dll"));
}

/// The folders in which Python packages keep CUPTI, if this library came from such a package.
std::vector<Path> packageFoldersBeside(const Path& library)
{
    Path packages = library;
    while (packages.has_relative_path() && packages.filename() != "site-packages" &&
           packages.filename() != "dist-packages")
        packages = packages.parent_path();
    if (!packages.has_relative_path())
        return {};
    std::vector<Path> folders{packages / "torch/lib"};
    for (const auto& package : entriesOf(packages / "nvidia")) {
        for (const char* folder : {"lib", "bin", "bin/x86_64"})
            folders.push_back(package.path() / folder);
    }
    folders.push_back(packages / "triton/backends/nvidia/lib/cupti");
    return folders;
}

template <class Function>
bool bind(Function& function, void* library, const char* name)
{
    function = reinterpret_cast<Function>(findSymbol(library, name));
    return function != nullptr;
}

} // namespace

std::vector<Path> cuptiCandidates()
{
    const std::vector<Path> loaded = loadedLibraries();
    std::vector<Path> candidates;
    std::ranges::copy_if(loaded, std::back_inserter(candidates), isCupti);

    // A launcher script hides from tdrscope which Python it starts, but here the loaded libraries show it.
    for (const Path& library : loaded) {
        const std::vector<Path> folders = packageFoldersBeside(library);
        for (const Path& folder : folders)
            std::ranges::copy_if(entriesOf(folder), std::back_inserter(candidates), isCupti);
        if (!folders.empty())
            break;
    }
    std::ranges::copy(pathsIn(records::cuptiVariable), std::back_inserter(candidates));
    return candidates;
}

std::optional<Cupti> loadCupti(const Path& path)
{
    void* library = loadLibrary(path);
    Cupti cupti;
    const bool complete = bind(cupti.getVersion, library, "cuptiGetVersion") &&
                          bind(cupti.subscribe, library, "cuptiSubscribe") &&
                          bind(cupti.unsubscribe, library, "cuptiUnsubscribe") &&
                          bind(cupti.getCallbackName, library, "cuptiGetCallbackName") &&
                          bind(cupti.enableCallback, library, "cuptiEnableCallback") &&
                          bind(cupti.setAttribute, library, "cuptiActivitySetAttribute") &&
                          bind(cupti.registerBuffers, library, "cuptiActivityRegisterCallbacks") &&
                          bind(cupti.enableActivity, library, "cuptiActivityEnable") &&
                          bind(cupti.nextRecord, library, "cuptiActivityGetNextRecord") &&
                          bind(cupti.flushAll, library, "cuptiActivityFlushAll");
    bind(cupti.setFlushPeriod, library, "cuptiActivityFlushPeriod");
    return complete ? std::optional(cupti) : std::nullopt;
}

uint32_t describeCurrentDevice()
{
#ifdef _WIN32
    void* driver = loadLibrary("nvcuda.dll");
#else
    void* driver = loadLibrary("libcuda.so.1");
#endif
    CUresult(CUDAAPI * getDevice)(CUdevice*) = nullptr;
    CUresult(CUDAAPI * getName)(char*, int, CUdevice) = nullptr;
    CUresult(CUDAAPI * getAddress)(char*, int, CUdevice) = nullptr;
    CUdevice device = 0;
    if (!bind(getDevice, driver, "cuCtxGetDevice") || !bind(getName, driver, "cuDeviceGetName") ||
        !bind(getAddress, driver, "cuDeviceGetPCIBusId") || getDevice(&device) != CUDA_SUCCESS)
        return 0;
    std::array<char, 256> name{};
    std::array<char, 32> address{};
    getName(name.data(), int(name.size() - 1), device);
    getAddress(address.data(), int(address.size() - 1), device);
    return intern(std::string(name.data()) + '\n' + address.data());
}

} // namespace tdr::inject::cuda
