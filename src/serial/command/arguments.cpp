#include "serial/command/arguments.h"

#include <utility>
#include <vector>

#include "base/numbers.h"
#include "serial/text.h"

namespace tusk::serial {
namespace {

constexpr std::pair<std::string_view, Command> kCommands[] = {
    {"check", Command::Check},     {"show", Command::Show},          {"classes", Command::Classes},
    {"to-json", Command::ToJson},  {"from-json", Command::FromJson}, {"repair", Command::Repair},
    {"replace", Command::Replace}, {"help", Command::Help},          {"--help", Command::Help},
    {"-h", Command::Help},
};

Command find_command(std::string_view word) {
    for (const auto& [name, command] : kCommands) {
        if (name == word) return command;
    }
    throw UsageError("unknown command " + quoted(word, '\''));
}

void apply_option(std::string_view option, Arguments& arguments) {
    constexpr std::string_view kMaxDepth = "--max-depth=";
    if (option == "--help") {
        arguments.command = Command::Help;
    } else if (option == "--session") {
        arguments.options.format = Format::Session;
    } else if (option == "--sql" && arguments.command == Command::Replace) {
        arguments.sql = true;
    } else if ((option == "--format=dot" || option == "--format=tree") && arguments.command == Command::Show) {
        arguments.dot = option.ends_with("dot");
    } else if (option.starts_with(kMaxDepth)) {
        int64_t depth = 0;
        if (!parse_canonical_int(option.substr(kMaxDepth.size()), depth) || depth < 1) {
            throw UsageError("--max-depth needs a whole number above 0");
        }
        arguments.options.max_depth = static_cast<size_t>(depth);
    } else {
        throw UsageError("this command has no option " + quoted(option, '\'') +
                         " (put -- before text that starts with --)");
    }
}

}  // namespace

std::string_view usage() {
    return R"(Usage: tusk-serial COMMAND [OPTIONS] [FILE]

Works on PHP's serialize format. Reads FILE or standard input, and writes to standard output.

Commands:
  check                   say where and why the data is broken, or nothing if it is valid
  show [--format=dot]     print the values as a tree, or as a graph for Graphviz
  classes                 list the classes that the data names
  to-json, from-json      convert to JSON and back, losing nothing
  repair                  mend string lengths and mangled property names
  replace OLD NEW         replace in string values, keeping the lengths right
  replace --sql OLD NEW   do so in every string literal of a MySQL or MariaDB dump

Options:
  --session               the data is a session file (name|value...)
  --max-depth=N           allow N levels of nesting (default 4096)
  --                      the remaining words are not options

Exit status: 0 done; 1 refused; 2 wrong usage; 3 a dump was written whole, but broken values in it were left alone.
)";
}

Arguments parse_arguments(std::span<char* const> words) {
    if (words.empty()) throw UsageError("no command given");
    Arguments arguments;
    arguments.command = find_command(words[0]);
    std::vector<std::string_view> operands;
    bool options_ended = false;
    for (const std::string_view word : words.subspan(1)) {
        if (word == "-h" && arguments.command != Command::Replace) return {};
        if (options_ended || !word.starts_with("--")) {
            operands.push_back(word);
        } else if (word == "--") {
            options_ended = true;
        } else {
            apply_option(word, arguments);
        }
    }
    if (arguments.command == Command::Help) return arguments;
    if (arguments.sql && arguments.options.format == Format::Session) {
        throw UsageError("--sql recognises session data by itself: leave out --session");
    }
    const size_t texts = arguments.command == Command::Replace ? 2 : 0;
    if (operands.size() < texts) throw UsageError("replace needs OLD and NEW");
    if (operands.size() > texts + 1) throw UsageError("too many arguments: give one file at most");
    if (texts != 0) arguments.substitution = {operands[0], operands[1]};
    if (operands.size() > texts) arguments.path = operands[texts];
    return arguments;
}

}  // namespace tusk::serial
