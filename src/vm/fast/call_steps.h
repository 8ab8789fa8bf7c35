// The parts of a call that the interpreter and machine code both do in C++.
#pragma once

#include <algorithm>

#include "vm/fast/handler.h"

namespace tusk::vm::fast {

/// Templates take a number of arguments up to this, or else kAnyCount.
constexpr uint32_t kMostUnrolled = 4;
constexpr uint32_t kAnyCount = kMostUnrolled + 1;

/// Whether a call may have to warn.
inline bool is_reported(const Function& function) {
    return function.flags.has_any({FunctionFlag::Deprecated, FunctionFlag::NoDiscard});
}

/// A Call with at most kMostUnrolled arguments keeps its last callee in `cache`, and that one's entry in
/// `second_cache`. In a large program neither is in the processor's cache, and this way the second need not wait for
/// the first.
TUSK_INLINE Cell* entry_for_call(Cell& call, const Function& callee) {
    if (likely(call.cache == &callee)) return static_cast<Cell*>(call.second_cache);
    if (callee.entry || callee.native) {
        call.cache = const_cast<Function*>(&callee);
        call.second_cache = callee.entry;
    }
    return callee.entry;
}

TUSK_INLINE bool has_type_in(uint32_t mask, const Value& value) { return (mask >> (value.tag() % 32)) & 1; }

TUSK_INLINE bool has_likely_class(const TypeDecl& type, const Value& value, const Engine& vm) {
    if (!value.is_object()) return false;
    if (type.likely_class && value.as_object().instance_of(*type.likely_class)) return true;
    return (type.mask & TypeDecl::kCallable) && &value.as_object().cls() == vm.closure_class;
}

TUSK_INLINE bool passes(const Parameter& parameter, Value& argument, const Engine& vm) {
    if (likely(has_type_in(parameter.passing_types, argument))) return true;
    if (argument.is_int() && (parameter.passing_types & TypeDecl::kFloat)) {
        argument.initialize(static_cast<double>(argument.as_int()));
        return true;
    }
    if (!parameter.by_reference) return has_likely_class(parameter.type, argument, vm);
    return argument.is_reference() && parameter.type.allows(argument.deref().type());
}

/// Checks the arguments and adds the defaults, unless that needs the generic form. With `kCount`, the function
/// must have that many parameters at least.
template <uint32_t kCount = kAnyCount>
TUSK_INLINE bool complete_arguments(Frame& frame, const Engine& vm) {
    const Function& function = *frame.function;
    const Parameter* parameters = function.parameters.data();
    Value* arguments = frame.variables();
    const uint32_t count = kCount == kAnyCount ? frame.argument_count : kCount;
    const uint32_t passed = kCount == kAnyCount ? std::min(count, function.parameter_count) : kCount;
    for (uint32_t i = 0; i < passed; ++i) {
        if (unlikely(!passes(parameters[i], arguments[i], vm))) return false;
    }
    for (uint32_t i = passed; i < function.parameter_count; ++i) {
        // Those that hold no count can be written before it is certain that all can, and so can the last.
        const Value& cached = parameters[i].cached_default;
        if (unlikely(cached.is_undefined()) &&
            (!function.native || i < function.required_count || parameters[i].default_value.exists()))
            return false;
        if (unlikely(cached.is_counted())) {
            if (i + 1 < function.parameter_count) return false;
            cached.counted()->retain();
        }
        arguments[i].initialize(Value::from_bits(cached.payload(), cached.tag()));
    }
    for (uint32_t i = passed; i < count; ++i) {
        if (!function.is(FunctionFlag::Variadic) || !passes(parameters[passed], arguments[i], vm)) return false;
    }
    return true;
}

/// Releases the slots of a frame up to `end`, which is past `kCount` variables. Gives whether a destructor may have
/// run.
template <bool kAreTemporaries, uint32_t kCount = kAnyCount>
TUSK_INLINE bool release_slots(Frame& frame, Value* end, Engine& vm) {
    bool has_destroyed = false;
    const auto release = [&](Value& slot, bool is_borrowed = kAreTemporaries) __attribute__((always_inline)) {
        const uint32_t tag = slot.tag();
        if (!(tag & Value::kCounted)) return;
        slot.forget();
        if (--slot.counted()->refcount == 0) {
            frame.become_boundary(end);
            Value::destroy_tagged(slot.counted(), tag);
            has_destroyed = true;
        } else if (!is_borrowed && (tag & Value::kCollectable) && slot.collectable()->may_become_root()) {
            vm.collector.add_root(*slot.collectable());
        }
    };
    constexpr uint32_t kUnrolled = kCount % kAnyCount;
#pragma clang loop unroll(full)
    for (uint32_t i = 0; i != kUnrolled; ++i) release(frame.variables()[i]);
#pragma clang loop unroll(disable)
    for (Value* slot = frame.variables() + kUnrolled; slot != end; ++slot) release(*slot);
    if (unlikely(frame.extras.is_counted())) release(frame.extras);
    release(frame.self, true);
    release(frame.closure, true);
    return has_destroyed;
}

}  // namespace tusk::vm::fast
