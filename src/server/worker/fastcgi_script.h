#pragma once

#include "server/worker/exchange.h"

namespace tusk::server {

struct Refusal {
    int status;
    /// For the client, and for the log.
    std::string_view page;
    std::string cause;
};

/// Checks that the web server has named a script that may run, and completes the variables as php-fpm does.
std::optional<Refusal> locate_fastcgi_script(Exchange& exchange);

}  // namespace tusk::server
