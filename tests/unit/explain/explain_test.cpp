#include "core/explain/explain.h"
#include "tests/support/expect.h"

#include <QBuffer>
#include <QStringEncoder>

namespace tdr {
namespace {

using test::says;

const QString timeout = "CUDA error: the launch timed out and was terminated\n";
const QString fault = "amdgpu 0000:03:00.0: [gfxhub] page fault (src_id:0 ring:24 vmid:1 pasid:7)\n";
const QString ringTimeout = "amdgpu 0000:03:00.0: ring comp_1.0.0 timeout, signaled seq=1, emitted seq=3\n";

Cause causeOf(const QString& text)
{
    return explainText(text).cause;
}

Diagnosis explainBytes(QByteArray bytes, bool cancelled = false)
{
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    return explainStream(buffer, "log", cancelled);
}

TEST(Explain, AnEarlierFaultOutranksTheTimeout)
{
    const Diagnosis diagnosis = explainText("starting\n" + fault + ringTimeout);
    EXPECT_EQ(diagnosis.cause, Cause::MemoryFault);
    EXPECT_TRUE(says(diagnosis.answer, "side effect"));
    EXPECT_EQ(diagnosis.evidence, QStringList{fault.trimmed()});
    ASSERT_EQ(diagnosis.lines.size(), 2);
    EXPECT_EQ(diagnosis.lines[0].first, 2);
    EXPECT_EQ(diagnosis.lines[1].role, LineRole::Related);
    EXPECT_FALSE(diagnosis.nextSteps.join(' ').contains("lockup_timeout"));
}

TEST(Explain, TheTailOfAFaultReportOutranksTheTimeoutToo)
{
    EXPECT_EQ(causeOf("amdgpu 0000:03:00.0: amdgpu: PERMISSION_FAULTS: 0x3\n" + ringTimeout), Cause::MemoryFault);
}

TEST(Explain, WhatFailsAfterATimeoutIsItsAftermath)
{
    EXPECT_EQ(causeOf(ringTimeout + fault), Cause::Timeout);
    EXPECT_EQ(causeOf(timeout + "CUDA error: out of memory\n"), Cause::Timeout);
    EXPECT_EQ(causeOf("CUDA error: invalid configuration argument\n" + timeout), Cause::Timeout);
}

TEST(Explain, AFaultCountsWhereverItsReportWasPasted)
{
    EXPECT_EQ(causeOf(timeout + "$ dmesg\n" + fault + ringTimeout), Cause::MemoryFault);
    EXPECT_EQ(causeOf("DXGI_ERROR_DEVICE_HUNG\nDRED: PageFault at VA GPUAddress \"0x1F000\""), Cause::MemoryFault);
    EXPECT_EQ(causeOf("DXGI_ERROR_DEVICE_HUNG\nDRED: PageFault at VA GPUAddress \"0x0\""), Cause::Timeout);
}

TEST(Explain, TimeStampsOrderAndSeparateFailures)
{
    const QList<QStringList> clocks{
        {"[  100.000000] ", "[  110.000000] ", "[ 9000.000000] "},
        {"Mär 03 10:00:00 box ", "Mär 03 10:00:10 box ", "Mär 04 10:00:05 box "},
        {"[Tue Mar  3 10:00:00 2026] ", "[Tue Mar  3 10:00:10 2026] ", "[Tue Mar  3 15:00:00 2026] "},
        {"2026-03-03T23:59:55+0100 ", "2026-03-04T00:00:05+0100 ", "2026-04-03T23:59:58Z "}};
    for (const QStringList& at : clocks) {
        SCOPED_TRACE(at[0].toStdString());
        EXPECT_EQ(causeOf(at[0] + fault + at[1] + ringTimeout), Cause::MemoryFault);
        EXPECT_EQ(causeOf(at[1] + ringTimeout + at[0] + fault), Cause::MemoryFault);
        const Diagnosis later = explainText(at[0] + fault + at[2] + ringTimeout);
        EXPECT_EQ(later.cause, Cause::Timeout);
        EXPECT_TRUE(says(later.lines.first().meaning, "separate failure"));
    }
}

TEST(Explain, LookAlikesAreNotTimeouts)
{
    for (const char* text :
         {"error 702", "exit status -5", "HTTP 4101 bytes", "P1: 141", "postgres: xid 8 aborted",
          "playwright: browser launch timeout", "Source: disk\nEvent ID: 153", "cuda device 0: compute 7.0, 702 MHz",
          "CUDA error 7021", "CUDA ready\nexit code 6", "case cudaErrorLaunchTimeout: return 1;",
          "CUDA_LAUNCH_BLOCKING=1 timeout 60 ./run", "NVRM: Xid (PCI:0000:01:00): 81, pid=1"}) {
        EXPECT_NE(causeOf(text), Cause::Timeout) << text;
    }
}

TEST(Explain, AnUnknownGpuFailureIsAmbiguousAndNamesTheCheck)
{
    for (const char* text : {"frobnicate() failed on GPU 1 (status 88)", "VK_ERROR_NEWLY_INVENTED",
                             "The graphics card stopped working", "NVRM: Xid (PCI:0000:01:00): 200, pid=1"}) {
        const Diagnosis diagnosis = explainText(text);
        EXPECT_EQ(diagnosis.cause, Cause::Ambiguous) << text;
        EXPECT_FALSE(diagnosis.evidence.isEmpty()) << text;
        EXPECT_FALSE(diagnosis.nextSteps.isEmpty()) << text;
    }
}

TEST(Explain, AFailureElsewhereIsNotBlamedOnTheGpu)
{
    EXPECT_EQ(causeOf("using GPU 0\n" + QString("step done\n").repeated(10) + "upload failed"), Cause::Unrelated);
    EXPECT_EQ(causeOf("File \"torch/cuda/amp.py\"\nTypeError: bad operand"), Cause::Unrelated);
    EXPECT_EQ(causeOf("GPU 0: no error"), Cause::Unrelated);
}

TEST(Explain, TheEndOfOneLineAndTheStartOfTheNextAreNoExceptionsName)
{
    EXPECT_EQ(causeOf("using 8 GB of memory\nERROR: the GPU failed"), Cause::Ambiguous);
    EXPECT_EQ(causeOf("reading the index\nError on GPU 1"), Cause::Ambiguous);
    EXPECT_EQ(causeOf("[rank0]: Memory\nError"), Cause::OutOfMemory);
}

TEST(Explain, FailuresFarFromTheGpuDoNotCrowdOutOneBesideIt)
{
    const QString noise = QString("upload failed\n").repeated(12'000);
    EXPECT_EQ(causeOf(noise + "GPU 1 failed\n" + noise), Cause::Ambiguous);
}

TEST(Explain, AHintIsMarkedAsProvingNothing)
{
    const Diagnosis diagnosis = explainText("unspecified launch failure\nThis error is likely caused by the graphics "
                                            "card timeout detection mechanism.\nC:\\bin\\colmap.exe");
    EXPECT_EQ(diagnosis.cause, Cause::Ambiguous);
    EXPECT_EQ(diagnosis.lines.last().role, LineRole::ProvesNothing);
    EXPECT_TRUE(says(diagnosis.nextSteps.first(), "Event Viewer"));
    EXPECT_TRUE(says(diagnosis.nextSteps.last(), "max_image_size"));
}

TEST(Explain, AdviceIsForTheSystemThatTheTextCameFrom)
{
    const auto advice = [](const QString& text) { return explainText(text).nextSteps.last(); };
    EXPECT_TRUE(says(advice("D:\\run.py\n" + timeout), "TdrDelay"));
    EXPECT_TRUE(says(advice("/home/me/run.py\n" + timeout), "xorg.conf"));
    EXPECT_TRUE(says(advice("/home/me/run.py under WSL2\n" + timeout), "TdrDelay"));
    EXPECT_TRUE(says(advice("/Users/me/run.py\n" + timeout), "macOS"));
    EXPECT_TRUE(says(advice(ringTimeout), "second value"));
    EXPECT_TRUE(says(advice("amdgpu: ring gfx_0.0.0 timeout"), "first value"));
}

TEST(Explain, InASystemLogOnlyTheBlamedProgramCounts)
{
    const QString xid = "systemd: Started Ollama.\nNVRM: Xid (PCI:0000:01:00): 8, pid=7, name=%1, channel 0x1\n";
    EXPECT_EQ(explainText(xid.arg("hashcat")).program, "hashcat");
    EXPECT_EQ(explainText(xid.arg("demo")).program, "");
}

TEST(Explain, ALineMayBeWrappedAnywhereInsideAQuote)
{
    for (const QString& line : {timeout, ringTimeout, QString("NVRM: Xid (PCI:0000:01:00): 109, pid=7\n")}) {
        for (qsizetype at = 1; at < line.size(); ++at) {
            const QString text = "> > " + line.left(at) + "\r\n> > " + line.mid(at);
            EXPECT_EQ(causeOf(text), Cause::Timeout) << text.toStdString();
        }
    }
    const MarkedLine marked = explainText("a\n\nthe launch timed\n  out and was terminated").lines.value(0);
    EXPECT_EQ(marked.first, 3);
    EXPECT_EQ(marked.last, 4);
}

TEST(Explain, LinesAreCountedAlikeWithEveryLineEnding)
{
    for (const char* ending : {"\n", "\r\n", "\r"}) {
        const Diagnosis diagnosis = explainText(QString("start\n\n" + timeout + "end\n").replace("\n", ending));
        EXPECT_EQ(diagnosis.evidence, QStringList{timeout.trimmed()});
        EXPECT_EQ(diagnosis.lines.value(0).first, 3);
    }
    const Diagnosis afterProgress = explainText("10%\r20%\r" + timeout);
    EXPECT_EQ(afterProgress.evidence, QStringList{timeout.trimmed()});
    EXPECT_EQ(afterProgress.lines.value(0).first, 1);
}

TEST(Explain, ColoursAndEncodingsChangeNothing)
{
    const QString text =
        "größe\r\n\x1b[1;31mCUDA error:\x1b[0m the launch \x1b[4mtimed out\x1b[m and was terminated\r\n";
    const auto encoded = [&](QStringConverter::Encoding encoding) {
        return QByteArray(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text));
    };
    for (const QByteArray& bytes : {text.toUtf8(), text.toLatin1(), encoded(QStringConverter::Utf8),
                                    encoded(QStringConverter::Utf16LE), encoded(QStringConverter::Utf16BE)}) {
        const Diagnosis diagnosis = explainBytes(bytes);
        EXPECT_EQ(diagnosis.evidence, QStringList{timeout.trimmed()});
        EXPECT_EQ(diagnosis.lines.value(0).first, 2);
    }
}

TEST(Explain, WindowsInAnotherLanguageIsReadByItsCodes)
{
    EXPECT_EQ(causeOf("Источник: Display\nКод события: 4101\nВидеодрайвер перестал отвечать."), Cause::Timeout);
    EXPECT_EQ(causeOf("Warnung\t03.03.2026 10:00:00\tDisplay\t4101\tKeine"), Cause::Timeout);
    EXPECT_EQ(causeOf("问题事件名称: LiveKernelEvent\n代码: 141\n参数 1: ffff"), Cause::Timeout);
    EXPECT_EQ(causeOf("Nom d'événement : LiveKernelEvent\nCode : 117"), Cause::Timeout);
}

TEST(Explain, WordsLostInAnOldCodePageAreNoAllClear)
{
    // "Видеодрайвер перестал отвечать" in code page 1251.
    const QByteArray russian = QByteArray::fromHex("c2e8e4e5eee4f0e0e9e2e5f020efe5f0e5f1f2e0eb20eef2e2e5f7e0f2fc0a");
    EXPECT_TRUE(says(explainBytes(russian).answer, "not UTF-8"));
    EXPECT_EQ(explainBytes(russian + timeout.toUtf8()).answer, explainText(timeout).answer);
    // Wherever reading pauses, one of these is cut in the middle of a letter.
    for (const QByteArray start : {"", " "})
        EXPECT_FALSE(says(explainBytes(start + QByteArray("я").repeated(500'000)).answer, "UTF-8"));
}

TEST(Explain, NoPlaceInALongLogHidesALine)
{
    const QString warning = "This may cause \"CL_OUT_OF_RESOURCES\" or related errors.\n";
    for (int lines = 3150; lines < 3320; ++lines) {
        const QString filler = QString("step done\n").repeated(lines);
        const Diagnosis diagnosis =
            explainText(filler + warning + "the launch timed\nout and was terminated\n" + filler);
        ASSERT_EQ(diagnosis.lines.size(), 2) << lines;
        EXPECT_EQ(diagnosis.lines[0].role, LineRole::ProvesNothing);
        EXPECT_EQ(diagnosis.lines[1].first, lines + 2);
    }
}

TEST(Explain, AVeryLongLineIsShortenedAroundItsMatch)
{
    for (int length = 100'320; length < 100'360; length += 3) {
        const Diagnosis diagnosis = explainText(QString(length, 'x') + timeout.trimmed() + QString(length, 'y'));
        EXPECT_EQ(diagnosis.cause, Cause::Timeout);
        EXPECT_LT(diagnosis.evidence.value(0).size(), 500);
        EXPECT_EQ(diagnosis.lines.value(0).last, 1);
    }
}

TEST(Explain, CuttingALongLineMakesNoNewWords)
{
    for (int length = 1000; length < 1030; ++length)
        EXPECT_NE(causeOf(QString(length, 'x') + " CUDA error 600"), Cause::Timeout) << length;
}

TEST(Explain, AFloodOfTimeoutsDoesNotBuryTheFault)
{
    EXPECT_EQ(causeOf(fault + ringTimeout.repeated(5000)), Cause::MemoryFault);
}

TEST(Explain, WhatCannotBeExplainedIsRefusedByName)
{
    EXPECT_TRUE(says(test::failureOf([] { explainBytes(" \r\n"); }), "log is empty"));
    EXPECT_TRUE(says(test::failureOf([] { explainBytes(QByteArray("ElfFile\0\1", 9)); }), "not plain text"));
    EXPECT_TRUE(says(test::failureOf([] { explainBytes(timeout.toUtf8(), true); }), "Stopped"));
    EXPECT_EQ(explainBytes(QByteArray(100, '\0') + timeout.toUtf8()).cause, Cause::Timeout);
}

} // namespace
} // namespace tdr
