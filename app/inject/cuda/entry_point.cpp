#include "app/inject/cuda/calls.h"
#include "app/inject/cuda/timings.h"

#ifdef _MSC_VER
#include <intrin.h>
#define TDRSCOPE_CALLER _ReturnAddress()
#else
#define TDRSCOPE_CALLER __builtin_return_address(0)
#endif

namespace tdr::inject::cuda {
namespace {

CUptiResult attachThrough(const Cupti& cupti)
{
    CUpti_SubscriberHandle subscriber = nullptr;
    CUptiResult result = cupti.subscribe(&subscriber, onCall, nullptr);
    if (result != CUPTI_SUCCESS)
        return result;
    result = startTimings(cupti);
    if (result == CUPTI_SUCCESS)
        followCalls(cupti, subscriber);
    else
        cupti.unsubscribe(subscriber);
    return result;
}

void attach()
{
    CUptiResult refusal = CUPTI_SUCCESS;
    for (const Path& path : cuptiCandidates()) {
        const std::optional<Cupti> cupti = loadCupti(path);
        if (!cupti)
            continue;
        // A CUPTI that is newer than the driver, or older than the card, refuses. The next one may serve.
        refusal = attachThrough(*cupti);
        if (refusal == CUPTI_SUCCESS)
            return notify(Api::Cuda, Notice::Attached);
        if (refusal == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED || refusal == CUPTI_ERROR_MAX_LIMIT_REACHED)
            return notify(Api::Cuda, Notice::CuptiTaken);
    }
    notify(Api::Cuda, refusal == CUPTI_SUCCESS ? Notice::NoCupti : Notice::CuptiRefused, refusal);
}

/// NVIDIA's OpenCL driver calls the same entry point. Starting CUPTI from there, while another thread is in cuInit,
/// leaves that thread waiting for ever.
void attachOnceFrom(const void* caller)
{
    static std::atomic<bool> begun = false;
    if (!libraryAt(caller).filename().u8string().contains(u8"opencl") && !begun.exchange(true))
        attach();
}

} // namespace
} // namespace tdr::inject::cuda

/// The CUDA driver calls this from cuInit, in the library that CUDA_INJECTION64_PATH names.
TDRSCOPE_EXPORT int InitializeInjection()
{
    using namespace tdr::inject;
    guarded(Api::Cuda, [caller = TDRSCOPE_CALLER] { cuda::attachOnceFrom(caller); });
    return 1;
}
