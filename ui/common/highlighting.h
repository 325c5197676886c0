#pragma once

class QFont;
class QPlainTextEdit;
class QString;

namespace rowsmith {

/// Colours an editor's text by a syntax definition, ours or KSyntaxHighlighting's, in a theme that follows its palette.
void highlight(QPlainTextEdit& editor, const QString& definition);

/// Of the size of all other text.
QFont fixedFont();

} // namespace rowsmith
