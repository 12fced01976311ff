#pragma once

// Converts plain structs to and from JSON. A struct lists its fields once:
//
//     static void fields(auto& self, auto&& field) { field("limit_ms", self.limitMs); }
//
// and an enum lists its names in order, in a `jsonNames(Enum)` function beside it. An absent field keeps its
// default, so adding a field never breaks a saved file. A value of the wrong type is a Failure naming its place.

#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>
#include <QList>
#include <QMap>
#include <QVariant>

#include <optional>
#include <type_traits>
#include <utility>

namespace tdr::json {

/// Parses a document that must be an object. `name` is how errors refer to it.
QJsonObject parseObject(QByteArray bytes, const QString& name);

QByteArray indented(const QJsonObject& object);
QByteArray compact(const QJsonObject& object);

enum class UnknownFields { Ignore, Refuse };

namespace detail {

template <class T>
constexpr bool isOptional = false;
template <class T>
constexpr bool isOptional<std::optional<T>> = true;
template <class T>
constexpr bool isList = false;
template <class T>
constexpr bool isList<QList<T>> = true;
template <class T>
constexpr bool isMap = false;
template <class T>
constexpr bool isMap<QMap<QString, T>> = true;

void expect(bool holds, const QString& place, const QString& wanted);
void refuseFields(const QStringList& unknown, const QString& place);
QString member(const QString& place, const QString& key);

} // namespace detail

template <class Enum>
QString nameOf(Enum value)
{
    return jsonNames(value)[static_cast<size_t>(value)];
}

template <class T>
QJsonValue write(const T& value)
{
    if constexpr (std::is_enum_v<T>) {
        return nameOf(value);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, QString> || std::is_same_v<T, QJsonValue>) {
        return value;
    } else if constexpr (std::is_same_v<T, QByteArray>) {
        return QString::fromLatin1(value.toBase64());
    } else if constexpr (detail::isOptional<T>) {
        return value ? write(*value) : QJsonValue();
    } else if constexpr (detail::isList<T>) {
        QJsonArray array;
        for (const auto& item : value)
            array.append(write(item));
        return array;
    } else if constexpr (detail::isMap<T>) {
        QJsonObject object;
        for (auto entry = value.begin(); entry != value.end(); ++entry)
            object.insert(entry.key(), write(entry.value()));
        return object;
    } else {
        QJsonObject object;
        T::fields(value, [&](const char* key, const auto& field) { object.insert(QLatin1String(key), write(field)); });
        return object;
    }
}

template <class T>
T read(const QJsonValue& json, const QString& place = {}, UnknownFields unknown = UnknownFields::Ignore);

namespace detail {

template <class T>
T readScalar(const QJsonValue& json, const QString& place)
{
    if constexpr (std::is_enum_v<T>) {
        const auto names = jsonNames(T{});
        const QStringList choices(names.begin(), names.end());
        const qsizetype index = choices.indexOf(json.toString());
        expect(index >= 0, place, "one of " + choices.join(", "));
        return static_cast<T>(index);
    } else if constexpr (std::is_same_v<T, bool>) {
        expect(json.isBool(), place, "true or false");
        return json.toBool();
    } else if constexpr (std::is_integral_v<T>) {
        expect(json.toInteger(0) == json.toInteger(1) && std::in_range<T>(json.toInteger()), place, "a whole number");
        return static_cast<T>(json.toInteger());
    } else {
        expect(json.isDouble(), place, "a number");
        return json.toDouble();
    }
}

template <class T>
T readStruct(const QJsonValue& json, const QString& place, UnknownFields unknown)
{
    expect(json.isObject(), place, "an object");
    QJsonObject object = json.toObject();
    T value{};
    T::fields(value, [&]<class Field>(const char* key, Field& field) {
        if (const QJsonValue found = object.take(QLatin1String(key)); !found.isUndefined())
            field = read<Field>(found, member(place, key), unknown);
    });
    if (unknown == UnknownFields::Refuse)
        refuseFields(object.keys(), place);
    return value;
}

} // namespace detail

template <class T>
T read(const QJsonValue& json, const QString& place, UnknownFields unknown)
{
    if constexpr (std::is_enum_v<T> || std::is_arithmetic_v<T>) {
        return detail::readScalar<T>(json, place);
    } else if constexpr (std::is_same_v<T, QJsonValue>) {
        return json;
    } else if constexpr (std::is_same_v<T, QString>) {
        // People write `"n": 4096` where an expression may stand, and mean the same as `"4096"`.
        detail::expect(json.isString() || json.isDouble(), place, "text");
        return json.toVariant().toString();
    } else if constexpr (std::is_same_v<T, QByteArray>) {
        return QByteArray::fromBase64(read<QString>(json, place).toLatin1());
    } else if constexpr (detail::isOptional<T>) {
        return json.isNull() ? T() : T(read<typename T::value_type>(json, place, unknown));
    } else if constexpr (detail::isList<T>) {
        detail::expect(json.isArray(), place, "a list");
        T list;
        for (const auto item : json.toArray())
            list.append(read<typename T::value_type>(item, place + '[' + QString::number(list.size()) + ']', unknown));
        return list;
    } else if constexpr (detail::isMap<T>) {
        detail::expect(json.isObject(), place, "an object");
        const QJsonObject object = json.toObject();
        T map;
        for (const QString& key : object.keys())
            map.insert(key, read<typename T::mapped_type>(object[key], detail::member(place, key), unknown));
        return map;
    } else {
        return detail::readStruct<T>(json, place, unknown);
    }
}

} // namespace tdr::json
