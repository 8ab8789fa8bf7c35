#include "runtime/scope.h"

#include <algorithm>

#include "runtime/engine.h"

namespace tusk {

namespace {

struct GlobalSymbols : LastingState {
    NameTable<GlobalSymbol> by_name;
};

}  // namespace

GlobalSymbol& global_symbol(const String& name) {
    NameTable<GlobalSymbol>& symbols = state<GlobalSymbols>().by_name;
    if (GlobalSymbol* known = symbols.find(name)) return *known;
    GlobalSymbol& symbol = *engine().declarations.arena.make<GlobalSymbol>();
    symbol.key = const_cast<String*>(&name);
    symbols.set(*symbol.key, symbol);
    return symbol;
}

Value& bind_global(GlobalSymbol& symbol) {
    if (!symbol.declared) {
        symbol.declared = &Scope::global().bind(*symbol.key).place;
        engine().traces.globals.push_back(&symbol);
    }
    return **symbol.declared;
}

Scope& Scope::global() { return engine().globals->as<Scope>(); }

Scope& Scope::of(Frame& frame) {
    const uint32_t variable = frame.function->body->scope_variable;
    if (variable == Body::kNone) throw_error("Cannot call {}() dynamically", running_function_name());
    Value& holder = frame.variables()[variable];
    if (!holder.is_object()) {
        holder = make_internal<Scope>(false);
        holder.as_object().as<Scope>().locate(frame);
    }
    return holder.as_object().as<Scope>();
}

Value* Scope::find_in(Frame& frame, const String& name) {
    const Body& body = *frame.function->body;
    if (body.scope_variable == Body::kNone || frame.variables()[body.scope_variable].is_object() || !name.is_interned())
        return of(frame).find(name);
    const auto found = std::ranges::find(body.variables, &name);
    Value* place = frame.variables() + (found - body.variables.begin());
    return found != body.variables.end() && !place->is_undefined() ? place : nullptr;
}

Scope::Binding& Scope::bind(const String& name) {
    Value& position = index_->find_or_add(Key::name(name));
    if (position.is_null()) {
        position = bindings_.size();
        bindings_.emplace_back().name = name;
    }
    return bindings_[static_cast<size_t>(position.as_int())];
}

Value* Scope::find(const String& name) {
    const Value* position = index_->find(Key::name(name));
    Value* place = position ? bindings_[static_cast<size_t>(position->as_int())].place : nullptr;
    return place && !place->is_undefined() ? place : nullptr;
}

Arr Scope::to_array() const {
    Arr variables = Array::make(bindings_.size());
    for (const Binding& binding : bindings_) {
        if (!binding.place->is_undefined()) variables->add(Key::of(*binding.name), binding.place->as_element());
    }
    return variables;
}

void Scope::locate(Frame& frame) {
    Value* variable = frame.variables();
    for (const String* name : frame.function->body->variables) {
        if (name) bind(*name).place = variable;
        ++variable;
    }
}

void Scope::attach(Frame& script) {
    Value* variable = script.variables();
    for (const String* name : script.function->body->variables) {
        if (name) {
            Binding& binding = bind(*name);
            variable->initialize(std::move(*binding.place));
            moves_.push_back({&binding, std::exchange(binding.place, variable), variable});
        } else {
            variable->initialize(*this);
        }
        ++variable;
    }
}

// Scripts in different fibers may end in any order.
void Scope::detach(Frame& script) noexcept {
    const Value* first = script.variables();
    const Value* last = first + script.function->body->variables.size();
    const auto is_own = [&](const Move& move) { return move.to >= first && move.to < last; };
    for (auto move = moves_.begin(); move != moves_.end(); ++move) {
        if (!is_own(*move)) continue;
        if (move->binding->place == move->to) {
            move->from->initialize(std::move(*move->to));
            move->binding->place = move->from;
        } else {
            std::find_if(move, moves_.end(), [&](const Move& later) { return later.from == move->to; })->from =
                move->from;
        }
    }
    std::erase_if(moves_, is_own);
}

void Scope::trace(Tracer& tracer) const {
    for (const Binding& binding : bindings_) tracer(binding.own);
}

}  // namespace tusk
