#include "core/compute/cuda/ptx_reflection.h"

#include "core/compute/cuda/ptx_debug_info.h"
#include "core/workload/value_type.h"

#include <QRegularExpression>

#include <algorithm>

namespace tdr {
namespace {

using Entries = QHash<qint64, DebugEntry>;

// DWARF's DW_TAG values.
enum Tag {
    ArrayTag = 0x01,
    EnumTag = 0x04,
    ParameterTag = 0x05,
    MemberTag = 0x0d,
    PointerTag = 0x0f,
    BaseTag = 0x24,
    ConstTag = 0x26,
    FunctionTag = 0x2e,
    VariableTag = 0x34,
    NamespaceTag = 0x39,
};
constexpr int constantSpace = 4;
constexpr int maxTypeDepth = 16;
/// Constant memory, the largest place for an array that is described, holds no more.
constexpr qint64 mostElements = 65'536;

QString baseTypeName(const DebugEntry& entry)
{
    constexpr int floatEncoding = 4;
    const bool isSigned = entry.tag == EnumTag || entry.encoding == 5 || entry.encoding == 6;
    if (entry.encoding == floatEncoding)
        return entry.bytes == 8 ? "double" : "float";
    return (isSigned ? "" : "u") + QHash<int, QString>{{1, "char"}, {2, "short"}, {4, "int"}, {8, "long"}}[entry.bytes];
}

KernelParameter describe(const Entries& entries, const DebugEntry& variable, int depth);

void describeStruct(const Entries& entries, const DebugEntry& type, KernelParameter& parameter, int depth)
{
    const auto known = parseValueType(type.name);
    parameter.type = known ? known->name() : type.name.isEmpty() ? parameter.type : type.name;
    parameter.typeBytes = type.bytes;
    // Members behind a pointer are not followed, as a linked list's would never end.
    if (known || parameter.kind != ParameterKind::Value)
        return;
    for (const qint64 child : type.children) {
        if (entries[child].tag == MemberTag)
            parameter.members << describe(entries, entries[child], depth + 1);
    }
}

/// Follows typedefs, qualifiers, pointers and arrays down to the element's type.
KernelParameter describe(const Entries& entries, const DebugEntry& variable, int depth)
{
    KernelParameter parameter{.name = variable.name, .type = "void"};
    for (DebugEntry type = entries[variable.type]; type.tag != 0 && depth++ < maxTypeDepth; type = entries[type.type]) {
        if (type.name == "cudaTextureObject_t" || type.name == "cudaSurfaceObject_t")
            return {variable.name, type.name.contains("Texture") ? ParameterKind::Texture : ParameterKind::Surface};
        if (type.tag == PointerTag && parameter.kind == ParameterKind::Buffer) {
            parameter.type = "pointer";
            break;
        }
        if (type.tag == PointerTag) {
            parameter.kind = ParameterKind::Buffer;
        } else if (type.tag == ConstTag) {
            parameter.readOnly = parameter.kind == ParameterKind::Buffer;
        } else if (type.tag == ArrayTag) {
            for (const qint64 child : std::as_const(type.children))
                parameter.extent = int(
                    std::clamp<qint64>(std::max<qint64>(1, parameter.extent) * entries[child].count, 0, mostElements));
        } else if (type.tag == BaseTag || type.tag == EnumTag) {
            parameter.type = baseTypeName(type);
            parameter.typeBytes = type.bytes;
            break;
        } else if (type.type == 0) {
            describeStruct(entries, type, parameter, depth);
        } else if (!type.name.isEmpty()) {
            parameter.type = type.name;
        }
    }
    return parameter;
}

QList<KernelParameter> constantsIn(const Entries& entries)
{
    QList<KernelParameter> constants;
    for (const DebugEntry& entry : entries) {
        if (entry.tag == VariableTag && entry.addressClass == constantSpace && entry.linkageName == entry.name) {
            constants << describe(entries, entry, 0);
            if (constants.last().extent > 0)
                constants.last().kind = ParameterKind::Buffer;
        }
    }
    std::ranges::sort(constants, [](const auto& a, const auto& b) { return a.name < b.name; });
    return constants;
}

KernelSignature signatureOf(const Entries& entries, const QString& symbol)
{
    KernelSignature kernel{.name = symbol, .symbol = symbol, .constants = constantsIn(entries)};
    const auto function = std::ranges::find_if(entries, [&](const DebugEntry& entry) {
        return entry.tag == FunctionTag && (entry.linkageName.isEmpty() ? entry.name : entry.linkageName) == symbol;
    });
    if (function == entries.end())
        return kernel;
    kernel.name = function->name;
    for (DebugEntry scope = entries[function->parent]; scope.tag == NamespaceTag; scope = entries[scope.parent])
        kernel.name.prepend(scope.name + "::");
    for (const qint64 child : function->children) {
        if (entries[child].tag != ParameterTag)
            continue;
        kernel.parameters << describe(entries, entries[child], 0);
        if (kernel.parameters.last().name.isEmpty())
            kernel.parameters.last().name = "arg" + QString::number(kernel.parameters.size());
    }
    return kernel;
}

} // namespace

QList<KernelSignature> reflectPtx(const QByteArray& ptx, const QString& entry)
{
    if (!ptx.contains(".entry"))
        return {};
    const QString text = QString::fromLatin1(ptx);
    const Entries entries = readDebugInfo(ptx);
    const QString named = QRegularExpression(templateMarker + QString(R"( = ([\w$]+))")).match(text).captured(1);

    // A declaration ends in a semicolon, and only a definition has a body.
    static const QRegularExpression definition(R"(\.entry\s+([\w$]+)\s*\(([^)]*+)\)[^;{]*+\{)");
    QList<KernelSignature> kernels;
    for (const auto& match : definition.globalMatch(text)) {
        KernelSignature kernel = signatureOf(entries, match.captured(1));
        if (kernel.symbol == named)
            kernel.name = entry;
        // Launching with too few arguments would make the driver read past them.
        while (kernel.parameters.size() < match.capturedView(2).count(u".param"))
            kernel.parameters.append({"arg" + QString::number(kernel.parameters.size() + 1)});
        kernels << kernel;
    }
    return kernels;
}

} // namespace tdr
