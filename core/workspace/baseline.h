#pragma once

#include "core/workspace/problems.h"

namespace rowsmith {

/// The warnings of files that are taken as given, so that only others count against a mod.
class Baseline {
public:
    /// A file or a folder. Throws Error if it cannot be read.
    explicit Baseline(const QString& path);

    bool isFolder() const { return isFolder_; }

    /// What is new about a warning in the file with this path from its folder, or nothing if the baseline has it.
    /// Of dangling references, that is the values that do not dangle in the same column there; else it is empty.
    std::optional<std::vector<std::uint64_t>> novelty(const QString& name, const FolderProblem& warning) const;

private:
    /// The file, the entry, and the column or the cause.
    using Subject = std::tuple<QString, std::string, std::string>;

    Subject subjectOf(const QString& name, const FolderProblem& warning) const;

    bool isFolder_;
    /// With the dangling values, ascending.
    std::map<Subject, std::vector<std::uint64_t>> warnings_;
};

/// The problems of one file, with those of its entries, that show without a look at its neighbours.
std::vector<FolderProblem> problemsOfFile(const QString& path, TableFile file);

} // namespace rowsmith
