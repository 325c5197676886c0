#include "tests/support/expectations.h"

#include <fmt/format.h>

namespace rowsmith::test {

std::string errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(no error)";
}

std::string complaintUnlessHolds(std::string_view text, std::string_view part)
{
    return text.find(part) == std::string_view::npos ? fmt::format("<{}> lacks <{}>", text, part) : "";
}

} // namespace rowsmith::test
