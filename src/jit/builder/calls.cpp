// Calls. The result goes to the first slot of the callee's frame, and from there to its destination.
#include <numeric>

#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

/// A target of a call that has several is tested for if it has this share.
constexpr float kSmallestShare = 0.24F;
/// The stack has room for this many arguments from a list.
constexpr uint32_t kMostSpread = 16;

}  // namespace

Types result_types(const Function* function, ResultUse use) {
    const Types reference = use == ResultUse::Reference || use == ResultUse::Argument ? kReference : 0;
    if (!function || function->is(FunctionFlag::Trampoline)) return kMixed | reference;
    if (function->is(FunctionFlag::ReturnsReference)) return kMixed | reference;
    if (function->is(FunctionFlag::Generator)) return kObject;
    const TypeDecl& type = function->return_type;
    const Types declared = type.mask & kMixed;
    // For a builtin, C++ enforces just these.
    if (function->native)
        return type.classes.empty() && (is_single(declared) || declared == kBool) &&
                       !(declared & ~(kScalar | kArray)) && !(declared & kNull) && declared != kTrue &&
                       declared != kFalse
                   ? declared
                   : kMixed;
    if (type.mask & (TypeDecl::kCallable | TypeDecl::kNever)) return kMixed;
    const bool has_objects = !type.classes.empty() || (type.mask & TypeDecl::kStatic);
    return declared | (type.mask & TypeDecl::kVoid ? kNull : 0) | (has_objects ? kObject : 0);
}

bool Builder::build_call() {
    const Instruction& instruction = ins();
    const uint32_t base = index_of(instruction.b);
    if (instruction.op == Op::CallFunction) {
        Function* function = named_function(instruction.d);
        if (!function || (function->reference_arguments && instruction.c.index)) {
            call_generically();
        } else {
            call_known(*function);
        }
        return true;
    }
    if (instruction.d) {
        call_with_list();
        return true;
    }
    Node* function = view(base).payload;
    if (function->is_constant()) {
        call_known(*std::bit_cast<Function*>(function->number));
        return true;
    }
    const Feedback& seen = site();
    const float total = std::accumulate(std::begin(seen.hits), std::end(seen.hits), 0.0F) *
                        (seen.sightings.has(Sighting::MoreTargets) ? 2 : 1);
    for (size_t i = 0; i < seen.target_count && is_live(); ++i) {
        auto& target = *static_cast<Function*>(const_cast<void*>(seen.targets[i]));
        const float share = static_cast<float>(seen.hits[i]) / total;
        if (share < kSmallestShare || !should_inline(target, share)) continue;
        Edge other = fork({Condition::NotEqual, function, address(&target)});
        if (is_live()) call_known(target);
        go_to(here_->position + 1);
        resume(std::move(other));
    }
    if (is_live()) call_unknown();
    return true;
}

void Builder::call_known(Function& function) {
    const uint32_t base = index_of(ins().b);
    if (function.native && (try_pure_call(function) || try_argument_count(function) || try_generator_query(function) ||
                            try_callback_loop(function)))
        return;
    if (!same(slot(base).value.payload, address(&function))) prepare_frame(base, address(&function));
    pin_receiver(base);
    if (function.native) return call_builtin(function);
    if (should_inline(function, 1)) return inline_call(function);
    call_through(nullptr, base);
    take_result(base, &function);
}

void Builder::call_unknown() {
    const uint32_t base = index_of(ins().b);
    pin_receiver(base);
    call_through(nullptr, base);
    take_result(base, nullptr);
}

/// `call_user_func_array` and `...`, where a short list goes to parameters that take values.
void Builder::call_with_list() {
    static constexpr Observed kArrays{.types = kArray, .was_direct = true};
    const uint32_t base = index_of(ins().b);
    if (site().is_misleading || likely({ins().d, kArrays}) != kArray) return call_generically();
    const Known list = read({ins().d, kArrays}, kArray);
    Node* used = array_field(list.payload, Width::Half, At::kUsed);
    Node* obstacles = binary(Opcode::Xor, used, array_field(list.payload, Width::Half, At::kSize));
    for (Node* other :
         {binary(Opcode::And, used, -int64_t{kMostSpread}), array_field(list.payload, Width::Word, At::kKeys),
          load(Width::Word, view(base).payload, At::kReferenceArguments, Area::Immutable)})
        obstacles = binary(Opcode::Or, obstacles, other);
    Edge unusual = fork(test(Condition::NotEqual, obstacles, 0));
    if (is_live()) {
        graph_.frame_slots = std::max(graph_.frame_slots, here_->top() + kMostSpread);
        pin_receiver(base);
        call_through(nullptr, base, nullptr, escape(take(ins().d, list)));
        take_result(base, nullptr);
    }
    go_to(here_->position + 1);
    resume(std::move(unusual));
    if (is_live()) call_generically();
}

void Builder::call_generically() {
    const uint32_t base = index_of(ins().b);
    call_through(address(request_.stubs.start), base, transfers::start_generic);
    // A function in a namespace may have taken variables by reference.
    for (uint32_t index = here_->variable(0); ins().op == Op::CallFunction && index < here_->first_temporary();
         ++index) {
        if (!slot(index).value.is_empty()) forget(index, kAnything & ~kPointer);
    }
    take_result(base, nullptr);
}

void Builder::call_builtin(const Function& function) {
    const uint32_t base = index_of(ins().b);
    write_frames(cell_at(here_->position));
    link_frame(base, here_->base, ins().c.index);
    leave_unless_done(call(transfers::builtin_caller(function, ins().c.index), slot_address(base)));
    forget_all(base);
    forget(base, result_types(&function, ResultUse::Value));
    deliver(base);
}

/// Without `code`, it calls that of the function in the frame. It leaves the result in `returned_`.
void Builder::call_through(Node* code, uint32_t base, transfers::Starter starter, const Known& list) {
    const auto offset = static_cast<int32_t>((base - here_->base) * sizeof(Value));
    StandIn& stand_in = StandIn::make(here_->position, offset, request_.stubs.resume);
    write_frames(&stand_in.instruction);
    link_frame(base, here_->base, ins().op == Op::ForeachAdvance ? 0 : ins().c.index);
    if (!list.is_empty()) call(helpers::spread_arguments, slot_address(base), list.payload, list.tag);
    if (!code) {
        Node* function = view(base).payload;
        code = load(Width::Word, function, At::kCompiled, Area::Volatile);
        if (!function->is_constant()) {
            code = select(test(Condition::Equal, code, 0), address(request_.stubs.start_function), code);
        } else if (Function& known = *std::bit_cast<Function*>(function->number); !known.compiled) {
            known.compiled = request_.stubs.start_function;
        }
    }
    returned_.payload = &emit(Opcode::Call, {code, constant(base * int64_t{sizeof(Value)}), address(starter)},
                              reinterpret_cast<int64_t>(&stand_in));
    returned_.tag = &emit(Opcode::ResultTag);
    forget_all(base);
}

void Builder::take_result(uint32_t base, const Function* function) {
    Known result = make_unknown(returned_.payload, returned_.tag, result_types(function, ins().mode_as<ResultUse>()));
    if (function && !function->flags.has_any({FunctionFlag::Generator, FunctionFlag::Trampoline}))
        note_declared_class(result, function->return_type, function->scope);
    put(base, result);
    deliver(base);
}

/// A receiver needs no count of its own if a slot that the callee cannot change has it too.
void Builder::pin_receiver(uint32_t base) {
    Known& self = slot(base + offsetof(Frame, self) / sizeof(Value)).value;
    for (const Activation* frame = here_; frame && self.is_borrowed && !self.is_pinned; frame = frame->caller) {
        for (uint32_t index = frame->variable(0); !frame->is_open() && index < frame->first_temporary(); ++index)
            self.is_pinned |= slot(index).value.payload == self.payload;
    }
}

void Builder::deliver(uint32_t base) {
    if (!is_live()) return;
    const Instruction& instruction = ins();
    result_slot_ = base;
    check_deferred(here_->position);
    const bool is_prepared = !site().is_misleading && prepare_assignment({instruction.a, site().a});
    result_slot_ = ExitPoint::kNone;
    if (is_prepared || !instruction.a.is_variable()) return give(remove(base));
    write_frames(nullptr);
    leave_unless_done(call(transfers::assign_result, slot_address(here_->base), address(cell_at(here_->position)),
                           slot_address(base)));
    forget_all(base);
    forget(index_of(instruction.a), kAnything & ~kPointer);
}

}  // namespace tusk::jit
