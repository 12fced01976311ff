#include "core/sweep/look_ahead.h"

#include <algorithm>
#include <cmath>

namespace tdr {
namespace {

constexpr int mostLooks = 4;
/// In a long launch, groups drift apart and share less of the cache than in any sample.
constexpr double sampledDoubt = 1.25;
/// What an unseen cache has cost real kernels, on top of that, over twenty times the longest time seen.
constexpr double unsampledDoubt = 2;
constexpr double doubtSpan = 20;

bool isAboutOne(double ratio)
{
    return ratio < 1.1 && ratio > 1 / 1.1;
}

/// In order of size. Where a larger size is no dearer, the dearer point speaks for both.
QList<Step> rising(QList<Step> points)
{
    std::ranges::sort(points, {}, &Step::size);
    QList<Step> kept;
    for (const Step& point : std::as_const(points)) {
        if (kept.isEmpty() || point.ms > kept.last().ms)
            kept << point;
    }
    return kept;
}

/// A whole power holds unless the points lie far below it.
double powerBeyond(const QList<Step>& points, const Fit& fit)
{
    const bool holds = fit.hasWholePower() && points.last().ms > 0.7 * fit.curve(points.last().size).estimate;
    const auto isWellBelow = [&](const Step& point) { return 1.2 * point.size <= points.last().size; };
    const auto lower = std::ranges::find_last_if(points, isWellBelow);
    return holds || lower.empty() ? fit.power : slopeBetween(lower.front(), points.last());
}

/// The fit up to the first point, and then straight from point to point on log-log axes.
Curve through(const QList<Step>& points, double power, const Fit& fit)
{
    return [=](double size) {
        if (size <= points.first().size)
            return fit.curve(size);
        const auto upper = std::ranges::lower_bound(points, size, {}, &Step::size);
        const Step& lower = *std::prev(upper);
        const double ms =
            lower.ms * std::pow(size / lower.size, upper == points.end() ? power : slopeBetween(lower, *upper));
        const Estimate start = fit.curve(points.first().size);
        return Estimate{ms, std::max(start.low, ms / sampledDoubt), std::max(start.high, ms)};
    };
}

Curve withDoubt(const Curve& curve, double topMs, double sampledMs)
{
    return [=](double size) {
        Estimate ms = curve(size);
        const auto sharePast = [&](double seenMs) {
            return std::clamp(std::log(ms.estimate / seenMs) / std::log(doubtSpan), 0.0, 1.0);
        };
        const double unseen = std::pow(unsampledDoubt, sharePast(sampledMs));
        ms.high = std::max(ms.high, ms.estimate * unseen * std::pow(sampledDoubt, sharePast(topMs)));
        // A cache that ran out among the steps makes their power too steep.
        ms.low = std::min(ms.low, std::max(topMs, ms.estimate / unseen));
        return ms;
    };
}

} // namespace

Outlook lookAhead(const Fit& fit, double topSize, double limitMs, const GlimpseSource& source)
{
    Outlook outlook{fit.curve, fit.power};
    const double topMs = fit.curve(topSize).estimate;
    double sampledMs = topMs;
    QList<Step> points{{topSize, topMs}};
    const auto isKnown = [&](double size) {
        const auto isClose = [&](const Step& point) { return std::abs(size / point.size - 1) < 0.02; };
        return size < 1.1 * topSize || std::ranges::any_of(points, isClose);
    };

    for (int look = 0; look < mostLooks; ++look) {
        const double crashSize = sizeAt(outlook.curve, limitMs).estimate;
        double size = source.reach(crashSize);
        // Most caches run out early, so the power leads from a first sample that is past the limit to the crash size.
        if (const Step& first = points.last(); look == 1 && first.ms > limitMs && fit.hasWholePower())
            size = source.reach(std::max(1.2 * topSize, first.size * std::pow(limitMs / first.ms, 1 / fit.power)));
        // Short of the crash size, only a second sample tells the power beyond the cache.
        if (look == 1 && isKnown(size) && !fit.hasWholePower() && size < crashSize / 1.1)
            size = source.reach(std::sqrt(size * topSize));
        const std::optional<Glimpse> seen = isKnown(size) ? std::nullopt : source.look(size, outlook.curve);
        if (!seen || seen->whole.ms <= topMs)
            break;

        const Step& whole = seen->whole;
        const double surprise = whole.ms / outlook.curve(whole.size).estimate;
        points << whole;
        const QList<Step> kept = rising(points);
        outlook.power = powerBeyond(kept, fit);
        outlook.curve = through(kept, outlook.power, fit);
        if (seen->isSampled) {
            sampledMs = std::max(sampledMs, whole.ms);
            outlook.sampledSize = whole.size;
            outlook.factor = whole.ms / fit.curve(whole.size).estimate;
        }
        if (isAboutOne(surprise) || isAboutOne(whole.ms / limitMs))
            break;
        // Samples that keep surprising say little of the sizes between them.
        if (look == mostLooks - 1)
            sampledMs = topMs;
    }
    // Only a sample at a larger size can settle the steps' own doubt about the power.
    if (!outlook.sampledSize)
        outlook.curve = asHighAs(outlook.curve, fit.curve, topSize);
    outlook.curve = withDoubt(outlook.curve, topMs, sampledMs);
    outlook.isSampledNearLimit = 2 * sampledMs > limitMs;
    return outlook;
}

} // namespace tdr
