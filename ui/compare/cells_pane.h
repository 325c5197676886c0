#pragma once

#include "ui/common/pane.h"
#include "ui/compare/diff_line_view.h"

class QLabel;
class QToolButton;

namespace rowsmith {

/// The cells in which the document differs from the file as opened, or from another. It works only while in sight.
class CellsPane : public Pane {
    Q_OBJECT

public:
    CellsPane();

    /// Nothing for the file as opened.
    void compareWith(std::optional<TableFile> other);
    /// What to say if no cell differs; empty if no byte does either.
    void setByteDifferences(const QString& description);
    /// Wraps round at the ends.
    void step(bool forward);
    bool isComparing() const { return job_.isRunning(); }

signals:
    void busyChanged();

protected:
    void documentChanged() override;
    void sightChanged() override;

private:
    enum class Scope : std::uint8_t { Cell, Row, All };

    void refresh();
    void showDifferences(std::vector<FileDifference> differences);
    void describe();
    /// Null unless the list is of the document's own table as it is now.
    const TableDiff* currentDiff() const;
    void offerReverts();
    void goToCurrent();
    void revert(Scope scope);

    DiffLineView* list_;
    QLabel* summary_;
    std::map<Scope, QToolButton*> reverts_;
    std::optional<TableFile> other_;
    QString byteDifferences_;
    bool isCurrent_ = false;
    bool isListing_ = false;
    LatestJob job_;
};

} // namespace rowsmith
