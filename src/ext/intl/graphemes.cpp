// Strings as sequences of what readers see as characters.
#include <unicode/ubrk.h>
#include <unicode/usearch.h>

#include "ext/intl/graphemes.stub.h"
#include "ext/intl/icu.h"
#include "ext/standard/utf8.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

using namespace intl;

constexpr std::string_view kBadInput = "Error converting input string to UTF-16";
constexpr int64_t kLargestCount = UINT32_MAX / 4;

struct Breaker : LastingState {
    Handle<UBreakIterator, ubrk_close> iterator;
};

UBreakIterator* breaker() {
    auto& iterator = state<Breaker>().iterator;
    UErrorCode status = U_ZERO_ERROR;
    if (!iterator) iterator.reset(ubrk_open(UBRK_CHARACTER, nullptr, nullptr, 0, &status));
    if (!iterator) throw_error("ICU has no rules for graphemes: {}", u_errorName(status));
    return iterator.get();
}

/// Whether each byte is a grapheme.
bool is_simple(std::string_view text) { return skip_ascii(text) == text.size() && text.find("\r\n") == kNotFound; }

/// Calls `visit` with the end of each grapheme, in bytes, until it gives false.
template <class Visit>
void walk(std::string_view text, Visit visit) {
    if (text.size() > INT32_MAX)
        throw_value_error("{}(): The string must be shorter than 2 GB", running_function_name());
    UErrorCode status = U_ZERO_ERROR;
    const Handle<UText, utext_close> source(
        utext_openUTF8(nullptr, text.data(), static_cast<int64_t>(text.size()), &status));
    UBreakIterator* iterator = breaker();
    ubrk_setUText(iterator, source.get(), &status);
    for (int32_t end = 0; (end = ubrk_next(iterator)) != UBRK_DONE && visit(static_cast<size_t>(end));) {
    }
}

/// Where the graphemes of a text start.
class Graphemes {
public:
    explicit Graphemes(std::string_view text) : text_(text) {
        if (is_simple(text)) return;
        starts_.push_back(0);
        walk(text, [&](size_t end) { return starts_.emplace_back(end); });
    }

    size_t size() const { return starts_.empty() ? text_.size() : starts_.size() - 1; }
    size_t start_of(size_t index) const { return starts_.empty() ? index : starts_[index]; }
    size_t index_at(size_t byte) const {
        return starts_.empty() ? byte : static_cast<size_t>(std::ranges::lower_bound(starts_, byte) - starts_.begin());
    }
    std::string_view slice(size_t first, size_t count) const {
        return text_.substr(start_of(first), start_of(std::min(first + count, size())) - start_of(first));
    }

private:
    std::string_view text_;
    /// With the end; empty if each byte is a grapheme.
    std::vector<size_t> starts_;
};

bool require_utf8(Call& call, const String& text) {
    return utf8::is_valid(text) || call.fail(U_INVALID_CHAR_FOUND, kBadInput);
}

enum SearchFlag : uint8_t { kIgnoreCase = 1, kLast = 2 };

/// The first or last match that starts between two byte offsets, by the rules of a collation.
size_t search_collated(Call& call, std::string_view haystack, std::string_view needle, size_t from, size_t to,
                       int flags, const String& locale) {
    const Text text = call.utf16(haystack);
    const Text pattern = call.utf16(needle);
    const Handle<UStringSearch, usearch_close> search(usearch_open(
        pattern.data(), length_of(pattern), text.data(), length_of(text), locale.c_str(), breaker(), &call.status));
    if (!call.check("Error creating search object")) return kNotFound;
    if (flags & kIgnoreCase) {
        ucol_setAttribute(usearch_getCollator(search.get()), UCOL_STRENGTH, UCOL_SECONDARY, &call.status);
        usearch_reset(search.get());
    }
    const int32_t last = length_of(call.utf16(haystack.substr(0, to)));
    usearch_setAttribute(search.get(), USEARCH_OVERLAP, USEARCH_ON, &call.status);
    int32_t found = USEARCH_DONE;
    for (int32_t at = usearch_following(search.get(), length_of(call.utf16(haystack.substr(0, from))), &call.status);
         at != USEARCH_DONE && at <= last; at = usearch_next(search.get(), &call.status)) {
        found = at;
        if (!(flags & kLast)) break;
    }
    if (!call.check("Error looking up string") || found == USEARCH_DONE) return kNotFound;
    return to_utf8({text.data(), static_cast<size_t>(found)})->size();
}

struct Match {
    size_t byte = kNotFound;
    size_t index = kNotFound;
};

Match search(const String& haystack, const String& needle, int64_t offset, int flags, const String& locale) {
    Call call;
    const Graphemes graphemes(haystack);
    if (magnitude_of(offset) > graphemes.size())
        throw_argument_value_error(3, "must be contained in argument #1 ($haystack)");
    if (!require_utf8(call, haystack) || !require_utf8(call, needle)) return {};
    const size_t bound = graphemes.start_of(clamp_window(graphemes.size(), offset, std::nullopt).start);
    const bool bounds_end = (flags & kLast) && offset < 0;
    const size_t from = bounds_end ? 0 : bound;
    const size_t to = bounds_end ? bound : haystack.size();
    size_t byte = kNotFound;
    if (needle.is_empty()) {
        byte = flags & kLast ? to : from;
    } else if (locale.is_empty() && is_simple(haystack) && is_simple(needle)) {
        const Str text = flags & kIgnoreCase ? ascii_lowercase(haystack) : Str(haystack);
        const Str pattern = flags & kIgnoreCase ? ascii_lowercase(needle) : Str(needle);
        byte = flags & kLast ? find_last_bytes(text->view().substr(0, to + needle.size()), *pattern)
                             : find_bytes(*text, *pattern, from);
    } else if (!haystack.is_empty()) {
        byte = search_collated(call, haystack, needle, from, to, flags, locale);
    }
    return byte == kNotFound || byte < from ? Match() : Match{byte, graphemes.index_at(byte)};
}

Value split_at(const String& haystack, Match match, bool before) {
    if (match.byte == kNotFound) return false;
    return Value::string(before ? haystack.view().substr(0, match.byte) : haystack.view().substr(match.byte));
}

void require_count(int64_t count, uint32_t position) {
    if (count <= 0 || count > kLargestCount)
        throw_argument_value_error(position, "must be greater than 0 and less than or equal to {}", kLargestCount);
}

}  // namespace

static Value php_grapheme_strlen(String& text) {
    if (is_simple(text)) return text.size();
    Call call;
    if (!require_utf8(call, text)) return {};
    size_t count = 0;
    walk(text, [&](size_t) { return ++count; });
    return count;
}

static Value php_grapheme_strpos(String& haystack, String& needle, int64_t offset, String& locale) {
    return position_or_false(search(haystack, needle, offset, 0, locale).index);
}
static Value php_grapheme_stripos(String& haystack, String& needle, int64_t offset, String& locale) {
    return position_or_false(search(haystack, needle, offset, kIgnoreCase, locale).index);
}
static Value php_grapheme_strrpos(String& haystack, String& needle, int64_t offset, String& locale) {
    return position_or_false(search(haystack, needle, offset, kLast, locale).index);
}
static Value php_grapheme_strripos(String& haystack, String& needle, int64_t offset, String& locale) {
    return position_or_false(search(haystack, needle, offset, kLast | kIgnoreCase, locale).index);
}
static Value php_grapheme_strstr(String& haystack, String& needle, bool before, String& locale) {
    return split_at(haystack, search(haystack, needle, 0, 0, locale), before);
}
static Value php_grapheme_stristr(String& haystack, String& needle, bool before, String& locale) {
    return split_at(haystack, search(haystack, needle, 0, kIgnoreCase, locale), before);
}

static Value php_grapheme_substr(String& text, int64_t offset, std::optional<int64_t> length, String&) {
    if (offset != clamp_to_int32(offset)) throw_argument_value_error(2, "is too large");
    if (length && *length != clamp_to_int32(*length)) throw_argument_value_error(3, "is too large");
    Call call;
    if (!require_utf8(call, text)) return false;
    const Graphemes graphemes(text);
    const Window window = clamp_window(graphemes.size(), offset, length);
    return share_or_copy(text, graphemes.slice(window.start, window.size));
}

static Value php_grapheme_str_split(String& text, int64_t length) {
    require_count(length, 2);
    const Graphemes graphemes(text);
    const auto step = static_cast<size_t>(length);
    Arr parts = Array::make(graphemes.size() / step + 1);
    for (size_t i = 0; i < graphemes.size(); i += step) parts->fill(Value::string(graphemes.slice(i, step)));
    return parts;
}

static Value php_grapheme_levenshtein(String& first, String& second, int64_t insertion, int64_t replacement,
                                      int64_t deletion, String& locale) {
    require_count(insertion, 3);
    require_count(replacement, 4);
    require_count(deletion, 5);
    Call call;
    const Handle<UCollator, ucol_close> collator(ucol_open(locale.c_str(), &call.status));
    if (!require_utf8(call, first) || !require_utf8(call, second) || !call.check("Error on ucol_open")) return false;
    const Graphemes from(first);
    const Graphemes to(second);
    std::vector<int64_t> costs(to.size() + 1);
    for (size_t j = 1; j < costs.size(); ++j) costs[j] = costs[j - 1] + insertion;
    for (size_t i = 0; i < from.size(); ++i) {
        int64_t diagonal = std::exchange(costs[0], costs[0] + deletion);
        for (size_t j = 0; j < to.size(); ++j) {
            const std::string_view a = from.slice(i, 1);
            const std::string_view b = to.slice(j, 1);
            const bool is_same =
                a == b || ucol_strcollUTF8(collator.get(), a.data(), static_cast<int32_t>(a.size()), b.data(),
                                           static_cast<int32_t>(b.size()), &call.status) == UCOL_EQUAL;
            diagonal = std::exchange(costs[j + 1], std::min({diagonal + (is_same ? 0 : replacement),
                                                             costs[j + 1] + deletion, costs[j] + insertion}));
        }
    }
    return costs.back();
}

static Value php_grapheme_extract(String& text, int64_t size, int64_t unit, int64_t offset, Reference* next) {
    enum Unit : uint8_t { kGraphemes, kBytes, kCharacters };
    Call call;
    if (offset < 0) offset += static_cast<int64_t>(text.size());
    if (next) assign(*next, offset);
    if (unit < kGraphemes || unit > kCharacters)
        throw_argument_value_error(
            3, "must be one of GRAPHEME_EXTR_COUNT, GRAPHEME_EXTR_MAXBYTES, or GRAPHEME_EXTR_MAXCHARS");
    if (offset < 0 || static_cast<size_t>(offset) >= text.size()) return call.refuse("start not contained in string");
    if (size < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (size > INT32_MAX) throw_argument_value_error(2, "is too large");
    if (size == 0) return String::empty();
    std::string_view rest = text.view().substr(static_cast<size_t>(offset));
    while (!rest.empty() && utf8::is_continuation(rest[0])) rest.remove_prefix(1);
    if (rest.empty()) return call.refuse("start does not index a byte that is the start of a UTF-8 character");
    size_t taken = 0;
    walk(rest, [&](size_t end) {
        const std::string_view grapheme = rest.substr(taken, end - taken);
        size -= unit == kGraphemes ? 1
                                   : std::ssize(grapheme) -
                                         (unit == kBytes ? 0 : std::ranges::count_if(grapheme, utf8::is_continuation));
        if (size >= 0) taken = end;
        return size > 0;
    });
    if (next) assign(*next, text.size() - rest.size() + taken);
    return Value::string(rest.substr(0, taken));
}

}  // namespace tusk::ext
