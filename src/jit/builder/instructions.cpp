// The walk over the instructions, and the generic form of any of them.
#include <algorithm>

#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

constexpr uint32_t kMostNodes = 60000;

struct TooLarge {};

/// Whether the generic form may change a variable that is not its destination.
bool changes_operands(Op op) {
    using enum Op;
    const bool only_reads = (op >= Add && op <= NewRecord) || op == Move || op == GetDimension ||
                            op == GetListElement || op == Clone || op == GetProperty || op == Echo ||
                            op == InitMethod || op == InitCallable || op == FetchClass || op == GetClassName;
    return !only_reads;
}

bool gives_place(Op op) {
    return op == Op::NamedPlace || op == Op::DimensionPlace || op == Op::PropertyPlace || op == Op::StaticPlace ||
           op == Op::FetchClass || op == Op::DeclareClass || op == Op::Move;
}

}  // namespace

Activation::Activation(Profile& of, Activation* called_by, uint32_t first_slot, uint32_t arguments)
    : profile(of),
      function(of.function),
      body(*function.body),
      feedback(of.feedback),
      flow(of.flow()),
      caller(called_by),
      base(first_slot),
      argument_count(arguments),
      depth(caller ? caller->depth + 1 : 0),
      identity(((caller ? caller->identity + caller->position : 0) ^ reinterpret_cast<uint64_t>(&function)) *
               0x9e3779b97f4a7c15) {}

bool build_graph(Graph& graph, KnownNodes& known, const Request& request) {
    return Builder(graph, known, request).build();
}

Builder::Builder(Graph& graph, KnownNodes& known, const Request& request)
    : GraphWriter(graph, known), request_(request), nowhere_(&graph.make_block(nullptr)) {}

bool Builder::build() {
    Activation outermost(request_.profile, nullptr, 0, 0);
    here_ = &outermost;
    outermost.position = request_.position;
    outermost.scale = 1.0F / static_cast<float>(std::max(site().count, 1U));
    state_.slots.resize(graph_.frame_slots = outermost.top());
    start_block(graph_.make_block(nullptr));
    try {
        request_.position == 0 ? start_at_entry() : start_at_checkpoint();
        abandon_pending(0, UINT32_MAX);
    } catch (const TooLarge&) {
        return false;
    }
    return true;
}

void Builder::start_at_entry() {
    const Function& function = here_->function;
    // Even a named function has a closure if it was called through one.
    forget(here_->closure(), function.is(FunctionFlag::Closure) ? kObject : kAnything);
    if (function.scope) {
        const bool may_be_either =
            function.flags.has_any({FunctionFlag::Closure, FunctionFlag::Script, FunctionFlag::ConstantExpression});
        forget(here_->self(),
               may_be_either ? kObject | kPointer : (function.is(FunctionFlag::Static) ? kPointer : kObject));
        Known& self = slot(here_->self()).value;
        self.is_receiver = true;
        self.cls = may_be_either ? nullptr : function.scope;
        self.is_exact = self.cls && self.cls->is(ClassFlag::Final);
    }
    if (request_.position > 0) return;
    check_stack();
    count_tick();
    build_range(0, static_cast<uint32_t>(here_->body.code.size() - 1));
}

void Builder::start_at_checkpoint() {
    start_at_entry();
    forget(here_->extras());
    for (uint32_t index = here_->variable(0); index < here_->first_temporary() + ins().b.index; ++index)
        forget(index, kAnything & ~kPointer);
    if (here_->body.generator_variable != Body::kNone)
        forget(here_->variable(here_->body.generator_variable), kPointer);
    // The state of a `foreach` may be an address.
    for (uint32_t index = 0; index < ins().b.index; ++index) forget(here_->first_temporary() + index);
    check_stack();
    uint32_t next = request_.position;
    if (const Flow::Loop* loop = here_->flow.loop_at(next)) {
        build_loop({loop->first, loop->first, loop->last, loop->is_innermost});
        next = loop->last + 1;
    }
    build_range(next, static_cast<uint32_t>(here_->body.code.size() - 1));
}

void Builder::build_range(uint32_t first, uint32_t last, const Flow::Loop* current) {
    for (uint32_t position = first; position <= last; ++position) {
        const bool is_checkpoint =
            here_->body.code[position].op == Op::Checkpoint && !(current && current->first == position);
        const Flow::Loop* loop = is_checkpoint ? here_->flow.loop_at(position) : nullptr;
        if (loop && loop->last <= last && loop->last > position) {
            build_loop(*loop);
            position = loop->last;
        } else if (arrive(position)) {
            build_instruction();
        }
    }
    go_to(last + 1);
}

void Builder::build_instruction() {
    if (graph_.node_count > kMostNodes) throw TooLarge();
    const uint32_t position = here_->position;
    drop_dead_variables(position);
    if (is_unreached(position)) return exit(ExitReason::Unreached);
    if (restart_ && (restart_->is_impossible |= has_effects())) return exit(ExitReason::Guard);
    build_by_cases();
}

void Builder::build_by_cases() {
    const uint32_t position = here_->position;
    const auto split = case_to_split();
    if (!split) {
        if (!build_specialised()) build_generic();
        here_->position = position;
        return finish(position + 1);
    }
    const auto [index, types] = *split;
    const auto build_case = [&](uint32_t at, Types left) {
        if (!is_live()) return;
        restrict(slot(at).value, left);
        build_by_cases();
    };
    Edge other = fork(has_type(view(index), types));
    build_case(index, kAnything & ~types);
    go_to(position + 1);
    resume(std::move(other));
    build_case(index, types);
}

/// A slot, and the types that it has only at times and that need other code than the rest.
std::optional<std::pair<uint32_t, Types>> Builder::case_to_split() {
    using enum Op;
    const Op op = ins().op;
    if (site().is_misleading || op == Call || op == CallFunction || op == CallFinally || op == EndFinally ||
        op == BindGlobal || op == BindStatic || op == Checkpoint)
        return std::nullopt;
    const auto is_mixed = [&](Use use) {
        const Types types = use.operand.is_variable() ? slot(index_of(use.operand)).value.types : Types{0};
        return use.seen.was_reference && use.seen.was_direct && (types & kReference) && types != kReference;
    };
    if (is_mixed({ins().a, site().a})) return std::pair(index_of(ins().a), kReference);
    const bool writes = op == Assign || op == UpdateVariable || op == MakeReference || op == PassVariable ||
                        op == SetDimension || op == DimensionPlace || op == UpdateDimension || op == UnsetDimension;
    if (writes && is_mixed(b())) return std::pair(index_of(ins().b), kReference);
    // As a token of `token_get_all` is.
    const bool is_array_or_string =
        (op == GetDimension || op == HasDimension) && !is_behind_reference(b()) && likely(b()) == (kArray | kString);
    return is_array_or_string ? std::optional(std::pair(index_of(ins().b), kArray)) : std::nullopt;
}

bool Builder::build_specialised() {
    using enum Op;
    const Instruction& instruction = ins();
    switch (instruction.op) {
        case Checkpoint: return true;
        case Jump: go_to(instruction.target); return true;
        case Free: release(remove(index_of(instruction.a)), true); return true;
        case CallFinally:
        case EndFinally: return build_finally();
        case Call:
        case CallFunction: return build_call();
        default: break;
    }
    if (site().is_misleading) return false;
    const bool rebinds = instruction.op == BindGlobal || instruction.op == BindStatic;
    if (!rebinds && !prepare_assignment({instruction.a, site().a})) return false;
    if (instruction.op >= Add && instruction.op < Concat) return build_binary();
    const bool has_brackets =
        instruction.op == HasDimension || (instruction.op >= GetDimension && instruction.op <= UnsetDimension);
    if (has_brackets && site().b.types == kObject) return build_container_access();
    switch (instruction.op) {
        case Enter: return build_enter();
        case Move: return build_move();
        case LoadThis:
        case RequireThis: return build_this();
        case Assign: return build_assign();
        case UpdateVariable: return build_update_variable();
        case MakeReference: return !instruction.c && build_share(b());
        case BindReference:
        case UnsetVariable: return build_rebinding();
        case GetNamed: return build_get_global();
        case BindGlobal: return build_bind_global();
        case BindStatic: return build_bind_static();
        case GetConstant: return build_constant();
        case Concat: return build_concat();
        case Join: return build_join();
        case Spaceship: return build_spaceship();
        case BitNot: return build_bit_not();
        case Cast: return build_cast();
        case IsTrue: return build_is_true();
        case IsType: return build_is_type(static_cast<Types>(instruction.c.index));
        case IsIdentical: return build_identical();
        case IsEqual:
        case IsLess:
        case IsLessOrEqual: return build_comparison();
        case IsInstance: return build_is_instance();
        case AssertionsEnabled:
            answer(test(Condition::Equal, load(Width::Half, engine(), At::kAssertions, Area::Immutable), 1), {});
            return true;
        case Coalesce: return build_coalesce();
        case Switch: return build_switch();
        case NewList:
        case NewRecord: return build_array_literal();
        case GetDimension:
        case GetListElement: return build_get_dimension();
        case HasDimension: return build_has_dimension();
        case AddElement:
        case DimensionPlace:
        case SetDimension:
        case UpdateDimension: return build_write_dimension();
        case UnsetDimension: return build_unset_dimension();
        case ForeachStart: return build_foreach_start();
        case ForeachAdvance: return build_foreach_advance();
        case ForeachFetch: return build_foreach_fetch();
        case New: return build_new();
        case GetProperty:
        case HasProperty: return build_get_property();
        case PropertyPlace: return build_property_place();
        case SetProperty: return build_set_property();
        case UpdateProperty: return build_update_property();
        case GetStatic:
        case StaticPlace:
        case SetStatic:
        case UpdateStatic:
        case GetClassConstant:
        case GetClassName: return build_class_member();
        case FetchClass: return build_fetch_class();
        case InitFunction: return build_init_function();
        case InitMethod: return build_init_method();
        case InitStaticMethod: return build_init_static_method();
        case InitCallable: return build_init_callable();
        case PassVariable: return build_pass_variable();
        case TakesReference: return build_takes_reference();
        case CallIntrinsic: return build_intrinsic();
        case MakeClosure: return build_make_closure();
        case LoadCaptures: return build_load_captures();
        case Return: return build_return();
        case Yield: return build_yield();
        default: return false;
    }
}

void Builder::build_generic() {
    const Instruction& instruction = ins();
    const uint32_t position = here_->position;
    write_frames(nullptr);
    Node* status = call(transfers::run_generic, slot_address(here_->base), address(cell_at(position)),
                        address(&instruction), address(vm::generic_form(instruction.op)));
    forget_all(here_->top());
    forget_operands();
    if (instruction.target == Instruction::kNoTarget) {
        leave_unless_done(status);
    } else {
        emit(Opcode::LeaveIf, test(Condition::Above, status, transfers::kJumped));
        Edge jumped = fork(test(Condition::Equal, status, transfers::kJumped));
        swap_with(jumped);
        if (instruction.op == Op::New) forget_all(index_of(instruction.a) + 1);
        go_to(instruction.target);
        swap_with(jumped);
        const bool gives_nothing = instruction.op == Op::Coalesce || instruction.op == Op::ForeachFetch;
        for (const Operand result : {instruction.a, instruction.c}) {
            if (gives_nothing && result.is_temporary()) slot(index_of(result)) = {};
        }
    }
    if (!falls_through(instruction.op)) end_block(Opcode::Leave, {address(cell_at(position + 1))});
}

/// What the generic form may have done to its operands.
void Builder::forget_operands() {
    using enum Op;
    const Instruction& instruction = ins();
    const Op op = instruction.op;
    const auto forget_input = [&](Operand operand) {
        if (operand.is_temporary()) slot(index_of(operand)) = {};
        const bool may_change =
            operand.is_variable() ? changes_operands(op)
                                  : operand.kind == Operand::Kind::Held && (op == VerifyReturn || changes_operands(op));
        if (may_change && slot(index_of(operand)).value.types != kFunctionWord)
            forget(index_of(operand), kAnything & ~kPointer);
    };
    if (op == MakeCallable) forget_all(index_of(instruction.b));
    for (const Operand operand : {instruction.b, instruction.c, instruction.d}) {
        forget_input(operand);
        for (size_t i = operand.index; operand.kind == Operand::Kind::List && here_->body.operand_lists[i]; ++i)
            forget_input(here_->body.operand_lists[i]);
    }
    if (op == Enter || op == LoadCaptures || op == CallFunction) {
        for (uint32_t index = here_->extras(); index < here_->first_temporary(); ++index)
            forget(index, kAnything & ~kPointer);
    }
    if (op == ForeachAdvance) forget(index_of(instruction.b) + 1);
    if (op == ForeachFetch) {
        forget(index_of(instruction.b) + 1);
        if (instruction.c) forget(index_of(instruction.c), kAnything & ~kPointer);
    }
    if (!instruction.a || op == PackArgument || op == SpreadArguments) return;

    uint32_t index = index_of(instruction.a);
    if (op == New) forget(index++, kObject);
    if (op != New && (op < InitFunction || op > InitCallable)) {
        forget(index, gives_place(op) ? kAnything : kAnything & ~kPointer);
        if (op == ForeachStart) forget(index + 1, kInt);
        return;
    }
    forget(index, kFunctionWord);
    if (op == InitFunction) return;
    forget(index + offsetof(Frame, self) / sizeof(Value), kObject | kPointer);
    slot(index + offsetof(Frame, self) / sizeof(Value)).value.is_receiver = true;
    if (op == InitCallable || op == InitMethod) forget(index + offsetof(Frame, closure) / sizeof(Value));
}

/// A `finally` block is built once for each place that runs it.
bool Builder::build_finally() {
    const Instruction& instruction = ins();
    if (instruction.op == Op::EndFinally) {
        const Known next = view(index_of(instruction.b));
        if (next.types != kInt || !next.payload->is_constant()) return false;
        remove(index_of(instruction.b));
        go_to(static_cast<uint32_t>(next.payload->number));
        return true;
    }
    put(index_of(instruction.a), make(Type::Int, constant(here_->position + 1)));
    uint32_t last = instruction.target;
    while (here_->body.code[last].op != Op::EndFinally || here_->body.code[last].b != instruction.a) ++last;
    build_range(instruction.target, last);
    abandon_pending(instruction.target, last);
    return true;
}

}  // namespace tusk::jit
