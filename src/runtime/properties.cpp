#include "runtime/properties.h"

#include "runtime/computed_properties.h"
#include "runtime/convert.h"
#include "runtime/lazy_objects.h"
#include "runtime/members.h"
#include "runtime/property_guards.h"
#include "runtime/reference.h"

namespace tusk {
namespace {

using Guard = PropertyGuard::Kind;

std::string qualified(const Class& cls, const String& name) { return fmt::format("{}::${}", cls.display_name(), name); }
std::string qualified(const Property& property) { return qualified(*property.owner, *property.name); }

const Property* if_typed(const Property* property) {
    return property && property->type.is_declared() ? property : nullptr;
}

/// One access to one property of one object.
class PropertyAccess {
public:
    PropertyAccess(Object& object, String& name, const Class* scope, bool quiet = false)
        : object_(object), cls_(object.cls()), name_(name), scope_(scope) {
        const PropertyLookup found = find_property(cls_, name, scope);
        accessible_ = found.accessible;
        property_ = found.property;
        if (property_ && property_->is_static && accessible_) {
            if (!cls_.magic.get && !quiet) notice("Accessing static property {} as non static", qualified(cls_, name));
            property_ = nullptr;
        }
        is_hooked_ = property_ && accessible_ && property_->has_hooks() && !is_in_hook_of(object, *property_);
        if (property_ && accessible_ && !property_->is_virtual) slot_ = &object.slot(property_->slot);
    }

    /// A reference if the access writes and a hook or `__get` returns one.
    Value read(Access access) {
        if (ComputedProperties* owner = computing_owner())
            return access != Access::Quiet || owner->is_readable(*property_) ? owner->read_computed(*property_)
                                                                             : Value();
        if (is_hooked_ && property_->get_hook) return read_hook(access);
        if (is_hooked_ && property_->is_virtual) throw_error("Property {} is write-only", qualified(cls_, *name_));
        if (const Value* value = stored()) return value->deref();
        if (NativeObject* native = undeclared_owner()) {
            if (access == Access::Quiet && native->has_undeclared(*name_, Presence::Exists) == false) return {};
            if (std::optional<Value> value = native->read_undeclared(*name_, access > Access::Quiet)) return *value;
        }
        if (access == Access::Quiet && has_magic(cls_.magic.isset, Guard::Isset)) {
            if (!to_bool(call_magic(*cls_.magic.isset, Guard::Isset))) return {};
            if (const Value* value = stored()) return value->deref();
        }
        if (has_magic(cls_.magic.get, Guard::Get)) return read_magic(access);
        if (!accessible_ && access != Access::Quiet) throw_inaccessible();
        if (must_initialize()) return on_instance().read(access);
        if (access != Access::Quiet) report_missing();
        return {};
    }

    /// Leaves in `value` what was stored, and gives the place for it unless an accessor has taken it.
    Value* prepare_write(Value& value) {
        if (ComputedProperties* owner = computing_owner()) return write_computed(*owner, value);
        if (is_hooked_ && (property_->set_hook || property_->is_virtual)) return write_hook(value);
        if (const Value* existing = stored(); existing && !property_) return &prepare_dynamic(value);
        if (slot_ && !slot_->is_undefined()) return &prepare_slot(value);
        if (NativeObject* native = undeclared_owner(); native && native->write_undeclared(*name_, value))
            return nullptr;
        if (has_magic(cls_.magic.set, Guard::Set)) {
            call_magic(*cls_.magic.set, Guard::Set, &value);
            return nullptr;
        }
        if (!accessible_) throw_inaccessible();
        if (must_initialize()) return on_instance().prepare_write(value);
        if (slot_) return &prepare_slot(value);
        allow_new_dynamic();
        return &prepare_dynamic(value);
    }

    bool has(Presence presence) {
        if (computing_owner()) return presence == Presence::Exists || is_present(read(Access::Quiet), presence);
        if (is_hooked_ && presence == Presence::Exists) return true;
        if (is_hooked_ && (property_->get_hook || property_->is_virtual))
            return is_present(read(Access::Read), presence);
        if (const Value* value = stored()) return is_present(*value, presence);
        if (NativeObject* native = undeclared_owner()) {
            if (const std::optional<bool> answer = native->has_undeclared(*name_, presence)) return *answer;
        }
        if (presence != Presence::Exists && has_magic(cls_.magic.isset, Guard::Isset)) {
            const ScopedGuard guard(*object_, name_.get(), Guard::Isset);
            const Value name = name_;
            if (!to_bool(call_method(*object_, *cls_.magic.isset, {&name, 1}))) return false;
            if (presence == Presence::IsSet) return true;
            return has_magic(cls_.magic.get, Guard::Get) && to_bool(call_magic(*cls_.magic.get, Guard::Get));
        }
        return accessible_ && must_initialize() && on_instance().has(presence);
    }

    void unset() {
        if (computing_owner()) throw_error("Cannot unset {}", qualified(cls_, *name_));
        if (is_hooked_) throw_error("Cannot unset hooked property {}", qualified(cls_, *name_));
        if (stored() && !property_) {
            object_->mutable_dynamic_properties().remove(Key::name(*name_));
        } else if (slot_ && (!slot_->is_undefined() || why_empty(*slot_) == EmptySlot::Uninitialized)) {
            check_writable("unset");
            if (slot_->is_reference()) remove_type_source(slot_->as_reference(), *property_);
            *slot_ = empty_slot(EmptySlot::Unset);
        } else if (NativeObject* native = undeclared_owner(); native && native->unset_undeclared(*name_)) {
            return;
        } else if (has_magic(cls_.magic.unset, Guard::Unset)) {
            call_magic(*cls_.magic.unset, Guard::Unset);
        } else if (!accessible_) {
            throw_inaccessible();
        } else if (must_initialize()) {
            on_instance().unset();
        } else if (slot_) {
            check_writable("unset");
        }
    }

    PropertyPlace place(Access access, bool read_if_placeless) {
        const auto placeless = [&] {
            return PropertyPlace{nullptr, nullptr, read_if_placeless ? read(access) : Value()};
        };
        if (computing_owner()) return placeless();
        if (is_hooked_) {
            if (read_if_placeless && !property_->get_hook && !property_->is_virtual &&
                !(stored() && stored()->deref().is_object())) {
                throw_error("Indirect modification of {} is not allowed", qualified(cls_, *name_));
            }
            return placeless();
        }
        if (!stored()) {
            if (has_magic(cls_.magic.get, Guard::Get)) return placeless();
            if (NativeObject* native = undeclared_owner(); native && native->has_undeclared(*name_, Presence::Exists)) {
                return placeless();
            }
            if (!accessible_) throw_inaccessible();
            if (must_initialize()) return on_instance().place(access, read_if_placeless);
        }
        if (!slot_) return dynamic_place(access);
        if (slot_->is_undefined() && access == Access::ReadWrite) report_missing();
        if (property_->is_readonly || !can_write(*property_, scope_)) {
            // What is inside an object that such a property holds may still be changed.
            if (!read_if_placeless || slot_->deref().is_object()) return placeless();
            if (slot_->is_undefined() && access == Access::Unset) return {};
            if (property_->is_readonly)
                throw_error("Cannot indirectly modify readonly property {}", qualified(*property_));
            check_writable("indirectly modify");
        }
        if (slot_->is_undefined() && !if_typed(property_) && access != Access::Unset) *slot_ = Value();
        return {slot_, if_typed(property_), {}};
    }

private:
    static bool is_present(const Value& value, Presence presence) {
        if (presence == Presence::NotEmpty) return to_bool(value);
        return presence == Presence::Exists || !value.deref().is_null();
    }

    const Value* stored() const {
        if (property_ && accessible_ && property_->is_virtual) {
            throw_error("Must not access virtual property {}", qualified(cls_, *name_));
        }
        if (slot_) return slot_->is_undefined() ? nullptr : slot_;
        const Array* dynamic = object_->dynamic_properties();
        return accessible_ && dynamic ? dynamic->find(Key::name(*name_)) : nullptr;
    }

    ComputedProperties* computing_owner() const {
        return property_ && is_computed(*property_) ? &object_->as<ComputedProperties>() : nullptr;
    }

    std::nullptr_t write_computed(ComputedProperties& owner, Value& value) {
        if (!owner.is_writable(*property_)) throw_error("Cannot modify readonly property {}", qualified(cls_, *name_));
        coerce_for(*property_, value, caller_is_strict());
        owner.write_computed(*property_, value);
        return nullptr;
    }

    NativeObject* undeclared_owner() const {
        const bool is_unset = slot_ && slot_->is_undefined() && why_empty(*slot_) == EmptySlot::Unset;
        return !property_ || !accessible_ || is_unset ? object_->native() : nullptr;
    }

    /// A typed property that has never had a value is not left to magic methods.
    bool has_magic(const Function* method, Guard kind) const {
        if (!method || (slot_ && slot_->is_undefined() && why_empty(*slot_) != EmptySlot::Unset)) return false;
        return !is_guarded(*object_, name_.get(), kind);
    }

    Value call_magic(Function& method, Guard kind, const Value* value = nullptr) {
        const ScopedGuard guard(*object_, name_.get(), kind);
        const Value arguments[] = {name_, value ? *value : Value()};
        return Callable::method(*object_, method).call_keeping_reference({arguments, value ? 2U : 1U});
    }

    bool must_initialize() const { return is_lazy(*object_) && (!slot_ || why_empty(*slot_) == EmptySlot::Lazy); }

    /// The same access once the lazy object is initialised. Accessors that run on a proxy count for its instance.
    PropertyAccess on_instance() {
        try {
            initialize_lazy(*object_);
        } catch (const Thrown&) {
            if (!object_->is_unique()) throw;
        }
        if (object_->is_unique()) throw_error("Lazy object was released during initialization");
        Object& instance = initialized(*object_);
        for (const Guard kind : {Guard::Get, Guard::Set, Guard::Isset, Guard::Unset}) {
            if (&instance != object_.get() && is_guarded(*object_, name_.get(), kind)) {
                forwarded_guards_.push_back(std::make_unique<ScopedGuard>(instance, name_.get(), kind));
            }
        }
        return {instance, *name_, scope_};
    }

    Value read_hook(Access access) {
        Value value = Callable::method(*object_, *property_->get_hook).call_keeping_reference({});
        if (access <= Access::Quiet) return value.deref();
        if (!value.is_reference() && !value.is_object()) {
            throw_error("Indirect modification of {} is not allowed", qualified(cls_, *name_));
        }
        return value;
    }

    Value read_magic(Access access) {
        Value value = call_magic(*cls_.magic.get, Guard::Get);
        if (access > Access::Quiet && !value.is_reference() && !value.is_object()) {
            notice("Indirect modification of overloaded property {} has no effect", qualified(cls_, *name_));
        }
        const bool strict = cls_.magic.get->is(FunctionFlag::StrictTypes);
        if (slot_ && !matches(property_->type, value.deref(), property_->owner)) {
            Value coerced = value.deref();
            if (!coerce(property_->type, coerced, strict)) {
                throw_type_error("Value of type {} returned from {}::__get() must be compatible with unset {}",
                                 type_name(value), cls_.display_name(), describe_typed(*property_));
            }
            assign(value, std::move(coerced));
        }
        return access <= Access::Quiet ? value.deref() : value;
    }

    std::nullptr_t write_hook(const Value& value) {
        if (!property_->set_hook) throw_error("Property {} is read-only", qualified(cls_, *name_));
        check_writable("modify");
        call_method(*object_, *property_->set_hook, {&value, 1});
        return nullptr;
    }

    Value& prepare_slot(Value& value) {
        check_writable("modify");
        const bool strict = caller_is_strict();
        coerce_for(*property_, value, strict);
        if (object_->is_unique())
            throw_error("Object was released while assigning to property {}", qualified(*property_));
        if (property_->is_readonly) may_rewrite_in_clone(*object_, *property_, true);
        if (slot_->is_reference()) coerce_for(slot_->as_reference(), value, strict);
        return slot_->deref();
    }

    Value& prepare_dynamic(Value& value) {
        if (const Value* existing = stored(); existing && existing->is_reference()) {
            coerce_for(existing->as_reference(), value, caller_is_strict());
        }
        return object_->mutable_dynamic_properties().find_or_add(Key::name(*name_)).deref();
    }

    PropertyPlace dynamic_place(Access access) {
        if (!stored()) {
            if (access == Access::Unset) return {};
            allow_new_dynamic();
            if (access == Access::ReadWrite) report_missing();
        }
        return {&object_->mutable_dynamic_properties().find_or_add(Key::name(*name_)), nullptr, {}};
    }

    void allow_new_dynamic() const {
        if (cls_.is(ClassFlag::AllowsDynamicProperties)) return;
        if (!cls_.is(ClassFlag::ForbidsDynamicProperties)) {
            deprecated("Creation of dynamic property {} is deprecated", qualified(cls_, *name_));
            if (!object_->is_unique()) return;
        }
        throw_error("Cannot create dynamic property {}", qualified(cls_, *name_));
    }

    void check_writable(std::string_view verb) const {
        if (property_->is_readonly && !slot_->is_undefined() && !may_rewrite_in_clone(*object_, *property_, false)) {
            throw_error("Cannot {} readonly property {}", verb, qualified(*property_));
        }
        require_writable(*property_, scope_, verb);
    }

    void report_missing() const {
        if (slot_ && if_typed(property_)) {
            throw_error("Typed property {} must not be accessed before initialization", qualified(*property_));
        }
        warning("Undefined property: {}", qualified(cls_, *name_));
    }

    [[noreturn]] void throw_inaccessible() const {
        if (!property_) throw_error("Cannot access property starting with \"\\0\"");
        throw_error("Cannot access {} property {}", name_of(property_->visibility), qualified(cls_, *name_));
    }

    Ref<Object> object_;
    const Class& cls_;
    Str name_;
    const Class* scope_;
    const Property* property_;
    /// Null unless the property is declared, visible and not virtual.
    Value* slot_ = nullptr;
    bool accessible_;
    bool is_hooked_;
    std::vector<std::unique_ptr<ScopedGuard>> forwarded_guards_;
};

bool is_visible(Visibility visibility, const Property& property, const Class* scope) {
    if (visibility == Visibility::Public || property.owner == scope) return true;
    return visibility == Visibility::Protected && shares_protected(*property.prototype->owner, scope);
}

}  // namespace

bool can_read(const Property& property, const Class* scope) { return is_visible(property.visibility, property, scope); }
bool can_write(const Property& property, const Class* scope) {
    return is_visible(property.set_visibility, property, scope);
}

void require_writable(const Property& property, const Class* scope, std::string_view verb) {
    if (can_write(property, scope)) return;
    const bool names_readonly = property.is_readonly && property.set_visibility == Visibility::Protected;
    throw_error("Cannot {} {}(set){} property {} from {}", verb, name_of(property.set_visibility),
                names_readonly ? " readonly" : "", qualified(property), describe_scope(scope));
}

PropertyLookup find_property(const Class& cls, const String& name, const Class* scope) {
    const Property* property = cls.properties.find(name);
    if (!property) return {nullptr, name.is_empty() || name[0] != '\0'};
    if (property->shadows_private && scope && scope != property->owner && cls.is_subtype_of(*scope)) {
        const Property* own = scope->properties.find(name);
        if (own && own->owner == scope && own->visibility == Visibility::Private &&
            (!own->is_static || property->is_static)) {
            return {own, true};
        }
    }
    if (can_read(*property, scope)) return {property, true};
    // Nobody else knows of an ancestor's private property.
    if (property->visibility == Visibility::Private && property->owner != &cls) return {};
    return {property, false};
}

bool is_in_hook_of(const Object& object, const Property& property) {
    const Frame* frame = engine().frame;
    const Function* function = frame->function;
    if (!function || function->hooked_property != property.name || function->is(FunctionFlag::Closure)) return false;
    const Object* self = frame->this_object();
    if (!self || (self != &object && !(is_lazy(*self) && lazy_state(*self).instance.get() == &object))) return false;
    const Property* hooked = function->scope->properties.find(*property.name);
    return hooked && hooked->prototype == property.prototype;
}

Value read_property(Object& object, String& name, const Class* scope, Access access) {
    return PropertyAccess(object, name, scope, access == Access::Quiet).read(access).deref();
}

Value write_property(Object& object, String& name, Value value, const Class* scope, Value* stored) {
    PropertyAccess access(object, name, scope);
    Value* place = access.prepare_write(value);
    if (place) return replace(*place, std::move(value), stored);
    if (stored) *stored = std::move(value);
    return {};
}

bool has_property(Object& object, String& name, Presence presence, const Class* scope) {
    return PropertyAccess(object, name, scope, true).has(presence);
}

void unset_property(Object& object, String& name, const Class* scope) { PropertyAccess(object, name, scope).unset(); }

PropertyPlace property_place(Object& object, String& name, const Class* scope, Access access, bool read_if_placeless) {
    return PropertyAccess(object, name, scope).place(access, read_if_placeless);
}

void bind_property(Object& object, String& name, Reference& reference, const Class* scope) {
    const Property* property = find_property(object.cls(), name, scope).property;
    const PropertyPlace target =
        property_place(object, name, scope, Access::Write,
                       !(property && property->get_hook) || property->get_hook->is(FunctionFlag::ReturnsReference));
    if (target.place) return bind_slot(*target.place, target.typed, reference);
    if (property && property->is_readonly)
        throw_error("Cannot indirectly modify readonly property {}", qualified(*property));
    throw_error("Cannot assign by reference to overloaded object");
}

void coerce_for(const Property& property, Value& value, bool strict) {
    if (matches(property.type, value, property.owner) || coerce(property.type, value, strict)) return;
    throw_type_error("Cannot assign {} to {}", value_name(value), describe_typed(property));
}

Reference& make_property_reference(Value& slot, const Property* typed) {
    if (typed && slot.is_undefined() && !typed->type.allows(Type::Null)) {
        throw_error("Cannot access uninitialized non-nullable property {} by reference", qualified(*typed));
    }
    Reference& reference = make_reference(slot);
    if (typed && !reference.type_sources) add_type_source(reference, *typed);
    return reference;
}

void bind_slot(Value& slot, const Property* typed, Reference& reference) {
    if (typed) {
        Value value = reference.value;
        coerce_for(*typed, value, caller_is_strict());
        if (reference.type_sources && value.type() != reference.value.type()) {
            throw_type_error("Reference with value of type {} held by {} is not compatible with {}",
                             type_name(reference.value), describe_typed(*reference.type_sources->properties.front()),
                             describe_typed(*typed));
        }
        reference.value = std::move(value);
        if (slot.is_reference()) remove_type_source(slot.as_reference(), *typed);
        add_type_source(reference, *typed);
    }
    slot = Ref<Reference>(reference);
}

}  // namespace tusk
