#include "vm/fiber.h"

#include "ext/core/fiber.stub.h"
#include "ext/core/forwarding.h"
#include "runtime/embedding.h"

namespace tusk::ext {
namespace {

using vm::Fiber;
using State = Fiber::State;

[[noreturn]] void refuse(std::string_view message) { throw_exception("FiberError", "{}", message); }

void require_suspended(const Fiber& fiber) {
    if (fiber.state() != State::Suspended) refuse("Cannot resume a fiber that is not suspended");
}

}  // namespace

static void Fiber___construct(Fiber& self, const Callable& callback) {
    if (self.callback || self.state() != State::Fresh) refuse("Cannot call constructor twice");
    self.callback = callback;
    self.callback_value = current_frame().variables()[0];
}

static Value Fiber_start(Fiber& self, std::span<Value> arguments) {
    if (self.state() != State::Fresh || !self.callback) refuse("Cannot start a fiber that has already been started");
    return self.start(arguments, named_arguments());
}

static Value Fiber_resume(Fiber& self, const Value& value) {
    require_suspended(self);
    return self.resume(value);
}

static Value Fiber_throw(Fiber& self, Object& exception) {
    require_suspended(self);
    return self.throw_into(exception);
}

static bool Fiber_isStarted(Fiber& self) { return self.state() != State::Fresh; }
static bool Fiber_isSuspended(Fiber& self) { return self.state() == State::Suspended; }
static bool Fiber_isRunning(Fiber& self) { return self.state() == State::Running; }
static bool Fiber_isTerminated(Fiber& self) { return self.is_finished(); }

static Value Fiber_getReturn(Fiber& self) {
    switch (self.state()) {
        case State::Returned: return self.result();
        case State::Fresh: refuse("Cannot get fiber return value: The fiber has not been started");
        case State::Threw: refuse("Cannot get fiber return value: The fiber threw an exception");
        case State::Died: refuse("Cannot get fiber return value: The fiber exited with a fatal error");
        default: refuse("Cannot get fiber return value: The fiber has not returned");
    }
}

static Value Fiber_getCurrent(Class&) {
    const Fiber* fiber = Fiber::current();
    return fiber ? Value(*fiber) : Value();
}

static Value Fiber_suspend(Class&, const Value& value) {
    const Fiber* fiber = Fiber::current();
    if (!fiber) refuse("Cannot suspend outside of a fiber");
    if (fiber->is_abandoned()) refuse("Cannot suspend in a force-closed fiber");
    if (state<Embedding>().calling_stack == engine().stack) refuse("Cannot suspend inside a function of the host");
    return Fiber::suspend(value);
}

static void FiberError___construct(Object&) {
    throw_error("The \"FiberError\" class is reserved for internal use and cannot be manually instantiated");
}

}  // namespace tusk::ext
