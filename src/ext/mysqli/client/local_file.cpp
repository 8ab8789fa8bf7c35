#include "ext/mysqli/client/local_file.h"

#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/quiet_open.h"
#include "runtime/errors.h"

namespace tusk::ext::mysql {
namespace {

constexpr unsigned kRejected = 2068;
constexpr unsigned kFileNotFound = 7890;

/// The canonical path of a file that is in `directory`.
Str path_within(std::string_view directory, std::string_view name) {
    forget_paths();
    const Str root = real_path(directory);
    if (!root) throw Error{kRejected, "LOAD DATA LOCAL INFILE DIRECTORY is unavailable"};
    Str path = real_path(name);
    if (!path || !path->view().starts_with(*root == "/" ? "/" : fmt::format("{}/", *root)))
        throw Error{kRejected, "LOAD DATA LOCAL INFILE DIRECTORY restriction in effect. Unable to open file"};
    return path;
}

}  // namespace

template <class Step>
int LocalFile::guard(Step step) {
    int result = -1;
    link_.is_calling_back_ = true;
    try {
        result = step();
    } catch (Error& error) {
        link_.refusal_ = std::move(error);
    } catch (const Unwind&) {  // Link::fail raises it again
    }
    link_.is_calling_back_ = false;
    return result;
}

void LocalFile::open(const char* name) {
    const auto& [allows_any, directory] = link_.local_files;
    if (!allows_any && directory.empty()) {
        throw Error{kRejected,
                    "LOAD DATA LOCAL INFILE is forbidden, check related settings like mysqli.allow_local_infile|"
                    "mysqli.local_infile_directory or PDO::MYSQL_ATTR_LOCAL_INFILE|"
                    "PDO::MYSQL_ATTR_LOCAL_INFILE_DIRECTORY"};
    }
    stream_ = open_stream_quietly(*(allows_any ? String::make(name) : path_within(directory, name)), "rb");
    if (!stream_) throw Error{kFileNotFound, fmt::format("Can't find file '{}'.", name)};
}

int LocalFile::read(char* bytes, unsigned size) {
    const Str part = stream_->read(size);
    if (!part) throw Error{CR_UNKNOWN_ERROR, "Error reading file"};
    std::memcpy(bytes, part->data(), part->size());
    return static_cast<int>(part->size());
}

void LocalFile::install(Link& link) {
    const auto start = [](void** state, const char* name, void* owner) -> int {
        auto* file = new LocalFile(*static_cast<Link*>(owner));
        *state = file;
        return file->guard([&] {
            file->open(name);
            return 0;
        });
    };
    const auto read = [](void* state, char* bytes, unsigned size) {
        auto* file = static_cast<LocalFile*>(state);
        return file->guard([&] { return file->read(bytes, size); });
    };
    const auto end = [](void* state) {
        const std::unique_ptr<LocalFile> file(static_cast<LocalFile*>(state));
        file->guard([&] {
            file->stream_ = nullptr;
            return 0;
        });
    };
    // The library takes the message for a format, so the real one stays in the link.
    const auto complain = [](void*, char* message, unsigned) {
        *message = '\0';
        return CR_UNKNOWN_ERROR;
    };
    const unsigned enabled = 1;
    mysql_options(link.handle(), MYSQL_OPT_LOCAL_INFILE, &enabled);
    mysql_set_local_infile_handler(link.handle(), start, read, end, complain, &link);
}

}  // namespace tusk::ext::mysql
