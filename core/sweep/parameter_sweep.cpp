#include "core/sweep/parameter_sweep.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/sweep/glimpse.h"
#include "core/sweep/ramps.h"
#include "core/sweep/wording.h"

#include <algorithm>
#include <cmath>

namespace tdr {
namespace {

constexpr qint64 unbounded = qint64(1) << 52U;

class ParameterSweep {
public:
    ParameterSweep(KernelRunner& runner, const QString& name, Recorder& recorder)
        : m_runner(runner),
          m_job(runner.job()),
          m_recorder(recorder),
          m_sweep(recorder.sweep()),
          m_targetMs(recorder.targetMs())
    {
        const QList<Parameter>& parameters = m_job.source().parameters();
        m_parameter = *std::ranges::find_if(parameters, [&](const auto& each) { return each.name == name; });
        const bool isSynthetic = m_job.workload().synthetic;
        if (!isSynthetic)
            m_sweep.job = Job{double(m_parameter.value)};
        m_axis = parameterAxis(m_job, m_job.values(), m_parameter, isSynthetic ? unbounded : m_parameter.value);
        runner.requireRoom(at(m_axis.first));
        findBound();
        m_axis.last = std::min(m_axis.last, std::max(m_axis.first, m_axis.roundDown(m_bound)));
    }

    void run()
    {
        if (!m_job.workload().synthetic && !chooseSample()) {
            wordNoSafeValue(m_sweep, m_axis.first, std::nullopt);
            return;
        }
        const Climb values =
            climb(m_axis, m_targetMs, [&](qint64 value) { return m_recorder.addStep(double(value), stepMs(value)); });
        const auto fit = fitValues(values.steps);
        const Curve whole = fit ? scaled(fit->curve, m_wholeFactor) : Curve();
        if (fit) {
            m_facts.power = fit->power;
            m_facts.factorPerUnit = fit->factorPerUnit;
            m_predictedFrom = std::max(double(m_axis.first), sizeAt(fit->curve, values.steps.last().ms / 10).estimate);
            m_recorder.predict(whole, m_predictedFrom);
        }
        const std::optional<Step> chunk = chooseChunk(values, whole);
        if (chunk)
            m_sweep.chunk = Chunk{chunk->size, chunk->ms};
        // A power that is not whole says that each unit of work changes its cost on the way, as a cache makes it.
        const bool mayChange = fit && !fit->factorPerUnit && (memoryGrows() || !fit->hasWholePower());
        if (mayChange && values.best && m_facts.stride == 1 && !m_job.workload().synthetic)
            checkAhead(*values.best, *fit);
        if (m_sweep.job && chunk && chunk->size == m_sweep.job->size)
            m_sweep.job->predictedMs = chunk->ms * m_sweep.slower;

        if (m_bound < unbounded &&
            (m_sweep.crashSize ? double(m_bound) < m_sweep.crashSize->estimate : values.reached(m_bound)))
            m_sweep.largestSize = double(m_bound);
        if (m_sweep.chunk)
            m_facts.values = at(qint64(m_sweep.chunk->size));
        else
            wordNoSafeValue(m_sweep, m_axis.first, values.steps.first().ms * m_wholeFactor);
        wordParameterSweep(m_sweep, m_runner, m_facts);
    }

private:
    [[nodiscard]] Values at(qint64 value) const { return valuesAt(m_job, m_parameter.name, value); }

    [[nodiscard]] Trial trialAt(qint64 value) const
    {
        const Values values = at(value);
        if (m_facts.stride == 1)
            return {values, values};
        return {values, values, Slice{0, m_facts.stride, ceilDiv(product(m_job.range(values).groups), m_facts.stride)}};
    }

    [[nodiscard]] double bytesAt(qint64 value) const { return memoryBytesAt(m_job, at(value)); }

    [[nodiscard]] bool memoryGrows() const { return bytesAt(m_axis.last) > bytesAt(m_axis.first); }

    double stepMs(qint64 value)
    {
        const double ms = m_runner.launch(trialAt(value));
        // Just after gigabytes were freed and made again, a short launch can be a fifth slower.
        const bool isUnsettled = ms < m_targetMs / 8 && bytesAt(value) > 1024 * mebibyte && memoryGrows();
        return isUnsettled ? std::min(ms, m_runner.launch(trialAt(value))) : ms;
    }

    [[nodiscard]] std::optional<Fit> fitValues(QList<Step> steps) const
    {
        // A workload that states its work for each unit of the parameter has said how time grows.
        if (m_job.workload().work)
            return fitSteps(steps, Growth::Proportional);
        const auto groupsAt = [&](double value) { return double(product(m_job.range(at(qint64(value))).groups)); };
        if (m_facts.stride != 1 || groupsAt(steps.first().size) == groupsAt(steps.last().size))
            return fitSteps(steps, Growth::AnyPower);

        // A launch lasts as long as the unit with the most groups. That makes a staircase, whose steps are steep
        // among few groups and gone by the crash size.
        for (Step& step : steps) {
            const double groupsPerUnit = groupsAt(step.size) / m_runner.testbed().runtime.computeUnits;
            step.ms *= groupsPerUnit > 1 ? groupsPerUnit / std::ceil(groupsPerUnit) : 1;
        }
        // With this many waves, the device was full in all the steps that are fitted.
        constexpr qint64 ampleWaves = 32;
        const Field last = m_runner.fieldOf(trialAt(qint64(steps.last().size)));
        return fitSteps(steps, last.groups < ampleWaves * last.wave ? Growth::FillingPower : Growth::AnyPower);
    }

    /// The largest value that memory, the grid limits and the arguments' types allow.
    void findBound()
    {
        m_bound = m_axis.first;
        for (qint64 tooLarge = unbounded + 1; tooLarge - m_bound > 1;) {
            const qint64 middle = m_bound + (tooLarge - m_bound) / 2;
            QString why = m_runner.limits().whyNoRoom(m_job, at(middle));
            if (why.isEmpty())
                why = m_runner.limits().whyNoGrid(m_job.range(at(middle)));
            (why.isEmpty() ? m_bound : tooLarge) = middle;
            if (!why.isEmpty())
                m_facts.whyBounded = why;
        }
    }

    /// Where the whole range is slow even at the smallest value, an even sample of it stands in.
    /// False when not even one group is safe.
    bool chooseSample()
    {
        m_recorder.say(tr("Starting with one group and small sizes."), 0.1);
        const Values smallest = at(m_axis.first);
        const Scouting scouting = scoutJob(m_runner, smallest, m_targetMs);
        if (scouting.isTooSlow)
            return false;
        const Field field = m_runner.fieldOf({smallest, smallest, Slice()});
        const Climb counts = climbSpread(m_runner, smallest, smallest, scouting.probe.count, m_targetMs);
        if (!counts.best)
            return false;

        const bool isWholeSafe =
            counts.reached(field.groups) && m_runner.limits().whyNoGrid(m_job.range(smallest)).isEmpty();
        if (isWholeSafe)
            m_smallestWhole = Step{double(m_axis.first), counts.best->ms};
        if (isWholeSafe && (counts.best->ms < m_targetMs / 4 || field.groups < 4 * field.wave))
            return true;

        // Short enough to leave the parameter room to grow, and still enough to fill the device.
        const double wanted = counts.best->size * m_targetMs / 16 / counts.best->ms;
        const Slice sample =
            spread(field.groups, qint64(std::min(counts.best->size, std::max(wanted, 2.0 * double(field.wave)))));
        m_facts.stride = sample.count > 1 ? sample.stride : field.groups;
        const auto fit = fitSteps(counts.steps, Growth::Proportional, std::min(counts.best->size, double(field.wave)));
        m_wholeFactor = fit ? fit->curve(double(field.groups)).estimate / fit->curve(double(sample.count)).estimate
                            : double(m_facts.stride);
        return true;
    }

    std::optional<Step> chooseChunk(const Climb& values, const Curve& whole)
    {
        std::optional<Step> best = m_facts.stride == 1 ? values.best : m_smallestWhole;
        if (m_facts.stride != 1 && best && whole) {
            // The curve follows the largest steps, so a step that was itself safe must vouch for the size.
            double vouched = 0;
            for (const Step& step : values.steps) {
                if (step.ms * m_wholeFactor <= worstCase * m_targetMs)
                    vouched = std::max(vouched, step.size);
            }
            const double predicted = std::min(sizeAt(whole, 0.95 * m_targetMs).estimate, vouched);
            if (const qint64 value = m_axis.roundDown(qint64(predicted)); value > m_axis.first) {
                if (const double ms = m_runner.launch({at(value), at(value)}); ms <= m_targetMs)
                    best = Step{double(value), ms};
            }
        }
        return best;
    }

    void checkAhead(const Step& top, const Fit& fit)
    {
        Glimpser glimpser(m_runner, m_parameter.name, m_axis, top, m_targetMs);
        const GlimpseSource source{
            [&](double size) { return glimpser.reach(size); },
            [&](double size, const Curve& expected) {
                return ifPossible([&] { return glimpser.look(size, expected); });
            },
        };
        m_facts.outlook = lookAhead(fit, top.size, m_sweep.limitMs / m_sweep.slower, source);
        m_facts.power = m_facts.outlook->power;
        m_recorder.predict(m_facts.outlook->curve, m_predictedFrom);
    }

    KernelRunner& m_runner;
    const KernelJob& m_job;
    Recorder& m_recorder;
    Sweep& m_sweep;
    double m_targetMs;
    Parameter m_parameter;
    Axis m_axis;
    qint64 m_bound = unbounded;
    /// The whole range's time over the sample's.
    double m_wholeFactor = 1;
    double m_predictedFrom = 0;
    std::optional<Step> m_smallestWhole;
    ParameterFacts m_facts;
};

} // namespace

void sweepParameter(KernelRunner& runner, const QString& name, Recorder& recorder)
{
    ParameterSweep(runner, name, recorder).run();
}

} // namespace tdr
