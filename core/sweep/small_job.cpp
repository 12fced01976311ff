#include "core/sweep/small_job.h"

#include "core/base/files.h"
#include "core/sweep/ramps.h"
#include "core/workload/source_hints.h"

namespace tdr {
namespace {

constexpr qint64 fewestGroups = 8;
constexpr double quickBytes = 16 * mebibyte;

qint64 groupsAt(const KernelJob& job, const Values& values)
{
    return product(job.range(values).groups);
}

Values halved(const KernelJob& job, Values values)
{
    for (const Parameter& parameter : job.lowerable()) {
        const Axis axis = parameterAxis(job, values, parameter, parameter.value);
        const qint64 half = std::max(axis.first, axis.roundDown(values[parameter.name] / 2));
        Values lower = values;
        lower[parameter.name] = std::min(half, values[parameter.name]);
        if (job.allows(lower) && groupsAt(job, lower) >= std::min(fewestGroups, groupsAt(job, values)))
            values = lower;
    }
    return values;
}

/// A kernel that can tell the range only by what it is passed is timed in the job's own, which spares a build.
double oneGroupMs(KernelRunner& runner, const Values& values)
{
    const KernelJob& job = runner.job();
    const bool seesRange =
        job.source().namesRangeSize() || includesOwnFiles(job.source()) || memoryTellsApart(job, job.values(), values);
    return runner.launch({seesRange ? values : job.values(), values, Slice()});
}

/// A kernel may share a fixed amount of work among however many groups there are. So the groups are never made
/// fewer, in one go, by more than one halving or than the time of one group allows.
Values smallValues(KernelRunner& runner, double groupMs, double targetMs)
{
    const KernelJob& job = runner.job();
    // Up to a wave, so that it still fills a large device.
    const qint64 enoughGroups = std::max<qint64>(256, runner.fieldOf({job.values(), job.values(), Slice()}).wave);
    const auto isSmall = [&](const Values& values) {
        return groupsAt(job, values) <= enoughGroups && memoryBytesAt(job, values) <= quickBytes;
    };
    Values measured = job.values();
    Values values = measured;
    while (!isSmall(values)) {
        const Values lower = halved(job, values);
        if (lower == values)
            break;
        const bool isTooFar = groupMs * double(groupsAt(job, measured)) > targetMs * double(groupsAt(job, lower));
        if (isTooFar && values != measured) {
            const double ms = oneGroupMs(runner, values);
            if (ms > 1.5 * groupMs && ms > targetMs / 8)
                return ms > targetMs ? measured : values;
            groupMs = ms;
            measured = values;
        } else {
            values = lower;
        }
    }
    return values;
}

} // namespace

std::optional<SmallJob> findSmallJob(KernelRunner& runner, double groupMs, double targetMs)
{
    const KernelJob& job = runner.job();
    const Values values = smallValues(runner, groupMs, targetMs);
    if (memoryBytesAt(job, values) > mostSmallJobBytes)
        return std::nullopt;
    const qint64 groups = groupsAt(job, values);
    const Climb sizes = climbSpread(runner, values, values, 1, targetMs);
    const Slice safe = spread(groups, sizes.best ? qint64(sizes.best->size) : 1);
    return SmallJob{values, safe, safe.count == groups && runner.limits().whyNoGrid(job.range(values)).isEmpty()};
}

} // namespace tdr
