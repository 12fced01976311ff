#include "core/sweep/timings_file.h"

#include "core/base/failure.h"
#include "core/base/files.h"
#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace tdr {
namespace {

constexpr qsizetype mostRows = 10'000;

const QRegularExpression digitPattern("\\d");
const QRegularExpression spacingPattern("['’_ ]");
const QRegularExpression rulingPattern("[-:]");
const QRegularExpression wordPattern("[A-Za-z]{3}");

struct Row {
    int line = 0;
    QStringList cells;
};

/// A number as it was written, before its dots and commas are understood.
struct Cell {
    QString digits;
    QString unit;
};

std::optional<Cell> numberIn(const QString& text)
{
    static const QRegularExpression form(R"(\A'?\+?(-?[\d.,][\d.,'’_ ]*?(?:[eE][-+]?\d+)?) ?([a-zµμ]+)?\z)");
    const auto match = form.match(text);
    if (!match.hasMatch() || !match.captured(1).contains(digitPattern))
        return std::nullopt;
    return Cell{match.captured(1).remove(spacingPattern), match.captured(2)};
}

QStringList splitCells(const QString& line, QChar separator)
{
    QStringList cells(1);
    bool quoted = false;
    for (const QChar character : separator == ' ' ? line.simplified() : line) {
        if (character == '"')
            quoted = !quoted;
        else if (character == separator && !quoted)
            cells.append(QString());
        else
            cells.last() += character;
    }
    for (QString& cell : cells)
        cell = cell.simplified();
    return cells;
}

qsizetype numbersIn(const Row& row)
{
    return std::ranges::count_if(row.cells, [](const QString& cell) { return numberIn(cell).has_value(); });
}

/// Split at the separator that makes the most rows of numbers. The earlier ones win ties, since commas and
/// spaces also stand inside numbers.
std::pair<QList<Row>, QChar> splitRows(const QString& text)
{
    static const QRegularExpression spacedUnit(R"((?<=\d) (?=(?:s|ms|us|ns|µs|μs)\b))");
    const QStringList lines = QString(text).remove(spacedUnit).split(QRegularExpression("\r\n?|\n"));
    std::pair<QList<Row>, QChar> best;
    qsizetype bestCount = -1;
    for (const QChar separator : QString("\t;|, ")) {
        QList<Row> rows;
        qsizetype count = 0;
        for (int index = 0; index < lines.size(); ++index) {
            const Row row{index + 1, splitCells(lines[index], separator)};
            if (!row.cells.join("").remove(rulingPattern).isEmpty() && !row.cells.first().startsWith('#'))
                rows << row;
            count += numbersIn(row) >= 2 && !row.cells.first().startsWith('#');
        }
        if (count > bestCount) {
            best = {rows, separator};
            bestCount = count;
        }
    }
    return best;
}

std::optional<double> msIn(const QString& unit)
{
    static const QMap<QString, double> units{{"s", 1000},
                                             {"sec", 1000},
                                             {"secs", 1000},
                                             {"seconds", 1000},
                                             {"ms", 1},
                                             {"msec", 1},
                                             {"milliseconds", 1},
                                             {"us", 1e-3},
                                             {"µs", 1e-3},
                                             {"μs", 1e-3},
                                             {"microseconds", 1e-3},
                                             {"ns", 1e-6},
                                             {"nanoseconds", 1e-6}};
    return units.contains(unit) ? std::optional(units[unit]) : std::nullopt;
}

std::optional<double> msInHeading(const QString& heading)
{
    for (const QString& word : heading.toLower().split(QRegularExpression("[^a-zµμ]+"))) {
        if (const auto ms = msIn(word))
            return ms;
    }
    return std::nullopt;
}

class TimingsTable {
public:
    TimingsTable(const QString& text, QString name) : m_name(std::move(name))
    {
        std::tie(m_rows, m_separator) = splitRows(text);
        // Titles and headings stand above the first row of numbers.
        while (!m_rows.isEmpty() && numbersIn(m_rows.first()) < 2) {
            const Row above = m_rows.takeFirst();
            if (numbersIn(above) == 1 && numberIn(above.cells.first()))
                fail(above, tr("it needs both a size and a time"));
            if (above.cells.size() - above.cells.count(QString()) >= 2)
                m_headings = above.cells;
        }
        if (m_rows.isEmpty())
            throw Failure(
                tr("%1 has no row with a size and a time in milliseconds, such as \"1024, 35.2\".").arg(m_name));
        findColumns();
        m_decimalMark = provenDecimalMark();
    }

    [[nodiscard]] QList<Step> steps() const
    {
        QList<Step> steps;
        for (const Row& row : m_rows) {
            // Notes, totals and repeated headings.
            if (!numberIn(row.cells.value(m_sizeColumn)) && row.cells.value(m_sizeColumn).count(digitPattern) == 0 &&
                (numbersIn(row) == 0 || row.cells.join(' ').contains(wordPattern)))
                continue;
            if (numbersIn(row) > numbersIn(m_rows.first()) && m_headings.size() < row.cells.size())
                fail(row, tr("it has more numbers than the first row; a comma inside a number needs quotes"));
            steps.append({valueAt(row, m_sizeColumn), valueAt(row, m_timeColumn)});
        }
        return steps;
    }

private:
    [[noreturn]] void fail(const Row& row, const QString& why) const
    {
        throw Failure(tr("Line %1 of %2 cannot be used: %3.").arg(QString::number(row.line), m_name, why));
    }

    void findColumns()
    {
        const Row& first = m_rows.first();
        static const QRegularExpression timeWord("time|duration|elapsed|zeit|dauer|temps",
                                                 QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression sizeWord("size|items|elements|count|\\An\\z",
                                                 QRegularExpression::CaseInsensitiveOption);
        // Words split by spaces do not line up with the columns below them.
        if (m_separator == ' ' && m_headings.size() != first.cells.size())
            m_headings = QStringList{m_headings.value(0), m_headings.mid(1).join(' ')};
        QList<qsizetype> times;
        QList<qsizetype> others;
        for (qsizetype column = 0; column < first.cells.size(); ++column) {
            const QString heading = m_headings.value(column);
            if (const auto cell = numberIn(first.cells[column]))
                (msIn(cell->unit) || msInHeading(heading) || heading.contains(timeWord) ? times : others) << column;
        }
        if (times.isEmpty() && others.size() == 2)
            times << others.takeLast();
        if (others.size() > 1)
            others.removeIf([&](qsizetype column) { return !m_headings.value(column).contains(sizeWord); });
        if (times.size() != 1 || others.size() != 1)
            fail(first, tr("it is not clear which number is the size and which the time; head two columns \"size\" and "
                           "\"ms\""));
        m_sizeColumn = others.first();
        m_timeColumn = times.first();
    }

    /// The decimal mark, where some number in the table can be read only one way.
    [[nodiscard]] std::optional<QChar> provenDecimalMark() const
    {
        static const QRegularExpression decimal(
            R"((?:\A0|\A|\d{4}|[.,]\d{3}(?=[.,]))([.,])\d+\z|([.,])(?:\d{1,2}|\d{4,}|\d+[eE].*)\z)");
        static const QRegularExpression thousands(R"(([.,])\d{3}\1)");
        for (const Row& row : m_rows) {
            for (const qsizetype column : {m_timeColumn, m_sizeColumn}) {
                const QString digits = numberIn(row.cells.value(column)).value_or(Cell()).digits;
                if (const auto match = thousands.match(digits); match.hasMatch())
                    return match.captured(1) == "." ? ',' : '.';
                if (const auto match = decimal.match(digits); match.hasMatch())
                    return (match.captured(1) + match.captured(2)).front();
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] QChar decimalMarkFor(const Row& row, const QString& digits, bool isSize) const
    {
        // Sizes are whole, so a mark before three digits groups them, whatever the times do.
        static const QRegularExpression grouped(R"(\A[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*\z)");
        if (isSize && digits.contains(grouped))
            return digits.contains(',') ? '.' : ',';
        if (m_decimalMark)
            return *m_decimalMark;
        if (digits.contains(',') || (digits.contains('.') && m_separator == ';'))
            fail(row,
                 tr("%1 could be a decimal or thousands; write it without a thousands mark, or with fewer decimals")
                     .arg(digits));
        return '.';
    }

    [[nodiscard]] double valueAt(const Row& row, qsizetype column) const
    {
        const bool isSize = column == m_sizeColumn;
        const QString text = row.cells.value(column);
        const Cell cell = numberIn(text).value_or(Cell());
        const QChar mark = decimalMarkFor(row, cell.digits, isSize);
        const QChar grouping = mark == '.' ? ',' : '.';
        const QStringList groups = cell.digits.section(mark, 0, 0).split(grouping).mid(1);
        const bool groupsThrees = std::ranges::all_of(groups, [](const QString& each) { return each.size() == 3; });
        const double value = QString(cell.digits).remove(grouping).replace(mark, '.').toDouble();
        const auto scale = cell.unit.isEmpty() ? (isSize ? 1 : msInHeading(m_headings.value(column)).value_or(1))
                           : isSize            ? std::nullopt
                                               : msIn(cell.unit);
        if (!scale || !groupsThrees || !(value > 1e-9 && value < 1e18))
            fail(row,
                 (isSize ? tr("\"%1\" is not a size above zero") : tr("\"%1\" is not a time above zero")).arg(text));
        return value * *scale;
    }

    QString m_name;
    QList<Row> m_rows;
    QChar m_separator;
    QStringList m_headings;
    qsizetype m_sizeColumn = 0;
    qsizetype m_timeColumn = 1;
    std::optional<QChar> m_decimalMark;
};

} // namespace

QList<Step> parseTimings(const QString& text, const QString& name)
{
    if (text.size() > mebibyte || std::max(text.count('\n'), text.count('\r')) > mostRows)
        throw Failure(tr("%1 is too long: the limit is 10,000 lines and 1 MiB.").arg(name));
    if (text.startsWith("PK") || text.contains(QChar(0)))
        throw Failure(tr("%1 is not plain text. Save it as CSV UTF-8.").arg(name));
    return TimingsTable(
               QString(text).replace(QRegularExpression("[\\x{a0}\\x{202f}]"), " ").remove(QChar::ByteOrderMark), name)
        .steps();
}

QList<Step> openTimings(const QString& path)
{
    return parseTimings(decodeText(readFile(path, mebibyte)), path);
}

} // namespace tdr
