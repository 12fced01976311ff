#include "core/sweep/recorder.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace tdr {

void Recorder::say(const QString& activity, double progress)
{
    m_sweep.answer = activity;
    m_progress = std::max(m_progress, progress);
    if (m_observer)
        m_observer(m_sweep, m_progress);
}

double Recorder::addStep(double size, double ms)
{
    QList<Step>& steps = m_sweep.steps;
    const auto place = std::ranges::find_if(steps, [&](const Step& step) { return step.size >= size; });
    if (place != steps.end() && place->size == size)
        place->ms = std::max(place->ms, ms);
    else
        steps.insert(place, {size, ms});
    say(tr("Timing larger and larger launches, all far below the limit."),
        0.3 + 0.5 * std::min(1.0, std::sqrt(ms / targetMs())));
    return ms;
}

void Recorder::predict(const Curve& curve, double fromSize)
{
    // Two close sizes with far-apart times give a power that overflows, and a file cannot hold infinity.
    const Curve shown = [slowed = scaled(curve, m_sweep.slower)](double size) {
        constexpr double longestMs = 1e30;
        const Estimate ms = slowed(size);
        return Estimate{std::min(ms.estimate, longestMs), std::min(ms.low, longestMs), std::min(ms.high, longestMs)};
    };
    Estimate crash = sizeAt(shown, m_sweep.limitMs);
    // However wide the band, the limit does not lie below sizes that were launched.
    crash.low = std::max(crash.low, std::min(fromSize, crash.estimate / 2));
    if (crash.estimate > 0)
        m_sweep.crashSize = crash;
    const double jobSize = m_sweep.job ? m_sweep.job->size : 0;
    if (m_sweep.job)
        m_sweep.job->predictedMs = shown(jobSize).estimate;
    const double toSize = std::max({sizeAt(shown, 2 * m_sweep.limitMs).estimate, jobSize, 2 * fromSize});
    QList<Prediction>& points = m_sweep.predictions = sampleCurve(shown, fromSize, toSize);
    // A curve may bend between two points, and the chart must cross the limit where the answer says.
    if (crash.estimate > fromSize)
        points.insert(std::ranges::lower_bound(points, crash.estimate, {}, &Prediction::size),
                      {crash.estimate, shown(crash.estimate)});
}

} // namespace tdr
