#include "ui/models/baseline_marks.h"

#include "ui/models/file_versions.h"
#include "ui/models/qt_text.h"

namespace rowsmith {

BaselineMarks& BaselineMarks::of(Document& document)
{
    auto* const found = document.findChild<BaselineMarks*>({}, Qt::FindDirectChildrenOnly);
    return found != nullptr ? *found : *new BaselineMarks(document);
}

BaselineMarks::BaselineMarks(Document& document) : QObject(&document), document_(document)
{
    connect(&job_, &LatestJob::failed, this, &BaselineMarks::failed);
    connect(&document, &Document::schemaChanged, this, [this] {
        // Silently, since the views that still have the old columns are about to start afresh.
        const QSignalBlocker blocker(this);
        startOver();
    });
    connect(&document, &Document::edited, this, [this](const Edit& edit) {
        if (edit.reshapesFile() && (isReady() || isWorking())) {
            pairRows();
        }
    });
}

void BaselineMarks::setFolder(const QString& folder)
{
    if (std::exchange(folder_, folder) != folder) {
        path_ = counterpartIn(folder, document_.path());
        startOver();
    }
}

void BaselineMarks::startOver()
{
    job_.cancel();
    untouched_.reset();
    baseline_.reset();
    if (!path_.isEmpty() && document_.file().holdsTable()) {
        pairRows();
    }
    emit changed();
}

void BaselineMarks::pairRows()
{
    job_.start([this, reader = VersionReader(document_), path = path_, known = untouched_,
                table = document_.table()](const std::stop_token& stop) {
        const Table untouched = known ? *known : reader.open(path, stop).table();
        return [this, untouched, baseline = std::make_shared<const Baseline>(untouched, table, stop)] {
            untouched_ = untouched;
            baseline_ = baseline;
            emit changed();
        };
    });
}

CellMark BaselineMarks::markOfCell(const Table& table, RowId id, std::size_t column) const
{
    if (baseline_->isAdded(id)) {
        return CellMark::Added;
    }
    return baseline_->differs(table, id, column) ? CellMark::Changed : CellMark::None;
}

CellMark BaselineMarks::markOfRow(const Table& table, RowId id) const
{
    if (baseline_->isAdded(id)) {
        return CellMark::Added;
    }
    return baseline_->rowDiffers(table, id) ? CellMark::Changed : CellMark::None;
}

QString BaselineMarks::oldText(RowId id, std::size_t column) const
{
    const QString text = oneLine(baseline_->oldText(id, column).value_or(""));
    return text.isEmpty() ? tr("(empty)") : text;
}

} // namespace rowsmith
