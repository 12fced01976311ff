#pragma once

// Corrects a fit of a parameter's steps by glimpses of larger values. It sees only sizes and times.

#include "core/sweep/fit.h"

namespace tdr {

/// An estimate of a whole launch that would be too long to make.
struct Glimpse {
    Step whole;
    /// Groups ran at that very size, so any cache that it outgrows has been seen.
    bool isSampled = false;
};

struct GlimpseSource {
    /// The largest size up to the given one that can be looked at.
    std::function<double(double size)> reach;
    /// It may look at a lower size.
    std::function<std::optional<Glimpse>(double size, const Curve& expected)> look;
};

struct Outlook {
    Curve curve;
    double power = 1;
    /// Where the last sample was taken, and its time over what the steps predict.
    std::optional<double> sampledSize;
    double factor = 1;
    bool isSampledNearLimit = false;
};

/// Data that outgrows a cache makes every group dearer. Steps below that size cannot show it, and steps around it look
/// like a higher power. So this looks at the size that reaches `limitMs`, and again where that moves it far.
/// `topSize` is that of the largest safe step.
Outlook lookAhead(const Fit& fit, double topSize, double limitMs, const GlimpseSource& source);

} // namespace tdr
