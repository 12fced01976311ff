#include "core/sweep/scout.h"
#include "core/sweep/terrain.h"
#include "tests/support/expect.h"

#include <random>

namespace tdr::test {
namespace {

constexpr double targetMs = 100;
const Field field{200'000, 16, 64};

/// A launch lasts as long as its slowest group, or as its work takes when shared out.
double timeOf(const Slice& slice, const std::function<double(qint64)>& groupMs)
{
    EXPECT_TRUE(slice.first >= 0 && slice.count > 0 && slice.last() < field.groups);
    double slowest = 0;
    double total = 0;
    for (qint64 index = 0; index < slice.count; ++index) {
        const double ms = groupMs(slice.first + index * slice.stride);
        slowest = std::max(slowest, ms);
        total += ms;
    }
    return 0.005 + std::max(slowest, total / double(field.wave));
}

} // namespace

TEST(Terrain, ChunksAreSafeInAHotBandOfAThousandth)
{
    for (unsigned seed = 0; seed < 40; ++seed) {
        const qint64 width = field.groups / 1000 * (seed % 4 == 0 ? 100 : 1);
        const auto start = qint64(std::mt19937(seed)() % (field.groups - width));
        const auto groupMs = [&](qint64 group) { return group >= start && group < start + width ? 60 : 0.01; };
        double longestMs = 0;
        const LaunchSlice launch = [&](const Slice& slice) {
            const double ms = timeOf(slice, groupMs);
            longestMs = std::max(longestMs, ms);
            return ms;
        };

        WorstPlace worst(field, surveyTerrain(field, field.wave, 0.015, targetMs, launch), targetMs, launch);
        const Climb sizes = climb(groupAxis(1, field.groups, field.units, field.wave), targetMs,
                                  [&](qint64 count) { return worst.measure(count); });
        EXPECT_LE(timeOf({start, 1, qint64(sizes.best->size)}, groupMs), 1.5 * targetMs) << seed;
        EXPECT_LE(longestMs, 1.5 * targetMs) << seed;
    }
}

TEST(Terrain, LaunchesThatStartAtTheEdgeOfAHotBandMoveIntoIt)
{
    constexpr qint64 start = 50'000;
    const auto groupMs = [](qint64 group) { return group >= start && group < 2 * start ? 30 : 0.01; };
    const LaunchSlice launch = [&](const Slice& slice) { return timeOf(slice, groupMs); };
    WorstPlace worst(field, {.hotSpots = {start}}, targetMs, launch);
    const Climb sizes = climb(groupAxis(field.units, field.groups, field.units, field.wave), targetMs,
                              [&](qint64 count) { return worst.measure(count); });
    EXPECT_LE(timeOf({start, 1, qint64(sizes.best->size)}, groupMs), 1.1 * targetMs);
}

TEST(Terrain, SlowGroupsEverywhereDoNotHideWhereMostOfThemAre)
{
    // The middle of each middle row is cheap, so every single wave holds a slow group and the centre is the best place.
    const auto groupMs = [](qint64 group) {
        const auto isInside = [](qint64 along, qint64 length) {
            return std::abs(2 * along - length) < length * 6 / 10;
        };
        return isInside(group % 500, 500) && isInside(group / 500, 400) ? 0.5 : 9;
    };
    const LaunchSlice launch = [&](const Slice& slice) { return timeOf(slice, groupMs); };
    WorstPlace worst(field, surveyTerrain(field, field.wave, 9, targetMs, launch), targetMs, launch);
    const Climb sizes = climb(groupAxis(1, field.groups, field.units, field.wave), targetMs,
                              [&](qint64 count) { return worst.measure(count); });
    EXPECT_LE(timeOf({0, 1, qint64(sizes.best->size)}, groupMs), 1.1 * targetMs);
}

TEST(Terrain, RegionsThatFewStridesSuitAreNotLaunchedWhole)
{
    // A fifth of this range is a multiple of 2, 3, 5 and 7, so no sample lies between an eleventh of it and the whole.
    const Field awkward{5 * 2100, 16, 64};
    for (int tenths = 30; tenths < 120; ++tenths) {
        double longestMs = 0;
        const LaunchSlice launch = [&](const Slice& slice) {
            const double ms = timeOf(slice, [&](qint64) { return tenths / 10.0; });
            longestMs = std::max(longestMs, ms);
            return ms;
        };
        surveyTerrain(awkward, awkward.wave, tenths / 10.0, targetMs, launch);
        EXPECT_LE(longestMs, targetMs) << tenths;
    }
}

TEST(Terrain, TheSurveyOfRegionsFillsTheDeviceAtAnySizeOfRange)
{
    for (qint64 groups = 100'000; groups <= field.groups; groups += 2500) {
        qint64 mostGroups = 0;
        const LaunchSlice launch = [&](const Slice& slice) {
            mostGroups = std::max(mostGroups, slice.count);
            return timeOf(slice, [](qint64) { return 0.05; });
        };
        surveyTerrain({groups, field.units, field.wave}, field.wave, 0.05, targetMs, launch);
        EXPECT_GT(mostGroups, 16 * field.wave) << groups;
    }
}

TEST(Terrain, EvenCostHasNoHotSpots)
{
    const auto launch = [](const Slice& slice) { return timeOf(slice, [](qint64) { return 0.1; }); };
    const Terrain terrain = surveyTerrain(field, field.wave, 0.1, targetMs, launch);
    EXPECT_TRUE(terrain.hotSpots.isEmpty());
    EXPECT_GT(terrain.positions, 1900);
}

TEST(Scout, ALoopThatIsLongOnlyInOnePlaceIsCaughtWhileItIsShort)
{
    double longestMs = 0;
    const auto launch = [&](const Values& values, const Slice& slice) {
        const double hotMs = double(values["loops"]) / 1000;
        const double ms = timeOf(slice, [&](qint64 group) { return group / 400 == 321 ? hotMs : 0.001; });
        longestMs = std::max(longestMs, ms);
        return ms;
    };
    const QList<Ramp> ramps{{"loops", {16, 1'000'000'000, Growth::AnyPower}}};
    const Scouting scouting = scout(field, {{"loops", 1'000'000'000}}, ramps, targetMs, launch);
    EXPECT_TRUE(scouting.isTooSlow);
    EXPECT_EQ(scouting.culprit, "loops");
    EXPECT_LE(longestMs, 1.5 * targetMs);
}

TEST(Scout, ALoopThatSetsInLateIsNotLostWhenTheProbeNarrows)
{
    for (qint64 start = 1000; start < field.groups; start += 9973) {
        const auto launch = [&](const Values& values, const Slice& slice) {
            return timeOf(slice, [&](qint64 group) {
                return group >= start && group < start + 200 && values["n"] > 100 ? double(values["n"]) / 5 : 0.001;
            });
        };
        const Ramp ramp{"n", {.first = 16, .last = 100'000, .growth = Growth::AnyPower}};
        EXPECT_TRUE(scout(field, {{"n", 100'000}}, {ramp}, targetMs, launch).isTooSlow) << start;
    }
}

TEST(Slices, ASqueezeKeepsEvenTheLastGroupInsideTheSmallerRange)
{
    EXPECT_FALSE(squeezeInto({7, 9}, {7, 9}));
    for (const qint64 whole : {2, 7, 1023, 1024, 70'001}) {
        for (qint64 smaller = 1; smaller < whole; ++smaller) {
            const qint64 word = squeezeInto({5, smaller}, {5, whole}).value();
            ASSERT_EQ(word % 1024, 1023);
            ASSERT_LT((whole - 1) * (word / 1024) / 1023, smaller);
        }
    }
}

TEST(Slices, TheFirstRowsKeepTheirGroupsNumbers)
{
    using protocol::Shape;
    EXPECT_EQ(firstRows({1000}, 70), Shape{70});
    EXPECT_EQ(firstRows({100, 20, 5}, 70), (Shape{70, 1, 1}));
    EXPECT_EQ(firstRows({100, 20, 5}, 770), (Shape{100, 7, 1}));
    EXPECT_EQ(firstRows({100, 20, 5}, 7777), (Shape{100, 20, 3}));
    EXPECT_EQ(firstRows({100, 20, 5}, 77'777), (Shape{100, 20, 5}));
}

} // namespace tdr::test
