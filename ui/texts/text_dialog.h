#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace rowsmith {

/// Lets a text be edited, with its markup coloured, and gives it to `take`. If that throws Error, the dialog stays open
/// and says why. Returns whether the text was taken.
bool askForText(QWidget* parent, const QString& title, const QString& note, const QString& text,
                std::string_view markup, const std::function<void(const std::string&)>& take);

} // namespace rowsmith
