#include "syntax/parser.h"

#include <gtest/gtest.h>

#include <random>

namespace tusk::syntax {
namespace {

class ParserTest : public testing::Test {
protected:
    ParseResult parse_code(std::string_view code) { return parse(code, {.starts_in_code = true}, arena_); }
    const ast::Node& statement(std::string_view code) {
        const ParseResult result = parse_code(code);
        if (!result.root) throw std::runtime_error(result.error.message);
        return *result.root->statements[0];
    }
    const ast::Node& expression(const std::string& code) {
        return *statement(code + ";").as<ast::ExpressionStatement>().expression;
    }
    std::string_view string(const std::string& code) { return expression(code).as<ast::String>().value; }
    std::string error(std::string_view code) { return parse_code(code).error.message; }

    Arena arena_;
};

std::string repeated(std::string_view text, size_t count) {
    std::string result;
    while (count-- > 0) result += text;
    return result;
}

TEST_F(ParserTest, DecodesNumbers) {
    EXPECT_EQ(expression("0x1_F").as<ast::Int>().value, 31);
    EXPECT_EQ(expression("017").as<ast::Int>().value, 15);
    EXPECT_EQ(expression("0b101").as<ast::Int>().value, 5);
    EXPECT_EQ(expression("09.5e1").as<ast::Float>().value, 95.0);
    EXPECT_EQ(expression(".5").as<ast::Float>().value, 0.5);
    EXPECT_EQ(expression("9223372036854775808").as<ast::Float>().value, 0x1p63);
    EXPECT_EQ(expression("0x8000000000000000").as<ast::Float>().value, 0x1p63);
    EXPECT_EQ(error("09;"), "Invalid numeric literal");
}

TEST_F(ParserTest, DecodesEscapes) {
    EXPECT_EQ(string(R"('a\'\\\n')"), R"(a'\\n)");
    EXPECT_EQ(string(R"("\x41\101\$\q\"\e")"), "AA$\\q\"\x1b");
    EXPECT_EQ(string(R"("\u{e9}\u{20AC}\u{1F418}")"), "é€🐘");
    EXPECT_EQ(error(R"("\u{}";)"), "Invalid UTF-8 codepoint escape sequence");
}

TEST_F(ParserTest, RemovesHeredocIndentation) {
    EXPECT_EQ(string("<<<A\r\n   a\\t\r\n\r\n  b\r\n  A"), " a\t\r\n\r\nb");
    EXPECT_EQ(string("<<<'A'\n $a\\t\n A"), "$a\\t");
    EXPECT_EQ(error("<<<A\na\n  A;"), "Invalid body indentation level (expecting an indentation level of at least 2)");
    EXPECT_EQ(error("<<<A\n\ta\n A;"), "Invalid indentation - tabs and spaces cannot be mixed");
}

TEST_F(ParserTest, OnlyCanonicalOffsetsInStringsAreIntegers) {
    const auto parts = expression("\"$a[-1]$a[01]\"").as<ast::Interpolation>().parts;
    EXPECT_EQ(parts[0]->as<ast::Index>().index->as<ast::Int>().value, -1);
    EXPECT_EQ(parts[1]->as<ast::Index>().index->as<ast::String>().value, "01");
}

TEST_F(ParserTest, MethodCallsAreOnTheLineOfTheirName) {
    const auto& sum = expression("$a\n->b()\n+ 1").as<ast::Binary>();
    EXPECT_EQ(sum.line, 1U);
    EXPECT_EQ(sum.left->line, 2U);
}

TEST_F(ParserTest, DeclarationsKeepTheirExtentAndDocComment) {
    const std::string_view code = "/** c */ #[A]\nfinal class C {\n/** m */ function m() { yield; }\n}";
    const auto& declared = statement(code).as<ast::Class>();
    EXPECT_EQ(declared.doc_comment, "/** c */");
    EXPECT_EQ(declared.begin, code.find("#["));
    EXPECT_EQ(declared.line, 2U);
    EXPECT_EQ(declared.end_line, 4U);
    const auto& method = declared.members[0]->as<ast::Function>();
    EXPECT_EQ(method.doc_comment, "/** m */");
    EXPECT_EQ(code.substr(method.begin, method.end - method.begin), "function m() { yield; }");
    EXPECT_TRUE(method.is_generator);
}

TEST_F(ParserTest, ExpandsGroupedImports) {
    const auto items = statement(R"(use \A\{B, function c as d};)").as<ast::Use>().items;
    EXPECT_EQ(items[0]->name, "A\\B");
    EXPECT_EQ(items[1]->use_kind, ast::UseKind::Function);
    EXPECT_EQ(items[1]->alias, "d");
}

TEST_F(ParserTest, StopsAtHaltCompiler) {
    EXPECT_EQ(statement("__halt_compiler() ?>\n<?php {").as<ast::HaltCompiler>().offset, 21U);
}

TEST_F(ParserTest, SkipsAShebangOnRequest) {
    const ParseResult result = parse("#!/bin/tusk\n<?php f();", {.skip_shebang = true}, arena_);
    ASSERT_EQ(result.root->statements.size(), 1U);
    EXPECT_EQ(result.root->statements[0]->line, 2U);
}

TEST_F(ParserTest, DescribesSyntaxErrors) {
    EXPECT_EQ(error("echo 1 x;"), R"(syntax error, unexpected identifier "x", expecting "," or ";")");
    EXPECT_EQ(error("[1 'a'];"), R"(syntax error, unexpected single-quoted string "a", expecting "]")");
    EXPECT_EQ(error("$a->;"), R"(syntax error, unexpected token ";", expecting identifier or variable or "{" or "$")");
    EXPECT_EQ(error("{\n"), "Unclosed '{' on line 1");
    EXPECT_EQ(error("f(]"), "Unclosed '(' does not match ']'");
    EXPECT_EQ(error("/*/"), "Unterminated comment starting line 1");
}

TEST_F(ParserTest, BadModifiersAreCompileErrors) {
    const Diagnostic error = parse_code("class A { static const B = 1; }").error;
    EXPECT_EQ(error.severity, Severity::CompileError);
    EXPECT_EQ(error.message, "Cannot use the static modifier on a class constant");
}

TEST_F(ParserTest, CollectsWarnings) {
    const auto warnings = parse_code("( Integer )\n\"\\400\";").warnings;
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_EQ(warnings[0].message, "Non-canonical cast (integer) is deprecated, use the (int) cast instead");
    EXPECT_EQ(warnings[1].severity, Severity::CompileWarning);
    EXPECT_EQ(warnings[1].line, 2U);
}

TEST_F(ParserTest, LimitsNestingButNotChains) {
    EXPECT_TRUE(expression(repeated("[", 5000) + repeated("]", 5000)).is<ast::Array>());
    EXPECT_EQ(error(repeated("[", 100'000)), "Code is nested too deeply");
    EXPECT_TRUE(expression("$a" + repeated("->b() . $a", 100'000)).is<ast::Binary>());
}

TEST_F(ParserTest, RandomFragmentsGiveATreeOrAnError) {
    constexpr std::string_view kFragments[] = {"\"", "'", "`", "$a", "{", "}", "[",  "]",  "${", "<<<A\n", "\nA",
                                               "\\", " ", ";", "->", "1", "#", "/*", "?>", "<?", "\r",     {"\0", 1}};
    std::mt19937 random(1);
    for (int round = 0; round < 5000; ++round) {
        std::string code;
        for (size_t count = random() % 9; count > 0; --count) code += kFragments[random() % std::size(kFragments)];
        const ParseResult result = parse_code(code);
        EXPECT_EQ(result.root != nullptr, result.error.message.empty()) << code;
    }
}

}  // namespace
}  // namespace tusk::syntax
