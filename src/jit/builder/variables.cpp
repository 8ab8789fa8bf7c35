// Moves and references.
#include "jit/builder/builder.h"

namespace tusk::jit {

bool Builder::build_move() {
    // A temporary may pass a reference or an address on.
    if (ins().b.is_temporary() && ins().a.is_temporary()) {
        give(remove(index_of(ins().b)));
        return true;
    }
    const Types types = likely(b());
    if (types & ~kMixed) return false;
    give(take(ins().b, peek(b(), loosened(types))));
    return true;
}

bool Builder::build_this() {
    if (ins().quiet || !(slot(here_->self()).value.types & kObject)) return false;
    Known self = this_value();
    self.is_this = true;
    if (ins().op == Op::LoadThis) give(self);
    return true;
}

bool Builder::build_assign() {
    const Types types = likely(d());
    if (!ins().b.is_variable() || (types & ~kMixed) || !prepare_assignment(b())) return false;
    const Known value = take(ins().d, read(d(), loosened(types)));
    // The destination borrows from a variable, but not from a reference, which others may change.
    const bool is_reference = slot(index_of(ins().b)).value.types == kReference;
    Known copy = borrow(value, value.anchor);
    if (is_reference && copy.is_borrowed) retain(copy);
    assign(ins().b, value);
    give(copy);
    return true;
}

Known Builder::share(Node* address, Area area, Node* object) {
    const Known cell = load_cell(address, area, kAnything, kMixed | kReference);
    protect_area(area);
    const Test is_direct = !has_type(cell, kReference);
    Node* shared = object ? call_if(is_direct, cell.payload, helpers::share_property, object, address)
                          : call_if(is_direct, cell.payload, helpers::share, address);
    require_result(shared);
    clobber_either(area);
    Known reference = borrow(make(Type::Reference, shared));
    retain(reference);
    return reference;
}

bool Builder::build_share(Use source) {
    const uint32_t index = index_of(source.operand);
    const Known& held = slot(index).value;
    if (source.operand.is_temporary() && held.types == kReference) {
        give(remove(index));
        return true;
    }
    const std::optional<Place> place =
        source.operand.is_variable() ? Place{nullptr, Area::Volatile, index} : place_of({source.operand, {}});
    const bool is_reference =
        held.types == kReference || (source.seen.was_always_reference() && (held.types & (kReference | kPointer)));
    const bool is_either = source.seen.was_reference && source.seen.was_direct &&
                           (held.types & (kReference | kPointer)) && held.types != kReference;
    if (!place || (is_either && !place->address)) return false;
    if (is_either) {
        check_collector();
        const Known reference = share(place->address, place->area, nullptr);
        consume({source.operand});
        give(reference);
        return true;
    }
    if (is_reference) {
        Known reference = borrow(load_from(*place, kReference));
        if (place->address) retain(reference);
        consume({source.operand});
        give(reference);
        return true;
    }
    load_from(*place, kMixed | kUndefined);
    check_collector();
    if (place->address) {
        protect_area(place->area);
    } else {
        own_slot(index);
    }
    const Known inside =
        null_if_undefined(escape(place->address ? load_from(*place, kMixed | kUndefined) : view(index)));
    Known reference = make(Type::Reference, allocate_block(sizeof(Reference)));
    store(Width::Word, reference.payload, At::kCount,
          constant(static_cast<int64_t>(Collectable::Kind::Reference) << 32 | 1), Area::Volatile);
    initialize(reference.payload, At::kReferenced, inside, Area::References);
    store(Width::Word, reference.payload, At::kTypeSources, constant(0), Area::Immutable);
    place->address ? store_cell(place->address, place->area, reference) : put(index, reference);
    reference = borrow(reference);
    if (place->address) retain(reference);
    consume({source.operand});
    give(reference);
    return true;
}

/// `unset($x)` and `$x = &...`. Inlined code may look at the variables of an open frame through `global`.
bool Builder::build_rebinding() {
    if (!ins().b.is_variable() || ins().a || here_->is_open()) return false;
    Known bound = make(Type::Undefined, constant(0));
    if (ins().op == Op::BindReference) {
        if (!ins().d.is_temporary() || !site().d.was_always_reference()) return false;
        narrow_slot(index_of(ins().d), kReference);
        bound = remove(index_of(ins().d));
    }
    replace({nullptr, Area::Volatile, index_of(ins().b)}, bound);
    return true;
}

}  // namespace tusk::jit
