#include "base/ascii.h"
#include "ext/reflection/declarations.h"
#include "ext/reflection/export.h"
#include "ext/reflection/reflectors.h"
#include "runtime/ini.h"
#include "runtime/output.h"

// The stub needs the types above.
#include "ext/reflection/extensions.stub.h"

namespace tusk::ext {

using namespace reflection;
using Extension = ReflectedExtension;

static void ReflectionExtension___construct(Extension& self, String& name) {
    const std::string_view spelling = extension_spelling(name);
    if (spelling.empty()) fail("Extension \"{}\" does not exist", name.c_str());
    self.name.set(intern(spelling));
    self.label(*self.name);
}

static Str ReflectionExtension___toString(Extension& self) { return String::make(export_extension(*self.name)); }
static Str ReflectionExtension_getName(Extension& self) { return *self.name; }
static Value ReflectionExtension_getVersion(Extension&) { return find_constant("PHP_VERSION")->value; }
static Arr ReflectionExtension_getDependencies(Extension&) { return Array::empty(); }
static void ReflectionExtension_info(Extension& self) { echo(export_extension_info(*self.name)); }
static bool ReflectionExtension_isPersistent(Extension&) { return true; }
static bool ReflectionExtension_isTemporary(Extension&) { return false; }

static Arr ReflectionExtension_getFunctions(Extension& self) {
    Arr functions = Array::make();
    for (Function* function : functions_of(*self.name))
        functions->set(Key::name(*function->name), reflect_function(*function, nullptr));
    return functions;
}

static Arr ReflectionExtension_getConstants(Extension& self) {
    Arr constants = Array::make();
    for (const Constant* constant : constants_of(*self.name))
        constants->set(Key::name(*constant->name), constant->value);
    return constants;
}

static Arr ReflectionExtension_getINIEntries(Extension& self) {
    Arr entries = Array::make();
    for (const IniSetting& setting : Ini::settings()) {
        if (!ascii::equal_ignoring_case(setting.extension, *self.name)) continue;
        const std::optional<std::string_view> value = ini().get(setting.name);
        entries->set_name(setting.name, value ? Value::string(*value) : Value());
    }
    return entries;
}

static Arr ReflectionExtension_getClasses(Extension& self) {
    Arr classes = Array::make();
    for (Class* cls : classes_of(*self.name)) classes->set(Key::name(*cls->name), reflect_class(*cls));
    return classes;
}

static Arr ReflectionExtension_getClassNames(Extension& self) {
    Arr names = Array::make();
    for (const Class* cls : classes_of(*self.name)) names->append(*cls->name);
    return names;
}

// There are no Zend extensions, so the other methods can only meet an unconstructed object.
static void ReflectionZendExtension___construct(Extension&, String& name) {
    fail("Zend Extension \"{}\" does not exist", name.c_str());
}

}  // namespace tusk::ext
