// Constant expressions. One that cannot be folded becomes a small function, so that there is no second evaluator.
#include <algorithm>

#include "compiler/codegen/code_generator.h"
#include "syntax/source_printer.h"

namespace tusk::compiler {
namespace {

using ast::Kind;

class ConstantChecker {
public:
    ConstantChecker(FileContext& file, AllowNew allow_new, uint32_t line)
        : file_(file), allow_new_(allow_new), line_(line) {}

    void check(const ast::Node& node) {
        check_stack(file_, node);
        switch (node.kind) {
            case Kind::Int:
            case Kind::Float:
            case Kind::String:
            case Kind::Constant:
            case Kind::MagicConstant:
            case Kind::Name: return;
            case Kind::Array:
            case Kind::Index:
            case Kind::Property:
            case Kind::Ternary:
            case Kind::Argument: break;
            case Kind::ArrayItem: require(!node.as<ast::ArrayItem>().by_reference); break;
            case Kind::Unary: require(node.as<ast::Unary>().op <= ast::UnaryOp::BitNot); break;
            case Kind::Binary: require(node.as<ast::Binary>().op != ast::BinaryOp::Pipe); break;
            case Kind::Cast:
                if (node.as<ast::Cast>().type != ast::CastType::Object) break;
                require(allow_new_ == AllowNew::Yes, "Object casts are not supported in this context");
                makes_objects = true;
                break;
            case Kind::ClassConstant: check_class_constant(node.as<ast::ClassConstant>()); break;
            case Kind::New: check_new(node.as<ast::New>()); break;
            case Kind::Function: return check_closure(node.as<ast::Function>());
            case Kind::Call: return check_callable(node.as<ast::Call>());
            case Kind::StaticCall: return check_callable(node.as<ast::StaticCall>());
            default: require(false);
        }
        ast::for_each_child(node, [this](const ast::Node& child) { check(child); });
    }

    bool makes_objects = false;
    /// The class names after `new`.
    std::vector<const ast::Node*> instantiated;

private:
    void require(bool condition, std::string_view message = "Constant expression contains invalid operations") {
        if (!condition) file_.error(line_, "{}", message);
    }

    static bool is_static(const ast::Node& cls) {
        return cls.is<ast::Name>() && class_fetch_of(cls.as<ast::Name>()) == ClassFetch::Static;
    }

    bool is_literal_name(const ast::Node& node) {
        return node.is<ast::Name>() || ConstantFolder(file_, ConstantFolder::Names::Keep).fold(node).is_string();
    }

    void check_class_constant(const ast::ClassConstant& node) {
        if (node.name) {
            require(is_literal_name(*node.class_ref),
                    "Dynamic class names are not allowed in compile-time class constant references");
            require(!is_static(*node.class_ref), "\"static::\" is not allowed in compile-time constants");
            return;
        }
        require(node.class_ref->is<ast::Name>(), "(expression)::class cannot be used in constant expressions");
        require(!is_static(*node.class_ref), "static::class cannot be used for compile-time class name resolution");
        if (const std::optional<ClassFetch> fetch = class_fetch_of(node.class_ref->as<ast::Name>()))
            file_.check_class_fetch(*fetch, line_);
    }

    void check_new(const ast::New& node) {
        require(allow_new_ == AllowNew::Yes, "New expressions are not supported in this context");
        instantiated.push_back(node.class_ref);
        require(!node.class_ref->is<ast::Class>(), "Cannot use anonymous class in constant expression");
        require(is_literal_name(*node.class_ref), "Cannot use dynamic class name in constant expression");
        require(!is_static(*node.class_ref), "\"static\" is not allowed in compile-time constants");
        for (const ast::Argument* argument : node.arguments.items) {
            require(!argument->spread, "Argument unpacking in constant expressions is not supported");
        }
        makes_objects = true;
    }

    void check_closure(const ast::Function& node) {
        require(node.function_kind == ast::FunctionKind::Closure);
        require(node.modifiers & ast::kStatic, "Closures in constant expressions must be static");
        require(node.captures.empty(), "Cannot use(...) variables in constant expression");
        makes_objects = true;
    }

    void check_callable(const ast::Call& node) {
        require(node.arguments.makes_closure);
        require(node.callee->kind <= Kind::String || node.callee->is<ast::Name>(),
                "Cannot use dynamic function name in constant expression");
        require(is_literal_name(*node.callee), "Illegal function name");
        makes_objects = true;
    }

    void check_callable(const ast::StaticCall& node) {
        require(node.arguments.makes_closure);
        require(!node.class_ref->is<ast::New>() || !node.class_ref->as<ast::New>().class_ref->is<ast::Class>(),
                "Cannot use anonymous class in constant expression");
        require(is_literal_name(*node.class_ref), "Cannot use dynamic class name in constant expression");
        require(!is_static(*node.class_ref), "\"static\" is not allowed in compile-time constants");
        require(node.name->kind <= Kind::String, "Cannot use dynamic method name in constant expression");
        require(node.name->is<ast::String>(), "Illegal method name");
        makes_objects = true;
    }

    FileContext& file_;
    AllowNew allow_new_;
    uint32_t line_;
};

String& print_resolved(FileContext& file, const ast::Node& expression, const ConstantChecker& checker) {
    const auto resolve = [&](const ast::Name& name, ast::UseKind kind) -> std::string {
        if (kind == ast::UseKind::Constant) return file.resolve_constant(name).name;
        const std::string resolved = kind == ast::UseKind::Function ? file.resolve_function(name).name
                                                                    : std::string(file.resolve_class(name).view());
        const bool stays_as_written = resolved == name.text && name.name_kind != ast::NameKind::FullyQualified &&
                                      !std::ranges::count(checker.instantiated, &name);
        return stays_as_written || class_fetch_of(name) || file.options.builtin ? resolved : "\\" + resolved;
    };
    return intern(syntax::print_source(expression, {.resolve_name = resolve}));
}

}  // namespace

Initializer compile_initializer(FileContext& file, const ast::Node& expression, AllowNew allow_new) {
    Initializer initializer;
    initializer.literal = make_literal(ConstantFolder(file, ConstantFolder::Names::Keep).fold(expression));
    if (initializer.exists()) return initializer;

    ConstantChecker checker(file, allow_new, expression.line);
    checker.check(expression);
    initializer.makes_objects = checker.makes_objects;
    initializer.source = &print_resolved(file, expression, checker);
    const auto* class_constant = expression.try_as<ast::ClassConstant>();
    initializer.is_constant_name = expression.is<ast::Constant>() || (class_constant && class_constant->name);

    Function& code = Function::make();
    code.flags = {FunctionFlag::ConstantExpression, FunctionFlag::Static};
    code.flags.set(FunctionFlag::StrictTypes, file.strict_types);
    code.origin = {file.options.builtin ? nullptr : file.options.path, expression.line, expression.line};
    CodeGenerator(file, code).generate_initializer(expression);
    initializer.code = &code;
    return initializer;
}

}  // namespace tusk::compiler
