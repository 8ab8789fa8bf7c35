#include "ext/zlib/codec.h"

#include <algorithm>

namespace tusk::ext::zlib {

Codec::~Codec() { deflates_ ? deflateEnd(&stream_) : inflateEnd(&stream_); }

bool Codec::start_deflating(int window, int level, int memory, int strategy) {
    deflates_ = true;
    return deflateInit2(&stream_, level, Z_DEFLATED, window, memory, strategy) == Z_OK;
}

bool Codec::start_inflating(int window) { return inflateInit2(&stream_, window) == Z_OK; }

int Codec::run(std::string_view& input, int flush, StringBuilder& output, size_t limit) {
    constexpr size_t kLargestStep = size_t{1} << 30;
    while (true) {
        const size_t offered = std::min(input.size(), kLargestStep);
        const size_t expected = deflates_ ? offered + offered / 64 : std::max(output.size(), offered * 2);
        const size_t room = std::min({expected, limit, kLargestStep}) + 192;
        stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input.data()));
        stream_.avail_in = static_cast<uInt>(offered);
        stream_.next_out = reinterpret_cast<Bytef*>(output.reserve(room));
        stream_.avail_out = static_cast<uInt>(room);
        const bool is_all = offered == input.size();
        const int status = (deflates_ ? deflate : inflate)(&stream_, is_all ? flush : Z_NO_FLUSH);
        input.remove_prefix(offered - stream_.avail_in);
        output.commit(room - stream_.avail_out);
        const bool has_more = stream_.avail_out == 0 || !is_all;
        if ((status != Z_OK && status != Z_BUF_ERROR) || !has_more || output.size() > limit) return status;
    }
}

int Codec::set_dictionary(std::string_view dictionary) {
    return (deflates_ ? deflateSetDictionary : inflateSetDictionary)(
        &stream_, reinterpret_cast<const Bytef*>(dictionary.data()), static_cast<uInt>(dictionary.size()));
}

void Codec::reset() { deflates_ ? deflateReset(&stream_) : inflateReset(&stream_); }

Str compress(std::string_view bytes, int encoding, int level) {
    Codec codec;
    codec.start_deflating(encoding, level);
    StringBuilder output;
    codec.run(bytes, Z_FINISH, output);
    return output.finish();
}

Str decompress(std::string_view bytes, int encoding, size_t limit, int& status) {
    Codec codec;
    codec.start_inflating(encoding);
    StringBuilder output;
    status = codec.run(bytes, Z_NO_FLUSH, output, limit);
    if (output.size() > limit) status = Z_MEM_ERROR;
    if (status == Z_OK || status == Z_BUF_ERROR) status = Z_DATA_ERROR;
    return status == Z_STREAM_END ? output.finish() : nullptr;
}

}  // namespace tusk::ext::zlib
