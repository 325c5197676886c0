#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/line_list_model.h"
#include "ui/models/open_tables.h"
#include "ui/models/settings.h"
#include "ui/sql/sql_editor.h"

class QMenu;
class QPushButton;

namespace rowsmith {

/// A console for SQL over the open tables, their unsaved edits included.
class SqlPane : public Pane {
    Q_OBJECT

public:
    SqlPane(std::function<std::vector<NamedTable>()> tables, Settings& settings);

    /// Runs the selected text, or else all of it.
    void run();

signals:
    void runWanted();

protected:
    bool needsDocument() const override { return false; }
    void documentChanged() override;
    void sightChanged() override;

private:
    QStringList namesFor(const QString& sql) const;
    void showRows(std::shared_ptr<const QueryResult> rows);
    /// Returns what to say of it.
    QString offerChanges(const std::vector<NamedTable>& tables, const SqlOutcome& outcome, const QString& sql);
    void recall(int step);
    void listHistory(QMenu& menu);
    void askToExport();

    std::function<std::vector<NamedTable>()> tables_;
    Settings& settings_;
    SqlEditor* editor_;
    QLabel* outcome_;
    QPushButton* export_;
    LineListModel* model_;
    CellView* results_;
    std::shared_ptr<const QueryResult> rows_;
    /// How far back in the history the editor is; -1 for `unfinished_`.
    int recalled_ = -1;
    QString unfinished_;
    bool highlighted_ = false;
};

} // namespace rowsmith
