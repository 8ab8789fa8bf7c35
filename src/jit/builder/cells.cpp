// Values in memory: elements, properties, and what references hold.
#include "jit/builder/builder.h"

namespace tusk::jit {

/// The value as the memory has it, with the tag that tells whether that holds a count.
Known Builder::load_cell(Node* address, Area area, Types possible, Types wanted) {
    Known value = make_unknown(nullptr, load(Width::Half, address, At::kTag, tags_of(area)), possible);
    const bool is_known = value.tag->is_constant();
    narrow(value, wanted);
    if (value.tag->is_constant()) assume_loaded(Width::Half, address, At::kTag, value.tag, tags_of(area));
    const bool has_payload = !is_within(value.types, kWithoutPayload);
    value.payload =
        has_payload ? load(value.types == kFloat ? Width::Float : Width::Word, address, 0, area) : constant(0);
    // The builder looks into constant strings and arrays, so it must not take a number for one on a dead path.
    if (value.payload->is_constant() && (value.types & kOnHeap) && !(is_known && is_live()))
        value.payload = load(Width::Word, address, 0, Area::Volatile);
    return value;
}

Known Builder::read_cell(Node* address, const Anchor* anchor, const Observed& seen, Types possible, Types wanted) {
    Area area = anchor->area;
    if (!seen.was_reference) return borrow(load_cell(address, area, possible | kReference, wanted), anchor);
    const Known cell = load_cell(address, area, possible | kReference, seen.was_direct ? kAnything : kReference);
    address = select(has_type(cell, kReference), add(cell.payload, At::kReferenced), address);
    area = seen.was_direct ? Area::Volatile : Area::References;
    return borrow(load_cell(address, area, possible, wanted), graph_.arena.make<Anchor>(cell.payload, area, anchor));
}

Known Builder::null_if_undefined(Known value) {
    if (!(value.types & kUndefined)) return value;
    value.tag = select(has_type(value, kUndefined), tag_of(Type::Null), value.tag);
    value.types = (value.types & ~kUndefined) | kNull;
    return value;
}

std::optional<Place> Builder::place_at(Node* address, Area area, const Observed& seen) {
    if (!seen.was_reference) return Place{address, area};
    if (seen.was_direct) return std::nullopt;
    Node* reference = load_cell(address, area, kAnything, kReference).payload;
    return Place{add(reference, At::kReferenced), Area::References, 0, reference};
}

std::optional<Place> Builder::place_of(Use use) {
    const uint32_t index = index_of(use.operand);
    if (ins().op == Op::AddElement) return Place{nullptr, Area::Volatile, index};
    if (!use.operand.is_variable()) {
        const Known& pointer = slot(index).value;
        if (pointer.types != kPointer || pointer.area == Area::Volatile || !pointer.payload) return std::nullopt;
        return place_at(pointer.payload, pointer.area, use.seen);
    }
    if (!is_behind_reference(use)) return Place{nullptr, Area::Volatile, index};
    if (use.seen.was_direct && slot(index).value.types != kReference) return std::nullopt;
    narrow_slot(index, kReference);
    Node* reference = view(index).payload;
    return Place{add(reference, At::kReferenced), Area::References, 0, reference};
}

Place Builder::container_at(Node* address, Area area, const Observed& seen) {
    if (const std::optional<Place> place = place_at(address, area, seen)) return *place;
    const Known cell = load_cell(address, area, kAnything, kAnything);
    Node* inside = select(has_type(cell, kReference), add(cell.payload, At::kReferenced), address);
    return {.address = inside, .area = area, .is_either = true};
}

std::optional<Place> Builder::container_of(Use use) {
    const Known& held = slot(index_of(use.operand)).value;
    const bool is_address = held.types == kPointer && held.area != Area::Volatile && held.payload;
    return is_address && ins().op != Op::AddElement ? container_at(held.payload, held.area, use.seen) : place_of(use);
}

Known Builder::load_from(const Place& place, Types wanted) {
    if (place.is_either) return load_cell(place.address, Area::Volatile, kAnything & ~kPointer, wanted);
    if (place.address)
        return load_cell(place.address, place.area, place.reference ? kMixed : kAnything & ~kPointer, wanted);
    narrow_slot(place.slot, wanted);
    return view(place.slot);
}

bool Builder::require_untyped(const Place& place, const Observed& seen) {
    if (!place.reference) return true;
    if (seen.was_typed_reference) return false;
    require(test(Condition::Equal, load(Width::Word, place.reference, At::kTypeSources, Area::Immutable), 0));
    return true;
}

std::optional<Target> Builder::target_at(Node* address, Area area, const Observed& seen, Types possible) {
    if (seen.was_reference && seen.was_direct && !seen.was_typed_reference) {
        const Known cell = load_cell(address, area, kAnything, kAnything);
        Node* sources = select(has_type(cell, kReference), add(cell.payload, At::kTypeSources),
                               GraphWriter::address(missing_value()));
        require(test(Condition::Equal, load(Width::Word, sources, 0, Area::Volatile), 0));
        const Place either = container_at(address, area, seen);
        return Target{either.address, area, load_from(either, (possible | kMixed) & ~kReference), true};
    }
    const std::optional<Place> place = place_at(address, area, seen);
    if (!place || !require_untyped(*place, seen)) return std::nullopt;
    // What holds no count needs no release, and a number that replaces its like needs no tag.
    constexpr Types kUncounted = kAnything & ~kOnHeap;
    const Types uncounted = seen.types == kInt || seen.types == kFloat ? seen.types : kUncounted;
    const Types wanted =
        possible & (is_within(seen.types, kUncounted) && (possible & uncounted) ? uncounted : kAnything);
    return Target{place->address, place->area, load_from(*place, wanted)};
}

void Builder::store_cell(Node* address, Area area, const Known& value) {
    if (value.has_payload()) {
        store(Width::Word, address, 0, value.payload, area);
    } else if (area != Area::Volatile) {
        // The old payload stays in memory, but values with one payload node are taken to be the same.
        clobber(area);
    }
    store(Width::Half, address, At::kTag, value.tag, tags_of(area));
}

/// After a store to a place that may be in `area` or in a reference.
void Builder::clobber_either(Area area) {
    for (const Area changed : {area, tags_of(area), Area::References, tags_of(Area::References)}) clobber(changed);
}

void Builder::overwrite(const Target& target, Known value) {
    value = escape(value);
    if (target.old.may_be_counted()) protect_area(target.area, target.old.payload);
    if (target.is_either) protect_area(Area::References);
    store_cell(target.address, target.is_either ? Area::Volatile : target.area, value);
    if (target.is_either) clobber_either(target.area);
    release(target.old);
}

/// For a place whose guards have been passed.
void Builder::replace(const Place& place, const Known& value) {
    if (place.address)
        return overwrite({place.address, place.area, load_cell(place.address, place.area, kMixed, kMixed)}, value);
    release(remove(place.slot));
    put(place.slot, value);
}

}  // namespace tusk::jit
