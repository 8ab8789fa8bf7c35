#pragma once

#include <vector>

#include "runtime/value.h"

namespace tusk::ext::mysql {

/// The values of a buffered result, packed in the request's heap so that they count against `memory_limit`.
/// A cell is the size of a short string and its bytes, or a mark and eight bytes.
class Cells {
public:
    void add(std::string_view text) {
        if (text.size() > kLongestShort) return add(Value::string(text));
        char* cell = add_cell(1 + text.size());
        *cell = static_cast<char>(text.size());
        std::memcpy(cell + 1, text.data(), text.size());
    }
    /// Null, a number or a string.
    void add(Value value);

    /// There must be a next one.
    Value read();
    void seek(size_t index);

private:
    static constexpr uint8_t kLongestShort = 250;
    enum Mark : uint8_t { kNull = kLongestShort + 1, kInt, kFloat, kLongString };

    struct Chunk {
        Str bytes;
        size_t used;
        size_t first_index;
    };

    char* add_cell(size_t size) {
        if (chunks_.empty() || chunks_.back().used + size > chunks_.back().bytes->size()) add_chunk();
        ++count_;
        Chunk& chunk = chunks_.back();
        return chunk.bytes->data() + std::exchange(chunk.used, chunk.used + size);
    }
    void add_chunk();
    const char* next_cell();

    std::vector<Chunk> chunks_;
    std::vector<Value> long_strings_;
    size_t count_ = 0;
    /// Where reading goes on.
    size_t chunk_ = 0;
    size_t offset_ = 0;
};

}  // namespace tusk::ext::mysql
