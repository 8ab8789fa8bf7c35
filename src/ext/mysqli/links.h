#pragma once

#include "ext/mysqli/client/link.h"

namespace tusk::ext::mysqli {

/// Counts an engine's links against the ini limits, and keeps the persistent ones that are not in use.
class Links {
public:
    /// The running engine's. Objects share it, as they may be destroyed after the engine's state.
    static const std::shared_ptr<Links>& current();

    /// Warns and returns false if there may be no more.
    bool has_room(const mysql::Settings& settings, bool is_persistent) const;
    std::shared_ptr<mysql::Link> acquire(const mysql::Settings& settings, bool is_persistent);
    /// A persistent link is reset at once, so that it holds no lock while it waits.
    void release(std::shared_ptr<mysql::Link> link, bool is_persistent);

    size_t in_use() const { return in_use_; }
    size_t persistent_in_use() const { return persistent_in_use_; }
    size_t idle() const { return idle_.size(); }

private:
    std::vector<std::shared_ptr<mysql::Link>>::const_iterator find_idle(const mysql::Settings& settings) const;

    std::vector<std::shared_ptr<mysql::Link>> idle_;
    size_t in_use_ = 0;
    size_t persistent_in_use_ = 0;
};

}  // namespace tusk::ext::mysqli
