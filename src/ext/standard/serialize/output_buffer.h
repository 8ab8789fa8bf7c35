#pragma once

#include <algorithm>

#include "runtime/string.h"

namespace tusk::ext {

/// A Writer's buffer. It works in a block that it borrows, so that a short result costs one allocation of its own size.
class OutputBuffer {
public:
    /// The buffer's end, for a loop to keep in registers. Nothing else may write between `resume` and `pause`.
    class Cursor {
    public:
        explicit Cursor(OutputBuffer& buffer) : buffer_(buffer) { resume(); }

        [[gnu::always_inline]] char* reserve(size_t count) {
            if (count > static_cast<size_t>(end_ - next_)) [[unlikely]] {
                pause();
                buffer_.grow(count);
                resume();
            }
            return next_;
        }
        void commit(size_t count) { next_ += count; }
        [[gnu::always_inline]] void append(std::string_view text) {
            commit(text.copy(reserve(text.size()), text.size()));
        }
        [[gnu::always_inline]] void append(char byte) { append({&byte, 1}); }

        void pause() { buffer_.next_ = next_; }
        void resume() {
            next_ = buffer_.next_;
            end_ = buffer_.end_;
        }

    private:
        OutputBuffer& buffer_;
        char* next_ = nullptr;
        char* end_ = nullptr;
    };

    explicit OutputBuffer(Str& spare)
        : spare_(spare), block_(spare ? std::move(spare) : String::allocate(kFirstSize)) {}
    OutputBuffer(const OutputBuffer&) = delete;
    OutputBuffer& operator=(const OutputBuffer&) = delete;
    ~OutputBuffer() {
        if (block_ && block_->size() <= kLargestSpare) spare_ = std::move(block_);
    }

    char* reserve(size_t count) {
        if (count > static_cast<size_t>(end_ - next_)) [[unlikely]] {
            grow(count);
        }
        return next_;
    }
    void commit(size_t count) { next_ += count; }
    void append(std::string_view text) { commit(text.copy(reserve(text.size()), text.size())); }
    void append(char byte) {
        *reserve(1) = byte;
        commit(1);
    }

    /// Nothing may be written afterwards.
    Str finish() {
        if (block_->size() <= kLargestSpare) return String::make({block_->data(), size()});
        String::resize(block_, size());
        return std::move(block_);
    }

private:
    static constexpr size_t kFirstSize = 2048;
    static constexpr size_t kLargestSpare = size_t{64} << 10;

    size_t size() const { return static_cast<size_t>(next_ - block_->data()); }

    [[gnu::noinline]] void grow(size_t count) {
        const size_t used = size();
        String::resize(block_, std::max(used + count, used + used / 2));
        next_ = block_->data() + used;
        end_ = block_->data() + block_->size();
    }

    Str& spare_;
    Str block_;
    char* next_ = block_->data();
    char* end_ = next_ + block_->size();
};

}  // namespace tusk::ext
