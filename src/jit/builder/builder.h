// Builds the graph of a function in one forward pass over its bytecode, trusting the feedback and guarding that trust.
//
// Each `build_` function for an instruction keeps three rules:
//   - It may give up by returning false, and the interpreter's generic function is then called for the instruction.
//   - All its guards, and giving up, come before it changes anything that a program can see, since the interpreter
//     does the whole instruction again.
//   - It only queues releases. They run last, and if one meets a destructor, the interpreter takes over after it.
//
// So PHP code runs only in calls. Before one, the frames are written out; after it, only types and constants are known.
#pragma once

#include <unordered_map>

#include "jit/builder/request.h"
#include "jit/builder/state.h"
#include "jit/offsets.h"
#include "jit/runtime/helpers.h"
#include "jit/runtime/lookups.h"

namespace tusk::jit {

/// The outermost function, or one that is being inlined.
struct Activation {
    Activation(Profile& of, Activation* called_by, uint32_t first_slot, uint32_t arguments);

    uint32_t variable(uint32_t index) const { return base + Frame::kHeaderSlots + index; }
    uint32_t first_temporary() const { return variable(static_cast<uint32_t>(body.variables.size())); }
    uint32_t self() const { return base + offsetof(Frame, self) / sizeof(Value); }
    uint32_t closure() const { return base + offsetof(Frame, closure) / sizeof(Value); }
    uint32_t extras() const { return base + offsetof(Frame, extras) / sizeof(Value); }
    uint32_t top() const { return base + body.frame_slots; }
    /// Other code can reach its variables by name.
    bool is_open() const { return body.scope_variable != Body::kNone; }

    const Profile& profile;
    Function& function;
    const Body& body;
    const FunctionFeedback& feedback;
    const Flow& flow;
    Activation* caller;
    uint32_t base;
    uint32_t argument_count;
    uint32_t depth;
    /// The same each time that this call is built.
    uint64_t identity;
    /// Turns the count of an instruction into how often it runs for one run of the code.
    float scale = 1;
    uint32_t position = 0;
    std::vector<Edge> pending;
    std::vector<Edge> returns;
};

/// An operand and its feedback.
struct Use {
    Operand operand;
    const Observed& seen;
};

/// A variable in the frame, or else a value in memory.
struct Place {
    Node* address;
    Area area;
    uint32_t slot = 0;
    /// The reference that it is in.
    Node* reference = nullptr;
    /// It is in `area` or in a reference, as the case may be.
    bool is_either = false;
};

/// A value in memory that is about to be replaced.
struct Target {
    Node* address;
    Area area;
    Known old;
    /// As for a Place.
    bool is_either = false;
};

/// The first `count` keys of an immortal table, or none.
struct KnownKeys {
    /// `count` or more if it is not among them.
    uint32_t position_of(const String& name) const { return table ? table->find(name) : KeyTable::kAbsent; }

    KeyTable* table;
    uint32_t count;
};

/// A call of `array_map`, `array_filter` or `usort`.
struct CallbackLoop {
    enum class Kind : uint8_t { Map, Filter, Sort };

    Function& callback;
    Known array;
    Known closure;
    /// Holds what is being made. The callback's frame follows it.
    uint32_t result_slot;
    Kind kind;
};

/// Where exits lead from inside a CallbackLoop.
struct Restart {
    const Activation* caller;
    uint32_t first_abandoned_slot;
    /// Something has been built that cannot be done again.
    bool is_impossible = false;
};

/// What the outcome of a test says about a value.
struct Refinement {
    Known value;
    Types if_true = kAnything;
    Types if_false = kAnything;
    const Class* class_if_true = nullptr;
};

class Builder : private GraphWriter {
public:
    Builder(Graph& graph, KnownNodes& known, const Request& request);

    /// False if the graph would be too large.
    bool build();

private:
    using Operands = std::initializer_list<Operand>;

    const Instruction& ins() const { return here_->body.code[here_->position]; }
    const Feedback& site() const { return here_->feedback.sites[here_->position]; }
    Use b() const { return {ins().b, site().b}; }
    Use c() const { return {ins().c, site().c}; }
    Use d() const { return {ins().d, site().d}; }
    const Value& literal(Operand operand) const { return here_->body.constants[operand.index]; }
    uint32_t index_of(Operand operand) const { return here_->base + here_->body.slot_of(operand); }
    Slot& slot(uint32_t index) { return state_.slots[index]; }
    Node* slot_address(uint32_t index) { return add(frame(), index * int64_t{sizeof(Value)}); }
    Cell* cell_at(uint32_t position) const { return here_->function.entry + position; }
    Class* scope() const { return here_->function.scope; }

    // instructions.cpp
    void start_at_entry();
    void start_at_checkpoint();
    void build_range(uint32_t first, uint32_t last, const Flow::Loop* current = nullptr);
    void build_instruction();
    void build_by_cases();
    std::optional<std::pair<uint32_t, Types>> case_to_split();
    bool build_specialised();
    void build_generic();
    void forget_operands();
    bool build_finally();

    // paths.cpp
    bool is_live() const { return block_ != nowhere_; }
    bool is_unreached(uint32_t position) const;
    void start_block(Block& block);
    void end_block(Opcode op, std::initializer_list<Node*> inputs = {});
    void jump_to(Block& target);
    /// Goes on where the test is false, and gives the other path.
    Edge fork(Test test);
    Edge suspend();
    void resume(Edge edge);
    void swap_with(Edge& edge);
    /// Ends the instruction on this path.
    void finish(uint32_t next);
    void go_to(uint32_t target);
    /// Joins the paths that wait for a position. False if there are none.
    bool arrive(uint32_t position);
    void abandon_pending(uint32_t first, uint32_t last, uint32_t except = Instruction::kNoTarget);
    void drop_dead_variables(uint32_t position);

    // merging.cpp
    bool merge(std::span<Edge> edges);
    bool allocate_differing(std::span<Edge> edges);
    bool own_differing(std::span<Edge> edges);
    Slot merge_slot(std::span<Edge> edges, uint32_t index, Block& target);
    Known from_summary(const Summary& summary);
    Node* phi_input(const Known& value, Types merged);
    Node* make_phi(Block& block, std::span<Node* const> inputs);

    // loops.cpp
    void build_loop(const Flow::Loop& loop);
    void build_round(const Flow::Loop& loop);
    bool try_peeling(const Flow::Loop& loop, LoopPlan& plan);
    bool try_loop(const Flow::Loop& loop, LoopPlan& plan);
    bool widen(LoopPlan& plan, const State& header, const Versions& versions);
    bool try_or_undo(const std::function<bool()>& attempt);

    // exits.cpp
    const Snapshot& snapshot(ExitReason reason, uint32_t next);
    void require(Test test, ExitReason reason = ExitReason::Guard);
    /// For a helper that gives null if it declines, and has had its effect if it does not.
    void require_result(Node* result);
    void exit(ExitReason reason);
    void check_deferred(uint32_t next);
    void check_collector();
    void check_stack();
    void check_interrupt();
    void count_tick();
    /// Whether there is time for what takes long to build.
    bool is_thorough();

    // frames.cpp
    Known view(uint32_t index);
    void put(uint32_t index, const Known& value);
    Known remove(uint32_t index);
    /// The frame has something that only the interpreter has seen.
    void forget(uint32_t index, Types types = kAnything);
    void store_slot(uint32_t index);
    void write_frames(Cell* pc);
    /// After a call, in which the slots from `first_unused` on were used up.
    void forget_all(uint32_t first_unused);
    void leave_unless_done(Node* status);

    // ownership.cpp
    template <class Predicate>
    Known* find_holder(Predicate predicate);
    template <class Predicate>
    void own_all(Predicate predicate);
    void own_everything();
    Known borrow(Known value, const Anchor* anchor = nullptr);
    const Anchor* anchor_in(const Known& container, Area area);
    void retain(Known& value);
    void own_slot(uint32_t index);
    /// For a value that leaves the frames: gives it with a count and memory.
    Known escape(Known value);
    void protect_dependants(Node* owner);
    void protect_area(Area area, const Node* except = nullptr);
    void note_root(const Known& value);
    void release(const Known& value, bool is_temporary = false);
    void emit_releases();
    void emit_release(const Known& value, bool is_temporary);
    bool try_transfer(const Known& value, bool is_temporary);

    // allocation.cpp
    Known make_unallocated(Unallocated<Node*> shape, std::vector<Known> fields);
    UnallocatedValue& unallocated(const Node* node);
    bool contains(const Known& outer, const Node* inner);
    Node* allocate(Node* node);
    Node* allocate_block(size_t size);
    void initialize(Node* block, int64_t offset, const Known& value, Area area);
    void drop_unallocated(Node* node);
    Node* take_id();
    bool build_new();
    bool build_array_literal();

    // values.cpp
    Node* tag_of(Type type) { return constant(Value::tag_of(type)); }
    Known make(Type type, Node* payload);
    Known make(const Value& value);
    Known make_bool(const Test& test);
    Known make_unknown(Node* payload, Node* tag, Types types);
    Node* word_of(const Known& value) { return word(value.payload); }
    Node* float_of(const Known& number);
    Test has_type(const Known& value, Types types);
    void restrict(Known& value, Types types);
    void refine(const Known& value, Types types, const Class* cls = nullptr, bool is_exact = false);
    void narrow(Known& value, Types types);
    void narrow_slot(uint32_t index, Types types);
    /// The types that the operand is likely to have.
    Types likely(Use use);
    bool is_behind_reference(Use use);
    /// The operand's value, guarded to have one of `types`. The first leaves an unallocated one so.
    Known peek(Use use, Types types);
    Known read(Use use, Types types);
    /// Consumes a temporary, and otherwise borrows what `read` gave.
    Known take(Operand operand, const Known& value);
    void consume(Operands operands);
    bool prepare_assignment(Use variable);
    void assign(Operand destination, const Known& value);
    void give(Known value);
    Node* in_scratch(size_t index) { return address(scratch_.values() + index); }
    void pass_in_scratch(size_t index, const Known& value);
    Known result_in_scratch(Node* status, Types types);

    // cells.cpp
    Known load_cell(Node* address, Area area, Types possible, Types wanted);
    /// Borrows an element or property, looking through a reference.
    Known read_cell(Node* address, const Anchor* anchor, const Observed& seen, Types possible, Types wanted);
    Known null_if_undefined(Known value);
    std::optional<Place> place_at(Node* address, Area area, const Observed& seen);
    std::optional<Place> place_of(Use use);
    /// The same for the container of a write, which may be in a reference only at times.
    Place container_at(Node* address, Area area, const Observed& seen);
    std::optional<Place> container_of(Use use);
    Known load_from(const Place& place, Types wanted);
    bool require_untyped(const Place& place, const Observed& seen);
    std::optional<Target> target_at(Node* address, Area area, const Observed& seen, Types possible);
    void clobber_either(Area area);
    void overwrite(const Target& target, Known value);
    void store_cell(Node* address, Area area, const Known& value);
    void replace(const Place& place, const Known& value);

    // classes.cpp
    Node* class_of(const Known& object);
    Node* class_or(const Known& value, const Class& otherwise);
    Known this_value();
    Node* called_class();
    const Class* named_class(Operand operand);
    bool build_fetch_class();
    void require_class(Known& object, const Class& cls);
    Node* look_up(Node* cls, const Lookup& lookup);
    /// What a lookup gives for the classes in the feedback; null if it does not cover them.
    Node* dispatch(Node* cls, const Lookup& lookup, Known* object = nullptr);
    Test is_instance(Known& value, const Class& cls);
    bool conform(Known& value, const TypeDecl& type, const Observed& seen, const Class* scope);
    bool conform_object(Known& value, const TypeDecl& type, const Observed& seen, const Class* scope);
    void note_declared_class(Known& value, const TypeDecl& type, const Class* scope);

    // names.cpp
    void require_same(const void* field, const void* expected);
    void require_defined(Node* cell, Area area);
    /// Whether what it has been evaluated to lasts as long as the code.
    bool is_fixed(const Initializer& initializer) const { return !serves_many_ || !initializer.code; }
    /// Borrows a constant or a default that is not fixed.
    Known evaluated_value(Node* cell, Types likely);
    Function* named_function(Operand operand);
    const Class* class_called(const String& name);
    bool build_constant();
    bool has_default(const Parameter& parameter) const;
    Known default_of(const Parameter& parameter);
    bool bind_variable_to(Node* cell, const Anchor* anchor);
    bool build_get_global();
    bool build_bind_global();
    bool build_bind_static();

    // variables.cpp
    bool build_move();
    bool build_assign();
    /// Makes a value in memory a reference unless it is one, and owns that. `object` is given for a property.
    Known share(Node* address, Area area, Node* object);
    bool build_share(Use source);
    bool build_rebinding();
    bool build_this();

    // arithmetic.cpp
    bool build_binary();
    Known compute(BinaryOperator op, Known left, Known right, Types results);
    Known compute_integers(BinaryOperator op, Node* left, Node* right, Types results);
    Known compute_floats(BinaryOperator op, const Known& left, const Known& right);
    Known compute_numbers(BinaryOperator op, const Known& left, const Known& right);
    Node* without_overflow(Opcode op, Node* left, Node* right);
    bool build_update(const Place& place, const Observed& seen, Types allowed, Operands consumed);
    bool build_update_variable();
    bool build_bit_not();
    bool build_cast();

    // strings.cpp
    Node* size_of_string(const Known& string);
    Node* first_byte(const Known& string);
    Known character(Node* byte);
    Test same_text(const Known& left, const Known& right);
    Node* order_of_texts(const Known& left, const Known& right);
    bool build_concat();
    bool build_append(const Place& place, Use piece, Operands consumed);
    bool build_join();
    bool build_string_offset();

    // tests.cpp
    void answer(Test test, Operands consumed, Refinement refinement = {});
    Test truth_of(const Known& value);
    Test checked_answer(Node* answer);
    Test are_identical(const Known& left, const Known& right);
    std::optional<Test> compare(Op op, const Known& left, const Known& right);
    bool build_is_true();
    bool build_is_type(Types types);
    bool build_identical();
    bool build_comparison();
    bool build_spaceship();
    bool build_is_instance();
    bool build_is_instance_of_any();
    void answer_presence(const Known& found, Operands consumed);
    bool build_coalesce();
    bool build_switch();
    void branch_by_position(Node* position, std::span<const uint32_t> targets);

    // arrays.cpp
    Node* array_field(Node* array, Width width, int offset);
    std::optional<Known> read_key();
    Node* find_element(Node* array, const Known& key);
    Node* find_in_literal(Node* array, Node* key);
    std::optional<KnownKeys> keys_of(Node* array);
    void require_keys(Node* array, const KnownKeys& keys);
    Node* find_name(Node* array, const String& name);
    Node* add_name(Node* array, const String& name);
    Node* element_to_write(Node* array, const std::optional<Known>& key, bool may_add);
    Node* append_element(Node* array);
    Node* add_position(Node* array, Node* used);
    Node* writable_array(bool may_create);
    void keep_search(Node* writable, const Known& key);
    std::optional<Known> unallocated_element(const Known& array, const Known& key);
    bool build_get_dimension();
    bool build_has_dimension();
    bool build_write_dimension();
    bool build_unset_dimension();

    // containers.cpp
    bool build_container_access();

    // foreach.cpp
    bool build_foreach_start();
    bool build_foreach_advance();
    bool build_foreach_fetch();
    bool build_generator_fetch();
    Known key_at(const Known& array, Node* position);
    bool try_generator_query(const Function& method);
    bool build_yield();

    // properties.cpp
    struct Member {
        Node* address;
        Area area;
        /// Null if it depends on the class.
        const Property* property;
    };
    void require_without(const Known& object, ObjectFlag flag);
    std::optional<Known> receiver(bool is_place);
    std::optional<Member> find_member(Known& object);
    Known* unallocated_field(const Known& object, const Property** property = nullptr);
    std::optional<std::pair<Known, Node*>> find_named_property();
    bool build_get_named_property();
    bool build_set_named_property();
    bool build_get_property();
    void require_uninitialized(const Known& value, Node* address);
    bool build_dynamic_property(Known& object);
    bool build_set_property();
    bool build_property_place();
    bool build_update_property();
    bool build_class_member();
    /// `object` is null for a static property.
    bool build_place(const Member& member, const Observed& seen, Node* object);
    bool build_property_reference(const Member& member, const Observed& seen, Node* object);

    // callees.cpp
    void prepare_frame(uint32_t base, Node* function, Known self = {});
    void prepare_closure_frame(uint32_t base, const Known& closure, Node* function);
    bool build_init_function();
    bool build_init_method();
    bool build_init_static_method();
    bool build_init_callable();
    std::optional<bool> takes_reference(Operand frame, Operand position);
    bool build_pass_variable();
    bool build_takes_reference();
    bool build_make_closure();
    /// The address of the running closure's variables, and what keeps them alive.
    std::pair<Node*, const Anchor*> closure_variables();
    bool build_load_captures();

    // calls.cpp
    bool build_call();
    void call_known(Function& function);
    void call_unknown();
    void call_with_list();
    void call_generically();
    void take_result(uint32_t base, const Function* function);
    void call_builtin(const Function& function);
    void call_through(Node* code, uint32_t base, transfers::Starter starter = nullptr, const Known& list = {});
    void link_frame(uint32_t base, uint32_t caller_base, uint32_t argument_count);
    void pin_receiver(uint32_t base);
    void deliver(uint32_t base);

    // inlining.cpp
    bool should_inline(const Function& function, float share);
    bool should_inline_callback(const Function& function, uint32_t base, uint32_t argument_count);
    bool can_inline(const Function& function, uint32_t base, uint32_t argument_count) const;
    void inline_call(Function& function);
    /// Leaves the result in the first slot of the frame. False if it never returns.
    bool build_callee(Function& function, uint32_t base, uint32_t argument_count);
    bool build_enter();
    void set_extras_aside(uint32_t argument_count);
    Known optional_argument(uint32_t index, Node* count);
    Known optional_reference(uint32_t index, Node* count);
    static Observed with_default(Observed seen, const Parameter& parameter);
    bool build_return();
    void release_variables();

    // callbacks.cpp
    bool has_effects() const;
    bool try_callback_loop(const Function& builtin);
    Known build_callback_loop(const CallbackLoop& loop);
    void start_rounds(Block& header);
    bool end_round(Block& header, Edge ended);
    bool build_element_rounds(const CallbackLoop& loop, Node* result);
    bool build_sorting_rounds(const CallbackLoop& loop, Node* sorting);
    Known call_callback(const CallbackLoop& loop, std::initializer_list<Node*> elements);

    // builtins.cpp
    bool build_intrinsic();
    std::optional<Known> compute_intrinsic(Intrinsic intrinsic);
    std::optional<Known> call_pure(const Function& function, std::span<const Use> arguments);
    bool try_pure_call(const Function& function);
    bool try_argument_count(const Function& function);

    struct QueuedRelease {
        Known value;
        bool is_temporary;
    };

    const Request& request_;
    const bool serves_many_ = tusk::engine().is_renewed;
    Scratch& scratch_ = state<Scratch>();
    /// Takes what is emitted on a path that cannot be reached.
    Block* nowhere_;
    bool is_placed_ = true;
    State state_;
    Activation* here_ = nullptr;
    Restart* restart_ = nullptr;
    std::vector<QueuedRelease> releases_;
    /// While a call has ended and its result is still in its frame's first slot.
    uint32_t result_slot_ = ExitPoint::kNone;
    Known returned_;
    std::unordered_map<uint64_t, LoopPlan> plans_;
    uint32_t inlined_instructions_ = 0;
    const Snapshot* last_snapshot_ = nullptr;
    std::vector<Restored<Node*>> restored_;
    const Anchor lasting_{nullptr, Area::Immutable, nullptr};
};

/// `seen`, with what is as cheap to handle, so that code need not be thrown away for it.
Types loosened(Types seen);
/// What a call may give. The function may be unknown.
Types result_types(const Function* function, ResultUse use);
Area area_of_property(const String& name);

template <class Predicate>
Known* Builder::find_holder(Predicate predicate) {
    for (Slot& slot : state_.slots) {
        if (predicate(slot.value)) return &slot.value;
    }
    for (UnallocatedValue& value : state_.unallocated) {
        for (Known& field : value.fields) {
            if (predicate(field)) return &field;
        }
    }
    for (QueuedRelease& queued : releases_) {
        if (predicate(queued.value)) return &queued.value;
    }
    return nullptr;
}

template <class Predicate>
void Builder::own_all(Predicate predicate) {
    while (Known* holder = find_holder([&](const Known& value) { return value.is_borrowed && predicate(value); }))
        holder->is_unallocated() ? static_cast<void>(allocate(holder->payload)) : retain(*holder);
}

}  // namespace tusk::jit
