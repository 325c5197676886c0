#include "ui/models/column_choices.h"

#include "core/schema/yaml_text.h"
#include "ui/models/qt_text.h"

#include <QSettings>
#include <QStandardPaths>
#include <QUrl>

#include <numeric>

namespace rowsmith {
namespace {

class ChoiceStore : public QSettings {
public:
    explicit ChoiceStore(const Source& source)
        : QSettings(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/rowsmith/columns.ini",
                    IniFormat)
    {
        const QString entry = source.entry.empty() ? QString() : u'#' + qString(source.entry);
        beginGroup(QUrl::toPercentEncoding(qString(source.name).toLower() + entry));
    }
};

QString keyOfForm(std::size_t form)
{
    return form == 0 ? "plain" : qString(showNames.at(form));
}

} // namespace

ColumnChoices ColumnChoices::load(const Source& source)
{
    const ChoiceStore store(source);
    ColumnChoices choices{store.value("order").toStringList(),
                          store.contains("pinned") ? std::optional(store.value("pinned").toInt()) : std::nullopt,
                          store.value("hidden").toStringList()};
    for (std::size_t form = 0; form < showNames.size(); ++form) {
        for (const QString& name : store.value(keyOfForm(form)).toStringList()) {
            choices.forms[name] = static_cast<Show>(form);
        }
    }
    return choices;
}

void ColumnChoices::store(const Source& source) const
{
    ChoiceStore store(source);
    store.remove("");
    QMap<QString, QStringList> lists{{"order", order}, {"hidden", hidden}};
    for (const auto& [name, form] : forms.asKeyValueRange()) {
        lists[keyOfForm(static_cast<std::size_t>(form))].append(name);
    }
    for (const auto& [key, names] : lists.asKeyValueRange()) {
        if (!names.isEmpty()) {
            store.setValue(key, names);
        }
    }
    if (pinned) {
        store.setValue("pinned", *pinned);
    }
}

std::vector<std::size_t> ColumnChoices::orderIn(const Layout& layout) const
{
    QHash<QString, qsizetype> places;
    for (qsizetype place = 0; place < order.size(); ++place) {
        places.insert(order[place], place);
    }
    const Range key{layout.traits().key.value_or(0), layout.traits().key ? layout.traits().keyWidth : 0};
    std::vector<qsizetype> ranks;
    for (const Column& column : layout.columns()) {
        const qsizetype unlisted = ranks.empty() ? 0 : ranks.back();
        const qsizetype keyFirst = key.contains(ranks.size()) ? 0 : 1;
        ranks.push_back(order.isEmpty() ? keyFirst : places.value(qString(column.name), unlisted));
    }
    std::vector<std::size_t> indexes(ranks.size());
    std::iota(indexes.begin(), indexes.end(), 0);
    std::ranges::stable_sort(indexes, {}, [&](std::size_t index) { return ranks[index]; });
    return indexes;
}

ShownForms ColumnChoices::formsIn(const Layout& layout) const
{
    ShownForms shown;
    for (std::size_t index = 0; index < layout.columns().size() && !forms.isEmpty(); ++index) {
        const Column& column = layout.columns()[index];
        if (const auto form = forms.find(qString(column.name)); form != forms.end() && column.isInteger()) {
            shown[index] = *form;
        }
    }
    return shown;
}

} // namespace rowsmith
