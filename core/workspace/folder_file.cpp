#include "core/workspace/folder_file.h"

#include "core/formats/registry.h"

#include <QFile>
#include <QFileInfo>

namespace rowsmith {
namespace {

constexpr qint64 headerRoom = 8'192;

std::pair<QDateTime, qint64> stampOf(const QString& path)
{
    const QFileInfo file(path);
    return {file.lastModified(), file.size()};
}

FileSummary::Type typeOf(const Format& format)
{
    if (format.holdsTexts) {
        return FileSummary::Type::Texts;
    }
    if (format.holdsTerrain) {
        return FileSummary::Type::Map;
    }
    return format.holdsTable ? FileSummary::Type::Table : FileSummary::Type::Pack;
}

} // namespace

FolderFile::FolderFile(QString path, QString name)
    : path_(std::move(path)), name_(std::move(name)), id_(TableId::of(path_)), stamp_(stampOf(path_))
{
}

const FolderFile::Loaded& FolderFile::loaded() const
{
    const Loaded& result = loaded_.get([this]() -> Loaded {
        try {
            return std::make_shared<const HeldTable>(id_, TableFile::open(path_));
        } catch (const Error& error) {
            return error;
        }
    });
    isLoaded_ = true;
    return result;
}

TablePtr FolderFile::load() const
{
    if (const auto* const error = std::get_if<Error>(&loaded())) {
        throw Error(*error);
    }
    return std::get<TablePtr>(loaded());
}

TablePtr FolderFile::ifLoaded() const
{
    const auto* const table = isLoaded_ ? std::get_if<TablePtr>(&loaded()) : nullptr;
    return table != nullptr ? *table : nullptr;
}

bool FolderFile::changedOnDisk() const
{
    return stampOf(path_) != stamp_;
}

const std::string& FolderFile::start() const
{
    return start_.get([this] {
        QFile file(path_);
        return file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) ? file.read(headerRoom).toStdString() : "";
    });
}

bool FolderFile::holdsTexts() const
{
    const Format* const named = formatByExtension(path_);
    return named != nullptr && named->holdsTexts && formatByMagic(start()) == named;
}

std::optional<FileSummary> FolderFile::summaryOfHeader() const
{
    try {
        const Source source{{nullptr, start()}, name_.toStdString()};
        const Format& format = recognise(source);
        if (!start().starts_with(format.magic)) {
            return std::nullopt;
        }
        if (format.countRows == nullptr) {
            return FileSummary{typeOf(format)};
        }
        const std::optional<std::size_t> rows = format.countRows(start(), static_cast<std::size_t>(stamp_.second));
        return rows ? std::optional(FileSummary{typeOf(format), rows}) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

FileSummary FolderFile::summary() const
{
    if (std::optional<FileSummary> summary = isLoaded_ ? std::nullopt : summaryOfHeader()) {
        return *summary;
    }
    // Only the codec, with any schema, can say what is wrong with an odd header, or that nothing is.
    if (const auto* const error = std::get_if<Error>(&loaded())) {
        return {.damage = *error};
    }
    const TableFile& file = load()->file();
    return {file.isPack() || file.holdsTable() ? typeOf(file.format()) : FileSummary::Type::Table,
            file.holdsTable() ? std::optional(file.table().rowCount()) : std::nullopt};
}

} // namespace rowsmith
