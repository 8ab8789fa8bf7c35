#include "runtime/lazy_objects.h"

#include <algorithm>
#include <unordered_map>

#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/extension_state.h"
#include "runtime/properties.h"
#include "runtime/reference.h"

namespace tusk {
namespace {

struct LazyObjects : ExtensionState {
    std::unordered_map<const Object*, LazyState> states;
    /// Those whose initializer is running.
    std::vector<const Object*> initializing;
};

class Initializing {
public:
    explicit Initializing(const Object& object) : object_(object) {
        state<LazyObjects>().initializing.push_back(&object);
    }
    Initializing(const Initializing&) = delete;
    Initializing& operator=(const Initializing&) = delete;
    ~Initializing() { std::erase(state<LazyObjects>().initializing, &object_); }

private:
    const Object& object_;
};

bool is_lazy_slot(const Value& slot) { return slot.is_undefined() && why_empty(slot) == EmptySlot::Lazy; }

void replace_slot(Object& object, size_t index, Value value) {
    Value& slot = object.slot(index);
    if (slot.is_reference()) remove_type_source(slot.as_reference(), *object.cls().slots[index]);
    if (value.is_reference() && object.cls().slots[index]->type.is_declared()) {
        add_type_source(value.as_reference(), *object.cls().slots[index]);
    }
    slot = std::move(value);
}

void fill_lazy_slots(Object& object) {
    for (size_t i = 0; i < object.cls().slots.size(); ++i) {
        if (is_lazy_slot(object.slot(i))) object.slot(i) = object.cls().defaults[i];
    }
}

void check_instance(const Object& proxy, const Value& result) {
    const Class& cls = proxy.cls();
    if (!result.is_object()) {
        throw_type_error("Lazy proxy factory must return an instance of a class compatible with {}, {} returned",
                         cls.display_name(), type_name(result));
    }
    const Class& real = result.as_object().cls();
    if (!cls.is_subtype_of(real) || cls.slots.size() != real.slots.size() ||
        cls.magic.destructor != real.magic.destructor || cls.magic.clone != real.magic.clone) {
        throw_type_error(
            "The real instance class {} is not compatible with the proxy class {}. The proxy must be a instance of the "
            "same class as the real instance, or a sub-class with no additional properties, and no overrides of the "
            "__destructor or __clone methods.",
            real.display_name(), cls.display_name());
    }
    if (&result.as_object() == &proxy || is_lazy(result.as_object())) {
        throw_error("Lazy proxy factory must return a non-lazy object");
    }
}

/// Runs the initializer on an object that is not lazy meanwhile. If that fails, a ghost is as it was before.
Value run_initializer(Object& object, const LazyState& state) {
    const std::vector<Value> slots(object.slots(), object.slots() + object.cls().slots.size());
    const Arr dynamic(const_cast<Array*>(object.dynamic_properties()));
    forget_lazy_state(object);
    if (!state.is_proxy) fill_lazy_slots(object);
    try {
        const Initializing initializing(object);
        Value result = state.callable(object);
        if (state.is_proxy) {
            check_instance(object, result);
        } else if (!result.is_null()) {
            throw_type_error("Lazy object initializer must return NULL or no value");
        }
        return result;
    } catch (const Unwind&) {
        if (!state.is_proxy) {
            for (size_t i = 0; i < slots.size(); ++i) replace_slot(object, i, slots[i]);
            object.set_dynamic_properties(dynamic);
        }
        object.flags.set(ObjectFlag::Lazy);
        lazy_state(object) = state;
        throw;
    }
}

}  // namespace

LazyState& lazy_state(const Object& object) { return state<LazyObjects>().states[&object]; }

void forget_lazy_state(Object& object) noexcept {
    object.flags.clear(ObjectFlag::Lazy);
    state<LazyObjects>().states.extract(&object);
}

Object& initialize_lazy(Object& object) {
    const LazyState state = lazy_state(object);
    if (state.instance) return initialized(*state.instance);

    engine().speculation.decline_if_trying();
    const Ref<Object> held = object;
    const Value result = run_initializer(object, state);
    if (state.is_proxy) {
        for (size_t i = 0; i < object.cls().slots.size(); ++i) replace_slot(object, i, empty_slot(EmptySlot::Lazy));
        object.set_dynamic_properties(nullptr);
        object.flags.set(ObjectFlag::Lazy);
        lazy_state(object) = {.is_proxy = true, .initializer = {}, .callable = {}, .instance = result.as_object()};
    }
    if (object.is_unique()) throw_error("Lazy object was released during initialization");
    return state.is_proxy ? result.as_object() : object;
}

void make_lazy(Object& object, Class& declaring, LazyState state, bool skips_destructor) {
    if (std::ranges::count(tusk::state<LazyObjects>().initializing, &object)) {
        throw_error("Can not reset an object while it is being initialized");
    }
    if (is_lazy(object)) {
        forget_lazy_state(object);
    } else if (!skips_destructor && object.needs_destructor()) {
        object.run_destructor();
        check_pending();
    }
    object.flags.clear(ObjectFlag::Destructed);
    object.gc_bits &= ~Collectable::kAcyclic;
    object.set_dynamic_properties(nullptr);
    bool has_lazy_slot = false;
    for (size_t i = 0; i < declaring.slots.size(); ++i) {
        const Property& property = *object.cls().slots[i];
        const bool is_out_of_reach =
            property.owner != &object.cls() || property.is_final || property.owner->is(ClassFlag::Final);
        if (property.is_readonly && !object.slot(i).is_undefined() && is_out_of_reach && property.owner != &declaring)
            continue;
        replace_slot(object, i, empty_slot(EmptySlot::Lazy));
        has_lazy_slot = true;
    }
    if (!has_lazy_slot) return;
    object.flags.set(ObjectFlag::Lazy);
    lazy_state(object) = std::move(state);
}

void mark_initialized(Object& object) {
    fill_lazy_slots(object);
    forget_lazy_state(object);
}

void realize_slot(Object& object, uint32_t slot, Value value) {
    object.slot(slot) = std::move(value);
    const std::span slots(object.slots(), object.cls().slots.size());
    if (is_uninitialized_lazy(object) && std::ranges::none_of(slots, is_lazy_slot)) forget_lazy_state(object);
}

}  // namespace tusk
