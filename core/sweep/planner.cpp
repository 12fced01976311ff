#include "core/sweep/planner.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace tdr {
namespace {

// As shares of the target time.
constexpr double aim = 0.95;
constexpr double closeEnough = 0.85;
constexpr double worthRetrying = 2.5;

constexpr double flatSlope = 0.3;
constexpr int mostSteps = 400;

/// The log-log slope up to the latest step, over a span wide enough that noise does not decide it.
std::optional<double> latestSlope(const QList<Step>& steps, double span = 1.1)
{
    const Step& latest = steps.last();
    const auto earlier =
        std::ranges::find_last_if(steps, [&](const Step& step) { return step.size * span <= latest.size; });
    if (earlier.empty())
        return std::nullopt;
    return slopeBetween(earlier.front(), latest);
}

double longestStride(const Axis& axis, double share, double slope)
{
    if (axis.growth == Growth::Proportional)
        return share < 1.0 / 8 ? 4 : share < 1.0 / 3 ? 2 : 1.5;
    return axis.isSlowToStep && share < 1.0 / 64 && slope < 3.5 ? 2 : 1.25;
}

/// A parameter's cost can dip at some values, as with a row length that suits the cache. So the next step must also be
/// safe by the few steps before the latest.
double strideDespiteDip(const QList<Step>& steps, double targetMs)
{
    const double slope = latestSlope(steps, 2).value_or(0);
    if (slope < 1)
        return INFINITY;
    constexpr qsizetype recentSteps = 4;
    double share = 0;
    for (const Step& step : steps.last(std::min(recentSteps, steps.size()))) {
        // A far quicker step is before the rise, and no sign of a dip.
        if (3 * step.ms > steps.last().ms)
            share = std::max(share, step.ms / targetMs * std::pow(steps.last().size / step.size, slope));
    }
    // The dear step may be the odd one, so a little room is always left.
    constexpr double leastRoom = 1.08;
    return std::pow(std::max(leastRoom, worstCase / share), 1 / (1.5 * slope));
}

/// A cost that has only just risen out of a fixed one is far steeper than the whole time shows.
double strideOutOfFlat(const QList<Step>& steps, double targetMs)
{
    const double flatMs = flatStartMs(steps);
    if (flatMs == 0)
        return INFINITY;
    constexpr double noiseShare = 0.03;
    QList<Step> growing = steps;
    for (Step& step : growing)
        step.ms = std::max(step.ms - flatMs, noiseShare * flatMs);
    const double slope = std::max(1.0, latestSlope(growing).value_or(1));
    return std::pow((worstCase * targetMs - flatMs) / growing.last().ms, 1 / (1.5 * slope));
}

/// The latest size again when no larger one is safe or worth the time.
qint64 sizeAbove(const QList<Step>& steps, const Axis& axis, double targetMs)
{
    const auto size = qint64(steps.last().size);
    const double share = steps.last().ms / targetMs;
    if (share >= closeEnough && double(axis.last) * share > double(size))
        return size;

    const double measured = latestSlope(steps).value_or(1);
    const double slope = std::max(1.0, measured);
    const double worstSlope = axis.growth == Growth::Proportional ? slope : 1.5 * slope;
    const auto reach = [&](double goal) {
        // Time that is still flat is expected to stay so, and only the worst case holds it back.
        const double expected = measured < flatSlope ? INFINITY : std::pow(goal / share, 1 / slope);
        const double despiteDip = axis.growth == Growth::Proportional ? INFINITY : strideDespiteDip(steps, targetMs);
        return double(size) * std::min({expected, despiteDip, std::pow(worstCase / share, 1 / worstSlope)});
    };

    const double outOfFlat = axis.growth == Growth::Proportional ? INFINITY : strideOutOfFlat(steps, targetMs);
    const double stride = double(size) * std::min(longestStride(axis, share, slope), outOfFlat);
    if (double(axis.last) <= std::min(reach(1), stride))
        return axis.last;
    if (const qint64 next = axis.roundDown(qint64(std::min(reach(aim), stride))); next > size)
        return next;
    const qint64 nearest = std::min(axis.roundUp(size + 1), axis.last);
    // A slope above 1 may end with the filling of the device, and a second wave is the only way to tell.
    const double furthest =
        axis.growth == Growth::Proportional ? std::min(double(size) * aim / share, reach(worstCase)) : reach(aim);
    return nearest > size && double(nearest) <= std::max(furthest, reach(aim)) ? nearest : size;
}

/// The largest smaller size that kept to the target when it was last launched.
std::optional<Step> bestBelow(const QList<Step>& steps, qint64 size, double targetMs)
{
    std::map<double, double, std::greater<>> latestMs;
    for (const Step& step : steps)
        latestMs[step.size] = step.ms;
    for (const auto& [each, ms] : latestMs) {
        if (each < double(size) && ms <= targetMs)
            return Step{each, ms};
    }
    return std::nullopt;
}

} // namespace

Climb climb(const Axis& axis, double targetMs, const std::function<double(qint64)>& measure)
{
    Climb result;
    Axis open = axis;
    // The size that last overshot. The climb does not pass it without launching it again.
    qint64 doubted = 0;
    for (qint64 size = axis.first; result.steps.size() < mostSteps;) {
        const double ms = measure(size);
        result.steps.append({double(size), ms});
        if (ms <= targetMs) {
            if (!result.reached(size + 1))
                result.best = result.steps.last();
            const qint64 further = sizeAbove(result.steps, open, targetMs);
            const qint64 next = size < doubted ? std::min(further, doubted) : further;
            if (next <= size)
                break;
            size = next;
            continue;
        }

        // One mild overshoot may be another program's doing, so the climb may come back. A second is believed.
        const bool believed = std::exchange(doubted, size) != 0 || ms > worthRetrying * targetMs;
        result.best = bestBelow(result.steps, size, targetMs);
        const qint64 known = result.best ? qint64(result.best->size) : 0;
        const qint64 lower = std::max(known, axis.roundDown(qint64(double(size) * aim * targetMs / ms)));
        if (believed && lower <= known)
            break;
        size = lower > 0 ? lower : size;
        if (believed)
            open.last = size;
    }
    return result;
}

Axis groupAxis(qint64 first, qint64 last, qint64 units, qint64 wave)
{
    const auto grain = [=](qint64 count) { return count >= wave ? wave : count >= units ? units : 1; };
    return {
        .first = std::min(first, last),
        .last = last,
        .roundDown = [=](qint64 count) { return count / grain(count) * grain(count); },
        .roundUp = [=](qint64 count) { return (count + grain(count) - 1) / grain(count) * grain(count); },
    };
}

} // namespace tdr
