#pragma once

#include "runtime/call.h"

namespace tusk {

/// An instance of Closure: an anonymous function, or a named one as `strlen(...)` gives it.
class Closure : public NativeObject {
public:
    /// An anonymous function, already `in_scope`. It takes `$this` from `creator`; its captured variables are
    /// undefined.
    static Ref<Closure> make(Function& function, const Frame& creator);
    static Ref<Closure> make(Function& function, Value self);
    static Ref<Closure> from(const Callable& callable);
    /// Null if `object` is no Closure.
    static Closure* cast(Object& object);

    ~Closure() override;

    /// A copy, as `bindTo` makes it once its checks have passed.
    Ref<Closure> rebound(Class* scope, Object* new_this, Class* new_called_class);

    bool is_anonymous() const { return function->is(FunctionFlag::Closure); }
    Object* this_object() const { return self.is_object() ? &self.as_object() : nullptr; }
    Class* called_class() const { return self.is_object() ? &self.as_object().cls() : self.as_pointer<Class>(); }
    Callable to_callable();

    /// The captured variables, then the static ones.
    std::span<Value> variables() const { return {variables_, variable_count_}; }

    void trace(Tracer& tracer) const override;
    void copy_from(NativeObject& original) override;
    std::string construction_error() const override { return "Instantiation of class Closure is not allowed"; }
    Arr properties_for(PropertyPurpose purpose) override;
    std::optional<int> compare(const Value& other) override;

    Function* function = nullptr;
    /// As Frame::self.
    Value self = Value::pointer(nullptr);

private:
    friend struct FieldOffsets;

    static constexpr uint32_t kInlineVariables = 2;

    void make_variables();

    Value* variables_ = nullptr;
    uint32_t variable_count_ = 0;
    alignas(Value) std::byte inline_variables_[kInlineVariables * sizeof(Value)];
};

/// The static variables of a function by name; for an anonymous one pass its closure, whose captures are included.
Arr static_variables_of(const Function& function, const Closure* closure);

}  // namespace tusk
