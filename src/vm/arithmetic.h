// The operators on plain numbers and strings, for both layers of the interpreter. Each declines what could warn,
// throw or overflow, which runtime/operators.h then handles.
#pragma once

#include <charconv>

#include "bytecode/instruction.h"
#include "runtime/value.h"

namespace tusk::vm {

constexpr bool works_on_floats(BinaryOperator op) { return op <= BinaryOperator::Divide; }

[[gnu::always_inline]] inline bool try_integers(BinaryOperator op, int64_t a, int64_t b, int64_t& result) {
    switch (op) {
        case BinaryOperator::Add: return !__builtin_add_overflow(a, b, &result);
        case BinaryOperator::Subtract: return !__builtin_sub_overflow(a, b, &result);
        case BinaryOperator::Multiply: return !__builtin_mul_overflow(a, b, &result);
        case BinaryOperator::Divide: return b > 0 && (result = a / b, a % b == 0);
        case BinaryOperator::Modulo: return b > 0 && (result = a % b, true);
        case BinaryOperator::BitAnd: result = a & b; return true;
        case BinaryOperator::BitOr: result = a | b; return true;
        case BinaryOperator::BitXor: result = a ^ b; return true;
        case BinaryOperator::ShiftLeft:
            result = static_cast<int64_t>(static_cast<uint64_t>(a) << (b & 63));
            return b >= 0 && b < 64;
        case BinaryOperator::ShiftRight: result = a >> (b & 63); return b >= 0 && b < 64;
        default: return false;
    }
}

[[gnu::always_inline]] inline bool try_floats(BinaryOperator op, double a, double b, double& result) {
    switch (op) {
        case BinaryOperator::Add: result = a + b; return true;
        case BinaryOperator::Subtract: result = a - b; return true;
        case BinaryOperator::Multiply: result = a * b; return true;
        case BinaryOperator::Divide: result = a / b; return b != 0;
        default: return false;
    }
}

inline double as_double(const Value& number) {
    return number.is_int() ? static_cast<double>(number.as_int()) : number.as_float();
}

/// The text of a string or an int.
class Piece {
public:
    static bool accepts(const Value& value) { return value.is_string() || value.is_int(); }
    static size_t size_of(const Value& value) {
        if (value.is_string()) return value.as_string().size();
        size_t count = value.as_int() < 0 ? 2 : 1;
        for (int64_t rest = value.as_int() / 10; rest != 0; rest /= 10) ++count;
        return count;
    }

    explicit Piece(const Value& value)  // NOLINT(*-member-init): the digits are written before they are read
        : text_(value.is_string()
                    ? value.as_string().view()
                    : std::string_view(digits_, std::to_chars(digits_, std::end(digits_), value.as_int()).ptr)) {}
    Piece(const Piece&) = delete;
    Piece& operator=(const Piece&) = delete;

    std::string_view text() const { return text_; }

private:
    char digits_[20];
    std::string_view text_;
};

/// `memcpy` without the call for the short pieces that most strings are made of. Returns the end of the copy.
[[gnu::always_inline]] inline char* copy_text(char* to, std::string_view text) {
    const size_t size = text.size();
    const char* from = text.data();
    if (size > 16) {
        std::memcpy(to, from, size);
    } else if (size >= 8) {
        std::memcpy(to, from, 8);
        std::memcpy(to + size - 8, from + size - 8, 8);
    } else if (size >= 4) {
        std::memcpy(to, from, 4);
        std::memcpy(to + size - 4, from + size - 4, 4);
    } else if (size > 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
    return to + size;
}

void append_growing(Value& string, std::string_view text);

/// `$string .= $text`
[[gnu::always_inline]] inline void append(Value& string, std::string_view text) {
    char* end = string.as_string().is_unique() ? string.as_string().try_extend(text.size()) : nullptr;
    end ? static_cast<void>(copy_text(end, text)) : append_growing(string, text);
}

/// `$target op= $operand` or `++$target`, only where the type stays the same, so that no declared type can object.
[[gnu::always_inline]] inline bool try_update(Update update, Value& target, const Value& operand) {
    int64_t integer = 0;
    if (is_step(update)) {
        if (!target.is_int() ||
            !try_integers(BinaryOperator::Add, target.as_int(), is_increment(update) ? 1 : -1, integer))
            return false;
        target.initialize(integer);
        return true;
    }
    const auto op = static_cast<BinaryOperator>(update);
    if (op == BinaryOperator::Concat) {
        if (!target.is_string() || !Piece::accepts(operand)) return false;
        append(target, Piece(operand).text());
    } else if (target.is_int() && operand.is_int()) {
        if (!try_integers(op, target.as_int(), operand.as_int(), integer)) return false;
        target.initialize(integer);
    } else {
        double real = 0;
        if (!target.is_float() || !operand.is_number() || !try_floats(op, target.as_float(), as_double(operand), real))
            return false;
        target.initialize(real);
    }
    return true;
}

}  // namespace tusk::vm
