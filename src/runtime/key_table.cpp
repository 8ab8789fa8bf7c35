#include "runtime/key_table.h"

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>

#include "runtime/engine.h"
#include "runtime/extension_state.h"

namespace tusk {
namespace {

// These bounds keep dictionaries of literal keys from making transitions without end.
constexpr uint32_t kLargestRecord = 32;
constexpr uint32_t kMostSharedInWorker = 512;
constexpr size_t kMostBranchCapacity = 512;
constexpr size_t kMostBytes = size_t{4} << 20;
constexpr size_t kMostBytesForMaps = kMostBytes / 2;

struct Transition {
    const KeyTable* from;
    const String* key;
    uint32_t size;

    bool operator==(const Transition&) const = default;
    friend size_t hash_value(const Transition& step) {
        return std::rotl(std::bit_cast<size_t>(step.from), 29) ^ (std::bit_cast<size_t>(step.key) + step.size);
    }
};

struct Transitions : LastingState {
    KeyTable* root = nullptr;
    boost::unordered_flat_map<Transition, KeyTable*> known;
    size_t bytes = 0;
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

uint32_t KeyTable::most_shared_keys() { return engine().is_renewed ? kMostSharedInWorker : kLargestRecord; }

KeyTable* KeyTable::make_lasting(uint32_t capacity) {
    void* block = engine().declarations.arena.allocate(sizeof(size_t) + block_size(capacity));
    auto* table = new (new (block) size_t(0) + 1) KeyTable(capacity);
    table->refcount = kImmortalCount;
    return table;
}

KeyTable* KeyTable::root() {
    KeyTable*& root = state<Transitions>().root;
    if (!root) root = make_lasting(0);
    return root;
}

KeyTable* KeyTable::make_immortal() const {
    KeyTable* table = make_lasting(size_);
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

KeyTable* KeyTable::transition(uint32_t size, const String& key) {
    if (size == size_ && size < capacity_) append(Key::name(key));
    if (size < size_ && holds_at(size, key)) return this;
    const auto& known = state<Transitions>().known;
    const auto found = known.find({this, &key, size});
    return found != known.end() ? found->second : make_branch(size, key);
}

[[gnu::noinline]] KeyTable* KeyTable::make_branch(uint32_t size, const String& key) {
    constexpr uint32_t kSmallestCapacity = 8;
    if (size >= most_shared_keys()) return nullptr;
    Transitions& transitions = state<Transitions>();
    const uint32_t capacity = std::max(kSmallestCapacity, std::bit_ceil(size + 1));
    if ((size > 0 && branch_capacity() + capacity > kMostBranchCapacity) ||
        transitions.bytes >= (capacity > kLargestRecord ? kMostBytesForMaps : kMostBytes))
        return nullptr;
    KeyTable* branch = make_lasting(capacity);
    for (uint32_t position = 0; position < size; ++position) branch->append_from(*this, position);
    branch->append(Key::name(key));
    transitions.known.emplace(Transition{this, &key, size}, branch);
    transitions.bytes += block_size(capacity);
    branch_capacity() += capacity;
    return branch;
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
