#pragma once

// A search's time multiplies with each level of its depth. Steps must be in order of size.

#include "core/sweep/fit.h"

namespace tdr {

/// Nothing unless the top steps multiply at a rate that does not fall, as any power's does.
std::optional<Fit> fitExponential(QList<Step> steps);

/// Where the last rise is too steep for a fit of that power, it may be the start of exponential growth. This is the
/// curve that would follow.
std::optional<Curve> exponentialOnset(const QList<Step>& steps, double power);

} // namespace tdr
