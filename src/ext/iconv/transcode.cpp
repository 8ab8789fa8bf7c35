#include "ext/iconv/transcode.h"

#include "ext/standard/converter.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

namespace tusk::ext {

IconvError transcode(std::string_view text, const std::string& from, const std::string& to, StringBuilder& out) {
    Converter converter(from.c_str(), to.c_str(), std::nothrow);
    if (!converter.is_open()) return IconvError::WrongCharset;
    const bool skips_illegal = to.ends_with("//IGNORE") || to.ends_with("//IGNORE//TRANSLIT");
    while (!(text = converter.convert(text, out)).empty()) {
        if (converter.needs_more_input()) return IconvError::IncompleteCharacter;
        if (!skips_illegal) return IconvError::IllegalCharacter;
        // The C library skips by itself, but stops now and then to say so.
        const size_t left = text.size();
        text = converter.convert(text, out);
        if (text.size() == left && !converter.needs_more_input()) text.remove_prefix(1);
    }
    converter.finish(out);
    return IconvError::None;
}

bool check_iconv(IconvError error, std::string_view from, std::string_view to) {
    if (error == IconvError::WrongCharset) {
        function_warning(R"(Wrong encoding, conversion from "{}" to "{}" is not allowed)", from, to);
    } else if (error == IconvError::IllegalCharacter) {
        function_notice("Detected an illegal character in input string");
    } else if (error == IconvError::IncompleteCharacter) {
        function_notice("Detected an incomplete multibyte character in input string");
    } else if (error == IconvError::Malformed) {
        function_warning("Malformed string");
    }
    return error == IconvError::None;
}

Str transcode(std::string_view text, const std::string& from, const std::string& to) {
    StringBuilder out;
    return check_iconv(transcode(text, from, to, out), from, to) ? out.finish() : nullptr;
}

bool check_charset_name(std::string_view name) {
    constexpr size_t kLimit = 64;
    if (name.size() < kLimit) return true;
    function_warning("Encoding parameter exceeds the maximum allowed length of {} characters", kLimit);
    return false;
}

std::string configured_charset(std::string_view type) {
    std::string_view name = ini().get_string(fmt::format("iconv.{}", type));
    if (name.empty()) name = ini().get_string(type);
    if (name.empty()) name = ini().get_string("default_charset");
    return std::string(name.empty() ? "UTF-8" : name);
}

std::optional<std::string> charset_argument(const String* name) {
    if (!name) return configured_charset("internal_encoding");
    if (!check_charset_name(*name)) return std::nullopt;
    return name->c_str();
}

}  // namespace tusk::ext
