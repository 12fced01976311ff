#include "core/sweep/knee_fit.h"

#include <algorithm>

namespace tdr {
namespace {

constexpr int gridSteps = 10;
constexpr double leastRise = 1.5;
constexpr double mostRise = 10;
constexpr double flatWithin = 1.1;
constexpr qsizetype fewestFlat = 4;
/// More steps than this tell the fixed cost by their top alone, and would make the search slow.
constexpr qsizetype mostSteps = 200;
constexpr double leastScatter = 0.01;
constexpr double mostScatter = 0.04;
/// Chi-squared at 95%, for the power, the sharpness and the scale.
constexpr double plausibleExcess = 7.8;

/// ms^sharpness = flatMs^sharpness + (scale * size^power)^sharpness
struct Knee {
    double flatMs = 0;
    /// 1 for a fixed cost that adds to the growing one, and high for one that only hides it.
    double sharpness = 1;
    double power = 1;
    double logScale = 0;
    double squaredError = 0;

    [[nodiscard]] double at(double size) const
    {
        const double growingMs = std::exp(logScale + power * std::log(size));
        const auto [lesser, greater] = std::minmax(flatMs, growingMs);
        return greater * std::pow(1 + std::pow(lesser / greater, sharpness), 1 / sharpness);
    }
};

/// The more of a step's time that grows, the less its noise is magnified.
double logScaleOf(const Knee& knee, const QList<Step>& steps)
{
    double sum = 0;
    double weights = 0;
    for (const Step& step : steps) {
        if (step.ms < flatWithin * knee.flatMs)
            continue;
        const double growing = 1 - std::pow(knee.flatMs / step.ms, knee.sharpness);
        const double logGrowingMs = std::log(step.ms) + std::log(growing) / knee.sharpness;
        sum += growing * growing * (logGrowingMs - knee.power * std::log(step.size));
        weights += growing * growing;
    }
    return sum / weights;
}

Knee kneeThrough(const QList<Step>& steps, Knee knee)
{
    knee.logScale = logScaleOf(knee, steps);
    // The flat level is a guess from a few steps, so an error that all steps share does not count against the shape.
    double sum = 0;
    for (const Step& step : steps) {
        const double error = std::log(step.ms / knee.at(step.size));
        sum += error;
        knee.squaredError += error * error;
    }
    knee.squaredError -= sum * sum / double(steps.size());
    return knee;
}

/// The time of the first steps, where there are enough that take the same.
std::optional<double> flatLevel(const QList<Step>& steps)
{
    if (steps.size() <= fewestFlat || steps.size() > mostSteps)
        return std::nullopt;
    const qsizetype count = std::max(fewestFlat, steps.size() / 4);
    QList<Step> first = steps.first(count);
    const double span = first.last().size / first.first().size;
    std::ranges::sort(first, {}, &Step::ms);
    const bool isFlat = span > 1.5 && first[count * 3 / 4].ms < flatWithin * first[count / 4].ms;
    return isFlat ? std::optional(first[count / 2].ms) : std::nullopt;
}

double scatterOf(const Knee& knee, qsizetype steps)
{
    return std::max(leastScatter, std::sqrt(std::max(0.0, knee.squaredError) / double(steps - fewestFlat)));
}

/// Errors that are large, or that run one way for several steps, say that the steps have another shape.
bool explains(const Knee& knee, const QList<Step>& steps)
{
    const auto errorAt = [&](qsizetype index) { return std::log(steps[index].ms / knee.at(steps[index].size)); };
    double squaredChanges = 0;
    for (qsizetype index = 1; index < steps.size(); ++index)
        squaredChanges += std::pow(errorAt(index) - errorAt(index - 1), 2);
    const double noise = std::sqrt(squaredChanges / 2 / double(steps.size() - 1));
    const double scatter = scatterOf(knee, steps.size());
    return scatter <= std::clamp(1.5 * noise, leastScatter, mostScatter) &&
           std::abs(errorAt(steps.size() - 1)) < 3 * scatter;
}

/// Best first.
QList<Knee> plausibleKnees(const QList<Step>& steps, double flatMs)
{
    QList<Knee> knees;
    for (int softness = 0; softness <= gridSteps; ++softness) {
        const double sharpness = gridSteps / std::max(0.1, double(softness));
        for (int power = gridSteps / 2; power <= deepestLoops * gridSteps; ++power)
            knees << kneeThrough(steps, {flatMs, sharpness, double(power) / gridSteps});
    }
    std::ranges::sort(knees, {}, &Knee::squaredError);
    const double mostError =
        knees.first().squaredError + plausibleExcess * std::pow(scatterOf(knees.first(), steps.size()), 2);
    knees.removeIf([&](const Knee& knee) { return knee.squaredError > mostError; });
    return knees;
}

} // namespace

std::optional<Fit> fitKnee(const QList<Step>& steps)
{
    const std::optional<double> flatMs = flatLevel(steps);
    if (!flatMs || steps.last().ms < leastRise * *flatMs || steps.last().ms > mostRise * *flatMs)
        return std::nullopt;

    const QList<Knee> knees = plausibleKnees(steps, *flatMs);
    if (!explains(knees.first(), steps))
        return std::nullopt;
    // A whole power is likelier than its neighbours, but one far below the best would be the unsafe guess.
    const auto whole = std::ranges::find_if(knees, [&](const Knee& knee) {
        return knee.power == std::round(knee.power) && knee.power > 0.87 * knees.first().power;
    });
    const Knee chosen = whole == knees.end() ? knees.first() : *whole;
    const double margin = std::exp(std::hypot(leastLogError, 2 * scatterOf(knees.first(), steps.size())));
    const Curve curve = [=](double size) {
        const double ms = chosen.at(size);
        Estimate band{ms, ms, ms};
        for (const Knee& knee : knees) {
            band.low = std::min(band.low, knee.at(size) / margin);
            band.high = std::max(band.high, knee.at(size) * margin);
        }
        return band;
    };
    return Fit{curve, chosen.power, *flatMs};
}

} // namespace tdr
