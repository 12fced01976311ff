// What an OpenCL loader looks for in a layer and in a driver. The headers declare the same names without exporting
// them.
#define clGetExtensionFunctionAddress declaredClGetExtensionFunctionAddress
#include <CL/cl_icd.h>
#undef clGetExtensionFunctionAddress

#include "app/inject/opencl/driver_tables.h"
#include "app/inject/opencl/hooks.h"
#include "app/inject/recorder.h"
#include "app/inject/system.h"

using namespace tdr::inject;

namespace {

constexpr cl_uint layerApiVersionQuery = 0x4240;
constexpr cl_uint layerApiVersion = 100;

cl_int CL_API_CALL offerNoPlatform(cl_uint /*capacity*/, cl_platform_id* /*platforms*/, cl_uint* count)
{
    guarded(Api::OpenCl, opencl::enterDriverTables);
    if (count)
        *count = 0;
    return CL_PLATFORM_NOT_FOUND_KHR;
}

cl_int CL_API_CALL describeNoPlatform(cl_platform_id /*platform*/, cl_platform_info /*query*/, size_t /*capacity*/,
                                      void* /*value*/, size_t* /*size*/)
{
    return CL_INVALID_PLATFORM;
}

} // namespace

TDRSCOPE_EXPORT cl_int CL_API_CALL clGetLayerInfo(cl_uint query, size_t capacity, void* value, size_t* size)
{
    if (query != layerApiVersionQuery)
        return CL_INVALID_VALUE;
    return opencl::answer(std::as_bytes(std::span(&layerApiVersion, 1)), capacity, value, size);
}

TDRSCOPE_EXPORT cl_int CL_API_CALL clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entriesOut,
                                               const cl_icd_dispatch** table)
{
    if (!target || !entriesOut || !table)
        return CL_INVALID_VALUE;
    *table = target;
    *entriesOut = std::min<cl_uint>(entries, sizeof(cl_icd_dispatch) / sizeof(void*));
    guarded(Api::OpenCl, [&] { *table = opencl::enterAsLayer(*target, entries); });
    return CL_SUCCESS;
}

/// Loaders that can unload their layers look for this alone.
TDRSCOPE_EXPORT cl_int CL_API_CALL clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch* target,
                                                             cl_uint* entriesOut, const cl_icd_dispatch** table,
                                                             const cl_properties* /*properties*/)
{
    return clInitLayer(entries, target, entriesOut, table);
}

TDRSCOPE_EXPORT void* CL_API_CALL clGetExtensionFunctionAddress(const char* name)
{
    if (name == std::string_view("clIcdGetPlatformIDsKHR"))
        return reinterpret_cast<void*>(offerNoPlatform);
    return name == std::string_view("clGetPlatformInfo") ? reinterpret_cast<void*>(describeNoPlatform) : nullptr;
}
