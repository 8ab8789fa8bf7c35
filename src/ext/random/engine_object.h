#pragma once

#include "ext/random/bit_source.h"
#include "runtime/native_object.h"

namespace tusk::ext {

/// A builtin Random\Engine, which a Randomizer draws from without calling `generate`.
class EngineObject : public NativeObject {
public:
    virtual BitSource& source() = 0;
};

[[noreturn]] void throw_invalid_serialization(const Object& object);

}  // namespace tusk::ext
