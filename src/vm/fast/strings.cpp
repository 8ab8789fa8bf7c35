// Concatenation of strings and integers.
#include "vm/arithmetic.h"
#include "vm/fast/handler.h"

namespace tusk::vm::fast {
namespace {

/// `$a .= $c`
TUSK_INLINE Next append_to_variable(Here here) {
    Value& target = here.read<From::Variable>(here.pc->a);
    const Value& right = here.read<From::Any>(here.pc->c);
    if (unlikely(!target.is_string() || !Piece::accepts(right))) return here.generic();
    here.save_pc();
    append(target, Piece(right).text());
    here.consume<From::Any>(here.pc->c);
    return here.next();
}

TUSK_INLINE Next concat(Here here) {
    Value& left = here.read<From::Any>(here.pc->b);
    const Value& right = here.read<From::Any>(here.pc->c);
    if (unlikely(!Piece::accepts(left) || !Piece::accepts(right))) return here.generic();
    here.save_pc();
    const Piece second(right);
    if ((here.pc->b & kTemporaryMark) && left.is_string() && left.as_string().is_unique()) {
        append(left, second.text());
        here.consume<From::Any>(here.pc->c);
        return here.give(std::move(left));
    }
    const Piece first(left);
    Str result = String::allocate(first.text().size() + second.text().size());
    copy_text(copy_text(result->data(), first.text()), second.text());
    here.consume<From::Any>(here.pc->b);
    here.consume<From::Any>(here.pc->c);
    return here.give(std::move(result));
}

TUSK_INLINE Next join(Here here) {
    const int32_t* parts = offset_by<int32_t>(here.pc, here.pc->b);
    size_t size = 0;
    for (const int32_t* part = parts; *part; ++part) {
        const Value& value = here.read<From::Any>(*part);
        if (unlikely(!Piece::accepts(value))) return here.generic();
        size += Piece::size_of(value);
    }
    here.save_pc();
    Str result = String::allocate(size);
    char* end = result->data();
    for (const int32_t* part = parts; *part; ++part) {
        end = copy_text(end, Piece(here.read<From::Any>(*part)).text());
        here.consume<From::Any>(*part);
    }
    return here.give(std::move(result));
}

}  // namespace

Handler select_string(const Site& site) {
    const Instruction& ins = site.ins;
    if (!ins.a) return nullptr;
    if (ins.op == Op::Join) return handler<join>;
    site.cell.b |= mark_of(ins.b);
    site.cell.c |= mark_of(ins.c);
    return ins.a == ins.b && ins.a.is_variable() ? handler<append_to_variable> : handler<concat>;
}

}  // namespace tusk::vm::fast
