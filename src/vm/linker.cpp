#include "vm/linker.h"

#include <atomic>

#include "runtime/pages_ahead.h"
#include "vm/cache/packing.h"
#include "vm/fast/selection.h"
#include "vm/interpreter.h"

namespace tusk::vm {
namespace {

class Layout {
public:
    explicit Layout(const Function& function)
        : body_(*function.body),
          cells_(function.entry),
          constants_(reinterpret_cast<Value*>(cells_ + body_.code.size())),
          lists_(reinterpret_cast<int32_t*>(constants_ + body_.constants.size())) {}

    static size_t size_for(const Body& body) {
        return body.code.size() * sizeof(Cell) + body.constants.size() * sizeof(Value) +
               body.operand_lists.size() * sizeof(int32_t);
    }

    void copy_constants() const { std::uninitialized_copy(body_.constants.begin(), body_.constants.end(), constants_); }

    Cell& encode(size_t position) const {
        const Instruction& instruction = body_.code[position];
        Cell& cell = cells_[position];
        cell.a = offset_of(instruction.a, cell);
        cell.b = offset_of(instruction.b, cell);
        cell.c = offset_of(instruction.c, cell);
        cell.d = offset_of(instruction.d, cell);
        cell.number = 0;
        if (instruction.target != Instruction::kNoTarget) aim(position, engine().optimizer.on_hot);
        return cell;
    }

    void aim(size_t position, bool through_checkpoint) const {
        const Instruction& instruction = body_.code[position];
        const bool bypasses = !through_checkpoint && instruction.target <= position &&
                              body_.code[instruction.target].op == Op::Checkpoint;
        Cell& cell = cells_[position];
        (instruction.a ? cell.d : cell.a) = distance(cell, cells_ + instruction.target + bypasses);
    }

private:
    static int32_t distance(const Cell& cell, const void* to) {
        return static_cast<int32_t>(static_cast<const std::byte*>(to) - reinterpret_cast<const std::byte*>(&cell));
    }

    int32_t offset_of(Operand operand, const Cell& cell) const {
        switch (operand.kind) {
            case Operand::Kind::None: return 0;
            case Operand::Kind::Number: return static_cast<int32_t>(operand.index);
            case Operand::Kind::Constant: return distance(cell, constants_ + operand.index);
            case Operand::Kind::List:
                // Marked offsets, ending with 0.
                for (size_t i = operand.index;; ++i) {
                    const Operand item = body_.operand_lists[i];
                    lists_[i] = offset_of(item, cell) | mark_of(item);
                    if (!item) return distance(cell, lists_ + operand.index);
                }
            default: return static_cast<int32_t>(body_.slot_of(operand) * sizeof(Value));
        }
    }

    const Body& body_;
    Cell* cells_;
    Value* constants_;
    int32_t* lists_;
};

/// The first cell shares a cache line with the header's count, and no cell lies across two.
void* allocate_code(Arena& arena, size_t size) {
    constexpr size_t kCacheLine = 2 * sizeof(Cell);
    auto* block = static_cast<std::byte*>(arena.allocate(kCacheLine - Arena::kAlignment + sizeof(LinkedCode) + size));
    return block + -(reinterpret_cast<uintptr_t>(block) + sizeof(LinkedCode) + sizeof(Cell)) % kCacheLine;
}

Handler link_cell(const Layout& layout, const Function& function, size_t position) {
    const Handler fast = fast::select({function, function.body->code[position], layout.encode(position)});
    return fast ? fast : run_generic;
}

Handler& own_handler(const Function& function, Cell& cell) {
    const Optimizer& optimizer = engine().optimizer;
    return cell.handler == optimizer.recorder ? optimizer.displaced_handler(function, cell) : cell.handler;
}

bool uses_name(Op op) {
    using enum Op;
    return op == GetConstant || op == IsInstance || op == New || (op >= GetStatic && op <= GetClassConstant) ||
           op == InitFunction || op == InitStaticMethod || op == CallFunction || op == CallIntrinsic;
}

}  // namespace

void link(Function& function) {
    if (function.packed) cache::unpack_body(function);
    Engine& vm = engine();
    void* block = allocate_code(vm.declarations.arena, Layout::size_for(*function.body));
    state<PagesAhead>().note(block);
    auto* code = new (block) LinkedCode{vm.linked_code, &function, function.body->code.data(), vm.optimizer.threshold};
    function.entry = reinterpret_cast<Cell*>(code + 1);
    const Layout layout(function);
    layout.copy_constants();
    for (size_t position = 0; position < function.body->code.size(); ++position)
        function.entry[position].handler = link_cell(layout, function, position);
    std::atomic_signal_fence(std::memory_order_release);  // the time limit's signal handler reads the list
    vm.linked_code = code;
}

void unbind_cells() {
    auto& cells = engine().traces.cells;
    for (const auto& [function, cell, handler] : cells) {
        own_handler(*function, *cell) = handler;
        cell->cache = nullptr;
    }
    cells.clear();
}

void forget_meanings() {
    Engine& vm = engine();
    vm.traces.cells.clear();
    for (const LinkedCode* code = vm.linked_code; code; code = code->older) {
        const Function& function = *code->function;
        for (size_t position = 0; position < function.body->code.size(); ++position) {
            const Instruction& instruction = function.body->code[position];
            instruction.has_fallen_back = false;
            if (uses_name(instruction.op))
                own_handler(function, function.entry[position]) = link_cell(Layout(function), function, position);
        }
    }
    vm.optimizer.discard_code();
}

void aim_loops(const Function& function, bool through_checkpoints) {
    const std::vector<Instruction>& code = function.body->code;
    for (size_t position = 0; position < code.size(); ++position) {
        if (code[position].target <= position) Layout(function).aim(position, through_checkpoints);
    }
}

}  // namespace tusk::vm
