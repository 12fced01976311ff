#include "core/explain/rulebook.h"

#include "core/base/failure.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/text.h"

#include <QDir>
#include <QRegularExpression>

#include <re2/re2.h>
#include <re2/set.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace tdr::explain {
namespace {

struct RuleFile {
    QList<Rule> rules;
    QList<Remedy> steps;

    static void fields(auto& self, auto&& field)
    {
        field("rules", self.rules);
        field("steps", self.steps);
    }
};

Rulebook readBuiltIn()
{
    RuleFile all;
    for (const QFileInfo& info : QDir(":/rules").entryInfoList(QDir::Files, QDir::Name)) {
        const QJsonObject object = json::parseObject(readFile(info.filePath(), mebibyte), info.fileName());
        const auto file = json::read<RuleFile>(object, info.fileName(), json::UnknownFields::Refuse);
        all.rules += file.rules;
        all.steps += file.steps;
    }
    return {all.rules, all.steps};
}

/// Lets a pattern match however its words are joined (`launch timeout`, `LAUNCH_TIMEOUT`, `LaunchTimeout`), and
/// wherever a terminal or a forum broke the line. A wildcard stays within one line.
QStringList loosenedAlternatives(const QString& pattern)
{
    static const QRegularExpression token(
        R"((\(\?:|\{[\d,]+\}|\\b|[()|?*+.^$])|(\[\^(?:\\.|[^\]])+)\]|( )|(\[(?:\\.|[^\]])+\]|\\.|.)(?=([?*+{])?))");
    QStringList alternatives{QString()};
    int depth = 0;
    for (const QRegularExpressionMatch& each : token.globalMatch(pattern)) {
        const QStringView syntax = each.capturedView(1);
        depth += int(syntax.startsWith('(')) - int(syntax.startsWith(')'));
        QString& result = alternatives.last();
        if (depth == 0 && syntax.startsWith('|'))
            alternatives << QString();
        else if (each.hasCaptured(1))
            result += syntax;
        else if (each.hasCaptured(2))
            result += each.captured(2) + R"(\n])";
        else if (each.hasCaptured(3))
            result += R"((?:[\s_\\\xc2\xa0]*))";
        else if (each.hasCaptured(5))
            result += "(?:" + each.captured(4) + R"(\n?))";
        else
            result += each.captured(4) + R"(\n?)";
    }
    return alternatives;
}

std::string multiLine(const QString& expression)
{
    return "(?m)" + expression.toStdString();
}

RE2::Options matchingOptions()
{
    // Latin-1 means bytes, so that text in any code page, and broken UTF-8, still matches.
    RE2::Options options(RE2::Latin1);
    options.set_case_sensitive(false);
    options.set_never_capture(true);
    options.set_log_errors(false);
    options.set_max_mem(64 * mebibyte);
    return options;
}

} // namespace

struct Rulebook::Compiled {
    RE2::Set all{matchingOptions(), RE2::UNANCHORED};
    std::vector<const Rule*> ruleOfPattern;
    std::mutex mutex;
    /// Few rules match any one text, so each is compiled alone only when it is needed.
    std::map<const Rule*, RE2> single;
};

const Rulebook& Rulebook::builtIn()
{
    static const Rulebook rulebook = readBuiltIn();
    return rulebook;
}

Rulebook::Rulebook(QList<Rule> rules, QList<Remedy> steps)
    : m_rules(std::move(rules)), m_steps(std::move(steps)), m_compiled(std::make_unique<Compiled>())
{
    for (const Rule& rule : std::as_const(m_rules)) {
        // RE2 merges patterns that begin alike only when each is added alone, and is then much quicker to warm up.
        for (const QString& alternative : loosenedAlternatives(rule.match.join('|'))) {
            std::string error;
            if (m_compiled->all.Add(multiLine(alternative), &error) < 0)
                throw Failure(tr("The rule %1 has a wrong pattern: %2.").arg(rule.id, QString::fromStdString(error)));
            m_compiled->ruleOfPattern.push_back(&rule);
        }
    }
    if (!m_compiled->all.Compile())
        throw Failure(tr("The rules are too large to compile."));
}

Rulebook::~Rulebook() = default;

std::vector<const Rule*> Rulebook::matching(std::string_view text) const
{
    std::vector<int> indices;
    m_compiled->all.Match({text.data(), text.size()}, &indices);
    std::ranges::sort(indices);
    std::vector<const Rule*> found;
    found.reserve(indices.size());
    for (const int index : indices)
        found.push_back(m_compiled->ruleOfPattern[size_t(index)]);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::vector<Span> Rulebook::locate(const Rule& rule, std::string_view text) const
{
    const std::scoped_lock lock(m_compiled->mutex);
    auto single = m_compiled->single.find(&rule);
    if (single == m_compiled->single.end()) {
        const std::string expression = multiLine(loosenedAlternatives(rule.match.join('|')).join('|'));
        single = m_compiled->single.try_emplace(&rule, expression, matchingOptions()).first;
    }

    std::vector<Span> spans;
    re2::StringPiece found;
    size_t from = 0;
    while (from < text.size() &&
           single->second.Match({text.data(), text.size()}, from, text.size(), RE2::UNANCHORED, &found, 1)) {
        Span span{.begin = size_t(found.data() - text.data())};
        span.end = span.begin + found.size();
        from = std::max(span.end, span.begin + 1);
        while (span.end > span.begin && text[span.end - 1] == '\n')
            --span.end;
        spans.push_back(span);
    }
    return spans;
}

} // namespace tdr::explain
