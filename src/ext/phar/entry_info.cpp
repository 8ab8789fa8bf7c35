// PharFileInfo.
#include "ext/phar/metadata.h"
#include "ext/phar/registry.h"
#include "ext/spl/file_info.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"

namespace tusk::ext {

struct EntryInfo : FileInfo {
    phar::Entry& entry() const {
        if (!held)
            throw_exception("BadMethodCallException", "Cannot call method on an uninitialized PharFileInfo object");
        return *held;
    }
    void save() const {
        phar::raising("PharException", [&] { archive->save(); });
    }

    phar::ArchivePtr archive;
    phar::EntryPtr held;
    /// For a directory that only the names of other entries imply.
    bool is_implied = false;
};

}  // namespace tusk::ext

#include "ext/phar/entry_info.stub.h"

namespace tusk::ext {
namespace {

using phar::Compression;

template <class... Args>
[[noreturn]] void bad_call(Format<Args...> format, const Args&... args) {
    throw_exception("BadMethodCallException", format, args...);
}

phar::Entry& entry_for_metadata(const EntryInfo& self, std::string_view verb) {
    phar::Entry& entry = self.entry();
    if (self.archive->is_read_only()) bad_call("Write operations disabled by the php.ini setting phar.readonly");
    if (self.is_implied)
        bad_call("Phar entry is a temporary directory (not an actual entry in the archive), cannot {} metadata", verb);
    return entry;
}

Value recompress(EntryInfo& self, Compression compression) {
    phar::raising("BadMethodCallException", [&] { self.archive->recompress(self.entry(), compression); });
    self.save();
    return true;
}

}  // namespace

void PharFileInfo___construct(EntryInfo& self, String& path) {
    if (self.held) bad_call("Cannot call constructor twice");
    const auto url = phar::has_scheme(require_path(path)) ? phar::split_url(path) : std::nullopt;
    if (!url) {
        throw_exception("RuntimeException",
                        "'{}' is not a valid phar archive URL (must have at least phar://filename.phar)", path);
    }
    try {
        self.archive = phar::open_archive(url->archive);
    } catch (const phar::Failure& failure) {
        throw_exception("RuntimeException", "Cannot open phar file '{}': {}", path, failure.message);
    }
    self.held = self.archive->find(url->entry);
    if (!self.held) {
        const bool is_directory = !url->entry.empty() && self.archive->has_directory(url->entry);
        if (!is_directory && self.archive->mounted_path(url->entry).empty())
            throw_exception("RuntimeException", "Cannot access phar file entry '/{}' in archive '{}'", url->entry,
                            url->archive);
        self.held = std::make_shared<phar::Entry>();
        self.held->name = url->entry;
        self.held->is_directory = self.is_implied = is_directory;
    }
    self.set_pathname(path);
}

Value PharFileInfo___destruct(EntryInfo&) { return {}; }

void PharFileInfo_chmod(EntryInfo& self, int64_t permissions) {
    phar::Entry& entry = self.entry();
    if (self.is_implied)
        bad_call(R"(Phar entry "{}" is a temporary directory (not an actual entry in the archive), cannot chmod)",
                 entry.name);
    if (self.archive->is_read_only()) {
        throw_exception("PharException",
                        R"(Cannot modify permissions for file "{}" in phar "{}", write operations are prohibited)",
                        entry.name, self.archive->path);
    }
    entry.permissions = permissions & 0777;
    forget_file_status();
    self.save();
}

Value PharFileInfo_compress(EntryInfo& self, int64_t compression) {
    const phar::Entry& entry = self.entry();
    if (self.archive->layout == phar::Layout::Tar)
        bad_call("Cannot compress with Gzip compression, not possible with tar-based phar archives");
    if (entry.is_directory) bad_call("Phar entry is a directory, cannot set compression");
    if (self.archive->is_read_only()) bad_call("Phar is readonly, cannot change compression");
    if (compression != int64_t(Compression::Gzip) && compression != int64_t(Compression::Bzip2))
        bad_call("Unknown compression type specified");
    return recompress(self, static_cast<Compression>(compression));
}

Value PharFileInfo_decompress(EntryInfo& self) {
    if (self.entry().is_directory) bad_call("Phar entry is a directory, cannot set compression");
    if (self.entry().compression == Compression::None) return true;
    if (self.archive->is_read_only()) bad_call("Phar is readonly, cannot decompress");
    return recompress(self, Compression::None);
}

int64_t PharFileInfo_getCompressedSize(EntryInfo& self) { return std::ssize(self.entry().stored.view); }

int64_t PharFileInfo_getCRC32(EntryInfo& self) {
    if (self.entry().is_directory) bad_call("Phar entry is a directory, does not have a CRC");
    if (!self.entry().is_crc_checked) bad_call("Phar entry was not CRC checked");
    return self.entry().crc;
}

Str PharFileInfo_getContent(EntryInfo& self) {
    phar::Entry& entry = self.entry();
    const auto refuse = [&](std::string_view why) {
        bad_call(R"(Phar error: Cannot retrieve contents, "{}" in phar "{}"{})", entry.name, self.archive->path, why);
    };
    if (entry.is_directory) refuse(" is a directory");
    if (const std::string outside = self.archive->mounted_path(entry.name); !outside.empty()) {
        const Ref<Stream> stream = open_stream(*String::make(outside), "rb");
        return stream ? stream->read_all() : String::empty();
    }
    phar::Bytes bytes;
    try {
        bytes = self.archive->contents(entry);
    } catch (const phar::Failure& failure) {
        refuse(": " + failure.message);
    }
    return String::make(bytes.view);
}

/// The formats define no flags beside the permissions and the compression.
int64_t PharFileInfo_getPharFlags(EntryInfo& self) { return self.entry().permissions & ~0777U; }
bool PharFileInfo_isCRCChecked(EntryInfo& self) { return self.entry().is_crc_checked; }

bool PharFileInfo_isCompressed(EntryInfo& self, std::optional<int64_t> compression) {
    constexpr int64_t kAnyOfOld = 9021976;
    const auto actual = static_cast<int64_t>(self.entry().compression);
    if (!compression || compression == kAnyOfOld) return actual != 0;
    if (compression != int64_t(Compression::Gzip) && compression != int64_t(Compression::Bzip2))
        bad_call("Unknown compression type specified");
    return actual == compression;
}

bool PharFileInfo_hasMetadata(EntryInfo& self) { return !self.entry().metadata.empty(); }
Value PharFileInfo_getMetadata(EntryInfo& self, const Array& options) {
    return phar::unserialize_metadata(self.entry().metadata, options);
}

void PharFileInfo_setMetadata(EntryInfo& self, const Value& metadata) {
    phar::Entry& entry = entry_for_metadata(self, "set");
    entry.metadata = phar::serialize_metadata(metadata);
    self.save();
}

Value PharFileInfo_delMetadata(EntryInfo& self) {
    if (!std::exchange(entry_for_metadata(self, "delete").metadata, {}).empty()) self.save();
    return true;
}

}  // namespace tusk::ext
