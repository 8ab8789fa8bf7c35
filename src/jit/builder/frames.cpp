// The slots of the frames, which are loaded when they are first needed and stored only before a call.
#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

int64_t offset_of(uint32_t index) { return index * int64_t{sizeof(Value)}; }

}  // namespace

Known Builder::view(uint32_t index) {
    Known& value = slot(index).value;
    if (value.is_empty()) return make(Type::Undefined, constant(0));
    if (!value.payload) {
        const Width width = value.types == kFloat ? Width::Float : Width::Word;
        value.payload = value.has_payload() ? load(width, frame(), offset_of(index), Area::Volatile) : constant(0);
    }
    // The tag is not kept, since loading it again costs less than a register.
    Known whole = value;
    if (!whole.tag) whole.tag = load(Width::Half, frame(), offset_of(index) + At::kTag, Area::Volatile);
    return whole;
}

void Builder::put(uint32_t index, const Known& value) {
    slot(index).value = value;
    slot(index).is_stored = false;
}

Known Builder::remove(uint32_t index) {
    const Known value = slot(index).value.is_empty() ? Known() : view(index);
    put(index, {});
    return value;
}

void Builder::forget(uint32_t index, Types types) {
    slot(index) = {
        .value = {.types = types}, .stored_tag = types & kOnHeap ? kAnyTag : kSomeUncountedTag, .is_stored = true};
    if (types == kFunctionWord) {
        slot(index).value.tag = constant(0);
    } else if (is_single(types) && !(types & kOnHeap)) {
        slot(index).value.tag = tag_of(only_type(types));
        slot(index).stored_tag = static_cast<TagFact>(only_type(types));
    }
}

void Builder::store_slot(uint32_t index) {
    own_slot(index);
    if (slot(index).value.is_unallocated()) allocate(slot(index).value.payload);
    Slot& stored = slot(index);
    const Known& value = stored.value;
    if (stored.is_stored) return;
    if (value.has_payload()) store(Width::Word, frame(), offset_of(index), value.payload, Area::Volatile);
    stored.is_stored = !value.is_empty();
    if (value.is_empty() || value.types == kFunctionWord) {
        if (!(stored.stored_tag & Value::kCounted)) return;
        store(Width::Half, frame(), offset_of(index) + At::kTag, constant(0), Area::Volatile);
        stored.stored_tag = kSomeUncountedTag;
        return;
    }
    const TagFact unknown = value.may_be_counted() ? kAnyTag : kSomeUncountedTag;
    const TagFact tag = value.tag->is_constant() ? static_cast<TagFact>(value.tag->number) : unknown;
    if (tag == unknown || tag != stored.stored_tag)
        store(Width::Half, frame(), offset_of(index) + At::kTag, value.tag, Area::Volatile);
    stored.stored_tag = tag;
    if (tag == unknown) stored.value.tag = nullptr;
}

/// Leaves the innermost frame's pc alone if `pc` is null.
void Builder::write_frames(Cell* pc) {
    if (restart_) restart_->is_impossible = true;
    own_everything();
    for (uint32_t index = 0; index < state_.slots.size(); ++index) store_slot(index);
    for (const Activation* inlined = here_; inlined->depth > state_.linked_frames; inlined = inlined->caller) {
        const Activation& caller = *inlined->caller;
        store(Width::Word, frame(), offset_of(caller.base) + At::kPc, address(caller.function.entry + caller.position),
              Area::Volatile);
        link_frame(inlined->base, caller.base, inlined->argument_count);
    }
    state_.linked_frames = here_->depth;
    if (pc) store(Width::Word, frame(), offset_of(here_->base) + At::kPc, address(pc), Area::Volatile);
}

void Builder::link_frame(uint32_t base, uint32_t caller_base, uint32_t argument_count) {
    store(Width::Half, frame(), offset_of(base) + At::kArgumentCount, constant(argument_count), Area::Volatile);
    store(Width::Half, frame(), offset_of(base) + At::kCallerDistance, constant(offset_of(base - caller_base)),
          Area::Volatile);
}

void Builder::forget_all(uint32_t first_unused) {
    clobber_all();
    for (uint32_t index = 0; index < state_.slots.size(); ++index) {
        Known& value = slot(index).value;
        if (index >= first_unused || value.is_empty()) slot(index) = {};
        if (value.payload && !value.payload->is_constant()) value.payload = nullptr;
        if (value.tag && !value.tag->is_constant()) value.tag = nullptr;
    }
    for (const Activation* frame = here_; frame; frame = frame->caller) {
        for (uint32_t index = frame->variable(0); frame->is_open() && index < frame->first_temporary(); ++index)
            forget(index, kAnything & ~kPointer);
    }
}

void Builder::leave_unless_done(Node* status) {
    emit(Opcode::LeaveIf, test(Condition::NotEqual, status, transfers::kNext));
}

}  // namespace tusk::jit
