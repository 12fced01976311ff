#include "core/sweep/look_ahead.h"

#include "core/base/files.h"
#include "core/sweep/ramps.h"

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

qint64 stepBelow(const Axis& axis)
{
    return axis.roundDown(axis.last - ceilDiv(axis.last, 10));
}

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

/// Times the first groups of a range at two values of its parameter.
class Glimpser {
public:
    Glimpser(Axis axis, const Step& top, const Fit& fit, double targetMs, const GlimpseLaunches& launches)
        : m_axis(std::move(axis)),
          m_top(top),
          m_fit(fit),
          m_targetMs(targetMs),
          m_launches(launches),
          m_near(launches.fieldAt(qint64(top.size)))
    {
        m_axis.first = qint64(top.size);
    }

    std::optional<Glimpse> run()
    {
        const qint64 count = chooseCount();
        if (count == 0)
            return std::nullopt;
        m_nearMs = groupMs(m_axis.first, m_axis.first, count);
        m_standsForAll = std::abs(m_nearMs * double(m_near.groups) / m_top.ms - 1) <= sameCost;
        if (!m_standsForAll && m_fit.hasWholePower())
            return std::nullopt;

        const std::optional<Step> further = climbToFar(count);
        if (!further)
            return std::nullopt;
        const double farMs = further->ms / further->size;
        return factorOf(farMs / m_nearMs) < 1 ? fall(farMs, qint64(further->size)) : rise(farMs, qint64(further->size));
    }

private:
    /// Also lowers the far value where a wave would not fit there. 0 when no sample is worth taking.
    qint64 chooseCount()
    {
        const auto wavesIn = [&](double ms) {
            const double groups = double(m_launches.fieldAt(m_axis.last).groups) * ms / predictedMs();
            return qint64(std::min(groups, double(m_near.groups) / 3)) / m_near.wave;
        };
        if (const qint64 waves = wavesIn(m_targetMs / 3); m_fit.hasWholePower() || waves > 0)
            return m_fit.hasWholePower() && waves < fewestWaves ? 0 : waves * m_near.wave;
        // Any other power is itself so rough that a single wave tells more.
        while (m_axis.last > m_axis.first && wavesIn(0.6 * m_targetMs) == 0)
            m_axis.last = stepBelow(m_axis);
        return 2 * m_axis.last > 3 * m_axis.first ? m_near.wave : 0;
    }

    [[nodiscard]] std::optional<Step> climbToFar(qint64 count) const
    {
        const qint64 to = m_axis.last;
        const auto oneWave = [&](qint64 value) { return m_launches.launchFirst(to, value, m_near.wave); };
        if (!climb(m_axis, m_targetMs, oneWave).reached(to))
            return std::nullopt;
        const auto atFar = [&](qint64 groups) { return m_launches.launchFirst(to, to, groups); };
        return climb(groupAxis(m_near.wave, count, m_near.units, m_near.wave), m_targetMs, atFar).best;
    }

    [[nodiscard]] std::optional<Glimpse> rise(double farMs, qint64 count) const
    {
        if (!m_standsForAll || factorOf(farMs / m_nearMs) < noticeableRise)
            return std::nullopt;
        // A lone slow launch may be another program's doing.
        const double factor = factorOf(std::min(farMs, groupMs(m_axis.last, m_axis.last, count)) / m_nearMs);
        return factor < noticeableRise ? std::nullopt : std::optional(Glimpse{double(m_axis.last), factor});
    }

    [[nodiscard]] std::optional<Glimpse> fall(double farMs, qint64 count) const
    {
        // A fall makes the crash size larger, so a slight one is believed only of a good sample and a poor fit.
        const double clearFall = m_standsForAll && !m_fit.hasWholePower() ? 0.95 : 0.8;
        Glimpse seen{double(m_axis.last), factorOf(std::max(1.0, farMs / m_nearMs))};
        if (seen.factor >= clearFall)
            return std::nullopt;
        if (const qint64 half = m_axis.roundDown(m_axis.last / 2); m_standsForAll && half > m_axis.first) {
            const double dearer = std::min(farMs, groupMs(m_axis.last, half, count)) / m_nearMs;
            seen.halfway = Step{double(half), m_top.ms * growthTo(half) * std::max(1.0, dearer)};
        }
        // Cost may follow a group's place in the range, so the same share of the range must show the fall too.
        const qint64 share = std::max(m_near.wave, qint64(double(count) / growthTo(m_axis.last)));
        const double shareMs = groupMs(m_axis.first, m_axis.first, share);
        const double shareFactor = factorOf(farMs / shareMs);
        if (!m_standsForAll && shareMs * double(share) < shortestTellingMs)
            return std::nullopt;
        if (!m_standsForAll)
            seen.factor = std::max(seen.factor, shareFactor);
        return shareFactor < clearFall ? std::optional(seen) : std::nullopt;
    }

    [[nodiscard]] double groupMs(qint64 sized, qint64 passed, qint64 count) const
    {
        return m_launches.launchFirst(sized, passed, count) / double(count);
    }

    [[nodiscard]] double growthTo(qint64 value) const
    {
        return double(m_launches.fieldAt(value).groups) / double(m_near.groups);
    }

    [[nodiscard]] double predictedMs() const { return m_fit.curve(double(m_axis.last)).estimate; }

    /// The far launch's time over the predicted, if each group is so many times dearer than at the top step.
    [[nodiscard]] double factorOf(double dearer) const
    {
        return m_top.ms * growthTo(m_axis.last) * dearer / predictedMs();
    }

    Axis m_axis;
    Step m_top;
    const Fit& m_fit;
    double m_targetMs;
    const GlimpseLaunches& m_launches;
    Field m_near;
    double m_nearMs = 0;
    bool m_standsForAll = false;
};

} // namespace

std::optional<Glimpse> glimpse(const Axis& axis, const Step& top, const Fit& fit, double targetMs,
                               const GlimpseLaunches& launches)
{
    return Glimpser(axis, top, fit, targetMs, launches).run();
}

std::optional<Glimpse> lookAhead(KernelRunner& runner, const QString& parameter, Axis axis, const Step& top,
                                 const Fit& fit, double targetMs)
{
    const KernelJob& job = runner.job();
    const auto isStepped = [&](const Parameter& each) { return each.name == parameter; };
    if (axis.isSlowToStep || std::ranges::none_of(job.lowerable(), isStepped))
        return std::nullopt;

    const auto at = [&](qint64 value) { return valuesAt(job, parameter, value); };
    const auto argumentsAt = [&](qint64 value) { return job.arguments(at(value), at(value)); };
    const auto from = qint64(top.size);
    const double mostBytes = mostBytesFor(argumentsAt(from), runner.limits());
    axis.last =
        axis.roundDown(qint64(std::min(sizeAt(fit.curve, targetsInLimit * targetMs).estimate, double(axis.last))));
    while (axis.last > from && memoryBytes(argumentsAt(axis.last)) > mostBytes)
        axis.last = stepBelow(axis);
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
