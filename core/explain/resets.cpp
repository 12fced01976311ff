#include "core/explain/resets.h"

#include "core/explain/incident.h"

#include <QDateTime>
#include <QHash>

#include <algorithm>

namespace tdr::explain {
namespace {

constexpr double sameResetSeconds = 30;
constexpr double sameBurstSeconds = 1.5;
constexpr double minute = 60;
// amdgpu waits up to a minute before it calls a faulted job hung.
constexpr double faultToResetSeconds = 90;

struct Group {
    Reset reset;
    bool isReset = false;
    double last = 0;
    QHash<QString, double> lastOfKind;
};

bool agree(const QString& left, const QString& right)
{
    return left.isEmpty() || right.isEmpty() || left == right;
}

bool belongs(const LogRecord& record, const Group& group)
{
    if (!agree(record.details.pciAddress, group.reset.pciAddress) || !agree(record.details.driver, group.reset.driver))
        return false;
    const double since = record.seconds - group.last;
    if (!group.isReset)
        return since <= faultToResetSeconds;
    if (record.roughTime)
        return since <= minute + sameResetSeconds;
    const bool repeats = record.seconds - group.lastOfKind.value(record.kind, record.seconds) > sameBurstSeconds;
    // A fault after a reset is over is the start of the next one.
    return since <= (record.isReset ? sameResetSeconds : sameBurstSeconds) && !(record.isReset && repeats);
}

void add(const LogRecord& record, Group& group)
{
    Reset& reset = group.reset;
    if (record.isReset && !group.isReset) {
        const double seconds = record.seconds - (record.roughTime ? minute : 0);
        reset.time = QDateTime::fromSecsSinceEpoch(qint64(seconds)).toUTC().toString(Qt::ISODate);
        group.isReset = true;
    }
    const bool settles = reset.cause == Cause::Ambiguous && record.details.cause != Cause::Ambiguous;
    if (reset.evidence.isEmpty() || settles || (record.outranks && reset.cause == Cause::Timeout)) {
        reset.cause = record.details.cause;
        reset.evidence = record.details.evidence;
        reset.rule = record.details.rule;
    }
    for (const auto detail : {&Reset::pciAddress, &Reset::driver, &Reset::program}) {
        if ((reset.*detail).isEmpty())
            reset.*detail = record.details.*detail;
    }
    if (!record.roughTime || group.lastOfKind.isEmpty())
        group.last = record.seconds;
    group.lastOfKind.insert(record.kind, record.seconds);
}

} // namespace

std::optional<LogRecord> recordOf(const Hit& hit, double seconds)
{
    const Rule& rule = *hit.rule;
    const bool isFault = strengthOf(rule) == Strength::Proof && !rule.driver.isEmpty();
    if (!rule.systemLog || !(rule.reset || isFault))
        return std::nullopt;
    return LogRecord{.seconds = seconds,
                     .isReset = rule.reset,
                     .outranks = rule.weight == Weight::Outranks,
                     .kind = rule.id,
                     .details = {.pciAddress = pciAddressIn(hit.text),
                                 .driver = rule.driver,
                                 .program = hit.process,
                                 .cause = *rule.cause,
                                 .evidence = hit.text,
                                 .rule = rule.id}};
}

QList<Reset> foldIntoResets(QList<LogRecord> records)
{
    // A rough time counts from the end of its minute, so that it joins the exact records of the same reset.
    for (LogRecord& record : records)
        record.seconds += record.roughTime ? minute : 0;
    std::ranges::stable_sort(records, {}, &LogRecord::seconds);

    constexpr qsizetype interleavedGpus = 16;
    QList<Group> groups;
    for (const LogRecord& record : std::as_const(records)) {
        const auto oldest = groups.rbegin() + std::min(groups.size(), interleavedGpus);
        const auto found =
            std::find_if(groups.rbegin(), oldest, [&](const Group& each) { return belongs(record, each); });
        add(record, found == oldest ? groups.emplace_back() : *found);
    }
    QList<Reset> resets;
    for (const Group& group : std::as_const(groups)) {
        if (group.isReset)
            resets.prepend(group.reset);
    }
    std::ranges::stable_sort(resets, std::greater(), &Reset::time);
    return resets;
}

} // namespace tdr::explain
