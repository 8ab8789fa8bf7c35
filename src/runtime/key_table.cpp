#include "runtime/key_table.h"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>

#include "runtime/engine.h"
#include "runtime/extension_state.h"

namespace tusk {
namespace {

// These bounds keep dictionaries of literal keys from making transitions.
constexpr uint32_t kMostChildren = 12;
constexpr size_t kMostTransitions = 16384;

constexpr size_t kCacheLine = 64;

struct Transitions : LastingState {
    KeyTable* root = nullptr;
    boost::unordered_flat_map<std::pair<const KeyTable*, const String*>, KeyTable*> steps;
};

uint32_t bucket_count(uint32_t capacity) { return std::bit_ceil(std::max(capacity, 1U)) * 2; }

}  // namespace

KeyTable::KeyTable(uint32_t capacity) : capacity_(capacity), mask_(bucket_count(capacity) - 1) {
    if (!is_tagged()) std::fill_n(&bucket(0), size_t{mask_} + 1, 0);
}

size_t KeyTable::block_size(uint32_t capacity) {
    return sizeof(KeyTable) + capacity * sizeof(Entry) +
           (capacity <= kMostTagged ? 0 : bucket_count(capacity) * sizeof(uint32_t));
}

KeyTable* KeyTable::make(uint32_t capacity) { return new (heap().allocate(block_size(capacity))) KeyTable(capacity); }

KeyTable* KeyTable::make_lasting(uint32_t capacity, size_t alignment) {
    const size_t size = sizeof(Children) + block_size(capacity) + alignment - Arena::kAlignment;
    auto* block = static_cast<std::byte*>(engine().declarations.arena.allocate(size));
    block += -reinterpret_cast<uintptr_t>(block + offsetof(Children, recent)) % alignment;
    auto* table = new (new (block) Children() + 1) KeyTable(capacity);
    table->refcount = kImmortalCount;
    return table;
}

KeyTable* KeyTable::root() {
    KeyTable*& root = state<Transitions>().root;
    if (!root) root = make_lasting(0, kCacheLine);
    return root;
}

KeyTable* KeyTable::make_immortal() const {
    KeyTable* table = make_lasting(size_, Arena::kAlignment);
    for (uint32_t position = 0; position < size_; ++position) {
        const Key key = key_at(position);
        table->append(key.is_int() ? key : Key::name(intern(key.as_string())));
    }
    return table;
}

[[gnu::noinline]] uint32_t KeyTable::find(std::string_view key) const {
    const uint32_t hash = String::hash_of(key) | kStringBit;
    return search(hash, [&](const Entry& entry) { return entry.hash() == hash && *entry.string == key; });
}

KeyTable* KeyTable::find_transition(const String& key) {
    if (size_ >= kLargestRecord) return nullptr;
    auto& steps = state<Transitions>().steps;
    KeyTable* child = nullptr;
    if (const auto known = steps.find({this, &key}); known != steps.end()) {
        child = known->second;
    } else {
        const bool is_crowded = size_ > 0 && children().count >= kMostChildren;
        if (is_crowded || steps.size() >= kMostTransitions) return nullptr;
        child = make_lasting(size_ + 1, kCacheLine);
        for (uint32_t position = 0; position < size_; ++position) child->append_from(*this, position);
        child->append(Key::name(key));
        steps.emplace(std::pair(this, &key), child);
        ++children().count;
    }
    children().recent = {{{&key, child}, children().recent[0]}};
    return child;
}

void KeyTable::link(Entry entry) {
    entry.next = is_tagged() ? kAbsent : push(bucket(entry.hash()), mask_, entry.hash(), size_);
    if (is_tagged()) tag_at(size_) = tag_of(entry.hash());
    entries()[size_++] = entry;
}

void KeyTable::append(Key key) { link(retained(entry_for(key))); }

void KeyTable::append_from(const KeyTable& source, uint32_t position) { link(retained(source.entries()[position])); }

void KeyTable::erase(uint32_t position) {
    Entry& entry = entries()[position];
    if (is_tagged()) {
        tag_at(position) = 0;
    } else {
        uint32_t& head = bucket(entry.hash());
        uint32_t first = first_in(head, mask_);
        uint32_t* link = &first;
        while (*link != position && *link != kAbsent) link = &entries()[*link].next;
        if (*link == position) *link = entry.next;
        head = first == kAbsent ? 0 : (head & ~mask_) | (first + 1);
    }
    if (entry.is_counted()) tusk::release(entry.string);
    entry = {.index = 0, .bits = 0, .next = position};  // pointing at itself marks it as erased
}

KeyTable* KeyTable::grow(uint32_t capacity) {
    KeyTable* larger = make(capacity);
    for (uint32_t position = 0; position < size_; ++position) {
        const Entry& entry = entries()[position];
        if (entry.next == position) {
            larger->entries()[larger->size_++] = entry;
        } else {
            larger->link(entry);
        }
    }
    heap().free(this, block_size(capacity_));
    return larger;
}

void KeyTable::destroy() noexcept {
    for (const Entry& entry : std::span(entries(), size_)) {
        if (entry.is_counted()) tusk::release(entry.string);
    }
    heap().free(this, block_size(capacity_));
}

}  // namespace tusk
