#include "cli/serve.h"

#include "base/scoped_value.h"
#include "cli/ini_files.h"
#include "cli/settings.h"
#include "cli/status.h"
#include "jit/jit.h"
#include "server/server.h"

namespace tusk::cli {

int run_server(const Options& options) {
    // The server has engines of its own.
    const ScopedValue outer(running_engine, nullptr);
    const bool has_served = server::serve(options.server, [&] {
        read_configuration(options);
        if (!apply_settings()) return false;
        jit::start(jit::Lifetime::ManyRequests);
        return true;
    });
    return has_served ? kSuccess : kFailure;
}

}  // namespace tusk::cli
