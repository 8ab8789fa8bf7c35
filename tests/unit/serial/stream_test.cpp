#include "support.h"

namespace tusk::serial {
namespace {

TEST(Stream, FailsAtTheOffsetsThatPhpReports) {
    const std::pair<const char*, size_t> cases[] = {
        {"", 0},
        {"b:2;", 0},
        {"i:-;", 0},
        {"d:.;", 0},
        {"d:1e;", 0},
        {"d:+INF;", 0},
        {R"(s:+1:"a";)", 0},
        {R"(s:5:"a";)", 2},
        {R"(s:3:"a";)", 8},
        {R"(s:2:"a";)", 7},
        {R"(s:1:"a"x)", 7},
        {R"(S:1:"\6x";)", 0},
        {R"(S:2:"\61";)", 9},
        {"a:0:{x", 5},
        {"a:1:{i:0;}", 9},
        {"a:4:{i:0;N;}", 5},
        {"a:1:{N;N;}", 7},
        {"a:1:{a:0:{}N;}", 10},
        {R"(a:1:{O:1:"X":0:{}N;})", 5},
        {"a:1:{i:0;r:1;}", 13},
        {"a:1:{i:0;R:2;}", 13},
        {"a:1:{i:0;R:+1;}", 9},
        {"R:1;", 4},
        {R"(O:8:"stdClass":-1:{})", 17},
        {R"(O:8:"stdClass":100:{})", 18},
        {R"(O:8:"stdClass":0:x})", 17},
        {R"(O:8:"stdClass":)", 13},
        {R"(O:0:"":0:{})", 2},
        {R"(O:3:"a-b":0:{})", 0},
        {R"(C:1:"X":1:{ab})", 12},
        {R"(C:1:"X":3:{ab})", 11},
        {R"(C:1:"X":2:xab})", 10},
        {R"(E:2:"EA";)", 0},
        {"N;x", 2},
    };
    for (const auto& item : cases) EXPECT_EQ(error_of([&] { check(item.first); }).offset(), item.second) << item.first;
}

TEST(Stream, NumbersValuesButNotKeysOrReferences) {
    Stream stream(R"(a:4:{i:0;O:1:"X":0:{}i:1;R:2;i:2;r:2;i:3;r:3;})");
    std::vector<uint64_t> numbers;
    for (Event event; stream.next(event);) {
        if (!event.is_end) numbers.push_back(event.number);
    }
    EXPECT_FALSE(stream.failed());
    EXPECT_EQ(numbers, (std::vector<uint64_t>{1, 2, 0, 3, 4}));
}

TEST(Stream, NamesThePathOfAFault) {
    const std::string data = "a:1:{s:7:\"widgets\";a:1:{i:3;O:1:\"W\":1:{s:8:\"\0*\0title\";s:1:\"ab\";}}}"s;
    EXPECT_EQ(error_of([&] { check(data); }).path(), "['widgets'][3]->title");
}

TEST(Stream, SaysWhereAValueEnded) { EXPECT_EQ(check("i:12;rest", {.allow_trailing_data = true}), 5U); }

TEST(Stream, AcceptsReferencesIntoAPayload) {
    EXPECT_NO_THROW(check(R"(a:2:{i:0;C:11:"ArrayObject":21:{x:i:0;a:0:{};m:a:0:{}}i:1;R:5;})"));
    EXPECT_THROW(check(R"(a:2:{i:0;C:1:"X":2:{v2}i:1;R:5;})"), Error);
}

TEST(Stream, LimitsDepth) {
    std::string data = "N;";
    for (int i = 0; i < 4096; ++i) data = "a:1:{i:0;" + data + "}";
    EXPECT_NO_THROW(check(data));
    EXPECT_TRUE(mentions(error_of([&] { check("a:1:{i:0;" + data + "}"); }), "depth limit of 4096"));
}

TEST(Stream, NamesABomAndAMissingSessionOption) {
    EXPECT_TRUE(mentions(error_of([] { check("\xEF\xBB\xBFN;"); }), "BOM"));
    EXPECT_TRUE(mentions(error_of([] { check("user|i:1;"); }), "--session"));
}

TEST(Reader, ClampsIntegersThatAreOutOfRange) {
    Token token;
    ASSERT_TRUE(Reader("i:-99999999999999999999;").read(token));
    EXPECT_TRUE(token.clamped);
    EXPECT_EQ(token.integer, INT64_MIN);
}

TEST(Show, GivesNumbersVisibilityAndTargets) {
    const std::string data = "O:1:\"X\":2:{s:4:\"\0X\0a\";r:1;s:4:\"\0*\0b\";s:1:\"\x1B\";}"s;
    EXPECT_EQ(show_tree(data),
              "#1 object X(2)\n"
              "  ->a (private X) = #2 r:1 -> #1 object X(2)\n"
              "  ->b (protected) = #3 \"\\x1B\"\n");
    EXPECT_NE(show_dot(data).find("at0 -> at0 [label=\"->a (private X) r:1\", style=dashed]"), std::string::npos);
}

TEST(Classes, IncludesEnumsAndPayloads) {
    EXPECT_EQ(list_classes(R"(a:2:{i:0;E:3:"E:A";i:1;C:1:"C":14:{x:O:1:"B":0:{}}})"),
              (std::vector<std::string>{"B", "C", "E"}));
}

}  // namespace
}  // namespace tusk::serial
