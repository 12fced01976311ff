#pragma once

#include "core/sweep/planner.h"
#include "core/sweep/slices.h"
#include "core/workload/expression.h"

namespace tdr {

/// The values that one parameter passes through on its way from small to the job's.
struct Ramp {
    QString name;
    Axis axis;
};

struct Scouting {
    /// Groups that can be launched together with the job's own parameters, and their time.
    Slice probe;
    double probeMs = 0;
    /// Even a few groups take longer than the target. `culprit` is the parameter that could not be raised, if any.
    bool isTooSlow = false;
    QString culprit;
};

/// Gets from one group with every parameter small to a few groups with the job's values, since one group may hold
/// the whole loop. The groups are spread over the range, so that a hot spot shows while it is still cheap.
Scouting scout(const Field& field, const Values& job, QList<Ramp> ramps, double targetMs,
               const std::function<double(const Values&, const Slice&)>& launch);

} // namespace tdr
