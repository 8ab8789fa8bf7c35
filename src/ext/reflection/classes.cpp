// ReflectionClass, ReflectionObject and ReflectionEnum.
#include <algorithm>

#include "base/ascii.h"
#include "ext/core/forwarding.h"
#include "ext/reflection/declarations.h"
#include "ext/reflection/export.h"
#include "ext/reflection/lazy.h"
#include "ext/reflection/reflectors.h"
#include "runtime/convert.h"
#include "runtime/lazy_objects.h"
#include "runtime/members.h"
#include "runtime/properties.h"

// The stub needs the types above.
#include "ext/reflection/classes.stub.h"

namespace tusk::ext {

using namespace reflection;

namespace {

using Self = ReflectedClass;
using Filter = std::optional<int64_t>;

bool passes(Filter filter, int64_t modifiers) { return !filter || (*filter & modifiers); }
bool is_concrete(const Class& cls) { return cls.kind == ClassKind::Class && !cls.is(ClassFlag::Abstract); }
bool is_public(const Function* method) { return !method || method->visibility == Visibility::Public; }
bool is_closure_class(const Class& cls) { return *cls.name == "Closure"; }
const Origin& origin_of(const Self& self) { return self.cls->declaration->origin; }

Arr reflectors_by_name(const std::vector<Class*>& classes) {
    Arr table = Array::make();
    for (Class* cls : classes) table->set(Key::name(*cls->name), reflect_class(*cls));
    return table;
}

Arr names_of(const std::vector<Class*>& classes) {
    Arr names = Array::make(classes.size());
    for (const Class* cls : classes) names->fill(*cls->name);
    return names;
}

/// `kind` names what is missing in the message.
Class& class_or_reflected(const Value& argument, std::string_view kind) {
    if (argument.is_object()) return *argument.as_object().as<Self>().cls;
    Class* cls = load_class(argument.as_string());
    if (cls) return *cls;
    const std::string message = fmt::format("{} \"{}\" does not exist", kind, argument.as_string().c_str());
    if (kind == "Class") fail_with_code(message);
    fail("{}", message);
}

Value instantiate(Class& cls, std::span<const Value> arguments, const Array* named) {
    Ref<Object> object = Object::make(cls);
    Function* constructor = cls.magic.constructor;
    try {
        if (const std::string error = cls.native ? object->native()->construction_error() : ""; !error.empty())
            throw_error("{}", error);
        if (!is_public(constructor)) fail("Access to non-public constructor of class {}", cls.display_name());
        if (constructor) {
            Callable::method(*object, *constructor).call(arguments, named);
        } else if (!arguments.empty() || (named && !named->is_empty())) {
            fail("Class {} does not have a constructor, so you cannot pass any constructor arguments",
                 cls.display_name());
        }
    } catch (const Unwind&) {
        object->flags.set(ObjectFlag::Destructed);
        throw;
    }
    return object;
}

Value reflect_case(ClassConstant& constant) {
    return reflect_class_constant(
        constant, constant.initializer.exists() ? "ReflectionEnumBackedCase" : "ReflectionEnumUnitCase");
}

/// "Base::name" names the property of an ancestor.
Value reflect_qualified_property(const Class& cls, std::string_view qualified) {
    const size_t separator = qualified.find("::");
    if (separator == std::string_view::npos) fail("Property {}::${} does not exist", cls.display_name(), qualified);
    const std::string class_name = ascii::lowercase(qualified.substr(0, separator));
    const std::string_view name = qualified.substr(separator + 2);
    Class& base = class_or_reflected(Value::string(class_name), "Class");
    if (!cls.is_subtype_of(base)) {
        fail_with_code(fmt::format("Fully qualified property name {}::${} does not specify a base class of {}",
                                   base.display_name(), name, cls.display_name()));
    }
    Property* property = base.properties.find(name);
    if (!property || !belongs_to(base, *property)) fail("Property {}::${} does not exist", base.display_name(), name);
    return reflect_property(base, *property);
}

/// Those of the object that a ReflectionObject was made from.
Arr dynamic_properties_of(const Self& self) { return self.held ? undeclared_properties(*self.held) : Array::empty(); }

}  // namespace

static void ReflectionClass___construct(Self& self, const Value& object_or_class) {
    self.cls.set(object_or_class.is_object() ? object_or_class.as_object().cls()
                                             : class_or_reflected(object_or_class, "Class"));
    self.held = nullptr;
    self.label(*self.cls->name);
}

static Str ReflectionClass___toString(Self& self) { return String::make(export_class(*self.cls, self.held.get())); }
static Str ReflectionClass_getName(Self& self) { return *self.cls->name; }
static Str ReflectionClass_getNamespaceName(Self& self) { return namespace_of(*self.cls->name); }
static Str ReflectionClass_getShortName(Self& self) { return short_name_of(*self.cls->name); }
static bool ReflectionClass_inNamespace(Self& self) { return !namespace_of(*self.cls->name)->is_empty(); }

static bool ReflectionClass_isInternal(Self& self) { return self.cls->is(ClassFlag::Builtin); }
static bool ReflectionClass_isUserDefined(Self& self) { return !self.cls->is(ClassFlag::Builtin); }
static bool ReflectionClass_isAnonymous(Self& self) { return self.cls->is(ClassFlag::Anonymous); }
static bool ReflectionClass_isInterface(Self& self) { return self.cls->kind == ClassKind::Interface; }
static bool ReflectionClass_isTrait(Self& self) { return self.cls->kind == ClassKind::Trait; }
static bool ReflectionClass_isEnum(Self& self) { return self.cls->kind == ClassKind::Enum; }
static bool ReflectionClass_isAbstract(Self& self) { return is_abstract(*self.cls); }
static bool ReflectionClass_isFinal(Self& self) { return self.cls->is(ClassFlag::Final); }
static bool ReflectionClass_isReadOnly(Self& self) { return self.cls->is(ClassFlag::Readonly); }
static int64_t ReflectionClass_getModifiers(Self& self) { return modifiers_of(*self.cls); }
static bool ReflectionClass_isInstantiable(Self& self) {
    return is_concrete(*self.cls) && is_public(self.cls->magic.constructor);
}
static bool ReflectionClass_isCloneable(Self& self) {
    return is_concrete(*self.cls) && is_public(self.cls->magic.clone) && !self.cls->is(ClassFlag::NotCloneable);
}
static bool ReflectionClass_isIterable(Self& self) {
    return (is_concrete(*self.cls) || self.cls->kind == ClassKind::Enum) && is_iterable(*self.cls);
}

static Value ReflectionClass_getFileName(Self& self) { return text_or_false(origin_of(self).file); }
static Value ReflectionClass_getStartLine(Self& self) { return line_or_false(origin_of(self), origin_of(self).line); }
static Value ReflectionClass_getEndLine(Self& self) { return line_or_false(origin_of(self), origin_of(self).end_line); }
static Value ReflectionClass_getDocComment(Self& self) { return doc_comment_of(origin_of(self)); }
static Value ReflectionClass_getExtension(Self& self) { return reflect_extension(self.cls->declaration->builtin); }
static Value ReflectionClass_getExtensionName(Self& self) { return extension_name_of(self.cls->declaration->builtin); }
static Arr ReflectionClass_getAttributes(Self& self, String* name, int64_t flags) {
    return reflect_attributes({&self.cls->declaration->attributes, Target::Class, &*self.cls, origin_of(self).file},
                              name, flags);
}

static Value ReflectionClass_getConstructor(Self& self) {
    Function* constructor = self.cls->magic.constructor;
    return constructor ? reflect_method(*self.cls, *constructor) : Value();
}

static bool ReflectionClass_hasMethod(Self& self, String& name) {
    return self.cls->find_method(name) || (is_closure_class(*self.cls) && ascii::equal_ignoring_case(name, "__invoke"));
}

static Value ReflectionClass_getMethod(Self& self, String& name) {
    if (!ReflectionClass_hasMethod(self, name))
        fail("Method {}::{}() does not exist", self.cls->display_name(), name.c_str());
    Function* method = self.cls->find_method(name);
    return reflect_method(*self.cls, method ? *method : invoker_for(self.held.get()));
}

static Arr ReflectionClass_getMethods(Self& self, Filter filter) {
    Class& cls = *self.cls;
    Arr methods = Array::make(cls.methods.size());
    for (auto [key, method] : cls.methods) {
        const bool is_visible = method.visibility != Visibility::Private || method.scope == &cls;
        if (is_visible && passes(filter, modifiers_of(method))) methods->append(reflect_method(cls, method));
    }
    if (is_closure_class(cls) && passes(filter, modifier::kPublic))
        methods->append(reflect_method(cls, invoker_for(self.held.get())));
    return methods;
}

static bool ReflectionClass_hasProperty(Self& self, String& name) {
    if (const Property* property = self.cls->properties.find(name); property && belongs_to(*self.cls, *property))
        return true;
    return self.held && has_property(*self.held, name, Presence::Exists, nullptr);
}

static Value ReflectionClass_getProperty(Self& self, String& name) {
    Class& cls = *self.cls;
    if (Property* property = cls.properties.find(name); property && belongs_to(cls, *property))
        return reflect_property(cls, *property);
    if (dynamic_properties_of(self)->contains(Key::name(name))) return reflect_dynamic_property(cls, name);
    return reflect_qualified_property(cls, name);
}

static Arr ReflectionClass_getProperties(Self& self, Filter filter) {
    Class& cls = *self.cls;
    Arr properties = Array::make(cls.properties.size());
    for (auto [name, property] : cls.properties) {
        if (belongs_to(cls, property) && passes(filter, modifiers_of(property)))
            properties->append(reflect_property(cls, property));
    }
    if (!passes(filter, modifier::kPublic)) return properties;
    const Arr dynamic = dynamic_properties_of(self);
    for (auto [name, value] : *dynamic) properties->append(reflect_dynamic_property(cls, name.as_string()));
    return properties;
}

static bool ReflectionClass_hasConstant(Self& self, String& name) { return self.cls->constants.find(name); }

static Arr ReflectionClass_getConstants(Self& self, Filter filter) {
    Arr values = Array::make();
    for (auto [name, constant] : self.cls->constants) {
        const Value& value = value_of(constant);
        if (passes(filter, modifiers_of(constant))) values->add(Key::name(name), value);
    }
    return values;
}

static Arr ReflectionClass_getReflectionConstants(Self& self, Filter filter) {
    Arr constants = Array::make();
    for (auto [name, constant] : self.cls->constants) {
        if (passes(filter, modifiers_of(constant))) constants->append(reflect_class_constant(constant));
    }
    return constants;
}

static Value ReflectionClass_getConstant(Self& self, String& name) {
    for (auto [other_name, constant] : self.cls->constants) value_of(constant);
    if (ClassConstant* constant = self.cls->constants.find(name)) return constant->value;
    deprecated(
        "ReflectionClass::getConstant() for a non-existent constant is deprecated, use ReflectionClass::hasConstant() "
        "to check if the constant exists");
    return false;
}

static Value ReflectionClass_getReflectionConstant(Self& self, String& name) {
    ClassConstant* constant = self.cls->constants.find(name);
    return constant ? reflect_class_constant(*constant) : Value(false);
}

static Value ReflectionClass_getParentClass(Self& self) {
    return self.cls->parent ? reflect_class(*self.cls->parent) : Value(false);
}
static Arr ReflectionClass_getInterfaces(Self& self) { return reflectors_by_name(self.cls->interfaces); }
static Arr ReflectionClass_getInterfaceNames(Self& self) { return names_of(self.cls->interfaces); }
static Arr ReflectionClass_getTraits(Self& self) { return reflectors_by_name(self.cls->traits); }
static Arr ReflectionClass_getTraitNames(Self& self) { return names_of(self.cls->traits); }

static Arr ReflectionClass_getTraitAliases(Self& self) {
    Arr aliases = Array::make();
    for (const ClassDecl::TraitAlias& rule : self.cls->declaration->trait_aliases) {
        if (!rule.alias) continue;
        const auto has_method = [&](const Class* trait) { return trait->find_method(*rule.method); };
        const String& trait = rule.trait ? *rule.trait : *(*std::ranges::find_if(self.cls->traits, has_method))->name;
        aliases->set(Key::name(*rule.alias), Value::string(fmt::format("{}::{}", trait, *rule.method)));
    }
    return aliases;
}

static bool ReflectionClass_isInstance(Self& self, Object& object) { return object.instance_of(*self.cls); }

static bool ReflectionClass_isSubclassOf(Self& self, const Value& other) {
    const Class& base = class_or_reflected(other, "Class");
    return &*self.cls != &base && self.cls->is_subtype_of(base);
}

static bool ReflectionClass_implementsInterface(Self& self, const Value& interface) {
    const Class& wanted = class_or_reflected(interface, "Interface");
    if (wanted.kind != ClassKind::Interface) fail("{} is not an interface", wanted.display_name());
    return self.cls->is_subtype_of(wanted);
}

static Value ReflectionClass_newInstance(Self& self, std::span<Value> arguments) {
    return instantiate(*self.cls, arguments, named_arguments());
}
static Value ReflectionClass_newInstanceArgs(Self& self, const Array& arguments) {
    return instantiate(*self.cls, {}, &arguments);
}

static Value ReflectionClass_newInstanceWithoutConstructor(Self& self) {
    Class& cls = *self.cls;
    if (cls.is(ClassFlag::Builtin) && cls.is(ClassFlag::Final) && cls.native) {
        fail(
            "Class {} is an internal class marked as final that cannot be instantiated without invoking its "
            "constructor",
            *cls.name);
    }
    return Object::make(cls);
}

static Value ReflectionClass_newLazyGhost(Self& self, const Callable& initializer, int64_t options) {
    return new_lazy(*self.cls, Laziness::Ghost, initializer, options);
}
static Value ReflectionClass_newLazyProxy(Self& self, const Callable& factory, int64_t options) {
    return new_lazy(*self.cls, Laziness::Proxy, factory, options);
}
static void ReflectionClass_resetAsLazyGhost(Self& self, Object& object, const Callable& initializer, int64_t options) {
    reset_as_lazy(*self.cls, object, Laziness::Ghost, initializer, options);
}
static void ReflectionClass_resetAsLazyProxy(Self& self, Object& object, const Callable& factory, int64_t options) {
    reset_as_lazy(*self.cls, object, Laziness::Proxy, factory, options);
}

static Value ReflectionClass_initializeLazyObject(Self& self, Object& object) {
    require_instance_argument(*self.cls, object);
    return initialized(object);
}

static bool ReflectionClass_isUninitializedLazyObject(Self& self, Object& object) {
    require_instance_argument(*self.cls, object);
    return is_uninitialized_lazy(object);
}

static Value ReflectionClass_markLazyObjectAsInitialized(Self& self, Object& object) {
    if (ReflectionClass_isUninitializedLazyObject(self, object)) mark_initialized(object);
    return is_lazy(object) ? *lazy_state(object).instance : object;
}

static Value ReflectionClass_getLazyInitializer(Self& self, Object& object) {
    return ReflectionClass_isUninitializedLazyObject(self, object) ? lazy_state(object).initializer : Value();
}

static Arr ReflectionClass_getStaticProperties(Self& self) {
    initialize_class(*self.cls);
    Arr values = Array::make();
    for (auto [name, property] : self.cls->properties) {
        if (!property.is_static || !belongs_to(*self.cls, property) || property.static_value.is_undefined()) continue;
        values->add(Key::name(name), property.static_value.deref());
    }
    return values;
}

static Value ReflectionClass_getStaticPropertyValue(Self& self, String& name, const Value* fallback) {
    Class& cls = *self.cls;
    initialize_class(cls);
    const Property* property = find_static_property(cls, name, &cls, true);
    if (property && !property->static_value.is_undefined()) return property->static_value.deref();
    if (fallback) return *fallback;
    if (!property) fail("Property {}::${} does not exist", cls.display_name(), name);
    throw_error("Typed property {}::${} must not be accessed before initialization", property->owner->display_name(),
                name);
}

static void ReflectionClass_setStaticPropertyValue(Self& self, String& name, const Value& value) {
    Class& cls = *self.cls;
    initialize_class(cls);
    Property* property = find_static_property(cls, name, &cls, true);
    if (!property) fail("Class {} does not have a property named {}", cls.display_name(), name);
    write_static_property(*property, value, false);
}

static Arr ReflectionClass_getDefaultProperties(Self& self) {
    Class& cls = *self.cls;
    initialize_class(cls);
    Arr defaults = Array::make();
    for (const bool statics : {true, false}) {
        for (auto [name, property] : cls.properties) {
            if (property.is_static != statics || property.is_virtual || !belongs_to(cls, property) ||
                !property.default_value.exists())
                continue;
            defaults->add(Key::name(name),
                          statics ? evaluate(property.default_value, property.owner) : cls.defaults[property.slot]);
        }
    }
    return defaults;
}

static void ReflectionObject___construct(Self& self, Object& object) {
    ReflectionClass___construct(self, object);
    self.held = object;
}

static void ReflectionEnum___construct(Self& self, const Value& object_or_class) {
    ReflectionClass___construct(self, object_or_class);
    if (self.cls->kind != ClassKind::Enum)
        fail_with_code(fmt::format("Class \"{}\" is not an enum", self.cls->display_name()));
}

static bool ReflectionEnum_hasCase(Self& self, String& name) {
    const ClassConstant* constant = self.cls->constants.find(name);
    return constant && constant->is_case;
}

static Value ReflectionEnum_getCase(Self& self, String& name) {
    ClassConstant* constant = self.cls->constants.find(name);
    if (!constant) fail("Case {}::{} does not exist", self.cls->display_name(), name);
    if (!constant->is_case) fail("{}::{} is not a case", self.cls->display_name(), name);
    return reflect_case(*constant);
}

static Arr ReflectionEnum_getCases(Self& self) {
    Arr cases = Array::make();
    for (auto [name, constant] : self.cls->constants) {
        if (constant.is_case) cases->append(reflect_case(constant));
    }
    return cases;
}

static bool ReflectionEnum_isBacked(Self& self) { return self.cls->declaration->backing_type != Type::Undefined; }

static Value ReflectionEnum_getBackingType(Self& self) {
    if (!ReflectionEnum_isBacked(self)) return {};
    return reflect_type({.mask = type_bit(self.cls->declaration->backing_type), .classes = {}});
}

}  // namespace tusk::ext
