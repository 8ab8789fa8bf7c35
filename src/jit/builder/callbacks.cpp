// `array_map`, `array_filter` and `usort` as loops, with the closure inlined.
//
// The interpreter cannot take over in the middle of a builtin. So this is only for callbacks that change nothing: an
// exit drops what has been made so far, and the interpreter does the whole call.
#include "base/scoped_value.h"
#include "jit/builder/builder.h"
#include "jit/runtime/sorting.h"

namespace tusk::jit {
namespace {

using Kind = CallbackLoop::Kind;

std::optional<Kind> kind_of(const Function& builtin) {
    if (*builtin.name == "array_map") return Kind::Map;
    if (*builtin.name == "array_filter") return Kind::Filter;
    return *builtin.name == "usort" ? std::optional(Kind::Sort) : std::nullopt;
}

}  // namespace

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
    const std::optional<Kind> kind = kind_of(builtin);
    const bool sorts = kind == Kind::Sort;
    if (restart_ || !kind || ins().op != (sorts ? Op::Call : Op::CallFunction) || ins().c.index != 2) return false;
    if (site().is_misleading || site().target_count != 1) return false;
    const auto argument = [&](uint32_t index) {
        return Use{Operand::temporary(ins().b.index + Frame::kHeaderSlots + index), index ? site().c : site().b};
    };
    const Use array = argument(kind == Kind::Map);
    const Use closure = argument(kind != Kind::Map);
    const uint32_t result_slot = index_of(argument(1).operand) + 1;
    auto& callback = *static_cast<Function*>(const_cast<void*>(site().targets[0]));
    const bool has_array = sorts ? likely(array) == kReference && array.seen.types == kArray : likely(array) == kArray;
    if (!has_array || likely(closure) != kObject || !should_inline_callback(callback, result_slot + 1, sorts ? 2 : 1) ||
        !prepare_assignment({ins().a, site().a}))
        return false;

    const auto read_array = [&] {
        const Known passed = read(array, sorts ? kReference : kArray);
        if (!sorts) return passed;
        const Known inside = load_cell(add(passed.payload, At::kReferenced), Area::References, kMixed, kArray);
        return borrow(inside, anchor_in(passed, Area::References));
    };
    read_array();
    Known object = read(closure, kObject);
    require_class(object, *tusk::engine().closure_class);
    require({Condition::Equal, load(Width::Word, object.payload, At::kClosureFunction, Area::Immutable),
             address(&callback)});
    // Each round must find the counts as the first did.
    own_everything();
    const CallbackLoop loop{callback, read_array(), read(closure, kObject), result_slot, *kind};
    Known result;
    if (!is_live() || !try_or_undo([&] { return !(result = build_callback_loop(loop)).is_empty(); })) return false;
    if (sorts) {
        replace({add(read(array, kReference).payload, At::kReferenced), Area::References}, result);
        result = make(Value(true));
    }
    consume({argument(0).operand, argument(1).operand});
    for (uint32_t i = 0; sorts && i < Frame::kHeaderSlots; ++i) consume({Operand::temporary(ins().b.index + i)});
    give(result);
    return true;
}

/// Gives the new array, or nothing if the callback turns out to have effects.
Known Builder::build_callback_loop(const CallbackLoop& loop) {
    const bool sorts = loop.kind == Kind::Sort;
    Node* source = loop.array.payload;
    require(
        {Condition::Equal, array_field(source, Width::Half, At::kSize), array_field(source, Width::Half, At::kUsed)});
    Node* work = sorts ? call(helpers::start_sorting, source)
                       : call(loop.kind == Kind::Map ? helpers::start_mapping : helpers::start_filtering, source);
    require_result(work);
    if (!is_live()) return {};

    const size_t slots = state_.slots.size();
    state_.slots.resize(std::max<size_t>(slots, loop.result_slot + 3 + Frame::kHeaderSlots));
    put(loop.result_slot, make(sorts ? Type::String : Type::Array, work));
    Restart restart{here_, loop.result_slot};
    const ScopedValue restarting(restart_, &restart);
    if (!(sorts ? build_sorting_rounds(loop, work) : build_element_rounds(loop, work))) return {};
    if (sorts) {
        work = call(helpers::finish_sorting, source, work);
        require_result(work);
        clobber(Area::Counts);
        emit_release(remove(loop.result_slot), true);
    }
    remove(loop.result_slot);
    state_.slots.resize(slots);
    return make(Type::Array, work);
}

void Builder::start_rounds(Block& header) {
    jump_to(header);
    start_block(header);
    clobber(Area::Counts);
    clobber(Area::Collector);
    check_interrupt();
}

/// Goes on after the loop. False if it cannot be built.
bool Builder::end_round(Block& header, Edge ended) {
    if (!is_live()) return false;
    header.loop_end = block_;
    jump_to(header);
    resume(std::move(ended));
    return true;
}

bool Builder::build_element_rounds(const CallbackLoop& loop, Node* result) {
    Node* source = loop.array.payload;
    Node* size = array_field(source, Width::Half, At::kSize);
    Node* elements = array_field(source, Width::Word, At::kValues);
    Node* mapped = load(Width::Word, result, At::kValues, Area::Volatile);
    Block& header = graph_.make_block(block_);
    Node* position = make_phi(header, std::array<Node*, 2>{constant(0), nullptr});
    start_rounds(header);
    Edge ended = fork({Condition::AboveOrEqual, position, size});

    const Known value = call_callback(loop, {indexed(elements, position, 4)});
    if (value.is_empty()) return false;
    Node* next = position->inputs[1] = add(position, 1);
    if (loop.kind == Kind::Map) {
        const Known element = escape(remove(loop.result_slot + 1));
        store_cell(indexed(mapped, position, 4), Area::Volatile, element);
        for (const int field : {At::kSize, At::kUsed}) store(Width::Half, result, field, next, Area::Volatile);
    } else {
        require_result(call_if(truth_of(value), result, helpers::keep_element, result, source, position));
        release(remove(loop.result_slot + 1), true);
        emit_releases();
    }
    return end_round(header, std::move(ended));
}

bool Builder::build_sorting_rounds(const CallbackLoop& loop, Node* sorting) {
    const auto asked = [&](size_t field) {
        return load(Width::Word, sorting, At::kStringData + static_cast<int64_t>(field), Area::Volatile);
    };
    Block& header = graph_.make_block(block_);
    start_rounds(header);
    Node* earlier = asked(offsetof(helpers::SortQuestion, earlier));
    Edge ended = fork(test(Condition::Equal, earlier, 0));

    if (call_callback(loop, {earlier, asked(offsetof(helpers::SortQuestion, later))}).is_empty()) return false;
    narrow_slot(loop.result_slot + 1, kInt);
    call(helpers::continue_sorting, sorting, remove(loop.result_slot + 1).payload);
    return end_round(header, std::move(ended));
}

/// Gives the result, which stays in the first slot of the callback's frame; or nothing, if the loop cannot be built.
Known Builder::call_callback(const CallbackLoop& loop, std::initializer_list<Node*> elements) {
    const uint32_t base = loop.result_slot + 1;
    std::vector<Known> arguments;
    for (Node* element : elements)
        arguments.push_back(read_cell(element, anchor_in(loop.array, Area::Elements), {}, kMixed, kMixed));
    prepare_closure_frame(base, borrow(loop.closure), address(&loop.callback));
    uint32_t count = 0;
    for (const Known& argument : arguments) put(base + Frame::kHeaderSlots + count++, argument);
    if (!is_live() || !build_callee(loop.callback, base, count)) return {};
    if (slot(base).value.is_unallocated()) allocate(slot(base).value.payload);
    return is_live() && !restart_->is_impossible ? view(base) : Known();
}

}  // namespace tusk::jit
