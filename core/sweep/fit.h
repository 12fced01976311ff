#pragma once

#include "core/findings/sweep.h"

#include <cmath>
#include <functional>

namespace tdr {

/// Launch time against size, with its 95% band. It never falls as size grows.
using Curve = std::function<Estimate(double size)>;

/// Clocks and heat move by about this much between a short launch and a long one, however quiet the steps look.
constexpr double leastLogError = 0.02;

/// A higher power comes from a cache's edge or a search, and not from a nest of loops.
constexpr double deepestLoops = 6;

enum class Growth {
    /// More of the same work: once the GPU is full, time is in proportion.
    Proportional,
    /// A loop count, a matrix side or anything else: some power of the size.
    AnyPower,
    /// A size that also makes the range larger, while the device is still filling. That hides part of the
    /// power, so the cost is taken as a whole power plus the one below it.
    FillingPower,
};

/// A fixed cost, and one that grows with the size.
struct Fit {
    Curve curve;
    double power = 1;
    /// What every launch costs, however small: overhead, and waiting for the slowest group.
    double fixedMs = 0;
    /// Only where time grows exponentially. The power is then that of the last steps.
    std::optional<double> factorPerUnit;

    [[nodiscard]] bool hasWholePower() const { return power == std::round(power); }
};

/// Nothing when the steps do not show time growing. Steps below `filledFrom` left the GPU partly idle, so they
/// only tell the fixed cost.
std::optional<Fit> fitSteps(QList<Step> steps, Growth growth, double filledFrom = 0);

/// The time of the quickest steps where several take about the same, and otherwise 0.
double flatStartMs(const QList<Step>& steps);

/// On log-log axes.
double slopeBetween(const Step& lower, const Step& upper);

/// The latest step of at least a wave of groups, and at most two thirds of those in `top`.
std::optional<Step> stepWellBelow(const QList<Step>& steps, const Step& top, double wave);

/// What each group after those of `top` adds. The first waves start in step and can share more of a cache than later
/// ones, so this is the cost since the step well below it, where that is above the average.
double laterGroupMs(const QList<Step>& steps, const Step& top, double wave);

/// The size at which the curve reaches `ms`, with the band's ends. 0 when every size is past it.
Estimate sizeAt(const Curve& curve, double ms);

/// Points along the curve for a chart.
QList<Prediction> sampleCurve(const Curve& curve, double fromSize, double toSize);

Curve scaled(const Curve& curve, double factor);

/// Past `fromSize`, the band reaches up to that of another reading of the same steps.
Curve asHighAs(const Curve& curve, const Curve& other, double fromSize);

/// The curve with a factor that sets in between two sizes. Its band still holds the curve without it.
Curve corrected(const Curve& curve, double factor, double fromSize, double toSize);

} // namespace tdr
