#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/texts/translation_model.h"
#include "ui/window/navigator.h"

class QComboBox;
class QLineEdit;

namespace rowsmith {

/// For translators: the languages side by side, to edit. An edit does not filter again.
class TranslationPane : public Pane {
    Q_OBJECT

public:
    explicit TranslationPane(Navigator& navigator);

    bool finishEditing() override { return view_->finishEditing(); }
    bool isWorking() const override { return job_.isRunning(); }

protected:
    bool needsDocument() const override { return false; }
    void documentChanged() override {}
    void sightChanged() override { refresh(true); }

private:
    void refresh(bool filtering);
    void show(std::shared_ptr<const Translations> texts, std::size_t source, std::vector<std::uint32_t> ids);

    Navigator& navigator_;
    TranslationModel* model_;
    QComboBox* source_;
    QComboBox* filter_;
    QComboBox* language_;
    QLineEdit* id_;
    QLabel* count_;
    CellView* view_;
    bool filterIsDue_ = true;
    LatestJob job_;
};

} // namespace rowsmith
