#include "core/sweep/average_cost.h"

#include "core/sweep/ramps.h"

namespace tdr {
namespace {

constexpr qint64 shortening = 8;

/// The job with one loop count shortened, taken to be its largest parameter that sets no range and no define.
std::optional<Values> withShorterLoop(const KernelJob& job)
{
    QList<Parameter> loops = job.lowerable();
    loops.removeIf([&](const Parameter& each) {
        return job.setsRange(each.name) || job.source().definesUse(each.name) ||
               each.value < shortening * each.multiple;
    });
    if (loops.isEmpty())
        return std::nullopt;
    const Parameter loop = std::ranges::max(loops, {}, &Parameter::value);
    Values values = valuesAt(job, loop.name, loop.value / shortening / loop.multiple * loop.multiple);
    return job.allows(values) ? std::optional(values) : std::nullopt;
}

} // namespace

Climb climbAverage(KernelRunner& runner, qint64 firstCount, double targetMs)
{
    const Values values = runner.job().values();
    if (const std::optional<Values> shorter = withShorterLoop(runner.job())) {
        const Slice first = spread(product(runner.job().range(values).groups), firstCount);
        const double ms = runner.launch({values, values, first});
        const auto shorterMs = [&] { return runner.launch({values, *shorter, first}); };
        // The first short launch after a long one can be a tenth slower.
        const double scale = ms > targetMs / 4 ? ms / std::min(shorterMs(), shorterMs()) : 0;
        // Any other fall in time says that the parameter does more than count a loop.
        if (scale > shortening / 1.5 && scale < shortening * 1.5) {
            Climb counts = climbSpread(runner, values, *shorter, firstCount, std::min(targetMs, ms));
            for (Step& step : counts.steps)
                step.ms *= scale;
            return counts;
        }
    }
    return climbSpread(runner, values, values, firstCount, targetMs);
}

} // namespace tdr
