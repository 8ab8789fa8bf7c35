// Terminals and special files.
#include <sys/sysmacros.h>
#include <unistd.h>

#include <climits>

#include "ext/posix/files.stub.h"
#include "ext/posix/last_error.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using namespace posix;

/// As a parameter of type int would take it; nothing where that would be refused.
std::optional<int64_t> weak_int(const Value& value) {
    if (value.is_null())
        function_deprecated("Passing null to parameter #1 ($file_descriptor) of type int is deprecated");
    if (value.is_string()) {
        const ParsedNumber number = parse_number(value.as_string());
        if (number.kind == ParsedNumber::Kind::None || number.trailing_data) return std::nullopt;
        if (number.kind == ParsedNumber::Kind::Float)
            return float_string_to_int_implicitly(number.float_value, value.as_string());
    }
    if (value.is_float()) return float_to_int_implicitly(value.as_float());
    return value.is_scalar() || value.is_null() ? std::optional(to_int(value)) : std::nullopt;
}

/// Of a stream or a number; nothing after a warning.
std::optional<int> descriptor_of(const Value& value, bool throws_for_type = false) {
    if (value.is_resource()) {
        Stream* stream = Stream::cast(value);
        if (!stream)
            throw_type_error("{}(): supplied resource is not a valid stream resource", running_function_name());
        const bool is_in_memory = stream->stream_type == "TEMP" || stream->stream_type == "MEMORY";
        if (const int descriptor = is_in_memory ? -1 : stream->descriptor(true); descriptor >= 0) return descriptor;
        function_warning("Could not use stream of type '{}'", stream->stream_type);
        return std::nullopt;
    }
    const std::optional<int64_t> number = weak_int(value);
    if (number && *number >= 0 && *number <= INT_MAX) return static_cast<int>(*number);
    if (number) {
        function_warning("Argument #1 ($file_descriptor) must be between 0 and {}", INT_MAX);
        fail(EBADF);
    } else if (throws_for_type) {
        throw_argument_type_error(1, "must be of type int|resource, {} given", value_name(value));
    } else {
        function_warning("Argument #1 ($file_descriptor) must be of type int|resource, {} given", value_name(value));
    }
    return std::nullopt;
}

bool may_use(const String& path) { return is_path_allowed(require_path(path), Refusal::Silent) || fail(EPERM); }

/// `errno` must be 0 before the call, since -1 also stands for no limit.
Value limit_or_false(long limit) { return limit < 0 && errno != 0 ? Value(fail()) : Value(limit); }

}  // namespace

static Value php_posix_ctermid() {
    char name[L_ctermid];
    return Value::string(ctermid(name));
}

static Value php_posix_ttyname(const Value& file) {
    const std::optional<int> descriptor = descriptor_of(file);
    if (!descriptor && file.is_object()) to_int(file);  // for its warning, which PHP adds here
    if (!descriptor) return false;
    char name[PATH_MAX];
    const int error = ttyname_r(*descriptor, name, sizeof name);
    return error ? Value(fail(error)) : Value::string(name);
}

static bool php_posix_isatty(const Value& file) {
    const std::optional<int> descriptor = descriptor_of(file);
    return descriptor && (isatty(*descriptor) || fail());
}

static Value php_posix_getcwd() {
    char path[PATH_MAX];
    return getcwd(path, sizeof path) ? Value::string(path) : Value(fail());
}

static bool php_posix_mkfifo(String& path, int64_t mode) {
    return may_use(path) && succeeded(mkfifo(path.c_str(), static_cast<mode_t>(mode)));
}

static bool php_posix_mknod(String& path, int64_t mode, int64_t major, int64_t minor) {
    if (!may_use(path)) return false;
    const bool is_device = S_ISCHR(mode) || S_ISBLK(mode);
    if (is_device && major == 0)
        throw_argument_value_error(3, "cannot be 0 for the POSIX_S_IFCHR and POSIX_S_IFBLK modes");
    const dev_t device = is_device ? makedev(static_cast<unsigned>(major), static_cast<unsigned>(minor)) : 0;
    return succeeded(mknod(path.c_str(), static_cast<mode_t>(mode), device));
}

static bool php_posix_access(String& path, int64_t mode) {
    if (path.is_empty() || path.size() >= PATH_MAX) return fail(EIO);
    return may_use(path) && succeeded(access(path.c_str(), static_cast<int>(mode)));
}

static bool php_posix_eaccess(String& path, int64_t mode) {
    if (path.is_empty() || path.size() >= PATH_MAX) throw_argument_value_error(1, "must not be empty");
    return may_use(path) && succeeded(eaccess(path.c_str(), static_cast<int>(mode)));
}

static Value php_posix_pathconf(String& path, int64_t name) {
    if (require_path(path).is_empty()) throw_argument_value_error(1, "must not be empty");
    if (!is_path_allowed(path)) return false;
    errno = 0;
    return limit_or_false(pathconf(path.c_str(), static_cast<int>(name)));
}

static Value php_posix_fpathconf(const Value& file, int64_t name) {
    const std::optional<int> descriptor = descriptor_of(file, true);
    errno = 0;
    return descriptor ? limit_or_false(fpathconf(*descriptor, static_cast<int>(name))) : false;
}

}  // namespace tusk::ext
