#include "runtime/object.h"

#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/lazy_objects.h"
#include "runtime/members.h"
#include "runtime/properties.h"
#include "runtime/property_guards.h"
#include "runtime/reference.h"

namespace tusk {
namespace {

/// Lets PHP code run while something is pending, and puts that back afterwards.
class PendingSetAside {
public:
    PendingSetAside()
        : pending_(std::exchange(engine().pending, Pending::Nothing)), exception_(std::move(engine().exception)) {}
    PendingSetAside(const PendingSetAside&) = delete;
    PendingSetAside& operator=(const PendingSetAside&) = delete;
    ~PendingSetAside() {
        Engine& vm = engine();
        if (vm.pending == Pending::Nothing) {
            vm.pending = pending_;
            vm.exception = std::move(exception_);
        } else if (vm.exception && exception_) {
            chain_previous(*vm.exception, std::move(exception_));
        }
    }

private:
    Pending pending_;
    Ref<Object> exception_;
};

void call_destructor(Object& object, Function& destructor) {
    if (destructor.visibility != Visibility::Public) {
        const std::string_view visibility = name_of(destructor.visibility);
        if (!user_frame()) {
            return warning("Call to {} {}::__destruct() from global scope during shutdown ignored", visibility,
                           object.cls().display_name());
        }
        const Class* scope = calling_scope();
        if (destructor.visibility == Visibility::Private ? scope != &object.cls() : !can_call(destructor, scope)) {
            throw_error("Call to {} {}::__destruct() from {}", visibility, object.cls().display_name(),
                        describe_scope(scope));
        }
    }
    call_method(object, destructor);
}

Ref<Object> copy_members(Object& original) {
    Class& cls = original.cls();
    Ref<Object> copy = Object::allocate(cls);
    const std::span<const Value> from(original.slots(), cls.slots.size());
    Value* to = copy->slots();
    for (size_t i = 0; i < from.size(); ++i) {
        Value& slot = to[i] = from[i].as_element();
        if (slot.is_reference() && slot.as_reference().type_sources && cls.slots[i]->type.is_declared()) {
            add_type_source(slot.as_reference(), *cls.slots[i]);
        }
    }
    if (const Array* dynamic = original.dynamic_properties()) copy->set_dynamic_properties(dynamic->copy());
    if (cls.native) copy->native()->copy_from(*original.native());
    return copy;
}

Ref<Object> clone_without_checks(Object& object) {
    if (is_lazy(object)) initialize_lazy(object);
    Ref<Object> copy = copy_members(object);
    if (is_lazy(object)) {
        copy->flags.set(ObjectFlag::Lazy);
        copy->gc_bits &= ~Collectable::kAcyclic;
        lazy_state(*copy).is_proxy = true;
        Ref<Object> instance = clone_without_checks(*lazy_state(object).instance);
        lazy_state(*copy).instance = std::move(instance);
    } else if (Function* method = object.cls().magic.clone) {
        const ScopedGuard cloning(*copy, nullptr, PropertyGuard::Kind::Cloning);
        call_method(*copy, *method);
    }
    return copy;
}

}  // namespace

void ObjectStore::grow() {
    first_free_ = end_id();
    entries_.push_back(1);
}

Ref<Object> Object::make(Class& cls) {
    require_instantiable(cls);
    if (!cls.is(ClassFlag::Initialized)) initialize_class(cls);
    Ref<Object> object = allocate(cls);
    if (cls.is(ClassFlag::Throwable)) record_origin(*object);
    return object;
}

Ref<Object> Object::allocate(Class& cls) {
    Engine& vm = engine();
    void* block = vm.heap.allocate(cls.instance_size);
    Object* object = cls.native ? cls.native->construct(block) : new (block) Object();
    object->class_ = &cls;
    if (cls.is(ClassFlag::Acyclic)) object->gc_bits |= kAcyclic;
    if (cls.is(ClassFlag::HasHooks)) object->flags.set(ObjectFlag::Hooked);
    vm.objects.add(*object);
    Value* slot = object->slots();
#pragma clang loop unroll(disable)
    for (const Value& initial : cls.defaults) {
        std::memcpy(static_cast<void*>(slot++), &initial, sizeof(Value));
        if (initial.is_counted()) [[unlikely]] {
            initial.counted()->retain();
        }
    }

    Ref<Object> result = Ref<Object>::adopt(object);
    if (cls.native) static_cast<NativeObject*>(object)->on_create();
    return result;
}

void adopt_internal(NativeObject& object, const NativeLayout& layout, bool takes_id) {
    Engine& vm = engine();
    Class*& cls = vm.internal_classes[&layout];
    if (!cls) {
        cls = &Class::make();
        cls->name = &intern("(internal)");
        cls->native = &layout;
        cls->finish_layout();
    }
    ObjectStore::set_class(object, *cls);
    if (takes_id) vm.objects.add(object);
}

bool Object::instance_of(std::string_view class_name) const {
    const Class* type = find_class(class_name);
    return type && instance_of(*type);
}

NativeObject* Object::native() { return class_->native ? static_cast<NativeObject*>(this) : nullptr; }

Array& Object::mutable_dynamic_properties() {
    if (!dynamic_) set_dynamic_properties(Array::make());
    return separate(dynamic_);
}

void Object::set_dynamic_properties(Arr properties) {
    gc_bits &= ~kAcyclic;
    dynamic_ = std::move(properties);
}

void Object::trace_beyond_slots(Tracer& tracer) {
    tracer(dynamic_);
    if (class_->native) native()->trace(tracer);
    if (is_lazy(*this)) {
        const LazyState& lazy = lazy_state(*this);
        tracer(lazy.initializer);
        tracer(lazy.instance);
        lazy.callable.trace(tracer);
    }
}

bool Object::has_destructor_to_run() const {
    if (flags.has_any({ObjectFlag::Destructed, ObjectFlag::Lazy}) || engine().errors.had_fatal) return false;
    return class_->magic.destructor || static_cast<const NativeObject*>(this)->needs_finalizing();
}

void Object::run_destructor() noexcept {
    flags.set(ObjectFlag::Destructed);
    const PendingSetAside pending;
    try {
        if (class_->magic.destructor) call_destructor(*this, *class_->magic.destructor);
        if (class_->native && native()->needs_finalizing()) native()->finalize();
    } catch (const Unwind&) {  // NOLINT(bugprone-empty-catch): it stays pending
    }
}

Ref<Object> construct(Class& cls, std::span<const Value> arguments) {
    Ref<Object> object = Object::make(cls);
    try {
        if (cls.magic.constructor) call_method(*object, *cls.magic.constructor, arguments);
    } catch (const Unwind&) {
        object->flags.set(ObjectFlag::Destructed);
        throw;
    }
    return object;
}

Ref<Object> make_std_class() {
    Class*& cls = engine().std_class;
    if (!cls) cls = &builtin_class("stdClass");
    return Object::make(*cls);
}

Ref<Object> clone_object(Object& object, const Class* scope, const Array* changes) {
    const Class& cls = object.cls();
    if (cls.is(ClassFlag::NotCloneable))
        throw_error("Trying to clone an uncloneable object of class {}", cls.display_name());
    if (const Function* method = cls.magic.clone; method && !can_call(*method, scope)) {
        throw_error("Call to {} method {}::__clone() from {}", name_of(method->visibility),
                    method->scope->display_name(), describe_scope(scope));
    }
    const Ref<Object> held = object;
    Ref<Object> copy = clone_without_checks(object);
    if (!changes) return copy;
    const ScopedGuard cloning(*copy, nullptr, PropertyGuard::Kind::Cloning);
    for (auto [key, value] : *changes) {
        if (value.as_element().is_reference())
            throw_error("Cannot assign by reference when cloning with updated properties");
        write_property(*copy, *to_string(key.to_value()), value.deref(), scope);
    }
    return copy;
}

}  // namespace tusk
