#pragma once

// Turns what a sweep measured into its answer and notes.

#include "core/findings/sweep.h"
#include "core/sweep/cut_cost.h"
#include "core/sweep/look_ahead.h"

namespace tdr {

struct RangeFacts {
    protocol::Range range;
    qint64 wave = 1;
    /// How many places in the range were sampled.
    qint64 positions = 0;
    bool hasHotSpots = false;
    bool laterGroupsAreDearer = false;
    /// A chunk's time at the worst place over its time on average.
    double unevenness = 1;
    /// What each chunk pays on top of its work.
    double tailMs = 0;
    CutCost cutCost;
    QString proof;
};

struct ParameterFacts {
    /// The steps launched one group in this many.
    qint64 stride = 1;
    std::optional<double> power;
    std::optional<double> factorPerUnit;
    std::optional<Outlook> outlook;
    QString whyBounded;
    /// At the chunk size.
    Values values;
};

void wordRangeSweep(Sweep& sweep, const KernelRunner& runner, const RangeFacts& facts);
void wordParameterSweep(Sweep& sweep, const KernelRunner& runner, const ParameterFacts& facts);

/// `culprit` is the parameter to lower, or empty.
void wordTooSlow(Sweep& sweep, const KernelRunner& runner, const QString& culprit);
void wordNoSafeValue(Sweep& sweep, qint64 smallest, std::optional<double> ms);

/// What the limit is on this device, and what the figures cannot promise.
QStringList caveats(const Sweep& sweep, const Testbed& testbed, const KernelJob& job);

} // namespace tdr
