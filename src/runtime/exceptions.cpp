// Making, throwing and chaining PHP exceptions.
#include "base/scoped_value.h"
#include "runtime/arguments.h"
#include "runtime/backtrace.h"
#include "runtime/embedding.h"
#include "runtime/engine.h"

namespace tusk {
namespace {

Object* previous_of(const Object& exception) {
    const Value& previous = slot_of(exception, ThrowableSlot::Previous);
    return previous.is_object() ? &previous.as_object() : nullptr;
}

}  // namespace

void record_origin(Object& exception) {
    Engine& vm = engine();
    const Location where = current_location();
    slot_of(exception, ThrowableSlot::File) = Value::literal(where.file ? *where.file : intern("[no active file]"));
    slot_of(exception, ThrowableSlot::Line) = where.line;
    // The callers of sodium's functions are likely to have been passed keys.
    const BuiltinDeclaration* thrower = vm.frame && vm.frame->function ? vm.frame->function->builtin : nullptr;
    const bool hides_arguments = vm.ini.exception_ignore_args || (thrower && thrower->extension == "sodium");
    slot_of(exception, ThrowableSlot::Trace) = capture_backtrace(vm.frame, {.with_arguments = !hides_arguments});
}

Ref<Object> make_exception(Class& cls, std::string_view message, int64_t code) {
    Ref<Object> exception = Object::make(cls);
    slot_of(*exception, ThrowableSlot::Message) = Value::string(message);
    if (code) slot_of(*exception, ThrowableSlot::Code) = code;
    return exception;
}

void chain_previous(Object& exception, Ref<Object> previous) noexcept {
    for (Object* link = &exception; link != previous.get(); link = previous_of(*link)) {
        for (const Object* ancestor = previous.get(); ancestor; ancestor = previous_of(*ancestor)) {
            if (ancestor == link) return;
        }
        if (!previous_of(*link)) {
            slot_of(*link, ThrowableSlot::Previous) = std::move(previous);
            return;
        }
    }
}

void set_pending(Ref<Object> exception) noexcept {
    Engine& vm = engine();
    if (vm.pending >= Pending::Exit) return;
    if (vm.exception) chain_previous(*exception, std::move(vm.exception));
    vm.exception = std::move(exception);
    vm.pending = Pending::Exception;
}

void throw_object(Ref<Object> exception) {
    set_pending(std::move(exception));
    raise_pending();
}

void exit_script(int status) {
    Engine& vm = engine();
    state<Embedding>().exit_location = current_location();
    vm.exit_status = status;
    vm.exception = nullptr;
    vm.pending = Pending::Exit;
    throw Exit();
}

bool has_pending() { return engine().pending != Pending::Nothing; }

void raise_pending() {
    switch (engine().pending) {
        case Pending::Exception: throw Thrown();
        case Pending::Fatal: throw Fatal();
        default: throw Exit();
    }
}

Ref<Object> take_exception() {
    if (engine().pending != Pending::Exception) return nullptr;
    engine().pending = Pending::Nothing;
    return std::move(engine().exception);
}

void check_native_stack() {
    Engine& vm = engine();
    if (__builtin_frame_address(0) >= vm.native_stack_limit) return;
    const ScopedValue unlimited(vm.native_stack_limit, nullptr);
    throw_error(
        "Maximum call stack size of {} bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. "
        "Infinite recursion?",
        vm.native_stack_size);
}

void detail::raise(std::string_view class_name, uint32_t argument, fmt::string_view format,
                   fmt::format_args arguments) {
    engine().speculation.decline_if_trying();
    // PHP stops at the first exception of an operation, which here may have been left pending.
    check_pending();
    const std::string prefix =
        argument ? describe_argument(*FrameWalk(engine().frame).frame()->function, argument) + " " : "";
    throw_object(make_exception(builtin_class(class_name), prefix + fmt::vformat(format, arguments)));
}

}  // namespace tusk
