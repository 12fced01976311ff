#include "core/sweep/wording.h"

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/sweep/phrases.h"
#include "core/workload/source_hints.h"

#include <algorithm>
#include <cmath>

namespace tdr {
namespace {

QString chunkTime(const Sweep& sweep)
{
    return formatDuration(sweep.chunk->measuredMs.value_or(0) * sweep.slower);
}

QString adviceOf(const Sweep& sweep, const Workload& workload)
{
    const QString size = exactSize(sweep, sweep.chunk->size);
    if (sweep.job && sweep.chunk->size >= sweep.job->size)
        return sentence(
            sweep,
            tr("the whole job takes %1, so it is safe as one launch%2").arg(chunkTime(sweep), crashClause(sweep)));
    const QString advice = sweep.unit == workItemsUnit ? tr("launch at most %1 at a time (%2)%3")
                                                       : tr("go no higher than %1 in one launch (%2)%3");
    const QString text = advice.arg(size, chunkTime(sweep), crashClause(sweep));
    return sentence(sweep, workload.isBuiltIn() ? tr("for our test kernel (%1), %2").arg(workload.title, text) : text);
}

QStringList jobNotes(const Sweep& sweep)
{
    if (!sweep.job || !sweep.job->predictedMs || (sweep.chunk && sweep.chunk->size >= sweep.job->size))
        return {};
    const double ms = *sweep.job->predictedMs;
    constexpr double yearMs = 365.0 * 24 * 3'600'000;
    const QString time = ms > yearMs ? tr("more than a year") : tr("about %1").arg(formatDuration(ms));
    const bool mayPass = sweep.crashSize && sweep.job->size >= sweep.crashSize->low;
    const QString verdict = ms >= sweep.limitMs ? tr("past %1")
                            : mayPass           ? tr("under %1, but not by enough to be sure")
                                                : tr("under %1 here, though a slower or busier card could pass it");
    return {tr("The whole job (%1) would take %2 as one launch, which is %3.")
                .arg(exactSize(sweep, sweep.job->size), time, verdict.arg(theLimit(sweep)))};
}

/// A built-in kernel's size says little about another kernel, but its operations or bytes do.
QStringList workNotes(const Sweep& sweep, const KernelJob& job)
{
    const std::optional<WorkRate>& work = job.workload().work;
    if (!sweep.chunk || !job.workload().synthetic)
        return {};
    const double each =
        work ? double(evaluate(work->each, job.values())) : 1 / double(product(job.range(job.values()).local));
    const QString unit = work ? work->unit : job.source().api().groupWord + 's';
    QString note = tr("For your own kernel, what carries over is the work: that launch is %1 %2")
                       .arg(formatRoughly(each * sweep.chunk->size), unit);
    if (sweep.crashSize)
        note += tr(", and %1 allows about %2").arg(theLimit(sweep), formatRoughly(each * sweep.crashSize->estimate));
    return {note + '.'};
}

QStringList outlookNotes(const Sweep& sweep, const Outlook& outlook)
{
    QStringList notes;
    if (const int percent = qRound(100 * (outlook.factor - 1)); outlook.sampledSize && std::abs(percent) > 10) {
        const QString found =
            percent > 0
                ? tr("A sample at %1 cost %2% more than the steps foretold, as when data outgrows a cache.")
                : tr("A sample at %1 cost %2% less than the steps foretold, as when a cache ran out among them.");
        notes << found.arg(exactSize(sweep, *outlook.sampledSize), QString::number(std::abs(percent))) +
                     tr(" The prediction allows for it.");
    }
    if (!outlook.isSampledNearLimit) {
        notes << tr("No sample near the limit confirms this growth. If the work gets dearer on the way, as when data "
                    "outgrows a cache, the limit comes sooner, so the interval is wide.");
    }
    return notes;
}

QString shapeNote(const Sweep& sweep, const ComputeApi& api, const RangeFacts& facts)
{
    const auto groupSize = double(product(facts.range.local));
    const auto groups = qint64(sweep.chunk->size / groupSize);
    QString note = tr("That is %1 %2s of %3").arg(formatCount(double(groups)), api.groupWord, formatCount(groupSize));
    if (groups % facts.wave == 0)
        note += tr(", in whole waves of the %1 that run at once").arg(formatCount(double(facts.wave)));
    if (!sweep.job)
        return note + '.';
    const qint64 rows = groups / facts.range.groups[0] * facts.range.local.value(1);
    const qint64 rowsOfWork = groups * facts.range.local.value(1) / facts.range.groups[0];
    if (facts.range.groups.size() == 2 && rows > 0)
        note += tr(", or %1 whole rows").arg(formatCount(double(rows)));
    else if (facts.range.groups.size() == 2 && rowsOfWork > 1)
        note += tr(", or as much work as %1 rows").arg(formatCount(double(rowsOfWork)));
    return note + tr(". The job needs %1 launches. ").arg(formatCount(std::ceil(sweep.job->size / sweep.chunk->size))) +
           waitAdvice();
}

QStringList costNotes(const Sweep& sweep, const Safety& safety, const RangeFacts& facts)
{
    QStringList notes;
    if (facts.unevenness > 1.3) {
        notes << tr("Cost depends on position: the slowest part of the range takes %1 times the average, and the chunk "
                    "is sized and timed there.")
                     .arg(formatRoughly(facts.unevenness));
    }
    if (facts.laterGroupsAreDearer) {
        notes << tr("In a long launch the later groups cost more, as when they drift apart and share less of a "
                    "cache. One launch may take longer than predicted, and cutting may speed the job up.");
    }
    if (!sweep.job || !sweep.job->predictedMs)
        return notes;
    const double extraLaunches = std::ceil(sweep.job->size / sweep.chunk->size) - 1;
    const double waiting = 1 + extraLaunches * facts.tailMs * sweep.slower / *sweep.job->predictedMs;
    const CutCost& cost = facts.cutCost;
    const double overhead = waiting * cost.total() - 1;
    if (overhead < 0.05)
        return notes << tr("Cutting should add less than 5% to the job's time.");

    const QString adds = tr("%1, so cutting may add up to %2% to the job's time.");
    const QString percent = QString::number(qRound(100 * overhead));
    if (cost.prelude > std::max(waiting, cost.idleness))
        return notes << adds.arg(tr("The kernel compiles to slower code when it is cut"), percent);
    QString note =
        adds.arg(cost.idleness > waiting ? tr("A chunk this small leaves part of the device idle")
                 : facts.hasHotSpots     ? tr("Slow work-items are scattered. Each chunk waits for its slowest group")
                                         : tr("Each chunk waits for its slowest group"),
                 percent);
    if (sweep.targetMs < safety.mostTargetMs)
        note += tr(" A larger chunk costs less: try --target %1.").arg(formatDuration(safety.mostTargetMs).remove(' '));
    return notes << note;
}

/// Loop counts and the like that follow from the stepped parameter.
QStringList derivedNotes(const Sweep& sweep, const KernelJob& job, const Values& values)
{
    QStringList derived;
    for (const KernelParameter& parameter : job.kernel().parameters) {
        const QString spec = job.workload().args[parameter.name].trimmed();
        const auto type = parseValueType(parameter.type);
        const bool isCount =
            parameter.kind == ParameterKind::Value && type && type->lanes == 1 && !spec.startsWith(type->name() + '(');
        if (isCount && spec != sweep.unit && !spec.startsWith('{') && namesIn(spec).contains(sweep.unit))
            derived << parameter.name + '=' + formatCount(double(evaluate(spec, values)));
    }
    return derived.isEmpty() ? derived
                             : QStringList{tr("At that size the kernel is passed %1.").arg(derived.join(", "))};
}

} // namespace

void wordRangeSweep(Sweep& sweep, const KernelRunner& runner, const RangeFacts& facts)
{
    const KernelJob& job = runner.job();
    const bool needsCutting = !sweep.job || sweep.chunk->size < sweep.job->size;
    sweep.answer = adviceOf(sweep, job.workload());
    if (needsCutting && sweep.chunk->sameOutput == false)
        sweep.answer = tr("This kernel cannot be cut as it is: in chunks it gives different output.");
    sweep.notes += jobNotes(sweep) + workNotes(sweep, job);
    if (needsCutting)
        sweep.notes << shapeNote(sweep, job.source().api(), facts) << costNotes(sweep, runner.testbed().safety, facts);
    if (!facts.proof.isEmpty())
        sweep.notes << facts.proof;
    if (const QString why = runner.limits().whyNoGrid(facts.range); sweep.job && !why.isEmpty())
        sweep.notes << tr("The whole range cannot be one launch, whatever the watchdog. %1").arg(why);
    if (!sweep.crashSize)
        sweep.notes << tr(
            "The job does not fill the device, so it cannot show where more work-items would reach the limit.");
    sweep.notes += crashNotes(sweep);
    if (needsCutting && sweep.job &&
        facts.positions < std::min(sampledPositions / 2, product(facts.range.groups) / 4)) {
        sweep.notes << tr("Groups are slow, so only %1 places in the range were sampled. A narrow slow part may lie "
                          "between them.")
                           .arg(formatCount(double(facts.positions)));
    }
}

void wordParameterSweep(Sweep& sweep, const KernelRunner& runner, const ParameterFacts& facts)
{
    const KernelJob& job = runner.job();
    if (sweep.chunk) {
        sweep.answer = adviceOf(sweep, job.workload());
        sweep.notes += derivedNotes(sweep, job, facts.values);
    }
    sweep.notes += jobNotes(sweep) + workNotes(sweep, job);
    if (sweep.largestSize)
        sweep.notes << tr("No launch can go past %1. %2").arg(exactSize(sweep, *sweep.largestSize), facts.whyBounded);
    else if (sweep.crashSize && job.source().text().contains("tex1Dfetch"))
        sweep.notes << tr("It is time that runs out, and not the texture's size limit, which lies further on.");
    if (!facts.power)
        sweep.notes
            << tr("Time hardly grew with %1 up to the largest value tried, so nothing can be predicted from it.")
                   .arg(sweep.unit);
    else if (facts.factorPerUnit)
        sweep.notes << tr("Time grows exponentially: raising %1 by one makes it about %2 times as long.")
                           .arg(sweep.unit, formatRoughly(*facts.factorPerUnit));
    else if (*facts.power == 1)
        sweep.notes << tr("Time grows in proportion to %1.").arg(sweep.unit);
    else
        sweep.notes << tr("Time grows as %1 to the power %2.").arg(sweep.unit, formatRoughly(*facts.power));
    if (facts.outlook)
        sweep.notes += outlookNotes(sweep, *facts.outlook);
    if (facts.stride > 1) {
        sweep.notes
            << tr("The steps launched one group in %1, spread over the range; the predictions are for all of it.")
                   .arg(formatCount(double(facts.stride)));
    }
    sweep.notes += crashNotes(sweep);
}

void wordTooSlow(Sweep& sweep, const KernelRunner& runner, const QString& culprit)
{
    const KernelSource& source = runner.job().source();
    sweep.answer =
        sentence(sweep, tr("cutting the range cannot help, because even one %1 takes longer than a safe launch (%2)")
                            .arg(source.api().groupWord, formatDuration(sweep.targetMs)));
    sweep.notes << tr("There is no limit on loops, only on time. Each work-item has to do less in one launch: keep its "
                      "state in a buffer, and carry on from there in the next.")
                << waitAdvice();
    if (const QString hint = literalLoopHint(source, "iterations"); culprit.isEmpty()) {
        sweep.notes
            << (hint.isEmpty()
                    ? tr("Give its loop's count with --param, and tdrscope will find the iterations per launch.")
                    : hint);
    }
}

void wordNoSafeValue(Sweep& sweep, qint64 smallest, std::optional<double> ms)
{
    const QString time = ms ? tr("about %1").arg(formatDuration(*ms * sweep.slower))
                            : tr("longer than %1").arg(formatDuration(sweep.targetMs));
    // A crossing below the smallest value, such as at 0.8 passes, is no use to anyone.
    const QString crossing =
        sweep.crashSize && sweep.crashSize->estimate < double(smallest) ? QString() : crashClause(sweep);
    sweep.answer = sentence(sweep, tr("no value of %1 is safe for the whole range, which takes %2 even at %3%4")
                                       .arg(sweep.unit, time, exactSize(sweep, double(smallest)), crossing));
}

QStringList caveats(const Sweep& sweep, const Testbed& testbed, const KernelJob& job)
{
    QStringList notes;
    const Watchdog& watchdog = testbed.runtime.watchdog;
    const QString limit = formatDuration(sweep.limitMs);
    if (watchdog.state == WatchdogState::Off && sweep.limitIsWhatIf)
        notes << tr("%1 has no watchdog, so the %2 limit is a what-if.").arg(testbed.device.name, limit);
    else if (sweep.limitIsWhatIf)
        notes << tr("The %1 limit is a what-if, and not one that was found on %2.").arg(limit, testbed.device.name);
    else if (testbed.device.canPreempt == true)
        notes << tr("This GPU can interrupt a launch, so it may outlast the limit. The limit is where danger starts.");
    else
        notes << tr("This GPU is not known to interrupt launches, so expect a reset at the limit.");

    const QList<Argument> arguments = job.arguments(job.values(), job.values());
    const bool madeUp = std::ranges::any_of(arguments, [](const Argument& argument) {
        return !argument.memory.isEmpty() && argument.memory.first().fill.kind != FillKind::File;
    });
    if (madeUp && !job.workload().synthetic)
        notes << tr("The inputs were made up, and may cost less than real ones. A buffer can be filled from a file.");
    if (testbed.usedWallClock)
        notes << tr(
            "Launches were timed by the wall clock, because the device's own times were missing or far from it.");
    return notes;
}

} // namespace tdr
