#pragma once

#include "ext/pdo/driver.h"

namespace tusk::ext::pdo {

/// The engine's live connection for these credentials, opened if need be. It is reset when the request ends.
std::shared_ptr<Connection> lease_connection(const Driver& driver, const Credentials& credentials);

}  // namespace tusk::ext::pdo
