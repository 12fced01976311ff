#pragma once

// Decides which size to launch next. It sees only sizes and times, so it is tested on simulated devices.

#include "core/sweep/fit.h"

namespace tdr {

/// The share of the target time that a planned launch may take at its very worst.
constexpr double worstCase = 1.3;

/// The sizes that a climb may take.
struct Axis {
    qint64 first = 1;
    qint64 last = 1;
    Growth growth = Growth::Proportional;
    /// The largest allowed size that is at most the given one, or 0.
    std::function<qint64(qint64)> roundDown = [](qint64 size) { return size; };
    /// The smallest allowed size that is at least the given one, or 0. Where the allowed sizes are too far apart
    /// for the usual step, this one is tried.
    std::function<qint64(qint64)> roundUp = [](qint64 size) { return size; };
    /// Each step costs a compilation, so the quickest sizes are passed in longer strides.
    bool isSlowToStep = false;
};

struct Climb {
    QList<Step> steps;
    /// The largest size that ran within the target.
    std::optional<Step> best;

    [[nodiscard]] bool reached(qint64 size) const { return best && best->size >= double(size); }
};

/// A lone slow launch may be another program's doing.
double confirmed(double measured, double usual, const auto& measureAgain)
{
    return measured > 1.1 * usual ? std::min(measured, measureAgain()) : measured;
}

/// Launches at growing sizes until one takes nearly `targetMs`, or the axis ends.
Climb climb(const Axis& axis, double targetMs, const std::function<double(qint64 size)>& measure);

/// Counts of groups, in whole waves once they fill the device and evenly shared among its units before that.
Axis groupAxis(qint64 first, qint64 last, qint64 units, qint64 wave);

} // namespace tdr
