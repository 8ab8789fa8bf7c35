#include <gnu/libc-version.h>

#include <algorithm>

#include "base/ascii.h"
#include "ext/iconv/iconv.stub.h"
#include "ext/iconv/transcode.h"
#include "ext/standard/utf8.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

constexpr const char* kWide = "UCS-4LE";
constexpr std::string_view kSettings[] = {"input_encoding", "output_encoding", "internal_encoding"};

/// Nothing after a diagnostic.
std::optional<std::u32string> characters_of(const String& text, const std::optional<std::string>& charset) {
    const Str wide = charset ? transcode(text, *charset, kWide) : nullptr;
    if (!wide) return std::nullopt;
    std::u32string characters(wide->size() / sizeof(char32_t), 0);
    std::memcpy(characters.data(), wide->data(), wide->size());
    return characters;
}

const std::string_view* find_setting(std::string_view type) {
    const auto* found = std::find_if(std::begin(kSettings), std::end(kSettings),
                                     [&](std::string_view name) { return ascii::equal_ignoring_case(name, type); });
    return found == std::end(kSettings) ? nullptr : found;
}

}  // namespace

static Value constant_ICONV_VERSION() { return Value::string(gnu_get_libc_version()); }

static Value php_iconv(String& from, String& to, String& text) {
    if (!check_charset_name(from) || !check_charset_name(to)) return false;
    const Str result = transcode(text, from.c_str(), to.c_str());
    return result ? Value(result) : Value(false);
}

static Value php_iconv_strlen(String& text, String* encoding) {
    const std::optional<std::string> charset = charset_argument(encoding);
    if (charset && ascii::equal_ignoring_case(*charset, "UTF-8") && utf8::is_valid(text)) {
        return text.size() - std::count_if(text.view().begin(), text.view().end(), utf8::is_continuation);
    }
    const auto characters = characters_of(text, charset);
    return characters ? Value(characters->size()) : Value(false);
}

static Value php_iconv_substr(String& text, int64_t offset, std::optional<int64_t> length, String* encoding) {
    const std::optional<std::string> charset = charset_argument(encoding);
    const auto characters = characters_of(text, charset);
    if (!charset || !characters) return false;
    const int64_t size = std::ssize(*characters);
    const int64_t start = std::clamp<int64_t>(offset < 0 ? offset + size : offset, 0, size);
    const int64_t wanted = length.value_or(size);
    const int64_t count = std::clamp<int64_t>(wanted < 0 ? size - start + wanted : wanted, 0, size - start);
    const Str part = transcode({reinterpret_cast<const char*>(characters->data() + start), count * sizeof(char32_t)},
                               kWide, *charset);
    return part ? Value(part) : Value(false);
}

static Value php_iconv_strpos(String& haystack, String& needle, int64_t offset, String* encoding) {
    const std::optional<std::string> charset = charset_argument(encoding);
    if (needle.is_empty() && offset >= 0) return false;
    const auto text = characters_of(haystack, charset);
    const auto wanted = text ? characters_of(needle, charset) : std::nullopt;
    if (!text || !wanted) return false;
    if (offset < 0) offset += std::ssize(*text);
    if (offset < 0 || offset > std::ssize(*text)) {
        throw_argument_value_error(3, "must be contained in argument #1 ($haystack)");
    }
    return wanted->empty() ? Value(false) : position_or_false(text->find(*wanted, offset));
}

static Value php_iconv_strrpos(String& haystack, String& needle, String* encoding) {
    if (needle.is_empty()) return false;
    const std::optional<std::string> charset = charset_argument(encoding);
    const auto text = characters_of(haystack, charset);
    const auto wanted = text ? characters_of(needle, charset) : std::nullopt;
    return text && wanted ? position_or_false(text->rfind(*wanted)) : Value(false);
}

static bool php_iconv_set_encoding(String& type, String& encoding) {
    const std::string_view* setting = find_setting(type);
    if (!check_charset_name(encoding) || !setting) return false;
    function_deprecated("Use of iconv.{} is deprecated", *setting);
    return ini().set(fmt::format("iconv.{}", *setting), encoding);
}

static Value php_iconv_get_encoding(String& type) {
    if (const std::string_view* setting = find_setting(type)) return Value::string(configured_charset(*setting));
    if (!ascii::equal_ignoring_case(type, "all")) return false;
    Arr all = Array::make();
    for (const std::string_view setting : kSettings) all->set_name(setting, Value::string(configured_charset(setting)));
    return all;
}

}  // namespace tusk::ext
