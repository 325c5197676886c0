#include "tests/support/property.h"

#include <QString>

#include <rapidcheck.h>

#include <iostream>

namespace rowsmith::test {

bool holdsForAll(const std::function<void()>& property, int thinning)
{
    qputenv("RC_PARAMS", qEnvironmentVariable("RC_PARAMS", "seed=1 max_success=60").toUtf8());
    rc::detail::TestParams params = rc::detail::configuration().testParams;
    params.maxSuccess = 1 + (params.maxSuccess - 1) / thinning;
    const auto result = rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata(), params);
    rc::detail::printResultMessage(result, std::cerr);
    std::cerr << '\n';
    return result.is<rc::detail::SuccessResult>();
}

void require(bool condition, std::string_view what)
{
    if (!condition) {
        throw std::logic_error("it does not hold that " + std::string(what));
    }
}

std::size_t drawBelow(std::size_t limit)
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, limit));
}

std::uint64_t drawBits()
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>());
}

std::string drawBytes(std::size_t size)
{
    std::string bytes;
    while (bytes.size() < size) {
        bytes += static_cast<char>(drawBelow(256));
    }
    return bytes;
}

} // namespace rowsmith::test
