#include "ext/pdo/objects.h"
#include "runtime/errors.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext::pdo {
namespace {

std::string_view describe(std::string_view sqlstate) {
    constexpr std::pair<std::string_view, std::string_view> kDescriptions[] = {
#include "ext/pdo/sqlstates.def"
    };
    for (const auto& [state, description] : kDescriptions) {
        if (state == sqlstate) return description;
    }
    return "<<Unknown error>>";
}

}  // namespace

void throw_failure(const Failure& failure, std::string_view message, Value code) {
    Ref<Object> exception = make_exception(builtin_class("PDOException"), message);
    slot_of(*exception, ThrowableSlot::Code) = std::move(code);
    Arr info = Array::list({Value::string(failure.sqlstate), failure.code.value_or(0)});
    if (failure.code) info->append(Value::string(failure.message));
    write_property(*exception, intern("errorInfo"), std::move(info), nullptr);
    throw_object(std::move(exception));
}

void Outcome::fail(Failure failure, ErrorMode mode) {
    failure_ = failure;
    // PDO's own complaints are never silent.
    if (mode == ErrorMode::Silent && failure.code) return;
    std::string message = fmt::format("SQLSTATE[{}]: {}", failure.sqlstate, describe(failure.sqlstate));
    if (failure.code) {
        message += fmt::format(": {} {}", *failure.code, failure.message);
    } else if (!failure.message.empty()) {
        message += ": " + failure.message;
    }
    if (mode == ErrorMode::Exception) throw_failure(failure, message, Value::string(failure.sqlstate));
    function_warning("{}", message);
}

Value Outcome::code() const {
    if (!has_run_) return {};
    return Value::string(failure_ ? std::string_view(failure_->sqlstate) : "00000");
}

Arr Outcome::info() const {
    if (failure_ && failure_->code) return Array::list({code(), *failure_->code, Value::string(failure_->message)});
    return Array::list({has_run_ ? code() : Value(String::empty()), Value(), Value()});
}

}  // namespace tusk::ext::pdo
