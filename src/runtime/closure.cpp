#include "runtime/closure.h"

#include <algorithm>

#include "runtime/engine.h"

namespace tusk {
namespace {

Ref<Closure> allocate_closure() {
    Engine& vm = engine();
    if (!vm.closure_class) [[unlikely]] {
        vm.closure_class = &builtin_class("Closure");
    }
    return Ref<Closure>::adopt(static_cast<Closure*>(Object::allocate(*vm.closure_class).leak()));
}

Arr describe_parameters(const Function& function) {
    Arr described = Array::make();
    for (const Parameter& parameter : function.parameters) {
        const Str label = String::concat(parameter.by_reference ? "&$" : "$", *parameter.name);
        described->set(Key::name(*label),
                       intern(described->size() < function.required_count ? "<required>" : "<optional>"));
    }
    return described;
}

}  // namespace

Ref<Closure> Closure::make(Function& function, Value self) {
    Ref<Closure> closure = allocate_closure();
    closure->function = &function;
    closure->self.initialize(std::move(self));
    closure->make_variables();
    return closure;
}

Ref<Closure> Closure::make(Function& function, const Frame& creator) {
    Object* self = function.is(FunctionFlag::Static) ? nullptr : creator.this_object();
    if (self) note_escape(*self);
    return make(function, self ? Value(*self) : Value::pointer(creator.called_class()));
}

Ref<Closure> Closure::from(const Callable& callable) {
    if (callable.closure) return callable.closure->as<Closure>();
    return make(*callable.function, callable.self ? Value(callable.self) : Value::pointer(callable.called_class));
}

Closure* Closure::cast(Object& object) {
    return &object.cls() == engine().closure_class ? &object.as<Closure>() : nullptr;
}

void Closure::make_variables() {
    if (!is_anonymous()) return;
    const auto count = static_cast<uint32_t>(function->body->captures.size() + function->body->static_variables.size());
    variables_ =
        static_cast<Value*>(count <= kInlineVariables ? inline_variables_ : heap().allocate(count * sizeof(Value)));
    variable_count_ = count;
    for (Value& variable : variables()) variable.initialize(Value::undefined());
}

Closure::~Closure() {
    for (Value& variable : variables()) variable.~Value();
    if (variable_count_ > kInlineVariables) heap().free(variables_, variable_count_ * sizeof(Value));
}

void Closure::copy_from(NativeObject& original) {
    const auto& source = static_cast<const Closure&>(original);
    function = source.function;
    self = source.self;
    make_variables();
    std::ranges::transform(source.variables(), variables_, &Value::as_element);
}

Ref<Closure> Closure::rebound(Class* scope, Object* new_this, Class* new_called_class) {
    Ref<Closure> copy = allocate_closure();
    copy->copy_from(*this);
    // `$this` needs a scope to be seen in.
    if (!scope && new_this && is_anonymous()) scope = &cls();
    if (is_anonymous()) copy->function = &function->in_scope(scope);
    copy->self = new_this && !function->is(FunctionFlag::Static) ? Value(*new_this) : Value::pointer(new_called_class);
    return copy;
}

Callable Closure::to_callable() {
    return {function, Ref<Object>(this_object()), called_class(), Ref<Object>(is_anonymous() ? this : nullptr)};
}

void Closure::trace(Tracer& tracer) const {
    tracer(self);
    for (const Value& variable : variables()) tracer(variable);
}

Arr Closure::properties_for(PropertyPurpose purpose) {
    if (purpose != PropertyPurpose::Debug) return nullptr;
    Arr info = Array::make();
    if (is_anonymous()) {
        info->set_name("name", *function->name);
        info->set_name("file", *function->origin.file);
        info->set_name("line", function->origin.line);
    } else {
        info->set_name("function", Value::string(function->full_name()));
    }
    if (Arr statics = static_variables_of(*function, this); !statics->is_empty())
        info->set_name("static", std::move(statics));
    if (self.is_object()) info->set_name("this", self);
    if (!function->parameters.empty()) info->set_name("parameter", describe_parameters(*function));
    return info;
}

std::optional<int> Closure::compare(const Value& other) {
    const Closure* closure = other.is_object() ? cast(other.as_object()) : nullptr;
    if (!closure) return std::nullopt;
    return !is_anonymous() && function == closure->function && self.payload() == closure->self.payload() ? 0 : 1;
}

Arr static_variables_of(const Function& function, const Closure* closure) {
    Arr variables = Array::make();
    if (!function.body) return variables;
    const Body& body = *function.body;
    const bool is_own = closure && closure->is_anonymous();
    const size_t captures = is_own ? body.captures.size() : 0;
    const std::span<const Value> values = is_own ? closure->variables() : std::span<const Value>(function.statics);
    for (size_t i = 0; i < captures; ++i) {
        if (!values[i].is_undefined())
            variables->set(Key::name(*body.variables[function.parameters.size() + i]), values[i].as_element());
    }
    for (size_t i = 0; i < body.static_variables.size(); ++i) {
        const bool is_set = captures + i < values.size() && !values[captures + i].is_undefined();
        variables->set(Key::name(*body.static_variables[i].name),
                       is_set ? values[captures + i].as_element() : body.static_variables[i].literal);
    }
    return variables;
}

}  // namespace tusk
