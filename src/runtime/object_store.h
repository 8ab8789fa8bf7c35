#pragma once

#include <vector>

#include "runtime/object.h"

namespace tusk {

/// Every live object by id. Ids are reused last freed first, as in PHP, because programs print them.
class ObjectStore {
public:
    static void set_class(Object& object, Class& cls) { object.class_ = &cls; }

    void add(Object& object) {
        if (first_free_ == 0) [[unlikely]] {
            grow();
        }
        object.id_ = first_free_;
        first_free_ = static_cast<uint32_t>(entries_[object.id_] >> 1);
        entries_[object.id_] = reinterpret_cast<uintptr_t>(&object);
    }
    void remove(const Object& object) {
        entries_[object.id_] = uintptr_t{first_free_} << 1 | 1;
        first_free_ = object.id_;
    }

    /// Starts again from the first id. There must be no objects.
    void reset() {
        entries_.resize(1);
        first_free_ = 0;
    }

    uint32_t end_id() const { return static_cast<uint32_t>(entries_.size()); }
    /// Null if the id is free.
    Object* find(uint32_t id) const {
        return entries_[id] & 1 ? nullptr : reinterpret_cast<Object*>(entries_[id]);  // NOLINT(*-no-int-to-ptr)
    }

private:
    friend struct FieldOffsets;

    void grow();

    /// A free entry holds the next free id, shifted and with its low bit set.
    std::vector<uintptr_t> entries_{1};
    uint32_t first_free_ = 0;
};

/// The open resources, which are closed newest first when the script ends.
class ResourceList {
public:
    void add(Resource& resource);
    void remove(Resource& resource);
    void skip_id() { ++next_id_; }
    void close_all();
    /// Oldest first.
    std::vector<Resource*> all() const;

private:
    Resource* newest_ = nullptr;
    int64_t next_id_ = 1;
};

}  // namespace tusk
