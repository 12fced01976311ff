#include "core/compute/fill_pattern.h"

#include "core/base/failure.h"
#include "core/base/files.h"
#include "core/base/text.h"

#include <QFile>

namespace tdr {
namespace {

// The device repeats a pattern far faster than the host can make one. Random periods are primes, so that they line
// up with no row or tile. Integers may be indices, whose cost depends on how many different ones there are.
constexpr qint64 constantPeriod = 16'384;
constexpr qint64 randomRealPeriod = 1'048'573;
constexpr qint64 randomIntegerPeriod = 16'777'213;

/// SplitMix64 of the element's number: quick, and the same on every system.
double randomFraction(qint64 seed, qint64 index)
{
    quint64 bits = ((quint64(seed) << 40U) + quint64(index) + 1) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return double((bits ^ (bits >> 31U)) >> 40U) * 0x1p-24;
}

QByteArray generate(const MemorySpec& spec, qint64 period, QByteArray bytes, const auto& valueAt)
{
    const int width = spec.type.scalarBytes();
    const qint64 count = std::min(period, spec.bytes() / width);
    const qint64 known = bytes.size() / width;
    bytes.resize(count * width);
    char* const start = bytes.data();
    for (qint64 index = known; index < count; ++index)
        storeScalar(spec.type.scalar, valueAt(index), start + index * width);
    return bytes;
}

QByteArray fromFile(const MemorySpec& spec)
{
    QFile file(spec.fill.path);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.read(spec.bytes()) : QByteArray();
    if (file.error() != QFile::NoError)
        throw Failure(tr("Cannot read %1: %2.").arg(spec.fill.path, file.errorString()));
    if (bytes.size() < spec.bytes()) {
        throw Failure(tr("%1 has %2 bytes, but the buffer that it fills needs %3. It is read as raw binary values.")
                          .arg(spec.fill.path, QString::number(bytes.size()), QString::number(spec.bytes())));
    }
    return bytes;
}

} // namespace

QByteArray fillPattern(const MemorySpec& spec, QByteArray start)
{
    const Fill& fill = spec.fill;
    switch (fill.kind) {
    case FillKind::Constant:
        return generate(spec, constantPeriod, std::move(start), [&](qint64) { return fill.first; });
    case FillKind::Random:
        return generate(
            spec, spec.type.isFloating() ? randomRealPeriod : randomIntegerPeriod, std::move(start),
            [&](qint64 index) { return fill.first + (fill.second - fill.first) * randomFraction(fill.seed, index); });
    case FillKind::Sequence:
        return generate(spec, spec.bytes(), std::move(start),
                        [&](qint64 index) { return fill.first + fill.second * double(index); });
    case FillKind::File:
        break;
    }
    return fromFile(spec);
}

std::array<size_t, 3> regionOf(const MemorySpec& spec)
{
    return {size_t(spec.shape[0]), size_t(spec.shape.value(1, 1)), size_t(spec.shape.value(2, 1))};
}

void fillInBands(const MemorySpec& spec, const QByteArray& pattern, const std::function<void(const Band&)>& write)
{
    constexpr qint64 bandBytes = 8 * mebibyte;
    const auto axis = size_t(spec.shape.size() - 1);
    const qint64 layers = spec.shape.last();
    const qint64 layerBytes = spec.bytes() / layers;
    const qint64 layersInBand = std::max<qint64>(1, bandBytes / layerBytes);
    // Long enough for a band that starts anywhere in the pattern.
    const qint64 needed = std::min(spec.bytes(), pattern.size() + layersInBand * layerBytes);
    const QByteArray source = pattern.repeated((needed + pattern.size() - 1) / pattern.size());
    Band band{.region = regionOf(spec)};
    for (qint64 layer = 0; layer < layers; layer += layersInBand) {
        band.origin.at(axis) = size_t(layer);
        band.region.at(axis) = size_t(std::min(layersInBand, layers - layer));
        band.bytes = source.constData() + layer * layerBytes % pattern.size();
        write(band);
    }
}

} // namespace tdr
