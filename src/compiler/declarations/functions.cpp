#include "compiler/declarations/functions.h"

#include "base/ascii.h"
#include "compiler/declarations.h"
#include "compiler/declarations/common.h"
#include "compiler/declarations/types.h"

namespace tusk::compiler {
namespace {

String& closure_name(const FileContext& file, uint32_t line) {
    const Function* outer = file.current_function;
    if (!outer || !outer->name) return intern(fmt::format("{{closure:{}:{}}}", file.named_path(), line));
    if (outer->is(FunctionFlag::Closure)) return intern(fmt::format("{{closure:{}:{}}}", *outer->name, line));
    if (!file.current_class) return intern(fmt::format("{{closure:{}():{}}}", *outer->name, line));
    return intern(fmt::format("{{closure:{}::{}():{}}}", *file.current_class->name, *outer->name, line));
}

String& function_name(FileContext& file, const ast::Function& declaration) {
    String& name = file.declare_name(ast::UseKind::Function, declaration.name, declaration.line);
    if (file.options.builtin) return name;
    if (ascii::equal_ignoring_case(name, "__autoload")) {
        file.error(declaration.line, "__autoload() is no longer supported, use spl_autoload_register() instead");
    }
    if (ascii::equal_ignoring_case(declaration.name, "assert")) {
        file.error(declaration.line,
                   "Defining a custom assert() function is not allowed, as the function has special semantics");
    }
    return name;
}

bool admits_generator(const TypeDecl& type) {
    if (type.allows(Type::Object)) return true;
    for (const TypeDecl::Intersection& names : type.classes) {
        for (const String* name : names) {
            for (const std::string_view supertype : {"Generator", "Iterator", "Traversable"}) {
                if (ascii::equal_ignoring_case(*name, supertype)) return true;
            }
        }
    }
    return false;
}

void check_result_is_usable(FileContext& file, const Function& function, uint32_t line) {
    const uint32_t mask = function.return_type.mask;
    if (!(mask & (TypeDecl::kVoid | TypeDecl::kNever))) return;
    file.error(line, "A {} {} does not return a value, but #[\\NoDiscard] requires a return value",
               (mask & TypeDecl::kVoid) ? "void" : "never returning", file.current_class ? "method" : "function");
}

void compile_return_type(FileContext& file, Function& function, const ast::Function& declaration) {
    if (!declaration.return_type) return;
    function.return_type = compile_type(file, declaration.return_type, declaration.line);
    if (declaration.returns_reference && (function.return_type.mask & TypeDecl::kVoid)) {
        const bool is_method = declaration.function_kind == ast::FunctionKind::Method;
        file.diagnose(Severity::Deprecated, declaration.line,
                      "{}{}{}(): Returning by reference from a void function is deprecated",
                      is_method ? current_class_name(file) : "", is_method ? "::" : "", function.name->c_str());
    }
}

}  // namespace

Function& begin_function(FileContext& file, const ast::Function& declaration, String& name) {
    Function& function = Function::make();
    function.name = &name;
    function.visibility = visibility_of(declaration.modifiers);
    function.origin = origin_of(file, declaration.line, declaration.end_line, declaration.doc_comment);
    function.flags.set(FunctionFlag::Static, declaration.modifiers & ast::kStatic);
    function.flags.set(FunctionFlag::Abstract, declaration.modifiers & ast::kAbstract);
    function.flags.set(FunctionFlag::Final, declaration.modifiers & ast::kFinal);
    function.flags.set(FunctionFlag::ReturnsReference, declaration.returns_reference);
    function.flags.set(FunctionFlag::Generator, declaration.is_generator);
    function.flags.set(FunctionFlag::StrictTypes, file.strict_types);
    function.flags.set(FunctionFlag::Builtin, file.options.builtin != nullptr);
    return function;
}

void compile_signature(FileContext& file, Function& function, const ast::Function& declaration, AttributeSite site) {
    const Markers markers =
        compile_attributes(file, declaration.attributes, site, declaration.line, function.attributes);
    function.flags.set(FunctionFlag::Override, markers.has(Marker::Override));
    function.flags.set(FunctionFlag::Deprecated, markers.has(Marker::Deprecated));
    function.flags.set(FunctionFlag::NoDiscard, markers.has(Marker::NoDiscard));
    function.flags.set(FunctionFlag::TentativeReturnType, markers.has(Marker::Tentative));
    function.flags.set(FunctionFlag::TakesNamedArguments, markers.has(Marker::NamedArguments));
    compile_return_type(file, function, declaration);
    compile_parameters(file, function, declaration);
}

void finish_function(FileContext& file, Function& function, const ast::Function& declaration) {
    function.finish_signature();
    if (file.options.builtin) return;
    if (declaration.is_generator && !admits_generator(function.return_type)) {
        file.error(declaration.line, "Generator return type must be a supertype of Generator, {} given",
                   function.return_type.to_string());
    }
    if (function.is(FunctionFlag::NoDiscard)) check_result_is_usable(file, function, declaration.line);
    if (declaration.body) generate_body(file, function, declaration);
}

Function& compile_function(FileContext& file, const ast::Function& declaration) {
    const bool is_closure = declaration.function_kind != ast::FunctionKind::Function;
    String& name = is_closure ? closure_name(file, declaration.line) : function_name(file, declaration);
    Function& function = begin_function(file, declaration, name);
    if (is_closure) {
        function.flags.set(FunctionFlag::Closure);
        if (file.current_function) function.hooked_property = file.current_function->hooked_property;
    } else if (file.options.builtin) {
        function.builtin = file.options.builtin;
        function.native = function.builtin->entries[0];
    }
    const Enclosure enclosure(file, is_closure ? file.current_class : nullptr, &function, nullptr);
    compile_signature(file, function, declaration, AttributeSite::Function);
    finish_function(file, function, declaration);
    return function;
}

}  // namespace tusk::compiler
