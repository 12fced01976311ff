#include "app/inject/opencl/driver_tables.h"

#include "app/inject/opencl/hooks.h"
#include "app/inject/recorder.h"
#include "app/inject/system.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

namespace tdr::inject::opencl {
namespace {

/// A driver's table ends with its version of OpenCL. These are the lengths that we need of 1.1 and 2.0.
constexpr size_t oldTableBytes = offsetof(cl_icd_dispatch, clCreateSubDevicesEXT);
constexpr size_t newTableBytes = offsetof(cl_icd_dispatch, clCreatePipe);

struct Driver {
    cl_icd_dispatch* table = nullptr;
    size_t bytes = 0;
    cl_icd_dispatch original{};
};

// Plain arrays, because the program may call OpenCL after destructors of statics have run.
std::array<Driver, 16> drivers;
std::atomic<size_t> driverCount = 0;
cl_icd_dispatch layerTarget;
std::atomic<bool> isLayer = false;
std::recursive_mutex entering;

cl_icd_dispatch* tableOf(const void* object)
{
    return *static_cast<cl_icd_dispatch* const*>(object);
}

std::span<Driver> enteredDrivers()
{
    return {drivers.data(), driverCount};
}

void enterPlatform(cl_platform_id platform)
{
    cl_icd_dispatch* table = tableOf(platform);
    const auto entered = enteredDrivers();
    if (entered.size() == drivers.size() || std::ranges::contains(entered, table, &Driver::table))
        return;
    // A driver that leaves dispatch to the loader has a tag where this function would be.
    constexpr uintptr_t loaderDispatchTag = sizeof(void*) == 8 ? uintptr_t(0x4F50454E434C3331) : 0x434C3331;
    std::array<char, 512> version{};
    if (reinterpret_cast<uintptr_t>(table->clGetPlatformIDs) == loaderDispatchTag ||
        table->clGetPlatformInfo(platform, CL_PLATFORM_VERSION, version.size() - 1, version.data(), nullptr) != 0)
        return;

    Driver& driver = drivers[entered.size()];
    driver = {table, std::string_view(version.data()).starts_with("OpenCL 1.") ? oldTableBytes : newTableBytes};
    if (!makeWritable(table, driver.bytes))
        return;
    std::memcpy(&driver.original, table, driver.bytes);
    ++driverCount;
    const cl_icd_dispatch hooked = withHooks(driver.original);
    std::memcpy(table, &hooked, driver.bytes);
}

void enterDriver(const Path& path)
{
    const auto lookUp = reinterpret_cast<void*(CL_API_CALL*)(const char*)>(
        findSymbol(loadLibrary(path), "clGetExtensionFunctionAddress"));
    const auto listPlatforms =
        lookUp ? reinterpret_cast<clIcdGetPlatformIDsKHR_fn>(lookUp("clIcdGetPlatformIDsKHR")) : nullptr;
    cl_uint count = 0;
    if (!listPlatforms || listPlatforms(0, nullptr, &count) != CL_SUCCESS || count == 0)
        return;
    std::vector<cl_platform_id> platforms(count);
    if (listPlatforms(count, platforms.data(), nullptr) == CL_SUCCESS)
        std::ranges::for_each(platforms, enterPlatform);
}

} // namespace

const cl_icd_dispatch* enterAsLayer(const cl_icd_dispatch& target, size_t entries)
{
    const std::scoped_lock lock(entering);
    cl_icd_dispatch given{};
    std::memcpy(&given, &target, std::min(entries * sizeof(void*), sizeof given));
    // A process can have two loaders. Either one reaches every driver, so the hooks keep to the first.
    if (!isLayer) {
        layerTarget = given;
        keepLoaded(reinterpret_cast<const void*>(given.clGetEventInfo));
        for (const Driver& driver : enteredDrivers())
            std::memcpy(driver.table, &driver.original, driver.bytes);
        isLayer = true;
        notify(Api::OpenCl, Notice::Attached);
    }
    return new cl_icd_dispatch(withHooks(given));
}

void enterDriverTables()
{
    // We are on the list of drivers ourselves, so this is entered again from within.
    static bool begun = false;
    const std::scoped_lock lock(entering);
    if (isLayer || std::exchange(begun, true))
        return;
    std::ranges::for_each(pathsIn("OCL_ICD_FILENAMES"), enterDriver);
    std::ranges::for_each(installedOpenClDrivers(), enterDriver);
    if (driverCount > 0)
        notify(Api::OpenCl, Notice::Attached);
}

const cl_icd_dispatch& beneath(const void* object)
{
    if (isLayer)
        return layerTarget;
    // A driver is known by a function that we leave alone, because it may give its objects copies of its table.
    for (const Driver& driver : enteredDrivers()) {
        if (object && driver.original.clGetDeviceInfo == tableOf(object)->clGetDeviceInfo)
            return driver.original;
    }
    return drivers[0].original;
}

} // namespace tdr::inject::opencl
