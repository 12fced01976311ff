#include "core/report/html_printer.h"

#include "core/base/text.h"
#include "core/report/print_blocks.h"
#include "core/report/printable.h"

#include <algorithm>

namespace tdr {
namespace {

constexpr auto page = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>%1</title>
<style>
:root { color-scheme: light dark; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em; }
p, li, td { overflow-wrap: anywhere; }
h2 { font-size: 1.2em; margin: 1.5em 0 0.5em; }
img { max-width: 100%; }
table { border-collapse: collapse; }
th, td { border-bottom: 1px solid #8886; padding: 0.2em 1.5em 0.2em 0; text-align: left; }
pre { background: #8882; padding: 0.7em 1em; overflow-x: auto; }
</style>
</head>
<body>
%2</body>
</html>
)";

QString escape(const QString& text)
{
    return printableLine(text).toHtmlEscaped();
}

QString print(const Heading& heading)
{
    return "<h2>" + escape(heading.text) + "</h2>";
}

QString print(const Answer& answer)
{
    return "<p><strong>" + escape(answer.text) + "</strong></p>";
}

QString print(const Paragraph& paragraph)
{
    return "<p>" + escape(paragraph.text) + "</p>";
}

QString print(const Bullets& bullets)
{
    return bullets.items.isEmpty() ? QString()
                                   : "<ul>\n" + wrapEach(bullets.items, "<li>", escape, "</li>\n") + "</ul>";
}

QString print(const Table& table)
{
    QString html = "<table>\n<tr>" + wrapEach(table.header, "<th>", escape, "</th>") + "</tr>\n";
    for (const QStringList& cells : table.rows)
        html += "<tr>" + wrapEach(cells, "<td>", escape, "</td>") + "</tr>\n";
    return html + "</table>";
}

QString print(const Code& code)
{
    return "<pre>\n" + printableLines(code.text).toHtmlEscaped() + "</pre>";
}

QString printBody(const Document& document)
{
    return printBlocks(document, [](const auto& block) { return print(block); });
}

QString printChart(const QByteArray& png)
{
    if (png.isEmpty())
        return {};
    return QString("<p><img alt=\"%1\" src=\"data:image/png;base64,%2\"></p>\n")
        .arg(escape(tr("Chart of launch time against launch size, with the watchdog's limit")),
             QString::fromLatin1(png.toBase64()));
}

} // namespace

QString printHtml(const Document& document, const QByteArray& chartPng)
{
    const auto isHeading = [](const Block& block) { return std::holds_alternative<Heading>(block); };
    const qsizetype opening = std::ranges::find_if(document, isHeading) - document.begin();
    return QString(page).arg(escape(tr("tdrscope report")), printBody(document.first(opening)) + printChart(chartPng) +
                                                                printBody(document.sliced(opening)));
}

} // namespace tdr
