#pragma once

#include "ext/pcre/pattern.h"
#include "ext/standard/bytes.h"

namespace tusk::ext {

/// How groups are given to PHP code: PREG_OFFSET_CAPTURE and PREG_UNMATCHED_AS_NULL.
struct GroupFormat {
    explicit GroupFormat(int64_t flags) : with_offsets(flags & 256), unmatched_as_null(flags & 512) {}

    bool with_offsets;
    bool unmatched_as_null;
};

/// Finds the matches of a pattern in a subject, one after another. Once PHP code has run, only `start` and `end` still
/// tell of the current match.
class Matcher {
public:
    Matcher(PcreState& pcre, Pattern& pattern, const String& subject, size_t offset = 0)
        : pcre_(pcre), pattern_(pattern), subject_(subject), end_(offset) {}

    /// False at the end, or after an error.
    bool next();
    bool failed() const { return failed_; }

    size_t start() const { return start_; }
    size_t end() const { return end_; }
    /// Up to the last group that took part.
    uint32_t group_count() const { return group_count_; }
    bool has_group(uint32_t group) const { return group < group_count_ && pcre_.offsets()[2 * group] != PCRE2_UNSET; }
    /// Empty for a group that took no part.
    std::string_view text_of(uint32_t group) const {
        if (!has_group(group)) return {};
        const size_t* bounds = pcre_.offsets() + 2 * group;
        return {subject_.data() + bounds[0], bounds[1] - bounds[0]};
    }
    const char* mark() const { return pattern_.may_set_mark ? pcre_.mark() : nullptr; }

    [[gnu::always_inline]] Value group(uint32_t group, GroupFormat format) const {
        if (format.with_offsets || format.unmatched_as_null) return formatted_group(group, format);
        [[clang::always_inline]] return share_or_copy(subject_, text_of(group));
    }
    /// As `preg_match` gives them.
    Arr groups(GroupFormat format) const;

private:
    int search();
    bool fail(int code);
    Value formatted_group(uint32_t group, GroupFormat format) const;
    template <class Visit>
    void for_each_group(uint32_t count, GroupFormat format, Visit visit) const;
    Arr numbered_groups(uint32_t count, GroupFormat format) const;
    Arr named_groups(uint32_t count, GroupFormat format) const;

    PcreState& pcre_;
    Pattern& pattern_;
    const String& subject_;
    size_t start_ = SIZE_MAX;
    size_t end_;
    uint32_t group_count_ = 0;
    bool failed_ = false;
};

}  // namespace tusk::ext
