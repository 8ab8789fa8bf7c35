// Asking about constants, functions, files and extensions.
#include <algorithm>

#include "base/ascii.h"
#include "ext/core/extensions.h"
#include "ext/core/symbols.stub.h"
#include "runtime/engine.h"
#include "runtime/members.h"

namespace tusk::ext {
namespace {

std::string_view spelling_of(std::string_view folder) {
    for (const std::string_view name : {"Core", "PDO", "Phar", "SPL", "Reflection", "SimpleXML"}) {
        if (ascii::equal_ignoring_case(name, folder)) return name;
    }
    return folder;
}

/// A constant holds no references.
Value constant_copy(const Value& value) {
    if (!value.is_array() || value.as_array().is_immortal()) return value;
    check_native_stack();
    const RecursionGuard guard(value.as_array());
    if (guard.recursed()) throw_argument_value_error(2, "cannot be a recursive array");
    Value copy = value;
    for (Value& element : copy.mutable_array().mutable_slots()) element = constant_copy(element.deref());
    return copy;
}

/// The class in "C::NAME"; null if there is none and `quiet`.
Class* class_named(std::string_view name, bool quiet) {
    const std::string keyword = ascii::lowercase(name);
    if (name.starts_with('\\') && !name.starts_with("\\\\")) name.remove_prefix(1);
    if (keyword != "self" && keyword != "parent" && keyword != "static")
        return quiet ? load_class(name) : &require_class(name);
    const Frame* frame = user_frame();
    Class* scope = frame ? frame->function->scope : nullptr;
    if (!scope) throw_error("Cannot access \"{}\" when no class scope is active", keyword);
    if (keyword != "parent") return keyword == "self" ? scope : frame->called_class();
    if (!scope->parent) throw_error("Cannot access \"parent\" when current class scope has no parent");
    return scope->parent;
}

}  // namespace

std::vector<std::string_view> loaded_extensions() {
    std::vector<std::string_view> names{"Core"};
    const BuiltinTables& tables = *engine().services.builtins;
    for (const auto& table : {tables.functions, tables.classes}) {
        for (const BuiltinDeclaration& builtin : table) {
            if (!std::ranges::count(names, spelling_of(builtin.extension)))
                names.push_back(spelling_of(builtin.extension));
        }
    }
    return names;
}

static bool php_define(String& name, const Value& value, bool case_insensitive) {
    if (name.view().find("::") != std::string_view::npos) throw_argument_value_error(1, "cannot be a class constant");
    if (case_insensitive) {
        function_warning(
            "Argument #3 ($case_insensitive) is ignored since declaration of case-insensitive constants is no longer "
            "supported");
    }
    return define_constant(name, constant_copy(value));
}

static bool php_defined(String& name) {
    const size_t separator =
        name.view().find(':') == std::string_view::npos ? std::string_view::npos : name.view().rfind("::");
    if (separator == std::string_view::npos) return find_constant(name);
    Class* cls = class_named(name.view().substr(0, separator), true);
    ClassConstant* constant =
        cls && cls->kind != ClassKind::Trait ? cls->constants.find(name.view().substr(separator + 2)) : nullptr;
    return constant && can_read(*constant, calling_scope()) && !value_of(*constant).is_undefined();
}

static Value php_constant(String& name) {
    if (const size_t separator = name.view().rfind("::"); separator != std::string_view::npos) {
        const std::string_view class_name = name.view().substr(0, separator);
        return read_class_constant(*class_named(class_name, false), *String::make(name.view().substr(separator + 2)),
                                   calling_scope(), class_name);
    }
    Constant* constant = find_constant(name);
    if (!constant) throw_error("Undefined constant \"{}\"", name);
    return read_constant(*constant);
}

static bool php_function_exists(String& name) { return find_function(name); }

static Arr php_get_defined_functions(bool) {
    if (current_frame().argument_count > 0)
        function_deprecated("The $exclude_disabled parameter has no effect since PHP 8.0");
    Arr internal = Array::make();
    Arr user = Array::make();
    for (const BuiltinDeclaration& builtin : engine().services.builtins->functions)
        internal->append(Value::string(builtin.key));
    for (const Symbol<Function>* symbol : engine().symbols.functions.declared) {
        if (!symbol->declared->native) user->append(*symbol->key);
    }
    Arr both = Array::make();
    both->set_name("internal", std::move(internal));
    both->set_name("user", std::move(user));
    return both;
}

static Arr php_get_defined_constants(bool categorize) {
    Value all = Array::make();
    const auto add = [&](const Constant& constant, std::string_view category) {
        Value& group = categorize ? all.mutable_array().find_or_add(Key::name(intern(category))) : all;
        if (group.is_null()) group = Array::make();
        group.mutable_array().set(Key::of(*constant.name), constant.value);
    };
    for (const std::string_view keyword : {"TRUE", "FALSE", "NULL"}) add(*find_constant(keyword), "Core");
    for (const BuiltinDeclaration& builtin : engine().services.builtins->constants)
        add(*find_constant(builtin.key), spelling_of(builtin.extension));
    for (const Symbol<Constant>* symbol : engine().symbols.constants.declared) {
        if (symbol->declared->file) add(*symbol->declared, "user");
    }
    return all.as_array();
}

static Arr php_get_included_files() {
    Arr paths = Array::make(engine().included_files->size());
    for (auto [path, value] : *engine().included_files) paths->fill(path.to_value());
    return paths;
}

static Arr php_get_loaded_extensions(bool zend_extensions) {
    Arr names = Array::make();
    for (const std::string_view name : zend_extensions ? std::vector<std::string_view>() : loaded_extensions())
        names->append(Value::string(name));
    return names;
}

static bool php_extension_loaded(String& extension) {
    const std::string folder = ascii::lowercase(extension);
    const BuiltinTables& tables = *engine().services.builtins;
    const auto belongs = [&](const BuiltinDeclaration& builtin) { return builtin.extension == folder; };
    return std::ranges::any_of(tables.functions, belongs) || std::ranges::any_of(tables.classes, belongs);
}

static Value php_get_extension_funcs(String& extension) {
    const std::string folder = ascii::lowercase(extension);
    Arr names = Array::make();
    for (const BuiltinDeclaration& builtin : engine().services.builtins->functions) {
        if (builtin.extension == (folder == "zend" ? "core" : folder)) names->append(Value::string(builtin.name));
    }
    return names->is_empty() ? false : Value(std::move(names));
}

static Str php_zend_version() { return intern("4.5.9"); }

}  // namespace tusk::ext
