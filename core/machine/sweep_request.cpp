#include "core/machine/sweep_request.h"

#include "core/base/failure.h"
#include "core/base/text.h"
#include "core/watchdog/describe.h"
#include "core/workload/compute_api.h"

#include <QLocale>

#include <algorithm>

namespace tdr {
namespace {

/// Heavy work goes to the large GPU, and not to the processor or to the GPU built into it.
auto worth(const Device& device)
{
    const bool hasCuda =
        std::ranges::any_of(device.runtimes, [](const Runtime& runtime) { return runtime.api == "cuda"; });
    const bool isOnProcessorBus = device.pciAddress.startsWith("0000:00:");
    return std::tuple(device.kind == DeviceKind::Gpu, hasCuda, !isOnProcessorBus, device.memoryBytes.value_or(0));
}

QList<Device> candidates(const SweepRequest& request, const Findings& findings)
{
    QList<Device> devices = findings.devices;
    QStringList ids;
    for (const Device& device : devices)
        ids << device.id;
    if (!request.device.isEmpty()) {
        devices.removeIf([&](const Device& device) { return device.id != request.device; });
        if (devices.isEmpty())
            throw UsageError(tr("There is no device %1. This machine has: %2.")
                                 .arg(request.device, ids.isEmpty() ? tr("none") : ids.join(", ")));
    }
    std::ranges::stable_sort(devices, [](const Device& a, const Device& b) { return worth(a) > worth(b); });
    return devices;
}

} // namespace

QList<Choice> choicesFor(const SweepRequest& request, const Findings& findings)
{
    QStringList apis;
    QStringList titles;
    for (const ComputeApi& api : request.api.isEmpty() ? computeApis() : QList{computeApi(request.api)}) {
        if (!request.workload.sourcePath(api.id).isEmpty()) {
            apis << api.id;
            titles << api.title;
        }
    }
    if (apis.isEmpty())
        throw UsageError(tr("The workload %1 has no source for that API.").arg(request.workload.name));

    QStringList reasons;
    for (const Device& device : candidates(request, findings)) {
        QList<Choice> choices;
        for (const Runtime& runtime : device.runtimes) {
            if (apis.contains(runtime.api) && runtime.unusable.isEmpty())
                choices.append({device, runtime});
            else if (apis.contains(runtime.api))
                reasons << runtime.unusable;
        }
        if (!choices.isEmpty())
            return choices;
    }
    const QString where = request.device.isEmpty() ? tr("No device here can") : tr("%1 cannot").arg(request.device);
    reasons.prepend(tr("%1 run %2 kernels.").arg(where, titles.join(tr(" or "))));
    reasons += whatToInstall(findings);
    throw Failure(reasons.join(' ').trimmed());
}

QString consentQuestion(const SweepRequest& request, const Findings& findings)
{
    const auto [device, runtime] = choicesFor(request, findings).first();
    if (request.workload.isBuiltIn() || runtime.watchdog.state == WatchdogState::Off || device.canPreempt == true)
        return {};
    return tr("%1 may have a watchdog, and is not known to be able to interrupt a launch. tdrscope starts with the "
              "smallest launch that it can, but an endless loop, or a long one that no parameter shortens, would reset "
              "the GPU. Save your work first. Run this kernel?")
        .arg(device.name);
}

QStringList commandFor(const SweepRequest& request, const Choice& choice)
{
    QStringList words{"sweep", "--device", choice.device.id, "--api", choice.runtime.api};
    const auto addTime = [&](const char* option, std::optional<double> ms) {
        if (ms)
            words << option << QString::number(*ms, 'f', QLocale::FloatingPointShortest) + "ms";
    };
    addTime("--limit", request.limitMs);
    addTime("--target", request.targetMs);
    if (request.slower != 1)
        words << "--slower" << QString::number(request.slower);
    Workload workload = request.workload;
    if (workload.sources.size() > 1)
        workload.sources = {{choice.runtime.api, workload.sourcePath(choice.runtime.api)}};
    return words + workloadOptions(workload);
}

} // namespace tdr
