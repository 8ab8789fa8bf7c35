// What fast handlers are made of.
//
// A handler is written as an inline function from Here to Next, and `handler<function>` adds the tail call. It must
// return `here.generic()` before it has changed anything, and save the pc before whatever can throw or run PHP code.
#pragma once

#include "runtime/reference.h"
#include "vm/fast/selection.h"
#include "vm/interpreter.h"
#include "vm/linker.h"

#define TUSK_INLINE [[gnu::always_inline]] inline

namespace tusk::vm::fast {

struct Next {
    Handler handler;
    Frame* frame;
    Cell* pc;
};

/// Where an operand is. `Any` has the linker's marks in its offset, and costs a test.
enum class From : uint8_t { Variable, Temporary, Constant, This, Any };

inline From from(Operand operand) {
    if (operand.kind == Operand::Kind::This) return From::This;
    return operand.is_constant() ? From::Constant : (operand.is_temporary() ? From::Temporary : From::Variable);
}

/// What a test does with its answer. `Store` finds `Instruction::negated` in the low bit of `a`.
enum class Then : uint8_t { Store, JumpIf, JumpUnless };

inline Then then_of(const Site& site) {
    if (site.ins.target != Instruction::kNoTarget) return site.ins.negated ? Then::JumpUnless : Then::JumpIf;
    site.cell.a |= site.ins.negated;
    return Then::Store;
}

template <class T>
TUSK_INLINE T* offset_by(void* base, ptrdiff_t bytes) {
    return reinterpret_cast<T*>(static_cast<std::byte*>(base) + bytes);
}

TUSK_INLINE bool likely(bool condition) { return __builtin_expect(condition, true); }
TUSK_INLINE bool unlikely(bool condition) { return __builtin_expect(condition, false); }

struct Here {
    Frame* frame;
    Cell* pc;
    Engine& vm;
    /// Known at each exit after inlining, so that only paths that destroy something look for what is pending.
    bool has_run_code = false;

    TUSK_INLINE Value& slot(int32_t offset) const { return *offset_by<Value>(frame, offset); }
    TUSK_INLINE Frame& callee(int32_t offset) const { return *offset_by<Frame>(frame, offset); }

    /// The operand as it is stored: a variable may be undefined or a reference.
    template <From kFrom>
    TUSK_INLINE Value& raw(int32_t offset) const {
        if constexpr (kFrom == From::Any) {
            return *offset_by<Value>(offset & kConstantMark ? static_cast<void*>(pc) : frame,
                                     offset & ~(kConstantMark | kTemporaryMark));
        } else {
            return *offset_by<Value>(kFrom == From::Constant ? static_cast<void*>(pc) : frame, offset);
        }
    }
    /// The operand's value, which may be undefined.
    template <From kFrom>
    TUSK_INLINE Value& read(int32_t offset) const {
        Value& value = raw<kFrom>(offset);
        return (kFrom == From::Variable || kFrom == From::Any) && unlikely(value.is_reference())
                   ? value.as_reference().value
                   : value;
    }
    /// The same for the container of a write, for which a temporary holds an address. Null if it does not.
    template <From kFrom>
    TUSK_INLINE Value* place(int32_t offset) const {
        Value* value = &slot(offset);
        if (kFrom == From::This) return value;
        if (kFrom == From::Temporary && unlikely(!value->is_pointer())) return nullptr;
        if (kFrom == From::Temporary) value = value->as_pointer<Value>();
        return unlikely(value->is_reference()) ? &value->as_reference().value : value;
    }
    /// Owns `value`, which `read` gave for this operand.
    template <From kFrom>
    TUSK_INLINE static Value take(Value& value, int32_t offset) {
        if (kFrom == From::Constant) return Value::from_bits(value.payload(), value.tag());
        if (kFrom == From::Temporary || (kFrom == From::Any && (offset & kTemporaryMark))) return std::move(value);
        return value;
    }
    /// Releases the operand if it is a temporary.
    template <From kFrom>
    TUSK_INLINE void consume(int32_t offset) {
        if (kFrom == From::Temporary) clear_temporary(slot(offset));
        if (kFrom == From::Any && (offset & kTemporaryMark)) clear_temporary(slot(offset - kTemporaryMark));
    }

    /// A temporary only borrowed its count, so the collector need not hear of it.
    TUSK_INLINE void clear_temporary(Value& value) {
        const uint32_t tag = value.tag();
        if (!(tag & Value::kCounted)) return;
        value.forget();
        if (--value.counted()->refcount == 0) destroy(value.counted(), tag);
    }
    /// Releases a count that no place holds any more.
    TUSK_INLINE void drop(Counted* counted, uint32_t tag) {
        if (--counted->refcount == 0) {
            destroy(counted, tag);
        } else if ((tag & Value::kCollectable) && static_cast<Collectable*>(counted)->may_become_root()) {
            add_possible_root(static_cast<Collectable*>(counted));
        }
    }
    TUSK_INLINE void destroy(Counted* counted, uint32_t tag) {
        save_pc();
        Value::destroy_tagged(counted, tag);
        has_run_code = true;
    }

    /// For handlers that call nothing: gives `value`, which is inside the container operand `b`, unless that would
    /// destroy something or the value is not plainly there.
    template <From kContainer>
    TUSK_INLINE bool try_give_part(const Value& value) const {
        return try_give_part<kContainer>(value, slot(pc->b));
    }
    template <From kContainer>
    TUSK_INLINE bool try_give_part(const Value& value, Value& container) const {
        Value& destination = slot(pc->a);
        const uint32_t tag = value.tag();
        const uint64_t payload = value.payload();
        const bool owns_container = kContainer == From::Temporary && container.is_counted();
        if (unlikely(static_cast<uint8_t>(tag - 1) >= static_cast<uint8_t>(Type::Resource)))
            return false;  // undefined or a reference
        if (owns_container && unlikely(container.counted()->is_unique())) return false;
        if (kContainer == From::Temporary ? unlikely(&destination != &container && destination.is_counted())
                                          : unlikely(destination.is_counted()))
            return false;
        if (owns_container) {
            --container.counted()->refcount;
            container.forget();
        }
        if (tag & Value::kCounted) value.counted()->retain();
        destination.initialize(Value::from_bits(payload, tag));
        return true;
    }

    /// Replaces what is in a place that holds no reference.
    TUSK_INLINE void replace(Value& place, Value value) {
        const uint32_t tag = place.tag();
        Counted* old = place.counted();
        place.initialize(std::move(value));
        if (tag & Value::kCounted) drop(old, tag);
    }
    /// `$place = $value`
    TUSK_INLINE void assign(Value& place, Value value) {
        if (likely(!place.is_counted())) return place.initialize(std::move(value));
        if (unlikely(place.is_reference() && place.as_reference().type_sources)) {
            save_pc();
            tusk::assign(place.as_reference(), std::move(value));
            has_run_code = true;
        } else {
            replace(place.deref(), std::move(value));
        }
    }

    TUSK_INLINE void save_pc() const { frame->pc = pc; }
    const Instruction& instruction() const {
        return frame->function->body->code[static_cast<size_t>(pc - frame->function->entry)];
    }
    const Value& constant(Operand operand) const { return frame->function->body->constants[operand.index]; }
    Class* scope() const { return frame->function->scope; }

    /// The destructor of an operand may have, and then the result is not stored.
    TUSK_INLINE bool has_thrown() const { return has_run_code && unlikely(vm.pending != Pending::Nothing); }
    TUSK_INLINE Next go(Cell* to) const {
        if (has_thrown()) return {handle_pending, frame, pc};
        return {to->handler, frame, to};
    }
    TUSK_INLINE Next next() const { return go(pc + 1); }
    TUSK_INLINE Next jump(int32_t offset) const {
        asm volatile("");  // a real branch: with a conditional move, the next instruction would wait for the test
        return go(offset_by<Cell>(pc, offset));
    }
    TUSK_INLINE Next give(Value result) {
        if (!has_thrown()) assign(slot(pc->a), std::move(result));
        return next();
    }
    template <Then kThen>
    TUSK_INLINE Next answer(bool truth) {
        if constexpr (kThen == Then::Store) {
            if (!has_thrown()) assign(slot(pc->a & ~1), truth != (pc->a & 1));
            return next();
        } else {
            return truth == (kThen == Then::JumpIf) ? jump(pc->a) : next();
        }
    }
    /// Goes on at what out-of-line code returned, in whichever frame is now running.
    TUSK_INLINE Next resume_at(Cell* to) const {
        return {unlikely(vm.pending != Pending::Nothing) ? handle_pending : to->handler, vm.frame, to};
    }

    /// Leaves this instruction to another handler.
    TUSK_INLINE Next pass_to(Handler other) const { return {other, frame, pc}; }
    TUSK_INLINE Next generic() const { return pass_to(run_generic); }
    /// The same, from now on.
    TUSK_INLINE Next become(Handler other) const { return pass_to(pc->handler = other); }
    /// The same for a handler that counts on what a name means. Unless that lasts, the next request starts afresh.
    Next become(Handler other, bool lasts) const {
        if (!lasts) bind_for_request();
        return become(other);
    }
    void bind_for_request() const {
        if (vm.is_renewed) vm.traces.cells.push_back({frame->function, pc, pc->handler});
    }
};

using HandlerBody = Next (*)(Here);

template <HandlerBody kBody, int kCopy = 0>
[[gnu::noinline, gnu::aligned(64)]] TUSK_HANDLER_ABI void handler(Frame* frame, Cell* pc, Engine& vm) {
    const Next next = kBody(Here{frame, pc, vm});
    [[clang::musttail]] return next.handler(next.frame, next.pc, vm);
}

/// One of several copies of a short and common handler, in turn. A processor predicts the next handler, and which
/// store a load depends on, by code address, so instructions near each other run faster on copies of their own.
template <HandlerBody kBody>
Handler replica() {
    constexpr Handler kCopies[] = {handler<kBody>, handler<kBody, 1>, handler<kBody, 2>, handler<kBody, 3>};
    // Machine code takes the tight loops over, and other code gains more from a small interpreter.
    if (engine().optimizer.on_hot) return kCopies[0];
    auto& turns = engine().replica_turns;
    return kCopies[turns[reinterpret_cast<uintptr_t>(kCopies[0]) / 16 % turns.size()]++ % std::size(kCopies)];
}

/// Calls `make` with the one of `kChoices` that equals `value`, as a template argument; null if none does.
template <auto... kChoices, class T, class Make>
Handler pick(T value, Make make) {
    Handler chosen = nullptr;
    static_cast<void>(((value == kChoices && (chosen = make.template operator()<kChoices>(), true)) || ...));
    return chosen;
}

template <class Make>
Handler pick_then(const Site& site, Make make) {
    if (!site.ins.a && site.ins.target == Instruction::kNoTarget) return nullptr;
    return pick<Then::Store, Then::JumpIf, Then::JumpUnless>(then_of(site), make);
}

/// For compound assignments. The rarer ones share a handler, which reads the operator from the bytecode.
constexpr auto kAnyUpdate = static_cast<Update>(0xff);

template <class Make>
Handler pick_update(const Site& site, Make make) {
    using enum BinaryOperator;
    auto update = site.ins.mode_as<Update>();
    if (!site.ins.a && is_postfix(update)) update = is_increment(update) ? Update::PreIncrement : Update::PreDecrement;
    const Handler own = pick<update_with(Add), update_with(Subtract), update_with(Concat), Update::PreIncrement,
                             Update::PreDecrement, Update::PostIncrement>(update, make);
    return own ? own : make.template operator()<kAnyUpdate>();
}

}  // namespace tusk::vm::fast
