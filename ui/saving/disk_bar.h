#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace rowsmith {

class Document;
class DocumentTabs;

/// Says that another program has changed or removed a file, and offers what can be done. Hidden otherwise.
class DiskBar : public QWidget {
    Q_OBJECT

public:
    /// `document` is a file of its own, and outlasts the bar.
    DiskBar(DocumentTabs& tabs, Document& document, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showState();

    Document& document_;
    QLabel* message_;
    QPushButton* reload_ = nullptr;
    QPushButton* merge_ = nullptr;
};

} // namespace rowsmith
