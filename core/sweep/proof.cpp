#include "core/sweep/proof.h"

#include "core/base/text.h"
#include "core/base/units.h"

namespace tdr {
namespace {

using protocol::Likeness;
using protocol::Refill;

constexpr qint64 chunks = 3;

QString sizeOf(const KernelJob& job, const Values& values, std::optional<Slice> sample)
{
    QStringList sizes;
    for (const Parameter& parameter : job.source().parameters())
        sizes << parameter.name + '=' + QString::number(values[parameter.name]);
    const QString at = sizes.isEmpty() ? QString() : tr(" at %1").arg(sizes.join(", "));
    if (!sample)
        return tr("the whole range") + at;
    return tr("a sample of %1 work-items").arg(formatCount(double(sample->count * product(job.range(values).local)))) +
           at;
}

Proof notChecked(const QString& why)
{
    return {std::nullopt, tr("Whether chunks give the same output was not checked: %1.").arg(why)};
}

} // namespace

Proof proveCut(KernelRunner& runner, const std::optional<SmallJob>& small)
{
    if (!small)
        return notChecked(
            tr("the buffers are over %1, and no parameter makes them smaller").arg(formatBytes(mostSmallJobBytes)));
    const Slice& all = small->groups;
    if (all.count < 2)
        return notChecked(tr("only one group fits in a safe launch"));
    const Trial once = small->inOneLaunch();

    const auto digest = [&] { return runner.testbed().worker.call(protocol::Digest{}); };
    runner.launch(once, Refill::All);
    const protocol::OutputDigest first = digest();
    if (!first.touched)
        return notChecked(tr("the kernel left its buffers as they were, which proves nothing"));
    if (!first.hasNumbers)
        return notChecked(tr("everything that the kernel wrote is NaN, which proves nothing and may be a bug in it"));
    runner.launch(once, Refill::All);
    if (digest().likeness != Likeness::Same)
        return notChecked(tr("two identical launches already differ, as with races or floating-point atomics"));

    const qint64 parts = std::min(chunks, all.count);
    for (qint64 part = 0; part < parts; ++part)
        runner.launch(small->cut(partOf(all, part, parts)), part == 0 ? Refill::All : Refill::None);
    const Likeness likeness = digest().likeness;
    const QString size = sizeOf(runner.job(), small->values, once.slice);
    if (likeness == Likeness::WithinRounding)
        return notChecked(tr("they differ from one launch only by rounding, as sums in another order do"));
    if (likeness == Likeness::Same)
        return {true, tr("Chunks gave exactly the same output as one launch, for %1.").arg(size)};
    return {false, tr("Chunks gave different output from one launch, for %1. Its groups depend on each other, or it "
                      "learns its position in a way that tdrscope cannot redirect, such as inline assembly.")
                       .arg(size)};
}

} // namespace tdr
