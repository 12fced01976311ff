#pragma once

#include "core/sweep/small_job.h"

namespace tdr {

/// How many times longer a group takes in a chunk than in the user's own launch, which is too long to make.
struct CutCost {
    /// The prelude can change how the compiler schedules the kernel's loops.
    double prelude = 1;
    /// A chunk of less than a wave leaves units partly idle.
    double idleness = 1;

    [[nodiscard]] double total() const { return prelude * idleness; }
};

/// Launches the job's first groups with and without the prelude. `jobMs` is the whole job's time with it.
double preludeFactor(KernelRunner& runner, qint64 chunkGroups, double jobMs);

/// Compares a chunk's number of groups with a fuller launch of the small job. The range's cost must be even.
double idlenessFactor(KernelRunner& runner, const SmallJob& small, qint64 chunkGroups);

/// The ratio of two launches' times, or 1 when it is within their noise. `firstMs` has been measured already.
double steadyRatio(double firstMs, const std::function<double()>& first, const std::function<double()>& second);

} // namespace tdr
