#include "ui/common/highlighting.h"

#include "ui/common/colours.h"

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

} // namespace

void highlight(QPlainTextEdit& editor, const QString& definition)
{
    static const Definitions definitions;
    auto* const highlighter = new KSyntaxHighlighting::SyntaxHighlighter(editor.document());
    const bool dark = colours::isDark(editor.palette());
    highlighter->setTheme(definitions.theme(dark ? "GitHub Dark" : "GitHub Light"));
    highlighter->setDefinition(definitions.definitionForName(definition));
}

} // namespace rowsmith
