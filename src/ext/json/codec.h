// JSON text to and from values.
#pragma once

#include "runtime/value.h"

namespace tusk::ext {

/// The values of JSON_ERROR_*.
enum class JsonError : uint8_t {
    None,
    Depth,
    StateMismatch,
    ControlCharacter,
    Syntax,
    Utf8,
    Recursion,
    InfOrNan,
    UnsupportedType,
    InvalidPropertyName,
    Utf16,
    NonBackedEnum,
};

/// The values of the JSON_* options. The lowest two mean something else to the decoder.
enum class JsonOption : uint32_t {
    HexTag = 1 << 0,
    HexAmpersand = 1 << 1,
    HexApostrophe = 1 << 2,
    HexQuote = 1 << 3,
    ForceObject = 1 << 4,
    NumericCheck = 1 << 5,
    UnescapedSlashes = 1 << 6,
    PrettyPrint = 1 << 7,
    UnescapedUnicode = 1 << 8,
    PartialOutput = 1 << 9,
    PreserveZeroFraction = 1 << 10,
    UnescapedLineTerminators = 1 << 11,
    IgnoreInvalidUtf8 = 1 << 20,
    SubstituteInvalidUtf8 = 1 << 21,
    ThrowOnError = 1 << 22,
    ObjectAsArray = 1 << 0,
    BigIntAsString = 1 << 1,
};

struct JsonOptions {
    int64_t bits;
    int64_t max_depth;

    bool has(JsonOption option) const { return bits & static_cast<uint32_t>(option); }
};

/// With an error, the value is only of use for partial output.
struct JsonResult {
    Value value;
    JsonError error;
};

JsonResult encode_json(const Value& value, JsonOptions options);
JsonResult decode_json(const String& text, JsonOptions options);
/// Keeps no values.
JsonError validate_json(const String& text, JsonOptions options);

}  // namespace tusk::ext
