// zlib's two directions, as objects that append to a string.
#pragma once

#include <zlib.h>

#include "runtime/string_builder.h"

namespace tusk::ext::zlib {

/// zlib's "window bits" for each framing.
enum Encoding : int { kRaw = -15, kDeflate = 15, kGzip = 31, kGzipOrDeflate = 47 };

class Codec {
public:
    Codec() = default;
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;
    ~Codec();

    // One of these comes first. They are false if zlib refuses the parameters.
    bool start_deflating(int window, int level = -1, int memory = MAX_MEM_LEVEL, int strategy = Z_DEFAULT_STRATEGY);
    bool start_inflating(int window);

    /// Removes from `input` what it takes, and returns zlib's last status. Stops once `output` is longer than `limit`.
    int run(std::string_view& input, int flush, StringBuilder& output, size_t limit = SIZE_MAX);
    int set_dictionary(std::string_view dictionary);
    void reset();
    size_t total_read() const { return stream_.total_in; }

private:
    z_stream stream_{};
    bool deflates_ = false;
};

Str compress(std::string_view bytes, int encoding, int level = -1);
/// Null, with zlib's reason in `status`, for bad data or more than `limit` bytes.
Str decompress(std::string_view bytes, int encoding, size_t limit, int& status);

inline uint32_t checksum(std::string_view bytes) {
    return static_cast<uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace tusk::ext::zlib
