#pragma once

#include "core/workload/argument.h"

#include <array>
#include <functional>

namespace tdr {

/// The bytes that fill this memory when repeated. `start` is the pattern of the same fill at another size, if known.
QByteArray fillPattern(const MemorySpec& spec, QByteArray start = {});

/// Some whole rows of a flat image, or slices of a solid one.
struct Band {
    std::array<size_t, 3> origin{};
    std::array<size_t, 3> region{};
    const char* bytes = nullptr;
};

/// An image's width, height and depth.
std::array<size_t, 3> regionOf(const MemorySpec& spec);

/// Fills an image with the repeated pattern a band at a time, since making a host copy of a large image takes longer
/// than sending it.
void fillInBands(const MemorySpec& spec, const QByteArray& pattern, const std::function<void(const Band&)>& write);

} // namespace tdr
