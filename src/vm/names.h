// What the name in an instruction means, and for how long.
//
// An unqualified function or constant in a namespace means the global one if the namespace has none. For the rest of
// the request the instruction keeps to that, even if the namespace gains the name.
#pragma once

#include "bytecode/instruction.h"
#include "runtime/symbols.h"

namespace tusk::vm {

template <class T>
struct Meaning {
    /// Null if there is none.
    T* declared;
    /// It will be the same in later requests.
    bool lasts;
};

/// For a Function or Constant.
template <class T>
Meaning<T> meaning_of(const Instruction& instruction, const String& name);
/// The symbol that the instruction is likely to use in any request; null if requests have differed. Asking changes
/// nothing that a program can see.
template <class T>
Symbol<T>* likely_symbol(const Instruction& instruction, const String& name);

/// The symbol, if each request declares the function anew and the instruction means no other. Asking it at each run
/// costs less than binding the instruction again in each request.
Symbol<Function>* varying_function(const Instruction& instruction, const String& name);

inline Function* find_named_function(const Instruction& instruction, const String& name) {
    return meaning_of<Function>(instruction, name).declared;
}

}  // namespace tusk::vm
