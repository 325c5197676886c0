#include "ui/common/highlighting.h"

#include "ui/common/colours.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPlainTextEdit>

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>

namespace rowsmith {
namespace {

/// Loaded when first needed, so that it costs the launch nothing.
struct Definitions : KSyntaxHighlighting::Repository {
    Definitions() { addCustomSearchPath(":"); }
};

class Highlighter : public KSyntaxHighlighting::SyntaxHighlighter {
public:
    Highlighter(QPlainTextEdit& editor, const QString& definition) : SyntaxHighlighter(editor.document())
    {
        followPalette(editor);
        setDefinition(definitions().definitionForName(definition));
        editor.installEventFilter(this);
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::PaletteChange) {
            followPalette(*qobject_cast<QWidget*>(watched));
            rehighlight();
        }
        return false;
    }

private:
    static const Definitions& definitions()
    {
        static const Definitions all;
        return all;
    }

    void followPalette(const QWidget& editor)
    {
        setTheme(definitions().theme(colours::isDark(editor.palette()) ? "GitHub Dark" : "GitHub Light"));
    }
};

} // namespace

void highlight(QPlainTextEdit& editor, const QString& definition)
{
    new Highlighter(editor, definition);
}

QFont fixedFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(QApplication::font().pointSizeF());
    return font;
}

} // namespace rowsmith
