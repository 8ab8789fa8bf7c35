// Whole files by name: their contents, names, links and permissions.
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <climits>

#include "ext/standard/streams/builtin_wrappers.h"
#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/files.stub.h"
#include "ext/standard/streams/handles.h"
#include "ext/standard/streams/open_files.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/system/process_changes.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

/// PHP's FILE_* constants, and LOCK_EX, which `file_put_contents` takes among them.
enum FileFlag : int64_t {
    kUseIncludePath = 1,
    kIgnoreNewLines = 2,
    kLockExclusively = 2,
    kSkipEmptyLines = 4,
    kAppend = 8,
    kNoDefaultContext = 16,
};

Context* context_for(const Value& argument, uint32_t position, int64_t flags) {
    return argument.is_null() && (flags & kNoDefaultContext) ? nullptr : &Context::from(argument, position);
}

std::optional<size_t> write_whole(Stream& stream, const String& text) {
    const std::optional<size_t> count = stream.write(text);
    if (!count || *count == text.size()) return count;
    function_warning("Only {} of {} bytes written, possibly out of free disk space", *count, text.size());
    return std::nullopt;
}

std::optional<size_t> write_data(Stream& stream, const Value& data) {
    if (data.is_resource()) return Stream::from(data, 2).copy_to(&stream);
    if (data.is_object() && !data.as_object().cls().magic.to_string) return std::nullopt;
    if (!data.is_array()) return write_whole(stream, *to_string(data));
    size_t total = 0;
    for (const Value& part : data.as_array().values()) {
        const std::optional<size_t> count = write_whole(stream, *to_string(part));
        if (!count) return count;
        total += *count;
    }
    return total;
}

bool set_metadata(const String& path, Metadata what, const Value& value) {
    const auto [wrapper, local] = locate_wrapper(require_path(path));
    return wrapper && wrapper->set_metadata(*local, what, value);
}

Metadata owner_kind(const Value& owner) { return owner.is_int() ? Metadata::Owner : Metadata::OwnerName; }
Metadata group_kind(const Value& group) { return group.is_int() ? Metadata::Group : Metadata::GroupName; }

bool set_link_owner(const String& path, Metadata what, const Value& owner) {
    const Located located = locate_wrapper(require_path(path));
    if (!located.is_plain()) return set_metadata(path, what, owner);
    return is_path_allowed(*located.path) && change_owner(*located.path, what, owner, AT_SYMLINK_NOFOLLOW);
}

bool make_link(const String& target, const String& name, bool is_symbolic) {
    require_path(target);
    require_path(name, 2);
    const bool is_relative = is_symbolic && target[0] != '/';
    if (!is_path_allowed(is_relative ? join_path(directory_name(name), target) : target.view()) ||
        !is_path_allowed(name))
        return false;
    if ((is_symbolic ? symlink : link)(target.c_str(), name.c_str()) == 0) return true;
    function_warning("{}", std::strerror(errno));
    return false;
}

}  // namespace

Value php_file_get_contents(String& path, bool uses_include_path, const Value& context, int64_t offset,
                            std::optional<int64_t> length) {
    require_path(path);
    if (length && *length < 0) throw_argument_value_error(5, "must be greater than or equal to 0");
    Context& chosen_context = Context::from(context, 3);
    if (Str text = context.is_null() && !uses_include_path && offset == 0 && !length ? read_open_file(path) : nullptr)
        return text;
    const Ref<Stream> stream = open_stream(path, "rb", &chosen_context, uses_include_path);
    if (!stream) return false;
    if (offset != 0 && !stream->seek(offset, offset > 0 ? SEEK_SET : SEEK_END)) {
        function_warning("Failed to seek to position {} in the stream", offset);
        return false;
    }
    return stream->read_all(static_cast<size_t>(length.value_or(-1)));
}

Value php_file_put_contents(String& path, const Value& data, int64_t flags, const Value& context_argument) {
    require_path(path);
    if (data.is_resource() && !Stream::cast(data))
        throw_type_error("file_put_contents(): supplied resource is not a valid stream resource");
    Context* context = context_for(context_argument, 4, flags);
    // A file that is to be locked may only be emptied once it is.
    const bool empties_later = (flags & kLockExclusively) && !(flags & kAppend);
    if (empties_later && !scheme_of(path).empty() && !ascii::equal_ignoring_case(scheme_of(path), "file")) {
        function_warning("Exclusive locks may only be set for regular files");
        return false;
    }
    const Ref<Stream> stream = open_stream(path,
                                           flags & kAppend ? "ab"
                                           : empties_later ? "cb"
                                                           : "wb",
                                           context, flags & kUseIncludePath);
    if (!stream) return false;
    if ((flags & kLockExclusively) && !(stream->can_lock() && stream->lock(LOCK_EX))) {
        function_warning("Exclusive locks are not supported for this stream");
        return false;
    }
    if (empties_later) stream->truncate(0);
    return size_or_false(write_data(*stream, data));
}

Value php_file(String& path, int64_t flags, const Value& context) {
    require_path(path);
    if (flags & ~(kUseIncludePath | kIgnoreNewLines | kSkipEmptyLines | kNoDefaultContext)) {
        throw_argument_value_error(2, "must be a valid flag value");
    }
    const Ref<Stream> stream = open_stream(path, "rb", context_for(context, 3, flags), flags & kUseIncludePath);
    if (!stream) return false;
    const Str contents = stream->read_all();
    const char ending = stream->line_ending(*contents);
    Arr lines = Array::make();
    for (std::string_view rest = *contents; !rest.empty();) {
        std::string_view line = rest.substr(0, std::min(rest.find(ending), rest.size() - 1) + 1);
        rest.remove_prefix(line.size());
        if ((flags & kIgnoreNewLines) && line.ends_with(ending)) line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
        if (!line.empty() || !(flags & kSkipEmptyLines)) lines->append(Value::string(line));
    }
    return lines;
}

Value php_readfile(String& path, bool uses_include_path, const Value& context) {
    const Ref<Stream> stream = open_stream(require_path(path), "rb", &Context::from(context, 3), uses_include_path);
    return stream ? Value(pass_through(*stream)) : Value(false);
}

bool php_copy(String& from, String& to, const Value& context) {
    return copy_file(require_path(from), require_path(to, 2), Context::from(context, 3));
}

bool php_rename(String& from, String& to, const Value& context) {
    const Located source = locate_wrapper(require_path(from));
    const Located target = locate_wrapper(require_path(to, 2));
    if (source.wrapper && (source.wrapper == target.wrapper || !source.wrapper->can_rename())) {
        return source.wrapper->rename(*source.path, *target.path, Context::from(context, 3));
    }
    function_warning("{}",
                     source.wrapper ? "Cannot rename a file across wrapper types" : "Unable to locate stream wrapper");
    return false;
}

bool php_unlink(String& path, const Value& context) {
    const auto [wrapper, local] = locate_wrapper(require_path(path));
    if (!wrapper) function_warning("Unable to locate stream wrapper");
    return wrapper && wrapper->unlink(*local, Context::from(context, 2));
}

Value php_tempnam(String& directory, String& whole_prefix) {
    require_path(directory);
    const std::string_view prefix = base_name(require_path(whole_prefix, 2)).substr(0, 63);
    if (!directory.is_empty() && !is_path_allowed(directory)) return false;
    std::string path;
    int descriptor = create_unique_file(directory, prefix, path);
    if (descriptor < 0) {
        if (!directory.is_empty()) function_notice("file created in the system's temporary directory");
        if (!is_path_allowed(temporary_directory())) return false;
        descriptor = create_unique_file(temporary_directory(), prefix, path);
        if (descriptor < 0) return false;
    }
    close(descriptor);
    return Value::string(path);
}

Str php_sys_get_temp_dir() { return String::make(temporary_directory()); }

bool php_touch(String& path, std::optional<int64_t> modified, std::optional<int64_t> accessed) {
    if (!modified && accessed) throw_argument_value_error(2, "cannot be null when argument #3 ($atime) is an integer");
    return set_metadata(path, Metadata::Touch,
                        modified ? Array::list({*modified, accessed.value_or(*modified)}) : Array::empty());
}

bool php_chmod(String& path, int64_t permissions) { return set_metadata(path, Metadata::Access, permissions); }
bool php_chown(String& path, const Value& user) { return set_metadata(path, owner_kind(user), user); }
bool php_chgrp(String& path, const Value& group) { return set_metadata(path, group_kind(group), group); }
bool php_lchown(String& path, const Value& user) { return set_link_owner(path, owner_kind(user), user); }
bool php_lchgrp(String& path, const Value& group) { return set_link_owner(path, group_kind(group), group); }

int64_t php_umask(std::optional<int64_t> mask) {
    const mode_t old = umask(static_cast<mode_t>(mask.value_or(077) & 0777));
    if (!mask) umask(old);
    if (mask) undo_after_request("umask", [old] { umask(old); });
    return old;
}

bool php_link(String& target, String& name) { return make_link(target, name, false); }
bool php_symlink(String& target, String& name) { return make_link(target, name, true); }

Value php_readlink(String& path) {
    if (!is_path_allowed(require_path(path))) return false;
    char target[PATH_MAX];
    const ssize_t size = readlink(path.c_str(), target, sizeof target);
    if (size >= 0) return Value::string({target, static_cast<size_t>(size)});
    function_warning("{}", std::strerror(errno));
    return false;
}

}  // namespace tusk::ext
