#include "core/workload/kernel_source.h"

#include "core/base/failure.h"
#include "core/base/files.h"
#include "core/base/text.h"

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>

#include <algorithm>

namespace tdr {
namespace {

constexpr qint64 maxSourceBytes = 4 * mebibyte;
constexpr qsizetype maxParameters = 16;

Parameter parseParameter(const QString& name, const QString& text)
{
    if (namesIn(name) != QStringList{name})
        throw UsageError(tr("\"%1\" cannot be a parameter's name: use letters, digits and _.").arg(name));
    const Parameter parameter{name, evaluate(text.section(':', 0, 0), {}),
                              text.contains(':') ? evaluate(text.section(':', 1), {}) : 1};
    if (parameter.value < 1 || parameter.multiple < 1)
        throw UsageError(tr("The parameter %1 is a size, so it must be at least 1.").arg(name));
    if (parameter.value % parameter.multiple != 0)
        throw UsageError(tr("The parameter %1 must be a multiple of %2, and %3 is not.")
                             .arg(name, QString::number(parameter.multiple), QString::number(parameter.value)));
    return parameter;
}

QString readSource(const QString& path)
{
    QString text = decodeText(readFile(path, maxSourceBytes));
    if (text.contains(QChar(0)))
        throw Failure(tr("%1 is not source text. If it is UTF-16, save it as UTF-8.").arg(path));
    // Code copied from a web page has no-break spaces, which compilers refuse.
    return text.replace("\r\n", "\n").replace('\r', '\n').replace(QChar::Nbsp, ' ').remove(QChar::ByteOrderMark) + '\n';
}

} // namespace

KernelSource::KernelSource(Workload workload, const QString& api)
    : m_workload(std::move(workload)),
      m_api(&computeApi(api)),
      m_prelude(m_api->file("prelude.txt")),
      m_squeeze(m_api->file("squeeze.txt")),
      m_flags(QProcess::splitCommand(m_workload.options))
{
    if (path().isEmpty())
        throw UsageError(tr("The workload %1 has no %2 source.").arg(m_workload.name, m_api->title));
    m_text = readSource(path());
    if (!m_workload.sources.contains(api))
        m_heading = m_api->file("portable.txt");
    static const QRegularExpression unquotable(R"(["\\\x00-\x1f])");
    m_heading += "#line 1 \"" + QFileInfo(path()).fileName().replace(unquotable, "_") + "\"\n";

    if (m_workload.params.size() > maxParameters)
        throw UsageError(tr("A workload may have at most %1 parameters.").arg(maxParameters));
    for (const QString& name : m_workload.params.keys())
        m_parameters << parseParameter(name, m_workload.params[name]);
}

Values KernelSource::values() const
{
    Values values;
    for (const Parameter& parameter : m_parameters)
        values[parameter.name] = parameter.value;
    return values;
}

QMap<QString, QString> KernelSource::defines(const Values& values) const
{
    QMap<QString, QString> defines = m_workload.defines;
    for (QString& value : defines) {
        const QStringList names = namesIn(value);
        const auto isParameter = [&](const QString& name) { return m_workload.params.contains(name); };
        if (!names.isEmpty() && std::ranges::all_of(names, isParameter))
            value = QString::number(evaluate(value, values));
    }
    return defines;
}

bool KernelSource::definesUse(const QString& parameter) const
{
    return namesIn(m_workload.defines.values().join(',')).contains(parameter);
}

bool KernelSource::isDebugBuild() const
{
    return std::ranges::any_of(m_flags, [&](const auto& flag) { return m_api->debugFlags.contains(flag); });
}

KernelSource KernelSource::otherBuild() const
{
    KernelSource other = *this;
    if (other.m_flags.removeIf([&](const QString& flag) { return m_api->debugFlags.contains(flag); }) == 0)
        other.m_flags << m_api->debugFlags.first();
    return other;
}

protocol::Program KernelSource::program(const Values& values) const
{
    protocol::Program program{.source = m_heading + m_text,
                              .folder = m_workload.isBuiltIn() ? "." : QFileInfo(path()).absolutePath(),
                              .entry = m_workload.entry,
                              .options = m_flags};
    const QMap<QString, QString> worked = defines(values);
    for (const QString& name : worked.keys())
        program.options << "-D" + name + '=' + worked[name];
    return program;
}

bool KernelSource::namesRangeSize() const
{
    const protocol::Program whole = program(values());
    const QString text = whole.source + whole.options.join(' ');
    // A file that an option includes comes before anything that could be put ahead of the source.
    return m_workload.options.contains("-include") ||
           std::ranges::any_of(m_api->rangeSizeNames, [&](const QString& name) { return text.contains(name); });
}

protocol::Program KernelSource::sizeBlindProgram(const Values& values) const
{
    protocol::Program blind = program(values);
    if (!m_text.contains("include"))
        return blind;
    for (const QString& name : m_api->rangeSizeNames)
        blind.source.prepend(QString("#undef %1\n#define %1 @\n").arg(name));
    return blind;
}

protocol::Program KernelSource::cutProgram(const Values& values, const protocol::Shape& groups) const
{
    protocol::Program cut = program(values);
    cut.source.prepend(m_prelude);
    // A prelude that learns the range at launch time needs no new build for each range.
    if (m_prelude.contains("TDR_GROUPS_X")) {
        for (int axis = 0; axis < 3; ++axis)
            cut.options << QString("-DTDR_GROUPS_%1=%2UL").arg(QChar('X' + axis)).arg(groups.value(axis, 1));
        cut.options << "-DTDR_DIMENSIONS=" + QString::number(groups.size());
    }
    return cut;
}

protocol::Program KernelSource::squeezedProgram(const Values& values, const protocol::Shape& groups) const
{
    protocol::Program squeezed = cutProgram(values, groups);
    squeezed.source.insert(m_prelude.size(), m_squeeze);
    return squeezed;
}

} // namespace tdr
