// Compiled regular expressions, and the cache that makes naming one again nearly free.
#pragma once

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <vector>

#include "runtime/array.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext {

template <auto kFree>
struct FreeWith {
    void operator()(auto* pointer) const { kFree(pointer); }
};
template <class T, auto kFree>
using PcreOwner = std::unique_ptr<T, FreeWith<kFree>>;

/// The values of PREG_*_ERROR.
enum class PregError : uint8_t {
    None,
    Internal,
    BacktrackLimit,
    RecursionLimit,
    BadUtf8,
    BadUtf8Offset,
    JitStackLimit
};

/// The bytes that a match can start with. Most searches fail, and many can be seen to without running the pattern.
struct FirstBytes {
    bool rule_out(std::string_view text) const {
        if (is_anchored) text = text.substr(0, 1);
        if (!is_known || text.size() > kLongestScan) return false;
        return std::none_of(text.begin(), text.end(), [this](uint8_t byte) { return bits[byte / 8] >> byte % 8 & 1; });
    }
    void add(uint8_t byte) { bits[byte / 8] |= 1 << byte % 8; }

    static constexpr size_t kLongestScan = 24;

    bool is_known = false;
    bool is_anchored = false;
    std::array<uint8_t, 32> bits{};
};

struct Pattern : Counted {
    /// From "/body/modifiers". Null after a warning.
    static Ref<Pattern> compile(const String& source);

    std::string text;
    /// The string that it was compiled from, which is quicker to compare. Null once that has gone.
    Str source;
    PcreOwner<pcre2_code, pcre2_code_free> code;
    /// With the whole match.
    uint32_t group_count = 0;
    bool is_utf = false;
    bool has_machine_code = false;
    /// Machine code is made once this runs out, since many patterns only ever see one short subject.
    int interpreter_budget = 0;
    /// Whether where a search starts can change what matches further on, as with \G.
    bool depends_on_start = false;
    bool may_set_mark = false;
    bool repeats_names = false;
    FirstBytes first_bytes;
    /// By group; empty if none has a name.
    std::vector<Str> names;
    /// By number of groups: an array with the keys of such a match, or null until there has been one.
    std::vector<Arr> match_shapes;
};

inline void destroy(Pattern* pattern) noexcept { delete pattern; }

class PcreState : public LastingState {
public:
    PcreState();
    void end_request() override;

    /// Starts an operation with the pattern that `source` spells. Null after a warning.
    Ref<Pattern> begin_with(const String& source) {
        last_error = PregError::None;
        if (settings_.version() != ini_version_) refresh_settings();
        Pattern* recent = recent_[source.hash() % recent_.size()];
        return recent && (recent->source.get() == &source || source == recent->text) ? Ref<Pattern>(recent)
                                                                                     : find_or_compile(source);
    }

    /// As pcre2_match. `offsets` and `mark` then hold until the next run.
    [[gnu::always_inline]] int run(Pattern& pattern, std::string_view subject, size_t start, uint32_t options) {
        if (!needs_no_checks(options)) return run_slowly(pattern, subject, start, options);
        if (pattern.first_bytes.rule_out({subject.data() + start, subject.size() - start})) return PCRE2_ERROR_NOMATCH;
        return pattern.has_machine_code ? run_with(pcre2_jit_match, pattern, subject, start, options)
                                        : run_slowly(pattern, subject, start, options);
    }
    const size_t* offsets() const { return offsets_; }
    const char* mark() const { return reinterpret_cast<const char*>(pcre2_get_mark(match_data_.get())); }

    PregError last_error = PregError::None;
    bool has_low_recursion_limit = false;

private:
    static bool needs_no_checks(uint32_t options) {
        return (options & (PCRE2_NO_UTF_CHECK | PCRE2_ANCHORED)) == PCRE2_NO_UTF_CHECK;
    }
    int run_with(decltype(pcre2_match)* match, const Pattern& pattern, std::string_view subject, size_t start,
                 uint32_t options) {
        return match(pattern.code.get(), reinterpret_cast<const uint8_t*>(subject.data()), subject.size(), start,
                     options, match_data_.get(), context_.get());
    }
    int run_slowly(Pattern& pattern, std::string_view subject, size_t start, uint32_t options);
    Ref<Pattern> find_or_compile(const String& source);
    void refresh_settings();
    void make_room_for(uint32_t groups);
    bool make_machine_code(Pattern& pattern);

    std::unordered_map<std::string_view, Ref<Pattern>> patterns_;
    /// In front of `patterns_`, by the hash that strings keep.
    std::array<Pattern*, 1024> recent_{};
    PcreOwner<pcre2_match_context, pcre2_match_context_free> context_;
    PcreOwner<pcre2_jit_stack, pcre2_jit_stack_free> jit_stack_;
    PcreOwner<pcre2_match_data, pcre2_match_data_free> match_data_;
    const size_t* offsets_ = nullptr;
    uint32_t group_capacity_ = 0;
    const Ini& settings_ = ini();
    uint32_t ini_version_ = 0;
    bool jit_enabled_ = true;
};

}  // namespace tusk::ext
