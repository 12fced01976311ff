#include "core/sweep/kernel_runner.h"

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/workload/source_hints.h"

#include <algorithm>
#include <cmath>

namespace tdr {
namespace {

constexpr qsizetype mostLogLines = 40;
constexpr double shortestMs = 1e-4;

/// Calls the worker to compile, and words its failures as a compiler's.
auto compiling(const KernelSource& source, const auto& call)
{
    const QString name = source.workload().name;
    try {
        return call();
    } catch (const WorkerFailure& failure) {
        if (failure.kind == WorkerFailure::Kind::Cancelled)
            throw;
        if (failure.kind != WorkerFailure::Kind::Refused)
            throw Failure(
                tr("While compiling %1, the %2 compiler %3.").arg(name, source.api().title, failure.message()));
        QStringList lines = failure.message().split('\n');
        if (lines.size() > mostLogLines)
            lines = lines.first(mostLogLines) << "...";
        const QString hint = compileHint(source);
        throw Failure((tr("%1 does not compile as %2.").arg(name, source.api().title) + ' ' + hint).trimmed() + "\n\n" +
                      lines.join('\n'));
    }
}

/// Lets the worker compile what the sweep will need while it is still finding the kernel's parameters.
void prepare(Testbed& testbed, const KernelSource& source)
{
    const Workload& workload = source.workload();
    QList<protocol::Program> programs;
    if (!workload.synthetic || workload.step.isEmpty())
        programs << source.cutProgram(source.values(), {});
    if (!workload.synthetic || !workload.step.isEmpty())
        programs << source.program(source.values());
    if (!workload.synthetic && workload.step.isEmpty())
        programs << source.squeezedProgram(source.values(), {}) << source.otherBuild().cutProgram(source.values(), {});
    for (protocol::Program& program : programs) {
        program.address = testbed.runtime.address;
        testbed.worker.call(protocol::Prepare{program});
    }
}

DeviceLimits openDevice(Testbed& testbed)
{
    return {testbed.runtime, testbed.worker.call(protocol::Open{testbed.runtime.address})};
}

} // namespace

QList<KernelSignature> inspectSource(WorkerProcess& worker, const QString& address, const KernelSource& source)
{
    protocol::Inspect request{source.program(source.values())};
    request.address = address;
    return compiling(source, [&] { return worker.call(request); });
}

KernelRunner KernelRunner::open(Testbed& testbed, const Workload& workload)
{
    const Runtime& runtime = testbed.runtime;
    const KernelSource source(workload, runtime.api);
    prepare(testbed, source);
    const KernelSignature kernel = chooseKernel(inspectSource(testbed.worker, runtime.address, source), source);
    const DeviceLimits limits = openDevice(testbed);
    const Values deviceValues{{"max_groups", runtime.maxGroups.value(0)},
                              {"max_group_size", runtime.maxGroupSize},
                              {"spare_bytes", limits.spareBytes()},
                              {"last_group", 0}};
    return {testbed, KernelJob(source, kernel, deviceValues), limits};
}

KernelRunner::KernelRunner(Testbed& testbed, KernelJob job) : KernelRunner(testbed, std::move(job), openDevice(testbed))
{
}

KernelRunner::KernelRunner(Testbed& testbed, KernelJob job, DeviceLimits limits)
    : m_testbed(testbed), m_job(std::move(job)), m_limits(std::move(limits))
{
    testbed.worker.setLaunchDeadline(testbed.safety.killMs);
}

void KernelRunner::requireRoom(const Values& values) const
{
    if (const QString why = m_limits.whyNoRoom(m_job, values); !why.isEmpty())
        throw Failure(tr("The job does not fit on %1, whatever the watchdog. %2").arg(m_testbed.device.name, why));
}

std::optional<qint64> KernelRunner::squeezeOf(const Trial& trial) const
{
    if (!trial.slice || trial.isShrunk)
        return std::nullopt;
    return squeezeInto(m_job.range(trial.scalars).groups, m_job.range(trial.sizes).groups);
}

protocol::Program KernelRunner::programFor(const Trial& trial) const
{
    const KernelSource& source = m_job.source();
    if (!trial.slice)
        return source.program(trial.scalars);
    if (trial.isShrunk)
        return source.sizeBlindProgram(trial.scalars);
    const protocol::Shape groups = m_job.range(trial.sizes).groups;
    return squeezeOf(trial) ? source.squeezedProgram(trial.scalars, groups) : source.cutProgram(trial.scalars, groups);
}

protocol::BuiltKernel KernelRunner::kernelFor(const Trial& trial)
{
    const KernelSource& source = m_job.source();
    const protocol::Range range = m_job.range(trial.sizes);
    protocol::Build request{programFor(trial), m_job.kernel().symbol, product(range.local), range.sharedBytes};
    request.program.address = m_testbed.runtime.address;
    for (const auto& [known, kernel] : std::as_const(m_kernels)) {
        if (known == request)
            return kernel;
    }

    const protocol::BuiltKernel kernel = compiling(source, [&] { return m_testbed.worker.call(request); });
    if (kernel.groupsPerUnit < 1 || kernel.groupsPerUnit > 1024 || kernel.maxGroupsInRow < 1)
        throw m_testbed.worker.nonsense();
    if (request.groupSize > kernel.maxGroupSize) {
        throw Failure(tr("This kernel can have at most %1 work-items in a group on this device, and not %2. Give a "
                         "smaller --local.")
                          .arg(formatCount(double(kernel.maxGroupSize)), formatCount(double(request.groupSize))));
    }
    m_kernels.append({request, kernel});
    return kernel;
}

Field KernelRunner::fieldOf(const Trial& trial)
{
    const qint64 units = std::max(1, m_testbed.runtime.computeUnits);
    return {product(m_job.range(trial.sizes).groups), units, units * kernelFor(trial).groupsPerUnit};
}

bool KernelRunner::canShrinkRange(const Values& sizes) const
{
    return !m_job.source().namesRangeSize() && m_limits.whyNoGrid(m_job.range(sizes)).isEmpty();
}

Trial KernelRunner::firstGroups(const Values& sizes, const Values& scalars, qint64 count) const
{
    return {sizes, scalars, Slice{0, 1, product(firstRows(m_job.range(scalars).groups, count))}, true, false};
}

double KernelRunner::launch(const Trial& trial, protocol::Refill refill)
{
    protocol::Launch request{.kernel = kernelFor(trial).id, .range = m_job.range(trial.sizes), .refill = refill};
    if (trial.isShrunk)
        request.range.groups = firstRows(m_job.range(trial.scalars).groups, trial.slice.value().count);
    else
        request.range.slice = trial.slice;
    request.range.squeeze = squeezeOf(trial);
    Values scalars = trial.scalars;
    if (m_job.workload().synthetic)
        scalars["last_group"] = trial.slice ? trial.slice->last() : product(request.range.groups) - 1;
    request.arguments = m_job.arguments(trial.sizes, scalars);

    double ms = timeOf(request);
    // A kernel's first launch also pays for what the driver put off. Repeating one that builds on the last output
    // would change that output.
    if (!m_warmKernels.contains(request.kernel) && refill != protocol::Refill::None &&
        ms < m_testbed.safety.mostTargetMs)
        ms = timeOf(request);
    if (!m_warmKernels.contains(request.kernel))
        m_warmKernels << request.kernel;

    if (trial.isChecked)
        checkOutput(request.arguments, scalars, ms);
    m_history.append({trial, ms});
    return ms;
}

double KernelRunner::timeOf(const protocol::Launch& request)
{
    const protocol::Timing timing = m_testbed.worker.call(request);
    constexpr double impossibleMs = 1e9;
    if (!(timing.wallMs > 0 && timing.wallMs < impossibleMs))
        throw m_testbed.worker.nonsense();
    // On a busy machine the wall clock may start and stop late. So it only overrules a device time that is grossly
    // shorter, which is the dangerous way to be wrong.
    constexpr double slackMs = 20;
    const bool agrees =
        timing.eventMs && *timing.eventMs < impossibleMs && timing.wallMs < 4 * *timing.eventMs + slackMs;
    const double ms = std::max(shortestMs, agrees ? *timing.eventMs : timing.wallMs);
    m_testbed.usedWallClock = !agrees;
    m_testbed.longestLaunchMs = std::max(m_testbed.longestLaunchMs, ms);
    return ms;
}

void KernelRunner::checkOutput(const QList<Argument>& arguments, Values values, double ms)
{
    const std::optional<OutputCheck>& check = m_job.workload().check;
    if (!check)
        return;
    const auto buffer =
        std::ranges::find_if(arguments, [&](const Argument& argument) { return argument.name == check->buffer; });
    if (buffer == arguments.end() || buffer->memory.isEmpty())
        throw Failure(tr("There is no buffer %1 to check.").arg(check->buffer));

    const ValueType type = buffer->memory.first().type;
    const QByteArray bytes = m_testbed.worker.call(protocol::ReadBuffer{check->buffer});
    for (qint64 index = 0; index < bytes.size() / type.scalarBytes(); ++index) {
        values["i"] = index;
        const auto expected = double(evaluate(check->expect, values));
        const double found = loadScalar(type.scalar, bytes.data() + index * type.scalarBytes());
        if (!(std::abs(found - expected) <= check->tolerance * std::abs(expected))) {
            throw WrongOutput(tr("%1[%2] is %3 where it should be %4")
                                  .arg(check->buffer, QString::number(index), QString::number(found, 'g', 12),
                                       QString::number(expected, 'g', 12)),
                              ms);
        }
    }
}

} // namespace tdr
