// An object's properties as an array, for dumps, casts and encoders.
#include <algorithm>

#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/lazy_objects.h"
#include "runtime/properties.h"

namespace tusk {
namespace {

void add_dynamic(Array& table, const Object& object) {
    if (!object.dynamic_properties()) return;
    for (auto [key, value] : *object.dynamic_properties()) {
        if (!table.contains(key)) table.add(key, value.as_element());
    }
}

const Array& slot_names_of(const Class& cls) {
    if (cls.slot_names) return *cls.slot_names;
    Arr names = Array::make(cls.slots.size());
    for (const Property* property : cls.slots) names->add(Key::name(*property->mangled_name), {});
    return *(cls.slot_names = &names->make_immortal());
}

/// Through the get hook if there is one; undefined if there is no value to show.
Value shown_value(Object& object, const Property& property) {
    if (property.get_hook) return call_method(object, *property.get_hook);
    if (property.is_virtual) return Value::undefined();
    return initialized(object).slot(property.slot).as_element();
}

Arr hooked_properties(Object& object, bool only_public) {
    Arr table = Array::make();
    for (const Property* property : listed_properties(object.cls())) {
        if (only_public && property->visibility != Visibility::Public) continue;
        Value value = shown_value(object, *property);
        if (!value.is_undefined()) table->set(Key::name(*property->mangled_name), std::move(value));
    }
    add_dynamic(*table, initialized(object));
    return table;
}

Arr debug_info(Object& object, Function& method) {
    const Value info = call_method(object, method);
    if (info.is_array()) return info.as_array();
    if (!info.is_null()) fatal_error("__debuginfo() must return an array");
    deprecated("Returning null from {}::__debugInfo() is deprecated, return an empty array instead",
               object.cls().display_name());
    return Array::empty();
}

}  // namespace

std::vector<const Property*> listed_properties(const Class& cls) {
    if (!cls.is(ClassFlag::HasHooks)) return {cls.slots.begin(), cls.slots.end()};
    std::vector<const Property*> listed;
    if (cls.parent) listed = listed_properties(*cls.parent);
    for (auto [name, property] : cls.properties) {
        if (property.owner != &cls || property.is_static) continue;
        const auto overridden = std::ranges::find(listed, property.prototype, &Property::prototype);
        if (overridden == listed.end()) {
            listed.push_back(&property);
        } else {
            *overridden = &property;
        }
    }
    return listed;
}

Arr stored_properties(Object& object) {
    const Class& cls = object.cls();
    if (cls.slots.empty()) return object.dynamic_properties() ? *object.dynamic_properties() : Array::empty();
    const std::span<const Value> slots(object.slots(), cls.slots.size());
    const bool has_all = std::ranges::none_of(slots, &Value::is_undefined);
    Arr table = has_all ? Array::make_like(slot_names_of(cls)) : Array::make(slots.size());
    for (size_t i = 0; i < slots.size(); ++i) {
        if (has_all) {
            table->fill(slots[i].as_element());
        } else if (!slots[i].is_undefined()) {
            table->add(Key::name(*cls.slots[i]->mangled_name), slots[i].as_element());
        }
    }
    add_dynamic(*table, object);
    return table;
}

Arr properties_for(Object& object, PropertyPurpose purpose) {
    const Class& cls = object.cls();
    if (purpose == PropertyPurpose::Debug && cls.magic.debug_info) return debug_info(object, *cls.magic.debug_info);
    if (cls.native) {
        if (Arr own = object.native()->properties_for(purpose)) return own;
    }
    const bool runs_hooks = purpose >= PropertyPurpose::Export;
    if (runs_hooks && cls.is(ClassFlag::HasHooks)) {
        if (is_lazy(object)) initialize_lazy(object);
        return hooked_properties(object, purpose == PropertyPurpose::Json);
    }
    if (!is_lazy(object)) return stored_properties(object);

    const LazyState& lazy = lazy_state(object);
    if (purpose == PropertyPurpose::Debug && lazy.instance) {
        Arr table = Array::make();
        table->set_name("instance", lazy.instance);
        return table;
    }
    const bool initializes =
        runs_hooks || (purpose == PropertyPurpose::Serialize && !lazy.skips_initialization_on_serialize);
    return stored_properties(initializes || lazy.instance ? initialize_lazy(object) : object);
}

Arr visible_properties(Object& object, const Class* scope) {
    if (object.cls().native) {
        if (const Arr own = object.native()->properties_for(PropertyPurpose::ObjectVars)) return with_array_keys(*own);
    }
    const Object& holder = initialized(object);
    Arr table = Array::make(object.cls().slots.size());
    for (const Property* property : listed_properties(object.cls())) {
        const PropertyLookup found = find_property(object.cls(), *property->name, scope);
        if (found.property != property || !found.accessible) continue;
        Value value = shown_value(object, *property);
        if (!value.is_undefined()) table->set(Key::name(*property->name), std::move(value));
    }
    add_dynamic(*table, holder);
    return with_array_keys(*table);
}

UnmangledName unmangle(std::string_view mangled) {
    const size_t last = mangled.rfind('\0');
    if (!mangled.starts_with('\0') || last == 0) return {{}, mangled};
    // The name of an anonymous class has a NUL of its own.
    const size_t second = mangled.find('\0', 1);
    const bool is_anonymous = mangled.substr(0, second).ends_with("@anonymous");
    return {mangled.substr(1, second - 1), mangled.substr((is_anonymous ? last : second) + 1)};
}

String& mangle(const String& name, Visibility visibility, const String& class_name) {
    if (visibility == Visibility::Public) return intern(name.view());
    std::string mangled(1, '\0');
    mangled.append(visibility == Visibility::Protected ? "*" : class_name.view()).append(1, '\0').append(name.view());
    return intern(mangled);
}

}  // namespace tusk
