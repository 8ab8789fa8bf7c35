// Phar and PharData, which share their methods.
#include <ctime>

#include <algorithm>
#include <climits>

#include "ext/phar/editing.h"
#include "ext/phar/formats.h"
#include "ext/phar/metadata.h"
#include "ext/phar/registry.h"
#include "ext/spl/directory_walk.h"
#include "ext/standard/streams/tree.h"
#include "runtime/ini.h"

namespace tusk::ext {

struct PharObject : DirectoryWalk {
    phar::Archive& archive() const {
        if (!held) throw_exception("BadMethodCallException", "Cannot call method on an uninitialized Phar object");
        return *held;
    }
    /// The archive, unless `phar.readonly` protects it.
    phar::Archive& writable(std::string_view class_name, std::string_view complaint) const {
        if (archive().is_read_only()) throw_exception(class_name, "{}", complaint);
        return *held;
    }
    void save(bool has_new_stub = false) const {
        phar::raising("PharException", [&] { held->save(has_new_stub); });
    }

    phar::ArchivePtr held;
};

}  // namespace tusk::ext

#include "ext/phar/phar.stub.h"

namespace tusk::ext {
namespace {

using phar::Archive;
using phar::Compression;
using phar::Kind;
using phar::Layout;

constexpr std::string_view kBadCall = "BadMethodCallException";
constexpr std::string_view kUnexpected = "UnexpectedValueException";
constexpr std::string_view kPharError = "PharException";
constexpr std::string_view kWritesDisabled = "Write operations disabled by the php.ini setting phar.readonly";
/// What old versions took for "as it is".
constexpr int64_t kUnchanged = 9021976;

std::string_view layout_name(const Archive& archive) { return archive.layout == Layout::Tar ? "tar" : "zip"; }

void open_object(PharObject& self, const String& path, int64_t flags, const String* alias, Kind kind, int64_t format) {
    require_path(path);
    if (self.held) throw_exception(kBadCall, "Cannot call constructor twice");
    const std::optional<phar::Url> url = phar::split_url(path, kind);
    if (!url && !scheme_of(path).empty()) {
        throw_exception(kUnexpected,
                        R"(Cannot create a phar archive from a URL like "{}". Phar objects can only be )"
                        "created from local files",
                        path);
    }
    if (!url) {
        throw_exception(kUnexpected,
                        "Cannot create phar '{}', file extension (or combination) not recognised or the "
                        "directory does not exist",
                        path);
    }
    const bool is_data = kind == Kind::Data;
    self.held = phar::raising(kUnexpected, [&] {
        auto archive = phar::open_or_create_archive(url->archive, kind, alias ? alias->view() : "");
        if (!is_data) phar::require_executable(*archive);
        if (is_data && archive->layout == Layout::Phar)
            phar::fail("PharData class can only be used for non-executable tar and zip archives");
        return archive;
    });
    self.held->is_data = is_data;
    if (self.held->is_new && format == int64_t(Layout::Zip)) self.held->layout = Layout::Zip;
    self.open(*String::make(phar::url_of(*self.held, url->entry)), flags);
    self.info_class = &builtin_class("PharFileInfo");
}

void require_ordinary_name(const Archive& archive, std::string_view name, std::string_view verb) {
    if (name == phar::kStubName) {
        throw_exception(kBadCall, R"(Cannot {0} stub "{1}" directly in phar "{2}", use {0}Stub)", verb, name,
                        archive.path);
    }
    if (name == phar::kAliasName) {
        throw_exception(kBadCall, R"(Cannot {0} alias "{1}" directly in phar "{2}", use {0}Alias)", verb, name,
                        archive.path);
    }
    if (!phar::is_magic(name)) return;
    throw_exception(kBadCall, R"(Cannot {} any files or directories in magic ".phar" directory)",
                    verb == "get" ? "directly get" : verb);
}

mode_t current_umask() {
    const mode_t mask = umask(0777);
    umask(mask);
    return mask;
}

void add_file(PharObject& self, std::string_view name, std::string_view bytes,
              const std::optional<FileStatus>& source = {}) {
    if (phar::is_magic(entry_name(name)))
        throw_exception(kBadCall, R"(Cannot create any files in magic ".phar" directory)");
    try {
        if (self.archive().is_read_only()) {
            phar::fail(R"(phar error: file "{}" in phar "{}" cannot be opened for writing, disabled by ini setting)",
                       name, self.held->path);
        }
        const phar::EntryPtr entry = phar::entry_for_writing(*self.held, name, name.ends_with('/'));
        if (!entry->is_directory) Archive::set_contents(*entry, bytes);
        entry->modified = std::time(nullptr);
        entry->permissions = source ? source->st_mode & 0777 : entry->permissions & ~current_umask();
    } catch (const phar::Failure& failure) {
        throw_exception(kBadCall, "Entry {} does not exist and cannot be created: {}", name, failure.message);
    }
    self.save();
}

/// A parameter that is a string, but for the sake of ArrayAccess is declared without a type.
Str name_argument(const Value& name) {
    if (name.is_array() || name.is_resource() || (name.is_object() && !name.as_object().instance_of("Stringable")))
        throw_argument_type_error(1, "must be of type string, {} given", value_name(name));
    return require_path(*to_string(name));
}

Compression require_compression(int64_t compression, bool may_be_none) {
    const auto is = [&](Compression kind) { return compression == static_cast<int64_t>(kind); };
    if (is(Compression::Gzip) || is(Compression::Bzip2) || (may_be_none && is(Compression::None)))
        return static_cast<Compression>(compression);
    throw_exception(kBadCall, "Unknown compression specified, please pass one of Phar::GZ or Phar::BZ2");
}

Value converted(const Archive& source, const phar::Conversion& conversion) {
    const phar::ArchivePtr copy = phar::raising(kBadCall, [&] { return phar::convert(source, conversion); });
    const Value path = Value::string(copy->path);
    return construct(builtin_class(copy->is_data ? "PharData" : "Phar"), {&path, 1});
}

Value convert_to(const Archive& source, std::optional<int64_t> format, std::optional<int64_t> compression,
                 const String* extension, bool is_data) {
    const bool keeps_layout = !format || format == 0 || format == kUnchanged;
    if (!keeps_layout && (format < int64_t(Layout::Phar) || format > int64_t(Layout::Zip))) {
        throw_exception(kBadCall, "Unknown file format specified, please pass one of {}Phar::TAR or Phar::ZIP",
                        is_data ? "" : "Phar::PHAR, ");
    }
    const Layout layout = keeps_layout ? source.layout : static_cast<Layout>(*format);
    if (is_data && layout == Layout::Phar)
        throw_exception(keeps_layout ? kUnexpected : kBadCall,
                        "Cannot write out data phar archive, use Phar::TAR or Phar::ZIP");
    Compression how = layout == Layout::Zip ? Compression::None : source.compression;
    if (compression && compression != kUnchanged) how = require_compression(*compression, true);
    if (layout == Layout::Zip && how != Compression::None) {
        throw_exception(kBadCall,
                        "Cannot compress entire archive with {}, zip archives do not support whole archive "
                        "compression",
                        how == Compression::Gzip ? "gzip" : "bz2");
    }
    return converted(source, {layout, how, is_data, extension});
}

void recompress_files(PharObject& self, Compression compression) {
    for (const phar::EntryPtr& entry : self.held->saved_entries())
        phar::raising(kBadCall, [&] { self.held->recompress(*entry, compression); });
    self.save();
}

void require_stub_holder(const Archive& archive, std::string_view what) {
    if (archive.is_data)
        throw_exception(kUnexpected, "A Phar {} cannot be set in a plain {} archive", what, layout_name(archive));
}

std::string stub_for(const String* index, const String* web_index, std::string_view class_name) {
    const std::string_view start = index ? require_path(*index).view() : "index.php";
    const std::string_view web = web_index ? require_path(*web_index, 2).view() : "index.php";
    return phar::raising(class_name, [&] { return phar::default_stub(start, web); });
}

void extract_one(const Archive& archive, const std::string& directory, const String* name, bool overwrites) {
    size_t count = 0;
    try {
        count = phar::extract(archive, directory, name ? std::optional(name->view()) : std::nullopt, overwrites);
    } catch (const phar::Failure& failure) {
        throw_exception(kPharError, R"(Extraction from phar "{}" failed: {})", archive.path, failure.message);
    }
    if (!name || count > 0) return;
    throw_exception(kPharError,
                    R"(phar error: attempted to extract non-existent file or directory "{}" from phar "{}")", *name,
                    archive.path);
}

Arr list_of(std::initializer_list<std::string_view> names) {
    Arr list = Array::make();
    for (const std::string_view name : names) list->append(Value::string(name));
    return list;
}

void map_running_file(const String* alias) {
    const String* file = current_location().file;
    phar::raising(kPharError, [&] {
        if (!file || !find_constant(halt_offset_key(*file)))
            phar::fail("__HALT_COMPILER(); must be declared in a phar");
        const auto url = phar::has_scheme(*file) ? phar::split_url(*file) : std::nullopt;
        phar::open_archive(url ? url->archive : file->view(), alias ? alias->view() : "");
    });
}

}  // namespace

void Phar___construct(PharObject& self, String& path, int64_t flags, String* alias) {
    open_object(self, path, flags, alias, Kind::Executable, 0);
}
void PharData___construct(PharObject& self, String& path, int64_t flags, String* alias, int64_t format) {
    open_object(self, path, flags, alias, Kind::Data, format);
}
Value Phar___destruct(PharObject&) { return {}; }

void Phar_addEmptyDir(PharObject& self, String& name) {
    Archive& archive = self.writable(kBadCall, kWritesDisabled);
    if (phar::is_magic(entry_name(require_path(name))))
        throw_exception(kBadCall, R"(Cannot create a directory in magic ".phar" directory)");
    try {
        phar::entry_for_writing(archive, name, true);
    } catch (const phar::Failure& failure) {
        throw_exception(kBadCall, "Directory {} does not exist and cannot be created: {}", name, failure.message);
    }
    self.save();
}

void Phar_addFile(PharObject& self, String& path, String* name) {
    self.archive();
    const auto [wrapper, local] = locate_wrapper(require_path(path));
    OpenRequest request;
    const Ref<Stream> file = wrapper ? wrapper->open(*local, request) : nullptr;
    if (!file)
        throw_exception("RuntimeException", R"(phar error: unable to open file "{}" to add to phar archive)", path);
    add_file(self, name ? require_path(*name, 2) : path, *file->read_all(), file->status());
}

void Phar_addFromString(PharObject& self, String& name, String& bytes) { add_file(self, require_path(name), bytes); }

Arr Phar_buildFromIterator(PharObject& self, Object& iterator, String* base) {
    Archive& archive = self.writable(kUnexpected, "Cannot write out phar archive, phar is read-only");
    Arr added = phar::add_from_iterator(archive, iterator, base);
    self.save();
    return added;
}

Arr Phar_buildFromDirectory(PharObject& self, String& directory, String& pattern) {
    self.writable(kUnexpected, "Cannot write to archive - write operations restricted by INI setting");
    const auto make = [](std::string_view name, std::initializer_list<Value> arguments) {
        return construct(builtin_class(name), arguments);
    };
    Ref<Object> files = make("RecursiveDirectoryIterator", {require_path(directory), DirectoryWalk::kSkipDots});
    files = make("RecursiveIteratorIterator", {files});
    if (!pattern.is_empty()) files = make("RegexIterator", {files, pattern});
    return Phar_buildFromIterator(self, *files, &directory);
}

void Phar_compressFiles(PharObject& self, int64_t compression) {
    const Archive& archive = self.writable(kBadCall, "Phar is readonly, cannot change compression");
    const Compression how = require_compression(compression, false);
    if (archive.layout == Layout::Tar) {
        throw_exception(kBadCall,
                        "Cannot compress with {} compression, tar archives cannot compress individual files, "
                        "use compress() to compress the whole archive",
                        how == Compression::Gzip ? "Gzip" : "Bzip2");
    }
    recompress_files(self, how);
}

Value Phar_decompressFiles(PharObject& self) {
    if (self.writable(kBadCall, "Phar is readonly, cannot change compression").layout != Layout::Tar)
        recompress_files(self, Compression::None);
    return true;
}

Value Phar_compress(PharObject& self, int64_t compression, String* extension) {
    const Archive& archive = self.writable(kUnexpected, "Cannot compress phar archive, phar is read-only");
    if (archive.layout == Layout::Zip)
        throw_exception(kUnexpected, "Cannot compress zip-based archives with whole archive compression");
    return converted(archive, {archive.layout, require_compression(compression, true), archive.is_data, extension});
}

Value Phar_decompress(PharObject& self, String* extension) {
    const Archive& archive = self.writable(kUnexpected, "Cannot decompress phar archive, phar is read-only");
    if (archive.layout == Layout::Zip)
        throw_exception(kUnexpected, "Cannot decompress zip-based archives with whole archive compression");
    return converted(archive, {archive.layout, Compression::None, archive.is_data, extension});
}

Value Phar_convertToExecutable(PharObject& self, std::optional<int64_t> format, std::optional<int64_t> compression,
                               String* extension) {
    const Archive& archive = self.archive();
    if (ini().get_bool("phar.readonly"))
        throw_exception(kUnexpected, "Cannot write out executable phar archive, phar is read-only");
    return convert_to(archive, format, compression, extension, false);
}

Value Phar_convertToData(PharObject& self, std::optional<int64_t> format, std::optional<int64_t> compression,
                         String* extension) {
    return convert_to(self.archive(), format, compression, extension, true);
}

Value Phar_copy(PharObject& self, String& from, String& to) {
    Archive& archive = self.writable(kUnexpected, fmt::format(R"(Cannot copy "{}" to "{}", phar is read-only)",
                                                              require_path(from), require_path(to, 2)));
    const auto refuse = [&](std::string_view why) {
        throw_exception(kUnexpected, R"(file "{}" cannot be copied to file "{}", {} {})", from, to, why, archive.path);
    };
    if (phar::is_magic(from)) refuse("cannot copy Phar meta-file in");
    if (phar::is_magic(entry_name(to))) refuse("cannot copy to Phar meta-file in");
    const phar::EntryPtr original = archive.find(from);
    if (!original) refuse("file does not exist in");
    if (archive.find(entry_name(to))) refuse("file must not already exist in phar");
    if (const std::string_view problem = phar::name_problem(to); !problem.empty() || entry_name(to).empty()) {
        throw_exception(kUnexpected,
                        R"(file "{}" contains invalid characters {}, cannot be copied from "{}" in phar {})", to,
                        problem, from, archive.path);
    }
    phar::Entry copy = *original;
    copy.name = entry_name(to);
    archive.add(std::move(copy));
    self.save();
    return true;
}

int64_t Phar_count(PharObject& self, int64_t) {
    const Archive& archive = self.archive();
    int64_t count = std::ssize(archive.entries);
    // PHP also counts the files in which a tar or zip archive keeps what a manifest would hold.
    if (archive.layout != Layout::Phar) count += !archive.stub.empty() + archive.has_own_alias;
    if (archive.layout != Layout::Tar) return count;
    return count + !archive.metadata.empty() +
           std::ranges::count_if(archive.entries, [](const auto& entry) { return !entry.second->metadata.empty(); });
}

Value Phar_delete(PharObject& self, String& name) {
    Archive& archive = self.writable(kBadCall, "Cannot write out phar archive, phar is read-only");
    if (!archive.find(require_path(name)))
        throw_exception(kBadCall, "Entry {} does not exist and cannot be deleted", name);
    archive.remove(name);
    self.save();
    return true;
}

bool Phar_extractTo(PharObject& self, String& target, const Value& files, bool overwrites) {
    const Archive& archive = self.archive();
    const auto invalid = [](std::string_view why) {
        throw_exception("InvalidArgumentException", "Invalid argument, {}", why);
    };
    FileStatus file;
    if (stat(archive.path.c_str(), &file) != 0) invalid(archive.path + " cannot be found");
    if (require_path(target).is_empty()) invalid("extraction path must be non-zero length");
    if (target.size() >= PATH_MAX) {
        throw_exception("InvalidArgumentException",
                        R"(Cannot extract to "{}...", destination directory is too long for filesystem)",
                        target.view().substr(0, 50));
    }
    const std::string directory(target.view());
    if (stat(target.c_str(), &file) == 0 && !S_ISDIR(file.st_mode))
        throw_exception("RuntimeException",
                        R"(Unable to use path "{}" for extraction, it is a file, must be a directory)", target);
    if (!is_path_allowed(directory) || !make_directories(directory))
        throw_exception("RuntimeException", R"(Unable to create path "{}" for extraction)", target);
    if (!files.is_array()) {
        extract_one(archive, directory, files.is_null() ? nullptr : &files.as_string(), overwrites);
        return true;
    }
    for (const Value& element : files.as_array().values()) {
        const Value name = element.deref();
        if (!name.is_string()) invalid("array of filenames to extract contains non-string value");
        extract_one(archive, directory, &name.as_string(), overwrites);
    }
    return !files.as_array().is_empty();
}

Value Phar_getAlias(PharObject& self) {
    const Archive& archive = self.archive();
    if (!archive.alias.empty()) return Value::string(archive.alias);
    return archive.is_known_by_path ? Value::string(archive.path) : Value();
}
Str Phar_getPath(PharObject& self) { return String::make(self.archive().path); }
bool Phar_getModified(PharObject& self) { return self.archive().is_modified; }
Str Phar_getVersion(PharObject& self) { return String::make(self.archive().version); }
bool Phar_isBuffering(PharObject& self) { return self.archive().is_buffering; }
void Phar_startBuffering(PharObject& self) { self.archive().is_buffering = true; }

void Phar_stopBuffering(PharObject& self) {
    self.writable(kUnexpected, "Cannot write out phar archive, phar is read-only").is_buffering = false;
    self.save();
}

bool Phar_hasMetadata(PharObject& self) { return !self.archive().metadata.empty(); }
Value Phar_getMetadata(PharObject& self, const Array& options) {
    return phar::unserialize_metadata(self.archive().metadata, options);
}

void Phar_setMetadata(PharObject& self, const Value& metadata) {
    Archive& archive = self.writable(kBadCall, kWritesDisabled);
    archive.metadata = phar::serialize_metadata(metadata);
    self.save();
}

Value Phar_delMetadata(PharObject& self) {
    if (!std::exchange(self.writable(kBadCall, kWritesDisabled).metadata, {}).empty()) self.save();
    return true;
}

Value Phar_getSignature(PharObject& self) {
    const Archive& archive = self.archive();
    if (archive.signature.empty()) return false;
    std::string hex;
    for (const char byte : archive.signature) hex += fmt::format("{:02X}", static_cast<uint8_t>(byte));
    Arr signature = Array::make();
    signature->set_name("hash", Value::string(hex));
    signature->set_name("hash_type", Value::string(phar::signing_name(archive.signing)));
    return signature;
}

void Phar_setSignatureAlgorithm(PharObject& self, int64_t algorithm, String* private_key) {
    Archive& archive = self.writable(kUnexpected, "Cannot set signature algorithm, phar is read-only");
    const auto signing = static_cast<phar::Signing>(std::clamp<int64_t>(algorithm, 0, 255));
    if (phar::signing_name(signing).empty()) throw_exception(kUnexpected, "Unknown signature algorithm specified");
    archive.signing = signing;
    archive.private_key = private_key ? private_key->view() : "";
    self.save();
}

Value Phar_isCompressed(PharObject& self) {
    const auto compression = static_cast<int64_t>(self.archive().compression);
    return compression ? Value(compression) : Value(false);
}

bool Phar_isFileFormat(PharObject& self, int64_t format) {
    const Archive& archive = self.archive();
    if (format < int64_t(Layout::Phar) || format > int64_t(Layout::Zip))
        throw_exception(kPharError, "Unknown file format specified");
    return archive.layout == static_cast<Layout>(format);
}

bool Phar_isWritable(PharObject& self) {
    const Archive& archive = self.archive();
    FileStatus file;
    return !archive.is_read_only() && (stat(archive.path.c_str(), &file) == 0 ? file.st_mode & 0222 : archive.is_new);
}

bool Phar_offsetExists(PharObject& self, const Value& key) {
    const Str name = name_argument(key);
    return !name->is_empty() && !phar::is_magic(*name) &&
           (self.archive().find(*name) || self.held->has_directory(*name));
}

Value Phar_offsetGet(PharObject& self, const Value& key) {
    const Str given = name_argument(key);
    const Archive& archive = self.archive();
    const std::string name = entry_name(*given);
    require_ordinary_name(archive, name, "get");
    if (name.empty() || !(archive.find(name) || archive.has_directory(name) || !archive.mounted_path(name).empty()))
        throw_exception(kBadCall, "Entry {} does not exist", *given);
    return self.make_info(nullptr, *String::make(phar::url_of(archive, name)));
}

void Phar_offsetSet(PharObject& self, const Value& key, const Value& value) {
    const Str name = name_argument(key);
    if (value.is_array()) throw_argument_type_error(2, "must be of type string, array given");
    require_ordinary_name(self.writable(kBadCall, kWritesDisabled), *name, "set");
    add_file(self, *name, *(value.is_resource() ? Stream::from(value, 2).read_all() : to_string(value)));
}

void Phar_offsetUnset(PharObject& self, const Value& key) {
    const Str name = name_argument(key);
    if (self.writable(kBadCall, kWritesDisabled).entries.erase(std::string(name->view()))) self.save();
}

Value Phar_setAlias(PharObject& self, String& alias) {
    Archive& archive = self.writable(kUnexpected, "Cannot write out phar archive, phar is read-only");
    require_stub_holder(archive, "alias");
    if (!phar::is_valid_alias(require_path(alias)))
        throw_exception(kUnexpected, R"(Invalid alias "{}" specified for phar "{}")", alias, archive.path);
    const std::string old = archive.alias;
    if (const phar::ArchivePtr holder = phar::claim_alias(archive, alias)) {
        throw_exception(kPharError,
                        R"(alias "{}" is already used for archive "{}" and cannot be used for other archives)", alias,
                        holder->path);
    }
    if (old != archive.alias) state<phar::Registry>().aliases.erase(old);
    archive.has_own_alias = !alias.is_empty();
    self.save();
    return true;
}
bool PharData_setAlias(PharObject& self, String& alias) { return Phar_setAlias(self, alias).is_true(); }

Str Phar_getStub(PharObject& self) { return String::make(self.archive().stub); }

Value Phar_setStub(PharObject& self, const Value& source, const Value* length) {
    Archive& archive = self.writable(kUnexpected, "Cannot change stub, phar is read-only");
    require_stub_holder(archive, "stub");
    if (source.is_resource()) deprecated("Calling Phar::setStub(resource $stub, int $length) is deprecated");
    if (source.is_array()) throw_argument_type_error(1, "must be of type string, array given");
    const size_t limit = length && to_int(*length) > 0 ? static_cast<size_t>(to_int(*length)) : Stream::kUnlimited;
    const Str stub = source.is_resource() ? Stream::from(source).read_all(limit) : to_string(source);
    const size_t token = ascii::lowercase(*stub).find(ascii::lowercase(phar::kHaltToken));
    if (token == std::string::npos && archive.layout == Layout::Phar)
        throw_exception(kPharError, R"x(illegal stub for phar "{}" (__HALT_COMPILER(); is missing))x", archive.path);
    if (token == std::string::npos)
        throw_exception(kPharError, R"(illegal stub for {}-based phar "{}")", layout_name(archive), archive.path);
    archive.stub = fmt::format("{} ?>\r\n", stub->view().substr(0, token + phar::kHaltToken.size()));
    self.save(true);
    return true;
}

Value Phar_setDefaultStub(PharObject& self, String* index, String* web_index) {
    Archive& archive = self.archive();
    require_stub_holder(archive, "stub");
    if ((index || web_index) && archive.layout != Layout::Phar)
        throw_argument_value_error(index ? 1 : 2, "must be null for a tar- or zip-based phar stub, string given");
    self.writable(kUnexpected, "Cannot change stub: phar.readonly=1");
    archive.stub =
        archive.layout == Layout::Phar ? stub_for(index, web_index, kUnexpected) : phar::plain_stub(archive.layout);
    self.save(true);
    return true;
}
bool PharData_setDefaultStub(PharObject& self, String* index, String* web_index) {
    return Phar_setDefaultStub(self, index, web_index).is_true();
}

Str Phar_apiVersion(Class&) { return String::make("1.1.1"); }
bool Phar_canCompress(Class&, int64_t) { return true; }
bool Phar_canWrite(Class&) { return !ini().get_bool("phar.readonly"); }
Str Phar_createDefaultStub(Class&, String* index, String* web_index) {
    return String::make(stub_for(index, web_index, kPharError));
}
Arr Phar_getSupportedCompression(Class&) { return list_of({"GZ", "BZIP2"}); }
Arr Phar_getSupportedSignatures(Class&) {
    return list_of({"MD5", "SHA-1", "SHA-256", "SHA-512", "OpenSSL", "OpenSSL_SHA256", "OpenSSL_SHA512"});
}
void Phar_interceptFileFuncs(Class&) { state<phar::Registry>().intercepts = true; }

bool Phar_isValidPharFilename(Class&, String& path, bool is_executable) {
    return phar::split_url(require_path(path), is_executable ? Kind::Executable : Kind::Data).has_value();
}

bool Phar_loadPhar(Class&, String& path, String* alias) {
    phar::raising(kPharError, [&] { phar::open_archive(require_path(path), alias ? alias->view() : ""); });
    return true;
}

bool Phar_mapPhar(Class&, String* alias, int64_t) {
    map_running_file(alias);
    return true;
}

/// On the command line there is no request to route.
void Phar_webPhar(Class&, String* alias, String*, String*, const Array&, const Callable&) { map_running_file(alias); }

void Phar_mungServer(Class&, const Array& variables) {
    constexpr std::string_view kExpected =
        "expecting an array of any of these strings: PHP_SELF, REQUEST_URI, SCRIPT_FILENAME, SCRIPT_NAME";
    if (variables.is_empty()) throw_exception(kPharError, "No values passed to Phar::mungServer(), {}", kExpected);
    if (variables.size() > 4)
        throw_exception(kPharError, "Too many values passed to Phar::mungServer(), {}", kExpected);
    for (const Value& name : variables.values()) {
        if (!name.deref().is_string())
            throw_exception(kPharError, "Non-string value passed to Phar::mungServer(), {}", kExpected);
    }
}

Str Phar_running(Class&, bool as_url) {
    const phar::ArchivePtr archive = phar::running_archive();
    return archive ? String::concat(as_url ? phar::kScheme : "", archive->path) : String::empty();
}

void Phar_mount(Class&, String& inside, String& outside) {
    phar::ArchivePtr archive = phar::running_archive();
    std::string name(require_path(inside).view());
    if (archive && phar::has_scheme(inside)) {
        throw_exception(kPharError,
                        R"(Can only mount internal paths within a phar archive, use a relative path instead )"
                        R"(of "{}")",
                        inside);
    }
    if (const String* file = current_location().file; !archive && file) archive = phar::find_archive(*file);
    if (const auto url = archive ? std::nullopt : phar::split_url(inside)) {
        archive = phar::find_archive(url->archive);
        if (!archive) throw_exception(kPharError, "{} is not a phar archive, cannot mount", url->archive);
        name = '/' + url->entry;
    }
    if (!archive) throw_exception(kPharError, "Mounting of {} to {} failed", inside, require_path(outside, 2));
    phar::Entry entry;
    entry.name = entry_name(name);
    entry.mounted = phar::has_scheme(outside) ? std::string(outside.view()) : normalized_path(outside);
    const auto file = cached_status(*String::make(entry.mounted), kStatQuiet);
    if (!file || !phar::name_problem(name).empty() || phar::is_magic(entry.name) || archive->find(entry.name))
        throw_exception(kPharError, "Mounting of {} to {} within phar {} failed", name, outside, archive->path);
    entry.is_directory = S_ISDIR(file->st_mode);
    archive->add(std::move(entry));
}

Value Phar_unlinkArchive(Class&, String& path) {
    if (require_path(path).is_empty()) throw_exception(kPharError, R"(Unknown phar archive "")");
    phar::ArchivePtr archive;
    try {
        archive = phar::open_archive(path);
    } catch (const phar::Failure& failure) {
        throw_exception(kPharError, R"(Unknown phar archive "{}": {})", path, failure.message);
    }
    if (phar::running_archive() == archive)
        throw_exception(kPharError, R"(phar archive "{}" cannot be unlinked from within itself)", path);
    if (phar::is_in_use(archive)) {
        throw_exception(kPharError,
                        R"(phar archive "{}" has open file handles or objects.  fclose() all file handles, )"
                        "and unset() all objects prior to calling unlinkArchive()",
                        path);
    }
    phar::forget_archive(*archive);
    std::remove(archive->path.c_str());
    forget_paths();
    return true;
}

}  // namespace tusk::ext
