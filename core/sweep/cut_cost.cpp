#include "core/sweep/cut_cost.h"

#include <algorithm>
#include <cmath>

namespace tdr {
namespace {

/// A shorter launch is largely its own overhead.
constexpr double shortestTellingMs = 0.5;
constexpr double noticeable = 0.03;
constexpr int samples = 3;

} // namespace

double steadyRatio(double firstMs, const std::function<double()>& first, const std::function<double()>& second)
{
    QList<double> firsts{firstMs};
    QList<double> seconds{second()};
    if (std::abs(firsts[0] / seconds[0] - 1) < noticeable)
        return 1;
    while (firsts.size() < samples) {
        firsts << first();
        seconds << second();
    }
    std::ranges::sort(firsts);
    std::ranges::sort(seconds);
    const bool areApart =
        firsts.first() > (1 + noticeable) * seconds.last() || seconds.first() > (1 + noticeable) * firsts.last();
    return areApart ? firsts.first() / seconds.first() : 1;
}

double preludeFactor(KernelRunner& runner, qint64 chunkGroups, double jobMs)
{
    const Values values = runner.job().values();
    const Field field = runner.fieldOf({values, values, Slice()});
    // Half a chunk at most, in case the kernel is slower as it is.
    if (chunkGroups < 2 * field.wave || !runner.canShrinkRange(values))
        return 1;
    const Trial plain = runner.firstGroups(values, values, std::max(field.wave, chunkGroups / 8));
    const auto launchCut = [&] { return runner.launch({values, values, plain.slice}); };
    const double cutMs = launchCut();
    // In groups far lighter than the rest, the prelude's own few instructions would count for too much.
    if (3 * cutMs * double(field.groups) < jobMs * double(plain.slice->count))
        return 1;
    return steadyRatio(cutMs, launchCut, [&] { return runner.launch(plain); });
}

double idlenessFactor(KernelRunner& runner, const SmallJob& small, qint64 chunkGroups)
{
    const Trial fuller = small.cut(small.groups);
    const Field field = runner.fieldOf(fuller);
    if (chunkGroups >= field.wave || 3 * chunkGroups > 2 * small.groups.count)
        return 1;
    // A launch lasts as long as the unit with the most groups.
    const double shares = double(ceilDiv(small.groups.count, field.units)) / double(ceilDiv(chunkGroups, field.units));
    const auto launchChunk = [&] {
        return shares * runner.launch(small.cut({small.groups.first, small.groups.stride, chunkGroups}));
    };
    const double chunkMs = launchChunk();
    if (chunkMs < shares * shortestTellingMs)
        return 1;
    return std::max(1.0, steadyRatio(chunkMs, launchChunk, [&] { return runner.launch(fuller); }));
}

} // namespace tdr
