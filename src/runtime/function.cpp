#include "runtime/function.h"

#include "base/ascii.h"
#include "runtime/engine.h"

namespace tusk {

std::string_view name_of(Visibility visibility) {
    constexpr std::string_view kNames[] = {"public", "protected", "private"};
    return kNames[static_cast<size_t>(visibility)];
}

Value evaluate(const Initializer& initializer, Class* scope) {
    if (!initializer.code) return initializer.literal;
    return Callable{&initializer.code->in_scope(scope), nullptr, scope, nullptr}();
}

const Attribute* find_attribute(const Attributes& attributes, std::string_view name) {
    for (const Attribute& attribute : attributes) {
        if (ascii::equal_ignoring_case(*attribute.name, name)) return &attribute;
    }
    return nullptr;
}

Function& Function::make() { return engine().declarations.functions.emplace_back(); }
Body& Body::make() { return engine().declarations.bodies.emplace_back(); }

uint32_t Body::slot_of(Operand operand) const {
    if (operand.kind == Operand::Kind::This) return offsetof(Frame, self) / sizeof(Value);
    return Frame::kHeaderSlots + operand.index + (operand.is_variable() ? 0 : static_cast<uint32_t>(variables.size()));
}

Function& Function::copy_for(Class* new_scope) const {
    Function& copy = engine().declarations.functions.emplace_back(*this);
    copy.scope = new_scope;
    copy.entry = nullptr;
    copy.compiled = nullptr;
    copy.next_copy = nullptr;
    copy.statics.clear();
    copy.return_type.likely_class = nullptr;
    for (Parameter& parameter : copy.parameters) {
        parameter.type.likely_class = nullptr;
        parameter.cached_default = Value::undefined();
    }
    return copy;
}

Function& Function::find_copy(Class* wanted) {
    for (Function* copy = next_copy; copy && copy != this; copy = copy->next_copy) {
        if (copy->scope == wanted) return *copy;
    }
    Function& copy = copy_for(wanted);
    copy.next_copy = next_copy ? next_copy : this;
    next_copy = &copy;
    return copy;
}

void Function::finish_signature() {
    flags.set(FunctionFlag::Variadic, !parameters.empty() && parameters.back().is_variadic);
    parameter_count = static_cast<uint32_t>(parameters.size()) - is(FunctionFlag::Variadic);
    reference_arguments = 0;
    for (size_t i = 0; i < parameters.size(); ++i) {
        Parameter& parameter = parameters[i];
        const uint64_t bit = uint64_t{1} << std::min<size_t>(i, 63);
        if (parameter.by_reference) reference_arguments |= parameter.is_variadic ? ~(bit - 1) : bit;

        parameter.passing_types = parameter.type.mask & TypeDecl::kMixed;
        // A builtin's entry resolves its callback, and so checks it.
        const bool is_callback = (parameter.type.mask & ~TypeDecl::kNull) == TypeDecl::kCallable;
        if (is_callback && is(FunctionFlag::Builtin)) parameter.passing_types = TypeDecl::kMixed;
        if (parameter.by_reference && !parameter.prefers_reference) parameter.passing_types = 0;
        if (parameter.by_reference && parameter.type.is_mixed()) parameter.passing_types |= type_bit(Type::Reference);
    }
}

std::string Function::full_name() const {
    if (!name) return "main";
    return scope ? fmt::format("{}::{}", scope->display_name(), *name) : std::string(name->view());
}

}  // namespace tusk
