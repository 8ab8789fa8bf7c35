// The session's cookie and the headers that keep its pages out of caches.
#include "ext/standard/system/headers.h"

#include <sys/stat.h>

#include <algorithm>
#include <ctime>

#include "base/ascii.h"
#include "ext/session/session.h"
#include "ext/standard/url.h"
#include "ext/standard/web/client.h"
#include "ext/standard/web/http_date.h"
#include "ext/standard/web/response.h"
#include "runtime/engine.h"

namespace tusk::ext::session {
namespace {

constexpr std::string_view kLongAgo = "Expires: Thu, 19 Nov 1981 08:52:00 GMT";

std::string date_after(int64_t seconds) { return web::http_date(std::time(nullptr) + seconds); }

void send_script_date() {
    struct stat script{};
    if (web::client() && stat(std::string(web::client()->variable("SCRIPT_FILENAME")).c_str(), &script) == 0)
        add_header("Last-Modified: " + web::http_date(script.st_mtime), true);
}

}  // namespace

bool headers_are_open(std::string_view message) {
    const Output& output = engine().output;
    if (!output.started) return true;
    function_warning("{} after headers have already been sent (sent from {} on line {})", message, output.started_file,
                     output.started_line);
    return false;
}

void send_cookie(const String& id) {
    if (!headers_are_open("Session cookies cannot be sent")) return;
    const Ini& settings = ini();
    if (settings.get_bool("session.cookie_partitioned") && !settings.get_bool("session.cookie_secure"))
        return function_warning("Partitioned session cookie cannot be used without also configuring it as secure");
    std::string line =
        fmt::format("Set-Cookie: {}={}", settings.get_string("session.name"), *url_encode(id, UrlStyle::Form));
    if (const int64_t lifetime = settings.get_int("session.cookie_lifetime"); lifetime > 0)
        line +=
            fmt::format("; expires={}; Max-Age={}", date_after(std::min<int64_t>(lifetime, INT64_MAX / 2)), lifetime);
    const auto add_text = [&](std::string_view attribute, std::string_view setting) {
        if (!settings.get_string(setting).empty())
            line += fmt::format("; {}={}", attribute, settings.get_string(setting));
    };
    add_text("path", "session.cookie_path");
    add_text("domain", "session.cookie_domain");
    if (settings.get_bool("session.cookie_secure")) line += "; secure";
    if (settings.get_bool("session.cookie_partitioned")) line += "; Partitioned";
    if (settings.get_bool("session.cookie_httponly")) line += "; HttpOnly";
    add_text("SameSite", "session.cookie_samesite");
    web::response().remove(line.substr(0, line.find('=') + 1));
    add_header(line, false);
}

bool send_cache_headers() {
    const std::string limiter = ascii::lowercase(ini().get_string("session.cache_limiter"));
    if (limiter.empty() || !current().is_active()) return true;
    if (!headers_are_open("Session cache limiter cannot be sent")) return false;
    const int64_t seconds = std::clamp<int64_t>(ini().get_int("session.cache_expire"), INT32_MIN, INT32_MAX) * 60;
    if (limiter == "nocache" || limiter == "private") add_header(kLongAgo, true);
    if (limiter == "nocache") {
        add_header("Cache-Control: no-store, no-cache, must-revalidate", true);
        add_header("Pragma: no-cache", true);
    } else if (limiter == "private" || limiter == "private_no_expire") {
        add_header(fmt::format("Cache-Control: private, max-age={}", seconds), true);
        send_script_date();
    } else if (limiter == "public") {
        add_header(fmt::format("Expires: {}", date_after(seconds)), true);
        add_header(fmt::format("Cache-Control: public, max-age={}", seconds), true);
        send_script_date();
    }
    return true;
}

}  // namespace tusk::ext::session
