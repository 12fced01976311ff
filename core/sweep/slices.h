#pragma once

#include "core/machine/protocol.h"

#include <functional>

namespace tdr {

using protocol::Slice;

/// Launches a slice and returns its time.
using LaunchSlice = std::function<double(const Slice&)>;

/// A range's groups, beside how many of them the device runs at once.
struct Field {
    qint64 groups = 1;
    qint64 units = 1;
    qint64 wave = 1;
};

/// Sampled positions that find a hot band of a thousandth of the range.
constexpr qint64 sampledPositions = 2048;

/// At most `count` groups, evenly over the first `groups`. The stride is a prime, so that it lines up with no row.
Slice spread(qint64 groups, qint64 count);

/// A squeeze gives each axis of the smaller range as so many of these shares of the whole.
constexpr qint64 squeezeShares = 1023;

/// What makes an API's squeeze.txt move every group of `whole` into `smaller`. Nothing when they are the same.
std::optional<qint64> squeezeInto(const protocol::Shape& smaller, const protocol::Shape& whole);

/// The `index`th of `parts` consecutive runs of the slice's groups.
Slice partOf(const Slice& slice, qint64 index, qint64 parts);

/// The largest range of at most `count` groups that numbers them as `groups` does: part of a row, whole rows, or
/// whole layers.
protocol::Shape firstRows(protocol::Shape groups, qint64 count);

/// `count` neighbours around `centre`, moved to lie inside the range.
Slice windowAt(qint64 centre, qint64 count, qint64 groups);

} // namespace tdr
