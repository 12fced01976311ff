#include "core/sweep/cut_cost.h"
#include "tests/support/expect.h"

namespace tdr::test {
namespace {

/// Fails when more launches are made than there are times.
double ratioOf(QList<double> firsts, QList<double> seconds)
{
    const auto next = [](QList<double>& times) {
        return [&times] {
            EXPECT_FALSE(times.isEmpty());
            return times.isEmpty() ? 1 : times.takeFirst();
        };
    };
    const double firstMs = firsts.takeFirst();
    return steadyRatio(firstMs, next(firsts), next(seconds));
}

} // namespace

TEST(CutCost, TimesThatAgreeCostNoMoreLaunches)
{
    EXPECT_EQ(ratioOf({10}, {10.2}), 1);
}

TEST(CutCost, ADifferenceThatRepeatsIsMeasuredInEitherDirection)
{
    EXPECT_DOUBLE_EQ(ratioOf({12.6, 12.5, 13}, {10, 10.1, 10.3}), 1.25);
    EXPECT_DOUBLE_EQ(ratioOf({8, 8.2, 8.1}, {10, 10.1, 10.3}), 0.8);
}

TEST(CutCost, AStallIsNoDifference)
{
    EXPECT_EQ(ratioOf({30, 10, 10}, {10, 10, 10}), 1);
    EXPECT_EQ(ratioOf({12, 12, 12}, {10, 14, 10}), 1);
}

} // namespace tdr::test
