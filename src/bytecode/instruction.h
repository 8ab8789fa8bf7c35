// Register bytecode as the compiler emits it. instructions.def describes each instruction.
#pragma once

#include <cstdint>
#include <string_view>

#include "bytecode/operator.h"

namespace tusk {

enum class Op : uint8_t {
#define INSTRUCTION(name, function, mode) name,
#include "bytecode/instructions.def"
#undef INSTRUCTION
};

/// What an instruction's `mode` holds.
enum class ModeKind : uint8_t { None, Access, Presence, Update, Type, Result, Intrinsic, Include };

std::string_view name_of(Op op);
ModeKind mode_kind_of(Op op);

constexpr Op op_for(BinaryOperator op) { return static_cast<Op>(static_cast<int>(Op::Add) + static_cast<int>(op)); }
constexpr BinaryOperator operator_of(Op op) {
    return static_cast<BinaryOperator>(static_cast<int>(op) - static_cast<int>(Op::Add));
}

/// Why a value or place is fetched.
enum class Access : uint8_t { Read, Quiet, Write, ReadWrite, Unset };

/// What `isset`, `empty` and `property_exists` ask.
enum class Presence : uint8_t { IsSet, NotEmpty, Exists };

/// A BinaryOperator, or one of these.
enum class Update : uint8_t { PreIncrement = 16, PreDecrement, PostIncrement, PostDecrement };

constexpr Update update_with(BinaryOperator op) { return static_cast<Update>(op); }
constexpr bool is_step(Update update) { return update >= Update::PreIncrement; }
constexpr bool is_postfix(Update update) { return update >= Update::PostIncrement; }
constexpr bool is_increment(Update update) { return update == Update::PreIncrement || update == Update::PostIncrement; }

/// What a call's result is for.
enum class ResultUse : uint8_t {
    Value,
    /// A function that returns by reference keeps it.
    Reference,
    /// As Reference if the enclosing call takes this argument by reference.
    Argument,
    /// Dropped by `(void)`, so that #[NoDiscard] says nothing.
    Void,
};

/// What is done with the place of a property, whose type may forbid it.
enum class PlaceUse : uint8_t { Object, Array, Reference };

/// What MakeReference is given in place of a variable.
enum class Referent : uint8_t { CallResult, Expression };

enum class ClassFetch : uint8_t { Self, Parent, Static };
enum class IncludeMode : uint8_t { Include, IncludeOnce, Require, RequireOnce, Eval };

std::string_view name_of(IncludeMode mode);

/// Builtins that the interpreter runs in line, on operands where they are.
enum class Intrinsic : uint8_t {
    Strlen,
    Count,
    Ord,
    Chr,
    Abs,
    Sqrt,
    IsNull,
    IsBool,
    IsInt,
    IsFloat,
    IsString,
    IsArray,
    IsObject,
    IsScalar,
    GetClass,
    // These take two arguments.
    Intdiv,
    Min,
    Max,
    ArrayKeyExists,
};

constexpr int kIntrinsicCount = static_cast<int>(Intrinsic::ArrayKeyExists) + 1;
constexpr size_t arity_of(Intrinsic intrinsic) { return intrinsic >= Intrinsic::Intdiv ? 2 : 1; }
constexpr bool is_predicate(Intrinsic intrinsic) {
    return (intrinsic >= Intrinsic::IsNull && intrinsic <= Intrinsic::IsScalar) ||
           intrinsic == Intrinsic::ArrayKeyExists;
}
std::string_view name_of(Intrinsic intrinsic);

struct Operand {
    enum class Kind : uint8_t {
        None,
        Variable,
        Temporary,
        /// A temporary that is read without being consumed.
        Held,
        Constant,
        /// `$this`, as the object of a property or method.
        This,
        Number,
        /// A run of `Body::operand_lists`, which ends with None.
        List,
    };

    Kind kind : 4 = Kind::None;
    uint32_t index : 28 = 0;

    static Operand variable(uint32_t index) { return {Kind::Variable, index}; }
    static Operand temporary(uint32_t index) { return {Kind::Temporary, index}; }
    template <class T>
    static Operand number(T value) {
        return {Kind::Number, static_cast<uint32_t>(value)};
    }

    explicit operator bool() const { return kind != Kind::None; }
    bool operator==(const Operand&) const = default;
    bool is_variable() const { return kind == Kind::Variable; }
    bool is_temporary() const { return kind == Kind::Temporary; }
    bool is_constant() const { return kind == Kind::Constant; }
    Operand held() const { return is_temporary() ? Operand{Kind::Held, index} : *this; }
};

struct Instruction {
    static constexpr uint32_t kNoTarget = UINT32_MAX;

    Op op;
    uint8_t mode = 0;
    bool negated : 1 = false;
    /// An undefined variable in `b` reads as null without a warning.
    bool quiet : 1 = false;
    /// The function or constant that it names may be the global one, without the namespace.
    bool falls_back : 1 = false;
    /// It has; see vm/names.h.
    mutable bool has_fallen_back : 1 = false;
    Operand a, b, c, d;
    uint32_t target = kNoTarget;
    /// With ResultUse::Argument: the temporary where the frame of the enclosing call starts.
    uint32_t outer_frame = 0;
    uint32_t line = 0;

    template <class Mode>
    Mode mode_as() const {
        return static_cast<Mode>(mode);
    }
};

/// Instructions during which an exception needs more than the release of temporaries. Inner ranges come first.
struct LiveRange {
    enum class Kind : uint8_t {
        /// Go to `target` with the exception in `temporary`; those above it are released.
        Catch,
        /// Go to `target` with `temporary` as the state of the `finally`.
        Finally,
        /// Inside a `finally`: an exception in the state `temporary` becomes the new one's previous.
        InFinally,
        /// Restore `error_reporting` from `temporary`.
        Silence,
        /// The object in `temporary` was never constructed, so must not be destructed.
        Construction,
    };

    Kind kind;
    uint32_t begin;
    uint32_t end;
    uint32_t temporary;
    uint32_t target = Instruction::kNoTarget;
};

}  // namespace tusk
