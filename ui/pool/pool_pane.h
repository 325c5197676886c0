#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/line_list_model.h"
#include "ui/models/pool_model.h"

class QComboBox;
class QLineEdit;
class QPushButton;

namespace rowsmith {

/// The string-pool inspector: the rule that Save will follow, the strings, and the cells that use each.
class PoolPane : public Pane {
    Q_OBJECT

public:
    explicit PoolPane(QWidget* parent = nullptr);

    bool finishEditing() override { return strings_->finishEditing(); }

protected:
    void documentChanged() override;

private:
    void layOut();
    void applyFilter();
    void showPool();
    void followSelection();
    void pickString(const QModelIndex& index);
    void showUsers(std::optional<std::size_t> entry);
    Cell userAt(std::size_t line);
    void pickUser(const QModelIndex& index);
    void editString();

    PoolModel* model_;
    LineListModel* usersModel_;
    QLabel* rule_;
    QLabel* summary_;
    QLineEdit* filter_;
    QComboBox* use_;
    CellView* strings_;
    CellView* usersView_;
    QPushButton* edit_;
    std::optional<std::size_t> shownEntry_;
    std::vector<Cell> users_;
    bool following_ = false;
};

} // namespace rowsmith
