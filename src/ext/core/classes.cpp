// Asking about classes and objects.
#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "ext/core/classes.stub.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/lazy_objects.h"
#include "runtime/members.h"
#include "runtime/properties.h"

namespace tusk::ext {
namespace {

Class* class_of(const Value& value) {
    if (value.is_object()) return &value.as_object().cls();
    return value.is_string() ? load_class(value.as_string()) : nullptr;
}

Class& required_class_of(const Value& value) {
    Class* cls = class_of(value);
    if (!cls) throw_argument_type_error(1, "must be an object or a valid class name, {} given", value_name(value));
    return *cls;
}

Class* class_if_any(const Value& value) {
    if (!value.is_object() && !value.is_string())
        throw_argument_type_error(1, "must be of type object|string, {} given", value_name(value));
    return class_of(value);
}

Class* user_scope() {
    const Frame* frame = user_frame();
    return frame ? frame->function->scope : nullptr;
}

bool is_kind_of(const Value& value, const String& name, bool allow_string, bool allow_same) {
    const Class* cls = value.is_object() || allow_string ? class_of(value) : nullptr;
    const Class* ancestor = cls ? find_class(name) : nullptr;
    return ancestor && cls->is_subtype_of(*ancestor) && (allow_same || cls != ancestor);
}

/// Enums are classes too.
bool has_kind(const Class* cls, ClassKind kind) {
    return cls && (cls->kind == kind || (kind == ClassKind::Class && cls->kind == ClassKind::Enum));
}

bool exists(const String& name, bool autoload, ClassKind kind) {
    return has_kind(autoload ? load_class(name) : find_class(name), kind);
}

/// Some autoloaders list the classes before and after each file.
struct BuiltinClassNames : LastingState {
    std::array<const Array*, 4> by_kind{};
};

const Array& builtin_names(ClassKind kind) {
    const Array*& known = state<BuiltinClassNames>().by_kind[static_cast<size_t>(kind)];
    if (known) return *known;
    Arr names = Array::make();
    for (const BuiltinDeclaration& builtin : engine().services.builtins->classes) {
        if (has_kind(find_class(builtin.key), kind)) names->append(intern(builtin.name));
    }
    return *(known = &names->make_immortal());
}

Arr declared(ClassKind kind) {
    Arr names = builtin_names(kind).copy();
    for (const Symbol<Class>* symbol : engine().symbols.classes.declared) {
        const Class& cls = *symbol->declared;
        if (has_kind(&cls, kind)) names->append(Value::literal(symbol->is_alias ? *symbol->key : *cls.name));
    }
    return names;
}

}  // namespace

static Str php_get_class(const Value* object) {
    if (object) return *object->as_object().cls().name;
    if (!user_scope()) throw_error("get_class() without arguments must be called from within a class");
    deprecated("Calling get_class() without arguments is deprecated");
    return *user_scope()->name;
}

static Str php_get_called_class() {
    const Frame* frame = user_frame();
    if (!frame || !frame->called_class()) throw_error("get_called_class() must be called from within a class");
    return *frame->called_class()->name;
}

static Value php_get_parent_class(const Value* object_or_class) {
    if (!object_or_class) deprecated("Calling get_parent_class() without arguments is deprecated");
    const Class* cls = object_or_class ? &required_class_of(*object_or_class) : user_scope();
    return cls && cls->parent ? Value(*cls->parent->name) : false;
}

static bool php_is_subclass_of(const Value& value, String& name, bool allow_string) {
    return is_kind_of(value, name, allow_string, false);
}
static bool php_is_a(const Value& value, String& name, bool allow_string) {
    return is_kind_of(value, name, allow_string, true);
}

static Arr php_get_class_vars(String& name) {
    Class* cls = load_class(name);
    if (!cls) throw_argument_type_error(1, "must be a valid class name, {} given", name);
    initialize_class(*cls);
    Arr variables = Array::make();
    for (const bool statics : {false, true}) {
        for (auto [key, property] : cls->properties) {
            if (property.is_static != statics || property.is_virtual || !can_read(property, user_scope())) continue;
            const Value value =
                statics ? evaluate(property.default_value, property.owner) : cls->defaults[property.slot];
            variables->set(Key::name(key), value.is_undefined() ? Value() : value);
        }
    }
    return variables;
}

static Arr php_get_object_vars(Object& object) { return visible_properties(object, user_scope()); }

static Arr php_get_mangled_object_vars(Object& object) {
    return with_array_keys(*stored_properties(is_uninitialized_lazy(object) ? object : initialized(object)));
}

static Arr php_get_class_methods(const Value& object_or_class) {
    Arr names = Array::make();
    for (auto [key, method] : required_class_of(object_or_class).methods) {
        if (can_call(method, user_scope())) names->append(*method.name);
    }
    return names;
}

static bool php_method_exists(const Value& object_or_class, String& name) {
    const Class* cls = class_if_any(object_or_class);
    if (!cls) return false;
    const Function* method = cls->find_method(name);
    if (!method) return cls->name->view() == "Closure" && ascii::equal_ignoring_case(name, "__invoke");
    return object_or_class.is_object() || method->visibility != Visibility::Private || method->scope == cls;
}

static bool php_property_exists(const Value& object_or_class, String& name) {
    const Class* cls = class_if_any(object_or_class);
    if (!cls) return false;
    const Property* property = cls->properties.find(name);
    if (property && (property->visibility != Visibility::Private || property->owner == cls)) return true;
    if (!object_or_class.is_object()) return false;
    Object& object = object_or_class.as_object();
    const bool may_have_more = property || cls->parent || cls->native || object.dynamic_properties() || is_lazy(object);
    return may_have_more && has_property(object, name, Presence::Exists, user_scope());
}

static bool php_class_exists(String& name, bool autoload) { return exists(name, autoload, ClassKind::Class); }
static bool php_interface_exists(String& name, bool autoload) { return exists(name, autoload, ClassKind::Interface); }
static bool php_trait_exists(String& name, bool autoload) { return exists(name, autoload, ClassKind::Trait); }
static bool php_enum_exists(String& name, bool autoload) { return exists(name, autoload, ClassKind::Enum); }

static bool php_class_alias(String& name, String& alias, bool autoload) {
    constexpr std::string_view kReserved[] = {"array",    "bool",   "callable", "false", "float",  "int",
                                              "iterable", "mixed",  "never",    "null",  "object", "parent",
                                              "self",     "static", "string",   "true",  "void"};
    Class* cls = autoload ? load_class(name) : find_class(name);
    if (!cls) {
        warning("Class \"{}\" not found", name);
        return false;
    }
    const std::string bare = ascii::lowercase(alias.view().substr(alias.view().rfind('\\') + 1));
    if (std::ranges::count(kReserved, bare)) fatal_error("Cannot use \"{}\" as a class alias as it is reserved", alias);
    if (bare == "_") deprecated("Using \"_\" as a class alias is deprecated since 8.4");
    const Class* other = find_class(alias);
    if (!other) return register_class(alias, *cls);
    const Origin& origin = cls->declaration->origin;
    warning("Cannot redeclare {} {}{}", cls->kind_name(), alias,
            origin.file ? fmt::format(" (previously declared in {}:{})", *origin.file, origin.line) : "");
    return false;
}

static Arr php_get_declared_classes() { return declared(ClassKind::Class); }
static Arr php_get_declared_traits() { return declared(ClassKind::Trait); }
static Arr php_get_declared_interfaces() { return declared(ClassKind::Interface); }

}  // namespace tusk::ext
