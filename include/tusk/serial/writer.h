// Writes tokens. The caller keeps the counts and the numbering.
#pragma once

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace tusk::serial {

/// The fewest digits that read back as `value`, spelled as PHP spells them.
std::string float_text(double value);

/// `Buffer` has `append(string_view)`, `append(char)`, `char* reserve(n)` for room to write up to n more bytes,
/// and `commit(n)` for the n that were written.
template <class Buffer>
class Writer {
public:
    static constexpr size_t kPadding = 16;

    explicit Writer(Buffer& buffer) : buffer_(buffer) {}

    [[gnu::always_inline]] void write_null() { buffer_.append(std::string_view("N;")); }
    [[gnu::always_inline]] void write_bool(bool value) { buffer_.append(std::string_view(value ? "b:1;" : "b:0;", 4)); }
    [[gnu::always_inline]] void write_int(int64_t value) { write_number('i', value, ";"); }
    void write_float(double value) { write_float_text(float_text(value)); }

    /// Writes a float that the caller formatted, at a precision of its choice.
    void write_float_text(std::string_view text) {
        char* const first = buffer_.reserve(text.size() + 3);
        commit(first, put(put(put(first, "d:"), text), ";"));
    }

    [[gnu::always_inline]] void write_string(std::string_view bytes) {
        char* const first = buffer_.reserve(bytes.size() + kFraming);
        commit(first, put(put_quoted(first, 's', bytes), "\";"));
    }

    /// The same, faster, for bytes that may be read up to the next multiple of `kPadding` above their size.
    [[gnu::always_inline]] void write_padded_string(std::string_view bytes) {
        if (bytes.size() >= 4 * kPadding) return write_string(bytes);
        char* const first = buffer_.reserve(4 * kPadding + kFraming);
        char* const text = put(put_tagged(first, 's', bytes.size()), ":\"");
        for (size_t i = 0; i < 4; ++i) {
            const size_t offset = std::min(i * kPadding, bytes.size() / kPadding * kPadding);
            std::memcpy(text + offset, bytes.data() + offset, kPadding);
        }
        commit(first, put(text + bytes.size(), "\";"));
    }

    void write_enum(std::string_view class_name, std::string_view case_name) {
        write_number('E', class_name.size() + 1 + case_name.size(), ":\"");
        buffer_.append(class_name);
        buffer_.append(':');
        buffer_.append(case_name);
        buffer_.append(std::string_view("\";"));
    }

    void write_custom(std::string_view class_name, std::string_view payload) {
        begin_class('C', class_name, payload.size());
        buffer_.append(payload);
        end();
    }

    void write_same_object(uint64_t number) { write_number('r', number, ";"); }
    void write_reference(uint64_t number) { write_number('R', number, ";"); }

    /// Follow these two with `count` pairs of a key and a value, then end().
    [[gnu::always_inline]] void begin_array(size_t count) { write_number('a', count, ":{"); }
    void begin_object(std::string_view class_name, size_t count) { begin_class('O', class_name, count); }
    [[gnu::always_inline]] void end() { buffer_.append('}'); }

    /// Writes tokens that were encoded beforehand.
    void write_encoded(std::string_view tokens) { buffer_.append(tokens); }

private:
    static constexpr uint64_t kEightDigits = 100000000;
    static constexpr size_t kLongestNumber = 20;
    static constexpr size_t kFraming = 2 * kLongestNumber + 8;

    static char* put(char* out, std::string_view text) { return std::copy_n(text.data(), text.size(), out); }

    /// The eight digits of a number below 10^8, one in each byte and the first in the lowest, without a branch.
    static uint64_t spread_digits(uint64_t value) {
        const uint64_t halves = value / 10000 | (value % 10000) << 32;
        const uint64_t hundreds = (halves * 10486 >> 20) & 0x7f0000007f;
        const uint64_t pairs = hundreds | (halves - hundreds * 100) << 16;
        const uint64_t tens = (pairs * 103 >> 10) & 0x000f000f000f000f;
        return tens | (pairs - tens * 10) << 8;
    }

    static char* put_digits(char* out, uint64_t digits, int skipped) {
        static_assert(std::endian::native == std::endian::little);
        const uint64_t text = (digits | 0x3030303030303030) >> (skipped * 8);
        std::memcpy(out, &text, sizeof text);
        return out + 8 - skipped;
    }

    /// For a number from 1 to below 10^16.
    static char* put_long_number(char* out, uint64_t value) {
        const bool is_short = value < kEightDigits;
        const uint64_t leading = spread_digits(is_short ? value : value / kEightDigits);
        out = put_digits(out, leading, std::countr_zero(leading) / 8);
        return is_short ? out : put_digits(out, spread_digits(value % kEightDigits), 0);
    }

    template <class Integer>
    [[gnu::always_inline]] static char* put_number(char* out, Integer number) {
        const auto value = static_cast<uint64_t>(number);
        if (value >= kEightDigits * kEightDigits) return std::to_chars(out, out + kLongestNumber, number).ptr;
        if (value >= 100) return put_long_number(out, value);
        const uint64_t tens = value * 103 >> 10;
        *out = static_cast<char>('0' + tens);
        out += tens != 0;
        *out = static_cast<char>('0' + value - tens * 10);
        return out + 1;
    }

    template <class Integer>
    [[gnu::always_inline]] static char* put_tagged(char* out, char tag, Integer value) {
        out[0] = tag;
        out[1] = ':';
        return put_number(out + 2, value);
    }

    static char* put_quoted(char* out, char tag, std::string_view text) {
        return put(put(put_tagged(out, tag, text.size()), ":\""), text);
    }

    void commit(const char* first, const char* last) { buffer_.commit(static_cast<size_t>(last - first)); }

    template <class Integer>
    [[gnu::always_inline]] void write_number(char tag, Integer value, std::string_view suffix) {
        char* const first = buffer_.reserve(kFraming);
        commit(first, put(put_tagged(first, tag, value), suffix));
    }

    void begin_class(char tag, std::string_view name, size_t count) {
        char* const first = buffer_.reserve(name.size() + kFraming);
        commit(first, put(put_number(put(put_quoted(first, tag, name), "\":"), count), ":{"));
    }

    Buffer& buffer_;
};

/// A Writer's buffer that ends up as a std::string.
class StringBuffer {
public:
    char* reserve(size_t size) {
        if (size > bytes_.size() - size_) bytes_.resize(std::max(size_ + size, 2 * size_));
        return bytes_.data() + size_;
    }
    void commit(size_t size) { size_ += size; }
    void append(char c) { append({&c, 1}); }
    void append(std::string_view text) { commit(text.copy(reserve(text.size()), text.size())); }

    std::string_view view() const { return {bytes_.data(), size_}; }
    void clear() { size_ = 0; }

    std::string take() && {
        bytes_.resize(size_);
        return std::move(bytes_);
    }

private:
    std::string bytes_;
    size_t size_ = 0;
};

}  // namespace tusk::serial
