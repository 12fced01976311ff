#include "core/sweep/terrain.h"

#include "core/sweep/planner.h"
#include "core/workload/expression.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace tdr {
namespace {

constexpr qint64 mostRegions = 16;
/// Odd, so that one is the middle.
constexpr qint64 fewestRegions = 5;
/// Times that differ by less than this factor count as the same.
constexpr double sameCost = 1.25;

struct Sample {
    Slice slice;
    double ms = 0;
};

/// A lone slow launch may be another program's doing, so the slowest are launched again until one holds.
Sample confirmSlowest(QList<Sample>& samples, const LaunchSlice& launch)
{
    constexpr int mostRepeats = 24;
    const auto slowest = [&] { return std::ranges::max_element(samples, {}, &Sample::ms); };
    for (int repeat = 0; repeat < mostRepeats; ++repeat) {
        Sample& sample = *slowest();
        const double before = sample.ms;
        sample.ms = std::min(before, launch(sample.slice));
        if (sample.ms * sameCost >= before)
            return sample;
    }
    return *slowest();
}

double quantile(QList<Sample> samples, double share)
{
    const auto at = samples.begin() + qsizetype(share * double(samples.size() - 1));
    std::ranges::nth_element(samples.begin(), at, samples.end(), {}, &Sample::ms);
    return at->ms;
}

/// Follows the slower half of a slice down to one group.
qint64 hottestIn(const Sample& slowest, const LaunchSlice& launch)
{
    Slice slice = slowest.slice;
    while (slice.count > 1) {
        const Slice first = partOf(slice, 0, 2);
        const Slice second = partOf(slice, 1, 2);
        const double firstMs = launch(first);
        const bool takesAllTheTime = firstMs > 0.99 * slowest.ms && firstMs < 1.01 * slowest.ms;
        slice = takesAllTheTime || firstMs > launch(second) ? first : second;
    }
    return slice.first;
}

/// A single wave lasts as long as its slowest group, so these find a narrow hot band that averages would hide.
QList<Sample> singleWaves(const Field& field, qint64 width, double budgetMs, const LaunchSlice& launch)
{
    const Slice all = spread(field.groups, sampledPositions);
    const qint64 parts = ceilDiv(all.count, width);
    // Steps of the golden ratio keep the visited parts even, wherever time runs out.
    auto step = std::max<qint64>(1, qint64(double(parts) * 0.618));
    while (std::gcd(step, parts) != 1)
        ++step;
    QList<Sample> samples;
    for (qint64 visit = 0; visit < parts && (budgetMs > 0 || visit < mostRegions); ++visit) {
        const Slice slice = partOf(all, visit * step % parts, parts);
        samples.append({slice, launch(slice)});
        budgetMs -= samples.last().ms;
    }
    return samples;
}

/// Launches of several waves take time in proportion to their work, so these tell how dense the cost is.
QList<Sample> filledRegions(const Field& field, qint64 wanted, qint64 width, double slowestMs, double goalMs,
                            const LaunchSlice& launch)
{
    const qint64 regions = std::min(wanted, field.groups / width);
    const qint64 regionGroups = field.groups / std::max<qint64>(1, regions);
    QList<Sample> samples;
    for (qint64 launched = width; width < regionGroups && 2 * slowestMs <= goalMs;) {
        width = qint64(double(width) * std::min(4.0, goalMs / slowestMs));
        Slice slice = spread(regionGroups, width);
        // Few strides suit some regions, so the count can stand still and then leap to the whole region.
        if (slowestMs * double(slice.count) > 2 * goalMs * double(launched))
            break;
        if (std::exchange(launched, slice.count) == slice.count && !samples.isEmpty())
            continue;
        samples.clear();
        for (qint64 region = 0; region < regions; ++region) {
            slice.first = region * regionGroups;
            samples.append({slice, launch(slice)});
        }
        slowestMs = quantile(samples, 1);
    }
    return samples;
}

/// The window's time, from launches that grow about its centre. It is scaled up from the last one that is safe.
double rampUpTo(const Slice& window, qint64 safeCount, const Field& field, double targetMs, const LaunchSlice& launch)
{
    for (qint64 count = std::min(safeCount, window.count);;) {
        const double ms = launch(windowAt(window.first + window.count / 2, count, field.groups));
        const auto next = qint64(double(count) * std::min(4.0, worstCase * targetMs / ms));
        if (count == window.count || (next < window.count && 2 * next < 3 * count))
            return ms * double(window.count) / double(count);
        count = std::min(next, window.count);
    }
}

/// Records the regions' costs, and tells whether the slowest stands out.
bool weighRegions(const QList<Sample>& regions, const Sample& slowest, Terrain& terrain)
{
    terrain.regionCosts.clear();
    for (const Sample& region : regions)
        terrain.regionCosts << region.ms;
    const double meanMs = std::ranges::fold_left(terrain.regionCosts, 0.0, std::plus()) / double(regions.size());
    return slowest.ms > std::sqrt(sameCost) * meanMs;
}

} // namespace

double Terrain::costShare(double rangeShare) const
{
    QList<double> costs = regionCosts;
    std::ranges::sort(costs, std::greater());
    double held = 0;
    for (qsizetype index = 0; index < costs.size(); ++index)
        held += costs[index] * std::clamp(rangeShare * double(costs.size()) - double(index), 0.0, 1.0);
    return costs.isEmpty() ? rangeShare : held / std::ranges::fold_left(costs, 0.0, std::plus());
}

Terrain surveyTerrain(const Field& field, qint64 probeCount, double probeMs, double targetMs, const LaunchSlice& launch)
{
    if (field.groups <= std::min(probeCount, field.wave))
        return {.positions = field.groups};

    // Narrow waves place a hot spot better, and wide ones cover the positions sooner.
    const auto affordable = qint64(double(sampledPositions) * probeMs / (2 * targetMs));
    const qint64 width = std::min({probeCount, field.wave, std::max<qint64>(64, affordable)});
    QList<Sample> waves = singleWaves(field, width, 10 * targetMs, launch);
    Terrain terrain;
    for (const Sample& sample : std::as_const(waves))
        terrain.positions += sample.slice.count;
    const Sample slowestWave = confirmSlowest(waves, launch);
    if (slowestWave.ms > sameCost * quantile(waves, 0.5))
        terrain.hotSpots << hottestIn(slowestWave, launch);

    const bool looksEven = slowestWave.ms <= sameCost * quantile(waves, 0.1);
    QList<Sample> regions =
        filledRegions(field, mostRegions, width, slowestWave.ms, targetMs / (looksEven ? 24 : 4), launch);
    const bool onlyWaves = regions.isEmpty();
    if (onlyWaves)
        regions = waves;
    const Sample slowest = onlyWaves ? slowestWave : confirmSlowest(regions, launch);
    if (weighRegions(regions, slowest, terrain) && (!onlyWaves || terrain.hotSpots.isEmpty()))
        terrain.hotSpots << hottestIn(slowest, launch);
    if (!terrain.hotSpots.isEmpty() || slowest.slice.count >= 2 * field.wave)
        return terrain;

    // Where slow groups lie everywhere but some places have more of them, only fuller launches tell the places apart.
    QList<Sample> few = filledRegions(field, fewestRegions, slowest.slice.count, slowest.ms, targetMs / 3, launch);
    terrain.isDensityUnseen = few.isEmpty();
    if (few.isEmpty())
        return terrain;
    if (const Sample densest = confirmSlowest(few, launch); weighRegions(few, densest, terrain))
        terrain.hotSpots << hottestIn(densest, launch);
    return terrain;
}

bool surveyDensity(const Field& field, const Step& middle, double slowestMs, double targetMs, const LaunchSlice& launch,
                   Terrain& terrain)
{
    const auto count = qint64(middle.size);
    // Any place may hold nothing but slow groups.
    const qint64 safeCount = field.units * std::max<qint64>(1, qint64(worstCase * targetMs / slowestMs));
    const LaunchSlice timeOf = [&](const Slice& window) {
        return rampUpTo(window, safeCount, field, targetMs, launch);
    };
    QList<Sample> places;
    for (qint64 region = 0; region < fewestRegions; ++region) {
        const Slice window = windowAt(field.groups * (2 * region + 1) / (2 * fewestRegions), count, field.groups);
        places.append({window, region == fewestRegions / 2 ? middle.ms : timeOf(window)});
    }
    const auto standsOut = [&](const Sample& dearest) { return weighRegions(places, dearest, terrain); };
    if (!standsOut({{}, quantile(places, 1)}))
        return false;
    const Sample dearest = confirmSlowest(places, timeOf);
    if (!standsOut(dearest))
        return false;
    const bool isElsewhere = dearest.ms > std::sqrt(sameCost) * middle.ms;
    terrain.hotSpots << (isElsewhere ? dearest.slice.first + count / 2 : field.groups / 2);
    return isElsewhere;
}

WorstPlace::WorstPlace(const Field& field, const Terrain& terrain, double targetMs, LaunchSlice launch)
    : m_field(field),
      m_isEven(terrain.hotSpots.isEmpty()),
      m_centres(m_isEven ? QList{field.groups / 2} : terrain.hotSpots),
      m_targetMs(targetMs),
      m_launch(std::move(launch))
{
}

double WorstPlace::measure(qint64 count)
{
    if (m_centres.size() > 1 && std::abs(m_centres.first() - m_centres.last()) < count / 4)
        m_centres.removeLast();

    double slowestMs = 0;
    for (qint64& centre : m_centres) {
        const Slice window = windowAt(centre, count, m_field.groups);
        double ms = m_launch(window);
        // Moving by half a window can double its time, so only short launches look to either side.
        const bool mayMove = !m_isEven && count > m_field.units && ms < m_targetMs / 2;
        for (const qint64 shift : {-count / 2, count / 2}) {
            const Slice beside = windowAt(window.first + count / 2 + shift, count, m_field.groups);
            if (!mayMove || beside.first == window.first)
                continue;
            if (const double besideMs = m_launch(beside); besideMs > ms) {
                ms = besideMs;
                centre = beside.first + count / 2;
            }
        }
        slowestMs = std::max(slowestMs, ms);
    }
    return slowestMs;
}

} // namespace tdr
