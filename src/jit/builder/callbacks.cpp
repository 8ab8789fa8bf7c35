// `array_map` and `array_filter` as loops, with the closure inlined.
//
// The interpreter cannot take over in the middle of a builtin. So this is only for callbacks that change nothing: an
// exit drops what has been made so far, and the interpreter does the whole call.
#include "base/scoped_value.h"
#include "jit/builder/builder.h"

namespace tusk::jit {

/// Whether doing it twice would show, if it needs no generic form and calls only what is inlined.
bool Builder::has_effects() const {
    using enum Op;
    const Op op = ins().op;
    switch (op) {
        case Enter: return here_->function.reference_arguments;
        case LoadCaptures: return std::ranges::any_of(here_->body.captures, &Body::Capture::by_reference);
        case Assign:
        case UpdateVariable: return !ins().b.is_variable();
        case Move:
        case Free:
        case LoadThis:
        case RequireThis:
        case GetConstant:
        case Coalesce:
        case Switch:
        case NewList:
        case NewRecord:
        case GetDimension:
        case GetListElement:
        case GetProperty:
        case GetStatic:
        case GetClassConstant:
        case GetClassName:
        case PassVariable:
        case TakesReference:
        case Return: return false;
        default:
            return !(op >= Add && op <= Jump) && !(op >= InitFunction && op <= InitCallable) &&
                   !(op >= Call && op <= CallIntrinsic);
    }
}

bool Builder::try_callback_loop(const Function& builtin) {
    const bool maps = *builtin.name == "array_map";
    if (restart_ || ins().op != Op::CallFunction || ins().c.index != 2 || (!maps && *builtin.name != "array_filter"))
        return false;
    if (site().is_misleading || site().target_count != 1) return false;
    const auto argument = [&](uint32_t index) {
        return Use{Operand::temporary(ins().b.index + Frame::kHeaderSlots + index), index ? site().c : site().b};
    };
    const Use array = argument(maps);
    const Use closure = argument(!maps);
    const uint32_t result_slot = index_of(argument(1).operand) + 1;
    auto& callback = *static_cast<Function*>(const_cast<void*>(site().targets[0]));
    if (likely(array) != kArray || likely(closure) != kObject || !should_inline_callback(callback, result_slot + 1) ||
        !prepare_assignment({ins().a, site().a}))
        return false;

    read(array, kArray);
    Known object = read(closure, kObject);
    require_class(object, *tusk::engine().closure_class);
    require({Condition::Equal, load(Width::Word, object.payload, At::kClosureFunction, Area::Immutable),
             address(&callback)});
    // Each round must find the counts as the first did.
    own_everything();
    const CallbackLoop loop{callback, read(array, kArray), read(closure, kObject), result_slot, maps};
    Known result;
    if (!is_live() || !try_or_undo([&] { return !(result = build_callback_loop(loop)).is_empty(); })) return false;
    consume({argument(0).operand, argument(1).operand});
    give(result);
    return true;
}

/// Empty if the callback turns out to have effects.
Known Builder::build_callback_loop(const CallbackLoop& loop) {
    Node* source = loop.array.payload;
    Node* size = array_field(source, Width::Half, At::kSize);
    require({Condition::Equal, size, array_field(source, Width::Half, At::kUsed)});
    Node* elements = array_field(source, Width::Word, At::kValues);
    Node* result = call(loop.maps ? helpers::start_mapping : helpers::start_filtering, source);
    require_result(result);
    if (!is_live()) return {};
    Node* mapped = load(Width::Word, result, At::kValues, Area::Volatile);

    const size_t slots = state_.slots.size();
    state_.slots.resize(std::max<size_t>(slots, loop.result_slot + 2 + Frame::kHeaderSlots));
    put(loop.result_slot, make(Type::Array, result));
    Restart restart{here_, loop.result_slot};
    const ScopedValue restarting(restart_, &restart);

    Block& header = graph_.make_block(block_);
    Node* position = make_phi(header, std::array<Node*, 2>{constant(0), nullptr});
    jump_to(header);
    start_block(header);
    clobber(Area::Counts);
    clobber(Area::Collector);
    check_interrupt();
    Edge ended = fork({Condition::AboveOrEqual, position, size});

    const Known value = call_callback(loop, indexed(elements, position, 4));
    if (restart.is_impossible || !is_live()) return {};
    Node* next = add(position, 1);
    if (loop.maps) {
        const Known element = escape(remove(loop.result_slot + 1));
        store_cell(indexed(mapped, position, 4), Area::Volatile, element);
        for (const int field : {At::kSize, At::kUsed}) store(Width::Half, result, field, next, Area::Volatile);
    } else {
        require_result(call_if(truth_of(value), result, helpers::keep_element, result, source, position));
        release(remove(loop.result_slot + 1), true);
        emit_releases();
    }
    if (!is_live()) return {};
    position->inputs[1] = next;
    header.loop_end = block_;
    jump_to(header);

    resume(std::move(ended));
    const Known whole = remove(loop.result_slot);
    state_.slots.resize(slots);
    return whole;
}

/// Gives the result, which stays in the first slot of the callback's frame.
Known Builder::call_callback(const CallbackLoop& loop, Node* element) {
    const uint32_t base = loop.result_slot + 1;
    const Known argument = read_cell(element, anchor_in(loop.array, Area::Elements), {}, kMixed, kMixed);
    prepare_closure_frame(base, borrow(loop.closure), address(&loop.callback));
    put(base + Frame::kHeaderSlots, argument);
    if (!is_live() || !build_callee(loop.callback, base, 1)) return {};
    if (slot(base).value.is_unallocated()) allocate(slot(base).value.payload);
    return view(base);
}

}  // namespace tusk::jit
