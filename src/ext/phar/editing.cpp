#include "ext/phar/editing.h"

#include <unistd.h>

#include <climits>
#include <ctime>

#include "ext/phar/registry.h"
#include "ext/spl/file_info.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/status.h"
#include "ext/standard/streams/tree.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"

namespace tusk::ext::phar {
namespace {

/// One step of `buildFromIterator`.
class Source {
public:
    Source(Object& iterator, Iteration& iteration)
        : class_name_(iterator.cls().display_name()), iteration_(iteration) {}

    /// False for what is left out.
    bool read(const String* base) {
        const Value value = iteration_.current().deref();
        if (value.is_resource()) {
            stream = Ref<Stream>(Stream::cast(value));
            if (!stream)
                throw_exception("BadMethodCallException", "Iterator {} returned an invalid stream handle", class_name_);
            name = key();
            path = String::make("[stream]");
            return true;
        }
        if (value.is_object() && value.as_object().instance_of("SplFileInfo")) {
            if (!base || base->is_empty()) {
                throw_exception("BadMethodCallException",
                                "Iterator {} returns an SplFileInfo object, so base directory must be specified",
                                class_name_);
            }
            path = value.as_object().as<FileInfo>().require_pathname();
            if (file_fact(*path, FileFact::IsDirectory).is_true()) return false;
        } else if (value.is_string()) {
            path = value.as_string();
        } else {
            refuse("returned an invalid value (must return a string, a stream, or an SplFileInfo object)");
        }
        name = base && !base->is_empty() ? name_below(*base) : key();
        if (name.empty()) return false;
        open();
        return true;
    }

    std::string name;
    Str path;
    Ref<Stream> stream;

private:
    [[noreturn]] void refuse(std::string_view what) const {
        throw_exception("UnexpectedValueException", "Iterator {} {}", class_name_, what);
    }

    std::string key() const {
        const Value key = iteration_.key();
        if (!key.is_string()) refuse("returned an invalid key (must return a string)");
        return std::string(key.as_string().view());
    }

    std::string name_below(const String& base) const {
        const auto whole = [](const String& text) {
            return scheme_of(text).empty() ? normalized_path(text) : std::string(text.view());
        };
        const std::string file = whole(*path);
        const std::string directory = join_path(whole(base), "");
        if (file + '/' == directory) return {};
        if (file.starts_with(directory)) return file.substr(directory.size());
        refuse(fmt::format(R"(returned a path "{}" that is not in the base directory "{}")", *path, whole(base)));
    }

    void open() {
        const auto [wrapper, local] = locate_wrapper(*path);
        OpenRequest request;
        if (wrapper && !path->contains_nul()) stream = wrapper->open(*local, request);
        if (!stream) refuse(fmt::format(R"(returned a file that could not be opened "{}")", *path));
        if (const Str real = real_path(*path)) path = real;
    }

    std::string_view class_name_;
    Iteration& iteration_;
};

void extract_entry(const Archive& archive, Entry& entry, const std::string& directory, bool overwrites) {
    const std::string name = entry_name(entry.name.substr(0, entry.name.find('\0')));  // as the system reads it
    if (name.empty() && entry.is_directory) return;
    if (name.empty()) fail(R"(Cannot extract "{}", internal error)", entry.name);
    const std::string path = join_path(directory, name);
    if (path.size() >= PATH_MAX) {
        fail(R"(Cannot extract "{}..." to "{}...", extracted filename is too long for filesystem)",
             entry.name.substr(0, 50), path.substr(0, 50));
    }
    const auto refuse = [&](std::string_view why) {
        fail(R"(Cannot extract "{}" to "{}", {})", entry.name, path, why);
    };
    if (!is_path_allowed(path)) refuse("openbasedir/safe mode restrictions in effect");
    if (!overwrites && access(path.c_str(), F_OK) == 0) refuse("path already exists");
    const std::string parent(directory_name(path));
    if (!make_directories(parent)) fail(R"(Cannot extract "{}", could not create directory "{}")", entry.name, parent);
    if (entry.is_directory) return;  // as in PHP, only its contents create it
    const Bytes bytes = archive.contents(entry);
    const Ref<Stream> file = open_stream(*String::make(path), "wb");
    if (!file) fail(R"(Cannot extract "{}", could not open for writing "{}")", entry.name, path);
    if (file->write(bytes.view) != bytes.view.size()) refuse("copying contents failed");
    if (chmod(path.c_str(), entry.permissions) != 0) refuse("setting file permissions failed");
}

std::string usual_extension(const Conversion& conversion) {
    std::string extension = conversion.is_data ? "" : ".phar";
    if (conversion.layout != Layout::Phar) extension += conversion.layout == Layout::Tar ? ".tar" : ".zip";
    if (conversion.compression != Compression::None)
        extension += conversion.compression == Compression::Gzip ? ".gz" : ".bz2";
    return extension.substr(1);
}

std::string_view without_extension(std::string_view path) {
    for (const std::string_view known : {".phar.tar.bz2", ".phar.tar.gz", ".phar.php", ".phar.bz2", ".phar.zip",
                                         ".phar.tar", ".phar.gz", ".tar.bz2", ".tar.gz"}) {
        if (path.ends_with(known)) return path.substr(0, path.size() - known.size());
    }
    const size_t dot = path.rfind('.');
    return dot != std::string_view::npos && dot > path.rfind('/') + 1 ? path.substr(0, dot) : path;
}

std::string converted_path(const Archive& source, const Conversion& conversion) {
    const std::string_view kind = conversion.is_data ? "data phar" : "phar";
    const std::string extension =
        conversion.extension ? std::string(conversion.extension->view()) : usual_extension(conversion);
    if (!name_problem(extension).empty())
        fail(R"({} converted from "{}" has invalid extension {})", kind, source.path, extension);
    std::string path =
        fmt::format("{}{}{}", without_extension(source.path), extension.starts_with('.') ? "" : ".", extension);
    if (const ArchivePtr old = find_archive(path); old && (is_in_use(old) || access(path.c_str(), F_OK) == 0))
        fail(R"(Unable to add newly converted phar "{}" to the list of phars, a phar with that name already exists)",
             path);
    if (access(path.c_str(), F_OK) == 0) fail(R"(phar "{}" exists and must be unlinked prior to conversion)", path);
    if (!has_archive_extension(path, conversion.is_data ? Kind::Data : Kind::Executable))
        fail(R"({} "{}" has invalid extension {})", kind, path, extension);
    return path;
}

}  // namespace

EntryPtr entry_for_writing(Archive& archive, std::string_view given, bool is_directory) {
    if (const std::string_view problem = name_problem(given); !problem.empty())
        fail(R"(phar error: invalid path "{}" contains {})", given, problem);
    const std::string name = entry_name(given);
    if (name.empty() && !is_directory) fail(R"(phar error: file "" in phar "{}" must not be empty)", archive.path);
    if (const EntryPtr entry = archive.find(name)) {
        if (entry->is_directory && !is_directory) fail(R"(phar error: path "{}" is a directory)", name);
        if (!entry->is_directory && is_directory)
            fail(R"(phar error: path "{}" exists and is a not a directory)", name);
        if (entry->readers + entry->writers == 0) return entry;
        fail(R"(phar error: file "{}" in phar "{}" cannot be opened for writing, readable file pointers are open)",
             name, archive.path);
    }
    Entry entry;
    entry.name = name;
    entry.is_directory = is_directory;
    entry.permissions = is_directory ? 0777 : 0666;
    entry.modified = std::time(nullptr);
    return archive.add(std::move(entry));
}

Arr add_from_iterator(Archive& archive, Object& iterator, const String* base) {
    Arr added = Array::make();
    const Ref<Iteration> iteration = iterate(iterator);
    for (iteration->rewind(); iteration->valid(); iteration->next()) {
        Source source(iterator, *iteration);
        if (!source.read(base) || is_magic(source.name)) continue;
        const Str bytes = source.stream->read_all();
        const std::optional<FileStatus> file = source.stream->status();
        try {
            const EntryPtr entry = entry_for_writing(archive, source.name, source.name.ends_with('/'));
            Archive::set_contents(*entry, entry->is_directory ? "" : bytes->view());
            if (file) entry->permissions = file->st_mode & 0777;
        } catch (const Failure& failure) {
            throw_exception("BadMethodCallException", "Entry {} cannot be created: {}", source.name, failure.message);
        }
        const Value key = Value::string(source.name);
        added->set(require_key(key), source.path);
    }
    return added;
}

size_t extract(const Archive& archive, const std::string& directory, std::optional<std::string_view> name,
               bool overwrites) {
    std::vector<EntryPtr> entries;
    if (!name) {
        entries = archive.saved_entries();
    } else if (name->size() > 1 && name->ends_with('/')) {
        entries = archive.entries_below(name->substr(0, name->size() - 1));
    } else if (const EntryPtr entry = archive.find(*name)) {
        entries.push_back(entry);
    }
    for (const EntryPtr& entry : entries) {
        if (!is_magic(entry->name) && entry->mounted.empty()) extract_entry(archive, *entry, directory, overwrites);
    }
    forget_file_status();
    return entries.size();
}

ArchivePtr convert(const Archive& source, const Conversion& conversion) {
    auto copy = std::make_shared<Archive>();
    copy->path = converted_path(source, conversion);
    copy->layout = conversion.layout;
    copy->compression = conversion.compression;
    copy->is_data = conversion.is_data;
    copy->metadata = source.metadata;
    for (const EntryPtr& original : source.saved_entries()) {
        const EntryPtr entry = copy->add(*original);
        if (conversion.layout == Layout::Tar) {
            source.recompress(*entry, Compression::None);
        } else if (!entry->link.empty()) {
            Archive::set_contents(*entry, source.contents(*original).view);
        }
    }
    copy->save();
    for (const auto& [name, entry] : source.entries) {
        if (!entry->mounted.empty()) copy->add(*entry);
    }
    return state<Registry>().by_path[copy->path] = copy;
}

}  // namespace tusk::ext::phar
