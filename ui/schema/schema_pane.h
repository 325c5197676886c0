#pragma once

#include "ui/common/pane.h"
#include "ui/schema/field_maker.h"

#include <QTimer>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace rowsmith {

/// The workbench: the schema's YAML, which the table follows as it is typed, and the tools that write to it.
class SchemaPane : public Pane {
    Q_OBJECT

public:
    explicit SchemaPane(QWidget* parent = nullptr);

    FieldMaker& fieldMaker() const { return *maker_; }
    bool isApplying() const { return pause_.isActive(); }
    void guess();
    void askToLoad();
    bool finishEditing() override;

signals:
    void saveWanted();

protected:
    void documentChanged() override;
    void sightChanged() override;
    void changeEvent(QEvent* event) override;

private:
    void showReadings();
    void showDraft();
    /// As one step of the editor's undo, leaving alone the lines that stay.
    void replaceText(const QString& text);
    void addField(const Column& field);
    void goToFault();

    QPlainTextEdit* editor_;
    QLabel* origin_;
    QLabel* fault_;
    QPushButton* save_;
    FieldMaker* maker_;
    QTimer pause_;
    /// The editor is filled only once it is in sight.
    bool holdsDraft_ = false;
    bool highlighted_ = false;
};

/// Saves a document's schema to its own file, or asks for one. Returns whether it was saved.
bool saveSchema(Document& document, QWidget* parent, bool askWhere = false);

} // namespace rowsmith
