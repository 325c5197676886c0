#include "ui/schema/schema_pane.h"

#include "core/formats/schema_change.h"
#include "core/schema/field_insertion.h"
#include "core/schema/guess.h"
#include "ui/common/colours.h"
#include "ui/common/dialogs.h"
#include "ui/common/highlighting.h"
#include "ui/common/task.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTextBlock>

namespace rowsmith {

SchemaPane::SchemaPane(QWidget* parent)
    : Pane(parent), editor_(new QPlainTextEdit), origin_(plainLabel()), fault_(plainLabel()),
      save_(new QPushButton(tr("Save"))), maker_(new FieldMaker)
{
    editor_->setAccessibleName(tr("Schema text"));
    editor_->setLineWrapMode(QPlainTextEdit::NoWrap);
    editor_->setFrameShape(QFrame::NoFrame);
    // YAML forbids tabs.
    editor_->setTabChangesFocus(true);
    origin_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    fault_->setObjectName("schemaFault");
    fault_->setWordWrap(true);
    fault_->setMargin(4);
    setFocusProxy(editor_);

    auto* const guessButton = new QPushButton(tr("Guess"));
    guessButton->setToolTip(tr("Propose fields from the data. Undo in the editor brings your text back."));
    auto* const load = new QPushButton(tr("Open…"));
    auto* const tools = new QHBoxLayout;
    tools->setContentsMargins(6, 3, 4, 3);
    tools->addWidget(origin_, 1);
    for (QPushButton* button : {guessButton, load, save_}) {
        tools->addWidget(button);
    }
    auto* const top = new QWidget;
    auto* const text = new QVBoxLayout(top);
    text->setContentsMargins({});
    text->setSpacing(0);
    text->addLayout(tools);
    text->addWidget(editor_, 1);
    text->addWidget(fault_);
    auto* const splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(top);
    splitter->addWidget(maker_);
    splitter->setSizes({6'000, 4'000});
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);

    pause_.setSingleShot(true);
    pause_.setInterval(150);
    connect(&pause_, &QTimer::timeout, this, [this] { document()->schemaDraft().setText(editor_->toPlainText()); });
    connect(editor_->document(), &QTextDocument::contentsChanged, this, [this] {
        if (holdsDraft_ && document() != nullptr && editor_->toPlainText() != document()->schemaDraft().text()) {
            pause_.start();
        }
    });
    connect(guessButton, &QPushButton::clicked, this, &SchemaPane::guess);
    connect(load, &QPushButton::clicked, this, &SchemaPane::askToLoad);
    connect(save_, &QPushButton::clicked, this, &SchemaPane::saveWanted);
    connect(maker_, &FieldMaker::fieldWanted, this, &SchemaPane::addField);
}

bool SchemaPane::finishEditing()
{
    if (pause_.isActive() && document() != nullptr) {
        pause_.stop();
        document()->schemaDraft().setText(editor_->toPlainText());
    }
    return true;
}

void SchemaPane::documentChanged()
{
    pause_.stop();
    setEnabled(document() != nullptr && !document()->file().isPack());
    holdsDraft_ = false;
    editor_->clear();
    if (isEnabled()) {
        connect(document(), &Document::schemaDraftChanged, this, &SchemaPane::showDraft);
        connect(document(), &Document::schemaChanged, this, &SchemaPane::sightChanged);
        connect(document(), &Document::edited, this, &SchemaPane::sightChanged);
        connect(selection(), &Selection::spanChanged, this, [this] {
            if (isInSight()) {
                showReadings();
            }
        });
    }
    sightChanged();
}

void SchemaPane::sightChanged()
{
    showReadings();
    if (isInSight() && !std::exchange(highlighted_, true)) {
        editor_->setFont(fixedFont());
        highlight(*editor_, "YAML");
    }
    if (!isEnabled()) {
        origin_->setText(document() != nullptr ? tr("Open a table of the pack.") : QString());
        fault_->hide();
    } else if (isInSight() && !holdsDraft_) {
        editor_->setPlainText(document()->schemaDraft().text());
        holdsDraft_ = true;
        showDraft();
    }
}

/// An edited string's bytes in the table are a handle that no file holds, so strings are read as they were opened.
void SchemaPane::showReadings()
{
    if (!isInSight() || !isEnabled()) {
        maker_->show(nullptr, {});
        return;
    }
    const Table& table = document()->table();
    const Range span = selection()->span().value_or(Range());
    const bool plain = std::ranges::any_of(table.layout().plainRanges(), [&](const Range& range) {
        return range.contains(span.start) && span.end() <= range.end();
    });
    maker_->show(plain ? &table : &document()->file().codec().original(), selection()->span());
}

void SchemaPane::showDraft()
{
    if (!holdsDraft_) {
        return;
    }
    const SchemaDraft& draft = document()->schemaDraft();
    if (!pause_.isActive()) {
        replaceText(draft.text());
    }
    const Schema* const schema = document()->file().source().schema.get();
    const QString unsaved = schema != nullptr && schema->bundled ? tr("Bundled") : tr("Not saved");
    origin_->setText(draft.path().isEmpty() ? unsaved
                                            : QFileInfo(draft.path()).fileName() + (draft.isModified() ? "*" : ""));
    origin_->setToolTip(draft.path().isEmpty() ? QString() : plainToolTip(draft.path()));

    QList<QTextEdit::ExtraSelection> marks;
    if (const int line = draft.faultLine(); line != 0) {
        const QTextDocument& text = *editor_->document();
        QTextEdit::ExtraSelection& mark = marks.emplace_back();
        mark.cursor = QTextCursor(text.findBlockByNumber(std::min(line, text.blockCount()) - 1));
        mark.format.setBackground(colours::faultBackground(palette()));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    }
    editor_->setExtraSelections(marks);
    if (const std::optional<Error>& fault = draft.fault()) {
        fault_->setText(
            asSentence(qString(fault->place().empty() ? fault->cause() : fault->place() + ": " + fault->cause())));
    }
    fault_->setVisible(draft.fault().has_value());
    if (!editor_->hasFocus()) {
        goToFault();
    }
}

void SchemaPane::goToFault()
{
    if (const QList<QTextEdit::ExtraSelection> marks = editor_->extraSelections(); !marks.isEmpty()) {
        editor_->setTextCursor(marks.front().cursor);
    }
}

void SchemaPane::replaceText(const QString& text)
{
    const QString old = editor_->toPlainText();
    if (old == text) {
        return;
    }
    const qsizetype front = std::ranges::mismatch(old, text).in1 - old.begin();
    const qsizetype back =
        std::mismatch(old.rbegin(), old.rend() - front, text.rbegin(), text.rend() - front).first - old.rbegin();

    QTextCursor cursor(editor_->document());
    cursor.setPosition(static_cast<int>(front));
    cursor.setPosition(static_cast<int>(old.size() - back), QTextCursor::KeepAnchor);
    cursor.beginEditBlock();
    cursor.insertText(text.mid(front, text.size() - front - back));
    cursor.endEditBlock();
    cursor.movePosition(QTextCursor::StartOfBlock);
    editor_->setTextCursor(cursor);
}

void SchemaPane::addField(const Column& field)
{
    finishEditing();
    SchemaDraft& draft = document()->schemaDraft();
    const QString before = draft.text();
    try {
        draft.setText(qString(withField(before.toStdString(), field)));
        if (const std::optional<Error> fault = draft.fault()) {
            draft.setText(before);
            throw Error(*fault);
        }
        maker_->finish();
    } catch (const Error& error) {
        maker_->explain(qString(error.cause()));
    }
}

void SchemaPane::guess()
{
    finishEditing();
    attempt(this, tr("No schema was guessed."), [&] {
        Task<std::string> task([file = document()->file()](const std::stop_token& stop) {
            const RowTraits& traits = file.table().layout().traits();
            if (!traits.referencedByPosition) {
                throw Error(file.holdsTable() ? "this format describes its own columns"
                                              : "these bytes have no rows yet; give the schema a header first");
            }
            const Source& source = file.source();
            const Schema current = source.schema ? *source.schema : parseSchema(blankSchemaFor(file), {});
            return guessSchema(file.table(), source.name, source.entry, &current, stop);
        });
        document()->schemaDraft().setText(qString(task.await(this, tr("Guessing…"))));
    });
}

void SchemaPane::askToLoad()
{
    finishEditing();
    SchemaDraft& draft = document()->schemaDraft();
    if (draft.isModified() &&
        !confirm(this, tr("The schema has unsaved changes, which another one will replace."), tr("&Replace"), false)) {
        return;
    }
    const QString path = QFileDialog::getOpenFileName(this, tr("Open a Schema"), QFileInfo(document()->path()).path(),
                                                      tr("Schemas (*.yaml *.yml *.sheet.toml);;All files (*)"));
    if (!path.isEmpty()) {
        attempt(this, tr("The schema cannot be read."), [&] { draft.load(path); });
    }
}

void SchemaPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && document() != nullptr) {
        showDraft();
    }
}

bool saveSchema(Document& document, QWidget* parent, bool askWhere)
{
    SchemaDraft& draft = document.schemaDraft();
    QString path = draft.suggestedPath();
    if (askWhere || (draft.path().isEmpty() && QFileInfo::exists(path))) {
        path = askWhereToSave(parent, SchemaPane::tr("Save the Schema"), path, SchemaPane::tr("Schemas (*.yaml)")).path;
    }
    return !path.isEmpty() && attempt(parent, SchemaPane::tr("The schema was not saved."), [&] {
        if (path == draft.path() && draft.wasChangedOnDisk()) {
            requireLeaveToReplace(parent, QFileInfo(path).fileName());
        }
        draft.save(path);
    });
}

} // namespace rowsmith
