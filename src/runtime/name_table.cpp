#include "runtime/name_table.h"

#include <algorithm>
#include <bit>

#include "base/ascii.h"

namespace tusk {
// The bits of a hash that do not choose the bucket are kept in it, as positions need no more than those that do.
template <class Matches>
NameIndex::Entry* NameIndex::search(uint32_t hash, Matches matches) const {
    if (buckets_.empty()) return nullptr;
    const auto mask = static_cast<uint32_t>(buckets_.size() - 1);
    for (uint32_t probe = hash;; ++probe) {
        const uint32_t bucket = buckets_[probe & mask];
        if (bucket == 0) return nullptr;
        if ((bucket ^ hash) & ~mask) continue;
        const Entry& entry = entries_[(bucket & mask) - 1];
        if (matches(entry.key)) return const_cast<Entry*>(&entry);
    }
}

void* NameIndex::find(const String& key) const {
    const Entry* entry = search(key.hash(), [&](const String* other) { return other->has_text_of(key); });
    return entry ? entry->item : nullptr;
}

void* NameIndex::find(std::string_view key) const {
    const Entry* entry = search(String::hash_of(key), [&](const String* other) { return *other == key; });
    return entry ? entry->item : nullptr;
}

void* NameIndex::find_ignoring_case(std::string_view key) const {
    char lowered[128];
    if (key.size() > sizeof lowered) return find(ascii::lowercase(key));
    std::ranges::transform(key, lowered, ascii::to_lower);
    return find(std::string_view(lowered, key.size()));
}

void* NameIndex::find_ignoring_case(const String& key) const {
    if (key.is_interned()) return find(lowercase_of_interned(key));
    Granule lowered[8];
    if (key.size() >= sizeof lowered) return find_ignoring_case(key.view());
    for (size_t i = 0; i <= key.size() / sizeof(Granule); ++i) {
        const Granule bytes = key.granule_at(i * sizeof(Granule));
        lowered[i] = bytes | (std::bit_cast<Granule>(bytes - 'A' < 26) & ('a' - 'A'));
    }
    return find(std::string_view(reinterpret_cast<const char*>(lowered), key.size()));
}

void NameIndex::set(String& key, void* item) {
    if (Entry* known = search(key.hash(), [&](const String* other) { return other == &key; })) {
        known->item = item;
        return;
    }
    if ((entries_.size() + 1) * 2 > buckets_.size()) rebuild(std::max<size_t>(8, buckets_.size() * 4));
    entries_.push_back({&key, item});
    link(static_cast<uint32_t>(entries_.size() - 1));
}

void NameIndex::remove(const String& key) {
    if (std::erase_if(entries_, [&](const Entry& entry) { return *entry.key == key; })) rebuild(buckets_.size());
}

void NameIndex::link(uint32_t position) {
    const auto mask = static_cast<uint32_t>(buckets_.size() - 1);
    const uint32_t hash = entries_[position].key->hash();
    uint32_t probe = hash;
    while (buckets_[probe & mask] != 0) ++probe;
    buckets_[probe & mask] = (hash & ~mask) | (position + 1);
}

void NameIndex::rebuild(size_t bucket_count) {
    buckets_.assign(bucket_count, 0);
    entries_.reserve(bucket_count / 2);
    for (uint32_t position = 0; position < entries_.size(); ++position) link(position);
}

void NameIndex::reserve(size_t count) {
    if (count * 2 > buckets_.size()) rebuild(std::bit_ceil(count * 2));
}

}  // namespace tusk
