// What a script has told mbstring, and the arguments that name encodings.
#pragma once

#include "ext/mbstring/encoding.h"
#include "runtime/extension_state.h"

namespace tusk::ext {

enum class Substitution : uint8_t { Character, None, Long, Entity };

struct MbLanguage {
    std::string_view name;
    std::string_view code;
    /// What "auto" stands for.
    std::string_view encodings;
    std::string_view mail_charset;
    std::string_view mail_header_encoding;
    std::string_view mail_body_encoding;
};

struct MbSettings : ExtensionState {
    const Encoding* internal = nullptr;
    /// The internal encoding by the ini settings alone.
    const Encoding* configured = nullptr;
    /// Null for "pass".
    const Encoding* http_output = nullptr;
    EncodingList http_input;
    const Encoding* detected_input = nullptr;
    const MbLanguage* language = nullptr;
    EncodingList detect_order;
    Substitution substitution = Substitution::Character;
    char32_t substitute = '?';
    bool has_chosen_internal = false;
    bool detects_strictly = false;
    int64_t illegal_characters = 0;
    Str last_name;
    const Encoding* last_named = nullptr;

    uint32_t ini_version = 0;
    /// The ini settings as last read: only a change to one overrides what a function has set.
    std::array<std::optional<std::string>, 6> ini_values;
};

MbSettings& mb_settings();
/// Lets the ini settings decide again, in place of `mb_internal_encoding`.
void forget_chosen_encoding();

const Encoding& named_encoding(const String& name, uint32_t position);

/// The encoding that the argument at `position` names, or the internal one.
inline const Encoding& encoding_argument(const String* name, uint32_t position) {
    if (!name) return *mb_settings().internal;
    return *name == "UTF-8" ? Encoding::utf8() : named_encoding(*name, position);
}

/// From names between commas; empty if one is unknown.
EncodingList known_encodings_in(std::string_view names);

/// From an array of names, or names between commas.
EncodingList encoding_list_argument(const Value& names, uint32_t position);

}  // namespace tusk::ext
