#include "core/sweep/look_ahead.h"
#include "tests/support/expect.h"

#include <cmath>

namespace tdr::test {
namespace {

constexpr double targetMs = 100;
constexpr qint64 topSide = 6000;
constexpr qint64 farSide = 16'000;

/// A matrix product in groups of 256 that takes 95 ms at `topSide`.
struct Product {
    /// How many times dearer a group is once the matrix has outgrown the cache.
    double cliff = 1;
    /// The first groups' cost over the average.
    double firstGroups = 1;
    /// The share of the range, from its start, that does nothing.
    double idleShare = 0;
    qint64 wave = 1056;
    /// One launch of the largest sample takes this many times as long.
    double stall = 1;
    /// What the fit took it to be.
    double power = 3;
    double longestMs = 0;
    int launches = 0;

    static double plainMs(double side) { return 95 * std::pow(side / topSide, 3); }
    static qint64 groupsAt(qint64 side) { return side * side / 256; }

    double launch(qint64 passed, qint64 count)
    {
        const double plain = plainMs(double(passed)) * double(count) / double(groupsAt(passed));
        const double busy = std::max(0.01, 1 - idleShare * double(groupsAt(passed)) / double(count));
        double ms = plain * busy * firstGroups * (passed > 9000 ? cliff : 1);
        if (passed == farSide && plain > 0.3 * targetMs)
            ms *= std::exchange(stall, 1);
        longestMs = std::max(longestMs, ms);
        ++launches;
        return ms;
    }

    std::optional<Glimpse> look()
    {
        const Curve curve = [](double side) { return Estimate{plainMs(side), plainMs(side), plainMs(side)}; };
        return glimpse({.last = farSide, .growth = Growth::AnyPower}, {topSide, 95}, {curve, power}, targetMs,
                       {[&](qint64 side) { return Field{groupsAt(side), 132, wave}; },
                        [&](qint64, qint64 passed, qint64 count) { return launch(passed, count); }});
    }
};

} // namespace

TEST(LookAhead, ACliffPastTheStepsIsMeasuredWithSafeLaunches)
{
    for (const double cliff : {1.2, 3.0, 10.0}) {
        Product product{.cliff = cliff, .firstGroups = 0.9};
        const std::optional<Glimpse> seen = product.look();
        ASSERT_TRUE(seen) << cliff;
        EXPECT_NEAR(seen->factor, cliff, 0.001 * cliff);
        EXPECT_LE(product.longestMs, targetMs);
    }
}

TEST(LookAhead, NeitherSteadyCostNorASlightFallNorAStallChangesThePrediction)
{
    EXPECT_FALSE(Product().look());
    EXPECT_FALSE(Product{.cliff = 0.9}.look());
    Product stalled{.stall = 2};
    EXPECT_FALSE(stalled.look());
    EXPECT_EQ(stalled.stall, 1);
}

TEST(LookAhead, AClearFallIsBelievedButNeverBelowTheCostOfAGroupAtTheTop)
{
    const Glimpse seen = Product{.cliff = 0.5}.look().value();
    EXPECT_NEAR(seen.factor, 0.5, 0.001);
    EXPECT_NEAR(seen.halfway.value().ms, Product::plainMs(8000), 1);
    EXPECT_NEAR(Product{.cliff = 0.01}.look().value().factor, double(topSide) / farSide, 0.001);
}

TEST(LookAhead, AFallIsNotBelievedOfARangeThatStartsCheaply)
{
    EXPECT_FALSE(Product{.idleShare = 0.012}.look());
}

TEST(LookAhead, FirstGroupsThatAreUnlikeTheRestAreNotFollowed)
{
    Product triangle{.cliff = 2, .firstGroups = 0.3};
    EXPECT_FALSE(triangle.look());
    EXPECT_EQ(triangle.launches, 1);
}

TEST(LookAhead, TheyCanStillShowThatADoubtfulPowerIsTooSteep)
{
    EXPECT_NEAR((Product{.cliff = 0.5, .firstGroups = 0.3, .power = 3.6}.look().value().factor), 0.5, 0.001);
    EXPECT_FALSE((Product{.cliff = 2, .firstGroups = 0.3, .power = 3.6}.look()));
}

TEST(LookAhead, ADoubtfulPowerIsCheckedWithOneWaveAsFarAsThatIsSafe)
{
    Product product{.cliff = 1.2, .wave = 40'000, .power = 3.6};
    const Glimpse seen = product.look().value();
    EXPECT_NEAR(seen.factor, 1.2, 0.001);
    EXPECT_LT(seen.size, farSide);
    EXPECT_LE(product.longestMs, targetMs);
}

TEST(LookAhead, ARangeOfFewWavesIsNotSampled)
{
    Product product{.cliff = 2, .wave = 50'000};
    EXPECT_FALSE(product.look());
    EXPECT_EQ(product.launches, 0);
}

} // namespace tdr::test
