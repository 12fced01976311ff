#include "core/workload/device_limits.h"

#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/base/units.h"

#include <algorithm>
#include <limits>

namespace tdr {
namespace {

// The driver and the kernel's own stacks need some too.
constexpr double usableShare = 0.95;

QString whyNoTexture(const DeviceLimits& limits, const QString& name, const MemorySpec& memory)
{
    if (memory.type.scalarBytes() > 4 || !QList{1, 2, 4}.contains(memory.type.lanes))
        return tr("The texture %1 must have 1, 2 or 4 channels of at most 32 bits.").arg(name);
    const qint64 most = limits.capacity.textureSides.value(memory.shape.size() - 1);
    if (*std::ranges::max_element(memory.shape) > most)
        return tr("The texture %1 can be at most %2 elements long on this device.")
            .arg(name, formatCount(double(most)));
    return {};
}

QString whyNoMemory(const DeviceLimits& limits, const QList<Argument>& arguments, double localBytes, double budget)
{
    for (const Argument& argument : arguments) {
        for (const MemorySpec& memory : argument.memory) {
            if (memory.kind == MemoryKind::Local) {
                localBytes += double(memory.bytes());
            } else if (memory.bytes() > limits.runtime.maxBufferBytes) {
                return tr("The buffer %1 needs %2, and the largest that this device allows is %3.")
                    .arg(argument.name, formatBytes(double(memory.bytes())),
                         formatBytes(double(limits.runtime.maxBufferBytes)));
            } else if (memory.kind != MemoryKind::Buffer) {
                if (QString why = whyNoTexture(limits, argument.name, memory); !why.isEmpty())
                    return why;
            }
        }
    }
    if (localBytes > double(limits.capacity.localBytes)) {
        return tr("Each group needs %1 of local or shared memory, and this device has %2.")
            .arg(formatBytes(localBytes), formatBytes(double(limits.capacity.localBytes)));
    }
    if (memoryBytes(arguments) > budget)
        return tr("The buffers need more than the %1 of memory that can be used on this device.")
            .arg(formatBytes(budget));
    return {};
}

QString whyNoGroup(const Runtime& runtime, const protocol::Range& range)
{
    for (qsizetype axis = 0; axis < range.local.size(); ++axis) {
        if (range.local[axis] > runtime.maxGroupShape.value(axis) || product(range.local) > runtime.maxGroupSize) {
            return tr("A group on this device has at most %1 work-items, and at most %2 along %3.")
                .arg(formatCount(double(runtime.maxGroupSize)), formatCount(double(runtime.maxGroupShape.value(axis))),
                     QChar('x' + int(axis)));
        }
        if (range.groups[axis] > std::numeric_limits<qint32>::max())
            return tr("A range can have at most 2,147,483,647 groups along each dimension.");
    }
    return {};
}

} // namespace

double memoryBytes(const QList<Argument>& arguments)
{
    double bytes = 0;
    for (const Argument& argument : arguments) {
        for (const MemorySpec& memory : argument.memory)
            bytes += memory.kind == MemoryKind::Local ? 0 : double(memory.bytes());
    }
    return bytes;
}

QString DeviceLimits::whyNoRoom(const KernelJob& job, const Values& values) const
{
    try {
        const protocol::Range range = job.range(values);
        // A built-in workload's small output comes on top of a buffer that takes all that is spare.
        const double budget =
            job.workload().synthetic ? 1.01 * double(spareBytes()) : usableShare * double(capacity.freeBytes);
        const QString why = whyNoGroup(runtime, range);
        return why.isEmpty() ? whyNoMemory(*this, job.arguments(values, values), double(range.sharedBytes), budget)
                             : why;
    } catch (const UsageError& error) {
        return error.message();
    }
}

QString DeviceLimits::whyNoGrid(const protocol::Range& range) const
{
    for (qsizetype axis = 0; axis < range.groups.size(); ++axis) {
        if (range.groups[axis] > runtime.maxGroups.value(axis)) {
            return tr("One launch on this device can have at most %1 groups along %2.")
                .arg(formatCount(double(runtime.maxGroups.value(axis))), QChar('x' + int(axis)));
        }
    }
    return {};
}

} // namespace tdr
