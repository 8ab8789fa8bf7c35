// A file's own statements: namespaces, `declare`, and the declarations of functions, classes and constants.
#include <algorithm>

#include "base/ascii.h"
#include "compiler/codegen/code_generator.h"

namespace tusk::compiler {
namespace {

/// Calls to the file's own functions need not ask at run time how arguments are passed.
void note_functions(FileContext& file, const ast::Block& block, std::string_view name_space) {
    for (const ast::Node* statement : block.statements) {
        if (const auto* declaration = statement->try_as<ast::Namespace>()) {
            name_space = declaration->name;
            if (declaration->body) note_functions(file, *declaration->body, name_space);
        } else if (const auto* function = statement->try_as<ast::Function>()) {
            const std::string name = fmt::format("{}{}{}", name_space, name_space.empty() ? "" : "\\", function->name);
            file.takes_references[ascii::lowercase(name)] =
                std::ranges::any_of(function->parameters, &ast::Parameter::by_reference);
        } else if (const auto* halt = statement->try_as<ast::HaltCompiler>()) {
            file.unit.halt_offset = halt->offset;
        }
    }
}

}  // namespace

void CodeGenerator::generate_script(const ast::Block& root) {
    root_ = &root;
    note_functions(file_, root, {});
    need_scope();
    for (const ast::Node* statement : root.statements) emit_top_statement(*statement);
    emit_final_return(root.end_line);
}

void CodeGenerator::emit_top_statement(const ast::Node& node) {
    if (const auto* block = node.try_as<ast::Block>(); block && !block->is_group) {
        for (const ast::Node* statement : block->statements) emit_top_statement(*statement);
        return;
    }
    line = node.line;
    const bool may_be_outside = node.is<ast::Namespace>() || node.is<ast::HaltCompiler>();
    if (!may_be_outside && file_.has_braced_namespaces() && !file_.is_in_namespace())
        error("No code may exist outside of namespace {{}}");
    node.is<ast::Function>() || node.is<ast::Class>() ? emit_declaration(node, true) : emit_statement(node);
}

void CodeGenerator::emit_declaration(const ast::Node& node, bool is_top_level) {
    const OriginScope origin(*this, node);
    switch (node.kind) {
        case ast::Kind::Namespace: return emit_namespace(node.as<ast::Namespace>());
        case ast::Kind::Declare: return emit_declare(node.as<ast::Declare>());
        case ast::Kind::Use: return file_.import(node.as<ast::Use>());
        case ast::Kind::Class: declare_class(node.as<ast::Class>(), is_top_level); return;
        case ast::Kind::Function: {
            Function& declared = compile_function(file_, node.as<ast::Function>());
            if (is_top_level) return file_.unit.hoisted.push_back({&declared, nullptr});
            line = node.line;
            emit(Op::DeclareFunction, {}, Operand::number(body().functions.size()));
            return body().functions.push_back(&declared);
        }
        case ast::Kind::ConstantGroup:
            for (ConstantDecl& declared : compile_constants(file_, node.as<ast::ConstantGroup>())) {
                emit(Op::DeclareConstant, {}, Operand::number(body().constant_declarations.size()));
                body().constant_declarations.push_back(std::move(declared));
            }
            return;
        default:
            if (file_.has_braced_namespaces() && file_.is_in_namespace())
                error("__HALT_COMPILER() can only be used from the outermost scope");
    }
}

Operand CodeGenerator::declare_class(const ast::Class& node, bool is_top_level) {
    ClassDecl& declared = compile_class(file_, node);
    if (is_top_level) file_.unit.hoisted.push_back({nullptr, &declared});
    const Operand result = node.name.empty() ? temporary() : Operand();
    line = node.line;
    emit(Op::DeclareClass, result, Operand::number(body().classes.size())).quiet = is_top_level || node.name.empty();
    body().classes.push_back(&declared);
    return result;
}

/// Only `declare` statements may come before.
bool CodeGenerator::is_first_statement(const ast::Node& node, bool allows_empty) const {
    if (!root_) return false;
    for (const ast::Node* statement : root_->statements) {
        if (statement == &node) return true;
        const bool is_empty = statement->is<ast::Block>() && statement->as<ast::Block>().statements.empty();
        if (!statement->is<ast::Declare>() && !(is_empty && allows_empty)) return false;
    }
    return false;
}

void CodeGenerator::emit_namespace(const ast::Namespace& node) {
    const bool is_first_namespace = !file_.has_braced_namespaces() && file_.current_namespace().empty();
    file_.begin_namespace(node);
    if (is_first_namespace && !is_first_statement(node, true)) {
        error(
            "Namespace declaration statement has to be the very first statement or after any declare call in the "
            "script");
    }
    if (!node.body) return;
    emit_top_statement(*node.body);
    file_.end_namespace();
}

void CodeGenerator::emit_declare(const ast::Declare& node) {
    const int64_t outer_ticks = file_.ticks;
    for (const ast::Declarator* directive : node.directives) {
        const std::string name = ascii::lowercase(directive->name);
        if (directive->value->kind > ast::Kind::String) error("declare({}) value must be a literal", directive->name);
        const auto* number = directive->value->try_as<ast::Int>();
        if (name == "ticks") {
            file_.ticks = number ? std::min<int64_t>(number->value, 1 << 27) : 0;
        } else if (name == "encoding") {
            if (!is_first_statement(node, false))
                error("Encoding declaration pragma must be the very first statement in the script");
        } else if (name == "strict_types") {
            if (!is_first_statement(node, true))
                error("strict_types declaration must be the very first statement in the script");
            if (node.body) error("strict_types declaration must not use block mode");
            if (!number || number->value > 1) error("strict_types declaration must have 0 or 1 as its value");
            file_.strict_types |= number->value == 1;
            function_.flags.set(FunctionFlag::StrictTypes, file_.strict_types);
        } else {
            file_.diagnose(Severity::CompileWarning, line, "Unsupported declare '{}'", directive->name);
        }
    }
    if (!node.body) return;
    emit_block(*node.body);
    file_.ticks = outer_ticks;
}

}  // namespace tusk::compiler
