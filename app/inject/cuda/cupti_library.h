#pragma once

#include "app/inject/cuda/cupti_headers.h"
#include "app/inject/system.h"

#include <optional>

namespace tdr::inject::cuda {

/// The functions that we use of CUPTI. CUDA 9 already had all but the last.
struct Cupti {
    decltype(&cuptiGetVersion) getVersion = nullptr;
    decltype(&cuptiSubscribe) subscribe = nullptr;
    decltype(&cuptiUnsubscribe) unsubscribe = nullptr;
    decltype(&cuptiGetCallbackName) getCallbackName = nullptr;
    decltype(&cuptiEnableCallback) enableCallback = nullptr;
    decltype(&cuptiActivitySetAttribute) setAttribute = nullptr;
    decltype(&cuptiActivityRegisterCallbacks) registerBuffers = nullptr;
    decltype(&cuptiActivityEnable) enableActivity = nullptr;
    decltype(&cuptiActivityGetNextRecord) nextRecord = nullptr;
    decltype(&cuptiActivityFlushAll) flushAll = nullptr;
    /// Null before CUDA 11.1.
    CUptiResult(CUPTIAPI* setFlushPeriod)(uint32_t ms) = nullptr;
};

/// Where CUPTI may be, best first. The program's own copy comes first, because a process can load only one of a name.
std::vector<Path> cuptiCandidates();

std::optional<Cupti> loadCupti(const Path& path);

/// The current context's device, as a record names it.
uint32_t describeCurrentDevice();

} // namespace tdr::inject::cuda
