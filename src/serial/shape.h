// What bytes look like at a glance, when their lengths cannot be trusted.
#pragma once

#include <cstddef>
#include <string_view>

namespace tusk::serial {

/// How deep serialized data may lie in strings of serialized data.
inline constexpr size_t kMaxStringNesting = 64;

bool has_byte_order_mark(std::string_view bytes);

/// The length of the `s:12:"` that starts `bytes`, with any of the letters in `tags` for the `s`, or 0.
size_t quote_opener_length(std::string_view bytes, std::string_view tags);

/// True if `bytes` starts as an array, an object or a payload does.
bool starts_like_container(std::string_view bytes);

/// True if `bytes` starts as any value does.
bool starts_like_value(std::string_view bytes);

/// True if `bytes` starts with a short name without quotes or spaces, a bar and the start of a value.
bool starts_like_session(std::string_view bytes);

/// True if something in a `C:` payload could be a value.
bool may_hold_values(std::string_view payload);

}  // namespace tusk::serial
