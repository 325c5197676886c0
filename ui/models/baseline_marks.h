#pragma once

#include "core/compare/baseline.h"
#include "ui/models/cell_roles.h"
#include "ui/models/document.h"

namespace rowsmith {

/// A document's marks against its version in a folder of untouched files, kept up to date off the UI thread.
class BaselineMarks : public QObject {
    Q_OBJECT

public:
    /// Made when first asked for, and owned by the document.
    static BaselineMarks& of(Document& document);

    /// Empty for none.
    void setFolder(const QString& folder);
    /// The untouched file; empty if the folder has none.
    const QString& path() const { return path_; }
    bool isWorking() const { return job_.isRunning(); }

    /// Whether there are marks. The rest need that, and a state of the document's table.
    bool isReady() const { return baseline_ != nullptr; }
    CellMark markOfCell(const Table& table, RowId id, std::size_t column) const;
    CellMark markOfRow(const Table& table, RowId id) const;
    /// What the untouched file has, on one line.
    QString oldText(RowId id, std::size_t column) const;

signals:
    void changed();
    void failed(const QString& message);

private:
    explicit BaselineMarks(Document& document);

    void startOver();
    void pairRows();

    Document& document_;
    QString folder_;
    QString path_;
    std::optional<Table> untouched_;
    std::shared_ptr<const Baseline> baseline_;
    LatestJob job_;
};

} // namespace rowsmith
