// The request's functions, classes and constants by name. Builtins are compiled from their stubs at first lookup.
#pragma once

#include "runtime/call.h"

namespace tusk {

struct Constant {
    Value value;
    String* name = nullptr;
    bool is_deprecated = false;
    Attributes attributes;
    /// Null if defined by the script.
    const BuiltinDeclaration* builtin = nullptr;
    String* file = nullptr;
};

// Names may start with a backslash, and are matched by PHP's rules of case.

Function* find_function(std::string_view name);
/// Raises PHP's fatal error if the name is taken.
void declare_function(Function& function);

/// Without autoloading.
Class* find_class(std::string_view name);
/// With autoloading; null if that fails.
Class* load_class(std::string_view name);
/// With autoloading; throws `Class "X" not found`.
Class& require_class(std::string_view name);
/// A class that is known to exist, as in `builtin_class("ArrayIterator")`.
Class& builtin_class(std::string_view name);
/// Enters a linked class, or an alias of one. False if the name is taken.
bool register_class(std::string_view name, Class& cls);

Constant* find_constant(std::string_view name);
/// Its value, with the deprecation if it has one.
const Value& read_constant(Constant& constant);
/// Null, after PHP's warning, if the name is taken.
Constant* define_constant(std::string_view name, Value value);

/// Each file with `__halt_compiler()` has its own constant of this name, under a key that starts with NUL.
constexpr std::string_view kHaltOffsetName = "__COMPILER_HALT_OFFSET__";
String& halt_offset_key(const String& file);
void define_halt_offset(const String& file, int64_t offset);

/// The row of a builtin in one of the engine's BuiltinTables, without compiling it.
const BuiltinDeclaration* find_builtin(std::span<const BuiltinDeclaration> table, std::string_view key);

struct Symbols {
    /// By lower-case name, in the order of declaration. Only builtins that have been looked up are here.
    NameTable<Function> functions;
    NameTable<Class> classes;
    /// By name, with the namespace in lower case.
    NameTable<Constant> constants;
    /// In the order in which they are tried.
    std::vector<Callable> autoloaders;
    /// Lower-case names.
    std::vector<std::string> being_autoloaded;
};

}  // namespace tusk
