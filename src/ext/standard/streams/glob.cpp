#include "ext/standard/streams/glob.h"

#include <fnmatch.h>
#include <glob.h>

#include <climits>

#include "ext/standard/streams/builtin_wrappers.h"
#include "ext/standard/streams/folder_reader.h"
#include "ext/standard/streams/glob.stub.h"
#include "ext/standard/streams/paths.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

/// PHP's GLOB_* constants and the system's.
constexpr int64_t kOnlyDirectories = 1 << 30;
constexpr std::pair<int64_t, int> kFlags[] = {{4, GLOB_ERR},
                                              {8, GLOB_MARK},
                                              {16, GLOB_NOCHECK},
                                              {32, GLOB_NOSORT},
                                              {128, GLOB_BRACE},
                                              {4096, GLOB_NOESCAPE},
                                              {kOnlyDirectories, GLOB_ONLYDIR}};

/// Null on failure.
Arr find_matches(const char* pattern, int flags) {
    glob_t found{};
    found.gl_opendir = [](const char* path) -> void* { return FolderReader::open(path).release(); };
    found.gl_readdir = [](void* reader) { return const_cast<dirent*>(static_cast<FolderReader*>(reader)->next()); };
    found.gl_closedir = [](void* reader) { delete static_cast<FolderReader*>(reader); };
    found.gl_stat = stat;
    found.gl_lstat = lstat;
    const int status = glob(pattern, flags | GLOB_ALTDIRFUNC, nullptr, &found);
    const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
    if (status != 0 && status != GLOB_NOMATCH) return nullptr;
    Arr matches = Array::make(found.gl_pathc);
    for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) {
        FileStatus file;
        if ((flags & GLOB_ONLYDIR) && (stat(path, &file) != 0 || !S_ISDIR(file.st_mode))) continue;
        if (is_path_allowed(path, Refusal::Silent)) matches->fill(Value::string(path));
    }
    return matches;
}

bool fits_path(const String& text, std::string_view noun) {
    if (text.size() >= PATH_MAX)
        function_warning("{} exceeds the maximum allowed length of {} characters", noun, PATH_MAX);
    return text.size() < PATH_MAX;
}

class GlobWrapper : public Wrapper {
public:
    GlobWrapper() : Wrapper("glob") {}

    Ref<Stream> open_directory(const String& url, OpenRequest&) override {
        Arr matches = find_matches(url.c_str() + std::strlen("glob://"), 0);
        return matches ? make_resource<GlobStream>(std::move(matches)) : nullptr;
    }
};

}  // namespace

Str GlobStream::read_entry() {
    ended_ = next_ == matches_->size();
    if (ended_) return nullptr;
    const std::string_view path = matches_->value_at(next_++).as_string();
    return String::make(path.substr(path.rfind('/') + 1));
}

std::string_view GlobStream::directory() const {
    if (ended_ || next_ == 0) return {};
    const std::string_view path = matches_->value_at(next_ - 1).as_string();
    const size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "" : path.substr(0, std::max<size_t>(slash, 1));
}

bool GlobStream::move_to(int64_t, int) {
    next_ = 0;
    return true;
}

std::unique_ptr<Wrapper> make_glob_wrapper() { return std::make_unique<GlobWrapper>(); }

Value php_glob(String& pattern, int64_t flags) {
    if (!fits_path(require_path(pattern), "Pattern")) return false;
    int system_flags = 0;
    for (const auto& [flag, system_flag] : kFlags) {
        if (flags & flag) system_flags |= system_flag;
        flags &= ~flag;
    }
    if (flags == 0) return or_false(find_matches(pattern.c_str(), system_flags));
    function_warning("At least one of the passed flags is invalid or not supported on this platform");
    return false;
}

bool php_fnmatch(String& pattern, String& name, int64_t flags) {
    require_path(pattern);
    return fits_path(require_path(name, 2), "Filename") && fits_path(pattern, "Pattern") &&
           fnmatch(pattern.c_str(), name.c_str(), static_cast<int>(flags)) == 0;
}

}  // namespace tusk::ext
