#include "inspect/bytecode_dump.h"

#include <set>
#include <unordered_map>

namespace tusk::inspect {
namespace {

constexpr size_t kLongestString = 60;
constexpr size_t kMostElements = 16;
constexpr int kDeepestArray = 3;

// Each in the order of its enum.
constexpr std::string_view kAccesses[] = {"read", "quiet", "write", "read-write", "unset"};
constexpr std::string_view kPresences[] = {"isset", "not-empty", "exists"};
constexpr std::string_view kSteps[] = {"pre++", "pre--", "post++", "post--"};
constexpr std::string_view kTypes[] = {"undefined", "null",   "bool",  "bool",  "int",
                                       "float",     "string", "array", "object"};
constexpr std::string_view kResultUses[] = {"value", "reference", "argument", "void"};
constexpr std::string_view kIncludes[] = {"include", "include_once", "require", "require_once", "eval"};
constexpr std::string_view kRanges[] = {"catch", "finally", "in finally", "silence", "construction"};

std::string_view mode_name(const Instruction& instruction) {
    const size_t mode = instruction.mode;
    switch (mode_kind_of(instruction.op)) {
        case ModeKind::None: break;
        case ModeKind::Access: return kAccesses[mode];
        case ModeKind::Presence: return kPresences[mode];
        case ModeKind::Update:
            if (!is_step(instruction.mode_as<Update>())) return symbol_of(instruction.mode_as<BinaryOperator>());
            return kSteps[mode - static_cast<size_t>(Update::PreIncrement)];
        case ModeKind::Type: return kTypes[mode];
        case ModeKind::Result: return kResultUses[mode];
        case ModeKind::Intrinsic: return name_of(instruction.mode_as<Intrinsic>());
        case ModeKind::Include: return kIncludes[mode];
    }
    return {};
}

std::string array_text(const Array& array, int depth) {
    if (depth == kDeepestArray) return "[...]";
    const bool is_list = array.is_list();
    std::string text = "[";
    size_t count = 0;
    for (const auto [key, element] : array) {
        if (count > 0) text += ", ";
        if (count++ == kMostElements) return text + "...]";
        if (!is_list)
            text += (key.is_int() ? std::to_string(key.as_int()) : quote(key.as_string(), kLongestString)) + " => ";
        text += literal_text(element, depth + 1);
    }
    return text + ']';
}

std::string operand_text(const Body& body, Operand operand) {
    const uint32_t index = operand.index;
    switch (operand.kind) {
        case Operand::Kind::None: return "_";
        case Operand::Kind::Variable:
            return body.variables[index] ? fmt::format("${}", *body.variables[index]) : fmt::format("hidden{}", index);
        case Operand::Kind::Temporary: return fmt::format("t{}", index);
        case Operand::Kind::Held: return fmt::format("t{}?", index);
        case Operand::Kind::Constant: return literal_text(body.constants[index]);
        case Operand::Kind::This: return "$this";
        case Operand::Kind::Number: return fmt::format("#{}", index);
        case Operand::Kind::List: break;
    }
    std::string text = "(";
    for (size_t i = index; body.operand_lists[i]; ++i) {
        text.append(i > index ? ", " : "").append(operand_text(body, body.operand_lists[i]));
    }
    return text + ')';
}

std::string instruction_text(const Body& body, const Instruction& instruction) {
    std::string text = instruction.a ? operand_text(body, instruction.a) + " = " : "";
    if (instruction.negated) text += "not ";
    text += name_of(instruction.op);
    if (const std::string_view mode = mode_name(instruction); !mode.empty()) text += fmt::format("<{}>", mode);
    const Operand operands[] = {instruction.b, instruction.c, instruction.d};
    size_t count = std::size(operands);
    while (count > 0 && !operands[count - 1]) --count;
    for (size_t i = 0; i < count; ++i) text.append(i ? ", " : " ").append(operand_text(body, operands[i]));
    if (instruction.quiet) text += " quiet";
    if (instruction.target != Instruction::kNoTarget) text += fmt::format(" -> {}", instruction.target);
    return text;
}

std::vector<std::string> variable_names(const Body& body) {
    std::vector<std::string> names;
    for (uint32_t i = 0; i < body.variables.size(); ++i) names.push_back(operand_text(body, Operand::variable(i)));
    return names;
}

std::string range_text(const LiveRange& range) {
    return fmt::format("{} [{}, {}) t{}{}", kRanges[static_cast<size_t>(range.kind)], range.begin, range.end,
                       range.temporary,
                       range.target == Instruction::kNoTarget ? "" : fmt::format(" -> {}", range.target));
}

std::string as_text(const Contents::Code& code) {
    const Body& body = *code.body;
    std::string text = fmt::format("{} ({} slots)\n", code.title, body.frame_slots);
    if (!body.variables.empty()) {
        text += "  variables:";
        for (const std::string& name : variable_names(body)) text += ' ' + name;
        text += '\n';
    }
    uint32_t line = 0;
    for (size_t i = 0; i < body.code.size(); ++i) {
        const Instruction& instruction = body.code[i];
        const std::string label = instruction.line == line ? "" : fmt::format("line {}", instruction.line);
        text += fmt::format("  {:<10}{:>4}  {}\n", label, i, instruction_text(body, instruction));
        line = instruction.line;
    }
    for (const LiveRange& range : body.ranges) text += fmt::format("  {}\n", range_text(range));
    return text;
}

/// For each instruction, the innermost node that it was emitted for, or null.
using OriginTable = std::unordered_map<const Body*, std::vector<const CodeOrigin*>>;

OriginTable tabulate(std::span<const CodeOrigin> origins) {
    OriginTable table;
    for (const CodeOrigin& origin : origins) {
        std::vector<const CodeOrigin*>& row = table[origin.body];
        row.resize(origin.body->code.size());
        // Inner nodes come first, and each is passed in one step.
        for (size_t i = std::min<size_t>(origin.end_position, row.size()); i > origin.first_position;) {
            const CodeOrigin* inner = std::exchange(row[i - 1], row[i - 1] ? row[i - 1] : &origin);
            i = inner ? inner->first_position : i - 1;
        }
    }
    return table;
}

std::string as_json(const Contents::Code& code, std::span<const CodeOrigin* const> origins) {
    const Body& body = *code.body;
    const auto convert = [&](const Instruction& instruction) {
        const CodeOrigin* origin =
            origins.empty() ? nullptr : origins[static_cast<size_t>(&instruction - body.code.data())];
        return fmt::format(R"({{"op":"{}","text":{},"line":{},"source":{},"target":{}}})", name_of(instruction.op),
                           json_string(instruction_text(body, instruction)), instruction.line,
                           origin ? fmt::format("[{},{}]", origin->begin, origin->end) : "null",
                           instruction.target == Instruction::kNoTarget ? "null" : std::to_string(instruction.target));
    };
    const auto range_json = [](const LiveRange& range) { return json_string(range_text(range)); };
    return fmt::format("{{\"title\":{},\"slots\":{},\"variables\":{},\"ranges\":{},\"code\":\n {}}}",
                       json_string(code.title), body.frame_slots, json_array(variable_names(body), json_string, ""),
                       json_array(body.ranges, range_json, ""), json_array(body.code, convert, "\n  "));
}

std::vector<uint32_t> targets_of(const Body& body, const Instruction& instruction) {
    std::vector<uint32_t> targets;
    if (instruction.op == Op::Switch) {
        for (const Value& target : body.constants[instruction.c.index].as_array().values())
            targets.push_back(static_cast<uint32_t>(target.as_int()));
    }
    if (instruction.target != Instruction::kNoTarget) targets.push_back(instruction.target);
    return targets;
}

bool falls_through(Op op) { return op != Op::Jump && op != Op::Return && op != Op::Throw; }

std::string as_dot(const Contents::Code& code, size_t number) {
    const Body& body = *code.body;
    const auto size = static_cast<uint32_t>(body.code.size());
    std::set<uint32_t> starts{0, size};
    for (uint32_t i = 0; i < size; ++i) {
        const std::vector<uint32_t> targets = targets_of(body, body.code[i]);
        starts.insert(targets.begin(), targets.end());
        if (!targets.empty() || !falls_through(body.code[i].op)) starts.insert(i + 1);
    }
    for (const LiveRange& range : body.ranges) {
        if (range.target != Instruction::kNoTarget) starts.insert({range.begin, range.target});
    }

    std::string text = fmt::format("  subgraph cluster_{} {{\n    label=\"{}\"\n", number, dot_text(code.title));
    const auto add_edge = [&](uint32_t from, uint32_t to, std::string_view style) {
        text += fmt::format("    f{0}_{1} -> f{0}_{2}{3}\n", number, from, to, style);
    };
    for (auto start = starts.begin(); *start < size; ++start) {
        const uint32_t end = *std::next(start);
        std::string label;
        for (uint32_t i = *start; i < end; ++i)
            label += fmt::format("{:>3}  {}\n", i, instruction_text(body, body.code[i]));
        text += fmt::format("    f{}_{} [label=\"{}\"]\n", number, *start, dot_text(label, true));
        for (const uint32_t target : targets_of(body, body.code[end - 1])) add_edge(*start, target, " [color=blue]");
        if (end < size && falls_through(body.code[end - 1].op)) add_edge(*start, end, "");
    }
    for (const LiveRange& range : body.ranges) {
        if (range.target != Instruction::kNoTarget) add_edge(range.begin, range.target, " [style=dashed]");
    }
    return text + "  }\n";
}

}  // namespace

std::string literal_text(const Value& value, int depth) {
    if (value.is_bool()) return value.is_true() ? "true" : "false";
    if (value.is_int()) return std::to_string(value.as_int());
    if (value.is_float()) return fmt::format("{:#}", value.as_float());
    if (value.is_string()) return quote(value.as_string(), kLongestString);
    if (value.is_array()) return array_text(value.as_array(), depth);
    return value.is_null() ? "null" : "undefined";
}

std::string dump_bytecode(const Contents& contents, Format format, std::span<const CodeOrigin> origins) {
    if (format == Format::Json) {
        OriginTable table = tabulate(origins);
        return json_array(contents.functions, [&](const auto& code) { return as_json(code, table[code.body]); }) + '\n';
    }
    std::string text;
    for (size_t i = 0; i < contents.functions.size(); ++i) {
        const Contents::Code& code = contents.functions[i];
        text += format == Format::Dot ? as_dot(code, i) : (i ? "\n" : "") + as_text(code);
    }
    if (format == Format::Text) return text;
    return "digraph bytecode {\n  fontname=monospace\n  node [shape=box, fontname=monospace, fontsize=10]\n" + text +
           "}\n";
}

}  // namespace tusk::inspect
