#include "ext/standard/streams/input_alarm.h"

#include <liburing.h>
#include <poll.h>

namespace tusk::ext {

InputAlarm::InputAlarm(int descriptor) : descriptor_(descriptor) {
    constexpr unsigned kFlags = IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN | IORING_SETUP_TASKRUN_FLAG;
    auto ring = std::make_unique<io_uring>();
    if (io_uring_queue_init(1, ring.get(), kFlags) == 0) ring_.reset(ring.release());
}

void InputAlarm::Close::operator()(io_uring* ring) const {
    io_uring_queue_exit(ring);
    delete ring;
}

bool InputAlarm::is_silent() const {
    // A completion waits as work for this process until `set` lets it run.
    return is_set_ && !(io_uring_smp_load_acquire(ring_->sq.kflags) & IORING_SQ_TASKRUN) &&
           io_uring_cq_ready(ring_.get()) == 0;
}

void InputAlarm::set() {
    if (!ring_) return;
    if (is_set_) {
        io_uring_get_events(ring_.get());
        if (io_uring_cq_ready(ring_.get()) == 0) return;
        io_uring_cq_advance(ring_.get(), 1);
    }
    io_uring_prep_poll_add(io_uring_get_sqe(ring_.get()), descriptor_, POLLIN);
    is_set_ = io_uring_submit(ring_.get()) == 1;
    if (!is_set_) ring_.reset();
}

}  // namespace tusk::ext
