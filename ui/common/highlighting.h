#pragma once

class QPlainTextEdit;
class QString;

namespace rowsmith {

/// Colours an editor's text by a syntax definition, ours or KSyntaxHighlighting's, in a theme that suits its palette.
void highlight(QPlainTextEdit& editor, const QString& definition);

} // namespace rowsmith
