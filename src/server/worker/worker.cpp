#include "server/worker/worker.h"

#include <fcntl.h>
#include <pthread.h>

#include <csignal>

#include "ext/standard/system/process_changes.h"
#include "server/worker/script_runner.h"

namespace tusk::server {
namespace {

/// What the handlers below need. Signals and forks belong to the process, and so does this.
struct Process {
    const WorkerLink* link;
    volatile sig_atomic_t should_end;
    bool is_fork;
};

constinit Process process{};

void end_after_job(int) {
    if (process.link->slot.job == 0 || process.is_fork) _exit(0);
    process.should_end = true;
}

/// A script's `pcntl_fork` must not make a second worker, nor a second response.
void leave_pool() {
    process.is_fork = true;
    const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    dup3(nowhere.get(), process.link->queue, O_CLOEXEC);
    dup3(nowhere.get(), process.link->channel, O_CLOEXEC);
}

void take_over_process(const WorkerLink& link) {
    process.link = &link;
    pthread_atfork(nullptr, nullptr, leave_pool);
    for (const int signal : {SIGTERM, SIGINT, SIGQUIT, SIGHUP, SIGUSR2}) std::signal(signal, end_after_job);
    for (const int signal : {SIGUSR1, SIGCHLD}) std::signal(signal, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
}

}  // namespace

void run_worker(const WorkerLink& link, const Settings& settings, WarmEngine& engine) {
    take_over_process(link);
    engine.enter();
    vm::Request& request = engine.request();
    ScriptRunner runner(settings);
    Exchange exchange(link);
    while (!process.should_end && exchange.receive()) {
        const int status = runner.run(request, exchange);
        if (process.is_fork) _exit(status);
        // The client has its response, so it does not wait for this.
        const bool is_spoiled = ext::is_process_spoiled();
        request.renew();
        exchange.release();
        if (is_spoiled || request.is_worn()) return;
    }
}

}  // namespace tusk::server
