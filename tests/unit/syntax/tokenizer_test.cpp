#include "syntax/tokenizer.h"

#include <gtest/gtest.h>

#include "syntax/parser.h"

namespace tusk::syntax {
namespace {

std::string names(std::string_view source, const SourceOptions& options = {.starts_in_code = true},
                  std::span<const uint32_t> keyword_names = {}) {
    std::string result;
    for (const Token& token : tokenize(source, options, keyword_names)) {
        if (!result.empty()) result += ' ';
        result += token.id < kFirstNamedToken ? source.substr(token.begin, 1) : token_name(token.id);
    }
    return result;
}

TEST(Tokenizer, KeepsTagsAndTrivia) {
    EXPECT_EQ(names("a<?php /** b */ #c?>\n<?=", {}),
              "T_INLINE_HTML T_OPEN_TAG T_DOC_COMMENT T_WHITESPACE T_COMMENT T_CLOSE_TAG T_OPEN_TAG_WITH_ECHO");
}

TEST(Tokenizer, ShortTagsCanBeTurnedOff) {
    EXPECT_EQ(names("<?xml", {}), "T_OPEN_TAG T_STRING");
    EXPECT_EQ(names("<?xml", {.short_open_tag = false}), "T_INLINE_HTML");
}

TEST(Tokenizer, SplitsInterpolatedStrings) {
    EXPECT_EQ(names("\"a$b[1]${c}\""),
              "\" T_ENCAPSED_AND_WHITESPACE T_VARIABLE [ T_NUM_STRING ] "
              "T_DOLLAR_OPEN_CURLY_BRACES T_STRING_VARNAME } \"");
}

TEST(Tokenizer, DataAfterHaltCompilerIsOneToken) {
    EXPECT_EQ(names("__halt_compiler();<?php 1"), "T_HALT_COMPILER ( ) ; T_INLINE_HTML");
}

TEST(Tokenizer, TheParserSaysWhichKeywordsAreNames) {
    Arena arena;
    std::vector<uint32_t> keyword_names;
    ASSERT_TRUE(parse("A::list;", {.starts_in_code = true}, arena, &keyword_names).root);
    EXPECT_EQ(names("A::list;"), "T_STRING T_DOUBLE_COLON T_LIST ;");
    EXPECT_EQ(names("A::list;", {.starts_in_code = true}, keyword_names), "T_STRING T_DOUBLE_COLON T_STRING ;");
}

}  // namespace
}  // namespace tusk::syntax
