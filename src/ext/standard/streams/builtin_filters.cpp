#include "ext/standard/streams/builtin_filters.h"

#include "ext/iconv/filter.h"
#include "ext/standard/bytes.h"
#include "ext/standard/encodings.h"
#include "ext/zlib/hooks.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

/// A filter that converts as much as it can of what has arrived, and keeps the rest for later.
class Conversion : public Filter {
public:
    FilterStatus process(Stream&, Buckets& input, Buckets& output, size_t& consumed, Flush how) final {
        for (const Str& bucket : input) {
            waiting_.append(bucket->view());
            consumed += bucket->size();
        }
        StringBuilder out;
        std::string_view rest = waiting_;
        const bool is_valid = convert(rest, out, how == Flush::Close);
        waiting_.erase(0, is_valid ? waiting_.size() - rest.size() : waiting_.size());
        if (!is_valid) {
            function_warning("Stream filter ({}): invalid byte sequence", name);
            return FilterStatus::Failed;
        }
        if (out.size() > 0) output.push_back(out.finish());
        return FilterStatus::PassOn;
    }

    std::string name;

protected:
    /// Takes what it uses off the front of `input`.
    virtual bool convert(std::string_view& input, StringBuilder& out, bool is_last) = 0;

private:
    std::string waiting_;
};

char rot13(char c) { return ascii::is_alpha(c) ? static_cast<char>(ascii::to_lower(c) < 'n' ? c + 13 : c - 13) : c; }
char unchanged(char c) { return c; }

template <char (*map)(char)>
class ByteMap : public Conversion {
    bool convert(std::string_view& input, StringBuilder& out, bool) override {
        for (const char byte : std::exchange(input, {})) out.append(map(byte));
        return true;
    }
};

struct LineOptions {
    explicit LineOptions(const Array& options) {
        const auto option = [&](std::string_view name) {
            return options.find_name(name) ? *options.find_name(name) : Value();
        };
        const int64_t wanted = to_int(option("line-length"));
        length = wanted < 4 ? 0 : static_cast<size_t>(wanted);
        ending = option("line-break-chars").is_null() ? (length ? "\r\n" : "")
                                                      : to_string(option("line-break-chars"))->view();
        is_binary = to_bool(option("binary"));
        encodes_first = to_bool(option("force-encode-first"));
    }

    /// Zero for no limit.
    size_t length;
    std::string ending;
    bool is_binary;
    bool encodes_first;
};

class Base64Encoder : public Conversion {
public:
    explicit Base64Encoder(const Array& options) : lines_(options) {}

private:
    bool convert(std::string_view& input, StringBuilder& out, bool is_last) override {
        const size_t size = is_last ? input.size() : input.size() / 3 * 3;
        const Str text = base64_encode(input.substr(0, size));
        input.remove_prefix(size);
        for (size_t i = 0; i < text->size(); i += 4, column_ += 4) {
            if (lines_.length && column_ + 4 > lines_.length) {
                out.append(lines_.ending);
                column_ = 0;
            }
            out.append(text->view().substr(i, 4));
        }
        return true;
    }

    LineOptions lines_;
    size_t column_ = 0;
};

class Base64Decoder : public Conversion {
    bool convert(std::string_view& input, StringBuilder& out, bool) override {
        for (const char c : std::exchange(input, {})) {
            const size_t digit = kDigits.find(c);
            if (c == '=') {
                if (!is_padded_ && (bit_count_ == 0 || bit_count_ == 6)) return false;
                is_padded_ = true;
            } else if (digit != kNotFound) {
                if (is_padded_) return false;
                bits_ = bits_ << 6 | static_cast<uint32_t>(digit);
                bit_count_ += 6;
                if (bit_count_ >= 8) out.append(static_cast<char>(bits_ >> (bit_count_ -= 8)));
            }
        }
        return true;
    }

    static constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    uint32_t bits_ = 0;
    int bit_count_ = 0;
    bool is_padded_ = false;
};

class QuotedPrintableEncoder : public Conversion {
public:
    explicit QuotedPrintableEncoder(const Array& options) : lines_(options) {}

private:
    bool convert(std::string_view& input, StringBuilder& out, bool is_last) override {
        const bool has_lines = !lines_.is_binary && !lines_.ending.empty();
        while (!input.empty()) {
            // White space is encoded at the end of a line, so what follows it must be known.
            const std::string_view after_blanks = input.substr(std::min(input.find_first_not_of(" \t"), input.size()));
            const bool ends_line = has_lines && after_blanks.starts_with(lines_.ending);
            if (has_lines && !ends_line && !is_last && lines_.ending.starts_with(after_blanks)) break;
            if (ends_line && after_blanks.size() == input.size()) {
                out.append(lines_.ending);
                input.remove_prefix(lines_.ending.size());
                column_ = 0;
                continue;
            }
            const char c = input[0];
            input.remove_prefix(1);
            put(out, c, c == ' ' || c == '\t' ? !lines_.is_binary && !ends_line : c > ' ' && c <= '~' && c != '=');
        }
        return true;
    }

    void put(StringBuilder& out, char c, bool is_literal) {
        if (lines_.length && column_ + (is_literal ? 1 : 3) >= lines_.length) {
            out.append('=');
            out.append(lines_.ending);
            column_ = 0;
        }
        if (lines_.encodes_first && column_ == 0) is_literal = false;
        is_literal ? out.append(c) : append_hex_escape(out, '=', c);
        column_ += is_literal ? 1 : 3;
    }

    LineOptions lines_;
    size_t column_ = 0;
};

class QuotedPrintableDecoder : public Conversion {
public:
    explicit QuotedPrintableDecoder(const Array& options) : ending_(LineOptions(options).ending) {}

private:
    bool convert(std::string_view& input, StringBuilder& out, bool is_last) override {
        while (!input.empty()) {
            size_t size = 1;
            if (input[0] != '=') {
                out.append(input[0]);
            } else if (const std::optional<char> byte = hex_pair_at(input, 1)) {
                out.append(*byte);
                size = 3;
            } else {
                size = std::min(input.find_first_not_of(" \t", 1), input.size());
                if (!is_last && input.size() - size < std::max<size_t>(ending_.size(), 2)) break;
                const size_t ending = ending_size(input.substr(size));
                if (ending == 0) return false;
                size += ending;
            }
            input.remove_prefix(size);
        }
        return true;
    }

    size_t ending_size(std::string_view text) const {
        if (!ending_.empty()) return text.starts_with(ending_) ? ending_.size() : 0;
        return text.starts_with("\r\n") ? 2 : text.starts_with('\n') || text.starts_with('\r');
    }

    std::string ending_;
};

/// Undoes HTTP's chunked coding. From the first mistake on, it passes everything through.
class Dechunker : public Conversion {
    enum class Part : uint8_t { SizeStart, Size, Extension, Body, BodyEnd, Trailer, Broken };

    bool convert(std::string_view& input, StringBuilder& out, bool) override {
        while (!input.empty()) input.remove_prefix(step(input, out));
        return true;
    }

    size_t step(std::string_view input, StringBuilder& out) {
        const char c = input[0];
        switch (part_) {
            case Part::SizeStart: return enter(is_hex_digit(c) ? Part::Size : Part::Broken, 0);
            case Part::Size:
                if (!is_hex_digit(c)) return enter(Part::Extension, 0);
                remaining_ = remaining_ * 16 + static_cast<size_t>(digit_value(c));
                return 1;
            case Part::Extension: return c == '\n' ? enter(remaining_ ? Part::Body : Part::Trailer, 1) : 1;
            case Part::Body:
                input = input.substr(0, remaining_);
                out.append(input);
                remaining_ -= input.size();
                return enter(remaining_ ? Part::Body : Part::BodyEnd, input.size());
            case Part::BodyEnd: return c == '\r' ? 1 : enter(c == '\n' ? Part::SizeStart : Part::Broken, c == '\n');
            case Part::Broken: out.append(input); break;
            case Part::Trailer: break;
        }
        return input.size();
    }

    size_t enter(Part part, size_t used) {
        part_ = part;
        return used;
    }

    Part part_ = Part::SizeStart;
    size_t remaining_ = 0;
};

template <class T>
std::shared_ptr<Filter> make_simple(std::string_view, const Value*) {
    return std::make_shared<T>();
}

std::shared_ptr<Filter> make_conversion(std::string_view name, const Value* parameters) {
    if (parameters && !parameters->is_array()) {
        function_warning("Stream filter ({}): invalid filter parameter", name);
        return nullptr;
    }
    const Array& options = parameters ? parameters->as_array() : Array::empty();
    const std::string kind = ascii::lowercase(name.substr(name.find('.') + 1));
    std::shared_ptr<Conversion> filter;
    if (kind == "base64-encode") filter = std::make_shared<Base64Encoder>(options);
    if (kind == "base64-decode") filter = std::make_shared<Base64Decoder>();
    if (kind == "quoted-printable-encode") filter = std::make_shared<QuotedPrintableEncoder>(options);
    if (kind == "quoted-printable-decode") filter = std::make_shared<QuotedPrintableDecoder>(options);
    if (filter) filter->name = name;
    return filter;
}

constexpr FilterFactory kFactories[] = {
    {"zlib.*", zlib::make_filter},
    {"convert.iconv.*", make_iconv_filter},
    {"string.rot13", make_simple<ByteMap<rot13>>},
    {"string.toupper", make_simple<ByteMap<ascii::to_upper>>},
    {"string.tolower", make_simple<ByteMap<ascii::to_lower>>},
    {"convert.*", make_conversion},
    {"consumed", make_simple<ByteMap<unchanged>>},
    {"dechunk", make_simple<Dechunker>},
};

}  // namespace

std::span<const FilterFactory> builtin_filters() { return kFactories; }

}  // namespace tusk::ext
