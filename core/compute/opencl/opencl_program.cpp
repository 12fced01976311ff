#include "core/compute/opencl/opencl_program.h"

#include <QDir>
#include <QRegularExpression>

#include <array>

namespace tdr {
namespace {

std::array<size_t, 3> requiredShape(const OpenClDevice& device, const Owned<cl_kernel>& kernel)
{
    return query<std::array<size_t, 3>>(device.cl.groupInfo, kernel.get(), device.id,
                                        cl_kernel_work_group_info(CL_KERNEL_COMPILE_WORK_GROUP_SIZE))
        .value_or(std::array<size_t, 3>{});
}

KernelParameter describe(const OpenClApi& cl, cl_kernel kernel, cl_uint index)
{
    const auto text = [&](cl_kernel_arg_info which) { return queryText(cl.argumentInfo, kernel, index, which); };
    const auto number = [&]<class T>(cl_kernel_arg_info which, T absent) {
        return query<T>(cl.argumentInfo, kernel, index, which).value_or(absent);
    };
    KernelParameter parameter{.name = text(CL_KERNEL_ARG_NAME),
                              .type = text(CL_KERNEL_ARG_TYPE_NAME).remove('*').trimmed()};
    // PoCL renames anything that is called like a built-in function, such as `step` or `length`.
    if (parameter.name.startsWith("_cl_"))
        parameter.name.remove(0, 4);
    if (parameter.name.isEmpty())
        parameter.name = "arg" + QString::number(index + 1);
    const cl_uint space = number(CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_uint(CL_KERNEL_ARG_ADDRESS_PRIVATE));

    static const QRegularExpression image(R"(image(\d)d)");
    if (const auto match = image.match(parameter.type); match.hasMatch()) {
        const bool isRead = number(CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_uint()) == CL_KERNEL_ARG_ACCESS_READ_ONLY;
        return {
            parameter.name, isRead ? ParameterKind::Texture : ParameterKind::Surface, {}, 0, match.captured(1).toInt()};
    }
    if (parameter.type == "sampler_t")
        return {parameter.name, ParameterKind::Sampler};
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        parameter.kind = ParameterKind::Local;
    else if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE)
        parameter.kind = ParameterKind::Buffer;
    parameter.readOnly = space == CL_KERNEL_ARG_ADDRESS_CONSTANT ||
                         (number(CL_KERNEL_ARG_TYPE_QUALIFIER, cl_bitfield()) & CL_KERNEL_ARG_TYPE_CONST) != 0;
    if (const auto type = parseValueType(parameter.type))
        parameter.type = type->name();
    return parameter;
}

QStringList knownTypes(const OpenClDevice& device)
{
    QStringList scalars{"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float"};
    if (device.info<cl_device_fp_config>(CL_DEVICE_DOUBLE_FP_CONFIG) != 0)
        scalars << "double";
    QStringList types;
    for (const QString& scalar : std::as_const(scalars)) {
        for (const char* lanes : {"", "2", "3", "4", "8", "16"})
            types << scalar + lanes;
    }
    return types;
}

/// Drivers report a typedef or struct only by name. An empty kernel whose required group shape is computed from the
/// type makes the compiler tell its size and what it stands for, with nothing launched.
void resolveTypes(const OpenClDevice& device, protocol::Program program, QList<KernelSignature>& kernels)
{
    QList<KernelParameter*> unknown;
    for (KernelSignature& kernel : kernels) {
        for (KernelParameter& parameter : kernel.parameters) {
            if (!parameter.type.isEmpty() && parameter.type != "void" && !parseValueType(parameter.type))
                unknown << &parameter;
        }
    }
    if (unknown.isEmpty())
        return;

    const QStringList types = knownTypes(device);
    for (qsizetype index = 0; index < unknown.size(); ++index) {
        QString number = "1";
        for (qsizetype each = 0; each < types.size(); ++each)
            number +=
                QString("+%1*__builtin_types_compatible_p(%2,%3)").arg(each + 1).arg(unknown[index]->type, types[each]);
        program.source +=
            QString("\n__kernel __attribute__((reqd_work_group_size(sizeof(%1),%2,1))) void tdr_type%3(int unused) {}")
                .arg(unknown[index]->type, number, QString::number(index));
    }
    try {
        const auto built = buildOpenCl(device, program);
        for (qsizetype index = 0; index < unknown.size(); ++index) {
            const auto shape =
                requiredShape(device, kernelNamed(device.cl, built, "tdr_type" + QString::number(index)));
            unknown[index]->typeBytes = int(shape[0]);
            unknown[index]->type = types.value(qsizetype(shape[1]) - 2, unknown[index]->type);
        }
    } catch (const Failure&) {
        // A compiler without that built-in leaves the types unknown, and the user is asked to state them.
        return;
    }
}

/// NVIDIA's compiler calls the source <kernel>, and counts lines from its very start whatever #line says.
QString withUsersLines(QString log, const QString& source)
{
    static const QRegularExpression directive(R"re(#line 1 "(.*)")re");
    static const QRegularExpression place(R"(<kernel>:(\d+))");
    const auto start = directive.match(source);
    const qsizetype linesBefore =
        QStringView(source).first(std::max<qsizetype>(0, start.capturedStart())).count('\n') + 1;
    for (auto match = place.match(log); start.hasMatch() && match.hasMatch();
         match = place.match(log, match.capturedStart() + 1)) {
        log.replace(match.capturedStart(), match.capturedLength(),
                    start.captured(1) + ':' + QString::number(match.captured(1).toInt() - linesBefore));
    }
    return log;
}

Owned<cl_program> build(const OpenClDevice& device, const protocol::Program& program)
{
    // Drivers disagree on how to quote a space in an option. So defines go into the source, and the include
    // folder is the current one.
    QByteArray source;
    QStringList options{"-I", ".", "-w"};
    for (const QString& option : program.options) {
        if (option.startsWith("-D") && option.contains(' '))
            source +=
                "#define " + option.mid(2).section('=', 0, 0).toUtf8() + ' ' + option.section('=', 1).toUtf8() + '\n';
        else
            options << option;
    }
    source += program.source.toUtf8();
    QDir::setCurrent(program.folder);

    const OpenClApi& cl = device.cl;
    const char* text = source.constData();
    auto built = own(cl.createProgram.create(device.context.get(), 1U, &text, nullptr), cl.releaseProgram);
    const cl_int result =
        cl.buildProgram.attempt(built.get(), 1U, &device.id, options.join(' ').toUtf8().constData(), nullptr, nullptr);
    if (result != CL_SUCCESS) {
        const QString log =
            queryText(cl.buildInfo, built.get(), device.id, cl_program_build_info(CL_PROGRAM_BUILD_LOG));
        if (!log.isEmpty())
            throw Failure(withUsersLines(log, source));
    }
    cl.buildProgram.check(result);
    return built;
}

} // namespace

Owned<cl_program> buildOpenCl(const OpenClDevice& device, const protocol::Program& program)
{
    // Launching needs no names, but with the same options the driver finds the build in its cache.
    protocol::Program named = program;
    named.options << "-cl-kernel-arg-info";
    try {
        return build(device, named);
    } catch (const Failure& failure) {
        // NVIDIA's compiler writes broken code for that option when a kernel has no arguments.
        if (!failure.message().contains("ptxas"))
            throw;
        return build(device, program);
    }
}

Owned<cl_kernel> kernelNamed(const OpenClApi& cl, const Owned<cl_program>& program, const QString& name)
{
    return own(cl.createKernel.create(program.get(), name.toUtf8().constData()), cl.releaseKernel);
}

QList<KernelSignature> reflectOpenCl(const OpenClDevice& device, const protocol::Program& program)
{
    const OpenClApi& cl = device.cl;
    const auto built = buildOpenCl(device, program);
    const QString names = queryText(cl.programInfo, built.get(), cl_program_info(CL_PROGRAM_KERNEL_NAMES));

    QList<KernelSignature> kernels;
    for (const QString& name : names.split(';', Qt::SkipEmptyParts)) {
        const auto kernel = kernelNamed(cl, built, name);
        KernelSignature signature{name, name};
        const cl_uint count =
            query<cl_uint>(cl.kernelInfo, kernel.get(), cl_kernel_info(CL_KERNEL_NUM_ARGS)).value_or(0);
        for (cl_uint index = 0; index < count; ++index)
            signature.parameters << describe(cl, kernel.get(), index);
        if (const auto shape = requiredShape(device, kernel); shape[0] != 0)
            signature.requiredLocal = {qint64(shape[0]), qint64(shape[1]), qint64(shape[2])};
        kernels << signature;
    }
    resolveTypes(device, program, kernels);
    return kernels;
}

} // namespace tdr
