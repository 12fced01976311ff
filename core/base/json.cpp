#include "core/base/json.h"

#include "core/base/failure.h"
#include "core/base/text.h"

#include <QJsonDocument>

namespace tdr::json {

QJsonObject parseObject(QByteArray bytes, const QString& name)
{
    // Each copy of a large file is let go as soon as the next is made.
    QString text = decodeText(std::exchange(bytes, {}));
    const QByteArray utf8 = std::exchange(text, {}).toUtf8();
    const QByteArrayView content = QByteArrayView(utf8).trimmed();
    if (content.isEmpty())
        throw Failure(tr("%1 is empty.").arg(name));

    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(utf8, &error);
    if (document.isObject())
        return document.object();
    if (!content.startsWith('{'))
        throw Failure(tr("%1 is not a JSON object: it does not start with {.").arg(name));
    if (content.count('{') > content.count('}') && error.error != QJsonParseError::DeepNesting)
        throw Failure(tr("%1 is cut short: it ends before its closing }.").arg(name));
    const qsizetype line = utf8.left(error.offset).count('\n') + 1;
    throw Failure(tr("%1 is not valid JSON: %2 on line %3.").arg(name, error.errorString(), QString::number(line)));
}

QByteArray indented(const QJsonObject& object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Indented);
}

QByteArray compact(const QJsonObject& object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

namespace detail {

void expect(bool holds, const QString& place, const QString& wanted)
{
    if (!holds)
        throw Failure(tr("\"%1\" must be %2.").arg(place, wanted));
}

void refuseFields(const QStringList& unknown, const QString& place)
{
    if (!unknown.isEmpty())
        throw Failure(tr("\"%1\" is not a known field.").arg(member(place, unknown.first())));
}

QString member(const QString& place, const QString& key)
{
    return place.isEmpty() ? key : place + '.' + key;
}

} // namespace detail
} // namespace tdr::json
