#include "core/base/files.h"
#include "core/workload/argument_spec.h"
#include "core/workload/device_limits.h"
#include "core/workload/suggestions.h"
#include "tests/support/expect.h"

#include <QTemporaryDir>

namespace tdr::test {
namespace {

class WorkloadTest : public testing::Test {
protected:
    KernelJob job(const QByteArray& source = "kernel")
    {
        writeFile(folder.filePath("k.cl"), source);
        return {KernelSource(workload, "opencl"),
                {"k", "k", {{"data", ParameterKind::Buffer, "float"}, {.name = "each", .type = "int"}}}};
    }

    QTemporaryDir folder;
    Workload workload{.sources = {{"opencl", "k.cl"}},
                      .params = {{"total", "1000000"}, {"w", "1904"}},
                      .global = {"w", "1064"},
                      .args = {{"data", "float[w]=file(in.bin)"}, {"each", "total"}},
                      .folder = folder.path()};
};

} // namespace

TEST_F(WorkloadTest, ASourceThatMayAskForTheRangesSizeIsToldApart)
{
    EXPECT_FALSE(job("get_global_id(0)").source().namesRangeSize());
    EXPECT_TRUE(job("i += get_global_size(0)").source().namesRangeSize());
    workload.defines["STRIDE"] = "get_num_groups(0)";
    EXPECT_TRUE(job("i += STRIDE").source().namesRangeSize());
    workload.defines.clear();
    workload.options = "-include stride.h";
    EXPECT_TRUE(job("i += STRIDE").source().namesRangeSize());
}

TEST_F(WorkloadTest, ASavedFileFindsItsSourceAndDataFromItsOwnFolder)
{
    QDir(folder.path()).mkdir("sub");
    saveWorkload(workload, folder.filePath("sub/w.json"));
    const Workload opened = openWorkload(folder.filePath("sub/w.json"));
    EXPECT_EQ(opened.sourcePath("opencl"), folder.filePath("k.cl"));
    EXPECT_EQ(opened.args["data"], "float[w]=file(../in.bin)");
    EXPECT_EQ(opened.params, workload.params);
}

TEST_F(WorkloadTest, AMisspeltFieldIsRefused)
{
    EXPECT_TRUE(
        says(failureOf([] { workloadFromJson(R"({"sources": {}, "locals": [8]})", "w.json"); }), "\"locals\" is not"));
    EXPECT_EQ(workloadFromJson(R"({"sources": {}, "local": [8]})", "w.json").local, QStringList{"8"});
}

TEST_F(WorkloadTest, TheChosenGroupDividesTheRangeAtEveryAllowedValue)
{
    const KernelJob chosen = job();
    EXPECT_EQ(chosen.range(chosen.values()).local, (protocol::Shape{16, 14}));
    EXPECT_TRUE(chosen.allows({{"total", 1}, {"w", 32}}));
    EXPECT_FALSE(chosen.allows({{"total", 1}, {"w", 33}}));
}

TEST_F(WorkloadTest, ADivisorIsNeverLowered)
{
    EXPECT_EQ(job().lowerable().first().name, "w");
    workload.args["each"] = "total/w";
    ASSERT_EQ(job().lowerable().size(), 1);
    EXPECT_EQ(job().lowerable().first().name, "total");
}

TEST_F(WorkloadTest, ADefineThatTheSourceOverridesIsRefused)
{
    workload.defines["LOOPS"] = "total";
    EXPECT_TRUE(says(failureOf([&] { job("// #define LOOPS 1\n#define LOOPS 9\n"); }), "Line 2 defines LOOPS"));
    EXPECT_EQ(failureOf([&] { job("#ifndef LOOPS\n#define LOOPS 9\n#endif\n"); }), "");
}

TEST_F(WorkloadTest, DeviceLimitsNameTheBound)
{
    const KernelJob chosen = job();
    DeviceLimits limits{
        {.maxGroupSize = 256, .maxGroupShape = {256, 256}, .maxGroups = {1000, 10}, .maxBufferBytes = 9000},
        {.freeBytes = 100'000}};
    EXPECT_EQ(limits.whyNoRoom(chosen, chosen.values()), "");
    EXPECT_TRUE(says(limits.whyNoGrid(chosen.range(chosen.values())), "at most 10 groups along y"));
    EXPECT_TRUE(says(limits.whyNoRoom(chosen, {{"total", 1}, {"w", 3200}}), "The buffer data needs"));
    limits.capacity.freeBytes = 1000;
    EXPECT_TRUE(says(limits.whyNoRoom(chosen, chosen.values()), "need more than"));
}

TEST(Suggestions, AStructTooLargeToDescribeIsRefusedInLittleMemory)
{
    const KernelSource source({.sources = {{"cuda", ":/kernels/empty.kernel"}}}, "cuda");
    const KernelParameter values{.name = "values", .type = "float", .extent = 2'000'000'000};
    const KernelSignature kernel{.name = "k", .parameters = {{.name = "t", .type = "Table", .members = {values}}}};
    const QString spec = suggestLaunch(source, kernel).args["t"];
    EXPECT_LT(spec.size(), 2 * maxSpecLength);
    EXPECT_TRUE(says(failureOf([&] { resolveArgument(spec, kernel.parameters.first(), {}); }), "more than 4000"));
}

} // namespace tdr::test
