#pragma once

#include "runtime/string.h"

namespace tusk {

/// Builds a string on the native stack while it is short, then in the block that becomes the result.
class StringBuilder {
public:
    StringBuilder() = default;  // NOLINT(*-member-init): the inline bytes are written before they are read
    StringBuilder(const StringBuilder&) = delete;
    StringBuilder& operator=(const StringBuilder&) = delete;

    /// Room for `count` more bytes; follow with `commit`.
    char* reserve(size_t count) {
        if (count > static_cast<size_t>(end_ - next_)) [[unlikely]] {
            grow(count);
        }
        return next_;
    }
    void commit(size_t count) { next_ += count; }

    void append(std::string_view text) {
        if (text.empty()) return;
        std::memcpy(reserve(text.size()), text.data(), text.size());
        commit(text.size());
    }
    void append(char byte) {
        *reserve(1) = byte;
        commit(1);
    }
    void append_repeated(char byte, size_t count) {
        std::memset(reserve(count), byte, count);
        commit(count);
    }
    void append_int(int64_t number);

    size_t size() const { return static_cast<size_t>(next_ - begin_); }
    char* data() { return begin_; }
    std::string_view view() const { return {begin_, size()}; }
    void truncate(size_t size) { next_ = begin_ + size; }

    /// Leaves the builder empty.
    Str finish();

private:
    static constexpr size_t kInlineSize = 224;

    void grow(size_t count);

    char inline_[kInlineSize];
    char* begin_ = inline_;
    char* next_ = inline_;
    char* end_ = inline_ + kInlineSize;
    Str block_;
};

}  // namespace tusk
