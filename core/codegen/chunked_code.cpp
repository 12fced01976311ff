#include "core/codegen/chunked_code.h"

#include "core/base/failure.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/units.h"

#include <QFileInfo>
#include <QLocale>
#include <QRegularExpression>

#include <mustache.hpp>

#include <algorithm>

namespace tdr {
namespace {

namespace mustache = kainjow::mustache;

/// JSON's escapes are C's and Python's too.
QString literal(const QString& text)
{
    return QString::fromUtf8(json::compact({{"", text}})).mid(4).chopped(1);
}

QString number(double value)
{
    return QString::number(value, 'g', QLocale::FloatingPointShortest);
}

QString list(const auto& numbers)
{
    QStringList words;
    for (const auto each : numbers)
        words << QString::number(each);
    return words.join(", ");
}

QJsonObject describeMemory(const MemorySpec& memory)
{
    const Fill& fill = memory.fill;
    return {
        {memory.kind == MemoryKind::Local ? "is_local" : "is_buffer", true},
        {"is_" + json::nameOf(fill.kind), true},
        {"bytes", QString::number(memory.bytes())},
        {"count", QString::number(memory.bytes() / memory.type.scalarBytes())},
        {"first", number(fill.first)},
        {"second", number(fill.second)},
        {"seed", QString::number(quint32(fill.seed))},
        {"file", literal(fill.path)},
    };
}

QJsonObject describeValue(const Argument& argument, std::optional<ValueType> type)
{
    if (!type || type->lanes > 1)
        return {{"is_raw", true}, {"raw", list(QList<quint8>(argument.bytes.begin(), argument.bytes.end()))}};
    const double value = loadScalar(type->scalar, argument.bytes.constData());
    return {{"is_scalar", true}, {"value", type->isFloating() ? number(value) : QString::number(value, 'f', 0)}};
}

/// Nothing for an argument that the example program cannot make.
std::optional<QJsonObject> describeArgument(const Argument& argument, const KernelParameter& parameter)
{
    const bool isMemory = !argument.memory.isEmpty();
    const auto type = isMemory ? argument.memory.first().type : parseValueType(parameter.type);
    const bool isPlain = parameter.kind == ParameterKind::Buffer || parameter.kind == ParameterKind::Local ||
                         (parameter.kind == ParameterKind::Value && !isMemory);
    if (!isPlain || (type && type->scalar == Scalar::Half))
        return std::nullopt;

    QJsonObject object = isMemory ? describeMemory(argument.memory.first()) : describeValue(argument, type);
    object["name"] = argument.name;
    object["is_symbol"] = argument.isConstant;
    object["is_output"] = object.contains("is_buffer") && !argument.readOnly && !argument.isConstant;
    if (type) {
        const QString bits = QString::number(8 * type->scalarBytes());
        const QString numpy = (type->isFloating() ? "float" : type->isSigned() ? "int" : "uint") + bits;
        object["numpy_type"] = numpy;
        object["c_type"] = type->isFloating() ? json::nameOf(type->scalar) : numpy + "_t";
    }
    return object;
}

/// False where there can be no example program.
QJsonValue describeExample(const KernelJob& job)
{
    const QList<KernelParameter> parameters = job.kernel().parameters + job.kernel().constants;
    QJsonArray arguments;
    for (const Argument& argument : job.arguments(job.values(), job.values())) {
        const auto parameter =
            std::ranges::find_if(parameters, [&](const KernelParameter& each) { return each.name == argument.name; });
        auto described = describeArgument(argument, *parameter);
        if (!described)
            return false;
        described->insert("index", QString::number(arguments.size()));
        arguments << *described;
    }
    return QJsonObject{{"arguments", arguments}};
}

QJsonObject describeSource(const KernelJob& job)
{
    const KernelSource& source = job.source();
    static const QRegularExpression unprintable(R"(["\x00-\x1f])");
    if (source.path().contains(unprintable))
        throw Failure(tr("Code cannot include a file with a quote or a control character in its path."));
    const QString prelude = source.api().file("prelude.txt");
    QJsonArray preludeLines;
    for (const QString& line : prelude.trimmed().split('\n'))
        preludeLines << literal(line + '\n');

    QJsonArray defines;
    const QMap<QString, QString> worked = source.defines(job.values());
    for (const QString& name : worked.keys()) {
        const QString line = ("#define " + name + ' ' + worked[name]).simplified();
        defines << QJsonObject{{"line", line}, {"line_literal", literal(line + '\n')}};
    }
    return {
        {"prelude", prelude},
        {"prelude_lines", preludeLines},
        {"defines", defines},
        {"has_includes", source.text().contains("#include")},
        {"path", source.path()},
        {"path_literal", literal(source.path())},
        {"flags", source.flags().isEmpty() ? QString() : shellLine(source.flags()).simplified() + ' '},
        {"flags_literal", literal(source.flags().join(' '))},
        {"folder_literal", literal(QFileInfo(source.path()).path())},
    };
}

mustache::data toMustache(const QJsonValue& value)
{
    if (value.isBool())
        return {value.toBool()};
    if (value.isString())
        return {value.toString().toStdString()};
    if (value.isArray()) {
        mustache::list items;
        for (const auto item : value.toArray())
            items.push_back(toMustache(item));
        return items;
    }
    mustache::data members;
    const QJsonObject object = value.toObject();
    for (const QString& key : object.keys())
        members.set(key.toStdString(), toMustache(object[key]));
    return members;
}

} // namespace

QString apiForLanguage(const QString& language, const Workload& workload)
{
    if (workload.synthetic || workload.sources.contains("portable"))
        throw UsageError(tr("Code is written for your own kernel, so --emit needs --kernel."));
    if (!workload.step.isEmpty())
        throw UsageError(tr("Code cuts the range into chunks, so --emit cannot go with --step."));
    QStringList possible;
    for (const ComputeApi& api : computeApis()) {
        if (!workload.sources.contains(api.id))
            continue;
        if (api.languages.contains(language))
            return api.id;
        possible += api.languages.keys();
    }
    throw UsageError(tr("Code for this kernel can be written in: %1.").arg(possible.join(", ")));
}

QString whyNoCode(const Sweep& sweep)
{
    if (sweep.source != SweepSource::UserKernel || sweep.unit != workItemsUnit)
        return tr("Code is written for a sweep of the work-items in your own kernel's launch.");
    if (!sweep.chunk)
        return tr("No code was written, because no chunk size was found to be safe.");
    if (sweep.chunk->sameOutput == false)
        return tr("No code was written, because this kernel gives different output in chunks.");
    return {};
}

QString chunkedCode(const KernelJob& job, const Sweep& sweep, const QString& language)
{
    const protocol::Range range = job.range(job.values());
    protocol::Shape global = range.groups;
    for (qsizetype axis = 0; axis < global.size(); ++axis)
        global[axis] *= range.local[axis];
    QStringList parameterNames;
    for (const KernelParameter& parameter : job.kernel().parameters)
        parameterNames << parameter.name;

    QJsonObject values = describeSource(job);
    values["example"] = describeExample(job);
    const QMap<QString, QString> texts{
        {"kernel", job.kernel().name.simplified()},
        {"symbol", job.kernel().symbol},
        {"parameter_names", parameterNames.join(", ")},
        {"chunk_groups", QString::number(qint64(sweep.chunk->size) / product(range.local))},
        {"chunk_time", formatDuration(sweep.chunk->measuredMs.value_or(0)).replace("µ", "u")},
        {"target_ms", number(sweep.targetMs)},
        {"dimensions", QString::number(global.size())},
        {"global", list(global)},
        {"global3", list((global + protocol::Shape{1, 1}).first(3))},
        {"local3", list((range.local + protocol::Shape{1, 1}).first(3))},
        {"groups", list(range.groups)},
        {"local", list(range.local)},
        {"shared_bytes", QString::number(range.sharedBytes)},
    };
    for (const QString& key : texts.keys())
        values[key] = texts[key];
    values["is_template"] = job.kernel().name.contains('<');

    // Tags that stand alone on a line leave no empty line behind.
    static const QRegularExpression loneTag(R"(^ *(\{\{[#^/][^}]*\}\})\n)", QRegularExpression::MultilineOption);
    mustache::mustache pattern(job.source().api().file(language + ".mustache").replace(loneTag, "\\1").toStdString());
    pattern.set_custom_escape([](const std::string& text) { return text; });
    return QString::fromStdString(pattern.render(toMustache(values)));
}

} // namespace tdr
