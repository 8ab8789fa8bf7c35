// Starting, awaiting and scheduling processes.
#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "ext/pcntl/process.stub.h"
#include "ext/pcntl/signals.h"
#include "ext/standard/streams/watched_paths.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/standard/system/process_changes.h"
#include "runtime/background.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using namespace pcntl;

int last_error() { return state<LastError>().number; }

void report_usage(Reference* variable, const rusage* usage) {
    if (!variable) return;
    if (!usage) return assign(*variable, Array::empty());
    const std::pair<std::string_view, long> figures[] = {
        {"ru_oublock", usage->ru_oublock},
        {"ru_inblock", usage->ru_inblock},
        {"ru_msgsnd", usage->ru_msgsnd},
        {"ru_msgrcv", usage->ru_msgrcv},
        {"ru_maxrss", usage->ru_maxrss},
        {"ru_ixrss", usage->ru_ixrss},
        {"ru_idrss", usage->ru_idrss},
        {"ru_minflt", usage->ru_minflt},
        {"ru_majflt", usage->ru_majflt},
        {"ru_nsignals", usage->ru_nsignals},
        {"ru_nvcsw", usage->ru_nvcsw},
        {"ru_nivcsw", usage->ru_nivcsw},
        {"ru_nswap", usage->ru_nswap},
        {"ru_utime.tv_usec", usage->ru_utime.tv_usec},
        {"ru_utime.tv_sec", usage->ru_utime.tv_sec},
        {"ru_stime.tv_usec", usage->ru_stime.tv_usec},
        {"ru_stime.tv_sec", usage->ru_stime.tv_sec},
    };
    Arr fields = Array::make(std::size(figures));
    for (const auto& [name, figure] : figures) fields->set_name(name, figure);
    assign(*variable, std::move(fields));
}

/// The null-terminated list of strings that `execve` takes.
class Words {
public:
    void add(Str word, uint32_t position, std::string_view what) {
        if (word->contains_nul()) throw_argument_value_error(position, "{} must not contain null bytes", what);
        pointers_.back() = word->data();
        pointers_.push_back(nullptr);
        words_.push_back(std::move(word));
    }
    char* const* get() const { return pointers_.data(); }

private:
    std::vector<Str> words_;
    std::vector<char*> pointers_{nullptr};
};

/// Always false.
bool report_priority_error(uint32_t mode_position) {
    const int error = last_error();
    if (error == EINVAL)
        throw_argument_value_error(mode_position, "must be one of PRIO_PGRP, PRIO_USER, or PRIO_PROCESS");
    function_warning("Error {}: {}", error,
                     error == ESRCH   ? "No process was located using the given parameters"
                     : error == EPERM ? "A process was located, but neither its effective nor real user ID matched the "
                                        "effective user ID of the caller"
                                      : "Only a super user may attempt to increase the process priority");
    return false;
}

/// Always false.
bool report_affinity_error(std::optional<int64_t> id) {
    if (last_error() == ESRCH) throw_argument_value_error(1, "invalid process ({})", id.value_or(0));
    if (last_error() == EINVAL) throw_argument_value_error(2, "invalid cpu affinity mask size or unmapped cpu id(s)");
    function_warning("Calling process not having the proper privileges");
    return false;
}

int64_t read_cpu(const Value& value) {
    if (!value.is_int() && !value.is_string())
        throw_argument_type_error(2, "value must be of type int|string, {} given", value_name(value));
    if (value.is_string() && Key::of(value.as_string()).is_string())
        throw_argument_value_error(2, "cpu id invalid value ({})", value.as_string());
    const int64_t count = sysconf(_SC_NPROCESSORS_CONF);
    const int64_t cpu = to_int(value);
    if (cpu < 0 || cpu >= count) throw_argument_value_error(2, "cpu id must be between 0 and {} ({})", count, cpu);
    return cpu;
}

}  // namespace

static int64_t php_pcntl_fork() {
    state<Background>().finish();
    // With signals blocked, none that is meant for the child is forgotten with the parent's.
    sigset_t all;
    sigset_t old;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &old);
    const pid_t id = fork();
    if (id < 0) state<LastError>().number = errno;
    if (id == 0) {
        forget_received_signals();
        state<WatchedPaths>().stop();
    }
    sigprocmask(SIG_SETMASK, &old, nullptr);
    if (id < 0) function_warning("Error {}: {}", last_error(), std::strerror(last_error()));
    return id;
}

static int64_t php_pcntl_waitpid(int64_t id, Reference& status, int64_t flags, Reference* usage) {
    auto outcome = static_cast<int>(to_int(status.value));
    rusage used{};
    const pid_t child = after_system_call(wait4(static_cast<pid_t>(id), &outcome, static_cast<int>(flags), &used));
    report_usage(usage, child > 0 ? &used : nullptr);
    assign(status, outcome);
    return child;
}

static int64_t php_pcntl_wait(Reference& status, int64_t flags, Reference* usage) {
    return php_pcntl_waitpid(-1, status, flags, usage);
}

static bool php_pcntl_waitid(int64_t kind, std::optional<int64_t> id, Reference* details, int64_t flags,
                             Reference* usage) {
    siginfo_t info{};
    rusage used{};
    // Only the system call itself reports the usage.
    if (after_system_call(static_cast<int>(syscall(SYS_waitid, kind, id.value_or(0), &info, flags, &used))) < 0)
        return false;
    report_usage(usage, &used);
    if (details) assign(*details, describe(info));
    return true;
}

static bool php_pcntl_wifexited(int64_t status) { return WIFEXITED(status); }
static bool php_pcntl_wifstopped(int64_t status) { return WIFSTOPPED(status); }
static bool php_pcntl_wifcontinued(int64_t status) { return WIFCONTINUED(status); }
static bool php_pcntl_wifsignaled(int64_t status) { return WIFSIGNALED(status); }
static Value php_pcntl_wexitstatus(int64_t status) { return WEXITSTATUS(status); }
static Value php_pcntl_wtermsig(int64_t status) { return WTERMSIG(status); }
static Value php_pcntl_wstopsig(int64_t status) { return WSTOPSIG(status); }

static Value php_pcntl_exec(String& path, const Array& arguments, const Array& variables) {
    Words words;
    words.add(require_path(path), 1, "path");
    for (const Value& argument : arguments.values()) words.add(to_string(argument), 2, "individual argument");
    Words environment;
    for (const auto [key, value] : variables) {
        const Str name = to_string(key.to_value());
        if (name->contains_nul())
            throw_argument_value_error(3, "name for environment variable must not contain null bytes");
        environment.add(String::make(fmt::format("{}={}", *name, *to_string(value))), 3,
                        "value for environment variable");
    }
    state<Background>().finish();
    after_system_call(
        execve(path.c_str(), words.get(), current_frame().argument_count > 2 ? environment.get() : environ));
    function_warning("Error has occurred: (errno {}) {}", last_error(), std::strerror(last_error()));
    return false;
}

static int64_t php_pcntl_get_last_error() { return last_error(); }
static Str php_pcntl_strerror(int64_t number) { return String::make(std::strerror(static_cast<int>(number))); }

static Value php_pcntl_getpriority(std::optional<int64_t> id, int64_t mode) {
    errno = 0;
    const int priority = getpriority(static_cast<int>(mode), static_cast<id_t>(id.value_or(0)));
    return after_system_call(errno ? -1 : 0) < 0 ? Value(report_priority_error(2)) : Value(priority);
}

static bool php_pcntl_setpriority(int64_t priority, std::optional<int64_t> id, int64_t mode) {
    spoil_process();
    return after_system_call(setpriority(static_cast<int>(mode), static_cast<id_t>(id.value_or(0)),
                                         static_cast<int>(priority))) == 0 ||
           report_priority_error(3);
}

static bool php_pcntl_unshare(int64_t flags) {
    state<Background>().finish();
    spoil_process();
    if (after_system_call(unshare(static_cast<int>(flags))) == 0) return true;
    if (last_error() == EINVAL)
        throw_argument_value_error(
            1, "must be a combination of CLONE_* flags, or at least one flag is unsupported by the kernel");
    function_warning("Error {}: {}", last_error(),
                     last_error() == EPERM
                         ? "The calling process did not have the required privileges for this operation"
                         : std::strerror(last_error()));
    return false;
}

static Value php_pcntl_getcpuaffinity(std::optional<int64_t> id) {
    cpu_set_t set;
    if (after_system_call(sched_getaffinity(static_cast<pid_t>(id.value_or(0)), sizeof set, &set)) < 0)
        return report_affinity_error(id);
    Arr cpus = Array::make();
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (CPU_ISSET(cpu, &set)) cpus->append(cpu);
    }
    return cpus;
}

static bool php_pcntl_setcpuaffinity(std::optional<int64_t> id, const Array& cpus) {
    spoil_process();
    if (cpus.is_empty()) throw_argument_value_error(2, "must not be empty");
    cpu_set_t set;
    CPU_ZERO(&set);
    for (const Value& value : cpus.values()) {
        const int64_t cpu = read_cpu(value.deref());
        CPU_SET(cpu, &set);
    }
    return after_system_call(sched_setaffinity(static_cast<pid_t>(id.value_or(0)), sizeof set, &set)) == 0 ||
           report_affinity_error(id);
}

static int64_t php_pcntl_getcpu() { return sched_getcpu(); }

}  // namespace tusk::ext
