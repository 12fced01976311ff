#pragma once

#include "core/machine/protocol.h"
#include "core/workload/compute_api.h"
#include "core/workload/expression.h"
#include "core/workload/workload.h"

namespace tdr {

/// A size that tdrscope may lower.
struct Parameter {
    QString name;
    qint64 value = 1;
    qint64 multiple = 1;
};

/// A workload's source for one API, and the programs that are made from it.
class KernelSource {
public:
    /// Reads the file. Throws a Failure.
    KernelSource(Workload workload, const QString& api);

    [[nodiscard]] const Workload& workload() const { return m_workload; }
    [[nodiscard]] const ComputeApi& api() const { return *m_api; }
    [[nodiscard]] const QString& text() const { return m_text; }
    [[nodiscard]] QString path() const { return m_workload.sourcePath(m_api->id); }
    [[nodiscard]] const QList<Parameter>& parameters() const { return m_parameters; }
    [[nodiscard]] Values values() const;

    /// With those worked out that are expressions over the parameters.
    [[nodiscard]] QMap<QString, QString> defines(const Values& values) const;
    [[nodiscard]] bool definesUse(const QString& parameter) const;
    [[nodiscard]] const QStringList& flags() const { return m_flags; }

    [[nodiscard]] bool isDebugBuild() const;
    /// The release build of a debug build, or the debug build of a release build.
    [[nodiscard]] KernelSource otherBuild() const;

    /// The source as it is. Its address is left for the caller.
    [[nodiscard]] protocol::Program program(const Values& values) const;
    /// Whether the text asks how large the range is. An included file may do so unseen.
    [[nodiscard]] bool namesRangeSize() const;
    /// The source as it is, except that it does not compile if an included file asks that.
    [[nodiscard]] protocol::Program sizeBlindProgram(const Values& values) const;
    /// The source behind the prelude that lets slices of a range of `groups` be launched.
    [[nodiscard]] protocol::Program cutProgram(const Values& values, const protocol::Shape& groups) const;
    /// The same, with the slices' groups moved into a smaller range.
    [[nodiscard]] protocol::Program squeezedProgram(const Values& values, const protocol::Shape& groups) const;

private:
    Workload m_workload;
    const ComputeApi* m_api;
    QString m_text;
    QString m_heading;
    QString m_prelude;
    QString m_squeeze;
    QStringList m_flags;
    QList<Parameter> m_parameters;
};

} // namespace tdr
