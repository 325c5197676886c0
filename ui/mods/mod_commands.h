#pragma once

#include <QString>

class QWidget;

/// Each asks for the files that it needs and shows its own failures. It returns a line for the status bar, which is
/// empty if nothing was done.
namespace rowsmith {

class Document;
class DocumentTabs;

/// All changes to the document, or to its pack: since `baselinePath`, or without one since it was opened.
QString askToExportPatch(Document& document, const QString& baselinePath, QWidget* parent);

/// To the document in front or its pack. A patch for several files is for the folder that they lie in.
QString askToApplyPatch(DocumentTabs& tabs);

/// The document is ours. `baselinePath`, if any, is offered as the base.
QString askToMerge(Document& document, const QString& baselinePath, QWidget* parent);

/// Lists the differences, and offers them as a patch.
QString askToCompareTwo(bool folders, const QString& startFolder, QWidget* parent);

} // namespace rowsmith
