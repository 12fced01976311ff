#include "app/window/explain/log_editor.h"

#include "app/window/widgets/controls.h"
#include "app/window/widgets/theme.h"
#include "core/base/text.h"
#include "core/report/printable.h"

#include <QMimeData>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

#include <algorithm>

namespace tdr::window {
namespace {

/// Lines are counted as in a diagnosis: by line feeds, or by carriage returns where there are none.
QString withoutControls(QString text)
{
    static const QRegularExpression otherBreak(R"([^\n\V])");
    return printableLines(text.replace(text.contains('\n') ? "\r\n" : "\r", "\n").replace(otherBreak, " "));
}

} // namespace

LogEditor::LogEditor()
{
    setAccessibleName(tdr::tr("Error message or log"));
    setFont(fontFor(TextRole::Code));
    setTabChangesFocus(true);
    setAcceptDrops(false);
    showLog({});
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        mark({});
        if (!m_replacing)
            emit edited();
    });
}

QString LogEditor::log() const
{
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void LogEditor::showLog(const QString& text)
{
    const QScopedValueRollback replacing(m_replacing, true);
    setPlaceholderText(tdr::tr("Paste the error or the whole log here, or drop its file on this window."));
    setPlainText(withoutControls(text));
}

void LogEditor::showNote(const QString& note)
{
    showLog({});
    setPlaceholderText(note);
}

void LogEditor::mark(const QList<MarkedLine>& lines)
{
    m_marked = lines;
    paintMarks();
    const auto deciding =
        std::ranges::find_if(lines, [](const MarkedLine& line) { return line.role == LineRole::Decides; });
    // Scrolling leaves the cursor where it is, for someone who is still typing.
    if (deciding != lines.end()) {
        constexpr int linesAbove = 3;
        const QTextBlock block = document()->findBlockByNumber(int(deciding->first) - 1);
        verticalScrollBar()->setValue(block.firstLineNumber() - linesAbove);
    }
}

void LogEditor::insertFromMimeData(const QMimeData* source)
{
    const QString text = source->text();
    if (text.size() > mostCharacters)
        emit pastedTooMuch(text);
    else
        insertPlainText(withoutControls(text));
}

void LogEditor::changeEvent(QEvent* event)
{
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        paintMarks();
}

void LogEditor::paintMarks()
{
    QList<QTextEdit::ExtraSelection> marks;
    for (const MarkedLine& line : std::as_const(m_marked)) {
        const QTextBlock first = document()->findBlockByNumber(int(line.first) - 1);
        const QTextBlock last = document()->findBlockByNumber(int(line.last) - 1);
        if (!first.isValid() || !last.isValid())
            continue;
        QTextEdit::ExtraSelection mark{QTextCursor(first), {}};
        mark.cursor.setPosition(last.position() + last.length() - 1, QTextCursor::KeepAnchor);
        mark.format.setBackground(line.role == LineRole::Decides ? colours().dangerWash : colours().accentWash);
        mark.format.setFontUnderline(line.role == LineRole::Decides);
        marks << mark;
    }
    setExtraSelections(marks);
}

} // namespace tdr::window
