#include "core/sweep/exponential_fit.h"

#include <algorithm>

namespace tdr {
namespace {

/// Times this far apart leave noise little say in a rate.
constexpr double leastRise = 1.8;
/// For each unit of size. A cache's edge can be as steep as a search, but lies at far larger sizes.
constexpr double leastFactor = 1.2;
constexpr double leastOnsetFactor = 1.05;
constexpr double rateDoubt = 1.05;
constexpr double clearBend = 1.15;

/// The largest smaller step that takes at most that share of `upper`'s time.
std::optional<Step> stepBelow(const QList<Step>& steps, const Step& upper, double share)
{
    const auto isBelow = [&](const Step& step) { return step.size < upper.size && step.ms <= share * upper.ms; };
    const auto found = std::ranges::find_last_if(steps, isBelow);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

/// How much the log of the time rises with each unit of size.
double rateBetween(const Step& lower, const Step& upper)
{
    return std::log(upper.ms / lower.ms) / (upper.size - lower.size);
}

} // namespace

std::optional<Fit> fitExponential(QList<Step> steps)
{
    const double fixedMs = flatStartMs(steps);
    steps.removeIf([&](const Step& step) { return step.ms < 1.3 * fixedMs; });
    if (steps.isEmpty())
        return std::nullopt;
    for (Step& step : steps)
        step.ms -= fixedMs;
    const Step top = steps.last();
    const std::optional<Step> middle = stepBelow(steps, top, 1 / leastRise);
    const std::optional<Step> bottom = middle ? stepBelow(steps, *middle, 1 / leastRise) : std::nullopt;
    if (!middle || !bottom)
        return std::nullopt;
    const double rate = rateBetween(*middle, top);
    const double earlierRate = rateBetween(*bottom, *middle);
    if (std::min(rate, earlierRate) < std::log(leastFactor) || rate * rateDoubt < earlierRate)
        return std::nullopt;

    // The rate itself rises where each level of a search has more branches, at most in proportion to the size.
    const double mostBend = rate / top.size;
    // A bend that is only noise would multiply into hours at the job's size.
    const bool isBent = rate > clearBend * earlierRate;
    const double bend = isBent ? std::min((rate - earlierRate) * 2 / (top.size - bottom->size), mostBend) : 0;
    const double power = slopeBetween(*middle, top);
    const Curve curve = [=, gap = top.size - middle->size](double size) {
        const auto along = [&](double eachRate, double eachBend) {
            const double further = std::max(0.0, size - top.size);
            return fixedMs + top.ms * std::exp(eachRate * (size - top.size) + eachBend * further * (further + gap) / 2);
        };
        const double ms = along(rate, bend);
        const double asPowerMs = fixedMs + top.ms * std::pow(size / top.size, power);
        return Estimate{ms, std::min(ms, asPowerMs) * std::exp(-leastLogError),
                        std::max(ms, along(rate * rateDoubt, mostBend)) * std::exp(leastLogError)};
    };
    return Fit{curve, power, fixedMs, std::exp(rate)};
}

std::optional<Curve> exponentialOnset(const QList<Step>& steps, double power)
{
    const Step top = steps.last();
    const std::optional<Step> lower = stepBelow(steps, top, 1 / leastFactor);
    if (!lower || slopeBetween(*lower, top) < std::min(deepestLoops, 1.5 * power))
        return std::nullopt;
    const double rate = rateBetween(*lower, top);
    if (rate < std::log(leastOnsetFactor))
        return std::nullopt;
    return [=](double size) {
        const double ms = top.ms * std::exp(rate * (size - top.size));
        return Estimate{ms, ms, ms};
    };
}

} // namespace tdr
