// Variables, elements and properties: the paths to them, and reading along those.
#include <algorithm>

#include "compiler/codegen/code_generator.h"

namespace tusk::compiler {
namespace {

using ast::Kind;

constexpr Operand kThis{Operand::Kind::This, 0};

bool is_read(Access access) { return access <= Access::Quiet; }

/// What `node` is applied to in a chain, or null if it starts one.
const ast::Node* chain_base(const ast::Node& node) {
    switch (node.kind) {
        case Kind::Index: return node.as<ast::Index>().base;
        case Kind::Property: return node.as<ast::Property>().object;
        case Kind::StaticProperty: return node.as<ast::StaticProperty>().class_ref;
        case Kind::MethodCall: return node.as<ast::MethodCall>().object;
        case Kind::StaticCall: return node.as<ast::StaticCall>().class_ref;
        default: return nullptr;
    }
}

}  // namespace

bool is_superglobal(std::string_view name) {
    constexpr std::string_view kNames[] = {"_GET", "_POST",    "_COOKIE",  "_FILES", "_SERVER",
                                           "_ENV", "_REQUEST", "_SESSION", "GLOBALS"};
    return name.size() >= 4 && (name[0] == '_' || name[0] == 'G') && std::ranges::count(kNames, name);
}

bool is_variable_named(const ast::Node& node, std::string_view name) {
    return node.is<ast::Variable>() && !node.as<ast::Variable>().name_expression &&
           node.as<ast::Variable>().name == name;
}

bool is_plain_variable(const ast::Node& node) {
    const auto* variable = node.try_as<ast::Variable>();
    return variable && !variable->name_expression && variable->name != "this" && !is_superglobal(variable->name);
}

bool is_variable(const ast::Node& node) { return node.kind >= Kind::Variable && node.kind <= Kind::StaticProperty; }
bool is_call(const ast::Node& node) { return node.kind >= Kind::Call && node.kind <= Kind::StaticCall; }

bool may_have_place(const ast::Node& node) {
    const bool binds = node.is<ast::Assign>() && node.as<ast::Assign>().by_reference;
    return is_variable(node) || is_call(node) || is_pipe(node) || binds || node.is<ast::New>() ||
           node.is<ast::Yield>() || node.is<ast::Include>();
}

bool is_pipe(const ast::Node& node) {
    return node.is<ast::Binary>() && node.as<ast::Binary>().op == ast::BinaryOp::Pipe;
}

bool is_short_circuited(const ast::Node& node) {
    for (const ast::Node* link = &node; link; link = chain_base(*link)) {
        if (link->is<ast::Property>() && link->as<ast::Property>().nullsafe) return true;
        if (link->is<ast::MethodCall>() && link->as<ast::MethodCall>().nullsafe) return true;
    }
    return false;
}

Operand CodeGenerator::this_operand() {
    function_.flags.set(FunctionFlag::UsesThis);
    if (!file_.current_class ||
        function_.flags.has_any({FunctionFlag::Static, FunctionFlag::Closure, FunctionFlag::Script})) {
        emit(Op::RequireThis);
    }
    return kThis;
}

void CodeGenerator::need_scope() {
    if (body().scope_variable == Body::kNone) body().scope_variable = hidden_variable();
}

void CodeGenerator::check_container(const ast::Node& node) {
    if (node.is<ast::Unary>() && node.as<ast::Unary>().op == ast::UnaryOp::Clone)
        error("Cannot use result of built-in function in write context");
    if (!may_have_place(node)) error("Cannot use temporary expression in write context");
}

CodeGenerator::Path CodeGenerator::prepare_variable(const ast::Variable& node) {
    if (node.name_expression) {
        need_scope();
        const Operand name = value(*node.name_expression);
        const bool is_global =
            name.is_constant() && value_of(name).is_string() && is_superglobal(value_of(name).as_string());
        if (is_global) file_.note_superglobal(value_of(name).as_string());
        return {{}, {{is_global ? Link::Kind::Global : Link::Kind::Named, name, line}}};
    }
    if (is_plain_variable(node)) return {variable(node.name), {}};
    if (node.name != "this" && node.name != "GLOBALS") {
        file_.note_superglobal(node.name);
        return {{}, {{Link::Kind::Global, constant(node.name), line}}};
    }
    if (node.name == "this") this_operand();
    const Operand loaded = temporary();
    emit(node.name == "this" ? Op::LoadThis : Op::GetGlobals, loaded);
    return {loaded, {}};
}

CodeGenerator::Path CodeGenerator::prepare_index(const ast::Index& node, Access access, NullExit* null_exit) {
    if (is_variable_named(*node.base, "GLOBALS")) {
        if (!node.index) error("{}", is_read(access) ? "Cannot use [] for reading" : "Cannot append to $GLOBALS");
        const Operand name = value(*node.index);
        return {{}, {{Link::Kind::Global, name, line}}};
    }
    Path path = prepare(*node.base, access, null_exit);
    if (!node.index && is_read(access)) error("Cannot use [] for reading");
    if (!node.index && access == Access::Unset) error("Cannot use [] for unsetting");
    if (!is_read(access)) check_container(*node.base);
    const Operand key = node.index ? value(*node.index) : Operand();
    path.links.push_back({Link::Kind::Dimension, key, line});
    return path;
}

CodeGenerator::Path CodeGenerator::prepare_object(const ast::Node& object, bool nullsafe, Access access,
                                                  NullExit* null_exit) {
    if (is_variable_named(object, "this")) return {this_operand(), {}};
    if (!is_read(access)) check_container(object);
    if (!nullsafe || !null_exit) return prepare(object, access, null_exit);
    const Operand tested = chain_value(object, access, *null_exit);
    if (!*null_exit) *null_exit = make_label();
    emit_test(Op::IsType, {{}, *null_exit}, tested.held(), Operand::number(TypeDecl::kNull)).quiet =
        access == Access::Quiet;
    return {tested, {}};
}

CodeGenerator::Path CodeGenerator::prepare(const ast::Node& node, Access access, NullExit* null_exit) {
    check_stack(file_, node);
    line = node.line;
    if (const auto* name = node.try_as<ast::Variable>()) return prepare_variable(*name);
    if (const auto* index = node.try_as<ast::Index>()) return prepare_index(*index, access, null_exit);
    if (const auto* property = node.try_as<ast::Property>()) {
        Path path = prepare_object(*property->object, property->nullsafe, access, null_exit);
        const Operand name = value(*property->name);
        path.links.push_back({Link::Kind::Property, name, line});
        return path;
    }
    if (const auto* property = node.try_as<ast::StaticProperty>()) {
        const Operand cls = class_operand(*property->class_ref, true, null_exit);
        const Operand name = value(*property->name);
        return {cls, {{Link::Kind::Static, name, line}}};
    }
    if (!is_call(node)) return {is_read(access) ? value(node) : snapshot(node), {}};
    if (!is_read(access)) reject_intrinsic_result(node);
    const CallSite site{.destination = temporary(), .use = is_read(access) ? ResultUse::Value : ResultUse::Reference};
    null_exit ? emit_call(node, site, *null_exit) : emit_call(node, site);
    return {site.destination, {}};
}

Operand CodeGenerator::read(const Path& path, size_t count, Access access, Operand destination) {
    constexpr Op kOps[] = {Op::GetDimension, Op::GetProperty, Op::GetStatic, Op::GetNamed, Op::GetNamed};
    Operand current = path.base;
    for (size_t i = 0; i < count; ++i) {
        const Link& link = path.links[i];
        Operand result = destination;
        if (!destination || i + 1 < count) result = current.is_temporary() ? current : temporary();
        line = link.line;
        if (link.kind >= Link::Kind::Named) {
            emit(Op::GetNamed, access, result, link.key, Operand::number(link.kind == Link::Kind::Global));
        } else {
            emit(kOps[static_cast<size_t>(link.kind)], access, result, current, link.key).quiet =
                access == Access::Quiet;
        }
        current = result;
    }
    return current;
}

Operand CodeGenerator::place(const Path& path, size_t count, Access access, PlaceUse use) {
    constexpr Op kOps[] = {Op::DimensionPlace, Op::PropertyPlace, Op::StaticPlace};
    Operand current = path.base;
    for (size_t i = 0; i < count; ++i) {
        const Link& link = path.links[i];
        const Operand result = current.is_temporary() ? current : temporary();
        PlaceUse next_use = use;
        if (i + 1 < count)
            next_use = path.links[i + 1].kind == Link::Kind::Dimension ? PlaceUse::Array : PlaceUse::Object;
        line = link.line;
        if (link.kind >= Link::Kind::Named) {
            emit(Op::NamedPlace, access, result, link.key, Operand::number(link.kind == Link::Kind::Global));
        } else {
            emit(kOps[static_cast<size_t>(link.kind)], access, result, current, link.key, Operand::number(next_use));
        }
        current = result;
    }
    return current;
}

Operand CodeGenerator::container_of_last(const Path& path, Access access) {
    const Link& last = path.links.back();
    const Operand container = place(path, path.links.size() - 1, access,
                                    last.kind == Link::Kind::Dimension ? PlaceUse::Array : PlaceUse::Object);
    line = last.line;
    return container;
}

Operand CodeGenerator::chain_value(const ast::Node& node, Access access, NullExit& null_exit, Operand scratch) {
    if (is_plain_variable(node) || !(is_variable(node) || is_call(node))) return value(node, scratch);
    const Operand result = top_temporary(scratch);
    const TemporaryScope temporaries(*this);
    if (is_call(node)) {
        emit_call(node, {.destination = result}, null_exit);
    } else {
        const Path path = prepare(node, access, &null_exit);
        move(result, read(path, path.links.size(), access, result));
    }
    return result;
}

void CodeGenerator::close_chain(const NullExit& null_exit, Operand destination) {
    if (!null_exit) return;
    const Label done = make_label();
    jump(done);
    bind(*null_exit);
    move(destination, constant(Value()));
    bind(done);
}

void CodeGenerator::emit_chain(const ast::Node& node, Access access, Operand destination) {
    if (is_variable_named(node, "this") && destination) {
        this_operand();
        emit(Op::LoadThis, destination);
        return;
    }
    NullExit null_exit;
    const Path path = prepare(node, access, &null_exit);
    const Operand result = read(path, path.links.size(), access, destination);
    if (path.links.empty() || !destination) move(destination, result);
    close_chain(null_exit, destination);
}

Operand CodeGenerator::quiet_value(const ast::Node& node) {
    if (!is_variable(node) || is_plain_variable(node)) return value(node);
    const Operand result = temporary();
    const TemporaryScope temporaries(*this);
    if (is_variable_named(node, "this")) {
        function_.flags.set(FunctionFlag::UsesThis);
        emit(Op::LoadThis, result).quiet = true;
    } else {
        emit_chain(node, Access::Quiet, result);
    }
    return result;
}

}  // namespace tusk::compiler
