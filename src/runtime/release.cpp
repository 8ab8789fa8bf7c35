// What happens when a count reaches zero.
#include <algorithm>

#include "runtime/array_builder.h"
#include "runtime/array_cursor.h"
#include "runtime/engine.h"
#include "runtime/lazy_objects.h"
#include "runtime/native_object.h"
#include "runtime/reference.h"

namespace tusk {
namespace {

/// Past this depth a release is put off, so that a long linked list cannot overflow the native stack.
constexpr uint32_t kDeepestRelease = 256;

Type type_of(const Collectable& value) {
    constexpr Type kTypes[] = {Type::Array, Type::Object, Type::Reference};
    return kTypes[static_cast<size_t>(value.kind())];
}

[[gnu::cold]] void defer(Engine& vm, Counted* counted, Type type) {
    counted->refcount = 1;
    vm.speculation.has_deferred = true;
    vm.speculation.deferred.push_back({counted, type});
}

/// Calls `on_reference` with the index of each reference, before it is released.
template <class OnReference>
[[gnu::always_inline]] inline void release_values(std::span<Value> values, OnReference on_reference) {
    Engine& vm = engine();
    for (Value& value : values) {
        if (!value.is_counted()) continue;
        // Nothing can tell when a string goes, so it need not wait for destructors.
        if (value.tag() == Value::tag_of(Type::String)) {
            if (--value.counted()->refcount == 0)
                vm.heap.free(&value.as_string(), String::block_size(value.as_string().size()));
            continue;
        }
        if (value.is_reference()) on_reference(static_cast<size_t>(&value - values.data()));
        if (vm.speculation.has_deferred) [[unlikely]] {
            vm.speculation.deferred.push_back({value.counted(), value.type()});
        } else if (--value.counted()->refcount == 0) {
            Value::destroy_tagged(value.counted(), value.tag());
        } else if (value.is_collectable() && value.collectable()->may_become_root()) {
            vm.collector.add_root(*value.collectable());
        }
    }
}

/// False if the object is not to be freed now.
[[gnu::noinline]] bool destruct(Engine& vm, Object& object) {
    const bool needs_destructor = object.needs_destructor();
    if (vm.speculation.is_releasing && (needs_destructor || object.cls().is(ClassFlag::HasActiveState))) {
        defer(vm, &object, Type::Object);
        return false;
    }
    if (!needs_destructor) return true;
    object.refcount = 1;
    object.run_destructor();
    if (--object.refcount > 0) {
        if (object.may_become_root()) vm.collector.add_root(object);
        return false;
    }
    if (object.root_index()) vm.collector.remove_root(object);
    return true;
}

[[gnu::always_inline]] inline void free_now(Engine&, Array& array) {
    [[clang::always_inline]] array.release_contents();
    array.free_block();
}

[[gnu::always_inline]] inline void free_now(Engine& vm, Object& object) {
    if ((object.cls().magic.destructor || object.cls().native) && !destruct(vm, object)) return;
    [[clang::always_inline]] object.release_contents();
    // Its id becomes free after those of its contents.
    if (vm.speculation.has_deferred) return defer(vm, &object, Type::Undefined);
    [[clang::always_inline]] object.free_block();
}

[[gnu::always_inline]] inline void free_now(Engine& vm, Reference& reference) {
    delete reference.type_sources;
    reference.~Reference();
    vm.heap.free(&reference, sizeof(Reference));
}

template <class Visitor>
[[gnu::always_inline]] inline void visit(Collectable& value, Visitor visitor) {
    if (value.kind() == Collectable::Kind::Array) return visitor(static_cast<Array&>(value));
    if (value.kind() == Collectable::Kind::Object) return visitor(static_cast<Object&>(value));
    visitor(static_cast<Reference&>(value));
}

// Frees what `free_now` put off, depth first and in order, as recursion would have.
[[gnu::noinline]] void free_postponed(Engine& vm) {
    std::vector<Collectable*> work;
    while (true) {
        work.insert(work.end(), vm.postponed_releases.rbegin(), vm.postponed_releases.rend());
        vm.postponed_releases.clear();
        if (work.empty()) return;
        Collectable* next = work.back();
        work.pop_back();
        if (vm.speculation.has_deferred) {
            vm.speculation.deferred.push_back({next, type_of(*next)});
            continue;
        }
        if (--next->refcount > 0) continue;
        if (next->root_index()) vm.collector.remove_root(*next);
        visit(*next, [&](auto& value) { free_now(vm, value); });
    }
}

/// A function for each kind, so that a string or a small array does not pay for the registers that an object needs.
template <class Container>
[[gnu::noinline]] void destroy_container(Container& value) {
    Engine& vm = engine();
    if (value.root_index()) vm.collector.remove_root(value);
    if (vm.speculation.has_deferred) [[unlikely]] {
        return defer(vm, &value, type_of(value));
    }
    if (vm.release_depth > kDeepestRelease) [[unlikely]] {
        value.refcount = 1;
        vm.postponed_releases.push_back(&value);
        return;
    }
    ++vm.release_depth;
    free_now(vm, value);
    if (vm.release_depth > kDeepestRelease) [[unlikely]] {
        free_postponed(vm);
    }
    --vm.release_depth;
}

/// Gives back the count of a value where that takes no call.
[[gnu::always_inline]] inline bool try_release_quickly(Heap& heap, Value& value) {
    Counted& counted = *value.counted();
    if (counted.is_unique()) {
        const size_t size = value.is_string() ? String::block_size(value.as_string().size()) : SIZE_MAX;
        if (size > Heap::kLargestSmall) return false;
        heap.free(&counted, size);
    } else if (value.is_collectable() && value.collectable()->may_become_root()) {
        return false;
    } else {
        --counted.refcount;
    }
    value.forget();
    return true;
}

}  // namespace

[[gnu::always_inline]] inline bool Array::try_free_quickly() noexcept {
    Engine& vm = engine();
    if (values_ != inline_values() || has_cursors_ || counts_keys_ || vm.speculation.has_deferred) return false;
    for (Value& value : mutable_slots()) {
        if (value.is_counted() && !try_release_quickly(vm.heap, value)) return false;
    }
    if (root_index()) vm.collector.remove_root(*this);
    free_block();
    return true;
}

[[gnu::noinline]] void destroy(Array* array) noexcept {
    if (!array->try_free_quickly()) destroy_container(*array);
}

void Array::free_values() noexcept {
    Value* block = values_ - front_gap_;
    if (block != inline_values()) heap().free(block, (size_t{capacity_} + front_gap_) * sizeof(Value));
}

void Array::release_contents() noexcept {
    if (has_cursors_) ArrayCursor::forget(*this);
    release_values(mutable_slots().subspan(used_ < kMostInline ? 0 : count_plain(slots())), [](size_t) {});
    if (counts_keys_) keys_->release();
    free_values();
}

void Object::release_contents() noexcept {
    if (flags.has_any({ObjectFlag::WeaklyReferenced, ObjectFlag::Lazy})) [[unlikely]] {
        if (flags.has(ObjectFlag::WeaklyReferenced)) engine().on_weakly_referenced_freed(*this);
        if (is_lazy(*this)) forget_lazy_state(*this);
    }
    // While its contents go, PHP code that runs must not find it by its id.
    flags.set(ObjectFlag::Destructed);
    if (dynamic_) dynamic_ = nullptr;
    release_values({slots(), class_->slots.size()},
                   [this](size_t i) { remove_type_source(slot(i).as_reference(), *class_->slots[i]); });
    if (class_->native) static_cast<NativeObject*>(this)->~NativeObject();
}

void Object::free_block() noexcept {
    Engine& vm = engine();
    if (id_) vm.objects.remove(*this);
    vm.heap.free(reinterpret_cast<std::byte*>(this) - (class_->native ? kNativeHeaderOffset : 0),
                 class_->instance_size);
}

void destroy(Collectable* value) noexcept {
    if (value->kind() == Collectable::Kind::Array) return destroy(static_cast<Array*>(value));
    visit(*value, [](auto& container) { destroy_container(container); });
}

[[gnu::noinline]] void destroy(Resource* resource) noexcept {
    if (engine().speculation.is_releasing) return defer(engine(), resource, Type::Resource);
    try {
        resource->refcount = 1;
        resource->close();
    } catch (const Unwind&) {  // NOLINT(bugprone-empty-catch): it stays pending
    }
    if (--resource->refcount == 0) delete resource;
}

[[gnu::noinline]] void Value::destroy_tagged(Counted* counted, uint32_t tag) noexcept {
    if (tag == tag_of(Type::Array)) {
        destroy(static_cast<Array*>(counted));
    } else if (tag & kCollectable) {
        destroy(static_cast<Collectable*>(counted));
    } else if (tag == tag_of(Type::String)) {
        auto* string = static_cast<String*>(counted);
        heap().free(string, String::block_size(string->size()));
    } else {
        destroy(static_cast<Resource*>(counted));
    }
}

void Speculation::finish_releases() noexcept {
    has_deferred = false;
    for (const auto [counted, type] : std::exchange(deferred, {})) {
        type == Type::Undefined ? static_cast<Object*>(counted)->free_block()
                                : Value::drop(counted, Value::tag_of(type));
    }
}

void add_possible_root(Collectable* value) noexcept { engine().collector.add_root(*value); }

Resource::Resource() { engine().resources.add(*this); }
Resource::~Resource() { engine().resources.remove(*this); }

void ResourceList::add(Resource& resource) {
    resource.id_ = next_id_++;
    resource.older_ = std::exchange(newest_, &resource);
    if (resource.older_) resource.older_->newer_ = &resource;
}

void ResourceList::remove(Resource& resource) {
    (resource.newer_ ? resource.newer_->older_ : newest_) = resource.older_;
    if (resource.older_) resource.older_->newer_ = resource.newer_;
}

std::vector<Resource*> ResourceList::all() const {
    std::vector<Resource*> resources;
    for (Resource* resource = newest_; resource; resource = resource->older_) resources.push_back(resource);
    std::ranges::reverse(resources);
    return resources;
}

void ResourceList::close_all() {
    std::vector<Ref<Resource>> held;
    for (Resource* resource = newest_; resource; resource = resource->older_) held.emplace_back(*resource);
    for (const Ref<Resource>& resource : held) resource->close();
}

}  // namespace tusk
