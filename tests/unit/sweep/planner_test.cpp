#include "tests/support/expect.h"
#include "tests/unit/sweep/simulated_device.h"

#include <algorithm>

namespace tdr::test {
namespace {

constexpr unsigned devices = 3000;

Climb climbOn(SimulatedDevice& device)
{
    return climb(device.axis(), device.safety.targetMs, [&](qint64 size) { return device.launch(size); });
}

} // namespace

TEST(Planner, NoSingleSurpriseTakesALaunchPastTheLimit)
{
    for (const Trouble trouble : {Trouble::CacheCliff, Trouble::ClockRamp, Trouble::Throttling, Trouble::Contention}) {
        for (unsigned seed = 0; seed < devices; ++seed) {
            SimulatedDevice device(seed, trouble);
            const Climb result = climbOn(device);
            ASSERT_LT(device.longestMs, std::min(2000.0, device.safety.limitMs)) << seed << ' ' << int(trouble);
            ASSERT_TRUE(result.best) << seed << ' ' << int(trouble);
            ASSERT_LE(result.best->ms, device.safety.targetMs);
        }
    }
}

TEST(Planner, SteadyDevicesGetWholeWavesNearTheChunkTime)
{
    for (unsigned seed = 0; seed < devices; ++seed) {
        SimulatedDevice device(seed, Trouble::None);
        const Step chunk = *climbOn(device).best;
        ASSERT_LT(device.longestMs, 1.5 * device.safety.targetMs) << seed;
        ASSERT_GT(chunk.ms, 0.7 * device.safety.targetMs) << seed;
        ASSERT_EQ(qint64(chunk.size) % device.wave(), 0) << seed;
    }
}

TEST(Planner, AMachineThatTurnsBusyKeepsTheSizesThatWereFine)
{
    // The launch at 6 overshoots a little, and from then on every launch stalls.
    bool busy = false;
    const Climb result = climb(groupAxis(1, 1000, 2, 2), 5, [&](qint64 size) {
        if (busy)
            return 28.0;
        busy = size >= 6;
        return busy ? 5.5 : 0.6 * double(size);
    });
    ASSERT_TRUE(result.best);
    EXPECT_EQ(result.best->size, 1);
}

TEST(Planner, ASizeThatOvershotIsLaunchedAgainBeforeAnyLarger)
{
    // A cubic cost that jumps at a cache's size, between two steps.
    for (int cliff = 14'000; cliff < 20'000; cliff += 100) {
        qint64 overshot = 0;
        climb({.first = 16, .last = 100'000, .growth = Growth::AnyPower}, 100, [&](qint64 size) {
            EXPECT_TRUE(overshot == 0 || size <= overshot) << cliff;
            const double ms = 60 * std::pow(double(size) / cliff, 3) * (size > cliff ? 1.5 : 1);
            overshot = ms > 100 ? size : overshot;
            return ms;
        });
    }
}

TEST(Planner, ADipAtAFewValuesIsNotTakenForAFlatCost)
{
    for (const int dips : {1, 2}) {
        for (int dip = 2500; dip < 3500; dip += 10) {
            int dipped = 0;
            climb({.first = 16, .last = 100'000, .growth = Growth::AnyPower}, 100, [&](qint64 size) {
                const double ms = 76 * std::pow(double(size) / dip, 3);
                EXPECT_LT(ms, 150) << dip;
                return ms > 85 && dipped++ < dips ? 0.66 * ms : ms;
            });
        }
    }
}

TEST(Fit, TheIntervalIsHonestAndNarrowOnSteadyDevices)
{
    unsigned covered = 0;
    QList<double> widths;
    for (unsigned seed = 0; seed < devices; ++seed) {
        SimulatedDevice device(seed, Trouble::None);
        const auto fit = fitSteps(climbOn(device).steps, device.axis().growth, device.filledFrom());
        ASSERT_TRUE(fit) << seed;
        const double limitMs = device.safety.limitMs;
        const Estimate crash = sizeAt(fit->curve, limitMs);
        covered += unsigned(device.steadyMs(crash.low) <= limitMs && limitMs <= device.steadyMs(crash.high));
        widths << std::max(crash.high / crash.estimate, crash.estimate / crash.low) - 1;
    }
    std::ranges::sort(widths);
    std::printf("covered %.1f%%, median width %.1f%%\n", 100.0 * covered / devices, 100 * widths[devices / 2]);
    EXPECT_GE(covered, 0.95 * devices);
    EXPECT_LT(widths[devices / 2], 0.1);
}

TEST(Fit, APowerThatIsNotWholeIsKept)
{
    QList<Step> steps;
    for (int size = 1000; size < 10'000; size += size / 4)
        steps.append({double(size), std::pow(size / 1000.0, 1.5)});
    EXPECT_NEAR(sizeAt(fitSteps(steps, Growth::AnyPower)->curve, 1000).estimate, 100'000, 1000);
}

TEST(Fit, ALargeFixedCostIsNotTakenForALowerPower)
{
    constexpr unsigned sweeps = 600;
    unsigned covered = 0;
    QList<double> errors;
    for (unsigned seed = 0; seed < sweeps; ++seed) {
        std::mt19937 random(seed);
        const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
        const double fixedMs = between(15, 50);
        const double sharpness = std::exp(between(0, 2));
        const double unit = between(5000, 50'000);
        const auto ms = [&](double size) {
            const double growingMs = std::pow(size / unit, 1 + seed % 3);
            return std::pow(std::pow(fixedMs, sharpness) + std::pow(growingMs, sharpness), 1 / sharpness);
        };
        const Climb sizes = climb({.first = 16, .last = 1'000'000'000, .growth = Growth::AnyPower}, 100,
                                  [&](qint64 size) { return ms(double(size)) * between(0.98, 1.02); });
        const Estimate crash = sizeAt(fitSteps(sizes.steps, Growth::AnyPower)->curve, 2000);
        covered += unsigned(ms(crash.low) <= 2000 && 2000 <= ms(crash.high));
        errors << std::abs(2000 / ms(crash.estimate) - 1);
    }
    std::ranges::sort(errors);
    EXPECT_GE(covered, 0.95 * sweeps);
    EXPECT_LT(errors[sweeps / 2], 0.05);
}

TEST(Fit, AnEarlyStepInTheFixedCostDoesNotDecideThePower)
{
    const auto ms = [](double size) { return (size <= 1000 ? 15 : 18) + std::pow(size / 10'000, 2); };
    const Climb sizes = climb({.first = 16, .last = 10'000'000, .growth = Growth::AnyPower}, 100,
                              [&](qint64 size) { return ms(double(size)); });
    EXPECT_NEAR(ms(sizeAt(fitSteps(sizes.steps, Growth::AnyPower)->curve, 2000).estimate), 2000, 200);
    EXPECT_FALSE(fitSteps({{1, 10}, {2, 10}, {4, 10}, {8, 10}, {16, 20}, {32, 40}, {64, 40}, {128, 40}, {256, 40}},
                          Growth::AnyPower));
}

TEST(Fit, ASearchThatGrowsExponentiallyIsNotTakenForAPower)
{
    for (const auto& [base, scale, fixedMs] : {std::tuple{1.5, 1e-6, 0.01},
                                               {2, 0.1, 0},
                                               {2, 1e-9, 3},
                                               {6, 1e-6, 0.01},
                                               {26, 6.5e-6, 0.01},
                                               {95, 1e-8, 0.01}}) {
        const auto ms = [b = base, s = scale, f = fixedMs](double size) { return f + s * std::pow(b, size); };
        const Climb sizes = climb({.first = 1, .last = 64, .growth = Growth::AnyPower}, 100,
                                  [&](qint64 size) { return ms(double(size)); });
        EXPECT_LT(std::ranges::max(sizes.steps, {}, &Step::ms).ms, 150) << base;
        const auto fit = fitSteps(sizes.steps, Growth::AnyPower);
        const Estimate crash = sizeAt(fit->curve, 2000);
        EXPECT_NEAR(fit->factorPerUnit.value_or(0), base, 0.05 * base);
        EXPECT_NEAR(ms(crash.estimate), 2000, 300) << base;
        EXPECT_LT(ms(crash.low), 2000) << base;
    }
}

TEST(Fit, NoiseDoesNotBendAnExponential)
{
    const QList<Step> steps{{15, 2.03}, {18, 9.16}, {20, 32.3}, {21, 63.5}, {22, 130}};
    EXPECT_LT(fitSteps(steps, Growth::AnyPower)->curve(36).estimate, 2 * 130 * std::pow(2, 14));
}

TEST(Fit, ASteepLastRiseAtASmallSizeMayBeTheStartOfExponentialGrowth)
{
    // A matrix permanent on a CPU, whose set-up hides its doubling until the last steps.
    const QList<Step> steps{{6, 2.3},   {7, 3.0},   {8, 3.8},   {10, 16.6}, {12, 22.1},
                            {15, 27.9}, {18, 35.1}, {20, 52.5}, {23, 84.4}, {24, 123.7}};
    EXPECT_LT(sizeAt(fitSteps(steps, Growth::AnyPower)->curve, 2000).low, 32);
}

TEST(Fit, AFixedCostDoesNotRoundAPowerDown)
{
    const auto ms = [](double size) { return 8 + std::pow(size / 1000, 1.5); };
    const Climb sizes = climb({.first = 16, .last = 300'000, .growth = Growth::AnyPower}, 100,
                              [&](qint64 size) { return ms(double(size)); });
    EXPECT_NEAR(fitSteps(sizes.steps, Growth::AnyPower)->power, 1.5, 0.05);
}

TEST(Fit, ASlopeThatIsSettlingAfterACacheIsTakenAsItsPower)
{
    // An insertion sort on an H100.
    const QList<Step> steps{{140, 1.4},  {175, 2.5},  {218, 5.1},  {272, 10.8}, {340, 21.4},
                            {425, 37.1}, {531, 61.3}, {605, 81.2}, {650, 94.8}};
    EXPECT_NEAR(fitSteps(steps, Growth::AnyPower)->curve(2229).estimate, 1172, 120);
}

TEST(Fit, NeighbouringSizesThatDifferDoNotSetThePower)
{
    // A cubic kernel on an H100, whose cost turns on how its rows are aligned.
    const QList<Step> steps{{1552, 4.6},  {1936, 9},    {2416, 17.7},  {3008, 60.2}, {3264, 76.8}, {3408, 52.7},
                            {3696, 67.3}, {3792, 73.0}, {3840, 125.3}, {3792, 73.0}, {3840, 125.3}};
    EXPECT_NEAR(fitSteps(steps, Growth::AnyPower)->power, 3, 1);
}

TEST(Fit, AHighPowerIsFound)
{
    EXPECT_EQ(fitSteps({{1, 1}, {2, 16}, {3, 81}, {4, 256}}, Growth::AnyPower)->power, 4);
}

TEST(Fit, ALesserTermDoesNotHideTheWholePowerOfAGrowingRange)
{
    const auto ms = [](double size) { return size / 200 + size * size / 1e6; };
    QList<Step> steps;
    for (int size = 16; size < 8000; size += size / 4)
        steps.append({double(size), ms(size)});
    EXPECT_NEAR(fitSteps(steps, Growth::FillingPower)->curve(42'000).estimate, ms(42'000), 1);
}

TEST(Fit, AJumpInCostIsFollowedAndWidensTheInterval)
{
    const auto fit = fitSteps({{1, 3}, {4, 12}, {8, 24}, {16, 80}, {19, 95}}, Growth::Proportional);
    const Estimate crash = sizeAt(fit->curve, 2000);
    EXPECT_NEAR(crash.estimate, 400, 10);
    EXPECT_LT(crash.low, 300);
}

TEST(Fit, ACostThatIsStillCreepingUpIsTakenAtItsLatest)
{
    // One block reading a texture on an H200, as it outgrew the cache. 621 million elements took 2 s.
    const QList<Step> steps{{3.98e6, 6.53},   {4.98e6, 8.13},   {6.22e6, 10.19},  {7.78e6, 13.44},  {9.72e6, 20.28},
                            {12.15e6, 29.30}, {15.19e6, 42.65}, {18.98e6, 56.48}, {23.73e6, 72.47}, {29.66e6, 94.35}};
    EXPECT_NEAR(sizeAt(fitSteps(steps, Growth::Proportional)->curve, 2000).estimate, 621e6, 0.03 * 621e6);
}

TEST(Fit, ALesserTermCountsEvenWhenThePowerLooksWhole)
{
    const auto ms = [](double size) { return size / 2000 + size * size / 1e6; };
    QList<Step> steps;
    for (int size = 16; size < 10'000; size += size / 4)
        steps.append({double(size), ms(size)});
    EXPECT_NEAR(fitSteps(steps, Growth::FillingPower)->curve(44'000).estimate, ms(44'000), 1);
}

TEST(Fit, ACorrectedCurveNeverFallsAndItsBandHoldsTheOriginal)
{
    const Curve line = [](double size) { return Estimate{size, 0.9 * size, 1.1 * size}; };
    for (const double factor : {0.3, 0.8, 1.5}) {
        const Curve curve = corrected(line, factor, 100, 200);
        EXPECT_EQ(curve(100).estimate, 100);
        EXPECT_DOUBLE_EQ(curve(1000).estimate, 1000 * factor);
        EXPECT_LE(curve(1000).low, 900);
        EXPECT_GE(curve(1000).high, 1100);
        for (int size = 50; size < 500; ++size)
            ASSERT_LE(curve(size).estimate, curve(size + 1).estimate) << factor << ' ' << size;
    }
}

TEST(Fit, FlatOrUnfilledStepsPredictNothing)
{
    EXPECT_FALSE(fitSteps({{1, 5}, {2, 5.1}, {4, 5}}, Growth::AnyPower));
    EXPECT_FALSE(fitSteps({{1, 5}, {4, 5}}, Growth::Proportional, 132));
}

} // namespace tdr::test
