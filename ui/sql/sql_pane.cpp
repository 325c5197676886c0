#include "ui/sql/sql_pane.h"

#include "core/exchange/sql_values.h"
#include "ui/common/change_preview.h"
#include "ui/common/dialogs.h"
#include "ui/common/highlighting.h"
#include "ui/common/task.h"
#include "ui/models/cell_roles.h"
#include "ui/models/count_of.h"
#include "ui/models/linked_edits.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QSplitter>

namespace rowsmith {

SqlPane::SqlPane(std::function<std::vector<NamedTable>()> tables, Settings& settings)
    : tables_(std::move(tables)), settings_(settings),
      editor_(new SqlEditor([this](const QString& sql) { return namesFor(sql); })), outcome_(plainLabel()),
      export_(new QPushButton(tr("Export…"))), model_(new LineListModel({}, this)), results_(new CellView)
{
    editor_->setAccessibleName(tr("SQL text"));
    editor_->setFrameShape(QFrame::NoFrame);
    outcome_->setObjectName("sqlOutcome");
    outcome_->setWordWrap(true);
    outcome_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    results_->setAccessibleName(tr("Results"));
    results_->setModel(model_);
    results_->setTabKeyNavigation(false);
    export_->setEnabled(false);
    setFocusProxy(editor_);

    auto* const runButton = new QPushButton(tr("Run"));
    runButton->setToolTip(tr("Run the selected text, or all of it (Ctrl+Enter)"));
    auto* const history = new QPushButton(tr("History"));
    history->setToolTip(tr("Earlier statements (Ctrl+Up, Ctrl+Down)"));
    history->setMenu(new QMenu(history));
    auto* const tools = new QHBoxLayout;
    tools->setContentsMargins(4, 3, 4, 3);
    tools->setSpacing(6);
    tools->addWidget(runButton);
    tools->addWidget(history);
    tools->addWidget(outcome_, 1);
    tools->addWidget(export_);
    auto* const splitter = new QSplitter;
    splitter->addWidget(editor_);
    splitter->addWidget(results_);
    splitter->setSizes({4'000, 6'000});
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(tools);
    layout->addWidget(splitter, 1);

    connect(runButton, &QPushButton::clicked, this, &SqlPane::runWanted);
    connect(editor_, &SqlEditor::runWanted, this, &SqlPane::runWanted);
    connect(editor_, &SqlEditor::historyWanted, this, &SqlPane::recall);
    connect(history->menu(), &QMenu::aboutToShow, this, [this, menu = history->menu()] { listHistory(*menu); });
    connect(export_, &QPushButton::clicked, this, &SqlPane::askToExport);
}

void SqlPane::documentChanged()
{
    const bool isTable = document() != nullptr && document()->file().holdsTable();
    const std::string name = isTable ? nameForTyping(sqlTableName(document()->file().source())) : "…";
    editor_->setPlaceholderText(tr("SELECT * FROM %1\n\nCtrl+Enter runs, Ctrl+Space lists names").arg(qString(name)));
}

void SqlPane::sightChanged()
{
    if (isInSight() && !std::exchange(highlighted_, true)) {
        editor_->setFont(fixedFont());
        highlight(*editor_, "SQL");
    }
}

/// Every table, and the columns of the one in front and of those that the text names.
QStringList SqlPane::namesFor(const QString& sql) const
{
    QStringList columns;
    QStringList tables;
    const auto addColumns = [&](const Table& table) {
        for (const std::string& name : sqlColumnNames(table)) {
            columns.append(qString(nameForTyping(name)));
        }
    };
    for (const NamedTable& table : tables_()) {
        tables.append(qString(nameForTyping(table.name)));
        const QRegularExpression named(R"((?<!\w))" + QRegularExpression::escape(qString(table.name)) + R"((?!\w))",
                                       QRegularExpression::CaseInsensitiveOption);
        if (sql.contains(qString(table.name), Qt::CaseInsensitive) && sql.contains(named)) {
            try {
                addColumns(table.load().file.table());
            } catch (const Error& error) {
                outcome_->setText(error.what());
            }
        }
    }
    if (columns.isEmpty() && document() != nullptr) {
        addColumns(document()->table());
    }
    return columns + tables;
}

void SqlPane::run()
{
    const QTextCursor cursor = editor_->textCursor();
    const QString sql = (cursor.hasSelection() ? cursor.selectedText().replace(QChar::ParagraphSeparator, u'\n')
                                               : editor_->toPlainText())
                            .trimmed();
    if (sql.isEmpty()) {
        return;
    }
    settings_.noteStatement(sql);
    recalled_ = -1;
    showRows(nullptr);
    outcome_->setText(tr("Running…"));
    const bool finished = attempt(this, tr("The statement did not run."), [&] {
        try {
            const std::vector<NamedTable> tables = tables_();
            Task<SqlOutcome> task([catalog = catalogOf(tables), text = sql.toStdString()](const std::stop_token& stop) {
                return runSql(catalog, text, stop);
            });
            SqlOutcome outcome = task.await(this, tr("Running SQL…"));
            showRows(outcome.rows ? std::make_shared<const QueryResult>(std::move(*outcome.rows)) : nullptr);
            outcome_->setText(rows_ ? countOf(rows_->rowCount(), Noun::Row) : QString());
            if (!outcome.changes.empty()) {
                outcome_->setText(offerChanges(tables, outcome, sql));
            }
        } catch (const Error& error) {
            showRows(nullptr);
            outcome_->setText(tr("Error: %1").arg(error.what()));
        }
    });
    if (!finished) {
        outcome_->setText(tr("Cancelled."));
    }
}

QString SqlPane::offerChanges(const std::vector<NamedTable>& tables, const SqlOutcome& outcome, const QString& sql)
{
    std::vector<ChangePreview::NamedChange> changes;
    std::vector<std::pair<const NamedTable*, Edit>> aimed;
    QStringList summaries;
    for (const auto& [name, change] : outcome.changes) {
        if (!change.edit().isEmpty()) {
            const NamedTable& table = *std::ranges::find(tables, name, &NamedTable::name);
            const QString title = qString(name) + (table.id.entry.empty() ? "" : " (" + placeOfTable(table.id) + ')');
            aimed.emplace_back(&table, change.edit());
            changes.push_back({title, &change});
            summaries.append(title + ": " + qString(change.summary()));
        }
    }
    if (changes.empty()) {
        return tr("No change.");
    }
    ChangePreview preview(this, tr("Apply the Statement"));
    preview.showChanges(changes);
    if (preview.exec() != QDialog::Accepted) {
        return tr("Not applied.");
    }
    std::vector<DocumentEdit> edits;
    edits.reserve(aimed.size());
    for (const auto& [table, edit] : aimed) {
        edits.push_back({&table->document(), edit});
    }
    pushTogether(tr("SQL %1").arg(
                     fontMetrics().elidedText(sql.simplified(), Qt::ElideRight, 60 * fontMetrics().averageCharWidth())),
                 std::move(edits), document());
    return summaries.join("; ") + u'.';
}

void SqlPane::showRows(std::shared_ptr<const QueryResult> rows)
{
    constexpr int sampled = 50;
    rows_ = std::move(rows);
    export_->setEnabled(rows_ != nullptr);
    QStringList headers;
    for (const std::string& name : rows_ ? rows_->columnNames() : std::vector<std::string>()) {
        headers.append(oneLine(name));
    }
    model_->setTable(
        headers, rows_ ? rows_->rowCount() : 0, [rows = rows_](std::size_t row, int column, int role) -> QVariant {
            const Cell cell{row, static_cast<std::size_t>(column)};
            const QueryResult::Type type = rows->type(cell);
            switch (role) {
            case Qt::DisplayRole:
                return type == QueryResult::Type::Null ? "NULL" : oneLine(rows->text(cell));
            case Qt::EditRole:
                return exactString(rows->text(cell));
            case Qt::TextAlignmentRole:
                return Qt::Alignment(type == QueryResult::Type::Number ? Qt::AlignRight : Qt::AlignLeft).toInt();
            case IsPlaceholderRole:
                return type == QueryResult::Type::Null;
            case IsTextRole:
                return type == QueryResult::Type::Text;
            default:
                return {};
            }
        });
    for (int column = 0; column < headers.size(); ++column) {
        qsizetype longest = headers[column].size() + 1;
        for (int row = 0; row < std::min(sampled, model_->rowCount()); ++row) {
            longest = std::max(longest, model_->index(row, column).data().toString().size());
        }
        results_->setColumnWidth(column, results_->widthOf(static_cast<int>(std::min<qsizetype>(longest, 44))));
    }
}

void SqlPane::recall(int step)
{
    const QStringList history = settings_.statements();
    if (recalled_ < 0) {
        unfinished_ = editor_->toPlainText();
        // The statement that was just run is still in the editor.
        recalled_ = step > 0 && unfinished_.trimmed() == history.value(0) ? 0 : -1;
    }
    recalled_ = std::clamp(recalled_ + step, -1, static_cast<int>(history.size()) - 1);
    editor_->selectAll();
    editor_->insertPlainText(history.value(recalled_, unfinished_));
}

void SqlPane::listHistory(QMenu& menu)
{
    constexpr qsizetype mostListed = 25;
    menu.clear();
    for (const QString& sql : settings_.statements().mid(0, mostListed)) {
        menu.addAction(withoutMnemonics(sql.simplified().left(100)), this, [this, sql] {
            editor_->selectAll();
            editor_->insertPlainText(sql);
            editor_->setFocus();
        });
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("No statements yet"))->setEnabled(false);
    }
}

void SqlPane::askToExport()
{
    const QString path = askWhereToSave(this, tr("Export the Results"), "results.csv",
                                        tr("CSV (*.csv);;TSV (*.tsv);;JSON Lines (*.jsonl)"))
                             .path;
    if (!path.isEmpty()) {
        attempt(this, tr("Nothing was exported."), [&] {
            Task<void>([rows = rows_, path](const std::stop_token& stop) {
                rows->writeToFile(path, {}, stop);
            }).await(this, tr("Exporting…"));
        });
    }
}

} // namespace rowsmith
