#pragma once

#include "core/workload/kernel_source.h"

namespace tdr {

// Points at lines of the user's source that need an edit. The compilers decide what the source means.

/// Throws a UsageError where the source would silently be measured as something else, or cannot be cut at all.
void refuseUnusableSource(const KernelSource& source);

/// Headers other than the standard ones, whose text is not seen.
bool includesOwnFiles(const KernelSource& source);

/// Whether the source has any of the usual means for one group to wait for another, or includes a file that may.
bool groupsMayWait(const KernelSource& source);

/// What to put before a compiler's messages. Empty when nothing is recognised.
QString compileHint(const KernelSource& source);

/// How to turn a loop's literal count into the parameter `name`. Empty when the source has no such loop.
/// A loop that counts to `value` is preferred, and otherwise the longest.
QString literalLoopHint(const KernelSource& source, const QString& name, qint64 value = 0);

} // namespace tdr
