#include "ext/phar/formats.h"

#include <bzlib.h>

#include "ext/zlib/codec.h"

namespace tusk::ext::phar {
namespace {

constexpr size_t kLargestImage = UINT32_MAX;
constexpr size_t kStep = size_t{1} << 16;

Compression compression_of(std::string_view image) {
    if (image.starts_with("\x1f\x8b\x08")) return Compression::Gzip;
    return image.starts_with("BZh") && !has_tar_header(image) ? Compression::Bzip2 : Compression::None;
}

bool is_zip(std::string_view image) { return image.starts_with("PK\3\4") || image.starts_with("PK\5\6"); }

int encoding_for(Framing framing) { return framing == Framing::File ? zlib::kGzip : zlib::kRaw; }

std::optional<std::string> inflate(std::string_view bytes, Framing framing, size_t limit) {
    zlib::Codec codec;
    codec.start_inflating(encoding_for(framing));
    std::string plain;
    StringBuilder part;
    while (plain.size() <= limit) {
        part.truncate(0);
        const int status = codec.run(bytes, Z_NO_FLUSH, part, kStep);
        plain.append(part.view());
        if (status == Z_STREAM_END) {
            if (framing == Framing::Entry || compression_of(bytes) != Compression::Gzip) return plain;
            codec.reset();
        } else if (status != Z_OK) {
            break;
        }
    }
    return std::nullopt;
}

std::optional<std::string> bunzip(std::string_view bytes, size_t limit) {
    std::string plain;
    int status = BZ_OK;
    do {
        bz_stream stream{};
        if (BZ2_bzDecompressInit(&stream, 0, 0) != BZ_OK) return std::nullopt;
        stream.next_in = const_cast<char*>(bytes.data());
        stream.avail_in = static_cast<unsigned>(bytes.size());
        do {
            plain.resize(plain.size() + kStep);
            stream.next_out = &plain[plain.size() - kStep];
            stream.avail_out = kStep;
            status = BZ2_bzDecompress(&stream);
            plain.resize(plain.size() - stream.avail_out);
        } while (status == BZ_OK && stream.avail_out == 0 && plain.size() <= limit);
        bytes = {stream.next_in, stream.avail_in};
        BZ2_bzDecompressEnd(&stream);
    } while (status == BZ_STREAM_END && bytes.starts_with("BZh"));
    if (status != BZ_STREAM_END) return std::nullopt;
    return plain;
}

}  // namespace

std::string compress(std::string_view bytes, Compression how, Framing framing) {
    if (bytes.size() > kLargestImage / 2) fail("phar error: too much data to compress");
    std::string packed;
    if (how == Compression::Bzip2) {
        packed.resize(bytes.size() + bytes.size() / 100 + 600);
        auto size = static_cast<unsigned>(packed.size());
        BZ2_bzBuffToBuffCompress(packed.data(), &size, const_cast<char*>(bytes.empty() ? "" : bytes.data()),
                                 static_cast<unsigned>(bytes.size()), 9, 0, 0);
        packed.resize(size);
        return packed;
    }
    zlib::Codec codec;
    codec.start_deflating(encoding_for(framing));
    do {
        std::string_view part = bytes.substr(0, kStep);
        bytes.remove_prefix(part.size());
        StringBuilder output;
        codec.run(part, bytes.empty() ? Z_FINISH : Z_NO_FLUSH, output);
        packed.append(output.view());
    } while (!bytes.empty());
    return packed;
}

std::optional<std::string> decompress(std::string_view bytes, Compression how, Framing framing, size_t limit) {
    return how == Compression::Bzip2 ? bunzip(bytes, limit) : inflate(bytes, framing, limit);
}

bool is_packed(std::string_view image) {
    return compression_of(image) != Compression::None || is_zip(image) || has_tar_header(image);
}

std::string plain_stub(Layout layout) {
    if (layout == Layout::Phar) return default_stub("index.php", "index.php");
    return fmt::format("<?php // {}-based phar archive stub file\n{}", layout == Layout::Tar ? "tar" : "zip",
                       kHaltToken);
}

void read_archive(Archive& archive, Bytes image) {
    archive.compression = compression_of(image.view);
    if (archive.compression != Compression::None) {
        auto plain = decompress(image.view, archive.compression, Framing::File, kLargestImage);
        if (!plain)
            fail(R"(unable to decompress {} phar archive "{}")",
                 archive.compression == Compression::Gzip ? "gzipped" : "bzipped", archive.path);
        image = Bytes::own(std::move(*plain));
    }
    // A damaged tar file is known by its name, so that the message says what is wrong with it.
    const std::string_view name = std::string_view(archive.path).substr(archive.path.rfind('/') + 1);
    const bool is_named_tar = (name.ends_with(".tar") || name.find(".tar.") != std::string_view::npos) &&
                              image.view.size() >= 512 && image.view.find(kHaltToken) == std::string_view::npos;
    if (is_zip(image.view)) {
        read_zip(archive, image);
    } else if (has_tar_header(image.view) || is_named_tar) {
        read_tar(archive, image);
    } else {
        read_phar(archive, image);
    }
}

}  // namespace tusk::ext::phar
