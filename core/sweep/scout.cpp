#include "core/sweep/scout.h"

#include <algorithm>

namespace tdr {
namespace {

class Scout {
public:
    Scout(const Field& field, double targetMs, std::function<double(const Values&, const Slice&)> launch)
        : m_field(field), m_targetMs(targetMs), m_launch(std::move(launch))
    {
    }

    Scouting run(Values values, const QList<Ramp>& ramps)
    {
        m_values = std::move(values);
        for (const Ramp& ramp : ramps)
            m_values[ramp.name] = ramp.axis.first;
        if (!widen(1, std::min(m_field.units, m_field.groups), m_targetMs))
            return {m_probe, m_probeMs, true};
        // More groups only serve to see more positions, which is not worth long launches.
        if (m_probeMs < m_targetMs / 8)
            widen(m_probe.count, std::min(ramps.isEmpty() ? m_field.wave : sampledPositions, m_field.groups),
                  m_targetMs / 8);
        for (const Ramp& ramp : ramps) {
            if (!raise(ramp))
                return {m_probe, m_probeMs, true, ramp.name};
        }
        return {m_probe, m_probeMs};
    }

private:
    bool widen(qint64 from, qint64 to, double targetMs)
    {
        const Climb widths = climb({.first = std::min(from, to), .last = to}, targetMs,
                                   [&](qint64 count) { return m_launch(m_values, spread(m_field.groups, count)); });
        m_probeMs = widths.best.value_or(widths.steps.last()).ms;
        if (widths.best)
            m_probe = spread(m_field.groups, qint64(widths.best->size));
        return widths.best.has_value();
    }

    bool raise(const Ramp& ramp)
    {
        for (Axis axis = ramp.axis;; narrow()) {
            // With a unit for each group, fewer groups are no quicker.
            const bool canNarrow = m_probe.count > m_field.units;
            const Climb rise = climb(axis, canNarrow ? m_targetMs / 8 : m_targetMs, [&](qint64 value) {
                m_values[ramp.name] = value;
                return m_launch(m_values, m_probe);
            });
            Step reached = rise.best.value_or(rise.steps.first());
            // A cost that has only just appeared tells the halves apart at the value that overshot, and not before it.
            for (const Step& step : rise.steps)
                reached = step.size > reached.size && step.ms <= m_targetMs ? step : reached;
            m_values[ramp.name] = axis.first = qint64(reached.size);
            m_probeMs = reached.ms;
            if (rise.reached(axis.last) || !canNarrow)
                return rise.reached(axis.last);
        }
    }

    /// Keeps the slower half of the probe, and with it any hot spot.
    void narrow()
    {
        const Slice even{m_probe.first, 2 * m_probe.stride, ceilDiv(m_probe.count, 2)};
        const Slice odd{m_probe.first + m_probe.stride, even.stride, m_probe.count / 2};
        const bool isStrideTooLong = even.stride > (qint64(1) << 30U);
        const Slice first = isStrideTooLong ? partOf(m_probe, 0, 2) : even;
        const Slice second = isStrideTooLong ? partOf(m_probe, 1, 2) : odd;
        const double firstMs = m_launch(m_values, first);
        // The first holds group 0, which does work even when a lowered size makes the others return at once.
        m_probe = m_launch(m_values, second) > 1.2 * firstMs ? second : first;
    }

    Field m_field;
    double m_targetMs;
    std::function<double(const Values&, const Slice&)> m_launch;
    Values m_values;
    Slice m_probe;
    double m_probeMs = 0;
};

} // namespace

Scouting scout(const Field& field, const Values& job, QList<Ramp> ramps, double targetMs,
               const std::function<double(const Values&, const Slice&)>& launch)
{
    ramps.removeIf([](const Ramp& ramp) { return ramp.axis.first >= ramp.axis.last; });
    return Scout(field, targetMs, launch).run(job, ramps);
}

} // namespace tdr
