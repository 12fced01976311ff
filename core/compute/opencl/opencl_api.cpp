#include "core/compute/opencl/opencl_api.h"

#include <QMap>

#include <cstring>

namespace tdr {
namespace {

using GetPlatforms = EntryPoint<decltype(clGetPlatformIDs), OpenClApi>;
using GetPlatformInfo = EntryPoint<decltype(clGetPlatformInfo), OpenClApi>;

GetPlatforms platformCall(QLibrary& library, bool isVendor)
{
    if (!isVendor)
        return {library, "clGetPlatformIDs"};
    constexpr auto name = "clIcdGetPlatformIDsKHR";
    const EntryPoint<void* CL_API_CALL(const char*), OpenClApi> find(library, "clGetExtensionFunctionAddress");
    return {find ? reinterpret_cast<QFunctionPointer>(find.attempt(name)) : nullptr, name};
}

QFunctionPointer dispatched(cl_platform_id platform, size_t offset)
{
    // Every object of an installable driver begins with a pointer to its table of functions.
    const char* table = *reinterpret_cast<const char* const*>(platform);
    return *reinterpret_cast<const QFunctionPointer*>(table + offset);
}

/// "1.0" or "1.1" for a platform without the functions of OpenCL 1.2, or empty.
QString oldVersionOf(const GetPlatformInfo& info, cl_platform_id platform)
{
    const auto text = [&](cl_platform_info which) { return queryText(info, platform, which); };
    const QString version = text(CL_PLATFORM_VERSION).section(' ', 1, 1);
    // Mesa's Clover calls itself 1.1, but has those of them that are used here.
    return (version == "1.0" || version == "1.1") && text(CL_PLATFORM_NAME) != "Clover" ? version : QString();
}

} // namespace

OpenClLibrary::OpenClLibrary(const QString& vendorLibrary) : m_isVendor(!vendorLibrary.isEmpty())
{
#if defined(Q_OS_WIN)
    m_library.setFileName("OpenCL");
#elif defined(Q_OS_MACOS)
    m_library.setFileName("/System/Library/Frameworks/OpenCL.framework/OpenCL");
#else
    m_library.setFileNameAndVersion("OpenCL", 1);
#endif
    if (m_isVendor)
        m_library.setFileName(vendorLibrary);

    const GetPlatforms getPlatforms = platformCall(m_library, m_isVendor);
    cl_uint count = 0;
    if (!getPlatforms || getPlatforms.attempt(0U, nullptr, &count) != CL_SUCCESS || count == 0)
        return;
    m_platforms.resize(count);
    getPlatforms(count, m_platforms.data(), nullptr);
}

QFunctionPointer OpenClLibrary::resolve(const char* name, size_t dispatchOffset)
{
    if (m_platforms.isEmpty())
        return nullptr;
    if (!m_isVendor)
        return m_library.resolve(name);
    cl_platform_id platform = m_platforms.first();
    const GetPlatformInfo info(dispatched(platform, offsetof(cl_icd_dispatch, clGetPlatformInfo)), "clGetPlatformInfo");
    // An old driver's table ends where the functions of OpenCL 1.2 would begin.
    if (dispatchOffset >= offsetof(cl_icd_dispatch, clCreateSubDevices) && !oldVersionOf(info, platform).isEmpty())
        return nullptr;
    return dispatched(platform, dispatchOffset);
}

QList<cl_device_id> OpenClApi::devicesOf(cl_platform_id platform) const
{
    constexpr cl_device_type all = CL_DEVICE_TYPE_ALL;
    cl_uint count = 0;
    if (deviceIds.attempt(platform, all, 0U, nullptr, &count) != CL_SUCCESS || count == 0)
        return {};
    QList<cl_device_id> devices(count);
    deviceIds(platform, all, count, devices.data(), nullptr);
    // Accelerators, such as the FPGA emulator that comes with Intel's CPU runtime, have no GPU's watchdog.
    devices.removeIf([&](cl_device_id device) {
        const auto type = query<cl_device_type>(deviceInfo, device, cl_device_info(CL_DEVICE_TYPE));
        return type && (*type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU)) == 0;
    });
    return devices;
}

QString OpenClApi::whyTooOld(cl_device_id device) const
{
    const auto platform = query<cl_platform_id>(deviceInfo, device, cl_device_info(CL_DEVICE_PLATFORM));
    const QString version = platform ? oldVersionOf(platformInfo, *platform) : QString();
    if (version.isEmpty())
        return {};
    return tr("The device's driver supports only OpenCL %1, and tdrscope needs 1.2 to read a kernel's parameters.")
        .arg(version);
}

QString OpenClApi::name(int code)
{
#define NAMED(error) std::pair(error, QString(#error))
    static const QMap<int, QString> names{
        NAMED(CL_DEVICE_NOT_AVAILABLE),
        NAMED(CL_COMPILER_NOT_AVAILABLE),
        NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
        NAMED(CL_OUT_OF_RESOURCES),
        NAMED(CL_OUT_OF_HOST_MEMORY),
        NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
        NAMED(CL_BUILD_PROGRAM_FAILURE),
        NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
        NAMED(CL_INVALID_VALUE),
        NAMED(CL_INVALID_CONTEXT),
        NAMED(CL_INVALID_COMMAND_QUEUE),
        NAMED(CL_INVALID_MEM_OBJECT),
        NAMED(CL_INVALID_IMAGE_SIZE),
        NAMED(CL_INVALID_BUILD_OPTIONS),
        NAMED(CL_INVALID_ARG_VALUE),
        NAMED(CL_INVALID_ARG_SIZE),
        NAMED(CL_INVALID_KERNEL_ARGS),
        NAMED(CL_INVALID_WORK_GROUP_SIZE),
        NAMED(CL_INVALID_WORK_ITEM_SIZE),
        NAMED(CL_INVALID_GLOBAL_OFFSET),
        NAMED(CL_INVALID_OPERATION),
        NAMED(CL_INVALID_BUFFER_SIZE),
        NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
    };
#undef NAMED
    return names.value(code, "OpenCL error");
}

} // namespace tdr
