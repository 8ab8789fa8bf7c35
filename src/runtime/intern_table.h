#pragma once

#include <vector>

#include "base/arena.h"
#include "runtime/string.h"

namespace tusk {

/// The engine's immortal strings, one for each text.
class InternTable {
public:
    explicit InternTable(Arena& arena) : arena_(arena), buckets_(1024) {}

    String* find(std::string_view text) { return bucket_for(text, String::hash_of(text)).string; }
    String& intern(std::string_view text);

private:
    struct Bucket {
        String* string = nullptr;
        uint32_t hash = 0;
    };

    Bucket& bucket_for(std::string_view text, uint32_t hash);
    void grow();

    Arena& arena_;
    std::vector<Bucket> buckets_;
    size_t size_ = 0;
};

}  // namespace tusk
