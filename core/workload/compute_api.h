#pragma once

#include <QMap>
#include <QString>
#include <QStringList>

namespace tdr {

/// What differs between compute APIs outside the worker, from each one's core/compute/*/api.json.
struct ComputeApi {
    QString id;
    QString title;
    /// "block" or "work-group", and "multiprocessor" or "compute unit".
    QString groupWord;
    QString unitWord;
    QStringList suffixes;
    /// Compiler flags that make a debug build. The first is the one that tdrscope adds.
    QStringList debugFlags;
    /// The names through which a kernel learns how large its range is.
    QStringList rangeSizeNames;
    /// A program that runs another under the API's memory checker.
    QString memoryChecker;
    /// A vector of three takes the room of four.
    bool padsVectors = false;
    /// The range must be a whole number of groups.
    bool needsWholeGroups = false;
    /// The languages that chunked code is written in, each with its title.
    QMap<QString, QString> languages;
    /// By language, how a file of such code is named.
    QMap<QString, QString> codeSuffixes;

    /// One of the files in the API's folder.
    [[nodiscard]] QString file(const QString& name) const;

    static void fields(auto& self, auto&& field)
    {
        field("title", self.title);
        field("group_word", self.groupWord);
        field("unit_word", self.unitWord);
        field("suffixes", self.suffixes);
        field("debug_flags", self.debugFlags);
        field("range_size_names", self.rangeSizeNames);
        field("memory_checker", self.memoryChecker);
        field("pads_vectors", self.padsVectors);
        field("needs_whole_groups", self.needsWholeGroups);
        field("languages", self.languages);
        field("code_suffixes", self.codeSuffixes);
    }
};

const QList<ComputeApi>& computeApis();

/// Throws a UsageError that lists the known ones.
const ComputeApi& computeApi(const QString& id);

/// "CUDA" for "cuda". A saved file may name an API that this version does not know, which keeps its id.
QString apiTitle(const QString& id);

/// The usual name of each API's source files, as in ".cu or .cl".
QString usualSuffixes();

} // namespace tdr
