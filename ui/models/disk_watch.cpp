#include "ui/models/disk_watch.h"

namespace rowsmith {

DiskWatch& DiskWatch::of(Document& document)
{
    auto* const watch = document.root().findChild<DiskWatch*>();
    return watch != nullptr ? *watch : *new DiskWatch(document.root());
}

DiskWatch::DiskWatch(Document& document)
    : QObject(&document), document_(document), known_{{document.file()}}, seen_(FileStamp::of(document.path())),
      knownStamp_(seen_.value_or(FileStamp()))
{
    connect(&job_, &LatestJob::failed, this, &DiskWatch::noteChange);
}

void DiskWatch::check()
{
    const std::optional<FileStamp> stamp = FileStamp::of(document_.path());
    if (std::exchange(seen_, stamp) == stamp) {
        return;
    }
    if (!stamp) {
        job_.cancel();
        setState(State::Removed);
        return;
    }
    job_.start([this, path = document_.path(), known = known_](const std::stop_token& stop) {
        const bool isSame = hashBytes(readFile(path, limits::fileSize, stop).bytes) == known.hash();
        return [this, isSame] { setState(isSame ? State::Same : State::Changed); };
    });
}

void DiskWatch::noteChange()
{
    setState(State::Changed);
}

void DiskWatch::accept(DiskVersion version, const std::optional<FileStamp>& stamp)
{
    job_.cancel();
    known_ = std::move(version);
    seen_ = stamp;
    knownStamp_ = stamp.value_or(knownStamp_);
    setState(State::Same);
    emit knownChanged();
}

void DiskWatch::setState(State state)
{
    if (std::exchange(state_, state) != state) {
        emit stateChanged();
    }
}

} // namespace rowsmith
