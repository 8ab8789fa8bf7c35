#include "ext/pcre/matcher.h"

#include "ext/standard/utf8.h"
#include "runtime/array_builder.h"
#include "runtime/errors.h"

namespace tusk::ext {

bool Matcher::next() {
    const int result = search();
    if (result < 0) return result != PCRE2_ERROR_NOMATCH && fail(result);
    group_count_ = result;
    const bool is_first = start_ == SIZE_MAX;
    const size_t previous_end = end_;
    start_ = pcre_.offsets()[0];
    end_ = pcre_.offsets()[1];
    // \K can move the start anywhere.
    return (start_ <= end_ && (is_first || start_ >= previous_end)) || fail(PCRE2_ERROR_INTERNAL);
}

[[gnu::always_inline]] inline int Matcher::search() {
    const bool is_inside_character = pattern_.is_utf && utf8::is_continuation(subject_[end_]);
    if (start_ == SIZE_MAX) {
        const bool is_checked = !pattern_.is_utf || (!is_inside_character && utf8::is_valid(subject_));
        return pcre_.run(pattern_, subject_, end_, is_checked ? PCRE2_NO_UTF_CHECK : 0);
    }
    if (is_inside_character) return PCRE2_ERROR_BADUTFOFFSET;
    if (start_ != end_) return pcre_.run(pattern_, subject_, end_, PCRE2_NO_UTF_CHECK);

    // An empty match must not be found again.
    constexpr uint32_t kMustAdvance = PCRE2_NO_UTF_CHECK | PCRE2_NOTEMPTY_ATSTART;
    // PHP looks for it in the interpreter, which shows only in that a lowered recursion limit applies.
    if (!pattern_.depends_on_start && !pcre_.has_low_recursion_limit)
        return pcre_.run(pattern_, subject_, end_, kMustAdvance);
    const int result = pcre_.run(pattern_, subject_, end_, kMustAdvance | PCRE2_ANCHORED);
    if (result != PCRE2_ERROR_NOMATCH || end_ == subject_.size()) return result;
    return pcre_.run(pattern_, subject_, end_ + (pattern_.is_utf ? utf8::announced_size(subject_[end_]) : 1),
                     PCRE2_NO_UTF_CHECK);
}

static PregError error_from(int code) {
    switch (code) {
        case PCRE2_ERROR_MATCHLIMIT: return PregError::BacktrackLimit;
        case PCRE2_ERROR_DEPTHLIMIT: return PregError::RecursionLimit;
        case PCRE2_ERROR_BADUTFOFFSET: return PregError::BadUtf8Offset;
        case PCRE2_ERROR_JIT_STACKLIMIT: return PregError::JitStackLimit;
        default:
            return code <= PCRE2_ERROR_UTF8_ERR1 && code >= PCRE2_ERROR_UTF8_ERR21 ? PregError::BadUtf8
                                                                                   : PregError::Internal;
    }
}

bool Matcher::fail(int code) {
    failed_ = true;
    pcre_.last_error = error_from(code);
    return false;
}

Value Matcher::formatted_group(uint32_t group, GroupFormat format) const {
    const bool took_part = has_group(group);
    Value text = took_part || !format.unmatched_as_null ? Value(share_or_copy(subject_, text_of(group))) : Value();
    if (!format.with_offsets) return text;
    Arr pair = Array::make(2);
    pair->fill(std::move(text));
    pair->fill(took_part ? static_cast<int64_t>(pcre_.offsets()[2 * group]) : -1);
    return pair;
}

template <class Visit>
[[gnu::always_inline]] inline void Matcher::for_each_group(uint32_t count, GroupFormat format, Visit visit) const {
    const String& subject = subject_;
    const size_t* bounds = pcre_.offsets();
    const bool is_plain = !format.with_offsets && !format.unmatched_as_null;
    for (uint32_t i = 0; i < count; ++i, bounds += 2) {
        Value value;
        if (is_plain && bounds[0] != PCRE2_UNSET) {
            [[clang::always_inline]] value =
                share_or_copy(subject, {subject.data() + bounds[0], bounds[1] - bounds[0]});
        } else {
            value = formatted_group(i, format);
        }
        visit(i, std::move(value));
    }
}

Arr Matcher::numbered_groups(uint32_t count, GroupFormat format) const {
    ListBuilder groups(count);
    for_each_group(count, format, [&](uint32_t, Value value) { groups.add(std::move(value)); });
    return groups.finish();
}

Arr Matcher::groups(GroupFormat format) const {
    const uint32_t count = format.unmatched_as_null ? pattern_.group_count : group_count_;
    Arr groups = pattern_.names.empty() ? numbered_groups(count, format) : named_groups(count, format);
    if (const char* name = mark()) groups->set_name("MARK", Value::string(name));
    return groups;
}

Arr Matcher::named_groups(uint32_t count, GroupFormat format) const {
    Arr& shape = pattern_.match_shapes[count];
    if (!shape) {
        shape = Array::make();
        for (uint32_t i = 0; i < count; ++i) {
            if (pattern_.names[i]) shape->set(Key::name(*pattern_.names[i]), nullptr);
            shape->set(i, nullptr);
        }
    }
    if (!pattern_.repeats_names) {
        ListBuilder groups(Array::make_like(*shape));
        for_each_group(count, format, [&groups, names = pattern_.names.data()](uint32_t i, Value value) {
            if (names[i]) groups.add(value);
            groups.add(std::move(value));
        });
        return groups.finish();
    }
    Arr groups = shape->copy();
    for (uint32_t i = 0; i < count; ++i) {
        Value value = group(i, format);
        if (pattern_.names[i]) {
            Value& named = groups->find_or_add(Key::name(*pattern_.names[i]));
            if (has_group(i) || named.is_null()) named = value;
        }
        groups->set(i, std::move(value));
    }
    return groups;
}

}  // namespace tusk::ext
