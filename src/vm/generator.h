// Generators. A suspended one keeps a copy of its frame; resuming moves that back to the top of the VM stack, so a
// `foreach` over a generator is a plain call and return.
//
// `yield from` links generators into a chain. The one that was asked for a value is the root, and resuming it runs the
// innermost, the leaf, directly.
#pragma once

#include "runtime/cell.h"
#include "runtime/engine.h"

namespace tusk::vm {

class Step;

class Generator : public NativeObject {
public:
    /// Null unless `frame` is that of a generator that has been created.
    static Generator* running_in(Frame& frame);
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
    Generator& leaf() { return inner_ ? find_leaf() : *this; }
    /// The generators after this one in the chain, outermost first, as of the last `leaf()`.
    std::span<const Ref<Generator>> path() const { return path_; }

    /// Puts the leaf's frame above `resumer` and gives the instruction to go on with: the resumer's next if there is
    /// nothing to run. `is_past_first` is false for the run up to the first `yield`.
    Cell* resume(Frame& resumer, bool is_past_first, Value sent = {});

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
    Cell* yield(Frame& frame, Value value, Value key, size_t live_slots);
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
    enum class State : uint8_t { Fresh, Suspended, Running, Finished };

    Generator& find_leaf();
    void save(Frame& frame, size_t live_slots);
    Frame& restore(Frame& resumer, Generator& root);
    Cell* suspend(Frame& frame, size_t live_slots);
    Generator& close(Frame& frame);
    Cell* delegate_to(Step& step, Generator& inner, size_t live_slots);
    bool step_source();
    void run_natively(bool is_past_first, Value sent, Ref<Object> exception);

    State state_ = State::Finished;
    bool is_past_first_ = false;
    bool is_abandoned_ = false;
    uint32_t live_slots_ = 0;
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
