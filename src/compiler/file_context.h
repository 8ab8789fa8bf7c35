// What is known while one file is compiled: its names, the enclosing declarations, and the diagnostics so far.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "compiler/compile.h"
#include "syntax/ast.h"

namespace tusk::compiler {

/// Ends compilation. The message is the unit's last diagnostic.
struct CompileFailure {};

/// A function or constant name. An unqualified one in a namespace falls back to the global name at run time.
struct ResolvedName {
    std::string name;
    /// Empty if there is none.
    std::string_view fallback;
};

/// "self", "parent" or "static" in any case.
std::optional<ClassFetch> class_fetch_of(const ast::Name& name);

class FileContext {
public:
    FileContext(const CompileOptions& compile_options, Unit& result) : options(compile_options), unit(result) {}

    template <class... Args>
    [[noreturn]] void error(uint32_t line, Format<Args...> format, const Args&... args) {
        fail(line, fmt::vformat(format, fmt::make_format_args(args...)));
    }
    template <class... Args>
    void diagnose(Severity severity, uint32_t line, Format<Args...> format, const Args&... args) {
        unit.diagnostics.push_back({severity, fmt::vformat(format, fmt::make_format_args(args...)), line});
    }
    [[noreturn]] void fail(uint32_t line, std::string message, Severity severity = Severity::CompileError);

    // Namespaces and imports.
    /// Checks a `namespace` statement's own rules (its name, mixing and nesting) and forgets the imports.
    void begin_namespace(const ast::Namespace& declaration);
    /// After a braced namespace.
    void end_namespace();
    bool has_braced_namespaces() const { return has_braced_namespaces_; }
    bool is_in_namespace() const { return in_namespace_; }
    std::string_view current_namespace() const { return namespace_; }
    /// The full name that `alias` was imported for, or null.
    const std::string* find_import(ast::UseKind kind, std::string_view alias) const;
    void import(const ast::Use& use);
    /// The full name of something being declared here. It checks for a clash with an import, and notes the name.
    String& declare_name(ast::UseKind kind, std::string_view name, uint32_t line);

    /// Interned and fully qualified. "self", "parent" and "static" stay as they are.
    String& resolve_class(const ast::Name& name);
    ResolvedName resolve_function(const ast::Name& name) const;
    ResolvedName resolve_constant(const ast::Name& name) const;

    /// The file's path, for use in a name or a literal.
    String& named_path() const {
        unit.names_its_path = true;
        return *options.path;
    }
    void note_superglobal(std::string_view name);

    /// Whether `self` surely means `current_class`: not so in a closure, a trait or top-level code.
    bool is_scope_known() const;
    /// Raises PHP's error for `self`, `parent` or `static` where it is known to mean nothing.
    void check_class_fetch(ClassFetch fetch, uint32_t line);

    const CompileOptions& options;
    Unit& unit;
    bool strict_types = false;
    /// Of the innermost `declare(ticks=N)`, or 0.
    int64_t ticks = 0;
    /// Null outside a class, and inside a plain function declared in a method.
    ClassDecl* current_class = nullptr;
    /// The innermost function whose signature or body is being compiled; the script at top level. While a class's
    /// constants, properties and attributes are compiled it is null.
    Function* current_function = nullptr;
    /// The property whose hooks, default or attributes are being compiled, for `__PROPERTY__`.
    String* current_property = nullptr;
    /// Which arguments this file's top-level functions take by reference, by lower-case full name.
    std::unordered_map<std::string, bool> takes_references;

private:
    using Imports = std::unordered_map<std::string, std::string>;

    ResolvedName resolve(ast::UseKind kind, const ast::Name& name) const;

    std::string namespace_;
    bool in_namespace_ = false;
    bool has_braced_namespaces_ = false;
    /// By ast::UseKind.
    Imports imports_[3];
    std::unordered_set<std::string> declared_[3];
};

}  // namespace tusk::compiler
