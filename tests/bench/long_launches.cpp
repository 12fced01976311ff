// Makes the long launches that tdrscope itself never does, to check its predictions against.
//
//   long-launches WORKLOAD API once SIZE      one launch of that size; prints its real size and time
//   long-launches WORKLOAD API usual          doubles the size until a launch passes 2 s, three launches a step
//   long-launches WORKLOAD API chunks SIZE TOTAL   the first TOTAL work-items in chunks, then as one launch
//   long-launches WORKLOAD API floor SIZE MS   the most that safe launches can show of a size that takes MS whole

#include "core/machine/machine.h"
#include "core/sweep/ramps.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <cstdio>

namespace tdr {
namespace {

constexpr double limitMs = 2000;
constexpr double longestSafeMs = 150;

double wallMs(const auto& action)
{
    QElapsedTimer timer;
    timer.start();
    action();
    return double(timer.nsecsElapsed()) / 1e6;
}

class LongLaunches {
public:
    LongLaunches(Testbed& testbed, const Workload& workload) : m_runner(KernelRunner::open(testbed, workload))
    {
        m_values = m_runner.job().values();
        m_range = m_runner.job().range(m_values);
    }

    QJsonObject once(qint64 size)
    {
        const Workload& workload = m_runner.job().workload();
        if (!workload.step.isEmpty()) {
            const qint64 value = stepTo(size);
            return {{"size", value}, {"ms", m_runner.launch({m_values, m_values})}};
        }
        const qint64 groupSize = product(m_range.local);
        if (!workload.synthetic)
            return {{"size", product(m_range.groups) * groupSize}, {"ms", m_runner.launch({m_values, m_values})}};

        // As the user would launch it, with no prelude and in rows where one row cannot hold it.
        Workload sized = workload;
        const qint64 row = std::min(size / groupSize, m_range.groups[0]);
        const qint64 rows = size / groupSize / row;
        sized.global[0] = QString::number(row * groupSize);
        if (sized.global.size() > 1)
            sized.global[1] = QString::number(rows);
        KernelRunner runner = KernelRunner::open(m_runner.testbed(), sized);
        return {{"size", row * rows * groupSize}, {"ms", runner.launch({m_values, m_values})}};
    }

    QJsonObject usual()
    {
        double ms = 0;
        for (qint64 groups = 1; ms < limitMs; groups *= 2) {
            for (int repeat = 0; repeat < 3; ++repeat)
                ms = m_runner.launch({m_values, m_values, Slice{0, 1, groups}});
        }
        return {{"ms", ms}};
    }

    QJsonObject chunks(qint64 size, qint64 total)
    {
        const qint64 chunk = size / product(m_range.local);
        const qint64 groups = total / product(m_range.local);
        const auto launch = [&](qint64 first, qint64 count) {
            return m_runner.launch({m_values, m_values, Slice{first, 1, count}}, protocol::Refill::None);
        };
        m_runner.launch({m_values, m_values, Slice()});
        double slowestMs = 0;
        double chunkedMs = 0;
        for (qint64 first = 0; first < groups; first += chunk) {
            const double ms = launch(first, std::min(chunk, groups - first));
            slowestMs = std::max(slowestMs, ms);
            chunkedMs += ms;
        }
        const double wholeMs = m_runner.job().workload().synthetic ? launch(0, groups) : 0;
        return {{"slowest_ms", slowestMs}, {"chunked_ms", chunkedMs}, {"whole_ms", wholeMs}};
    }

    QJsonObject floor(qint64 size, double wholeMs)
    {
        const bool isStepped = !m_runner.job().workload().step.isEmpty();
        if (isStepped)
            stepTo(size);
        const Field field = m_runner.fieldOf({m_values, m_values, Slice()});
        const Trial middle{m_values, m_values, Slice{field.groups / 2, 1, 1}};
        m_runner.launch(middle);
        QJsonObject result{{"one_group_ms", m_runner.launch(middle)}};
        const qint64 groupSize = product(m_range.local);
        if (const qint64 waves = qint64(double(field.groups) * longestSafeMs / wholeMs) / field.wave; waves > 0)
            result["chunked_ms"] = chunks(waves * field.wave * groupSize, field.groups * groupSize)["chunked_ms"];
        if (isStepped)
            result["next_size_down_ms"] = once(size - 1)["ms"];
        return result;
    }

private:
    /// To the largest value up to `size` that the job allows.
    qint64 stepTo(qint64 size)
    {
        const KernelJob& job = m_runner.job();
        const Parameter stepped = *std::ranges::find(job.source().parameters(), job.workload().step, &Parameter::name);
        return m_values[stepped.name] = parameterAxis(job, job.values(), stepped, size).roundDown(size);
    }

    KernelRunner m_runner;
    Values m_values;
    protocol::Range m_range;
};

QJsonObject run(const QStringList& words)
{
    const SweepRequest request{.api = words.value(2), .workload = findWorkload(words.value(1))};
    const auto [device, runtime] = choicesFor(request, Machine().survey()).first();
    if (runtime.watchdog.state != WatchdogState::Off || runtime.watchdog.shortestMs)
        throw Failure("Long launches run only where the watchdog is known to be off.");

    const std::atomic_bool cancelled = false;
    WorkerProcess worker(cancelled);
    // With no room for warming up, each launch is made once.
    Testbed testbed{worker, cancelled, device, runtime, {.killMs = 3 * limitMs}};
    QJsonObject result;
    const double ms = wallMs([&] {
        LongLaunches launches(testbed, request.workload);
        const qint64 size = words.value(4).toLongLong();
        result = words.value(3) == "once"    ? launches.once(size)
                 : words.value(3) == "usual" ? launches.usual()
                 : words.value(3) == "floor" ? launches.floor(size, words.value(5).toDouble())
                                             : launches.chunks(size, words.value(5).toLongLong());
    });
    result["wall_ms"] = ms;
    return result;
}

} // namespace
} // namespace tdr

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    try {
        std::puts(tdr::json::compact(tdr::run(QCoreApplication::arguments())).constData());
        return 0;
    } catch (const tdr::Failure& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
