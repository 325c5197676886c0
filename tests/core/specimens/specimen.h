#pragma once

#include <string>
#include <vector>

namespace rowsmith::test {

/// A small file on which its codec must pass the contract.
struct Specimen {
    /// Says what is special about it, and ends in the format's extension.
    std::string name;
    std::string bytes;
    /// YAML; empty for none.
    std::string schema;
    /// Its pool is not in canonical order. Any other pool must be rebuilt.
    bool keepsPool = false;
    /// The format may refuse more than a bad key here, so the contract takes any refusal.
    bool refusesSomeEdits = false;
};

struct FormatSpecimens {
    /// As in `allFormats()`.
    std::string format;
    /// An edit that brings a new key may move rows. In any other format they must stay where the user put them.
    bool movesRows = false;
    /// Called when the tests start.
    std::vector<Specimen> (*make)() = nullptr;
};

inline std::vector<FormatSpecimens>& specimenRegistry()
{
    static std::vector<FormatSpecimens> registry;
    return registry;
}

/// Each format has one file in this folder, which initialises a constant with this.
inline bool registerSpecimens(FormatSpecimens specimens)
{
    specimenRegistry().push_back(std::move(specimens));
    return true;
}

} // namespace rowsmith::test
