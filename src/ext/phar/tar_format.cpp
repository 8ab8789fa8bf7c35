// The tar format. What a phar has beyond its entries is in files under ".phar/".
#include <ctime>

#include "ext/phar/formats.h"
#include "ext/zlib/codec.h"
#include "runtime/ini.h"

namespace tusk::ext::phar {
namespace {

constexpr size_t kBlock = 512;
constexpr std::string_view kMetadataName = ".phar/.metadata.bin";
constexpr std::string_view kMetadataPrefix = ".phar/.metadata/";
constexpr std::string_view kMetadataSuffix = "/.metadata.bin";

struct Field {
    size_t offset;
    size_t size;

    std::string_view text(std::string_view header) const {
        const std::string_view whole = header.substr(offset, size);
        return whole.substr(0, whole.find('\0'));
    }
    uint64_t number(std::string_view header) const {
        return std::strtoull(std::string(text(header)).c_str(), nullptr, 8);
    }
    void set(std::string& header, std::string_view value) const { value.copy(&header[offset], size); }
    void set_number(std::string& header, uint64_t value) const { set(header, fmt::format("{:0{}o}", value, size - 1)); }
};

constexpr Field kName{0, 100}, kMode{100, 8}, kSize{124, 12}, kTime{136, 12}, kChecksum{148, 8}, kType{156, 1},
    kLink{157, 100}, kMagic{257, 6}, kVersion{263, 2}, kPrefix{345, 155};

uint64_t checksum(std::string_view header) {
    uint64_t sum = 0;
    for (size_t i = 0; i < kBlock; ++i) sum += i - kChecksum.offset < kChecksum.size ? ' ' : uint8_t(header[i]);
    return sum;
}

size_t padding(size_t size) { return -size % kBlock; }

[[noreturn]] void corrupt(const Archive& archive, std::string_view why) {
    fail(R"(phar error: "{}" is a corrupted tar file ({}))", archive.path, why);
}

/// What GNU and pax headers say about the entry that follows them.
struct LongNames {
    void read_pax(std::string_view records) {
        while (!records.empty()) {
            const size_t size = std::strtoull(std::string(records.substr(0, 20)).c_str(), nullptr, 10);
            const size_t space = records.find(' ');
            if (size > records.size() || space == std::string_view::npos || size < space + 2) return;
            const std::string_view record = records.substr(space + 1, size - space - 2);
            if (record.starts_with("path=")) name = record.substr(5);
            if (record.starts_with("linkpath=")) link = record.substr(9);
            records.remove_prefix(size);
        }
    }

    std::string_view name;
    std::string_view link;
};

Entry entry_from(std::string_view header, const LongNames& long_names) {
    Entry entry;
    const std::string_view prefix = kMagic.text(header) == "ustar" ? kPrefix.text(header) : "";
    entry.name = !long_names.name.empty()
                     ? std::string(long_names.name)
                     : fmt::format("{}{}{}", prefix, prefix.empty() ? "" : "/", kName.text(header));
    const char type = header[kType.offset];
    entry.is_directory = type == '5' || entry.name.ends_with('/');
    if (entry.name.ends_with('/')) entry.name.pop_back();
    entry.permissions = kMode.number(header) & 0777;
    entry.modified = static_cast<int64_t>(kTime.number(header));
    entry.is_hard_link = type == '1';
    if (type == '1' || type == '2') entry.link = long_names.link.empty() ? kLink.text(header) : long_names.link;
    return entry;
}

void read_alias(Archive& archive, std::string_view alias) {
    constexpr size_t kShown = 50;
    if (alias.size() >= kBlock)
        fail(R"(phar error: tar-based phar "{}" has alias that is larger than 511 bytes, cannot process)",
             archive.path);
    if (!is_valid_alias(alias)) {
        fail(R"(phar error: invalid alias "{}{}" in tar-based phar "{}")", alias.substr(0, kShown),
             alias.size() > kShown ? "..." : "", archive.path);
    }
    archive.alias = alias;
}

void read_signature(Archive& archive, std::string_view file, std::string_view covered) {
    if (file.size() >= kBlock * 8) {
        fail(R"(phar error: tar-based phar "{}" has signature that is larger than 511 bytes, cannot process)",
             archive.path);
    }
    if (file.size() <= 8) fail(R"(phar error: tar-based phar "{}" signature cannot be read)", archive.path);
    if (const std::string problem = check_signature_file(archive, file, covered); !problem.empty())
        fail(R"(phar error: tar-based phar "{}" signature cannot be verified: {})", archive.path, problem);
}

/// False for an ordinary entry.
bool read_magic_file(Archive& archive, std::string_view name, std::string_view bytes) {
    if (name == kStubName) {
        archive.stub = bytes;
    } else if (name == kAliasName) {
        read_alias(archive, bytes);
    } else if (name == kMetadataName) {
        archive.metadata = bytes;
    } else if (name.starts_with(kMetadataPrefix) && name.substr(kMetadataPrefix.size()).ends_with(kMetadataSuffix)) {
        name.remove_prefix(kMetadataPrefix.size());
        name.remove_suffix(kMetadataSuffix.size());
        if (const EntryPtr owner = archive.find(name)) owner->metadata = bytes;
    } else {
        return false;
    }
    return true;
}

void write_entry(const Archive& archive, std::string& image, const Entry& entry, std::string_view bytes) {
    std::string header(kBlock, '\0');
    std::string_view name = entry.name;
    if (name.size() > kName.size) {
        const size_t slash = name.find('/', name.size() - kName.size - 1);
        if (slash > kPrefix.size) {
            fail(R"(tar-based phar "{}" cannot be created, filename "{}" is too long for tar file format)",
                 archive.path, name);
        }
        kPrefix.set(header, name.substr(0, slash));
        name.remove_prefix(slash + 1);
    }
    if (entry.link.size() > kLink.size)
        fail(R"(tar-based phar "{}" cannot be created, link "{}" is too long for format)", archive.path, entry.link);
    kName.set(header, name);
    kMode.set_number(header, entry.permissions);
    kSize.set_number(header, bytes.size());
    kTime.set_number(header, static_cast<uint64_t>(entry.modified));
    kType.set(header, entry.is_directory ? "5" : entry.link.empty() ? "0" : entry.is_hard_link ? "1" : "2");
    kLink.set(header, entry.link);
    kMagic.set(header, "ustar");
    kVersion.set(header, "00");
    kChecksum.set_number(header, checksum(header));
    image.append(header).append(bytes).append(padding(bytes.size()), '\0');
}

}  // namespace

bool has_tar_header(std::string_view image) {
    return image.size() >= kBlock && !image.starts_with("<?php") && kChecksum.number(image) == checksum(image);
}

void read_tar(Archive& archive, const Bytes& image) {
    archive.layout = Layout::Tar;
    archive.version = "1.1.0";
    LongNames long_names;
    for (FieldReader file(image.view); !file.rest.empty();) {
        const std::string_view before = image.view.substr(0, image.view.size() - file.rest.size());
        const std::string_view header = file.take(kBlock);
        if (file.is_short) corrupt(archive, "truncated");
        if (header.find_first_not_of('\0') == std::string_view::npos) break;
        if (archive.signing != Signing::None)
            fail(R"(phar error: "{}" has entries after signature, invalid phar)", archive.path);
        Entry entry = entry_from(header, long_names);
        const char type = header[kType.offset];
        const uint64_t size = type == '5' || !entry.link.empty() ? 0 : kSize.number(header);
        if (type == 'L' && (size == 0 || size >= UINT32_MAX)) corrupt(archive, "invalid entry size");
        if (kChecksum.number(header) != checksum(header))
            corrupt(archive, fmt::format(R"(checksum mismatch of file "{}")", entry.name));
        const std::string_view bytes = file.take(size);
        file.take(padding(size));
        if (file.is_short) corrupt(archive, "truncated");
        if (type == 'x') long_names.read_pax(bytes);
        if (type == 'L' || type == 'K')
            (type == 'L' ? long_names.name : long_names.link) = bytes.substr(0, bytes.find('\0'));
        if (type == 'x' || type == 'g' || type == 'L' || type == 'K') continue;
        long_names = {};
        if (entry.name == kSignatureName) {
            read_signature(archive, bytes, before);
        } else if (!read_magic_file(archive, entry.name, bytes)) {
            if (entry.name.starts_with("./")) entry.name.erase(0, 2);
            if (entry.is_hard_link && !archive.find(entry_name(entry.link))) {
                fail(R"(phar error: "{}" is a corrupted tar file - hard link to non-existent file "{}")", archive.path,
                     entry.link);
            }
            entry.stored = image.part(bytes);
            entry.size = size;
            entry.crc = zlib::checksum(bytes);
            if (entry.name != ".") archive.add(std::move(entry));
        }
    }
    archive.is_data = archive.stub.empty();
    if (!archive.is_data && archive.signing == Signing::None && ini().get_bool("phar.require_hash"))
        fail(R"(tar-based phar "{}" does not have a signature)", archive.path);
}

std::string write_tar(Archive& archive) {
    std::string image;
    const auto write_magic_file = [&](std::string_view name, std::string_view bytes) {
        Entry entry;
        entry.name = name;
        entry.modified = std::time(nullptr);
        if (!bytes.empty()) write_entry(archive, image, entry, bytes);
    };
    for (const EntryPtr& entry : archive.saved_entries()) {
        write_entry(archive, image, *entry, entry->stored.view);
        write_magic_file(fmt::format("{}{}{}", kMetadataPrefix, entry->name, kMetadataSuffix), entry->metadata);
    }
    if (archive.has_own_alias) write_magic_file(kAliasName, archive.alias);
    write_magic_file(kStubName, archive.stub);
    write_magic_file(kMetadataName, archive.metadata);
    if (archive.signing != Signing::None) write_magic_file(kSignatureName, signature_file(archive, image));
    image.append(2 * kBlock, '\0');
    return image;
}

}  // namespace tusk::ext::phar
