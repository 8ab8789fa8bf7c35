#pragma once

#include <cstdint>
#include <string_view>

namespace tusk {

/// The operators that have a compound assignment, in the order of their instructions.
enum class BinaryOperator : uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Concat,
};

constexpr std::string_view symbol_of(BinaryOperator op) {
    constexpr std::string_view kSymbols[] = {"+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", "."};
    return kSymbols[static_cast<size_t>(op)];
}

}  // namespace tusk
