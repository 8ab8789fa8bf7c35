#pragma once

#include "ext/gmp/big_int.h"
#include "runtime/native_object.h"

namespace tusk::ext {

class GmpObject final : public NativeObject {
public:
    static Value make(BigInt number);

    void copy_from(NativeObject& other) override { number = other.as<GmpObject>().number; }
    Arr properties_for(PropertyPurpose purpose) override;
    std::optional<int> compare(const Value& other) override;
    std::optional<Value> cast(Type type) override;
    std::optional<Value> operate(BinaryOperator op, const Value& left, const Value& right) override;

    BigInt number;
};

/// A GMP object's number, borrowed, or the number that an int or string stands for.
class GmpOperand {
public:
    /// `position` is that of the argument, or 0 for the operand of an operator.
    GmpOperand(const Value& value, uint32_t position);
    GmpOperand(const GmpOperand&) = delete;
    GmpOperand& operator=(const GmpOperand&) = delete;

    const BigInt& operator*() const { return *number_; }
    const BigInt* operator->() const { return number_; }
    operator mpz_srcptr() const { return *number_; }

private:
    BigInt converted_;
    const BigInt* number_ = &converted_;
};

/// With base 0, a prefix decides. Nothing if it is malformed.
std::optional<BigInt> parse_big_int(const String& text, int base);

}  // namespace tusk::ext
