// The zip format. A phar's signature covers raw parts of the file, which is why libzip cannot do this.
#include <algorithm>
#include <ctime>

#include "ext/phar/formats.h"
#include "ext/zlib/codec.h"
#include "runtime/ini.h"

namespace tusk::ext::phar {
namespace {

constexpr std::string_view kLocalMark = "PK\3\4";
constexpr std::string_view kCentralMark = "PK\1\2";
constexpr std::string_view kEndMark = "PK\5\6";
/// The tag of the extra field that holds permissions.
constexpr uint32_t kUnixField = 0x756e;
constexpr uint32_t kTimeField = 0x5455;
constexpr uint32_t kUtf8Names = 0x800;
constexpr size_t kEndSize = 22;
enum Method : uint8_t { kStored = 0, kDeflated = 8, kBzipped = 12 };

[[noreturn]] void refuse(const Archive& archive, std::string_view why) {
    fail(R"(phar error: {} in zip-based phar "{}")", why, archive.path);
}

int64_t from_dos_time(uint32_t stamp) {
    const auto bits = [&](int first, int count) { return static_cast<int>(stamp >> first & ((1U << count) - 1)); };
    std::tm time{};
    time.tm_year = bits(25, 7) + 80;
    time.tm_mon = bits(21, 4) - 1;
    time.tm_mday = bits(16, 5);
    time.tm_hour = bits(11, 5);
    time.tm_min = bits(5, 6);
    time.tm_sec = bits(0, 5) * 2;
    time.tm_isdst = -1;
    return std::mktime(&time);
}

uint32_t to_dos_time(std::time_t stamp) {
    std::tm time{};
    if (!localtime_r(&stamp, &time) || time.tm_year < 80) return 1 << 21 | 1 << 16;
    return static_cast<uint32_t>(time.tm_year - 80) << 25 |
           static_cast<uint32_t>((time.tm_mon + 1) << 21 | time.tm_mday << 16 | time.tm_hour << 11 | time.tm_min << 5 |
                                 time.tm_sec / 2);
}

Compression compression_for(const Archive& archive, uint32_t method) {
    if (method == kStored) return Compression::None;
    if (method == kDeflated) return Compression::Gzip;
    if (method == kBzipped) return Compression::Bzip2;
    constexpr std::pair<uint32_t, std::string_view> kNames[] = {
        {1, "Shrunk"},   {2, "Reduce"},     {3, "Reduce"},
        {4, "Reduce"},   {5, "Reduce"},     {6, "Implode"},
        {7, "Tokenize"}, {9, "Deflate64"},  {10, "PKWare DCLI/old IBM TERSE"},
        {14, "LZMA"},    {18, "IBM TERSE"}, {19, "IBM LZ77 z/PFS"},
        {97, "WavPack"}, {98, "PPMd"}};
    const auto* known = std::ranges::find(kNames, method, [](const auto& row) { return row.first; });
    refuse(archive, fmt::format("unsupported compression method ({}) used in this zip",
                                known == std::end(kNames) ? "unknown" : known->second));
}

void read_extra_fields(const Archive& archive, Entry& entry, FieldReader fields) {
    while (fields.rest.size() >= 4) {
        const uint32_t tag = fields.u16();
        const std::string_view field = fields.take(fields.u16());
        if (fields.is_short) refuse(archive, "Unable to process extra field header for file in central directory");
        if (tag == kUnixField) entry.permissions = FieldReader(field, 4).u16() & 0777;
        if (tag == kTimeField && field.size() >= 5 && (field[0] & 1)) entry.modified = FieldReader(field, 1).u32();
    }
}

/// Leaves in `offset` where the entry's local header is.
Entry read_entry(const Archive& archive, FieldReader& directory, const Bytes& image, size_t& offset) {
    Entry entry;
    const std::string_view mark = directory.take(4);
    directory.take(4);
    const uint32_t flags = directory.u16();
    const uint32_t method = directory.u16();
    entry.modified = from_dos_time(directory.u32());
    entry.crc = directory.u32();
    const uint32_t stored_size = directory.u32();
    entry.size = directory.u32();
    const uint32_t sizes[] = {directory.u16(), directory.u16(), directory.u16()};
    directory.take(8);
    offset = directory.u32();
    if (directory.is_short) refuse(archive, "unable to read central directory entry, truncated");
    if (mark != kCentralMark) refuse(archive, "corrupted central directory entry, no magic signature");
    if (flags & 0x41) refuse(archive, "Cannot process encrypted zip files");
    if (sizes[0] == 0) refuse(archive, "Cannot process zips created from stdin (zero-length filename)");
    entry.name = directory.take(sizes[0]);
    if (directory.is_short) refuse(archive, "unable to read filename from central directory, truncated");
    entry.is_directory = entry.name.ends_with('/');
    if (entry.is_directory) entry.name.pop_back();
    entry.permissions = 0777;
    read_extra_fields(archive, entry, FieldReader(directory.take(sizes[1])));
    if (directory.is_short) refuse(archive, "Unable to process extra field header for file in central directory");
    entry.compression = compression_for(archive, method);
    entry.metadata = directory.take(sizes[2]);
    if (directory.is_short) refuse(archive, "unable to read in file comment, truncated");

    FieldReader local(image.view, offset + 26);
    const uint32_t name_size = local.u16();
    local.take(name_size + local.u16());
    entry.stored = image.part(local.take(stored_size));
    entry.is_crc_checked = false;
    return entry;
}

struct Writer {
    void add(const Entry& entry) {
        const std::string name = entry.name + (entry.is_directory ? "/" : "");
        if (++count > UINT16_MAX || name.size() > UINT16_MAX || entry.metadata.size() > UINT16_MAX)
            fail(R"(phar error: "{}" does not fit into a zip-based phar)", name);
        std::string mode;
        put16(mode, entry.permissions);
        std::string extra;
        put16(extra, kUnixField);
        put16(extra, 14);
        put32(extra, zlib::checksum(mode));
        extra.append(mode).append(8, '\0');

        const Method method = entry.compression == Compression::None   ? kStored
                              : entry.compression == Compression::Gzip ? kDeflated
                                                                       : kBzipped;
        std::string common;
        put16(common, method == kBzipped ? 46 : 20);
        put16(common, kUtf8Names);
        put16(common, method);
        put32(common, to_dos_time(entry.modified));
        put32(common, entry.crc);
        put32(common, entry.stored.view.size());
        put32(common, entry.size);
        put16(common, name.size());
        put16(common, extra.size());

        directory.append(kCentralMark).append(common, 0, 2).append(common);
        put16(directory, entry.metadata.size());
        directory.append(8, '\0');
        put32(directory, files.size());
        directory.append(name).append(extra).append(entry.metadata);
        files.append(kLocalMark).append(common).append(name).append(extra).append(entry.stored.view);
    }

    void add_magic_file(std::string_view name, std::string_view bytes) {
        Entry entry;
        entry.name = name;
        entry.modified = std::time(nullptr);
        Archive::set_contents(entry, bytes);
        if (!bytes.empty()) add(entry);
    }

    std::string files;
    std::string directory;
    size_t count = 0;
};

}  // namespace

void read_zip(Archive& archive, const Bytes& image) {
    archive.layout = Layout::Zip;
    archive.version = "1.1.0";
    const std::string_view bytes = image.view;
    const size_t end_offset =
        bytes.size() < kEndSize ? std::string::npos : bytes.rfind(kEndMark, bytes.size() - kEndSize);
    if (end_offset == std::string::npos) refuse(archive, "end of central directory not found");
    FieldReader end(bytes, end_offset + 4);
    if (end.u32() != 0) refuse(archive, "split archives spanning multiple zips cannot be processed");
    const uint32_t count = end.u16();
    if (end.u16() != count)
        refuse(archive, "corrupt archive, invalid number of central directory entries in this disk");
    end.u32();
    FieldReader directory(bytes, end.u32());
    const std::string_view listing = directory.rest;
    if (end.u16() != end.rest.size()) refuse(archive, "end of central directory not found");
    archive.metadata = end.rest;
    for (uint32_t i = 0; i < count; ++i) {
        if (archive.signing != Signing::None) refuse(archive, "entries exist after signature, invalid phar");
        const std::string_view listed = listing.substr(0, listing.size() - directory.rest.size());
        size_t offset = 0;
        Entry entry = read_entry(archive, directory, image, offset);
        if (entry.name == kSignatureName) {
            if (entry.stored.view.size() <= 8) refuse(archive, "signature cannot be read");
            const std::string covered = fmt::format("{}{}{}", bytes.substr(0, offset), listed, archive.metadata);
            if (const std::string problem = check_signature_file(archive, entry.stored.view, covered); !problem.empty())
                refuse(archive, "signature cannot be verified: " + problem);
        } else if (entry.name == kStubName) {
            archive.stub = archive.contents(entry).view;
        } else if (entry.name == kAliasName) {
            archive.alias = archive.contents(entry).view;
            if (!is_valid_alias(archive.alias)) refuse(archive, fmt::format(R"(invalid alias "{}")", archive.alias));
        } else {
            archive.add(std::move(entry));
        }
    }
    archive.is_data = archive.stub.empty();
    if (!archive.is_data && archive.signing == Signing::None && ini().get_bool("phar.require_hash"))
        refuse(archive, "signature is missing");
}

std::string write_zip(Archive& archive) {
    if (archive.metadata.size() > UINT16_MAX) refuse(archive, "the metadata is too large");
    Writer writer;
    for (const EntryPtr& entry : archive.saved_entries()) writer.add(*entry);
    if (archive.has_own_alias) writer.add_magic_file(kAliasName, archive.alias);
    writer.add_magic_file(kStubName, archive.stub);
    if (archive.signing != Signing::None)
        writer.add_magic_file(kSignatureName,
                              signature_file(archive, writer.files + writer.directory + archive.metadata));
    std::string end(kEndMark);
    put32(end, 0);
    put16(end, writer.count);
    put16(end, writer.count);
    put32(end, writer.directory.size());
    put32(end, writer.files.size());
    put16(end, archive.metadata.size());
    return std::move(writer.files) + writer.directory + end + archive.metadata;
}

}  // namespace tusk::ext::phar
