#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <climits>
#include <ctime>

#include "ext/session/store.h"
#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/paths.h"
#include "runtime/errors.h"

namespace tusk::ext::session {
namespace {

constexpr std::string_view kFilePrefix = "sess_";

bool report_failure(std::string_view action) {
    const int error = errno;
    function_warning("{} failed: {} ({})", action, std::strerror(error), error);
    return false;
}

class FileStore final : public Store {
public:
    ~FileStore() override { FileStore::close(); }

    /// The path is "directory", "depth;directory" or "depth;mode;directory".
    bool open(const String& setting, const String&) override {
        close();
        directory_.clear();
        std::string_view path = setting;
        const auto take_number = [&](long fallback, int base) {
            const size_t end = path.find(';');
            if (end == std::string_view::npos) return fallback;
            return std::strtol(std::exchange(path, path.substr(end + 1)).data(), nullptr, base);
        };
        const long depth = take_number(0, 10);
        const long mode = take_number(0600, 8);
        if (depth == LONG_MAX || depth == LONG_MIN || mode < 0 || mode > 07777) {
            warning("The {} parameter in session.save_path is invalid", mode < 0 || mode > 07777 ? "second" : "first");
            return false;
        }
        if (setting.is_empty() && !is_path_allowed(temporary_directory())) return false;
        depth_ = static_cast<size_t>(depth);
        mode_ = static_cast<mode_t>(mode);
        directory_ = setting.is_empty() ? temporary_directory() : std::string(path);
        return true;
    }

    bool close() override {
        if (file_ >= 0) ::close(std::exchange(file_, -1));
        return true;
    }

    Str read(const String& id) override {
        FileStatus status{};
        if (!lock(id) || fstat(file_, &status) != 0) return nullptr;
        Str data = String::allocate(static_cast<size_t>(status.st_size));
        const ssize_t count = pread(file_, data->data(), data->size(), 0);
        if (count == status.st_size) return data;
        if (count < 0) {
            report_failure("Read");
        } else {
            function_warning("Read returned less bytes than requested");
        }
        return nullptr;
    }

    bool write(const String& id, const String& data) override {
        if (!lock(id)) return false;
        for (size_t done = 0; done < data.size();) {
            const ssize_t count = pwrite(file_, data.data() + done, data.size() - done, static_cast<off_t>(done));
            if (count < 0 && errno != EINTR) return report_failure("Write");
            done += static_cast<size_t>(std::max<ssize_t>(count, 0));
        }
        return ftruncate(file_, static_cast<off_t>(data.size())) == 0 || report_failure("Write");
    }

    bool touch(const String& id, const String& data) override {
        const std::optional<std::string> path = path_of(id);
        return path && (utimensat(AT_FDCWD, path->c_str(), nullptr, 0) == 0 || write(id, data));
    }

    bool destroy(const String& id) override {
        const std::optional<std::string> path = path_of(id);
        if (!path || file_ < 0) return path.has_value();
        close();
        return unlink(path->c_str()) == 0 || errno == ENOENT;
    }

    std::optional<int64_t> collect_garbage(int64_t lifetime) override {
        // A tree of directories is left to the administrator.
        if (depth_ != 0) return std::nullopt;
        const std::unique_ptr<DIR, int (*)(DIR*)> directory(opendir(directory_.c_str()), closedir);
        if (!directory) {
            const int error = errno;
            function_notice("ps_files_cleanup_dir: opendir({}) failed: {} ({})", directory_, std::strerror(error),
                            error);
            return std::nullopt;
        }
        const int parent = dirfd(directory.get());
        const time_t now = std::time(nullptr);
        int64_t removed = 0;
        while (const dirent* entry = readdir(directory.get())) {
            FileStatus status{};
            if (std::string_view(entry->d_name).starts_with(kFilePrefix) &&
                fstatat(parent, entry->d_name, &status, 0) == 0 && now - status.st_mtime > lifetime)
                removed += unlinkat(parent, entry->d_name, 0) == 0;
        }
        return removed;
    }

    std::optional<bool> contains(const String& id) override {
        const std::optional<std::string> path = path_of(id);
        return path && access(path->c_str(), F_OK) == 0;
    }

    std::string describe_write_failure(std::string_view path, bool) const override {
        return fmt::format(
            "Failed to write session data (files). Please verify that the current setting of session.save_path is "
            "correct ({})",
            path);
    }

private:
    std::optional<std::string> path_of(std::string_view id) const {
        if (directory_.empty() || !is_valid_id(id) || id.size() <= depth_) return std::nullopt;
        std::string path = directory_ + '/';
        for (const char level : id.substr(0, depth_)) (path += level) += '/';
        (path += kFilePrefix) += id;
        return path.size() < PATH_MAX ? std::optional(path) : std::nullopt;
    }

    /// Opens the session's file, unless it is open, and waits for its lock.
    bool lock(const String& id) {
        if (file_ >= 0 && id == locked_id_) return true;
        close();
        if (!is_valid_id(id)) {
            function_warning("Session ID is too long or contains illegal characters. {}", kIdRule);
            return false;
        }
        const std::optional<std::string> path = path_of(id);
        if (!path) {
            function_warning(
                "Failed to create session data file path. Too short session ID, invalid save_path or path length "
                "exceeds {} characters",
                PATH_MAX);
            return false;
        }
        file_ = ::open(path->c_str(), O_CREAT | O_RDWR | O_NOFOLLOW | O_CLOEXEC, mode_);
        if (file_ < 0) return report_failure(fmt::format("open({}, O_RDWR)", *path));
        // In a shared directory, another user could have planted it.
        FileStatus status{};
        if (fstat(file_, &status) != 0 ||
            (status.st_uid != 0 && status.st_uid != getuid() && status.st_uid != geteuid() && getuid() != 0)) {
            close();
            function_warning("Session data file is not created by your uid");
            return false;
        }
        while (flock(file_, LOCK_EX) != 0 && errno == EINTR) {
        }
        locked_id_ = id.view();
        return true;
    }

    std::string directory_;
    size_t depth_ = 0;
    mode_t mode_ = 0;
    int file_ = -1;
    std::string locked_id_;
};

}  // namespace

std::unique_ptr<Store> make_file_store() { return std::make_unique<FileStore>(); }

}  // namespace tusk::ext::session
