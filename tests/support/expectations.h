#pragma once

#include "core/bytes/error.h"

#include <QTest>

#include <functional>

template <>
inline char* QTest::toString(const std::string& t)
{
    return QTest::toPrettyCString(t.data(), std::ssize(t));
}

namespace rowsmith::test {

/// The message of the Error that `action` throws, or "(no error)".
std::string errorOf(const std::function<void()>& action);

/// Says what is wrong unless `text` holds `part`.
std::string complaintUnlessHolds(std::string_view text, std::string_view part);

} // namespace rowsmith::test

#define EXPECT_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string complaint = rowsmith::test::complaintUnlessHolds(text, part);                                \
        QVERIFY2(complaint.empty(), complaint.c_str());                                                                \
    } while (false)

/// Fails unless `expression` throws an Error whose message holds `part`.
#define EXPECT_ERROR(expression, part)                                                                                 \
    EXPECT_CONTAINS(rowsmith::test::errorOf([&] { static_cast<void>(expression); }), part)
