// What both directions of the JSON form agree on. docs/tusk-serial.md describes the form.
#pragma once

#include <string>
#include <string_view>

#include "base/numbers.h"
#include "tusk/serial/writer.h"

namespace tusk::serial {

/// The member that marks a JSON object as a tagged value. Every other object is an array.
inline constexpr std::string_view kTagKey = "$php";

/// How a JSON float is serialized: as PHP spells it, today or with the 17 digits it wrote before version 7.1.
inline std::string serialized_float(double value, std::string_view json_text) {
    constexpr int kOldPrecision = 17;
    return format_double(value, kOldPrecision).view() == json_text ? std::string(json_text) : float_text(value);
}

}  // namespace tusk::serial
