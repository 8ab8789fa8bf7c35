#include "syntax/source_printer.h"

#include <gtest/gtest.h>

#include "syntax/parser.h"

namespace tusk::syntax {
namespace {

std::string printed(const std::string& expression, const PrintOptions& options = {}) {
    Arena arena;
    const ParseResult result = parse(expression + ";", {.starts_in_code = true}, arena);
    return result.root ? print_source(*result.root->statements[0], options) : result.error.message;
}

TEST(SourcePrinter, KeepsOnlyNeededParentheses) {
    EXPECT_EQ(printed("((1+2))*(3*4)+(5*6)"), "(1 + 2) * (3 * 4) + 5 * 6");
    EXPECT_EQ(printed("($a??$b) ?? ($c??$d)"), "($a ?? $b) ?? $c ?? $d");
}

TEST(SourcePrinter, NormalisesLiterals) {
    EXPECT_EQ(printed(R"(array(0x10, 1., "a'", "\n", 'a'.'b', "$a[b]"))"),
              R"([16, 1.0, 'a\'', "\n", 'ab', "{$a['b']}"])");
}

TEST(SourcePrinter, IndentsBodies) {
    EXPECT_EQ(printed("function()use(&$a){if($a)echo 1,2;else if(2);}"),
              "function () use(&$a) {\n    if ($a) {\n        echo 1;\n        echo 2;\n    } else if (2) {\n    }\n}");
}

TEST(SourcePrinter, CanResolveNames) {
    const auto resolve = [](const ast::Name& name, ast::UseKind) { return "\\N\\" + std::string(name.text); };
    EXPECT_EQ(printed("new A(B)", {.resolve_name = resolve}), R"(new \N\A(\N\B))");
}

TEST(SourcePrinter, ElidesTheFarEndOfAHugeChain) {
    std::string chain = "$a";
    for (int i = 0; i < 100'000; ++i) chain += "+1";
    EXPECT_TRUE(printed(chain).starts_with("..."));
}

}  // namespace
}  // namespace tusk::syntax
