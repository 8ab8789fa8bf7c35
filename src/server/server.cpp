#include "server/server.h"

#include <fmt/core.h>

#include <system_error>

#include "server/supervisor/supervisor.h"

namespace tusk::server {

bool serve(const Settings& settings, const Configure& configure) {
    try {
        Supervisor(settings, configure).run();
        return true;
    } catch (const std::runtime_error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return false;
    }
}

}  // namespace tusk::server
