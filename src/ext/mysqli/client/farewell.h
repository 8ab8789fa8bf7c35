#pragma once

#include "ext/mysqli/client/link.h"
#include "runtime/value.h"

namespace tusk::ext::mysql {

/// Closes a link with its owner, or else when the script ends, as objects need not be destroyed then. The server logs
/// each connection that is merely dropped.
class Farewell final : public Resource {
public:
    explicit Farewell(std::shared_ptr<Link> link) : link_(std::move(link)) {}

private:
    std::string_view open_type_name() const override { return "mysql link"; }
    void on_close() override { link_->close(); }

    std::shared_ptr<Link> link_;
};

}  // namespace tusk::ext::mysql
