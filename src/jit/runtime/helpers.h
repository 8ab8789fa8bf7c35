// What machine code calls without bringing its frames up to date. None of these runs PHP code or reports an error:
// those that might have to decline by returning null, having changed nothing that a program can see.
//
// A value is passed as payload and tag, and is only borrowed unless said otherwise.
#pragma once

#include "runtime/engine.h"
#include "runtime/extension_state.h"

namespace tusk::jit {

/// Memory that machine code and its helpers pass things in.
struct Scratch : LastingState {
    static constexpr size_t kValues = 64;

    Value* values() { return reinterpret_cast<Value*>(bytes); }
    Frame& frame() { return *reinterpret_cast<Frame*>(bytes); }

    /// Nothing in here is ever released.
    alignas(Value) std::byte bytes[kValues * sizeof(Value)] = {};
};

/// Where a lookup leads if it finds nothing.
inline const Value* missing_value() {
    alignas(Value) static constexpr std::byte kUndefinedValue[sizeof(Value)] = {};
    return reinterpret_cast<const Value*>(kUndefinedValue);
}

namespace helpers {

// Counts and memory. Allocating cannot fail here: past `memory_limit` it makes the collector due, which reports that.
void finish_release(Counted* counted, uint32_t tag);
void release_slots(Value* first, Value* end);
void add_root(Collectable* value);
void* allocate(size_t size);
/// Gives the first block of a free list that was empty.
void* refill(size_t size);
size_t add_free_id();
/// Takes back the id that has just been freed, until the destructors that were deferred before it have run.
void defer_freed_id();

// Arrays. `own` is the tag under which the caller holds the array; it gives up that count for one on the result.
Array* separate(Array* array, uint32_t own);
/// The unique array in a place that holds an array, or nothing yet.
Array* make_writable(Value* place);
const Value* find_int(const Array* array, int64_t key);
/// With the hash in the code, the string itself is seldom read.
const Value* find_literal(const Array* array, const String* key, uint32_t hash);
const Value* find_name(const Array* array, const String* key);
const Value* find_string(const Array* array, const String* key);
const Value* find_any(const Array* array, uint64_t key, uint32_t tag);
Value* find_or_add(Array* array, uint64_t key, uint32_t tag);
Value* find_or_add_literal(Array* array, const String* key, uint32_t hash);
Value* add_missing(Array* array, uint64_t key, uint32_t tag);
Value* append_null(Array* array);
/// Makes room in a full array.
Array* grow(Array* array);
void remove_element(Array* array, const Value* element);
size_t skip_holes(const Array* array, size_t position);
/// The result of `array_map` or `array_filter` before the first element.
Array* start_mapping(const Array* source);
Array* start_filtering(const Array* source);
Array* keep_element(Array* result, const Array* source, size_t position);

// Brackets on a builtin container. An undefined key stands for `[]`.
Value* read_container(Value* result, Object* object, uint64_t key, uint32_t tag, size_t is_quiet);
/// 0 or 1, or kDeclined.
size_t container_has(Object* object, uint64_t key, uint32_t tag);
Object* write_container(Object* object, uint64_t key, uint32_t key_tag, uint64_t value, uint32_t value_tag);
Object* unset_in_container(Object* object, uint64_t key, uint32_t tag);

/// The place of a property, if the instruction needs nothing else. For a write, it has a value and no type.
const Value* find_named_property(const Object* object, const String* name, const Function* function,
                                 const Instruction* instruction);

/// Makes a place that has a value a reference.
Reference* share(Value* place);
/// The same for a declared property.
Reference* share_property(Object* object, Value* slot);

// Strings; the pieces are strings or ints.
String* concat(uint64_t left, uint32_t left_tag, uint64_t right, uint32_t right_tag);
String* concat_strings(const String* left, const String* right);
String* append(String* string, uint32_t own, uint64_t piece, uint32_t tag);
String* append_string(String* string, uint32_t own, const String* piece);
String* join(const Value* pieces, size_t count);
size_t same_text(const String* a, const String* b);
int64_t compare_text(const String* a, const String* b);

// These give 0 or 1, or kDeclined.
constexpr size_t kDeclined = 2;
size_t is_true(uint64_t payload, uint32_t tag);
size_t is_instance(const Object* object, const Class* cls);
size_t are_identical(uint64_t a, uint32_t a_tag, uint64_t b, uint32_t b_tag);
size_t are_equal(uint64_t a, uint32_t a_tag, uint64_t b, uint32_t b_tag);
/// For scalars.
int64_t compare_scalars(uint64_t a, uint32_t a_tag, uint64_t b, uint32_t b_tag);

/// On the bits of floats.
uint64_t power(uint64_t base, uint64_t exponent);

// These leave their result in the first of the values.
Value* apply_operator(Value* operands, BinaryOperator op);
Value* convert(Value* operand, Type type);
/// Runs a builtin that has no effects, on a frame whose arguments are complete and right.
Value* call_pure(Frame* frame, Function* function, size_t argument_count);
/// The same for the builtin `count()` method of an object.
Value* count_object(Frame* frame, Object* object);

/// Moves the arguments past the parameters into the variadic one. It declines if there are named ones.
Frame* collect_variadic(Frame* frame);
/// Adds the elements of a dense list to the arguments, and takes over the caller's count on it.
void spread_arguments(Frame* frame, uint64_t list, uint32_t tag);
/// What `declared` of a GlobalSymbol would be, without making a variable that is not there.
const Value* const* find_global(Symbol<Value*>* symbol);
/// Without autoloading.
const Class* class_called(const String* name);
/// `self` is what the creator's frame has.
Object* make_closure(Function* function, Function* creating, uint64_t self, uint32_t tag);
/// Null once it has finished.
const Value* current_of_generator(void* generator);
const Value* key_of_generator(void* generator);
/// What `current()` or `key()` gives, or `missing_value()` once it has finished. It declines if it has not started.
const Value* peek_at_generator(Object* object, size_t wants_key);
size_t fails_at_random(uint64_t* seed);

}  // namespace helpers
}  // namespace tusk::jit
