#include "stubgen/emit.h"

#include <gtest/gtest.h>

namespace tusk::stubgen {
namespace {

Stub stub(const std::string& code) { return read_stub("demo/a.stub.php", "<?php " + code); }
std::string header(const std::string& code) { return emit_header(stub(code)); }

/// The registry, or the error that prevents it.
std::string registry(const std::string& code) {
    try {
        return emit_registry(std::vector{stub(code)});
    } catch (const StubError& error) {
        return error.what();
    }
}

bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

TEST(Stubgen, MapsParameterTypes) {
    EXPECT_PRED2(
        contains, header("function f(?int $a, A|null $b, int|string $c, &$d = null, $e = UNKNOWN, ...$f): string {}"),
        "static Str php_f(std::optional<int64_t>, Object*, const Value&, Reference*, const Value*, std::span<Value>);");
}

TEST(Stubgen, MethodsTakeTheirReceiver) {
    const std::string text =
        header("namespace N; #[Native('T')] class C { function m(): void {} static function s(): bool {} }");
    EXPECT_PRED2(contains, text, "static void N_C_m(T&);");
    EXPECT_PRED2(contains, text, "static bool N_C_s(Class&);");
    EXPECT_PRED2(contains, text, "layout_N_C = NativeLayout::of<T>()");
}

TEST(Stubgen, AliasesShareAnEntry) {
    EXPECT_PRED2(contains, registry("function a() {} #[Alias('a')] function b() {}"), "entry_php_a,\n    entry_php_a,");
    EXPECT_PRED2(contains, registry("#[Alias('a')] function b() {}"), "a has no entry of its own");
}

TEST(Stubgen, EachConstantGetsItsOwnSource) {
    const std::string text = registry("namespace N { const A = 1, /* b */ B = 2, C = UNKNOWN; }");
    EXPECT_PRED2(contains, text, "\"namespace N; const B = 2;\"");
    EXPECT_PRED2(contains, text, "entry_constant_N_C,");
}

TEST(Stubgen, RejectsDuplicateNames) {
    EXPECT_EQ(registry("function f() {}\nfunction F() {}"),
              "demo/a.stub.php:2: F is already declared at demo/a.stub.php:1");
}

}  // namespace
}  // namespace tusk::stubgen
