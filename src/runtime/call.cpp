#include "runtime/call.h"

#include "runtime/arguments.h"
#include "runtime/engine.h"
#include "runtime/members.h"
#include "runtime/native.h"

namespace tusk {

Callable Callable::method(Object& object, Function& method) {
    return {&method, method.is(FunctionFlag::Static) ? nullptr : Ref<Object>(object), &object.cls(), nullptr};
}

Frame& push_boundary(size_t slots_above) {
    Engine& vm = engine();
    if (vm.pending != Pending::Nothing) [[unlikely]] {
        raise_pending();
    }
    vm.speculation.decline_if_trying();
    if (__builtin_frame_address(0) < vm.native_stack_limit) [[unlikely]] {
        check_native_stack();
    }
    // Most often the running frame is a builtin's.
    Frame& running = *vm.frame;
    const bool is_builtin = running.function && running.function->native;
    auto* boundary = reinterpret_cast<Frame*>(is_builtin ? running.past_arguments() : running.top());
    vm.reserve_stack(boundary->variables() + slots_above);
    boundary->become_boundary(boundary->variables());
    ++vm.reentries;
    boundary->pc = vm.boundary_pc;
    boundary->link_to(vm.frame);
    return *boundary;
}

Value run_on_boundary(Frame& frame) {
    Engine& vm = engine();
    Frame* boundary = frame.below();
    vm.services.interpret(frame);
    vm.frame = boundary->below();
    Value result = std::move(boundary->closure);
    if (vm.pending != Pending::Nothing) [[unlikely]] {
        raise_pending();
    }
    return result;
}

Value Callable::call_keeping_reference(std::span<const Value> arguments, const Array* named) const {
    Frame& boundary = push_boundary(Frame::kHeaderSlots + arguments.size());
    Frame& frame = *reinterpret_cast<Frame*>(boundary.variables());
    frame.link_to(&boundary);
    frame.function = function;
    frame.argument_count = static_cast<uint32_t>(arguments.size());
    frame.self.initialize(self ? Value(self) : Value::pointer(called_class));
    if (closure) frame.closure.initialize(closure);
    for (size_t i = 0; i < arguments.size(); ++i) {
        const bool drops_reference = arguments[i].is_reference() && !function->takes_by_reference(i);
        frame.variables()[i].initialize(drops_reference ? arguments[i].deref() : arguments[i]);
    }
    if (named) [[unlikely]] {
        try {
            bind_packed_arguments(frame, *named);
        } catch (const Unwind&) {
            pop_frame(frame, frame.variables() + frame.argument_count);
            engine().frame = boundary.below();
            throw;
        }
    }
    return run_on_boundary(frame);
}

[[gnu::flatten]] Value Callable::call(std::span<const Value> arguments, const Array* named) const {
    Value result = call_keeping_reference(arguments, named);
    if (result.is_reference()) [[unlikely]] {
        return result.deref();
    }
    return result;
}

Value call_method(Object& object, Function& method, std::span<const Value> arguments) {
    return Callable::method(object, method).call(arguments);
}

Value call_method(Object& object, std::string_view name, std::initializer_list<Value> arguments) {
    Function* method = object.cls().find_method(name);
    if (!method && object.cls().magic.call) method = &trampoline_for(object.cls(), name, false);
    if (!method) throw_error("Call to undefined method {}::{}()", object.cls().display_name(), name);
    return call_method(object, *method, arguments);
}

Callable native::callable(Frame& frame, uint32_t index) {
    const Value& argument = value(frame, index);
    const bool is_nullable = frame.function->parameters[index].type.allows(Type::Null);
    if (argument.is_null() && is_nullable) return {};
    std::string error;
    Callable callable = Callable::resolve(argument, &error);
    if (!callable)
        throw_argument_type_error(index + 1, "must be a valid callback{}, {}", is_nullable ? " or null" : "", error);
    return callable;
}

}  // namespace tusk
