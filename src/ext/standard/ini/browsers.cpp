// get_browser, which reads the ini file of the `browscap` setting.
#include <fnmatch.h>

#include <algorithm>

#include "base/ascii.h"
#include "ext/standard/ini/browsers.stub.h"
#include "ext/standard/ini/parser.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/standard/web/superglobals.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

struct Browsers : ExtensionState {
    /// By pattern; null until the file has been read.
    Arr sections;
};

/// Null, after a warning, if there is no usable file.
const Array* browser_sections() {
    Arr& sections = state<Browsers>().sections;
    if (sections) return sections.get();
    const Str path = String::make(ini().get_string("browscap"));
    if (path->is_empty()) {
        function_warning("browscap ini directive not set");
    } else if (const Ref<Stream> file = open_stream(*path, "r")) {
        sections = parse_ini(*file->read_all(), {.mode = IniMode::Raw, .keeps_sections = true, .file = *path});
    }
    return sections.get();
}

/// With a backslash before each of `special`.
std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char c : text) {
        if (special.find(c) != std::string_view::npos) result += '\\';
        result += c;
    }
    return result;
}

std::string as_regex(std::string_view pattern) {
    std::string regex = "~^";
    for (const char c : escaped(ascii::lowercase(pattern), ".\\()~+")) {
        if (c == '*' || c == '?') regex += '.';
        if (c != '?') regex += c;
    }
    return regex + "$~";
}

/// Of the patterns that match, the first that leaves least to its wildcards.
Str best_pattern(const Array& sections, const String& agent) {
    Str best;
    ptrdiff_t most_literals = -1;
    for (const auto& [key, section] : sections) {
        const Str pattern = to_string(key.to_value());
        if (section.is_array() && ascii::equal_ignoring_case(*pattern, agent)) return pattern;
        const ptrdiff_t literals = std::ranges::count_if(pattern->view(), [](char c) { return c != '*' && c != '?'; });
        if (literals <= most_literals || !section.is_array() ||
            fnmatch(escaped(*pattern, "[\\").c_str(), agent.c_str(), FNM_CASEFOLD) != 0)
            continue;
        best = pattern;
        most_literals = literals;
    }
    return best;
}

Value capability(const Value& written) {
    const std::string word = written.is_string() ? ascii::lowercase(written.as_string()) : "";
    if (word == "on" || word == "yes" || word == "true") return intern("1");
    return word == "no" || word == "off" || word == "none" || word == "false" ? Value(String::empty()) : written;
}

Arr capabilities_of(const Array& sections, const String& pattern) {
    Arr all = Array::make();
    all->set_name("browser_name_regex", Value::string(as_regex(pattern)));
    all->set_name("browser_name_pattern", pattern);
    const Value* section = sections.find(Key::of(pattern));
    // Parents may form a circle.
    for (size_t steps = sections.size(); section && section->is_array() && steps > 0; --steps) {
        const Value* parent = nullptr;
        for (const auto& [key, value] : section->as_array()) {
            const Str name = String::make(ascii::lowercase(*to_string(key.to_value())));
            if (*name == "parent" && value.is_string()) parent = sections.find(Key::of(value.as_string()));
            if (!all->contains(Key::of(*name))) all->set(Key::of(*name), capability(value));
        }
        section = parent;
    }
    return all;
}

Str agent_of_request() {
    Str agent = web::find_in_superglobal("_SERVER", "HTTP_USER_AGENT");
    if (!agent) function_warning("HTTP_USER_AGENT variable is not set, cannot determine user agent name");
    return agent;
}

}  // namespace

static Value php_get_browser(String* given_agent, bool as_array) {
    const Array* sections = browser_sections();
    const Str agent = given_agent ? Str(*given_agent) : sections ? agent_of_request() : nullptr;
    if (!sections || !agent) return false;
    Str pattern = best_pattern(*sections, *agent);
    if (!pattern) pattern = intern("Default Browser Capability Settings");
    if (!sections->contains(Key::of(*pattern))) return false;
    const Value capabilities = capabilities_of(*sections, *pattern);
    return as_array ? capabilities : Value(to_object(capabilities));
}

}  // namespace tusk::ext
