#include "runtime/symbols.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/scoped_value.h"
#include "runtime/engine.h"
#include "runtime/linking/link.h"
#include "runtime/members.h"

namespace tusk {
namespace {

std::string_view without_leading_backslash(std::string_view name) { return name.substr(name.starts_with('\\')); }

/// Only the namespace of a constant's name ignores case.
std::string constant_key(std::string_view name) {
    const size_t past_namespace = name.rfind('\\') + 1;
    return ascii::lowercase(name.substr(0, past_namespace)).append(name.substr(past_namespace));
}

bool is_class_name(std::string_view name) {
    return !name.empty() &&
           std::ranges::all_of(name, [](char c) { return ascii::is_alnum(c) || c == '_' || c == '\\' || (c & 0x80); });
}

Constant& add_constant(std::string_view name, Value value) {
    Constant& constant = engine().declarations.constants.emplace_back();
    constant.name = &intern(name);
    constant.value = std::move(value);
    engine().symbols.constants.set(intern(constant_key(name)), constant);
    return constant;
}

Constant& load_builtin_constant(const BuiltinDeclaration& builtin) {
    Engine& vm = engine();
    const ConstantDecl* declaration = nullptr;
    if (!builtin.source.empty())
        declaration = &vm.services.compile_builtin(builtin).script->body->constant_declarations.front();
    Constant& constant =
        add_constant(builtin.name, declaration ? evaluate(declaration->value, nullptr) : builtin.entries[0](*vm.frame));
    constant.builtin = &builtin;
    if (declaration) {
        constant.is_deprecated = declaration->is_deprecated;
        constant.attributes = declaration->attributes;
    }
    return constant;
}

Constant* find_keyword_constant(std::string_view name) {
    for (const auto& [keyword, value] :
         {std::pair("TRUE", Value(true)), std::pair("FALSE", Value(false)), std::pair("NULL", Value())}) {
        if (!ascii::equal_ignoring_case(name, keyword)) continue;
        Constant* known = engine().symbols.constants.find(std::string_view(keyword));
        return known ? known : &add_constant(keyword, value);
    }
    return nullptr;
}

class AutoloadGuard {
public:
    explicit AutoloadGuard(const std::string& key) : key_(key) { engine().symbols.being_autoloaded.push_back(key); }
    AutoloadGuard(const AutoloadGuard&) = delete;
    AutoloadGuard& operator=(const AutoloadGuard&) = delete;
    ~AutoloadGuard() { std::erase(engine().symbols.being_autoloaded, key_); }

private:
    const std::string& key_;
};

}  // namespace

const BuiltinDeclaration* find_builtin(std::span<const BuiltinDeclaration> table, std::string_view key) {
    const auto found = std::ranges::lower_bound(table, key, {}, &BuiltinDeclaration::key);
    return found != table.end() && found->key == key ? &*found : nullptr;
}

Function* find_function(std::string_view name) {
    Engine& vm = engine();
    name = without_leading_backslash(name);
    if (Function* known = vm.symbols.functions.find_ignoring_case(name)) return known;
    const BuiltinDeclaration* builtin = find_builtin(vm.services.builtins->functions, ascii::lowercase(name));
    if (!builtin) return nullptr;
    Function& function = *vm.services.compile_builtin(*builtin).hoisted.front().function;
    function.name = &intern(builtin->name);
    vm.symbols.functions.set(intern(builtin->key), function);
    return &function;
}

void declare_function(Function& function) {
    if (const Function* other = find_function(*function.name)) {
        std::string message = fmt::format("Cannot redeclare function {}()", *function.name);
        if (other->origin.file)
            message += fmt::format(" (previously declared in {}:{})", *other->origin.file, other->origin.line);
        report_fatal(Severity::CompileError, message, {function.origin.file, function.origin.line});
    }
    engine().symbols.functions.set(intern_lowercase(*function.name), function);
}

Class* find_class(std::string_view name) {
    Engine& vm = engine();
    name = without_leading_backslash(name);
    if (Class* known = vm.symbols.classes.find_ignoring_case(name)) return known;
    const BuiltinDeclaration* builtin = find_builtin(vm.services.builtins->classes, ascii::lowercase(name));
    if (!builtin) return nullptr;
    // It may be wanted for the very error that says that the stack is used up, or while another is pending.
    const ScopedValue unlimited(vm.native_stack_limit, nullptr);
    const ScopedValue calm(vm.pending, Pending::Nothing);
    Class& cls = declare_class(*vm.services.compile_builtin(*builtin).hoisted.front().cls);
    if (cls.name->view() == "Throwable") vm.throwable_class = &cls;
    return &cls;
}

Class* load_class(std::string_view name) {
    if (Class* known = find_class(name)) return known;
    Symbols& symbols = engine().symbols;
    name = without_leading_backslash(name);
    const std::string key = ascii::lowercase(name);
    if (symbols.autoloaders.empty() || !is_class_name(name) || std::ranges::count(symbols.being_autoloaded, key))
        return nullptr;

    const AutoloadGuard guard(key);
    const Value argument = Value::string(name);
    // An autoloader may register and unregister others, and itself.
    for (size_t i = 0; i < symbols.autoloaders.size();) {
        const Callable autoloader = symbols.autoloaders[i];
        autoloader(argument);
        if (Class* loaded = symbols.classes.find(key)) return loaded;
        const auto position = std::ranges::find(symbols.autoloaders, autoloader);
        if (position != symbols.autoloaders.end()) i = static_cast<size_t>(position - symbols.autoloaders.begin()) + 1;
    }
    return nullptr;
}

Class& require_class(std::string_view name) {
    Class* cls = load_class(name);
    if (!cls) throw_error("Class \"{}\" not found", name);
    return *cls;
}

Class& builtin_class(std::string_view name) {
    Class* cls = find_class(name);
    if (!cls) fatal_error("Class \"{}\" not found", name);
    return *cls;
}

bool register_class(std::string_view name, Class& cls) {
    Engine& vm = engine();
    String& key = intern_lowercase(without_leading_backslash(name));
    if (vm.symbols.classes.find(key)) return false;
    const BuiltinDeclaration* builtin = find_builtin(vm.services.builtins->classes, key);
    if (builtin && builtin != cls.declaration->builtin) return false;
    vm.symbols.classes.set(key, cls);
    return true;
}

Constant* find_constant(std::string_view name) {
    Engine& vm = engine();
    const std::string key = constant_key(without_leading_backslash(name));
    if (Constant* known = vm.symbols.constants.find(key)) return known;
    if (const BuiltinDeclaration* builtin = find_builtin(vm.services.builtins->constants, key))
        return &load_builtin_constant(*builtin);
    if (const Frame* frame = key == kHaltOffsetName ? user_frame() : nullptr) {
        return vm.symbols.constants.find(halt_offset_key(*frame->function->origin.file));
    }
    return find_keyword_constant(key);
}

String& halt_offset_key(const String& file) { return intern(fmt::format("{0}{1}{0}{2}", '\0', kHaltOffsetName, file)); }

void define_halt_offset(const String& file, int64_t offset) {
    Constant& constant = engine().declarations.constants.emplace_back();
    constant.name = &halt_offset_key(file);
    constant.value = offset;
    engine().symbols.constants.set(*constant.name, constant);
}

const Value& read_constant(Constant& constant) {
    if (constant.is_deprecated) {
        // Its message may name the constant itself.
        const ScopedValue reporting(constant.is_deprecated, false);
        report_deprecated(fmt::format("Constant {}", *constant.name), constant.attributes, nullptr, constant.builtin);
    }
    return constant.value;
}

Constant* define_constant(std::string_view name, Value value) {
    if (name == kHaltOffsetName || find_constant(name)) {
        warning("Constant {} already defined, this will be an error in PHP 9", constant_key(name));
        return nullptr;
    }
    Constant& constant = add_constant(name, std::move(value));
    constant.file = current_location().file;
    return &constant;
}

}  // namespace tusk
