#include "core/findings/findings_file.h"

#include "core/base/failure.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/version.h"

namespace tdr {
namespace {

constexpr int currentFormat = 1;
constexpr qint64 maxFileBytes = 16 * mebibyte;

} // namespace

QByteArray findingsToJson(const Findings& findings)
{
    QJsonObject object = json::write(findings).toObject();
    object["format"] = currentFormat;
    object["tdrscope"] = version();
    return json::indented(object);
}

Findings findingsFromJson(QByteArray bytes, const QString& name)
{
    if (bytes.startsWith('[') && bytes.contains("\"tdrscope\""))
        throw Failure(tr("%1 is a report of several runs, which cannot be opened. Make one for each run.").arg(name));
    const QJsonObject object = json::parseObject(std::move(bytes), name);
    const int format = object["format"].toInt();
    if (format > currentFormat) {
        throw Failure(tr("%1 was saved by a newer tdrscope (format %2; this one reads format %3). Update tdrscope.")
                          .arg(name, QString::number(format), QString::number(currentFormat)));
    }
    if (format < 1 || !object.contains("devices"))
        throw Failure(tr("%1 is not a tdrscope findings file: it lacks \"format\" or \"devices\".").arg(name));
    try {
        return json::read<Findings>(object);
    } catch (const Failure& failure) {
        throw Failure(tr("%1 is damaged: %2").arg(name, failure.message()));
    }
}

Findings openFindings(const QString& path)
{
    return findingsFromJson(readFile(path, maxFileBytes), path);
}

void saveFindings(const Findings& findings, const QString& path)
{
    writeFile(path, findingsToJson(findings));
}

} // namespace tdr
