#include "core/explain/explain.h"
#include "core/explain/rulebook.h"
#include "core/explain/scanner.h"
#include "tests/support/expect.h"

#include <QSet>

#include <algorithm>

namespace tdr::explain {
namespace {

using test::says;

const QList<Rule>& rules()
{
    return Rulebook::builtIn().rules();
}

bool matches(const Rulebook& rulebook, const QString& id, const QString& text)
{
    const auto found = rulebook.matching(text.toStdString());
    return std::ranges::any_of(found, [&](const Rule* rule) { return rule->id == id; });
}

TEST(Rules, EachIsCompleteAndRefersToWhatExists)
{
    QSet<QString> ids{QString()};
    for (const Rule& rule : rules()) {
        SCOPED_TRACE(rule.id.toStdString());
        EXPECT_FALSE(ids.contains(rule.id));
        ids << rule.id;
        EXPECT_FALSE(rule.source.isEmpty());
        EXPECT_FALSE(rule.match.isEmpty());
        EXPECT_LE(size_t(rule.within.value_or(0)), Scanner::contextBytes);
        EXPECT_EQ(rule.cause.has_value(), rule.meaning.endsWith('.'));
        EXPECT_EQ(rule.program.isEmpty(), rule.shorten.isEmpty());
        EXPECT_TRUE(QStringList({"", "windows", "linux", "macos"}).contains(rule.os));
    }
    for (const Rule& rule : rules())
        EXPECT_TRUE(ids.contains(rule.nearClue)) << rule.id.toStdString();
    for (const Remedy& step : Rulebook::builtIn().steps())
        EXPECT_TRUE(ids.contains(step.with)) << step.say.toStdString();
}

TEST(Rules, EachPatternHasAnExample)
{
    for (const Rule& rule : rules()) {
        for (const QString& pattern : rule.match) {
            const Rulebook alone({Rule{.id = rule.id, .match = {pattern}}}, {});
            EXPECT_TRUE(matches(alone, rule.id, rule.examples.join("\n~\n"))) << pattern.toStdString();
        }
    }
}

TEST(Rules, EachExampleGetsItsRulesCause)
{
    for (const Rule& rule : rules()) {
        for (const QString& example : rule.examples) {
            SCOPED_TRACE((rule.id + ": " + example).toStdString());
            EXPECT_TRUE(matches(Rulebook::builtIn(), rule.id, example));
            const Diagnosis diagnosis = explainText(example);
            EXPECT_EQ(diagnosis.cause, rule.cause.value_or(Cause::Unrelated));
            EXPECT_EQ(diagnosis.evidence.isEmpty(), !rule.cause || rule.weight == Weight::Nothing);
            EXPECT_FALSE(diagnosis.nextSteps.isEmpty());
        }
    }
}

TEST(Rules, AProgramsOwnSettingComesBeforeTheWatchdog)
{
    int programs = 0;
    for (const Rule& rule : rules()) {
        if (rule.program.isEmpty())
            continue;
        ++programs;
        const Diagnosis diagnosis = explainText(rule.examples.first() + "\nCUDA_ERROR_LAUNCH_TIMEOUT", "windows");
        EXPECT_EQ(diagnosis.program, rule.program);
        EXPECT_EQ(diagnosis.nextSteps.first(), rule.shorten);
        EXPECT_TRUE(says(diagnosis.nextSteps.last(), "TdrDelay"));
    }
    EXPECT_GE(programs, 15);
}

TEST(Rules, AWrongPatternNamesItsRule)
{
    EXPECT_TRUE(says(test::failureOf([] { Rulebook({Rule{.id = "broken", .match = {"a("}}}, {}); }), "broken"));
}

} // namespace
} // namespace tdr::explain
