#include "ext/standard/web/response.h"

#include <fmt/core.h>

#include <utility>

#include "base/ascii.h"
#include "base/numbers.h"
#include "ext/standard/web/client.h"
#include "runtime/failure.h"
#include "runtime/ini.h"

namespace tusk::ext::web {
namespace {

bool has_prefix(std::string_view text, std::string_view prefix) {
    return ascii::equal_ignoring_case(text.substr(0, prefix.size()), prefix);
}

/// What follows the first `mark` and the spaces after it.
std::string_view after(char mark, std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(' ', std::min(text.find(mark), text.size()) + 1), text.size()));
}

}  // namespace

int64_t Response::status() {
    // A page that shows the error is a page like any other.
    if (std::exchange(state<Failure>().is_unexplained, false) && !is_sealed_ && status_ == 200) set_status(500);
    return status_;
}

void Response::set_status(int64_t status) {
    if (status == this->status()) return;
    status_ = status;
    status_line_.clear();
}

void Response::set_status_line(std::string_view line) {
    const std::string_view rest = after(' ', line);
    set_status(rest.empty() ? 200 : parse_number(rest).int_value);
    status_line_ = rest;
}

std::string Response::with_charset(std::string_view line) {
    has_type_ = true;
    content_type_ = after(':', line);
    const std::string_view charset = ini().get_string("default_charset");
    if (charset.empty() || !content_type_.starts_with("text/") || content_type_.find("charset=") != std::string::npos)
        return std::string(line);
    return fmt::format("Content-type: {};charset={}", content_type_, charset);
}

void Response::add(std::string_view line, bool replaces) {
    if (has_prefix(line, "Location:")) {
        if (status() / 100 != 3 && status() != 201) set_status(302);
    } else if (has_prefix(line, "WWW-Authenticate:")) {
        set_status(401);
    } else if (has_prefix(line, "Content-Length:") && ini().get_bool("zlib.output_compression")) {
        // The script cannot know how long its compressed output is.
        ini().set("zlib.output_compression", "0");
    }
    if (const size_t colon = line.find(':'); replaces && colon != std::string_view::npos)
        remove(line.substr(0, colon + 1));
    std::string kept = has_prefix(line, "Content-Type:") ? with_charset(line) : std::string(line);
    if (client()) headers_.push_back(std::move(kept));
}

void Response::remove(std::string_view prefix) {
    std::erase_if(headers_, [&](const std::string& line) { return has_prefix(line, prefix); });
}

void Response::add_default_type() {
    if (!client() || std::exchange(has_type_, true)) return;
    const std::string_view type = ini().get_string("default_mimetype");
    const std::string_view charset = has_prefix(type, "text/") ? ini().get_string("default_charset") : "";
    if (type.empty() || status() == 304) return;
    headers_.emplace_back("Content-type: ").append(type).append(charset.empty() ? "" : "; charset=").append(charset);
}

void Response::seal() {
    if (is_sealed_) return;
    status();
    add_default_type();
    is_sealed_ = true;
}

}  // namespace tusk::ext::web
