// What the first bytes of an image file tell of it.
#pragma once

#include <optional>

#include "ext/standard/streams/stream.h"

namespace tusk::ext {

/// The values of PHP's IMAGETYPE_* constants.
enum class ImageType : uint8_t {
    Unknown,
    Gif,
    Jpeg,
    Png,
    Swf,
    Psd,
    Bmp,
    TiffLittleEndian,
    TiffBigEndian,
    Jpc,
    Jp2,
    Jpx,
    Jb2,
    Swc,
    Iff,
    Wbmp,
    Xbm,
    Ico,
    Webp,
    Avif,
    Heif,
    Svg
};

struct ImageHeader {
    ImageType type = ImageType::Unknown;
    uint32_t width = 0;
    uint32_t height = 0;
    /// Zero where the format does not say.
    uint32_t bits = 0;
    uint32_t channels = 0;
    std::string width_unit = "px";
    std::string height_unit = "px";
};

/// The bytes of an image, read from a stream only as far as they are needed.
class ImageBytes {
public:
    /// Thrown for a number that is past the end.
    struct Truncated {};

    explicit ImageBytes(const String& bytes) : start_(bytes) {}
    explicit ImageBytes(Stream& stream) : start_(String::empty()), stream_(&stream) {}

    /// Fewer at the end. They last until the next call.
    std::string_view view(size_t offset, size_t size);
    bool has(size_t offset, std::string_view expected) { return view(offset, expected.size()) == expected; }
    uint32_t big(size_t offset, size_t size);
    uint32_t little(size_t offset, size_t size) { return __builtin_bswap32(big(offset, size)) >> (32 - 8 * size); }

private:
    Str start_;
    Stream* stream_ = nullptr;
};

/// Nothing if it is no image, or is damaged. A JPEG's application segments go into `segments`.
std::optional<ImageHeader> read_image_header(ImageBytes& bytes, Array* segments);

}  // namespace tusk::ext
