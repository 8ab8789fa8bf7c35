#include "ext/standard/images/image_header.h"
#include "ext/standard/images/images.stub.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

struct ImageNames {
    std::string_view extension;
    std::string_view mime_type = "application/octet-stream";
};

/// By ImageType.
constexpr ImageNames kNames[] = {
    {""},
    {".gif", "image/gif"},
    {".jpeg", "image/jpeg"},
    {".png", "image/png"},
    {".swf", "application/x-shockwave-flash"},
    {".psd", "image/psd"},
    {".bmp", "image/bmp"},
    {".tiff", "image/tiff"},
    {".tiff", "image/tiff"},
    {".jpc"},
    {".jp2", "image/jp2"},
    {".jpx"},
    {".jb2"},
    {".swf", "application/x-shockwave-flash"},
    {".iff", "image/iff"},
    {".bmp", "image/vnd.wap.wbmp"},
    {".xbm", "image/xbm"},
    {".ico", "image/vnd.microsoft.icon"},
    {".webp", "image/webp"},
    {".avif", "image/avif"},
    {".heif", "image/heif"},
    {".svg", "image/svg+xml"},
};

const ImageNames& names_of(int64_t type) { return kNames[type >= 0 && type < std::ssize(kNames) ? type : 0]; }

Value describe_image(ImageBytes bytes, const String& source, Reference* image_info) {
    constexpr size_t kLongestSignature = 12;
    const Arr segments = image_info ? Array::make() : nullptr;
    const std::optional<ImageHeader> header = read_image_header(bytes, segments.get());
    if (image_info) assign(*image_info, segments);
    if (!header) {
        if (bytes.view(0, kLongestSignature).size() < kLongestSignature)
            function_notice("Error reading from {}!", source.c_str());
        return false;
    }
    const auto type = static_cast<int64_t>(header->type);
    Arr facts = Array::list({header->width, header->height, type});
    if (header->width_unit == "px" && header->height_unit == "px")
        facts->append(Value::string(fmt::format(R"(width="{}" height="{}")", header->width, header->height)));
    if (header->bits) facts->set_name("bits", header->bits);
    if (header->channels) facts->set_name("channels", header->channels);
    facts->set_name("mime", Value::string(names_of(type).mime_type));
    facts->set_name("width_unit", Value::string(header->width_unit));
    facts->set_name("height_unit", Value::string(header->height_unit));
    return facts;
}

}  // namespace

static Str php_image_type_to_mime_type(int64_t type) { return String::make(names_of(type).mime_type); }

static Value php_image_type_to_extension(int64_t type, bool include_dot) {
    const std::string_view extension = names_of(type).extension;
    return extension.empty() ? Value(false) : Value::string(extension.substr(!include_dot));
}

static Value php_getimagesize(String& path, Reference* image_info) {
    require_path(path);
    if (image_info) assign(*image_info, Array::empty());
    const Ref<Stream> stream = open_stream(path, "rb");
    if (!stream) return false;
    const PinnedStream pin(*stream);
    return describe_image(ImageBytes(*stream), path, image_info);
}

static Value php_getimagesizefromstring(String& string, Reference* image_info) {
    return describe_image(ImageBytes(string), string, image_info);
}

}  // namespace tusk::ext
