#include "core/schema/guess.h"

#include "core/schema/row_sample.h"
#include "core/schema/yaml_text.h"
#include "core/table/number_text.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

/// Evidence is a log of odds. Less than this either way settles nothing.
constexpr double clearEvidence = 2;

/// The evidence that a byte is the low part of a larger number, where any value is as likely as another, and not a
/// field of its own, which in a game is mostly small, a percentage, or a little below zero.
double evidenceOfLowByte(std::size_t byte)
{
    const auto against = [](double share, double values) { return -std::log(256 * share / values); };
    if (byte < 16) {
        return against(0.45, 16);
    }
    if (byte <= 100) {
        return against(0.35, 85);
    }
    return byte < 224 ? against(0.08, 123) : against(0.12, 32);
}

/// Whether most of some floats have few enough digits for a person to have typed them.
bool lookTyped(const Column& column, std::span<const std::uint64_t> values)
{
    const auto isShort = [&](std::uint64_t bits) { return numberText(column, bits).size() <= 7; };
    return 4 * std::ranges::count_if(values, isShort) > 3 * std::ssize(values);
}

/// Takes first what its values give away wherever it lies: strings, then doubles. Then it judges whether the row is
/// made of 4-byte, 2-byte or packed fields, which decides what the zeros after a small number are.
class Guesser {
public:
    Guesser(Bytes rows, std::size_t stride, const PoolView& pool, std::stop_token stop)
        : rows_(rows), stride_(stride), pool_(pool), stop_(std::move(stop)), sample_(rows, stride, stop_),
          taken_(stride)
    {
    }

    std::vector<Column> guess()
    {
        takeEach(1, [&](std::size_t at) { return stringAt(at); });
        takeEach(1, [&](std::size_t at) { return doubleAt(at); });
        grain_ = isMadeOf(4) ? 4 : 1;
        takeEach(grain_, [&](std::size_t at) { return floatAt(at); });
        grain_ = grain_ == 1 && isMadeOf(2) ? 2 : grain_;
        takeEach(grain_, [&](std::size_t at) { return wholeNumberAt(at); });
        takeEach(1, [&](std::size_t at) { return paddingAt(at); });
        std::ranges::sort(fields_, {}, &Column::offset);
        std::ranges::for_each(fields_, [&](Column& field) { describe(field); });
        return fields_;
    }

private:
    template <typename Find>
    void takeEach(std::size_t step, Find find)
    {
        for (std::size_t at = 0; at < stride_; at += step) {
            throwIfCancelled(stop_);
            if (const std::optional<Column> field = taken_[at] ? std::nullopt : find(at)) {
                std::fill_n(taken_.begin() + static_cast<std::ptrdiff_t>(at), field->size, true);
                fields_.push_back(*field);
            }
        }
    }

    bool isFree(Range bytes) const
    {
        std::size_t at = bytes.start;
        while (at < bytes.end() && at < stride_ && !taken_[at]) {
            ++at;
        }
        return at == bytes.end();
    }

    /// The evidence that the last of some bytes is a higher part of the number that the others start.
    double evidenceOfCarry(Range bytes) const
    {
        const Column number{.kind = Kind::Signed, .size = bytes.size};
        const Column lower{.kind = Kind::Signed, .size = bytes.size - 1};
        double evidence = 0;
        std::uint64_t lastTop = 0;
        std::size_t wide = 0;
        bool allRound = true;
        bool allSignExtended = true;
        const std::vector<std::uint64_t> values = sample_.distinct(bytes);
        for (const std::uint64_t bits : values) {
            allSignExtended = allSignExtended && number.signExtend(bits) == lower.signExtend(bits & lower.mask());
            if (bits > lower.mask()) {
                // Numbers that differ only further down say the same thing, so they count once.
                const std::uint64_t top = bits >> (lower.width() - 8);
                evidence += std::exchange(lastTop, top) != top ? evidenceOfLowByte(top & 0xff) : 0;
                allRound = allRound && (bits % 5 == 0 || number.signExtend(bits) % 5 == 0);
                ++wide;
            }
        }
        if (wide != 0 && allSignExtended) {
            return 2 * clearEvidence;
        }
        return evidence + (allRound ? static_cast<double>(wide) * std::log(5) : 0);
    }

    bool holdsFloats(Range bytes) const
    {
        return arePlausibleFloats({.kind = Kind::Float, .size = bytes.size}, sample_.distinct(bytes));
    }

    /// Whether most of the row's aligned groups of `size` bytes read well as one value each.
    bool isMadeOf(std::size_t size) const
    {
        std::size_t groups = 0;
        std::size_t whole = 0;
        for (std::size_t at = 0; at < stride_; at += size) {
            throwIfCancelled(stop_);
            if (!isFree({at, size}) || sample_.isZero({at, size})) {
                continue;
            }
            // A small number in 4 bytes has zeros above it, and packed fields seldom leave just those.
            bool isWhole = !sample_.isZero({at, 1});
            for (std::size_t length = 2; length <= size; ++length) {
                isWhole = isWhole && evidenceOfCarry({at, length}) > -clearEvidence;
            }
            ++groups;
            whole += isWhole || (size == 4 && (sample_.isZero({at + 2, 2}) || holdsFloats({at, 4}))) ? 1U : 0U;
        }
        const auto isAligned = [&](const Column& field) { return field.offset % size == 0; };
        return stride_ % size == 0 && std::ranges::all_of(fields_, isAligned) &&
               (size == 4 ? 3 * whole >= 2 * groups : 10 * whole >= 9 * groups);
    }

    std::optional<Column> stringAt(std::size_t at) const
    {
        const auto valueAt = [&](std::size_t row) { return load<std::uint64_t>(rows_.data() + row * stride_ + at); };
        if (!isFree({at, 8}) || sample_.isZero({at, 8}) || !areStringOffsets(pool_, rows_.size() / stride_, valueAt)) {
            return std::nullopt;
        }
        return Column{.kind = Kind::String, .offset = at, .size = 8, .nullable = true};
    }

    /// Half of a double passes for a float, so only typed decimals that fill the low half tell one.
    std::optional<Column> doubleAt(std::size_t at) const
    {
        const Column field{.kind = Kind::Float, .offset = at, .size = 8};
        if (!isFree(field.range()) || sample_.isConstant({at, 1})) {
            return std::nullopt;
        }
        const std::vector<std::uint64_t> values = sample_.distinct(field.range());
        return arePlausibleFloats(field, values) && lookTyped(field, values) ? std::optional(field) : std::nullopt;
    }

    std::optional<Column> floatAt(std::size_t at) const
    {
        Column field{.kind = Kind::Float, .offset = at, .size = 4};
        if (!isFree(field.range()) || !holdsFloats(field.range())) {
            return std::nullopt;
        }
        if (grain_ == 4) {
            return field;
        }
        // Among packed bytes, any that stays near 64 makes a plausible float of the three before it.
        const bool isNoisy = evidenceOfCarry({at, 2}) > clearEvidence && evidenceOfCarry({at + 1, 2}) > clearEvidence;
        const bool isConvincing = isNoisy || lookTyped(field, sample_.distinct(field.range()));
        return isConvincing && !sample_.isConstant({at + 2, 1}) ? std::optional(field) : std::nullopt;
    }

    /// Whether the number at `at` is twice as wide as `size`.
    bool isWider(std::size_t at, std::size_t size) const
    {
        if (!isFree({at, 2 * size}) || sample_.isZero({at + size, size})) {
            return false;
        }
        // Two full-range numbers side by side look like one. A wide one mostly has room to spare on top.
        if (size > 1) {
            const Column wide{.kind = Kind::Signed, .size = 2 * size};
            const auto leavesRoom = [&](std::uint64_t bits) {
                return std::abs(numberOf(wide, bits)) < std::ldexp(1, static_cast<int>(wide.width()) - 8);
            };
            return std::ranges::all_of(sample_.distinct({at, 2 * size}), leavesRoom) && !holdsFloats({at, 4}) &&
                   evidenceOfCarry({at, size + 1}) > 4 * clearEvidence;
        }
        return evidenceOfCarry({at, 2}) > (at % 2 == 0 ? 0 : 4 * clearEvidence);
    }

    std::optional<Column> wholeNumberAt(std::size_t at) const
    {
        if (!isFree({at, grain_}) || sample_.isZero({at, grain_})) {
            return std::nullopt;
        }
        Column field{.kind = Kind::Signed, .offset = at, .size = grain_};
        while (field.size < 8 && isWider(at, field.size)) {
            field.size *= 2;
        }
        const std::vector<std::uint64_t> values = sample_.distinct(field.range());
        if (values == std::vector<std::uint64_t>{0, 1} && (field.size == 1 || field.size == 4)) {
            field.kind = Kind::Boolean;
        } else if (!arePlausiblySigned(field, values)) {
            field.kind = Kind::Unsigned;
        }
        return field;
    }

    std::optional<Column> paddingAt(std::size_t at) const
    {
        Column field{.kind = Kind::Raw, .offset = at, .size = 1};
        while (isFree({field.range().end(), 1})) {
            ++field.size;
        }
        return field;
    }

    void describe(Column& field) const
    {
        std::string_view role = "number";
        if (field.kind == Kind::Raw) {
            role = "padding";
            field.doc = "Always 0";
        } else if (field.kind == Kind::String) {
            role = "text";
        } else if (const std::vector<std::uint64_t> values = sample_.values(field.range());
                   sample_.isConstant(field.range())) {
            role = "constant";
            field.doc = "Always " + numberText(field, values.front());
        } else if (field.kind == Kind::Boolean) {
            role = "flag";
        } else if (field.isInteger() && values.size() > 2 && risesInEveryRow(field)) {
            role = "counter";
            field.doc = "Rises in every row, from " + numberText(field, values.front());
        }
        field.name = fmt::format("{}_0x{:02x}", role, field.offset);
    }

    bool risesInEveryRow(const Column& field) const
    {
        std::size_t at = stride_;
        while (at < rows_.size() && field.bitsIn(rows_.data() + at) > field.bitsIn(rows_.data() + at - stride_)) {
            at += stride_;
        }
        return at >= rows_.size();
    }

    Bytes rows_;
    std::size_t stride_;
    const PoolView& pool_;
    std::stop_token stop_;
    RowSample sample_;
    std::vector<bool> taken_;
    std::vector<Column> fields_;
    /// Fields are this wide at least, and lie at multiples of it.
    std::size_t grain_ = 1;
};

std::string headingFor(const std::string& fileName, const std::string& entry, const Schema* current)
{
    const YAML::Node kept = YAML::Load(current != nullptr ? current->text : "{}");
    std::string yaml;
    for (const char* const key : {"name", "match", "header"}) {
        if (kept[key]) {
            YAML::Node pair;
            pair[key] = kept[key];
            yaml += YAML::Dump(pair) + '\n';
        }
    }
    if (!kept["match"]) {
        YamlPairs match{{"file", fileName}, {"entry", entry}};
        match.resize(entry.empty() ? 1 : 2);
        yaml += fmt::format("match: {}\n", yamlMapping(match));
    }
    return yaml;
}

} // namespace

std::vector<Column> guessFields(Bytes rows, std::size_t stride, const PoolView& pool, const std::stop_token& stop)
{
    return Guesser(rows, stride, pool, stop).guess();
}

std::string guessSchema(const Table& table, const std::string& fileName, const std::string& entry,
                        const Schema* current, const std::stop_token& stop)
{
    if (table.layout().traits().variableRows || table.layout().traits().terrain) {
        throw Error("this format's rows vary in size, so there is no layout to guess");
    }
    if (table.originalRowCount() == 0) {
        throw Error("the table has no rows to guess from");
    }
    std::string yaml = headingFor(fileName, entry, current);
    yaml += fmt::format("row_size: {}\nfields:\n", table.stride());
    const Bytes rows(table.originalRow(0), table.originalRowCount() * table.stride());
    for (const Column& field : guessFields(rows, table.stride(), PoolView::of(table), stop)) {
        yaml += fmt::format("  - {}\n", fieldYaml(field));
    }
    return yaml;
}

} // namespace rowsmith
