#include "core/formats/bare_bytes.h"

namespace rowsmith {
namespace {

class BareBytesCodec final : public Codec {
public:
    explicit BareBytesCodec(const Source& source) : image_(Image::ofBytes(source.content)) {}

    const Table& original() const override { return image_.table(); }
    std::vector<Fact> facts() const override { return {}; }
    Image encode(const Table& /*table*/) const override { return image_; }
    std::vector<Problem> findProblems(const Table& /*table*/) const override { return {}; }

private:
    Image image_;
};

} // namespace

const Format& bareBytesFormat()
{
    static const Format format{.name = "Bytes", .holdsTable = false, .decode = decodeWith<BareBytesCodec>};
    return format;
}

} // namespace rowsmith
