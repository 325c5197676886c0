#include "app/cli/command.h"
#include "core/bytes/error.h"
#include "core/terrain/png_export.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Render final : public Command {
public:
    Usage usage() override
    {
        return {
            "render",
            "Draw a map's heights as a PNG: a pixel a sample, +X right, +Z down",
            {{"MAP", "", "An .nfmap", &path_},
             {"-o,--output", "PNG", "The image to write", &output_},
             {"--grey16", "", "16-bit grey from the lowest sample to the highest, instead of shaded colour", &grey_},
             entryOption()},
            {"render Western.nfmap -o western.png", "render Western.nfmap --grey16 -o heights.png"}};
    }

    Status run() override
    {
        if (!output_) {
            throw Error("render needs -o PNG");
        }
        const TableFile file = open(path_);
        try {
            if (!file.table().layout().traits().terrain) {
                throw Error(fmt::format("this is a {}, not a map", file.format().name));
            }
            const Terrain terrain(file.table());
            const MapStyle style = defaultStyle(terrain);
            exportMapImage(terrain, style, grey_ ? PngKind::Grey16 : PngKind::Colour,
                           QString::fromStdString(output_.value_or("")));
            const QRect samples = terrain.sampleBounds();
            printLine(fmt::format("Heights from {} to {}", double{style.low}, double{style.high}));
            printLine(fmt::format("{} × {} pixels; the first is at X {}, Z {}", samples.width(), samples.height(),
                                  worldAt(samples.left()), worldAt(samples.top())));
        } catch (const Error& error) {
            throw error.in(path_);
        }
        return Status::Done;
    }

private:
    std::string path_;
    std::optional<std::string> output_;
    bool grey_ = false;
};

} // namespace

std::unique_ptr<Command> renderCommand()
{
    return std::make_unique<Render>();
}

} // namespace rowsmith::cli
