#include "core/sweep/glimpse.h"

#include "core/base/files.h"
#include "core/sweep/ramps.h"
#include "core/workload/source_hints.h"

#include <algorithm>
#include <cmath>

namespace tdr {
namespace {

constexpr double fewWaves = 4;
constexpr qint64 ampleWaves = 64;
/// A larger one in the top step may be a fixed cost, which fades.
constexpr double mostSampleBias = 1.15;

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

Glimpser::Glimpser(KernelRunner& runner, QString parameter, Axis axis, const Step& top, double targetMs)
    : m_runner(runner),
      m_parameter(std::move(parameter)),
      m_axis(std::move(axis)),
      m_top(qint64(top.size)),
      m_topMs(top.ms),
      m_targetMs(targetMs),
      m_field(runner.fieldOf({at(m_top), at(m_top)})),
      m_mayWait(groupsMayWait(runner.job().source())),
      m_climbed(m_top)
{
    const double mostBytes = mostBytesFor(runner.job().arguments(at(m_top), at(m_top)), runner.limits());
    while (m_axis.last > m_top && memoryBytesAt(runner.job(), at(m_axis.last)) > mostBytes)
        m_axis.last = std::max(m_top, stepBelow(m_axis.last));
}

Values Glimpser::at(qint64 value) const
{
    return valuesAt(m_runner.job(), m_parameter, value);
}

qint64 Glimpser::groupsAt(qint64 value) const
{
    return product(m_runner.job().range(at(value)).groups);
}

qint64 Glimpser::stepBelow(qint64 value) const
{
    return m_axis.roundDown(value - ceilDiv(value, 10));
}

bool Glimpser::rangeGrows() const
{
    return groupsAt(m_axis.last) != m_field.groups;
}

double Glimpser::reach(double size) const
{
    return double(m_axis.roundDown(qint64(std::min(size, double(m_axis.last)))));
}

std::optional<Glimpse> Glimpser::look(double size, const Curve& expected)
{
    const auto isStepped = [&](const Parameter& each) { return each.name == m_parameter; };
    if (!m_hasMoreToShow || m_axis.isSlowToStep || std::ranges::none_of(m_runner.job().lowerable(), isStepped) ||
        (rangeGrows() && !ignoresRangeSize()))
        return std::nullopt;

    const auto value = qint64(size);
    const auto expectedMs = [&](qint64 each) { return expected(double(each)).estimate; };
    const auto waveIsSafe = [&](qint64 each) {
        return expectedMs(each) * double(m_field.wave) / double(std::max(m_field.wave, groupsAt(each))) <=
               0.9 * m_targetMs;
    };
    if (const auto seen = waveIsSafe(value) ? fromSample(value, expectedMs(value)) : std::nullopt)
        return seen;
    if (const auto seen = rangeGrows() ? fromShortLoop(value, expectedMs(value)) : std::nullopt)
        return seen;

    m_hasMoreToShow = false;
    qint64 lower = value;
    while (lower > m_top && !waveIsSafe(lower))
        lower = stepBelow(lower);
    if (lower > m_top && lower < value && expectedMs(lower) > 2.5 * m_topMs)
        return fromSample(lower, expectedMs(lower));
    return fromColdCache(value, expected);
}

/// Launches whole waves of the range at that value.
std::optional<Glimpse> Glimpser::fromSample(qint64 value, double expectedMs)
{
    if (!m_sampled)
        m_sampled = firstGroupsStandForAll() ? Groups::First : spreadStandsForAll() ? Groups::Spread : Groups::None;
    const Groups sampled = *m_sampled;
    if (sampled == Groups::None)
        return std::nullopt;
    const auto launch = [&](qint64 passed, qint64 count) { return sampleMs(sampled, value, passed, count); };

    Axis values = m_axis;
    values.first = std::min(m_climbed, value);
    values.last = value;
    const qint64 groups = groupsAt(value);
    const qint64 few = std::min(m_field.units, m_field.groups);
    if (!climb(values, m_targetMs, [&](qint64 passed) { return launch(passed, few); }).reached(value))
        return std::nullopt;
    m_climbed = std::max(m_climbed, value);

    // The first waves start in step and share more of the cache than later ones, so a few are worth a longer launch.
    const qint64 waves = std::max(ampleWaves, qint64(double(groups) * m_targetMs / 3 / expectedMs) / m_field.wave);
    const qint64 most =
        std::min(waves * m_field.wave, sampled == Groups::First ? groups : mostSpread(value, expectedMs));
    const auto atValue = [&](qint64 count) { return launch(value, count); };
    const Climb counts = climb(groupAxis(few, most, m_field.units, m_field.wave), m_targetMs, atValue);
    // Part of a wave may take as long as all of it.
    if (!counts.best || 2 * counts.best->size < double(std::min(most, m_field.wave)))
        return std::nullopt;
    Step sample = *counts.best;
    const auto count = qint64(sample.size);
    sample.ms = confirmed(sample.ms, expectedMs * sample.size / double(groups), [&] { return atValue(count); });
    // As many spread groups of the top step pay the same for the prelude.
    const double ms = sampled == Groups::First
                          ? wholeFromFirst(value, counts.steps, sample)
                          : sample.ms * double(groups) / sample.size / std::min(mostSampleBias, biasOf(sampled, count));
    return Glimpse{{double(value), ms}, true};
}

double Glimpser::wholeFromFirst(qint64 value, QList<Step> steps, const Step& sample)
{
    const auto wave = double(m_field.wave);
    if (sample.size >= 2 * wave && !stepWellBelow(steps, sample, wave))
        steps << Step{wave, sampleMs(Groups::First, value, value, m_field.wave)};
    const double ms = sample.ms + (double(groupsAt(value)) - sample.size) * laterGroupMs(steps, sample, wave);

    // A few waves spend much of their time filling and draining the device. The sample's own last groups must show it
    // as well as the top step, where it could be a fixed cost.
    const std::optional<Step> lower = stepWellBelow(steps, sample, double(m_field.units));
    if (!lower || sample.size >= fewWaves * wave)
        return ms;
    const double lastShare = (sample.ms - lower->ms) / sample.ms * sample.size / (sample.size - lower->size);
    const double mostBias = 1 / std::clamp(lastShare, 1 / mostSampleBias, 1.0);
    return ms / std::clamp(biasOf(Groups::First, qint64(sample.size)), 1.0, mostBias);
}

bool Glimpser::firstGroupsStandForAll()
{
    const qint64 waves = m_field.groups / m_field.wave;
    if (waves < 3 || !ignoresRangeSize())
        return false;
    const double third = biasOf(Groups::First, waves / 3 * m_field.wave);
    if (third < 0.93 || third > (m_mayWait ? 1.3 : 1.1))
        return false;
    // Cost may follow a group's place in the range, and the sample will be a far smaller part of it.
    // The very first wave is too often cheap for other reasons to be judged alone.
    return biasOf(Groups::First, std::max(std::min<qint64>(2, waves / 3), waves / 20) * m_field.wave) > 0.9;
}

bool Glimpser::spreadStandsForAll()
{
    // Only the first groups can run without the others.
    if (m_mayWait)
        return false;
    // Otherwise a few groups take most of the time, and one of them at a larger size could take as long as the limit.
    const qint64 count = std::min(std::max(m_field.groups / 20, m_field.wave), mostInRow());
    const double bias = biasOf(Groups::Spread, spread(m_field.groups, count).count);
    return bias > 0.7 && bias < 1.6;
}

qint64 Glimpser::mostInRow()
{
    return m_runner.kernelFor({at(m_top), at(m_top), Slice()}).maxGroupsInRow;
}

/// A count that the top step can be sampled with too.
qint64 Glimpser::mostSpread(qint64 value, double expectedMs)
{
    const qint64 waves = qint64(double(groupsAt(value)) * m_targetMs / expectedMs) / m_field.wave;
    return spread(m_field.groups, std::min(std::max<qint64>(1, waves) * m_field.wave, mostInRow())).count;
}

/// What a sample gives for the top step, over its true time.
double Glimpser::biasOf(Groups groups, qint64 count)
{
    const auto measure = [&] {
        return sampleMs(groups, m_top, m_top, count) * double(m_field.groups) / double(count) / m_topMs;
    };
    return confirmed(measure(), 1, measure);
}

/// Not every count can be launched, so the time is scaled to it.
double Glimpser::sampleMs(Groups groups, qint64 sized, qint64 passed, qint64 count)
{
    Trial trial = groups == Groups::First ? m_runner.firstGroups(at(sized), at(passed), count)
                                          : Trial{at(sized), at(passed), spread(groupsAt(sized), count)};
    trial.isChecked = false;
    return m_runner.launch(trial) * double(count) / double(trial.slice.value().count);
}

/// In a range of few waves, the steps mix the cost of a longer loop with the filling of the device. So this launches
/// the whole range at that value but passes a far lower one, which leaves only the loop to scale up.
std::optional<Glimpse> Glimpser::fromShortLoop(qint64 value, double expectedMs)
{
    if (m_mayWait || memoryTellsSize() || groupsAt(value) > ampleWaves * m_field.wave)
        return std::nullopt;
    // At these values the squeeze is exact.
    const auto passedAt = [&](qint64 share) {
        return std::max(m_axis.first, m_axis.roundUp(qint64(std::ceil(double(value) * double(share) / squeezeShares))));
    };
    Axis shares{.first = std::max<qint64>(1, qint64(squeezeShares * m_targetMs / 8 / expectedMs)),
                .last = qint64(squeezeShares * double(m_top) / double(value) / 4),
                .growth = Growth::AnyPower};
    const qint64 groups = groupsAt(value);
    const auto launchFirst = [&](qint64 count) {
        return m_runner.launch({.sizes = at(value),
                                .scalars = at(passedAt(shares.first)),
                                .slice = Slice{0, 1, count},
                                .isChecked = false});
    };
    if (shares.last < 2 * shares.first)
        return std::nullopt;
    const Climb counts = climb(groupAxis(m_field.units, groups, m_field.units, m_field.wave), m_targetMs, launchFirst);
    if (!counts.reached(groups))
        return std::nullopt;
    // The loop needs room to grow, also where the range was dearer than expected.
    shares.first =
        std::clamp<qint64>(qint64(double(shares.first) * m_targetMs / 6 / counts.steps.last().ms), 1, shares.first);

    const auto launchAll = [&](qint64 share) { return wholeRangeMs(value, passedAt(share)); };
    const std::optional<Step> longest = climb(shares, m_targetMs / 2, launchAll).best;
    if (!longest)
        return std::nullopt;
    const qint64 passed = passedAt(qint64(longest->size));
    if (2 * passed > m_top)
        return std::nullopt;
    if (!m_loop)
        m_loop = loopUpToTop(passed);
    if (m_loop->power < 1)
        return std::nullopt;
    return Glimpse{
        {double(value), longest->ms * std::pow(double(value) / double(passed), m_loop->power) / m_loop->bias}};
}

/// The short launches lie too close together to tell a power from a cache's edge, so the top step tells it.
Glimpser::Loop Glimpser::loopUpToTop(qint64 passed)
{
    const double ms = std::min(wholeRangeMs(m_top, passed), wholeRangeMs(m_top, passed));
    const double longer = double(m_top) / double(passed);
    const double power = std::round(std::log(m_topMs / ms) / std::log(longer));
    const double bias = ms * std::pow(longer, power) / m_topMs;
    // A launch of a wave or two often errs this much upwards. Any error downwards is a cache, or the prelude.
    constexpr double usualBias = 1.3;
    return {power, bias / std::clamp(bias, 1.0, usualBias)};
}

/// Data that is too large for the cache is read from memory, as the start of a large new buffer is the first time.
std::optional<Glimpse> Glimpser::fromColdCache(qint64 value, const Curve& expected)
{
    const qint64 passed = m_axis.roundDown(qint64(sizeAt(expected, m_topMs / 4).estimate));
    if (passed == 0 || memoryBytesAt(m_runner.job(), at(value)) <= memoryBytesAt(m_runner.job(), at(m_top)) ||
        groupsAt(passed) != groupsAt(value) || memoryTellsSize())
        return std::nullopt;
    const auto coldOverWarm = [&](qint64 sized) {
        const double coldMs = wholeRangeMs(sized, passed);
        return coldMs / wholeRangeMs(sized, passed);
    };
    const double factor = confirmed(coldOverWarm(value), 1, [&] { return coldOverWarm(stepBelow(value)); });
    return Glimpse{{double(value), expected(double(value)).estimate * std::max(1.0, factor)}};
}

bool Glimpser::memoryTellsSize() const
{
    return memoryTellsApart(m_runner.job(), at(m_top), at(m_axis.last));
}

bool Glimpser::ignoresRangeSize()
{
    const auto build = [&] { return std::optional(m_runner.kernelFor(m_runner.firstGroups(at(m_top), at(m_top), 1))); };
    return m_runner.canShrinkRange(at(m_axis.last)) && ifPossible(build);
}

double Glimpser::wholeRangeMs(qint64 sized, qint64 passed)
{
    Trial trial{.sizes = at(sized), .scalars = at(passed), .isChecked = false};
    if (groupsAt(sized) != groupsAt(passed))
        trial.slice = Slice{0, 1, groupsAt(sized)};
    return m_runner.launch(trial);
}

} // namespace tdr
