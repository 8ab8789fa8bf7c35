// Reading the clocks, and waiting.
#include "ext/standard/system/clock.stub.h"

#include <sys/resource.h>

#include <cmath>
#include <ctime>

#include "ext/standard/web/client.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"
#include "vm/time_limit.h"

namespace tusk::ext {
namespace {

constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

timespec now(clockid_t clock = CLOCK_REALTIME) {
    timespec time{};
    clock_gettime(clock, &time);
    return time;
}

int64_t microseconds_of(const timespec& time) { return time.tv_nsec / 1000; }
double seconds_of(const timespec& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(microseconds_of(time)) / 1e6;
}

int64_t require_not_negative(int64_t number, uint32_t position) {
    if (number < 0) throw_argument_value_error(position, "must be greater than or equal to 0");
    return number;
}

/// A field of `date()` as a number, since the date extension knows the script's time zone.
int64_t date_field(char letter) {
    const Callable date{find_function("date"), nullptr, nullptr, nullptr};
    return date ? to_int(date(String::character(letter))) : 0;
}

/// False, with `errno` and what is left in `time`, if it is cut short. The handlers of signals have then run.
bool sleep_for(timespec& time) {
    web::flush_before_waiting();
    if (nanosleep(&time, &time) == 0) return true;
    const int error = errno;
    vm::check_time_limit();
    errno = error;
    return false;
}

}  // namespace

Value php_microtime(bool as_float) {
    const timespec time = now();
    return as_float ? Value(seconds_of(time))
                    : Value::string(fmt::format("0.{:06}00 {}", microseconds_of(time), time.tv_sec));
}

Value php_gettimeofday(bool as_float) {
    const timespec time = now();
    if (as_float) return seconds_of(time);
    Arr fields = Array::make();
    fields->set_name("sec", time.tv_sec);
    fields->set_name("usec", microseconds_of(time));
    fields->set_name("minuteswest", -date_field('Z') / 60);
    fields->set_name("dsttime", date_field('I'));
    return fields;
}

Value php_hrtime(bool as_number) {
    const timespec time = now(CLOCK_MONOTONIC);
    return as_number ? Value(time.tv_sec * kNanosecondsPerSecond + time.tv_nsec)
                     : Value(Array::list({time.tv_sec, time.tv_nsec}));
}

Value php_getrusage(int64_t of_children) {
    rusage usage{};
    getrusage(of_children == 1 ? RUSAGE_CHILDREN : RUSAGE_SELF, &usage);
    const std::pair<std::string_view, int64_t> fields[] = {
        {"ru_oublock", usage.ru_oublock},
        {"ru_inblock", usage.ru_inblock},
        {"ru_msgsnd", usage.ru_msgsnd},
        {"ru_msgrcv", usage.ru_msgrcv},
        {"ru_maxrss", usage.ru_maxrss},
        {"ru_ixrss", usage.ru_ixrss},
        {"ru_idrss", usage.ru_idrss},
        {"ru_minflt", usage.ru_minflt},
        {"ru_majflt", usage.ru_majflt},
        {"ru_nsignals", usage.ru_nsignals},
        {"ru_nvcsw", usage.ru_nvcsw},
        {"ru_nivcsw", usage.ru_nivcsw},
        {"ru_nswap", usage.ru_nswap},
        {"ru_utime.tv_usec", usage.ru_utime.tv_usec},
        {"ru_utime.tv_sec", usage.ru_utime.tv_sec},
        {"ru_stime.tv_usec", usage.ru_stime.tv_usec},
        {"ru_stime.tv_sec", usage.ru_stime.tv_sec},
    };
    Arr result = Array::make(std::size(fields));
    for (const auto& [name, number] : fields) result->set_name(name, number);
    return result;
}

int64_t php_sleep(int64_t seconds) {
    timespec time{require_not_negative(seconds, 1), 0};
    return sleep_for(time) ? 0 : time.tv_sec;
}

void php_usleep(int64_t microseconds) {
    timespec time{require_not_negative(microseconds, 1) / 1'000'000, microseconds % 1'000'000 * 1000};
    sleep_for(time);
}

Value php_time_nanosleep(int64_t seconds, int64_t nanoseconds) {
    timespec time{require_not_negative(seconds, 1), require_not_negative(nanoseconds, 2)};
    if (sleep_for(time)) return true;
    if (errno != EINTR) throw_value_error("Nanoseconds was not in the range 0 to 999 999 999 or seconds was negative");
    Arr left = Array::make(2);
    left->set_name("seconds", time.tv_sec);
    left->set_name("nanoseconds", time.tv_nsec);
    return left;
}

bool php_time_sleep_until(double timestamp) {
    constexpr int64_t kLatest = UINT64_MAX / kNanosecondsPerSecond;
    if (!(timestamp >= 0 && timestamp <= kLatest)) throw_argument_value_error(1, "must be between 0 and {}", kLatest);
    if (timestamp <= seconds_of(now())) {
        function_warning("Argument #1 ($timestamp) must be greater than or equal to the current time");
        return false;
    }
    const double whole = std::floor(timestamp);
    const timespec time{static_cast<time_t>(whole), static_cast<int64_t>((timestamp - whole) * 1e9)};
    while (clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &time, nullptr) == EINTR) vm::check_time_limit();
    return true;
}

Value php_strptime(String& timestamp, String& format) {
    tm parts{};
    const char* rest = strptime(timestamp.c_str(), format.c_str(), &parts);
    if (!rest) return false;
    Arr fields = Array::make();
    for (const auto& [name, value] : {std::pair{"tm_sec", parts.tm_sec},
                                      {"tm_min", parts.tm_min},
                                      {"tm_hour", parts.tm_hour},
                                      {"tm_mday", parts.tm_mday},
                                      {"tm_mon", parts.tm_mon},
                                      {"tm_year", parts.tm_year},
                                      {"tm_wday", parts.tm_wday},
                                      {"tm_yday", parts.tm_yday}}) {
        fields->set_name(name, value);
    }
    fields->set_name("unparsed", Value::string(rest));
    return fields;
}

}  // namespace tusk::ext
