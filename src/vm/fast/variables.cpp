// Moves, references, and global, static and constant names.

#include "runtime/closure.h"
#include "runtime/scope.h"
#include "vm/fast/constants.h"
#include "vm/generic/step.h"

namespace tusk::vm::fast {
namespace {

template <From kFrom, bool kToTemporary>
TUSK_INLINE Next move(Here here) {
    Value& source = here.read<kFrom>(here.pc->b);
    if (kFrom == From::Variable && unlikely(source.is_undefined())) return here.generic();
    if (kFrom == From::Temporary && unlikely(source.is_reference())) return here.generic();
    Value value = Here::take<kFrom>(source, 0);
    if (!kToTemporary) return here.give(std::move(value));
    here.slot(here.pc->a).initialize(std::move(value));
    return here.next();
}

TUSK_INLINE Next free(Here here) {
    here.clear_temporary(here.slot(here.pc->a));
    return here.next();
}

TUSK_INLINE Next load_this(Here here) {
    Object& self = here.frame->self.as_object();
    note_escape(self);
    return here.give(self);
}

TUSK_INLINE Next require_this(Here here) { return likely(here.frame->this_object()) ? here.next() : here.generic(); }

TUSK_INLINE Next assign_variable(Here here) {
    Value& source = here.read<From::Any>(here.pc->d);
    Value& target = here.slot(here.pc->b);
    if (unlikely(source.is_undefined() || target.is_reference())) return here.generic();
    Value value = Here::take<From::Any>(source, here.pc->d);
    here.replace(target, value);
    return here.give(std::move(value));
}

template <From kFrom>
TUSK_INLINE Next share(Here here) {
    Value* place = &here.slot(here.pc->b);
    if (kFrom == From::Temporary && place->is_reference()) {
        here.slot(here.pc->a).initialize(std::move(*place));
        return here.next();
    }
    if (kFrom == From::Temporary && unlikely(!place->is_pointer())) return here.generic();
    if (kFrom == From::Temporary) place = place->as_pointer<Value>();
    if (!place->is_reference()) {
        if (unlikely(here.vm.collector.is_due())) return here.generic();
        here.save_pc();
        make_reference(*place);
    }
    here.slot(here.pc->a).initialize(*place);
    return here.next();
}

TUSK_INLINE Next bind_variable(Here here) {
    Value& source = here.slot(here.pc->d);
    if (unlikely(!source.is_reference())) return here.generic();
    here.replace(here.slot(here.pc->b), std::move(source));
    return here.next();
}

TUSK_INLINE Next unset_variable(Here here) {
    here.replace(here.slot(here.pc->b), Value::undefined());
    return here.next();
}

/// Whether the callee in frame `c` takes the argument by reference is the bit in `number`.
TUSK_INLINE Next pass_variable(Here here) {
    if (unlikely(here.callee(here.pc->c).function->reference_arguments & static_cast<uint64_t>(here.pc->number))) {
        return here.pass_to(handler<share<From::Variable>>);
    }
    return move<From::Variable, true>(here);
}

TUSK_INLINE Next share_global(Here here) {
    Value* const* place = static_cast<GlobalSymbol*>(here.pc->cache)->declared;
    if (unlikely(!place || !(*place)->is_reference())) return here.generic();
    here.replace(here.slot(here.pc->a), **place);
    return here.next();
}

/// `b` is the position among the function's static variables, or among a closure's variables.
template <bool kIsClosure>
TUSK_INLINE Next bind_static(Here here) {
    const std::span<const Value> statics = kIsClosure ? here.frame->closure.as_object().as<Closure>().variables()
                                                      : std::span(here.frame->function->statics);
    if (unlikely(statics.empty() || !statics[static_cast<size_t>(here.pc->b)].is_reference())) return here.generic();
    here.replace(here.slot(here.pc->a), statics[static_cast<size_t>(here.pc->b)]);
    return here.jump(here.pc->d);
}

Next resolve_constant(Here here) {
    here.save_pc();
    const auto [constant, lasts] =
        meaning_of<Constant>(here.instruction(), here.raw<From::Constant>(here.pc->b).as_string());
    if (!constant || constant->is_deprecated) return here.generic();
    return become_constant(here, constant->value, lasts);
}

}  // namespace

Handler select_variable(const Site& site) {
    const Instruction& ins = site.ins;
    if (ins.op == Op::RequireThis) return ins.quiet ? nullptr : handler<require_this>;
    if (ins.op == Op::BindReference) return ins.b.is_variable() && !ins.a ? handler<bind_variable> : nullptr;
    if (ins.op == Op::UnsetVariable) return ins.b.is_variable() ? handler<unset_variable> : nullptr;
    if (!ins.a) return nullptr;
    switch (ins.op) {
        case Op::Move:
            return pick<From::Variable, From::Temporary, From::Constant>(from(ins.b), [&]<From kFrom>() {
                return ins.a.is_temporary() ? replica<move<kFrom, true>>() : replica<move<kFrom, false>>();
            });
        case Op::Free: return handler<free>;
        case Op::LoadThis: return ins.quiet ? nullptr : handler<load_this>;
        case Op::Assign: site.cell.d |= mark_of(ins.d); return ins.b.is_variable() ? handler<assign_variable> : nullptr;
        case Op::MakeReference:
            return ins.c ? nullptr : pick<From::Variable, From::Temporary>(from(ins.b), []<From kFrom>() {
                return handler<share<kFrom>>;
            });
        case Op::PassVariable:
            site.cell.number = static_cast<int64_t>(uint64_t{1} << (ins.d.index % 64));
            return ins.d.index < 63 ? replica<pass_variable>() : nullptr;
        case Op::BindGlobal:
            site.cell.cache = &global_symbol(site.function.body->constants[ins.b.index].as_string());
            return handler<share_global>;
        case Op::BindStatic:
            if (!site.function.is(FunctionFlag::Closure)) return handler<bind_static<false>>;
            site.cell.b += static_cast<int32_t>(site.function.body->captures.size());
            return handler<bind_static<true>>;
        default: return handler<resolve_constant>;
    }
}

}  // namespace tusk::vm::fast
