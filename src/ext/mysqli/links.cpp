#include "ext/mysqli/links.h"

#include <algorithm>

#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext::mysqli {
namespace {

struct KeptLinks : LastingState {
    std::shared_ptr<Links> links = std::make_shared<Links>();
};

bool is_below(size_t count, std::string_view setting, std::string_view noun) {
    const int64_t limit = ini().get_int(setting);
    if (limit < 0 || count < static_cast<size_t>(limit)) return true;
    function_warning("Too many open {} ({})", noun, count);
    return false;
}

}  // namespace

const std::shared_ptr<Links>& Links::current() { return state<KeptLinks>().links; }

std::vector<std::shared_ptr<mysql::Link>>::const_iterator Links::find_idle(const mysql::Settings& settings) const {
    return std::find_if(idle_.begin(), idle_.end(), [&](const auto& link) { return link->settings() == settings; });
}

bool Links::has_room(const mysql::Settings& settings, bool is_persistent) const {
    if (!is_below(in_use_, "mysqli.max_links", "links")) return false;
    return !is_persistent || find_idle(settings) != idle_.end() ||
           is_below(persistent_in_use_ + idle_.size(), "mysqli.max_persistent", "persistent links");
}

std::shared_ptr<mysql::Link> Links::acquire(const mysql::Settings& settings, bool is_persistent) {
    std::shared_ptr<mysql::Link> link;
    if (const auto found = is_persistent ? find_idle(settings) : idle_.end(); found != idle_.end()) {
        link = *found;
        idle_.erase(found);
    }
    if (!link || !link->is_alive()) link = mysql::Link::open(settings);
    ++in_use_;
    persistent_in_use_ += is_persistent;
    return link;
}

void Links::release(std::shared_ptr<mysql::Link> link, bool is_persistent) {
    --in_use_;
    persistent_in_use_ -= is_persistent;
    if (!is_persistent) return link->close();
    link->reset();
    if (link->is_open()) idle_.push_back(std::move(link));
}

}  // namespace tusk::ext::mysqli
