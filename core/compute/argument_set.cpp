#include "core/compute/argument_set.h"

#include "core/base/failure.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compute/fill_pattern.h"
#include "core/compute/output_digest.h"

#include <QElapsedTimer>

#include <cstring>

namespace tdr {
namespace {

// Counters and flags are small, and a kernel that finds one already advanced may write out of bounds.
constexpr qint64 alwaysRefilledBytes = mebibyte / 16;
// A copy is GPU work too, and must not come near a watchdog on the slowest card.
constexpr qint64 longestCopyBytes = 128 * mebibyte;

} // namespace

QList<Argument> ArgumentSet::bind(QList<Argument> arguments, protocol::Refill refill)
{
    std::map<Key, Held> dropped = dropUnused(arguments);
    refillChanged(refill);
    for (Argument& argument : arguments) {
        for (const MemorySpec& spec : std::as_const(argument.memory)) {
            if (spec.kind == MemoryKind::Local)
                continue;
            const Key key{argument.name, spec.offset};
            if (!m_held.contains(key)) {
                const bool readOnly = argument.readOnly || argument.isConstant || spec.kind == MemoryKind::Texture;
                // A stepped buffer is made again for every step, and random values take longer than most launches.
                Held& before = dropped[key];
                const bool isResized = before.spec.fill == spec.fill && before.spec.type == spec.type;
                Held held{spec, readOnly, m_context.allocate(spec),
                          fillPattern(spec, isResized ? std::move(before.pattern) : QByteArray())};
                fill(held);
                m_held[key] = std::move(held);
            }
            const quint64 handle = m_held[key].memory->handle();
            std::memcpy(argument.bytes.data() + spec.offset, &handle, sizeof handle);
        }
    }
    return arguments;
}

std::map<ArgumentSet::Key, ArgumentSet::Held> ArgumentSet::dropUnused(const QList<Argument>& arguments)
{
    std::map<Key, Held> dropped;
    for (auto& [key, held] : m_held) {
        const auto uses = [&name = key.first, &spec = held.spec](const Argument& argument) {
            return argument.name == name && argument.memory.contains(spec);
        };
        if (std::ranges::none_of(arguments, uses))
            dropped[key] = {.spec = held.spec, .pattern = std::move(held.pattern)};
    }
    std::erase_if(m_held, [&](const auto& entry) { return dropped.contains(entry.first); });
    return dropped;
}

void ArgumentSet::refillChanged(protocol::Refill refill)
{
    if (refill == protocol::Refill::None)
        return;
    const bool all = refill == protocol::Refill::All || m_launchMsSinceRefill >= m_refillMs;
    QElapsedTimer timer;
    timer.start();
    for (auto& [key, held] : m_held) {
        if (!held.readOnly && (all || held.spec.bytes() <= alwaysRefilledBytes))
            fill(held);
    }
    if (all) {
        m_refillMs = double(timer.nsecsElapsed()) / 1e6;
        m_launchMsSinceRefill = 0;
    }
}

void ArgumentSet::fill(Held& held)
{
    held.memory->write(held.pattern);
    if (!isLinear(held.spec))
        return;
    const qint64 total = held.spec.bytes();
    const qint64 longest = std::max<qint64>(1, longestCopyBytes / held.pattern.size()) * held.pattern.size();
    for (qint64 filled = held.pattern.size(); filled < total;) {
        const qint64 bytes = std::min({filled, longest, total - filled});
        held.memory->repeat(bytes, filled);
        filled += bytes;
    }
}

QByteArray ArgumentSet::read(const QString& name)
{
    const auto found = m_held.find({name, 0});
    if (found == m_held.end())
        throw Failure(tr("There is no buffer %1 to check.").arg(name));
    return found->second.memory->read();
}

protocol::OutputDigest ArgumentSet::digest()
{
    protocol::OutputDigest all{.likeness = protocol::Likeness::Same};
    for (auto& [key, held] : m_held) {
        if (held.readOnly)
            continue;
        const QByteArray output = held.memory->read();
        const auto one = digestOutput(output, held.pattern, held.earlierOutput, held.spec.type);
        all = {all.touched || one.touched, all.hasNumbers || one.hasNumbers, std::max(all.likeness, one.likeness)};
        held.earlierOutput = output;
    }
    return all;
}

} // namespace tdr
