#pragma once

#include "core/sweep/fit.h"

namespace tdr {

/// Fits steps that start flat and rise only a few times above that level. Their top alone cannot tell a fixed cost from
/// a lower power, so the shape of the bend decides. Nothing for steps of any other shape. They must be in order of
/// size.
std::optional<Fit> fitKnee(const QList<Step>& steps);

} // namespace tdr
