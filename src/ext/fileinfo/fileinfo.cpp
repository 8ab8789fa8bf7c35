// Telling what a file holds, by libmagic.
#include <magic.h>

#include <climits>

#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"
#include "runtime/symbols.h"

namespace tusk::ext {

struct CloseMagic {
    void operator()(magic_t magic) const { magic_close(magic); }
};
using Magic = std::unique_ptr<magic_set, CloseMagic>;

struct FileIdentifier : NativeObject {
    /// The default database is loaded once and shared.
    std::shared_ptr<magic_set> magic;
    int flags = 0;
};

}  // namespace tusk::ext

#include "ext/fileinfo/fileinfo.stub.h"

namespace tusk::ext {
namespace {

/// As much as libmagic itself reads of a file.
constexpr size_t kMostExamined = size_t{7} << 20;
/// Unpacking would run other programs.
constexpr int kAllowedFlags = ~(MAGIC_COMPRESS | MAGIC_DEBUG);

struct DefaultDatabase : LastingState {
    std::shared_ptr<magic_set> magic;
};

/// Null after a warning.
std::shared_ptr<magic_set> load_database(const String* given) {
    const bool is_default = !given || require_path(*given, 2).is_empty();
    std::shared_ptr<magic_set>& shared = state<DefaultDatabase>().magic;
    if (is_default && shared) return shared;
    const std::string path = is_default ? "" : normalized_path(*given);
    if (path.size() >= PATH_MAX) {
        if (!ini().get_string("open_basedir").empty())
            function_warning("File name is longer than the maximum allowed path length on this platform ({}): {}",
                             PATH_MAX, *given);
        return nullptr;
    }
    if (!is_default && !is_path_allowed(path)) return nullptr;
    const bool exists = is_default || real_path(path) || real_path(path + ".mgc");
    // PHP tries it as a compiled database and as a source, and warns of each.
    for (int attempt = 0; !exists && attempt < 2; ++attempt)
        warn_about_path(path, "Failed to open stream: No such file or directory");
    Magic magic(exists ? magic_open(MAGIC_NONE) : nullptr);
    if (!magic || magic_load(magic.get(), is_default ? nullptr : path.c_str()) != 0) {
        function_warning(R"(Failed to load magic database at "{}")", path);
        return nullptr;
    }
    if (is_default) return shared = std::move(magic);
    return magic;
}

Value identify(magic_t magic, int64_t flags, std::string_view bytes) {
    magic_setflags(magic, static_cast<int>(flags) & kAllowedFlags);
    if (const char* description = magic_buffer(magic, bytes.data(), bytes.size())) return Value::string(description);
    const char* reason = magic_error(magic);
    function_warning("Failed identify data {}:{}", magic_errno(magic), reason ? reason : "");
    return false;
}

Value identify_file(magic_t magic, int64_t flags, const String& path, uint32_t position, Context& context) {
    if (require_path(path, position).is_empty()) throw_argument_value_error(position, "must not be empty");
    const auto is_directory = [](const std::optional<FileStatus>& file) { return file && S_ISDIR(file->st_mode); };
    if (scheme_of(path).empty() && is_path_allowed(path, Refusal::Silent) &&
        is_directory(cached_status(path, kStatQuiet)))
        return Value::string("directory");
    const Ref<Stream> stream = open_stream(path, "rb", &context);
    if (!stream) return false;
    if (is_directory(stream->status())) return Value::string("directory");
    return identify(magic, flags, *stream->read_all(kMostExamined));
}

FileIdentifier& opened(Object& object) {
    auto& identifier = object.as<FileIdentifier>();
    if (!identifier.magic) throw_error("Invalid finfo object");
    return identifier;
}

Value describe_file(Object& object, String& path, int64_t flags, const Value& context, uint32_t position) {
    const std::shared_ptr<magic_set> magic = opened(object).magic;
    return identify_file(magic.get(), flags ? flags : opened(object).flags, path, position,
                         Context::from(context, position + 2));
}

}  // namespace

void finfo___construct(FileIdentifier& self, int64_t flags, String* database) {
    const WarningsAsExceptions strict("Exception");
    self.magic = load_database(database);
    if (!self.magic && !has_pending()) throw_exception("Exception", "Constructor failed");
    self.flags = static_cast<int>(flags);
}

Value php_finfo_open(int64_t flags, String* database) {
    auto identifier = make_native<FileIdentifier>(builtin_class("finfo"));
    identifier->magic = load_database(database);
    identifier->flags = static_cast<int>(flags);
    return identifier->magic ? Value(*identifier) : Value(false);
}

Value php_finfo_close(Object&) { return true; }

Value php_finfo_set_flags(Object& finfo, int64_t flags) {
    opened(finfo).flags = static_cast<int>(flags);
    return true;
}
Value finfo_set_flags(FileIdentifier& self, int64_t flags) { return php_finfo_set_flags(self, flags); }

Value php_finfo_file(Object& finfo, String& path, int64_t flags, const Value& context) {
    return describe_file(finfo, path, flags, context, 2);
}
Value finfo_file(FileIdentifier& self, String& path, int64_t flags, const Value& context) {
    return describe_file(self, path, flags, context, 1);
}

Value php_finfo_buffer(Object& finfo, String& bytes, int64_t flags, const Value& context) {
    if (!context.is_null()) function_deprecated("The $context parameter has no effect for finfo_buffer()");
    const FileIdentifier& identifier = opened(finfo);
    return identify(identifier.magic.get(), flags ? flags : identifier.flags, bytes);
}
Value finfo_buffer(FileIdentifier& self, String& bytes, int64_t flags, const Value& context) {
    return php_finfo_buffer(self, bytes, flags, context);
}

Value php_mime_content_type(const Value& file) {
    if (!file.is_string() && !file.is_resource())
        throw_argument_type_error(1, "must be of type resource|string, {} given", value_name(file));
    if (file.is_string() && file.as_string().contains_nul())
        throw_argument_type_error(1, "must not contain any null bytes");
    const std::shared_ptr<magic_set> magic = load_database(nullptr);
    if (!magic) return false;
    if (file.is_string())
        return identify_file(magic.get(), MAGIC_MIME_TYPE, file.as_string(), 1, Context::shared_default());
    Stream& stream = Stream::from(file);
    const PinnedStream pinned(stream);
    const int64_t position = stream.position();
    stream.seek(0);
    const Str bytes = stream.read_all(kMostExamined);
    stream.seek(position);
    return identify(magic.get(), MAGIC_MIME_TYPE, *bytes);
}

}  // namespace tusk::ext
