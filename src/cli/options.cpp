#include "cli/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "cli/server_options.h"

#include "base/numbers.h"

namespace tusk::cli {
namespace {

enum class Takes : uint8_t { Nothing, Value, OptionalValue };

struct Flag {
    /// 0 if it has only a long name.
    char letter;
    std::string_view name;
    Takes takes = Takes::Nothing;
    /// Run if it chooses none.
    Action action = Action::Run;
    bool needs_server = false;
};

constexpr Flag server_flag(std::string_view name, Takes takes = Takes::Value, char letter = 0) {
    return {letter, name, takes, Action::Run, true};
}

constexpr Flag kFlags[] = {
    {'a', "interactive", Takes::Nothing, Action::Interact},
    {'B', "process-begin", Takes::Value, Action::ProcessLines},
    {'C', "no-chdir"},
    {'c', "php-ini", Takes::Value},
    {'d', "define", Takes::Value},
    {'E', "process-end", Takes::Value, Action::ProcessLines},
    {'e', "profile-info"},
    {'F', "process-file", Takes::Value, Action::ProcessLines},
    {'f', "file", Takes::Value},
    {'H', "hide-args"},
    {'h', "help", Takes::Nothing, Action::Help},
    {'?', "usage", Takes::Nothing, Action::Help},
    {'i', "info", Takes::Nothing, Action::Info},
    {'l', "syntax-check", Takes::Nothing, Action::Lint},
    {'m', "modules", Takes::Nothing, Action::Modules},
    {'n', "no-php-ini"},
    {'q', "no-header"},
    {'R', "process-code", Takes::Value, Action::ProcessLines},
    {'r', "run", Takes::Value, Action::RunCode},
    {'s', "syntax-highlight", Takes::Nothing, Action::Highlight},
    {'s', "syntax-highlighting", Takes::Nothing, Action::Highlight},
    {'v', "version", Takes::Nothing, Action::Version},
    {'w', "strip", Takes::Nothing, Action::Strip},
    {0, "dump", Takes::Value, Action::Dump},
    {0, "explore", Takes::Nothing, Action::Explore},
    {0, "format", Takes::Value},
    {0, "profile", Takes::Value},
    {0, "ini", Takes::OptionalValue, Action::IniFiles},
    {0, "rf", Takes::Value, Action::ReflectFunction},
    {0, "rfunction", Takes::Value, Action::ReflectFunction},
    {0, "rc", Takes::Value, Action::ReflectClass},
    {0, "rclass", Takes::Value, Action::ReflectClass},
    {0, "re", Takes::Value, Action::ReflectExtension},
    {0, "rextension", Takes::Value, Action::ReflectExtension},
    {0, "rz", Takes::Value, Action::ReflectZendExtension},
    {0, "rzendextension", Takes::Value, Action::ReflectZendExtension},
    {0, "ri", Takes::Value, Action::ExtensionInfo},
    {0, "rextinfo", Takes::Value, Action::ExtensionInfo},
    {0, "repeat", Takes::Value},
    {0, "cache-clear", Takes::Nothing, Action::ClearCache},
    {'S', "server", Takes::Value, Action::Serve},
    {0, "fastcgi", Takes::Value, Action::Serve},
    server_flag("docroot", Takes::Value, 't'),
    server_flag("access-log"),
    server_flag("client-timeout"),
    server_flag("follow-symlinks", Takes::Nothing),
    server_flag("max-body"),
    server_flag("request-timeout"),
    server_flag("socket-mode"),
    server_flag("status"),
    server_flag("user"),
    server_flag("workers"),
};

constexpr std::string_view kOneSourceOnly = "Either execute direct code, process stdin or use a file.";

class Parser {
public:
    explicit Parser(std::span<const char* const> words) : words_(words) {}

    Options parse() {
        parse_flags();
        // After `--` come only arguments. Once the script has been named, a `--` is one of them.
        if (!at_end() && std::string_view(words_[next_]) == "--") {
            ++next_;
        } else if (!at_end() && !options_.file && !runs_given_code()) {
            options_.file = words_[next_++];
            // A router takes no arguments.
            if (options_.action == Action::Serve) parse_flags();
        }
        options_.arguments.assign(words_.begin() + static_cast<ptrdiff_t>(next_), words_.end());
        check_tools();
        check_server();
        if (overriding_action_) {
            options_.action = *overriding_action_;
            options_.conflict.clear();
        }
        return options_;
    }

private:
    static bool is_flag(std::string_view word) { return word.size() > 1 && word.starts_with('-') && word != "--"; }

    bool at_end() const { return next_ == words_.size(); }
    bool runs_given_code() const {
        return options_.action == Action::RunCode || options_.action == Action::ProcessLines;
    }

    void parse_flags() {
        while (!at_end() && options_.syntax_error.empty() && is_flag(words_[next_])) {
            const std::string_view word = words_[next_++];
            word.starts_with("--") ? parse_long(word.substr(2)) : parse_short(word);
        }
    }

    void parse_long(std::string_view word) {
        const size_t equals = word.find('=');
        const Flag* flag = std::ranges::find(kFlags, word.substr(0, equals), &Flag::name);
        const auto attached = equals == std::string_view::npos ? std::nullopt : std::optional(word.substr(equals + 1));
        // PHP has the same words for an unknown option as for a missing value.
        if (flag == std::end(kFlags) || !take(*flag, attached)) fail(0, "no argument for option -");
    }

    void parse_short(std::string_view word) {
        for (size_t i = 1; i < word.size(); ++i) {
            if (word[i] == ':') return fail(i, ": in flags");
            const Flag* flag = std::ranges::find(kFlags, word[i], &Flag::letter);
            if (flag == std::end(kFlags)) return fail(i, fmt::format("option not found {}", word[i]));
            const std::string_view rest = word.substr(i + 1);
            if (!take(*flag, rest.empty() ? std::nullopt : std::optional(rest.substr(rest.starts_with('=')))))
                return fail(i, fmt::format("no argument for option {}", word[i]));
            if (flag->takes == Takes::Value) return;
        }
    }

    /// False if its value is missing.
    bool take(const Flag& flag, std::optional<std::string_view> value) {
        if (flag.takes == Takes::Value && !value) {
            if (at_end()) return false;
            value = words_[next_++];
        }
        if (flag.action == Action::Serve || flag.needs_server) {
            apply_to_server(flag, value.value_or(""));
        } else {
            flag.letter ? apply_letter(flag, value.value_or("")) : apply_word(flag, value);
        }
        return true;
    }

    void apply_to_server(const Flag& flag, std::string_view value) {
        server::Settings& settings = options_.server;
        if (flag.needs_server) {
            // PHP takes -t without a server.
            if (!flag.letter) server_only_flag_ = flag.name;
            return refuse(apply_server_option(flag.name, value, settings));
        }
        if (options_.action == Action::Serve) refuse("You can use -S or --fastcgi only once.");
        choose(Action::Serve);
        settings.protocol = flag.letter ? server::Protocol::Http : server::Protocol::FastCgi;
        settings.address = value;
    }

    void apply_letter(const Flag& flag, std::string_view value) {
        switch (flag.letter) {
            case 'c': options_.ini_path = value; break;
            case 'd': options_.settings.emplace_back(value); break;
            case 'n': options_.ignores_ini_files = true; break;
            case 'q': options_.server.is_quiet = true; break;
            case 'H': options_.hides_arguments = true; break;
            case 'a': choose(flag.action); break;
            case 'f': runs_given_code() ? refuse(kOneSourceOnly) : set_once(options_.file, value, "-f"); break;
            case 'r': choose(flag.action), set_once(options_.code, value, "-r"); break;
            case 'B': choose(flag.action), set_once(options_.begin_code, value, "-B"); break;
            case 'E': choose(flag.action), set_once(options_.end_code, value, "-E"); break;
            case 'R':
            case 'F':
                choose(flag.action);
                if (options_.code || options_.file) refuse("You can use -R or -F only once.");
                (flag.letter == 'R' ? options_.code : options_.file) = value;
                break;
            case 'l':
                if (options_.action == Action::Run) options_.action = flag.action;
                break;
            case 's':
            case 'w':
                if (runs_given_code())
                    refuse(fmt::format("Source {} only works for files.",
                                       flag.letter == 's' ? "highlighting" : "stripping"));
                options_.action = flag.action;
                break;
            default:
                // -C and -e ask for what is so anyway.
                if (!overriding_action_ && flag.action != Action::Run) overriding_action_ = flag.action;
        }
    }

    void apply_word(const Flag& flag, std::optional<std::string_view> value) {
        if (flag.name == "profile") return set_once(options_.profile, *value, "--profile");
        if (flag.name == "repeat") return void(options_.runs = parse_number(*value).int_value);
        if (flag.name == "format") {
            options_.format =
                pick<inspect::Format>(*value, {"text", "json", "dot"}, "--format takes text, json or dot");
            return;
        }
        // Graphs are built from what a run has seen.
        if (flag.action == Action::Dump && value == "ir") return options_.settings.push_back("tusk.jit_log=ir");
        options_.action = flag.action;
        options_.subject = value.value_or("");
        if (flag.action == Action::Dump) {
            options_.stage = pick<inspect::Stage>(*value, {"tokens", "ast", "bytecode", "classes"},
                                                  "--dump takes tokens, ast, bytecode, classes or ir");
        } else if (flag.action == Action::IniFiles && value) {
            options_.action = Action::IniChanges;
            if (value != "diff") refuse("Unknown argument for --ini");
        }
    }

    /// `names` are in the order of the enum.
    template <class Enum>
    Enum pick(std::string_view name, std::initializer_list<std::string_view> names, std::string_view complaint) {
        const auto* found = std::ranges::find(names, name);
        if (found == names.end()) refuse(complaint);
        return static_cast<Enum>(found - names.begin());
    }

    void check_tools() {
        const bool is_dump = options_.action == Action::Dump;
        if (options_.format && !is_dump) refuse("--format only works with --dump");
        if (is_dump && options_.stage == inspect::Stage::Tokens && options_.format == inspect::Format::Dot)
            refuse("Tokens are not a graph: use --format=text or json");
        if ((is_dump || options_.action == Action::Explore) && (options_.code || !options_.arguments.empty()))
            refuse("--dump and --explore take one file, after the options");
        if (options_.profile && options_.action > Action::Interact) refuse("--profile only works when running code");
    }

    void check_server() {
        server::Settings& settings = options_.server;
        if (options_.action != Action::Serve) {
            if (!server_only_flag_.empty())
                refuse(fmt::format("--{} only works with -S or --fastcgi", server_only_flag_));
            return;
        }
        settings.router = options_.file;
        if (settings.protocol == server::Protocol::FastCgi && (settings.router || settings.document_root))
            refuse("--fastcgi takes no script or -t: the web server names the script");
        if (const char* count = std::getenv("PHP_CLI_SERVER_WORKERS"); count && *count && !settings.workers)
            refuse(apply_server_option("workers", count, settings));
    }

    void choose(Action action) {
        if (options_.action != Action::Run && options_.action != action) refuse(kOneSourceOnly);
        options_.action = action;
    }

    void set_once(std::optional<std::string>& option, std::string_view value, std::string_view flag) {
        if (option) refuse(fmt::format("You can use {} only once.", flag));
        option = value;
    }

    void refuse(std::string_view why) {
        if (options_.conflict.empty()) options_.conflict = why;
    }

    void fail(size_t offset, std::string_view why) {
        options_.syntax_error = fmt::format("Error in argument {}, char {}: {}", next_, offset + 1, why);
    }

    std::span<const char* const> words_;
    size_t next_ = 0;
    Options options_;
    /// The first of -h, -i, -m and -v, which wins over all else.
    std::optional<Action> overriding_action_;
    std::string_view server_only_flag_;
};

}  // namespace

Options parse_options(std::span<const char* const> words) { return Parser(words).parse(); }

std::string_view usage() {
    return R"(Usage: tusk [options] [-f] <file> [--] [args...]
   tusk [options] -r <code> [--] [args...]
   tusk [options] [-B <begin_code>] -R <code> [-E <end_code>] [--] [args...]
   tusk [options] [-B <begin_code>] -F <file> [-E <end_code>] [--] [args...]
   tusk [options] -- [args...]
   tusk [options] -a
   tusk [options] -S <host>:<port> [-t <docroot>] [router]
   tusk [options] --fastcgi <address>

  -f <file>        Run <file>
  -r <code>        Run <code>, written without <?php
  -a               Start an interactive shell
  -R <code>        Run <code> for each line of standard input
  -F <file>        Run <file> for each line of standard input
  -B <begin_code>  Run <begin_code> before the first line
  -E <end_code>    Run <end_code> after the last line
  -H               Hide the arguments from ps

  -S <host>:<port>       Serve HTTP
  -t <docroot>           Serve this folder, not the current one
  --fastcgi <address>    Serve FastCGI on a socket's path, a port, or host:port
  --workers <n>          Run this many scripts at once
  --user <name>[:group]  Become this user after listening
  --socket-mode <mode>   Give a Unix socket these permissions (0660)
  --access-log <file>    Log requests there, in the combined format
  -q                     Log no requests to standard error
  --status <path>        Answer this path with a status page
  --follow-symlinks      Follow symbolic links out of the document root
  --max-body <size>      Refuse larger request bodies
  --client-timeout <s>   Refuse a request that stalls this long (10)
  --request-timeout <s>  Kill a worker whose request takes this long (600)

  -c <path>        Read this ini file, or the php.ini in this folder
  -n               Read no ini files but that of -c
  -d foo[=bar]     Give the setting foo the value bar

  -l               Check the syntax of each file
  -s               Print the source as highlighted HTML
  -w               Print the source without comments and whitespace
  --dump=<stage>   Print the tokens, ast, bytecode or classes
  --dump=ir        Run the script, and print the graph of what the JIT compiles
  --format=<form>  Print that dump as text, json or dot
  --explore        Print an HTML page that shows all of them side by side
  --profile=<out>  Run, and write a flame graph (.svg) or folded stacks

  -h               Show this help
  -v               Show the version
  -i               Show what phpinfo() does
  -m               Show the extensions
  --cache-clear    Empty the cache of compiled code
  --repeat <count> Run the script that often, each time as a new request
  --ini            Show which ini files are read
  --ini=diff       Show the settings that differ from their defaults
  --rf <name>      Describe a function or method
  --rc <name>      Describe a class
  --re <name>      Describe an extension
  --ri <name>      Show an extension's settings

  args...          Arguments passed to the script. Use -- before them when the
                   first starts with - or the script is read from stdin
)";
}

}  // namespace tusk::cli
