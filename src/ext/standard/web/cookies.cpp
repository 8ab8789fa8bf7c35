// Setting cookies.
#include "ext/standard/web/cookies.stub.h"

#include "base/ascii.h"
#include "ext/standard/system/headers.h"
#include "ext/standard/url.h"
#include "ext/standard/web/http_date.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/frame.h"

namespace tusk::ext {
namespace {

constexpr std::string_view kSeparators = ",; \t\r\n\013\014";
constexpr std::string_view kSeparatorList = R"(",", ";", " ", "\t", "\r", "\n", "\013", or "\014")";
constexpr int64_t kStartOfYear10000 = 253402300800;

bool has_separator(std::string_view text) { return text.find_first_of(kSeparators) != std::string_view::npos; }

[[noreturn]] void refuse_option(std::string_view name, std::string_view complaint) {
    throw_value_error(R"({}(): "{}" option cannot {})", running_function_name(), name, complaint);
}

struct Attributes {
    int64_t expires;
    Str path;
    Str domain;
    bool is_secure;
    bool is_http_only;
    Str same_site = String::empty();
    bool is_partitioned = false;

    void read(const Array& options) {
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
            } else if (name == "path" || name == "domain" || name == "samesite") {
                (name == "path" ? path : name == "domain" ? domain : same_site) = to_string(value);
            } else if (name == "secure" || name == "httponly" || name == "partitioned") {
                (name == "secure" ? is_secure : name == "httponly" ? is_http_only : is_partitioned) = to_bool(value);
            } else {
                throw_value_error(R"({}(): option "{}" is invalid)", function, key.as_string());
            }
        }
    }

    void check() const {
        if (has_separator(*path) || has_separator(*domain))
            refuse_option(has_separator(*path) ? "path" : "domain", fmt::format("contain {}", kSeparatorList));
        if (expires >= kStartOfYear10000) refuse_option("expires", "have a year greater than 9999");
        if (is_partitioned && !is_secure) refuse_option("partitioned", R"(be used without "secure" option)");
    }

    std::string header_for(std::string_view name, std::string_view value) const {
        std::string line = fmt::format("Set-Cookie: {}={}", name, value.empty() ? "deleted" : value);
        if (const int64_t end = value.empty() ? 1 : expires; end > 0) {
            line += fmt::format("; expires={}; Max-Age={}", web::http_date(end),
                                std::max<int64_t>(end - std::time(nullptr), 0));
        }
        if (!path->is_empty()) line.append("; path=").append(path->view());
        if (!domain->is_empty()) line.append("; domain=").append(domain->view());
        if (is_secure) line += "; secure";
        if (is_http_only) line += "; HttpOnly";
        if (!same_site->is_empty()) line.append("; SameSite=").append(same_site->view());
        if (is_partitioned) line += "; Partitioned";
        return line;
    }
};

}  // namespace

bool php_setrawcookie(String& name, String& value, const Value& options, String& path, String& domain, bool secure,
                      bool http_only) {
    Attributes attributes{options.is_int() ? options.as_int() : 0, path, domain, secure, http_only};
    if (options.is_array()) attributes.read(options.as_array());
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (has_separator(name) || name.view().find('=') != std::string_view::npos)
        throw_argument_value_error(1, R"(cannot contain "=", {})", kSeparatorList);
    if (has_separator(value)) throw_argument_value_error(2, "cannot contain {}", kSeparatorList);
    attributes.check();
    return add_header(attributes.header_for(name, value), false);
}

bool php_setcookie(String& name, String& value, const Value& options, String& path, String& domain, bool secure,
                   bool http_only) {
    return php_setrawcookie(name, *url_encode(value, UrlStyle::Rfc3986), options, path, domain, secure, http_only);
}

}  // namespace tusk::ext
