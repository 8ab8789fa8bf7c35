#pragma once

#include "runtime/array.h"

namespace tusk::ext {

/// Options for wrappers, as `stream_context_create` makes them.
class Context : public Resource {
public:
    static Context& shared_default();
    /// A `$context` argument; null means the default one.
    static Context& from(const Value& argument, uint32_t position);

    /// Null if it is not set.
    const Value* option(std::string_view wrapper, std::string_view name) const;
    void set_option(const String& wrapper, const String& name, Value value);
    void set_options(const Array& by_wrapper);

    Arr options = Array::empty();
    Value notification = Value::undefined();

protected:
    std::string_view open_type_name() const override { return "stream-context"; }
};

}  // namespace tusk::ext
