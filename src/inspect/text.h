// Users' text in the formats that the tools write. Bytes that are not UTF-8 become U+FFFD, except in `quote`.
#pragma once

#include <string>
#include <string_view>

#include "inspect/stage.h"

namespace tusk::inspect {

/// In double quotes and printable ASCII, with PHP's escapes; cut after `most` bytes.
std::string quote(std::string_view text, size_t most = SIZE_MAX);
/// With its quotes. It has no `<`, so it is also safe in an HTML script element.
std::string json_string(std::string_view text);
/// For a quoted Graphviz label. Each line is justified to the left if `left`.
std::string dot_text(std::string_view text, bool left = false);
/// For XML and HTML, in elements and attributes.
std::string markup_text(std::string_view text);

/// A JSON array of `convert(item)`, with `gap` after each comma.
template <class Items, class Convert>
std::string json_array(const Items& items, Convert convert, std::string_view gap = "\n") {
    std::string text = "[";
    for (const auto& item : items) {
        if (text.size() > 1) text.append(",").append(gap);
        text += convert(item);
    }
    return text + ']';
}

}  // namespace tusk::inspect
