// Wrappers: what the scheme of a path means.
#pragma once

#include "base/ascii.h"
#include "ext/standard/streams/stream.h"

namespace tusk::ext {

struct OpenRequest {
    std::string_view mode = "rb";
    Context* context = nullptr;
    bool uses_include_path = false;
    bool is_for_include = false;
    /// Set by the wrapper: why it failed, and the path that it really opened.
    std::string error{};
    Str opened_path{};

    /// Records the reason, for `return request.fail(...)`.
    std::nullptr_t fail(std::string reason) {
        error = std::move(reason);
        return nullptr;
    }
};

/// The bits of the flags of `url_stat`.
enum StatFlag : uint8_t { kStatLink = 1, kStatQuiet = 2, kStatUncached = 4 };

/// The values of PHP's STREAM_META_* constants.
enum class Metadata : uint8_t { Touch = 1, OwnerName, Owner, GroupName, Group, Access };

/// Paths end with a NUL. The defaults refuse, as PHP does.
class Wrapper {
public:
    explicit Wrapper(std::string_view name, bool is_remote = false) : label(name), is_url(is_remote) {}
    Wrapper(const Wrapper&) = delete;
    Wrapper& operator=(const Wrapper&) = delete;
    virtual ~Wrapper() = default;

    virtual Ref<Stream> open(const String& path, OpenRequest& request);
    virtual Ref<Stream> open_directory(const String& path, OpenRequest& request);
    virtual std::optional<FileStatus> status(const String& /*path*/, int /*flags*/, Context*) { return std::nullopt; }
    virtual bool unlink(const String& path, Context& context);
    /// Without it, `rename` is asked for any target, so that it can refuse.
    virtual bool can_rename() const { return true; }
    virtual bool rename(const String& from, const String& to, Context& context);
    virtual bool make_directory(const String& /*path*/, int64_t /*mode*/, bool /*recursive*/, Context&) {
        return false;
    }
    virtual bool remove_directory(const String& /*path*/, Context&) { return false; }
    virtual bool set_metadata(const String& path, Metadata what, const Value& value);

    std::string_view label;
    bool is_url;
};

struct Located {
    /// Null if the path is refused.
    Wrapper* wrapper;
    /// Without "file://" where it is a plain file.
    Str path;

    bool is_plain() const;
};

constexpr bool is_scheme_character(char c) { return ascii::is_alnum(c) || c == '+' || c == '-' || c == '.'; }
/// The scheme of "scheme://..." or "data:...", and otherwise empty.
std::string_view scheme_of(std::string_view path);
Located locate_wrapper(const String& path, bool is_for_include = false);
/// False if the scheme is taken.
bool register_wrapper(std::string_view scheme, std::unique_ptr<Wrapper> wrapper);

/// Null after PHP's "Failed to open" warning.
Ref<Stream> open_stream(const String& path, OpenRequest& request);
Ref<Stream> open_stream(const String& path, std::string_view mode, Context* context = nullptr,
                        bool uses_include_path = false);
Ref<Stream> open_directory(const String& path, Context* context = nullptr);
/// Warns, as in "fopen(path): message".
void warn_about_path(std::string_view path, std::string_view message);

/// Throws PHP's ValueError for an argument with a NUL byte.
const String& require_path(const String& path, uint32_t position = 1);

}  // namespace tusk::ext
