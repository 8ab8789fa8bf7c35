// Operators on numbers, compound assignments and casts.
#include "vm/arithmetic.h"
#include <cmath>

#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

using enum BinaryOperator;

Opcode integer_opcode(BinaryOperator op) {
    switch (op) {
        case Add: return Opcode::Add;
        case Subtract: return Opcode::Subtract;
        case Multiply: return Opcode::Multiply;
        case BitAnd: return Opcode::And;
        case BitOr: return Opcode::Or;
        case BitXor: return Opcode::Xor;
        case ShiftLeft: return Opcode::ShiftLeft;
        default: return Opcode::ShiftRight;
    }
}

bool is_power_of_two(double number) {
    int exponent = 0;
    return std::isnormal(number) && std::isnormal(1 / number) && std::abs(std::frexp(number, &exponent)) == 0.5;
}

}  // namespace

bool Builder::build_binary() {
    const Types left = likely(b());
    const Types right = likely(c());
    // A sum of arrays is built in place where it can be.
    if (!is_within(left | right, kScalar)) return false;
    const Known x = read(b(), left);
    const bool were_ints = (site().b.types | site().c.types) == kInt;
    const Types results = were_ints || operator_of(ins().op) == Divide ? site().part.types : kInt;
    const Known result = compute(operator_of(ins().op), x, read(c(), right), results);
    consume({ins().b, ins().c});
    give(result);
    return true;
}

/// `results` are those that it has given for ints.
Known Builder::compute(BinaryOperator op, Known left, Known right, Types results) {
    const Types both = left.types | right.types;
    const bool overflows = op <= Multiply && (results & kFloat);
    if (both == kInt && op != Power && !overflows) return compute_integers(op, left.payload, right.payload, results);
    if (is_within(both, kNumber) && vm::works_on_floats(op)) {
        if (left.types == kFloat || right.types == kFloat) return compute_floats(op, left, right);
        if (op != Divide && !overflows) return compute_numbers(op, left, right);
    }
    if (op == Power && is_within(both, kNumber) && (left.types == kFloat || right.types == kFloat)) {
        const auto bits_of = [this](const Known& number) { return unary(Opcode::FloatToBits, float_of(number)); };
        // Zero to a negative power is deprecated.
        if (!right.payload->is_constant() || right.payload->number < 0)
            require({Condition::FloatNotEqual, float_of(left), real(0)});
        return make(Type::Float, unary(Opcode::BitsToFloat, call(helpers::power, bits_of(left), bits_of(right))));
    }
    pass_in_scratch(0, left);
    pass_in_scratch(1, right);
    const bool is_bytewise = op >= BitAnd && op <= BitXor && (left.types & right.types & kString);
    const Types types = op <= Divide || op == Power ? kNumber : kInt | (is_bytewise ? kString : 0);
    return result_in_scratch(call(helpers::apply_operator, in_scratch(0), constant(static_cast<int64_t>(op))), types);
}

Node* Builder::without_overflow(Opcode op, Node* left, Node* right) {
    Node* known = try_unchecked(op, left, right);
    return known ? known : checked(op, left, right, snapshot(ExitReason::Guard, here_->position));
}

Known Builder::compute_integers(BinaryOperator op, Node* left, Node* right, Types results) {
    if (op <= Multiply) return make(Type::Int, without_overflow(integer_opcode(op), left, right));
    if (op == ShiftLeft || op == ShiftRight) require(test(Condition::Below, right, 64));
    if (op > Power) return make(Type::Int, binary(integer_opcode(op), left, right));
    require(test(Condition::Greater, right, 0));
    if (op == Modulo) return make(Type::Int, binary(Opcode::Remainder, left, right));

    Node* quotient = binary(Opcode::Divide, left, right);
    const Test is_exact{Condition::Equal, binary(Opcode::Multiply, quotient, right), left};
    if (results == kInt) {
        require(is_exact);
        return make(Type::Int, quotient);
    }
    const Known ratio = compute_floats(Divide, make(Type::Int, left), make(Type::Int, right));
    return make_unknown(select(is_exact, quotient, word_of(ratio)),
                        select(is_exact, tag_of(Type::Int), tag_of(Type::Float)), kNumber);
}

Known Builder::compute_floats(BinaryOperator op, const Known& left, const Known& right) {
    Node* x = float_of(left);
    Node* y = float_of(right);
    if (op == Divide && y->is_constant() && is_power_of_two(std::bit_cast<double>(y->number)))
        return make(Type::Float, binary(Opcode::FloatMultiply, x, real(1 / std::bit_cast<double>(y->number))));
    if (op == Divide) require({Condition::FloatNotEqual, y, real(0)});
    return make(Type::Float,
                binary(static_cast<Opcode>(static_cast<int>(Opcode::FloatAdd) + static_cast<int>(op)), x, y));
}

/// For operands that may be ints or floats: it computes both results, and keeps one.
Known Builder::compute_numbers(BinaryOperator op, const Known& left, const Known& right) {
    const Test are_ints = both(has_type(left, kInt), has_type(right, kInt));
    Node* integer = without_overflow(integer_opcode(op), select(are_ints, left.payload, constant(0)),
                                     select(are_ints, right.payload, constant(0)));
    Node* real = word_of(compute_floats(op, left, right));
    return make_unknown(select(are_ints, integer, real), select(are_ints, tag_of(Type::Int), tag_of(Type::Float)),
                        kNumber);
}

/// Ends any compound assignment. `allowed` are the types that the place may hold.
bool Builder::build_update(const Place& place, const Observed& seen, Types allowed, Operands consumed) {
    const auto update = ins().mode_as<Update>();
    if (update == update_with(Concat)) return seen.types == kString && !ins().a && build_append(place, d(), consumed);
    const Types known = place.address ? kAnything : slot(place.slot).value.types;
    const Types before = known & seen.types ? known & seen.types : known;
    const Types operand = is_step(update) ? kInt : likely(d());
    if (!is_within(before | operand, kNumber)) return false;

    const Known right = is_step(update) ? make(Type::Int, constant(1)) : read(d(), operand);
    const Known old = load_from(place, before);
    const BinaryOperator op =
        is_step(update) ? (is_increment(update) ? Add : Subtract) : static_cast<BinaryOperator>(update);
    const Known result = compute(op, old, right, op == Divide ? kNumber : kInt);
    const bool keeps_type = is_single(result.types) && result.types == old.types;
    if (!keeps_type && (!is_within(result.types, allowed) || !require_untyped(place, seen))) return false;
    place.address ? store_cell(place.address, place.area, result) : put(place.slot, result);
    consume(consumed);
    consume({ins().d});
    give(is_postfix(update) ? old : result);
    return true;
}

bool Builder::build_update_variable() {
    const std::optional<Place> place = ins().b.is_variable() ? place_of(b()) : std::nullopt;
    return place && build_update(*place, site().b, kMixed, {});
}

bool Builder::build_bit_not() {
    if (likely(b()) != kInt) return false;
    Node* result = binary(Opcode::Xor, read(b(), kInt).payload, -1);
    consume({ins().b});
    give(make(Type::Int, result));
    return true;
}

bool Builder::build_cast() {
    const auto type = ins().mode_as<Type>();
    const Types from = likely(b());
    if (!is_within(from, kScalar | type_bit(type) | (type == Type::Array ? kArray : 0))) return false;
    if (from == type_bit(type)) {
        give(take(ins().b, peek(b(), from)));
        return true;
    }
    if (type == Type::Object) return false;
    const Known value = read(b(), from);
    Known result;
    if (type == Type::Float && is_within(from, kNumber)) {
        result = make(Type::Float, float_of(value));
    } else if (type == Type::Int && is_within(from, kNumber)) {
        Node* truncated =
            unary(Opcode::FloatToInt, from == kFloat ? float_of(value) : unary(Opcode::BitsToFloat, value.payload));
        result = make(Type::Int, from == kFloat ? truncated : select(has_type(value, kInt), value.payload, truncated));
        require(test(Condition::NotEqual, result.payload, INT64_MIN));
    } else if (type == Type::Int && is_within(from, kWithoutPayload)) {
        result = make(Type::Int, flag(has_type(value, kTrue)));
    } else {
        pass_in_scratch(0, value);
        result = result_in_scratch(call(helpers::convert, in_scratch(0), constant(static_cast<int64_t>(type))),
                                   static_cast<Types>(type_bit(type)));
    }
    consume({ins().b});
    give(result);
    return true;
}

}  // namespace tusk::jit
