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

TEST(Slices, ADiagonalStaysInsideItsCorner)
{
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the cases must repeat.
    const auto upTo = [&](qint64 most) { return 1 + qint64(random() % most); };
    for (int round = 0; round < 2000; ++round) {
        const protocol::Shape whole{upTo(50'000), upTo(3000), upTo(100)};
        const protocol::Shape corner{upTo(whole[0]), upTo(whole[1]), upTo(whole[2])};
        const qint64 wanted = upTo(200);
        const Slice slice = diagonalIn(corner, whole, wanted);
        ASSERT_TRUE(slice.count >= 1 && slice.count <= wanted && slice.stride >= 1 && slice.stride < 1 << 30);
        for (qint64 group = slice.first; group <= slice.last(); group += slice.stride) {
            ASSERT_LT(group % whole[0], corner[0]);
            ASSERT_LT(group / whole[0] % whole[1], corner[1]);
            ASSERT_LT(group / whole[0] / whole[1], corner[2]);
        }
    }
    EXPECT_EQ(diagonalIn({10, 10}, {100, 100}, 4).last(), 909);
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
