#pragma once

#include <QString>

/// Each asks what it must, and shows its own failures. A `document` is a file of its own, not an entry.
namespace rowsmith {

class Document;
class DocumentTabs;

// The three answers to another program's change:

/// Puts the file as it is on the disk in the document's place, which ends the document.
void askToReload(DocumentTabs& tabs, Document& document);
/// Brings the other program's changes into the document, as a step that can be undone.
void mergeFromDisk(DocumentTabs& tabs, Document& document);
/// The document stays as it is, and Save replaces the other version with no further question.
void keepOwnVersion(DocumentTabs& tabs, Document& document);

/// Lists the earlier versions of the file in front, or with none open of a file that it asks for.
void askToRestore(DocumentTabs& tabs);

/// Offers the work that windows left when they ended without being closed. Returns whether there was any.
bool offerRecovery(DocumentTabs& tabs);

// The two halves of `askToReload`:

bool mayDropEdits(DocumentTabs& tabs, const Document& document);
void reload(DocumentTabs& tabs, Document& document);

} // namespace rowsmith
