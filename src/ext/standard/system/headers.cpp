// The response's headers and status. On the command line they are checked, but neither sent nor listed.
#include "ext/standard/system/headers.h"
#include "ext/standard/system/headers.stub.h"

#include "base/ascii.h"
#include "ext/standard/web/response.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/failure.h"

namespace tusk::ext {
namespace {

using web::response;

/// Empty if `flush` has sent the headers.
std::string output_origin(std::string_view introduction) {
    const Output& output = engine().output;
    if (output.started_file.empty()) return "";
    return fmt::format("{}(output started at {}:{})", introduction, output.started_file, output.started_line);
}

bool may_change_headers() {
    if (engine().output.started)
        warning("Cannot modify header information - headers already sent{}", output_origin(" by "));
    return !engine().output.started;
}

std::string_view without_trailing_space(std::string_view text) {
    while (!text.empty() && ascii::is_space(text.back())) text.remove_suffix(1);
    return text;
}

}  // namespace

std::string_view response_content_type() { return response().content_type(); }

bool add_header(std::string_view line, bool replace) {
    if (!may_change_headers()) return false;
    line = without_trailing_space(line);
    if (line.find_first_of("\r\n") != std::string_view::npos) {
        warning("Header may not contain more than a single header, new line detected");
    } else if (line.find('\0') != std::string_view::npos) {
        warning("Header may not contain NUL bytes");
    } else if (!line.empty()) {
        ascii::equal_ignoring_case(line.substr(0, 5), "HTTP/") ? response().set_status_line(line)
                                                               : response().add(line, replace);
        return true;
    }
    return false;
}

void php_header(String& line, bool replace, int64_t status) {
    if (add_header(line, replace) && status != 0) response().set_status(status);
}

void php_header_remove(String* name) {
    if (!may_change_headers()) return;
    if (name && name->view().find(':') != std::string_view::npos)
        return warning("Header to delete may not contain colon.");
    response().remove(name ? fmt::format("{}:", without_trailing_space(*name)) : "");
}

bool php_headers_sent(Reference* file, Reference* line) {
    const Output& output = engine().output;
    if (line) assign(*line, output.started_line);
    if (file) assign(*file, Value::string(output.started_file));
    return output.started;
}

Arr php_headers_list() {
    Arr lines = Array::make(response().headers().size());
    for (const std::string& line : response().headers()) lines->fill(Value::string(line));
    return lines;
}

Value php_http_response_code(int64_t status) {
    const int64_t old = response().status();
    if (status == 0) return old ? Value(old) : Value(false);
    if (engine().output.started) {
        function_warning("Cannot set response code - headers already sent{}", output_origin(" "));
        return false;
    }
    if (!response().status_line().empty()) {
        function_warning("Calling http_response_code() after header('HTTP/...') has no effect");
        response().set_ignored_status(status);
    } else {
        response().set_status(status);
    }
    return old ? Value(old) : Value(true);
}

int64_t php_connection_aborted() { return engine().output.is_closed; }

int64_t php_connection_status() {
    constexpr int64_t kTimedOut = 2;
    return php_connection_aborted() | (state<Failure>().is_timeout ? kTimedOut : 0);
}

int64_t php_ignore_user_abort(std::optional<bool> enable) {
    const bool old = ini().get_bool("ignore_user_abort");
    if (enable) ini().set("ignore_user_abort", *enable ? "1" : "0");
    return old;
}

}  // namespace tusk::ext
