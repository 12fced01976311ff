#pragma once

#include "core/sweep/kernel_runner.h"
#include "core/sweep/look_ahead.h"
#include "core/sweep/planner.h"

namespace tdr {

/// Estimates whole launches at values of a parameter that are too large to launch, from launches that are safe.
class Glimpser {
public:
    /// `top` is the largest safe step. Nothing is launched past the axis's last value.
    Glimpser(KernelRunner& runner, QString parameter, Axis axis, const Step& top, double targetMs);

    /// The largest value up to `size` that is allowed, and whose buffers are quick to make.
    [[nodiscard]] double reach(double size) const;

    /// At that value, or as near below it as is safe.
    std::optional<Glimpse> look(double size, const Curve& expected);

private:
    enum class Groups {
        /// The range's first rows, with the source as it is.
        First,
        /// From all over the range, behind the prelude.
        Spread,
        None,
    };
    /// How a fixed range's time grows with the value that is passed.
    struct Loop {
        double power = 1;
        /// What that power gives for the top step, over its true time.
        double bias = 1;
    };

    [[nodiscard]] Values at(qint64 value) const;
    [[nodiscard]] qint64 groupsAt(qint64 value) const;
    [[nodiscard]] qint64 stepBelow(qint64 value) const;
    [[nodiscard]] bool rangeGrows() const;

    std::optional<Glimpse> fromSample(qint64 value, double expectedMs);
    double wholeFromFirst(qint64 value, QList<Step> steps, const Step& sample);
    bool firstGroupsStandForAll();
    bool spreadStandsForAll();
    qint64 mostInRow();
    qint64 mostSpread(qint64 value, double expectedMs);
    double biasOf(Groups groups, qint64 count);
    double sampleMs(Groups groups, qint64 sized, qint64 passed, qint64 count);

    std::optional<Glimpse> fromShortLoop(qint64 value, double expectedMs);
    Loop loopUpToTop(qint64 passed);
    std::optional<Glimpse> fromColdCache(qint64 value, const Curve& expected);
    [[nodiscard]] bool memoryTellsSize() const;
    bool ignoresRangeSize();
    double wholeRangeMs(qint64 sized, qint64 passed);

    KernelRunner& m_runner;
    QString m_parameter;
    Axis m_axis;
    qint64 m_top;
    double m_topMs;
    double m_targetMs;
    Field m_field;
    bool m_mayWait;

    /// The largest value that a sample has climbed to.
    qint64 m_climbed;
    bool m_hasMoreToShow = true;
    std::optional<Groups> m_sampled;
    std::optional<Loop> m_loop;
};

} // namespace tdr
