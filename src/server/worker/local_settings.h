#pragma once

#include <unordered_map>

#include "server/system/events.h"
#include "server/worker/exchange.h"

namespace tusk::server {

/// The ini settings of one FastCGI request: PHP_VALUE, PHP_ADMIN_VALUE, and the `.user.ini` files above its script.
class LocalSettings {
public:
    void apply(const Exchange& exchange);

private:
    using Values = std::vector<std::pair<std::string, std::string>>;

    struct Folder {
        Values values;
        Clock::time_point expiry;
    };

    static Values parse(const String& text, std::string_view origin);
    const Values& values_in(std::string_view folder);

    std::unordered_map<std::string, Folder> folders_;
};

}  // namespace tusk::server
