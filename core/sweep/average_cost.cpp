#include "core/sweep/average_cost.h"

#include "core/sweep/ramps.h"

namespace tdr {
namespace {

constexpr qint64 shortening = 8;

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

/// Nothing when the job's own loop leaves room to grow, or the parameter does more than count a loop.
std::optional<Climb> climbShorter(KernelRunner& runner, const ShorterLoop& shorter, qint64 firstCount, double targetMs)
{
    const Values values = runner.job().values();
    const Slice first = spread(product(runner.job().range(values).groups), firstCount);
    const auto launchLong = [&] { return runner.launch({values, values, first}); };
    const double ms = launchLong();
    if (ms <= targetMs / 4)
        return std::nullopt;
    const double shorterMs = runner.launch({values, shorter.values, first});
    if (!isWithin(1.5, ms / shorterMs, shorter.ratio))
        return std::nullopt;

    Climb counts = climbSpread(runner, values, shorter.values, firstCount, std::min(targetMs, ms));
    // A wave's time turns by a tenth on which slow groups share a unit, which says nothing of the loop.
    const double meanShorterMs = (shorterMs + counts.steps.first().ms) / 2;
    const double measured = confirmed(ms, shorter.ratio * meanShorterMs, launchLong) / meanShorterMs;
    const double scale = isWithin(1.12, measured, shorter.ratio) ? shorter.ratio : measured;
    for (Step& step : counts.steps)
        step.ms *= scale;
    return counts;
}

} // namespace

Climb climbAverage(KernelRunner& runner, qint64 firstCount, double targetMs)
{
    const std::optional<ShorterLoop> shorter = withShorterLoop(runner.job());
    if (const auto counts = shorter ? climbShorter(runner, *shorter, firstCount, targetMs) : std::nullopt)
        return *counts;
    const Values values = runner.job().values();
    return climbSpread(runner, values, values, firstCount, targetMs);
}

} // namespace tdr
