// Diagnostics and exceptions.
//
// A PHP exception in flight is kept in the engine, where it is "pending". Native code raises one with a C++ exception,
// so that builtins need no check after each step. What cannot unwind (a destructor run by a release, an error handler
// run by a warning) leaves it pending and returns; the VM looks after each slow path and builtin, and calling PHP code
// while one is pending raises it at once.
#pragma once

#include <fmt/core.h>

#include "runtime/object.h"

template <>
struct fmt::formatter<tusk::String> : fmt::formatter<fmt::string_view> {
    template <class Context>
    auto format(const tusk::String& text, Context& context) const {
        return fmt::formatter<fmt::string_view>::format({text.data(), text.size()}, context);
    }
};

namespace tusk {

/// The base of the three C++ exceptions that leave PHP code. The engine holds the details.
struct Unwind {};
/// A PHP exception. To handle it in native code, catch this and call `take_exception`.
struct Thrown : Unwind {};
/// `exit`: destructors run, `finally` blocks do not.
struct Exit : Unwind {};
/// A fatal error, already reported. No more destructors run.
struct Fatal : Unwind {};

/// The values of PHP's E_* constants.
enum class Severity : uint16_t {
    Error = 1,
    Warning = 2,
    Parse = 4,
    Notice = 8,
    CoreError = 16,
    CoreWarning = 32,
    CompileError = 64,
    CompileWarning = 128,
    UserError = 256,
    UserWarning = 512,
    UserNotice = 1024,
    RecoverableError = 4096,
    Deprecated = 8192,
    UserDeprecated = 16384,
};

struct Location {
    String* file = nullptr;
    uint32_t line = 0;
};

/// Where the innermost PHP code is.
Location current_location();

/// Calls the error handler or prints the message. A fatal severity does not return unless a handler takes it.
void report(Severity severity, std::string_view message, Location where);
[[noreturn]] void report_fatal(Severity severity, std::string_view message, Location where);
/// Reports a fatal error and returns, for an uncaught exception, when there is nothing left to unwind.
void report_without_ending(Severity severity, std::string_view message, Location where);
/// Appends a line to the `error_log` file, or else to standard error.
void log_message(std::string_view message);

namespace detail {
[[gnu::cold]] void report(Severity severity, bool names_function, fmt::string_view format, fmt::format_args arguments);
[[noreturn, gnu::cold]] void fatal(fmt::string_view format, fmt::format_args arguments);
[[noreturn, gnu::cold]] void raise(std::string_view class_name, uint32_t argument, fmt::string_view format,
                                   fmt::format_args arguments);
}  // namespace detail

template <class... Args>
using Format = fmt::format_string<const Args&...>;

template <class... Args>
void warning(Format<Args...> format, const Args&... args) {
    detail::report(Severity::Warning, false, format, fmt::make_format_args(args...));
}
template <class... Args>
void notice(Format<Args...> format, const Args&... args) {
    detail::report(Severity::Notice, false, format, fmt::make_format_args(args...));
}
template <class... Args>
void deprecated(Format<Args...> format, const Args&... args) {
    detail::report(Severity::Deprecated, false, format, fmt::make_format_args(args...));
}
/// Starts the message with the running builtin: "strpos(): ...".
template <class... Args>
void function_warning(Format<Args...> format, const Args&... args) {
    detail::report(Severity::Warning, true, format, fmt::make_format_args(args...));
}
template <class... Args>
void function_notice(Format<Args...> format, const Args&... args) {
    detail::report(Severity::Notice, true, format, fmt::make_format_args(args...));
}
template <class... Args>
void function_deprecated(Format<Args...> format, const Args&... args) {
    detail::report(Severity::Deprecated, true, format, fmt::make_format_args(args...));
}
template <class... Args>
[[noreturn]] void fatal_error(Format<Args...> format, const Args&... args) {
    detail::fatal(format, fmt::make_format_args(args...));
}

/// Throws a builtin class, as in `throw_exception("RuntimeException", ...)`.
template <class... Args>
[[noreturn]] void throw_exception(std::string_view class_name, Format<Args...> format, const Args&... args) {
    detail::raise(class_name, 0, format, fmt::make_format_args(args...));
}
template <class... Args>
[[noreturn]] void throw_error(Format<Args...> format, const Args&... args) {
    detail::raise("Error", 0, format, fmt::make_format_args(args...));
}
template <class... Args>
[[noreturn]] void throw_type_error(Format<Args...> format, const Args&... args) {
    detail::raise("TypeError", 0, format, fmt::make_format_args(args...));
}
template <class... Args>
[[noreturn]] void throw_value_error(Format<Args...> format, const Args&... args) {
    detail::raise("ValueError", 0, format, fmt::make_format_args(args...));
}
/// Starts the message with "strpos(): Argument #3 ($offset) ". Positions count from 1.
template <class... Args>
[[noreturn]] void throw_argument_error(std::string_view class_name, uint32_t position, Format<Args...> format,
                                       const Args&... args) {
    detail::raise(class_name, position, format, fmt::make_format_args(args...));
}
template <class... Args>
[[noreturn]] void throw_argument_value_error(uint32_t position, Format<Args...> format, const Args&... args) {
    detail::raise("ValueError", position, format, fmt::make_format_args(args...));
}
template <class... Args>
[[noreturn]] void throw_argument_type_error(uint32_t position, Format<Args...> format, const Args&... args) {
    detail::raise("TypeError", position, format, fmt::make_format_args(args...));
}

/// The running builtin's name, as in "strpos" or "ArrayObject::count"; for PHP code that is including, "include".
std::string running_function_name();

/// The slots that Exception and Error both start with.
enum class ThrowableSlot : uint8_t { Message, String, Code, File, Line, Trace, Previous };

inline Value& slot_of(const Object& throwable, ThrowableSlot slot) {
    return throwable.slot(static_cast<size_t>(slot)).deref();
}

/// Sets the file, line and trace of a new exception.
void record_origin(Object& exception);
Ref<Object> make_exception(Class& cls, std::string_view message, int64_t code = 0);
/// Makes `exception` pending, with the one that was as its previous.
void set_pending(Ref<Object> exception) noexcept;
/// Appends `previous` to the end of the chain of `exception`.
void chain_previous(Object& exception, Ref<Object> previous) noexcept;
[[noreturn]] void throw_object(Ref<Object> exception);
[[noreturn]] void exit_script(int status);

bool has_pending();
/// Throws Thrown, Exit or Fatal for what is pending.
[[noreturn]] void raise_pending();
inline void check_pending() {
    if (has_pending()) raise_pending();
}
Ref<Object> take_exception();

/// Throws PHP's Error if the native stack is nearly used up. Every recursion over user data calls this.
void check_native_stack();

/// While it lives, warnings are thrown as the given class instead, as constructors in SPL and date do.
class WarningsAsExceptions {
public:
    explicit WarningsAsExceptions(std::string_view class_name);
    WarningsAsExceptions(const WarningsAsExceptions&) = delete;
    WarningsAsExceptions& operator=(const WarningsAsExceptions&) = delete;
    ~WarningsAsExceptions();

private:
    std::string_view outer_;
};

}  // namespace tusk
