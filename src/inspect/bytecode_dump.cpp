#include "inspect/bytecode_dump.h"

#include <unordered_set>

namespace tusk {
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

std::string quote(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text.substr(0, kLongestString)) {
        const auto byte = static_cast<unsigned char>(c);
        if (c == '\n') {
            quoted += "\\n";
        } else if (byte < ' ' || byte > '~') {
            quoted += fmt::format("\\x{:02x}", byte);
        } else {
            if (c == '"' || c == '\\') quoted += '\\';
            quoted += c;
        }
    }
    return quoted + (text.size() > kLongestString ? "\"..." : "\"");
}

std::string literal_text(const Value& value, int depth = 0);

std::string array_text(const Array& array, int depth) {
    if (depth == kDeepestArray) return "[...]";
    const bool is_list = array.is_list();
    std::string text = "[";
    size_t count = 0;
    for (const auto [key, element] : array) {
        if (count > 0) text += ", ";
        if (count++ == kMostElements) return text + "...]";
        if (!is_list) text += (key.is_int() ? std::to_string(key.as_int()) : quote(key.as_string())) + " => ";
        text += literal_text(element, depth + 1);
    }
    return text + ']';
}

std::string literal_text(const Value& value, int depth) {
    if (value.is_bool()) return value.is_true() ? "true" : "false";
    if (value.is_int()) return std::to_string(value.as_int());
    if (value.is_float()) return fmt::format("{:#}", value.as_float());
    if (value.is_string()) return quote(value.as_string());
    if (value.is_array()) return array_text(value.as_array(), depth);
    return value.is_null() ? "null" : "undefined";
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

class Dumper {
public:
    std::string dump(const Unit& unit) {
        add_function(unit.script, "script");
        for (const Unit::Hoisted& hoisted : unit.hoisted) {
            if (hoisted.function) add_named(*hoisted.function);
            if (hoisted.cls) add_class(*hoisted.cls);
        }
        return std::move(text_);
    }

private:
    void add_named(const Function& function) {
        add_function(&function, fmt::format("function {}", function.name->c_str()));
    }

    void add_class(const ClassDecl& cls) {
        const std::string_view name = cls.name->c_str();
        for (const ClassConstant& constant : cls.constants) {
            add_function(constant.initializer.code, fmt::format("value of {}::{}", name, *constant.name));
        }
        for (const Property& property : cls.properties) {
            add_function(property.default_value.code, fmt::format("default of {}::${}", name, *property.name));
            for (const Function* hook : {property.get_hook, property.set_hook}) {
                if (hook) add_function(hook, fmt::format("hook {}::{}", name, *hook->name));
            }
        }
        for (const Function* method : cls.methods)
            add_function(method, fmt::format("method {}::{}", name, *method->name));
    }

    void add_function(const Function* function, std::string_view title) {
        if (!function || !function->body || !seen_.insert(function).second) return;
        const Body& body = *function->body;
        add_body(body, title);
        for (const Parameter& parameter : function->parameters) {
            add_function(parameter.default_value.code, fmt::format("default of ${} in {}", *parameter.name, title));
        }
        for (const ConstantDecl& constant : body.constant_declarations) {
            add_function(constant.value.code, fmt::format("value of {}", *constant.name));
        }
        for (const Function* inner : body.functions) add_named(*inner);
        for (const ClassDecl* cls : body.classes) add_class(*cls);
    }

    void add_body(const Body& body, std::string_view title) {
        text_ += fmt::format("{}{} ({} slots)\n", text_.empty() ? "" : "\n", title, body.frame_slots);
        if (!body.variables.empty()) {
            text_ += "  variables:";
            for (uint32_t i = 0; i < body.variables.size(); ++i)
                text_ += ' ' + operand_text(body, Operand::variable(i));
            text_ += '\n';
        }
        uint32_t line = 0;
        for (size_t i = 0; i < body.code.size(); ++i) {
            const Instruction& instruction = body.code[i];
            const std::string label = instruction.line == line ? "" : fmt::format("line {}", instruction.line);
            text_ += fmt::format("  {:<10}{:>4}  {}\n", label, i, instruction_text(body, instruction));
            line = instruction.line;
        }
        for (const LiveRange& range : body.ranges) {
            text_ += fmt::format("  {} [{}, {}) t{}", kRanges[static_cast<size_t>(range.kind)], range.begin, range.end,
                                 range.temporary);
            text_ += range.target == Instruction::kNoTarget ? "\n" : fmt::format(" -> {}\n", range.target);
        }
    }

    std::string text_;
    std::unordered_set<const Function*> seen_;
};

}  // namespace

std::string dump_bytecode(const Unit& unit) { return Dumper().dump(unit); }

}  // namespace tusk
