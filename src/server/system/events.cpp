#include "server/system/events.h"

#include <event2/event.h>

#include <utility>

#include "server/system/descriptor.h"

namespace tusk::server {
namespace {

short events_of(Watch::Kind kind) {
    constexpr short kEvents[] = {EV_READ, EV_WRITE, EV_SIGNAL, 0};
    return static_cast<short>(kEvents[static_cast<size_t>(kind)] | EV_PERSIST);
}

void call_handler(int, short, void* handler) { (*static_cast<std::function<void()>*>(handler))(); }

}  // namespace

EventLoop::EventLoop() : base_(event_base_new(), event_base_free) {
    if (!base_) throw_system_error("Cannot make an event loop");
}

void EventLoop::run_once() { event_base_loop(base_.get(), EVLOOP_ONCE); }

Watch::Watch(EventLoop& loop, Kind kind, int subject, std::function<void()> handler)
    : handler_(std::move(handler)),
      event_(
          event_new(loop.base_.get(), kind == Kind::Interval ? -1 : subject, events_of(kind), call_handler, &handler_),
          event_free),
      milliseconds_(kind == Kind::Interval ? subject : 0) {
    if (!event_) throw std::bad_alloc();
}

void Watch::turn(bool on) {
    if (std::exchange(is_on_, on) == on) return;
    const timeval interval{milliseconds_ / 1000, milliseconds_ % 1000 * 1000L};
    on ? event_add(event_.get(), milliseconds_ ? &interval : nullptr) : event_del(event_.get());
}

}  // namespace tusk::server
