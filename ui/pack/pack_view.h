#pragma once

#include "ui/models/pack_document.h"
#include "ui/models/selection.h"

#include <QTreeWidget>

namespace rowsmith {

/// A pack's entries as a tree, with those that differ from the file as opened marked.
class PackView : public QTreeWidget {
    Q_OBJECT

public:
    enum Field : std::uint8_t { Path, Name, Kind, Size, Id, State, FieldCount };

    PackView(PackDocument& pack, Selection& selection, QWidget* parent = nullptr);

    /// Empty if there is none.
    std::string currentEntry() const;

signals:
    void entryChosen(const std::string& entry);

private:
    void showEntries(const TableFile& now);
    void followSelection();

    PackDocument& pack_;
    Selection& selection_;
    TableFile opened_;
    /// In file order, each with where its entry lies.
    std::vector<std::pair<Range, QTreeWidgetItem*>> items_;
    bool following_ = false;
};

/// Asks where to write an entry's bytes as they are now, and for a file to replace them with.
void askToExtract(PackDocument& pack, const std::string& entry, QWidget* parent);
void askToReplace(PackDocument& pack, const std::string& entry, QWidget* parent);

} // namespace rowsmith
