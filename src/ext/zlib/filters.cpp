// The stream filters zlib.deflate and zlib.inflate.
#include "ext/zlib/codec.h"
#include "ext/zlib/hooks.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext::zlib {
namespace {

FilterStatus pass_on(StringBuilder& bytes, Buckets& output) {
    if (bytes.size() == 0) return FilterStatus::NeedsMore;
    output.push_back(bytes.finish());
    return FilterStatus::PassOn;
}

struct InflateFilter : Filter {
    FilterStatus process(Stream&, Buckets& input, Buckets& output, size_t& consumed, Flush) override {
        StringBuilder bytes;
        for (const Str& bucket : input) {
            consumed += bucket->size();
            if (has_ended) continue;
            std::string_view rest = *bucket;
            const int status = codec.run(rest, Z_SYNC_FLUSH, bytes);
            has_ended = status == Z_STREAM_END;
            if (has_ended || status == Z_OK || status == Z_BUF_ERROR) continue;
            function_notice("zlib: {}", zError(status));
            return FilterStatus::Failed;
        }
        return pass_on(bytes, output);
    }

    Codec codec;
    bool has_ended = false;
};

struct DeflateFilter : Filter {
    FilterStatus process(Stream&, Buckets& input, Buckets& output, size_t& consumed, Flush how) override {
        StringBuilder bytes;
        for (const Str& bucket : input) {
            consumed += bucket->size();
            std::string_view rest = *bucket;
            if (codec.run(rest, Z_NO_FLUSH, bytes) == Z_STREAM_ERROR) return FilterStatus::Failed;
            is_flushed = false;
        }
        if (how == Flush::Close || (how == Flush::Partial && !is_flushed)) {
            std::string_view nothing;
            codec.run(nothing, how == Flush::Close ? Z_FINISH : Z_SYNC_FLUSH, bytes);
            is_flushed = true;
        }
        return pass_on(bytes, output);
    }

    Codec codec;
    bool is_flushed = true;
};

int parameter(const Value* given, std::string_view description, int otherwise, int least, int most) {
    const int64_t value = given ? to_int(*given) : otherwise;
    if (value >= least && value <= most) return static_cast<int>(value);
    function_warning("Invalid {} ({})", description, value);
    return otherwise;
}

}  // namespace

std::shared_ptr<Filter> make_filter(std::string_view name, const Value* parameters) {
    const bool is_table = parameters && (parameters->is_array() || parameters->is_object());
    const Arr options = is_table ? to_array(*parameters) : Arr(Array::empty());
    const auto window = [&](int most) {
        return parameter(options->find_name("window"), "parameter given for window size", kRaw, kRaw, most);
    };
    if (ascii::equal_ignoring_case(name, "zlib.inflate")) {
        auto filter = std::make_shared<InflateFilter>();
        return filter->codec.start_inflating(window(kGzipOrDeflate)) ? filter : nullptr;
    }
    if (!ascii::equal_ignoring_case(name, "zlib.deflate")) return nullptr;
    const bool is_level = parameters && (parameters->is_number() || parameters->is_string());
    if (parameters && !is_table && !is_level) function_warning("Invalid filter parameter, ignored");
    const int memory =
        parameter(options->find_name("memory"), "parameter given for memory level", MAX_MEM_LEVEL, 1, MAX_MEM_LEVEL);
    const int bits = window(kGzip);
    const int level =
        parameter(is_level ? parameters : options->find_name("level"), "compression level specified.", -1, -1, 9);
    auto filter = std::make_shared<DeflateFilter>();
    return filter->codec.start_deflating(bits, level, memory) ? filter : nullptr;
}

}  // namespace tusk::ext::zlib
