#include "core/workload/kernel_job.h"

#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/workload/argument_spec.h"
#include "core/workload/source_hints.h"
#include "core/workload/suggestions.h"

#include <algorithm>

namespace tdr {
namespace {

using protocol::Shape;

Shape evaluateShape(const QStringList& expressions, const Values& values)
{
    Shape shape;
    double items = 1;
    for (const QString& expression : expressions) {
        shape << evaluate(expression, values);
        if (shape.last() < 1)
            throw UsageError(tr("The size \"%1\" comes to %2, and must be at least 1.")
                                 .arg(expression, QString::number(shape.last())));
        if (items *= double(shape.last()); shape.size() > 3 || items > 0x1p52)
            throw UsageError(tr("A range has one to three dimensions, and at most 2^52 work-items."));
    }
    return shape;
}

bool isWholeGroups(const Shape& global, const Shape& local)
{
    for (qsizetype axis = 0; axis < global.size(); ++axis) {
        if (global[axis] % local.value(axis, 1) != 0)
            return false;
    }
    return true;
}

/// The group that divides the range and best fills a GPU: large, whole warps, and wide along x but not thin.
Shape bestDividingGroup(const Shape& global, qint64 mostItems)
{
    constexpr qint64 warp = 32;
    constexpr qint64 mostDeep = 64;
    const auto score = [&](const Shape& group) {
        const qint64 items = product(group);
        return std::tuple(items * items / (ceilDiv(items, warp) * warp), -std::abs(group[0] - 16));
    };
    Shape best{1, 1, 1};
    for (qint64 x = 1; x <= mostItems; ++x) {
        for (qint64 y = 1; x * y <= mostItems; ++y) {
            for (qint64 z = 1; x * y * z <= mostItems && z <= mostDeep; ++z) {
                if (global[0] % x == 0 && global.value(1, 1) % y == 0 && global.value(2, 1) % z == 0 &&
                    score({x, y, z}) > score(best))
                    best = {x, y, z};
            }
        }
    }
    return best.first(global.size());
}

/// Whether lowering the parameter raises this expression, as it does a divisor's.
bool risesWhenLowered(const QString& expression, const Values& values, const QString& parameter)
{
    Values lowered = values;
    lowered[parameter] = 1;
    try {
        return evaluate(expression, lowered) > evaluate(expression, values);
    } catch (const UsageError&) {
        return false;
    }
}

} // namespace

qint64 product(const Shape& shape)
{
    return std::ranges::fold_left(shape, qint64(1), std::multiplies());
}

KernelSignature chooseKernel(const QList<KernelSignature>& kernels, const KernelSource& source)
{
    const QString entry = QString(source.workload().entry).remove(' ');
    QList<KernelSignature> matches;
    QStringList names;
    for (const KernelSignature& kernel : kernels) {
        const QString name = QString(kernel.name).remove(' ');
        if (name == entry && std::ranges::none_of(kernels, [&](const KernelSignature& other) {
                return other.name == kernel.name && other.symbol != kernel.symbol;
            }))
            return kernel;
        const QString plain = name.section('<', 0, 0);
        if (entry.isEmpty() || entry == kernel.symbol || entry == plain || plain.endsWith("::" + entry))
            matches << kernel;
        // Overloads differ only in their symbols.
        names << (names.contains(kernel.name) ? kernel.symbol : kernel.name);
    }
    if (matches.size() == 1)
        return matches.first();
    const QString file = source.workload().name;
    if (kernels.isEmpty())
        throw UsageError(
            tr("%1 has no kernel. Name a template with its arguments, as in --entry 'scale<float>'.").arg(file));
    throw UsageError(tr("Choose one of the kernels in %1 with --entry: %2.").arg(file, names.join(", ")));
}

KernelJob::KernelJob(KernelSource source, KernelSignature kernel, Values deviceValues)
    : m_source(std::move(source)), m_kernel(std::move(kernel)), m_deviceValues(std::move(deviceValues))
{
    checkNames();
    refuseUnusableSource(m_source);
    const Values job = values();
    if (workload().local.isEmpty())
        m_chosenLocal = chooseLocal();
    m_isWholeGroups = isWholeGroups(global(job), range(job).local);
    if (!m_isWholeGroups && m_source.api().needsWholeGroups) {
        throw UsageError(tr("%1 needs the range to be a whole number of groups. Round it up as your program does, as "
                            "in --global 'roundup(n,64)' --local 64.")
                             .arg(m_source.api().title));
    }
    std::ignore = arguments(job, job);
}

void KernelJob::checkNames() const
{
    QStringList known;
    for (const KernelParameter& parameter : m_kernel.parameters + m_kernel.constants)
        known << parameter.name;
    for (const QString& name : workload().args.keys()) {
        if (!known.contains(name))
            throw UsageError(tr("The kernel %1 has no argument %2. Its arguments are: %3.")
                                 .arg(m_kernel.name, name, known.join(", ")));
    }
    if (const QStringList missing = missingFrom(workload(), m_kernel); !missing.isEmpty()) {
        const QStringList line =
            QStringList{"tdrscope-cli", "sweep"} + workloadOptions(suggestLaunch(m_source, m_kernel));
        throw UsageError(
            tr("To launch %1, tdrscope needs to know: %2. Put your own sizes and values into this line:\n\n%3")
                .arg(m_kernel.name, missing.join(", "), shellLine(line)));
    }
    if (!workload().step.isEmpty() && !workload().params.contains(workload().step))
        throw UsageError(
            tr("Only a parameter can be stepped. Give its value, as in --param %1=1000.").arg(workload().step));
    if (workload().local.size() > workload().global.size())
        throw UsageError(tr("The group has more dimensions than the range."));
}

Shape KernelJob::chooseLocal() const
{
    const Shape items = global(values());
    if (!m_kernel.requiredLocal.isEmpty()) {
        // The driver's word is checked as the user's would be.
        QStringList required;
        for (qsizetype axis = 0; axis < items.size(); ++axis)
            required << QString::number(m_kernel.requiredLocal.value(axis, 1));
        return evaluateShape(required, {});
    }
    // A group is the smallest piece that can be launched, so a small range is not made into a single one.
    constexpr qint64 usualItems = 256;
    const qint64 most = std::min(usualItems, m_deviceValues.value("max_group_size", usualItems));
    return bestDividingGroup(items, std::min(most, std::max<qint64>(64, product(items) / 16)));
}

Values KernelJob::values() const
{
    Values values = m_deviceValues;
    values.insert(m_source.values());
    return values;
}

Shape KernelJob::global(const Values& sizes) const
{
    return evaluateShape(workload().global, sizes);
}

protocol::Range KernelJob::range(const Values& sizes) const
{
    protocol::Range range{global(sizes),
                          m_chosenLocal.isEmpty() ? evaluateShape(workload().local, sizes) : m_chosenLocal};
    range.local.resize(range.groups.size(), 1);
    for (qsizetype axis = 0; axis < range.groups.size(); ++axis)
        range.groups[axis] = ceilDiv(range.groups[axis], range.local[axis]);
    if (!workload().shared.isEmpty())
        range.sharedBytes = std::max<qint64>(0, evaluate(workload().shared, sizes));
    return range;
}

QList<Argument> KernelJob::arguments(const Values& sizes, const Values& scalars) const
{
    const SpecScope scope{sizes, scalars, workload().folder, m_source.api().padsVectors};
    QList<Argument> arguments;
    QMap<QString, QString> specs = workload().args;
    for (const KernelParameter& parameter : m_kernel.parameters)
        arguments << resolveArgument(specs.take(parameter.name), parameter, scope);
    for (const KernelParameter& constant : m_kernel.constants) {
        if (specs.contains(constant.name)) {
            arguments << resolveArgument(specs[constant.name], constant, scope);
            arguments.last().isConstant = true;
        }
    }
    return arguments;
}

bool KernelJob::allows(const Values& values) const
{
    try {
        const protocol::Shape local = range(values).local;
        if (m_isWholeGroups && !isWholeGroups(global(values), local))
            return false;
        std::ignore = arguments(values, values);
        std::ignore = m_source.defines(values);
        return true;
    } catch (const UsageError&) {
        return false;
    }
}

bool KernelJob::setsRange(const QString& parameter) const
{
    return namesIn(workload().global.join(',')).contains(parameter);
}

QList<Parameter> KernelJob::lowerable() const
{
    const Workload& described = workload();
    const QStringList groupNames = namesIn(described.local.join(',') + ',' + described.shared);
    const QStringList passed = described.args.values() + described.defines.values();
    QList<Parameter> parameters = m_source.parameters();
    parameters.removeIf([&](const Parameter& parameter) {
        return groupNames.contains(parameter.name) || std::ranges::any_of(passed, [&](const QString& spec) {
                   return risesWhenLowered(spec, values(), parameter.name);
               });
    });
    std::stable_partition(parameters.begin(), parameters.end(),
                          [&](const Parameter& parameter) { return setsRange(parameter.name); });
    return parameters;
}

} // namespace tdr
