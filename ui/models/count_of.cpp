#include "ui/models/count_of.h"

#include "core/bytes/error.h"

#include <QCoreApplication>

namespace rowsmith {
namespace {

class Counts {
    Q_DECLARE_TR_FUNCTIONS(rowsmith::Counts)

public:
    /// English needs the singular spelt out. A translation gives the plural as many forms as its language has.
    static QString phrase(int count, Noun noun)
    {
        switch (noun) {
        case Noun::Byte:
            return count == 1 ? tr("%1 byte") : tr("%1 bytes", nullptr, count);
        case Noun::Cell:
            return count == 1 ? tr("%1 cell") : tr("%1 cells", nullptr, count);
        case Noun::Change:
            return count == 1 ? tr("%1 change") : tr("%1 changes", nullptr, count);
        case Noun::Column:
            return count == 1 ? tr("%1 column") : tr("%1 columns", nullptr, count);
        case Noun::Conflict:
            return count == 1 ? tr("%1 conflict") : tr("%1 conflicts", nullptr, count);
        case Noun::File:
            return count == 1 ? tr("%1 file") : tr("%1 files", nullptr, count);
        case Noun::Hit:
            return count == 1 ? tr("%1 hit") : tr("%1 hits", nullptr, count);
        case Noun::OtherFile:
            return count == 1 ? tr("%1 other file") : tr("%1 other files", nullptr, count);
        case Noun::Result:
            return count == 1 ? tr("%1 result") : tr("%1 results", nullptr, count);
        case Noun::Row:
            return count == 1 ? tr("%1 row") : tr("%1 rows", nullptr, count);
        case Noun::Sample:
            return count == 1 ? tr("%1 sample") : tr("%1 samples", nullptr, count);
        case Noun::String:
            return count == 1 ? tr("%1 string") : tr("%1 strings", nullptr, count);
        case Noun::Table:
            return count == 1 ? tr("%1 table") : tr("%1 tables", nullptr, count);
        case Noun::Text:
            return count == 1 ? tr("%1 text") : tr("%1 texts", nullptr, count);
        case Noun::Use:
            return count == 1 ? tr("%1 use") : tr("%1 uses", nullptr, count);
        }
        Q_UNREACHABLE();
    }
};

} // namespace

QString countOf(std::size_t count, Noun noun)
{
    // Plural rules go by the last digits.
    constexpr std::size_t million = 1'000'000;
    const auto deciding = static_cast<int>(count < million ? count : million + count % million);
    return Counts::phrase(deciding, noun).arg(QString::fromStdString(withThousands(count)));
}

} // namespace rowsmith
