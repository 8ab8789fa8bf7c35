#pragma once

#include <vector>

#include "runtime/string.h"

namespace tusk {

/// The untyped core of NameTable.
class NameIndex {
public:
    struct Entry {
        String* key;
        void* item;
    };

    void* find(const String& key) const;
    void* find(std::string_view key) const;
    void* find_ignoring_case(std::string_view key) const;
    void* find_ignoring_case(const String& key) const;
    void set(String& key, void* item);
    void remove(const String& key);
    void reserve(size_t count);
    const std::vector<Entry>& entries() const { return entries_; }

private:
    template <class Matches>
    Entry* search(uint32_t hash, Matches matches) const;
    void link(uint32_t position);
    void rebuild(size_t bucket_count);

    std::vector<Entry> entries_;
    /// Open addressing. A bucket holds a position plus one, and above that some bits of the hash, so that a search
    /// seldom looks at an entry in vain.
    std::vector<uint32_t> buckets_;
};

/// Interned names mapped to declarations that it does not own, in insertion order.
template <class T>
class NameTable {
public:
    struct Entry {
        String& key;
        T& item;
    };
    struct Iterator {
        const NameIndex::Entry* entry;

        Entry operator*() const { return {*entry->key, *static_cast<T*>(entry->item)}; }
        void operator++() { ++entry; }
        bool operator==(const Iterator&) const = default;
    };

    T* find(const String& key) const { return static_cast<T*>(index_.find(key)); }
    T* find(std::string_view key) const { return static_cast<T*>(index_.find(key)); }
    /// For tables whose keys are in lower case.
    T* find_ignoring_case(std::string_view key) const { return static_cast<T*>(index_.find_ignoring_case(key)); }
    T* find_ignoring_case(const String& key) const { return static_cast<T*>(index_.find_ignoring_case(key)); }
    /// `key` must be interned. Replacing an item keeps its place.
    void set(String& key, T& item) { index_.set(key, &item); }
    void remove(const String& key) { index_.remove(key); }
    void reserve(size_t count) { index_.reserve(count); }

    size_t size() const { return index_.entries().size(); }
    Entry at(size_t position) const { return *Iterator{&index_.entries()[position]}; }
    Iterator begin() const { return {index_.entries().data()}; }
    Iterator end() const { return {index_.entries().data() + size()}; }

private:
    NameIndex index_;
};

}  // namespace tusk
