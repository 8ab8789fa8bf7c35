// Builds one Body: registers, constants, labels and instructions. It knows nothing of the syntax.
#pragma once

#include <unordered_map>

#include "runtime/unit.h"

namespace tusk::compiler {

struct Label {
    uint32_t id;
};

class Assembler {
public:
    Body& body() { return body_; }

    Instruction& emit(Op op, Operand a = {}, Operand b = {}, Operand c = {}, Operand d = {}) {
        return body_.code.emplace_back(Instruction{.op = op, .a = a, .b = b, .c = c, .d = d, .line = line});
    }
    template <class Mode>
        requires std::is_enum_v<Mode>
    Instruction& emit(Op op, Mode mode, Operand a, Operand b = {}, Operand c = {}, Operand d = {}) {
        Instruction& instruction = emit(op, a, b, c, d);
        instruction.mode = static_cast<uint8_t>(mode);
        return instruction;
    }
    uint32_t position() const { return static_cast<uint32_t>(body_.code.size()); }

    Label make_label();
    void bind(Label label) { labels_[label.id] = position(); }
    void jump(Label label) { emit(Op::Jump).target = label.id; }
    /// Emits Switch. `cases` maps ints or strings to label ids.
    /// For a label that jumps go back to.
    Instruction& bind_checkpoint(Label label);
    void jump_by_table(Operand subject, Arr cases, Type type, Label otherwise);
    /// From `begin` to here.
    void add_range(LiveRange::Kind kind, uint32_t begin, Operand temporary,
                   uint32_t target_label = Instruction::kNoTarget);

    Operand variable(std::string_view name);
    uint32_t hidden_variable();
    Operand constant(const Value& value);
    Operand constant(std::string_view text) { return constant(Value::literal(intern(text))); }
    const Value& value_of(Operand constant) const { return body_.constants[constant.index]; }
    Operand list(std::span<const Operand> operands);

    /// Temporaries are a stack, so that a callee's frame can start above all that are live.
    Operand temporary(uint32_t count = 1);
    uint32_t temporary_count() const { return temporary_count_; }
    /// `wanted` if it is the topmost temporary, else a new one.
    Operand top_temporary(Operand wanted) {
        return wanted.is_temporary() && wanted.index + 1 == temporary_count_ ? wanted : temporary();
    }

    /// Gives back, when it ends, the temporaries taken during its life.
    class TemporaryScope {
    public:
        explicit TemporaryScope(Assembler& assembler) : assembler_(assembler), count_(assembler.temporary_count_) {}
        TemporaryScope(const TemporaryScope&) = delete;
        TemporaryScope& operator=(const TemporaryScope&) = delete;
        ~TemporaryScope() { assembler_.temporary_count_ = count_; }

    private:
        Assembler& assembler_;
        uint32_t count_;
    };

    /// Turns labels into positions.
    const Body& finish();

    /// Given to the instructions that follow.
    uint32_t line = 0;

private:
    struct JumpTable {
        uint32_t constant;
        Arr cases;
    };

    Body& body_ = Body::make();
    std::vector<uint32_t> labels_;
    std::vector<JumpTable> tables_;
    /// Filled only once a function has too many variables to search.
    std::unordered_map<const String*, uint32_t> variable_index_;
    uint32_t temporary_count_ = 0;
    uint32_t most_temporaries_ = 0;
};

/// The same value with its strings interned and its arrays immortal.
Value make_literal(const Value& value);

}  // namespace tusk::compiler
