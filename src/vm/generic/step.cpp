#include "vm/generic/step.h"

#include "runtime/operators.h"
#include "vm/arithmetic.h"

namespace tusk::vm {

void Step::warn_undefined(Operand variable) const {
    warning("Undefined variable ${}", *body.variables[variable.index]);
}

Value Step::take_keeping_reference(Operand operand) const {
    return operand.is_temporary() ? std::move(slot(operand)) : take(operand);
}

Value Step::take_slowly(Operand operand, bool quiet) const {
    if (!operand) return {};
    if (operand.is_constant()) return body.constants[operand.index];
    Value& value = slot(operand);
    if (operand.kind == Operand::Kind::This) return value.as_object();
    if (operand.is_temporary()) {
        Value taken = std::move(value);
        return taken.is_reference() ? Value(taken.deref()) : std::move(taken);
    }
    if (!value.is_undefined()) return value.deref();
    if (!quiet) warn_undefined(operand);
    return {};
}

Str Step::take_name(Operand operand) const {
    Str name = to_string(take(operand));
    check_pending();
    return name;
}

std::span<const Operand> Step::list(Operand operand) const {
    const Operand* first = &body.operand_lists[operand.index];
    const Operand* end = first;
    while (*end) ++end;
    return {first, end};
}

Class& Step::relative_class(ClassFetch fetch) const {
    constexpr std::string_view kKeywords[] = {"self", "parent", "static"};
    Class* cls = fetch == ClassFetch::Static ? frame.called_class() : scope();
    if (!cls) throw_error("Cannot access \"{}\" when no class scope is active", kKeywords[static_cast<size_t>(fetch)]);
    if (fetch != ClassFetch::Parent) return *cls;
    if (!cls->parent) throw_error("Cannot access \"parent\" when current class scope has no parent");
    return *cls->parent;
}

Class* Step::take_class(Operand operand, bool autoloads) const {
    if (operand.kind == Operand::Kind::Number) return &relative_class(static_cast<ClassFetch>(operand.index));
    if (!operand.is_constant()) return slot(operand).as_pointer<Class>();
    return autoloads ? &require_class(constant_string(operand)) : find_class(constant_string(operand));
}

Place::Place(const Step& step, Operand operand) {
    Value& slot = step.slot(operand);
    if (operand.is_variable() || operand.kind == Operand::Kind::Held) {
        target_ = &slot;
    } else if (slot.is_pointer() && operand.is_temporary()) {
        pin(*slot.as_pointer<Value>());
    } else {
        owner_ = step.take_keeping_reference(operand);
        target_ = &owner_;
    }
}

void Place::pin(Value& element) {
    // Whoever works on an object holds it, and does not look at the place again.
    if (element.is_object() || element.is_undefined()) {
        target_ = &element;
        return;
    }
    if (!element.is_reference()) pinned_ = &element;
    reentries_ = engine().reentries;
    owner_ = Ref<Reference>(make_reference(element));
    target_ = &owner_;
}

Place::~Place() {
    if (!pinned_ || reentries_ != engine().reentries || owner_.counted()->refcount != 2) return;
    pinned_->initialize(std::move(owner_.as_reference().value));
    --owner_.counted()->refcount;
}

Value updated(Update update, const Value& old, const Value& operand, std::span<const Property* const> typed,
              bool is_reference) {
    if (!is_step(update)) return apply(static_cast<BinaryOperator>(update), old, operand);
    const bool up = is_increment(update);
    Value value = old;
    up ? increment(value) : decrement(value);
    for (const Property* property : typed) {
        if (!old.is_int() || !value.is_float() || property->type.allows(Type::Float)) continue;
        throw_type_error("Cannot {} {}{} past its {} value", up ? "increment" : "decrement",
                         is_reference ? "a reference held by " : "", describe_typed(*property),
                         up ? "maximal" : "minimal");
    }
    return value;
}

Value append_converted(Value& place, const Value& operand) {
    Value old = place.deref();
    const Str text = to_string(operand);
    check_pending();
    Value& now = place.deref();
    if (!now.is_string() || now.payload() != old.payload()) return String::concat(old.as_string(), *text);
    old.clear();
    append(now, *text);
    return Value::undefined();
}

Value update_place(const Step& step, Value& place, const Value& operand, const Property* typed) {
    const auto update = step.ins.mode_as<Update>();
    Value before = is_postfix(update) ? place.deref() : Value();
    if (try_update(update, place.deref(), operand)) return is_postfix(update) ? before : place.deref();
    if (update == update_with(BinaryOperator::Add) && place.deref().is_array() && operand.is_array()) {
        add_missing_elements(place.deref(), operand.as_array());
        return place.deref();
    }

    const TypeSources* sources = place.is_reference() ? place.as_reference().type_sources : nullptr;
    const std::vector<const Property*> constraints =
        sources ? sources->properties : std::vector<const Property*>(typed != nullptr, typed);
    // An object's __toString may move the place, so that has to be pinned as well.
    const Value holder = place.is_object() ? Value(Ref<Reference>(make_reference(place))) : Value();
    const Place target(place);
    const bool appends = update == update_with(BinaryOperator::Concat) && target->deref().is_string();
    Value value =
        appends ? append_converted(*target, operand) : updated(update, target->deref(), operand, constraints, sources);
    if (value.is_undefined()) return target->deref();
    check_pending();
    if (typed) coerce_for(*typed, value, step.is_strict());
    if (target->is_reference()) coerce_for(target->as_reference(), value, step.is_strict());
    target->deref() = value;
    return is_postfix(update) ? before : value;
}

}  // namespace tusk::vm
