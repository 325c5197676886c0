#pragma once

#include "core/recovery/unsaved_work.h"

#include <QDateTime>
#include <QLockFile>

class QCborMap;

namespace rowsmith {

/// One file's unsaved work, in a folder of the user's data folder that is locked for as long as this object lasts.
/// The folder stays until `remove`. For one thread at a time. docs/saving.md gives the layout.
class RecoveryCopy {
public:
    /// A new one, which touches no disk until it is written.
    RecoveryCopy();
    /// Those that no running program holds, oldest first.
    static std::vector<std::shared_ptr<RecoveryCopy>> abandoned();

    /// Writes the edits, and once only the bytes that they were made to, since the game file may change. Throws Error.
    void write(const UnsavedWork& work, const std::stop_token& stop = {});
    /// There is nothing to recover for now. Those bytes stay, for the next edit.
    void clear();
    void remove();

    /// Of the game file; empty if the copy is damaged.
    QString path() const;
    QDateTime written() const;

    struct Recovered {
        UnsavedWork work;
        /// By entry, what takes each table of `work.now` there from the bytes that it was opened from.
        std::map<std::string, Edit> edits;
    };
    /// Throws Error.
    Recovered read(const std::stop_token& stop = {});

private:
    explicit RecoveryCopy(QString folder);

    QString recordPath() const;
    QCborMap record() const;
    QString nameFor(const Blob& content);
    Blob contentNamed(const QString& name, const QString& gameFile, const std::stop_token& stop);

    QString folder_;
    QLockFile lock_;
    /// What edits were made to, by the name of its copy, so that each is hashed once.
    std::map<QString, Blob> contents_;
};

} // namespace rowsmith
