#include "ext/mysqli/poll.h"

#include <poll.h>

#include <algorithm>
#include <climits>

#include "ext/mysqli/objects.h"
#include "runtime/convert.h"
#include "runtime/reference.h"

namespace tusk::ext::mysqli {
namespace {

/// The links in one argument, and their places among the descriptors.
struct Watched {
    Arr links = Array::make();
    size_t first = 0;
};

/// Links with no query under way go to `idle`, if that is given.
Watched watch(const Value& list, uint32_t position, short events, std::vector<pollfd>& descriptors, Array* idle) {
    Watched watched{.first = descriptors.size()};
    if (!list.is_array()) return watched;
    for (const Value& element : list.as_array().values()) {
        const Value& value = element.deref();
        if (!value.is_object() || !value.as_object().instance_of("mysqli"))
            throw_argument_type_error(position, "must be an instance of mysqli, {} given", value_name(value));
        mysql::Link& link = *value.as_object().as<MysqliObject>().link();
        if (link.awaits_reply()) {
            watched.links->append(value);
            descriptors.push_back({mysql_get_socket(link.handle()), events, 0});
        } else if (idle) {
            idle->append(value);
        }
    }
    return watched;
}

size_t keep_ready(Reference& list, const Watched& watched, std::span<const pollfd> descriptors) {
    if (!list.value.is_array()) return 0;
    const Arr ready = Array::make();
    for (uint32_t i = 0; i < watched.links->size(); ++i) {
        const pollfd& descriptor = descriptors[watched.first + i];
        // A closed connection counts as readable: reaping it reports the error.
        if (descriptor.revents & (descriptor.events == POLLIN ? ~0 : POLLPRI))
            ready->append(watched.links->value_at(i));
    }
    assign(list, ready);
    return ready->size();
}

bool has_elements(const Value& list) { return list.is_array() && !list.as_array().is_empty(); }

}  // namespace

Value poll_links(Reference& readable, Reference& failed, Reference& rejected, int64_t seconds, int64_t microseconds) {
    if (seconds < 0 || microseconds < 0)
        throw_argument_value_error(seconds < 0 ? 4 : 5, "must be greater than or equal to 0");
    if (!has_elements(readable.value) && !has_elements(failed.value)) {
        function_warning("No stream arrays were passed");
        return false;
    }
    std::vector<pollfd> descriptors;
    const Arr idle = Array::make();
    const Watched for_reading = watch(readable.value, 1, POLLIN, descriptors, idle.get());
    const Watched for_errors = watch(failed.value, 2, POLLPRI, descriptors, nullptr);
    const timespec timeout{std::min<int64_t>(seconds, INT_MAX) + microseconds / 1'000'000,
                           microseconds % 1'000'000 * 1000};
    if (!descriptors.empty() && ppoll(descriptors.data(), descriptors.size(), &timeout, nullptr) < 0) {
        function_warning("Unable to select [{}]: {}", errno, std::strerror(errno));
        return false;
    }
    const size_t count = keep_ready(readable, for_reading, descriptors) + keep_ready(failed, for_errors, descriptors);
    assign(rejected, idle);
    return count;
}

}  // namespace tusk::ext::mysqli
