#pragma once

#include "core/sweep/small_job.h"

namespace tdr {

struct Proof {
    std::optional<bool> sameOutput;
    /// What was compared, or why nothing was.
    QString note;
};

/// Compares the output of one launch with that of the same work in chunks.
Proof proveCut(KernelRunner& runner, const std::optional<SmallJob>& small);

} // namespace tdr
