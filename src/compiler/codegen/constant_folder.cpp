#include "compiler/codegen/constant_folder.h"

#include <cmath>

#include "base/ascii.h"
#include "base/scoped_value.h"
#include "runtime/compare.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/operators.h"

namespace tusk::compiler {
namespace {

constexpr Value unknown() { return Value::undefined(); }

/// Converting NAN warns, so nothing is computed from it.
bool is_usable(const Value& value) {
    return !value.is_undefined() && !(value.is_float() && std::isnan(value.as_float()));
}

Str directory_of(std::string_view path) {
    const size_t slash = path.rfind('/');
    if (slash != std::string_view::npos) return String::make(path.substr(0, std::max<size_t>(slash, 1)));
    const std::unique_ptr<char, decltype(&std::free)> current(realpath(".", nullptr), std::free);
    return String::make(current ? current.get() : ".");
}

}  // namespace

std::optional<BinaryOperator> runtime_operator(ast::BinaryOp op) {
    using enum BinaryOperator;
    constexpr BinaryOperator kOperators[] = {Add,    Subtract,  Multiply,   Divide, Modulo, Power,
                                             Concat, ShiftLeft, ShiftRight, BitAnd, BitOr,  BitXor};
    return op <= ast::BinaryOp::BitXor ? std::optional(kOperators[static_cast<size_t>(op)]) : std::nullopt;
}

void check_stack(FileContext& file, const ast::Node& node) {
    if (__builtin_frame_address(0) >= engine().native_stack_limit) return;
    file.error(
        node.line,
        "Maximum call stack size of {} bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached during "
        "compilation. Try splitting expression",
        engine().native_stack_size);
}

Value ConstantFolder::fold(const ast::Node& node) {
    switch (node.kind) {
        case ast::Kind::Int: return node.as<ast::Int>().value;
        case ast::Kind::Float: return node.as<ast::Float>().value;
        case ast::Kind::String: return Value::literal(intern(node.as<ast::String>().value));
        case ast::Kind::Constant: return fold_constant(*node.as<ast::Constant>().name);
        case ast::Kind::ClassConstant: return fold_class_constant(node.as<ast::ClassConstant>());
        case ast::Kind::MagicConstant: return fold_magic(node.as<ast::MagicConstant>());
        case ast::Kind::Array:
        case ast::Kind::Unary:
        case ast::Kind::Binary:
        case ast::Kind::Ternary: break;
        default: return unknown();
    }
    if (!unknown_.empty() && unknown_.contains(&node)) return unknown();
    check_stack(file_, node);
    constexpr uint32_t kCheapDepth = 4;
    const ScopedValue deeper(depth_, depth_ + 1);
    Value value = fold_compound(node);
    if (value.is_undefined() && depth_ > kCheapDepth) unknown_.insert(&node);
    return value;
}

Value ConstantFolder::fold_compound(const ast::Node& node) {
    if (const auto* array = node.try_as<ast::Array>()) return fold_array(*array);
    if (const auto* unary = node.try_as<ast::Unary>()) return fold_unary(*unary);
    if (const auto* binary = node.try_as<ast::Binary>()) return fold_binary(*binary);
    const auto& ternary = node.as<ast::Ternary>();
    if (ternary.condition->is<ast::Ternary>() && !ternary.condition->parenthesized) return unknown();
    Value condition = fold(*ternary.condition);
    if (!is_usable(condition)) return unknown();
    if (!to_bool(condition)) return fold(*ternary.if_false);
    return ternary.if_true ? fold(*ternary.if_true) : condition;
}

Value ConstantFolder::fold_constant(const ast::Name& name) {
    const ResolvedName resolved = file_.resolve_constant(name);
    const std::string_view bare = resolved.fallback.empty() ? resolved.name : resolved.fallback;
    if (ascii::equal_ignoring_case(bare, "true")) return true;
    if (ascii::equal_ignoring_case(bare, "false")) return false;
    if (ascii::equal_ignoring_case(bare, "null")) return {};
    if (bare == kHaltOffsetName && file_.unit.halt_offset >= 0) return file_.unit.halt_offset;
    if (names_ == Names::Keep) return unknown();
    const BuiltinDeclaration* builtin = find_builtin(engine().services.builtins->constants, resolved.name);
    const Constant* constant = builtin && !builtin->source.empty() ? find_constant(resolved.name) : nullptr;
    return constant && !constant->is_deprecated ? constant->value : unknown();
}

Value ConstantFolder::fold_class_constant(const ast::ClassConstant& node) {
    const auto* class_name = node.class_ref->try_as<ast::Name>();
    if (!class_name) return unknown();
    const std::optional<ClassFetch> fetch = class_fetch_of(*class_name);
    const ClassDecl* cls = file_.is_scope_known() ? file_.current_class : nullptr;
    if (!node.name) {
        if (!fetch) return Value::literal(file_.resolve_class(*class_name));
        if (cls && fetch == ClassFetch::Self) return Value::literal(*cls->name);
        return cls && cls->parent && fetch == ClassFetch::Parent ? Value::literal(*cls->parent) : unknown();
    }
    if (names_ == Names::Keep || !cls || fetch != ClassFetch::Self || !node.name->is<ast::String>()) return unknown();
    for (const ClassConstant& constant : cls->constants) {
        const bool is_plain = !constant.is_case && !constant.is_deprecated && !constant.initializer.code;
        if (is_plain && *constant.name == node.name->as<ast::String>().value) return constant.initializer.literal;
    }
    return unknown();
}

Value ConstantFolder::fold_magic(const ast::MagicConstant& node) {
    const ClassDecl* cls = file_.current_class;
    const Function* function = file_.current_function;
    const bool is_named = function && function->name;
    switch (node.which) {
        case ast::Magic::Line: return node.line;
        case ast::Magic::File: return file_.named_path();
        case ast::Magic::Dir: return directory_of(file_.named_path());
        case ast::Magic::Namespace: return Value::string(file_.current_namespace());
        case ast::Magic::Trait: return cls && cls->kind == ClassKind::Trait ? *cls->name : String::empty();
        case ast::Magic::Function: return is_named ? *function->name : String::empty();
        case ast::Magic::Property:
            return file_.current_property && !(function && function->is(FunctionFlag::Closure))
                       ? *file_.current_property
                       : String::empty();
        case ast::Magic::Method:
            if (!is_named) return String::empty();
            if (!cls || function->is(FunctionFlag::Closure)) return *function->name;
            return Value::string(fmt::format("{}::{}", *cls->name, *function->name));
        case ast::Magic::Class:
            if (!file_.is_scope_known()) return unknown();
            return cls ? *cls->name : String::empty();
    }
    return unknown();
}

Value ConstantFolder::fold_array(const ast::Array& node) {
    if (node.syntax == ast::ArraySyntax::List) return unknown();
    Arr array = Array::make(node.items.size());
    for (const ast::ArrayItem* item : node.items) {
        Value value = item && !item->by_reference ? fold(*item->value) : unknown();
        if (value.is_undefined() || array->next_index() == INT64_MAX) return unknown();
        if (item->spread) {
            if (!value.is_array())
                file_.error(item->line, "Only arrays and Traversables can be unpacked, {} given", type_name(value));
            for (auto [key, element] : value.as_array()) array->set(key.is_int() ? array->next_index() : key, element);
        } else if (!item->key) {
            array->append(std::move(value));
        } else {
            const Value key = fold(*item->key);
            if (key.is_array()) file_.error(item->line, "Illegal offset type");
            if (!key.is_int() && !key.is_string() && !key.is_bool()) return unknown();
            array->set(require_key(key), std::move(value));
        }
    }
    return array;
}

Value ConstantFolder::fold_unary(const ast::Unary& node) {
    if (node.op > ast::UnaryOp::BitNot) return unknown();
    const Value operand = fold(*node.operand);
    if (!is_usable(operand)) return unknown();
    if (node.op == ast::UnaryOp::Not) return !to_bool(operand);
    if (node.op == ast::UnaryOp::BitNot)
        return operand.is_int() || operand.is_string() ? bitwise_not(operand) : unknown();
    const Value sign = node.op == ast::UnaryOp::Minus ? -1 : 1;
    return applies_silently(BinaryOperator::Multiply, operand, sign) ? apply(BinaryOperator::Multiply, operand, sign)
                                                                     : unknown();
}

Value ConstantFolder::fold_binary(const ast::Binary& node) {
    using enum ast::BinaryOp;
    Value left = fold(*node.left);
    if (!is_usable(left) || node.op == Pipe) return unknown();
    if (node.op == Coalesce) return left.is_null() ? fold(*node.right) : left;
    if ((node.op == And || node.op == Or) && to_bool(left) == (node.op == Or)) return node.op == Or;
    const Value right = fold(*node.right);
    if (!is_usable(right)) return unknown();
    if (const std::optional<BinaryOperator> op = runtime_operator(node.op)) {
        return applies_silently(*op, left, right) ? apply(*op, left, right) : unknown();
    }
    switch (node.op) {
        case Equal: return loosely_equal(left, right);
        case NotEqual: return !loosely_equal(left, right);
        case Identical: return identical(left, right);
        case NotIdentical: return !identical(left, right);
        case Less: return compare(left, right) < 0;
        case LessEqual: return compare(left, right) <= 0;
        case Greater: return compare(right, left) < 0;
        case GreaterEqual: return compare(right, left) <= 0;
        case Spaceship: return compare(left, right);
        case Xor: return to_bool(left) != to_bool(right);
        default: return to_bool(right);
    }
}

}  // namespace tusk::compiler
