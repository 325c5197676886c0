#include "ui/pack/pack_view.h"

#include "core/bytes/file.h"
#include "core/formats/pack_listing.h"
#include "ui/common/colours.h"
#include "ui/common/dialogs.h"
#include "ui/common/flat_scroll_bar.h"
#include "ui/common/task.h"
#include "ui/models/qt_text.h"

#include <QDir>
#include <QFileDialog>
#include <QHeaderView>
#include <QScopedValueRollback>

namespace rowsmith {

PackView::PackView(PackDocument& pack, Selection& selection, QWidget* parent)
    : QTreeWidget(parent), pack_(pack), selection_(selection), opened_(pack.file())
{
    FlatScrollBar::installIn(*this);
    setAccessibleName(tr("Entries"));
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setHeaderLabels({tr("Entry"), tr("Name"), tr("Kind"), tr("Bytes"), tr("Id"), QString()});
    headerItem()->setTextAlignment(Size, Qt::AlignRight | Qt::AlignVCenter);
    headerItem()->setTextAlignment(Id, Qt::AlignRight | Qt::AlignVCenter);
    int field = 0;
    for (const int characters : {14, 26, 26, 12, 8}) {
        setColumnWidth(field++, characters * fontMetrics().horizontalAdvance(u'0'));
    }
    showEntries(opened_);

    connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (item->childCount() == 0) {
            emit entryChosen(item->text(Path).toStdString());
        }
    });
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        const auto found = std::ranges::find(items_, item, [](const auto& listed) { return listed.second; });
        if (found != items_.end() && !following_) {
            selection_.pickByte(found->first.start, this);
        }
    });
    connect(&selection, &Selection::moved, this, [this](const QObject* picker) {
        if (picker != this) {
            followSelection();
        }
    });
    connect(&pack, &Document::imageChanged, this, [this] {
        if (pack_.undoStack().count() != 0 || !pack_.parts().empty()) {
            showEntries(pack_.encodedFile());
        }
    });
}

std::string PackView::currentEntry() const
{
    return currentItem() != nullptr ? currentItem()->text(Path).toStdString() : "";
}

void PackView::showEntries(const TableFile& now)
{
    const QScopedValueRollback following(following_, true);
    const std::vector<ListedEntry> listed = listEntries(now);
    const auto isItemOf = [](const ListedEntry& line, const auto& shown) {
        return qString(line.entry.path) == shown.second->text(Path);
    };
    if (!std::ranges::equal(listed, items_, isItemOf)) {
        const QString current = qString(currentEntry());
        items_.clear();
        clear();
        std::map<std::string_view, QTreeWidgetItem*> packs{{"", invisibleRootItem()}};
        for (const ListedEntry& line : listed) {
            auto* const item = new QTreeWidgetItem(packs.at(parentOf(line.entry.path)), {qString(line.entry.path)});
            item->setTextAlignment(Size, Qt::AlignRight | Qt::AlignVCenter);
            item->setTextAlignment(Id, Qt::AlignRight | Qt::AlignVCenter);
            packs.emplace(line.entry.path, item);
            items_.emplace_back(Range(), item);
        }
        expandAll();
        setCurrentItem(findItems(current, Qt::MatchRecursive).value(0, topLevelItem(0)));
    }
    std::map<std::string_view, Bytes> original;
    for (const Entry& entry : opened_.container().entries()) {
        original.emplace(entry.path, opened_.bytesOf(entry).bytes);
    }
    for (std::size_t index = 0; index < listed.size(); ++index) {
        const auto& [entry, name, kind, isTable] = listed[index];
        QTreeWidgetItem& item = *items_[index].second;
        items_[index].first = entry.range;
        const Bytes bytes = now.bytesOf(entry).bytes;
        const Bytes was = original[entry.path];
        const bool changed = was.data() == bytes.data() ? was.size() != bytes.size() : was != bytes;
        item.setText(Name, oneLine(name));
        item.setText(Kind, oneLine(kind));
        item.setText(Size, qString(withThousands(entry.range.size)));
        item.setText(Id, entry.id ? QString::number(*entry.id) : QString());
        item.setText(State, changed ? tr("• changed") : QString());
        item.setData(State, Qt::BackgroundRole,
                     changed ? QVariant(colours::markBackground(palette(), CellMark::Changed)) : QVariant());
    }
}

void PackView::followSelection()
{
    const QScopedValueRollback following(following_, true);
    for (auto listed = items_.rbegin(); selection_.cursor() && listed != items_.rend(); ++listed) {
        if (listed->first.contains(selection_.cursor().value_or(0))) {
            setCurrentItem(listed->second);
            return;
        }
    }
}

void askToExtract(PackDocument& pack, const std::string& entry, QWidget* parent)
{
    attempt(parent, PackView::tr("Nothing was extracted."), [&] {
        const TableFile whole = pack.snapshot().whole();
        const QString suggestion = QFileInfo(pack.path()).dir().filePath(qString(fileNameOfEntry(whole, entry)));
        const QString path =
            askWhereToSave(parent, PackView::tr("Extract Entry"), suggestion, PackView::tr("All files (*)")).path;
        if (!path.isEmpty()) {
            extractEntry(whole, entry, pack.path(), path);
        }
    });
}

void askToReplace(PackDocument& pack, const std::string& entry, QWidget* parent)
{
    const QString path = QFileDialog::getOpenFileName(parent, PackView::tr("Replace Entry %1 With").arg(qString(entry)),
                                                      QFileInfo(pack.path()).path(), PackView::tr("All files (*)"));
    if (!path.isEmpty()) {
        attempt(parent, PackView::tr("The entry was not replaced."), [&] { pack.replace(entry, readFile(path)); });
    }
}

} // namespace rowsmith
