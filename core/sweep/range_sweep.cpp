#include "core/sweep/range_sweep.h"

#include "core/base/text.h"
#include "core/sweep/average_cost.h"
#include "core/sweep/proof.h"
#include "core/sweep/ramps.h"
#include "core/sweep/terrain.h"
#include "core/sweep/wording.h"

#include <cmath>

namespace tdr {
namespace {

/// A launch that the time limit stopped short of a full wave is still in proportion once every unit has work.
std::optional<Fit> fitGroups(const Climb& climb, const Field& field)
{
    const auto top = qint64(climb.best ? climb.best->size : 0);
    const bool stoppedByTime = top < field.groups && top >= field.units;
    return fitSteps(climb.steps, Growth::Proportional, double(stoppedByTime ? std::min(top, field.wave) : field.wave));
}

/// Launches grow outwards from the worst place, so time follows that place at first, and ends at the whole job's.
Curve unevenCurve(const Curve& worst, const Estimate& jobMs, const Terrain& terrain, const Step& top, double groups)
{
    const double topShare = terrain.costShare(top.size / groups);
    return [=](double size) {
        const Estimate dearest = worst(std::min(size, groups));
        if (size <= top.size)
            return dearest;
        const double beyond = std::max(1.0, size / groups);
        const auto towards = [&](double endMs, double share) { return top.ms + std::max(0.0, endMs - top.ms) * share; };
        const double evenShare = std::min(1.0, (size - top.size) / (groups - top.size));
        const double costShare =
            std::max(evenShare, (terrain.costShare(size / groups) - topShare) / (1 - topShare + 1e-9));
        const double ms = std::min(towards(jobMs.estimate, costShare), size < groups ? dearest.estimate : INFINITY);
        return Estimate{beyond * ms, beyond * std::min(ms, towards(jobMs.low, evenShare)),
                        beyond * std::max(ms, std::min(dearest.high, towards(jobMs.high, 1)))};
    };
}

/// Past `top`, each group adds `groupMs`. Cost that was still rising there may rise further.
Curve risingCurve(const Curve& fitted, const Step& top, double groupMs)
{
    return [=](double size) {
        Estimate ms = fitted(size);
        if (size > top.size) {
            const double addedMs = (size - top.size) * groupMs;
            ms.estimate = std::max(ms.estimate, top.ms + addedMs);
            ms.low = std::max(ms.low, top.ms + addedMs / 2);
            ms.high = std::max({ms.high, ms.estimate, top.ms + 2 * addedMs});
        }
        return ms;
    };
}

class RangeSweep {
public:
    RangeSweep(KernelRunner& runner, Recorder& recorder)
        : m_runner(runner),
          m_recorder(recorder),
          m_sweep(recorder.sweep()),
          m_values(runner.job().values()),
          m_isSynthetic(runner.job().workload().synthetic),
          m_targetMs(recorder.targetMs())
    {
        runner.requireRoom(m_values);
        m_field = runner.fieldOf(trial({}));
        m_facts.range = runner.job().range(m_values);
        m_facts.wave = m_field.wave;
        m_groupSize = double(product(m_facts.range.local));
        if (!m_isSynthetic)
            m_sweep.job = Job{double(m_field.groups) * m_groupSize};
    }

    QString run()
    {
        if (!m_isSynthetic && !explore())
            return tooSlow();
        Climb sizes = climbAtWorstPlace();
        if (findsDenserPlace(sizes)) {
            m_sweep.steps.clear();
            sizes = climbAtWorstPlace();
        }
        m_facts.hasHotSpots = !m_terrain.hotSpots.isEmpty();
        if (!sizes.best)
            return tooSlow();
        m_sweep.chunk = Chunk{sizes.best->size * m_groupSize, sizes.best->ms};
        predict(sizes);

        if (!m_isSynthetic && m_field.groups > 1)
            compareWithOneLaunch(sizes);
        wordRangeSweep(m_sweep, m_runner, m_facts);
        return {};
    }

private:
    [[nodiscard]] Trial trial(const Slice& slice) const { return {m_values, m_values, slice}; }

    LaunchSlice launcher()
    {
        return [this](const Slice& slice) { return m_runner.launch(trial(slice)); };
    }

    bool explore()
    {
        m_recorder.say(tr("Starting with one group and small sizes."), 0.1);
        m_scouting = scoutJob(m_runner, m_values, m_targetMs);
        if (m_scouting.isTooSlow)
            return false;
        m_recorder.say(tr("Looking for the slowest part of the range."), 0.2);
        m_terrain = surveyTerrain(m_field, m_scouting.probe.count, m_scouting.probeMs, m_targetMs, launcher());
        m_facts.positions = m_terrain.positions;
        return true;
    }

    QString tooSlow()
    {
        if (m_sweep.steps.isEmpty() && m_scouting.culprit.isEmpty())
            m_recorder.addStep(double(m_scouting.probe.count) * m_groupSize, m_scouting.probeMs);
        const QList<Parameter> lowerable = m_runner.job().lowerable();
        const QString culprit =
            !m_scouting.culprit.isEmpty() || lowerable.isEmpty() ? m_scouting.culprit : lowerable.last().name;
        wordTooSlow(m_sweep, m_runner, culprit);
        return culprit;
    }

    Climb climbAtWorstPlace()
    {
        // Up to one group on each unit, time is flat, which is not worth showing with slow launches.
        const qint64 first = m_scouting.probeMs > m_targetMs / 16 ? std::min(m_scouting.probe.count, m_field.units) : 1;
        const qint64 last = std::min(m_field.groups, m_runner.kernelFor(trial({})).maxGroupsInRow);
        const bool mayLaunchWhole = m_runner.limits().whyNoGrid(m_facts.range).isEmpty();
        WorstPlace worst(m_field, m_terrain, m_targetMs, launcher());
        return climb(groupAxis(first, last, m_field.units, m_field.wave), m_targetMs, [&](qint64 count) {
            // The prelude costs a light kernel a little, so a job that is safe whole is timed as the user runs it.
            const bool isWhole = count == m_field.groups && mayLaunchWhole && !m_isSynthetic;
            const double ms = isWhole ? m_runner.launch({m_values, m_values}) : worst.measure(count);
            return m_recorder.addStep(double(count) * m_groupSize, ms);
        });
    }

    bool findsDenserPlace(const Climb& sizes)
    {
        if (!m_terrain.isDensityUnseen || !sizes.best || 2 * sizes.best->size > double(m_field.groups))
            return false;
        // The first step that took well over its slowest group's time tells how dense the work is.
        const auto isTelling = [&](const Step& step) {
            return step.ms > 1.5 * m_scouting.probeMs && step.size > double(m_field.units) &&
                   step.size <= sizes.best->size;
        };
        const auto step = std::ranges::find_if(sizes.steps, isTelling);
        return step != sizes.steps.end() &&
               surveyDensity(m_field, *step, m_scouting.probeMs, m_targetMs, launcher(), m_terrain);
    }

    void predict(const Climb& sizes)
    {
        const Step top = *sizes.best;
        const auto groups = double(m_field.groups);
        if (const auto fit = fitGroups(sizes, m_field)) {
            m_curve = fit->curve;
            m_facts.tailMs = fit->fixedMs;
            allowForDrift(sizes, top);
            if (const auto average = fitAverage(top)) {
                m_facts.unevenness = top.ms / average->curve(top.size).estimate;
                m_facts.tailMs = average->fixedMs;
                m_curve = unevenCurve(m_curve, average->curve(groups), m_terrain, top, groups);
            }
            record(m_curve, top);
        }
        if (m_sweep.job && top.size == groups)
            m_sweep.job->predictedMs = top.ms * m_sweep.slower;
        if (m_isSynthetic && m_sweep.crashSize && m_sweep.crashSize->estimate > groups * m_groupSize)
            m_sweep.largestSize = groups * m_groupSize;
    }

    void allowForDrift(const Climb& sizes, const Step& top)
    {
        // The rise may show only past the chunk time. One such launch could be another program's doing.
        QList<Step> past = sizes.steps;
        past.removeIf([&](const Step& step) { return step.size <= top.size; });
        Step largest = past.size() > 1 ? past.last() : top;
        const auto groupMs = [&] { return laterGroupMs(sizes.steps, largest, double(m_field.wave)); };
        const auto drifts = [&] { return groupMs() > 1.1 * largest.ms / largest.size; };
        if (!m_terrain.hotSpots.isEmpty() || !drifts())
            return;
        if (largest.size == top.size) {
            const Slice again = windowAt(m_field.groups / 2, qint64(top.size), m_field.groups);
            largest.ms = std::min(top.ms, m_runner.launch(trial(again)));
        }
        m_facts.laterGroupsAreDearer = drifts();
        if (m_facts.laterGroupsAreDearer)
            m_curve = risingCurve(m_curve, largest, groupMs());
    }

    void record(const Curve& byGroups, const Step& top)
    {
        const double from = std::min(top.size, std::max(double(m_field.wave), top.size / 10));
        m_recorder.predict([&](double items) { return byGroups(items / m_groupSize); }, from * m_groupSize);
    }

    void compareWithOneLaunch(const Climb& sizes)
    {
        m_recorder.say(tr("Checking that chunks give the same output as one launch."), 0.85);
        const Step top = *sizes.best;
        const auto chunk = qint64(top.size);
        const auto groups = double(m_field.groups);
        const bool isPredicted = m_curve && chunk < m_field.groups;
        // This comes first because it needs the job's own buffers, which the small job replaces.
        const auto prelude = ifPossible([&] {
            return isPredicted ? std::optional(preludeFactor(m_runner, chunk, m_curve(groups).estimate)) : std::nullopt;
        });

        const std::optional<SmallJob> small = findSmallJob(m_runner, sizes.steps.first().ms, m_targetMs);
        const Proof proof = proveCut(m_runner, small);
        m_sweep.chunk->sameOutput = proof.sameOutput;
        m_facts.proof = proof.note;
        if (!isPredicted)
            return;
        m_facts.cutCost = {prelude.value_or(1),
                           small && !m_facts.hasHotSpots ? idlenessFactor(m_runner, *small, chunk) : 1};
        record(corrected(m_curve, 1 / m_facts.cutCost.total(), top.size, std::min(2 * top.size, groups)), top);
    }

    std::optional<Fit> fitAverage(const Step& top)
    {
        if (m_terrain.hotSpots.isEmpty() || top.size == double(m_field.groups))
            return std::nullopt;
        m_recorder.say(tr("Timing samples of the whole range."), 0.8);
        const qint64 first = std::max(std::min(qint64(top.size), m_field.wave), qint64(top.size / 8));
        // A spread sample is a little smaller than asked, and the first is needed to tell the wait for the slowest
        // group.
        Field nearlyFull = m_field;
        nearlyFull.wave -= m_field.wave / 4;
        return fitGroups(climbAverage(m_runner, first, m_targetMs), nearlyFull);
    }

    KernelRunner& m_runner;
    Recorder& m_recorder;
    Sweep& m_sweep;
    Values m_values;
    bool m_isSynthetic;
    double m_targetMs;
    Field m_field;
    double m_groupSize = 1;
    Scouting m_scouting;
    Terrain m_terrain;
    /// By groups, as the chunks were timed.
    Curve m_curve;
    RangeFacts m_facts;
};

} // namespace

QString sweepRange(KernelRunner& runner, Recorder& recorder)
{
    return RangeSweep(runner, recorder).run();
}

} // namespace tdr
