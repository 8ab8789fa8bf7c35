// What SPL's classes share.
#pragma once

#include "ext/standard/heap_allocator.h"
#include "runtime/call.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {

inline bool is_overridden(const Function* method) { return !method->is(FunctionFlag::Builtin); }
/// Whether the class is an Iterator and all five methods are the builtin ones.
bool iterates_natively(const Class& cls);
void refuse_by_reference(bool by_reference);

/// The class that an argument names, which must extend `base`.
Class& require_subclass(const String& name, std::string_view base, uint32_t position,
                        std::string_view alternative = "");

/// A table for `__debugInfo` that starts with the object's properties.
class DebugInfo {
public:
    explicit DebugInfo(Object& object);

    /// Adds what looks like a private property of `owner`.
    DebugInfo& add(std::string_view owner, std::string_view name, Value value);
    operator Arr() const { return table_; }

private:
    Arr table_;
};

/// The properties for `__serialize`, and their way back.
Arr saved_properties(Object& object);
void restore_properties(Object& object, const Array& properties);
/// Element `index` of the data of `__unserialize`; Undefined as the type accepts any.
const Value& saved_field(const Array& data, int64_t index, Type type);
[[noreturn]] void throw_bad_saved_data();

}  // namespace tusk::ext
