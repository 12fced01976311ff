#include "core/sweep/timings_file.h"
#include "core/sweep/timings_sweep.h"
#include "tests/support/expect.h"

#include <cmath>

namespace tdr::test {

TEST(Timings, EveryUsualFormGivesTheSameSteps)
{
    for (const char* text : {
             "1000,35.5\n20000,1250\n",
             "1000 35.5\r\n20000   1250",
             "My runs\n\nsize;ms\n1000;35,5\n20.000;1.250\n;\n",
             "size\ttime (s)\n1,000\t0.0355\n20,000\t1.25\n",
             "\"Size\",\"Time\"\n\"1,000\",\"35.5 ms\"\n\"20,000\",\"1.25 s\"\n",
             "run,ms,size\n1,35.5,1e3\n2,1250,2E+04\n",
             "| size | ms |\n|---|---|\n| 1000 | 35.5 |\n| 20000 | 1250 |\n",
             "# from the log\n1000, 35.5\n20000, 1250\nTotal, 1285.5\n",
         }) {
        const QList<Step> steps = parseTimings(text, "t.csv");
        ASSERT_EQ(steps.size(), 2) << text;
        EXPECT_EQ(steps[0].size, 1000) << text;
        EXPECT_DOUBLE_EQ(steps[0].ms, 35.5) << text;
        EXPECT_EQ(steps[1].size, 20'000) << text;
        EXPECT_DOUBLE_EQ(steps[1].ms, 1250) << text;
    }
}

TEST(Timings, DoubtIsAMessageWithItsLine)
{
    const auto refusal = [](const char* text) { return failureOf([&] { parseTimings(text, "t.csv"); }); };
    EXPECT_TRUE(says(refusal("10;1,250\n20;2,500\n"), "Line 1 of t.csv cannot be used: 1,250 could be"));
    EXPECT_TRUE(says(refusal("10,1\n20,fast\n"), "Line 2"));
    EXPECT_TRUE(says(refusal("10,1\n20,-2\n"), "Line 2"));
    EXPECT_TRUE(says(refusal("500,1\n1,000,2\n"), "needs quotes"));
    EXPECT_TRUE(says(refusal("1,2,3\n4,5,6\n"), "not clear which"));
    EXPECT_TRUE(says(refusal("size,ms\n"), "has no row"));
}

TEST(Timings, NoChunkIsASizeThatWasTooSlow)
{
    const auto chunkOf = [](const QList<Step>& steps) { return sweepOfTimings({"runs", steps}).chunk->size; };
    EXPECT_LT(chunkOf({{10, 250}, {20, 50}, {30, 120}, {1000, 150}, {2000, 300}, {4000, 600}, {8000, 1200}}), 30);
    EXPECT_LT(chunkOf({{30, 120}, {1000, 150}, {2000, 600}, {4000, 2400}, {8000, 9600}, {16000, 38400}}), 30);
}

TEST(Timings, AnAbsurdPowerStillGivesNumbers)
{
    const Sweep sweep = sweepOfTimings({"runs", {{127, 0.02}, {128, 8000}}});
    EXPECT_EQ(sweep.chunk->size, 127);
    EXPECT_TRUE(std::isfinite(sweep.predictions.last().ms.high));
}

TEST(Timings, QuadraticCostIsExtrapolated)
{
    const Sweep sweep = sweepOfTimings({"runs", {{400, 80}, {100, 5}, {200, 20}, {300, 45}}});
    EXPECT_NEAR(sweep.crashSize->estimate, 2000, 5);
    EXPECT_EQ(sweep.chunk->size, 447);
    EXPECT_TRUE(says(failureOf([] { sweepOfTimings({"runs", {{1, 5}, {2, 5}}}); }), "do not show time growing"));
}

} // namespace tdr::test
