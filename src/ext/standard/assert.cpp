#include "ext/standard/assert.stub.h"
#include "runtime/convert.h"
#include "runtime/engine.h"

namespace tusk::ext {
namespace {

struct AssertCallback : ExtensionState {
    /// Undefined until `assert_options` overrides the ini setting.
    Value chosen = Value::undefined();
    /// The setting at that time: a later change of it wins.
    std::string overridden;

    Value get() const {
        const std::string_view name = ini().get_string("assert.callback");
        return !chosen.is_undefined() && name == overridden ? chosen : (name.empty() ? Value() : Value::string(name));
    }
};

void call_back(const Value& description) {
    const Value callback = state<AssertCallback>().get();
    if (callback.is_null()) return;
    std::string error;
    const Callable callable = Callable::resolve(callback, &error);
    if (!callable) throw_error("Invalid callback {}, {}", *callable_name(callback), error);
    const Location where = current_location();
    const Value arguments[] = {where.file ? *where.file : String::empty(), where.line, Value(), description};
    callable.call({arguments, description.is_null() ? 3U : 4U});
}

}  // namespace

static bool php_assert(const Value& assertion, const Value& description) {
    if (to_bool(assertion) || !ini().get_bool("assert.active") || ini().assertions <= 0) return true;
    if (description.is_object()) throw_object(description.as_object());
    Ref<Object> thrown;
    try {
        call_back(description);
    } catch (const Thrown&) {
        thrown = take_exception();
    }
    if (ini().get_bool("assert.exception")) {
        Ref<Object> error = make_exception(builtin_class("AssertionError"),
                                           description.is_null() ? "assert(false)" : description.as_string().view());
        if (thrown) chain_previous(*error, std::move(thrown));
        thrown = std::move(error);
    } else if (ini().get_bool("assert.warning")) {
        function_warning("{} failed", description.is_null() ? "Assertion" : description.as_string().view());
    }
    if (ini().get_bool("assert.bail")) {
        if (thrown) warning("Uncaught {}\n  thrown", *to_string(thrown));
        exit_script(engine().exit_status);
    }
    if (thrown) throw_object(std::move(thrown));
    return false;
}

static Value php_assert_options(int64_t option, const Value* value) {
    constexpr std::string_view kSettings[] = {"assert.active", "", "assert.bail", "assert.warning", "assert.exception"};
    if (option < 1 || option > 5) throw_argument_value_error(1, "must be an ASSERT_* constant");
    const std::string_view setting = kSettings[option - 1];
    Value old = setting.empty() ? state<AssertCallback>().get() : Value(int{ini().get_bool(setting)});
    if (value && setting.empty()) {
        state<AssertCallback>().overridden = ini().get_string("assert.callback");
        state<AssertCallback>().chosen = *value;
    }
    if (value && !setting.empty()) ini().set(setting, *to_string(*value));
    return old;
}

}  // namespace tusk::ext
