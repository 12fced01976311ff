#include "core/explain/hits.h"

#include <algorithm>

namespace tdr::explain {
namespace {

// An event's date stands this many lines above its message at most, and a driver names the process this many below.
constexpr size_t eventHeaderLines = 12;
constexpr size_t blameLines = 3;
constexpr size_t excerptMargin = 200;

QString textOf(const Passage& passage, Span span)
{
    return QString::fromUtf8(passage.text.data() + span.begin, qsizetype(span.end - span.begin));
}

Span spanOfLines(const Passage& passage, size_t first, size_t last)
{
    const size_t next = last + 1 < passage.lines.size() ? passage.lines[last + 1].offset : passage.text.size();
    return {passage.lines[first].offset, next - 1};
}

std::optional<Stamp> stampAtOrAbove(const Passage& passage, size_t line, size_t reach)
{
    for (size_t above = 0; above <= std::min(line, reach); ++above) {
        if (const auto stamp = stampIn(textOf(passage, spanOfLines(passage, line - above, line - above))))
            return stamp;
    }
    return std::nullopt;
}

QString excerpt(const Passage& passage, Span lines, Span match)
{
    const Span shown{match.begin - std::min(match.begin - lines.begin, excerptMargin),
                     std::min(lines.end, match.end + excerptMargin)};
    const QString ellipsis = QStringLiteral("…");
    return (shown.begin > lines.begin ? ellipsis : QString()) + textOf(passage, shown).simplified() +
           (shown.end < lines.end ? ellipsis : QString());
}

Hit hitAt(const Passage& passage, const Rule& rule, Span match)
{
    const size_t first = lineAt(passage, match.begin);
    const size_t last = lineAt(passage, match.end - 1);
    Hit hit{.rule = &rule,
            .firstLine = passage.lines[first].number,
            .lastLine = passage.lines[last].number,
            .text = excerpt(passage, spanOfLines(passage, first, last), match)};
    const size_t wrappedReach = rule.systemLog ? 2 : 0;
    hit.stamp =
        stampAtOrAbove(passage, first, rule.systemLog && rule.os == "windows" ? eventHeaderLines : wrappedReach);
    if (rule.systemLog)
        hit.process = processIn(textOf(passage, spanOfLines(passage, first, last + blameLines)));
    return hit;
}

bool anyWithin(const std::vector<Span>& spans, Span match, size_t distance)
{
    return std::ranges::any_of(
        spans, [&](Span span) { return span.begin < match.end + distance && match.begin < span.end + distance; });
}

std::vector<Span> spansOf(const Passage& passage, const std::function<bool(const Rule&)>& wanted)
{
    std::vector<Span> all;
    for (const Rule* rule : passage.rules) {
        if (!wanted(*rule))
            continue;
        const std::vector<Span> spans = Rulebook::builtIn().locate(*rule, passage.text);
        all.insert(all.end(), spans.begin(), spans.end());
    }
    return all;
}

} // namespace

bool mayHit(const Rule& rule, const Passage& passage)
{
    const auto isItsClue = [&](const Rule* clue) { return clue->id == rule.nearClue; };
    return rule.cause && (rule.nearClue.isEmpty() || std::ranges::any_of(passage.rules, isItsClue));
}

QList<Hit> hitsIn(const Passage& passage)
{
    const auto hidden = spansOf(passage, [](const Rule& rule) { return rule.weight == Weight::Nothing; });
    std::vector<std::pair<Span, const Rule*>> found;
    for (const Rule* rule : passage.rules) {
        if (!mayHit(*rule, passage))
            continue;
        const auto clues = spansOf(passage, [&](const Rule& clue) { return clue.id == rule->nearClue; });
        const size_t reach = rule->within ? size_t(*rule->within) : Scanner::contextBytes;
        for (const Span match : Rulebook::builtIn().locate(*rule, passage.text)) {
            const bool own = passage.own.begin <= match.begin && match.begin < passage.own.end;
            const bool supported = rule->nearClue.isEmpty() || anyWithin(clues, match, reach);
            if (own && supported && (rule->weight == Weight::Nothing || !anyWithin(hidden, match, 0)))
                found.emplace_back(match, rule);
        }
    }
    std::ranges::stable_sort(found,
                             [](const auto& left, const auto& right) { return left.first.begin < right.first.begin; });
    QList<Hit> hits;
    for (const auto& [match, rule] : found)
        hits << hitAt(passage, *rule, match);
    return hits;
}

QList<Hit> hitsIn(const QString& text)
{
    QList<Hit> hits;
    Scanner scanner([&](const Passage& passage) { hits += hitsIn(passage); });
    scanner.feed(text.toStdString());
    scanner.finish();
    return hits;
}

} // namespace tdr::explain
