#include "base/ascii.h"
#include "compiler/declarations/common.h"
#include "compiler/declarations/functions.h"
#include "compiler/declarations/members.h"

namespace tusk::compiler {
namespace {

bool is_own_property(const ast::Node& node, std::string_view name) {
    const auto* access = node.try_as<ast::Property>();
    if (!access) return false;
    const auto* object = access->object->try_as<ast::Variable>();
    const auto* member = access->name->try_as<ast::String>();
    return object && object->name == "this" && member && member->value == name;
}

/// Whether `$this->name` appears outside nested declarations.
bool mentions_property(const ast::Node& body, std::string_view name) {
    std::vector<const ast::Node*> pending{&body};
    while (!pending.empty()) {
        const ast::Node& node = *pending.back();
        pending.pop_back();
        if (is_own_property(node, name)) return true;
        if (node.is<ast::Function>() || node.is<ast::Class>()) continue;
        ast::for_each_child(node, [&](const ast::Node& child) { pending.push_back(&child); });
    }
    return false;
}

/// Returns whether the hook is abstract.
bool check_modifiers(FileContext& file, const Property& property, const ast::Function& source) {
    const uint32_t line = source.line;
    const bool is_final = source.modifiers & ast::kFinal;
    const bool is_private = property.visibility == Visibility::Private;
    if (property.is_static) file.error(line, "Cannot declare hooks for static property");
    if (is_final && is_private) file.error(line, "Property hook cannot be both final and private");
    if (file.current_class->kind != ClassKind::Interface && (source.body || !property.is_abstract)) {
        if (!source.body) file.error(line, "Non-abstract property hook must have a body");
        return false;
    }
    if (source.body) file.error(line, "Abstract property hook cannot have body");
    if (is_private) file.error(line, "Property hook cannot be both abstract and private");
    if (is_final) file.error(line, "Property hook cannot be both abstract and final");
    return true;
}

void check_set_parameter(FileContext& file, const Property& property, const ast::Function& source) {
    const std::string_view cls = current_class_name(file);
    if (source.parameters.size() != 1) {
        file.error(source.line, "{} hook of property {}::${} must accept exactly one parameters", source.name, cls,
                   *property.name);
    }
    const ast::Parameter& parameter = *source.parameters[0];
    const auto reject = [&](std::string_view problem) {
        file.error(source.line, "Parameter ${} of {} hook {}::${} must not {}", parameter.name, source.name, cls,
                   *property.name, problem);
    };
    if (parameter.by_reference) reject("be pass-by-reference");
    if (parameter.variadic) reject("be variadic");
    if (parameter.default_value) reject("have a default value");
    if ((parameter.type != nullptr) != property.type.is_declared()) {
        file.error(source.line, "Type of parameter ${} of hook {}::${}::set must be compatible with property type",
                   parameter.name, cls, *property.name);
    }
}

void add_implicit_parameter(Function& hook, const Property& property, uint32_t line) {
    Parameter& parameter = hook.parameters.emplace_back();
    parameter.name = &intern("value");
    parameter.type = property.type;
    parameter.line = line;
    hook.required_count = 1;
}

void compile_hook(FileContext& file, Property& property, const ast::Function& source) {
    const bool is_abstract = check_modifiers(file, property, source);
    const bool is_set = ascii::equal_ignoring_case(source.name, "set");
    if (!is_set && !ascii::equal_ignoring_case(source.name, "get")) {
        file.error(source.line, R"(Unknown hook "{}" for property {}::${}, expected "get" or "set")", source.name,
                   current_class_name(file), *property.name);
    }
    if (source.has_parameter_list) {
        if (!is_set) {
            file.error(source.line, "get hook of property {}::${} must not have a parameter list",
                       current_class_name(file), *property.name);
        }
        check_set_parameter(file, property, source);
    }

    Function& hook = begin_function(file, source, intern(fmt::format("${}::{}", *property.name, source.name)));
    hook.hooked_property = property.name;
    if (property.visibility == Visibility::Private) hook.visibility = Visibility::Private;
    hook.flags.set(FunctionFlag::Abstract, is_abstract);
    hook.return_type = is_set ? TypeDecl{.mask = TypeDecl::kVoid, .classes = {}} : property.type;
    const Enclosure enclosure(file, file.current_class, &hook, property.name);
    compile_signature(file, hook, source, AttributeSite::Hook);
    if (is_set && !source.has_parameter_list) add_implicit_parameter(hook, property, source.line);
    if (is_set && source.returns_reference) {
        file.diagnose(Severity::Deprecated, source.line,
                      "{}::{}(): Returning by reference from a void function is deprecated", current_class_name(file),
                      *hook.name);
    }
    finish_function(file, hook, source);

    Function*& place = is_set ? property.set_hook : property.get_hook;
    if (place) file.error(source.line, "Cannot redeclare property hook \"{}\"", source.name);
    place = &hook;
    if (!source.body) return;
    const bool assigns_result = is_set && !source.body->is<ast::Block>();
    if (assigns_result || mentions_property(*source.body, *property.name)) property.is_virtual = false;
}

}  // namespace

void compile_hooks(FileContext& file, Property& property, ast::List<ast::Function> hooks, uint32_t line) {
    if (property.is_readonly) file.error(line, "Hooked properties cannot be readonly");
    if (hooks.empty()) file.error(line, "Property hook list must not be empty");
    property.is_virtual = true;
    for (const ast::Function* hook : hooks) compile_hook(file, property, *hook);
    file.current_class->flags.set(ClassFlag::HasHooks);
}

}  // namespace tusk::compiler
