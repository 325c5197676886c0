#pragma once

#include <QLabel>

namespace rowsmith {

/// Plain text that changes at every key. A bare QLabel would have the whole window laid out again each time.
class SteadyLabel : public QWidget {
    Q_OBJECT

public:
    /// `name` is the object name of the label within. One that wraps grows and shrinks by whole lines.
    SteadyLabel(const QString& name, bool wraps);

    QLabel& label() const { return *label_; }
    void setText(const QString& text);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();

    QLabel* label_;
};

} // namespace rowsmith
