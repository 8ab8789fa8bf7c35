// str_replace, substr_replace and strtr.
#include <algorithm>
#include <vector>

#include "ext/standard/bytes.h"
#include "ext/standard/string_replace.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

/// Replaces the parts of `subject` at which `haystack`, which has the same size, holds `needle`.
Str replace_matches(const String& subject, std::string_view haystack, std::string_view needle,
                    std::string_view replacement, int64_t* count) {
    size_t hit = needle.empty() ? kNotFound : find_bytes(haystack, needle);
    if (hit == kNotFound) return subject;
    if (needle.size() == 1 && replacement.size() == 1 && haystack.data() == subject.data()) {
        if (count) *count += static_cast<int64_t>(count_occurrences(haystack, needle));
        return replace_byte(subject, needle[0], replacement[0]);
    }
    StringBuilder out;
    out.reserve(subject.size());
    size_t done = 0;
    for (; hit != kNotFound; hit = find_bytes(haystack, needle, done)) {
        const size_t size = hit - done + replacement.size();
        copy_bytes(copy_bytes(out.reserve(size), {subject.data() + done, hit - done}), replacement);
        out.commit(size);
        done = hit + needle.size();
        if (count) ++*count;
    }
    append_bytes(out, subject.view().substr(done));
    return out.finish();
}

/// Hands out the elements of an array one by one, or the same value each time if it is not an array.
class ValueSupply {
public:
    explicit ValueSupply(const Value& source) : source_(source) {}

    /// Null once an array is used up.
    const Value* next() {
        if (!source_.is_array()) return &source_;
        const Array& array = source_.as_array();
        position_ = array.skip_holes(position_);
        return position_ < array.end_position() ? &array.value_at(position_++).deref() : nullptr;
    }
    Str next_string() {
        const Value* value = next();
        return value ? to_string(*value) : Str(String::empty());
    }

private:
    const Value& source_;
    uint32_t position_ = 0;
};

struct Replacer {
    const Value& search;
    const Value& replace;
    bool ignores_case;
    /// Null if nobody asks.
    int64_t* count = nullptr;

    Str replace_one(const String& subject, const String& needle, const String& replacement) {
        if (!ignores_case) return replace_matches(subject, subject, needle, replacement, count);
        return replace_matches(subject, *ascii_lowercase(subject), *ascii_lowercase(needle), replacement, count);
    }

    Str replace_all(Str subject) {
        if (search.is_string()) return replace_one(*subject, search.as_string(), replace.as_string());
        ValueSupply replacements(replace);
        for (const Value& element : search.as_array().values()) {
            if (subject->is_empty()) break;
            const Str needle = to_string(element);
            subject = replace_one(*subject, *needle, *replacements.next_string());
        }
        return subject;
    }

    Value run(const Value& subject, Reference* count_target) {
        if (search.is_string() && replace.is_array()) {
            throw_argument_type_error(2, "must be of type string when argument #1 ($search) is a string");
        }
        int64_t matches = 0;
        if (count_target) count = &matches;
        Value result;
        if (subject.is_string()) {
            result = replace_all(subject.as_string());
        } else {
            Arr results = Array::make(subject.as_array().size());
            for (auto [key, value] : subject.as_array()) results->add(key, replace_all(to_string(value)));
            result = std::move(results);
        }
        if (count_target) assign(*count_target, matches);
        return result;
    }
};

Str splice(const String& text, Window window, std::string_view replacement) {
    Str result = String::allocate(text.size() - window.size + replacement.size());
    char* out = copy_bytes(result->data(), text.view().substr(0, window.start));
    copy_bytes(copy_bytes(out, replacement), text.view().substr(window.start + window.size));
    return result;
}

Str translate_bytes(const String& text, std::string_view from, std::string_view to) {
    const size_t count = std::min(from.size(), to.size());
    if (count == 0 || (count == 1 && text.view().find(from[0]) == kNotFound)) return text;
    if (count == 1) return replace_byte(text, from[0], to[0]);
    Str result = String::allocate(text.size());
    std::array<char, 256> table;
    for (size_t byte = 0; byte < table.size(); ++byte) table[byte] = static_cast<char>(byte);
    for (size_t i = 0; i < count; ++i) table[static_cast<uint8_t>(from[i])] = to[i];
    std::transform(text.data(), text.data() + text.size(), result->data(), [&](uint8_t byte) { return table[byte]; });
    return result;
}

/// The keys of strtr's array, for finding the longest one that a text starts with.
class Dictionary {
public:
    explicit Dictionary(const Array& pairs) : pairs_(pairs) {
        for (auto [key, value] : pairs) {
            if (key.is_int()) {
                has_int_keys_ = true;
                note(format_int(key.as_int()).view());
            } else if (key.as_string().is_empty()) {
                function_warning("Ignoring replacement of empty string");
            } else {
                note(key.as_string());
            }
        }
    }

    Str translate(const String& text) const {
        StringBuilder out;
        const std::string_view all = text;
        size_t done = 0;
        for (size_t at = 0; (at = next_candidate(all, at)) < all.size();) {
            const auto [size, replacement] = longest_at(all.substr(at));
            if (!replacement) {
                ++at;
                continue;
            }
            append_bytes(out, all.substr(done, at - done));
            replacement->is_string() ? append_bytes(out, replacement->as_string())
                                     : append_as_string(out, *replacement);
            done = at += size;
        }
        if (done == 0) return text;
        out.append(all.substr(done));
        return out.finish();
    }

private:
    static constexpr size_t kSizeClasses = 64;
    /// Comparing so many is cheaper than hashing.
    static constexpr size_t kFewKeys = 6;

    void note(std::string_view key) {
        if (!first_bytes_.has(key.front())) ++first_byte_count_;
        first_bytes_.add(key.front());
        any_first_byte_ = static_cast<signed char>(key.front());
        last_bytes_.add(key.back());
        sizes_[key.size() % kSizeClasses] = true;
        shortest_ = std::min(shortest_, key.size());
        longest_ = std::max(longest_, key.size());
    }

    size_t next_candidate(std::string_view text, size_t from) const {
        if (first_byte_count_ == 1) return scan_until(text, from, [this](auto c) { return c == any_first_byte_; });
        return from + first_bytes_.span(text.substr(from), false);
    }

    std::pair<size_t, const Value*> longest_among_few(std::string_view text) const {
        std::pair<size_t, const Value*> best{0, nullptr};
        for (auto [name, value] : pairs_) {
            const std::string_view key = name.as_string();
            if (key.size() > best.first && key.size() <= text.size() && key.back() == text[key.size() - 1] &&
                std::equal(key.begin(), key.end(), text.begin(), std::equal_to()))
                best = {key.size(), &value};
        }
        return best;
    }

    std::pair<size_t, const Value*> longest_at(std::string_view text) const {
        if (pairs_.end_position() <= kFewKeys && !has_int_keys_) return longest_among_few(text);
        for (size_t size = std::min(longest_, text.size()); size >= shortest_; --size) {
            if (!sizes_[size % kSizeClasses] || !last_bytes_.has(text[size - 1])) continue;
            const std::string_view key = text.substr(0, size);
            int64_t index = 0;
            const Value* found =
                has_int_keys_ && parse_canonical_int(key, index) ? pairs_.find(index) : pairs_.find_name(key);
            if (found) return {size, found};
        }
        return {0, nullptr};
    }

    const Array& pairs_;
    ByteSet first_bytes_;
    size_t first_byte_count_ = 0;
    signed char any_first_byte_ = 0;
    ByteSet last_bytes_;
    std::array<bool, kSizeClasses> sizes_{};
    size_t shortest_ = SIZE_MAX;
    size_t longest_ = 0;
    bool has_int_keys_ = false;
};

}  // namespace

static Value php_str_replace(const Value& search, const Value& replace, const Value& subject, Reference* count) {
    return Replacer{search, replace, false}.run(subject, count);
}

static Value php_str_ireplace(const Value& search, const Value& replace, const Value& subject, Reference* count) {
    return Replacer{search, replace, true}.run(subject, count);
}

static Value php_substr_replace(const Value& string, const Value& replace, const Value& offset, const Value& length) {
    ValueSupply replacements(replace);
    ValueSupply offsets(offset);
    ValueSupply lengths(length);
    const auto replace_in = [&](const Str& text) {
        const Value* start = offsets.next();
        const int64_t from = start ? to_int(*start) : 0;
        const Value* size = length.is_null() ? nullptr : lengths.next();
        const Window window = clamp_window(text->size(), from, size ? std::optional(to_int(*size)) : std::nullopt);
        return splice(*text, window, *replacements.next_string());
    };
    if (string.is_string()) {
        if (offset.is_array() || length.is_array()) {
            throw_argument_type_error(offset.is_array() ? 3 : 4, "cannot be an array when working on a single string");
        }
        return replace_in(string.as_string());
    }
    Arr results = Array::make(string.as_array().size());
    for (auto [key, value] : string.as_array()) results->add(key, replace_in(to_string(value)));
    return results;
}

static Str php_strtr(String& string, const Value& from, String* to) {
    if (!to && !from.is_array()) throw_argument_type_error(2, "must be of type array, string given");
    if (to && from.is_array()) throw_argument_type_error(2, "must be of type string, array given");
    if (string.is_empty()) return string;
    return to ? translate_bytes(string, from.as_string(), *to) : Dictionary(from.as_array()).translate(string);
}

static Str php_str_rot13(String& string) {
    return translate_bytes(string, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
                           "nopqrstuvwxyzabcdefghijklmNOPQRSTUVWXYZABCDEFGHIJKLM");
}

}  // namespace tusk::ext
