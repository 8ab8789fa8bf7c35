// Brackets on SPL's containers, which are asked without writing out the frames.
#include <algorithm>

#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

/// These keep their elements where machine code never looks, and change nothing until they cannot fail any more.
struct Container {
    std::string_view class_name;
    /// Otherwise it calls the method.
    bool unsets_directly;
};
constexpr Container kContainers[] = {{"ArrayIterator", true},
                                     {"ArrayObject", true},
                                     {"SplDoublyLinkedList", false},
                                     {"SplFixedArray", false},
                                     {"SplObjectStorage", true}};

bool answers_directly(const Class& cls, const Instruction& instruction) {
    const MagicMethods& magic = cls.magic;
    if (!magic.offset_get) return false;
    for (const Function* method : {magic.offset_get, magic.offset_set, magic.offset_exists, magic.offset_unset}) {
        if (!method->native) return false;
    }
    const auto* found = std::ranges::find(kContainers, magic.offset_get->scope->name->view(), &Container::class_name);
    if (found == std::end(kContainers)) return false;
    switch (instruction.op) {
        case Op::GetDimension: return true;
        case Op::HasDimension: return instruction.mode_as<Presence>() == Presence::IsSet;
        case Op::SetDimension: return !instruction.a;
        case Op::UnsetDimension: return found->unsets_directly;
        default: return false;
    }
}

}  // namespace

bool Builder::build_container_access() {
    const Instruction& instruction = ins();
    const Class* cls = site().b.only_class();
    if (!cls || !answers_directly(*cls, instruction) || here_->function.is(FunctionFlag::ConstantExpression))
        return false;
    const bool is_set = instruction.op == Op::SetDimension;
    if (instruction.c ? !is_within(likely(c()), kInt | kString | kObject) : !is_set) return false;
    if (is_set && !is_within(likely(d()), kMixed)) return false;
    const bool writes = is_set || instruction.op == Op::UnsetDimension;
    const std::optional<Place> place = writes ? place_of(b()) : std::nullopt;
    if (writes ? !place : likely(b()) != kObject) return false;

    // Reading one may allocate another, so all are read twice.
    const auto read_key = [&] { return instruction.c ? read(c(), likely(c())) : make(Type::Undefined, constant(0)); };
    const auto read_value = [&] { return is_set ? read(d(), loosened(likely(d()))) : read_key(); };
    read_key();
    const Known value = read_value();
    const Known key = read_key();
    Known object = place ? load_from(*place, kObject) : read(b(), kObject);
    if (object.is_unallocated()) return false;
    require_class(object, *cls);

    if (instruction.op == Op::HasDimension) {
        answer(checked_answer(call(helpers::container_has, object.payload, word_of(key), key.tag)),
               {instruction.c, instruction.b});
        return true;
    }
    if (!writes) {
        const bool is_quiet = instruction.mode_as<Access>() == Access::Quiet;
        const Known element = result_in_scratch(
            call(helpers::read_container, in_scratch(0), object.payload, word_of(key), key.tag, constant(is_quiet)),
            kMixed);
        consume({instruction.c, instruction.b});
        give(element);
        return true;
    }
    require_result(
        is_set ? call(helpers::write_container, object.payload, word_of(key), key.tag, word_of(value), value.tag)
               : call(helpers::unset_in_container, object.payload, word_of(key), key.tag));
    clobber(Area::Counts);
    clobber(Area::Collector);
    state_.has_released = true;
    for (const Known& stored : {key, value}) {
        if (stored.is_this) note_root(stored);
    }
    consume({instruction.d, instruction.c, instruction.b});
    return true;
}

}  // namespace tusk::jit
