#include "runner/phpt.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <cctype>
#include <memory>
#include <stdexcept>
#include <utility>

namespace tusk::runner {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kKnownSections[] = {"TEST", "INI", "ARGS", "STDIN", "FILE", "EXPECT", "EXPECTF"};

/// The name in a `--NAME--` line, or nothing for any other line.
std::string section_name(std::string_view line) {
    line = line.substr(0, line.find_first_of("\r\n"));
    if (line.size() < 5 || !line.starts_with("--") || !line.ends_with("--")) return {};
    const std::string_view name = line.substr(2, line.size() - 4);
    const bool is_name =
        std::all_of(name.begin(), name.end(), [](char c) { return (c >= 'A' && c <= 'Z') || c == '_'; });
    return std::string(is_name ? name : "");
}

const char* placeholder_pattern(char letter) {
    switch (letter) {
        case 'e': return "/";
        case 's': return R"([^\r\n]+)";
        case 'S': return R"([^\r\n]*)";
        case 'a': return ".+?";
        case 'A': return ".*?";
        case 'w': return R"(\s*)";
        case 'i': return R"([+-]?\d+)";
        case 'd': return R"(\d+)";
        case 'x': return "[0-9a-fA-F]+";
        case 'f': return R"([+-]?(?:\d+|(?=\.\d))(?:\.\d+)?(?:[Ee][+-]?\d+)?)";
        case 'c': return ".";
        case '0': return R"(\x00)";
        default: return nullptr;
    }
}

std::string to_regex(std::string_view format) {
    std::string regex;
    for (size_t i = 0; i < format.size(); ++i) {
        const char letter = format[i] == '%' && i + 1 < format.size() ? format[i + 1] : ' ';
        const size_t regex_end = letter == 'r' ? format.find("%r", i + 2) : std::string_view::npos;
        if (regex_end != std::string_view::npos) {
            regex.append("(?:").append(format.substr(i + 2, regex_end - i - 2)).append(")");
            i = regex_end + 1;
        } else if (const char* pattern = placeholder_pattern(letter)) {
            regex += pattern;
            ++i;
        } else {
            if (std::ispunct(static_cast<unsigned char>(format[i]))) regex += '\\';
            regex += format[i];
        }
    }
    return regex;
}

}  // namespace

Sections parse_sections(std::string_view text) {
    Sections sections;
    std::string* current = nullptr;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(line.size());
        if (const std::string name = section_name(line); !name.empty()) {
            if (std::count(std::begin(kKnownSections), std::end(kKnownSections), name) == 0) {
                throw std::runtime_error("unknown section --" + name + "--");
            }
            current = &sections[name];
        } else if (current != nullptr) {
            *current += line;
        }
    }
    if (!sections.contains("FILE") || sections.contains("EXPECT") == sections.contains("EXPECTF")) {
        throw std::runtime_error("a test needs --FILE-- and one of --EXPECT-- and --EXPECTF--");
    }
    return sections;
}

std::vector<std::string> split_arguments(std::string_view text) {
    std::vector<std::string> words;
    bool in_word = false;
    char quote = 0;
    for (const char c : text) {
        if (quote == 0 && std::isspace(static_cast<unsigned char>(c))) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        if (c == quote) {
            quote = 0;
        } else if (quote == 0 && (c == '"' || c == '\'')) {
            quote = c;
        } else {
            words.back() += c;
        }
    }
    return words;
}

std::string normalise(std::string_view text) {
    constexpr std::string_view kBlank = " \t\n\r\v\0"sv;
    text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
    text = text.substr(0, text.find_last_not_of(kBlank) + 1);
    std::string result;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i, 2) != "\r\n") result += text[i];
    }
    return result;
}

bool matches_format(std::string_view format, std::string_view text) {
    const std::string regex = to_regex(format);
    int error = 0;
    size_t error_offset = 0;
    const std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code(
        pcre2_compile(reinterpret_cast<PCRE2_SPTR>(regex.data()), regex.size(),
                      PCRE2_DOTALL | PCRE2_ANCHORED | PCRE2_ENDANCHORED, &error, &error_offset, nullptr),
        pcre2_code_free);
    if (!code) throw std::runtime_error("--EXPECTF-- is too long, or holds a bad %r pattern");
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(pcre2_match_data_create(1, nullptr),
                                                                                    pcre2_match_data_free);
    return pcre2_match(code.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), 0, 0, match.get(),
                       nullptr) >= 0;
}

}  // namespace tusk::runner
