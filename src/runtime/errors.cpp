// Warnings and fatal errors: the user's handler, then display and logging.
#include "runtime/errors.h"

#include <fcntl.h>
#include <syslog.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "base/ascii.h"
#include "base/scoped_value.h"
#include "runtime/backtrace.h"
#include "runtime/embedding.h"
#include "runtime/engine.h"
#include "runtime/failure.h"
#include "runtime/phase.h"

namespace tusk {
namespace {

constexpr int64_t kEndsScript = ErrorState::kFatal;
/// E_ERROR, E_PARSE and the E_CORE_* and E_COMPILE_* ones.
constexpr int64_t kNeverHandled = 245;

int64_t bit_of(Severity severity) { return static_cast<int64_t>(severity); }

std::string_view label_of(Severity severity) {
    switch (severity) {
        case Severity::Parse: return "Parse error";
        case Severity::RecoverableError: return "Recoverable fatal error";
        case Severity::Notice:
        case Severity::UserNotice: return "Notice";
        case Severity::Deprecated:
        case Severity::UserDeprecated: return "Deprecated";
        default: return bit_of(severity) & kEndsScript ? "Fatal error" : "Warning";
    }
}

std::string escape_html(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            default: escaped += c;
        }
    }
    return escaped;
}

/// With `docref_root`, a message that starts with the running builtin's name links to its page in the manual.
std::string html_message(std::string_view message) {
    const std::string_view root = ini().get_string("docref_root");
    const std::string function = root.empty() ? "" : running_function_name();
    const size_t origin_end = message.find("): ");
    if (root.empty() || !message.starts_with(function + "(") || origin_end == std::string_view::npos)
        return escape_html(message);
    std::string page = ascii::lowercase(function);
    const size_t colons = page.find("::");
    colons == std::string::npos ? page.insert(0, "function.")
                                : page.replace(colons, page.find_first_not_of(":_", colons) - colons, ".");
    std::ranges::replace(page, '_', '-');
    return fmt::format("{0} [<a href='{1}{2}{3}'>{2}{3}</a>]{4}", escape_html(message.substr(0, origin_end + 1)), root,
                       page, ini().get_string("docref_ext"), escape_html(message.substr(origin_end + 1)));
}

void write_all(int descriptor, std::string_view text) {
    [[maybe_unused]] const auto written = write(descriptor, text.data(), text.size());
}

bool displays_errors() {
    const std::string_view destination = ini().get_string("display_errors");
    return destination == "stderr" || destination == "stdout" || ini().get_bool("display_errors");
}

void show(const ErrorState::LastError& error) {
    const Ini& settings = ini();
    const std::string_view label = label_of(error.severity);
    const std::string trace = error.trace ? "\nStack trace:\n" + format_backtrace(*error.trace, true) : "";
    const std::string text = fmt::format("{} in {} on line {}{}", error.message, error.file, error.line, trace);
    const std::string_view destination = settings.get_string("display_errors");
    const bool displays = displays_errors();
    if (settings.get_bool("log_errors")) {
        const bool logs_to_stderr = settings.get_string("error_log").empty() && !state<Embedding>().log;
        if (!(logs_to_stderr && displays && isatty(STDERR_FILENO)))
            log_message(fmt::format("PHP {}:  {}", label, text));
        if (logs_to_stderr && destination == "stderr") return;
    }
    if (!displays) return;
    const std::string_view before = settings.get_string("error_prepend_string");
    const std::string_view after = settings.get_string("error_append_string");
    if (settings.get_bool("html_errors")) {
        echo(fmt::format("{}<br />\n<b>{}</b>:  {} in <b>{}</b> on line <b>{}</b><br />{}\n{}", before, label,
                         html_message(error.message), escape_html(error.file), error.line, escape_html(trace), after));
    } else if (destination == "stderr") {
        write_all(STDERR_FILENO, fmt::format("{}: {}\n", label, text));
    } else {
        echo(fmt::format("{}\n{}: {}\n{}", before, label, text, after));
    }
}

void record_and_show(Severity severity, std::string_view message, Location where, Arr trace) {
    ErrorState& errors = engine().errors;
    ErrorState::LastError error{severity, std::string(message),
                                where.file ? std::string(where.file->view()) : "Unknown", where.line, std::move(trace)};
    const bool is_repeat = errors.last && errors.last->message == error.message &&
                           ini().get_bool("ignore_repeated_errors") &&
                           (ini().get_bool("ignore_repeated_source") ||
                            (errors.last->line == error.line && errors.last->file == error.file));
    errors.last = error;
    if (bit_of(severity) & kEndsScript) {
        state<Failure>().is_unexplained = !displays_errors();
        state<Failure>().is_timeout |= message.starts_with("Maximum execution time");
        if (state<Embedding>().hides_fatal_errors) return;
    }
    if ((errors.reporting & bit_of(severity)) && !is_repeat) show(error);
}

/// False if the error is left to the engine.
bool call_handler(Severity severity, std::string_view message, Location where) {
    Engine& vm = engine();
    ErrorState::Handler& installed = vm.errors.error_handler;
    if (!installed.callable || !(installed.mask & bit_of(severity)) || (bit_of(severity) & kNeverHandled)) return false;
    if (vm.pending != Pending::Nothing) return true;
    // Errors inside the handler do not come back to it.
    ErrorState::Handler handler = std::exchange(installed, {.callback = {}, .callable = {}, .mask = installed.mask});
    bool is_handled = true;
    try {
        is_handled = !handler
                          .callable(bit_of(severity), Value::string(message),
                                    where.file ? *where.file : intern("Unknown"), where.line)
                          .is_false();
    } catch (const Unwind&) {  // NOLINT(bugprone-empty-catch): it stays pending while PHP finishes the operation
    }
    if (!installed.callable) installed = std::move(handler);
    return is_handled;
}

}  // namespace

void log_to_server(std::string_view message) {
    const auto& log = state<Embedding>().log;
    log ? log(message) : write_all(STDERR_FILENO, fmt::format("{}\n", message));
}

void log_message(std::string_view message) {
    const std::string path(ini().get_string("error_log"));
    if (path == "syslog") return syslog(LOG_NOTICE, "%.*s", static_cast<int>(message.size()), message.data());
    const int file = path.empty() ? -1 : open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644);
    if (file < 0) return log_to_server(message);
    const time_t now = time(nullptr);
    tm parts{};
    char stamp[32];
    strftime(stamp, sizeof stamp, "%d-%b-%Y %H:%M:%S UTC", gmtime_r(&now, &parts));
    write_all(file, fmt::format("[{}] {}\n", stamp, message));
    close(file);
}

Location current_location() {
    const Frame* frame = user_frame();
    // A builtin's default value is code without a file.
    for (FrameWalk walk(engine().frame); frame && !frame->function->origin.file; walk.step()) {
        if (!walk.frame() || walk.frame()->is_user_code()) frame = walk.frame();
    }
    return frame ? Location{frame->function->origin.file, frame->line()} : Location{};
}

void report(Severity severity, std::string_view message, Location where) {
    Engine& vm = engine();
    vm.speculation.decline_if_trying();
    if (severity == Severity::Warning && !vm.errors.warnings_throw.empty()) {
        if (vm.pending == Pending::Nothing)
            set_pending(make_exception(builtin_class(vm.errors.warnings_throw), message));
        return;
    }
    if (call_handler(severity, message, where)) return;
    if (bit_of(severity) & kEndsScript) report_fatal(severity, message, where);
    record_and_show(severity, message, where, nullptr);
}

void report_without_ending(Severity severity, std::string_view message, Location where) {
    engine().exit_status = 255;
    record_and_show(severity, message, where, nullptr);
}

void report_fatal(Severity severity, std::string_view message, Location where) {
    Engine& vm = engine();
    vm.speculation.decline_if_trying();
    const bool is_first = !std::exchange(vm.errors.had_fatal, true);
    vm.exit_status = 255;
    vm.pending = Pending::Nothing;
    vm.exception = nullptr;
    const void* stack_limit = std::exchange(vm.native_stack_limit, nullptr);
    // The trace of a runaway recursion needs memory of its own.
    const size_t limit = vm.heap.limit();
    vm.heap.set_limit(SIZE_MAX);
    if (message.starts_with("Allowed memory") && vm.output.filter) {
        constexpr size_t kRoomForHandlers = 4;
        vm.heap.set_limit(kRoomForHandlers * std::max(limit, vm.heap.used()));
        const ScopedValue checked(vm.native_stack_limit, stack_limit);
        vm.output.filter->finish(true);
        vm.heap.set_limit(SIZE_MAX);
    }
    const bool wants_trace =
        is_first && vm.ini.get_bool("fatal_error_backtraces") && !message.starts_with("Out of memory");
    Arr trace = wants_trace ? capture_backtrace(vm.frame, {.with_arguments = !vm.ini.exception_ignore_args}) : nullptr;
    record_and_show(severity, message, where, trace && !trace->is_empty() ? trace : nullptr);
    vm.heap.set_limit(std::max(limit, vm.heap.used() + (size_t{1} << 20)));
    vm.pending = Pending::Fatal;
    throw Fatal();
}

std::string running_function_name() {
    const Frame* frame = FrameWalk(engine().frame).frame();
    if (!frame) return "Unknown";
    if (frame->is_user_code() && frame->instruction().op == Op::Include) {
        return std::string(name_of(frame->instruction().mode_as<IncludeMode>()));
    }
    return frame->function->full_name();
}

void detail::report(Severity severity, bool names_function, fmt::string_view format, fmt::format_args arguments) {
    engine().speculation.decline_if_trying();
    std::string prefix;
    if (names_function)
        prefix = FrameWalk(engine().frame).frame() ? running_function_name() + "(): "
                                                   : fmt::format("{}: ", state<Phase>().name);
    tusk::report(severity, prefix + fmt::vformat(format, arguments), current_location());
}

void detail::fatal(fmt::string_view format, fmt::format_args arguments) {
    engine().speculation.decline_if_trying();
    report_fatal(Severity::Error, fmt::vformat(format, arguments), current_location());
}

WarningsAsExceptions::WarningsAsExceptions(std::string_view class_name)
    : outer_(std::exchange(engine().errors.warnings_throw, class_name)) {}

WarningsAsExceptions::~WarningsAsExceptions() { engine().errors.warnings_throw = outer_; }

}  // namespace tusk
