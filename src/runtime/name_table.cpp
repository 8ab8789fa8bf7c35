#include "runtime/name_table.h"

#include <algorithm>

#include "base/ascii.h"

namespace tusk {

void* NameIndex::find(std::string_view key, uint32_t hash) const {
    if (buckets_.empty()) return nullptr;
    for (size_t probe = hash;; ++probe) {
        const uint32_t bucket = buckets_[probe & (buckets_.size() - 1)];
        if (bucket == 0) return nullptr;
        const Entry& entry = entries_[bucket - 1];
        if (entry.key->data() == key.data() && entry.key->size() == key.size()) return entry.item;
        if (entry.key->hash() == hash && *entry.key == key) return entry.item;
    }
}

void* NameIndex::find_ignoring_case(std::string_view key) const {
    char lowered[128];
    if (key.size() > sizeof lowered) return find(ascii::lowercase(key));
    std::ranges::transform(key, lowered, ascii::to_lower);
    return find(std::string_view(lowered, key.size()));
}

void NameIndex::set(String& key, void* item) {
    if ((entries_.size() + 1) * 2 > buckets_.size()) rebuild(std::max<size_t>(8, buckets_.size() * 4));
    for (size_t probe = key.hash();; ++probe) {
        uint32_t& bucket = buckets_[probe & (buckets_.size() - 1)];
        if (bucket == 0) {
            entries_.push_back({&key, item});
            bucket = static_cast<uint32_t>(entries_.size());
            return;
        }
        if (entries_[bucket - 1].key == &key) {
            entries_[bucket - 1].item = item;
            return;
        }
    }
}

void NameIndex::remove(const String& key) {
    if (std::erase_if(entries_, [&](const Entry& entry) { return *entry.key == key; })) rebuild(buckets_.size());
}

void NameIndex::link(uint32_t position) {
    size_t probe = entries_[position].key->hash();
    while (buckets_[probe & (buckets_.size() - 1)] != 0) ++probe;
    buckets_[probe & (buckets_.size() - 1)] = position + 1;
}

void NameIndex::rebuild(size_t bucket_count) {
    buckets_.assign(bucket_count, 0);
    entries_.reserve(bucket_count / 2);
    for (uint32_t position = 0; position < entries_.size(); ++position) link(position);
}

}  // namespace tusk
