#pragma once

#include "runtime/native_object.h"

namespace tusk::ext {

/// Stands for an object whose class unserialize() could not load. PHP code may dump it and serialize it, but not use
/// it.
class IncompleteObject : public NativeObject {
public:
    static constexpr std::string_view kClassName = "__PHP_Incomplete_Class";
    static constexpr std::string_view kNameProperty = "__PHP_Incomplete_Class_Name";

    static Ref<IncompleteObject> make(std::string_view missing_class);

    /// Null if it was made by `new`.
    const String* missing_class() const;
    /// PHP's complaint that the script tried to `action`.
    std::string complaint(std::string_view action) const;

    void on_create() override;
    void trace(Tracer& tracer) const override { tracer(properties); }
    void copy_from(NativeObject& original) override {
        properties = static_cast<IncompleteObject&>(original).properties;
    }
    Arr properties_for(PropertyPurpose) override { return properties; }
    std::optional<int> compare(const Value& other) override;
    std::optional<Value> read_undeclared(String&, bool for_write) override;
    bool write_undeclared(String&, const Value&) override;
    std::optional<bool> has_undeclared(String&, Presence presence) override;
    bool unset_undeclared(String&) override;

    /// Not the object's dynamic properties, which the engine would let PHP code reach.
    Arr properties = Array::make();
};

}  // namespace tusk::ext
