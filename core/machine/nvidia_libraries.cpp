#include "core/machine/nvidia_libraries.h"

#include <QDir>
#include <QStandardPaths>
#include <QVersionNumber>

#include <algorithm>

namespace tdr {
namespace {

QStringList pathsIn(const char* variable)
{
    return qEnvironmentVariable(variable).split(QDir::listSeparator(), Qt::SkipEmptyParts);
}

QVersionNumber versionIn(const QString& name)
{
    const auto digit = std::ranges::find_if(name, [](QChar character) { return character.isDigit(); });
    return QVersionNumber::fromString(name.mid(digit - name.begin()));
}

/// The existing paths that match `pattern` under each root, with the highest versions first.
QStringList expand(QStringList roots, const QString& pattern)
{
    for (const QString& part : pattern.split('/')) {
        QStringList found;
        for (const QString& root : std::as_const(roots)) {
            QStringList names = part.contains('*')
                                    ? QDir(root).entryList({part}, QDir::AllEntries | QDir::NoDotAndDotDot)
                                    : QStringList(QFileInfo::exists(root + '/' + part), part);
            std::ranges::stable_sort(names,
                                     [](const QString& a, const QString& b) { return versionIn(a) > versionIn(b); });
            for (const QString& name : std::as_const(names))
                found << root + '/' + name;
        }
        roots = found;
    }
    return roots;
}

QStringList expandEach(const QStringList& roots, const QStringList& patterns)
{
    QStringList found;
    for (const QString& root : roots) {
        for (const QString& pattern : patterns)
            found += expand({root}, pattern);
    }
    return found;
}

QStringList prefixOf(const QString& program)
{
    if (program.isEmpty())
        return {};
    const QString folder = QFileInfo(program).absolutePath();
    return {QDir::cleanPath(folder + "/.."), folder};
}

QStringList chosenToolkits()
{
    return pathsIn("CUDA_PATH") + pathsIn("CUDA_HOME") +
           prefixOf(QFileInfo(QStandardPaths::findExecutable("nvcc")).canonicalFilePath());
}

QStringList otherToolkits()
{
    return pathsIn("CONDA_PREFIX") + expandEach({"/usr/local", "/opt"}, {"cuda", "cuda-*"}) +
           expand(pathsIn("ProgramFiles"), "NVIDIA GPU Computing Toolkit/CUDA/v*");
}

QStringList toolkitFolders(const QStringList& toolkits)
{
    return expandEach(toolkits, {"lib64", "lib", "bin/x64", "bin", "Library/bin", "extras/CUPTI/lib64"});
}

QStringList pythonFolders(const QStringList& prefixes)
{
    const QStringList packages =
        expandEach(prefixes, {"lib/python3*/site-packages", "lib/python3*/dist-packages", "Lib/site-packages"});
    return expandEach(packages, {"nvidia/cu*/lib", "nvidia/cu*/bin", "nvidia/cu*/bin/x86_64", "torch/lib"});
}

} // namespace

QStringList findNvidiaLibraries(const QString& name, const QString& python)
{
#ifdef Q_OS_WIN
    const QString pattern = name + "64_*.dll";
    const QStringList system = pathsIn("PATH");
#else
    const QString pattern = "lib" + name + ".so.*";
    const QStringList system =
        pathsIn("LD_LIBRARY_PATH") + expandEach({"/usr"}, {"lib/*-linux-gnu", "lib64", "local/nvidia/lib64"});
#endif
    const QStringList prefixes =
        pathsIn("VIRTUAL_ENV") + pathsIn("CONDA_PREFIX") + prefixOf(QStandardPaths::findExecutable("python3")) +
        prefixOf(QStandardPaths::findExecutable("python")) + QStringList{QDir::homePath() + "/.local", "/usr/local"};
    const QStringList folders = pythonFolders(prefixOf(python)) + toolkitFolders(chosenToolkits()) + system +
                                toolkitFolders(otherToolkits()) + pythonFolders(prefixes);

    QStringList libraries;
    for (const QString& path : expand(folders, pattern))
        libraries << QFileInfo(path).canonicalFilePath();
    libraries.removeIf([](const QString& path) { return path.isEmpty() || path.endsWith(".alt.dll"); });
    libraries.removeDuplicates();
    return libraries;
}

QString findNvidiaProgram(const QString& name)
{
    return QStandardPaths::findExecutable(name, expand(chosenToolkits(), "bin") + pathsIn("PATH") +
                                                    expand(otherToolkits(), "bin"));
}

} // namespace tdr
