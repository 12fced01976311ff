#pragma once

#include "core/workload/kernel_source.h"

namespace tdr {

qint64 product(const protocol::Shape& shape);

/// The kernel that the workload names, or the only one. Throws a UsageError that lists them.
KernelSignature chooseKernel(const QList<KernelSignature>& kernels, const KernelSource& source);

/// One kernel with a complete description of its launch, which can be worked out for any parameter values.
class KernelJob {
public:
    /// `deviceValues` are names that expressions may use beside the parameters. Throws a UsageError when the
    /// description is incomplete or wrong.
    KernelJob(KernelSource source, KernelSignature kernel, Values deviceValues = {});

    [[nodiscard]] const KernelSource& source() const { return m_source; }
    [[nodiscard]] const Workload& workload() const { return m_source.workload(); }
    [[nodiscard]] const KernelSignature& kernel() const { return m_kernel; }
    [[nodiscard]] KernelJob otherBuild() const { return {m_source.otherBuild(), m_kernel, m_deviceValues}; }

    /// The user's whole job: the parameters as given, and the device's values.
    [[nodiscard]] Values values() const;

    [[nodiscard]] protocol::Range range(const Values& sizes) const;
    /// Memory is sized by `sizes`, and everything passed by value comes from `scalars`.
    [[nodiscard]] QList<Argument> arguments(const Values& sizes, const Values& scalars) const;

    /// Whether the description still works out, and a range that is whole groups in the job is whole groups here.
    [[nodiscard]] bool allows(const Values& values) const;

    [[nodiscard]] bool setsRange(const QString& parameter) const;

    /// The parameters that make a group cheaper when lowered, with those that set the range first.
    [[nodiscard]] QList<Parameter> lowerable() const;

private:
    [[nodiscard]] protocol::Shape global(const Values& sizes) const;
    [[nodiscard]] protocol::Shape chooseLocal() const;
    void checkNames() const;

    KernelSource m_source;
    KernelSignature m_kernel;
    Values m_deviceValues;
    protocol::Shape m_chosenLocal;
    bool m_isWholeGroups = false;
};

} // namespace tdr
