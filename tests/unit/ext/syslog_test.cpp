#include "ext/standard/system/syslog.h"

#include <gtest/gtest.h>

namespace tusk::ext {
namespace {

using Entries = std::vector<std::string>;

TEST(SyslogTest, EachLineIsAnEntryWithTheFilteredBytesEscaped) {
    constexpr std::string_view kMessage = "a\tb\n\xe9";
    EXPECT_EQ(syslog_entries(kMessage, "no-ctrl"), (Entries{"a\\x09b", "\xe9"}));
    EXPECT_EQ(syslog_entries(kMessage, "ascii"), (Entries{"a\\x09b", "\\xe9"}));
    EXPECT_EQ(syslog_entries(kMessage, "all"), (Entries{"a\tb", "\xe9"}));
    EXPECT_EQ(syslog_entries(kMessage, "raw"), (Entries{std::string(kMessage)}));
}

}  // namespace
}  // namespace tusk::ext
