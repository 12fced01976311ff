#include "core/findings/findings_file.h"
#include "tests/support/expect.h"
#include "tests/window/driver.h"

#include <QApplication>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QStringEncoder>

namespace tdr::test {
namespace {

const QString editorName = "Error message or log";
const QString timeout = "CUDA error: the launch timed out and was terminated";

void paste(Driver& user, const QString& text)
{
    QApplication::clipboard()->setText(text);
    user.click("Paste and explain");
}

QStringList markedLines(Driver& user)
{
    QStringList lines;
    for (const QTextEdit::ExtraSelection& mark : user.find<QPlainTextEdit>(editorName)->extraSelections())
        lines << mark.cursor.selectedText().trimmed();
    return lines;
}

TEST(ExplainPage, APasteIsAnsweredAndMarkedInPlace)
{
    Driver user;
    user.click("Explain an error");
    paste(user, "hashcat starting\r\n10%\r20%\r\n\x1b[31m" + timeout + "\x1b[0m\r\n<b>stopped</b>");
    EXPECT_TRUE(says(user.waitFor("This was a GPU timeout"), "-w 1"));
    EXPECT_EQ(markedLines(user), QStringList{timeout});

    paste(user, "an illegal memory access was encountered");
    EXPECT_FALSE(user.waitFor("This was not a timeout").contains(timeout));
    EXPECT_EQ(user.findings().diagnosis->cause, Cause::MemoryFault);

    user.type(editorName, "");
    user.waitUntil("the answer to go", [&] { return !user.findings().diagnosis; });
}

TEST(ExplainPage, ADroppedFileIsShownWithItsMarks)
{
    Driver user;
    QStringEncoder powerShell(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
    user.drop({user.write("run.log", powerShell("start\r\n\r\n" + timeout + "\r\n"))});
    user.waitFor("This was a GPU timeout");
    EXPECT_EQ(markedLines(user), QStringList{timeout});
}

TEST(ExplainPage, CarriageReturnsAloneEndLines)
{
    Driver user;
    user.drop({user.write("run.log", ("start\r\r" + timeout + "\rend\r").toUtf8())});
    user.waitFor("This was a GPU timeout");
    EXPECT_EQ(markedLines(user), QStringList{timeout});
}

TEST(ExplainPage, ALongLogIsExplainedWithoutBeingShown)
{
    const QString log = QString("step done\n").repeated(50'000) + timeout;
    Driver user;
    user.drop({user.write("long.log", log.toUtf8())});
    user.waitFor("50001 | " + timeout);
    EXPECT_TRUE(says(user.find<QPlainTextEdit>(editorName)->placeholderText(), "long.log is too long"));

    paste(user, "one more\n" + log);
    user.waitFor("50002 | " + timeout);
    EXPECT_EQ(user.find<QPlainTextEdit>(editorName)->toPlainText(), "");
}

TEST(ExplainPage, BadInputIsNamedAndLosesNothing)
{
    Driver user;
    user.click("Explain an error");
    paste(user, timeout);
    user.waitFor("This was a GPU timeout");
    user.drop({user.write("System.evtx", QByteArray("ElfFile\0\1", 9))});
    EXPECT_TRUE(says(user.waitFor("is not plain text"), "This was a GPU timeout"));
    paste(user, " ");
    user.waitFor("no text on the clipboard");
    EXPECT_EQ(markedLines(user), QStringList{timeout});
}

TEST(ExplainPage, ASavedFilesEndlessQuotationIsCutAndSaysSo)
{
    Driver user;
    const Findings saved{.diagnosis = Diagnosis{.answer = "It timed out.", .evidence = QStringList(50'000, timeout)}};
    user.drop({user.write("saved.json", findingsToJson(saved))});
    EXPECT_LT(user.waitFor("too long to show").size(), 30'000);
    EXPECT_EQ(user.findings().diagnosis->evidence.size(), 50'000);
}

TEST(ExplainPage, ThisMachinesLogIsShownBesideTheAnswer)
{
    Driver user;
    user.click("Explain an error");
    paste(user, "VK_ERROR_DEVICE_LOST");
    user.waitFor("cannot tell");
    user.click("Read this machine's log");
    user.waitFor("Checked at");
    user.waitUntil("the history",
                   [&] { return user.find<QTextEdit>("Explanation")->toPlainText().contains("machine's log"); });
    EXPECT_TRUE(says(user.screen(), "cannot tell"));
}

} // namespace
} // namespace tdr::test
