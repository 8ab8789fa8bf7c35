#include "runtime/weak_links.h"

#include "runtime/engine.h"

namespace tusk {
namespace {

struct WeakRegistry : ExtensionState {
    std::unordered_map<const Object*, WeakLinks> links;
};

void sever_links(Object& object) {
    const auto entry = state<WeakRegistry>().links.extract(&object);
    if (!entry) return;
    if (entry.mapped().pointer) entry.mapped().pointer->target = nullptr;
    // All links go before any value does, since its destructor may look.
    std::vector<Value> values;
    for (WeakTable* table : entry.mapped().tables) values.push_back(table->take(object));
}

WeakLinks& links_of(Object& object) {
    engine().on_weakly_referenced_freed = sever_links;
    object.flags.set(ObjectFlag::WeaklyReferenced);
    return state<WeakRegistry>().links[&object];
}

}  // namespace

WeakLinks* find_weak_links(const Object& object) {
    if (!object.flags.has(ObjectFlag::WeaklyReferenced)) return nullptr;
    auto& links = state<WeakRegistry>().links;
    const auto found = links.find(&object);
    return found == links.end() ? nullptr : &found->second;
}

Object& WeakTable::key_with_id(int64_t id) { return *engine().objects.find(static_cast<uint32_t>(id)); }

void WeakTable::on_create() { links_of(*this).own_table = this; }

WeakTable::~WeakTable() {
    for (auto [id, value] : *values_) {
        // When the engine ends, the links go first, and keys may have gone since.
        const Object* key = engine().objects.find(static_cast<uint32_t>(id.as_int()));
        if (WeakLinks* links = key ? find_weak_links(*key) : nullptr) std::erase(links->tables, this);
    }
}

void WeakTable::set(Object& key, Value value) {
    if (Value* existing = find(key)) {
        *existing = std::move(value);
        return;
    }
    values_->add(key.id(), std::move(value));
    links_of(key).tables.push_back(this);
    key.gc_bits &= ~kAcyclic;
}

void WeakTable::remove(const Object& key) {
    if (!find(key)) return;
    std::erase(find_weak_links(key)->tables, this);
    take(key);
}

void WeakTable::copy_from(NativeObject& original) {
    for (auto [id, value] : static_cast<WeakTable&>(original).values())
        set(key_with_id(id.as_int()), value.as_element());
}

void WeakPointer::point_at(Object& object) {
    target = &object;
    links_of(object).pointer = this;
}

WeakPointer::~WeakPointer() {
    if (!target) return;
    auto& links = state<WeakRegistry>().links;
    if (const auto found = links.find(target); found != links.end()) found->second.pointer = nullptr;
}

}  // namespace tusk
