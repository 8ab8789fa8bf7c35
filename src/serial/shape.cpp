#include "serial/shape.h"

#include "base/ascii.h"
#include "tusk/serial/reader.h"

namespace tusk::serial {
namespace {

size_t opener_length(std::string_view bytes, std::string_view tags, std::string_view suffix) {
    if (bytes.size() < 5 || bytes[1] != ':' || tags.find(bytes[0]) == std::string_view::npos) return 0;
    size_t end = 2;
    while (end < bytes.size() && ascii::is_digit(bytes[end])) ++end;
    return end > 2 && bytes.substr(end).starts_with(suffix) ? end + suffix.size() : 0;
}

}  // namespace

bool has_byte_order_mark(std::string_view bytes) {
    return bytes.starts_with("\xEF\xBB\xBF") || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

size_t quote_opener_length(std::string_view bytes, std::string_view tags) { return opener_length(bytes, tags, ":\""); }

bool starts_like_container(std::string_view bytes) {
    return opener_length(bytes, "a", ":{") != 0 || quote_opener_length(bytes, "OC") != 0;
}

bool starts_like_value(std::string_view bytes) {
    Token token;
    return starts_like_container(bytes) || quote_opener_length(bytes, "sSE") != 0 || Reader(bytes).read(token);
}

bool starts_like_session(std::string_view bytes) {
    constexpr size_t kLongestName = 256;
    const size_t bar = bytes.substr(0, kLongestName).find('|');
    return bar != std::string_view::npos && bytes.substr(0, bar).find_first_of("\" \n") == std::string_view::npos &&
           starts_like_value(bytes.substr(bar + 1));
}

bool may_hold_values(std::string_view payload) {
    for (size_t i = 0; i < payload.size(); ++i) {
        if (starts_like_value(payload.substr(i))) return true;
    }
    return false;
}

}  // namespace tusk::serial
