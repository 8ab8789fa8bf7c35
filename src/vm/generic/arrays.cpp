// Array literals and elements.
#include "runtime/dimensions.h"
#include "vm/generic/step.h"

namespace tusk::vm {
namespace {

/// The key operand, which `[]` does not have.
class KeyOperand {
public:
    explicit KeyOperand(const Step& step) : value_(step.take(step.ins.c)), exists_(step.ins.c) {}

    const Value* get() const { return exists_ ? &value_ : nullptr; }

private:
    Value value_;
    bool exists_;
};

Cell* fill(const Step& step, Arr array) {
    std::vector<Value> values;
    for (const Operand element : step.list(step.ins.b)) values.push_back(step.take(element));
    for (Value& value : values) array->fill(std::move(value));
    return step.give(std::move(array));
}

void warn_if_undefined(const Step& step, const Place& container) {
    if (container->is_undefined() && step.ins.b.is_variable()) step.warn_undefined(step.ins.b);
}

}  // namespace

Cell* generic::new_list(Step& step) { return fill(step, Array::make(step.list(step.ins.b).size())); }
Cell* generic::new_record(Step& step) {
    return fill(step, Array::make_like(step.body.constants[step.ins.c.index].as_array()));
}

Cell* generic::add_element(Step& step) {
    Value element = step.take_keeping_reference(step.ins.d);
    const KeyOperand key(step);
    Array& array = step.slot(step.ins.b).mutable_array();
    key.get() ? array.set(require_key(*key.get()), std::move(element))
              : static_cast<void>(array.append(std::move(element)));
    return step.next();
}

Cell* generic::spread_elements(Step& step) {
    const Value source = step.take(step.ins.d);
    Array& array = step.slot(step.ins.b).mutable_array();
    const auto add = [&](Key key, const Value& value) {
        key.is_int() ? static_cast<void>(array.append(value)) : array.set(key, value);
    };
    if (source.is_array()) {
        if (array.is_empty()) array.reserve(source.as_array().size() + 1);
        for (auto [key, value] : source.as_array()) add(key, value.as_element());
        return step.next();
    }
    if (step.function.is(FunctionFlag::ConstantExpression))
        throw_error("Only arrays can be unpacked in constant expressions");
    if (!source.is_object() || !is_traversable(source.as_object())) {
        throw_exception(source.is_object() ? "TypeError" : "Error",
                        "Only arrays and Traversables can be unpacked, {} given", value_name(source));
    }
    const Ref<Iteration> iteration = iterate(source.as_object());
    for (iteration->rewind(); iteration->valid(); iteration->next()) {
        const Value value = iteration->current();
        const Value key = iteration->key();
        if (!key.is_int() && !key.is_string()) throw_error("Keys must be of type int|string during array unpacking");
        add(require_key(key), value.deref());
    }
    return step.next();
}

Cell* generic::get_dimension(Step& step) {
    if (!step.ins.c) throw_error("Cannot use [] for reading");
    const Value container = step.take_b();
    if (container.is_object() && step.function.is(FunctionFlag::ConstantExpression))
        throw_error("Cannot use [] on objects in constant expression");
    return step.give(read_dimension(container, step.take(step.ins.c), step.ins.mode_as<Access>()));
}

Cell* generic::get_list_element(Step& step) {
    const Value container = step.take_b();
    return step.give(read_list_element(container, step.take(step.ins.c)));
}

Cell* generic::has_dimension(Step& step) {
    const Value container = step.take_b();
    return step.answer(tusk::has_dimension(container, step.take(step.ins.c), step.ins.mode_as<Presence>()));
}

Cell* generic::dimension_place(Step& step) {
    constexpr std::string_view kStringErrors[] = {"Cannot use string offset as an object",
                                                  "Cannot use string offset as an array",
                                                  "Cannot create references to/from string offsets"};
    const auto access = step.ins.mode_as<Access>();
    const Place container(step, step.ins.b);
    if (access != Access::Write) warn_if_undefined(step, container);
    const KeyOperand key(step);
    Value temporary;
    Value& element = tusk::dimension_place(*container, key.get(), access, temporary,
                                           kStringErrors[step.ins.d ? step.ins.d.index : 2]);
    if (&element == &temporary) return step.give(std::move(temporary));
    return step.give(container.is_last_owner() ? Value(Ref<Reference>(tusk::make_reference(element)))
                                               : Value::pointer(&element));
}

Cell* generic::set_dimension(Step& step) {
    Value replaced;  // it goes last
    const Place container(step, step.ins.b);
    const KeyOperand key(step);
    replaced = write_dimension(*container, key.get(), step.take(step.ins.d), step.stored());
    return step.next();
}

Cell* generic::update_dimension(Step& step) {
    const auto update = step.ins.mode_as<Update>();
    const Place container(step, step.ins.b);
    warn_if_undefined(step, container);
    const KeyOperand key(step);
    const Value operand = step.take(step.ins.d);
    if (container->deref().is_object() && !is_step(update)) {
        Value object = container->deref();
        const Value value =
            updated(update, read_dimension(object, key.get() ? *key.get() : Value()), operand, {}, false);
        write_dimension(object, key.get(), value);
        return step.give(value);
    }
    Value temporary;
    const std::string_view string_error = is_step(update) ? "Cannot increment/decrement string offsets"
                                                          : "Cannot use assign-op operators with string offsets";
    Value& element = tusk::dimension_place(*container, key.get(), Access::ReadWrite, temporary, string_error);
    check_pending();
    return step.give(update_place(step, element, operand));
}

Cell* generic::unset_dimension(Step& step) {
    const Place container(step, step.ins.b);
    warn_if_undefined(step, container);
    tusk::unset_dimension(*container, step.take(step.ins.c));
    return step.next();
}

}  // namespace tusk::vm
