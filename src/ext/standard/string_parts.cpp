// Cutting strings apart and joining them.
#include "ext/standard/bytes.h"
#include "ext/standard/string_parts.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

template <bool kLeft, bool kRight, class Test>
Str trim_while(const String& text, Test is_trimmed) {
    std::string_view rest = text;
    while (kLeft && !rest.empty() && is_trimmed(rest.front())) rest.remove_prefix(1);
    while (kRight && !rest.empty() && is_trimmed(rest.back())) rest.remove_suffix(1);
    return share_or_copy(text, rest);
}

template <bool kLeft, bool kRight>
Str trim(const String& text, std::string_view characters) {
    static constexpr std::string_view kDefault(" \n\r\t\v\0", 6);
    static constexpr ByteSet kWhitespace(kDefault);
    if (characters == kDefault) return trim_while<kLeft, kRight>(text, [](char c) { return kWhitespace.has(c); });
    if (characters.size() == 1) return trim_while<kLeft, kRight>(text, [&](char c) { return c == characters[0]; });
    const ByteSet set = ByteSet::with_ranges(characters);
    return trim_while<kLeft, kRight>(text, [&](char c) { return set.has(c); });
}

Str join_converting(std::string_view separator, const Array& pieces) {
    StringBuilder out;
    std::string_view before;
    for (const Value& piece : pieces.values()) {
        out.append(std::exchange(before, separator));
        append_as_string(out, piece);
    }
    return out.finish();
}

Str join(std::string_view separator, const Array& pieces) {
    if (pieces.is_empty()) return String::empty();
    if (pieces.size() == 1) return to_string(*pieces.values());
    size_t size = 0;
    for (const Value& piece : pieces.values()) {
        if (!piece.is_string()) return join_converting(separator, pieces);
        size += piece.as_string().size();
    }
    Str result = String::allocate(checked_size(pieces.size() - 1, separator.size(), size));
    char* out = result->data();
    std::string_view before;
    for (const Value& piece : pieces.values()) {
        out = copy_bytes(copy_bytes(out, std::exchange(before, separator)), piece.as_string());
    }
    return result;
}

struct Tokenizer : ExtensionState {
    Str text;
    size_t position = 0;
};

}  // namespace

static Str php_substr(String& string, int64_t offset, std::optional<int64_t> length) {
    return share_or_copy(string, clamp_window(string.size(), offset, length).of(string));
}

static Str php_trim(String& string, String& characters) { return trim<true, true>(string, characters); }
static Str php_ltrim(String& string, String& characters) { return trim<true, false>(string, characters); }
static Str php_rtrim(String& string, String& characters) { return trim<false, true>(string, characters); }

static Arr php_explode(String& separator, String& string, int64_t limit) {
    if (separator.is_empty()) throw_argument_value_error(1, "must not be empty");
    const std::string_view text = string;
    size_t count = limit == 0 ? 1 : limit;
    // A small limit must not cost a look at the whole text.
    constexpr size_t kFewPieces = 4;
    if (count > kFewPieces) {
        const size_t available = count_occurrences(text, separator) + 1;
        count = limit < 0 ? available - std::min<size_t>(available, magnitude_of(limit)) : std::min(count, available);
    }
    Arr pieces = Array::make(count);
    for (size_t done = 0; pieces->size() < count;) {
        const bool takes_rest = limit >= 0 && pieces->size() + 1 == count;
        const size_t hit = takes_rest ? kNotFound : find_bytes(text, separator, done);
        pieces->fill(share_or_copy(string, text.substr(done, hit - done)));
        if (hit == kNotFound) break;
        done = hit + separator.size();
    }
    return pieces;
}

static Str php_implode(const Value& separator, const Array* array) {
    if (array && separator.is_array()) throw_argument_type_error(1, "must be of type string, array given");
    if (array) return join(separator.as_string(), *array);
    if (!separator.is_array()) {
        throw_type_error(
            "{}(): If argument #1 ($separator) is of type string, argument #2 ($array) must be of type array, null "
            "given",
            running_function_name());
    }
    return join("", separator.as_array());
}

static Arr php_str_split(String& string, int64_t length) {
    if (length < 1) throw_argument_value_error(2, "must be greater than 0");
    const size_t size = length;
    Arr pieces = Array::make((string.size() + size - 1) / size);
    for (size_t at = 0; at < string.size(); at += size)
        pieces->fill(share_or_copy(string, string.view().substr(at, size)));
    return pieces;
}

static Value php_strtok(String& string, String* token) {
    auto& tokenizer = state<Tokenizer>();
    if (token) {
        tokenizer.text = string;
        tokenizer.position = 0;
    }
    if (!tokenizer.text) function_warning("Both arguments must be provided when starting tokenization");
    if (!tokenizer.text || tokenizer.position >= tokenizer.text->size()) return false;
    const ByteSet separators(token ? *token : string);
    const std::string_view text = *tokenizer.text;
    const size_t start = tokenizer.position + separators.span(text.substr(tokenizer.position));
    const size_t size = separators.span(text.substr(start), false);
    tokenizer.position = start + size + 1;
    if (size > 0) return Value::string(text.substr(start, size));
    tokenizer.text = nullptr;
    return false;
}

}  // namespace tusk::ext
