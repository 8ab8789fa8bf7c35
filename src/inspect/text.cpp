#include "inspect/text.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace tusk::inspect {
namespace {

std::string encode(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string valid_utf8(std::string_view text) { return nlohmann::json::parse(encode(text)).get<std::string>(); }

bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }

}  // namespace

std::string quote(std::string_view text, size_t most) {
    std::string quoted = "\"";
    for (const char c : text.substr(0, most)) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '\n') {
            quoted += "\\n";
        } else if (byte < ' ' || byte > '~') {
            quoted += fmt::format("\\x{:02x}", byte);
        } else {
            if (c == '"' || c == '\\') quoted += '\\';
            quoted += c;
        }
    }
    return quoted + (text.size() > most ? "\"..." : "\"");
}

std::string json_string(std::string_view text) {
    std::string result;
    for (const char c : encode(text)) c == '<' ? result += "\\u003c" : result += c;
    return result;
}

std::string dot_text(std::string_view text, bool left) {
    std::string result;
    for (const char c : valid_utf8(text)) {
        if (c == '\n') {
            result += left ? "\\l" : "\\n";
        } else if (c == '&') {
            result += "&amp;";  // Graphviz reads entities in every label
        } else {
            if (c == '"' || c == '\\') result += '\\';
            result += is_control(c) ? ' ' : c;
        }
    }
    return result;
}

std::string markup_text(std::string_view text) {
    std::string result;
    for (const char c : valid_utf8(text)) {
        const bool is_special = c == '<' || c == '>' || c == '&' || c == '"' || c == '\'';
        is_special ? result += fmt::format("&#{};", int{c}) : result += is_control(c) ? ' ' : c;
    }
    return result;
}

}  // namespace tusk::inspect
