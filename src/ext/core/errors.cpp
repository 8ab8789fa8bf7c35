// Error handlers and backtraces.
#include "ext/core/errors.stub.h"
#include "runtime/backtrace.h"
#include "runtime/engine.h"

namespace tusk::ext {
namespace {

using Handlers = std::vector<ErrorState::Handler>;

Value push_handler(ErrorState::Handler& current, Handlers& earlier, const Callable& callback, int64_t mask) {
    earlier.push_back(std::exchange(current, {current_frame().variables()[0], callback, mask}));
    return earlier.back().callback;
}

bool pop_handler(ErrorState::Handler& current, Handlers& earlier) {
    const ErrorState::Handler dropped =
        std::exchange(current, earlier.empty() ? ErrorState::Handler() : std::move(earlier.back()));
    if (!earlier.empty()) earlier.pop_back();
    return true;
}

}  // namespace

static int64_t php_error_reporting(std::optional<int64_t> level) {
    const int64_t old = engine().errors.reporting;
    if (level && *level != old) ini().set("error_reporting", std::to_string(static_cast<int32_t>(*level)));
    return old;
}

static Value php_trigger_error(String& message, int64_t level) {
    const auto severity = static_cast<Severity>(level);
    if (level != static_cast<int64_t>(severity) ||
        (severity != Severity::UserError && severity != Severity::UserWarning && severity != Severity::UserNotice &&
         severity != Severity::UserDeprecated)) {
        throw_argument_value_error(2,
                                   "must be one of E_USER_ERROR, E_USER_WARNING, E_USER_NOTICE, or E_USER_DEPRECATED");
    }
    if (severity == Severity::UserError) {
        deprecated(
            "Passing E_USER_ERROR to trigger_error() is deprecated since 8.4, throw an exception or call exit with a "
            "string message instead");
        check_pending();
    }
    report(severity, message, current_location());
    return true;
}

static Value php_set_error_handler(const Callable& callback, int64_t levels) {
    return push_handler(engine().errors.error_handler, engine().errors.earlier_error_handlers, callback, levels);
}

static Value php_set_exception_handler(const Callable& callback) {
    return push_handler(engine().errors.exception_handler, engine().errors.earlier_exception_handlers, callback, 0);
}

static Value php_restore_error_handler() {
    return pop_handler(engine().errors.error_handler, engine().errors.earlier_error_handlers);
}
static Value php_restore_exception_handler() {
    return pop_handler(engine().errors.exception_handler, engine().errors.earlier_exception_handlers);
}
static Value php_get_error_handler() { return engine().errors.error_handler.callback; }
static Value php_get_exception_handler() { return engine().errors.exception_handler.callback; }

static Arr php_debug_backtrace(int64_t options, int64_t limit) {
    if (limit < 0) return Array::empty();
    return capture_backtrace(
        current_frame().caller(),
        {.with_objects = (options & 1) != 0, .with_arguments = !(options & 2), .limit = static_cast<size_t>(limit)});
}

static void php_debug_print_backtrace(int64_t options, int64_t limit) {
    echo(format_backtrace(*php_debug_backtrace(options, limit), false));
}

}  // namespace tusk::ext
