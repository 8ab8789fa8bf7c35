// The graph as text, for `--dump=ir`.
#include <bit>

#include "jit/ir/graph.h"
#include "runtime/unit.h"

namespace tusk::jit {
namespace {

constexpr std::string_view kOpcodes[] = {
#define NODE(name, result, matters) #name,
#include "jit/ir/nodes.def"
#undef NODE
};
constexpr std::string_view kConditions[] = {"==", "!=", "<",   ">=", "<=",  ">",   "u<",  "u>=", "u<=", "u>",  "&",
                                            "!&", "is", "!is", "in", "!in", "f==", "f!=", "f<",  "!f<", "f<=", "!f<="};
constexpr std::string_view kWidths[] = {".8", ".32", "", ".f"};

std::string name_of(const Node& node) {
    constexpr int64_t kLargestDecimal = 1 << 20;
    switch (node.op) {
        case Opcode::Constant:
            return std::abs(node.number / 2) < kLargestDecimal ? fmt::format("{}", node.number)
                                                               : fmt::format("{:#x}", node.number);
        case Opcode::FloatConstant: return fmt::format("{:#}", std::bit_cast<double>(node.number));
        case Opcode::Frame: return "frame";
        case Opcode::Engine: return "engine";
        default: return fmt::format("v{}", node.id);
    }
}

std::string address_of(const Node& node, std::span<Node*> parts) {
    std::string text = "[" + name_of(*parts[0]);
    if (parts.size() > 1) text += fmt::format(" + {} << {}", name_of(*parts[1]), node.shift);
    return text + (node.number ? fmt::format(" + {}]", node.number) : "]");
}

std::string operands_of(const Node& node) {
    if (node.is(Opcode::Load)) return " " + address_of(node, node.inputs);
    if (node.is(Opcode::Store))
        return fmt::format(" {}, {}", address_of(node, node.inputs.subspan(1)), name_of(*node.inputs[0]));
    std::string text;
    for (size_t i = 0; i < node.inputs.size(); ++i) {
        if (i == 1 && node.has_test()) {
            text += fmt::format(" {}", kConditions[static_cast<size_t>(node.condition)]);
        } else if (i > 0) {
            text += ',';
        }
        text += " " + name_of(*node.inputs[i]);
    }
    return text;
}

std::string describe(const Snapshot& exit) {
    std::string text = "  exits to";
    for (const FrameSnapshot& frame : exit.point.frames)
        text += fmt::format(" {}@{}", frame.function->full_name(), frame.position);
    for (const Restored<Node*>& value : exit.values) {
        if (value.holder != Restored<Node*>::kNone || value.payload->is_constant()) continue;
        text += fmt::format(" {}={}", value.slot, name_of(*value.payload));
    }
    return text;
}

}  // namespace

std::string print(const Graph& graph) {
    std::string text;
    for (const Block* block : graph.order) {
        text += fmt::format("b{}:{}\n", block->id, block->loop_end ? " loop" : "");
        for (const Node* node = block->first; node; node = node->next) {
            const bool has_width = node->is(Opcode::Load) || node->is(Opcode::Store) || node->is(Opcode::Phi);
            text += fmt::format("    {}{}{}{}", node->has_result() ? name_of(*node) + " = " : "",
                                kOpcodes[static_cast<size_t>(node->op)],
                                has_width ? kWidths[static_cast<size_t>(node->width)] : "", operands_of(*node));
            for (const Block* successor : block->successors) {
                if (successor && node == block->last) text += fmt::format(" -> b{}", successor->id);
            }
            text += (node->exit ? describe(*node->exit) : "") + "\n";
        }
    }
    return text;
}

}  // namespace tusk::jit
