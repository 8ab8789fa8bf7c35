// What the compiler makes of a file.
#pragma once

#include "bytecode/instruction.h"
#include "runtime/class.h"
#include "runtime/errors.h"

namespace tusk {

template <class T>
struct Symbol;

/// `const NAME = ...;` outside a class.
struct ConstantDecl {
    String* name;
    Initializer value;
    Attributes attributes;
    bool is_deprecated = false;
};

/// The code of one function. Copies of a Function for other scopes share it.
struct Body {
    static constexpr uint32_t kNone = UINT32_MAX;

    /// A variable that a closure takes from the code that creates it. They follow its parameters, in this order.
    struct Capture {
        bool by_reference;
        /// By an arrow function, which says nothing if the variable is undefined.
        bool is_implicit;
    };
    struct StaticVariable {
        String* name;
        /// For Reflection before the statement has run: the initial value if it is a literal.
        Value literal;
    };

    /// Header, variables and temporaries.
    uint32_t frame_slots = 0;
    std::vector<Instruction> code;
    std::vector<Value> constants;
    std::vector<Operand> operand_lists;
    std::vector<LiveRange> ranges;
    /// Parameters first. The two hidden ones below have no name.
    std::vector<String*> variables;
    /// Holds the Scope, if the code reaches variables by name.
    uint32_t scope_variable = kNone;
    /// Points at the Generator, in a generator.
    uint32_t generator_variable = kNone;
    std::vector<Capture> captures;
    std::vector<StaticVariable> static_variables;

    // What instructions refer to by number.
    std::vector<Function*> functions;
    std::vector<ClassDecl*> classes;
    std::vector<ConstantDecl> constant_declarations;

    /// A new body that the engine owns.
    static Body& make();

    /// The number of a register among the slots of the frame.
    uint32_t slot_of(Operand operand) const;
};

/// A body that is still in the bytes of the code cache.
struct PackedBody {
    const char* bytes;
    /// Once some copy of its function has been called.
    const Body* unpacked = nullptr;
};

struct Unit {
    struct Diagnostic {
        Severity severity;
        std::string message;
        uint32_t line;
    };
    /// A top-level function or class, which exists before the script runs if it can.
    struct Hoisted {
        Function* function;
        ClassDecl* cls;
        /// That of the function, once it has been declared.
        Symbol<Function>* symbol = nullptr;
    };

    /// Null if compiling failed.
    Function* script = nullptr;
    std::vector<Hoisted> hoisted;
    /// Warnings and deprecations in order, and last the error if there was one.
    std::vector<Diagnostic> diagnostics;
    /// The class to throw the error as ("ParseError", "CompileError"); empty for a fatal error.
    std::string_view error_class;
    /// Of `__halt_compiler();`, or -1.
    int64_t halt_offset = -1;
    /// Those that the source names.
    std::vector<String*> superglobals;
    uint32_t anonymous_class_count = 0;
    /// The path is part of some name or literal, as by `__DIR__`.
    bool names_its_path = false;
};

}  // namespace tusk
