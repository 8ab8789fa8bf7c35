#include "ext/pcre/pattern.h"

#include "ext/standard/bytes.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

struct PatternParts {
    std::string_view body;
    std::string_view modifiers;
};

std::optional<PatternParts> split_at_delimiters(std::string_view source) {
    while (!source.empty() && ascii::is_space(source[0])) source.remove_prefix(1);
    if (source.empty()) {
        function_warning("Empty regular expression");
        return {};
    }
    const char opening = source[0];
    if (ascii::is_alnum(opening) || opening == '\\' || opening == '\0') {
        function_warning("Delimiter must not be alphanumeric, backslash, or NUL byte");
        return {};
    }
    const size_t bracket = std::string_view("([{<").find(opening);
    const char closing = bracket == kNotFound ? opening : ")]}>"[bracket];
    for (size_t at = 1, depth = 1; at < source.size(); ++at) {
        if (source[at] == '\\') {
            ++at;
        } else if (source[at] == closing) {
            if (--depth == 0) return PatternParts{source.substr(1, at - 1), source.substr(at + 1)};
        } else if (source[at] == opening) {
            ++depth;
        }
    }
    function_warning("No ending {}delimiter '{}' found", bracket == kNotFound ? "" : "matching ", closing);
    return {};
}

std::optional<uint32_t> options_from(std::string_view modifiers) {
    uint32_t options = 0;
    for (const char modifier : modifiers) {
        switch (modifier) {
            case 'i': options |= PCRE2_CASELESS; break;
            case 'm': options |= PCRE2_MULTILINE; break;
            case 'n': options |= PCRE2_NO_AUTO_CAPTURE; break;
            case 's': options |= PCRE2_DOTALL; break;
            case 'x': options |= PCRE2_EXTENDED; break;
            case 'A': options |= PCRE2_ANCHORED; break;
            case 'D': options |= PCRE2_DOLLAR_ENDONLY; break;
            case 'U': options |= PCRE2_UNGREEDY; break;
            case 'u': options |= PCRE2_UTF | PCRE2_UCP; break;
            case 'J': options |= PCRE2_DUPNAMES; break;
            case 'S':
            case 'X':
            case ' ':
            case '\n':
            case '\r': break;
            case '\0': function_warning("NUL byte is not a valid modifier"); return {};
            default: function_warning("Unknown modifier '{}'", modifier); return {};
        }
    }
    return options;
}

template <class T = uint32_t>
T info_of(const Pattern& pattern, uint32_t what) {
    T value{};
    pcre2_pattern_info(pattern.code.get(), what, &value);
    return value;
}

void read_group_names(Pattern& pattern) {
    const uint32_t count = info_of(pattern, PCRE2_INFO_NAMECOUNT);
    if (count == 0) return;
    pattern.names.resize(pattern.group_count);
    pattern.match_shapes.resize(pattern.group_count + 1);
    const uint32_t entry_size = info_of(pattern, PCRE2_INFO_NAMEENTRYSIZE);
    const auto* entry = info_of<const uint8_t*>(pattern, PCRE2_INFO_NAMETABLE);
    std::string_view previous;
    // The entries are sorted by name: two bytes of group number, then the name.
    for (uint32_t i = 0; i < count; ++i, entry += entry_size) {
        const std::string_view name = reinterpret_cast<const char*>(entry + 2);
        String* interned = find_interned(name);
        pattern.names[entry[0] << 8 | entry[1]] = interned ? Str(interned) : String::make(name);
        pattern.repeats_names |= std::exchange(previous, name) == name;
    }
}

FirstBytes first_bytes_of(const Pattern& pattern) {
    FirstBytes first{.is_anchored = (info_of(pattern, PCRE2_INFO_ALLOPTIONS) & PCRE2_ANCHORED) != 0};
    if (pattern.may_set_mark || info_of(pattern, PCRE2_INFO_MINLENGTH) == 0) return first;
    const uint32_t only = info_of(pattern, PCRE2_INFO_FIRSTCODEUNIT);
    if (const auto* bits = info_of<const uint8_t*>(pattern, PCRE2_INFO_FIRSTBITMAP)) {
        std::copy_n(bits, first.bits.size(), first.bits.begin());
        first.is_known = true;
    } else if (info_of(pattern, PCRE2_INFO_FIRSTCODETYPE) == 1 && only < 0x80) {
        // PCRE does not say whether case matters, and a letter may have cases outside ASCII.
        const auto character = static_cast<char>(only);
        first.add(ascii::to_lower(character));
        first.add(ascii::to_upper(character));
        if (ascii::is_alpha(character)) std::fill(first.bits.begin() + 0x80 / 8, first.bits.end(), 0xff);
        first.is_known = true;
    }
    return first;
}

}  // namespace

Ref<Pattern> Pattern::compile(const String& source) {
    const std::optional<PatternParts> parts = split_at_delimiters(source);
    const std::optional<uint32_t> options = parts ? options_from(parts->modifiers) : std::nullopt;
    if (!options) return nullptr;
    const std::string_view body = parts->body;
    auto pattern = Ref<Pattern>::adopt(new Pattern());
    int error = 0;
    size_t error_offset = 0;
    pattern->code.reset(pcre2_compile(unsigned_bytes(body), body.size(), *options, &error, &error_offset, nullptr));
    if (!pattern->code) {
        uint8_t message[256];
        pcre2_get_error_message(error, message, sizeof(message));
        function_warning("Compilation failed: {} at offset {}", reinterpret_cast<const char*>(message), error_offset);
        return nullptr;
    }
    const uint32_t all_options = info_of(*pattern, PCRE2_INFO_ALLOPTIONS);
    pattern->text = source;
    pattern->source = source;
    pattern->group_count = info_of(*pattern, PCRE2_INFO_CAPTURECOUNT) + 1;
    pattern->is_utf = all_options & PCRE2_UTF;
    pattern->may_set_mark = body.find("(*") != kNotFound;
    pattern->depends_on_start =
        (all_options & PCRE2_ANCHORED) || pattern->may_set_mark || body.find("\\G") != kNotFound;
    pattern->first_bytes = first_bytes_of(*pattern);
    read_group_names(*pattern);
    return pattern;
}

PcreState::PcreState() : context_(pcre2_match_context_create(nullptr)) { make_room_for(32); }

void PcreState::end_request() {
    last_error = PregError::None;
    if (std::exchange(ini_version_, 0) == 0) return;  // no pattern has been used
    for (const auto& [text, pattern] : patterns_) {
        if (pattern->source && !pattern->source->is_interned()) pattern->source = nullptr;
        for (Str& name : pattern->names) {
            if (name) name = intern(*name);
        }
        for (Arr& shape : pattern->match_shapes) {
            if (shape) shape = shape->make_immortal();
        }
    }
}

void PcreState::refresh_settings() {
    ini_version_ = settings_.version();
    pcre2_set_match_limit(context_.get(), static_cast<uint32_t>(settings_.get_int("pcre.backtrack_limit")));
    pcre2_set_depth_limit(context_.get(), static_cast<uint32_t>(settings_.get_int("pcre.recursion_limit")));
    constexpr int64_t kDefaultRecursionLimit = 100'000;
    has_low_recursion_limit = settings_.get_int("pcre.recursion_limit") < kDefaultRecursionLimit;
    jit_enabled_ = settings_.get_bool("pcre.jit");
}

void PcreState::make_room_for(uint32_t groups) {
    if (groups <= group_capacity_) return;
    match_data_.reset(pcre2_match_data_create(groups, nullptr));
    offsets_ = pcre2_get_ovector_pointer(match_data_.get());
    group_capacity_ = groups;
}

Ref<Pattern> PcreState::find_or_compile(const String& source) {
    constexpr size_t kMostPatterns = 4096;
    constexpr int kInterpreterBudget = 512;
    const auto known = patterns_.find(source);
    Ref<Pattern> pattern = known != patterns_.end() ? known->second : Pattern::compile(source);
    if (!pattern) {
        last_error = PregError::Internal;
        return nullptr;
    }
    if (pattern->is_unique()) {
        if (patterns_.size() >= kMostPatterns) {
            recent_.fill(nullptr);
            patterns_.clear();
        }
        pattern->interpreter_budget = jit_enabled_ ? kInterpreterBudget : 0;
        make_room_for(pattern->group_count);
        patterns_.emplace(pattern->text, pattern);
    }
    recent_[source.hash() % recent_.size()] = pattern.get();
    return pattern;
}

bool PcreState::make_machine_code(Pattern& pattern) {
    if (std::exchange(pattern.interpreter_budget, 0) == 0) return false;
    if (!jit_stack_) {
        jit_stack_.reset(pcre2_jit_stack_create(32 << 10, 192 << 10, nullptr));
        pcre2_jit_stack_assign(context_.get(), nullptr, jit_stack_.get());
    }
    pattern.has_machine_code = pcre2_jit_compile(pattern.code.get(), PCRE2_JIT_COMPLETE) == 0 &&
                               info_of<size_t>(pattern, PCRE2_INFO_JITSIZE) > 0;
    return pattern.has_machine_code;
}

int PcreState::run_slowly(Pattern& pattern, std::string_view subject, size_t start, uint32_t options) {
    const auto run_by = [&](auto* match) { return run_with(match, pattern, subject, start, options); };
    if (!pattern.has_machine_code) {
        constexpr size_t kCostOfRun = 100;
        const size_t cost = kCostOfRun + subject.size() - start;
        if (cost < static_cast<size_t>(pattern.interpreter_budget)) {
            pattern.interpreter_budget -= static_cast<int>(cost);
            // The interpreter meets its limits sooner, so machine code has the last word on an error.
            if (const int result = run_by(pcre2_match); result >= PCRE2_ERROR_NOMATCH) return result;
        }
        if (!make_machine_code(pattern)) return run_by(pcre2_match);
    }
    return run_by(needs_no_checks(options) ? pcre2_jit_match : pcre2_match);
}

}  // namespace tusk::ext
