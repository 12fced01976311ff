#include "tests/support/expect.h"
#include "tests/window/driver.h"

#include <QClipboard>
#include <QGuiApplication>

namespace tdr::test {
namespace {

class CudaExample : public testing::Test {
protected:
    void SetUp() override
    {
        user.waitUntilIdle();
        const auto runsCuda = [](const Runtime& runtime) {
            return runtime.api == "cuda" && runtime.unusable.isEmpty();
        };
        for (const Device& device : user.findings().devices) {
            if (std::ranges::any_of(device.runtimes, runsCuda))
                return;
        }
        GTEST_SKIP() << "no GPU with CUDA";
    }

    void open(const QString& name)
    {
        user.drop({EXAMPLES + name});
        user.waitFor("Measure this kernel");
        user.waitUntilIdle();
    }

    QString measure()
    {
        user.answerNextDialog("Run it");
        user.click("Measure this kernel");
        user.waitUntilIdle();
        return user.waitFor(user.findings().sweeps.value(0).answer);
    }

    Driver user;
};

TEST_F(CudaExample, OneBlockOverATextureIsSlowForItsDebugBuild)
{
    open("texture_object.json");
    const QString screen = measure();
    EXPECT_TRUE(says(screen, "go no higher than count="));
    EXPECT_TRUE(says(screen, "They keep 1 of its"));
    EXPECT_TRUE(says(screen, "This is a debug build (-G), which measured"));
}

TEST_F(CudaExample, AnEmptyKernelGetsBlocksPerLaunchAndItsCode)
{
    open("empty_grid.json");
    if (!user.screen().contains("For a card slower by"))
        user.click("More options");
    user.type("For a card slower by", "10");
    const QString screen = measure();
    EXPECT_TRUE(says(screen, "blocks of 224"));
    EXPECT_TRUE(says(screen, "The grid itself costs time"));

    user.click("Get chunked code…");
    user.click("Copy code");
    EXPECT_TRUE(says(QGuiApplication::clipboard()->text(), "cudaDeviceSynchronize"));
}

} // namespace
} // namespace tdr::test
