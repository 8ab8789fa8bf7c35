// pack and unpack.
#include <algorithm>

#include "ext/standard/bytes.h"
#include "ext/standard/pack.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

static_assert(std::endian::native == std::endian::little);

struct NumberLayout {
    enum class Kind : uint8_t { Signed, Unsigned, Float };

    size_t size;
    Kind kind;
    bool big_endian = false;

    void write(StringBuilder& out, const Value& value) const {
        uint64_t bits = 0;
        if (kind != Kind::Float) {
            bits = to_int(value);
        } else {
            bits = size == 4 ? std::bit_cast<uint32_t>(static_cast<float>(to_float(value)))
                             : std::bit_cast<uint64_t>(to_float(value));
        }
        if (big_endian) bits = __builtin_bswap64(bits) >> (64 - 8 * size);
        std::memcpy(out.reserve(sizeof(bits)), &bits, sizeof(bits));
        out.commit(size);
    }

    Value read(const char* bytes) const {
        uint64_t bits = 0;
        for (size_t i = 0; i < size; ++i) bits = bits << 8 | static_cast<uint8_t>(bytes[big_endian ? i : size - 1 - i]);
        if (kind == Kind::Unsigned) return bits;
        if (kind == Kind::Signed) return static_cast<int64_t>(bits << (64 - 8 * size)) >> (64 - 8 * size);
        return size == 4 ? double{std::bit_cast<float>(static_cast<uint32_t>(bits))} : std::bit_cast<double>(bits);
    }
};

std::optional<NumberLayout> number_layout(char code) {
    using enum NumberLayout::Kind;
    switch (code) {
        case 'c': return {{1, Signed}};
        case 'C': return {{1, Unsigned}};
        case 's': return {{2, Signed}};
        case 'S':
        case 'v': return {{2, Unsigned}};
        case 'n': return {{2, Unsigned, true}};
        case 'i':
        case 'l': return {{4, Signed}};
        case 'I':
        case 'L':
        case 'V': return {{4, Unsigned}};
        case 'N': return {{4, Unsigned, true}};
        case 'q':
        case 'Q':
        case 'P': return {{8, Unsigned}};
        case 'J': return {{8, Unsigned, true}};
        case 'f':
        case 'g': return {{4, Float}};
        case 'G': return {{4, Float, true}};
        case 'd':
        case 'e': return {{8, Float}};
        case 'E': return {{8, Float, true}};
        default: return std::nullopt;
    }
}

struct Field {
    static constexpr size_t kTooMany = size_t{INT32_MAX} + 1;

    /// Takes it from the start of `format`.
    explicit Field(std::string_view& format) : code(format[0]) {
        size_t end = 1;
        if (format.substr(1).starts_with('*')) {
            count.reset();
            ++end;
        }
        for (size_t number = 0; count && end < format.size() && ascii::is_digit(format[end]); ++end) {
            count = number = std::min(number * 10 + (format[end] - '0'), kTooMany);
        }
        format.remove_prefix(end);
    }

    bool is_text() const { return code == 'a' || code == 'A' || code == 'Z'; }
    bool is_hex() const { return code == 'h' || code == 'H'; }
    bool is_move() const { return code == 'x' || code == 'X' || code == '@'; }
    /// Where in its byte the hexadecimal digit at `index` is.
    int nibble_shift(size_t index) const { return (index % 2 == 0) == (code == 'H') ? 4 : 0; }
    size_t count_ignoring_star() const {
        if (!count) function_warning("Type {}: '*' ignored", code);
        return count.value_or(1);
    }

    char code;
    /// Nothing for "*".
    std::optional<size_t> count = 1;
};

void pack_text(StringBuilder& out, const Field& field, std::string_view text) {
    const size_t terminator = field.code == 'Z';
    const size_t size = field.count.value_or(text.size() + terminator);
    text = text.substr(0, size - std::min(size, terminator));
    out.append(text);
    out.append_repeated(field.code == 'A' ? ' ' : '\0', size - text.size());
}

void pack_hex(StringBuilder& out, const Field& field, std::string_view digits) {
    if (field.count > digits.size()) function_warning("Type {}: not enough characters in string", field.code);
    digits = digits.substr(0, field.count.value_or(kNotFound));
    for (size_t i = 0; i < digits.size(); ++i) {
        if (i % 2 == 0) out.append('\0');
        if (is_hex_digit(digits[i])) {
            out.data()[out.size() - 1] |= static_cast<char>(digit_value(digits[i]) << field.nibble_shift(i));
        } else {
            function_warning("Type {}: illegal hex digit {}", field.code, digits[i]);
        }
    }
}

void pack_move(StringBuilder& out, const Field& field) {
    const size_t count = field.count.value_or(1);
    size_t size = field.code == 'x' ? out.size() + count : count;
    if (field.code == 'X') {
        if (count > out.size()) function_warning("Type X: outside of string");
        size = out.size() - std::min(count, out.size());
    }
    size > out.size() ? out.append_repeated('\0', size - out.size()) : out.truncate(size);
}

void check_pack_format(std::string_view format, size_t values) {
    size_t size = 0;
    while (!format.empty()) {
        const Field field(format);
        const std::optional<NumberLayout> layout = number_layout(field.code);
        if (layout) {
            if (field.count > values) throw_value_error("Type {}: too few arguments", field.code);
            values -= field.count.value_or(values);
        } else if (field.is_move()) {
            field.count_ignoring_star();
        } else if (!field.is_text() && !field.is_hex()) {
            throw_value_error("Type {}: unknown format code", field.code);
        } else if (values-- == 0) {
            throw_value_error("Type {}: not enough arguments", field.code);
        }
        if (field.code == 'x' || field.is_text()) size += field.count.value_or(0);
        if (size >= Field::kTooMany) throw_value_error("Type {}: integer overflow in format string", field.code);
    }
    if (values > 0) function_warning("{} arguments unused", values);
}

class Unpacker {
public:
    explicit Unpacker(std::string_view input) : input_(input) {}

    Value run(std::string_view format) {
        while (!format.empty()) {
            const Field field(format);
            const std::string_view name = format.substr(0, format.find('/'));
            format.remove_prefix(std::min(name.size() + 1, format.size()));
            if (field.count == Field::kTooMany) {
                function_warning("Type {}: integer overflow", field.code);
                return false;
            }
            constexpr size_t kLongestName = 200;
            if (!unpack_field(field, name.substr(0, kLongestName))) return false;
        }
        return std::move(result_);
    }

private:
    size_t remaining() const { return input_.size() - at_; }

    bool require(const Field& field, size_t size) const {
        if (size <= remaining()) return true;
        function_warning("Type {}: not enough input values, need {} values but only {} {} provided", field.code, size,
                         remaining(), remaining() == 1 ? "was" : "were");
        return false;
    }

    void store(std::string_view name, size_t index, bool is_numbered, Value value) {
        if (name.empty()) return result_->set(index + 1, std::move(value));
        const Str key = String::concat(name, is_numbered ? format_int(static_cast<int64_t>(index) + 1).view() : "");
        result_->set(Key::of(*key), std::move(value));
    }

    bool unpack_string(const Field& field, std::string_view name) {
        const size_t size = !field.count ? remaining() : (field.is_hex() ? (*field.count + 1) / 2 : *field.count);
        if (!require(field, size)) return false;
        std::string_view bytes = input_.substr(at_, size);
        at_ += size;
        if (field.code == 'Z') bytes = bytes.substr(0, bytes.find('\0'));
        if (field.code == 'A') bytes = bytes.substr(0, bytes.find_last_not_of(std::string_view(" \t\r\n\0", 5)) + 1);
        Str text = field.is_hex() ? String::allocate(field.count.value_or(size * 2)) : String::make(bytes);
        for (size_t i = 0; field.is_hex() && i < text->size(); ++i) {
            text->data()[i] = kLowerHexDigits[(bytes[i / 2] >> field.nibble_shift(i)) & 15];
        }
        store(name, 0, false, std::move(text));
        return true;
    }

    void move(const Field& field) {
        if (field.code == 'X') {
            at_ -= std::min(field.count_ignoring_star(), at_);
        } else if (field.count && *field.count <= input_.size()) {
            at_ = *field.count;
        } else {
            function_warning("Type @: outside of string");
        }
    }

    bool unpack_field(const Field& field, std::string_view name) {
        if (field.is_text() || field.is_hex()) return unpack_string(field, name);
        if (field.code == 'X' || field.code == '@') {
            move(field);
            return true;
        }
        const std::optional<NumberLayout> layout = number_layout(field.code);
        if (!layout && field.code != 'x') throw_value_error("Invalid format type {}", field.code);
        const size_t size = layout ? layout->size : 1;
        for (size_t i = 0, count = field.count.value_or(remaining() / size); i < count; ++i, at_ += size) {
            if (!require(field, size)) return false;
            if (layout) store(name, i, field.count != 1U, layout->read(input_.data() + at_));
        }
        return true;
    }

    std::string_view input_;
    size_t at_ = 0;
    Arr result_ = Array::make();
};

}  // namespace

static Str php_pack(String& format, std::span<Value> values) {
    check_pack_format(format, values.size());
    StringBuilder out;
    size_t next = 0;
    for (std::string_view rest = format; !rest.empty();) {
        const Field field(rest);
        if (const std::optional<NumberLayout> layout = number_layout(field.code)) {
            for (size_t count = field.count.value_or(values.size() - next); count > 0; --count)
                layout->write(out, values[next++]);
        } else if (field.is_move()) {
            pack_move(out, field);
        } else {
            (field.is_hex() ? pack_hex : pack_text)(out, field, *to_string(values[next++]));
        }
    }
    return out.finish();
}

static Value php_unpack(String& format, String& string, int64_t offset) {
    if (offset < 0 || offset > std::ssize(string))
        throw_argument_value_error(3, "must be contained in argument #2 ($data)");
    return Unpacker(string.view().substr(offset)).run(format);
}

}  // namespace tusk::ext
