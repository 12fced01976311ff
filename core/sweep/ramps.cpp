#include "core/sweep/ramps.h"

namespace tdr {

Values valuesAt(const KernelJob& job, const QString& parameter, qint64 value)
{
    Values values = job.values();
    values[parameter] = value;
    return values;
}

double memoryBytesAt(const KernelJob& job, const Values& values)
{
    return memoryBytes(job.arguments(values, values));
}

bool memoryTellsApart(const KernelJob& job, const Values& first, const Values& second)
{
    const auto visibleAt = [&](const Values& values) {
        QList<MemorySpec> visible;
        for (const Argument& argument : job.arguments(values, values))
            visible += argument.memory;
        for (MemorySpec& spec : visible) {
            if (spec.kind == MemoryKind::Buffer)
                spec.shape.clear();
        }
        return visible;
    };
    return visibleAt(first) != visibleAt(second);
}

Axis parameterAxis(const KernelJob& job, const Values& values, const Parameter& parameter, qint64 last)
{
    const auto nearest = [&job, values, parameter](qint64 from, qint64 direction) {
        // A group is never wider than this, so a whole number of them is never further away.
        constexpr int mostTries = 4096;
        Values tried = values;
        qint64& value = tried[parameter.name];
        value = (direction > 0 ? ceilDiv(from, parameter.multiple) : from / parameter.multiple) * parameter.multiple;
        for (int tries = 0; tries < mostTries && value > 0; ++tries, value += direction * parameter.multiple) {
            if (job.allows(tried))
                return value;
        }
        return qint64(0);
    };
    // A large size does not start at 1, where kernels that subtract a border from it would wrap round.
    const qint64 first = nearest(std::clamp<qint64>(last / 64, 1, 16), 1);
    return {
        .first = first > 0 && first < last ? first : last,
        .last = last,
        .growth = Growth::AnyPower,
        .roundDown = [=](qint64 size) { return size < first ? 0 : nearest(size, -1); },
        .roundUp = [=](qint64 size) { return nearest(size, 1); },
        .isSlowToStep = job.source().definesUse(parameter.name),
    };
}

Scouting scoutJob(KernelRunner& runner, const Values& values, double targetMs)
{
    // Each is raised while the later ones are still small, so those are the values that it must go with.
    QList<Ramp> ramps;
    Values lowered = values;
    for (QList<Parameter> left = runner.job().lowerable(); !left.isEmpty();) {
        const Parameter parameter = left.takeLast();
        ramps.prepend({parameter.name, parameterAxis(runner.job(), lowered, parameter, values[parameter.name])});
        lowered[parameter.name] = ramps.first().axis.first;
    }
    return scout(runner.fieldOf({values, values, Slice()}), values, ramps, targetMs,
                 [&](const Values& scalars, const Slice& slice) { return runner.launch({values, scalars, slice}); });
}

Climb climbSpread(KernelRunner& runner, const Values& sizes, const Values& scalars, qint64 firstCount, double targetMs)
{
    const Trial trial{sizes, scalars, Slice()};
    const qint64 groups = runner.fieldOf(trial).groups;
    const qint64 last = std::min(groups, runner.kernelFor(trial).maxGroupsInRow);
    // Only some counts cover the range with a prime stride.
    const Axis axis{
        .first = spread(groups, std::min(firstCount, last)).count,
        .last = last,
        .roundDown = [=](qint64 count) { return count < 1 ? 0 : spread(groups, count).count; },
        .roundUp =
            [=](qint64 count) {
                qint64 wanted = count;
                while (wanted < groups && spread(groups, wanted).count < count)
                    wanted += ceilDiv(wanted, 4);
                return spread(groups, wanted).count;
            },
    };
    return climb(axis, targetMs, [&](qint64 count) { return runner.launch({sizes, scalars, spread(groups, count)}); });
}

} // namespace tdr
