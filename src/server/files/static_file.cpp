#include "server/files/static_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <charconv>

#include "ext/standard/web/http_date.h"
#include "server/files/media_types.h"
#include "server/protocol/response_writer.h"

namespace tusk::server {
namespace {

std::optional<time_t> parse_date(std::string_view text) {
    tm parts{};
    if (!strptime(std::string(text).c_str(), "%a, %d %b %Y %H:%M:%S GMT", &parts)) return std::nullopt;
    return timegm(&parts);
}

std::optional<uint64_t> parse_position(std::string_view text) {
    uint64_t number = UINT64_MAX;
    if (text.empty() || std::from_chars(text.begin(), text.end(), number).ptr != text.end()) return std::nullopt;
    return number;
}

bool lists(std::string_view tags, std::string_view tag) {
    return tags == "*" || tags.find(tag) != std::string_view::npos;
}

/// 304 or 412 if a condition says so, in the order of RFC 9110; otherwise 200.
int status_by_conditions(const Request& request, std::string_view tag, time_t modified) {
    const std::string_view wanted = request.header("If-Match");
    if (wanted.empty() ? modified > parse_date(request.header("If-Unmodified-Since")).value_or(modified)
                       : !lists(wanted, tag))
        return 412;
    if (const std::string_view known = request.header("If-None-Match"); !known.empty())
        return lists(known, tag) ? 304 : 200;
    const std::optional<time_t> since = parse_date(request.header("If-Modified-Since"));
    return since && modified <= *since ? 304 : 200;
}

/// Narrows a whole file and gives 206, or 416. Several ranges, or a malformed one, get all of it and 200.
int apply_range(std::string_view range, FilePart& part) {
    constexpr std::string_view kUnit = "bytes=";
    const size_t dash = range.find('-');
    if (!range.starts_with(kUnit) || dash == std::string_view::npos) return 200;
    const std::optional<uint64_t> first = parse_position(range.substr(kUnit.size(), dash - kUnit.size()));
    const std::optional<uint64_t> last = parse_position(range.substr(dash + 1));
    if (dash == kUnit.size() && last) {
        part.start = part.end - std::min(*last, part.end);
    } else if (first && (last ? *first <= *last : dash + 1 == range.size())) {
        part.start = *first;
        if (last && *last < part.end) part.end = *last + 1;
    } else {
        return 200;
    }
    return part.start < part.end ? 206 : 416;
}

std::string content_type_of(std::string_view path) {
    const std::string_view type = media_type_of(path);
    return fmt::format("Content-Type: {}{}", type.empty() ? "application/octet-stream" : type,
                       type.starts_with("text/") ? "; charset=UTF-8" : "");
}

}  // namespace

FileAnswer answer_with_file(const Request& request, const std::string& path, std::string& wire) {
    ResponseWriter writer(request.framing, wire);
    const auto fail = [&](int status, std::string_view header = "") {
        writer.error_page(status, header);
        return FileAnswer{status};
    };
    const bool only_reads = request.method == "GET" || request.method == "HEAD";
    if (!only_reads && request.method != "POST") return fail(405, "Allow: GET, HEAD, POST");
    FilePart part{Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK))};
    struct stat file{};
    if (!part.file) return fail(errno == EACCES ? 403 : errno == EMFILE || errno == ENFILE ? 503 : 404);
    if (fstat(part.file.get(), &file) != 0 || !S_ISREG(file.st_mode)) return fail(404);
    part.end = static_cast<uint64_t>(file.st_size);

    const std::string tag = fmt::format(R"("{:x}.{:x}-{:x}")", file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_size);
    const std::string date = ext::web::http_date(file.st_mtime);
    int status = only_reads ? status_by_conditions(request, tag, file.st_mtime) : 200;
    if (const std::string_view version = request.header("If-Range");
        status == 200 && request.method == "GET" && (version.empty() || version == tag || version == date))
        status = apply_range(request.header("Range"), part);
    if (status == 412) return fail(status);
    if (status == 416) return fail(status, fmt::format("Content-Range: bytes */{}", file.st_size));

    std::vector<std::string> headers{"Last-Modified: " + date, "ETag: " + tag};
    if (status != 304) headers.insert(headers.end(), {content_type_of(path), "Accept-Ranges: bytes"});
    if (status == 206)
        headers.push_back(fmt::format("Content-Range: bytes {}-{}/{}", part.start, part.end - 1, file.st_size));
    writer.head(status, "", headers, part.end - part.start);
    if (status == 304 || request.framing.is_head) return {status};
    return {status, std::move(part)};
}

}  // namespace tusk::server
