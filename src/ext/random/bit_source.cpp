#include "ext/random/bit_source.h"

#include <limits>
#include <vector>

#include "runtime/errors.h"

namespace tusk::ext {

void RetryLimit::fail() {
    constexpr int kMostAttempts = 50;
    if (++failures_ <= kMostAttempts) return;
    throw_exception("Random\\BrokenRandomEngineError", "Failed to generate an acceptable random number in {} attempts",
                    kMostAttempts);
}

void require_ordered_range(int64_t min, int64_t max) {
    if (max < min) throw_argument_value_error(2, "must be greater than or equal to argument #1 ($min)");
}

template <class Word>
Word BitSource::next_word() {
    Word word = 0;
    for (size_t filled = 0; filled < sizeof(Word);) {
        const RandomBits bits = generate();
        word |= static_cast<Word>(bits.value) << (8 * filled);
        filled += bits.size;
    }
    return word;
}

template <class Word>
Word BitSource::uniform(Word max) {
    constexpr Word kLargest = std::numeric_limits<Word>::max();
    const Word count = max + 1;
    Word word = next_word<Word>();
    if ((count & max) == 0) return word & max;
    // Words in the last, incomplete run of `count` would favour small results. The first test saves a division.
    for (RetryLimit limit; word >= kLargest - count && word >= kLargest - kLargest % count; word = next_word<Word>())
        limit.fail();
    return word % count;
}

uint64_t BitSource::up_to(uint64_t max) {
    return max > UINT32_MAX ? uniform(max) : uniform(static_cast<uint32_t>(max));
}
uint64_t BitSource::wide_up_to(uint64_t max) { return uniform(max); }

int64_t BitSource::between(int64_t min, int64_t max) {
    return static_cast<int64_t>(up_to(static_cast<uint64_t>(max) - min) + min);
}

double BitSource::fraction() { return static_cast<double>(next_word<uint64_t>() >> 11) * 0x1p-53; }

template <class T>
void BitSource::shuffle(std::span<T> items) {
    for (size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[up_to(left - 1)]);
}

Arr BitSource::shuffled(const Array& array) {
    Arr list = Array::make(array.size());
    for (const Value& value : array.values()) list->fill(value.as_element());
    shuffle(list->mutable_slots());
    return list;
}

Str BitSource::shuffled(std::string_view bytes) {
    Str result = String::allocate(bytes.size());
    bytes.copy(result->data(), bytes.size());
    shuffle(std::span(result->data(), result->size()));
    return result;
}

Key BitSource::pick_key(const Array& array) {
    if (array.size() * 2 < array.end_position()) {
        Array::Iterator element = array.begin();
        for (uint64_t skipped = up_to(array.size() - 1); skipped > 0; --skipped) ++element;
        return (*element).key;
    }
    for (RetryLimit limit;; limit.fail()) {
        const auto position = static_cast<uint32_t>(up_to(array.end_position() - 1));
        if (!array.value_at(position).is_undefined()) return array.key_at(position);
    }
}

Arr BitSource::pick_keys(const Array& array, int64_t count) {
    if (array.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (count < 1 || count > array.size()) {
        throw_argument_value_error(2, "must be between 1 and the number of elements in argument #1 ($array)");
    }
    if (count == 1) return Array::list({pick_key(array).to_value()});
    const bool marks_left_out = count > array.size() / 2;
    std::vector<bool> marked(array.size());
    RetryLimit limit;
    for (int64_t left = marks_left_out ? array.size() - count : count; left > 0;) {
        const uint64_t index = up_to(array.size() - 1);
        marked[index] ? limit.fail() : limit.succeed();
        left -= !marked[index];
        marked[index] = true;
    }
    Arr keys = Array::make(count);
    size_t index = 0;
    for (auto [key, value] : array) {
        if (marked[index++] != marks_left_out) keys->fill(key.to_value());
    }
    return keys;
}

}  // namespace tusk::ext
