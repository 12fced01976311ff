#include "core/sweep/exponential_fit.h"

#include <algorithm>

namespace tdr {
namespace {

constexpr double steepestPower = 6;
/// Times this far apart leave noise little say in a rate.
constexpr double leastRise = 1.8;
constexpr double rateDoubt = 1.05;

/// The largest step that is well below `upper`, if the rise from it is steeper than a power.
std::optional<Step> steeplyBelow(const QList<Step>& steps, const Step& upper)
{
    const auto isWellBelow = [&](const Step& step) {
        return step.size < upper.size && leastRise * step.ms <= upper.ms;
    };
    const auto found = std::find_if(steps.rbegin(), steps.rend(), isWellBelow);
    return found != steps.rend() && slopeBetween(*found, upper) > steepestPower ? std::optional(*found) : std::nullopt;
}

/// How much the log of the time rises with each unit of size.
double rateBetween(const Step& lower, const Step& upper, double fixedMs)
{
    return std::log((upper.ms - fixedMs) / (lower.ms - fixedMs)) / (upper.size - lower.size);
}

/// The time of the first steps where they are flat, and otherwise nothing.
double fixedCostOf(const QList<Step>& steps, const Step& bottom)
{
    const double ms = std::min(steps[0].ms, steps[1].ms);
    return std::max(steps[0].ms, steps[1].ms) < leastRise * ms && leastRise * ms < bottom.ms ? ms : 0;
}

} // namespace

std::optional<Fit> fitExponential(const QList<Step>& steps)
{
    const Step top = steps.last();
    const std::optional<Step> middle = steeplyBelow(steps, top);
    const std::optional<Step> bottom = middle ? steeplyBelow(steps, *middle) : std::nullopt;
    // One steep rise may be a cache's edge, and so may two that lie close together.
    if (!middle || !bottom || top.size < 1.05 * bottom->size || top.ms < 3.5 * bottom->ms)
        return std::nullopt;

    const double fixedMs = fixedCostOf(steps, *bottom);
    // The rate itself rises where each level of a search has more branches, at most in proportion to the size.
    const double rate = rateBetween(*middle, top, fixedMs);
    const double mostBend = rate / top.size;
    const double bend =
        std::clamp((rate - rateBetween(*bottom, *middle, fixedMs)) * 2 / (top.size - bottom->size), 0.0, mostBend);
    const double power = slopeBetween(*middle, top);
    const Curve curve = [=, gap = top.size - middle->size](double size) {
        const auto along = [&](double eachRate, double eachBend) {
            const double further = std::max(0.0, size - top.size);
            return top.ms * std::exp(eachRate * (size - top.size) + eachBend * further * (further + gap) / 2);
        };
        const double ms = along(rate, bend);
        return Estimate{ms, std::min(ms, top.ms * std::pow(size / top.size, power)) * std::exp(-leastLogError),
                        std::max(ms, along(rate * rateDoubt, mostBend)) * std::exp(leastLogError)};
    };
    return Fit{.curve = curve, .power = power, .factorPerUnit = std::exp(rate)};
}

} // namespace tdr
