#include "core/sweep/look_ahead.h"
#include "tests/support/expect.h"

#include <cmath>

namespace tdr::test {
namespace {

constexpr double topSize = 6000;
constexpr double limitMs = 2000;

double cubeMs(double size)
{
    return 95 * std::pow(size / topSize, 3);
}

struct Kernel {
    std::function<double(double size)> trueMs = cubeMs;
    /// What the fit took it to be.
    double power = 3;
    double largestSize = INFINITY;
    bool canBeSampled = true;
    int looks = 0;

    Outlook outlook()
    {
        const Curve curve = [fitted = power](double size) {
            const double ms = 95 * std::pow(size / topSize, fitted);
            return Estimate{ms, ms / 1.02, ms * 1.02};
        };
        const auto look = [&](double size, const Curve&) {
            ++looks;
            return canBeSampled ? std::optional(Glimpse{{size, trueMs(size)}, true}) : std::nullopt;
        };
        return lookAhead({curve, power}, topSize, limitMs,
                         {[&](double size) { return std::min(size, largestSize); }, look});
    }

    double msAtCrashSize() { return trueMs(sizeAt(outlook().curve, limitMs).estimate); }
};

} // namespace

TEST(LookAhead, OneLookConfirmsASteadyCost)
{
    Kernel steady;
    EXPECT_NEAR(steady.msAtCrashSize(), limitMs, 1);
    EXPECT_EQ(steady.looks, 1);
    EXPECT_TRUE(steady.outlook().isSampledNearLimit);
}

TEST(LookAhead, ACliffPastTheStepsMovesTheCrashSize)
{
    for (const double cliff : {1.2, 3.0, 10.0}) {
        Kernel kernel{[=](double size) { return cubeMs(size) * (size > 7000 ? cliff : 1); }};
        EXPECT_NEAR(kernel.msAtCrashSize(), limitMs, 0.08 * limitMs) << cliff;
        EXPECT_NEAR(kernel.outlook().factor, cliff, 0.001);
    }
}

TEST(LookAhead, APowerThatACliffMadeTooSteepIsCorrected)
{
    for (const double power : {3.6, 4.0, 5.5}) {
        Kernel kernel{.power = power};
        EXPECT_NEAR(kernel.msAtCrashSize(), limitMs, 1) << power;
        EXPECT_NEAR(kernel.outlook().power, 3, 0.001) << power;
    }
}

TEST(LookAhead, WhereMemoryEndsFirstTwoSamplesTellThePower)
{
    Kernel kernel{[](double size) { return 1.2 * cubeMs(size); }, 3.6, 10'000};
    EXPECT_NEAR(kernel.msAtCrashSize(), limitMs, 1);
    EXPECT_EQ(kernel.looks, 2);
    EXPECT_FALSE(kernel.outlook().isSampledNearLimit);
}

TEST(LookAhead, WithoutASampleTheIntervalAllowsForACache)
{
    const Estimate crash = sizeAt(Kernel{.canBeSampled = false}.outlook().curve, limitMs);
    EXPECT_NEAR(cubeMs(crash.estimate), limitMs, 1);
    EXPECT_LT(cubeMs(crash.low), limitMs / 1.9);
    EXPECT_GT(cubeMs(crash.high), limitMs * 1.9);
}

TEST(LookAhead, TheCurveNeverFallsHoweverErraticTheSamples)
{
    for (int seed = 1; seed < 200; ++seed) {
        const Curve curve =
            Kernel{[=](double size) { return cubeMs(size) * std::pow(3, std::sin(seed * size)); }}.outlook().curve;
        for (int size = 1000; size < 100'000; size += size / 50) {
            const Estimate ms = curve(size);
            const Estimate next = curve(size * 1.02);
            ASSERT_TRUE(ms.low <= next.low && ms.estimate <= next.estimate && ms.high <= next.high) << seed;
            ASSERT_TRUE(ms.low <= ms.estimate && ms.estimate <= ms.high) << seed;
        }
    }
}

} // namespace tdr::test
