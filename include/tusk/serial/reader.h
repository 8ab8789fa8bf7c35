// The token level of the format. Reader allocates nothing and keeps no stack: its caller follows the counts.
// After a failure, `offset()` is the one PHP reports in "Error at offset".
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "tusk/serial/error.h"

namespace tusk::serial {

enum class TokenKind : uint8_t {
    Null,           ///< `N;`
    Bool,           ///< `b:` in `integer`
    Int,            ///< `i:` in `integer`
    Float,          ///< `d:` spelled in `text`; see float_value()
    String,         ///< `s:` in `text`
    EscapedString,  ///< `S:` still escaped in `text`; see string_value()
    Array,          ///< `a:` up to its brace, with the count in `integer`
    Object,         ///< `O:` up to its brace, with the class in `text` and the count in `integer`
    Custom,         ///< `C:` with the class in `text`, the `payload`, and its declared length in `integer`
    Enum,           ///< `E:` with `Class:Case` in `text`
    SameObject,     ///< `r:` with the value's number in `integer`
    Reference,      ///< `R:` likewise
};

/// Only the fields that its kind names are set. Views point into the input.
struct Token {
    TokenKind kind = TokenKind::Null;
    bool clamped = false;  ///< An Int was out of range: PHP's "Numerical result out of range".
    int64_t integer = 0;
    std::string_view text = {};
    std::string_view payload = {};

    bool is_string() const { return kind == TokenKind::String || kind == TokenKind::EscapedString; }
    bool is_container() const { return kind == TokenKind::Array || kind == TokenKind::Object; }
    double float_value() const;
    /// The bytes of either kind of string.
    std::string string_value() const;
};

class Reader {
public:
    explicit Reader(std::string_view input, size_t offset = 0)
        : begin_(input.data()), next_(begin_ + offset), end_(begin_ + input.size()) {}

    /// Reads one token.
    [[gnu::always_inline]] bool read(Token& token) {
        if (!read_head(token)) return false;
        if (token.kind == TokenKind::Object) return read_object_count(token);
        return token.kind != TokenKind::Custom || read_payload(token);
    }

    /// Like read(), but stops after the class name of an Object or Custom, which is where PHP loads the class.
    /// Follow it with read_object_count() or read_payload(). Names are not checked: see names.h.
    [[gnu::always_inline]] bool read_head(Token& token) {
        if (remaining() < 4 || next_[1] != ':') [[unlikely]] {
            return read_null(token);
        }
        // Tests in order of frequency predict better than one jump table.
        if (*next_ == 's') return read_string(token);
        if (*next_ == 'i') return read_int(token);
        switch (*next_) {
            case 'a': return read_array(token);
            case 'd': return read_float(token);
            case 'b': return read_bool(token);
            case 'O': return read_name(token, TokenKind::Object, ':');
            case 'C': return read_name(token, TokenKind::Custom, ':');
            case 'E': return read_name(token, TokenKind::Enum, ';');
            case 'r': return read_link(token, TokenKind::SameObject);
            case 'R': return read_link(token, TokenKind::Reference);
            case 'S': return read_escaped_string(token);
            default: return read_null(token);
        }
    }

    /// Reads an Int, String or EscapedString.
    [[gnu::always_inline]] bool read_key(Token& token) {
        if (remaining() >= 4 && next_[1] == ':') [[likely]] {
            if (*next_ == 's') return read_string(token);
            if (*next_ == 'i') return read_int(token);
        }
        return read_unusual_key(token);
    }

    /// The quick way to read the commonest tokens: a String of under 1,000 bytes, an Int of up to 15 digits, a Bool, or
    /// an Array of under 1,000 pairs. For anything else, or near the end of the input, it reads nothing and gives
    /// false. It calls nothing, so that a local Reader can stay in registers.
    [[gnu::always_inline]] bool try_read_simple(Token& token) {
        const char* p = next_;
        if (remaining() < 6 || p[1] != ':' || !is_digit(p[2])) return false;
        if (*p == 'i') return try_read_natural(token);
        auto number = static_cast<size_t>(p[2] - '0');
        p += 3;
        // Branches, since with conditional moves each token would wait for the bytes of the one before.
        if (__builtin_expect(is_digit(*p), false)) {
            number = number * 10 + static_cast<size_t>(*p++ - '0');
            if (__builtin_expect(is_digit(*p), false)) number = number * 10 + static_cast<size_t>(*p++ - '0');
        }
        token.integer = static_cast<int64_t>(number);
        const auto room = static_cast<size_t>(end_ - p);
        if (*next_ == 's') {
            token.kind = TokenKind::String;
            if (number + 4 > room || !is_pair(p, ":\"") || !is_pair(p + 2 + number, "\";")) return false;
            token.text = {p + 2, number};
            return advance(p + 4 + number);
        }
        if (*next_ == 'a') {
            token.kind = TokenKind::Array;
            return 2 * number + 2 <= room && is_pair(p, ":{") && advance(p + 2);
        }
        token.kind = TokenKind::Bool;
        return *next_ == 'b' && number <= 1 && next_[3] == ';' && advance(next_ + 4);
    }

    [[gnu::always_inline]] bool read_object_count(Token& token) {
        const char* const quote = next_ - 2;
        if (next_ == end_) return fail(Fault::MissingObjectHeader, quote);
        const char* const p = scan_signed(next_, token);
        if (token.integer < 0 || token.integer > (end_ - quote) / 2) return fail(Fault::BadCount, p);
        return open_brace(p);
    }

    /// After Fault::PayloadTooLarge, `token.integer` bytes were required and `remaining()` are present.
    bool read_payload(Token& token) {
        const char* const p = scan_signed(next_, token);
        if (end_ - p < 2) return fail(Fault::BadHeader, p);
        if (!open_brace(p)) return false;
        if (token.integer < 0 || token.integer >= end_ - next_) return fail(Fault::PayloadTooLarge, next_);
        token.payload = {next_, static_cast<size_t>(token.integer)};
        next_ += token.integer;
        return *next_ == '}' ? advance(next_ + 1) : fail(Fault::WrongLength, next_);
    }

    /// Reads the brace that ends an Array or Object.
    bool read_close() { return at(next_, '}') ? advance(next_ + 1) : fail(Fault::MissingClose, next_); }

    /// Steps over `bytes` if they come next: the quick way to read a key that was encoded beforehand.
    bool skip(std::string_view bytes) { return rest().starts_with(bytes) && advance(next_ + bytes.size()); }

    void seek(size_t offset) { next_ = begin_ + offset; }
    size_t offset() const { return static_cast<size_t>(next_ - begin_); }
    size_t remaining() const { return static_cast<size_t>(end_ - next_); }
    std::string_view rest() const { return {next_, remaining()}; }
    std::string_view input() const { return {begin_, static_cast<size_t>(end_ - begin_)}; }
    Fault fault() const { return fault_; }

private:
    static constexpr ptrdiff_t kDigitsThatAlwaysFit = 18;

    static bool is_digit(char c) { return static_cast<unsigned char>(c - '0') < 10; }
    static bool is_pair(const char* p, const char* pair) { return std::memcmp(p, pair, 2) == 0; }

    /// Reads up to eight digits without a branch, and gives their number. There must be one, and eight bytes to read.
    [[gnu::always_inline]] static int scan_eight(const char* p, uint64_t& value) {
        static_assert(std::endian::native == std::endian::little);
        uint64_t bytes = 0;
        std::memcpy(&bytes, p, sizeof bytes);
        bytes ^= 0x3030303030303030;
        const int count = std::countr_zero((bytes | (bytes + 0x0606060606060606)) & 0xf0f0f0f0f0f0f0f0) / 8;
        bytes <<= 64 - 8 * count;
        bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ff;
        bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffff;
        value = (bytes * 10000 + (bytes >> 32)) & 0xffffffff;
        return count;
    }

    [[gnu::always_inline]] bool try_read_natural(Token& token) {
        constexpr ptrdiff_t kMostDigits = 15;
        const char* const digits = next_ + 2;
        const char* p = digits + 1;
        auto value = static_cast<uint64_t>(*digits - '0');
        if (*p != ';') {
            if (end_ - digits <= 8) return false;
            p = digits + scan_eight(digits, value);
            for (; is_digit(*p) && p + 1 != end_ && p - digits < kMostDigits; ++p)
                value = value * 10 + static_cast<uint64_t>(*p - '0');
        }
        token.kind = TokenKind::Int;
        token.integer = static_cast<int64_t>(value);
        return *p == ';' && advance(p + 1);
    }

    /// The value of a long run of digits, or UINT64_MAX if it is larger.
    static uint64_t saturated_value(const char* first, const char* last);

    bool at(const char* p, char c) const { return p != end_ && *p == c; }
    bool at(const char* p, char first, char second) const { return end_ - p >= 2 && p[0] == first && p[1] == second; }

    bool advance(const char* p) {
        next_ = p;
        return true;
    }

    bool fail(Fault fault, const char* p) {
        fault_ = fault;
        next_ = p;
        return false;
    }

    bool bad_token() { return fail(Fault::BadToken, next_); }

    const char* skip_sign(const char* p) const { return at(p, '-') || at(p, '+') ? p + 1 : p; }

    const char* skip_digits(const char* p) const {
        while (p != end_ && is_digit(*p)) ++p;
        return p;
    }

    [[gnu::always_inline]] const char* scan_unsigned(const char* first, uint64_t& result) const {
        const char* p = first;
        uint64_t value = 0;
        for (; p != end_ && is_digit(*p); ++p) value = value * 10 + static_cast<unsigned char>(*p - '0');
        result = p - first > kDigitsThatAlwaysFit ? saturated_value(first, p) : value;
        return p;
    }

    [[gnu::always_inline]] const char* scan_signed(const char* p, Token& token) const {
        const bool negative = at(p, '-');
        uint64_t magnitude = 0;
        p = scan_unsigned(skip_sign(p), magnitude);
        const uint64_t limit = uint64_t{INT64_MAX} + negative;
        token.clamped = magnitude > limit;
        if (token.clamped) magnitude = limit;
        token.integer = static_cast<int64_t>(negative ? 0 - magnitude : magnitude);
        return p;
    }

    /// Reads `x:LENGTH:"` and gives the first byte after it, or null on failure.
    [[gnu::always_inline]] const char* open_quote(uint64_t& length) {
        const char* const digits = next_ + 2;
        const char* const p = scan_unsigned(digits, length);
        if (p == digits || !at(p, ':', '"')) [[unlikely]] {
            bad_token();
            return nullptr;
        }
        if (length > static_cast<uint64_t>(end_ - p - 2)) [[unlikely]] {
            fail(Fault::LengthTooLarge, digits);
            return nullptr;
        }
        return p + 2;
    }

    [[gnu::always_inline]] bool close_quote(const char* p, char terminator) {
        if (at(p, '"', terminator)) [[likely]] {
            return advance(p + 2);
        }
        return fail(Fault::WrongLength, at(p, '"') ? p + 1 : p);
    }

    bool open_brace(const char* p) {
        return at(p, ':', '{') ? advance(p + 2) : fail(Fault::BadHeader, at(p, ':') ? p + 1 : p);
    }

    [[gnu::always_inline]] bool end_number(const char* p) {
        return is_digit(p[-1]) && at(p, ';') ? advance(p + 1) : bad_token();
    }

    [[gnu::always_inline]] bool read_null(Token& token) {
        token.kind = TokenKind::Null;
        if (at(next_, 'N', ';')) return advance(next_ + 2);
        return fail(at(next_, '}') ? Fault::EarlyClose : Fault::BadToken, next_);
    }

    bool read_bool(Token& token) {
        token.kind = TokenKind::Bool;
        token.integer = next_[2] == '1';
        return (next_[2] == '0' || next_[2] == '1') && next_[3] == ';' ? advance(next_ + 4) : bad_token();
    }

    [[gnu::always_inline]] bool read_int(Token& token) {
        token.kind = TokenKind::Int;
        return end_number(scan_signed(next_ + 2, token));
    }

    [[gnu::always_inline]] bool read_link(Token& token, TokenKind kind) {
        token.kind = kind;
        return is_digit(next_[2]) ? end_number(scan_signed(next_ + 2, token)) : bad_token();
    }

    bool read_float(Token& token) {
        const char* const first = next_ + 2;
        const char* const digits = skip_sign(first);
        const char* p = skip_digits(digits);
        const bool has_point = at(p, '.');
        if (has_point) p = skip_digits(p + 1);
        if (p - digits == (has_point ? 1 : 0)) {
            const std::string_view word(first, static_cast<size_t>(end_ - first));
            if (!word.starts_with("NAN") && !word.starts_with("INF") && !word.starts_with("-INF")) return bad_token();
            p = digits + 3;
        } else if (at(p, 'e') || at(p, 'E')) {
            p = skip_digits(skip_sign(p + 1));
            if (!is_digit(p[-1])) return bad_token();
        }
        token.kind = TokenKind::Float;
        token.text = {first, static_cast<size_t>(p - first)};
        return at(p, ';') ? advance(p + 1) : bad_token();
    }

    [[gnu::always_inline]] bool read_string(Token& token) {
        uint64_t length = 0;
        const char* const text = open_quote(length);
        if (text == nullptr) return false;
        token.kind = TokenKind::String;
        token.text = {text, length};
        return close_quote(text + length, ';');
    }

    [[gnu::always_inline]] bool read_name(Token& token, TokenKind kind, char terminator) {
        uint64_t length = 0;
        const char* const text = open_quote(length);
        if (text == nullptr) return false;
        if (length == 0) return fail(Fault::EmptyName, next_ + 2);
        token.kind = kind;
        token.text = {text, length};
        return close_quote(text + length, terminator);
    }

    bool read_array(Token& token) {
        uint64_t count = 0;
        const char* const p = scan_unsigned(next_ + 2, count);
        if (p == next_ + 2 || !at(p, ':', '{')) return bad_token();
        next_ = p + 2;
        token.kind = TokenKind::Array;
        token.integer = static_cast<int64_t>(count);
        return count <= remaining() / 2 || fail(Fault::BadCount, next_);
    }

    bool read_escaped_string(Token& token);
    bool read_unusual_key(Token& token);

    const char* begin_;
    const char* next_;
    const char* end_;
    Fault fault_ = Fault::None;
};

}  // namespace tusk::serial
