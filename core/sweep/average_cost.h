#pragma once

#include "core/sweep/kernel_runner.h"
#include "core/sweep/planner.h"

namespace tdr {

/// Times of launches that are spread over the job's range, from `firstCount` groups up. Where slow groups keep those
/// launches to a few waves, the larger ones are made with a shorter loop and scaled back.
Climb climbAverage(KernelRunner& runner, qint64 firstCount, double targetMs);

} // namespace tdr
