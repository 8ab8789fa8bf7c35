// preg_replace and its relatives.
#include "ext/pcre/matcher.h"
#include "ext/pcre/replace.stub.h"
#include "ext/standard/bytes.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

/// Reads "\1", "$1" or "${1}" at `at`, and moves past it.
std::optional<uint32_t> read_group_reference(const String& text, size_t& at) {
    const bool is_braced = text[at] == '$' && text[at + 1] == '{';
    size_t end = at + 1 + is_braced;
    if (!ascii::is_digit(text[end])) return {};
    uint32_t group = text[end++] - '0';
    if (ascii::is_digit(text[end])) group = group * 10 + (text[end++] - '0');
    if (is_braced && text[end++] != '}') return {};
    at = end;
    return group;
}

size_t next_special(const String& text, size_t from) {
    return scan_until(text, from, [](auto c) { return (c == '\\') | (c == '$'); });
}

void expand_template(StringBuilder& out, const String& text, const Matcher& match) {
    for (size_t at = 0; at < text.size();) {
        const size_t special = next_special(text, at);
        append_bytes(out, {text.data() + at, special - at});
        at = special;
        if (at == text.size()) break;
        if (const std::optional<uint32_t> group = read_group_reference(text, at)) {
            append_bytes(out, match.text_of(*group));
        } else {
            at += text[at] == '\\' && (text[at + 1] == '\\' || text[at + 1] == '$');
            out.append(text[at++]);
        }
    }
}

class Replacer {
public:
    Replacer(int64_t limit, int64_t flags) : limit_(limit), format_(flags) {}

    /// `replacement` is used where `callback` is empty.
    Value run(const Value& patterns, const Value& replacement, const Callable& callback, const Value& subjects) {
        if (replacement.is_array() && !patterns.is_array()) {
            throw_argument_type_error(
                1, "must be of type array when argument #2 ($replacement) is an array, string given");
        }
        const auto result_for = [&](Str subject) {
            const int64_t before = count_;
            Str result = apply_patterns(patterns, replacement, callback, std::move(subject));
            return result && (count_ > before || !drops_unmatched) ? Value(std::move(result)) : Value();
        };
        if (subjects.is_string()) return result_for(subjects.as_string());
        Arr results = Array::make(subjects.as_array().size());
        for (auto [key, subject] : subjects.as_array()) {
            if (Value result = result_for(to_string(subject)); !result.is_null()) results->add(key, std::move(result));
        }
        return results;
    }

    Value finish(Value result, Reference* count) const {
        if (count) assign(*count, count_);
        return result;
    }

    bool drops_unmatched = false;

private:
    /// Null after an error.
    Str apply_patterns(const Value& patterns, const Value& replacement, const Callable& callback, Str subject) {
        if (patterns.is_string()) return apply(patterns.as_string(), replacement.as_string(), callback, *subject);
        const Array& templates = replacement.is_array() ? replacement.as_array() : Array::empty();
        Array::ValueRange next_template = templates.values();
        for (const Value& pattern : patterns.as_array().values()) {
            const Str source = to_string(pattern);
            Str text = replacement.is_array() ? String::empty() : replacement.as_string();
            if (next_template != next_template.end()) {
                text = to_string(*next_template);
                ++next_template;
            }
            subject = apply(*source, *text, callback, *subject);
            if (!subject) break;
        }
        return subject;
    }

    Str apply(const String& source, const String& text, const Callable& callback, const String& subject) {
        const Ref<Pattern> pattern = pcre_.begin_with(source);
        if (!pattern) return nullptr;
        Matcher matcher(pcre_, *pattern, subject);
        StringBuilder out;
        size_t done = 0;
        uint64_t matches = 0;
        bool is_literal = false;
        for (; matches < limit_ && matcher.next(); done = matcher.end()) {
            if (matches++ == 0) {
                out.reserve(subject.size());
                is_literal = next_special(text, 0) == text.size();
            }
            ++count_;
            append_bytes(out, {subject.data() + done, matcher.start() - done});
            if (callback) {
                append_as_string(out, callback(matcher.groups(format_)));
            } else {
                is_literal ? append_bytes(out, text) : expand_template(out, text, matcher);
            }
        }
        if (matcher.failed()) return nullptr;
        if (matches == 0) return subject;
        out.append(subject.view().substr(done));
        return out.finish();
    }

    PcreState& pcre_ = state<PcreState>();
    uint64_t limit_;
    GroupFormat format_;
    int64_t count_ = 0;
};

}  // namespace

static Value php_preg_replace(const Value& pattern, const Value& replacement, const Value& subject, int64_t limit,
                              Reference* count) {
    Replacer replacer(limit, 0);
    return replacer.finish(replacer.run(pattern, replacement, {}, subject), count);
}

static Value php_preg_filter(const Value& pattern, const Value& replacement, const Value& subject, int64_t limit,
                             Reference* count) {
    Replacer replacer(limit, 0);
    replacer.drops_unmatched = true;
    return replacer.finish(replacer.run(pattern, replacement, {}, subject), count);
}

static Value php_preg_replace_callback(const Value& pattern, const Callable& callback, const Value& subject,
                                       int64_t limit, Reference* count, int64_t flags) {
    Replacer replacer(limit, flags);
    return replacer.finish(replacer.run(pattern, String::empty(), callback, subject), count);
}

static Value php_preg_replace_callback_array(const Array& patterns, const Value& subject, int64_t limit,
                                             Reference* count, int64_t flags) {
    Replacer replacer(limit, flags);
    Value result = subject;
    for (auto [source, value] : patterns) {
        if (source.is_int()) throw_argument_type_error(1, "must contain only string patterns as keys");
        const Callable callback = Callable::resolve(value.deref());
        if (!callback) throw_argument_type_error(1, "must contain only valid callbacks");
        result = replacer.run(source.to_value(), String::empty(), callback, result);
        if (result.is_null()) return result;
    }
    return replacer.finish(std::move(result), count);
}

}  // namespace tusk::ext
