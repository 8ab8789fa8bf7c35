#include "ext/reflection/lazy.h"

#include "ext/reflection/reflectors.h"
#include "runtime/frame.h"
#include "runtime/lazy_objects.h"

namespace tusk::ext::reflection {
namespace {

constexpr int64_t kSkipInitializationOnSerialize = 8;
constexpr int64_t kSkipDestructor = 16;

/// The initializer is argument number `position`, and the options follow it.
LazyState state_for(Laziness kind, const Callable& initializer, int64_t options, uint32_t position) {
    if (options & ~(kSkipInitializationOnSerialize | kSkipDestructor)) {
        throw_argument_error("ReflectionException", position + 1, "contains invalid flags");
    }
    return {.is_proxy = kind == Laziness::Proxy,
            .skips_initialization_on_serialize = (options & kSkipInitializationOnSerialize) != 0,
            .initializer = current_frame().variables()[position - 1],
            .callable = initializer,
            .instance = nullptr};
}

void require_user_class(const Class& cls) {
    const Class* builtin = builtin_ancestor(cls);
    if (builtin == &cls) throw_error("Cannot make instance of internal class lazy: {} is internal", *cls.name);
    if (builtin) {
        throw_error("Cannot make instance of internal class lazy: {} inherits internal class {}", cls.display_name(),
                    *builtin->name);
    }
}

}  // namespace

Ref<Object> new_lazy(Class& cls, Laziness kind, const Callable& initializer, int64_t options) {
    LazyState state = state_for(kind, initializer, options, 1);
    if (options & kSkipDestructor)
        throw_argument_error("ReflectionException", 2, "does not accept ReflectionClass::SKIP_DESTRUCTOR");
    require_user_class(cls);
    Ref<Object> object = Object::make(cls);
    for (size_t i = 0; i < cls.slots.size(); ++i) object->slot(i) = empty_slot(EmptySlot::Uninitialized);
    make_lazy(*object, cls, std::move(state), true);
    return object;
}

void reset_as_lazy(Class& cls, Object& object, Laziness kind, const Callable& initializer, int64_t options) {
    require_instance_argument(cls, object);
    LazyState state = state_for(kind, initializer, options, 2);
    if (is_uninitialized_lazy(object)) fail("Object is already lazy");
    require_user_class(object.cls());
    make_lazy(object, cls, std::move(state), options & kSkipDestructor);
}

void require_instance_argument(const Class& cls, const Object& object) {
    if (object.instance_of(cls)) return;
    throw_argument_type_error(1, "must be of type {}, {} given", cls.display_name(), object.cls().display_name());
}

const Class* builtin_ancestor(const Class& cls) {
    for (const Class* ancestor = &cls; ancestor; ancestor = ancestor->parent) {
        if (ancestor->is(ClassFlag::Builtin) && *ancestor->name != "stdClass") return ancestor;
    }
    return nullptr;
}

}  // namespace tusk::ext::reflection
