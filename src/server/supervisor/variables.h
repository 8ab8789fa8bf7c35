#pragma once

#include "server/files/document_root.h"
#include "server/protocol/request.h"
#include "server/system/listener.h"

namespace tusk::server {

struct Site {
    DocumentRoot root;
    Endpoint endpoint;
    std::optional<std::string> router;
};

/// Gives an HTTP request the CGI variables that `php -S` would, in its order.
void add_variables(Request& request, const Resource& resource, const Site& site, const Endpoint& peer);

}  // namespace tusk::server
