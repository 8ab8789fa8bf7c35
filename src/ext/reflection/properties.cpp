#include "runtime/properties.h"
#include "runtime/computed_properties.h"

#include "ext/reflection/declarations.h"
#include "ext/reflection/export.h"
#include "ext/reflection/lazy.h"
#include "ext/reflection/reflectors.h"
#include "runtime/convert.h"
#include "runtime/lazy_objects.h"
#include "runtime/members.h"
#include "runtime/reference.h"

// The stub needs the types above.
#include "ext/reflection/properties.stub.h"

namespace tusk::ext {

using namespace reflection;

namespace {

using Self = ReflectedProperty;

bool has(const Self& self, int64_t modifier) { return modifiers_of(*self.property) & modifier; }
std::string qualified(const Class& cls, const Property& property) {
    return fmt::format("{}::${}", cls.display_name(), *property.name);
}

Object& instance_for(const Self& self, Object* object) {
    if (!object) throw_argument_type_error(1, "must be provided for instance properties");
    if (!object->instance_of(*self.property->owner))
        fail("Given object is not an instance of the class this property was declared in");
    return *object;
}

Property& static_property(const Self& self) {
    const Property& property = *self.property;
    return *find_static_property(*self.through, *property.name, property.owner);
}

/// The declaration that holds in `object`, whose class may override the property.
const Property& effective(const Self& self, const Object& object) {
    const Property& property = *self.property;
    const Property* own =
        property.visibility == Visibility::Private ? nullptr : object.cls().properties.find(*property.name);
    return own ? *own : property;
}

bool is_lazy_slot(const Value& slot) { return slot.is_undefined() && why_empty(slot) == EmptySlot::Lazy; }

/// The end of a chain of initialised proxies.
Object& behind_proxies(Object& object) {
    Object* holder = &object;
    while (is_lazy(*holder) && lazy_state(*holder).instance) holder = lazy_state(*holder).instance.get();
    return *holder;
}

Value& backing_slot(Object& object, const Property& property) {
    return (is_lazy_slot(object.slot(property.slot)) ? initialized(object) : object).slot(property.slot);
}

void write_raw(const Self& self, Object& object, Value value) {
    const Property& property = effective(self, object);
    if (!property.has_hooks()) {
        write_property(object, *property.name, std::move(value), self.property->owner);
        return;
    }
    if (property.is_virtual) throw_error("Must not write to virtual property {}", qualified(object.cls(), property));
    coerce_for(property, value, false);
    assign(backing_slot(object, property), std::move(value));
}

/// The property, if the running method may take it out of laziness.
const Property& realizable(const Self& self, Object& object) {
    require_instance_argument(*self.property->owner, object);
    const Property& property = effective(self, object);
    const String& method = *current_frame().function->name;
    const std::string_view sort = &property == &self.dynamic ? "dynamic"
                                  : property.is_static       ? "static"
                                  : property.is_virtual      ? "virtual"
                                                             : "";
    if (!sort.empty()) fail("Can not use {} on {} property {}", method, sort, qualified(*property.owner, property));
    if (object.cls().native) fail("Can not use {} on internal class {}", method, object.cls().display_name());
    return property;
}

Function* hook_of(const Self& self, const Object& type) {
    return enum_case_name(type) == "Get" ? self.property->get_hook : self.property->set_hook;
}

}  // namespace

static void ReflectionProperty___construct(Self& self, const Value& object_or_class, String& name) {
    Class& cls = class_from(object_or_class);
    if (Property* property = cls.properties.find(name); property && belongs_to(cls, *property)) {
        self.property.set(*property);
        self.through = &cls;
        return self.label(name, property->owner);
    }
    if (!object_or_class.is_object() || !undeclared_properties(object_or_class.as_object())->contains(Key::name(name)))
        fail("Property {}::${} does not exist", cls.display_name(), name.c_str());
    self.describe_dynamic(cls, name);
}

static Str ReflectionProperty___toString(Self& self) {
    return String::make(self.is_dynamic() ? export_dynamic_property(*self.property->name)
                                          : export_property(*self.property));
}

static Str ReflectionProperty_getName(Self& self) { return *self.property->name; }
static Str ReflectionProperty_getMangledName(Self& self) { return *self.property->mangled_name; }
static Value ReflectionProperty_getDeclaringClass(Self& self) { return reflect_class(*self.property->owner); }
static Value ReflectionProperty_getDocComment(Self& self) { return doc_comment_of(self.property->origin); }
static void ReflectionProperty_setAccessible(Self&, bool) {}
static Arr ReflectionProperty_getAttributes(Self& self, String* name, int64_t flags) {
    const Property& property = *self.property;
    return reflect_attributes({&property.attributes, Target::Property, property.owner, property.origin.file}, name,
                              flags);
}

static int64_t ReflectionProperty_getModifiers(Self& self) { return modifiers_of(*self.property); }
static bool ReflectionProperty_isPublic(Self& self) { return has(self, modifier::kPublic); }
static bool ReflectionProperty_isPrivate(Self& self) { return has(self, modifier::kPrivate); }
static bool ReflectionProperty_isProtected(Self& self) { return has(self, modifier::kProtected); }
static bool ReflectionProperty_isPrivateSet(Self& self) { return has(self, modifier::kPrivateSet); }
static bool ReflectionProperty_isProtectedSet(Self& self) { return has(self, modifier::kProtectedSet); }
static bool ReflectionProperty_isStatic(Self& self) { return self.property->is_static; }
static bool ReflectionProperty_isReadOnly(Self& self) { return self.property->is_readonly; }
static bool ReflectionProperty_isAbstract(Self& self) { return self.property->is_abstract; }
static bool ReflectionProperty_isFinal(Self& self) { return self.property->is_final; }
static bool ReflectionProperty_isVirtual(Self& self) { return self.property->is_virtual; }
static bool ReflectionProperty_isPromoted(Self& self) { return self.property->is_promoted; }
static bool ReflectionProperty_isDefault(Self& self) { return !self.is_dynamic(); }
static bool ReflectionProperty_isDynamic(Self& self) { return self.is_dynamic(); }

static Value ReflectionProperty_getValue(Self& self, Object* object) {
    const Property& property = *self.property;
    if (!property.is_static) return read_property(instance_for(self, object), *property.name, property.owner);
    const Value& value = static_property(self).static_value;
    if (value.is_undefined()) {
        throw_error("Typed static property {} must not be accessed before initialization",
                    qualified(*property.owner, property));
    }
    return value.deref();
}

static void ReflectionProperty_setValue(Self& self, const Value& object_or_value, const Value* value) {
    const Property& property = *self.property;
    if (property.is_static) {
        if (!value) {
            deprecated("Calling ReflectionProperty::setValue() with a single argument is deprecated");
        } else if (!object_or_value.is_null() && !object_or_value.is_object()) {
            deprecated(
                "Calling ReflectionProperty::setValue() with a 1st argument which is not null or an object is "
                "deprecated");
        }
        check_pending();
        write_static_property(static_property(self), value ? *value : object_or_value, false);
        return;
    }
    if (!value)
        throw_exception("ArgumentCountError", "ReflectionProperty::setValue() expects exactly 2 arguments, 1 given");
    if (!object_or_value.is_object())
        throw_argument_type_error(1, "must be of type object, {} given", value_name(object_or_value));
    write_property(object_or_value.as_object(), *property.name, *value, property.owner);
}

static Value ReflectionProperty_getRawValue(Self& self, Object& object) {
    const Property& property = effective(self, instance_for(self, &object));
    if (property.is_static) fail("May not use getRawValue on static properties");
    if (is_computed(property) || (!property.get_hook && !property.is_virtual))
        return read_property(object, *property.name, self.property->owner);
    if (property.is_virtual) throw_error("Must not read from virtual property {}", qualified(object.cls(), property));
    const Value& slot = backing_slot(object, property);
    if (!slot.is_undefined()) return slot.deref();
    if (property.type.is_declared()) {
        throw_error("Typed property {} must not be accessed before initialization",
                    qualified(*property.owner, property));
    }
    warning("Undefined property: {}", qualified(object.cls(), property));
    return {};
}

static void ReflectionProperty_setRawValue(Self& self, Object& object, const Value& value) {
    if (effective(self, object).is_static) fail("May not use setRawValue on static properties");
    write_raw(self, instance_for(self, &object), value);
}

static void ReflectionProperty_setRawValueWithoutLazyInitialization(Self& self, Object& object, const Value& value) {
    const Property& property = realizable(self, object);
    const Ref<Object> holder = behind_proxies(object);
    if (!is_lazy_slot(holder->slot(property.slot))) return write_raw(self, *holder, value);
    Value coerced = value;
    coerce_for(property, coerced, false);
    // A `__toString` may have initialised the object meanwhile.
    if (!is_lazy_slot(holder->slot(property.slot))) return write_raw(self, *holder, std::move(coerced));
    realize_slot(*holder, property.slot, std::move(coerced));
}

static void ReflectionProperty_skipLazyInitialization(Self& self, Object& object) {
    const uint32_t slot = realizable(self, object).slot;
    Object& holder = behind_proxies(object);
    if (is_lazy_slot(holder.slot(slot))) realize_slot(holder, slot, holder.cls().defaults[slot]);
}

static bool ReflectionProperty_isLazy(Self& self, Object& object) {
    require_instance_argument(*self.property->owner, object);
    const uint32_t slot = self.property->slot;
    return slot != Property::kNoSlot && is_lazy_slot(behind_proxies(object).slot(slot));
}

static bool ReflectionProperty_isInitialized(Self& self, Object* object) {
    const Property& property = *self.property;
    if (property.is_static) return !static_property(self).static_value.is_undefined();
    return has_property(instance_for(self, object), *property.name, Presence::Exists, property.owner);
}

static bool ReflectionProperty_hasType(Self& self) { return self.property->type.is_declared(); }
static Value ReflectionProperty_getType(Self& self) { return reflect_type(self.property->type); }

static Value ReflectionProperty_getSettableType(Self& self) {
    const Property& property = *self.property;
    if (property.set_hook) return reflect_type(property.set_hook->parameters[0].type);
    return reflect_type(property.is_virtual ? TypeDecl{.mask = TypeDecl::kNever, .classes = {}} : property.type);
}

static bool ReflectionProperty_hasDefaultValue(Self& self) {
    return !self.property->is_virtual && self.property->default_value.exists();
}

static Value ReflectionProperty_getDefaultValue(Self& self) {
    if (ReflectionProperty_hasDefaultValue(self)) return evaluate(self.property->default_value, self.property->owner);
    deprecated(
        "ReflectionProperty::getDefaultValue() for a property without a default value is deprecated, use "
        "ReflectionProperty::hasDefaultValue() to check if the default value exists");
    return {};
}

static bool ReflectionProperty_hasHooks(Self& self) { return self.property->has_hooks(); }
static bool ReflectionProperty_hasHook(Self& self, Object& type) { return hook_of(self, type); }

static Value ReflectionProperty_getHook(Self& self, Object& type) {
    Function* hook = hook_of(self, type);
    return hook ? reflect_method(*hook->scope, *hook) : Value();
}

static Arr ReflectionProperty_getHooks(Self& self) {
    Arr hooks = Array::make();
    if (Function* hook = self.property->get_hook) hooks->set_name("get", reflect_method(*hook->scope, *hook));
    if (Function* hook = self.property->set_hook) hooks->set_name("set", reflect_method(*hook->scope, *hook));
    return hooks;
}

}  // namespace tusk::ext
