#pragma once

#include "core/sweep/fit.h"

namespace tdr {

/// ms = fixedMs + scale * size^power, fitted to the largest steps. They must be in order of size, and the last must be
/// at least `filledFrom`.
std::optional<Fit> fitPower(const QList<Step>& steps, Growth growth, double filledFrom);

} // namespace tdr
