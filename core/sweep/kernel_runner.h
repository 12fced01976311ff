#pragma once

#include "core/machine/worker_process.h"
#include "core/sweep/safety.h"
#include "core/sweep/slices.h"
#include "core/workload/device_limits.h"

namespace tdr {

/// The device that a sweep runs on, and what has been seen on it by every kernel of the sweep.
struct Testbed {
    WorkerProcess& worker;
    const std::atomic_bool& cancelled;
    Device device;
    Runtime runtime;
    Safety safety;

    double longestLaunchMs = 0;
    bool usedWallClock = false;
};

/// One launch to make.
struct Trial {
    /// The range and the memory come from `sizes`; values passed to the kernel and defines from `scalars`.
    Values sizes;
    Values scalars;
    /// Absent for the whole range, launched with the source as it is.
    std::optional<Slice> slice;
    /// The slice is the first rows of the range at `scalars`, launched as a smaller range of the source as it is.
    bool isShrunk = false;
    /// A workload's check holds for every step of a parameter, but not for samples in the buffers of a larger one.
    bool isChecked = true;
};

struct TimedTrial {
    Trial trial;
    double ms = 0;
};

/// A launch reported success, but its output was not what the host expected.
class WrongOutput : public Failure {
public:
    WrongOutput(const QString& message, double ms) : Failure(message), launchMs(ms) {}

    double launchMs;
};

/// An extra measurement that cannot be made is left out. One that loses a launch still ends the sweep.
auto ifPossible(const auto& measure) -> decltype(measure())
{
    try {
        return measure();
    } catch (const WorkerFailure& failure) {
        if (failure.launchMs || failure.kind == WorkerFailure::Kind::Cancelled)
            throw;
        return {};
    } catch (const WrongOutput&) {
        throw;
    } catch (const Failure&) {
        return {};
    }
}

/// The source's kernels. Throws a Failure that holds the compiler's messages.
QList<KernelSignature> inspectSource(WorkerProcess& worker, const QString& address, const KernelSource& source);

/// Builds and launches one job's kernel in the worker.
class KernelRunner {
public:
    /// Compiles the source to find the kernel, and checks the description against it.
    static KernelRunner open(Testbed& testbed, const Workload& workload);
    KernelRunner(Testbed& testbed, KernelJob job);

    [[nodiscard]] Testbed& testbed() const { return m_testbed; }
    [[nodiscard]] const KernelJob& job() const { return m_job; }
    [[nodiscard]] const DeviceLimits& limits() const { return m_limits; }
    [[nodiscard]] const QList<TimedTrial>& history() const { return m_history; }

    /// Throws a Failure when the job does not fit on the device.
    void requireRoom(const Values& values) const;

    protocol::BuiltKernel kernelFor(const Trial& trial);
    Field fieldOf(const Trial& trial);

    /// A kernel that asks for the range's size may share all its work among a smaller one, so it is never given one.
    [[nodiscard]] bool canShrinkRange(const Values& sizes) const;
    /// Up to `count` of the first groups, without the prelude. Its launch throws a Failure if an included file asks.
    [[nodiscard]] Trial firstGroups(const Values& sizes, const Values& scalars, qint64 count) const;
    /// A kernel need not guard against places outside the size that it is passed, where `n - x` is negative. So when
    /// the scalars are those of a smaller range, the slice's groups are moved into it.
    [[nodiscard]] std::optional<qint64> squeezeOf(const Trial& trial) const;

    /// Launches, waits, and checks the output where the workload says what it must be.
    double launch(const Trial& trial, protocol::Refill refill = protocol::Refill::WhereCheap);

private:
    KernelRunner(Testbed& testbed, KernelJob job, DeviceLimits limits);

    [[nodiscard]] protocol::Program programFor(const Trial& trial) const;
    double timeOf(const protocol::Launch& request);
    void checkOutput(const QList<Argument>& arguments, Values values, double ms);

    Testbed& m_testbed;
    KernelJob m_job;
    DeviceLimits m_limits;
    QList<std::pair<protocol::Build, protocol::BuiltKernel>> m_kernels;
    QList<int> m_warmKernels;
    QList<TimedTrial> m_history;
};

} // namespace tdr
