// Reading, comparing and concatenating strings.
#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

constexpr Types kPiece = kString | kInt;

/// The byte, if the string is the engine's own for it.
Node* byte_of(const Node& string) {
    const bool is_from_table =
        string.is(Opcode::Load) && string.inputs[0]->is(Opcode::Engine) && string.number == At::kCharacters;
    return is_from_table && string.inputs.size() == 2 ? string.inputs[1] : nullptr;
}

bool is_never_numeric(const Known& string) {
    const String* text = string.constant<String>();
    return text && parse_number(*text).kind == ParsedNumber::Kind::None;
}

}  // namespace

// A string that is changed in place gets a new node, so what is loaded from one stays true.

Node* Builder::size_of_string(const Known& string) {
    if (const String* text = string.constant<String>()) return constant(static_cast<int64_t>(text->size()));
    return byte_of(*string.payload) ? constant(1) : load(Width::Word, string.payload, At::kStringSize, Area::Immutable);
}

Node* Builder::first_byte(const Known& string) {
    if (const String* text = string.constant<String>()) return constant(static_cast<uint8_t>((*text)[0]));
    Node* byte = byte_of(*string.payload);
    return byte ? byte : load(Width::Byte, string.payload, At::kStringData, Area::Immutable);
}

Known Builder::character(Node* byte) {
    Node* string = load(Width::Word, indexed(engine(), byte, 3), At::kCharacters, Area::Immutable);
    return make_unknown(string, constant(static_cast<int64_t>(Type::String)), kString);
}

Test Builder::same_text(const Known& left, const Known& right) {
    const String* text = right.constant<String>();
    if (const String* other = left.constant<String>()) return text ? always(*text == *other) : same_text(right, left);
    Node* size = size_of_string(left);
    const Test has_size{Condition::Equal, size, size_of_string(right)};
    if (!text || text->size() >= Heap::kGranule)
        return test(Condition::NotEqual,
                    call_if(has_size, constant(0), helpers::same_text, left.payload, right.payload), 0);
    if (text->is_empty()) return has_size;
    if (size->is_constant()) return both(has_size, {Condition::Equal, first_byte(left), first_byte(right)});

    // Any string has a whole granule of bytes to read.
    Node* difference = binary(Opcode::Xor, size, has_size.b);
    for (size_t start = 0; start < text->size(); start += sizeof(int64_t)) {
        const std::string_view part = text->view().substr(start, sizeof(int64_t));
        int64_t bytes = 0;
        std::memcpy(&bytes, part.data(), part.size());
        const Width width = part.size() == 1 ? Width::Byte : (part.size() <= 4 ? Width::Half : Width::Word);
        Node* word =
            binary(Opcode::Xor,
                   load(width, left.payload, At::kStringData + static_cast<int64_t>(start), Area::Immutable), bytes);
        const auto unused_bits = static_cast<int64_t>(64 - 8 * part.size());
        difference =
            binary(Opcode::Or, difference, part.size() == 1 ? word : binary(Opcode::ShiftLeft, word, unused_bits));
    }
    return test(Condition::Equal, difference, 0);
}

/// Negative, zero or positive, as `<=>` has it.
Node* Builder::order_of_texts(const Known& left, const Known& right) {
    if (!is_never_numeric(left) && !is_never_numeric(right))
        return call(helpers::compare_text, left.payload, right.payload);
    Node* difference = binary(Opcode::Subtract, first_byte(left), first_byte(right));
    const auto is_short = [&](const Known& string) {
        return size_of_string(string)->is_constant(1) && first_byte(string)->is_constant() &&
               first_byte(string)->number;
    };
    if (is_short(left) || is_short(right)) {
        Node* by_size = binary(Opcode::Subtract, size_of_string(left), size_of_string(right));
        return select(test(Condition::Equal, difference, 0), by_size, difference);
    }
    return call_if(test(Condition::Equal, difference, 0), difference, helpers::compare_text, left.payload,
                   right.payload);
}

bool Builder::build_concat() {
    const Types left = likely(b());
    const Types right = likely(c());
    if (!is_within(left | right, kPiece) || !ins().a) return false;
    const bool is_own_temporary = ins().b.is_temporary() && !slot(index_of(ins().b)).value.is_borrowed &&
                                  slot(index_of(ins().b)).value.may_be_counted();
    if (left == kString && is_own_temporary) {
        const uint32_t index = index_of(ins().b);
        if (!build_append({nullptr, Area::Volatile, index}, c(), {})) return false;
        give(remove(index));
        return true;
    }
    if (left == kString && ins().a == ins().b && ins().a.is_variable()) {
        const std::optional<Place> place = place_of(b());
        return place && build_append(*place, c(), {});
    }
    const Known first = read(b(), left == kString ? kString : kPiece);
    const Known second = read(c(), right == kString ? kString : kPiece);
    Node* result = (first.types | second.types) == kString
                       ? call(helpers::concat_strings, first.payload, second.payload)
                       : call(helpers::concat, first.payload, first.tag, second.payload, second.tag);
    require_result(result);
    consume({ins().b, ins().c});
    give(make(Type::String, result));
    return true;
}

bool Builder::build_append(const Place& place, Use piece, Operands consumed) {
    const Types types = likely(piece);
    if (!is_within(types, kPiece)) return false;
    read(piece, types == kString ? kString : kPiece);
    load_from(place, kString);
    if (place.address) {
        protect_area(place.area);
    } else {
        own_slot(place.slot);
        protect_dependants(view(place.slot).payload);
    }
    const Known string = load_from(place, kString);
    const Known added = read(piece, kPiece);
    Node* longer = added.types == kString ? call(helpers::append_string, string.payload, string.tag, added.payload)
                                          : call(helpers::append, string.payload, string.tag, added.payload, added.tag);
    require_result(longer);
    place.address ? store_cell(place.address, place.area, make(Type::String, longer))
                  : put(place.slot, make(Type::String, longer));
    consume(consumed);
    consume({piece.operand});
    return true;
}

bool Builder::build_join() {
    const std::vector<Operand>& lists = here_->body.operand_lists;
    const uint32_t first = ins().b.index;
    std::vector<Known> pieces;
    for (uint32_t i = first; lists[i]; ++i) {
        const Use piece{lists[i], here_->feedback.list_items[i]};
        if (!is_within(likely(piece), kPiece) || pieces.size() == Scratch::kValues) return false;
        pieces.push_back(read(piece, kPiece));
    }
    for (size_t i = 0; i < pieces.size(); ++i) pass_in_scratch(i, pieces[i]);
    Node* result = call(helpers::join, in_scratch(0), constant(static_cast<int64_t>(pieces.size())));
    require_result(result);
    for (uint32_t i = first; lists[i]; ++i) consume({lists[i]});
    give(make(Type::String, result));
    return true;
}

bool Builder::build_string_offset() {
    if (ins().op != Op::GetDimension || likely(c()) != kInt) return false;
    const Known string = read(b(), kString);
    Node* size = size_of_string(string);
    Node* offset = read(c(), kInt).payload;
    const bool was_outside = site().sightings.has(Sighting::Unusual);
    if (was_outside) offset = select(test(Condition::Less, offset, 0), binary(Opcode::Add, offset, size), offset);
    const Test is_inside{Condition::Below, offset, size};
    const bool may_be_null = was_outside && ins().mode_as<Access>() == Access::Quiet;
    if (may_be_null) {
        offset = select(is_inside, offset, constant(0));
    } else {
        require(is_inside);
    }
    Known result =
        character(load(Width::Byte, binary(Opcode::Add, string.payload, offset), At::kStringData, Area::Immutable));
    if (may_be_null)
        result = make_unknown(result.payload, select(is_inside, result.tag, tag_of(Type::Null)), kString | kNull);
    consume({ins().b, ins().c});
    give(result);
    return true;
}

}  // namespace tusk::jit
