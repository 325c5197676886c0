#pragma once

#include "core/workspace/workspace.h"

namespace rowsmith {

/// Whether two texts hold the same substitutions and tags, in any order.
bool haveSameMarkup(const QString& one, const QString& other);

/// A folder's languages side by side. Making it loads them; after that it reads no file and takes no lock.
class Translations {
public:
    enum class Filter : std::uint8_t {
        All,
        /// The source has text, and a translation has none or an empty one.
        Missing,
        /// Both have text, and their markup differs.
        MarkupDiffers,
    };

    struct Language {
        QString name;
        TablePtr file;
        std::shared_ptr<const RowFinder> rows;
    };

    /// A language whose file is damaged is left out.
    explicit Translations(const Workspace& workspace, const std::stop_token& stop = {});

    /// The other calls take an index into these.
    const std::vector<Language>& languages() const { return languages_; }
    /// Nothing if the language lacks the id.
    std::optional<QString> text(std::uint32_t id, std::size_t language) const;

    /// Whether the filter picks out a language's text of an id.
    bool passes(Filter filter, std::uint32_t id, std::size_t source, std::size_t language) const;
    /// The ids, ascending, that pass in `language`, or without one in any. `All` gives those of every language.
    std::vector<std::uint32_t> ids(Filter filter = Filter::All, std::size_t source = 0,
                                   std::optional<std::size_t> language = {}, const std::stop_token& stop = {}) const;

private:
    std::vector<Language> languages_;
    std::vector<std::uint32_t> ids_;
};

} // namespace rowsmith
