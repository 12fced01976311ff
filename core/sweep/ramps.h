#pragma once

#include "core/sweep/kernel_runner.h"
#include "core/sweep/scout.h"

namespace tdr {

/// The job's values with one parameter changed.
Values valuesAt(const KernelJob& job, const QString& parameter, qint64 value);

double memoryBytesAt(const KernelJob& job, const Values& values);

/// A loop whose count comes from a buffer's contents or an image's size is as long as those, whatever is passed.
bool memoryTellsApart(const KernelJob& job, const Values& first, const Values& second);

/// The values of one parameter that the job allows while the others stay at `values`, from a small one up to
/// `last`. It refers to `job`, which must outlive it.
Axis parameterAxis(const KernelJob& job, const Values& values, const Parameter& parameter, qint64 last);

/// Scouts the job at `values`, lowering every parameter that can be.
Scouting scoutJob(KernelRunner& runner, const Values& values, double targetMs);

/// Climbs launches that are spread over the whole range, and so cost what the range costs on average.
Climb climbSpread(KernelRunner& runner, const Values& sizes, const Values& scalars, qint64 firstCount, double targetMs);

} // namespace tdr
