#include "ext/standard/images/image_header.h"

#include <zlib.h>

#include <algorithm>
#include <charconv>

#include "ext/standard/bytes.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using enum ImageType;
using namespace std::string_view_literals;
using Header = std::optional<ImageHeader>;

/// How far into a text format its size may be.
constexpr size_t kLongestPrologue = size_t{1} << 16;

Header read_jpeg(ImageBytes& in, Array* segments) {
    constexpr uint32_t kEndOfImage = 0xd9;
    constexpr uint32_t kStartOfScan = 0xda;
    Header header;
    try {
        for (size_t at = 2; !header || segments; at += in.big(at, 2)) {
            const size_t expected = at;
            while (in.big(at, 1) != 0xff) ++at;
            if (at > expected) function_warning("Corrupt JPEG data: {} extraneous bytes before marker", at - expected);
            while (in.big(at, 1) == 0xff) ++at;
            const uint32_t marker = in.big(at++, 1);
            if (marker == kEndOfImage || marker == kStartOfScan || in.big(at, 2) < 2) break;
            const bool starts_frame = marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
            if (starts_frame && !header)
                header = {Jpeg, in.big(at + 5, 2), in.big(at + 3, 2), in.big(at + 2, 1), in.big(at + 7, 1)};
            if (!segments || marker >> 4 != 0xe) continue;
            const size_t size = in.big(at, 2) - 2;
            const std::string name = fmt::format("APP{}", marker & 15);
            if (in.view(at + 2, size).size() < size) break;
            if (!segments->find_name(name)) segments->set_name(name, Value::string(in.view(at + 2, size)));
        }
    } catch (const ImageBytes::Truncated&) {
        return header;
    }
    return header;
}

/// The frame of a Flash movie: a number of bits, then four coordinates of that many, in twentieths of a pixel.
Header read_flash_frame(ImageType type, ImageBytes& in, size_t start) {
    const auto number = [&](size_t first, size_t count) {
        uint32_t value = 0;
        for (size_t bit = first; bit < first + count; ++bit)
            value = value << 1 | (in.big(start + bit / 8, 1) >> (7 - bit % 8) & 1);
        return value;
    };
    const size_t bits = number(0, 5);
    const auto extent = [&](size_t low) {
        return (number(5 + (low + 1) * bits, bits) - number(5 + low * bits, bits)) / 20;
    };
    return ImageHeader{type, extent(0), extent(2)};
}

Header read_compressed_flash(ImageBytes& in) {
    constexpr size_t kLongestFrame = 17;
    const std::string_view packed = in.view(8, kLongestPrologue);
    Str frame = String::allocate(kLongestFrame);
    uLongf size = frame->size();
    // It fails for lack of room, but fills what there is.
    uncompress(writable_bytes(*frame), &size, unsigned_bytes(packed), packed.size());
    String::resize(frame, size);
    ImageBytes unpacked(*frame);
    return read_flash_frame(Swc, unpacked, 0);
}

Header read_bmp(ImageBytes& in) {
    const uint32_t size = in.little(14, 4);
    if (size == 12) return ImageHeader{Bmp, in.little(18, 2), in.little(20, 2), in.little(24, 2)};
    if (size < 12 || (size > 64 && size != 108 && size != 124)) return {};
    const auto height = static_cast<uint32_t>(magnitude_of(static_cast<int32_t>(in.little(22, 4))));
    return ImageHeader{Bmp, in.little(18, 4), height, in.little(28, 2)};
}

Header read_tiff(ImageType type, ImageBytes& in) {
    const auto number = [&](size_t at, size_t size) {
        return type == TiffBigEndian ? in.big(at, size) : in.little(at, size);
    };
    // By field type: the bytes of the integer types.
    constexpr uint8_t kSizes[] = {0, 1, 0, 2, 4, 0, 1, 0, 2, 4};
    ImageHeader header{type};
    const size_t directory = number(4, 4);
    for (size_t left = number(directory, 2), at = directory + 2; left > 0; --left, at += 12) {
        const uint32_t tag = number(at, 2);
        const uint32_t kind = number(at + 2, 2);
        if (kind >= std::size(kSizes) || kSizes[kind] == 0) continue;
        if (tag == 0x100 || tag == 0xa002) header.width = number(at + 8, kSizes[kind]);
        if (tag == 0x101 || tag == 0xa003) header.height = number(at + 8, kSizes[kind]);
    }
    return header.width && header.height ? Header(header) : std::nullopt;
}

Header read_codestream(ImageType type, ImageBytes& in, size_t start) {
    if (in.big(start + 3, 1) != 0x51) {
        function_warning("JPEG2000 codestream corrupt(Expected SIZ marker not found after SOC)");
        return {};
    }
    ImageHeader header{type, in.big(start + 8, 4), in.big(start + 12, 4), 0, in.big(start + 40, 2)};
    if (header.channels == 0 || header.channels > 256) return {};
    for (size_t i = 0; i < header.channels; ++i) header.bits = std::max(header.bits, in.big(start + 42 + 3 * i, 1) + 1);
    return header;
}

/// Where the contents of the first box of this type start, among the boxes from `at` on.
std::optional<size_t> find_box(ImageBytes& in, size_t at, std::string_view type, size_t end = SIZE_MAX) {
    while (at < end && in.view(at, 8).size() == 8) {
        if (in.has(at + 4, type)) return at + 8;
        const size_t size =
            in.big(at, 4) == 1 ? size_t{in.big(at + 8, 4) & 0xffff} << 32 | in.big(at + 12, 4) : in.big(at, 4);
        if (size < 8) break;
        at += size;
    }
    return {};
}

Header read_jp2(ImageBytes& in) {
    if (const std::optional<size_t> start = find_box(in, 0, "jp2c")) return read_codestream(Jp2, in, *start);
    function_warning("JP2 file has no codestreams at root level");
    return {};
}

/// AVIF and HEIF. The main image has the greatest extents; the others are tiles and thumbnails.
Header read_media_file(ImageBytes& in) {
    ImageHeader header;
    for (size_t brand = 8; brand < std::min<size_t>(in.big(0, 4), kLongestPrologue); brand += brand == 8 ? 8 : 4) {
        if (in.has(brand, "avif") || in.has(brand, "avis")) header.type = Avif;
        if (header.type == Unknown && (in.has(brand, "mif1") || in.has(brand, "heic") || in.has(brand, "heix")))
            header.type = Heif;
    }
    if (header.type == Unknown) return {};
    std::optional<size_t> start = find_box(in, 0, "meta");
    if (start) start = find_box(in, *start + 4, "iprp");
    if (start) start = find_box(in, *start, "ipco");
    if (!start) return header;
    const size_t end = *start - 8 + in.big(*start - 8, 4);
    for (auto box = find_box(in, *start, "ispe", end); box; box = find_box(in, *box + 12, "ispe", end)) {
        if (in.big(*box + 4, 4) < header.width) continue;
        header.width = in.big(*box + 4, 4);
        header.height = in.big(*box + 8, 4);
    }
    if (const auto depths = find_box(in, *start, "pixi", end)) {
        header.channels = in.big(*depths + 4, 1);
        header.bits = in.big(*depths + 5, 1);
    }
    return header;
}

Header read_iff(ImageBytes& in) {
    if (!in.has(8, "ILBM") && !in.has(8, "PBM ")) return {};
    for (size_t at = 12;; at += 8 + (size_t{in.big(at + 4, 4)} + 1) / 2 * 2) {
        if (!in.has(at, "BMHD")) continue;
        ImageHeader header{Iff, in.big(at + 8, 2), in.big(at + 10, 2), in.big(at + 16, 1)};
        if (header.width - 1 < 32766 && header.height - 1 < 32766 && header.bits - 1 < 32) return header;
    }
}

/// The last of the deepest icons. A size of 0 stands for 256.
Header read_icons(ImageBytes& in) {
    const size_t count = in.little(4, 2);
    if (count < 1 || count > 1024) return {};
    ImageHeader header{Ico};
    for (size_t at = 6; at < 6 + 16 * count && in.view(at, 16).size() == 16; at += 16) {
        if (in.little(at + 6, 2) < header.bits) continue;
        header = {Ico, (in.big(at, 1) + 255) % 256 + 1, (in.big(at + 1, 1) + 255) % 256 + 1, in.little(at + 6, 2)};
    }
    return header;
}

Header read_webp(ImageBytes& in) {
    constexpr uint32_t kMask = 0x3fff;
    if (in.has(8, "WEBPVP8 ")) return ImageHeader{Webp, in.little(26, 2) & kMask, in.little(28, 2) & kMask, 8};
    if (in.has(8, "WEBPVP8L"))
        return ImageHeader{Webp, (in.little(21, 4) & kMask) + 1, (in.little(21, 4) >> 14 & kMask) + 1, 8};
    if (in.has(8, "WEBPVP8X")) return ImageHeader{Webp, in.little(24, 3) + 1, in.little(27, 3) + 1, 8};
    return {};
}

Header read_wbmp(ImageBytes& in) {
    constexpr uint32_t kLargest = 2048;
    size_t at = 1;
    const auto number = [&] {
        uint32_t value = 0;
        do {
            value = std::min(value << 7 | (in.big(at, 1) & 0x7f), kLargest + 1);
        } while (in.big(at++, 1) & 0x80);
        return value;
    };
    number();
    const ImageHeader header{Wbmp, number(), number()};
    return header.width - 1 < kLargest && header.height - 1 < kLargest ? Header(header) : std::nullopt;
}

/// Removes the number that `text` starts with; 0 if there is none.
uint32_t take_number(std::string_view& text) {
    uint32_t number = 0;
    text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data());
    return number;
}

Header read_xbm(std::string_view text) {
    constexpr ByteSet kBlanks(" \t");
    ImageHeader header{Xbm};
    for (size_t at = 0; (at = text.find("#define")) != kNotFound;) {
        text.remove_prefix(at + "#define"sv.size());
        text.remove_prefix(kBlanks.span(text));
        const std::string_view name = text.substr(0, kBlanks.span(text, false));
        text.remove_prefix(name.size());
        text.remove_prefix(kBlanks.span(text));
        const std::string_view suffix = name.substr(name.rfind('_') + 1);
        if (suffix == "width") header.width = take_number(text);
        if (suffix == "height") header.height = take_number(text);
        if (header.width && header.height) return header;
    }
    return {};
}

/// The root element must give both sizes as whole numbers, each with any unit.
Header read_svg(std::string_view text) {
    constexpr ByteSet kSpaces(" \t\r\n");
    constexpr ByteSet kAfterName(" \t\r\n=/>");
    const auto take = [&](size_t size) {
        const std::string_view part = text.substr(0, size);
        text.remove_prefix(part.size());
        text.remove_prefix(kSpaces.span(text));
        return part;
    };
    take(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
    while (text.starts_with("<?") || text.starts_with("<!")) {
        const bool has_subset = text.substr(0, text.find('>')).find('[') != kNotFound;
        const std::string_view end = text.starts_with("<!--") ? "-->" : (has_subset ? "]>" : ">");
        take(std::min(text.find(end), text.size()) + end.size());
    }
    const std::string_view element = take(kAfterName.span(text, false));
    if (element != "<svg" && !(element.starts_with('<') && element.ends_with(":svg"))) return {};
    ImageHeader header{Svg};
    int found = 0;
    for (std::string_view name = take(kAfterName.span(text, false)); take(1) == "=" && !text.empty();
         name = take(kAfterName.span(text, false))) {
        const char quote = take(1)[0];
        std::string_view value = take(text.find(quote));
        take(1);
        if ((name != "width" && name != "height") || value.empty() || !ascii::is_digit(value[0])) continue;
        (name == "width" ? header.width : header.height) = take_number(value);
        if (!std::all_of(value.begin(), value.end(), ascii::is_alpha)) return {};
        if (!value.empty()) (name == "width" ? header.width_unit : header.height_unit) = value;
        ++found;
    }
    return found == 2 ? Header(header) : std::nullopt;
}

Header read_any(ImageBytes& in, Array* segments) {
    if (in.has(0, "GIF")) {
        const uint32_t flags = in.big(10, 1);
        return ImageHeader{Gif, in.little(6, 2), in.little(8, 2), flags & 0x80 ? (flags & 7) + 1 : 0, 3};
    }
    if (in.has(0, "\xff\xd8\xff")) return read_jpeg(in, segments);
    if (in.has(0, "\x89PNG\r\n\x1a\n")) return ImageHeader{Png, in.big(16, 4), in.big(20, 4), in.big(24, 1)};
    if (in.has(0, "\x89PN")) {
        function_warning("PNG file corrupted by ASCII conversion");
        return {};
    }
    if (in.has(0, "FWS")) return read_flash_frame(Swf, in, 8);
    if (in.has(0, "CWS")) return read_compressed_flash(in);
    if (in.has(0, "8BP")) return ImageHeader{Psd, in.big(18, 4), in.big(14, 4)};
    if (in.has(0, "BM")) return read_bmp(in);
    if (in.has(0, "\xff\x4f\xff")) return read_codestream(Jpc, in, 0);
    if (in.has(0, "RIF")) return read_webp(in);
    if (in.has(0, "II*\0"sv)) return read_tiff(TiffLittleEndian, in);
    if (in.has(0, "MM\0*"sv)) return read_tiff(TiffBigEndian, in);
    if (in.has(0, "FORM")) return read_iff(in);
    if (in.has(0, "\0\0\1\0"sv)) return read_icons(in);
    if (in.has(0, "\0\0\0\x0cjP  \r\n\x87\n"sv)) return read_jp2(in);
    if (in.has(4, "ftyp")) return read_media_file(in);
    if (in.has(0, "\0"sv)) return read_wbmp(in);
    const std::string_view text = in.view(0, kLongestPrologue);
    const Header bitmap = read_xbm(text);
    return bitmap ? bitmap : read_svg(text);
}

}  // namespace

std::string_view ImageBytes::view(size_t offset, size_t size) {
    while (stream_ && start_->size() < offset + size) {
        const Str more = stream_->read_all(std::max(start_->size(), Stream::kDefaultChunkSize));
        if (!more || more->is_empty()) break;
        String::append(start_, *more);
    }
    return start_->view().substr(std::min(offset, start_->size()), size);
}

uint32_t ImageBytes::big(size_t offset, size_t size) {
    const std::string_view bytes = view(offset, size);
    if (bytes.size() < size) throw Truncated();
    uint32_t number = 0;
    for (const uint8_t byte : bytes) number = number << 8 | byte;
    return number;
}

std::optional<ImageHeader> read_image_header(ImageBytes& bytes, Array* segments) {
    try {
        return read_any(bytes, segments);
    } catch (const ImageBytes::Truncated&) {
        return {};
    }
}

}  // namespace tusk::ext
