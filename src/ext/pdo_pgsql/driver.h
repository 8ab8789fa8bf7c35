#pragma once

#include "ext/pdo/driver.h"

namespace tusk::ext::pdo {

std::shared_ptr<Connection> connect_to_pgsql(const Credentials& credentials);

}  // namespace tusk::ext::pdo
