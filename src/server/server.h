// The web server and the FastCGI pool.
//
// One process, the supervisor, does all the talking to clients, so that no slow client holds anything but a buffer.
// It puts each whole request on one queue, from which the first idle worker takes it. A worker runs one script at a
// time and reports the response's bytes to the supervisor. See "Serving" in docs/architecture.md.
#pragma once

#include "server/settings.h"
#include "server/worker/warm_engine.h"

namespace tusk::server {

/// Serves until a signal says to stop. False, after a message, if it cannot start.
bool serve(const Settings& settings, const Configure& configure);

}  // namespace tusk::server
