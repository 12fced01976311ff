#include "core/workload/value_type.h"

#include <QFloat16>
#include <QMap>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace tdr {
namespace {

/// Calls `action` with a zero of the C++ type.
auto withType(Scalar scalar, const auto& action)
{
    switch (scalar) {
    case Scalar::Char: // NOLINT(bugprone-branch-clone): the branches differ in type.
        return action(qint8());
    case Scalar::UChar:
        return action(quint8());
    case Scalar::Short:
        return action(qint16());
    case Scalar::UShort:
        return action(quint16());
    case Scalar::Int:
        return action(qint32());
    case Scalar::UInt:
        return action(quint32());
    case Scalar::Long:
        return action(qint64());
    case Scalar::ULong:
        return action(quint64());
    case Scalar::Half:
        return action(qfloat16(0.F));
    case Scalar::Float:
        return action(float());
    case Scalar::Double:
        break;
    }
    return action(double());
}

QString openClSpelling(const QString& name)
{
    static const QMap<QString, QString> synonyms{
        {"bool", "uchar"},      {"signed char", "char"}, {"unsigned char", "uchar"},
        {"int8_t", "char"},     {"uint8_t", "uchar"},    {"unsigned short", "ushort"},
        {"int16_t", "short"},   {"uint16_t", "ushort"},  {"unsigned int", "uint"},
        {"unsigned", "uint"},   {"int32_t", "int"},      {"uint32_t", "uint"},
        {"long long", "long"},  {"longlong", "long"},    {"unsigned long", "ulong"},
        {"int64_t", "long"},    {"uint64_t", "ulong"},   {"unsigned long long", "ulong"},
        {"ulonglong", "ulong"}, {"size_t", "ulong"},     {"__half", "half"},
    };
    return synonyms.value(name, name);
}

} // namespace

int ValueType::scalarBytes() const
{
    return withType(scalar, [](auto zero) { return int(sizeof zero); });
}

bool ValueType::isSigned() const
{
    return withType(scalar, [](auto zero) { return !std::is_unsigned_v<decltype(zero)>; });
}

QString ValueType::name() const
{
    return jsonNames(scalar)[size_t(scalar)] + (lanes > 1 ? QString::number(lanes) : QString());
}

std::optional<ValueType> parseValueType(const QString& name)
{
    static const QRegularExpression vector(R"(\A(.*?)(1|2|3|4|8|16)?\z)");
    const auto parts = vector.match(name.simplified());
    const auto names = jsonNames(Scalar{});
    const auto found = std::ranges::find(names, openClSpelling(parts.captured(1)));
    if (found == names.end())
        return std::nullopt;
    return ValueType{Scalar(found - names.begin()), std::max(1, parts.captured(2).toInt())};
}

void storeScalar(Scalar scalar, double value, char* to)
{
    withType(scalar, [&]<class T>(T stored) {
        if constexpr (std::is_integral_v<T>)
            stored = T(qint64(std::clamp(std::floor(value), -0x1p62, 0x1p62)));
        else if constexpr (std::is_same_v<T, double>)
            stored = value;
        else
            stored = T(float(value));
        std::memcpy(to, &stored, sizeof stored);
    });
}

double loadScalar(Scalar scalar, const char* from)
{
    return withType(scalar, [&](auto stored) {
        std::memcpy(static_cast<void*>(&stored), from, sizeof stored);
        return double(stored);
    });
}

} // namespace tdr
