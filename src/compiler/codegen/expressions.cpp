// Operators, literals and the dispatch over all expressions.
#include <algorithm>

#include "compiler/codegen/code_generator.h"
#include "runtime/convert.h"

namespace tusk::compiler {

using ast::BinaryOp;
using ast::Kind;
using ast::UnaryOp;

Operand CodeGenerator::value(const ast::Node& node, Operand scratch) {
    line = node.line;
    if (is_plain_variable(node)) return variable(node.as<ast::Variable>().name);
    if (const Value folded = folder_.fold(node); !folded.is_undefined()) return constant(folded);
    const Operand result = top_temporary(scratch);
    emit_unfolded(node, result);
    return result;
}

Operand CodeGenerator::snapshot(const ast::Node& node) {
    const Operand operand = value(node);
    if (!operand.is_variable()) return operand;
    const Operand copy = temporary();
    move(copy, operand);
    return copy;
}

void CodeGenerator::emit_into(const ast::Node& node, Operand destination) {
    line = node.line;
    if (const Value folded = folder_.fold(node); folded.is_undefined()) {
        emit_unfolded(node, destination);
    } else if (destination) {
        move(destination, constant(folded));
    }
}

void CodeGenerator::move(Operand destination, Operand source) {
    if (!destination) return free(source);
    if (destination != source || source.is_variable()) emit(Op::Move, destination, source);
}

void CodeGenerator::free(Operand operand) {
    if (operand.is_temporary()) emit(Op::Free, operand);
}

void CodeGenerator::emit_unfolded(const ast::Node& node, Operand destination) {
    const OriginScope origin(*this, node);
    check_stack(file_, node);
    const TemporaryScope temporaries(*this);
    switch (node.kind) {
        case Kind::Variable:
        case Kind::Index:
        case Kind::Property:
        case Kind::StaticProperty: return emit_chain(node, Access::Read, destination);
        case Kind::Call:
        case Kind::MethodCall:
        case Kind::StaticCall: return emit_call(node, {.destination = destination});
        case Kind::Interpolation: return emit_interpolation(node.as<ast::Interpolation>(), destination);
        case Kind::Constant: return emit_constant(*node.as<ast::Constant>().name, destination);
        case Kind::ClassConstant: return emit_class_constant(node.as<ast::ClassConstant>(), destination);
        case Kind::Array: return emit_array(node.as<ast::Array>(), destination);
        case Kind::New: return emit_new(node.as<ast::New>(), destination);
        case Kind::Unary: return emit_unary(node.as<ast::Unary>(), destination);
        case Kind::Binary: return emit_binary(node.as<ast::Binary>(), destination);
        case Kind::Assign: return emit_assign(node.as<ast::Assign>(), destination);
        case Kind::CompoundAssign: return emit_compound_assign(node.as<ast::CompoundAssign>(), destination);
        case Kind::Ternary: return emit_ternary(node.as<ast::Ternary>(), destination);
        case Kind::Cast: return emit_cast(node.as<ast::Cast>(), destination);
        case Kind::Yield: return emit_yield(node.as<ast::Yield>(), destination);
        case Kind::Match: return emit_match(node.as<ast::Match>(), destination);
        case Kind::Function: return emit_closure(node.as<ast::Function>(), destination);
        case Kind::InstanceOf:
        case Kind::Isset: return test(node, {destination, {}});
        case Kind::MagicConstant:  // only __CLASS__ can be unknown
            emit(Op::GetClassName, destination, Operand::number(ClassFetch::Self)).quiet = true;
            return;
        case Kind::Include: {
            const auto& include = node.as<ast::Include>();
            need_scope();
            emit(Op::Include, static_cast<IncludeMode>(include.include_kind), destination, value(*include.operand));
            return;
        }
        default: error("Unexpected {} in an expression", ast::kind_name(node.kind));
    }
}

void CodeGenerator::emit_constant(const ast::Name& name, Operand destination) {
    const ResolvedName resolved = file_.resolve_constant(name);
    emit(Op::GetConstant, destination, constant(resolved.name)).falls_back = !resolved.fallback.empty();
}

Operand CodeGenerator::class_operand(const ast::Node& node, bool autoloads, NullExit* null_exit) {
    if (const auto* anonymous = node.try_as<ast::Class>()) return declare_class(*anonymous, false);
    ast::Name name{};
    if (node.is<ast::Name>()) {
        name = node.as<ast::Name>();
    } else if (const Value folded = folder_.fold(node); folded.is_string()) {
        name.text = intern(folded.as_string());
        if (!class_fetch_of(name)) return constant(name.text.substr(name.text.starts_with('\\')));
    } else if (!folded.is_undefined()) {
        error("Illegal class name");
    } else {
        const Operand result = temporary();
        const TemporaryScope temporaries(*this);
        emit(Op::FetchClass, result,
             null_exit ? chain_value(node, Access::Read, *null_exit, result) : value(node, result))
            .quiet = !autoloads;
        return result;
    }
    const std::optional<ClassFetch> fetch = class_fetch_of(name);
    if (!fetch) return constant(file_.resolve_class(name).view());
    if (!function_.is(FunctionFlag::ConstantExpression)) file_.check_class_fetch(*fetch, line);
    return Operand::number(*fetch);
}

void CodeGenerator::emit_class_constant(const ast::ClassConstant& node, Operand destination) {
    if (node.name) {
        const Operand cls = class_operand(*node.class_ref);
        emit(Op::GetClassConstant, destination, cls, value(*node.name));
    } else if (node.class_ref->is<ast::Name>()) {
        emit(Op::GetClassName, destination, class_operand(*node.class_ref));
    } else {
        const Operand object = value(*node.class_ref);
        if (object.is_constant()) error("Cannot use \"::class\" on {}", value_name(value_of(object)));
        emit(Op::GetClassName, destination, object);
    }
}

void CodeGenerator::emit_unary(const ast::Unary& node, Operand destination) {
    const ast::Node& operand = *node.operand;
    switch (node.op) {
        case UnaryOp::Plus:
        case UnaryOp::Minus: {
            const Operand number = value(operand, destination);
            emit(Op::Multiply, destination, number, constant(node.op == UnaryOp::Minus ? -1 : 1));
            break;
        }
        case UnaryOp::Not:
        case UnaryOp::Empty: test(node, {destination, {}}); break;
        case UnaryOp::BitNot: emit(Op::BitNot, destination, value(operand, destination)); break;
        case UnaryOp::Clone: emit(Op::Clone, destination, value(operand, destination)); break;
        case UnaryOp::Throw: emit(Op::Throw, {}, value(operand)); break;
        case UnaryOp::Print:
            emit(Op::Echo, {}, value(operand));
            move(destination, constant(1));
            break;
        case UnaryOp::YieldFrom:
            if (!function_.is(FunctionFlag::Generator))
                error("The \"yield\" expression can only be used inside a function");
            if (function_.is(FunctionFlag::ReturnsReference))
                error("Cannot use \"yield from\" inside a by-reference generator");
            emit(Op::YieldFrom, destination, value(operand)).d = Operand::number(temporary_count());
            break;
        case UnaryOp::Silence: {
            const Operand result = destination ? top_temporary(destination) : Operand();
            const Operand level = temporary();
            emit(Op::BeginSilence, level);
            const uint32_t begin = position();
            emit_into(operand, result);
            add_range(LiveRange::Kind::Silence, begin, level);
            emit(Op::EndSilence, {}, level);
            if (destination) move(destination, result);
            break;
        }
        default: {
            const int step = static_cast<int>(node.op) - static_cast<int>(UnaryOp::PreIncrement);
            check_writable(operand);
            update(prepare(operand, Access::ReadWrite),
                   static_cast<Update>(static_cast<int>(Update::PreIncrement) + step), {}, destination);
        }
    }
}

void CodeGenerator::emit_binary(const ast::Binary& node, Operand destination) {
    if (node.op == BinaryOp::Concat) return emit_concatenation(node, destination);
    if (node.op == BinaryOp::Coalesce) return emit_coalesce(node, destination);
    if (node.op == BinaryOp::Pipe) return emit_pipe(node, {.destination = destination});
    const std::optional<BinaryOperator> op = runtime_operator(node.op);
    if (!op && node.op != BinaryOp::Spaceship) return test(node, {destination, {}});
    const Operand left = value(*node.left, destination);
    const Operand right = value(*node.right, left == destination ? Operand() : destination);
    emit(op ? op_for(*op) : Op::Spaceship, destination, left, right);
}

void CodeGenerator::emit_coalesce(const ast::Binary& node, Operand destination) {
    const Label done = make_label();
    {
        const TemporaryScope temporaries(*this);
        emit(Op::Coalesce, destination, quiet_value(*node.left)).target = done.id;
    }
    emit_into(*node.right, destination);
    bind(done);
}

void CodeGenerator::emit_ternary(const ast::Ternary& node, Operand destination) {
    if (const auto* inner = node.condition->try_as<ast::Ternary>(); inner && !inner->parenthesized) {
        if (inner->if_true && node.if_true) {
            error(
                "Unparenthesized `a ? b : c ? d : e` is not supported. Use either `(a ? b : c) ? d : e` or `a ? b : (c "
                "? d : e)`");
        }
        if (inner->if_true)
            error(
                "Unparenthesized `a ? b : c ?: d` is not supported. Use either `(a ? b : c) ?: d` or `a ? b : (c ?: "
                "d)`");
        if (node.if_true)
            error(
                "Unparenthesized `a ?: b ? c : d` is not supported. Use either `(a ?: b) ? c : d` or `a ?: (b ? c : "
                "d)`");
    }
    const Label otherwise = make_label();
    const Label done = make_label();
    Operand tested;
    if (node.if_true) {
        branch(*node.condition, otherwise, false);
        emit_into(*node.if_true, destination);
    } else {
        tested = value(*node.condition);
        emit_test(Op::IsTrue, {{}, otherwise, true}, tested.held());
        move(destination, tested);
    }
    jump(done);
    bind(otherwise);
    free(tested);
    emit_into(*node.if_false, destination);
    bind(done);
}

void CodeGenerator::emit_cast(const ast::Cast& node, Operand destination) {
    constexpr Type kTypes[] = {Type::Int, Type::Float, Type::String, Type::Array, Type::Object};
    switch (node.type) {
        case ast::CastType::Unset: error("The (unset) cast is no longer supported");
        case ast::CastType::Bool: return test(*node.operand, {destination, {}});
        case ast::CastType::Void:
            return is_call(*node.operand) ? emit_call(*node.operand, {.use = ResultUse::Void})
                                          : free(value(*node.operand));
        default: emit(Op::Cast, kTypes[static_cast<size_t>(node.type)], destination, value(*node.operand, destination));
    }
}

void CodeGenerator::emit_concatenation(const ast::Binary& node, Operand destination) {
    std::vector<const ast::Node*> parts;
    const ast::Node* left = &node;
    while (left->is<ast::Binary>() && left->as<ast::Binary>().op == BinaryOp::Concat) {
        parts.push_back(left->as<ast::Binary>().right);
        left = left->as<ast::Binary>().left;
    }
    parts.push_back(left);
    std::ranges::reverse(parts);
    emit_join(parts, destination);
}

// Parts wait to be joined by one instruction for as long as no code runs that could change them or see them converted.
void CodeGenerator::emit_join(std::span<const ast::Node* const> parts, Operand destination) {
    constexpr size_t kMostWaiting = 32;
    const Operand so_far = top_temporary(destination);
    Assembler& assembler = *this;
    std::optional<TemporaryScope> temporaries(std::in_place, assembler);
    std::vector<Operand> waiting;
    const auto join = [&](Operand result) {
        waiting.size() == 2 ? emit(Op::Concat, result, waiting[0], waiting[1]) : emit(Op::Join, result, list(waiting));
        waiting = {result};
        temporaries.reset();
        temporaries.emplace(assembler);
    };
    for (const ast::Node* part : parts) {
        const bool is_inert = is_plain_variable(*part) || !folder_.fold(*part).is_undefined();
        if (waiting.size() == kMostWaiting || (waiting.size() >= 2 && !is_inert)) join(so_far);
        waiting.push_back(value(*part));
    }
    join(destination);
}

void CodeGenerator::emit_interpolation(const ast::Interpolation& node, Operand destination) {
    for (const ast::Node* part : node.parts) {
        ast::DollarBrace style =
            part->is<ast::Variable>() ? part->as<ast::Variable>().dollar_brace : ast::DollarBrace::None;
        if (part->is<ast::Index>()) style = part->as<ast::Index>().dollar_brace;
        if (style == ast::DollarBrace::Name) {
            file_.diagnose(Severity::Deprecated, part->line,
                           "Using ${{var}} in strings is deprecated, use {{$var}} instead");
        } else if (style == ast::DollarBrace::Expression) {
            file_.diagnose(Severity::Deprecated, part->line,
                           "Using ${{expr}} (variable variables) in strings is deprecated, use {{${{expr}}}} instead");
        }
    }
    if (!node.is_command) return emit_join(node.parts, destination);
    file_.diagnose(Severity::Deprecated, node.line,
                   "The backtick (`) operator is deprecated, use shell_exec() instead");
    const Operand command = temporary();
    emit_join(node.parts, command);
    emit_named_call({"shell_exec", {}}, {.piped = command, .destination = destination});
}

}  // namespace tusk::compiler
