#include "core/sweep/slices.h"

#include "core/workload/expression.h"

#include <algorithm>

namespace tdr {
namespace {

bool isPrime(qint64 number)
{
    for (qint64 divisor = 2; divisor * divisor <= number; ++divisor) {
        if (number % divisor == 0)
            return false;
    }
    return true;
}

} // namespace

Slice spread(qint64 groups, qint64 count)
{
    if (count <= 1 || count >= groups)
        return {0, 1, std::clamp<qint64>(count, 1, groups)};
    // OpenCL's prelude carries the stride in 30 bits.
    constexpr qint64 longestStride = 1'000'000'007;
    qint64 stride = std::min(ceilDiv(groups, count), longestStride);
    while (stride < longestStride && (!isPrime(stride) || groups % stride == 0))
        ++stride;
    return {0, stride, std::min(count, ceilDiv(groups, stride))};
}

std::optional<qint64> squeezeInto(const protocol::Shape& smaller, const protocol::Shape& whole)
{
    if (smaller == whole)
        return std::nullopt;
    qint64 word = 0;
    for (qsizetype axis = whole.size() - 1; axis >= 0; --axis)
        word = word * (squeezeShares + 1) + std::min(squeezeShares, squeezeShares * smaller[axis] / whole[axis]);
    return word;
}

Slice partOf(const Slice& slice, qint64 index, qint64 parts)
{
    const qint64 start = slice.count * index / parts;
    return {slice.first + start * slice.stride, slice.stride, slice.count * (index + 1) / parts - start};
}

protocol::Shape firstRows(protocol::Shape groups, qint64 count)
{
    for (qint64& length : groups) {
        const qint64 whole = length;
        length = std::clamp<qint64>(count, 1, whole);
        count /= whole;
    }
    return groups;
}

Slice windowAt(qint64 centre, qint64 count, qint64 groups)
{
    return {std::clamp<qint64>(centre - count / 2, 0, groups - count), 1, count};
}

} // namespace tdr
