#include "compiler/compile.h"

#include "compiler/codegen/code_generator.h"
#include "syntax/parser.h"

namespace tusk {

Unit compile(std::string_view source, const CompileOptions& options) {
    Arena arena;
    const auto decoded = options.decode ? options.decode(source, options.is_code) : nullptr;
    const syntax::ParseResult parsed = syntax::parse(decoded ? decoded->text() : source,
                                                     {.starts_in_code = options.is_code,
                                                      .skip_shebang = options.skips_shebang,
                                                      .short_open_tag = options.short_open_tag,
                                                      .decoded = decoded.get()},
                                                     arena);

    Unit unit;
    for (const syntax::Diagnostic& warning : parsed.warnings) {
        const bool is_deprecation = warning.severity == syntax::Severity::Deprecated;
        unit.diagnostics.push_back(
            {is_deprecation ? Severity::Deprecated : Severity::CompileWarning, warning.message, warning.line});
    }
    if (!parsed.root) {
        const bool is_syntax = parsed.error.severity == syntax::Severity::ParseError;
        unit.error_class = is_syntax ? "ParseError" : "CompileError";
        unit.diagnostics.push_back(
            {is_syntax ? Severity::Parse : Severity::CompileError, parsed.error.message, parsed.error.line});
        return unit;
    }

    Function& script = Function::make();
    script.flags = FunctionFlag::Script;
    script.origin = {options.path, 1, parsed.root->end_line};
    compiler::FileContext file(options, unit);
    file.current_function = &script;
    try {
        compiler::CodeGenerator(file, script).generate_script(*parsed.root);
        unit.script = &script;
    } catch (const compiler::CompileFailure&) {
        unit.hoisted.clear();
    }
    return unit;
}

Unit compile_builtin(const BuiltinDeclaration& declaration) {
    Unit unit = compile(declaration.source, {.path = &String::empty(), .is_code = true, .builtin = &declaration});
    if (!unit.script)
        fatal_error("The declaration of {} is wrong: {}", declaration.name, unit.diagnostics.back().message);
    return unit;
}

}  // namespace tusk
