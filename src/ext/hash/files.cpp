// Hashing files and streams.
#include "ext/hash/files.h"

#include "ext/hash/context.h"
#include "ext/hash/files.stub.h"
#include "ext/standard/bytes.h"
#include "ext/standard/streams/stream.h"
#include "ext/standard/streams/wrapper.h"

namespace tusk::ext {

/// Hands `take` up to `limit` bytes, a piece at a time. False if reading fails.
static bool read_pieces(Stream& stream, size_t limit, const auto& take) {
    while (limit > 0) {
        const Str piece = stream.read(std::min(limit, Stream::kDefaultChunkSize));
        if (!piece) return false;
        if (piece->is_empty()) break;
        take(piece->view());
        limit -= piece->size();
    }
    return true;
}

Value digest_file(Hasher& hasher, const String& path, bool binary) {
    const Ref<Stream> stream = open_stream(path, "rb", &Context::shared_default());
    if (!stream || !read_pieces(*stream, Stream::kUnlimited, [&](std::string_view piece) { hasher.update(piece); })) {
        return false;
    }
    return binary ? hasher.finish() : to_hex(*hasher.finish());
}

static Value php_hash_file(String& algo, String& path, bool binary, const Array& options) {
    const HashAlgorithm& algorithm = HashAlgorithm::require(algo);
    return digest_file(*algorithm.start(options), require_path(path, 2), binary);
}

static Value php_hash_hmac_file(String& algo, String& path, String& key, bool binary) {
    const HashAlgorithm& algorithm = HashAlgorithm::require_cryptographic(algo);
    return digest_file(*algorithm.start_keyed(key), require_path(path, 2), binary);
}

// A wrapper written in PHP may finalize the context while it is read, so these two look at it anew for each piece.

static int64_t php_hash_update_stream(Object& context, const Value& stream, int64_t length) {
    Stream& source = Stream::from(stream, 2);
    HashContext::hasher_of(context);
    int64_t total = 0;
    read_pieces(source, length < 0 ? Stream::kUnlimited : length, [&](std::string_view piece) {
        HashContext::hasher_of(context).update(piece);
        total += std::ssize(piece);
    });
    return total;
}

static bool php_hash_update_file(Object& context, String& path, const Value& stream_context) {
    HashContext::hasher_of(context);
    const Ref<Stream> stream = open_stream(require_path(path, 2), "rb", &Context::from(stream_context, 3));
    return stream && read_pieces(*stream, Stream::kUnlimited,
                                 [&](std::string_view piece) { HashContext::hasher_of(context).update(piece); });
}

}  // namespace tusk::ext
