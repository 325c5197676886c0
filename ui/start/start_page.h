#pragma once

#include "ui/models/settings.h"

#include <QScrollArea>

class QTreeWidget;

namespace rowsmith {

/// What the window shows while no file is open. It is filled when shown, so a launch with a file pays nothing for it.
class StartPage : public QScrollArea {
    Q_OBJECT

public:
    explicit StartPage(const Settings& settings);

    void listRecentFiles();

signals:
    /// By its id in Menus.
    void actionWanted(const QString& id);
    void pathChosen(const QString& path);
    /// Empty for the folder of them all.
    void sampleChosen(const QString& name);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fill();
    QLayout* makeButtons();
    QTreeWidget* makeList(const QString& name, void (StartPage::*chosen)(const QString&));

    const Settings& settings_;
    QTreeWidget* recent_ = nullptr;
};

} // namespace rowsmith
