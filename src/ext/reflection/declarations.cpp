#include "ext/reflection/declarations.h"

#include "base/ascii.h"
#include "ext/core/extensions.h"
#include "runtime/closure.h"
#include "runtime/engine.h"
#include "runtime/lazy_objects.h"
#include "runtime/properties.h"

namespace tusk::ext::reflection {
namespace {

using namespace modifier;

struct Invokers : LastingState {
    std::unordered_map<const Function*, Function*> by_function;
};

int64_t bit_of(Visibility visibility) { return kPublic << static_cast<int>(visibility); }
int64_t bit_if(bool condition, int64_t bit) { return condition ? bit : 0; }

template <class T>
std::vector<T*> load_all(std::span<const BuiltinDeclaration> table, std::string_view extension,
                         T* (*find)(std::string_view)) {
    std::vector<T*> loaded;
    for (const BuiltinDeclaration& builtin : table) {
        if (!ascii::equal_ignoring_case(builtin.extension, extension)) continue;
        if (T* found = find(builtin.key)) loaded.push_back(found);
    }
    return loaded;
}

}  // namespace

int64_t modifiers_of(const Class& cls) {
    return bit_if(cls.is(ClassFlag::Final), kFinal) | bit_if(cls.is(ClassFlag::Abstract), kAbstract) |
           bit_if(cls.is(ClassFlag::Readonly), kReadonlyClass);
}

int64_t modifiers_of(const Function& method) {
    return bit_of(method.visibility) | bit_if(method.is(FunctionFlag::Static), kStatic) |
           bit_if(method.is(FunctionFlag::Final), kFinal) | bit_if(method.is(FunctionFlag::Abstract), kAbstract);
}

int64_t modifiers_of(const Property& property) {
    const int64_t set_bit = property.set_visibility == Visibility::Private ? kPrivateSet : kProtectedSet;
    return bit_of(property.visibility) | bit_if(property.set_visibility != property.visibility, set_bit) |
           bit_if(property.is_static, kStatic) | bit_if(property.is_final, kFinal) |
           bit_if(property.is_abstract, kAbstract) | bit_if(property.is_readonly, kReadonly) |
           bit_if(property.is_virtual, kVirtual);
}

int64_t modifiers_of(const ClassConstant& constant) {
    return bit_of(constant.visibility) | bit_if(constant.is_final, kFinal);
}

std::vector<std::string_view> modifier_names(int64_t modifiers) {
    struct Keyword {
        std::string_view text;
        int64_t bits;
        /// The modifiers that exclude it.
        int64_t rivals = 0;
    };
    constexpr Keyword kKeywords[] = {{"abstract", kAbstract},
                                     {"final", kFinal},
                                     {"virtual", kVirtual},
                                     {"public", kPublic, kProtected | kPrivate},
                                     {"protected", kProtected, kPublic | kPrivate},
                                     {"private", kPrivate, kPublic | kProtected},
                                     {"protected(set)", kProtectedSet, kPrivateSet},
                                     {"private(set)", kPrivateSet, kProtectedSet},
                                     {"static", kStatic},
                                     {"readonly", kReadonly | kReadonlyClass}};
    std::vector<std::string_view> names;
    for (const Keyword& keyword : kKeywords) {
        if ((modifiers & keyword.bits) && !(modifiers & keyword.rivals)) names.push_back(keyword.text);
    }
    return names;
}

Function* prototype_in(const Class& cls, const Function& method) {
    if (method.is(FunctionFlag::Trampoline)) return nullptr;
    if (method.scope == &cls || !method.scope) return method.prototype;
    // An inherited method is shared, so it does not know of the interfaces that a subclass has it implement.
    Function* prototype = method.prototype;
    for (const Class* interface : cls.interfaces) {
        Function* promised = method.scope->is_subtype_of(*interface) ? nullptr : interface->find_method(*method.name);
        if (promised && promised != &method) prototype = promised->prototype ? promised->prototype : promised;
    }
    return prototype;
}

bool is_abstract(const Class& cls) {
    for (auto [key, method] : cls.methods) {
        if (method.is(FunctionFlag::Abstract)) return true;
    }
    for (auto [name, property] : cls.properties) {
        if (property.is_abstract) return true;
    }
    return cls.is(ClassFlag::Abstract);
}

bool is_iterable(const Class& cls) { return cls.is_subtype_of(builtin_class("Traversable")); }

Arr undeclared_properties(Object& object) {
    const Arr shown = object.cls().native ? object.native()->properties_for(PropertyPurpose::ObjectVars) : nullptr;
    if (!shown) {
        const Array* dynamic = initialized(object).dynamic_properties();
        return dynamic ? *dynamic : Array::empty();
    }
    Arr undeclared = Array::make();
    for (auto [name, value] : *shown) {
        if (name.is_string() && !object.cls().properties.find(unmangle(name.as_string()).name))
            undeclared->set(name, value);
    }
    return undeclared;
}

Function& invoker_for(Object* closure) {
    const Function* model = closure ? closure->as<Closure>().function : nullptr;
    Function*& invoker = state<Invokers>().by_function[model];
    if (invoker) return *invoker;
    invoker = &Function::make();
    invoker->name = &intern("__invoke");
    invoker->scope = &builtin_class("Closure");
    invoker->flags = FunctionFlag::Builtin;
    if (!model) return *invoker;
    invoker->flags.set(FunctionFlag::ReturnsReference, model->is(FunctionFlag::ReturnsReference));
    invoker->parameters = model->parameters;
    for (Parameter& parameter : invoker->parameters) parameter.default_value = {};
    invoker->required_count = model->required_count;
    invoker->return_type = model->return_type;
    invoker->attributes = model->attributes;
    invoker->finish_signature();
    return *invoker;
}

bool is_invoker(const Function& function) {
    return function.is(FunctionFlag::Builtin) && !function.native && *function.name == "__invoke";
}

Function* find_method_of(const Class& cls, std::string_view name, Object* object) {
    if (object && Closure::cast(*object) && ascii::equal_ignoring_case(name, "__invoke")) return &invoker_for(object);
    return cls.find_method(name);
}

const BuiltinDeclaration* builtin_of(const Function& function) {
    if (!function.is(FunctionFlag::Builtin) || is_invoker(function)) return nullptr;
    return function.scope ? function.scope->declaration->builtin : function.builtin;
}

std::string_view extension_spelling(std::string_view name) {
    for (const std::string_view extension : loaded_extensions()) {
        if (ascii::equal_ignoring_case(extension, name)) return extension;
    }
    return {};
}

std::vector<Function*> functions_of(std::string_view extension) {
    return load_all(engine().services.builtins->functions, extension, find_function);
}

std::vector<Class*> classes_of(std::string_view extension) {
    return load_all(engine().services.builtins->classes, extension, find_class);
}

std::vector<Constant*> constants_of(std::string_view extension) {
    return load_all(engine().services.builtins->constants, extension, find_constant);
}

}  // namespace tusk::ext::reflection
