#pragma once

#include "ext/mbstring/settings.h"

namespace tusk::ext {

/// A string, or the keys and strings within an array, from the likeliest of `from`. False for what cannot be converted.
Value convert_value(const Value& value, const EncodingList& from, const Encoding& to);
/// The likeliest encoding of the strings within `value`; null after a warning.
const Encoding* detect_encoding_in(Value& value, const EncodingList& candidates);

}  // namespace tusk::ext
