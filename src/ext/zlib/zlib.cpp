// Compressing strings, at once or piece by piece.
#include <algorithm>
#include <climits>

#include "ext/zlib/codec.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/native_object.h"
#include "runtime/symbols.h"

namespace tusk::ext {

struct DeflateContext : NativeObject {
    std::string construction_error() const override {
        return "Cannot directly construct DeflateContext, use deflate_init() instead";
    }
    zlib::Codec codec;
};

struct InflateContext : NativeObject {
    std::string construction_error() const override {
        return "Cannot directly construct InflateContext, use inflate_init() instead";
    }
    zlib::Codec codec;
    std::string dictionary;
    int status = Z_OK;
};

}  // namespace tusk::ext

#include "ext/zlib/zlib.stub.h"

namespace tusk::ext {
namespace {

bool is_encoding(int64_t encoding) {
    return encoding == zlib::kRaw || encoding == zlib::kDeflate || encoding == zlib::kGzip;
}

void require_encoding(int64_t encoding, uint32_t position) {
    if (is_encoding(encoding)) return;
    throw_argument_value_error(position,
                               "must be one of ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE");
}

Value encode(const String& data, int64_t level, uint32_t level_position, int64_t encoding, uint32_t position) {
    if (level < -1 || level > 9) throw_argument_value_error(level_position, "must be between -1 and 9");
    require_encoding(encoding, position);
    return zlib::compress(data, static_cast<int>(encoding), static_cast<int>(level));
}

Value refuse(int status) {
    function_warning("{}", zError(status));
    return false;
}

Value decode(const String& data, int64_t max_length, int encoding) {
    if (max_length < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    const size_t limit = max_length ? static_cast<size_t>(max_length) : SIZE_MAX;
    int status = Z_OK;
    Str result = zlib::decompress(data, encoding, limit, status);
    if (status == Z_DATA_ERROR && encoding == zlib::kGzipOrDeflate)
        result = zlib::decompress(data, zlib::kRaw, limit, status);
    return result ? Value(std::move(result)) : refuse(status);
}

int int_option(const Array& options, std::string_view name, int otherwise) {
    const Value* found = options.find_name(name);
    return found ? static_cast<int>(std::clamp<int64_t>(to_int(*found), INT_MIN, INT_MAX)) : otherwise;
}

int ranged_option(const Array& options, std::string_view name, int otherwise, int least, int most) {
    const int value = int_option(options, name, otherwise);
    if (value < least || value > most)
        throw_value_error(R"(deflate_init(): "{}" option must be between {} and {})", name, least, most);
    return value;
}

std::string dictionary_option(const Array& options) {
    const Value* found = options.find_name("dictionary");
    if (!found) return {};
    const Value option = found->deref();
    if (option.is_string()) return std::string(option.as_string().view());
    if (!option.is_array())
        throw_argument_type_error(2, "must be of type zero-terminated string or array, {} given", value_name(option));
    std::string dictionary;
    for (const Value& element : option.as_array().values()) {
        const Str word = to_string(element);
        if (word->is_empty()) throw_argument_value_error(2, "must not contain empty strings");
        if (word->contains_nul()) throw_argument_value_error(2, "must not contain strings with null bytes");
        dictionary.append(word->c_str(), word->size() + 1);
    }
    return dictionary;
}

int with_window(int64_t encoding, int window) {
    return static_cast<int>(encoding < 0 ? -window : encoding - MAX_WBITS + window);
}

int require_flush_mode(int64_t mode) {
    if (mode >= Z_NO_FLUSH && mode <= Z_BLOCK) return static_cast<int>(mode);
    throw_argument_value_error(3,
                               "must be one of ZLIB_NO_FLUSH, ZLIB_PARTIAL_FLUSH, ZLIB_SYNC_FLUSH, "
                               "ZLIB_FULL_FLUSH, ZLIB_BLOCK, or ZLIB_FINISH");
}

}  // namespace

Value constant_ZLIB_VERSION() { return Value::string(ZLIB_VERSION); }
Value constant_ZLIB_VERNUM() { return ZLIB_VERNUM; }

Value php_zlib_encode(String& data, int64_t encoding, int64_t level) { return encode(data, level, 3, encoding, 2); }
Value php_gzdeflate(String& data, int64_t level, int64_t encoding) { return encode(data, level, 2, encoding, 3); }
Value php_gzencode(String& data, int64_t level, int64_t encoding) { return encode(data, level, 2, encoding, 3); }
Value php_gzcompress(String& data, int64_t level, int64_t encoding) { return encode(data, level, 2, encoding, 3); }
Value php_zlib_decode(String& data, int64_t max_length) { return decode(data, max_length, zlib::kGzipOrDeflate); }
Value php_gzinflate(String& data, int64_t max_length) { return decode(data, max_length, zlib::kRaw); }
Value php_gzdecode(String& data, int64_t max_length) { return decode(data, max_length, zlib::kGzip); }
Value php_gzuncompress(String& data, int64_t max_length) { return decode(data, max_length, zlib::kDeflate); }

Value php_deflate_init(int64_t encoding, const Value& given) {
    const Arr options = to_array(given);
    const int level = ranged_option(*options, "level", -1, -1, 9);
    const int memory = ranged_option(*options, "memory", 8, 1, 9);
    const int window = ranged_option(*options, "window", MAX_WBITS, 8, MAX_WBITS);
    const int strategy = int_option(*options, "strategy", Z_DEFAULT_STRATEGY);
    if (strategy < Z_DEFAULT_STRATEGY || strategy > Z_FIXED) {
        throw_value_error(R"(deflate_init(): "strategy" option must be one of ZLIB_FILTERED, ZLIB_HUFFMAN_ONLY, )"
                          "ZLIB_RLE, ZLIB_FIXED, or ZLIB_DEFAULT_STRATEGY");
    }
    const std::string dictionary = dictionary_option(*options);
    require_encoding(encoding, 1);
    auto context = make_native<DeflateContext>(builtin_class("DeflateContext"));
    if (!context->codec.start_deflating(with_window(encoding, window), level, memory, strategy)) {
        function_warning("Failed allocating zlib.deflate context");
        return false;
    }
    if (!dictionary.empty()) context->codec.set_dictionary(dictionary);
    return Ref<Object>(*context);
}

Value php_deflate_add(Object& context, String& data, int64_t flush_mode) {
    const int flush = require_flush_mode(flush_mode);
    if (data.is_empty() && flush != Z_FINISH) return String::empty();
    zlib::Codec& codec = context.as<DeflateContext>().codec;
    std::string_view input = data;
    StringBuilder output;
    if (codec.run(input, flush, output) == Z_STREAM_END) codec.reset();
    return output.finish();
}

Value php_inflate_init(int64_t encoding, const Value& given) {
    const Arr options = to_array(given);
    const int window = int_option(*options, "window", MAX_WBITS);
    if (window < 8 || window > MAX_WBITS)
        throw_value_error("zlib window size (logarithm) ({}) must be within 8..15", window);
    std::string dictionary = dictionary_option(*options);
    if (!is_encoding(encoding))
        throw_value_error("Encoding mode must be ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP or ZLIB_ENCODING_DEFLATE");
    auto context = make_native<InflateContext>(builtin_class("InflateContext"));
    context->codec.start_inflating(with_window(encoding, window));
    if (encoding == zlib::kRaw && !dictionary.empty()) context->codec.set_dictionary(dictionary);
    context->dictionary = std::move(dictionary);
    return Ref<Object>(*context);
}

Value php_inflate_add(Object& object, String& data, int64_t flush_mode) {
    const int flush = require_flush_mode(flush_mode);
    auto& context = object.as<InflateContext>();
    if (context.status == Z_STREAM_END) {
        context.status = Z_OK;
        context.codec.reset();
    }
    if (data.is_empty() && flush != Z_FINISH) return String::empty();
    std::string_view input = data;
    StringBuilder output;
    while ((context.status = context.codec.run(input, flush, output)) == Z_NEED_DICT) {
        if (context.dictionary.empty()) {
            function_warning(
                "Inflating this data requires a preset dictionary, please specify it in the options array of "
                "inflate_init()");
            return false;
        }
        if (context.codec.set_dictionary(context.dictionary) != Z_OK) {
            function_warning("Dictionary does not match expected dictionary (incorrect adler32 hash)");
            return false;
        }
    }
    if (context.status < 0 && context.status != Z_BUF_ERROR) return refuse(context.status);
    return output.finish();
}

int64_t php_inflate_get_status(Object& context) { return context.as<InflateContext>().status; }
int64_t php_inflate_get_read_len(Object& context) {
    return static_cast<int64_t>(context.as<InflateContext>().codec.total_read());
}

}  // namespace tusk::ext
