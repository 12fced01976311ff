#pragma once

#include "core/sweep/kernel_runner.h"

namespace tdr {

/// The user's job with its parameters lowered, so that launching all of it is safe and quick.
struct SmallJob {
    Values values;
    /// Every group, or as even a sample of them as is safe where no parameter makes the range small enough.
    Slice groups;
    /// Whether those groups can be launched with the source as it is.
    bool isWhole = false;

    [[nodiscard]] Trial cut(const Slice& slice) const { return {values, values, slice}; }
    [[nodiscard]] Trial inOneLaunch() const { return isWhole ? Trial{values, values} : cut(groups); }
};

/// More than this takes too long to read back and compare.
constexpr double mostSmallJobBytes = 1024.0 * 1024 * 1024;

/// `groupMs` is the longest that one of the job's groups takes. Nothing when the buffers stay too large.
std::optional<SmallJob> findSmallJob(KernelRunner& runner, double groupMs, double targetMs);

} // namespace tdr
