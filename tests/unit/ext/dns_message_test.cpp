#include "ext/standard/network/dns_message.h"

#include <gtest/gtest.h>

#include "runtime/convert.h"
#include "runtime/engine.h"

namespace tusk::ext {
namespace {

using namespace std::string_view_literals;

class DnsMessageTest : public testing::Test {
    BuiltinTables no_builtins_;
    Engine engine_{
        {nullptr, nullptr, nullptr, nullptr, nullptr, &no_builtins_, {}}};
};

/// One question, an MX and a TXT answer, and an additional A record. Names point back to the question's.
constexpr std::string_view kMessage =
    "\0\1\x81\x80\0\1\0\2\0\0\0\1"
    "\4test\0\0\x0f\0\1"
    "\xc0\x0c\0\x0f\0\1\0\0\0\x3c\0\7\0\x0a\2mx\xc0\x0c"
    "\xc0\x0c\0\x10\0\1\0\0\0\x3c\0\5\2xy\1z"
    "\xc0\x0c\0\1\0\1\0\0\0\x3c\0\4\x7f\0\0\1"sv;

std::string text_of(const Value& record) {
    std::string text;
    for (auto [key, value] : record.as_array()) {
        if (!value.is_array()) text += fmt::format("{}={} ", key.as_string(), *to_string(value));
    }
    return text;
}

TEST_F(DnsMessageTest, GivesTheFieldsOfEachRecord) {
    DnsRecords records;
    ASSERT_TRUE(records.add(kMessage, DnsType::kAny, false));
    EXPECT_EQ(text_of(records.answers->value_at(0)), "host=test class=IN ttl=60 type=MX pri=10 target=mx.test ");
    EXPECT_EQ(text_of(records.answers->value_at(1)), "host=test class=IN ttl=60 type=TXT txt=xyz ");
    EXPECT_EQ(text_of(records.additional->value_at(0)), "host=test class=IN ttl=60 type=A ip=127.0.0.1 ");
}

TEST_F(DnsMessageTest, KeepsOnlyAnswersOfTheTypeAskedFor) {
    DnsRecords records;
    ASSERT_TRUE(records.add(kMessage, 16, true));
    ASSERT_EQ(records.answers->size(), 1U);
    EXPECT_EQ(text_of(records.answers->value_at(0)), "host=test class=IN ttl=60 type=16 data=\2xy\1z ");
}

TEST_F(DnsMessageTest, RefusesAMessageThatIsCutAnywhere) {
    for (size_t size = 0; size < kMessage.size(); ++size)
        EXPECT_FALSE(DnsRecords().add(kMessage.substr(0, size), DnsType::kAny, false)) << size;
}

}  // namespace
}  // namespace tusk::ext
