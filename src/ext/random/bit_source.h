// Turning random bits into numbers in a range, shuffles and samples, with exactly PHP's use of the bits, so that a seed
// gives PHP's results.
#pragma once

#include "runtime/array.h"

namespace tusk::ext {

struct RandomBits {
    uint64_t value;
    /// How many of its bytes, from the lowest, are random.
    size_t size;
};

class BitSource {
public:
    virtual RandomBits generate() = 0;

    /// From 0 to `max`, both included.
    uint64_t up_to(uint64_t max);
    /// The same, but always drawn from 64 bits.
    uint64_t wide_up_to(uint64_t max);
    virtual int64_t between(int64_t min, int64_t max);
    /// From 0 up to but not including 1.
    double fraction();

    Arr shuffled(const Array& array);
    Str shuffled(std::string_view bytes);
    /// Checks arguments 1 and 2 of `array_rand`.
    Arr pick_keys(const Array& array, int64_t count);

protected:
    ~BitSource() = default;

private:
    template <class Word>
    Word next_word();
    template <class Word>
    Word uniform(Word max);
    template <class T>
    void shuffle(std::span<T> items);
    Key pick_key(const Array& array);
};

/// Gives up on an engine that keeps giving unusable bits.
class RetryLimit {
public:
    void fail();
    void succeed() { failures_ = 0; }

private:
    int failures_ = 0;
};

/// Checks arguments 1 and 2.
void require_ordered_range(int64_t min, int64_t max);

}  // namespace tusk::ext
