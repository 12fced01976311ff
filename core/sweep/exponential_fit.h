#pragma once

#include "core/sweep/fit.h"

namespace tdr {

/// Fits steps that rise more steeply than any nest of loops, as a search does with its depth. Nothing for any other
/// steps. They must be in order of size.
std::optional<Fit> fitExponential(const QList<Step>& steps);

} // namespace tdr
