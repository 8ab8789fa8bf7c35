// mb_ereg and its family. PHP reads their patterns with Oniguruma; PCRE, on the text as UTF-8, agrees on all but rare
// syntax.
#include "ext/mbstring/regex.stub.h"

#include <algorithm>

#include "ext/mbstring/settings.h"
#include "ext/pcre/matcher.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/reference.h"

namespace tusk::ext {
namespace {

struct RegexOptions {
    bool ignores_case = false;
    bool is_extended = false;
    bool dot_matches_newline = false;
    bool anchors_whole_text = false;
    bool prefers_longest = false;
    bool refuses_empty = false;
    char syntax = 'r';

    static RegexOptions parse(std::string_view letters) {
        RegexOptions options;
        for (const char letter : letters) {
            options.ignores_case |= letter == 'i';
            options.is_extended |= letter == 'x';
            options.dot_matches_newline |= letter == 'm' || letter == 'p';
            options.anchors_whole_text |= letter == 's' || letter == 'p';
            options.prefers_longest |= letter == 'l';
            options.refuses_empty |= letter == 'n';
            if (std::string_view("jugcrzbd").find(letter) != kNotFound) {
                options.syntax = letter;
            } else if (std::string_view("ixmpsln").find(letter) == kNotFound) {
                throw_value_error("Option \"{}\" is not supported", letter);
            }
        }
        return options;
    }

    std::string letters() const {
        const char* lines = dot_matches_newline ? (anchors_whole_text ? "p" : "m") : (anchors_whole_text ? "s" : "");
        return fmt::format("{}{}{}{}{}{}", ignores_case ? "i" : "", is_extended ? "x" : "", lines,
                           prefers_longest ? "l" : "", refuses_empty ? "n" : "", syntax);
    }
};

struct RegexState : ExtensionState {
    const Encoding* chosen_encoding = nullptr;
    RegexOptions options = RegexOptions::parse("p");

    // For mb_ereg_search.
    Ref<Pattern> pattern;
    /// As given, so that positions are in its bytes.
    Str subject;
    size_t position = 0;
    Arr groups;
};

constexpr std::string_view kRegexEncodings[] = {
    "UTF-8",  "ASCII",  "EUC-JP", "eucJP-win", "SJIS",     "SJIS-win", "CP932",    "BIG-5",    "EUC-CN", "EUC-TW",
    "EUC-KR", "KOI8-R", "UTF-16", "UTF-16BE",  "UTF-16LE", "UTF-32",   "UTF-32BE", "UTF-32LE", "UCS-4",  "UCS-4LE"};

bool suits_regex(const Encoding& encoding) {
    return encoding.name.starts_with("ISO-8859-") || std::find(std::begin(kRegexEncodings), std::end(kRegexEncodings),
                                                               encoding.name) != std::end(kRegexEncodings);
}

const Encoding& regex_encoding() {
    if (const Encoding* chosen = state<RegexState>().chosen_encoding) return *chosen;
    return suits_regex(*mb_settings().configured) ? *mb_settings().configured : Encoding::utf8();
}

RegexOptions options_argument(const String* letters) {
    return letters ? RegexOptions::parse(*letters) : state<RegexState>().options;
}

/// As UTF-8; null if it is malformed.
Str decode(const String& bytes) {
    Str text = regex_encoding().decode(bytes);
    return utf8::is_valid(*text) ? text : nullptr;
}

Str encode(std::string_view text) { return regex_encoding().encode(*String::make(text)); }

/// Keeps what `preg_last_error` reports, while these functions use PCRE.
class BorrowedPcre {
public:
    BorrowedPcre() = default;
    BorrowedPcre(const BorrowedPcre&) = delete;
    BorrowedPcre& operator=(const BorrowedPcre&) = delete;
    ~BorrowedPcre() { pcre_.last_error = last_error_; }

    /// Null after a warning.
    Ref<Pattern> compile(const String& bytes, const RegexOptions& options, bool is_anchored = false) {
        const Str body = decode(bytes);
        if (!body) {
            function_warning("Pattern is not valid under {} encoding", regex_encoding().name);
            return nullptr;
        }
        // The delimiter is a byte that UTF-8 never has.
        return pcre_.begin_with(*String::make(fmt::format(
            "\xff{}{}\xffuJ{}{}{}{}{}", options.refuses_empty ? "(*NOTEMPTY)" : "", *body,
            options.ignores_case ? "i" : "", options.is_extended ? "x" : "", options.dot_matches_newline ? "s" : "",
            options.anchors_whole_text ? "" : "m", is_anchored ? "A" : "")));
    }
    Matcher match(Pattern& pattern, const String& text, size_t offset = 0) { return {pcre_, pattern, text, offset}; }

private:
    PcreState& pcre_ = state<PcreState>();
    PregError last_error_ = pcre_.last_error;
};

/// The last group of this name that took part, or else any of them; 0 if there is none.
uint32_t group_named(const Pattern& pattern, const Matcher& matcher, std::string_view name) {
    uint32_t found = 0;
    for (uint32_t group = 1; group < pattern.names.size(); ++group) {
        const Str& candidate = pattern.names[group];
        if (candidate && *candidate == name && (found == 0 || matcher.has_group(group))) found = group;
    }
    return found;
}

/// Whether an empty group is shown as false or as an empty string differs by function.
enum class EmptyGroup : uint8_t { False, StringIfMatched, String };

Arr groups_of(const Pattern& pattern, const Matcher& matcher, EmptyGroup empty) {
    const auto shown = [&](uint32_t group, EmptyGroup rule) {
        const bool is_text = !matcher.text_of(group).empty() || rule == EmptyGroup::String ||
                             (rule == EmptyGroup::StringIfMatched && matcher.has_group(group));
        return is_text ? Value(encode(matcher.text_of(group))) : Value(false);
    };
    Arr groups = Array::make(pattern.group_count);
    // Once a group has a name, Oniguruma does not capture those that have none.
    for (uint32_t group = 0; group < pattern.group_count; ++group) {
        if (group == 0 || pattern.names.empty() || pattern.names[group]) groups->append(shown(group, empty));
    }
    std::vector<Str> names = pattern.names;
    std::erase_if(names, [](const Str& name) { return !name; });
    std::sort(names.begin(), names.end(), [](const Str& a, const Str& b) { return a->view() < b->view(); });
    for (const Str& name : names) {
        groups->set(Key::name(*name), shown(group_named(pattern, matcher, *name), EmptyGroup::False));
    }
    return groups;
}

bool find_groups(const String& source, const String& bytes, Reference* matches, bool ignores_case) {
    if (source.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (matches) assign(*matches, Array::empty());
    RegexOptions options = options_argument(nullptr);
    options.ignores_case |= ignores_case;
    BorrowedPcre pcre;
    const Str text = decode(bytes);
    const Ref<Pattern> pattern = text ? pcre.compile(source, options) : nullptr;
    if (!pattern) return false;
    Matcher matcher = pcre.match(*pattern, *text);
    if (!matcher.next()) return false;
    if (matches) assign(*matches, groups_of(*pattern, matcher, EmptyGroup::False));
    return true;
}

/// The group that "\1", "\k<name>" or "\k'1'" at the start of `text` refers to, and the size of that.
std::pair<std::optional<uint32_t>, size_t> read_reference(std::string_view text, const Pattern& pattern,
                                                          const Matcher& matcher) {
    const auto numbered = [&](uint64_t group) {
        const bool exists = group == 0 || (pattern.names.empty() && group < pattern.group_count);
        return exists ? std::optional<uint32_t>(group) : std::nullopt;
    };
    if (text.size() < 2 || text[1] == '\\') return {{}, 1};
    if (ascii::is_digit(text[1])) return {numbered(text[1] - '0'), 2};
    if (!text.starts_with("\\k<") && !text.starts_with("\\k'")) return {{}, 2};
    const size_t end = text.find(text[2] == '<' ? '>' : '\'', 3);
    if (end == kNotFound || end == 3) return {{}, std::min(end, text.size() - 1) + 1};
    const std::string name(text.substr(3, end - 3));
    if (std::all_of(name.begin(), name.end(), ascii::is_digit)) {
        return {numbered(std::strtoull(name.c_str(), nullptr, 10)), end + 1};
    }
    const uint32_t group = group_named(pattern, matcher, name);
    return {group ? std::optional(group) : std::nullopt, end + 1};
}

void expand(StringBuilder& out, std::string_view replacement, const Pattern& pattern, const Matcher& matcher) {
    for (size_t at = 0; (at = replacement.find('\\')) != kNotFound;) {
        const auto [group, size] = read_reference(replacement.substr(at), pattern, matcher);
        out.append(replacement.substr(0, group ? at : at + size));
        if (group) out.append(matcher.text_of(*group));
        replacement.remove_prefix(at + size);
    }
    out.append(replacement);
}

/// `write` appends the replacement of a match, in the regex encoding.
template <class Write>
Value replace_matches(const String& source, const String& bytes, const RegexOptions& options, Write write) {
    const Str text = decode(bytes);
    if (!text) return {};
    BorrowedPcre pcre;
    const Ref<Pattern> pattern = pcre.compile(source, options);
    if (!pattern) return false;
    StringBuilder out;
    size_t done = 0;
    for (size_t from = 0; from <= text->size();) {
        Matcher matcher = pcre.match(*pattern, *text, from);
        if (!matcher.next()) {
            if (matcher.failed()) return false;
            break;
        }
        out.append(*encode(text->view().substr(done, matcher.start() - done)));
        done = matcher.end();
        write(out, *pattern, matcher);
        from = done > from ? done : from + utf8::announced_size((*text)[from]);
    }
    out.append(*encode(text->view().substr(done)));
    return out.finish();
}

Value replace_with_text(const String& source, const String& replacement, const String& bytes, RegexOptions options) {
    const Str text = regex_encoding().decode(replacement);
    return replace_matches(source, bytes, options,
                           [&](StringBuilder& out, const Pattern& pattern, const Matcher& matcher) {
                               StringBuilder expanded;
                               expand(expanded, *text, pattern, matcher);
                               out.append(*encode(expanded.view()));
                           });
}

/// The offset and size, in the subject's own bytes, of the next match.
std::optional<std::pair<size_t, size_t>> search_on(const String* source, const String* letters) {
    auto& search = state<RegexState>();
    BorrowedPcre pcre;
    search.groups = nullptr;
    const RegexOptions options = options_argument(letters);
    if (source && !(search.pattern = pcre.compile(*source, options))) return std::nullopt;
    if (!search.pattern) throw_error("No pattern was provided");
    if (!search.subject) throw_error("No string was provided");
    const Str subject = search.subject;
    const Str text = decode(*subject);
    const bool is_utf8 = regex_encoding().is_utf8();
    if (!text || search.position > subject->size()) return std::nullopt;
    size_t from = is_utf8 ? search.position
                          : regex_encoding().decode(*String::make(subject->view().substr(0, search.position)))->size();
    while (from < text->size() && utf8::is_continuation((*text)[from])) ++from;

    Matcher matcher = pcre.match(*search.pattern, *text, std::min(from, text->size()));
    if (!matcher.next()) {
        search.position = subject->size();
        return std::nullopt;
    }
    const auto offset_of = [&](size_t at) { return is_utf8 ? at : encode(text->view().substr(0, at))->size(); };
    search.groups = groups_of(*search.pattern, matcher, EmptyGroup::StringIfMatched);
    search.position = offset_of(matcher.end());
    return std::pair(offset_of(matcher.start()), search.position - offset_of(matcher.start()));
}

}  // namespace

static Value php_mb_regex_encoding(String* name) {
    if (!name) return Value::string(regex_encoding().name);
    const Encoding* encoding = Encoding::find(*name);
    if (!encoding || !suits_regex(*encoding) || name->view().starts_with("byte"))
        throw_argument_value_error(1, "must be a valid encoding, \"{}\" given", *name);
    // Oniguruma has one encoding for each of these pairs.
    constexpr std::pair<std::string_view, std::string_view> kSame[] = {
        {"UTF-32", "UCS-4"},     {"UTF-32BE", "UCS-4"}, {"UTF-32LE", "UCS-4LE"}, {"UTF-16BE", "UTF-16"},
        {"eucJP-win", "EUC-JP"}, {"SJIS-win", "SJIS"},  {"CP932", "SJIS"}};
    for (const auto& [variant, usual] : kSame) {
        if (encoding->name == variant) encoding = Encoding::find(usual);
    }
    state<RegexState>().chosen_encoding = encoding;
    return true;
}

static Str php_mb_regex_set_options(String* letters) {
    return String::make(std::exchange(state<RegexState>().options, options_argument(letters)).letters());
}

static bool php_mb_ereg(String& pattern, String& text, Reference* matches) {
    return find_groups(pattern, text, matches, false);
}

static bool php_mb_eregi(String& pattern, String& text, Reference* matches) {
    return find_groups(pattern, text, matches, true);
}

static bool php_mb_ereg_match(String& source, String& bytes, String* letters) {
    const RegexOptions options = options_argument(letters);
    BorrowedPcre pcre;
    const Str text = decode(bytes);
    const Ref<Pattern> pattern = text ? pcre.compile(source, options, true) : nullptr;
    return pattern && pcre.match(*pattern, *text).next();
}

static Value php_mb_ereg_replace(String& pattern, String& replacement, String& text, String* letters) {
    return replace_with_text(pattern, replacement, text, options_argument(letters));
}

static Value php_mb_eregi_replace(String& pattern, String& replacement, String& text, String* letters) {
    RegexOptions options = options_argument(letters);
    options.ignores_case = true;
    return replace_with_text(pattern, replacement, text, options);
}

static Value php_mb_ereg_replace_callback(String& source, const Callable& callback, String& text, String* letters) {
    return replace_matches(source, text, options_argument(letters),
                           [&](StringBuilder& out, const Pattern& pattern, const Matcher& matcher) {
                               append_as_string(out, callback(groups_of(pattern, matcher, EmptyGroup::String)));
                           });
}

static Value php_mb_split(String& source, String& bytes, int64_t limit) {
    BorrowedPcre pcre;
    const Str text = decode(bytes);
    const Ref<Pattern> pattern = text ? pcre.compile(source, options_argument(nullptr)) : nullptr;
    if (!pattern) return false;
    Arr pieces = Array::make();
    Matcher matcher = pcre.match(*pattern, *text);
    size_t done = 0;
    for (size_t searched = 0; (limit < 0 || pieces->size() + 1 < limit) && searched < text->size() && matcher.next();) {
        if (matcher.end() <= searched) {
            searched += utf8::announced_size((*text)[searched]);
        } else if (matcher.start() < text->size()) {
            pieces->append(encode(text->view().substr(done, matcher.start() - done)));
            searched = done = matcher.end();
        }
    }
    if (matcher.failed()) return false;
    pieces->append(encode(text->view().substr(done)));
    return pieces;
}

static bool php_mb_ereg_search_init(String& bytes, String* source, String* letters) {
    if (source && source->is_empty()) throw_argument_value_error(2, "must not be empty");
    auto& search = state<RegexState>();
    if (source && !(search.pattern = BorrowedPcre().compile(*source, options_argument(letters)))) return false;
    const bool is_valid = regex_encoding().accepts(bytes);
    search.subject = bytes;
    search.position = is_valid ? 0 : bytes.size();
    search.groups = nullptr;
    return is_valid;
}

static bool php_mb_ereg_search(String* pattern, String* letters) { return search_on(pattern, letters).has_value(); }

static Value php_mb_ereg_search_pos(String* pattern, String* letters) {
    const auto found = search_on(pattern, letters);
    return found ? Value(Array::list({found->first, found->second})) : Value(false);
}

static Value php_mb_ereg_search_regs(String* pattern, String* letters) {
    search_on(pattern, letters);
    return php_mb_ereg_search_getregs();
}

static Value php_mb_ereg_search_getregs() {
    const Arr& groups = state<RegexState>().groups;
    return groups ? Value(groups) : Value(false);
}

static int64_t php_mb_ereg_search_getpos() { return static_cast<int64_t>(state<RegexState>().position); }

static bool php_mb_ereg_search_setpos(int64_t offset) {
    auto& search = state<RegexState>();
    if (offset < 0 && search.subject) offset += std::ssize(*search.subject);
    if (offset < 0 || (search.subject && offset > std::ssize(*search.subject))) {
        throw_argument_value_error(1, "is out of range");
    }
    search.position = offset;
    return true;
}

}  // namespace tusk::ext
