#include "ui/hex/byte_inspector.h"

#include "core/table/number_text.h"
#include "ui/common/colours.h"
#include "ui/common/text_painter.h"
#include "ui/models/qt_text.h"

#include <QPainter>

namespace rowsmith {
namespace {

/// Types whose values are short share a line.
const QList<QStringList>& typeLines()
{
    static const QList<QStringList> lines{{"u8", "i8"}, {"u16", "i16"}, {"u32", "i32"}, {"f32", "f16"},
                                          {"u64"},      {"i64"},        {"f64"}};
    return lines;
}

// In digits.
constexpr int labelWidth = 4;
constexpr int columnWidth = 18;

} // namespace

void ByteInspector::setBytes(Bytes bytes)
{
    values_.clear();
    for (const QStringList& line : typeLines()) {
        for (const QString& type : line) {
            if (const std::optional<Column> column = columnOfType(type.toStdString());
                column && column->size <= bytes.size()) {
                values_[type] = qString(numberText(*column, column->bitsIn(bytes.data())));
            }
        }
    }
    update();
}

QSize ByteInspector::sizeHint() const
{
    return {2 * columnWidth * fontMetrics().horizontalAdvance(u'0'),
            static_cast<int>(typeLines().size()) * lineHeight()};
}

void ByteInspector::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const int digit = fontMetrics().horizontalAdvance(u'0');
    TextPainter& text = TextPainter::of(font());
    const TextPainter::Batch batch(text, painter);
    int top = 0;
    for (const QStringList& line : typeLines()) {
        int left = 0;
        for (const QString& type : line) {

            text.draw(painter, {left, top, width(), lineHeight()}, type, colours::quietText(palette()).rgb());

            text.draw(painter, {left + labelWidth * digit, top, width(), lineHeight()}, valueAs(type),
                      palette().color(QPalette::WindowText).rgb());
            left += (columnWidth + 1) * digit;
        }
        top += lineHeight();
    }
}

} // namespace rowsmith
