// Repeating, padding and breaking strings into lines.
#include <algorithm>

#include "ext/standard/bytes.h"
#include "ext/standard/padding.h"
#include "ext/standard/string_layout.stub.h"
#include "runtime/errors.h"

namespace tusk::ext {

static Str php_str_repeat(String& string, int64_t times) {
    if (times < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (times == 0 || string.is_empty()) return String::empty();
    if (times == 1) return string;
    checked_size(string.size(), times, 32);
    Str result = String::allocate(string.size() * times);
    fill_with(result->data(), result->size(), string);
    return result;
}

static Str php_str_pad(String& string, int64_t length, String& pad_string, int64_t pad_type) {
    if (length <= std::ssize(string)) return string;
    const auto [left, right] = split_padding(length - string.size(), pad_string, pad_type);
    Str result = String::allocate(length);
    fill_with(copy_bytes(fill_with(result->data(), left, pad_string), string), right, pad_string);
    return result;
}

static Str php_chunk_split(String& string, int64_t length, String& separator) {
    if (length < 1) throw_argument_value_error(2, "must be greater than 0");
    const size_t size = length;
    const size_t chunks = std::max<size_t>((string.size() + size - 1) / size, 1);
    Str result = String::allocate(checked_size(chunks, separator.size(), string.size()));
    char* out = result->data();
    for (size_t i = 0; i < chunks; ++i)
        out = copy_bytes(copy_bytes(out, string.view().substr(i * size, size)), separator);
    return result;
}

static Str php_wordwrap(String& string, int64_t width, String& line_break, bool cut_long_words) {
    if (string.is_empty()) return string;
    if (line_break.is_empty()) throw_argument_value_error(3, "must not be empty");
    if (width == 0 && cut_long_words) throw_argument_value_error(4, "cannot be true when argument #2 ($width) is 0");
    const std::string_view text = string;
    // Only in this simple case does PHP notice a break at the very end of the text.
    const size_t break_limit = text.size() + (line_break.size() == 1 && !cut_long_words);
    StringBuilder out;
    out.reserve(text.size());
    size_t line_start = 0;
    size_t last_space = 0;
    const auto end_line = [&](size_t end, size_t next_start) {
        append_bytes(out, text.substr(line_start, end - line_start));
        append_bytes(out, line_break);
        line_start = next_start;
    };
    for (size_t at = 0; at < text.size(); ++at) {
        // Until the line is full, only a break and the last space matter.
        if (width > 0 && at - line_start < static_cast<size_t>(width)) {
            const std::string_view line = text.substr(0, line_start + std::min<size_t>(width, text.size()));
            const size_t stop =
                scan_until(line, at, [first = static_cast<signed char>(line_break[0])](auto c) { return c == first; });
            const size_t space = text.substr(at, stop - at).rfind(' ');
            if (space != kNotFound) last_space = at + space;
            at = stop;
            if (at == text.size()) break;
        }
        const bool is_full = static_cast<int64_t>(at - line_start) >= width;
        if (text[at] == line_break[0] && at + line_break.size() < break_limit &&
            text.substr(at).starts_with(line_break.view())) {
            end_line(at, at + line_break.size());
            at = line_start - 1;
            last_space = line_start;
        } else if (text[at] == ' ') {
            if (is_full) end_line(at, at + 1);
            last_space = at;
        } else if (is_full && line_start < last_space) {
            end_line(last_space, last_space + 1);
            last_space = line_start;
        } else if (is_full && cut_long_words) {
            end_line(at, at);
            last_space = at;
        }
    }
    out.append(text.substr(line_start));
    return out.finish();
}

static Str php_nl2br(String& string, bool use_xhtml) {
    return rewrite_bytes(
        string, [](auto c) { return (c == '\n') | (c == '\r'); },
        [&](StringBuilder& out, size_t at) {
            const size_t size = string[at + 1] == (string[at] == '\n' ? '\r' : '\n') ? 2 : 1;
            out.append(use_xhtml ? "<br />" : "<br>");
            out.append(string.view().substr(at, size));
            return at + size;
        });
}

static bool is_hebrew(char c) { return static_cast<uint8_t>(c) >= 224 && static_cast<uint8_t>(c) <= 250; }
static bool is_blank(char c) { return c == ' ' || c == '\t'; }
static bool is_newline(char c) { return c == '\n' || c == '\r'; }
static bool is_neutral(char c) { return is_blank(c) || (c > ' ' && c < 127 && !ascii::is_alnum(c)); }

/// The whole text from right to left, with the runs of other scripts kept in their own order.
static std::string to_visual_order(std::string_view text) {
    static constexpr std::string_view kMirrored = "()[]<>\\/{}";
    std::string visual;
    size_t start = 0;
    size_t last = 0;
    bool in_hebrew = is_hebrew(text[0]);
    do {
        const auto continues = [&](char c) {
            return in_hebrew == (is_hebrew(c) || c == '\n' || (in_hebrew && is_neutral(c)));
        };
        while (last + 1 < text.size() && continues(text[last + 1])) ++last;
        if (in_hebrew) {
            for (const char c : text.substr(start, last + 1 - start)) {
                const size_t mirror = kMirrored.find(c);
                visual += mirror == kNotFound ? c : kMirrored[mirror ^ 1];
            }
        } else {
            while (last > start && is_neutral(text[last]) && text[last] != '/' && text[last] != '-') --last;
            for (size_t i = last + 1; i > start; --i) visual += text[i - 1];
        }
        start = last + 1;
        in_hebrew = !in_hebrew;
    } while (last + 1 < text.size());
    std::reverse(visual.begin(), visual.end());
    return visual;
}

static Str php_hebrev(String& string, int64_t max_chars_per_line) {
    if (string.is_empty()) return string;
    std::string visual = to_visual_order(string);
    StringBuilder out;
    // The first line is at the end.
    for (size_t last = visual.size() - 1;;) {
        size_t begin = last;
        int64_t count = 0;
        while ((max_chars_per_line <= 0 || count < max_chars_per_line) && begin > 0) {
            ++count;
            if (!is_newline(visual[--begin])) continue;
            for (; begin > 0 && is_newline(visual[begin - 1]); --begin) ++count;
            break;
        }
        if (max_chars_per_line >= 0 && count >= max_chars_per_line) {
            const size_t gap = std::string_view(visual).substr(begin, count).find_first_of(" \t\r\n");
            if (gap != kNotFound) begin += gap;
        }
        if (is_blank(visual[begin])) visual[begin] = '\n';
        const std::string_view line = std::string_view(visual).substr(begin, last + 1 - begin);
        const size_t newlines = ByteSet("\r\n").span(line);
        out.append(line.substr(newlines));
        out.append(line.substr(0, newlines));
        if (begin == 0) return out.finish();
        last = begin - 1;
    }
}

}  // namespace tusk::ext
