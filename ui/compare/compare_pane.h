#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/compare/cells_pane.h"
#include "ui/hex/byte_view.h"
#include "ui/models/difference_model.h"

class QComboBox;
class QTabBar;

namespace rowsmith {

/// The file as opened, or another file, beside the bytes that Save would write, with a second tab for the cells.
/// It works only while it is in sight.
class ComparePane : public Pane {
    Q_OBJECT

public:
    explicit ComparePane(QWidget* parent = nullptr);

    void compareWithOriginal();
    /// Asks for the file if `path` is empty. One that cannot be decoded is compared as bare bytes.
    void compareWithFile(QString path = {});
    void setMode(CompareMode mode);
    void showCells();
    /// These wrap round at the ends.
    void goToNext() { step(true); }
    void goToPrevious() { step(false); }

    /// Null until one is made.
    const ByteComparison* comparison() const { return comparison_.get(); }
    bool isComparing() const { return job_.isRunning() || cells_->isComparing(); }

signals:
    void busyChanged();

protected:
    void documentChanged() override;
    void sightChanged() override;

private:
    struct OtherFile {
        QString name;
        TableFile file;
        Image image;
    };

    QLayout* makeToolbar();
    bool showsCells() const;
    void giveCellsTheOtherFile();
    void listBaselines();
    void refresh();
    void show(std::shared_ptr<const ByteComparison> comparison);
    void step(bool forward);
    void goTo(const Difference& difference);
    void pickPosition(std::size_t position);
    void followSelection();

    QComboBox* baseline_;
    QComboBox* mode_;
    QLabel* summary_;
    QLabel* leftTitle_;
    ByteView* left_;
    ByteView* right_;
    DifferenceModel* differences_;
    CellView* list_;
    CellsPane* cells_;
    QTabBar* views_;
    std::map<const Document*, OtherFile> otherFiles_;
    std::shared_ptr<const ByteComparison> comparison_;
    /// The difference that Next and Previous count from.
    std::optional<Range> visited_;

    bool stale_ = true;
    LatestJob job_;
};

} // namespace rowsmith
