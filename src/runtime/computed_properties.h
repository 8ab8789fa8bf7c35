// Declared properties whose values a native object computes. A stub marks each with #[Virtual].
#pragma once

#include "runtime/errors.h"
#include "runtime/native_object.h"

namespace tusk {

/// For `NativeObject::cast`: an int or a float, whichever the value is, as arithmetic wants it.
constexpr Type kAnyNumber = Type::Undefined;

inline bool is_computed(const Property& property) { return property.is_virtual && !property.has_hooks(); }

/// The base of the native type of each class that has such properties.
class ComputedProperties : public NativeObject {
public:
    virtual Value read_computed(const Property& property) = 0;
    /// False makes `isset` and `??` take it for missing, where reading would throw.
    virtual bool is_readable(const Property&) { return true; }
    virtual bool is_writable(const Property&) { return false; }
    /// `value` has the property's type.
    virtual void write_computed(const Property&, const Value&) {}
};

}  // namespace tusk
