#include "core/formats/image.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"
#include "core/bytes/parallel.h"
#include "core/bytes/scratch.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {

Image::Image(Table table, std::shared_ptr<const Structure> structure)
    : table_(std::move(table)), structure_(std::move(structure))
{
}

Image Image::ofBytes(Blob bytes)
{
    ImageBuilder builder;
    builder.addBytes(Part::Unknown, "bytes", std::move(bytes));
    return builder.finish(Table(Layout({}, 0), {}), nullptr);
}

Image Image::withTable(Table table) const
{
    return {std::move(table), structure_};
}

Image Image::withBytes(Blob bytes) const
{
    if (bytes.bytes.size() != size()) {
        throw Error(fmt::format("the encoder makes {} of a file of {}", counted(size(), "byte"),
                                withThousands(bytes.bytes.size())));
    }
    Image image = *this;
    image.actualBytes_ = std::move(bytes);
    return image;
}

Bytes Image::read(Range range, std::string& scratch) const
{
    if (actualBytes_) {
        return actualBytes_->bytes.substr(range.start, range.size);
    }
    const std::size_t index = sectionAt(range.start);
    const std::size_t size = std::min(range.end(), sectionStart(index + 1)) - range.start;
    return section(index).read(table_, {range.start - sectionStart(index), size}, scratch);
}

std::string Image::bytes(Range range) const
{
    std::string result(range.size, '\0');
    copy(range, result.data());
    return result;
}

Blob Image::flatten(const std::stop_token& stop) const
{
    const std::shared_ptr<char> memory = system::allocate(size());
    forEachPiece(size(), std::size_t{2} << 20, [&](Range piece) {
        throwIfCancelled(stop);
        copy(piece, memory.get() + piece.start);
    });
    return {memory, {memory.get(), size()}};
}

void Image::stream(const std::function<void(Bytes)>& write) const
{
    forEachPieceInTurn(size(), std::size_t{2} << 20, [&](Range piece) {
        const Scratch<char> room(piece.size);
        copy(piece, room.items().data());
        return [&write, room] { write({room.items().data(), room.items().size()}); };
    });
}

Place Image::locate(std::size_t offset) const
{
    const std::size_t index = sectionAt(offset);
    Place place = section(index).locate(table_, offset - sectionStart(index));
    place.section = index;
    place.range.start += sectionStart(index);
    return place;
}

template <typename Find>
std::optional<Range> Image::findInSections(Find find) const
{
    // From the end, because a wide table starts with thousands of descriptor fields.
    for (std::size_t index = sectionCount(); index-- > 0;) {
        if (const std::optional<Range> found = find(section(index))) {
            return Range{sectionStart(index) + found->start, found->size};
        }
    }
    return std::nullopt;
}

std::optional<Range> Image::findRow(std::size_t row, std::optional<std::size_t> column) const
{
    return findInSections([&](const Section& section) { return section.findRow(table_, row, column); });
}

std::optional<Range> Image::findString(std::size_t entry) const
{
    return findInSections([&](const Section& section) { return section.findString(table_, entry); });
}

std::size_t Image::sectionAt(std::size_t offset) const
{
    return pieceAt(structure_->starts, offset);
}

void Image::copy(Range range, char* out) const
{
    std::string scratch;
    for (std::size_t done = 0; done < range.size;) {
        const Bytes piece = read({range.start + done, range.size - done}, scratch);
        done += piece.copy(out + done, piece.size());
    }
}

void ImageBuilder::add(std::shared_ptr<const Section> section)
{
    if (section->size() != 0) {
        offset_ += section->size();
        sections_.push_back(std::move(section));
    }
}

void ImageBuilder::addBytes(Part part, std::string name, Blob bytes)
{
    add(std::make_shared<FieldSection>(part, std::move(name), std::move(bytes)));
}

void ImageBuilder::addNumber(Part part, std::string name, std::size_t size, std::uint64_t value)
{
    std::string bytes(size, '\0');
    storeNumber(bytes.data(), size, value);
    addBytes(part, std::move(name), Blob::holding(std::move(bytes)));
}

void ImageBuilder::addZeros(std::string name, std::size_t count)
{
    addBytes(Part::Padding, std::move(name), Blob::holding(std::string(count, '\0')));
}

void ImageBuilder::append(const ImageBuilder& rest)
{
    for (const std::shared_ptr<const Section>& section : rest.sections_) {
        add(section);
    }
}

Image ImageBuilder::finish(Table table, std::shared_ptr<const PoolPlan> pool)
{
    if (offset_ > limits::fileSize) {
        throw Error(fmt::format("the file would pass the limit of {}", counted(limits::fileSize, "byte")));
    }
    std::vector<std::size_t> starts{0};
    for (const std::shared_ptr<const Section>& section : sections_) {
        starts.push_back(starts.back() + section->size());
    }
    return {std::move(table), std::make_shared<const Image::Structure>(
                                  Image::Structure{std::move(sections_), std::move(starts), std::move(pool)})};
}

} // namespace rowsmith
