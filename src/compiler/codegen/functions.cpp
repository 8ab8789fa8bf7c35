// The beginning and end of a function, closures and generators.
#include <algorithm>

#include "compiler/codegen/code_generator.h"

namespace tusk::compiler {
namespace {

/// The variables that an arrow function mentions, in order.
void find_variables(FileContext& file, const ast::Node& node, std::vector<std::string_view>& names) {
    check_stack(file, node);
    const auto add = [&](std::string_view name) {
        if (!std::ranges::count(names, name)) names.push_back(name);
    };
    if (is_plain_variable(node)) return add(node.as<ast::Variable>().name);
    if (const auto* function = node.try_as<ast::Function>()) {
        for (const ast::Capture* capture : function->captures) add(capture->name);
        if (function->function_kind == ast::FunctionKind::Arrow) find_variables(file, *function->body, names);
    } else if (!node.is<ast::Class>()) {
        ast::for_each_child(node, [&](const ast::Node& child) { find_variables(file, child, names); });
    }
}

}  // namespace

CodeGenerator::CodeGenerator(FileContext& file, Function& function)
    : file_(file),
      function_(function),
      folder_(file, function.is(FunctionFlag::ConstantExpression) ? ConstantFolder::Names::Keep
                                                                  : ConstantFolder::Names::Fold) {
    line = function.origin.line;
    emit(Op::Enter);
}

void generate_body(FileContext& file, Function& function, const ast::Function& declaration) {
    CodeGenerator(file, function).generate_function(declaration);
}

void CodeGenerator::generate_function(const ast::Function& declaration) {
    for (const Parameter& parameter : function_.parameters) variable(*parameter.name);
    declare_captures(declaration);
    assign_promoted(declaration);
    if (function_.is(FunctionFlag::Generator)) {
        body().generator_variable = hidden_variable();
        emit(Op::CreateGenerator, {}, {}, {}, Operand::number(0));
    }

    const ast::Node& code = *declaration.body;
    if (const auto* block = code.try_as<ast::Block>()) {
        emit_block(*block);
    } else if (declaration.function_kind == ast::FunctionKind::Hook && !function_.parameters.empty()) {
        const TemporaryScope temporaries(*this);
        emit(Op::SetProperty, {}, this_operand(), constant(function_.hooked_property->view()), value(code));
    } else if (function_.return_type.mask & TypeDecl::kNever) {
        emit_into(code, {});
    } else {
        line = code.line;
        emit_return(&code);
    }
    emit_final_return(declaration.end_line);
}

void CodeGenerator::generate_initializer(const ast::Node& expression) {
    emit(Op::Return, {}, value(expression), Operand::number(false));
    function_.body = &finish();
}

void CodeGenerator::emit_final_return(uint32_t end_line) {
    line = end_line;
    const TypeDecl& type = function_.return_type;
    if (function_.is(FunctionFlag::Script)) {
        emit(Op::ReturnFromScript, {}, constant(file_.options.is_code ? Value() : Value(1)));
    } else if (type.is_declared() && !(type.mask & TypeDecl::kVoid) && !function_.is(FunctionFlag::Generator)) {
        emit(Op::VerifyReturn);
    } else {
        emit_return(nullptr);
    }
    resolve_gotos();
    function_.body = &finish();
}

void CodeGenerator::declare_captures(const ast::Function& declaration) {
    const size_t parameter_count = function_.parameters.size();
    for (const ast::Capture* capture : declaration.captures) {
        line = capture->line;
        if (capture->name == "this") error("Cannot use $this as lexical variable");
        if (is_superglobal(capture->name)) error("Cannot use auto-global as lexical variable");
        const uint32_t index = variable(capture->name).index;
        if (index < parameter_count) error("Cannot use lexical variable ${} as a parameter name", capture->name);
        if (index < parameter_count + body().captures.size()) error("Cannot use variable ${} twice", capture->name);
        body().captures.push_back({.by_reference = capture->by_reference, .is_implicit = false});
    }
    if (declaration.function_kind == ast::FunctionKind::Arrow) {
        std::vector<std::string_view> names;
        find_variables(file_, *declaration.body, names);
        for (const std::string_view name : names) {
            if (variable(name).index >= parameter_count)
                body().captures.push_back({.by_reference = false, .is_implicit = true});
        }
    }
    if (!body().captures.empty()) emit(Op::LoadCaptures);
}

void CodeGenerator::assign_promoted(const ast::Function& declaration) {
    for (size_t i = 0; i < declaration.parameters.size(); ++i) {
        const Parameter& parameter = function_.parameters[i];
        if (!parameter.is_promoted) continue;
        const TemporaryScope temporaries(*this);
        line = declaration.parameters[i]->line;
        Operand source = variable(*parameter.name);
        if (parameter.by_reference) {
            const Operand shared = temporary();
            emit(Op::MakeReference, shared, std::exchange(source, shared));
        }
        emit(parameter.by_reference ? Op::BindProperty : Op::SetProperty, {}, this_operand(),
             constant(parameter.name->view()), source);
    }
}

void CodeGenerator::emit_closure(const ast::Function& node, Operand destination) {
    Function& closure = compile_function(file_, node);
    // A closure made inside another gets its `$this` from it.
    if (closure.is(FunctionFlag::UsesThis) && node.function_kind == ast::FunctionKind::Arrow)
        function_.flags.set(FunctionFlag::UsesThis);
    std::vector<Operand> captured;
    for (size_t i = 0; i < closure.body->captures.size(); ++i) {
        captured.push_back(variable(*closure.body->variables[closure.parameters.size() + i]));
    }
    line = node.line;
    emit(Op::MakeClosure, destination, Operand::number(body().functions.size()), list(captured));
    body().functions.push_back(&closure);
}

void CodeGenerator::emit_yield(const ast::Yield& node, Operand destination) {
    if (!function_.is(FunctionFlag::Generator)) error("The \"yield\" expression can only be used inside a function");
    const Operand key = node.key ? value(*node.key) : Operand();
    Operand yielded = constant(Value());
    if (node.value) {
        const bool by_reference =
            function_.is(FunctionFlag::ReturnsReference) && (is_variable(*node.value) || is_call(*node.value));
        yielded = by_reference ? reference(*node.value) : value(*node.value);
    }
    emit(Op::Yield, destination, yielded, key, Operand::number(temporary_count())).quiet = !node.value;
}

}  // namespace tusk::compiler
