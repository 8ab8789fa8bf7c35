#include "vm/names.h"

#include "runtime/engine.h"

namespace tusk::vm {
namespace {

/// The instructions that have passed over a name which some request has declared. The next may choose otherwise.
struct Fallbacks : ExtensionState {
    ~Fallbacks() override {
        for (const Instruction* instruction : taken) instruction->has_fallen_back = false;
    }

    std::vector<const Instruction*> taken;
};

template <class T>
Symbol<T>& fallback_of(Symbol<T>& own, const String& name) {
    if (!own.fallback) own.fallback = &symbol_of<T>(intern(name.view().substr(name.view().rfind('\\') + 1)));
    return own.fallback->declared || !own.fallback->builtin ? *own.fallback : symbol_of<T>(*own.fallback->key);
}

}  // namespace

template <class T>
Meaning<T> meaning_of(const Instruction& instruction, const String& name) {
    Symbol<T>& own = symbol_of<T>(name);
    if (!instruction.falls_back || (own.declared && !instruction.has_fallen_back)) return {own.declared, own.lasts};
    const Symbol<T>& global = fallback_of(own, name);
    if (global.declared && !instruction.has_fallen_back) {
        instruction.has_fallen_back = true;
        if (own.latest) state<Fallbacks>().taken.push_back(&instruction);
    }
    return {global.declared, global.lasts && !own.latest};
}

template <class T>
Symbol<T>* likely_symbol(const Instruction& instruction, const String& name) {
    Symbol<T>& own = symbol_of<T>(name);
    if (!instruction.falls_back) return &own;
    if (!own.latest) return &fallback_of(own, name);
    return own.fallback ? nullptr : &own;
}

Symbol<Function>* varying_function(const Instruction& instruction, const String& name) {
    if (!engine().is_renewed || instruction.falls_back) return nullptr;
    Symbol<Function>& symbol = symbol_of<Function>(name);
    return symbol.lasts ? nullptr : &symbol;
}

template Meaning<Function> meaning_of(const Instruction&, const String&);
template Meaning<Constant> meaning_of(const Instruction&, const String&);
template Symbol<Function>* likely_symbol(const Instruction&, const String&);
template Symbol<Constant>* likely_symbol(const Instruction&, const String&);

}  // namespace tusk::vm
