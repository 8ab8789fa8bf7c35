#include "ext/pdo/persistence.h"

#include <map>

#include "ext/core/persistent_connections.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext::pdo {
namespace {

/// A driver's own options count, since some act only when it connects, as those for TLS do.
std::string key_of(const Driver& driver, const Credentials& credentials) {
    std::string key(driver.name);
    const auto add = [&](std::string_view part) { key += fmt::format(" {}:{}", part.size(), part); };
    add(credentials.source);
    add(credentials.user ? credentials.user->view() : "");
    add(credentials.password ? credentials.password->view() : "");
    std::map<int64_t, Str> options;
    for (const auto [attribute, value] : credentials.options) {
        if (!attribute.is_int() || !value.deref().is_scalar()) continue;
        if (attribute.as_int() == kPersistent || attribute.as_int() >= kFirstDriverAttribute)
            options[attribute.as_int()] = to_string(value);
    }
    for (const auto& [attribute, value] : options) add(fmt::format("{}={}", attribute, *value));
    return key;
}

}  // namespace

std::shared_ptr<Connection> lease_connection(const Driver& driver, const Credentials& credentials) {
    return state<PersistentConnections<Connection>>().lease(key_of(driver, credentials),
                                                            [&] { return driver.connect(credentials); });
}

}  // namespace tusk::ext::pdo
