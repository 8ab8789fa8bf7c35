// Runs of arguments that are variables or constants, passed by one handler.
#include "vm/fast/handler.h"

namespace tusk::vm::fast {
namespace {

Handler pass_one_by_one(Here here) { return select_variable({*here.frame->function, here.instruction(), *here.pc}); }

/// `c` is the callee's frame, if it has a say in how variables are passed. The first cell of the run has this handler.
template <bool kAsksCallee, From... kSources>
TUSK_INLINE Next pass_several(Here here) {
    if (kAsksCallee && unlikely(here.callee(here.pc->c).function->reference_arguments))
        return here.become(pass_one_by_one(here));
    Value* slot = &here.slot(here.pc->a);
    const auto pass = [&]<From kFrom>() __attribute__((always_inline)) {
        Value& source = here.read<kFrom>(here.pc->b);
        if (kFrom == From::Variable && unlikely(source.is_undefined())) return false;
        (slot++)->initialize(Here::take<kFrom>(source, 0));
        ++here.pc;
        return true;
    };
    return likely((pass.template operator()<kSources>() && ...)) ? here.go(here.pc) : here.generic();
}

bool passes_plainly(const Instruction& ins) {
    return (ins.op == Op::Move || ins.op == Op::PassVariable) && ins.a.is_temporary() &&
           (ins.b.is_variable() || ins.b.is_constant());
}

template <From... kSources>
Handler select_run(const Site& site, Operand callee) {
    constexpr size_t kLongestRun = 3;
    constexpr size_t kCount = sizeof...(kSources);
    if constexpr (kCount < kLongestRun) {
        const Instruction& next = (&site.ins)[kCount];
        if (passes_plainly(next) && next.a.index == site.ins.a.index + kCount) {
            if (next.op == Op::PassVariable) callee = next.c;
            return next.b.is_constant() ? select_run<kSources..., From::Constant>(site, callee)
                                        : select_run<kSources..., From::Variable>(site, callee);
        }
    }
    if constexpr (kCount >= 2) {
        if (!callee) return handler<pass_several<false, kSources...>>;
        site.cell.c = static_cast<int32_t>(site.function.body->slot_of(callee) * sizeof(Value));
        return handler<pass_several<true, kSources...>>;
    }
    return nullptr;
}

}  // namespace

Handler select_arguments(const Site& site) { return select_run<>(site, {}); }

}  // namespace tusk::vm::fast
