#include "bytecode/instruction.h"

namespace tusk {

std::string_view name_of(Op op) {
    static constexpr std::string_view kNames[] = {
#define INSTRUCTION(name, function, mode) #name,
#include "bytecode/instructions.def"
#undef INSTRUCTION
    };
    return kNames[static_cast<size_t>(op)];
}

ModeKind mode_kind_of(Op op) {
    static constexpr ModeKind kKinds[] = {
#define INSTRUCTION(name, function, mode) ModeKind::mode,
#include "bytecode/instructions.def"
#undef INSTRUCTION
    };
    return kKinds[static_cast<size_t>(op)];
}

std::string_view name_of(IncludeMode mode) {
    static constexpr std::string_view kNames[] = {"include", "include_once", "require", "require_once", "eval"};
    return kNames[static_cast<size_t>(mode)];
}

std::string_view name_of(Intrinsic intrinsic) {
    static constexpr std::string_view kNames[kIntrinsicCount] = {
        "strlen",           "count",     "ord",       "chr",      "abs",       "sqrt",
        "is_null",          "is_bool",   "is_int",    "is_float", "is_string", "is_array",
        "is_object",        "is_scalar", "get_class", "intdiv",   "min",       "max",
        "array_key_exists",
    };
    return kNames[static_cast<size_t>(intrinsic)];
}

}  // namespace tusk
