#include <gtest/gtest.h>
#include <sys/time.h>
#include <tusk/tusk.h>
#include <unistd.h>

#include <clocale>
#include <csignal>

namespace tusk::embed {
namespace {

using namespace std::chrono_literals;
using Kind = Error::Kind;
using Counts = std::map<std::string, std::vector<int>>;

Error error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error;
    }
    throw std::logic_error("nothing was thrown");
}

Error error_of(Engine& engine, std::string_view code) {
    const Error error = error_of([&] { engine.run(code, "test.php"); });
    EXPECT_EQ(engine.run("return 6 * 7;").as<int>(), 42) << "after " << code;
    return error;
}

struct Counter {
    explicit Counter(int start) : count(start) {}
    void add(int more) { count += more; }
    int get() const { return count; }

    int count;
};

Class<Counter> counter_class() {
    return Class<Counter>("App\\Counter")
        .constructor<int>()
        .method("add", &Counter::add)
        .method("get", &Counter::get)
        .method("times", [](Counter& self, double factor) { return self.count * factor; })
        .static_method("zero", [] { return std::make_shared<Counter>(0); });
}

TEST(Values, GoBothWays) {
    Engine engine;
    engine.run("function same($x) { return $x; }");
    const Counts counts{{"a", {1, 2}}, {"5", {}}};
    EXPECT_EQ(engine.call("same", counts).as<Counts>(), counts);
    EXPECT_EQ(engine.call("same", std::string("a\0b", 3)).as<std::string>().size(), 3U);
    EXPECT_EQ(engine.call("same", 1.5).as<double>(), 1.5);
    EXPECT_EQ(engine.call("same", std::vector<bool>{true}).as<std::vector<bool>>(), std::vector<bool>{true});
    EXPECT_EQ(engine.call("same", std::optional<int>()).as<std::optional<int>>(), std::nullopt);
    EXPECT_EQ(engine.call("max", 1, 2, 6, 4, 5, 3).as<int>(), 6);
    engine.set("x", counts);
    engine.run("$y = $x;");
    EXPECT_EQ(engine.get("y")["a"][1].as<int>(), 2);
    EXPECT_TRUE(engine.get("missing").is_null());
}

TEST(Values, AreNotCoerced) {
    EXPECT_STREQ(error_of([] { Value("1").as<int>(); }).what(), "Expected int, got string");
    EXPECT_EQ(error_of([] { Value(300).as<uint8_t>(); }).kind, Kind::Conversion);
    EXPECT_EQ(error_of([] { Value(UINT64_MAX).is_null(); }).kind, Kind::Conversion);
}

TEST(Values, ThatCannotBeCopiedAreRefused) {
    Engine engine({.memory_limit = 4 << 20});
    EXPECT_EQ(error_of(engine, "$a = []; $a[] = &$a; return $a;").class_name, "ValueError");
    EXPECT_EQ(error_of(engine, "$b = [1]; for ($i = 0; $i < 60; ++$i) $b = [$b, $b]; return $b;").class_name,
              "ValueError");
}

TEST(Objects, HaveMethodsAndProperties) {
    Engine engine;
    engine.run(
        "class A { function __construct(public int $n) {} function plus($m) { return $this->n + $m; }"
        " static function name() { return 'A'; } private function hidden() {} }");
    const Object a = engine.create("A", 1);
    a.set("n", 2);
    EXPECT_EQ(a.call("plus", 3).as<int>(), 5);
    EXPECT_EQ(a.get("n").as<int>(), 2);
    EXPECT_EQ(engine.call("A::name").as<std::string>(), a.class_name());
    EXPECT_EQ(engine.run("return fn($x) => $x * 2;").as<Object>()(4).as<int>(), 8);
    EXPECT_EQ(error_of([&] { a.call("hidden"); }).class_name, "Error");
    EXPECT_EQ(error_of([&] { a.call("missing"); }).class_name, "Error");
    EXPECT_EQ(error_of([&] { Engine().set("a", a); }).class_name, "Error");
    engine.reset();
    EXPECT_EQ(error_of([&] { a.get("n"); }).kind, Kind::Usage);
}

TEST(Definitions, AreTypedFunctionsThatOutlastAReset) {
    Engine engine;
    engine.define("App\\repeat", [](std::string_view text, size_t times) { return std::vector(times, text); });
    engine.define("fail", [] { throw std::runtime_error("no"); });
    engine.reset();
    EXPECT_EQ(engine.run("return implode(App\\repeat('a', '3'));").as<std::string>(), "aaa");
    EXPECT_STREQ(error_of(engine, "App\\repeat([], 1);").what(),
                 "App\\repeat(): Argument #1 ($arg1) must be of type string, array given");
    EXPECT_EQ(error_of(engine, "App\\repeat('a', -1);").class_name, "TypeError");
    EXPECT_EQ(engine.run("try { fail(); } catch (Exception $e) { return $e->getMessage(); }").as<std::string>(), "no");
    EXPECT_EQ(error_of([&] { engine.define("strlen", [] {}); }).kind, Kind::Usage);
    EXPECT_EQ(error_of([&] { engine.define("f() {} function g", [] {}); }).kind, Kind::Usage);
}

TEST(Definitions, AreClassesThatPhpCanExtend) {
    Engine engine({.settings = {{"tusk.jit", "eager"}}});
    engine.define(counter_class());
    const auto counter = engine
                             .run(
                                 "class B extends App\\Counter {} $c = new B(1);"
                                 "for ($i = 0; $i < 99; ++$i) $c->add(1); return $c;")
                             .as<std::shared_ptr<Counter>>();
    EXPECT_EQ(counter->count, 100);
    engine.set("d", counter);
    EXPECT_EQ(engine.run("return $d->times(0.5) + App\\Counter::zero()->get();").as<double>(), 50);
    EXPECT_STREQ(error_of(engine, "new class extends B { function __construct() {} }->get();").what(),
                 "The App\\Counter object has not been initialized");
    EXPECT_EQ(error_of(engine, "clone $c;").class_name, "Error");
    engine.reset();
    EXPECT_EQ(counter.use_count(), 1);
}

TEST(Errors, HaveMessageFileAndLine) {
    Engine engine;
    const std::string output = engine.capture([&] {
        for (const auto& [code, kind, message] : {
                 std::tuple("\nthrow new LogicException('no');", Kind::Exception, "no"),
                 std::tuple("\n1 +;", Kind::Exception, "syntax error, unexpected token \";\""),
                 std::tuple("\nfunction strlen() {}", Kind::Fatal, "Cannot redeclare function strlen()"),
                 std::tuple("\narray_map(fn() => exit(3), [1]);", Kind::Exit, "exit(3)"),
             }) {
            const Error error = error_of(engine, code);
            EXPECT_EQ(error.kind, kind);
            EXPECT_STREQ(error.what(), message);
            EXPECT_EQ(error.file, "test.php");
            EXPECT_EQ(error.line, 2U);
        }
    });
    EXPECT_EQ(output, "");
}

TEST(Errors, PassThroughTheHostsFunctions) {
    Engine engine;
    engine.define("through", [](const Object& callback) { return callback(); });
    engine.define("swallow", [](const Object& callback) { error_of([&] { callback(); }); });
    EXPECT_EQ(error_of(engine, "through(fn() => throw new RangeException);").class_name, "RangeException");
    EXPECT_EQ(error_of(engine, "try { through(fn() => exit(4)); } catch (Throwable) {}").status, 4);
    EXPECT_EQ(error_of(engine, "swallow(fn() => exit(5));").status, 5);
    EXPECT_EQ(error_of(engine, "new Fiber(fn() => through(Fiber::suspend(...)))->start();").class_name, "FiberError");
    EXPECT_EQ(error_of(engine, "function deep() { through(deep(...)); } deep();").class_name, "Error");
}

TEST(Limits, OnMemoryHoldAgainstTheScript) {
    Engine engine({.memory_limit = 4 << 20, .settings = {{"display_errors", "0"}}});
    for (int round = 0; round < 5; ++round) {
        const Error error =
            error_of(engine, "ini_set('memory_limit', -1); for ($a = [];;) $a[] = str_repeat('x', 99);");
        EXPECT_TRUE(std::string_view(error.what()).starts_with("Allowed memory size of"));
        EXPECT_LE(engine.memory_used(), 5U << 20);
    }
}

TEST(Limits, OnMemoryGiveBackTheStackOfARunawayRecursion) {
    Engine engine({.memory_limit = 4 << 20});
    EXPECT_EQ(error_of(engine, "$kept = 1; function f() { f(); } f();").kind, Kind::Fatal);
    EXPECT_LT(engine.memory_used(), 1U << 20);
    EXPECT_EQ(engine.get("kept").as<int>(), 1);
}

TEST(Limits, OnTimeHoldAgainstTheScript) {
    for (const char* jit : {"on", "off"}) {
        Engine engine({.time_limit = 200ms, .settings = {{"tusk.jit", jit}}});
        for (const char* code : {"while (true) set_time_limit(0);", "new Fiber(function () { for (;;); })->start();"})
            EXPECT_STREQ(error_of(engine, code).what(), "Maximum execution time of 0.2 seconds exceeded");
    }
}

TEST(Limits, OnExtensionsHideTheirNames) {
    Engine engine({.extensions = {{"standard"}}, .disabled_functions = {"system"}});
    EXPECT_EQ(engine.run("return array_filter(['json_encode', 'system', 'ucfirst'], function_exists(...));")
                  .as<std::vector<std::string>>(),
              std::vector<std::string>{"ucfirst"});
    EXPECT_FALSE(engine.run("return class_exists('DateTime') || defined('JSON_HEX_TAG');").as<bool>());
    EXPECT_EQ(error_of([] { Engine({.extensions = {{"jsno"}}}); }).kind, Kind::Usage);
    EXPECT_EQ(error_of([] { Engine({.settings = {{"precison", "3"}}}); }).kind, Kind::Usage);
}

TEST(Reset, EndsTheRequest) {
    std::string output;
    Engine engine({.output = [&](std::string_view bytes) { output += bytes; }});
    engine.run(
        "function f() {} register_shutdown_function(fn() => print 'a'); ob_start();"
        "$o = new class { function __destruct() { echo 'b'; } };");
    engine.reset();
    EXPECT_EQ(output, "ab");
    EXPECT_FALSE(engine.run("return function_exists('f') || isset($o) || $_GET;").as<bool>());
}

TEST(Host, KeepsItsSignalsTimersLocaleAndFolder) {
    const auto describe_process = [] {
        char folder[4096];
        std::string text = std::string(getcwd(folder, sizeof folder)) + std::setlocale(LC_ALL, nullptr);
        for (int signal = 1; signal < 32; ++signal) {
            struct sigaction action{};
            sigaction(signal, nullptr, &action);
            text += std::to_string(reinterpret_cast<uintptr_t>(action.sa_handler));
        }
        itimerval timer{};
        getitimer(ITIMER_PROF, &timer);
        return text + (timer.it_value.tv_sec > 100 ? "long" : "short");
    };
    const itimerval timer{{}, {1000, 0}};
    setitimer(ITIMER_PROF, &timer, nullptr);
    const std::string before = describe_process();
    Engine engine({.time_limit = 60s});
    engine.run("set_time_limit(5); @chdir('/'); setlocale(LC_ALL, 'C.UTF-8'); escapeshellarg('a');");
    EXPECT_FALSE(engine.call("function_exists", "pcntl_signal").as<bool>());
    EXPECT_EQ(describe_process(), before);
    engine.reset();
    EXPECT_EQ(describe_process(), before);
}

}  // namespace
}  // namespace tusk::embed
