// `make test-threads` runs these under ThreadSanitizer.
#include <gtest/gtest.h>
#include <tusk/tusk.h>

#include <latch>
#include <thread>

namespace tusk::embed {
namespace {

constexpr std::string_view kWork = R"php(
    function numbers($count) { for ($i = 0; $i < $count; ++$i) yield $i; }
    $sum = 0;
    foreach (numbers(5000) as $n) $sum += $n;
    $data = unserialize(serialize(['sum' => $sum, 'id' => id(), 'list' => new ArrayObject([3, 1, 2])]));
    echo preg_replace('/\d+/', '<$0>', json_encode($data)), ' ', mb_strtoupper('é'), ' ', hash('crc32b', 'a'), ' ',
        new DateTime('2020-01-01 Europe/Paris')->format('U'), ' ', simplexml_load_string('<a>b</a>'), ' ',
        gmp_pow(2, 10), ' ', new PDO('sqlite::memory:')->query('select 7')->fetchColumn();
    mt_rand();
)php";

void use_an_engine(int id) {
    Engine engine({.time_limit = std::chrono::seconds(600)});
    engine.define("id", [id] { return id; });
    for (int round = 0; round < 3; ++round) {
        EXPECT_EQ(engine.capture([&] { engine.run(kWork); }),
                  R"({"sum":<12497500>,"id":<)" + std::to_string(id) +
                      R"(>,"list":{"<0>":<3>,"<1>":<1>,"<2>":<2>}} É e8b7be43 1577833200 b 1024 7)");
        EXPECT_THROW(engine.run("exit;"), Error);
        engine.reset();
    }
    Engine hurried({.time_limit = std::chrono::milliseconds(10)});
    EXPECT_THROW(hurried.run("while (true);"), Error);
}

TEST(Threads, EachRunAnEngine) {
    constexpr int kThreads = 8;
    // Debian's Abseil is not instrumented, so ThreadSanitizer cannot see that it makes its mutex only once.
    Engine().run("new DateTimeZone('Asia/Tokyo');");
    std::latch start(kThreads);
    std::vector<std::jthread> threads;
    for (int id = 0; id < kThreads; ++id) {
        threads.emplace_back([&start, id] {
            start.arrive_and_wait();
            use_an_engine(id);
        });
    }
}

TEST(Threads, TakeTurnsWithOneEngine) {
    Engine engine;
    engine.run("function deep() { array_map(deep(...), [1]); }");
    for (int turn = 0; turn < 2; ++turn) std::jthread([&] { EXPECT_THROW(engine.call("deep"), Error); });
    EXPECT_THROW(engine.call("deep"), Error);
}

}  // namespace
}  // namespace tusk::embed
