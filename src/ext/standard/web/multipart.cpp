#include "ext/standard/web/multipart.h"

#include <algorithm>
#include <cstring>

#include "base/ascii.h"

namespace tusk::ext::web {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kLongestBoundary = 5116;

bool is_quote(char c) { return c == '"' || c == '\''; }

std::string_view without_leading_space(std::string_view text) {
    while (!text.empty() && ascii::is_space(text.front())) text.remove_prefix(1);
    return text;
}

/// Takes the text up to the next `stop` that is not in quotes.
std::string_view take_word(std::string_view& text, char stop) {
    size_t end = 0;
    for (char quote = 0; end < text.size() && (quote || text[end] != stop); ++end) {
        if (!quote) {
            quote = is_quote(text[end]) ? text[end] : '\0';
        } else if (text[end] == quote) {
            quote = 0;
        } else if (text[end] == '\\' && end + 1 < text.size() && text[end + 1] == quote) {
            ++end;
        }
    }
    const std::string_view word = text.substr(0, end);
    text.remove_prefix(std::min(text.find_first_not_of(stop, end), text.size()));
    return word;
}

/// A backslash escapes only itself and the quote, since browsers have sent Windows paths as they are.
std::string unquote(std::string_view text) {
    text = without_leading_space(text);
    const char quote = !text.empty() && is_quote(text.front()) ? text.front() : '\0';
    std::string value;
    for (size_t at = quote ? 1 : 0; at < text.size(); ++at) {
        if (quote ? text[at] == quote : ascii::is_space(text[at])) break;
        if (text[at] == '\\' && at + 1 < text.size() && (text[at + 1] == '\\' || text[at + 1] == quote)) ++at;
        value += text[at];
    }
    return value;
}

void read_disposition(std::string_view text, Part& part) {
    while (!(text = without_leading_space(text)).empty()) {
        std::string_view parameter = take_word(text, ';');
        if (parameter.find('=') == kNowhere) continue;
        const std::string_view key = take_word(parameter, '=');
        if (ascii::equal_ignoring_case(key, "name")) part.name = unquote(parameter);
        if (ascii::equal_ignoring_case(key, "filename")) part.file_name = unquote(parameter);
    }
}

}  // namespace

Boundary Boundary::in(std::string_view content_type) {
    const size_t equals = content_type.find('=', ascii::lowercase(content_type).find("boundary"));
    if (equals == kNowhere) return {"", "Missing boundary in multipart/form-data POST data"};
    std::string_view text = content_type.substr(equals + 1);
    if (text.starts_with('"')) {
        const size_t end = text.find('"', 1);
        if (end == kNowhere) return {"", "Invalid boundary in multipart/form-data POST data"};
        text = text.substr(1, end - 1);
    } else {
        text = text.substr(0, text.find_first_of(",;"));
    }
    if (text.size() > kLongestBoundary) return {"", "Boundary too large in multipart/form-data POST data"};
    return {text, ""};
}

MultipartReader::MultipartReader(std::string_view body, std::string_view boundary) : rest_(body), delimiter_("\n--") {
    delimiter_ += boundary;
}

std::optional<Part> MultipartReader::next() {
    while (skip_to_boundary()) {
        const Headers headers = read_headers();
        if (!headers.disposition) continue;
        Part part;
        read_disposition(*headers.disposition, part);
        if (headers.type) part.content_type = headers.type->substr(0, headers.type->find(';'));
        read_contents(part);
        return part;
    }
    return std::nullopt;
}

std::optional<std::string_view> MultipartReader::read_line() {
    const size_t end = rest_.find('\n');
    if (end == kNowhere) return std::nullopt;
    std::string_view line = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line.substr(0, line.find('\0'));
}

bool MultipartReader::skip_to_boundary() {
    while (const std::optional<std::string_view> line = read_line()) {
        if (*line == std::string_view(delimiter_).substr(1)) return true;
    }
    return false;
}

MultipartReader::Headers MultipartReader::read_headers() {
    Headers headers;
    // The header that a line without a name continues, if it is one that matters.
    std::optional<std::string>* current = nullptr;
    for (auto line = read_line(); line && !line->empty(); line = read_line()) {
        const size_t colon = ascii::is_space(line->front()) ? kNowhere : line->find(':');
        if (colon == kNowhere) {
            if (current) **current += *line;
            continue;
        }
        const auto is = [&](std::string_view name) { return ascii::equal_ignoring_case(line->substr(0, colon), name); };
        current = is("Content-Disposition") ? &headers.disposition : is("Content-Type") ? &headers.type : nullptr;
        if (current && *current) current = nullptr;
        if (current) *current = without_leading_space(line->substr(colon + 1));
    }
    return headers;
}

void MultipartReader::read_contents(Part& part) {
    const void* end =
        rest_.empty() ? nullptr : memmem(rest_.data(), rest_.size(), delimiter_.data(), delimiter_.size());
    part.is_whole = end != nullptr;
    part.contents = end ? std::string_view(rest_.data(), static_cast<const char*>(end)) : rest_;
    rest_.remove_prefix(part.contents.size());
    if (part.is_whole && part.contents.ends_with('\r')) part.contents.remove_suffix(1);
}

}  // namespace tusk::ext::web
