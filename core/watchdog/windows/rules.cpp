#include "core/base/text.h"
#include "core/base/units.h"
#include "core/watchdog/verdict.h"
#include "core/watchdog/windows/tdr_settings.h"

#include <algorithm>

namespace tdr {
namespace {

constexpr double defaultMs = 2000;

QString typeName(const RegistryValue& value)
{
    switch (value.type) {
    case RegistryValue::Qword:
        return "a QWORD (64-bit)";
    case RegistryValue::String:
    case RegistryValue::ExpandString:
    case RegistryValue::MultiString:
        return tr("a string");
    default:
        return tr("%1 bytes of data").arg(value.bytes.size());
    }
}

/// The Registry Editor starts in hexadecimal, so a round number typed there comes out as an odd one.
QStringList hexWarning(const TdrSetting& setting)
{
    const QString digits = QString::number(setting.written.value_or(0), 16);
    const uint typed = digits.toUInt();
    if (setting.isMistyped() || typed < 10 || typed % 5 != 0 || *setting.written % 10 == 0)
        return {};
    return {tr("If %1 was meant for %2, it was probably typed as hexadecimal: 0x%1 is %3.")
                .arg(digits, setting.name, QString::number(*setting.written))};
}

QString reading(const TdrSetting& setting)
{
    if (setting.isMistyped()) {
        return tr("%1 is stored as %2%3, but Windows reads only a DWORD (32-bit), even on 64-bit Windows.")
            .arg(setting.name, typeName(*setting.stored),
                 setting.written ? tr(" holding %1").arg(*setting.written) : QString());
    }
    const QString number =
        tr("%1 is %2 (0x%3)")
            .arg(setting.name, QString::number(*setting.written), QString::number(*setting.written, 16));
    if (*setting.written == setting.effective)
        return number + '.';
    const QString meaning = tr("%1, which Windows is reported to treat as %2.").arg(number).arg(setting.effective);
    return *setting.written == 0 ? meaning + ' ' + tr("0 does not mean \"off\".") : meaning;
}

QStringList readings(const TdrSettings& settings)
{
    QStringList evidence;
    QStringList defaults;
    for (const TdrSetting& setting : settings.all()) {
        if (setting.stored)
            evidence << reading(setting) << hexWarning(setting);
        else if (!std::ranges::contains(settings.others, setting.name, &TdrSetting::name))
            defaults << setting.name + ' ' + QString::number(setting.standard);
    }
    if (!defaults.isEmpty())
        evidence << tr("Not set in the registry, so at Windows' defaults: %1.").arg(defaults.join(", "));
    for (const RegistryValue& stray : settings.strays) {
        if (stray.name.isEmpty())
            evidence << tr("%1 is a key, not a value, so it has no effect.").arg(stray.key);
        else if (stray.key.compare(WindowsFacts::tdrKey, Qt::CaseInsensitive) == 0)
            evidence << tr("\"%1\" is not a name that Windows reads, so it has no effect.").arg(stray.name);
        else
            evidence << tr("%1 under %2 is in the wrong key, so it has no effect. Windows reads %3.")
                            .arg(stray.name, stray.key, WindowsFacts::tdrKey);
    }
    return evidence;
}

QString consequence(const TdrSettings& settings)
{
    if (settings.level.effective == 1)
        return tr("TdrLevel 1 makes the first timeout a blue screen instead of a reset.");
    if (settings.debugMode.effective == 0)
        return tr("TdrDebugMode 0 breaks into a kernel debugger before the reset.");
    if (settings.debugMode.effective == 3)
        return tr("TdrDebugMode 3 resets the GPU on every timeout, however many there are.");
    return tr("A timeout resets the GPU, and more than %1 resets within %2 s blue-screen Windows.")
        .arg(QString::number(settings.limitCount.effective), QString::number(settings.limitTime.effective));
}

Watchdog withWrongType(const TdrSettings& settings)
{
    const double ms = std::min(settings.delay.effective * 1000.0, defaultMs);
    const QString name = settings.mistyped().first().name;
    Watchdog watchdog = limitOf(ms, Confidence::Unsure, {});
    watchdog.summary = tr("Windows probably stops work on this GPU after %1, because %2 has the wrong type in the "
                          "registry.")
                           .arg(formatDuration(ms), name);
    if (settings.turnsOff())
        watchdog = unknownWatchdog(tr("the registry turns the watchdog off, but %1 has the wrong type").arg(name), ms);
    watchdog.evidence << tr("One value of the wrong type probably makes Windows ignore the correct ones too. That is "
                            "unverified, so the shorter limit is assumed.");
    if (settings.delay.written <= 1U && settings.delay.written)
        allowFor(watchdog, 1000);
    return watchdog;
}

Watchdog switchedOff(const TdrSettings& settings, bool mayBePending)
{
    const QString reason = settings.level.effective == 0 ? tr("TdrLevel 0 turns the watchdog off.")
                                                         : tr("TdrDebugMode 1 makes Windows ignore timeouts.");
    const QStringList evidence{reason + ' ' + tr("A hung GPU then freezes its screens until a restart.")};
    if (!mayBePending)
        return noWatchdog(Confidence::Sure, evidence);
    Watchdog watchdog = unknownWatchdog(tr("the registry turns the watchdog off, but that may still await a restart"),
                                        std::min(settings.delay.effective * 1000.0, defaultMs));
    watchdog.evidence = evidence;
    return watchdog;
}

Watchdog switchedOn(const TdrSettings& settings, bool mayBePending)
{
    const double ms = settings.delay.effective * 1000.0;
    const bool isPlain = !settings.delay.written || *settings.delay.written == settings.delay.effective;
    Watchdog watchdog =
        limitOf(ms, isPlain && !mayBePending ? Confidence::Sure : Confidence::Likely, {consequence(settings)});
    if (mayBePending && ms > defaultMs) {
        watchdog.shortestMs = defaultMs;
        watchdog.summary = tr("Windows is set to stop work on this GPU after %1, but until a restart the limit may "
                              "still be 2 s.")
                               .arg(formatDuration(ms));
    }
    return watchdog;
}

Watchdog registryWatchdog(const WindowsFacts& facts, const TdrSettings& settings)
{
    if (!facts.registryError.isEmpty())
        return unknownWatchdog(tr("the registry cannot be read (%1)").arg(facts.registryError), defaultMs);

    Watchdog watchdog = !settings.mistyped().isEmpty() ? withWrongType(settings)
                        : settings.turnsOff()          ? switchedOff(settings, facts.keyWrittenSinceBoot)
                                                       : switchedOn(settings, facts.keyWrittenSinceBoot);
    watchdog.evidence = readings(settings) + watchdog.evidence;
    if (facts.keyWrittenSinceBoot) {
        watchdog.evidence << tr("The registry key was written after Windows started, so a change may await a restart. "
                                "Choose Restart: Shut down may only hibernate Windows.");
    }
    if (settings.preemptionOff)
        watchdog.evidence << tr("Scheduler\\EnablePreemption is 0, so Windows never asks running work to yield.");
    return watchdog;
}

QString driverModelOf(const Hardware& gpu)
{
    for (const ProbedDevice& entry : gpu.probed) {
        if (!entry.driverModel.isEmpty() && !gpu.adapter.driverModel.startsWith(entry.driverModel))
            return entry.driverModel;
    }
    return gpu.adapter.driverModel;
}

QString timeoutFlagEvidence(std::optional<bool> accepted)
{
    const QString flag = "D3D11_CREATE_DEVICE_DISABLE_GPU_TIMEOUT";
    if (accepted == false)
        return tr("Direct3D 11 refuses %1 on this adapter.").arg(flag);
    const QString reach = tr("It covers only work on the Direct3D device made with it, not CUDA or OpenCL, and only "
                             "while neither Windows nor another program wants this GPU.");
    return (accepted ? tr("Direct3D 11 accepts %1 on this adapter.") : tr("%1 was not tried here.")).arg(flag) + ' ' +
           reach;
}

QStringList adapterEvidence(const Hardware& gpu, const QString& model, bool preemptionOff)
{
    QStringList evidence;
    if (model == "MCDM")
        evidence << tr("Windows watches compute-only (MCDM) adapters too.");
    else if (gpu.displayAttached() == false)
        evidence << tr("No monitor is attached, but Windows watches every WDDM adapter, with a monitor or without.");
    if (gpu.canPreempt() == true && !preemptionOff) {
        evidence << tr("The limit is the time allowed for yielding when Windows asks. This GPU can interrupt a launch, "
                       "so longer launches often survive, but that is not guaranteed.");
    } else if (gpu.canPreempt() == false) {
        evidence << tr("This GPU cannot interrupt a long loop, so expect a reset soon after the limit.");
    }
    if (gpu.adapter.hardwareScheduling == true)
        evidence << tr("Hardware scheduling is on. It is believed to keep the watchdog, but that is unverified.");
    if (model != "MCDM")
        evidence << timeoutFlagEvidence(gpu.reported(&ProbedDevice::acceptsTimeoutFlag));
    return evidence;
}

} // namespace

Verdict windowsVerdict(const WindowsFacts& facts, const Hardware& gpu)
{
    const QString model = driverModelOf(gpu);
    if (model == "TCC") {
        return {.watchdog = noWatchdog(Confidence::Likely, {tr("It runs in NVIDIA's TCC mode, which is outside "
                                                               "Windows' display driver model and its watchdog.")}),
                .driverModel = model};
    }
    if (gpu.adapter.shared) {
        return {.watchdog = unknownLength(Confidence::Likely,
                                          {tr("This virtual machine shares its host's GPU, so the host's limit "
                                              "applies. That cannot be seen from here; its default is 2 s.")},
                                          defaultMs),
                .driverModel = model};
    }
    if (gpu.adapter.vendorId == vendor::nvidia && gpu.adapter.luid.isEmpty() && gpu.probed.isEmpty())
        return {.watchdog = unknownWatchdog(
                    tr("Windows shows no display driver for it: it may be disabled or in TCC mode"), defaultMs)};

    const TdrSettings settings = tdrSettingsOf(facts);
    Verdict verdict{.watchdog = registryWatchdog(facts, settings),
                    .adjustable = facts.registryError.isEmpty() && !settings.turnsOff(),
                    .driverModel = model,
                    .preemptionOff = settings.preemptionOff};
    if (verdict.watchdog.state != WatchdogState::Off)
        verdict.evidence = adapterEvidence(gpu, model, settings.preemptionOff);
    return verdict;
}

QStringList windowsNotes(const WindowsFacts& facts)
{
    const Watchdog watchdog = registryWatchdog(facts, tdrSettingsOf(facts));
    return QStringList{tr("For any GPU added here, the registry says: %1").arg(watchdog.summary)} + watchdog.evidence;
}

} // namespace tdr
