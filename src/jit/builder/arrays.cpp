// Elements. Finding one always gives an address, which holds an undefined value if the key is missing.
#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

constexpr Types kKey = kInt | kString;
constexpr Types kElement = kMixed | kUndefined;
constexpr int kValueShift = 4;

}  // namespace

Node* Builder::array_field(Node* array, Width width, int offset) {
    if (!array->is_constant()) return load(width, array, offset, Area::ArrayHeaders);
    int64_t field = 0;
    std::memcpy(&field, std::bit_cast<const std::byte*>(array->number) + offset,
                width == Width::Word ? sizeof(int64_t) : sizeof(int32_t));
    return constant(field);
}

std::optional<Known> Builder::read_key() {
    const Types types = likely(c());
    if (!is_within(types, kKey)) return std::nullopt;
    const Known key = read(c(), types);
    const String* text = key.constant<String>();
    return text && Key::of(*text).is_int() ? make(Type::Int, constant(Key::of(*text).as_int())) : key;
}

Node* Builder::find_element(Node* array, const Known& key) {
    if (const String* name = key.constant<String>()) return find_name(array, *name);
    if (key.types == kString) {
        Node* filtered = site().part.types & kUndefined ? find_in_literal(array, key.payload) : nullptr;
        return filtered ? filtered : search(helpers::find_string, array, key.payload);
    }
    if (key.types != kInt) return search(helpers::find_any, array, key.payload, key.tag);
    Node* keys = array_field(array, Width::Word, At::kKeys);
    if (keys->is_constant() ? keys->number != 0 : site().sightings.has(Sighting::Map))
        return search(helpers::find_int, array, key.payload);

    require(test(Condition::Equal, keys, 0));
    const Test is_inside{Condition::Below, key.payload, array_field(array, Width::Half, At::kUsed)};
    const bool may_be_missing = site().part.types & kUndefined;
    if (!may_be_missing) require(is_inside);
    Node* element = indexed(array_field(array, Width::Word, At::kValues), key.payload, kValueShift);
    return may_be_missing ? select(is_inside, element, address(missing_value())) : element;
}

/// For a table of names that is asked for many others. A bit for each hash in it answers most of those without a call.
/// Null unless the array is always the same literal.
Node* Builder::find_in_literal(Node* array, Node* key) {
    constexpr uint32_t kBitsPerKey = 16;
    constexpr uint32_t kMostKeys = 4096;
    const bool is_usual = !ins().c.is_constant() && !site().sightings.has(Sighting::OtherKeys);
    const auto* literal = array->is_constant() ? std::bit_cast<const Array*>(array->number)
                                               : static_cast<const Array*>(is_usual ? site().targets[0] : nullptr);
    const bool only_reads = ins().op == Op::GetDimension || ins().op == Op::HasDimension;
    if (!only_reads || !literal || !literal->is_immortal() || literal->size() > kMostKeys) return nullptr;

    const size_t bits = std::bit_ceil(std::max(literal->size() * kBitsPerKey, 64U));
    std::vector<uint64_t> filter(bits / 64);
    filter[0] = 1;  // for a string that has no hash yet
    for (const auto [name, value] : *literal) {
        if (name.is_int()) return nullptr;
        filter[name.as_string().hash() % bits / 64] |= uint64_t{1} << name.as_string().hash() % 64;
    }
    require({Condition::Equal, array, address(literal)});
    Node* hash = load(Width::Half, key, At::kStringHash, Area::Volatile);
    Node* word = constant(static_cast<int64_t>(filter[0]));
    if (filter.size() > 1) {
        Node* words = address(tusk::engine().declarations.arena.copy<uint64_t>(filter).data());
        Node* index = binary(Opcode::And, binary(Opcode::ShiftRight, hash, 6), std::ssize(filter) - 1);
        word = load(Width::Word, indexed(words, index, 3), 0, Area::Volatile);
    }
    Node* bit = binary(Opcode::ShiftRight, word, binary(Opcode::And, hash, 63));
    return call_if(test(Condition::AnyBits, bit, 1), address(missing_value()), helpers::find_string, address(literal),
                   key);
}

/// The keys that the array has, or has always had where this instruction names a constant one.
std::optional<KnownKeys> Builder::keys_of(Node* array) {
    Node* table = array_field(array, Width::Word, At::kKeys);
    Node* used = array_field(array, Width::Half, At::kUsed);
    if (table->is_constant() && used->is_constant())
        return KnownKeys{std::bit_cast<KeyTable*>(table->number), static_cast<uint32_t>(used->number)};
    if (!ins().c.is_constant() || !site().part.types || site().sightings.has(Sighting::OtherKeys)) return std::nullopt;
    return KnownKeys{std::bit_cast<KeyTable*>(site().targets[0]), site().key_count};
}

void Builder::require_keys(Node* array, const KnownKeys& keys) {
    require({Condition::Equal, array_field(array, Width::Word, At::kKeys), address(keys.table)});
    require(test(Condition::Equal, array_field(array, Width::Half, At::kUsed), keys.count));
}

Node* Builder::find_name(Node* array, const String& name) {
    const auto at = [&](uint32_t position) {
        return add(array_field(array, Width::Word, At::kValues), position * int64_t{sizeof(Value)});
    };
    if (const std::optional<KnownKeys> known = keys_of(array)) {
        require_keys(array, *known);
        const uint32_t position = known->position_of(name);
        return position < known->count ? at(position) : address(missing_value());
    }
    if (!ins().c.is_constant() || !site().part.types || site().sightings.has(Sighting::OtherPosition))
        return search(helpers::find_literal, array, address(&name), constant(name.hash()));
    // The tables differ, but have the key in the same place.
    Node* keys = array_field(array, Width::Word, At::kKeys);
    Node* used = array_field(array, Width::Half, At::kUsed);
    const int64_t entry = At::kFirstKey + site().position * int64_t{sizeof(Value)};
    require(test(Condition::NotEqual, keys, 0));
    require(test(Condition::Above, used, site().position));
    require({Condition::Equal, load(Width::Word, keys, entry, Area::ArrayHeaders), address(&name)});
    require(test(Condition::AnyBits, load(Width::Byte, keys, entry + At::kKeyHash + 3, Area::ArrayHeaders),
                 At::kStringKeyBit >> 24));
    // A hole may have the key too, and the element be further on.
    require(test(Condition::NotEqual, load(Width::Half, at(site().position), At::kTag, tags_of(Area::Elements)), 0));
    return at(site().position);
}

std::optional<Known> Builder::unallocated_element(const Known& array, const Known& key) {
    if (!array.is_unallocated() || !key.payload->is_constant()) return std::nullopt;
    const UnallocatedValue& value = unallocated(array.payload);
    const KeyTable* keys = value.shape.model ? value.shape.model->keys() : nullptr;
    const Key wanted = key.types == kInt ? Key(key.payload->number) : Key::name(*key.constant<String>());
    const auto position = static_cast<uint64_t>(keys ? keys->find(wanted) : (wanted.is_int() ? wanted.as_int() : -1));
    return position < value.fields.size() ? std::optional(borrow(value.fields[position])) : std::nullopt;
}

bool Builder::build_get_dimension() {
    const Types container = likely(b());
    const bool is_quiet = ins().op == Op::GetDimension && ins().mode_as<Access>() == Access::Quiet;
    if (!ins().c) return false;
    if (container == kString) return build_string_offset();
    const bool may_be_absent = container & (kNull | kUndefined);
    const Observed& seen = site().part;
    if (!is_within(container, kArray | kNull | kUndefined) ||
        (!is_quiet && (may_be_absent || (seen.types & kUndefined))))
        return false;
    const std::optional<Known> key = read_key();
    if (!key) return false;

    std::optional<Known> element = may_be_absent ? std::nullopt : unallocated_element(peek(b(), kArray), *key);
    if (!element) {
        const Known array = read(b(), may_be_absent ? kArray | kNull | (container & kUndefined) : kArray);
        Node* address = !may_be_absent ? find_element(array.payload, *key)
                                       : call_if(has_type(array, kArray), GraphWriter::address(missing_value()),
                                                 helpers::find_any, array.payload, key->payload, key->tag);
        const Types wanted =
            loosened(seen.types) | (is_quiet && (may_be_absent || (seen.types & kUndefined)) ? kUndefined : 0);
        element = null_if_undefined(read_cell(address, anchor_in(array, Area::Elements), seen, kElement, wanted));
    }
    consume({ins().c, ins().b});
    give(*element);
    return true;
}

bool Builder::build_has_dimension() {
    const Types container = likely(b());
    const bool asks_truth = ins().mode_as<Presence>() == Presence::NotEmpty;
    if (container == kString && likely(c()) == kInt && !asks_truth) {
        const Known string = read(b(), kString);
        Node* offset = read(c(), kInt).payload;
        require(test(Condition::GreaterOrEqual, offset, 0));
        answer({Condition::Below, offset, size_of_string(string)}, {ins().c, ins().b});
        return true;
    }
    const std::optional<Known> key = is_within(container, kArray | kNull | kUndefined) ? read_key() : std::nullopt;
    if (!key) return false;
    const Known array = read(b(), container == kArray ? kArray : kArray | kNull | (container & kUndefined));
    Node* address = container == kArray ? find_element(array.payload, *key)
                                        : call_if(has_type(array, kArray), GraphWriter::address(missing_value()),
                                                  helpers::find_any, array.payload, key->payload, key->tag);
    const Types wanted = asks_truth ? loosened(site().part.types) | kUndefined : kElement;
    answer_presence(read_cell(address, anchor_in(array, Area::Elements), site().part, kElement, wanted),
                    {ins().c, ins().b});
    return true;
}

/// The array in the place `b`, which nothing else has. Null if the generic form is needed.
Node* Builder::writable_array(bool may_create) {
    const Types types = ins().b.is_variable() ? likely(b()) : site().b.types;
    const bool creates = types != kArray;
    if (!is_within(types, kArray | (may_create ? kNull | kUndefined : 0))) return nullptr;
    const std::optional<Place> place = container_of(b());
    if (!place || (creates && (place->is_either || !require_untyped(*place, site().b)))) return nullptr;
    const Types wanted = creates ? kArray | kNull | kUndefined : kArray;
    if (place->address) {
        load_from(*place, wanted);
        protect_area(place->area);
        if (place->is_either) protect_area(Area::References);
    } else {
        if (load_from(*place, wanted).is_unallocated()) allocate(view(place->slot).payload);
        own_slot(place->slot);
        protect_dependants(view(place->slot).payload);
    }
    const Known held = load_from(*place, wanted);
    Node* count = creates ? nullptr : load(Width::Half, held.payload, At::kCount, Area::Counts);
    if (count && !count->is_constant(1) && !site().sightings.has(Sighting::Shared) && !held.payload->is_constant()) {
        require(test(Condition::Equal, count, 1));
        assume_loaded(Width::Half, held.payload, At::kCount, count = constant(1), Area::Counts);
    }
    if (count && count->is_constant(1)) return held.payload;

    if (creates && !place->address) {
        if (slot(place->slot).value.is_empty()) put(place->slot, held);
        store_slot(place->slot);
    }
    Node* address = place->address ? place->address : slot_address(place->slot);
    Node* array =
        creates ? call(helpers::make_writable, address)
        : place->address
            ? call_if(test(Condition::NotEqual, count, 1), held.payload, helpers::make_writable, address)
            : call_if(test(Condition::NotEqual, count, 1), held.payload, helpers::separate, held.payload, held.tag);
    require_result(array);
    const Known unique = make(Type::Array, array);
    if (place->is_either) {
        clobber_either(place->area);
    } else if (place->address) {
        clobber(place->area);
        clobber(tags_of(place->area));
        assume_loaded(Width::Word, address, 0, array, place->area);
        assume_loaded(Width::Half, address, At::kTag, unique.tag, tags_of(place->area));
    } else {
        put(place->slot, unique);
        if (creates) slot(place->slot).stored_tag = static_cast<TagFact>(unique.tag->number);
    }
    clobber(Area::Counts);
    assume_loaded(Width::Half, array, At::kCount, constant(1), Area::Counts);
    return array;
}

/// What has been found in an array that may have been shared still holds if it was not.
void Builder::keep_search(Node* writable, const Known& key) {
    Node* original = writable->is(Opcode::HelperIf) ? writable->inputs[2] : nullptr;
    Node* found = original && !known_element(writable, key.payload) ? known_element(original, key.payload) : nullptr;
    if (!found) return;
    assume_element(
        writable, key.payload,
        call_if({Condition::NotEqual, writable, original}, found, helpers::find_any, writable, key.payload, key.tag));
}

/// Gives the address of a new last element, which has no value yet.
Node* Builder::append_element(Node* array) {
    if (site().sightings.has(Sighting::Map) || site().b.types != kArray) {
        Node* element = call(helpers::append_null, array);
        require_result(element);
        clobber(Area::ArrayHeaders);
        return element;
    }
    require(test(Condition::Equal, array_field(array, Width::Word, At::kKeys), 0));
    Node* used = array_field(array, Width::Half, At::kUsed);
    require({Condition::LessOrEqual, array_field(array, Width::Word, At::kNextIndex), used});
    return add_position(array, used);
}

/// `used` is where the array ends.
Node* Builder::add_position(Node* array, Node* used) {
    require_result(
        call_if({Condition::Equal, array_field(array, Width::Half, At::kCapacity), used}, array, helpers::grow, array));
    Node* size = array_field(array, Width::Half, At::kSize);
    store(Width::Half, array, At::kSize, add(size, 1), Area::ArrayHeaders);
    store(Width::Half, array, At::kUsed, add(used, 1), Area::ArrayHeaders);
    return indexed(array_field(array, Width::Word, At::kValues), used, kValueShift);
}

/// Gives the address of a new null, or is null unless it is known which keys the array has before and after.
Node* Builder::add_name(Node* array, const String& name) {
    const std::optional<KnownKeys> keys = name.is_interned() ? keys_of(array) : std::nullopt;
    if (!keys || keys->position_of(name) < keys->count || (!keys->table && keys->count > 0)) return nullptr;
    KeyTable* next = (keys->table ? keys->table : KeyTable::root())->transition(keys->count, name);
    if (!next) return nullptr;
    require_keys(array, *keys);
    Node* element = add_position(array, constant(keys->count));
    if (next != keys->table) store(Width::Word, array, At::kKeys, address(next), Area::ArrayHeaders);
    assume_loaded(Width::Word, array, At::kKeys, address(next), Area::ArrayHeaders);
    assume_loaded(Width::Half, array, At::kUsed, constant(keys->count + 1), Area::ArrayHeaders);
    store_cell(element, Area::Elements, make(Value()));
    return element;
}

/// Adding a key is harmless if the interpreter does the instruction again.
Node* Builder::element_to_write(Node* array, const std::optional<Known>& key, bool may_add) {
    if (!may_add) return find_element(array, *key);
    if (Node* added = key->constant<String>() ? add_name(array, *key->constant<String>()) : nullptr) return added;
    Node* element = known_element(array, key->payload);
    if (element) {
        element = call_if({Condition::Equal, element, address(missing_value())}, element, helpers::add_missing, array,
                          key->payload, key->tag);
    } else if (const String* name = key->constant<String>()) {
        element = call(helpers::find_or_add_literal, array, key->payload, constant(name->hash()));
    } else {
        element = call(helpers::find_or_add, array, key->payload, key->tag);
    }
    require_result(element);
    for (const Area area : {Area::ArrayHeaders, Area::Elements, tags_of(Area::Elements)}) clobber(area);
    return assume_element(array, key->payload, element);
}

bool Builder::build_write_dimension() {
    const Instruction& instruction = ins();
    const bool is_set = instruction.op == Op::SetDimension || instruction.op == Op::AddElement;
    // In a literal, a repeated key replaces a reference and does not assign through it.
    if (instruction.op == Op::AddElement && site().part.was_reference) return false;
    const bool may_create =
        is_set || (instruction.op == Op::DimensionPlace && instruction.mode_as<Access>() == Access::Write);
    Observed seen = site().part;
    const bool may_add = (seen.types & kUndefined) || site().b.types != kArray;
    if ((!instruction.c || may_add) && !may_create) return false;
    const std::optional<Known> key = instruction.c ? read_key() : std::nullopt;
    if (instruction.c && !key) return false;
    const Types types = is_set ? likely(d()) : Types{0};
    // Through a reference, the value may be the very array.
    const bool may_be_same = is_set && is_behind_reference(d()) && (loosened(types) & kArray);
    if ((types & ~kMixed) || (may_be_same && site().b.types != kArray)) return false;
    if (is_set) read(d(), loosened(types));
    if (instruction.op == Op::UpdateDimension && !is_step(instruction.mode_as<Update>()) &&
        !is_within(likely(d()), kScalar))
        return false;
    Node* array = writable_array(may_create);
    if (!array) return false;
    if (key) keep_search(array, *key);

    const Known value = is_set ? read(d(), loosened(types)) : Known();
    if (may_be_same && (value.types & kArray)) require({Condition::NotEqual, value.payload, array});
    Known copy;
    const auto take_value = [&] {
        const Known taken = take(instruction.d, value);
        if (instruction.a) copy = escape(borrow(taken, taken.anchor));
        return taken;
    };
    Node* element = instruction.c ? element_to_write(array, key, may_add) : append_element(array);
    if (instruction.op == Op::UpdateDimension) {
        const std::optional<Place> place = place_at(element, Area::Elements, seen);
        return place && build_update(*place, seen, kMixed, {instruction.b, instruction.c});
    }
    if (!instruction.c) {
        store_cell(element, Area::Elements, is_set ? escape(take_value()) : make(Value()));
    } else if (is_set) {
        if (may_add) seen.types = (seen.types & ~kUndefined) | kNull;
        if (may_add && !seen.was_direct && !seen.was_reference) seen.was_direct = true;
        const std::optional<Target> target = target_at(element, Area::Elements, seen, kMixed);
        if (!target) return false;
        overwrite(*target, take_value());
    } else if (!may_add) {
        load_cell(element, Area::Elements, kAnything, kAnything & ~kUndefined);
    }
    consume({instruction.b, instruction.c});
    if (is_set && instruction.a) give(copy);
    if (!is_set) give({.payload = element, .tag = tag_of(Type::Pointer), .types = kPointer, .area = Area::Elements});
    return true;
}

bool Builder::build_unset_dimension() {
    const std::optional<Known> key = read_key();
    Node* array = key ? writable_array(false) : nullptr;
    if (!array) return false;
    protect_area(Area::Elements);
    Node* element = search(helpers::find_any, array, key->payload, key->tag);
    call_if({Condition::NotEqual, element, address(missing_value())}, constant(0), helpers::remove_element, array,
            element);
    for (const Area area : {Area::ArrayHeaders, Area::Elements, tags_of(Area::Elements), Area::Collector})
        clobber(area);
    state_.has_released = true;
    consume({ins().b, ins().c});
    return true;
}

}  // namespace tusk::jit
