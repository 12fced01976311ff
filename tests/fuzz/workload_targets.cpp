#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compute/fill_pattern.h"
#include "core/workload/argument_spec.h"
#include "core/workload/kernel_job.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/targets.h"

#include <QDir>
#include <QRegularExpression>

namespace tdr::fuzz {
namespace {

const Values values{{"n", 64}, {"zero", 0}, {"huge", qint64(1) << 61}};

QByteArrayList expressionSeeds()
{
    return {"n*n+1",
            "-(n - 3) % 7 / 2",
            "1 << 20",
            "min(n, max(0x10, 1e3))",
            "roundup(ceildiv(huge, n), 256)",
            "huge + huge / 2 - zero",
            "((n + 8) * (n + 8))"};
}

void parseExpression(const QByteArray& input)
{
    const QString text = QString::fromUtf8(input);
    const qint64 value = evaluate(text, values);
    require(value > -(qint64(1) << 62) && value < qint64(1) << 62, "a result leaves room for a sum");
    require(splitList(text).size() == 1, "an expression is one item of a list");

    Values named;
    for (const QString& name : namesIn(text))
        named[name] = values.value(name);
    const auto again = [&](const QString& same) {
        return withoutFailure("the same sum works again", [&] { return evaluate(same, named); });
    };
    require(again(text) == value, "only the names that it lists matter");
    require(again(QString::number(value)) == value, "a result reads back as itself");
}

QByteArrayList argumentSeeds()
{
    return {"n*2",
            "0.5f",
            "true",
            "float4(0,0,1,1)",
            "(1,2,3)",
            "[n]",
            "float[n*n]=random(0,1)",
            "int[n,4]=sequence(3,2)",
            "half3[n]=random(-1,1,7)",
            "uchar[16]=file(data.bin)",
            "local double[64]",
            "texture float4[n,n]=1",
            "sampler(linear,normalized)",
            "{int(n), float[n], {char(1), double2(1,2)}}"};
}

void checkArgument(const Argument& argument, const KernelParameter& parameter)
{
    requireRoundTrip(argument);
    if (const auto type = parseValueType(parameter.type); type && parameter.kind == ParameterKind::Value)
        require(argument.bytes.size() >= type->bytes(), "a value has all its bytes");
    for (const MemorySpec& memory : argument.memory) {
        require(memory.offset >= 0 && memory.offset + 8 <= argument.bytes.size(), "a handle lies inside its argument");
        require(memory.bytes() > 0, "memory has a size");
        if (memory.fill.kind != FillKind::File && memory.bytes() <= 1024)
            require(fillPattern(memory).size() == memory.bytes(), "small memory is filled whole");
    }
}

void parseArgument(const QByteArray& input)
{
    const QList<KernelParameter> parameters{{"a", ParameterKind::Value, "int"},
                                            {"b", ParameterKind::Value, "float3"},
                                            {"c", ParameterKind::Value, "Settings"},
                                            {"d", ParameterKind::Buffer, "float"},
                                            {"e", ParameterKind::Local, "double"},
                                            {"f", ParameterKind::Texture},
                                            {"g", ParameterKind::Sampler}};
    static const QRegularExpression reason(R"( cannot be used\. \S| is described in more than )");
    QStringList refusals;
    for (const KernelParameter& parameter : parameters) {
        const SpecScope scope{values, values, "folder", input.size() % 2 == 0};
        try {
            checkArgument(resolveArgument(QString::fromUtf8(input), parameter, scope), parameter);
        } catch (const UsageError& error) {
            require(error.message().startsWith("The argument " + parameter.name) && error.message().contains(reason),
                    "a refusal names the argument and then says why", error.message());
            refusals << error.message();
        }
    }
    if (refusals.size() == parameters.size())
        throw UsageError(refusals.first());
}

QByteArrayList workloadSeeds()
{
    QByteArrayList seeds;
    for (const char* folder : {":/kernels", SOURCE_ROOT "/examples", SOURCE_ROOT "/tests/bench/kernels/seen"}) {
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Name)) {
            if (isWorkloadFile(file.filePath()))
                seeds << readFile(file.filePath(), mebibyte);
        }
    }
    return seeds;
}

/// The workload's own source is never read, since a mutant could name any file.
KernelJob jobFor(Workload workload, const QString& api)
{
    workload.sources = {{api, ":/kernels/empty.kernel"}};
    KernelSignature kernel{.name = "empty", .symbol = "empty"};
    for (const QString& name : workload.args.keys()) {
        const QString spec = workload.args[name];
        kernel.parameters.append({name, spec.contains('[') ? ParameterKind::Buffer : ParameterKind::Value,
                                  spec.contains('[') ? "uchar" : "float"});
    }
    const Values device{{"max_groups", 1024}, {"max_group_size", 64}, {"spare_bytes", 1 << 30}, {"last_group", 1023}};
    return {{workload, api}, kernel, device};
}

void checkJob(const KernelJob& job)
{
    const protocol::Range range = job.range(job.values());
    require(range.groups.size() == range.local.size() && product(range.groups) >= 1 && product(range.local) >= 1,
            "a job has work to do");
    for (const Parameter& parameter : job.lowerable())
        require(parameter.value % parameter.multiple == 0, "a parameter is a multiple of what it must be");
    requireRoundTrip(job.source().cutProgram(job.values(), range.groups));
}

void parseWorkload(const QByteArray& input)
{
    const Workload workload = workloadFromJson(input, "/folder/workload.json");
    requireRoundTrip(workload);
    require(!shellLine(QStringList{"sweep"} + workloadOptions(workload)).isEmpty(), "a workload has a command");
    try {
        checkJob(jobFor(workload, input.size() % 2 == 0 ? "cuda" : "opencl"));
    } catch (const UsageError& error) {
        require(!error.message().isEmpty(), "a job is refused with a reason");
    }
}

} // namespace

Target expressionTarget()
{
    return {"expression", Form::Text, expressionSeeds, parseExpression};
}

Target argumentTarget()
{
    return {"argument", Form::Text, argumentSeeds, parseArgument};
}

Target workloadTarget()
{
    return {"workload", Form::Json, workloadSeeds, parseWorkload};
}

} // namespace tdr::fuzz
