// The phar:// wrapper.
#include <ctime>

#include "ext/phar/editing.h"
#include "ext/phar/hooks.h"
#include "ext/phar/metadata.h"
#include "ext/phar/registry.h"
#include "ext/standard/streams/memory_stream.h"
#include "ext/standard/streams/paths.h"
#include "ext/zlib/codec.h"
#include "runtime/convert.h"
#include "runtime/ini.h"

namespace tusk::ext::phar {
namespace {

constexpr std::string_view kReadOnly = "phar error: write operations disabled by the php.ini setting phar.readonly";

/// `entry` is null for a directory that is only implied.
FileStatus status_of(const Archive& archive, const Entry* entry) {
    FileStatus file{};
    file.st_mode = entry ? entry->permissions | (entry->is_directory ? S_IFDIR : S_IFREG) : S_IFDIR | 0777;
    if (archive.is_read_only()) file.st_mode &= ~mode_t{0222};
    file.st_size = entry ? static_cast<off_t>(entry->size) : 0;
    file.st_atime = file.st_mtime = file.st_ctime = entry ? entry->modified : archive.newest;
    file.st_ino = entry ? zlib::checksum(archive.path + entry->name) : 0;
    file.st_dev = 12;
    file.st_nlink = 1;
    file.st_rdev = static_cast<dev_t>(-1);
    file.st_blksize = file.st_blocks = -1;
    return file;
}

/// A copy of an entry, which goes back into the archive when it is flushed.
class EntryStream : public MemoryStream {
public:
    EntryStream(ArchivePtr archive, EntryPtr entry, std::string_view open_mode, Str contents)
        : MemoryStream(open_mode, "phar-stream"), archive_(std::move(archive)), entry_(std::move(entry)) {
        mode = open_mode;
        contents_ = std::move(contents);
        is_dirty_ = open_mode.starts_with('w');
        ++users();
    }

    std::optional<FileStatus> status() override {
        FileStatus file = status_of(*archive_, entry_.get());
        file.st_size = static_cast<off_t>(contents_->size());
        return file;
    }
    bool can_truncate() override { return false; }

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override {
        const std::optional<size_t> count = MemoryStream::read_some(bytes, size);
        ended_ = offset_ >= contents_->size();
        return count;
    }
    std::optional<size_t> write_some(std::string_view bytes) override {
        is_dirty_ |= !is_read_only_;
        return MemoryStream::write_some(bytes);
    }
    bool move_to(int64_t offset, int whence) override {
        const auto size = static_cast<int64_t>(contents_->size());
        const int64_t origin = whence == SEEK_END ? size : 0;
        return offset >= -origin && offset <= size - origin && MemoryStream::move_to(offset, whence);
    }
    bool flush_written() override {
        if (!std::exchange(is_dirty_, false)) return true;
        try {
            Archive::set_contents(*entry_, *contents_);
            entry_->modified = std::time(nullptr);
            archive_->save();
            return true;
        } catch (const Failure& failure) {
            function_warning("{}", failure.message);
            return false;
        }
    }
    void release() override {
        --users();
        flush_written();
        archive_ = nullptr;
        MemoryStream::release();
    }

private:
    int& users() { return is_read_only_ ? entry_->readers : entry_->writers; }

    ArchivePtr archive_;
    EntryPtr entry_;
    bool is_dirty_;
};

class Listing : public Stream {
public:
    Listing(const Archive& archive, std::string_view directory) : Stream("phar dir", "r") {
        is_directory = true;
        for (const EntryPtr& entry : archive.entries_below(directory)) {
            const std::string_view rest = std::string_view(entry->name).substr(directory.size() + !directory.empty());
            const std::string_view child = rest.substr(0, rest.find('/'));
            if (!child.empty() && !is_magic(entry->name)) names_.emplace(child);
        }
        next_ = names_.begin();
    }

    Str read_entry() override { return next_ == names_.end() ? nullptr : String::make(*next_++); }

protected:
    std::optional<size_t> read_some(char*, size_t) override { return std::nullopt; }
    bool move_to(int64_t, int) override {
        next_ = names_.begin();
        return true;
    }

private:
    std::set<std::string> names_;
    std::set<std::string>::const_iterator next_;
};

struct Target {
    ArchivePtr archive;
    std::string name;
};

std::string without_query(const std::string& name) { return name.substr(0, name.find('?')); }

Url require_url(const String& path) {
    if (std::optional<Url> url = split_url(path)) return *url;
    if (path.size() > kScheme.size()) fail(R"(phar error: invalid url or non-existent phar "{}")", path);
    fail(R"(phar error: no directory in "{0}", must have at least {0}/ for root directory (always use full path to a )"
         "new phar)",
         path);
}

Target for_reading(const String& path) {
    Url url = require_url(path);
    if (!find_archive(url.archive) && !real_path(url.archive))
        fail(R"(phar error: invalid url or non-existent phar "{}")", path);
    const ArchivePtr archive = open_archive(url.archive);
    return {archive, archive->find(url.entry) ? url.entry : without_query(url.entry)};
}

bool may_write(const Url& url) {
    if (!ini().get_bool("phar.readonly")) return true;
    try {
        return open_archive(url.archive)->is_data;
    } catch (const Failure&) {
        return false;
    }
}

Target for_writing(const String& path) {
    Url url = require_url(path);
    if (!may_write(url)) fail("{}", kReadOnly);
    const bool is_data = has_archive_extension(url.archive, Kind::Data);
    return {open_or_create_archive(url.archive, is_data ? Kind::Data : Kind::Executable), without_query(url.entry)};
}

/// The stub and the alias can be read as entries.
EntryPtr magic_entry(const Archive& archive, std::string_view name) {
    const bool is_alias = name == kAliasName && archive.has_own_alias;
    if (archive.layout == Layout::Phar || !(is_alias || (name == kStubName && !archive.stub.empty()))) return nullptr;
    auto entry = std::make_shared<Entry>();
    entry->name = name;
    Archive::set_contents(*entry, is_alias ? archive.alias : archive.stub);
    return entry;
}

Ref<Stream> open_for_reading(const String& path, OpenRequest& request) {
    const auto [archive, name] = for_reading(path);
    if (const std::string outside = archive->mounted_path(name); !outside.empty())
        return open_stream(*String::make(outside), request.mode);
    if (name == kStubName) require_executable(*archive);
    if (name.empty() && request.is_for_include) {
        auto stub = std::make_shared<Entry>();
        request.opened_path =
            String::make(archive->layout == Layout::Phar ? archive->path : url_of(*archive, kStubName));
        return make_resource<EntryStream>(archive, stub, "rb", String::make(archive->stub));
    }
    if (name.empty()) fail(R"(phar error: file "" in phar "{}" must not be empty)", archive->path);
    EntryPtr entry = archive->find(name);
    if (!entry) entry = magic_entry(*archive, name);
    if (!entry) fail(R"(phar error: "{}" is not a file in phar "{}")", name, require_url(path).archive);
    if (entry->is_directory) fail(R"(phar error: path "{}" is a directory)", name);
    if (entry->writers > 0) {
        fail(R"(phar error: file "{}" in phar "{}" cannot be opened for reading, writable file pointers are open)",
             name, archive->path);
    }
    if (auto& directory = state<Registry>().working_directory; request.is_for_include && !directory && !is_magic(name))
        directory = entry_name(name + "/..");
    request.opened_path = String::make(url_of(*archive, name));
    return make_resource<EntryStream>(archive, entry, request.mode, String::make(archive->contents(*entry).view));
}

Ref<Stream> open_for_writing(const String& path, const OpenRequest& request) {
    if (request.mode.starts_with('a')) fail("phar error: open mode append not supported");
    const auto [archive, name] = for_writing(path);
    if (is_magic(name)) fail(R"(phar error: cannot directly access magic ".phar" directory or files within it)");
    const EntryPtr entry = entry_for_writing(*archive, name);
    const bool keeps = request.mode.starts_with('r');
    Str contents = String::make(keeps ? archive->contents(*entry).view : "");
    if (const Value* how = request.context ? request.context->option("phar", "compress") : nullptr) {
        const auto compression = static_cast<Compression>(to_int(*how));
        if (archive->layout != Layout::Tar && (compression == Compression::Gzip || compression == Compression::Bzip2))
            archive->recompress(*entry, compression);
    }
    if (const Value* metadata = request.context ? request.context->option("phar", "metadata") : nullptr)
        entry->metadata = serialize_metadata(Value(*metadata));
    return make_resource<EntryStream>(archive, entry, keeps || request.mode.starts_with('w') ? request.mode : "wb",
                                      std::move(contents));
}

void move_entries(Archive& archive, const std::string& from, const std::string& to) {
    std::vector<EntryPtr> moved = archive.entries_below(from);
    if (const EntryPtr entry = archive.find(from)) moved.push_back(entry);
    std::erase_if(archive.implied_directories,
                  [&](const std::string& name) { return (name + '/').starts_with(from + '/'); });
    for (const EntryPtr& entry : moved) archive.remove(entry->name);
    for (const EntryPtr& entry : moved) {
        Entry renamed = *entry;
        renamed.name.replace(0, from.size(), to);
        archive.add(std::move(renamed));
    }
}

/// Runs a change, and warns if it fails.
template <class Change>
bool warning_of_failure(Change change) {
    try {
        change();
        return true;
    } catch (const Failure& failure) {
        function_warning("{}", failure.message);
        return false;
    }
}

class PharWrapper : public Wrapper {
public:
    PharWrapper() : Wrapper("phar") {}

    Ref<Stream> open(const String& path, OpenRequest& request) override try {
        check_native_stack();  // a mount can lead back into a phar
        const bool reads = request.mode.starts_with('r') && request.mode.find('+') == std::string_view::npos;
        return reads ? open_for_reading(path, request) : open_for_writing(path, request);
    } catch (const Failure& failure) {
        return request.fail(failure.message);
    }

    Ref<Stream> open_directory(const String& path, OpenRequest& request) override try {
        check_native_stack();
        const auto [archive, name] = for_reading(path);
        if (const std::string outside = archive->mounted_path(name); !outside.empty())
            return ext::open_directory(*String::make(outside));
        return archive->has_directory(name) ? make_resource<Listing>(*archive, name) : nullptr;
    } catch (const Failure& failure) {
        return request.fail(fmt::format("{}\nphar url \"{}\" is unknown", failure.message, path));
    }

    std::optional<FileStatus> status(const String& path, int flags, Context*) override try {
        check_native_stack();
        const auto [archive, name] = for_reading(path);
        if (const std::string outside = archive->mounted_path(name); !outside.empty())
            return cached_status(*String::make(outside), flags);
        EntryPtr entry = archive->find(name);
        if (!entry) entry = magic_entry(*archive, name);
        if (!entry && !archive->has_directory(name)) return std::nullopt;
        FileStatus file = status_of(*archive, entry.get());
        if ((flags & kStatLink) && entry && !entry->link.empty()) file.st_mode |= S_IFLNK;
        return file;
    } catch (const Failure&) {
        return std::nullopt;
    }

    bool unlink(const String& path, Context&) override {
        Target target;
        if (!warning_of_failure([&] { target = for_reading(path); })) {
            function_warning("phar error: unlink failed");
            return false;
        }
        return warning_of_failure([&] {
            Archive& archive = *target.archive;
            if (archive.is_read_only()) fail("{}", kReadOnly);
            const EntryPtr entry = archive.find(target.name);
            if (!entry) fail(R"(unlink of "{}" failed, file does not exist)", path);
            if (entry->is_directory)
                fail(R"(unlink of "{}" failed: phar error: path "{}" is a directory)", path, target.name);
            if (entry->readers + entry->writers > 0)
                fail(R"(phar error: "{}" in phar "{}", has open file pointers, cannot unlink)", target.name,
                     archive.path);
            archive.remove(target.name);
            archive.save();
        });
    }

    bool rename(const String& from, const String& to, Context&) override {
        return warning_of_failure([&] {
            const std::string prefix = fmt::format(R"(phar error: cannot rename "{}" to "{}")", from, to);
            const auto writable = [&](const String& path) {
                try {
                    return for_writing(path);
                } catch (const Failure&) {
                    fail(R"({}: invalid or non-writable url "{}")", prefix, path);
                }
            };
            const Target source = writable(from);
            const Target target = writable(to);
            Archive& archive = *source.archive;
            if (source.archive != target.archive) fail("{}, not within the same phar archive", prefix);
            if (source.name.empty() || !(archive.find(source.name) || archive.has_directory(source.name)))
                fail("{} from extracted phar archive, source does not exist", prefix);
            if (target.name.empty() || is_magic(target.name)) fail(R"({}: invalid url "{}")", prefix, to);
            move_entries(archive, source.name, target.name);
            archive.save();
        });
    }

    bool make_directory(const String& path, int64_t, bool, Context&) override {
        return warning_of_failure([&] {
            const std::optional<Url> url = split_url(path);
            if (!url) fail(R"(phar error: cannot create directory "{}", no phar archive specified)", path);
            if (!may_write(*url)) fail(R"(phar error: cannot create directory "{}", write operations disabled)", path);
            const auto [archive, name] = for_writing(path);
            try {
                if (name.empty()) fail(R"(phar error: invalid path "" must not be empty)");
                if (archive->has_directory(name)) fail("directory already exists");
                entry_for_writing(*archive, name, true);
                archive->save();
            } catch (const Failure& failure) {
                fail(R"(phar error: cannot create directory "{}" in phar "{}", {})", name, url->archive,
                     failure.message);
            }
        });
    }

    bool remove_directory(const String& path, Context&) override {
        return warning_of_failure([&] {
            const std::optional<Url> url = split_url(path);
            if (!url) {
                fail(R"(phar error: cannot remove directory "{}", no phar archive specified, or phar archive does not )"
                     "exist",
                     path);
            }
            if (!may_write(*url)) fail(R"(phar error: cannot rmdir directory "{}", write operations disabled)", path);
            const auto [archive, name] = for_writing(path);
            if (name.empty() || !archive->has_directory(name)) {
                fail(R"(phar error: cannot remove directory "{}" in phar "{}", {})", name, url->archive,
                     archive->find(name) ? fmt::format(R"(phar error: path "{}" exists and is a not a directory)", name)
                                         : "directory does not exist");
            }
            if (!archive->entries_below(name).empty()) fail("phar error: Directory not empty");
            archive->remove(name);
            archive->implied_directories.erase(name);
            archive->save();
        });
    }
};

}  // namespace

std::unique_ptr<Wrapper> make_wrapper() { return std::make_unique<PharWrapper>(); }

}  // namespace tusk::ext::phar
