#include "server/supervisor/worker_process.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

namespace tusk::server {
namespace {

constexpr size_t kReadSize = 64 << 10;

Slot* map_slot() {
    void* memory = mmap(nullptr, sizeof(Slot), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw_system_error("Cannot start a worker");
    return new (memory) Slot();
}

/// Leaves the new process the standard descriptors and its own two, and above all no client's.
WorkerLink isolate(int queue, int channel, Slot& slot) {
    constexpr int kQueue = 3;
    constexpr int kChannel = 4;
    // The terminal, with its Ctrl-C, is for the supervisor alone.
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The event loop's descriptors are older, so neither has one of these numbers yet.
    dup3(queue, kQueue, O_CLOEXEC);
    dup3(channel, kChannel, O_CLOEXEC);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    closefrom(kChannel + 1);
    return {kQueue, kChannel, slot};
}

}  // namespace

WorkerProcess::WorkerProcess(EventLoop& loop, int queue, const std::function<void(const WorkerLink&)>& work,
                             OnReport on_report)
    : slot_(map_slot(), [](Slot* slot) { munmap(slot, sizeof(Slot)); }), on_report_(std::move(on_report)) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) throw_system_error("Cannot start a worker");
    channel_ = Descriptor(ends[0]);
    const Descriptor workers_end(ends[1]);

    // The worker unblocks them once it has replaced the supervisor's handlers.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    id_ = fork();
    if (id_ == 0) [&]() noexcept { work(isolate(queue, workers_end.get(), *slot_)), _exit(0); }();
    sigprocmask(SIG_SETMASK, &before, nullptr);
    if (id_ < 0) throw_system_error("Cannot start a worker");
    readable_.emplace(loop, Watch::Kind::Readable, channel_.get(), [this] { receive(); }).turn(true);
}

WorkerProcess::~WorkerProcess() {
    if (is_reaped_) return;
    kill();
    waitpid(id_, nullptr, 0);
}

void WorkerProcess::kill() {
    if (!is_reaped_) ::kill(id_, SIGKILL);
}

std::optional<int> WorkerProcess::reap() {
    int status = 0;
    if (waitpid(id_, &status, WNOHANG) != id_) return std::nullopt;
    is_reaped_ = true;
    while (receive()) {
    }
    return status;
}

Clock::duration WorkerProcess::time_on_job(Clock::time_point now) {
    if (const JobId job = slot_->job; std::exchange(seen_job_, job) != job || job == 0) seen_since_ = now;
    return now - seen_since_;
}

bool WorkerProcess::receive() {
    if (buffer_.size() < received_ + kReadSize) buffer_.resize(received_ + kReadSize);
    const ssize_t count = recv(channel_.get(), buffer_.data() + received_, buffer_.size() - received_, MSG_DONTWAIT);
    if (count < 0 && errno == EAGAIN) return false;
    if (count <= 0) {
        // It is ending, or a script has made it another program.
        readable_->turn(false);
        kill();
        return false;
    }
    std::string_view rest(buffer_.data(), received_ + static_cast<size_t>(count));
    for (Report report{}; rest.size() >= sizeof report; rest.remove_prefix(sizeof report + report.size)) {
        std::memcpy(&report, rest.data(), sizeof report);
        if (rest.size() - sizeof report < report.size) break;
        on_report_(*this, report, rest.substr(sizeof report, report.size));
    }
    std::memmove(buffer_.data(), rest.data(), rest.size());
    received_ = rest.size();
    return true;
}

}  // namespace tusk::server
