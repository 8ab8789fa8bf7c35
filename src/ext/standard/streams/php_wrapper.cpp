// php://stdin, php://memory, php://filter and the like.
#include <unistd.h>

#include <charconv>

#include "ext/standard/streams/builtin_wrappers.h"
#include "ext/standard/streams/memory_stream.h"
#include "ext/standard/url.h"
#include "ext/standard/web/body.h"
#include "ext/standard/web/client.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/output.h"

namespace tusk::ext {
namespace {

constexpr int64_t kMostInMemory = 2 << 20;

class OutputStream : public Stream {
public:
    OutputStream() : Stream("Output", "wb") { is_seekable = false; }

protected:
    std::optional<size_t> read_some(char*, size_t) override {
        ended_ = true;
        return std::nullopt;
    }
    std::optional<size_t> write_some(std::string_view bytes) override {
        echo(bytes);
        return bytes.size();
    }
};

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool matches = ascii::equal_ignoring_case(text.substr(0, prefix.size()), prefix);
    if (matches) text.remove_prefix(prefix.size());
    return matches;
}

std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view part = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

Ref<Stream> open_descriptor(int original, OpenRequest& request) {
    const int copy = dup(original);
    if (copy >= 0) return make_resource<FileStream>(copy, request.mode);
    return request.fail(fmt::format("Error duping file descriptor {}; possibly it doesn't exist: [{}]: {}", original,
                                    errno, std::strerror(errno)));
}

Ref<Stream> open_numbered(std::string_view digits, OpenRequest& request) {
    int64_t number = 0;
    const auto [end, status] = std::from_chars(digits.begin(), digits.end(), number);
    if (digits.empty() || end != digits.end())
        return request.fail("php://fd/ stream must be specified in the form php://fd/<orig fd>");
    if (status != std::errc() || number < 0 || number >= getdtablesize()) {
        return request.fail(
            fmt::format("The file descriptors must be non-negative numbers smaller than {}", getdtablesize()));
    }
    return open_descriptor(static_cast<int>(number), request);
}

void add_filters(Stream& stream, std::string_view names, Direction direction) {
    while (!names.empty()) {
        const Str name = url_decode(*String::make(take_until(names, '|')), UrlStyle::Form);
        if (name->is_empty()) continue;
        if (std::shared_ptr<Filter> filter = make_filter(*name, nullptr)) {
            stream.add_filter(std::move(filter), direction);
        } else {
            function_warning("Unable to create filter ({})", *name);
        }
    }
}

/// `path` is what follows "php://filter".
Ref<Stream> open_filtered(std::string_view path, OpenRequest& request) {
    constexpr std::string_view kMarker = "/resource=";
    const size_t marker = path.find(kMarker);
    if (marker == std::string_view::npos) throw_error("No URL resource specified");
    check_native_stack();
    OpenRequest inner = request;
    Ref<Stream> stream = open_stream(*String::make(path.substr(marker + kMarker.size())), inner);
    for (std::string_view rest = path.substr(0, marker); stream && !rest.empty();) {
        std::string_view names = take_until(rest, '/');
        const bool reads = take_prefix(names, "read=");
        const bool writes = !reads && take_prefix(names, "write=");
        const auto mode_has = [&](const char* letters) {
            return request.mode.find_first_of(letters) != std::string_view::npos;
        };
        if (reads || (!writes && mode_has("r+"))) add_filters(*stream, names, Direction::Read);
        if (writes || (!reads && mode_has("wa+"))) add_filters(*stream, names, Direction::Write);
    }
    return stream;
}

Ref<Stream> open_temporary(std::string_view options, std::string_view mode) {
    const int64_t limit = take_prefix(options, "/maxmemory:") ? parse_number(options).int_value : kMostInMemory;
    if (limit < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    return make_resource<TemporaryStream>(mode, limit);
}

class PhpWrapper : public Wrapper {
public:
    PhpWrapper() : Wrapper("PHP") {}

    Ref<Stream> open(const String& url, OpenRequest& request) override {
        std::string_view path = url.view().substr(std::strlen("php://"));
        const auto is = [&](std::string_view name) { return ascii::equal_ignoring_case(path, name); };
        if (is("output")) return make_resource<OutputStream>();
        if (is("stdout")) return open_descriptor(STDOUT_FILENO, request);
        if (is("stderr")) return open_descriptor(STDERR_FILENO, request);
        if (take_prefix(path, "filter/")) return open_filtered({path.data() - 1, path.size() + 1}, request);
        if (request.is_for_include && !ini().get_bool("allow_url_include")) return nullptr;
        if (is("stdin")) return open_descriptor(STDIN_FILENO, request);
        if (is("input")) return web::open_input();
        if (is("memory")) return make_resource<MemoryStream>(request.mode);
        if (take_prefix(path, "temp")) return open_temporary(path, request.mode);
        if (take_prefix(path, "fd/")) return web::client() ? nullptr : open_numbered(path, request);
        function_warning("Invalid php:// URL specified");
        return nullptr;
    }
};

}  // namespace

std::unique_ptr<Wrapper> make_php_wrapper() { return std::make_unique<PhpWrapper>(); }

}  // namespace tusk::ext
