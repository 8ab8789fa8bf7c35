#include "vm/fiber.h"

#include <cxxabi.h>

#include <boost/context/detail/fcontext.hpp>

#include "base/scoped_value.h"
#include "runtime/destructor_runner.h"
#include "vm/request.h"

#ifdef TUSK_SANITIZE
#include <sanitizer/common_interface_defs.h>
#endif

namespace tusk::vm {
namespace {

namespace fcontext = boost::context::detail;

struct Fibers : ExtensionState {
    Fiber* current = nullptr;
    /// The fiber that runs destructors for the cycle collector, and the objects that it has yet to see.
    const Fiber* destructing = nullptr;
    std::span<const Ref<Object>> doomed;
};

Value destruct_doomed(Frame&) {
    auto& fibers = state<Fibers>();
    while (fibers.destructing == fibers.current && !fibers.doomed.empty()) {
        const Ref<Object> object = fibers.doomed.front();
        fibers.doomed = fibers.doomed.subspan(1);
        if (object->needs_destructor()) object->run_destructor();
    }
    return {};
}

struct DestructingFunction : LastingState {
    DestructingFunction() {
        function.name = &intern("gc_destructor_fiber");
        function.native = destruct_doomed;
        function.flags = FunctionFlag::Builtin;
    }

    Function& function = Function::make();
};

/// A destructor that suspends must not take the collector with it, so it gets a fiber of its own to suspend.
std::span<const Ref<Object>> destruct_in_fibers(std::span<const Ref<Object>> objects) {
    auto& fibers = state<Fibers>();
    if (!fibers.current) return objects;
    fibers.doomed = objects;
    try {
        while (!fibers.doomed.empty()) {
            const Ref<Fiber> fiber = make_native<Fiber>(builtin_class("Fiber"));
            fiber->callback.function = &state<DestructingFunction>().function;
            const ScopedValue destructing(fibers.destructing, fiber.get());
            fiber->start({}, nullptr);
        }
    } catch (const Unwind&) {  // NOLINT(bugprone-empty-catch): it stays pending
    }
    return std::exchange(fibers.doomed, {});
}

/// A fiber does not inherit an `@` from the code that starts it.
int64_t configured_error_reporting() {
    return ini().get("error_reporting") ? ini().get_int("error_reporting") : ErrorState::kAll;
}

}  // namespace

void Fiber::Context::trade_with(Engine& vm) {
    std::swap(frame, vm.frame);
    std::swap(stack, vm.stack);
    vm.stack_limit = vm.stack->limit();
    std::swap(native_stack_limit, vm.native_stack_limit);
    std::swap(native_stack_size, vm.native_stack_size);
    std::swap(error_reporting, vm.errors.reporting);
    std::swap(warnings_throw, vm.errors.warnings_throw);
    std::swap(release_depth, vm.release_depth);
    postponed_releases.swap(vm.postponed_releases);
    std::swap(exceptions, *reinterpret_cast<CxxExceptions*>(abi::__cxa_get_globals()));
}

Fiber* Fiber::current() { return tusk::state<Fibers>().current; }

// Only after a fatal error is a fiber still suspended here. Its native frames must go, without running PHP code.
Fiber::~Fiber() {
    if (state_ != State::Suspended) return;
    const ScopedValue dying(engine().pending, Pending::Fatal);
    enter();
}

Frame& Fiber::innermost_frame() const {
    if (state_ == State::Suspended) return *other_.frame;
    Frame* frame = engine().frame;
    for (const Fiber* fiber = current(); fiber != this; fiber = fiber->resumer_) frame = fiber->other_.frame;
    return *frame;
}

void Fiber::enter() noexcept {
    Engine& vm = engine();
    auto& fibers = tusk::state<Fibers>();
    resumer_ = std::exchange(fibers.current, this);
    vm.fiber_resumers.push_back(vm.frame);
    ++vm.reentries;
    other_.trade_with(vm);
    if (std::exchange(state_, State::Running) == State::Fresh) {
        set_native_stack(vm, stacks_->native_bottom(), stacks_->native_size());
    }
#ifdef TUSK_SANITIZE
    void* fake_stack = nullptr;
    __sanitizer_start_switch_fiber(&fake_stack, stacks_->native_bottom(), stacks_->native_size());
#endif
    continuation_ = fcontext::jump_fcontext(continuation_, this).fctx;
#ifdef TUSK_SANITIZE
    __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
#endif
    other_.trade_with(vm);
    vm.fiber_resumers.pop_back();
    fibers.current = resumer_;
    if (is_finished()) FiberStacks::recycle(std::move(stacks_));
}

void Fiber::leave() noexcept {
#ifdef TUSK_SANITIZE
    void* fake_stack = nullptr;
    __sanitizer_start_switch_fiber(is_finished() ? nullptr : &fake_stack, resumer_stack_, resumer_stack_size_);
#endif
    continuation_ = fcontext::jump_fcontext(continuation_, nullptr).fctx;
#ifdef TUSK_SANITIZE
    __sanitizer_finish_switch_fiber(fake_stack, &resumer_stack_, &resumer_stack_size_);
#endif
}

void Fiber::run(fcontext::transfer_t transfer) noexcept {
    Fiber& fiber = *static_cast<Fiber*>(transfer.data);
#ifdef TUSK_SANITIZE
    __sanitizer_finish_switch_fiber(nullptr, &fiber.resumer_stack_, &fiber.resumer_stack_size_);
#endif
    fiber.continuation_ = transfer.fctx;
    fiber.call_callback();
    fiber.leave();
    __builtin_unreachable();
}

void Fiber::call_callback() noexcept {
    Engine& vm = engine();
    try {
        result_ = callback.call(arguments_, named_arguments_);
    } catch (const Unwind&) {  // NOLINT(bugprone-empty-catch): it stays pending
    } catch (const std::bad_alloc&) {
        report_without_ending(Severity::Error, "Out of memory", current_location());
        vm.pending = Pending::Fatal;
    }
    if (vm.pending == Pending::Abandonment) vm.pending = Pending::Nothing;
    callback = {};
    callback_value = {};
    state_ = vm.pending == Pending::Nothing ? State::Returned
             : vm.pending == Pending::Fatal ? State::Died
                                            : State::Threw;
}

Value Fiber::start(std::span<const Value> arguments, const Array* named) {
    check_pending();
    tusk::state<DestructorRunner>().run_elsewhere = destruct_in_fibers;
    stacks_ = FiberStacks::acquire();
    other_.stack = &stacks_->frames();
    other_.frame = reinterpret_cast<Frame*>(other_.stack->bottom());  // zeroed: a boundary without a caller
    other_.error_reporting = configured_error_reporting();
    continuation_ =
        fcontext::make_fcontext(stacks_->native_bottom() + stacks_->native_size(), stacks_->native_size(), run);
    arguments_ = arguments;
    named_arguments_ = named;
    return resume({});
}

Value Fiber::resume(Value value) {
    const Ref<Fiber> held = *this;
    message_ = std::move(value);
    enter();
    check_pending();
    return std::exchange(message_, Value());
}

Value Fiber::throw_into(Ref<Object> exception) {
    set_pending(std::move(exception));
    return resume({});
}

Value Fiber::suspend(Value value) {
    check_pending();
    Fiber& fiber = *current();
    fiber.message_ = std::move(value);
    fiber.state_ = State::Suspended;
    fiber.leave();
    check_pending();
    return std::exchange(fiber.message_, Value());
}

void Fiber::finalize() {
    is_abandoned_ = true;
    engine().pending = Pending::Abandonment;
    resume({});
}

void Fiber::trace(Tracer& tracer) const {
    callback.trace(tracer);
    for (const Value* value : {&callback_value, &message_, &result_}) tracer(*value);
    // What the stack holds may only become garbage if the fiber will be unwound before that is freed.
    if (!needs_destructor()) return;
    for (const Value& slot : std::span(other_.stack->bottom(), other_.frame->top())) {
        if (slot.is_counted()) tracer(slot);
    }
}

}  // namespace tusk::vm
