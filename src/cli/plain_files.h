#pragma once

#include <fstream>
#include <sstream>

#include "runtime/ini.h"
#include "runtime/source_files.h"

namespace tusk::ext {

inline void open_standard_streams() {}

inline Str resolve_plain_file(const String& name) {
    char path[4096];
    const bool found = realpath(name.c_str(), path) || realpath(String::concat("/usr/share/php/", name)->c_str(), path);
    return found ? String::make(path) : nullptr;
}

inline SourceFiles source_files() {
    return {resolve_plain_file, [](const String& name) -> std::optional<SourceFile> {
                const Str path = resolve_plain_file(name);
                if (!path) return std::nullopt;
                std::ostringstream text;
                text << std::ifstream(path->c_str()).rdbuf();
                return SourceFile{path, String::make(text.str())};
            }};
}

}  // namespace tusk::ext
