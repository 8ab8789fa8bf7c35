#include "runner/phpt.h"

#include <gtest/gtest.h>

namespace tusk::runner {
namespace {

TEST(Phpt, SplitsSections) {
    const Sections expected = {{"FILE", "--x--\n"}, {"EXPECT", "out"}};
    EXPECT_EQ(parse_sections("--FILE--\n--x--\n--EXPECT--\r\nout"), expected);
}

TEST(Phpt, RefusesATestItCannotCheck) {
    EXPECT_THROW(parse_sections("--FILE--\n"), std::runtime_error);
    EXPECT_THROW(parse_sections("--SKIPIF--\n--FILE--\n--EXPECT--\n"), std::runtime_error);
}

TEST(Phpt, KeepsQuotedArgumentsWhole) {
    EXPECT_EQ(split_arguments(" a 'b c' \"\"\n"), (std::vector<std::string>{"a", "b c", ""}));
}

TEST(Phpt, MatchesPlaceholdersAgainstTheWholeOutput) {
    EXPECT_TRUE(matches_format("(%d) in %s 100% %r[ab]+%r", "(12) in x.php 100% abba"));
    EXPECT_FALSE(matches_format("%s", "two\nlines"));
    EXPECT_FALSE(matches_format("a.%d", "ab1"));
}

}  // namespace
}  // namespace tusk::runner
