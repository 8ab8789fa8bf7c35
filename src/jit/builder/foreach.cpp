// `foreach` over arrays and generators, and `yield`. See vm/generic/loops.cpp for the state of a loop.
#include <algorithm>

#include "jit/builder/builder.h"

namespace tusk::jit {

bool Builder::build_foreach_start() {
    if (ins().c.index || likely(b()) != kArray) return false;
    const uint32_t state = index_of(ins().a);
    put(state, take(ins().b, read(b(), kArray)));
    put(state + 1, make(Type::Int, constant(0)));
    go_to(ins().target);
    return true;
}

bool Builder::build_foreach_advance() {
    const uint32_t state = index_of(ins().b);
    if (likely(b()) == kArray) {
        narrow_slot(state, kArray);
        return true;
    }
    if (!site().sightings.has(Sighting::Generator)) return false;
    const Known position = view(state + 1);
    store(Width::Word, slot_address(here_->top()), 0,
          select(has_type(position, kPointer), position.payload, constant(0)), Area::Volatile);
    call_through(address(request_.stubs.start), here_->top(), transfers::advance_generator);
    forget(state + 1, kInt | kPointer);
    return true;
}

bool Builder::build_foreach_fetch() {
    const Instruction& instruction = ins();
    const uint32_t state = index_of(instruction.b);
    if (!prepare_assignment(c())) return false;
    if (likely(b()) == kObject && site().sightings.has(Sighting::Generator) && !site().sightings.has(Sighting::Unusual))
        return build_generator_fetch();
    if (likely(b()) != kArray) return false;

    const Known array = read(b(), kArray);
    // An array's position is always an int.
    if (slot(state + 1).value.types != kInt && slot(state + 1).is_stored) forget(state + 1, kInt);
    narrow_slot(state + 1, kInt);
    Node* position = view(state + 1).payload;
    Node* used = array_field(array.payload, Width::Half, At::kUsed);
    if (site().sightings.has(Sighting::OtherPosition)) {
        const Test has_holes{Condition::NotEqual, array_field(array.payload, Width::Half, At::kSize), used};
        position = call_if(has_holes, position, helpers::skip_holes, array.payload, position);
    }
    const Test has_ended{Condition::AboveOrEqual, position, used};
    if (is_unreached(here_->position + 1)) require(!has_ended, ExitReason::Unreached);
    Edge ended = fork(has_ended);
    if (!site().part.types) exit(ExitReason::Unreached);
    if (is_live()) {
        // The loop has a count on the array, so nothing changes its elements.
        Node* element = indexed(array_field(array.payload, Width::Word, At::kValues), position, 4);
        const Known value = read_cell(element, anchor_in(array, Area::Elements), site().part, kMixed | kUndefined,
                                      loosened(site().part.types));
        const Known key = instruction.c ? key_at(array, position) : Known();
        put(state + 1, make(Type::Int, add(position, 1)));
        give(value);
        if (instruction.c) assign(instruction.c, key);
        go_to(instruction.target);
    }
    swap_with(ended);
    go_to(here_->position + 1);
    return true;
}

Known Builder::key_at(const Known& array, Node* position) {
    Node* keys = array_field(array.payload, Width::Word, At::kKeys);
    const bool may_be_list = site().sightings.has(Sighting::List);
    const Test is_list = test(Condition::Equal, keys, 0);
    if (!site().sightings.has(Sighting::Map)) {
        require(is_list);
        return make(Type::Int, position);
    }
    if (!may_be_list) require(!is_list);
    // For a list it reads zeros, which make an int.
    Node* entry = select(is_list, address(missing_value()), add(indexed(keys, position, 4), At::kFirstKey));
    const Test is_string =
        test(Condition::Above, load(Width::Half, entry, At::kKeyHash, Area::ArrayHeaders), At::kStringKeyBit - 1);
    Node* payload = select(is_list, position, load(Width::Word, entry, 0, Area::ArrayHeaders));
    Known key =
        borrow(make_unknown(payload, select(is_string, tag_of(Type::String), tag_of(Type::Int)), kInt | kString),
               anchor_in(array, Area::Immutable));
    if (is_single(site().d.types)) {
        require(site().d.types == kString ? is_string : !is_string);
        restrict(key, site().d.types);
    }
    return key;
}

bool Builder::build_generator_fetch() {
    const Instruction& instruction = ins();
    const uint32_t state = index_of(instruction.b);
    narrow_slot(state + 1, kPointer);
    Node* generator = view(state + 1).payload;
    Node* is_plain = load(Width::Byte, generator, At::kIsPlainlySuspended, Area::Volatile);
    const auto field = [&](int offset, auto* helper) {
        return call_if(test(Condition::Equal, is_plain, 0), add(generator, offset), helper, generator);
    };
    Node* current = field(At::kGeneratorValue, helpers::current_of_generator);
    state_.has_released = true;
    Edge ended = fork(test(Condition::Equal, current, 0));
    const Known value = escape(borrow(load_cell(current, Area::Volatile, kMixed | kReference, kMixed)));
    const Known key = instruction.c ? escape(borrow(load_cell(field(At::kGeneratorKey, helpers::key_of_generator),
                                                              Area::Volatile, kMixed, kMixed)))
                                    : Known();
    give(value);
    if (instruction.c) assign(instruction.c, key);
    go_to(instruction.target);
    swap_with(ended);
    go_to(here_->position + 1);
    return true;
}

/// `valid()`, `current()` and `key()`, which run no code once the generator has started.
bool Builder::try_generator_query(const Function& method) {
    const Instruction& instruction = ins();
    const std::string_view name = *method.name;
    if (!method.scope || method.scope != tusk::engine().generator_class || instruction.c.index > 0 ||
        (name != "valid" && name != "current" && name != "key") || site().is_misleading ||
        !prepare_assignment({instruction.a, site().a}))
        return false;
    const Known generator = view(index_of(instruction.b) + offsetof(Frame, self) / sizeof(Value));
    Node* native = add(generator.payload, -int64_t{kNativeHeaderOffset});
    Node* is_plain = load(Width::Byte, native, At::kIsPlainlySuspended, Area::Volatile);
    Node* found = call_if(test(Condition::Equal, is_plain, 0),
                          add(native, name == "key" ? At::kGeneratorKey : At::kGeneratorValue),
                          helpers::peek_at_generator, generator.payload, constant(name == "key"));
    require(test(Condition::NotEqual, found, 0));
    state_.has_released = true;
    const Known result = name == "valid"
                             ? make_bool({Condition::NotEqual, found, address(missing_value())})
                             : escape(null_if_undefined(borrow(load_cell(
                                   found, Area::Volatile, kMixed | kUndefined | kReference, kMixed | kUndefined))));
    for (uint32_t i = 0; i < Frame::kHeaderSlots; ++i) consume({Operand::temporary(instruction.b.index + i)});
    give(result);
    return true;
}

bool Builder::build_yield() {
    const Instruction& instruction = ins();
    const uint32_t position = here_->position;
    // Only there can a generator that is being destroyed get to a `yield`.
    const bool is_in_finally = std::ranges::any_of(here_->body.ranges, [&](const LiveRange& range) {
        return range.kind == LiveRange::Kind::InFinally && position >= range.begin && position < range.end;
    });
    if (is_in_finally || here_->is_open() || here_->function.is(FunctionFlag::ReturnsReference) ||
        is_behind_reference({instruction.a, site().a}))
        return false;
    if ((likely(b()) | (instruction.c ? likely(c()) : 0)) & ~kMixed) return false;
    if (instruction.c) read(c(), loosened(likely(c())));
    Known value = read(b(), loosened(likely(b())));
    Known key = instruction.c ? escape(take(instruction.c, read(c(), kMixed))) : make(Type::Undefined, constant(0));
    value = escape(take(instruction.b, value));

    const uint32_t result = here_->top();
    StandIn& stand_in = StandIn::make(position, static_cast<int32_t>(result * sizeof(Value)), request_.stubs.resume);
    write_frames(&stand_in.instruction);
    const uint32_t live_slots = here_->first_temporary() + instruction.d.index;
    const transfers::YieldSlots slots{here_->variable(here_->body.generator_variable), live_slots};
    leave_unless_done(call(transfers::yielder(live_slots), frame(), constant(std::bit_cast<int64_t>(slots)),
                           word_of(value), value.tag, word_of(key), key.tag));
    Node* sent =
        &emit(Opcode::Suspend, {constant(result * int64_t{sizeof(Value)})}, reinterpret_cast<int64_t>(&stand_in));
    Node* tag = &emit(Opcode::ResultTag);
    forget_all(live_slots);
    give(make_unknown(sent, tag, kMixed));
    // It has come back to some other place on the stack.
    emit_releases();
    if (is_live()) emit(Opcode::CheckStack).exit = &snapshot(ExitReason::Interrupt, position + 1);
    return true;
}

}  // namespace tusk::jit
