// Functions, classes and constants by name. Builtins are compiled from their stubs at first lookup.
//
// A name has one Symbol for as long as the engine lives. What it means is up to each request, so code that remembers
// the meaning can check it with one load.
#pragma once

#include "runtime/call.h"

namespace tusk {

struct Constant {
    /// Undefined while the request has not defined it.
    Value value;
    String* name = nullptr;
    bool is_deprecated = false;
    Attributes attributes;
    /// Null if defined by the script.
    const BuiltinDeclaration* builtin = nullptr;
    String* file = nullptr;
};

template <class T>
struct Symbol {
    /// Null while this request has not declared it.
    T* declared = nullptr;
    /// What it meant when it was last declared. For a constant, that is always the same object.
    T* latest = nullptr;
    /// In lower case; for a constant, only its namespace is.
    String* key = nullptr;
    /// For a name in a namespace, once code has tried the global one in its place.
    Symbol* fallback = nullptr;
    const BuiltinDeclaration* builtin = nullptr;
    /// It means the same in every request.
    bool lasts = false;
    /// For a class: `latest` has another name of its own.
    bool is_alias = false;
};

// Names may start with a backslash, and are matched by PHP's rules of case. A String is quicker than a view.

Function* find_function(std::string_view name);
Function* find_function(const String& name);
/// Raises PHP's fatal error if the name is taken.
void declare_function(Function& function);
void declare_function(Function& function, Symbol<Function>& symbol);

/// Without autoloading.
Class* find_class(std::string_view name);
Class* find_class(const String& name);
/// With autoloading; null if that fails.
Class* load_class(std::string_view name);
Class* load_class(const String& name);
/// With autoloading; throws `Class "X" not found`.
Class& require_class(std::string_view name);
Class& require_class(const String& name);
/// A class that is known to exist, as in `builtin_class("ArrayIterator")`.
Class& builtin_class(std::string_view name);
/// Enters a linked class, or an alias of one. False if the name is taken.
bool register_class(std::string_view name, Class& cls);
/// The same under a name that is free.
void register_class(Symbol<Class>& symbol, Class& cls, bool is_alias = false);

Constant* find_constant(std::string_view name);
Constant* find_constant(const String& name);
/// Its value, with the deprecation if it has one.
const Value& read_constant(Constant& constant);
/// Null, after PHP's warning, if the name is taken.
Constant* define_constant(std::string_view name, Value value);

/// The symbol of an interned name, for a Function, Class or Constant. If it names a builtin, that is declared.
template <class T>
Symbol<T>& symbol_of(const String& name);

/// Each file with `__halt_compiler()` has its own constant of this name, under a key that starts with NUL.
constexpr std::string_view kHaltOffsetName = "__COMPILER_HALT_OFFSET__";
String& halt_offset_key(const String& file);
void define_halt_offset(const String& file, int64_t offset);

/// The row of a builtin in one of the engine's BuiltinTables, without compiling it.
const BuiltinDeclaration* find_builtin(std::span<const BuiltinDeclaration> table, std::string_view key);

template <class T>
struct SymbolTable {
    /// By key, and by each literal spelling that has been looked up.
    NameTable<Symbol<T>> by_spelling;
    /// Those that this request has declared, in order. The ones that last are not here.
    std::vector<Symbol<T>*> declared;
};

struct Symbols {
    /// Leaves only the builtins declared.
    void forget_declarations();

    SymbolTable<Function> functions;
    SymbolTable<Class> classes;
    SymbolTable<Constant> constants;
    /// How many classes have been declared, and how often a name has come to mean something else, in all requests.
    uint32_t class_count = 0;
    uint32_t change_count = 0;
    /// In the order in which they are tried.
    std::vector<Callable> autoloaders;
    std::vector<const String*> being_autoloaded;
};

}  // namespace tusk
