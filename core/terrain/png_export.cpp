#include "core/terrain/png_export.h"

#include "core/bytes/error.h"
#include "core/bytes/file.h"

#include <png.h>
#include <zlib.h>

#include <future>

namespace rowsmith {
namespace {

/// libpng leaves a failed call through its error callback, which here throws.
class PngWriter {
public:
    PngWriter(FileReplacement& file, QSize size, PngKind kind)
        : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr)),
          info_(png_create_info_struct(png_))
    {
        const bool grey = kind == PngKind::Grey16;
        png_set_write_fn(png_, &file, write, [](png_structp) {});
        png_set_IHDR(png_, info_, static_cast<png_uint_32>(size.width()), static_cast<png_uint_32>(size.height()),
                     grey ? 16 : 8, grey ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        // Terrain is smooth, so this packs it about as well as the defaults, several times faster.
        png_set_filter(png_, 0, PNG_FILTER_UP);
        png_set_compression_level(png_, 1);
        png_set_compression_strategy(png_, Z_RLE);
        png_set_compression_buffer_size(png_, std::size_t{1} << 20);
        png_write_info(png_, info_);
        png_set_swap(png_);
        png_set_bgr(png_);
    }
    PngWriter(const PngWriter&) = delete;
    PngWriter& operator=(const PngWriter&) = delete;
    ~PngWriter() { png_destroy_write_struct(&png_, &info_); }

    void writeLine(const void* pixels) { png_write_row(png_, static_cast<png_const_bytep>(pixels)); }
    void finish() { png_write_end(png_, info_); }

private:
    [[noreturn]] static void fail(png_structp /*png*/, png_const_charp message) { throw Error(message); }
    static void write(png_structp png, png_bytep data, std::size_t size)
    {
        static_cast<FileReplacement*>(png_get_io_ptr(png))->write({reinterpret_cast<const char*>(data), size});
    }

    png_structp png_;
    png_infop info_;
};

/// The next strip is painted while this one is compressed.
template <typename Value>
void writeStrips(PngWriter& png, const MapWindow& whole, const std::function<void(const MapWindow&, Value*)>& paint)
{
    constexpr int stripHeight = 64;
    const auto width = static_cast<std::size_t>(whole.size.width());
    const auto paintStrip = [&](int top, std::vector<Value> pixels) {
        const int height = std::clamp(whole.size.height() - top, 0, stripHeight);
        pixels.resize(width * static_cast<std::size_t>(height));
        paint({whole.origin + QPointF(0, top), 1, {whole.size.width(), height}}, pixels.data());
        return pixels;
    };
    std::vector<Value> spare;
    std::vector<Value> strip = paintStrip(0, {});
    for (int top = stripHeight; !strip.empty(); top += stripHeight) {
        auto next = std::async(std::launch::async, paintStrip, top, std::move(spare));
        for (std::size_t at = 0; at < strip.size(); at += width) {
            png.writeLine(&strip[at]);
        }
        spare = std::exchange(strip, next.get());
    }
}

} // namespace

void exportMapImage(const Terrain& terrain, const MapStyle& style, PngKind kind, const QString& path,
                    const std::stop_token& stop)
{
    const MapWindow whole = wholeMap(terrain);
    if (whole.size.isEmpty()) {
        throw Error("the map has no cells, so there is nothing to draw");
    }
    refuseToReplaceBinary(path, "\x89PNG");
    FileReplacement file(path, FileReplacement::Kind::Export);
    PngWriter png(file, whole.size, kind);
    if (kind == PngKind::Grey16) {
        writeStrips<std::uint16_t>(png, whole, [&](const MapWindow& strip, std::uint16_t* pixels) {
            paintGrey(terrain, style, strip, pixels, stop);
        });
    } else {
        writeStrips<Pixel>(
            png, whole, [&](const MapWindow& strip, Pixel* pixels) { paintMap(terrain, style, strip, pixels, stop); });
    }
    png.finish();
    file.commit();
}

} // namespace rowsmith
