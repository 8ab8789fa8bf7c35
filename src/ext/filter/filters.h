// The filters themselves. Each takes one string; filter.cpp applies them to arrays and deals with failure.
#pragma once

#include <optional>

#include "runtime/array.h"

namespace tusk::ext::filter {

/// PHP's FILTER_FLAG_* constants and their like. Some share a bit, since they belong to different filters.
enum Flag : int32_t {
    kAllowOctal = 1,
    kAllowHex = 2,
    kStripLow = 4,
    kStripHigh = 8,
    kEncodeLow = 0x10,
    kEncodeHigh = 0x20,
    kEncodeAmpersand = 0x40,
    kNoEncodeQuotes = 0x80,
    kEmptyStringNull = 0x100,
    kStripBacktick = 0x200,
    kAllowFraction = 0x1000,
    kAllowThousand = 0x2000,
    kAllowScientific = 0x4000,
    kPathRequired = 0x40000,
    kQueryRequired = 0x80000,
    kIpv4 = 0x100000,
    kHostname = 0x100000,
    kEmailUnicode = 0x100000,
    kIpv6 = 0x200000,
    kNoReservedRange = 0x400000,
    kNoPrivateRange = 0x800000,
    kRequireArray = 0x1000000,
    kRequireScalar = 0x2000000,
    kForceArray = 0x4000000,
    kNullOnFailure = 0x8000000,
    kThrowOnFailure = 0x10000000,
    kGlobalRange = 0x20000000,
};

struct Settings {
    int64_t flags = 0;
    /// An array, or for FILTER_CALLBACK the callback.
    Value options;

    bool has(Flag flag) const { return flags & flag; }
    /// Null if missing.
    const Value* option(std::string_view name) const {
        const Value* found = options.is_array() ? options.as_array().find_name(name) : nullptr;
        return found ? &found->deref() : nullptr;
    }
    /// Null unless it is a string.
    String* string_option(std::string_view name) const {
        const Value* found = option(name);
        return found && found->is_string() ? &found->as_string() : nullptr;
    }
};

/// Nothing if the text is refused.
using Result = std::optional<Value>;

Result validate_int(String& text, const Settings& settings);
Result validate_bool(String& text, const Settings& settings);
Result validate_float(String& text, const Settings& settings);
Result validate_regexp(String& text, const Settings& settings);

Result validate_domain(String& text, const Settings& settings);
Result validate_url(String& text, const Settings& settings);
Result validate_email(String& text, const Settings& settings);
Result validate_ip(String& text, const Settings& settings);
Result validate_mac(String& text, const Settings& settings);

Result sanitize_string(String& text, const Settings& settings);
Result sanitize_encoded(String& text, const Settings& settings);
Result sanitize_special_chars(String& text, const Settings& settings);
Result sanitize_full_special_chars(String& text, const Settings& settings);
Result sanitize_raw(String& text, const Settings& settings);
Result sanitize_email(String& text, const Settings& settings);
Result sanitize_url(String& text, const Settings& settings);
Result sanitize_int(String& text, const Settings& settings);
Result sanitize_float(String& text, const Settings& settings);
Result sanitize_slashes(String& text, const Settings& settings);

/// Whether a PCRE pattern matches. It leaves `preg_last_error` alone.
bool matches(const String& pattern, const String& text);

}  // namespace tusk::ext::filter
