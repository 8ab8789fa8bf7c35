// HTTP headers as the command line has them: they are checked and set the status, but are neither sent nor listed.
#include "ext/standard/system/headers.h"
#include "ext/standard/system/headers.stub.h"

#include "base/ascii.h"
#include "runtime/convert.h"
#include "runtime/engine.h"

namespace tusk::ext {
namespace {

constexpr std::string_view kCookieSeparators = ",; \t\r\n\013\014";
constexpr std::string_view kCookieSeparatorList = R"(",", ";", " ", "\t", "\r", "\n", "\013", or "\014")";
constexpr int64_t kStartOfYear10000 = 253402300800;

struct Response : ExtensionState {
    int64_t status = 0;
    bool has_status_line = false;
    std::string content_type;
};

std::string output_origin() {
    const Output& output = engine().output;
    return fmt::format("(output started at {}:{})", output.started_file, output.started_line);
}

bool may_change_headers() {
    if (engine().output.started)
        warning("Cannot modify header information - headers already sent by {}", output_origin());
    return !engine().output.started;
}

bool has_prefix(std::string_view text, std::string_view prefix) {
    return ascii::equal_ignoring_case(text.substr(0, prefix.size()), prefix);
}
bool has_separator(std::string_view text) { return text.find_first_of(kCookieSeparators) != std::string_view::npos; }

struct Cookie {
    int64_t expires;
    Str path;
    Str domain;
    bool is_secure;
    bool is_partitioned = false;

    void read_options(const Array& options) {
        const std::string function = running_function_name();
        if (current_frame().argument_count != 3) {
            throw_exception("ArgumentCountError",
                            "{}(): Expects exactly 3 arguments when argument #3 ($expires_or_options) is an array",
                            function);
        }
        for (auto [key, value] : options) {
            if (key.is_int()) throw_value_error("{}(): option array cannot have numeric keys", function);
            const std::string name = ascii::lowercase(key.as_string());
            if (name == "expires") {
                expires = to_int(value);
            } else if (name == "path" || name == "domain") {
                (name == "path" ? path : domain) = to_string(value);
            } else if (name == "secure" || name == "partitioned") {
                (name == "secure" ? is_secure : is_partitioned) = to_bool(value);
            } else if (name != "httponly" && name != "samesite") {
                throw_value_error(R"({}(): option "{}" is invalid)", function, key.as_string());
            }
        }
    }
};

[[noreturn]] void refuse_option(std::string_view name, std::string_view complaint) {
    throw_value_error(R"({}(): "{}" option cannot {})", running_function_name(), name, complaint);
}

}  // namespace

std::string_view response_content_type() { return state<Response>().content_type; }

void php_header(String& text, bool, int64_t status) {
    if (!may_change_headers()) return;
    std::string_view line = text;
    while (!line.empty() && ascii::is_space(line.back())) line.remove_suffix(1);
    if (line.find_first_of("\r\n") != std::string_view::npos)
        return warning("Header may not contain more than a single header, new line detected");
    if (text.contains_nul()) return warning("Header may not contain NUL bytes");
    Response& response = state<Response>();
    if (has_prefix(line, "HTTP/")) {
        const size_t space = line.find(' ');
        response.status = space == std::string_view::npos ? 200 : parse_number(line.substr(space)).int_value;
        response.has_status_line = true;
    } else if (has_prefix(line, "Location:")) {
        if (response.status / 100 != 3 && response.status != 201) response.status = 302;
    } else if (has_prefix(line, "Content-Type:")) {
        response.content_type = line.substr(std::min(line.find_first_not_of(' ', line.find(':') + 1), line.size()));
    } else if (has_prefix(line, "WWW-Authenticate:")) {
        response.status = 401;
    }
    if (status != 0 && !line.empty()) response.status = status;
}

void add_header(std::string_view line, bool replace) { php_header(*String::make(line), replace, 0); }

void php_header_remove(String* name) {
    if (may_change_headers() && name && name->view().find(':') != std::string_view::npos)
        warning("Header to delete may not contain colon.");
}

bool php_headers_sent(Reference* file, Reference* line) {
    const Output& output = engine().output;
    if (line) assign(*line, output.started_line);
    if (file) assign(*file, Value::string(output.started_file));
    return output.started;
}

Arr php_headers_list() { return Array::empty(); }

Value php_http_response_code(int64_t status) {
    Response& response = state<Response>();
    if (status == 0) return response.status ? Value(response.status) : Value(false);
    if (engine().output.started) {
        function_warning("Cannot set response code - headers already sent {}", output_origin());
        return false;
    }
    if (response.has_status_line)
        function_warning("Calling http_response_code() after header('HTTP/...') has no effect");
    const int64_t old = std::exchange(response.status, status);
    return old ? Value(old) : Value(true);
}

bool php_setrawcookie(String& name, String& value, const Value& options, String& path, String& domain, bool secure,
                      bool) {
    Cookie cookie{options.is_int() ? options.as_int() : 0, path, domain, secure};
    if (options.is_array()) cookie.read_options(options.as_array());
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (has_separator(name) || name.view().find('=') != std::string_view::npos) {
        throw_argument_value_error(1, R"(cannot contain "=", {})", kCookieSeparatorList);
    }
    if (has_separator(value)) throw_argument_value_error(2, "cannot contain {}", kCookieSeparatorList);
    if (has_separator(*cookie.path) || has_separator(*cookie.domain)) {
        refuse_option(has_separator(*cookie.path) ? "path" : "domain", fmt::format("contain {}", kCookieSeparatorList));
    }
    if (cookie.expires >= kStartOfYear10000) refuse_option("expires", "have a year greater than 9999");
    if (cookie.is_partitioned && !cookie.is_secure) refuse_option("partitioned", R"(be used without "secure" option)");
    return may_change_headers();
}

// Any value is valid once it is encoded.
bool php_setcookie(String& name, String&, const Value& options, String& path, String& domain, bool secure,
                   bool http_only) {
    return php_setrawcookie(name, String::empty(), options, path, domain, secure, http_only);
}

int64_t php_connection_aborted() { return engine().output.is_closed; }
int64_t php_connection_status() { return engine().output.is_closed; }

int64_t php_ignore_user_abort(std::optional<bool> enable) {
    const bool old = ini().get_bool("ignore_user_abort");
    if (enable) ini().set("ignore_user_abort", *enable ? "1" : "0");
    return old;
}

// Nothing is uploaded to a command.
bool php_is_uploaded_file(String&) { return false; }
bool php_move_uploaded_file(String&, String&) { return false; }

}  // namespace tusk::ext
