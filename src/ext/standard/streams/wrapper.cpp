#include "ext/standard/streams/wrapper.stub.h"

#include <algorithm>

#include "base/ascii.h"
#include "ext/phar/hooks.h"
#include "ext/standard/streams/builtin_wrappers.h"
#include "ext/standard/streams/inclusion.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/transports.h"
#include "ext/zip/hooks.h"
#include "ext/zlib/hooks.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

struct Scheme {
    std::string name;
    Wrapper* wrapper;
};

struct Wrappers : ExtensionState {
    Wrappers() {
        add("php", make_php_wrapper());
        plain = add("file", make_plain_wrapper());
        add("glob", make_glob_wrapper());
        add("data", make_data_wrapper());
        add("http", make_http_wrapper());
        const Arr transports = transport_names();
        const auto is_tls = [](const Value& name) { return name.as_string() == "ssl"; };
        if (std::ranges::any_of(transports->slots(), is_tls)) add("https", make_http_wrapper());
        add("compress.zlib", zlib::make_wrapper());
        add("phar", phar::make_wrapper());
        add("zip", zip::make_wrapper());
        builtin = active;
    }

    Wrapper* add(std::string_view scheme, std::unique_ptr<Wrapper> wrapper) {
        return active.emplace_back(Scheme{std::string(scheme), owned.emplace_back(std::move(wrapper)).get()}).wrapper;
    }

    /// Streams point at their wrappers, so none is ever freed early.
    std::vector<std::unique_ptr<Wrapper>> owned;
    std::vector<Scheme> active;
    std::vector<Scheme> builtin;
    Wrapper* plain;
};

Wrapper* find_in(const std::vector<Scheme>& schemes, std::string_view name) {
    const auto found = std::ranges::find(schemes, name, &Scheme::name);
    return found == schemes.end() ? nullptr : found->wrapper;
}

Located locate_file(const String& path, bool has_scheme) {
    const Wrappers& wrappers = state<Wrappers>();
    std::string_view local = path;
    if (has_scheme) {
        local.remove_prefix(std::strlen("file://"));
        if (ascii::equal_ignoring_case(local.substr(0, 10), "localhost/")) local.remove_prefix(9);
        if (!local.empty() && local[0] != '/') {
            function_warning("Remote host file access not supported, {}", path);
            return {nullptr, path};
        }
        if (local.empty()) local = "/";
    }
    Wrapper* wrapper = find_in(wrappers.active, "file");
    if (!wrapper) function_warning("file:// wrapper is disabled in the server configuration");
    return {wrapper, has_scheme ? String::make(local) : Str(path)};
}

using Opener = Ref<Stream> (Wrapper::*)(const String&, OpenRequest&);

Ref<Stream> open_with(Opener opener, const String& path, OpenRequest& request, std::string_view noun) {
    const auto [wrapper, local] = locate_wrapper(path, request.is_for_include);
    Ref<Stream> stream =
        wrapper ? (wrapper->*opener)(*local, request) : request.fail("no suitable wrapper could be found");
    if (stream) {
        stream->wrapper = wrapper;
    } else if (!has_pending()) {
        const int cause = errno;
        warn_about_path(path, fmt::format("Failed to open {}: {}", noun,
                                          request.error.empty() ? "operation failed" : request.error));
        errno = cause;
    }
    return stream;
}

}  // namespace

Ref<Stream> Wrapper::open(const String&, OpenRequest& request) {
    return request.fail("wrapper does not support stream open");
}
Ref<Stream> Wrapper::open_directory(const String&, OpenRequest& request) { return request.fail("not implemented"); }

bool Wrapper::unlink(const String&, Context&) {
    function_warning("{} does not allow unlinking", label);
    return false;
}

bool Wrapper::rename(const String&, const String&, Context&) {
    function_warning("{} wrapper does not support renaming", label);
    return false;
}

bool Wrapper::set_metadata(const String&, Metadata, const Value&) {
    function_warning("Cannot call {}() for a non-standard stream", running_function_name());
    return false;
}

bool Located::is_plain() const { return wrapper == state<Wrappers>().plain; }

std::string_view scheme_of(std::string_view path) {
    size_t size = 0;
    while (size < path.size() && is_scheme_character(path[size])) ++size;
    return size > 1 && (path.substr(size).starts_with("://") || path.starts_with("data:")) ? path.substr(0, size) : "";
}

Located locate_wrapper(const String& path, bool is_for_include) {
    const std::string_view scheme = scheme_of(path);
    if (scheme.empty() || ascii::equal_ignoring_case(scheme, "file")) return locate_file(path, !scheme.empty());
    const Wrappers& wrappers = state<Wrappers>();
    Wrapper* wrapper = find_in(wrappers.active, scheme);
    if (!wrapper) wrapper = find_in(wrappers.active, ascii::lowercase(scheme));
    if (!wrapper) {
        function_warning(R"(Unable to find the wrapper "{}" - did you forget to enable it when you configured PHP?)",
                         scheme.substr(0, 31));
        return locate_file(path, false);
    }
    is_for_include = is_for_include || state<WrapperInclusion>().is_opening;
    for (const std::string_view setting : {"allow_url_fopen", is_for_include ? "allow_url_include" : ""}) {
        if (!wrapper->is_url || setting.empty() || ini().get_bool(setting)) continue;
        function_warning("{}:// wrapper is disabled in the server configuration by {}=0", scheme, setting);
        return {nullptr, path};
    }
    return {wrapper, path};
}

bool register_wrapper(std::string_view scheme, std::unique_ptr<Wrapper> wrapper) {
    Wrappers& wrappers = state<Wrappers>();
    return !find_in(wrappers.active, scheme) && wrappers.add(scheme, std::move(wrapper));
}

Ref<Stream> open_stream(const String& name, OpenRequest& request) {
    if (name.is_empty()) throw_value_error("Path must not be empty");
    Str found = request.mode.starts_with('r') && !request.is_for_include ? phar::intercepted_path(name) : nullptr;
    if (!found && request.uses_include_path) found = resolve_include_path(name);
    const String& path = found ? *found : name;
    if (found) request.uses_include_path = false;
    Ref<Stream> stream = open_with(&Wrapper::open, path, request, "stream");
    if (!stream) return nullptr;
    stream->uri = path;
    if (!request.opened_path) request.opened_path = found;
    return stream;
}

Ref<Stream> open_stream(const String& path, std::string_view mode, Context* context, bool uses_include_path) {
    OpenRequest request{mode, context, uses_include_path};
    return open_stream(path, request);
}

Ref<Stream> open_directory(const String& path, Context* context) {
    OpenRequest request{"r", context};
    const Str entry = phar::intercepted_path(path);
    return path.is_empty() ? nullptr : open_with(&Wrapper::open_directory, entry ? *entry : path, request, "directory");
}

void warn_about_path(std::string_view path, std::string_view message) {
    // A password in a URL stays out of messages.
    std::string shown(path);
    if (const size_t scheme = scheme_of(path).size(), at = path.find('@');
        scheme > 0 && at != std::string_view::npos && at > scheme + 3) {
        shown.replace(scheme + 3, at - scheme - 3, "...");
    }
    warning("{}({}): {}", running_function_name(), shown, message);
}

const String& require_path(const String& path, uint32_t position) {
    if (path.contains_nul()) throw_argument_value_error(position, "must not contain any null bytes");
    return path;
}

bool php_stream_wrapper_unregister(String& scheme) {
    if (std::erase_if(state<Wrappers>().active, [&](const Scheme& entry) { return scheme == entry.name; })) return true;
    function_warning("Unable to unregister protocol {}://", scheme);
    return false;
}

bool php_stream_wrapper_restore(String& scheme) {
    Wrappers& wrappers = state<Wrappers>();
    Wrapper* original = find_in(wrappers.builtin, scheme);
    if (!original) {
        function_warning("{}:// never existed, nothing to restore", scheme);
    } else if (original == find_in(wrappers.active, scheme)) {
        function_notice("{}:// was never changed, nothing to restore", scheme);
    } else {
        std::erase_if(wrappers.active, [&](const Scheme& entry) { return scheme == entry.name; });
        wrappers.active.push_back({std::string(scheme.view()), original});
    }
    return original;
}

Arr php_stream_get_wrappers() {
    Arr names = Array::make();
    for (const Scheme& scheme : state<Wrappers>().active) names->append(Value::string(scheme.name));
    return names;
}

}  // namespace tusk::ext
