#pragma once

#include <vector>

#include "base/arena.h"
#include "runtime/string.h"

namespace tusk {

/// The engine's immortal strings, one for each text.
class InternTable {
public:
    explicit InternTable(Arena& arena) : arena_(arena), buckets_(1024) {}

    String* find(std::string_view text) { return bucket_for(text, String::hash_of(text)).string(); }
    String& intern(std::string_view text);

private:
    struct Bucket {
        static uint32_t check_of(uint32_t hash) { return hash >> 14; }
        static Bucket of(String& text) { return {std::bit_cast<uintptr_t>(&text), check_of(text.hash())}; }
        String* string() const { return std::bit_cast<String*>(uintptr_t{address}); }

        uintptr_t address : 48 = 0;
        uintptr_t check : 16 = 0;
    };

    Bucket& bucket_for(std::string_view text, uint32_t hash);
    void grow();

    Arena& arena_;
    std::vector<Bucket> buckets_;
    size_t size_ = 0;
};

}  // namespace tusk
