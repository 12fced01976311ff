#include "core/compute/fill_pattern.h"
#include "core/compute/output_digest.h"
#include "tests/support/expect.h"

#include <QSet>

#include <cmath>

namespace tdr::test {
namespace {

using protocol::Likeness;

protocol::OutputDigest digestOf(const QList<float>& output, const QList<float>& earlier)
{
    const auto bytes = [](const QList<float>& values) {
        return QByteArray(reinterpret_cast<const char*>(values.data()), values.size() * qsizetype(sizeof(float)));
    };
    return digestOutput(bytes(output), bytes({0}), bytes(earlier), {Scalar::Float});
}

} // namespace

TEST(Fill, ARandomRangeIsSeededAndNeverReachesItsEnd)
{
    MemorySpec spec{.type = {Scalar::UChar}, .shape = {1000}, .fill = {FillKind::Random, 3, 6, 1}};
    const QByteArray first = fillPattern(spec);
    EXPECT_EQ(QSet<char>(first.begin(), first.end()), (QSet<char>{3, 4, 5}));
    EXPECT_EQ(fillPattern(spec), first);
    spec.fill.seed = 2;
    EXPECT_NE(fillPattern(spec), first);
}

TEST(Fill, APatternIsTheSameWhenItStartsFromThatOfAnotherSize)
{
    for (const FillKind kind : {FillKind::Constant, FillKind::Random, FillKind::Sequence}) {
        const MemorySpec shorter{.type = {Scalar::Int}, .shape = {1000}, .fill = {kind, 3, 600, 1}};
        MemorySpec longer = shorter;
        longer.shape = {50'000};
        EXPECT_TRUE(fillPattern(longer, fillPattern(shorter)) == fillPattern(longer));
        EXPECT_TRUE(fillPattern(shorter, fillPattern(longer)) == fillPattern(shorter));
    }
}

TEST(Fill, BandsCoverAnImageOnceWithThePatternUnbroken)
{
    const QByteArray pattern = "0123456789abc";
    for (const QList<qint64>& shape : {QList<qint64>{5001, 4003}, {301, 203, 307}, {3, 2}}) {
        const MemorySpec spec{.type = {Scalar::UChar}, .shape = shape};
        QByteArray image;
        fillInBands(spec, pattern, [&](const Band& band) {
            EXPECT_EQ((band.origin[2] * shape[1] + band.origin[1]) * shape[0] + band.origin[0], image.size());
            const size_t size = band.region[0] * band.region[1] * band.region[2];
            image.append(band.bytes, qsizetype(size));
        });
        EXPECT_TRUE(image == pattern.repeated(spec.bytes() / pattern.size() + 1).first(spec.bytes())) << shape[0];
    }
}

TEST(Digest, TellsUntouchedNaNRoundedAndDifferentOutputApart)
{
    EXPECT_FALSE(digestOf({0, 0}, {}).touched);
    EXPECT_TRUE(digestOf({0, NAN}, {}).touched);
    EXPECT_FALSE(digestOf({0, NAN}, {}).hasNumbers);
    EXPECT_TRUE(digestOf({NAN, 1}, {}).hasNumbers);
    EXPECT_EQ(digestOf({NAN, 1}, {NAN, 1}).likeness, Likeness::Same);
    EXPECT_EQ(digestOf({5, 1}, {5, 1.000001F}).likeness, Likeness::WithinRounding);
    EXPECT_EQ(digestOf({5, 1}, {5, 0}).likeness, Likeness::Different);
}

} // namespace tdr::test
