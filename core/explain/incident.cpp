#include "core/explain/incident.h"

#include <QSet>

#include <algorithm>
#include <ranges>

namespace tdr::explain {
namespace {

// A fault can take a minute to become a timeout, and a failed reset a few more to become a restart.
constexpr double quietSeconds = 300;

bool isLater(const Hit& hit, const Hit& above)
{
    // Time since boot starts again, and a stamp without a year wraps, so there the text's order has to do.
    const bool bothDated = hit.stamp->kind == Stamp::Dated && above.stamp->kind == Stamp::Dated;
    return !bothDated || hit.stamp->seconds >= above.stamp->seconds;
}

/// Takes out of `incident` what one log's clock puts at another time, and sorts the rest by that clock.
void narrow(Incident& incident, bool systemLog)
{
    const auto isStamped = [&](const Hit& hit) {
        return hit.rule->systemLog == systemLog && hit.stamp && strengthOf(*hit.rule) != Strength::None;
    };
    std::optional<Hit> latest;
    for (const Hit& hit : std::as_const(incident.hits)) {
        if (!isStamped(hit))
            continue;
        const Strength toBeat = latest ? strengthOf(*latest->rule) : Strength::None;
        if (strengthOf(*hit.rule) > toBeat || (strengthOf(*hit.rule) == toBeat && isLater(hit, *latest)))
            latest = hit;
    }
    if (!latest)
        return;

    const auto onClock = [&](const Hit& hit) { return isStamped(hit) && hit.stamp->kind == latest->stamp->kind; };
    QList<Hit> sorted;
    std::ranges::copy_if(incident.hits, std::back_inserter(sorted), onClock);
    std::ranges::stable_sort(
        sorted, [](const Hit& left, const Hit& right) { return left.stamp->seconds < right.stamp->seconds; });
    double from = latest->stamp->seconds;
    double to = from;
    for (const Hit& hit : sorted | std::views::reverse) {
        if (hit.stamp->seconds >= from - quietSeconds)
            from = std::min(from, hit.stamp->seconds);
    }
    for (const Hit& hit : std::as_const(sorted)) {
        if (hit.stamp->seconds <= to + quietSeconds)
            to = std::max(to, hit.stamp->seconds);
    }

    QList<Hit> kept;
    auto next = sorted.cbegin();
    for (const Hit& place : std::as_const(incident.hits)) {
        const Hit& hit = onClock(place) ? *next++ : place;
        const bool apart = onClock(hit) && (hit.stamp->seconds < from || hit.stamp->seconds > to);
        (apart ? incident.others : kept) << hit;
    }
    incident.hits = kept;
}

const Hit* decidingProof(const QList<const Hit*>& proofs)
{
    const auto first = [&](const auto& wanted) -> const Hit* {
        const auto found = std::ranges::find_if(proofs, [&](const Hit* hit) { return wanted(*hit->rule); });
        return found == proofs.end() ? nullptr : *found;
    };
    if (const Hit* outranking = first([](const Rule& rule) { return rule.weight == Weight::Outranks; }))
        return outranking;
    const Hit* timeout = first([](const Rule& rule) { return rule.cause == Cause::Timeout; });
    if (!timeout)
        return proofs.first();

    // People paste a program's output and the system's log in either order, so a fault is set against the timeouts
    // of its own log only. Allocations fail after a reset, and a launch that was refused cannot hang.
    QSet<bool> logsWithTimeout;
    for (const Hit* hit : proofs) {
        const Cause cause = *hit->rule->cause;
        if (cause == Cause::Timeout)
            logsWithTimeout << hit->rule->systemLog;
        const bool isFault = cause == Cause::MemoryFault || cause == Cause::Hardware;
        if (isFault ? !logsWithTimeout.contains(hit->rule->systemLog)
                    : cause == Cause::OutOfMemory && logsWithTimeout.isEmpty())
            return hit;
    }
    return timeout;
}

} // namespace

Strength strengthOf(const Rule& rule)
{
    if (rule.weight == Weight::Nothing)
        return Strength::None;
    if (rule.weight == Weight::Guess)
        return Strength::Guess;
    if (rule.weight == Weight::Hint)
        return Strength::Hint;
    if (rule.cause == Cause::Unrelated)
        return Strength::OtherFailure;
    return rule.cause == Cause::Ambiguous ? Strength::Symptom : Strength::Proof;
}

Incident latestIncident(const QList<Hit>& hits)
{
    Incident incident{.hits = hits};
    narrow(incident, true);
    narrow(incident, false);
    return incident;
}

const Hit* decidingHit(const QList<Hit>& incident)
{
    Strength best = Strength::Guess;
    QList<const Hit*> strongest;
    for (const Hit& hit : incident) {
        if (strengthOf(*hit.rule) > best) {
            best = strengthOf(*hit.rule);
            strongest.clear();
        }
        if (strengthOf(*hit.rule) == best)
            strongest << &hit;
    }
    if (best == Strength::Proof)
        return decidingProof(strongest);
    // Among hints, one that says something definite beats "some GPU call failed", which beats "something else did".
    const auto vagueness = [](const Hit* hit) {
        return hit->rule->cause == Cause::Unrelated ? 2 : int(hit->rule->cause == Cause::Ambiguous);
    };
    const auto plainest = std::ranges::min_element(
        strongest, [&](const Hit* left, const Hit* right) { return vagueness(left) < vagueness(right); });
    return strongest.isEmpty() ? nullptr : *plainest;
}

} // namespace tdr::explain
