#include "core/schema/bundled_schemas.h"

#include "core/bytes/lazy.h"

#include <fmt/format.h>

#include <array>

namespace rowsmith {
namespace {

constexpr auto bundle = std::to_array<BundledSchema>({
#include "bundled_schemas.inc"
});

} // namespace

std::span<const BundledSchema> bundledSchemas()
{
    return bundle;
}

std::shared_ptr<const Schema> parsedSchema(const BundledSchema& bundled)
{
    static std::array<Lazy<std::shared_ptr<const Schema>>, bundle.size()> parsed;
    return parsed.at(static_cast<std::size_t>(&bundled - bundle.data())).get([&] {
        Schema schema = parseSchema(bundled.yaml, fmt::format("{}.yaml (bundled)", bundled.name));
        schema.bundled = true;
        return std::make_shared<const Schema>(std::move(schema));
    });
}

} // namespace rowsmith
