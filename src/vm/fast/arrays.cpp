// Array literals and elements.
#include "runtime/dimensions.h"
#include "vm/fast/truth.h"
#include "vm/fast/update.h"

namespace tusk::vm::fast {
namespace {

/// The key operand, `c`. For Int the cell's `number` is the key; for Name `cache` is, and `c` its last position.
enum class KeyForm : uint8_t { Variable, Temporary, Int, Name, Append, Other };

KeyForm key_form_of(const Site& site) {
    const Operand key = site.ins.c;
    if (!key) return KeyForm::Append;
    if (!key.is_constant()) return key.is_temporary() ? KeyForm::Temporary : KeyForm::Variable;
    const Value& constant = site.constant(key);
    if (constant.is_int()) {
        site.cell.number = constant.as_int();
        return KeyForm::Int;
    }
    if (!constant.is_string() || Key::of(constant.as_string()).is_int()) return KeyForm::Other;
    site.cell.cache = &constant.as_string();
    site.cell.c = 0;
    return KeyForm::Name;
}

TUSK_INLINE const Value* element_at(const Array& array, uint64_t position) {
    return likely(position < array.end_position()) && likely(!array.slots()[position].is_undefined())
               ? &array.slots()[position]
               : nullptr;
}

[[gnu::noinline, gnu::flatten]] const Value* find_in_map(const Array& array, int64_t key) {
    return element_at(array, array.keys()->find(key));
}

[[gnu::noinline, gnu::flatten]] const Value* find_in_map(const Array& array, const String& key) {
    if (unlikely(Key::may_be_integer(key))) return array.find(Key::of(key));
    return array.keys() ? element_at(array, array.keys()->find(key)) : nullptr;
}

[[gnu::noinline]] const Value* find_and_remember(const Array& array, Cell& cell) {
    const Value* element = array.find(Key::name(*static_cast<const String*>(cell.cache)));
    if (element) cell.c = static_cast<int32_t>(array.position_of(element));
    return element;
}

template <KeyForm kForm>
class KeyOperand {
public:
    TUSK_INLINE explicit KeyOperand(const Here& here)
        : cell_(*here.pc), value_(kIsRegister ? &here.slot(cell_.c) : nullptr) {
        if (kForm == KeyForm::Variable && unlikely(!value_->is_int())) value_ = &value_->deref();
    }

    TUSK_INLINE bool is_int() const { return kForm == KeyForm::Int || (kIsRegister && likely(value_->is_int())); }
    TUSK_INLINE bool is_plain() const { return !kIsRegister || is_int() || value_->is_string(); }
    TUSK_INLINE int64_t as_int() const { return kIsRegister ? value_->as_int() : cell_.number; }

    /// The key of an object's element, which may be anything. Null where the generic instruction must look at it.
    TUSK_INLINE const Value* for_object() const {
        return kIsRegister && !value_->is_undefined() && !value_->is_reference() ? value_ : nullptr;
    }

    TUSK_INLINE const Value* find_in(const Array& array) const {
        if (kForm == KeyForm::Name) {
            const auto position = static_cast<uint32_t>(cell_.c);
            const bool is_there = array.has_name_at(position, *static_cast<const String*>(cell_.cache));
            return likely(is_there && !array.value_at(position).is_undefined()) ? &array.value_at(position)
                                                                                : find_and_remember(array, cell_);
        }
        if (!is_int()) return find_in_map(array, value_->as_string());
        return likely(!array.keys()) ? element_at(array, static_cast<uint64_t>(as_int()))
                                     : find_in_map(array, as_int());
    }

    /// The element to write to, made if it is missing.
    TUSK_INLINE Value& place_in(const Here& here, Array& array) const {
        if (kForm != KeyForm::Append) {
            if (const Value* element = find_in(array); likely(element)) return *const_cast<Value*>(element);
        }
        if (array.can_fill() && (kForm == KeyForm::Append || (is_int() && as_int() == array.end_position())))
            return array.fill({});
        here.save_pc();
        if (kForm == KeyForm::Append) return array.append({});
        if (kForm == KeyForm::Name) return array.add(Key::name(*static_cast<const String*>(cell_.cache)), {});
        return array.add(is_int() ? Key(as_int()) : Key::of(value_->as_string()), {});
    }

    TUSK_INLINE void consume(Here& here) const {
        if (kForm == KeyForm::Temporary) here.clear_temporary(*value_);
    }

private:
    static constexpr bool kIsRegister = kForm == KeyForm::Variable || kForm == KeyForm::Temporary;

    Cell& cell_;
    Value* value_;
};

TUSK_INLINE Array& separated(const Here& here, Value& container) {
    if (unlikely(!container.counted()->is_unique())) here.save_pc();
    return container.mutable_array();
}

// In `d` of a read.
constexpr int32_t kQuiet = 1;
constexpr int32_t kDestructures = 2;

template <From kFrom, KeyForm kForm>
TUSK_INLINE Next get_from_other(Here here) {
    const Value& container = here.read<kFrom>(here.pc->b);
    const KeyOperand<kForm> key(here);
    if (container.is_null() && key.is_plain() && (here.pc->d & kQuiet)) {
        key.consume(here);
        return here.give({});
    }
    if (kFrom == From::Variable && container.is_object() && key.for_object()) {
        here.save_pc();
        Value element =
            read_dimension(container, *key.for_object(), here.pc->d & kQuiet ? Access::Quiet : Access::Read);
        key.consume(here);
        here.has_run_code = true;
        return here.give(std::move(element));
    }
    if (!container.is_string() || !key.is_int() || static_cast<size_t>(key.as_int()) >= container.as_string().size() ||
        (here.pc->d & kDestructures)) {
        return here.generic();
    }
    const String& byte = String::character(container.as_string()[static_cast<size_t>(key.as_int())]);
    here.consume<kFrom>(here.pc->b);
    return here.give(Value::literal(byte));
}

template <From kFrom, KeyForm kForm>
TUSK_INLINE Next get(Here here) {
    const Value& container = here.read<kFrom>(here.pc->b);
    const KeyOperand<kForm> key(here);
    if (unlikely(!container.is_array() || !key.is_plain())) return here.pass_to(handler<get_from_other<kFrom, kForm>>);
    const Value* element = key.find_in(container.as_array());
    if (unlikely(!element && !(here.pc->d & kQuiet))) return here.generic();
    Value result = likely(element) ? element->deref() : Value();
    key.consume(here);
    here.consume<kFrom>(here.pc->b);
    return here.give(std::move(result));
}

/// `get` from a temporary that holds no count.
template <KeyForm kForm>
TUSK_INLINE Next get_borrowed(Here here) {
    return here.slot(here.pc->b).is_array() ? get<From::Temporary, kForm>(here)
                                            : get_from_other<From::Temporary, kForm>(here);
}

/// The element of a list for an int key, or null.
template <KeyForm kForm>
TUSK_INLINE Value* list_element(const Here& here, const Value& container) {
    const Value& key = here.slot(here.pc->c);
    if (unlikely(!container.is_array()) || (kForm != KeyForm::Int && unlikely(!key.is_int()))) return nullptr;
    const Array& array = container.as_array();
    const auto index = kForm == KeyForm::Int ? static_cast<uint64_t>(here.pc->number) : key.payload();
    if (unlikely(array.keys()) || unlikely(index >= array.end_position())) return nullptr;
    const Value* element = &array.slots()[index];
    __builtin_assume(element != nullptr);
    return const_cast<Value*>(element);
}

/// Reading a list calls nothing, which keeps this handler short. An instruction that meets more becomes `get`.
template <From kFrom, KeyForm kForm>
TUSK_INLINE Next get_from_list(Here here) {
    const Value* element = list_element<kForm>(here, here.read<kFrom>(here.pc->b));
    if (unlikely(!element)) return here.become(handler<get<kFrom, kForm>>);
    return likely(here.try_give_part<kFrom>(*element)) ? here.next() : here.pass_to(handler<get<kFrom, kForm>>);
}

/// `$grid[$i][$j]` in one step, which never counts the row.
template <KeyForm kRow, KeyForm kColumn>
TUSK_INLINE Next get_from_grid(Here here) {
    const Here second{here.frame, here.pc + 1, here.vm};
    const Value* row = list_element<kRow>(here, here.read<From::Variable>(here.pc->b));
    const Value* element = likely(row) ? list_element<kColumn>(second, *row) : nullptr;
    if (unlikely(!element)) return here.become(handler<get_from_list<From::Variable, kRow>>);
    return likely(second.try_give_part<From::Variable>(*element)) ? second.next()
                                                                  : here.pass_to(handler<get<From::Variable, kRow>>);
}

/// Likewise for a field of a record that is where it was last time.
template <From kFrom>
TUSK_INLINE Next get_from_record(Here here) {
    const Value& container = here.read<kFrom>(here.pc->b);
    const auto position = static_cast<uint32_t>(here.pc->c);
    const bool is_there = likely(container.is_array()) && likely(container.as_array().has_name_at(
                                                              position, *static_cast<const String*>(here.pc->cache)));
    if (is_there && likely(here.try_give_part<kFrom>(container.as_array().value_at(position)))) return here.next();
    return here.pass_to(handler<get<kFrom, KeyForm::Name>>);
}

/// `d` is set for `empty`.
template <From kFrom, KeyForm kForm, Then kThen>
TUSK_INLINE Next has(Here here) {
    const Value& container = here.read<kFrom>(here.pc->b);
    const KeyOperand<kForm> key(here);
    bool truth = false;
    if (likely(container.is_array() && key.is_plain())) {
        if (unlikely(!try_presence(key.find_in(container.as_array()), here.pc->d, truth))) return here.generic();
    } else if (container.is_string() && key.is_int() && key.as_int() >= 0 && !here.pc->d) {
        truth = static_cast<size_t>(key.as_int()) < container.as_string().size();
    } else if (!container.is_null_or_undefined() || !key.is_plain()) {
        return here.generic();
    }
    key.consume(here);
    here.consume<kFrom>(here.pc->b);
    return here.answer<kThen>(truth);
}

/// Null unless the container is an array, or a null that may simply become one.
template <From kFrom>
TUSK_INLINE Value* array_to_write(const Here& here) {
    Value* container = here.place<kFrom>(here.pc->b);
    if (likely(container && container->is_array())) return container;
    const Value& stored = kFrom == From::Temporary && container ? *here.slot(here.pc->b).template as_pointer<Value>()
                                                                : here.slot(here.pc->b);
    if (!container || !stored.is_null_or_undefined()) return nullptr;
    container->initialize(Array::make());
    return container;
}

template <KeyForm kForm>
TUSK_INLINE Next set_in_object(Here here) {
    const KeyOperand<kForm> key(here);
    Value& source = here.read<From::Any>(here.pc->d);
    Value& container = here.read<From::Variable>(here.pc->b);
    if (!container.is_object() || !key.for_object() || source.is_undefined()) return here.generic();
    here.save_pc();
    write_dimension(container, key.for_object(), Here::take<From::Any>(source, here.pc->d));
    key.consume(here);
    here.has_run_code = true;
    return here.next();
}

template <From kFrom, KeyForm kForm>
TUSK_INLINE Next set(Here here) {
    const KeyOperand<kForm> key(here);
    Value& source = here.read<From::Any>(here.pc->d);
    Value* container = likely(key.is_plain() && !source.is_undefined()) ? array_to_write<kFrom>(here) : nullptr;
    if (unlikely(!container))
        return kFrom == From::Variable ? here.pass_to(handler<set_in_object<kForm>>) : here.generic();
    Value value = Here::take<From::Any>(source, here.pc->d);
    Value& element = key.place_in(here, separated(here, *container));
    key.consume(here);
    here.assign(element, std::move(value));
    return here.next();
}

/// Likewise for replacing an element that holds no count.
template <From kFrom, KeyForm kForm>
TUSK_INLINE Next set_in_list(Here here) {
    const Value* container = here.place<kFrom>(here.pc->b);
    Value* element = likely(container) ? list_element<kForm>(here, *container) : nullptr;
    const Value& value = here.raw<From::Any>(here.pc->d);
    if (unlikely(!element) || unlikely(!container->counted()->is_unique()) ||
        unlikely((element->tag() | value.tag()) & Value::kCounted) || unlikely(element->is_undefined()) ||
        unlikely(value.is_undefined())) {
        return here.pass_to(handler<set<kFrom, kForm>>);
    }
    element->initialize(Value::from_bits(value.payload(), value.tag()));
    return here.next();
}

/// `d` is set if a missing element may be made without a warning.
template <From kFrom, KeyForm kForm>
TUSK_INLINE Next place(Here here) {
    const KeyOperand<kForm> key(here);
    if (unlikely(!key.is_plain())) return here.generic();
    Value* container = here.pc->d ? array_to_write<kFrom>(here) : here.place<kFrom>(here.pc->b);
    if (unlikely(!container || !container->is_array())) return here.generic();
    Array& array = separated(here, *container);
    const Value* element = here.pc->d || kForm == KeyForm::Append ? &key.place_in(here, array) : key.find_in(array);
    if (unlikely(!element)) return here.generic();
    key.consume(here);
    here.slot(here.pc->a).initialize(Value::pointer(element));
    return here.next();
}

template <From kFrom, KeyForm kForm, Update kUpdate>
TUSK_INLINE Next update(Here here) {
    const KeyOperand<kForm> key(here);
    Value* container = here.place<kFrom>(here.pc->b);
    if (unlikely(!container || !container->is_array() || !key.is_plain())) return here.generic();
    const Value* element = key.find_in(separated(here, *container));
    if (unlikely(!element)) return here.generic();
    const Next next = update_in_place<kUpdate>(here, const_cast<Value*>(element)->deref());
    if (next.pc != here.pc) key.consume(here);
    return next;
}

template <From kFrom, KeyForm kForm>
TUSK_INLINE Next unset(Here here) {
    const KeyOperand<kForm> key(here);
    Value* container = here.place<kFrom>(here.pc->b);
    if (unlikely(!container || !container->is_array() || !key.is_plain())) return here.generic();
    if (const Value* element = key.find_in(container->as_array())) {
        const uint32_t position = container->as_array().position_of(element);
        here.save_pc();
        container->mutable_array().take_at(position);
        here.has_run_code = true;
    }
    key.consume(here);
    return here.next();
}

/// Replacing a counted value, and adding a reference, are left to the generic form.
template <KeyForm kForm>
TUSK_INLINE Next add_element(Here here) {
    const KeyOperand<kForm> key(here);
    Value& source = here.raw<From::Any>(here.pc->d);
    if (unlikely(!key.is_plain() || source.is_undefined() || source.is_reference())) return here.generic();
    Array& array = separated(here, here.slot(here.pc->b));
    // If there is no next index, the value must go before the array does.
    if (kForm == KeyForm::Append && unlikely(array.next_index() == INT64_MAX)) return here.generic();
    Value& element = key.place_in(here, array);
    if (unlikely(element.is_counted())) return here.generic();
    element.initialize(Here::take<From::Any>(source, here.pc->d));
    key.consume(here);
    return here.next();
}

/// `d` is the number of elements.
template <bool kIsRecord>
TUSK_INLINE Next make_literal(Here here) {
    const int32_t* items = offset_by<int32_t>(here.pc, here.pc->b);
    const int32_t* end = items + here.pc->d;
    for (const int32_t* item = items; item != end; ++item) {
        if (unlikely(here.raw<From::Any>(*item).is_undefined())) return here.generic();
    }
    here.save_pc();
    Arr array = kIsRecord ? Array::make_like(here.raw<From::Constant>(here.pc->c).as_array())
                          : Array::make(here.pc->d ? here.pc->d : 4);
    for (const int32_t* item = items; item != end; ++item)
        array->fill(Here::take<From::Any>(here.read<From::Any>(*item), *item));
    return here.give(std::move(array));
}

/// `$this->items[...]` in one step: the instruction that fetches the property, with its offset in `c`, and then the
/// next. A read only borrows the container, unless it has to leave its work to another handler.
template <HandlerBody kSecond, bool kWrites>
TUSK_INLINE Next in_own_property(Here here) {
    Object& self = here.frame->self.as_object();
    Value& property = *offset_by<Value>(&self, here.pc->c);
    const Value& container = property.deref();
    if (unlikely(self.flags.has(ObjectFlag::Hooked)) ||
        unlikely(kWrites ? !container.is_array() : container.is_undefined()))
        return here.generic();
    Value& temporary = here.slot(here.pc->a);
    temporary.initialize(kWrites ? Value::pointer(&property)
                                 : Value::from_bits(container.payload(), static_cast<uint32_t>(container.type())));
    ++here.pc;
    const Next next = kSecond(here);
    if (!kWrites && next.pc == here.pc && next.handler != handle_pending) temporary.initialize(container);
    return next;
}

template <From... kContainers, class Make>
Handler pick_container_and_key(const Site& site, Make make) {
    return pick<kContainers...>(from(site.ins.b), [&]<From kFrom>() {
        return pick<KeyForm::Variable, KeyForm::Temporary, KeyForm::Int, KeyForm::Name>(
            key_form_of(site), [&]<KeyForm kForm>() { return make.template operator()<kFrom, kForm>(); });
    });
}

template <class Make>
Handler pick_for_write(const Site& site, Make make) {
    if (site.ins.c) return pick_container_and_key<From::Variable, From::Temporary>(site, make);
    return pick<From::Variable, From::Temporary>(
        from(site.ins.b), [&]<From kFrom>() { return make.template operator()<kFrom, KeyForm::Append>(); });
}

/// Null unless the next instruction indexes what this one reads from a variable.
Handler select_grid(const Site& site) {
    const Instruction& second = (&site.ins)[1];
    if (!site.ins.b.is_variable() || second.op != Op::GetDimension || second.b != site.ins.a ||
        !second.b.is_temporary())
        return nullptr;
    Cell unused{};
    return pick<KeyForm::Variable, KeyForm::Temporary, KeyForm::Int>(key_form_of(site), [&]<KeyForm kRow>() {
        return pick<KeyForm::Variable, KeyForm::Temporary, KeyForm::Int>(
            key_form_of({site.function, second, unused}),
            []<KeyForm kColumn>() { return handler<get_from_grid<kRow, kColumn>>; });
    });
}

}  // namespace

Handler select_element_of_own_property(const Site& site) {
    using enum From;
    const Instruction& ins = (&site.ins)[1];
    if (!site.ins.a.is_temporary() || ins.b != site.ins.a) return nullptr;
    Cell unused{};
    const Site second{site.function, ins, unused};
    switch (ins.op) {
        case Op::GetDimension:
            return pick_container_and_key<Temporary>(second, []<From kFrom, KeyForm kForm>() {
                return replica<in_own_property<get_borrowed<kForm>, false>>();
            });
        case Op::HasDimension:
            return pick_container_and_key<Temporary>(second, [&]<From kFrom, KeyForm kForm>() {
                return pick_then(
                    second, []<Then kThen>() { return handler<in_own_property<has<kFrom, kForm, kThen>, false>>; });
            });
        case Op::SetDimension:
            if (ins.a || site.ins.op != Op::PropertyPlace) return nullptr;
            return pick_for_write(second, []<From kFrom, KeyForm kForm>() {
                return handler<in_own_property<set<Temporary, kForm>, true>>;
            });
        default: return nullptr;
    }
}

Handler select_array(const Site& site) {
    using enum From;
    const Instruction& ins = site.ins;
    Cell& cell = site.cell;
    switch (ins.op) {
        case Op::NewList:
        case Op::NewRecord:
            for (const Operand* item = &site.function.body->operand_lists[ins.b.index]; *item; ++item) ++cell.d;
            if (!ins.a) return nullptr;
            return ins.op == Op::NewRecord ? handler<make_literal<true>> : handler<make_literal<false>>;
        case Op::AddElement:
            cell.d |= mark_of(ins.d);
            return pick<KeyForm::Variable, KeyForm::Temporary, KeyForm::Int, KeyForm::Name, KeyForm::Append>(
                key_form_of(site), []<KeyForm kForm>() { return handler<add_element<kForm>>; });
        case Op::GetDimension:
        case Op::GetListElement:
            cell.d =
                ins.op == Op::GetListElement ? kDestructures : (ins.mode_as<Access>() == Access::Quiet ? kQuiet : 0);
            if (const Handler both = select_grid(site)) return both;
            return pick_container_and_key<Variable, Temporary, Constant>(site, []<From kFrom, KeyForm kForm>() {
                return kForm == KeyForm::Name ? handler<get_from_record<kFrom>>
                                              : replica<get_from_list<kFrom, kForm>>();
            });
        case Op::HasDimension:
            cell.d = ins.mode_as<Presence>() == Presence::NotEmpty;
            return pick_container_and_key<Variable, Temporary, Constant>(site, [&]<From kFrom, KeyForm kForm>() {
                return pick_then(site, []<Then kThen>() { return handler<has<kFrom, kForm, kThen>>; });
            });
        case Op::SetDimension:
            cell.d |= mark_of(ins.d);
            return ins.a ? nullptr : pick_for_write(site, []<From kFrom, KeyForm kForm>() {
                return kForm >= KeyForm::Name ? handler<set<kFrom, kForm>> : replica<set_in_list<kFrom, kForm>>();
            });
        case Op::DimensionPlace:
            cell.d = ins.mode_as<Access>() == Access::Write;
            return pick_for_write(site, []<From kFrom, KeyForm kForm>() { return handler<place<kFrom, kForm>>; });
        case Op::UpdateDimension:
            cell.d |= mark_of(ins.d);
            // The result may be stored where the key was.
            if (ins.a && ins.a == ins.c) return nullptr;
            return pick_container_and_key<Variable, Temporary>(site, [&]<From kFrom, KeyForm kForm>() {
                return pick_update(site, []<Update kUpdate>() { return handler<update<kFrom, kForm, kUpdate>>; });
            });
        default:
            return pick_container_and_key<Variable, Temporary>(
                site, []<From kFrom, KeyForm kForm>() { return handler<unset<kFrom, kForm>>; });
    }
}

}  // namespace tusk::vm::fast
