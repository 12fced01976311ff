#include "core/sweep/look_ahead.h"

#include "core/base/files.h"

#include <algorithm>
#include <cmath>

namespace tdr {
namespace {

/// The chunk time is at most this share of the limit, unless the user raised it.
constexpr double targetsInLimit = 20;
/// In fewer, starting and finishing hide the steady rate.
constexpr qint64 fewestWaves = 8;
constexpr double sameCost = 0.15;
constexpr double noticeableRise = 1.03;
/// A fall makes the crash size larger, so it takes more to be believed.
constexpr double clearFall = 0.8;

/// The device repeats a short pattern by itself, while every other fill passes through the host.
double mostBytesFor(const QList<Argument>& arguments, const DeviceLimits& limits)
{
    const auto isSlowToFill = [](const MemorySpec& spec) {
        return spec.fill.kind == FillKind::Sequence || spec.fill.kind == FillKind::File || spec.shape.size() > 1;
    };
    const bool isSlow = std::ranges::any_of(
        arguments, [&](const Argument& argument) { return std::ranges::any_of(argument.memory, isSlowToFill); });
    return double(std::min(limits.spareBytes(), (isSlow ? 256 : 4096) * mebibyte));
}

} // namespace

std::optional<Glimpse> glimpse(Axis axis, const Step& top, const Curve& curve, double targetMs,
                               const GlimpseLaunches& launches)
{
    const qint64 from = axis.first = qint64(top.size);
    const qint64 to = axis.last;
    const Field near = launches.fieldAt(from);
    const auto farGroups = double(launches.fieldAt(to).groups);
    const double predictedMs = curve(double(to)).estimate;
    const qint64 waves = std::min(near.groups, qint64(farGroups * targetMs / predictedMs)) / 3 / near.wave;
    if (waves < fewestWaves)
        return std::nullopt;

    const qint64 count = waves * near.wave;
    const double nearMs = launches.launchFirst(from, from, count) * double(near.groups) / double(count);
    if (std::abs(nearMs / top.ms - 1) > sameCost)
        return std::nullopt;

    if (!climb(axis, targetMs, [&](qint64 value) { return launches.launchFirst(to, value, near.wave); }).reached(to))
        return std::nullopt;
    const auto launchFar = [&](qint64 groups) { return launches.launchFirst(to, to, groups); };
    const std::optional<Step> far = climb(groupAxis(near.wave, count, near.units, near.wave), targetMs, launchFar).best;
    if (!far)
        return std::nullopt;
    const auto factorOf = [&](double ms) { return ms * farGroups / far->size * top.ms / nearMs / predictedMs; };
    if (const double factor = factorOf(far->ms); factor < clearFall) {
        // The same groups are a smaller share of the larger range, and the very first may be cheap at any size.
        const qint64 share = std::max(near.wave, qint64(far->size * double(near.groups) / farGroups));
        if (launches.launchFirst(from, from, share) * double(near.groups) / double(share) < (1 - sameCost) * nearMs)
            return std::nullopt;
        const double leastMs = top.ms * farGroups / double(near.groups);
        return Glimpse{double(to), std::max(factor, leastMs / predictedMs)};
    }
    if (factorOf(far->ms) < noticeableRise)
        return std::nullopt;
    // A lone slow launch may be another program's doing.
    const double factor = factorOf(std::min(far->ms, launchFar(qint64(far->size))));
    return factor < noticeableRise ? std::nullopt : std::optional(Glimpse{double(to), factor});
}

std::optional<Glimpse> lookAhead(KernelRunner& runner, const QString& parameter, Axis axis, const Step& top,
                                 const Curve& curve, double targetMs)
{
    const KernelJob& job = runner.job();
    const auto isStepped = [&](const Parameter& each) { return each.name == parameter; };
    if (axis.isSlowToStep || std::ranges::none_of(job.lowerable(), isStepped))
        return std::nullopt;

    const auto at = [&](qint64 value) {
        Values values = job.values();
        values[parameter] = value;
        return values;
    };
    const auto argumentsAt = [&](qint64 value) { return job.arguments(at(value), at(value)); };
    const auto from = qint64(top.size);
    const double mostBytes = mostBytesFor(argumentsAt(from), runner.limits());
    axis.last = axis.roundDown(qint64(std::min(sizeAt(curve, targetsInLimit * targetMs).estimate, double(axis.last))));
    while (axis.last > from && memoryBytes(argumentsAt(axis.last)) > mostBytes)
        axis.last = axis.roundDown(axis.last - ceilDiv(axis.last, 10));
    if (axis.last <= from || !runner.canShrinkRange(at(axis.last)) ||
        memoryBytes(argumentsAt(axis.last)) <= 1.5 * memoryBytes(argumentsAt(from)))
        return std::nullopt;

    const Field field = runner.fieldOf({at(from), at(from)});
    const GlimpseLaunches launches{
        [&](qint64 value) { return Field{product(job.range(at(value)).groups), field.units, field.wave}; },
        [&](qint64 sized, qint64 passed, qint64 count) {
            const Trial trial = runner.firstGroups(at(sized), at(passed), count);
            return runner.launch(trial) * double(count) / double(trial.slice->count);
        },
    };
    return glimpse(axis, top, curve, targetMs, launches);
}

} // namespace tdr
