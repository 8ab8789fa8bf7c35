// The part of Unserializer that reads objects and enum cases.
#include "base/ascii.h"
#include "base/scoped_value.h"
#include "ext/gmp/legacy_format.h"
#include "ext/standard/serialize/incomplete_class.h"
#include "ext/standard/serialize/unserializer.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/members.h"
#include "runtime/properties.h"
#include "runtime/reference.h"
#include "tusk/serial/names.h"

namespace tusk::ext {
namespace {

using serial::Token;
using serial::TokenKind;

/// Null if neither an autoloader nor `unserialize_callback_func` provides it.
Class* load_or_ask(std::string_view name) {
    if (Class* cls = load_class(name)) return cls;
    const Value function = Value::string(ini().get_string("unserialize_callback_func"));
    if (function.as_string().is_empty()) return nullptr;
    std::string error;
    const Callable callback = Callable::resolve(function, &error);
    if (!callback) throw_error("Invalid callback {}, {}", function.as_string(), error);
    callback(Value::string(name));
    Class* cls = load_class(name);
    if (!cls) function_warning("Function {}() hasn't defined the class it was called for", function.as_string());
    return cls;
}

[[gnu::noinline]] bool is_listed(const Array& names, std::string_view class_name) {
    return names.find_name(ascii::lowercase(class_name));
}

Ref<Object> instantiate(const ClassPlan* plan, std::string_view name) {
    if (plan) return Object::make(plan->cls);
    return IncompleteObject::make(name);
}

/// Gives PHP's notice if not.
bool is_well_mangled(std::string_view key) {
    if (!key.starts_with('\0')) return true;
    if (key.size() < 3 || key[1] == '\0') {
        notice("Illegal member variable name");
        return false;
    }
    if (key.find('\0', 1) < key.size() - 1) return true;
    notice("Corrupt member variable name");
    return false;
}

/// The declaration that a key stands for. Its visibility may have changed since the key was written.
const Property* find_declared(const Class& cls, const String& key) {
    const auto [owner, name] = unmangle(key);
    const Property* property = cls.properties.find(name);
    if (property && *property->mangled_name == key) return property;
    for (const Property* hidden : owner.empty() ? std::span<Property* const>() : cls.slots) {
        if (*hidden->mangled_name == key) return hidden;
    }
    return owner.empty() || owner == "*" || ascii::equal_ignoring_case(owner, *cls.name) ? property : nullptr;
}

void allow_dynamic(const Class& cls, const String& key) {
    if (cls.is(ClassFlag::AllowsDynamicProperties)) return;
    const std::string_view name = unmangle(key).name;
    if (cls.is(ClassFlag::ForbidsDynamicProperties))
        throw_error("Cannot create dynamic property {}::${}", *cls.name, name);
    deprecated("Creation of dynamic property {}::${} is deprecated", *cls.name, name);
    check_pending();
}

/// Checks what was read into the slot of a typed property, which is left without a value if that fails.
void constrain(Value& slot, const Property& property) {
    Value value = std::exchange(slot, empty_slot(EmptySlot::Uninitialized));
    Value coerced = value.deref();
    coerce_for(property, coerced, true);
    if (!value.is_reference()) {
        slot = std::move(coerced);
        return;
    }
    bind_slot(slot, &property, value.as_reference());
}

/// An object that was not restored in full must not be destructed as if it had been woken.
class UnwokenGuard {
public:
    explicit UnwokenGuard(Object* object) : object_(object) {}
    UnwokenGuard(const UnwokenGuard&) = delete;
    UnwokenGuard& operator=(const UnwokenGuard&) = delete;
    ~UnwokenGuard() {
        if (object_) object_->flags.set(ObjectFlag::Destructed);
    }

    void dismiss() { object_ = nullptr; }

private:
    Object* object_;
};

}  // namespace

inline bool Unserializer::is_allowed(std::string_view class_name) const {
    const Array* allowed = session_.limits.allowed_classes.get();
    const Array* permitted = session_.permitted_classes.get();
    return (!allowed || is_listed(*allowed, class_name)) && (!permitted || is_listed(*permitted, class_name));
}

const ClassPlan* Unserializer::load_plan(std::string_view class_name) {
    Class* cls = load_or_ask(class_name);
    check_pending();
    return cls ? session_.classes.remember(*String::make(class_name), &session_.plans.of(*cls)) : nullptr;
}

bool Unserializer::read_object(Value& place, Token& token, size_t start) {
    const std::string_view name = token.text;
    const ClassPlan* const* known = session_.classes.find(name);
    if (!known && !serial::is_class_name(name)) return fail_at(name[0] == '\0' || name[0] == '\\' ? start + 2 : start);
    const ClassPlan* plan = !is_allowed(name) ? nullptr : known ? *known : load_plan(name);
    if (plan && plan->form == ClassPlan::Form::Refused) {
        throw_exception("Exception", "Unserialization of '{}' is not allowed", plan->cls.display_name());
    }
    if (token.kind == TokenKind::Custom) return read_custom(place, token, plan);
    if (!reader_.read_object_count(token)) {
        if (reader_.fault() == serial::Fault::MissingObjectHeader) warning("Bad unserialize data");
        return false;
    }
    if (plan && plan->is_serializable_interface && !plan->unserialize) {
        warning("Erroneous data format for unserializing '{}'", *plan->cls.name);
        return false;
    }

    place = instantiate(plan, name);
    Object& object = place.as_object();
    if (!plan) plan = &session_.plans.of(object.cls());
    const auto count = static_cast<size_t>(token.integer);
    Function* method = plan->unserialize ? plan->unserialize : plan->wakeup;
    UnwokenGuard guard(method ? &object : nullptr);
    if (plan->unserialize) {
        Value data = Value::literal(Array::empty());
        if (count > 0 && !read_pairs(data, count, plan)) return false;
        session_.delayed.emplace_back(object, method, std::move(data));
    } else {
        if (!read_properties(object, *plan, count)) return false;
        if (method) session_.delayed.emplace_back(object, method);
    }
    guard.dismiss();
    return reader_.read_close();
}

bool Unserializer::read_custom(Value& place, Token& token, const ClassPlan* plan) {
    if (!reader_.read_payload(token)) {
        if (reader_.fault() == serial::Fault::PayloadTooLarge) {
            warning("Insufficient data for unserializing - {} required, {} present", token.integer,
                    reader_.remaining());
        }
        return false;
    }
    if (plan && plan->cls.is(ClassFlag::Builtin) && *plan->cls.name == "GMP") {
        place = Object::make(plan->cls);
        const ScopedValue offer(state<Sessions<Session>>().offered, &session_);
        unserialize_legacy_gmp(place.as_object(), token.payload);
        return true;
    }
    if (!plan || !plan->is_serializable_interface) {
        warning("Class {} has no unserializer", plan ? plan->cls.display_name() : IncompleteObject::kClassName);
        place = instantiate(plan, token.text);
        return true;
    }
    place = Object::make(plan->cls);
    const ScopedValue offer(state<Sessions<Session>>().offered, &session_);
    call_method(place.as_object(), "unserialize", {Value::string(token.payload)});
    return true;
}

bool Unserializer::read_enum(Value& place, std::string_view name, size_t start) {
    if (Object* const* known = session_.enum_cases.find(name)) {
        place = **known;
        return true;
    }
    const size_t colon = name.find(':');
    if (colon == std::string_view::npos) {
        function_warning("Invalid enum name '{}' (missing colon)", name);
        return fail_at(start);
    }
    const std::string_view class_name = name.substr(0, colon);
    const std::string_view case_name = name.substr(colon + 1);
    if (!serial::is_class_name(class_name)) return fail_at(start);
    const Class* cls = load_class(class_name);
    if (!cls || cls->kind != ClassKind::Enum) {
        function_warning("Class '{}' {}", class_name, cls ? "is not an enum" : "not found");
        return fail_at(start);
    }
    ClassConstant* constant = cls->constants.find(case_name);
    if (!constant) {
        function_warning("Undefined constant {}::{}", class_name, case_name);
        return false;
    }
    if (!constant->is_case) {
        function_warning("{}::{} is not an enum case", class_name, case_name);
        return false;
    }
    place = *session_.enum_cases.remember(*String::make(name), &value_of(*constant).as_object());
    return true;
}

[[gnu::always_inline]] inline bool Unserializer::read_declared(Object& object, const Property& property) {
    Value& slot = object.slot(property.slot);
    if (slot.is_counted()) [[unlikely]] {
        if (slot.is_reference()) remove_type_source(slot.as_reference(), property);
        vacate(slot);
    }
    if (!property.type.is_declared()) {
        slot.initialize({});
        return read_value(slot, &property);
    }
    slot.initialize(empty_slot(EmptySlot::Uninitialized));
    const size_t number = session_.places.size();
    if (!read_value(slot, &property)) {
        vacate(slot);
        slot = empty_slot(EmptySlot::Uninitialized);
        return false;
    }
    const TypeDecl& type = property.type;
    if (!type.allows(slot.type()) && !(slot.is_object() && &slot.as_object().cls() == type.likely_class))
        constrain(slot, property);
    if (number < session_.places.size()) session_.places[number].typed = &property;
    return true;
}

bool Unserializer::read_properties(Object& object, const ClassPlan& plan, size_t count) {
    if (!descend()) return false;
    Array* dynamic = nullptr;
    size_t expected = 0;
    for (; count > 0; --count) {
        // Keys mostly come in the order of the slots, and are then known without being parsed.
        const bool is_expected = expected < plan.keys.size() && skip(reader_, plan.keys[expected]);
        if (!(is_expected ? read_declared(object, *plan.cls.slots[expected++]) : read_named(object, dynamic, count)))
            return false;
    }
    --session_.limits.depth;
    return true;
}

bool Unserializer::read_named(Object& object, Array*& dynamic, size_t remaining) {
    Str name;
    if (!read_property_name(name)) return false;
    const Class& cls = object.cls();
    if (cls.properties.size() > 0) {
        if (!is_well_mangled(*name)) return false;
        const Property* property = find_declared(cls, *name);
        if (property && property->is_virtual) {
            function_warning("Cannot unserialize value for virtual property {}::${}", *property->owner->name,
                             *property->name);
            return false;
        }
        if (property && !property->is_static) return read_declared(object, *property);
        if (property) name = *property->mangled_name;
    }
    if (!dynamic) {
        const bool is_incomplete = *cls.name == IncompleteObject::kClassName;
        dynamic =
            is_incomplete ? &separate(object.as<IncompleteObject>().properties) : &object.mutable_dynamic_properties();
        dynamic->reserve(dynamic->end_position() + remaining);
        session_.pins.emplace_back(*dynamic);
    }
    Value* place = dynamic->find_mutable(Key::name(*name));
    if (place) {
        vacate(*place);
    } else {
        allow_dynamic(cls, *name);
        place = &dynamic->add(Key::name(*name), {});
    }
    return read_value(*place, &cls);
}

}  // namespace tusk::ext
