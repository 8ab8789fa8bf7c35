// Making values, guarding their types, reading operands and giving results.
#include <algorithm>

#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

constexpr Types kUncountedScalar = kNull | kBool | kNumber;

Types lowest(Types types) { return types & -types; }

}  // namespace

Types loosened(Types seen) {
    seen &= kMixed;
    if (is_within(seen, kNull)) return kMixed;
    for (const Types group :
         {kInt, kFloat, kString, kArray, kObject, kBool, kNumber, Types{kNull | kObject}, kUncountedScalar}) {
        if (is_within(seen, group)) return group;
    }
    return kMixed;
}

Known Builder::make(Type type, Node* payload) {
    return {.payload = payload, .tag = tag_of(type), .types = static_cast<Types>(type_bit(type))};
}

/// `value` must last as long as the code.
Known Builder::make(const Value& value) {
    Known known{.payload = value.is_float() ? real(value.as_float()) : constant(static_cast<int64_t>(value.payload())),
                .tag = constant(value.tag()),
                .types = types_of(value)};
    if (!value.is_object()) return borrow(known, &lasting_);
    known.cls = &value.as_object().cls();
    known.is_exact = true;
    // An enum case lives as long as its class, so its copies need not be counted.
    if (known.cls->kind == ClassKind::Enum) known.tag = constant(static_cast<int64_t>(Type::Object));
    return borrow(known, &lasting_);
}

Known Builder::make_bool(const Test& test) {
    return make_unknown(constant(0), add(flag(test), Value::tag_of(Type::False)), kBool);
}

Known Builder::make_unknown(Node* payload, Node* tag, Types types) {
    Known value{.payload = payload, .tag = tag, .types = kAnything};
    restrict(value, tag->is_constant() ? static_cast<Types>(1 << (tag->number & 0xff)) : types);
    return value;
}

Node* Builder::float_of(const Known& number) {
    if (number.payload->is_float()) return number.payload;
    if (number.types == kInt) return unary(Opcode::IntToFloat, number.payload);
    if (number.types == kFloat) return unary(Opcode::BitsToFloat, number.payload);
    Node* converted = unary(Opcode::FloatToBits, unary(Opcode::IntToFloat, number.payload));
    return unary(Opcode::BitsToFloat, select(has_type(number, kInt), converted, number.payload));
}

Test Builder::has_type(const Known& value, Types types) {
    const Types yes = value.types & types;
    const Types no = value.types & ~types;
    if (!yes || !no) return always(!no);
    const auto is_just = [&](Types one) {
        return test(one & kOnHeap ? Condition::HasType : Condition::Equal, value.tag,
                    static_cast<int64_t>(only_type(one)));
    };
    if (is_single(yes)) return is_just(yes);
    if (is_single(no)) return !is_just(no);
    const auto is_below = [&](Types others) {
        return test(Condition::Below, value.tag, static_cast<int64_t>(only_type(lowest(others))));
    };
    if (yes < lowest(no) && !(yes & kOnHeap)) return is_below(no);
    if (no < lowest(yes) && !(no & kOnHeap)) return !is_below(yes);
    return test(Condition::InSet, value.tag, yes);
}

void Builder::restrict(Known& value, Types types) {
    if (!(value.types & types)) return;
    value.types &= types;
    if (!(value.types & kOnHeap)) {
        value.is_borrowed = false;
        value.anchor = nullptr;
    }
    // An owner keeps its tag, which says whether it has a count.
    if (is_single(value.types) && (value.is_borrowed || !(value.types & kOnHeap)))
        value.tag = tag_of(only_type(value.types));
}

/// Tells all holders of a value what has been found out about it.
void Builder::refine(const Known& value, Types types, const Class* cls, bool is_exact) {
    const Node* payload = value.payload && !value.payload->is_constant() ? value.payload : nullptr;
    const Node* tag = value.tag && !value.tag->is_constant() ? value.tag : nullptr;
    if (!payload && !tag) return;
    find_holder([&](Known& holder) {
        const bool has_payload =
            payload && holder.payload == payload && (holder.types & value.types) && holder.types != kFunctionWord;
        if (!has_payload && !(tag && holder.tag == tag)) return false;
        restrict(holder, types);
        if (cls && has_payload && !holder.is_exact) {
            holder.cls = cls;
            holder.is_exact = is_exact || cls->is(ClassFlag::Final);
        }
        return false;
    });
}

void Builder::narrow(Known& value, Types types) {
    if (is_within(value.types, types)) return;
    require(has_type(value, types));
    // Past a guard that always fails, anything will do.
    if (!(value.types & types)) value = {.payload = frame(), .tag = frame(), .types = types};
    refine(value, types);
    restrict(value, types);
}

void Builder::narrow_slot(uint32_t index, Types types) {
    if (!slot(index).value.is_empty() && is_within(slot(index).value.types, types)) return;
    Known value = slot(index).value.is_empty() ? view(index) : slot(index).value;
    if (!value.tag) value.tag = load(Width::Half, slot_address(index), At::kTag, Area::Volatile);
    narrow(value, types);
    Slot& narrowed = slot(index);
    if (!is_live()) return put(index, value);
    restrict(narrowed.value, types);
    if (narrowed.is_stored && !(narrowed.value.types & kOnHeap))
        narrowed.stored_tag =
            is_single(narrowed.value.types) ? static_cast<TagFact>(only_type(narrowed.value.types)) : kSomeUncountedTag;
}

bool Builder::is_behind_reference(Use use) {
    if (!use.operand.is_variable()) return false;
    const Types types = slot(index_of(use.operand)).value.types;
    return types == kReference || ((types & kReference) && use.seen.was_reference);
}

Types Builder::likely(Use use) {
    if (use.operand.is_constant()) return types_of(literal(use.operand));
    if (use.operand.kind == Operand::Kind::This) return kObject;
    if (is_behind_reference(use)) return use.seen.types ? use.seen.types : kMixed;
    const Types known = slot(index_of(use.operand)).value.types;
    if (!known) return kUndefined;
    // Only a few instructions take a temporary that is a reference.
    if (use.seen.was_reference && (known & kReference)) return kReference;
    return known & use.seen.types ? known & use.seen.types : known;
}

Known Builder::peek(Use use, Types types) {
    if (use.operand.is_constant()) return make(literal(use.operand));
    if (use.operand.kind == Operand::Kind::This) return this_value();
    const uint32_t index = index_of(use.operand);
    if (!is_behind_reference(use)) {
        narrow_slot(index, types);
        return view(index);
    }
    if (use.seen.was_always_reference()) narrow_slot(index, kReference);
    const bool is_reference = slot(index).value.types == kReference;
    if (!is_reference) store_slot(index);
    const Known variable = view(index);
    Node* inside = add(variable.payload, At::kReferenced);
    const Area area = is_reference ? Area::References : Area::Volatile;
    Node* address = is_reference ? inside : select(has_type(variable, kReference), inside, slot_address(index));
    return borrow(load_cell(address, area, is_reference ? kMixed : kMixed | kUndefined, types),
                  anchor_in(variable, area));
}

Known Builder::read(Use use, Types types) {
    const Known value = peek(use, types);
    if (!value.is_unallocated()) return value;
    allocate(value.payload);
    return peek(use, types);
}

Known Builder::take(Operand operand, const Known& value) {
    if (!operand.is_temporary()) return borrow(value);
    const Known taken = remove(index_of(operand));
    return value.types & kOnHeap ? taken : value;
}

void Builder::consume(Operands operands) {
    for (const Operand operand : operands) {
        if (operand.is_temporary()) release(remove(index_of(operand)), true);
    }
}

bool Builder::prepare_assignment(Use variable) {
    if (!variable.operand.is_variable()) return true;
    const uint32_t index = index_of(variable.operand);
    if (!is_behind_reference(variable)) {
        if (slot(index).value.types & kReference) narrow_slot(index, kAnything & ~kReference);
        return true;
    }
    const std::optional<Place> place = place_of(variable);
    return place && require_untyped(*place, variable.seen);
}

/// A variable must have been prepared.
void Builder::assign(Operand destination, const Known& value) {
    if (!destination) return release(value, true);
    const uint32_t index = index_of(destination);
    if (destination.is_variable() && slot(index).value.types == kReference)
        return replace({add(view(index).payload, At::kReferenced), Area::References}, value);
    if (destination.is_variable()) release(remove(index));
    put(index, value);
}

void Builder::give(Known value) {
    const auto may_run_code = [](const QueuedRelease& queued) {
        return !queued.value.is_borrowed && (queued.value.types & kOnHeap & ~kString);
    };
    // The destructor of an operand runs before the variable is assigned, and if it throws, that never happens.
    if (ins().a.is_variable() && ins().target == Instruction::kNoTarget &&
        std::ranges::any_of(releases_, may_run_code)) {
        const auto waiting = static_cast<uint32_t>(state_.slots.size());
        state_.slots.emplace_back();
        put(waiting, value);
        emit_releases();
        result_slot_ = waiting;
        check_deferred(here_->position);
        result_slot_ = ExitPoint::kNone;
        value = remove(waiting);
        state_.slots.pop_back();
    }
    assign(ins().a, value);
}

void Builder::pass_in_scratch(size_t index, const Known& value) {
    if (value.has_payload())
        store(Width::Word, in_scratch(0), static_cast<int64_t>(index * sizeof(Value)), value.payload, Area::Volatile);
    store(Width::Half, in_scratch(0), static_cast<int64_t>(index * sizeof(Value)) + At::kTag, value.tag,
          Area::Volatile);
}

/// `status` is null if the helper has declined, and otherwise the address of its result.
Known Builder::result_in_scratch(Node* status, Types types) {
    require_result(status);
    // It may have taken counts on the elements of arrays.
    if (types & kArray) clobber(Area::Counts);
    return load_cell(status, Area::Volatile, types, types);
}

}  // namespace tusk::jit
