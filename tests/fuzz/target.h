#pragma once

#include "core/formats/table_file.h"

namespace rowsmith::fuzz {

/// One parser under test. An Error is a refusal, and so a right answer; any other exception is a fault.
struct Target {
    std::vector<std::string> seeds;
    std::function<void(Bytes input)> run;
};

Target codecTarget(std::span<const std::string_view> formats);
Target packTarget();
Target textTarget();
Target yamlTarget();
Target sheetTarget();
Target patchTarget();
Target importTarget();

/// The specimens of every format, decoded.
const std::vector<TableFile>& specimens();

/// An input is the bytes to parse and then one more, which chooses what goes with them: a schema, or a table.
inline std::string withChoice(Bytes bytes, std::size_t choice)
{
    return std::string(bytes) + static_cast<char>(choice);
}

/// Takes that byte off the input.
template <typename Choices>
const auto& takeChoice(Bytes& input, const Choices& choices)
{
    const std::size_t choice = input.empty() ? 0 : static_cast<std::uint8_t>(input.back());
    input.remove_suffix(input.empty() ? 0 : 1);
    return choices[choice % choices.size()];
}

/// The result of work that may refuse its input, or nothing if it does.
template <typename Work>
std::optional<std::invoke_result_t<Work>> unlessRefused(const Work& work)
{
    try {
        return work();
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace rowsmith::fuzz
