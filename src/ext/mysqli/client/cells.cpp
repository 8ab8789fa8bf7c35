#include "ext/mysqli/client/cells.h"

#include <algorithm>

namespace tusk::ext::mysql {
namespace {

constexpr size_t kFirstChunkSize = 512;
/// Seeking reads through one chunk.
constexpr size_t kLargestChunkSize = 16 * 1024;

}  // namespace

void Cells::add(Value value) {
    if (value.is_null()) {
        *add_cell(1) = static_cast<char>(kNull);
        return;
    }
    const uint64_t payload = value.is_string() ? long_strings_.size() : value.payload();
    char* cell = add_cell(1 + sizeof payload);
    *cell = static_cast<char>(value.is_string() ? kLongString : (value.is_int() ? kInt : kFloat));
    std::memcpy(cell + 1, &payload, sizeof payload);
    if (value.is_string()) long_strings_.push_back(std::move(value));
}

void Cells::add_chunk() {
    const size_t size =
        chunks_.empty() ? kFirstChunkSize : std::min(2 * chunks_.back().bytes->size(), kLargestChunkSize);
    chunks_.push_back({String::allocate(size), 0, count_});
}

const char* Cells::next_cell() {
    if (offset_ == chunks_[chunk_].used) {
        ++chunk_;
        offset_ = 0;
    }
    const char* cell = chunks_[chunk_].bytes->data() + offset_;
    const auto head = static_cast<uint8_t>(*cell);
    offset_ += 1 + (head <= kLongestShort ? head : (head == kNull ? 0 : sizeof(uint64_t)));
    return cell;
}

Value Cells::read() {
    const char* cell = next_cell();
    const auto head = static_cast<uint8_t>(*cell);
    if (head <= kLongestShort) return Value::string({cell + 1, head});
    if (head == kNull) return {};
    uint64_t payload = 0;
    std::memcpy(&payload, cell + 1, sizeof payload);
    if (head == kLongString) return long_strings_[payload];
    return head == kInt ? Value(payload) : Value(std::bit_cast<double>(payload));
}

void Cells::seek(size_t index) {
    if (index >= count_) return;
    const auto after = std::upper_bound(chunks_.begin(), chunks_.end(), index,
                                        [](size_t wanted, const Chunk& chunk) { return wanted < chunk.first_index; });
    chunk_ = static_cast<size_t>(after - chunks_.begin()) - 1;
    offset_ = 0;
    for (size_t i = chunks_[chunk_].first_index; i < index; ++i) next_cell();
}

}  // namespace tusk::ext::mysql
