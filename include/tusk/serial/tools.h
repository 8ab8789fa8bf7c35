// Whole operations on serialized data. Each throws Error for input it refuses. See docs/tusk-serial.md.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/serial/stream.h"

namespace tusk::serial {

/// Gives the offset at which the data ended. `progress` hears the offset after every few megabytes.
size_t check(std::string_view input, const Options& options = {}, const std::function<void(size_t)>& progress = {});

std::string show_tree(std::string_view input, const Options& options = {});
/// The graph in Graphviz's language.
std::string show_dot(std::string_view input, const Options& options = {});
/// The classes and enums that are named, those in `C:` payloads too: sorted, each once.
std::vector<std::string> list_classes(std::string_view input, const Options& options = {});

std::string to_json(std::string_view input, const Options& options = {});
std::string from_json(std::string_view json, const Options& options = {});

/// Something that was changed, or left alone, at an offset of the input.
struct Note {
    size_t offset;
    std::string message;
};

struct Rewritten {
    std::string bytes;
    std::vector<Note> notes;
};

/// Mends lengths and mangled names, with a note for each change.
Rewritten repair(std::string_view input, const Options& options = {});

struct Substitution {
    std::string_view old_text;
    std::string_view new_text;
};

/// Replaces in string values, and in the serialized data nested in them.
Rewritten replace(std::string_view input, const Substitution& substitution, const Options& options = {});

/// The two ends of a streamed dump.
struct SqlStreams {
    /// Fills up to `size` bytes and gives their count, which is 0 only at the end.
    std::function<size_t(char* buffer, size_t size)> read;
    std::function<void(std::string_view bytes)> write;
    std::function<void(size_t line, std::string_view message)> report;
};

/// Replaces in every string literal of a MySQL or MariaDB dump.
/// Gives the number of literals that were left alone because they hold broken serialized data.
size_t replace_in_sql(const SqlStreams& streams, const Substitution& substitution, const Options& options = {});

}  // namespace tusk::serial
