// Fibers. Each has a VM stack and a native stack of its own, so it can suspend from inside any builtin.
//
// Control always goes back to whoever resumed a fiber. So one function, `enter`, does all the bookkeeping: it trades
// the engine's stack-bound state for the fiber's, jumps, and trades back. An exception crosses by staying pending.
#pragma once

#include "runtime/engine.h"
#include "vm/fiber_stacks.h"

namespace boost::context::detail {
struct transfer_t;
}

namespace tusk::vm {

class Fiber : public NativeObject {
public:
    /// A fiber that has resumed another is still Running.
    enum class State : uint8_t { Fresh, Running, Suspended, Returned, Threw, Died };

    /// Null in the main script.
    static Fiber* current();
    /// Hands `value` to the resumer of the current fiber, and gives what the next one sends.
    static Value suspend(Value value);

    ~Fiber() override;

    State state() const { return state_; }
    bool is_finished() const { return state_ >= State::Returned; }
    bool is_abandoned() const { return is_abandoned_; }
    /// Once it has returned.
    const Value& result() const { return result_; }
    /// The innermost frame of a running or suspended fiber.
    Frame& innermost_frame() const;

    // Each runs the fiber until it suspends or ends, and gives the value that it suspended with.
    Value start(std::span<const Value> arguments, const Array* named);
    Value resume(Value value);
    Value throw_into(Ref<Object> exception);

    void trace(Tracer& tracer) const override;
    bool needs_finalizing() const override { return state_ == State::Suspended; }
    /// Unwinds the fiber, running its `finally` blocks.
    void finalize() override;

    Callable callback;
    /// The callback as it was given.
    Value callback_value;

private:
    /// The C++ runtime's record of exceptions in flight, as the Itanium ABI lays it out.
    struct CxxExceptions {
        void* caught = nullptr;
        unsigned uncaught = 0;
    };
    /// What belongs to a stack: the fiber's own while it is suspended, and its resumer's while it runs.
    struct Context {
        Frame* frame = nullptr;
        VmStack* stack = nullptr;
        const void* native_stack_limit = nullptr;
        size_t native_stack_size = 0;
        int64_t error_reporting = 0;
        std::string_view warnings_throw;
        uint32_t release_depth = 0;
        std::vector<Collectable*> postponed_releases;
        CxxExceptions exceptions;

        void trade_with(Engine& vm);
    };

    [[noreturn]] static void run(boost::context::detail::transfer_t transfer) noexcept;
    void call_callback() noexcept;
    void enter() noexcept;
    void leave() noexcept;

    State state_ = State::Fresh;
    bool is_abandoned_ = false;
    std::unique_ptr<FiberStacks> stacks_;
    Context other_;
    /// Where the other side, the fiber or its resumer, goes on.
    void* continuation_ = nullptr;
    Fiber* resumer_ = nullptr;
    std::span<const Value> arguments_;
    const Array* named_arguments_ = nullptr;
    /// The value on its way in or out.
    Value message_;
    Value result_;
#ifdef TUSK_SANITIZE
    const void* resumer_stack_ = nullptr;
    size_t resumer_stack_size_ = 0;
#endif
};

}  // namespace tusk::vm
