#include "cli/line_editor.h"

#include <editline/readline.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>

#include "ext/standard/streams/stream.h"
#include "runtime/builtin.h"
#include "runtime/engine.h"
#include "runtime/scope.h"

namespace tusk::cli {
namespace {

constexpr int kHistoryLines = 1000;

struct Completions : ExtensionState {
    std::vector<std::string> remaining;
};

std::vector<std::string> variables_starting_with(std::string_view start) {
    std::vector<std::string> names;
    for (const Scope::Binding& variable : Scope::global().bindings()) {
        if (variable.name->view().starts_with(start)) names.emplace_back(variable.name->view());
    }
    return names;
}

std::vector<std::string> names_starting_with(std::string_view start) {
    std::vector<std::string> names;
    const auto offer = [&](std::string_view name) {
        if (name.starts_with(start)) names.emplace_back(name);
    };
    const BuiltinTables& builtins = *engine().services.builtins;
    for (const auto& table : {builtins.functions, builtins.classes, builtins.constants}) {
        for (const BuiltinDeclaration& builtin : table) offer(builtin.name);
    }
    for (const auto* symbol : engine().symbols.functions.declared) offer(*symbol->declared->name);
    for (const auto* symbol : engine().symbols.classes.declared) offer(*symbol->declared->name);
    for (const auto* symbol : engine().symbols.constants.declared) offer(*symbol->declared->name);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

/// libedit asks until it gets null, and frees what it gets.
char* next_completion(const char* start, int asked_before) {
    std::vector<std::string>& remaining = state<Completions>().remaining;
    if (!asked_before) {
        const bool is_variable =
            std::string_view(rl_line_buffer, static_cast<size_t>(rl_point)).ends_with(fmt::format("${}", start));
        remaining = is_variable ? variables_starting_with(start) : names_starting_with(start);
    }
    if (remaining.empty()) return nullptr;
    char* name = strdup(remaining.back().c_str());
    remaining.pop_back();
    return name;
}

/// The input is echoed, so that the output reads as a session.
std::optional<std::string> read_piped(const std::string& prompt) {
    write_to_stdout(prompt);
    ext::Stream* input = ext::Stream::cast(find_constant("STDIN")->value);
    const Str read = input ? input->read_line() : nullptr;
    if (!read) return std::nullopt;
    std::string line(read->view().substr(0, read->view().find_last_not_of("\r\n") + 1));
    write_to_stdout(line + "\n");
    return line;
}

}  // namespace

LineEditor::LineEditor() : is_terminal_(isatty(STDIN_FILENO)) {
    if (!is_terminal_) return;
    std::setlocale(LC_CTYPE, "");
    rl_basic_word_break_characters = " \t\n\"'`@$<>=;|&{}()[],.!+-*/%^~?:";
    rl_completion_entry_function = next_completion;
    rl_completion_append_character = '\0';
    using_history();
    stifle_history(kHistoryLines);
    if (const char* chosen = std::getenv("PHP_HISTFILE")) {
        history_path_ = chosen;
    } else if (const char* home = std::getenv("HOME")) {
        history_path_ = fmt::format("{}/.php_history", home);
    }
    // PHP may have written the file in another library's format, and then it is left as it is.
    if (read_history(history_path_.c_str()) != 0 && access(history_path_.c_str(), F_OK) == 0) history_path_.clear();
}

std::optional<std::string> LineEditor::read(const std::string& prompt) const {
    if (!is_terminal_) return read_piped(prompt);
    const std::unique_ptr<char, decltype(&std::free)> line(readline(prompt.c_str()), std::free);
    if (!line) return std::nullopt;
    if (*line) add_history(line.get());
    if (!history_path_.empty()) write_history(history_path_.c_str());
    return line.get();
}

}  // namespace tusk::cli
