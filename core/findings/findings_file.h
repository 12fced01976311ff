#pragma once

#include "core/findings/findings.h"

namespace tdr {

QByteArray findingsToJson(const Findings& findings);

/// Throws a Failure that names the cause. `name` is how it refers to the bytes.
Findings findingsFromJson(QByteArray bytes, const QString& name);

Findings openFindings(const QString& path);
void saveFindings(const Findings& findings, const QString& path);

} // namespace tdr
