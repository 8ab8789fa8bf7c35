// libevent, with owners.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

struct event;
struct event_base;

namespace tusk::server {

using Clock = std::chrono::steady_clock;

class EventLoop {
public:
    EventLoop();

    /// Waits until something is ready, and calls the handlers of all that is.
    void run_once();

private:
    friend class Watch;

    std::unique_ptr<event_base, void (*)(event_base*)> base_;
};

/// Calls a handler each time something happens, while it is on. It starts off.
class Watch {
public:
    enum class Kind : uint8_t { Readable, Writable, Signal, Interval };

    /// `subject` is a descriptor, a signal or a number of milliseconds.
    Watch(EventLoop& loop, Kind kind, int subject, std::function<void()> handler);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    void turn(bool on);

private:
    std::function<void()> handler_;
    std::unique_ptr<event, void (*)(event*)> event_;
    int milliseconds_;
    bool is_on_ = false;
};

}  // namespace tusk::server
