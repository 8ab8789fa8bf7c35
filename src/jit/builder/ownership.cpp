// Taking and giving back counts; see builder/state.h.
#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

bool depends_on(const Known& value, const Node* owner) {
    if (value.payload == owner) return true;
    for (const Anchor* anchor = value.anchor; anchor; anchor = anchor->outer) {
        if (anchor->container == owner) return true;
    }
    return false;
}

bool has_own_count(const Known& value) {
    return !value.is_borrowed &&
           (!value.is_receiver || (value.tag && value.tag->is_constant(Value::tag_of(Type::Object))));
}

bool may_be_in_cycle(const Known& value) {
    // An object of such a class can still get a dynamic property, but the collector has heard of it by then.
    const bool is_acyclic = (value.types & kCollectable) == kObject && value.is_exact &&
                            value.cls->is(ClassFlag::Acyclic) && value.cls->is(ClassFlag::ForbidsDynamicProperties);
    return (value.types & kCollectable) && value.may_be_counted() && !is_acyclic;
}

}  // namespace

void Builder::own_everything() {
    while (!state_.unallocated.empty()) allocate(state_.unallocated.back().node);
    for (uint32_t index = 0; index < state_.slots.size(); ++index) own_slot(index);
}

Known Builder::borrow(Known value, const Anchor* anchor) {
    const bool is_on_heap = value.may_be_counted() || (value.is_receiver && value.types == kObject);
    value.is_receiver = value.is_pinned = false;
    if (!is_on_heap || value.is_borrowed) return value;
    value.is_borrowed = true;
    value.anchor = anchor;
    // Counting a literal is harmless, and spares the test.
    if (is_single(value.types)) value.tag = tag_of(only_type(value.types));
    return value;
}

const Anchor* Builder::anchor_in(const Known& container, Area area) {
    const Anchor* outer = container.is_borrowed ? container.anchor : nullptr;
    return graph_.arena.make<Anchor>(container.payload, area, container.payload->is_constant() ? &lasting_ : outer);
}

void Builder::retain(Known& value) {
    value.is_borrowed = false;
    value.anchor = nullptr;
    if (value.is_pinned) value.tag = constant(static_cast<int64_t>(Type::Object));
    if (!value.may_be_counted()) return;
    emit(Opcode::Retain, {value.payload, value.tag});
    if (value.types & kArray) clobber(Area::Counts);
    if (value.is_this) note_root(value);
}

void Builder::own_slot(uint32_t index) {
    if (!slot(index).value.is_borrowed) return;
    if (slot(index).value.is_unallocated()) allocate(slot(index).value.payload);
    if (slot(index).value.is_borrowed) retain(slot(index).value);
}

Known Builder::escape(Known value) {
    if (value.is_unallocated()) value.payload = allocate(value.payload);
    value.is_borrowed ? retain(value) : protect_dependants(value.payload);
    return value;
}

/// For a value that is about to lose its holder, or to be changed in place.
void Builder::protect_dependants(Node* owner) {
    if (owner->is_constant()) return;
    own_all([&](const Known& value) { return depends_on(value, owner); });
}

/// For a store that may replace a value in an area. Those that borrow `except` itself are left to its release.
void Builder::protect_area(Area area, const Node* except) {
    own_all([&](const Known& value) {
        for (const Anchor* anchor = value.anchor; anchor && value.payload != except; anchor = anchor->outer) {
            if (anchor->area == area || anchor->area == Area::Volatile) return true;
        }
        return false;
    });
}

/// What releasing a count would have told the collector, where a count is handed on in place of that.
void Builder::note_root(const Known& value) {
    if (!may_be_in_cycle(value) || value.is_unallocated()) return;
    Node* header =
        is_within(value.types, kCollectable)
            ? value.payload
            : select(test(Condition::AnyBits, value.tag, Value::kCollectable), value.payload, address(missing_value()));
    Node* bits = load(Width::Half, header, At::kGcBits, Area::Volatile);
    if (!value.is_this) {
        Node* count = load(Width::Half, header, At::kCount, Area::Volatile);
        bits = select(test(Condition::Above, count, 1), bits, constant(Collectable::kAcyclic));
    }
    call_if(test(Condition::Below, bits, Collectable::kAcyclic), constant(0), helpers::add_root, header);
    clobber(Area::Collector);
}

void Builder::release(const Known& value, bool is_temporary) {
    // A borrowed value may become the last holder while it waits, and programs can see in which order objects go.
    if (value.types & kOnHeap & ~(value.is_borrowed ? kString : 0)) releases_.push_back({value, is_temporary});
}

void Builder::emit_releases() {
    while (!releases_.empty()) {
        const QueuedRelease next = releases_.front();
        releases_.erase(releases_.begin());
        if (!next.value.is_borrowed) emit_release(next.value, next.is_temporary);
    }
}

/// Hands the count to a holder that has borrowed the same value.
bool Builder::try_transfer(const Known& value, bool is_temporary) {
    if (!has_own_count(value)) return false;
    Known* heir = find_holder(
        [&](const Known& other) { return other.is_borrowed && other.payload == value.payload && !other.is_pinned; });
    if (!heir) return false;
    heir->is_borrowed = false;
    heir->anchor = nullptr;
    heir->tag = value.tag;
    const auto index = static_cast<size_t>(reinterpret_cast<Slot*>(heir) - state_.slots.data());
    bool goes_to_temporary = index < state_.slots.size();
    for (const Activation* frame = here_; frame; frame = frame->caller)
        goes_to_temporary &= index < frame->variable(0) || index >= frame->first_temporary();
    if (heir->is_this || (goes_to_temporary && !is_temporary)) note_root(*heir);
    return true;
}

void Builder::emit_release(const Known& value, bool is_temporary) {
    if (!value.payload->is_constant()) {
        const bool stays_owned =
            find_holder([&](const Known& other) { return other.payload == value.payload && has_own_count(other); });
        if (!stays_owned && try_transfer(value, is_temporary)) return;
        if (value.is_unallocated()) {
            if (value.may_be_counted()) drop_unallocated(value.payload);
            return;
        }
        if (!stays_owned) protect_dependants(value.payload);
    }
    if (!value.may_be_counted()) return;
    const bool tells_collector = !is_temporary && may_be_in_cycle(value);
    const bool may_be_deferred = state_.has_released && (value.types & kOnHeap) != kString;
    emit(Opcode::Release, {word_of(value), value.tag},
         (tells_collector ? kMayBeRoot : 0) | (may_be_deferred ? kMayBeDeferred : 0));
    if (tells_collector) clobber(Area::Collector);
    state_.has_released |= (value.types & kOnHeap) != kString;
}

}  // namespace tusk::jit
