// run-phpt ENGINE PATH...: runs the given .phpt files, and those directly inside the given folders.
#include <glob.h>

#include <cstdio>
#include <cstring>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include "runner/phpt.h"
#include "runner/process.h"

namespace tusk::runner {
namespace {

constexpr std::string_view kBaseSettings =
    "error_reporting=E_ALL\ndisplay_errors=1\nlog_errors=0\nhtml_errors=0\n"
    "fatal_error_backtraces=0\nzend.assertions=1\ndate.timezone=UTC\n";

/// A test's script, saved beside the test so that `__DIR__` finds its fixtures.
class Script {
public:
    Script(const std::string& test_path, const std::string& source) : path_(test_path.substr(0, test_path.size() - 1)) {
        if (!(std::ofstream(path_, std::ios::binary) << source)) throw std::runtime_error("cannot write " + path_);
    }
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script() { std::remove(path_.c_str()); }

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

std::vector<std::string> find_tests(const std::string& path) {
    if (path.ends_with(".phpt")) return {path};
    glob_t found{};
    glob((path + "/*.phpt").c_str(), 0, nullptr, &found);
    std::vector<std::string> tests(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    return tests;
}

void add_settings(std::vector<std::string>& command, std::string_view lines) {
    while (!lines.empty()) {
        const size_t length = std::min(lines.find('\n'), lines.size() - 1) + 1;
        const std::string line = normalise(lines.substr(0, length));
        lines.remove_prefix(length);
        if (!line.empty()) command.insert(command.end(), {"-d", line});
    }
}

/// Throws std::runtime_error with the reason if the test fails.
void run_test(const std::string& engine, const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read the file");
    Sections sections = parse_sections(std::string(std::istreambuf_iterator<char>(file), {}));
    const Script script(path, sections["FILE"]);

    std::vector<std::string> command = {engine, "-n"};
    add_settings(command, kBaseSettings);
    add_settings(command, sections["INI"]);
    command.insert(command.end(), {"-f", script.path(), "--"});
    for (const std::string& argument : split_arguments(sections["ARGS"])) command.push_back(argument);

    const ProcessResult result = run_process(command, sections["STDIN"]);
    const std::string output = normalise(result.output);
    if (result.signal != 0) throw std::runtime_error(std::string(strsignal(result.signal)) + "\n" + output);
    const bool is_format = sections.contains("EXPECTF");
    const std::string expected = normalise(sections[is_format ? "EXPECTF" : "EXPECT"]);
    if (is_format ? matches_format(expected, output) : expected == output) return;
    throw std::runtime_error("wrong output\n--- expected\n" + expected + "\n--- actual\n" + output);
}

}  // namespace
}  // namespace tusk::runner

int main(int argc, char** argv) {
    if (argc < 3) {
        std::fputs("usage: run-phpt ENGINE PATH...\n", stderr);
        return 2;
    }
    int passed = 0;
    int failed = 0;
    for (int i = 2; i < argc; ++i) {
        for (const std::string& test : tusk::runner::find_tests(argv[i])) {
            try {
                tusk::runner::run_test(argv[1], test);
                ++passed;
            } catch (const std::runtime_error& failure) {
                std::printf("FAIL %s: %s\n\n", test.c_str(), failure.what());
                ++failed;
            }
        }
    }
    std::printf("%d passed, %d failed\n", passed, failed);
    return failed == 0 && passed > 0 ? 0 : 1;
}
