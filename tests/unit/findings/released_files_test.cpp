// The files in format1/ are as version 0.1.0 saves them. They never change, since users' copies do not.

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/findings/findings_file.h"
#include "core/workload/workload.h"
#include "tests/support/expect.h"

namespace tdr::test {
namespace {

void expectKept(const QJsonValue& saved, const QJsonValue& now, const QString& place)
{
    const QJsonObject fields = saved.toObject();
    for (const QString& name : fields.keys())
        expectKept(fields[name], now[name], place + '.' + name);
    const QJsonArray items = saved.toArray();
    for (qsizetype index = 0; index < items.size(); ++index)
        expectKept(items[index], now[index], place + '.' + QString::number(index));
    EXPECT_TRUE(saved.isObject() || saved.isArray() || saved == now) << place.toStdString();
}

} // namespace

TEST(ReleasedFiles, FindingsOfFormat1OpenWhole)
{
    QJsonObject saved = json::parseObject(readFile(FORMAT_1 "findings.json", mebibyte), {});
    saved.remove("tdrscope");
    saved.remove("format");
    expectKept(saved, json::parseObject(findingsToJson(openFindings(FORMAT_1 "findings.json")), {}), {});
}

TEST(ReleasedFiles, AWorkloadOfFormat1OpensWhole)
{
    const Workload workload = openWorkload(FORMAT_1 "workload.json");
    EXPECT_EQ(workload.sourcePath("opencl"), FORMAT_1 "mandelbrot.cl");
    EXPECT_EQ(workload.params.value("limit"), "500");
    EXPECT_EQ(workload.global, (QStringList{"n", "n"}));
    EXPECT_EQ(workload.args.value("image"), "int[n*n]");
}

} // namespace tdr::test
