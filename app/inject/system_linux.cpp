#include "app/inject/system.h"
#include "core/watch/record_format.h"

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <memory>
#include <sys/mman.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

namespace tdr::inject {
namespace {

std::string firstLineOf(const Path& path)
{
    std::array<char, PATH_MAX> line{};
    if (std::FILE* file = std::fopen(path.c_str(), "re")) {
        if (!std::fgets(line.data(), line.size(), file))
            line[0] = '\0';
        std::fclose(file);
    }
    return {line.data(), std::strcspn(line.data(), "\r\n")};
}

} // namespace

std::span<std::byte> mapRecords()
{
    // The path holds tdrscope's process id, which may be another's by now. Opening a device or a pipe has side
    // effects, and tdrscope's memory is a file with no name.
    const char* path = std::getenv(records::addressVariable);
    struct stat status{};
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_nlink > 1)
        return {};
    const int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return {};
    const auto bytes = size_t(status.st_size);
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return memory == MAP_FAILED ? std::span<std::byte>() : std::span(static_cast<std::byte*>(memory), bytes);
}

uint32_t processId()
{
    static std::atomic<pid_t> id = getpid();
    [[maybe_unused]] static const int followsForks = pthread_atfork(nullptr, nullptr, [] { id = getpid(); });
    return id;
}

std::vector<Path> pathsIn(const char* variable)
{
    return splitPaths<char>(std::getenv(variable), ':');
}

std::vector<Path> loadedLibraries()
{
    std::vector<Path> paths;
    dl_iterate_phdr(
        [](dl_phdr_info* library, size_t, void* list) {
            static_cast<std::vector<Path>*>(list)->emplace_back(library->dlpi_name);
            return 0;
        },
        &paths);
    return paths;
}

void* loadLibrary(const Path& path)
{
    return dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
}

void* findSymbol(void* library, const char* name)
{
    return library ? dlsym(library, name) : nullptr;
}

Path libraryAt(const void* address)
{
    Dl_info library;
    return dladdr(address, &library) != 0 ? library.dli_fname : Path();
}

void keepLoaded(const void* address)
{
    if (const Path library = libraryAt(address); !library.empty())
        dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

bool makeWritable(void* address, size_t bytes)
{
    const size_t intoPage = reinterpret_cast<uintptr_t>(address) % size_t(sysconf(_SC_PAGESIZE));
    return mprotect(static_cast<char*>(address) - intoPage, intoPage + bytes, PROT_READ | PROT_WRITE) == 0;
}

std::vector<Path> installedOpenClDrivers()
{
    std::vector<Path> drivers;
    const char* folder = std::getenv("OCL_ICD_VENDORS");
    for (const auto& entry : entriesOf(folder ? folder : "/etc/OpenCL/vendors")) {
        const std::string library = entry.path().extension() == ".icd" ? firstLineOf(entry.path()) : "";
        if (!library.empty())
            drivers.emplace_back(library);
    }
    return drivers;
}

void startThread(std::function<void()> body)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const auto restore = [](const sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); };
    const std::unique_ptr<sigset_t, decltype(restore)> restorer(&before, restore);
    std::thread(std::move(body)).detach();
}

void beforeExit(void (*callback)(void*), void* argument)
{
    abi::__cxa_atexit(callback, argument, nullptr);
}

} // namespace tdr::inject
