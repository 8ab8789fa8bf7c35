#include "cli/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace tusk::cli {
namespace {

struct Flag {
    char letter;
    std::string_view name;
    bool takes_value;
};

constexpr char kDump = '\1';

constexpr Flag kFlags[] = {
    {'d', "define", true},        {'f', "file", true},        {'r', "run", true},      {kDump, "dump", true},
    {'l', "syntax-check", false}, {'n', "no-php-ini", false}, {'v', "version", false}, {'h', "help", false},
    {'?', "usage", false},        {'m', "modules", false},    {'w', "strip", false},   {'s', "syntax-highlight", false},
    {'q', "no-header", false},    {'C', "no-chdir", false},
};

class Parser {
public:
    explicit Parser(std::span<const char* const> words) : words_(words) {}

    Options parse() {
        while (!words_.empty() && options_.error.empty() && is_flag(words_.front())) {
            const std::string_view word = take();
            word.starts_with("--") ? parse_long(word.substr(2)) : parse_short(word.substr(1));
        }
        // After `--` come only arguments. Once the script has been named, a `--` is one of them.
        if (!words_.empty() && std::string_view(words_.front()) == "--") {
            take();
        } else if (!words_.empty() && !options_.file && options_.action != Action::RunCode) {
            options_.file = take();
        }
        options_.arguments.assign(words_.begin(), words_.end());
        return options_;
    }

private:
    static bool is_flag(std::string_view word) { return word.size() > 1 && word.starts_with('-') && word != "--"; }

    std::string_view take() { return std::exchange(words_, words_.subspan(1)).front(); }

    void parse_long(std::string_view word) {
        const size_t equals = word.find('=');
        const Flag* flag = std::ranges::find(kFlags, word.substr(0, equals), &Flag::name);
        if (flag == std::end(kFlags)) return refuse(fmt::format("Unknown option --{}", word));
        apply(*flag, equals == std::string_view::npos ? std::nullopt : std::optional(word.substr(equals + 1)));
    }

    void parse_short(std::string_view letters) {
        for (; !letters.empty(); letters.remove_prefix(1)) {
            const Flag* flag = std::ranges::find(kFlags, letters.front(), &Flag::letter);
            if (flag == std::end(kFlags)) return refuse(fmt::format("Unknown option -{}", letters.front()));
            if (flag->takes_value)
                return apply(*flag, letters.size() > 1 ? std::optional(letters.substr(1)) : std::nullopt);
            apply(*flag, std::nullopt);
        }
    }

    void apply(const Flag& flag, std::optional<std::string_view> attached) {
        if (flag.takes_value && !attached && words_.empty())
            return refuse(fmt::format("Option --{} needs a value", flag.name));
        const std::string_view value = !flag.takes_value ? "" : (attached ? *attached : take());
        switch (flag.letter) {
            case 'd': options_.settings.emplace_back(value); break;
            case 'f':
                if (options_.file) return refuse("You can use -f only once.");
                options_.file = value;
                break;
            case 'r':
                if (options_.action == Action::RunCode) return refuse("You can use -r only once.");
                options_.action = Action::RunCode;
                options_.code = value;
                break;
            case kDump:
                if (value != "ast" && value != "bytecode") return refuse("--dump takes ast or bytecode");
                options_.action = value == "ast" ? Action::DumpAst : Action::DumpBytecode;
                break;
            case 'l': options_.action = Action::Lint; break;
            case 's': options_.action = Action::Highlight; break;
            case 'w': options_.action = Action::Strip; break;
            case 'm': options_.action = Action::Modules; break;
            case 'v': options_.action = Action::Version; break;
            case 'h':
            case '?': options_.action = Action::Help; break;
            default: break;  // -n, -q and -C ask for what is so anyway
        }
        if (options_.file && options_.action == Action::RunCode)
            refuse("Either execute direct code, process stdin or use a file.");
    }

    void refuse(std::string why) { options_.error = std::move(why); }

    std::span<const char* const> words_;
    Options options_;
};

}  // namespace

Options parse_options(std::span<const char* const> words) { return Parser(words).parse(); }

std::string_view usage() {
    return R"(Usage: tusk [options] [-f] <file> [--] [args...]
   tusk [options] -r <code> [--] [args...]
   tusk [options] -- [args...]

  -n               No configuration (ini) files will be used
  -d foo[=bar]     Define INI entry foo with value 'bar'
  -f <file>        Run <file>
  -r <code>        Run PHP <code> without using script tags <?..?>
  -l               Syntax check only (lint)
  -m               Show the extensions
  -s               Print the source as highlighted HTML
  -w               Print the source without comments and whitespace
  -v               Version number
  -h               This help
  --dump=ast       Print the syntax tree
  --dump=bytecode  Print the bytecode

  args...          Arguments passed to the script. Use -- before them when the
                   first starts with - or the script is read from stdin
)";
}

}  // namespace tusk::cli
