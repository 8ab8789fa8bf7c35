#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "tusk/serial/tools.h"

namespace tusk::serial {

enum class Command : uint8_t { Help, Check, Show, Classes, ToJson, FromJson, Repair, Replace };

struct Arguments {
    Command command = Command::Help;
    Options options;
    Substitution substitution;
    bool dot = false;
    bool sql = false;
    std::string path = "-";
};

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::string_view usage();

/// Reads the words after the program's name. Throws UsageError.
Arguments parse_arguments(std::span<char* const> words);

}  // namespace tusk::serial
