// `foreach`. Its state is an array and the next position, or an Iteration and flags. A loop by value over a generator
// has, once it has started, the address of the generator in place of the flags.
#include "runtime/array_cursor.h"
#include "runtime/lazy_objects.h"
#include "vm/generator.h"
#include "vm/generic/step.h"

namespace tusk::vm {
namespace {

/// Over whichever array a reference holds as the loop goes on.
class ArrayByReference : public Iteration {
public:
    explicit ArrayByReference(Value reference) : reference_(std::move(reference)) {}

    void rewind() override { cursor_.move_to(reference_.deref().mutable_array(), 0); }
    void next() override {}
    bool valid() override {
        Value& subject = reference_.deref();
        if (!subject.is_array()) {
            if (!subject.is_object())
                warning("foreach() argument must be of type array|object, {} given", value_name(subject));
            return false;
        }
        uint32_t position = cursor_.position_in(subject.as_array());
        Array& array = subject.mutable_array();
        position = array.skip_holes(position);
        if (position >= array.end_position()) return false;
        cursor_.move_to(array, position + 1);
        key_ = array.key_at(position).to_value();
        element_ = Ref<Reference>(make_reference(array.mutable_at(position)));
        return true;
    }
    Value current() override { return std::move(element_); }
    Value key() override { return std::move(key_); }
    void trace(Tracer& tracer) const override { tracer(reference_); }

private:
    Value reference_;
    ArrayCursor cursor_;
    Value key_;
    Value element_;
};

/// Over the visible properties of an object, as they are when the loop reaches them.
class PropertyIteration : public Iteration {
public:
    PropertyIteration(Object& object, const Class* scope, bool by_reference)
        : object_(object), scope_(scope), by_reference_(by_reference), declared_(listed_properties(object.cls())) {}

    void rewind() override {
        if (!object_->flags.has(ObjectFlag::Hooked)) object_ = initialized(*object_);
        if (is_lazy(*object_)) initialize_lazy(*object_);
    }
    void next() override {}
    bool valid() override {
        while (next_declared_ < declared_.size()) {
            if (try_declared(*declared_[next_declared_++])) return true;
        }
        return try_dynamic();
    }
    Value current() override { return std::move(value_); }
    Value key() override { return std::move(key_); }
    void trace(Tracer& tracer) const override { tracer(object_); }

private:
    bool try_declared(const Property& property) {
        const PropertyLookup found = find_property(object_->cls(), *property.name, scope_);
        if (found.property != &property || !found.accessible) return false;
        key_ = *property.name;
        if (property.get_hook) return try_hook(property);
        Object& holder = initialized(*object_);
        if (property.is_virtual || property.slot >= holder.cls().slots.size() ||
            holder.slot(property.slot).is_undefined())
            return false;
        Value& slot = holder.slot(property.slot);
        if (!by_reference_) {
            value_ = slot.deref();
            return true;
        }
        if (property.set_hook) throw_unreferenceable(property);
        if (property.is_readonly)
            throw_error("Cannot acquire reference to readonly property {}::${}", property.owner->display_name(),
                        *property.name);
        require_writable(property, scope_, "indirectly modify");
        value_ = Ref<Reference>(make_property_reference(slot, property.type.is_declared() ? &property : nullptr));
        return true;
    }

    bool try_hook(const Property& property) {
        if (by_reference_ && !property.get_hook->is(FunctionFlag::ReturnsReference)) throw_unreferenceable(property);
        const Value value = Callable::method(*object_, *property.get_hook).call_keeping_reference({});
        value_ = by_reference_ ? value : value.deref();
        return true;
    }

    [[noreturn]] void throw_unreferenceable(const Property& property) const {
        throw_error("Cannot create reference to property {}::${}", object_->cls().display_name(), *property.name);
    }

    bool try_dynamic() {
        Object& holder = initialized(*object_);
        if (!holder.dynamic_properties()) return false;
        uint32_t position =
            std::exchange(has_reached_dynamic_, true) ? cursor_.position_in(*holder.dynamic_properties()) : 0;
        const Array& table = by_reference_ ? holder.mutable_dynamic_properties() : *holder.dynamic_properties();
        // A private property of the scope hides a dynamic one.
        const auto is_hidden = [&](uint32_t at) {
            return scope_ && find_property(holder.cls(), table.key_at(at).as_string(), scope_).property;
        };
        position = table.skip_holes(position);
        while (position < table.end_position() && is_hidden(position)) position = table.skip_holes(position + 1);
        if (position >= table.end_position()) return false;
        cursor_.move_to(table, position + 1);
        const String& name = table.key_at(position).as_string();
        key_ = name[0] == '\0' ? Value::string(unmangle(name).name) : Value(name);
        value_ = by_reference_
                     ? Value(Ref<Reference>(make_reference(holder.mutable_dynamic_properties().mutable_at(position))))
                     : table.value_at(position).deref();
        return true;
    }

    Ref<Object> object_;
    const Class* scope_;
    bool by_reference_;
    std::vector<const Property*> declared_;
    size_t next_declared_ = 0;
    bool has_reached_dynamic_ = false;
    ArrayCursor cursor_;
    Value key_;
    Value value_;
};

constexpr int64_t kStarted = 1;
constexpr int64_t kByReference = 2;

Value open(const Step& step, Value subject, bool by_reference) {
    const Value& value = subject.deref();
    if (value.is_array()) {
        if (!by_reference) return subject;
        make_reference(subject);
        return make_internal<ArrayByReference>(false, std::move(subject));
    }
    if (!value.is_object()) {
        warning("foreach() argument must be of type array|object, {} given", value_name(value));
        return Array::empty();
    }
    Object& object = value.as_object();
    if (is_traversable(object)) return iterate(object, by_reference);
    if (object.native() && !by_reference) {
        if (Arr own = object.native()->properties_for(PropertyPurpose::ObjectVars)) return own;
    }
    return make_internal<PropertyIteration>(object.flags.has(ObjectFlag::Hooked), object, step.scope(), by_reference);
}

}  // namespace

Cell* generic::foreach_start(Step& step) {
    const bool by_reference = step.ins.c.index;
    Value* state = &step.slot(step.ins.a);
    state[0] = open(step, step.take_keeping_reference(step.ins.b), by_reference);
    state[1] = state[0].is_array() ? 0 : by_reference * kByReference;
    return step.jump();
}

Cell* generic::foreach_advance(Step& step) {
    Value* state = &step.slot(step.ins.b);
    if (state[0].is_array()) return step.next();
    auto& iteration = state[0].as_object().as<Iteration>();
    const bool has_started = state[1].is_pointer() || (state[1].as_int() & kStarted);
    if (!has_started) state[1] = state[1].as_int() | kStarted;
    if (iteration.is_over_generator) {
        Generator& generator = static_cast<GeneratorIteration&>(iteration).generator();
        if (state[1].as_int() == kStarted) state[1] = Value::pointer(&generator);
        if (has_started || generator.is_fresh()) return generator.resume(step.frame, has_started);
    }
    has_started ? iteration.next() : iteration.rewind();
    return step.next();
}

Cell* generic::foreach_fetch(Step& step) {
    Value* state = &step.slot(step.ins.b);
    Value key;
    if (state[0].is_array()) {
        const Array& array = state[0].as_array();
        const uint32_t position = array.skip_holes(static_cast<uint32_t>(state[1].as_int()));
        if (position >= array.end_position()) return step.next();
        state[1] = position + 1;
        key = array.key_at(position).to_value();
        step.give(array.value_at(position).deref());
        step.store_result();
    } else {
        auto& iteration = state[0].as_object().as<Iteration>();
        if (!iteration.valid()) return step.next();
        Value element = iteration.current();
        if (step.ins.c) key = iteration.key().deref();
        if (state[1].is_int() && (state[1].as_int() & kByReference)) {
            tusk::make_reference(element);
        } else if (element.is_reference()) {
            element = element.deref();
        }
        step.give(std::move(element));
        step.store_result();
    }
    if (step.ins.c) store(step.slot(step.ins.c), std::move(key));
    return step.jump();
}

}  // namespace tusk::vm
