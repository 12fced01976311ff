#include "core/sweep/fit.h"

#include "core/sweep/exponential_fit.h"
#include "core/sweep/knee_fit.h"
#include "core/sweep/power_fit.h"

#include <algorithm>
#include <cmath>

namespace tdr {
namespace {

/// In order of size, without launches that something else held up: those far slower than a larger one.
QList<Step> withoutStalls(QList<Step> steps)
{
    steps.removeIf([](const Step& step) { return !(step.size > 0 && step.ms > 0); });
    std::ranges::stable_sort(steps, std::greater(), &Step::size);
    QList<Step> kept;
    double quickestLarger = INFINITY;
    for (const Step& step : std::as_const(steps)) {
        if (step.ms <= 1.5 * quickestLarger)
            kept.prepend(step);
        quickestLarger = std::min(quickestLarger, step.ms);
    }
    return kept;
}

} // namespace

std::optional<Fit> fitSteps(QList<Step> steps, Growth growth, double filledFrom)
{
    steps = withoutStalls(steps);
    if (steps.isEmpty() || steps.last().size < filledFrom)
        return std::nullopt;
    if (growth == Growth::Proportional)
        return fitPower(steps, growth, filledFrom);
    if (const auto exponential = fitExponential(steps))
        return exponential;

    std::optional<Fit> fit = fitPower(steps, growth, filledFrom);
    if (std::optional<Fit> knee = growth == Growth::AnyPower ? fitKnee(steps) : std::nullopt) {
        if (fit)
            knee->curve = asHighAs(knee->curve, fit->curve, steps.last().size);
        fit = knee;
    }
    if (const auto onset = fit ? exponentialOnset(steps, fit->power) : std::nullopt; fit && onset)
        fit->curve = asHighAs(fit->curve, *onset, steps.last().size);
    return fit;
}

double flatStartMs(const QList<Step>& steps)
{
    if (steps.size() < 3)
        return 0;
    const double quickestMs = std::ranges::min(steps, {}, &Step::ms).ms;
    const auto isFlat = [&](const Step& step) { return step.ms < 1.25 * quickestMs; };
    return std::ranges::count_if(steps, isFlat) > 1 ? quickestMs : 0;
}

double slopeBetween(const Step& lower, const Step& upper)
{
    return std::log(upper.ms / lower.ms) / std::log(upper.size / lower.size);
}

std::optional<Step> stepWellBelow(const QList<Step>& steps, const Step& top, double wave)
{
    const auto isWellBelow = [&](const Step& step) { return step.size >= wave && 1.5 * step.size <= top.size; };
    const auto found = std::ranges::find_last_if(steps, isWellBelow);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

double laterGroupMs(const QList<Step>& steps, const Step& top, double wave)
{
    const std::optional<Step> lower = stepWellBelow(steps, top, wave);
    return std::max(top.ms / top.size, lower ? (top.ms - lower->ms) / (top.size - lower->size) : 0);
}

Estimate sizeAt(const Curve& curve, double ms)
{
    const auto solve = [&](double Estimate::* edge) {
        double below = 1e-9;
        double above = 1e30;
        if (curve(below).*edge >= ms)
            return 0.0;
        while (above > below * (1 + 1e-9)) {
            const double middle = std::sqrt(below * above);
            (curve(middle).*edge < ms ? below : above) = middle;
        }
        return above;
    };
    return {solve(&Estimate::estimate), solve(&Estimate::high), solve(&Estimate::low)};
}

QList<Prediction> sampleCurve(const Curve& curve, double fromSize, double toSize)
{
    constexpr int intervals = 24;
    QList<Prediction> points;
    for (int index = 0; index <= intervals; ++index) {
        const double size = fromSize * std::pow(toSize / fromSize, double(index) / intervals);
        points.append({size, curve(size)});
    }
    return points;
}

Curve scaled(const Curve& curve, double factor)
{
    return [=](double size) {
        const Estimate ms = curve(size);
        return Estimate{ms.estimate * factor, ms.low * factor, ms.high * factor};
    };
}

Curve asHighAs(const Curve& curve, const Curve& other, double fromSize)
{
    return [=](double size) {
        Estimate ms = curve(size);
        if (size > fromSize)
            ms.high = std::max(ms.high, other(size).high);
        return ms;
    };
}

Curve corrected(const Curve& curve, double factor, double fromSize, double toSize)
{
    return [=](double size) {
        const Estimate ms = curve(size);
        if (size <= fromSize)
            return ms;
        const double part = std::pow(factor, std::min(1.0, std::log(size / fromSize) / std::log(toSize / fromSize)));
        const Estimate least = curve(fromSize);
        return Estimate{std::max(least.estimate, ms.estimate * part), std::max(least.low, ms.low * std::min(1.0, part)),
                        ms.high * std::max(1.0, part)};
    };
}

} // namespace tdr
