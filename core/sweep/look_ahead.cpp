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

std::optional<Glimpse> glimpse(Axis axis, const Step& top, const Fit& fit, double targetMs,
                               const GlimpseLaunches& launches)
{
    const auto from = qint64(top.size);
    const qint64 to = axis.last;
    const Field near = launches.fieldAt(from);
    const double growth = double(launches.fieldAt(to).groups) / double(near.groups);
    const double predictedMs = fit.curve(double(to)).estimate;
    const auto count =
        qint64(double(near.groups) * std::min(1.0, growth * targetMs / predictedMs) / 3) / near.wave * near.wave;
    if (count < fewestWaves * near.wave)
        return std::nullopt;

    const auto groupMs = [&](qint64 value, qint64 groups) {
        return launches.launchFirst(value, value, groups) / double(groups);
    };
    const double nearMs = groupMs(from, count);
    const bool standsForAll = std::abs(nearMs * double(near.groups) / top.ms - 1) <= sameCost;
    if (!standsForAll && fit.power == std::round(fit.power))
        return std::nullopt;

    axis.first = from;
    if (!climb(axis, targetMs, [&](qint64 value) { return launches.launchFirst(to, value, near.wave); }).reached(to))
        return std::nullopt;
    const auto launchFar = [&](qint64 groups) { return launches.launchFirst(to, to, groups); };
    const std::optional<Step> far = climb(groupAxis(near.wave, count, near.units, near.wave), targetMs, launchFar).best;
    if (!far)
        return std::nullopt;
    const double farMs = far->ms / far->size;
    const auto factorOf = [&](double dearer) { return top.ms * growth * dearer / predictedMs; };

    if (factorOf(farMs / nearMs) < clearFall) {
        // Cost may follow a group's place in the range, so the same share of the range must show the fall too.
        const double shareMs = groupMs(from, std::max(near.wave, qint64(far->size / growth)));
        const double dearer = farMs / (standsForAll ? nearMs : std::min(nearMs, shareMs));
        const double factor = factorOf(std::max(1.0, dearer));
        return std::max(factor, factorOf(farMs / shareMs)) < clearFall ? std::optional(Glimpse{double(to), factor})
                                                                       : std::nullopt;
    }
    if (!standsForAll || factorOf(farMs / nearMs) < noticeableRise)
        return std::nullopt;
    // A lone slow launch may be another program's doing.
    const double factor = factorOf(std::min(farMs, groupMs(to, qint64(far->size))) / nearMs);
    return factor < noticeableRise ? std::nullopt : std::optional(Glimpse{double(to), factor});
}

std::optional<Glimpse> lookAhead(KernelRunner& runner, const QString& parameter, Axis axis, const Step& top,
                                 const Fit& fit, double targetMs)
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
    axis.last =
        axis.roundDown(qint64(std::min(sizeAt(fit.curve, targetsInLimit * targetMs).estimate, double(axis.last))));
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
    return glimpse(axis, top, fit, targetMs, launches);
}

} // namespace tdr
