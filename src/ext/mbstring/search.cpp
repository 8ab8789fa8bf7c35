// Finding text by characters.
#include "ext/mbstring/case.h"
#include "ext/mbstring/search.stub.h"
#include "ext/mbstring/settings.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

struct Search {
    bool backwards;
    bool ignores_case;

    /// In characters.
    size_t find(const String& haystack, const String& needle, int64_t offset, const Encoding& encoding) const {
        const auto prepare = [&](const String& bytes) {
            return ignores_case ? fold_case_simply(*encoding.decode(bytes)) : encoding.decode(bytes);
        };
        const Str prepared = prepare(haystack);
        const Str wanted = prepare(needle);
        const std::string_view text = *prepared;
        const size_t skipped = offset < 0 ? count_characters(text) + offset : offset;
        const size_t start = skip_characters(text, skipped);
        if (start == text.size() && skipped > count_characters(text)) {
            throw_argument_value_error(3, "must be contained in argument #1 ($haystack)");
        }
        if (backwards && offset < 0) {
            const size_t found = find_last_bytes(text.substr(0, start + wanted->size()), *wanted);
            return found == kNotFound ? found : count_characters(text.substr(0, found));
        }
        const size_t found =
            backwards ? find_last_bytes(text.substr(start), *wanted) : find_bytes(text.substr(start), *wanted);
        return found == kNotFound ? found : skipped + count_characters(text.substr(start, found));
    }

    Value position(const String& haystack, const String& needle, int64_t offset, const String* encoding) const {
        return position_or_false(find(haystack, needle, offset, encoding_argument(encoding, 4)));
    }

    Value part(const String& haystack, const String& needle, bool before, const String* encoding_name) const {
        const Encoding& encoding = encoding_argument(encoding_name, 4);
        const size_t found = find(haystack, needle, 0, encoding);
        if (found == kNotFound) return false;
        const Str text = encoding.decode(haystack);
        const size_t split = skip_characters(*text, found);
        return encoding.encode(
            *share_or_copy(*text, before ? text->view().substr(0, split) : text->view().substr(split)));
    }
};

constexpr Search kFirst{.backwards = false, .ignores_case = false};
constexpr Search kLast{.backwards = true, .ignores_case = false};
constexpr Search kFirstInAnyCase{.backwards = false, .ignores_case = true};
constexpr Search kLastInAnyCase{.backwards = true, .ignores_case = true};

}  // namespace

static Value php_mb_strpos(String& haystack, String& needle, int64_t offset, String* encoding) {
    return kFirst.position(haystack, needle, offset, encoding);
}

static Value php_mb_strrpos(String& haystack, String& needle, int64_t offset, String* encoding) {
    return kLast.position(haystack, needle, offset, encoding);
}

static Value php_mb_stripos(String& haystack, String& needle, int64_t offset, String* encoding) {
    return kFirstInAnyCase.position(haystack, needle, offset, encoding);
}

static Value php_mb_strripos(String& haystack, String& needle, int64_t offset, String* encoding) {
    return kLastInAnyCase.position(haystack, needle, offset, encoding);
}

static Value php_mb_strstr(String& haystack, String& needle, bool before_needle, String* encoding) {
    return kFirst.part(haystack, needle, before_needle, encoding);
}

static Value php_mb_strrchr(String& haystack, String& needle, bool before_needle, String* encoding) {
    return kLast.part(haystack, needle, before_needle, encoding);
}

static Value php_mb_stristr(String& haystack, String& needle, bool before_needle, String* encoding) {
    return kFirstInAnyCase.part(haystack, needle, before_needle, encoding);
}

static Value php_mb_strrichr(String& haystack, String& needle, bool before_needle, String* encoding) {
    return kLastInAnyCase.part(haystack, needle, before_needle, encoding);
}

static int64_t php_mb_substr_count(String& haystack, String& needle, String* encoding_name) {
    if (needle.is_empty()) throw_argument_value_error(2, "must not be empty");
    const Encoding& encoding = encoding_argument(encoding_name, 3);
    const Str wanted = encoding.decode(needle);
    if (wanted->is_empty()) throw_argument_value_error(2, "must not be empty");
    return static_cast<int64_t>(count_occurrences(*encoding.decode(haystack), *wanted));
}

}  // namespace tusk::ext
