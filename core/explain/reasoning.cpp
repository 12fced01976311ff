#include "core/explain/reasoning.h"

#include "core/base/text.h"
#include "core/explain/incident.h"

#include <QHash>
#include <QSet>

#include <algorithm>

namespace tdr::explain {
namespace {

constexpr qsizetype mostMarkedLines = 10;

QString translated(const QString& sentence)
{
    return tr(sentence.toUtf8().constData());
}

bool shows(const QList<Hit>& hits, Cause cause)
{
    return std::ranges::any_of(
        hits, [&](const Hit& hit) { return hit.rule->cause == cause && strengthOf(*hit.rule) == Strength::Proof; });
}

QString answerFor(const Hit* deciding, const QList<Hit>& incident)
{
    if (!deciding)
        return tr("Nothing in this text shows a GPU timeout, or any other GPU failure that tdrscope knows.");
    const auto notTimeout = [&](const QString& reason) {
        return shows(incident, Cause::Timeout)
                   ? tr("The timeout in this text is most likely a side effect: %1.").arg(reason)
                   : tr("This was not a timeout: %1.").arg(reason);
    };
    switch (*deciding->rule->cause) {
    case Cause::Timeout:
        return tr("This was a GPU timeout: the GPU was busy with one piece of work for too long, so the system's "
                  "watchdog stopped it.");
    case Cause::MemoryFault:
        return notTimeout(tr("the GPU was told to do something invalid, such as use memory that is not the program's"));
    case Cause::OutOfMemory:
        return notTimeout(tr("memory ran out"));
    case Cause::LaunchConfig:
        return notTimeout(tr("the GPU refused the launch's size or arguments, so it never ran"));
    case Cause::Hardware:
        return notTimeout(tr("the card, its firmware or its connection failed"));
    case Cause::Unrelated:
        return tr("This was not a GPU timeout: the text shows a different kind of failure.");
    case Cause::Ambiguous:
        break;
    }
    return tr("This text cannot tell a GPU timeout from other failures, but the first check below can.");
}

/// A line or two for each rule that matched, the most telling first while there is room.
QList<MarkedLine> markedLines(const Hit* deciding, const Incident& incident)
{
    QList<MarkedLine> lines;
    QHash<const Rule*, int> shown;
    const auto mark = [&](const Hit& hit, LineRole role, const QString& note = {}) {
        const bool taken = std::ranges::any_of(lines, [&](const MarkedLine& line) {
            return line.first == hit.firstLine && (line.text == hit.text || line.last != hit.lastLine);
        });
        if (taken || lines.size() == mostMarkedLines || shown[hit.rule] >= (role == LineRole::Decides ? 2 : 1))
            return;
        ++shown[hit.rule];
        lines << MarkedLine{hit.firstLine, hit.lastLine, hit.text, role, note + translated(hit.rule->meaning)};
    };
    if (deciding)
        mark(*deciding, LineRole::Decides);
    for (const Strength strength : {Strength::Proof, Strength::Symptom, Strength::OtherFailure, Strength::None}) {
        for (const Hit& hit : incident.hits) {
            if (strengthOf(*hit.rule) != strength)
                continue;
            if (strength == Strength::None)
                mark(hit, LineRole::ProvesNothing);
            else if (hit.rule->cause == deciding->rule->cause)
                mark(hit, LineRole::Decides);
            else
                mark(hit, LineRole::Related);
        }
    }
    for (const Hit& hit : incident.others) {
        if (strengthOf(*hit.rule) == Strength::Proof)
            mark(hit, LineRole::Related, tr("A separate failure, at another time. "));
    }
    std::ranges::stable_sort(lines, {}, &MarkedLine::first);
    return lines;
}

QString systemOf(const QList<Hit>& hits, const std::vector<const Rule*>& clues)
{
    for (const Hit& hit : hits) {
        if (!hit.rule->os.isEmpty() && strengthOf(*hit.rule) >= Strength::Symptom)
            return hit.rule->os;
    }
    const auto clue = std::ranges::find_if(clues, [](const Rule* each) { return !each->os.isEmpty(); });
    return clue == clues.end() ? QString() : (*clue)->os;
}

const Rule* firstProgram(const std::vector<const Rule*>& rules)
{
    const auto found = std::ranges::find_if(rules, [](const Rule* rule) { return !rule->program.isEmpty(); });
    return found == rules.end() ? nullptr : *found;
}

/// A system log mentions many programs, so where it is all there is, only the one that the driver blames counts.
const Rule* programOf(const QList<Hit>& hits, const std::vector<const Rule*>& clues)
{
    const auto blames = [](const Hit& hit) { return !hit.process.isEmpty(); };
    const auto blaming = std::ranges::find_if(hits, blames);
    const bool onlySystemLog = std::ranges::all_of(hits, [](const Hit& hit) { return hit.rule->systemLog; });
    if (blaming == hits.end() || !onlySystemLog)
        return firstProgram(clues);
    return firstProgram(Rulebook::builtIn().matching(blaming->process.toStdString()));
}

QStringList generalSteps(const Diagnosis& diagnosis, const QList<Hit>& hits, const std::vector<const Rule*>& clues,
                         QSet<QString> coveredTopics)
{
    QSet<QString> seen{QString()};
    for (const Hit& hit : hits)
        seen << hit.rule->id;
    for (const Rule* clue : clues)
        seen << clue->id;
    QStringList steps;
    for (const Remedy& step : Rulebook::builtIn().steps()) {
        if (step.cause == diagnosis.cause && !coveredTopics.contains(step.topic) && seen.contains(step.with) &&
            (step.os.isEmpty() || step.os == diagnosis.os)) {
            coveredTopics << step.topic;
            steps << translated(step.say);
        }
    }
    return steps;
}

QStringList nextSteps(const Diagnosis& diagnosis, const Rule& deciding, const Rule* program, const QList<Hit>& hits,
                      const std::vector<const Rule*>& clues)
{
    QStringList steps;
    if (!deciding.next.isEmpty())
        steps << translated(deciding.next);
    else if (program && diagnosis.cause == Cause::Timeout)
        steps << translated(program->shorten);
    else if (program && diagnosis.cause == Cause::OutOfMemory && !program->shrink.isEmpty())
        steps << translated(program->shrink);
    steps += generalSteps(diagnosis, hits, clues, steps.isEmpty() ? QSet<QString>() : QSet<QString>{"first"});
    if (program && diagnosis.cause == Cause::Ambiguous)
        steps << tr("If it turns out to be a timeout: %1").arg(translated(program->shorten));
    return steps;
}

} // namespace

Diagnosis diagnose(const QList<Hit>& hits, const std::vector<const Rule*>& clues, const QString& knownOs)
{
    const Incident incident = latestIncident(hits);
    const Hit* deciding = decidingHit(incident.hits);
    const Rule* program = programOf(incident.hits, clues);
    Diagnosis diagnosis{.cause = deciding ? *deciding->rule->cause : Cause::Unrelated,
                        .answer = answerFor(deciding, incident.hits),
                        .lines = markedLines(deciding, incident),
                        .os = knownOs.isEmpty() ? systemOf(incident.hits, clues) : knownOs,
                        .program = program ? program->program : QString()};
    for (const MarkedLine& line : std::as_const(diagnosis.lines)) {
        if (line.role == LineRole::Decides)
            diagnosis.evidence << line.text;
    }
    diagnosis.nextSteps = nextSteps(diagnosis, deciding ? *deciding->rule : Rule(), program, incident.hits, clues);
    return diagnosis;
}

} // namespace tdr::explain
