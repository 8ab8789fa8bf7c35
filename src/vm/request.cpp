#include "vm/request.h"

#include <sys/resource.h>

#include <algorithm>

#include "compiler/compile.h"
#include "runtime/convert.h"
#include "runtime/scope.h"
#include "vm/generator.h"
#include "vm/interpreter.h"
#include "vm/linker.h"
#include "vm/request_end.h"
#include "vm/time_limit.h"

namespace tusk::vm {
namespace {

size_t main_stack_size() {
    constexpr size_t kLargest = size_t{256} << 20;
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    return std::min<size_t>(limit.rlim_cur, kLargest);
}

Location origin_of(const Object& exception) {
    const Value& file = slot_of(exception, ThrowableSlot::File);
    const Value& line = slot_of(exception, ThrowableSlot::Line);
    const bool has_file = file.is_string() && !file.as_string().is_empty();
    return {has_file ? &file.as_string() : nullptr, line.is_int() ? static_cast<uint32_t>(line.as_int()) : 0};
}

void report_uncaught(Object& exception) {
    const std::string_view name = *exception.cls().name;
    if (name == "ParseError" || name == "CompileError") {
        const Severity severity = name == "ParseError" ? Severity::Parse : Severity::CompileError;
        return report_without_ending(severity, *to_string(slot_of(exception, ThrowableSlot::Message)),
                                     origin_of(exception));
    }
    const Str text = to_string(exception);
    report_without_ending(Severity::Error, fmt::format("Uncaught {}\n  thrown", *text), origin_of(exception));
}

}  // namespace

void set_native_stack(Engine& vm, const void* bottom, size_t size) {
    // What runs between two checks: a builtin with its libraries, or a release some hundreds deep.
    const size_t reserve = std::min(size / 4, size_t{512} << 10);
    vm.native_stack_limit = static_cast<const std::byte*>(bottom) + reserve;
    vm.native_stack_size = size - reserve;
}

Request::Request(const BuiltinTables& builtins, SourceFiles source_files)
    : engine_({interpret, compile_builtin, Generator::delegating_frames, set_time_limit, forget_meanings, &builtins,
               source_files}) {
    engine_.boundary_pc = make_boundary_cells(engine_);
    // Arguments and the environment may take up to a quarter of the stack above us.
    const size_t size = main_stack_size() / 4 * 3;
    set_native_stack(engine_, static_cast<const std::byte*>(__builtin_frame_address(0)) - size, size);
}

bool Request::run(const std::function<void()>& code) {
    const void* stack_limit = engine_.native_stack_limit;
    try {
        code();
        check_pending();
        return true;
    } catch (const Unwind&) {
        engine_.native_stack_limit = stack_limit;
        Ref<Object> exception = take_exception();
        engine_.pending = Pending::Nothing;
        if (exception) handle_uncaught(std::move(exception));
        return false;
    }
}

void Request::handle_uncaught(Ref<Object> exception) {
    ErrorState& errors = engine_.errors;
    if (!errors.exception_handler.callable) {
        run([&] { report_uncaught(*exception); });
        return;
    }
    // While it runs it counts as replaced, so that what it throws goes to a handler that it sets, or is reported.
    const ErrorState::Handler handler = std::exchange(errors.exception_handler, {});
    errors.earlier_exception_handlers.push_back(handler);
    const bool has_returned = run([&] { handler.callable(Value(std::move(exception))); });
    if (has_returned && !errors.exception_handler.callable && !errors.earlier_exception_handlers.empty()) {
        errors.exception_handler = std::move(errors.earlier_exception_handlers.back());
        errors.earlier_exception_handlers.pop_back();
    }
}

/// Global variables that alone hold an object go first, newest first.
void Request::destroy_globals() {
    std::deque<Scope::Binding>& bindings = Scope::global().bindings();
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (size_t i = bindings.size(); i-- > 0;) {
            Value& variable = *bindings[i].place;
            if (!variable.is_object() || !variable.as_object().is_unique()) continue;
            variable.clear();
            check_pending();
            has_changed = true;
        }
    }
}

// A destructor may make objects, which reuse ids that have been passed.
void Request::destroy_objects() {
    for (bool has_run = true; std::exchange(has_run, false);) {
        for (uint32_t id = 1; id < engine_.objects.end_id(); ++id) {
            Object* object = engine_.objects.find(id);
            if (!object || !object->needs_destructor()) continue;
            Ref<Object>(*object)->run_destructor();
            check_pending();
            has_run = true;
        }
    }
}

int Request::finish() {
    auto& functions = engine_.shutdown_functions;
    for (size_t i = 0; i < functions.size(); ++i) {
        const bool had_fatal = engine_.errors.had_fatal;
        const bool has_handler = static_cast<bool>(engine_.errors.exception_handler.callable);
        if (!run(functions[i]) && (!has_handler || engine_.errors.had_fatal != had_fatal)) break;
    }
    const auto destroy_all = [this] {
        if (engine_.errors.had_fatal) return;
        destroy_globals();
        destroy_objects();
    };
    // An exception that a handler takes lets the other destructors run; `exit` does not.
    while (!run(destroy_all) && engine_.errors.exception_handler.callable) {
    }
    if (engine_.output.filter) run([this] { engine_.output.filter->finish(false); });
    for (const auto action : std::exchange(state<RequestEnd>().actions, {})) run(action);
    run([this] { engine_.resources.close_all(); });
    engine_.services.set_time_limit(0);
    return engine_.exit_status;
}

void Request::renew() {
    engine_.is_renewed ? unbind_cells() : forget_meanings();
    engine_.renew();
}

}  // namespace tusk::vm
