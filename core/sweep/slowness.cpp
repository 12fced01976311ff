#include "core/sweep/slowness.h"

#include "core/base/text.h"
#include "core/base/units.h"
#include "core/machine/nvidia_libraries.h"
#include "core/sweep/planner.h"

#include <QProcess>
#include <QRegularExpression>

#include <algorithm>

namespace tdr {
namespace {

/// How many times longer the same launches take on `other`. It may be hundreds of times slower, so the launches
/// already made are climbed like a ladder, from the quickest.
std::optional<double> slowdownOf(KernelRunner& other, QList<TimedTrial> ladder, double targetMs)
{
    // Every other kind of launch would need another build.
    const bool isCut = other.job().workload().step.isEmpty();
    const Values sizes = other.job().values();
    ladder.removeIf([&](const TimedTrial& rung) {
        return rung.trial.isShrunk || rung.trial.slice.has_value() != isCut || (isCut && rung.trial.sizes != sizes) ||
               other.squeezeOf(rung.trial).has_value();
    });
    std::ranges::sort(ladder, {}, &TimedTrial::ms);
    constexpr double worstSlowdown = 250;
    if (ladder.isEmpty() || (other.job().source().isDebugBuild() && worstSlowdown * ladder.first().ms > targetMs))
        return std::nullopt;

    for (auto rung = ladder.begin();;) {
        const double ms = other.launch(rung->trial);
        const double reachMs = rung->ms * std::min(4.0, targetMs / 4 / ms);
        const auto next =
            std::find_if(rung, ladder.end(), [&](const TimedTrial& each) { return each.ms > reachMs; }) - 1;
        if (next <= rung || next->ms < 1.5 * rung->ms || rung->ms > targetMs / 20)
            return ms / rung->ms;
        rung = next;
    }
}

QString debugNote(KernelRunner& runner, double targetMs)
{
    const KernelSource& source = runner.job().source();
    KernelRunner other(runner.testbed(), runner.job().otherBuild());
    const auto slowdown = slowdownOf(other, runner.history(), targetMs);
    if (!slowdown)
        return {};
    const double factor = source.isDebugBuild() ? 1 / *slowdown : *slowdown;
    const QString flag = source.api().debugFlags.first();
    if (factor < 1.2)
        return source.isDebugBuild()
                   ? tr("This is a debug build (%1), but a release build measured no quicker.").arg(flag)
                   : QString();
    return (source.isDebugBuild()
                ? tr("This is a debug build (%1), which measured %2 times slower than a release build.")
                : tr("These times are for a release build. A debug build (%1) measured %2 times slower."))
        .arg(flag, QString::number(factor, 'f', 1));
}

QString checkerNote(const KernelRunner& runner, double targetMs)
{
    const KernelSource& source = runner.job().source();
    const QString checker = source.api().memoryChecker;
    // It takes seconds to start, and goes with debug builds.
    const QString path = checker.isEmpty() || !source.isDebugBuild() ? QString() : findNvidiaProgram(checker);
    if (path.isEmpty())
        return {};
    const Testbed& plain = runner.testbed();
    // Left to follow child processes, it hangs when the worker runs nvcc.
    WorkerProcess worker(plain.cancelled,
                         {path, "--target-processes", "application-only", "--log-file", QProcess::nullDevice()});
    Testbed checked{worker, plain.cancelled, plain.device, plain.runtime, plain.safety};
    KernelRunner other(checked, runner.job());
    const auto slowdown = slowdownOf(other, runner.history(), targetMs);
    return slowdown ? tr("Under the memory checker (%1) it measured %2 times slower again.")
                          .arg(checker, QString::number(*slowdown, 'f', 1))
                    : QString();
}

/// The time that each group of a test kernel takes once the device is full.
double msPerGroup(Testbed& testbed, const Workload& workload, double targetMs)
{
    KernelRunner runner = KernelRunner::open(testbed, workload);
    const Values values = runner.job().values();
    const Trial one{values, values, Slice()};
    const Field field = runner.fieldOf(one);
    const Climb counts = climb(groupAxis(1, runner.kernelFor(one).maxGroupsInRow, field.units, field.wave), targetMs,
                               [&](qint64 count) { return runner.launch({values, values, Slice{0, 1, count}}); });
    return counts.steps.last().ms / counts.steps.last().size;
}

QString gridNote(KernelRunner& runner, const protocol::Range& range, double targetMs)
{
    constexpr qint64 enormous = 1'000'000;
    const qint64 groups = product(range.groups);
    if (groups < enormous)
        return {};
    Workload empty = findWorkload("empty");
    const QString groupSize = QString::number(product(range.local));
    empty.global.first() = "(1 << 24) * " + groupSize;
    empty.local.first() = groupSize;
    const double ms = double(groups) * msPerGroup(runner.testbed(), empty, targetMs / 8);
    if (ms < targetMs / 4)
        return {};
    const QString word = runner.job().source().api().groupWord;
    return tr("The grid itself costs time: %1 %2s take about %3 with nothing in them. Fewer %2s that each do more "
              "would be quicker.")
        .arg(formatRoughly(double(groups)), word, formatDuration(ms));
}

QString doubleNote(KernelRunner& runner, double targetMs)
{
    static const QRegularExpression usesDoubles(R"(\bdouble\d*\b)");
    if (runner.testbed().device.kind == DeviceKind::Cpu || !runner.job().source().text().contains(usesDoubles))
        return {};
    Workload arithmetic = findWorkload("fp32");
    const double singleMs = msPerGroup(runner.testbed(), arithmetic, targetMs / 16);
    arithmetic.defines["REAL"] = "double";
    arithmetic.args["out"].replace("float", "double");
    const double factor = msPerGroup(runner.testbed(), arithmetic, targetMs / 16) / singleMs;
    if (factor < 4)
        return {};
    return tr("The kernel uses double precision, which measured %1 times slower than single on this card.")
        .arg(qRound(factor));
}

QString idleNote(const KernelRunner& runner, const protocol::Range& range, const Field& field)
{
    if (2 * field.groups > field.wave)
        return {};
    const ComputeApi& api = runner.job().source().api();
    const auto items = [&](qint64 groups) { return formatCount(double(groups * product(range.local))); };
    const QString busy =
        field.groups < field.units
            ? tr(" They keep %1 of its %2 %3s busy.").arg(field.groups).arg(field.units).arg(api.unitWord)
            : QString();
    return tr("%1 work-items leave most of the device idle.%2 Sharing the same work among %3 or more would fill it.")
        .arg(items(field.groups), busy, items(field.wave));
}

QString loopNote(const KernelRunner& runner, const Field& field, double targetMs)
{
    double ms = 0;
    bool lowered = false;
    for (const TimedTrial& each : runner.history()) {
        const qint64 count =
            each.trial.slice ? each.trial.slice->count : product(runner.job().range(each.trial.sizes).groups);
        if (count <= field.units && each.ms > ms) {
            ms = each.ms;
            lowered = each.trial.scalars != runner.job().values();
        }
    }
    if (ms < targetMs / 4)
        return {};
    return tr("Each work-item runs long: a single %1 took %2%3, and no launch can be shorter than one.")
        .arg(runner.job().source().api().groupWord, formatDuration(ms),
             lowered ? tr(" even with its parameters lowered") : QString());
}

QString spillNote(const protocol::BuiltKernel& kernel)
{
    // A few dozen bytes are the maths library's own.
    constexpr qint64 noteworthyBytes = 256;
    if (kernel.privateBytes < noteworthyBytes)
        return {};
    return tr("Each work-item has %1 of private arrays that do not fit in registers, and so live in slow memory.")
        .arg(formatBytes(double(kernel.privateBytes)));
}

} // namespace

QStringList explainSlowness(KernelRunner& runner, const Values& values, double targetMs)
{
    const Trial built = runner.history().last().trial;
    const protocol::Range range = runner.job().range(values);
    Field field = runner.fieldOf(built);
    field.groups = product(range.groups);
    QStringList notes{
        idleNote(runner, range, field),
        loopNote(runner, field, targetMs),
        spillNote(runner.kernelFor(built)),
        ifPossible([&] { return debugNote(runner, targetMs); }),
        ifPossible([&] { return gridNote(runner, range, targetMs); }),
        ifPossible([&] { return doubleNote(runner, targetMs); }),
        ifPossible([&] { return checkerNote(runner, targetMs); }),
    };
    notes.removeAll(QString());
    return notes;
}

} // namespace tdr
