#include "core/explain/scanner.h"

#include <algorithm>

namespace tdr::explain {
namespace {

constexpr size_t passageBytes = 32 * 1024;
// Rules match across a line break, so cutting a longer line loses nothing, and it bounds what a wildcard can span.
constexpr size_t longestLine = 1024;
constexpr char escape = '\x1b';

bool isControl(char byte)
{
    return static_cast<unsigned char>(byte) < ' ' && byte != '\t';
}

std::string_view withoutMargins(std::string_view line)
{
    constexpr std::string_view noBreakSpace = "\xc2\xa0";
    while (!line.empty()) {
        if (line.front() == ' ' || line.front() == '\t' || line.front() == '>' || line.front() == '|')
            line.remove_prefix(1);
        else if (line.starts_with(noBreakSpace))
            line.remove_prefix(noBreakSpace.size());
        else
            break;
    }
    while (!line.empty() && (line.back() == ' ' || line.back() == '\t'))
        line.remove_suffix(1);
    return line;
}

void removeControls(std::string_view line, std::string& result)
{
    result.clear();
    for (size_t at = 0; at < line.size(); ++at) {
        if (line[at] == escape && line.substr(at + 1).starts_with('[')) {
            // A terminal's control sequence ends at its first letter.
            for (at += 2; at < line.size() && line[at] < '@';)
                ++at;
        } else if (!isControl(line[at])) {
            result += line[at];
        }
    }
}

} // namespace

size_t lineAt(const Passage& passage, size_t offset)
{
    const auto after = std::partition_point(passage.lines.begin(), passage.lines.end(),
                                            [&](const Passage::Line& line) { return line.offset <= offset; });
    return size_t(after - passage.lines.begin()) - 1;
}

void Scanner::feed(std::string_view bytes)
{
    m_sawLineFeed = m_sawLineFeed || bytes.contains('\n');
    while (!bytes.empty()) {
        const std::string_view room = bytes.substr(0, longestLine - m_unfinished.size());
        const std::string_view line = room.substr(0, room.find('\n'));
        const std::string_view part = line.substr(0, line.find('\r'));
        const bool endsLine = part.size() < room.size();
        bytes.remove_prefix(part.size() + (endsLine ? 1 : 0));
        m_unfinished += part;
        if (endsLine) {
            addLine(m_unfinished);
            m_unfinished.clear();
            // Among line feeds, a lone carriage return only redraws a progress bar, and `grep -n` does not count it.
            if (part.size() == line.size() || !m_sawLineFeed)
                ++m_lineNumber;
        } else if (m_unfinished.size() == longestLine) {
            // A cut inside a word would make "error 60" end in "error 6".
            const size_t space = m_unfinished.rfind(' ');
            const size_t cut = space != std::string::npos && space > longestLine / 2 ? space : longestLine;
            addLine(std::string_view(m_unfinished).substr(0, cut));
            m_unfinished.erase(0, cut);
        }
    }
}

void Scanner::finish()
{
    addLine(m_unfinished);
    scanUpTo(m_passage.text.size());
}

void Scanner::addLine(std::string_view line)
{
    line = withoutMargins(line);
    if (std::ranges::any_of(line, [](char byte) { return isControl(byte); })) {
        removeControls(line, m_uncoloured);
        line = withoutMargins(m_uncoloured);
    }
    if (line.empty())
        return;
    m_passage.lines.push_back({m_passage.text.size(), m_lineNumber});
    m_passage.text += line;
    m_passage.text += '\n';
    if (m_passage.text.size() >= passageBytes)
        advance();
}

void Scanner::scanUpTo(size_t end)
{
    m_passage.own.end = end;
    m_passage.rules = Rulebook::builtIn().matching(m_passage.text);
    if (!m_passage.rules.empty())
        m_found(m_passage);
}

void Scanner::advance()
{
    const size_t end = m_passage.text.size() - contextBytes;
    scanUpTo(end);

    const size_t firstKept = lineAt(m_passage, end - contextBytes);
    const size_t dropped = m_passage.lines[firstKept].offset;
    m_passage.text.erase(0, dropped);
    m_passage.lines.erase(m_passage.lines.begin(), m_passage.lines.begin() + std::ptrdiff_t(firstKept));
    for (Passage::Line& line : m_passage.lines)
        line.offset -= dropped;
    m_passage.own.begin = end - dropped;
}

} // namespace tdr::explain
