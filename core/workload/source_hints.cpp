#include "core/workload/source_hints.h"

#include "core/base/failure.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace tdr {
namespace {

/// The text with comments blanked, and everything else in its place.
QString codeOf(const KernelSource& source)
{
    static const QRegularExpression comment(R"(//[^\n]*+|/\*(?s:.*?)(?:\*/|\z))");
    QString code = source.text();
    for (const auto& match : comment.globalMatch(source.text())) {
        std::replace_if(
            code.begin() + match.capturedStart(), code.begin() + match.capturedEnd(),
            [](QChar character) { return character != '\n'; }, ' ');
    }
    return code;
}

QString lineOf(const KernelSource& source, qsizetype offset)
{
    return QString::number(QStringView(source.text()).first(offset).count('\n') + 1);
}

void refuseOverriddenDefines(const KernelSource& source, const QString& code)
{
    for (const QString& name : source.workload().defines.keys()) {
        const QString escaped = QRegularExpression::escape(name);
        const auto own = QRegularExpression(R"(#[ \t]*define[ \t]+)" + escaped + "\\b").match(code);
        if (own.hasMatch() &&
            !code.contains(QRegularExpression(R"((ifndef|defined|ifdef)[ \t(]+)" + escaped + "\\b"))) {
            throw UsageError(
                tr("Line %1 defines %2 itself, which overrides -D %2. Put \"#ifndef %2\" above that line and "
                   "\"#endif\" below it.")
                    .arg(lineOf(source, own.capturedStart()), name));
        }
    }
}

void refuseIdleStep(const KernelSource& source, const QString& code)
{
    const Workload& workload = source.workload();
    QStringList uses = workload.global + workload.local + workload.args.values();
    for (const QString& name : workload.defines.keys()) {
        // An included file may be the one that reads it.
        if (code.contains(name) || code.contains("#include"))
            uses << workload.defines[name];
    }
    if (workload.step.isEmpty() || namesIn(uses.join(',')).contains(workload.step))
        return;
    throw UsageError(
        (tr("Nothing in the kernel depends on %1, so stepping it would measure nothing.").arg(workload.step) + ' ' +
         literalLoopHint(source, workload.step, source.values().value(workload.step)))
            .trimmed());
}

} // namespace

void refuseUnusableSource(const KernelSource& source)
{
    const QString code = codeOf(source);
    refuseOverriddenDefines(source, code);
    refuseIdleStep(source, code);
    static const QRegularExpression gridBarrier(R"(this_grid\s*\(\s*\)\s*\.\s*sync|\bgrid\s*\.\s*sync\s*\()");
    if (const auto barrier = gridBarrier.match(code); barrier.hasMatch()) {
        throw UsageError(
            tr("This kernel cannot be cut, because line %1 makes every block wait for all the others. Split "
               "it into separate kernels at that line, and measure those.")
                .arg(lineOf(source, barrier.capturedStart())));
    }
}

bool includesOwnFiles(const KernelSource& source)
{
    static const QRegularExpression ownInclude(
        R"(#\s*include(?!\s*(<\w+>|[<"](std(io|lib|int|def)|math|float|time|assert|string|cuda|cuda_runtime|)"
        R"(device_launch_parameters)\.h[>"])))");
    return codeOf(source).contains(ownInclude);
}

bool groupsMayWait(const KernelSource& source)
{
    static const QRegularExpression sign(R"(volatile|\b_*asm|fence|__ld(cv|cg))");
    static const QRegularExpression atomic(R"((atom(ic|_)|__sync_)\w*\s*\()");
    // Nothing can be waited for with an atomic whose result is thrown away.
    static const QRegularExpression atomicStatement(
        R"((?:[;{}]|\belse|\b(?:if|for|while)\s*(?1))\s*atom(?:ic|_)\w*\s*(\((?:[^()]++|(?1))*\))\s*(?=;))");
    const QString code = codeOf(source) + ' ' + source.program(source.values()).options.join(' ');
    const auto count = [&](const QRegularExpression& pattern) {
        qsizetype found = 0;
        for (auto matches = pattern.globalMatch(code); matches.hasNext(); matches.next())
            ++found;
        return found;
    };
    return code.contains(sign) || includesOwnFiles(source) || count(atomic) > count(atomicStatement);
}

QString compileHint(const KernelSource& source)
{
    static const QRegularExpression reference(R"(\b(texture|surface)\s*<\s*([\w ]+)[^;>]*+>\s*(\w+)\s*;)");
    const auto match = reference.match(codeOf(source));
    if (!match.hasMatch())
        return {};
    const QString kind = match.captured(1);
    return tr("Line %1 declares a %2 reference, which CUDA 12 removed. Delete that line, give the kernel the parameter "
              "\"%3 %4\", and name the type where it is read, as in tex1Dfetch<%5>(%4, i). Then describe it with "
              "--arg '%4=%2 %5[n]'.")
        .arg(lineOf(source, match.capturedStart()), kind,
             kind == "texture" ? "cudaTextureObject_t" : "cudaSurfaceObject_t", match.captured(3),
             match.captured(2).trimmed());
}

QString literalLoopHint(const KernelSource& source, const QString& name, qint64 value)
{
    static const QRegularExpression loop(R"(\bfor\s*\([^;()]*+;\s*(\w+)\s*(?:<=?|!=)\s*(\d+)[uUlL]*\s*;)");
    QRegularExpressionMatch best;
    // Among loops with the wanted count, the one whose counter is named like the parameter is the likeliest.
    const auto rank = [&](const QRegularExpressionMatch& match) {
        const qint64 count = match.captured(2).toLongLong();
        return std::tuple(count == value, name.startsWith(match.captured(1), Qt::CaseInsensitive), count);
    };
    for (const auto& match : loop.globalMatch(codeOf(source))) {
        if (!best.hasMatch() || rank(match) > rank(best))
            best = match;
    }
    if (!best.hasMatch())
        return {};
    return tr("Line %1 has a loop whose count is the literal %2. Replace it with %3, and add -D %3=%4 --param %4=%2.")
        .arg(lineOf(source, best.capturedStart()), best.captured(2), name.toUpper(), name);
}

} // namespace tdr
