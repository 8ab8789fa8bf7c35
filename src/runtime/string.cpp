#include "runtime/string.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <charconv>

#include "base/ascii.h"
#include "runtime/engine.h"
#include "runtime/short_text.h"
#include "runtime/string_builder.h"

namespace tusk {
namespace {

uint32_t shortened(uint64_t hash, uint32_t mask) { return std::max(static_cast<uint32_t>(hash) & mask, 1U); }

}  // namespace

void destroy(String* string) noexcept { heap().free(string, String::block_size(string->size())); }

uint32_t String::hash_of(std::string_view text) {
    const uint64_t seed = running_engine->hash_seed;
    return shortened(text.size() <= ShortText::kLongest ? ShortText(text).hash(seed)
                                                        : XXH3_64bits_withSeed(text.data(), text.size(), seed),
                     kHashMask);
}

uint32_t String::compute_hash() const {
    const uint32_t hash = size_ <= ShortText::kLongest
                              ? shortened(ShortText(*this).hash(running_engine->hash_seed), kHashMask)
                              : hash_of(view());
    bits_ |= hash;
    return hash;
}

Str String::concat(std::string_view first, std::string_view second) {
    Str result = allocate(first.size() + second.size());
    second.copy(result->data() + first.copy(result->data(), first.size()), second.size());
    return result;
}

void String::resize(Str& string, size_t size) {
    auto* moved = static_cast<String*>(heap().reallocate(string.get(), block_size(string->size_), block_size(size)));
    static_cast<void>(string.leak());
    moved->set_size(size);
    string = Str::adopt(moved);
}

void String::append(Str& string, std::string_view text) {
    if (text.empty()) return;
    const size_t old_size = string->size();
    const bool is_own_part = text.data() >= string->data() && text.data() < string->data() + old_size;
    if (!string->is_unique() || is_own_part) {
        string = concat(*string, text);
        return;
    }
    if (!string->try_extend(text.size())) {
        // A large block remembers its own size, so it can keep room for later appends.
        const size_t size = old_size + text.size();
        const size_t spare = block_size(size) > Heap::kLargestSmall ? std::min(size / 2, size_t{4} << 20) : 0;
        resize(string, size + spare);
        string->set_size(size);
    }
    std::memcpy(string->data() + old_size, text.data(), text.size());
}

InternTable::Bucket& InternTable::bucket_for(std::string_view text, uint32_t hash) {
    for (size_t position = hash;; ++position) {
        Bucket& bucket = buckets_[position & (buckets_.size() - 1)];
        if (!bucket.address || (bucket.check == Bucket::check_of(hash) && *bucket.string() == text)) return bucket;
    }
}

void InternTable::grow() {
    constexpr size_t kLarge = 1 << 16;
    const size_t count = std::min(buckets_.size() * 4, std::max(buckets_.size() * 2, kLarge));
    for (const Bucket& bucket : std::exchange(buckets_, std::vector<Bucket>(count))) {
        if (const String* string = bucket.string()) bucket_for(*string, string->hash()) = bucket;
    }
}

String& InternTable::intern(std::string_view text) {
    if (size_ * 2 >= buckets_.size()) grow();
    const uint32_t hash = String::hash_of(text);
    Bucket& bucket = bucket_for(text, hash);
    if (!bucket.address) {
        // Rounded up as on the heap, so that any string may be read in whole granules.
        const size_t size = (String::block_size(text.size()) + Heap::kGranule - 1) / Heap::kGranule * Heap::kGranule;
        auto* facts = new (arena_.allocate(sizeof(NameFacts) + size)) NameFacts();
        auto* string = new (facts + 1) String(text.size());
        text.copy(string->data(), text.size());
        string->refcount = Counted::kImmortalCount;
        string->bits_ = hash | String::kInterned;
        bucket = Bucket::of(*string);
        ++size_;
    }
    return *bucket.string();
}

String& intern(std::string_view text) { return engine().interned.intern(text); }
String& intern_lowercase(std::string_view text) {
    char lowered[128];
    if (text.size() > sizeof lowered) return intern(ascii::lowercase(text));
    std::ranges::transform(text, lowered, ascii::to_lower);
    return intern({lowered, text.size()});
}

String* find_interned(std::string_view text) { return engine().interned.find(text); }

void StringBuilder::grow(size_t count) {
    const size_t used = size();
    const size_t capacity = std::max({checked_size(1, used, count), used + used / 2, size_t{1000}});
    if (block_) {
        String::resize(block_, capacity);
    } else {
        block_ = String::allocate(capacity);
        std::memcpy(block_->data(), inline_, used);
    }
    begin_ = block_->data();
    next_ = begin_ + used;
    end_ = begin_ + capacity;
}

void StringBuilder::append_int(int64_t number) {
    constexpr size_t kLongest = 20;
    char* first = reserve(kLongest);
    next_ = std::to_chars(first, first + kLongest, number).ptr;
}

Str StringBuilder::finish() {
    // A large block remembers its own size, and giving back a small part of it costs more than it saves.
    if (block_ && size() > Heap::kLargestSmall && block_->size() - size() < size() / 8) {
        block_->set_size(size());
    } else if (block_) {
        String::resize(block_, size());
    }
    Str result = block_ ? std::move(block_) : String::make(view());
    begin_ = next_ = inline_;
    end_ = inline_ + kInlineSize;
    return result;
}

}  // namespace tusk
