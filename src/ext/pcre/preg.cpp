// Matching, splitting and filtering with regular expressions.
#include "ext/pcre/matcher.h"
#include "ext/pcre/preg.stub.h"
#include "ext/standard/bytes.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {

static constexpr int64_t kOrderMask = 0xff;
static constexpr int64_t kSetOrder = 2;

static Value constant_PCRE_VERSION() {
    char version[32];
    pcre2_config(PCRE2_CONFIG_VERSION, version);
    return Value::string(version);
}
static Value constant_PCRE_VERSION_MAJOR() { return PCRE2_MAJOR; }
static Value constant_PCRE_VERSION_MINOR() { return PCRE2_MINOR; }

/// Checks the last arguments of preg_match and preg_match_all. Nothing if the offset is past the end.
static std::optional<size_t> start_offset(PcreState& pcre, const String& subject, int64_t offset, bool order_is_valid,
                                          Reference* matches) {
    if (order_is_valid && offset != INT64_MIN && offset <= std::ssize(subject)) {
        return clamp_window(subject.size(), offset, {}).start;
    }
    if (matches) assign(*matches, Value::literal(Array::empty()));
    if (!order_is_valid) throw_argument_value_error(4, "must be a PREG_* constant");
    if (offset == INT64_MIN) throw_argument_value_error(5, "must be greater than {}", INT64_MIN);
    pcre.last_error = PregError::Internal;
    return {};
}

static Value php_preg_match(String& source, String& subject, Reference* matches, int64_t flags, int64_t offset) {
    auto& pcre = state<PcreState>();
    const Ref<Pattern> pattern = pcre.begin_with(source);
    const auto start = pattern ? start_offset(pcre, subject, offset, (flags & kOrderMask) == 0, matches) : std::nullopt;
    if (!start) return false;
    Matcher matcher(pcre, *pattern, subject, *start);
    const bool found = matcher.next();
    if (matches) {
        Value groups = found ? Value(matcher.groups(GroupFormat(flags))) : Value::literal(Array::empty());
        if (!found && !matcher.failed() && matcher.mark())
            groups.mutable_array().set_name("MARK", Value::string(matcher.mark()));
        assign(*matches, std::move(groups));
    }
    return matcher.failed() ? Value(false) : Value(int{found});
}

/// One list for each group, with its text in every match.
static Arr collect_by_group(Matcher& matcher, const Pattern& pattern, GroupFormat format, int64_t& count) {
    Arr lists = Array::make(pattern.group_count);
    for (uint32_t i = 0; i < pattern.group_count; ++i) lists->fill(Value::literal(Array::empty()));
    Arr marks;
    const std::span<Value> by_group = lists->mutable_slots();
    for (; matcher.next(); ++count) {
        for (uint32_t i = 0; i < by_group.size(); ++i) {
            if (count == 0) by_group[i] = Array::make();
            by_group[i].mutable_array().append(matcher.group(i, format));
        }
        if (!matcher.mark()) continue;
        if (!marks) marks = Array::make();
        marks->add(count, Value::string(matcher.mark()));
    }
    if (!pattern.names.empty()) {
        const Arr numbered = std::exchange(lists, Array::make());
        for (uint32_t i = 0; i < pattern.group_count; ++i) {
            if (pattern.names[i]) lists->set(Key::name(*pattern.names[i]), numbered->value_at(i));
            lists->add(i, numbered->value_at(i));
        }
    }
    if (marks) lists->set_name("MARK", std::move(marks));
    return lists;
}

static Value php_preg_match_all(String& source, String& subject, Reference* matches, int64_t flags, int64_t offset) {
    auto& pcre = state<PcreState>();
    const Ref<Pattern> pattern = pcre.begin_with(source);
    const auto start =
        pattern ? start_offset(pcre, subject, offset, (flags & kOrderMask) <= kSetOrder, matches) : std::nullopt;
    if (!start) return false;
    Matcher matcher(pcre, *pattern, subject, *start);
    int64_t count = 0;
    if (!matches) {
        while (matcher.next()) ++count;
    } else if ((flags & kOrderMask) == kSetOrder) {
        Arr sets = Array::make();
        for (; matcher.next(); ++count) sets->append(matcher.groups(GroupFormat(flags)));
        assign(*matches, std::move(sets));
    } else {
        assign(*matches, collect_by_group(matcher, *pattern, GroupFormat(flags), count));
    }
    return matcher.failed() ? Value(false) : Value(count);
}

static Value php_preg_split(String& source, String& subject, int64_t limit, int64_t flags) {
    const bool drops_empty = flags & 1;
    const bool keeps_delimiters = flags & 2;
    const bool with_offsets = flags & 4;
    auto& pcre = state<PcreState>();
    const Ref<Pattern> pattern = pcre.begin_with(source);
    if (!pattern) return false;

    Arr pieces = Array::make();
    const auto add = [&](std::string_view text) __attribute__((always_inline)) {
        if (drops_empty && text.empty()) return false;
        Value piece;
        [[clang::always_inline]] piece = share_or_copy(subject, text);
        if (with_offsets) piece = Array::list({piece, text.data() ? text.data() - subject.data() : -1});
        pieces->append(std::move(piece));
        return true;
    };
    if (limit == 0 || limit == -1) limit = INT64_MAX;
    Matcher matcher(pcre, *pattern, subject);
    size_t done = 0;
    for (; limit > 1 && matcher.next(); done = matcher.end()) {
        limit -= add(subject.view().substr(done, matcher.start() - done));
        for (uint32_t i = 1; keeps_delimiters && i < matcher.group_count(); ++i) add(matcher.text_of(i));
    }
    if (matcher.failed()) return false;
    add(subject.view().substr(done));
    return pieces;
}

static Value php_preg_grep(String& source, const Array& array, int64_t flags) {
    const bool inverts = flags & 1;
    auto& pcre = state<PcreState>();
    const Ref<Pattern> pattern = pcre.begin_with(source);
    if (!pattern) return false;
    Arr kept = Array::make();
    for (auto [key, value] : array) {
        const Str subject = to_string(value);
        Matcher matcher(pcre, *pattern, *subject);
        const bool found = matcher.next();
        if (matcher.failed()) break;
        if (found != inverts) kept->add(key, value);
    }
    return kept;
}

static Str php_preg_quote(String& text, String* delimiter) {
    static constexpr ByteSet kSpecial(std::string_view(".\\+*?[^$(){}=!><|:-#]\0", 22));
    const char extra = delimiter ? (*delimiter)[0] : '\0';
    const auto is_special = [=](char c) { return std::max(kSpecial.has(c), c == extra); };
    const std::string_view bytes = text;
    size_t growth = 0;
    for (const char c : bytes) growth += is_special(c);
    if (growth == 0) return text;
    const size_t nuls = text.contains_nul() ? count_occurrences(bytes, String::character('\0')) : 0;
    Str result = String::allocate(bytes.size() + growth + 2 * nuls);
    char* out = result->data();
    // Special bytes come in no order that a branch could follow.
    const auto write = [&out](char c, bool is_escaped) {
        *out = '\\';
        out += is_escaped;
        *out++ = c;
    };
    size_t done = 0;
    for (std::array<char, 4> run; nuls == 0 && done + run.size() <= bytes.size(); done += run.size()) {
        std::memcpy(run.data(), bytes.data() + done, run.size());
        const bool escapes[] = {is_special(run[0]), is_special(run[1]), is_special(run[2]), is_special(run[3])};
        for (size_t i = 0; i < run.size(); ++i) write(run[i], escapes[i]);
    }
    for (const char c : bytes.substr(done)) {
        write(c == '\0' ? '0' : c, is_special(c));
        if (c == '\0') out = copy_bytes(out, "00");
    }
    return result;
}

static int64_t php_preg_last_error() { return static_cast<int64_t>(state<PcreState>().last_error); }

static Str php_preg_last_error_msg() {
    static constexpr std::string_view kMessages[] = {
        "No error",
        "Internal error",
        "Backtrack limit exhausted",
        "Recursion limit exhausted",
        "Malformed UTF-8 characters, possibly incorrectly encoded",
        "The offset did not correspond to the beginning of a valid UTF-8 code point",
        "JIT stack limit exhausted",
    };
    return String::make(kMessages[php_preg_last_error()]);
}

}  // namespace tusk::ext
