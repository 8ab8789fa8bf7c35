// The local file system.
#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <unistd.h>
#include <utime.h>

#include "ext/standard/streams/builtin_wrappers.h"
#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/folder_reader.h"
#include "ext/standard/streams/paths.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

bool succeeded(int result) {
    if (result != 0) function_warning("{}", std::strerror(errno));
    return result == 0;
}

bool succeeded_on(std::string_view path, int result) {
    const int cause = errno;
    forget_paths();
    if (result != 0) warn_about_path(path, std::strerror(cause));
    return result == 0;
}

class DirectoryStream : public Stream {
public:
    explicit DirectoryStream(std::unique_ptr<FolderReader> reader) : Stream("dir", "r"), reader_(std::move(reader)) {
        is_directory = true;
    }

    Str read_entry() override {
        const dirent* entry = reader_->next();
        ended_ = !entry;
        last_type = entry ? entry->d_type : uint8_t{DT_UNKNOWN};
        return entry ? String::make(entry->d_name) : nullptr;
    }

    unsigned char last_type = DT_UNKNOWN;

protected:
    std::optional<size_t> read_some(char*, size_t) override { return std::nullopt; }
    bool move_to(int64_t, int) override {
        reader_->rewind();
        return true;
    }
    void release() override { reader_.reset(); }

private:
    std::unique_ptr<FolderReader> reader_;
};

bool touch(const String& path, const Array& times) {
    if (access(path.c_str(), F_OK) != 0) {
        const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT, 0666);
        if (descriptor < 0) {
            function_warning("Unable to create file {} because {}", path, std::strerror(errno));
            return false;
        }
        close(descriptor);
    }
    const utimbuf chosen =
        times.is_empty() ? utimbuf{} : utimbuf{times.value_at(1).as_int(), times.value_at(0).as_int()};
    if (utime(path.c_str(), times.is_empty() ? nullptr : &chosen) == 0) return true;
    function_warning("Utime failed: {}", std::strerror(errno));
    return false;
}

class PlainWrapper : public Wrapper {
public:
    PlainWrapper() : Wrapper("plainfile") {}

    Ref<Stream> open(const String& path, OpenRequest& request) override {
        if (!is_path_allowed(path)) return request.fail(std::strerror(errno));
        const std::optional<int> flags = open_flags(request.mode);
        if (!flags) return request.fail(fmt::format("`{}' is not a valid mode for fopen", request.mode));
        int descriptor = ::open(path.c_str(), *flags, 0666);
        // PHP lets ".." undo a directory that does not exist.
        if (descriptor < 0 && errno == ENOENT && path.view().find("/../") != std::string_view::npos) {
            descriptor = ::open(normalized_path(path).c_str(), *flags, 0666);
        }
        if (descriptor < 0) return request.fail(std::strerror(errno));
        if (*flags & O_CREAT) forget_file_status();
        Ref<Stream> stream = make_resource<FileStream>(descriptor, request.mode);
        if (!request.is_for_include) return stream;
        if (S_ISDIR(stream->status().value_or(FileStatus{}).st_mode)) return request.fail(std::strerror(EISDIR));
        request.opened_path = real_path(path);
        return stream;
    }

    Ref<Stream> open_directory(const String& path, OpenRequest& request) override {
        auto reader = is_path_allowed(path) ? FolderReader::open(path.c_str()) : nullptr;
        if (!reader) return request.fail(std::strerror(errno));
        return make_resource<DirectoryStream>(std::move(reader));
    }

    std::optional<FileStatus> status(const String& path, int flags, Context*) override {
        FileStatus file;
        if (!is_path_allowed(path) || (flags & kStatLink ? lstat : stat)(path.c_str(), &file) != 0) return std::nullopt;
        return file;
    }

    bool unlink(const String& path, Context&) override {
        return is_path_allowed(path) && succeeded_on(path, ::unlink(path.c_str()));
    }

    bool rename(const String& from, const String& to, Context& context) override {
        if (!is_path_allowed(from) || !is_path_allowed(to)) return false;
        const std::string both = fmt::format("{},{}", from, to);
        const int result = std::rename(from.c_str(), to.c_str());
        if (result == 0 || errno != EXDEV) return succeeded_on(both, result);
        FileStatus file;
        if (stat(from.c_str(), &file) != 0 || !copy_file(from, to, context)) return succeeded_on(both, (errno = EXDEV));
        if (chown(to.c_str(), file.st_uid, file.st_gid) != 0) warn_about_path(both, std::strerror(errno));
        return succeeded_on(both, chmod(to.c_str(), file.st_mode)) && succeeded_on(both, ::unlink(from.c_str()));
    }

    bool make_directory(const String& path, int64_t mode, bool recursive, Context&) override {
        if (!is_path_allowed(path)) return false;
        const auto permissions = static_cast<mode_t>(mode);
        if (!recursive) return succeeded(mkdir(path.c_str(), permissions));
        if (path.is_empty()) {
            function_warning("Invalid path");
            return false;
        }
        const std::string whole = normalized_path(path);
        if (const int status = mkdir(whole.c_str(), permissions); status == 0 || errno != ENOENT)
            return succeeded(status);
        for (size_t end = whole.find('/', 1); end != std::string::npos; end = whole.find('/', end + 1)) {
            if (mkdir(whole.substr(0, end).c_str(), permissions) != 0 && errno != EEXIST) return succeeded(-1);
        }
        return succeeded(mkdir(whole.c_str(), permissions));
    }

    bool remove_directory(const String& path, Context&) override {
        return is_path_allowed(path) && succeeded_on(path, rmdir(path.c_str()));
    }

    bool set_metadata(const String& path, Metadata what, const Value& value) override {
        if (!is_path_allowed(path)) return false;
        forget_file_status();
        if (what == Metadata::Touch) return !path.is_empty() && touch(path, value.as_array());
        if (what == Metadata::Access) return succeeded(chmod(path.c_str(), static_cast<mode_t>(value.as_int())));
        return change_owner(path, what, value, 0);
    }
};

std::optional<id_t> find_id(const String& name, bool is_group) {
    std::vector<char> space(1 << 16);
    if (is_group) {
        group entry{};
        group* found = nullptr;
        getgrnam_r(name.c_str(), &entry, space.data(), space.size(), &found);
        return found ? std::optional(entry.gr_gid) : std::nullopt;
    }
    passwd entry{};
    passwd* found = nullptr;
    getpwnam_r(name.c_str(), &entry, space.data(), space.size(), &found);
    return found ? std::optional(entry.pw_uid) : std::nullopt;
}

}  // namespace

unsigned char type_of_last_entry(Stream& listing) {
    const auto* directory = dynamic_cast<DirectoryStream*>(&listing);
    return directory ? directory->last_type : uint8_t{DT_UNKNOWN};
}

bool change_owner(const String& path, Metadata what, const Value& owner, int flags) {
    constexpr auto kUnchanged = static_cast<id_t>(-1);
    const bool is_group = what == Metadata::Group || what == Metadata::GroupName;
    const std::optional<id_t> id =
        owner.is_int() ? static_cast<id_t>(owner.as_int()) : find_id(owner.as_string(), is_group);
    if (!id) {
        function_warning("Unable to find {} for {}", is_group ? "gid" : "uid", owner.as_string());
        return false;
    }
    forget_file_status();
    return succeeded(fchownat(AT_FDCWD, path.c_str(), is_group ? kUnchanged : *id, is_group ? *id : kUnchanged, flags));
}

bool copy_file(const String& from, const String& to, Context& context) {
    const auto status_of = [&](const String& path, int flags) {
        const auto [wrapper, local] = locate_wrapper(path);
        return wrapper ? wrapper->status(*local, flags, &context) : std::nullopt;
    };
    const std::optional<FileStatus> source = status_of(from, 0);
    const std::optional<FileStatus> target =
        source && !S_ISDIR(source->st_mode) ? status_of(to, kStatQuiet) : std::nullopt;
    if (source && S_ISDIR((target ? target : source)->st_mode)) {
        function_warning("The {} argument to copy() function cannot be a directory", target ? "second" : "first");
        return false;
    }
    if (target && source->st_ino != 0 && source->st_ino == target->st_ino && source->st_dev == target->st_dev)
        return false;
    const Ref<Stream> input = open_stream(from, "rb", &context);
    const Ref<Stream> output = input ? open_stream(to, "wb", &context) : nullptr;
    return output && input->copy_to(output.get());
}

std::unique_ptr<Wrapper> make_plain_wrapper() { return std::make_unique<PlainWrapper>(); }

}  // namespace tusk::ext
