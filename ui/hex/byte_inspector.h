#pragma once

#include "core/bytes/bytes.h"

#include <QHash>
#include <QWidget>

namespace rowsmith {

/// The bytes at the cursor, read as each type.
class ByteInspector : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// Up to 8 bytes. A type that needs more is left blank.
    void setBytes(Bytes bytes);
    QString valueAs(const QString& type) const { return values_.value(type); }

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int lineHeight() const { return fontMetrics().height(); }

    QHash<QString, QString> values_;
};

} // namespace rowsmith
