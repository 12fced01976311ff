#include "core/sweep/power_fit.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>

namespace tdr {
namespace {

// Cost per item can jump at a cache's size, so only the top of the range speaks for what lies above it.
constexpr double fittedSpan = 10;
constexpr qsizetype fewestSteps = 4;
constexpr double anchorSpan = 2.5;
// Stands in for scatter that too few steps cannot show.
constexpr double unknownLogError = 0.25;
// Past this, a band says no more than that the steps disagree.
constexpr double mostLogError = 1.5;
constexpr double leastPower = 0.3;

/// A least-squares line through log(ms - fixed) against log(size).
struct LogLine {
    double fixedMs = 0;
    double count = 0;
    double meanX = 0;
    double meanY = 0;
    double spreadX = 0;
    double slope = 0;
    /// Of the log of the whole time, so that lines with different fixed costs can be compared.
    double squaredError = 0;

    [[nodiscard]] double at(double size) const { return fixedMs + std::exp(meanY + slope * (std::log(size) - meanX)); }
};

LogLine lineThrough(const QList<Step>& steps, double fixedMs, std::optional<double> slope)
{
    LogLine line{.fixedMs = fixedMs, .count = double(steps.size())};
    for (const Step& step : steps) {
        line.meanX += std::log(step.size) / line.count;
        line.meanY += std::log(step.ms - fixedMs) / line.count;
    }
    double covariance = 0;
    for (const Step& step : steps) {
        const double x = std::log(step.size) - line.meanX;
        line.spreadX += x * x;
        covariance += x * (std::log(step.ms - fixedMs) - line.meanY);
    }
    line.slope = slope.value_or(line.spreadX > 0 ? covariance / line.spreadX : 0);
    for (const Step& step : steps)
        line.squaredError += std::pow(std::log(step.ms / line.at(step.size)), 2);
    return line;
}

/// The best line whose fixed cost lies between nothing and `mostFixedMs`.
LogLine bestLine(const QList<Step>& steps, double mostFixedMs, std::optional<double> slope = {})
{
    constexpr int tries = 32;
    LogLine best = lineThrough(steps, 0, slope);
    // With no more steps than unknowns, any fixed cost fits perfectly.
    for (int index = 1; index <= tries && steps.size() > (slope ? 1 : 2); ++index) {
        const LogLine line = lineThrough(steps, mostFixedMs * index / tries, slope);
        if (line.squaredError < best.squaredError)
            best = line;
    }
    return best;
}

/// Student's t times the scatter of one step about the line.
double scatterOf(const LogLine& line, int unknowns)
{
    const double freedom = line.count - unknowns;
    if (freedom < 1)
        return unknownLogError;
    const double t = boost::math::quantile(boost::math::students_t(freedom), 0.975);
    return std::min(mostLogError, t * std::sqrt(line.squaredError / freedom));
}

/// The steps within `span` times the last one's time, and at least `least` of them where there are that many.
QList<Step> topOf(const QList<Step>& steps, double span, qsizetype least)
{
    qsizetype count = std::min(least, steps.size());
    while (count < steps.size() && steps[steps.size() - count - 1].ms * span >= steps.last().ms)
        ++count;
    return steps.last(count);
}

/// Real costs are nearly always a whole power with lesser terms that fade, so a slope close to one is taken as it.
std::optional<double> wholePowerNear(const LogLine& line)
{
    const double whole = std::max(1.0, std::round(line.slope));
    const double slopeError = line.count > 2 ? scatterOf(line, 2) / std::sqrt(line.spreadX) : 0;
    const double tolerance = std::min(std::max(slopeError, 0.07 * whole), 0.25);
    return whole <= deepestLoops && std::abs(line.slope - whole) <= tolerance ? std::optional(whole) : std::nullopt;
}

double choosePower(const QList<Step>& top, const LogLine& free, double mostFixedMs)
{
    if (const auto whole = wholePowerNear(free))
        return *whole;
    // A jump in cost low among the fitted steps steepens the line without saying anything of what follows.
    const QList<Step> upper = top.last(top.size() / 2);
    if (upper.size() < 3 || upper.last().size < 1.15 * upper.first().size)
        return free.slope;
    if (const auto whole = wholePowerNear(bestLine(upper, mostFixedMs)))
        return *whole;
    // A slope that has been falling since such a jump has not quite come down to its power yet.
    const double latest = lineThrough(upper, free.fixedMs, {}).slope;
    const bool isSettling =
        latest > 1 && latest < deepestLoops && latest < free.slope - 0.2 && latest - std::floor(latest) < 0.25;
    return isSettling ? std::floor(latest) : free.slope;
}

/// ms = size^(power - 1) * (lesser + greater * size)
struct TwoPowers {
    double power = 2;
    double lesser = 0;
    double greater = 0;

    [[nodiscard]] double at(double size) const { return std::pow(size, power - 1) * (lesser + greater * size); }
};

std::optional<TwoPowers> twoPowersThrough(const QList<Step>& steps, double power)
{
    const auto level = [&](const Step& step) { return step.ms / std::pow(step.size, power - 1); };
    double meanSize = 0;
    for (const Step& step : steps)
        meanSize += step.size / double(steps.size());
    double spread = 0;
    double covariance = 0;
    for (const Step& step : steps) {
        spread += std::pow(step.size - meanSize, 2);
        covariance += (step.size - meanSize) * level(step);
    }
    if (covariance <= 0)
        return std::nullopt;
    const double greater = std::min(covariance / spread, level(steps.last()) / steps.last().size);
    return TwoPowers{power, level(steps.last()) - greater * steps.last().size, greater};
}

/// Through the last few steps, to average out noise, unless cost has risen among the fitted ones and may be rising yet.
LogLine anchoredLine(const QList<Step>& top, double fixedMs, double power)
{
    constexpr double noticeableRise = 1.06;
    const LogLine few = lineThrough(topOf(top, anchorSpan, 1), fixedMs, power);
    const double size = top.last().size;
    const double usualMs = std::min(few.at(size), lineThrough(top, fixedMs, power).at(size));
    return top.last().ms > noticeableRise * usualMs ? lineThrough(top.last(1), fixedMs, power) : few;
}

} // namespace

std::optional<Fit> fitPower(const QList<Step>& steps, Growth growth, double filledFrom)
{
    const auto byTime = [](const Step& a, const Step& b) { return a.ms < b.ms; };
    const double quickestMs = std::ranges::min_element(steps, byTime)->ms;
    const bool proportional = growth == Growth::Proportional;
    if (!proportional && steps.last().ms < 1.5 * quickestMs)
        return std::nullopt;

    // Steps that barely rise above the quickest are the flat part before the GPU fills.
    const qsizetype rising = std::ranges::count_if(steps, [&](const Step& step) {
        return step.size >= filledFrom && (proportional || step.ms >= 1.5 * quickestMs);
    });
    const QList<Step> top =
        topOf(steps.last(proportional ? rising : std::min(steps.size(), std::max(rising, fewestSteps))), fittedSpan,
              fewestSteps);
    const double mostFixedMs = std::min(quickestMs, 0.9 * std::ranges::min_element(top, byTime)->ms);

    const LogLine free = bestLine(top, mostFixedMs);
    if (!proportional && free.slope < leastPower)
        return std::nullopt;
    const double power = proportional ? 1 : choosePower(top, free, mostFixedMs);
    const LogLine chosen = bestLine(top, mostFixedMs, power);
    const LogLine anchored = anchoredLine(top, chosen.fixedMs, power);

    const double levelError = std::hypot(leastLogError, scatterOf(chosen, 2));
    // The free line's band counts too, unless the power is known beforehand and the steps agree with it.
    const double freeScatter = free.count > 2 ? scatterOf(free, 2) : unknownLogError / 4;
    const bool doubtPower = free.spreadX > 0 && free.slope >= leastPower &&
                            (!proportional || std::abs(free.slope - 1) > 0.05 + freeScatter / std::sqrt(free.spreadX));

    // A bend among the steps may be a passing jump in cost, or the start of the next power.
    const bool isBent = power != std::round(power) && std::sqrt(free.squaredError / free.count) > leastLogError;
    const LogLine gentlest =
        lineThrough(top.last(1), chosen.fixedMs, std::max(std::min(power, 1.0), std::floor(power)));
    const LogLine steepest = lineThrough(top.last(1), chosen.fixedMs, std::ceil(power));
    const double lastSize = top.last().size;
    const bool isFilling = growth == Growth::FillingPower && power > 1;
    const auto filling = isFilling ? twoPowersThrough(top, std::ceil(power)) : std::nullopt;

    const Curve curve = [=](double size) {
        const double ms = filling ? filling->at(size) : anchored.at(size);
        Estimate band{ms, ms * std::exp(-levelError), std::max(ms, anchored.at(size)) * std::exp(levelError)};
        if (doubtPower) {
            const double distance = std::max(0.0, std::log(size) - free.meanX);
            const double slopeError = std::min(freeScatter / std::sqrt(free.spreadX), free.slope / 2);
            const double error = std::hypot(freeScatter / std::sqrt(free.count), slopeError * distance);
            band.low = std::min(band.low, free.at(size) * std::exp(-error));
            band.high = std::max(band.high, free.at(size) * std::exp(error));
        }
        if (isBent && size > lastSize) {
            band.low = std::min(band.low, gentlest.at(size));
            band.high = std::max(band.high, steepest.at(size));
        }
        return band;
    };
    return Fit{curve, filling ? filling->power : power, chosen.fixedMs};
}

} // namespace tdr
