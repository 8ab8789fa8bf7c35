// ReflectionClassConstant, the enum cases that extend it, and ReflectionConstant.
#include "ext/reflection/declarations.h"
#include "ext/reflection/export.h"
#include "ext/reflection/reflectors.h"
#include "runtime/members.h"

// The stub needs the types above.
#include "ext/reflection/constants.stub.h"

namespace tusk::ext {

using namespace reflection;
using Member = ReflectedClassConstant;
using Global = ReflectedConstant;

static void ReflectionClassConstant___construct(Member& self, const Value& object_or_class, String& name) {
    const Class& cls = class_from(object_or_class);
    ClassConstant* constant = cls.constants.find(name);
    if (!constant) fail("Constant {}::{} does not exist", cls.display_name(), name.c_str());
    self.constant.set(*constant);
    self.label(name, constant->owner);
}

static Str ReflectionClassConstant_getName(Member& self) {
    const String& name = *self.constant->name;
    if (!self.slot(0).is_undefined()) return name;
    throw_error("Typed property ReflectionClassConstant::$name must not be accessed before initialization");
}

static Str ReflectionClassConstant___toString(Member& self) {
    ReflectionClassConstant_getName(self);
    return String::make(export_class_constant(*self.constant));
}

static Value ReflectionClassConstant_getValue(Member& self) { return value_of(*self.constant); }
static bool ReflectionClassConstant_isPublic(Member& self) { return self.constant->visibility == Visibility::Public; }
static bool ReflectionClassConstant_isPrivate(Member& self) { return self.constant->visibility == Visibility::Private; }
static bool ReflectionClassConstant_isProtected(Member& self) {
    return self.constant->visibility == Visibility::Protected;
}
static bool ReflectionClassConstant_isFinal(Member& self) { return self.constant->is_final; }
static bool ReflectionClassConstant_isEnumCase(Member& self) { return self.constant->is_case; }
static bool ReflectionClassConstant_isDeprecated(Member& self) { return self.constant->is_deprecated; }
static int64_t ReflectionClassConstant_getModifiers(Member& self) { return modifiers_of(*self.constant); }
static Value ReflectionClassConstant_getDeclaringClass(Member& self) { return reflect_class(*self.constant->owner); }
static Value ReflectionClassConstant_getDocComment(Member& self) { return doc_comment_of(self.constant->origin); }
static bool ReflectionClassConstant_hasType(Member& self) { return self.constant->type.is_declared(); }
static Value ReflectionClassConstant_getType(Member& self) { return reflect_type(self.constant->type); }
static Arr ReflectionClassConstant_getAttributes(Member& self, String* name, int64_t flags) {
    const ClassConstant& constant = *self.constant;
    return reflect_attributes({&constant.attributes, Target::ClassConstant, constant.owner, constant.origin.file}, name,
                              flags);
}

static void ReflectionEnumUnitCase___construct(Member& self, const Value& object_or_class, String& name) {
    ReflectionClassConstant___construct(self, object_or_class, name);
    if (!self.constant->is_case) fail("Constant {}::{} is not a case", self.constant->owner->display_name(), name);
}

static Value ReflectionEnumUnitCase_getEnum(Member& self) { return reflect_class(*self.constant->owner); }
static Value ReflectionEnumUnitCase_getValue(Member& self) { return value_of(*self.constant); }

static void ReflectionEnumBackedCase___construct(Member& self, const Value& object_or_class, String& name) {
    ReflectionEnumUnitCase___construct(self, object_or_class, name);
    if (!self.constant->initializer.exists())
        fail("Enum case {}::{} is not a backed case", *self.constant->owner->name, name);
}

static Value ReflectionEnumBackedCase_getBackingValue(Member& self) {
    if (!self.constant->is_case || !self.constant->initializer.exists()) throw_unconstructed();
    return enum_case_value(value_of(*self.constant).as_object());
}

static void ReflectionConstant___construct(Global& self, String& name) {
    Constant* constant = find_constant(name);
    if (!constant) fail("Constant \"{}\" does not exist", name.c_str());
    self.constant.set(*constant);
    self.label(name);
}

static Str ReflectionConstant___toString(Global& self) { return String::make(export_constant(*self.constant)); }
static Str ReflectionConstant_getName(Global& self) { return *self.constant->name; }
static Str ReflectionConstant_getNamespaceName(Global& self) { return namespace_of(*self.constant->name); }
static Str ReflectionConstant_getShortName(Global& self) { return short_name_of(*self.constant->name); }
static Value ReflectionConstant_getValue(Global& self) { return self.constant->value; }
static bool ReflectionConstant_isDeprecated(Global& self) { return self.constant->is_deprecated; }
static Value ReflectionConstant_getFileName(Global& self) { return text_or_false(self.constant->file); }
static Value ReflectionConstant_getExtension(Global& self) { return reflect_extension(self.constant->builtin); }
static Value ReflectionConstant_getExtensionName(Global& self) { return extension_name_of(self.constant->builtin); }
static Arr ReflectionConstant_getAttributes(Global& self, String* name, int64_t flags) {
    return reflect_attributes({&self.constant->attributes, Target::Constant, nullptr, self.constant->file}, name,
                              flags);
}

}  // namespace tusk::ext
