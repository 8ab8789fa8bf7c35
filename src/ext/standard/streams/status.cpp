#include "ext/standard/streams/status.h"

#include <sys/statvfs.h>
#include <unistd.h>

#include "ext/phar/hooks.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/status.stub.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using enum FileFact;

template <class Status, class Visit>
void for_each_field(Status& file, Visit visit) {
    visit("dev", file.st_dev);
    visit("ino", file.st_ino);
    visit("mode", file.st_mode);
    visit("nlink", file.st_nlink);
    visit("uid", file.st_uid);
    visit("gid", file.st_gid);
    visit("rdev", file.st_rdev);
    visit("size", file.st_size);
    visit("atime", file.st_atime);
    visit("mtime", file.st_mtime);
    visit("ctime", file.st_ctime);
    visit("blksize", file.st_blksize);
    visit("blocks", file.st_blocks);
}

std::string_view file_type(mode_t mode) {
    switch (mode & S_IFMT) {
        case S_IFLNK: return "link";
        case S_IFIFO: return "fifo";
        case S_IFCHR: return "char";
        case S_IFDIR: return "dir";
        case S_IFBLK: return "block";
        case S_IFREG: return "file";
        case S_IFSOCK: return "socket";
        default: function_notice("Unknown file type ({})", mode & S_IFMT); return "unknown";
    }
}

/// For access(2); these are also the permission bits of "others".
int access_mode(FileFact fact) {
    return fact == IsReadable ? R_OK : fact == IsWritable ? W_OK : fact == IsExecutable ? X_OK : F_OK;
}

bool permits(const FileStatus& file, FileFact fact) {
    const int shift = file.st_uid == getuid() ? 6 : file.st_gid == getgid() || group_member(file.st_gid) ? 3 : 0;
    return (file.st_mode >> shift) & access_mode(fact);
}

Value fact_of(const FileStatus& file, FileFact fact) {
    switch (fact) {
        case Everything:
        case EverythingOfLink: return status_to_value(file);
        case Permissions: return file.st_mode;
        case Inode: return file.st_ino;
        case Size: return file.st_size;
        case Owner: return file.st_uid;
        case Group: return file.st_gid;
        case Accessed: return file.st_atime;
        case Modified: return file.st_mtime;
        case Changed: return file.st_ctime;
        case FileFact::Type: return Value::string(file_type(file.st_mode));
        case Exists: return true;
        case IsFile: return S_ISREG(file.st_mode);
        case IsDirectory: return S_ISDIR(file.st_mode);
        case IsLink: return S_ISLNK(file.st_mode);
        default: return permits(file, fact);
    }
}

std::optional<Value> watched_fact(const String& path, FileFact fact) {
    if (fact != IsFile && fact != IsDirectory && fact != Size) return std::nullopt;
    const std::optional<Outline> outline = watched_outline(path);
    if (!outline || (fact == Size && !outline->is_file) || !locate_wrapper(path).is_plain() ||
        !is_path_allowed(path, Refusal::Silent))
        return std::nullopt;
    return fact == Size ? Value(outline->size) : Value(fact == IsFile ? outline->is_file : outline->is_folder);
}

Value disk_space(const String& directory, fsblkcnt_t statvfs::* blocks) {
    struct statvfs disk{};
    if (!is_path_allowed(require_path(directory)) || directory.is_empty()) return false;
    if (statvfs(directory.c_str(), &disk) == 0)
        return static_cast<double>(disk.*blocks) * static_cast<double>(disk.f_frsize);
    function_warning("{}", std::strerror(errno));
    return false;
}

}  // namespace

Value file_fact(const String& path, FileFact fact) {
    const bool is_question = fact >= Exists;
    if (path.is_empty() || path.contains_nul()) {
        if (!path.is_empty() && !is_question) function_warning("Filename contains null byte");
        return false;
    }
    if (const Str entry = phar::intercepted_path(path)) return file_fact(*entry, fact);
    if (fact == Exists || fact >= IsReadable) {
        if (const Located located = locate_wrapper(path); located.is_plain()) {
            const String& local = *located.path;
            if (!is_path_allowed(local)) return false;
            if (fact == Exists) return path_exists(local);
            return fact == IsReadable ? is_path_readable(local) : access(local.c_str(), access_mode(fact)) == 0;
        }
    }
    if (std::optional<Value> known = watched_fact(path, fact)) return *known;
    const bool of_link = fact == EverythingOfLink || fact == FileFact::Type || fact == IsLink;
    const std::optional<FileStatus> file =
        cached_status(path, (of_link ? kStatLink : 0) | (is_question ? kStatQuiet : 0));
    if (file) return fact_of(*file, fact);
    if (!is_question) function_warning("{}stat failed for {}", of_link ? "L" : "", path);
    return false;
}

Value status_to_value(const std::optional<FileStatus>& file) {
    if (!file) return false;
    Arr fields = Array::make(26);
    for_each_field(*file, [&](std::string_view, auto number) { fields->fill(number); });
    for_each_field(*file, [&](std::string_view name, auto number) { fields->set_name(name, number); });
    return fields;
}

std::optional<FileStatus> status_from_value(const Value& value) {
    if (!value.is_array()) return std::nullopt;
    FileStatus file{};
    for_each_field(file, [&]<class Number>(std::string_view name, Number& number) {
        if (const Value* field = value.as_array().find_name(name)) number = static_cast<Number>(to_int(*field));
    });
    return file;
}

Value php_fstat(const Value& stream) { return status_to_value(Stream::from(stream).status()); }
Value php_stat(String& path) { return file_fact(path, Everything); }
Value php_lstat(String& path) { return file_fact(path, EverythingOfLink); }
Value php_fileatime(String& path) { return file_fact(path, Accessed); }
Value php_filectime(String& path) { return file_fact(path, Changed); }
Value php_filemtime(String& path) { return file_fact(path, Modified); }
Value php_filegroup(String& path) { return file_fact(path, Group); }
Value php_fileinode(String& path) { return file_fact(path, Inode); }
Value php_fileowner(String& path) { return file_fact(path, Owner); }
Value php_fileperms(String& path) { return file_fact(path, Permissions); }
Value php_filesize(String& path) { return file_fact(path, Size); }
Value php_filetype(String& path) { return file_fact(path, FileFact::Type); }
bool php_file_exists(String& path) { return file_fact(path, Exists).is_true(); }
bool php_is_file(String& path) { return file_fact(path, IsFile).is_true(); }
bool php_is_dir(String& path) { return file_fact(path, IsDirectory).is_true(); }
bool php_is_link(String& path) { return file_fact(path, IsLink).is_true(); }
bool php_is_readable(String& path) { return file_fact(path, IsReadable).is_true(); }
bool php_is_writable(String& path) { return file_fact(path, IsWritable).is_true(); }
bool php_is_executable(String& path) { return file_fact(path, IsExecutable).is_true(); }

Value php_linkinfo(String& path) {
    if (!is_path_allowed(directory_name(require_path(path)))) return false;
    FileStatus file;
    if (lstat(path.c_str(), &file) == 0) return file.st_dev;
    function_warning("{}", std::strerror(errno));
    return -1;
}

Value php_disk_total_space(String& directory) { return disk_space(directory, &statvfs::f_blocks); }
Value php_disk_free_space(String& directory) { return disk_space(directory, &statvfs::f_bavail); }

}  // namespace tusk::ext
