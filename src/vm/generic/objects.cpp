// Properties, static properties and class constants.
#include "base/ascii.h"
#include "runtime/members.h"
#include "vm/generic/step.h"

namespace tusk::vm {
namespace {

/// The object operand of a write: a place, but only the object in it matters.
Value take_container(const Step& step, bool warns) {
    const Operand operand = step.ins.b;
    if (operand.is_temporary() && step.slot(operand).is_pointer()) {
        const Value& value = step.slot(operand).as_pointer<Value>()->deref();
        return value.is_undefined() ? Value() : value;
    }
    return step.take(operand, !warns);
}

Object& require_object(const Value& container, std::string_view verb, const String& name) {
    if (!container.is_object()) throw_error("Attempt to {} property \"{}\" on {}", verb, name, value_name(container));
    return container.as_object();
}

/// Ends PropertyPlace and StaticPlace. With `must_share`, the place may die before the next instruction.
Cell* give_place(const Step& step, Value& place, const Property* typed, bool must_share) {
    const auto use = static_cast<PlaceUse>(step.ins.d.index);
    const bool becomes_array =
        use == PlaceUse::Array && place.deref().type() <= Type::False && step.ins.mode_as<Access>() != Access::Unset;
    if (typed && becomes_array && !typed->type.allows(Type::Array)) {
        throw_type_error("Cannot auto-initialize an array inside {}", describe_typed(*typed));
    }
    if (use == PlaceUse::Reference) return step.give(Ref<Reference>(make_property_reference(place, typed)));
    if (place.is_undefined() && !becomes_array) return step.give({});
    return step.give(must_share ? Value(Ref<Reference>(make_reference(place))) : Value::pointer(&place));
}

const Property* if_typed(const Property& property) { return property.type.is_declared() ? &property : nullptr; }

Property* static_property(const Step& step, bool quiet = false) {
    Class& cls = *step.take_class(step.ins.b);
    return find_static_property(cls, *step.take_name(step.ins.c), step.scope(), quiet);
}

void require_initialized(const Property& property) {
    if (!property.static_value.is_undefined()) return;
    throw_error("Typed static property {}::${} must not be accessed before initialization",
                property.owner->display_name(), *property.name);
}

/// What a call that does not return by reference gives is assigned by value.
bool is_bindable(const Value& source) {
    if (!source.is_reference()) notice("Only variables should be assigned by reference");
    check_pending();
    return source.is_reference();
}

}  // namespace

Cell* generic::clone(Step& step) {
    const Value original = step.take_b();
    if (!original.is_object())
        throw_type_error("clone(): Argument #1 ($object) must be of type object, {} given", value_name(original));
    return step.give(clone_object(original.as_object(), step.scope()));
}

Cell* generic::get_property(Step& step) {
    const Value container = step.take_b();
    const Str name = step.take_name(step.ins.c);
    const auto access = step.ins.mode_as<Access>();
    if (!container.is_object()) {
        if (access != Access::Quiet) warning("Attempt to read property \"{}\" on {}", *name, value_name(container));
        return step.give({});
    }
    if (step.function.is(FunctionFlag::ConstantExpression) && container.as_object().cls().kind != ClassKind::Enum) {
        throw_error("Fetching properties on non-enums in constant expressions is not allowed");
    }
    return step.give(read_property(container.as_object(), *name, step.scope(), access));
}

Cell* generic::has_property(Step& step) {
    const Value container = step.take_b();
    const Value name = step.take(step.ins.c);
    return step.answer(container.is_object() && tusk::has_property(container.as_object(), *to_string(name),
                                                                   step.ins.mode_as<Presence>(), step.scope()));
}

Cell* generic::property_place(Step& step) {
    const auto access = step.ins.mode_as<Access>();
    const Value container = take_container(step, access != Access::Write);
    const Str name = step.take_name(step.ins.c);
    if (!container.is_object() && access == Access::Unset) return step.give({});
    Object& object = require_object(container, "modify", *name);
    PropertyPlace found = tusk::property_place(object, *name, step.scope(), access);
    return found.place ? give_place(step, *found.place, found.typed, object.is_unique())
                       : step.give(std::move(found.value));
}

Cell* generic::set_property(Step& step) {
    Value container = take_container(step, false);
    Value value = step.take(step.ins.d);
    const Str name = step.take_name(step.ins.c);
    Object& object = require_object(container, "assign", *name);
    // The runtime holds the object too, and notices if PHP code drops all other counts.
    if (!object.is_unique()) container = {};
    write_property(object, *name, std::move(value), step.scope(), step.stored());
    return step.next();
}

Cell* generic::update_property(Step& step) {
    const auto update = step.ins.mode_as<Update>();
    const Value container = take_container(step, true);
    const Str name = step.take_name(step.ins.c);
    Object& object = require_object(container, is_step(update) ? "increment/decrement" : "assign", *name);
    const Value operand = step.take(step.ins.d);
    const PropertyPlace found = tusk::property_place(object, *name, step.scope(), Access::ReadWrite, false);
    check_pending();
    if (found.place) return step.give(update_place(step, *found.place, operand, found.typed));
    Value old = read_property(object, *name, step.scope());
    Value value = updated(update, old, operand, {}, false);
    check_pending();
    write_property(object, *name, value, step.scope());
    return step.give(is_postfix(update) ? std::move(old) : std::move(value));
}

Cell* generic::bind_property(Step& step) {
    const Value container = take_container(step, false);
    const Str name = step.take_name(step.ins.c);
    const Value source = step.take_keeping_reference(step.ins.d);
    Object& object = require_object(container, "modify", *name);
    if (!is_bindable(source)) {
        write_property(object, *name, source, step.scope(), step.stored());
        return step.next();
    }
    tusk::bind_property(object, *name, source.as_reference(), step.scope());
    return step.give(source.deref());
}

Cell* generic::unset_property(Step& step) {
    const Value container = take_container(step, true);
    const Value name = step.take(step.ins.c);
    if (container.is_object()) tusk::unset_property(container.as_object(), *to_string(name), step.scope());
    return step.next();
}

Cell* generic::get_static(Step& step) {
    const bool quiet = step.ins.mode_as<Access>() == Access::Quiet;
    const Property* property = static_property(step, quiet);
    if (quiet && (!property || property->static_value.is_undefined())) return step.give({});
    require_initialized(*property);
    return step.give(property->static_value.deref());
}

Cell* generic::static_place(Step& step) {
    Property& property = *static_property(step);
    if (step.ins.mode_as<Access>() == Access::ReadWrite) require_initialized(property);
    if (!can_write(property, step.scope()) && property.static_value.deref().is_object())
        return step.give(property.static_value.deref());
    if (step.ins.mode_as<Access>() == Access::Unset && property.static_value.is_undefined()) return step.give({});
    require_writable(property, step.scope(), "indirectly modify");
    return give_place(step, property.static_value, if_typed(property), false);
}

Cell* generic::set_static(Step& step) {
    Property& property = *static_property(step);
    require_writable(property, step.scope(), "modify");
    write_static_property(property, step.take(step.ins.d), step.is_strict(), step.stored());
    return step.next();
}

Cell* generic::update_static(Step& step) {
    Property& property = *static_property(step);
    require_initialized(property);
    require_writable(property, step.scope(), "indirectly modify");
    return step.give(update_place(step, property.static_value, step.take(step.ins.d), if_typed(property)));
}

Cell* generic::bind_static_property(Step& step) {
    Property& property = *static_property(step);
    require_writable(property, step.scope(), "indirectly modify");
    const Value source = step.take_keeping_reference(step.ins.d);
    if (!is_bindable(source)) {
        write_static_property(property, source, step.is_strict(), step.stored());
        return step.next();
    }
    bind_slot(property.static_value, if_typed(property), source.as_reference());
    return step.give(source.deref());
}

Cell* generic::unset_static(Step& step) {
    const Class& cls = *step.take_class(step.ins.b);
    throw_error("Attempt to unset static property {}::${}", cls.display_name(), *step.take_name(step.ins.c));
}

Cell* generic::get_class_constant(Step& step) {
    const Operand class_operand = step.ins.b;
    Class& cls = *step.take_class(class_operand);
    const Value name = step.take(step.ins.c);
    if (!name.is_string()) throw_type_error("Cannot use value of type {} as class constant name", type_name(name));
    if (ascii::equal_ignoring_case(name.as_string(), "class")) return step.give(*cls.name);
    std::string_view spelled;
    if (step.function.is(FunctionFlag::ConstantExpression)) {
        spelled = class_operand.is_constant() ? step.constant_string(class_operand).view()
                                              : (class_operand.index ? "parent" : "self");
    }
    return step.give(read_class_constant(cls, name.as_string(), step.scope(), spelled));
}

Cell* generic::fetch_class(Step& step) {
    const Value value = step.take(step.ins.b);
    if (value.is_object()) return step.give(Value::pointer(&value.as_object().cls()));
    if (!value.is_string()) throw_error("Class name must be a valid object or a string");
    const String& name = value.as_string();
    for (const auto& [keyword, fetch] :
         {std::pair("self", ClassFetch::Self), {"parent", ClassFetch::Parent}, {"static", ClassFetch::Static}}) {
        if (ascii::equal_ignoring_case(name, keyword)) return step.give(Value::pointer(&step.relative_class(fetch)));
    }
    return step.give(Value::pointer(step.ins.quiet ? find_class(name) : &require_class(name)));
}

Cell* generic::get_class_name(Step& step) {
    if (step.ins.b.kind != Operand::Kind::Number) {
        const Value value = step.take(step.ins.b);
        if (!value.is_object()) throw_type_error("Cannot use \"::class\" on {}", value_name(value));
        return step.give(Value::literal(*value.as_object().cls().name));
    }
    constexpr std::string_view kKeywords[] = {"self", "parent", "static"};
    const auto fetch = static_cast<ClassFetch>(step.ins.b.index);
    if (!step.scope() && step.ins.quiet) return step.give(String::empty());
    if (!step.scope()) {
        throw_error("Cannot use \"{}\" {}", kKeywords[step.ins.b.index],
                    step.function.is(FunctionFlag::ConstantExpression) ? "when no class scope is active"
                                                                       : "in the global scope");
    }
    if (fetch == ClassFetch::Parent && !step.scope()->parent)
        throw_error("Cannot use \"parent\" when current class scope has no parent");
    return step.give(Value::literal(*step.relative_class(fetch).name));
}

}  // namespace tusk::vm
