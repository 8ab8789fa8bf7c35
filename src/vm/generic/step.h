// What the generic form of an instruction works with. Each returns the next cell, of whichever frame is then running.
#pragma once

#include "runtime/cell.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/properties.h"
#include "runtime/reference.h"
#include "vm/names.h"

namespace tusk::vm {

/// Assigns to a register. Only a temporary is ever given a reference or an address, and it is empty then.
inline void store(Value& destination, Value value) { assign(destination, std::move(value)); }

class Step {
public:
    Step(Engine& engine, Frame& running, Cell* cell, const Instruction& instruction)
        : vm(engine), frame(running), function(*running.function), body(*function.body), ins(instruction), pc_(cell) {}

    Value& slot(Operand operand) const {
        if (operand.kind == Operand::Kind::This) return frame.self;
        return frame.variables()[operand.index + (operand.is_variable() ? 0 : body.variables.size())];
    }
    /// The operand's value, never a reference. It consumes a temporary, and warns about an undefined variable.
    [[gnu::always_inline]] Value take(Operand operand, bool quiet = false) const {
        if (operand.is_variable() || operand.is_temporary()) {
            Value& value = slot(operand);
            if (!value.is_reference() && !value.is_undefined()) [[likely]] {
                return operand.is_variable() ? Value(value) : std::move(value);
            }
        }
        return take_slowly(operand, quiet);
    }
    Value take_b() const { return take(ins.b, ins.quiet); }
    /// The same, but a temporary that holds a reference gives it.
    Value take_keeping_reference(Operand operand) const;
    Str take_name(Operand operand) const;
    /// An operand list, without its end mark.
    std::span<const Operand> list(Operand operand) const;
    const String& constant_string(Operand operand) const { return body.constants[operand.index].as_string(); }
    void warn_undefined(Operand variable) const;

    /// Null only if `autoloads` is false and there is no such class.
    Class* take_class(Operand operand, bool autoloads = true) const;
    Class& relative_class(ClassFetch fetch) const;
    Class* scope() const { return function.scope; }
    bool is_strict() const { return function.is(FunctionFlag::StrictTypes); }
    /// The frame that is being built at a temporary.
    Frame& callee(Operand operand) const { return reinterpret_cast<Frame&>(slot(operand)); }

    Cell* next() const { return pc_ + 1; }
    Cell* jump() const { return function.entry + ins.target; }
    /// Ends the instruction with a result, which is stored once the operands have been released.
    Cell* give(Value result) const {
        result_ = std::move(result);
        has_result_ = true;
        return next();
    }
    /// For an assignment: where its result goes, or null if nothing wants it. A copy would keep the value alive while
    /// the destructor of the old one runs.
    Value* stored() const {
        has_result_ = true;
        return ins.a ? &result_ : nullptr;
    }
    [[gnu::always_inline]] void store_result() const {
        if (!std::exchange(has_result_, false) || !ins.a || vm.pending != Pending::Nothing) return;
        Value& destination = slot(ins.a);
        destination.is_counted() ? store(destination, std::move(result_)) : destination.initialize(std::move(result_));
    }
    /// Ends a test.
    Cell* answer(bool truth) const {
        truth = truth != ins.negated;
        if (ins.target == Instruction::kNoTarget) return give(truth);
        return truth ? jump() : next();
    }

    Engine& vm;
    Frame& frame;
    Function& function;
    const Body& body;
    const Instruction& ins;

private:
    Value take_slowly(Operand operand, bool quiet) const;

    Cell* pc_;
    mutable Value result_;
    mutable bool has_result_ = false;
};

/// A place being written to. PHP code that runs meanwhile (an error handler, a destructor) could move or free an
/// element whose address we hold, so for as long as this lives such an element is a reference that it shares.
class Place {
public:
    Place(const Step& step, Operand operand);
    explicit Place(Value& element) { pin(element); }
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place();

    /// It may hold a reference, or be undefined.
    Value& operator*() const { return *target_; }
    Value* operator->() const { return target_; }
    /// Whether all that is inside dies with this Place.
    bool is_last_owner() const { return owner_.is_counted() && owner_.counted()->is_unique(); }

private:
    void pin(Value& element);

    Value* target_ = nullptr;
    Value owner_;
    /// An element that was no reference before.
    Value* pinned_ = nullptr;
    uint32_t reentries_ = 0;
};

/// The new value of `old` after `op=`, `++` or `--`. `typed` are the properties whose types hold for it.
Value updated(Update update, const Value& old, const Value& operand, std::span<const Property* const> typed,
              bool is_reference);
/// `.=` in place, on a string. If converting the operand replaces that, it gives the result; otherwise undefined.
Value append_converted(Value& place, const Value& operand);
/// Updates a variable, element or property slot, and gives the expression's result.
Value update_place(const Step& step, Value& place, const Value& operand, const Property* typed = nullptr);

void restore_error_reporting(int64_t before_silence);

namespace generic {
#define INSTRUCTION(name, function, mode) Cell* function(Step& step);  // NOLINT(readability-redundant-declaration)
#include "bytecode/instructions.def"
#undef INSTRUCTION
}  // namespace generic

}  // namespace tusk::vm
