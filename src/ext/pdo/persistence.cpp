#include "ext/pdo/persistence.h"

#include <map>
#include <set>

#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk::ext::pdo {
namespace {

struct Pool : ExtensionState {
    std::map<std::string, std::shared_ptr<Connection>> by_key;
};

/// The connections that this request has used.
struct Leases : ExtensionState {
    ~Leases() override {
        for (const std::shared_ptr<Connection>& connection : connections) connection->reset();
    }

    std::set<std::shared_ptr<Connection>> connections;
};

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
    std::shared_ptr<Connection>& kept = state<Pool>().by_key[key_of(driver, credentials)];
    if (kept && !kept->is_alive()) kept = nullptr;
    if (!kept) kept = driver.connect(credentials);
    state<Leases>().connections.insert(kept);
    return kept;
}

}  // namespace tusk::ext::pdo
