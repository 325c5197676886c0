#include "core/workspace/translations.h"

#include "core/workspace/collect.h"
#include "core/workspace/row_labels.h"

#include <QDir>
#include <QRegularExpression>

namespace rowsmith {
namespace {

QStringList sortedMarkupOf(const QString& text)
{
    // $(creature=12), $m(item=7); $1n; <text Link="Location:3">, </text>
    thread_local const QRegularExpression markup(R"(\$\d*[A-Za-z+^~#]*\([^)]*\)|\$\d+[A-Za-z]?|</?[A-Za-z][^<>]*>)");
    QStringList found;
    if (text.contains(u'$') || text.contains(u'<')) {
        for (QRegularExpressionMatchIterator each = markup.globalMatch(text); each.hasNext();) {
            found.append(each.next().captured());
        }
        found.sort();
    }
    return found;
}

} // namespace

bool haveSameMarkup(const QString& one, const QString& other)
{
    return one == other || sortedMarkupOf(one) == sortedMarkupOf(other);
}

Translations::Translations(const Workspace& workspace, const std::stop_token& stop)
{
    const TableId atTheTop{QDir(TableId::of(workspace.folder()).path).filePath("any")};
    for (const QString& name : workspace.languages()) {
        throwIfCancelled(stop);
        const std::optional<TableId> id = workspace.textsFor(atTheTop, name);
        const TablePtr file = id ? workspace.soundTable(*id) : nullptr;
        if (!file) {
            continue;
        }
        languages_.push_back({name, file, file->rows()});
        std::vector<std::uint32_t> own(file->table().rowCount());
        for (std::size_t row = 0; row < own.size(); ++row) {
            own[row] = static_cast<std::uint32_t>(numberOfRow(file->table(), row));
        }
        if (!std::ranges::is_sorted(own)) {
            std::ranges::sort(own);
        }
        std::vector<std::uint32_t> all;
        std::ranges::set_union(ids_, own, std::back_inserter(all));
        ids_ = std::move(all);
    }
    ids_.erase(std::ranges::unique(ids_).begin(), ids_.end());
}

std::optional<QString> Translations::text(std::uint32_t id, std::size_t language) const
{
    const Language& chosen = languages_.at(language);
    const std::optional<std::uint32_t> row = chosen.rows->find(id);
    return row ? std::optional(stringAt(chosen.file->table(), {*row, textColumn})) : std::nullopt;
}

bool Translations::passes(Filter filter, std::uint32_t id, std::size_t source, std::size_t language) const
{
    if (filter == Filter::All || language == source) {
        return filter == Filter::All;
    }
    const QString translated = text(id, language).value_or(QString());
    if (translated.isEmpty() != (filter == Filter::Missing)) {
        return false;
    }
    const QString original = text(id, source).value_or(QString());
    return !original.isEmpty() && (filter == Filter::Missing || !haveSameMarkup(original, translated));
}

std::vector<std::uint32_t> Translations::ids(Filter filter, std::size_t source, std::optional<std::size_t> language,
                                             const std::stop_token& stop) const
{
    const Range judged = language ? Range{*language, 1} : Range{0, languages_.size()};
    return collectInOrder<std::uint32_t>(ids_.size(), stop, [&](Range piece, std::vector<std::uint32_t>& found) {
        for (const std::uint32_t id : std::span(ids_).subspan(piece.start, piece.size)) {
            for (std::size_t index = judged.start; index < judged.end(); ++index) {
                if (passes(filter, id, source, index)) {
                    found.push_back(id);
                    break;
                }
            }
        }
    });
}

} // namespace rowsmith
