#pragma once

#include "core/sweep/kernel_runner.h"
#include "core/sweep/planner.h"

namespace tdr {

/// What a sample showed of a parameter's value at which a whole launch would be too long.
struct Glimpse {
    double size = 0;
    /// The whole launch's time there, over what the steps predict.
    double factor = 1;
    /// After a fall, the whole launch at about half that size, which tells the power beyond the cache.
    std::optional<Step> halfway;
};

/// The launches that a glimpse needs, apart from the device so that it is tested on simulated ones.
struct GlimpseLaunches {
    std::function<Field(qint64 value)> fieldAt;
    /// Launches about `count` of the first groups at the value `passed`, in buffers made for `sized`. Returns the time
    /// for exactly `count`.
    std::function<double(qint64 sized, qint64 passed, qint64 count)> launchFirst;
};

/// Times the same number of groups at `top` and at the axis's last value. They are the range's first, so a kernel
/// whose groups wait for earlier ones still ends. Nothing unless they belie the fit.
std::optional<Glimpse> glimpse(const Axis& axis, const Step& top, const Fit& fit, double targetMs,
                               const GlimpseLaunches& launches);

/// Data that outgrows a cache makes every group dearer. Steps below that size cannot show it, and steps around it look
/// like a higher power. So this takes a glimpse near the crash size, when the buffers grow with the parameter.
std::optional<Glimpse> lookAhead(KernelRunner& runner, const QString& parameter, Axis axis, const Step& top,
                                 const Fit& fit, double targetMs);

} // namespace tdr
