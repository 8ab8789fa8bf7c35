#include "ext/phar/hooks.h"

#include <algorithm>

#include "ext/phar/formats.h"
#include "ext/phar/registry.h"
#include "runtime/ini.h"

namespace tusk::ext::phar {
namespace {

bool is_relative(const String& path) { return !path.is_empty() && path[0] != '/' && scheme_of(path).empty(); }

bool is_intercepted(std::string_view function) {
    constexpr std::string_view kNames[] = {
        "fopen",         "file_get_contents", "readfile",  "opendir",  "stat",        "lstat",
        "file_exists",   "is_file",           "is_dir",    "is_link",  "is_readable", "is_writable",
        "is_executable", "fileperms",         "fileinode", "filesize", "fileowner",   "filegroup",
        "fileatime",     "filemtime",         "filectime", "filetype"};
    return std::ranges::count(kNames, function) > 0;
}

bool is_on(std::string_view value) {
    const std::string word = ascii::lowercase(value);
    return word == "on" || word == "yes" || word == "true" || std::strtol(word.c_str(), nullptr, 10) != 0;
}

}  // namespace

Str script_in(std::string_view path, Str text) {
    if (path.find(".phar") == std::string_view::npos || !scheme_of(path).empty() || !is_packed(*text)) return text;
    try {
        const ArchivePtr archive = open_archive(path);
        require_executable(*archive);
        return String::make(archive->stub);
    } catch (const Failure& failure) {
        // What could not be verified must not run, and a stub can show through an uncompressed archive.
        if (!find_archive(path)) throw_exception("PharException", "{}", failure.message);
        warn_about_path(fmt::format("{}{}/{}", kScheme, path, kStubName), "Failed to open stream: " + failure.message);
        return text;
    }
}

Str find_included_entry(const String& name) {
    const std::optional<std::string>& directory = state<Registry>().working_directory;
    if (!directory || directory->empty() || !is_relative(name)) return nullptr;
    const ArchivePtr archive = running_archive();
    const std::string entry = entry_name(fmt::format("{}/{}", *directory, name));
    return archive && archive->find(entry) ? String::make(url_of(*archive, entry)) : nullptr;
}

Str intercepted_path(const String& path) {
    const Registry& registry = state<Registry>();
    const ArchivePtr archive = registry.intercepts && is_relative(path) ? running_archive() : nullptr;
    if (!archive || !is_intercepted(running_function_name())) return nullptr;
    for (const std::string& directory : {registry.working_directory.value_or(""), std::string()}) {
        const std::string entry = entry_name(fmt::format("{}/{}", directory, path));
        if (archive->find(entry) || archive->has_directory(entry)) return String::make(url_of(*archive, entry));
    }
    return running_function_name() == "opendir" ? String::make(url_of(*archive, entry_name(path))) : nullptr;
}

bool accept_setting(std::string_view name, std::string_view value) {
    return is_on(value) || !is_on(ini().get_configured(name).value_or("1"));
}

}  // namespace tusk::ext::phar
