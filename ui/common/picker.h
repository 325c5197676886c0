#pragma once

#include "ui/common/cell_view.h"
#include "ui/models/line_list_model.h"

#include <QFrame>

class QLineEdit;

namespace rowsmith {

/// A list over the window that narrows as part of a name is typed. It deletes itself once it is done with.
class Picker : public QFrame {
    Q_OBJECT

public:
    struct Choice {
        QString name;
        /// Shown beside it, such as a shortcut.
        QString note;
    };

    /// `chosen` gets the index of a choice, once the keyboard is back where it was.
    static void offer(QWidget& window, const QString& prompt, QList<Choice> choices,
                      std::function<void(qsizetype)> chosen);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Picker(QWidget& window, const QString& prompt, QList<Choice> choices, std::function<void(qsizetype)> chosen);

    void narrow();
    void leave(bool choosing);

    QList<Choice> choices_;
    std::function<void(qsizetype)> chosen_;
    QList<qsizetype> matches_;
    QPointer<QWidget> previousFocus_;
    QLineEdit* text_;
    LineListModel* model_;
    CellView* list_;
};

} // namespace rowsmith
