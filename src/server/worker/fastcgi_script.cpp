#include "server/worker/fastcgi_script.h"

#include <sys/stat.h>

#include "ext/standard/streams/paths.h"
#include "server/system/log.h"

namespace tusk::server {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

/// Apache sends "proxy:fcgi://host/srv/index.php", at times with the query.
std::string_view without_proxy_prefix(std::string_view name) {
    if (!name.starts_with("proxy:")) return name;
    name.remove_prefix(std::min(name.find('/', name.find("://") + 3), name.size()));
    return name.substr(0, name.find('?'));
}

/// The start of `path` that is a file; empty if there is none.
std::string file_within(std::string path) {
    if (const auto known = ext::watched_outline(*String::make(path)); known && known->is_file) return path;
    struct stat file{};
    while (stat(path.c_str(), &file) != 0) {
        if (errno != ENOTDIR) return "";
        path.resize(path.rfind('/'));
    }
    return S_ISREG(file.st_mode) ? path : "";
}

Refusal deny(std::string_view path, std::string_view why) {
    Refusal refusal{403, "Access denied.\n", "Access to the script '"};
    append_escaped(refusal.cause, path);
    refusal.cause.append("' has been denied: ").append(why);
    return refusal;
}

}  // namespace

std::optional<Refusal> locate_fastcgi_script(Exchange& exchange) {
    const std::string_view given = exchange.variable("SCRIPT_FILENAME");
    const std::string_view path = without_proxy_prefix(given);
    const std::string file = path.starts_with('/') && path.find('\0') == kNowhere ? file_within(std::string(path)) : "";
    if (file.empty()) return Refusal{404, "File not found.\n", "Primary script unknown"};
    if (!file.ends_with(".php")) return deny(file, "only .php files are run");
    const std::string_view root = exchange.variable("DOCUMENT_ROOT");
    if (file.find("/../", file.starts_with(root) && !root.empty() ? root.size() - 1 : 0) != kNowhere)
        return deny(file, "its path climbs out of a folder");

    if (file != given) exchange.set_variable("SCRIPT_FILENAME", file);
    std::string_view name = exchange.variable("SCRIPT_NAME");
    if (const std::string_view rest = path.substr(file.size()); !rest.empty()) {
        exchange.set_variable("ORIG_SCRIPT_FILENAME", std::string(given));
        exchange.set_variable("PATH_INFO", std::string(rest));
        exchange.set_variable("PATH_TRANSLATED", std::string(root).append(rest));
        if (name.ends_with(rest)) {
            exchange.set_variable("ORIG_SCRIPT_NAME", std::string(name));
            name.remove_suffix(rest.size());
            exchange.set_variable("SCRIPT_NAME", std::string(name));
        }
    }
    exchange.variables.push_back({"FCGI_ROLE", "RESPONDER"});
    exchange.set_variable("PHP_SELF", std::string(name).append(exchange.variable("PATH_INFO")));
    return std::nullopt;
}

}  // namespace tusk::server
