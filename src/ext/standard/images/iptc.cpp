// IPTC records, and their place in a JPEG file.
#include "ext/standard/images/image_header.h"
#include "ext/standard/images/iptc.stub.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"
#include "runtime/output.h"
#include "runtime/string_builder.h"

namespace tusk::ext {
namespace {

using namespace std::string_view_literals;

/// Appends an APP13 segment with one Photoshop resource.
void append_segment(StringBuilder& out, std::string_view records) {
    constexpr std::string_view kResource = "Photoshop 3.0\0008BIM\4\4\0\0\0\0"sv;
    const auto append_size = [&](size_t size) {
        out.append(static_cast<char>(size >> 8));
        out.append(static_cast<char>(size));
    };
    const size_t padded = records.size() + records.size() % 2;
    if (padded + kResource.size() + 4 > UINT16_MAX) throw_argument_value_error(1, "is too large");
    out.append("\xff\xed");
    append_size(padded + kResource.size() + 4);
    out.append(kResource);
    append_size(padded);
    out.append(records);
    out.append_repeated('\0', padded - records.size());
}

/// Puts the records after the first JFIF or Exif segment, and drops those that were there. Null if it is no JPEG.
Str with_records(const String& jpeg, std::string_view records) {
    ImageBytes in(jpeg);
    if (!in.has(0, "\xff\xd8")) return nullptr;
    StringBuilder out;
    out.append(in.view(0, 2));
    bool is_written = false;
    size_t at = 2;
    while (in.has(at, "\xff") && in.view(at, 4).size() == 4 && !in.has(at, "\xff\xda") && !in.has(at, "\xff\xd9")) {
        const size_t size = in.has(at, "\xff\xff") ? 1 : 2 + in.big(at + 2, 2);
        if (!in.has(at, "\xff\xed")) out.append(in.view(at, size));
        if ((in.has(at, "\xff\xe0") || in.has(at, "\xff\xe1")) && !std::exchange(is_written, true))
            append_segment(out, records);
        at += size;
    }
    if (!is_written) append_segment(out, records);
    out.append(in.view(at, jpeg.size()));
    return out.finish();
}

}  // namespace

static Value php_iptcembed(String& records, String& path, int64_t spool) {
    const Ref<Stream> file = open_stream(require_path(path, 2), "rb");
    const Str original = file ? file->read_all() : nullptr;
    const Str jpeg = original ? with_records(*original, records) : nullptr;
    if (!jpeg) return false;
    if (spool > 0) echo(*jpeg);
    return spool < 2 ? Value(jpeg) : Value(true);
}

static Value php_iptcparse(String& block) {
    ImageBytes in(block);
    size_t at = 0;
    while (at < block.size() && !in.has(at, "\x1c\1") && !in.has(at, "\x1c\2")) ++at;
    Arr datasets = Array::make();
    while (in.has(at, "\x1c") && in.view(at, 5).size() == 5) {
        const bool is_extended = in.big(at + 3, 1) & 0x80;
        const size_t start = at + (is_extended ? 9 : 5);
        if (start > block.size()) break;
        const size_t size = is_extended ? in.big(at + 5, 4) : in.big(at + 3, 2);
        if (size > block.size() - start) break;
        const Str name = String::make(fmt::format("{}#{:03}", in.big(at + 1, 1), in.big(at + 2, 1)));
        Value& values = datasets->find_or_add(Key::name(*name));
        if (values.is_null()) values = Array::make();
        values.mutable_array().append(Value::string(in.view(start, size)));
        at = start + size;
    }
    return datasets->is_empty() ? Value(false) : Value(datasets);
}

}  // namespace tusk::ext
