// A shop that leaves its pricing rules to PHP. With an argument, it also runs that file.
#include <tusk/tusk.h>

#include <cstdio>

namespace php = tusk::embed;

class Basket {
public:
    void add(const std::string& item, int count) { items_[item] += count; }
    std::map<std::string, int> items() const { return items_; }

private:
    std::map<std::string, int> items_;
};

void report(const php::Error& error) {
    std::printf("%s in %s on line %u\n", error.what(), error.file.c_str(), error.line);
}

int main(int argc, char** argv) {
    php::Engine engine({.memory_limit = 32 << 20, .time_limit = std::chrono::seconds(1)});

    const std::map<std::string, double> prices{{"tea", 2.5}, {"cake", 4}};
    engine.define("price_of", [&](const std::string& item) { return prices.at(item); });
    engine.define(
        php::Class<Basket>("Basket").constructor().method("add", &Basket::add).method("items", &Basket::items));

    engine.run(R"(
        function total(Basket $basket): float {
            $total = 0;
            foreach ($basket->items() as $item => $count) $total += $count * price_of($item);
            return $total ?: throw new LengthException('The basket is empty');
        })",
               "rules.php");

    const auto basket = std::make_shared<Basket>();
    try {
        engine.call("total", basket);
    } catch (const php::Error& error) {
        report(error);
    }
    basket->add("tea", 2);
    basket->add("cake", 1);
    std::printf("Total: %.2f\n", engine.call("total", basket).as<double>());

    engine.reset();
    engine.set("items", std::vector<std::string>{"tea", "cake"});
    const std::string page = engine.capture([&] { engine.run("echo json_encode(array_map(price_of(...), $items));"); });
    std::printf("Prices: %s\n", page.c_str());

    try {
        if (argc > 1) engine.run_file(argv[1]);
    } catch (const php::Error& error) {
        report(error);
        return 1;
    }
}
