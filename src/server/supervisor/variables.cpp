#include "server/supervisor/variables.h"

#include <algorithm>

#include "base/ascii.h"
#include "server/protocol/pairs.h"

namespace tusk::server {
namespace {

void add_headers(Request& request) {
    std::string variable;
    for (const auto& [name, value] : request.headers) {
        // "X_User" would pass for the "X-User" that a proxy vouches for.
        if (!std::ranges::all_of(name, [](char c) { return ascii::is_alnum(c) || c == '-'; })) continue;
        variable = "HTTP_";
        for (const char c : name) variable += c == '-' ? '_' : ascii::to_upper(c);
        if (variable == "HTTP_CONTENT_TYPE" || variable == "HTTP_CONTENT_LENGTH")
            append_pair(request.variables, std::string_view(variable).substr(5), value);
        append_pair(request.variables, variable, value);
    }
}

}  // namespace

void add_variables(Request& request, const Resource& resource, const Site& site, const Endpoint& peer) {
    const auto add = [&](std::string_view name, std::string_view value) {
        append_pair(request.variables, name, value);
    };
    add("DOCUMENT_ROOT", site.root.path().empty() ? "/" : std::string_view(site.root.path()));
    add("REMOTE_ADDR", peer.host);
    add("REMOTE_PORT", peer.port);
    add("SERVER_SOFTWARE", "Tusk");
    add("SERVER_PROTOCOL", request.framing.is_http_1_0 ? "HTTP/1.0" : "HTTP/1.1");
    add("SERVER_NAME", site.endpoint.host);
    add("SERVER_PORT", site.endpoint.port);
    add("REQUEST_URI", request.target);
    add("REQUEST_METHOD", request.method);
    add("SCRIPT_NAME", resource.name);
    const bool is_found = resource.kind == Resource::Kind::File || resource.kind == Resource::Kind::Script;
    add("SCRIPT_FILENAME", is_found ? site.root.path() + resource.name : site.router.value_or(""));
    if (!resource.path_info.empty()) add("PATH_INFO", resource.path_info);
    add("PHP_SELF", resource.name + resource.path_info);
    const std::string_view target = std::string_view(request.target).substr(0, request.target.find('#'));
    if (const size_t mark = target.find('?'); mark != std::string_view::npos && mark + 1 < target.size())
        add("QUERY_STRING", target.substr(mark + 1));
    add_headers(request);
}

}  // namespace tusk::server
