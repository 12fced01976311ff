#include "core/sweep/average_cost.h"

#include "core/sweep/ramps.h"

namespace tdr {
namespace {

constexpr qint64 shortening = 8;
/// A fall in time that is further from the count's says that the parameter does more than count a loop.
constexpr double loopTolerance = 1.5;
/// A wave's time turns this much on which slow groups share a unit, which says nothing of the loop.
constexpr double waveNoise = 1.12;

struct ShorterLoop {
    Values values;
    /// The job's count over this one.
    double ratio = 1;
};

/// The job with one loop count shortened, taken to be its largest parameter that sets no range and no define.
std::optional<ShorterLoop> withShorterLoop(const KernelJob& job)
{
    QList<Parameter> loops = job.lowerable();
    loops.removeIf([&](const Parameter& each) {
        return job.setsRange(each.name) || job.source().definesUse(each.name) ||
               each.value < shortening * each.multiple;
    });
    if (loops.isEmpty())
        return std::nullopt;
    const Parameter loop = std::ranges::max(loops, {}, &Parameter::value);
    const qint64 count = loop.value / shortening / loop.multiple * loop.multiple;
    const ShorterLoop shorter{valuesAt(job, loop.name, count), double(loop.value) / double(count)};
    return job.allows(shorter.values) ? std::optional(shorter) : std::nullopt;
}

bool isWithin(double factor, double measured, double expected)
{
    return measured > expected / factor && measured < expected * factor;
}

} // namespace

Climb climbAverage(KernelRunner& runner, qint64 firstCount, double targetMs)
{
    const Values values = runner.job().values();
    const Slice first = spread(product(runner.job().range(values).groups), firstCount);
    const auto launchFirst = [&](const Values& scalars) { return runner.launch({values, scalars, first}); };
    // A slow first step would pass for a fixed cost and lower the prediction, so it takes the quicker of two times.
    const auto climbWith = [&](const Values& scalars, double firstMs, double goalMs) {
        Climb counts = climbSpread(runner, values, scalars, firstCount, goalMs);
        counts.steps.first().ms = std::min(firstMs, counts.steps.first().ms);
        return counts;
    };

    const double ms = launchFirst(values);
    const std::optional<ShorterLoop> shorter = ms > targetMs / 4 ? withShorterLoop(runner.job()) : std::nullopt;
    const double shorterMs = shorter ? launchFirst(shorter->values) : ms;
    if (!shorter || !isWithin(loopTolerance, ms / shorterMs, shorter->ratio))
        return climbWith(values, ms, targetMs);

    Climb counts = climbWith(shorter->values, shorterMs, std::min(targetMs, ms));
    const double quickestMs = counts.steps.first().ms;
    const double measured =
        confirmed(ms, shorter->ratio * quickestMs, [&] { return launchFirst(values); }) / quickestMs;
    const double scale = isWithin(waveNoise, measured, shorter->ratio) ? shorter->ratio : measured;
    for (Step& step : counts.steps)
        step.ms *= scale;
    return counts;
}

} // namespace tdr
