#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "runtime/extension_state.h"

namespace tusk::ext {

/// An engine's connections that serve one request after another. All in a request that ask for the same key share one.
/// A Connection has `is_alive()`, and `reset()`, which leaves nothing of a request.
template <class Connection>
class PersistentConnections final : public LastingState {
public:
    /// What the last request left in a connection, such as a callback, may keep that connection alive.
    ~PersistentConnections() override { end_request(); }

    /// Calls `open()` unless it has a live one.
    template <class Open>
    std::shared_ptr<Connection> lease(const std::string& key, Open open) {
        if (const auto kept = by_key_.find(key); kept == by_key_.end() || !kept->second->is_alive()) {
            by_key_.erase(key);
            by_key_.insert_or_assign(key, open());
        }
        leased_.insert(key);
        return by_key_.at(key);
    }

    void end_request() override {
        for (const std::string& key : std::exchange(leased_, {})) {
            if (const auto kept = by_key_.find(key); kept != by_key_.end()) kept->second->reset();
        }
    }

private:
    std::map<std::string, std::shared_ptr<Connection>> by_key_;
    std::set<std::string> leased_;
};

}  // namespace tusk::ext
