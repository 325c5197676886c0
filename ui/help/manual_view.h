#pragma once

#include <QTextBrowser>

namespace rowsmith {

/// A page of the manual, whose Markdown is part of the program.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    /// `path` is as in the source: "docs/tour.md".
    static QUrl urlOf(const QString& path) { return "qrc:/" + path; }

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override;
    QVariant loadResource(int type, const QUrl& name) override;

private:
    void typeset();
};

} // namespace rowsmith
