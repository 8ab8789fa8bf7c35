// Process ids, limits and the system.
#include <sys/resource.h>
#include <sys/times.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <climits>
#include <csignal>

#include "ext/posix/last_error.h"
#include "ext/posix/process.stub.h"
#include "ext/standard/system/process_changes.h"
#include "runtime/errors.h"
#include "vm/time_limit.h"

namespace tusk::ext {
namespace {

using namespace posix;

pid_t require_pid(int64_t id, uint32_t position, int64_t least = 0) {
    if (id < least || id > INT_MAX) throw_argument_value_error(position, "must be between {} and {}", least, INT_MAX);
    return static_cast<pid_t>(id);
}

Value id_or_false(pid_t id) { return succeeded(id) ? Value(id) : Value(false); }
Value describe_limit(rlim_t limit) { return limit == RLIM_INFINITY ? Value::string("unlimited") : Value(limit); }
int as_resource(int64_t number) { return number < 0 || number > INT_MAX ? -1 : static_cast<int>(number); }

}  // namespace

static bool php_posix_kill(int64_t id, int64_t signal) {
    const bool is_sent =
        succeeded(kill(require_pid(id, 1, INT_MIN), signal < 0 || signal > INT_MAX ? -1 : static_cast<int>(signal)));
    vm::check_time_limit();
    return is_sent;
}

static int64_t php_posix_getpid() { return getpid(); }
static int64_t php_posix_getppid() { return getppid(); }
static int64_t php_posix_getpgrp() { return getpgrp(); }
static Value php_posix_getpgid(int64_t id) { return id_or_false(getpgid(require_pid(id, 1, INT_MIN))); }
static Value php_posix_getsid(int64_t id) { return id_or_false(getsid(require_pid(id, 1))); }
static bool php_posix_setpgid(int64_t id, int64_t group) {
    spoil_process();
    return succeeded(setpgid(require_pid(id, 1), require_pid(group, 2)));
}

static int64_t php_posix_setsid() {
    spoil_process();
    const pid_t id = setsid();
    succeeded(id);
    return id;
}

static Value php_posix_uname() {
    utsname system{};
    if (!succeeded(uname(&system))) return false;
    Arr fields = Array::make(6);
    fields->set_name("sysname", Value::string(system.sysname));
    fields->set_name("nodename", Value::string(system.nodename));
    fields->set_name("release", Value::string(system.release));
    fields->set_name("version", Value::string(system.version));
    fields->set_name("machine", Value::string(system.machine));
    fields->set_name("domainname", Value::string(system.domainname));
    return fields;
}

static Value php_posix_times() {
    tms used{};
    Arr fields = Array::make(5);
    fields->set_name("ticks", times(&used));
    fields->set_name("utime", used.tms_utime);
    fields->set_name("stime", used.tms_stime);
    fields->set_name("cutime", used.tms_cutime);
    fields->set_name("cstime", used.tms_cstime);
    return fields;
}

static Value php_posix_getrlimit(std::optional<int64_t> resource) {
    rlimit limit{};
    if (resource) {
        if (!succeeded(getrlimit(as_resource(*resource), &limit))) return false;
        return Array::list({describe_limit(limit.rlim_cur), describe_limit(limit.rlim_max)});
    }
    constexpr std::pair<int, std::string_view> kResources[] = {
        {RLIMIT_CORE, "core"},      {RLIMIT_DATA, "data"},        {RLIMIT_STACK, "stack"},     {RLIMIT_AS, "totalmem"},
        {RLIMIT_RSS, "rss"},        {RLIMIT_NPROC, "maxproc"},    {RLIMIT_MEMLOCK, "memlock"}, {RLIMIT_CPU, "cpu"},
        {RLIMIT_FSIZE, "filesize"}, {RLIMIT_NOFILE, "openfiles"},
    };
    Arr limits = Array::make(2 * std::size(kResources));
    for (const auto& [number, name] : kResources) {
        if (!succeeded(getrlimit(number, &limit))) return false;
        limits->set_name(fmt::format("soft {}", name), describe_limit(limit.rlim_cur));
        limits->set_name(fmt::format("hard {}", name), describe_limit(limit.rlim_max));
    }
    return limits;
}

static bool php_posix_setrlimit(int64_t resource, int64_t soft, int64_t hard) {
    if (soft < -1 || hard < -1) throw_argument_value_error(soft < -1 ? 2 : 3, "must be greater or equal to -1");
    if (hard > -1 && soft > hard) throw_argument_value_error(2, "must be lower or equal to {}", hard);
    const rlimit limit{static_cast<rlim_t>(soft), static_cast<rlim_t>(hard)};
    rlimit old{};
    if (!succeeded(getrlimit(as_resource(resource), &old)) || !succeeded(setrlimit(as_resource(resource), &limit)))
        return false;
    // A hard limit cannot be raised again.
    if (limit.rlim_max < old.rlim_max) spoil_process();
    undo_after_request(fmt::format("limit {}", resource), [resource, old] { setrlimit(as_resource(resource), &old); });
    return true;
}

static int64_t php_posix_get_last_error() { return state<LastError>().number; }
static Str php_posix_strerror(int64_t number) { return String::make(std::strerror(static_cast<int>(number))); }
static int64_t php_posix_sysconf(int64_t name) { return sysconf(static_cast<int>(name)); }

}  // namespace tusk::ext
