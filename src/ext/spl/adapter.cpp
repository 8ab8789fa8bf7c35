#include "ext/spl/adapter.h"

namespace tusk::ext {

void Adapter::begin_construction() {
    if (!std::exchange(is_constructed_, true)) return;
    const Class* base = &cls();
    while (!base->is(ClassFlag::Builtin)) base = base->parent;
    throw_exception("BadMethodCallException", "{}::getIterator() must be called exactly once per instance",
                    *base->name);
}

void Adapter::wrap(Object& traversable) {
    Ref<Iteration> started = tusk::iterate(traversable);
    begin_construction();
    inner = traversable;
    iteration = std::move(started);
}

void Adapter::require_constructed() const {
    if (!is_constructed_) throw_error("The object is in an invalid state as the parent constructor was not called");
}

void Adapter::forget_element() {
    current.clear();
    key = Value();
}

void Adapter::rewind_inner() {
    require_constructed();
    forget_element();
    position = 0;
    if (const Ref<Iteration> held = iteration) held->rewind();
}

bool Adapter::fetch() {
    forget_element();
    const Ref<Iteration> held = iteration;
    if (!held || !held->valid()) return false;
    current = held->current();
    key = held->key();
    return true;
}

void Adapter::advance_inner() {
    require_constructed();
    if (const Ref<Iteration> held = iteration) held->next();
    ++position;
}

Value Adapter::call_inner(std::string_view method) {
    require_constructed();
    return call_method(*inner, method);
}

void Adapter::trace(Tracer& tracer) const {
    tracer(inner);
    tracer(iteration);
    tracer(current);
    tracer(key);
}

}  // namespace tusk::ext
