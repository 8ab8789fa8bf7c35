// The phar format: a stub, a manifest, the entries' bytes, and a signature.
#include "ext/phar/formats.h"
#include "runtime/ini.h"

namespace tusk::ext::phar {
namespace {

constexpr uint32_t kHasSignature = 0x10000;
constexpr uint32_t kCompressionBits = 0xf000;
constexpr size_t kLargestManifest = size_t{100} << 20;
constexpr size_t kHeaderSize = 18;
constexpr size_t kSmallestEntry = 21;
constexpr std::string_view kTrailer = "GBMB";

[[noreturn]] void corrupt(const Archive& archive, std::string_view why) {
    fail(R"(internal corruption of phar "{}" ({}))", archive.path, why);
}

size_t stub_size(const Archive& archive, std::string_view image) {
    if (image.size() < kHaltToken.size()) corrupt(archive, "truncated entry");
    const size_t token = image.find(kHaltToken);
    if (token == std::string_view::npos) corrupt(archive, "__HALT_COMPILER(); not found");
    const size_t size = token + kHaltToken.size();
    const std::string_view rest = image.substr(size);
    const bool has_tag = rest.starts_with(" ?>") || rest.starts_with("\n?>");
    if (rest.size() < (has_tag ? 4 : 3) || (has_tag && rest[3] == '\r' && rest.substr(3, 2) != "\r\n"))
        corrupt(archive, "truncated manifest at stub end");
    return size + (!has_tag ? 0 : rest[3] == '\r' ? 5 : rest[3] == '\n' ? 4 : 3);
}

/// Returns how many bytes it covers.
size_t check_signature(Archive& archive, std::string_view image) {
    if (!image.ends_with(kTrailer)) fail(R"(phar "{}" has a broken signature)", archive.path);
    size_t end = image.size() - 8;
    archive.signing = static_cast<Signing>(std::min(FieldReader(image, end).u32(), 255U));
    std::string name(signing_name(archive.signing));
    if (name.empty()) fail(R"(phar "{}" has a broken or unsupported signature)", archive.path);
    constexpr size_t kDigestSizes[] = {0, 16, 20, 32, 64};
    const size_t size = uses_key(archive.signing) ? FieldReader(image, end -= 4).u32()
                                                  : kDigestSizes[static_cast<size_t>(archive.signing)];
    if (size > end) fail(R"(phar "{}" has a broken signature)", archive.path);
    archive.signature = image.substr(end -= size, size);
    const std::string problem = signature_problem(archive, image.substr(0, end));
    if (problem.empty()) return end;
    std::erase(name, '-');
    fail(R"(phar "{}" {} signature could not be verified: {})", archive.path,
         uses_key(archive.signing) ? "openssl" : name, problem);
}

void read_entry(Archive& archive, FieldReader& manifest, FieldReader& data, const Bytes& image) {
    Entry entry;
    const uint32_t name_size = manifest.u32();
    if (name_size == 0 && !manifest.is_short) fail(R"(zero-length filename encountered in phar "{}")", archive.path);
    entry.name = manifest.take(name_size);
    entry.size = manifest.u32();
    entry.modified = manifest.u32();
    const uint32_t stored_size = manifest.u32();
    entry.crc = manifest.u32();
    const uint32_t flags = manifest.u32();
    if (manifest.is_short) corrupt(archive, "truncated manifest entry");
    entry.metadata = manifest.counted();
    if (manifest.is_short) corrupt(archive, "truncated manifest entry");
    entry.is_directory = entry.name.ends_with('/');
    if (entry.is_directory) entry.name.pop_back();
    entry.permissions = flags & 0777;
    entry.compression = static_cast<Compression>(flags & kCompressionBits);
    if (entry.compression == Compression::None && stored_size != entry.size)
        corrupt(archive, "compressed and uncompressed size does not match for uncompressed entry");
    entry.stored = image.part(data.take(stored_size));
    entry.is_crc_checked = false;
    archive.add(std::move(entry));
}

void put_counted(std::string& out, std::string_view text) {
    put32(out, text.size());
    out.append(text);
}

}  // namespace

void read_phar(Archive& archive, const Bytes& image) {
    FieldReader file(image.view);
    archive.stub = file.take(stub_size(archive, image.view));
    const uint32_t size = file.u32();
    if (file.is_short) corrupt(archive, "truncated manifest at manifest length");
    if (size > kLargestManifest) fail(R"(manifest cannot be larger than 100 MB in phar "{}")", archive.path);
    FieldReader manifest(file.take(size));
    if (file.is_short || size < kHeaderSize) corrupt(archive, "truncated manifest header");
    const uint32_t count = manifest.u32();
    if (count == 0)
        fail(R"(in phar "{}", manifest claims to have zero entries.  Phars must have at least 1 entry)", archive.path);
    const uint32_t version = __builtin_bswap16(static_cast<uint16_t>(manifest.u16()));
    archive.version = fmt::format("{}.{}.{}", version >> 12, version >> 8 & 15, version >> 4 & 15);
    if (version < 0x1000)
        fail(R"(phar "{}" is API version {}, and cannot be processed)", archive.path, archive.version);
    if (manifest.u32() & kHasSignature) {
        const size_t unsigned_size = image.view.size() - check_signature(archive, image.view);
        file.rest.remove_suffix(std::min(unsigned_size, file.rest.size()));
    } else if (ini().get_bool("phar.require_hash")) {
        fail(R"(phar "{}" does not have a signature)", archive.path);
    }
    archive.alias = manifest.counted();
    if (manifest.is_short) corrupt(archive, "buffer overrun");
    if (manifest.rest.size() < 4) corrupt(archive, "truncated manifest header");
    if (count > (manifest.rest.size() + 4) / kSmallestEntry)
        corrupt(archive, "too many manifest entries for size of manifest");
    archive.metadata = manifest.counted();
    if (manifest.is_short) corrupt(archive, "trying to read past manifest end");
    for (uint32_t i = 0; i < count; ++i) read_entry(archive, manifest, file, image);
}

std::string write_phar(Archive& archive) {
    const std::vector<EntryPtr> entries = archive.saved_entries();
    std::string listing;
    uint32_t flags = kHasSignature;
    bool has_directories = false;
    size_t data_size = 0;
    for (const EntryPtr& entry : entries) {
        put_counted(listing, entry->name + (entry->is_directory ? "/" : ""));
        put32(listing, entry->size);
        put32(listing, static_cast<uint32_t>(entry->modified));
        put32(listing, entry->stored.view.size());
        put32(listing, entry->crc);
        put32(listing, entry->permissions | static_cast<uint32_t>(entry->compression));
        put_counted(listing, entry->metadata);
        flags |= static_cast<uint32_t>(entry->compression);
        has_directories |= entry->is_directory;
        data_size += entry->stored.view.size();
    }
    std::string manifest;
    put32(manifest, entries.size());
    put16(manifest, has_directories ? 0x1011 : 0x0011);
    put32(manifest, flags);
    put_counted(manifest, archive.has_own_alias ? archive.alias : "");
    put_counted(manifest, archive.metadata);

    std::string image = archive.stub;
    put_counted(image, manifest + listing);
    image.reserve(image.size() + data_size + 1024);
    for (const EntryPtr& entry : entries) image.append(entry->stored.view);
    sign(archive, image);
    image.append(archive.signature);
    if (uses_key(archive.signing)) put32(image, archive.signature.size());
    put32(image, static_cast<uint32_t>(archive.signing));
    image.append(kTrailer);
    return image;
}

}  // namespace tusk::ext::phar
