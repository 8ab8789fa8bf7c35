// The command line of `tusk`, which is that of `php`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "inspect/stage.h"
#include "server/settings.h"

namespace tusk::cli {

enum class Action : uint8_t {
    Run,
    RunCode,
    ProcessLines,
    Interact,
    Lint,
    Highlight,
    Strip,
    Dump,
    Explore,
    Serve,
    // These run no script.
    Help,
    Version,
    Modules,
    Info,
    IniFiles,
    IniChanges,
    ReflectFunction,
    ReflectClass,
    ReflectExtension,
    ReflectZendExtension,
    ExtensionInfo,
    ClearCache,
};

struct Options {
    Action action = Action::Run;
    /// Nothing for standard input.
    std::optional<std::string> file;
    /// Of `-r` or `-R`.
    std::optional<std::string> code;
    std::optional<std::string> begin_code;
    std::optional<std::string> end_code;
    /// What `--rf` and the like ask about.
    std::string subject;
    /// What follows the script, or for `-l` the other files.
    std::vector<std::string> arguments;
    bool hides_arguments = false;
    int64_t runs = 1;

    inspect::Stage stage = inspect::Stage::Bytecode;
    std::optional<inspect::Format> format;
    /// Where the profile goes.
    std::optional<std::string> profile;

    server::Settings server;

    /// Each `-d`, as written.
    std::vector<std::string> settings;
    std::optional<std::string> ini_path;
    bool ignores_ini_files = false;

    /// Why the words cannot be read as options, or empty.
    std::string syntax_error;
    /// Why the options do not go together, or empty.
    std::string conflict;
};

/// `words` does not include the program's name.
Options parse_options(std::span<const char* const> words);

std::string_view usage();

}  // namespace tusk::cli
