// A compiled unit as position-independent bytes. Only the build that packed them can read them.
#pragma once

#include <optional>

#include "runtime/unit.h"

namespace tusk::vm::cache {

/// Nothing if the unit is nested so deeply that unpacking it might exhaust the stack. It must not have run yet.
std::optional<std::string> pack(const Unit& unit, const String& path);

/// The bytes are trusted, and must last as long as the engine: most bodies stay packed in them until first called.
Unit unpack(const char* bytes, String& path);

/// For a function whose body is still packed.
void unpack_body(Function& function);

}  // namespace tusk::vm::cache
