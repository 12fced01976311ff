#pragma once

#include "core/explain/rulebook.h"

#include <functional>
#include <string>

namespace tdr::explain {

/// A stretch of a log without its colours, quoting, indentation and blank lines.
struct Passage {
    struct Line {
        size_t offset = 0;
        qint64 number = 0;
    };

    std::string text;
    /// A very long line is cut into several, which share its number.
    std::vector<Line> lines;
    /// The text outside this is context, and belongs to the passages before and after.
    Span own;
    std::vector<const Rule*> rules;
};

/// Cuts a stream of UTF-8 into passages, and hands on those in which any rule matches.
class Scanner {
public:
    /// How much text on either side of a match is sure to be in its passage.
    static constexpr size_t contextBytes = 800;

    explicit Scanner(std::function<void(const Passage&)> found) : m_found(std::move(found)) {}

    void feed(std::string_view bytes);
    void finish();

    [[nodiscard]] bool sawText() const { return !m_passage.lines.empty(); }
    [[nodiscard]] qint64 finishedLines() const { return m_lineNumber - 1; }

private:
    void addLine(std::string_view line);
    void scanUpTo(size_t end);
    void advance();

    std::function<void(const Passage&)> m_found;
    Passage m_passage;
    std::string m_unfinished;
    std::string m_uncoloured;
    qint64 m_lineNumber = 1;
    bool m_sawLineFeed = false;
};

/// The index in `passage.lines` of the line that holds `offset`.
size_t lineAt(const Passage& passage, size_t offset);

} // namespace tdr::explain
