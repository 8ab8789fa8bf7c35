// Generators. A suspended one keeps a copy of its frame; resuming moves that back to the top of the VM stack, so a
// `foreach` over a generator is a plain call and return.
//
// `yield from` links generators into a chain. The one that was asked for a value is the root, and resuming it runs the
// innermost, the leaf, directly.
#pragma once

#include "runtime/cell.h"
#include "runtime/engine.h"

namespace tusk {
struct FieldOffsets;
}

namespace tusk::vm {

class Step;

class Generator : public NativeObject {
public:
    /// Null unless `frame` is that of a generator that has been created.
    static Generator* running_in(Frame& frame);
    static std::vector<Frame*> delegating_frames(Frame& frame);
    static Generator* cast(const Value& value);
    /// Takes over the frame of a call to a generator function, and pops it.
    static Ref<Generator> create(Frame& frame);

    ~Generator() override;

    bool is_fresh() const { return state_ == State::Fresh; }
    bool is_finished() const { return state_ == State::Finished; }
    bool is_running() const { return state_ == State::Running; }
    Function& function() const { return *function_; }
    /// The suspended frame, or the one on the stack; null once finished.
    Frame* frame() const { return is_finished() ? nullptr : frame_; }
    /// The innermost unfinished generator of the chain that starts here.
    Generator& leaf() {
        if (!inner_) return *this;
        return !path_.empty() && path_.back()->is_plainly_suspended_ ? *path_.back() : find_leaf();
    }
    /// The generators after this one in the chain, outermost first, as of the last `leaf()`.
    std::span<const Ref<Generator>> path() const { return path_; }

    /// Puts the leaf's frame above `resumer` and gives the instruction to go on with: the resumer's next if there is
    /// nothing to run. `is_past_first` is false for the run up to the first `yield`.
    Cell* resume(Frame& resumer, bool is_past_first, Value sent = {});

    /// The same in line, for a leaf that waits at a `yield`, with its frame going to `place`. Null if it cannot.
    [[gnu::always_inline]] Cell* try_resume(Frame& resumer, Frame& place, Value& sent, Engine& vm) {
        Generator& target = is_plainly_suspended_ || path_.empty() ? *this : *path_.back();
        if (!target.is_plainly_suspended_ || place.variables() + target.frame_slots_ > vm.stack_limit) return nullptr;
        Cell* pc = target.pc_;
        const size_t destination = static_cast<size_t>(pc->a) / sizeof(Value);
        if (destination && destination < target.live_slots_ && target.saved_->slots()[destination].is_counted())
            return nullptr;
        is_past_first_ = true;
        target.move_to_stack(place, resumer, *this, vm);
        if (destination) place.slots()[destination].initialize(std::move(sent));
        return pc + 1;
    }

    // The methods of the PHP class, for native code.
    void start();
    void rewind();
    void advance(Value sent = {});
    void throw_into(Ref<Object> exception);
    /// A reference if it yields references.
    const Value& current() { return leaf().current_; }
    const Value& key() { return leaf().key_; }
    /// Undefined unless it has returned.
    const Value& result() const { return result_; }

    // For the instructions, on the running generator. Each gives the instruction to go on with.
    /// `is_plain` if the function has no Scope, so that `try_resume` may be used.
    [[gnu::always_inline]] Cell* yield(Frame& frame, size_t live_slots, bool is_plain, Engine& vm) {
        is_plainly_suspended_ = is_plain;
        return save(frame, live_slots, vm);
    }
    /// An undefined key stands for the next integer.
    [[gnu::always_inline]] void set_current(Value value, Value key) {
        const int64_t index = key.is_undefined() ? next_key_ : key.as_int();
        if ((key.is_undefined() || key.is_int()) && index >= next_key_) next_key_ = index + (index < INT64_MAX);
        current_ = std::move(value);
        key_ = key.is_undefined() ? Value(index) : std::move(key);
    }
    Cell* yield_from(Step& step);
    Cell* finish(Frame& frame, Value result);
    /// What is pending leaves the frame. In a chain it goes on in the generator before this one.
    void abort(Frame& frame);
    bool is_abandoned() const { return is_abandoned_; }

    void trace(Tracer& tracer) const override;
    bool needs_finalizing() const override;
    void finalize() override;
    std::string construction_error() const override;
    Ref<Iteration> iterate(bool by_reference) override;

private:
    friend struct tusk::FieldOffsets;

    enum class State : uint8_t { Fresh, Suspended, Running, Finished };

    Generator& find_leaf();
    /// The first slot and the pc's are no values, and stay behind.
    template <bool kLeavesStack>
    [[gnu::always_inline]] static void move_slots(Frame& to, Frame& from, size_t count) {
        const auto move = [](Value& target, Value& source) {
            target.initialize(Value::from_bits(source.payload(), source.tag()));
            if (kLeavesStack) source.forget();
        };
        move(to.self, from.self);
        move(to.closure, from.closure);
        move(to.extras, from.extras);
        if (__builtin_constant_p(count)) {
#pragma clang loop unroll(full)
            for (size_t i = Frame::kHeaderSlots; i != count; ++i) move(to.slots()[i], from.slots()[i]);
            return;
        }
#pragma clang loop unroll(disable) vectorize(disable)
        for (size_t i = Frame::kHeaderSlots; i != count; ++i) move(to.slots()[i], from.slots()[i]);
    }

    /// Gives the instruction of the resumer to go on with.
    [[gnu::always_inline]] Cell* save(Frame& frame, size_t live_slots, Engine& vm) {
        Frame* resumer = vm.frame = frame.below();
        pc_ = saved_->pc = frame.pc;
        move_slots<true>(*saved_, frame, live_slots);
        live_slots_ = static_cast<uint32_t>(live_slots);
        frame_ = saved_;
        state_ = State::Suspended;
        return resumer->pc + 1;
    }

    [[gnu::always_inline]] void move_to_stack(Frame& place, Frame& resumer, Generator& root, Engine& vm) {
        place.function = function_;
        place.argument_count = saved_->argument_count;
        place.pc = pc_;
        place.link_to(&resumer);
        move_slots<false>(place, *saved_, live_slots_);
        vm.frame = frame_ = &place;
        state_ = State::Running;
        is_plainly_suspended_ = false;
        root_ = &root;
    }

    Frame& restore(Frame& resumer, Generator& root);
    Cell* suspend(Frame& frame, size_t live_slots);
    Generator& close(Frame& frame);
    Cell* delegate_to(Step& step, Generator& inner, size_t live_slots);
    bool step_source();
    void run_natively(bool is_past_first, Value sent, Ref<Object> exception);

    State state_ = State::Finished;
    bool is_past_first_ = false;
    bool is_abandoned_ = false;
    bool is_plainly_suspended_ = false;
    uint32_t live_slots_ = 0;
    uint32_t frame_slots_ = 0;
    Cell* pc_ = nullptr;
    Function* function_ = nullptr;
    Frame* frame_ = nullptr;
    Frame* saved_ = nullptr;
    /// While running: whose chain is being resumed.
    Generator* root_ = nullptr;
    Value current_;
    Value key_;
    Value result_ = Value::undefined();
    int64_t next_key_ = 0;

    /// What `yield from` is going through: a generator, or else an array with a position, or an Iteration.
    Ref<Generator> inner_;
    Value source_;
    uint32_t source_position_ = 0;
    std::vector<Ref<Generator>> path_;
};

class GeneratorIteration : public Iteration {
public:
    explicit GeneratorIteration(Generator& generator) : generator_(generator) { is_over_generator = true; }

    Generator& generator() const { return *generator_; }

    void rewind() override { generator_->rewind(); }
    bool valid() override {
        generator_->start();
        return !generator_->is_finished();
    }
    Value current() override { return generator_->current(); }
    Value key() override { return generator_->key(); }
    void next() override { generator_->advance(); }
    void trace(Tracer& tracer) const override { tracer(generator_); }

private:
    Ref<Generator> generator_;
};

}  // namespace tusk::vm
