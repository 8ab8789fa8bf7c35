#include "jit/runtime/helpers.h"

#include <algorithm>
#include <cmath>

#include "base/scoped_value.h"
#include "jit/offsets.h"
#include "jit/runtime/attempt.h"
#include "runtime/array_builder.h"
#include "runtime/compare.h"
#include "runtime/convert.h"
#include "runtime/operators.h"
#include "runtime/properties.h"
#include "runtime/scope.h"
#include "runtime/short_text.h"
#include "vm/arithmetic.h"
#include "vm/fast/plain_members.h"
#include "vm/fast/truth.h"
#include "vm/generator.h"

namespace tusk::jit {
namespace {

/// A Value that is never released.
class Borrowed {
public:
    Borrowed(uint64_t payload, uint32_t tag) : value_(Value::from_bits(payload, tag)) {}
    Borrowed(const Borrowed&) = delete;
    Borrowed& operator=(const Borrowed&) = delete;
    ~Borrowed() {}

    const Value& operator*() const { return value_; }
    const Value* operator->() const { return &value_; }

private:
    union {
        Value value_;
    };
};

[[gnu::noinline]] String* append_slowly(String* string, uint32_t own, std::string_view text) {
    return attempt([&] {
        if (!string->is_unique()) {
            String* longer = String::concat(*string, text).leak();
            if (own & Value::kCounted) --string->refcount;
            return longer;
        }
        // The caller keeps its count if memory runs out.
        struct Loan {
            Str string;
            ~Loan() { static_cast<void>(string.leak()); }
        } loan{Str::adopt(string)};
        String::append(loan.string, text);
        return loan.string.get();
    });
}

[[gnu::always_inline]] inline String* append_text(String* string, uint32_t own, std::string_view text) {
    char* end = string->is_unique() ? string->try_extend(text.size()) : nullptr;
    if (!end) return append_slowly(string, own, text);
    vm::copy_text(end, text);
    return string;
}

[[gnu::noinline]] void defer_release(Counted* counted, uint32_t tag) {
    counted->retain();
    engine().speculation.deferred.push_back({counted, static_cast<Type>(tag)});
}

[[gnu::noinline]] void add_root_slowly(Collectable* value) { engine().collector.add_root(*value); }

}  // namespace

namespace helpers {

[[gnu::noinline]] void finish_release(Counted* counted, uint32_t tag) {
    Speculation& speculation = engine().speculation;
    if (speculation.has_deferred) [[unlikely]] {
        return defer_release(counted, tag);
    }
    if (counted->refcount > 0) return add_root(static_cast<Collectable*>(counted));
    if (tag == Value::tag_of(Type::String)) return destroy(static_cast<String*>(counted));
    speculation.is_releasing = true;
    Value::destroy_tagged(counted, tag);
    speculation.is_releasing = false;
}

void release_slots(Value* first, Value* end) {
    const Speculation& speculation = engine().speculation;
    for (Value* slot = first; slot != end; ++slot) {
        const uint32_t tag = slot->tag();
        if (!(tag & Value::kCounted)) continue;
        slot->forget();
        const bool is_last = --slot->counted()->refcount == 0;
        if (is_last ||
            ((tag & Value::kCollectable) && (slot->collectable()->may_become_root() || speculation.has_deferred)))
            finish_release(slot->counted(), tag);
    }
}

void add_root(Collectable* value) {
    Collector& collector = engine().collector;
    collector.has_free_position() ? collector.add_root_in_free_position(*value) : add_root_slowly(value);
}

void* allocate(size_t size) {
    Engine& vm = engine();
    const size_t limit = vm.heap.limit();
    vm.heap.set_limit(SIZE_MAX);
    void* block = attempt([&] { return vm.heap.allocate(size); });
    vm.heap.set_limit(limit);
    if (!block) {
        // The system has no more, so the script is about to end: this block only has to last until it does.
        block = vm.declarations.arena.allocate(size);
        vm.heap.set_limit(0);
    }
    if (vm.heap.used() > vm.heap.limit()) vm.collector.make_due();
    return block;
}

void* refill(size_t size) {
    void* block = allocate(size);
    heap().free(block, size);
    return block;
}

size_t add_free_id() { return At::add_free_id(engine().objects); }

void defer_freed_id() {
    Engine& vm = engine();
    const size_t limit = vm.heap.limit();
    vm.heap.set_limit(SIZE_MAX);
    vm.speculation.deferred.push_back({make_std_class().leak(), Type::Object});
    vm.heap.set_limit(limit);
}

Array* separate(Array* array, uint32_t own) {
    return attempt([&] {
        Array* copy = array->copy().leak();
        if (own & Value::kCounted) --array->refcount;
        return copy;
    });
}

Array* make_writable(Value* place) {
    return attempt([&] {
        if (!place->is_array()) place->initialize(Array::make());
        return &place->mutable_array();
    });
}

Value* append_null(Array* array) {
    return array->can_fill() ? &array->fill({}) : attempt([&] { return &array->append({}); });
}

Array* grow(Array* array) {
    constexpr size_t kSmallest = 8;
    return attempt([&] {
        array->reserve(std::max(kSmallest, size_t{array->end_position()} * 2));
        return array;
    });
}

void remove_element(Array* array, const Value* element) {
    const ScopedValue releasing(engine().speculation.is_releasing, true);
    array->take_at(array->position_of(element));
}

size_t skip_holes(const Array* array, size_t position) { return array->skip_holes(static_cast<uint32_t>(position)); }

Array* start_mapping(const Array* source) {
    return attempt([&] { return (source->is_empty() ? Arr(*source) : Array::make_like(*source)).leak(); });
}

Array* start_filtering(const Array* source) {
    constexpr uint32_t kMostAtFirst = 32;
    return attempt([&] { return Array::make(std::min(source->size(), kMostAtFirst)).leak(); });
}

Array* keep_element(Array* result, const Array* source, size_t position) {
    const auto at = static_cast<uint32_t>(position);
    return attempt([&] { return result->add(source->key_at(at), source->value_at(at)), result; });
}

Value* read_container(Value* result, Object* object, uint64_t key, uint32_t tag, size_t is_quiet) {
    auto& container = object->as<NativeObject>();
    const Borrowed offset(key, tag);
    return attempt([&] {
        const bool is_missing = is_quiet && !container.has_dimension(*offset, Presence::IsSet);
        return new (result) Value(is_missing ? Value() : container.read_dimension(&*offset, false));
    });
}

size_t container_has(Object* object, uint64_t key, uint32_t tag) {
    auto& container = object->as<NativeObject>();
    return attempt([&]() -> size_t { return container.has_dimension(*Borrowed(key, tag), Presence::IsSet); },
                   kDeclined);
}

Object* write_container(Object* object, uint64_t key, uint32_t key_tag, uint64_t value, uint32_t value_tag) {
    const ScopedValue releasing(engine().speculation.is_releasing, true);
    const Borrowed offset(key, key_tag);
    return attempt([&] {
        object->as<NativeObject>().write_dimension(offset->is_undefined() ? nullptr : &*offset,
                                                   *Borrowed(value, value_tag));
        return object;
    });
}

Object* unset_in_container(Object* object, uint64_t key, uint32_t tag) {
    const ScopedValue releasing(engine().speculation.is_releasing, true);
    return attempt([&] {
        object->as<NativeObject>().unset_dimension(*Borrowed(key, tag));
        return object;
    });
}

const Value* find_named_property(const Object* object, const String* name, const Function* function,
                                 const Instruction* instruction) {
    const Class& cls = object->cls();
    if (cls.native || object->flags.has(ObjectFlag::Lazy)) return nullptr;
    const bool writes = instruction->op == Op::SetProperty;
    if (const Property* property = vm::fast::plain_property(cls, *function, *instruction, name)) {
        const Value& slot = object->slot(property->slot);
        return slot.is_undefined() || (writes && property->type.is_declared()) ? nullptr : &slot;
    }
    if (writes || cls.properties.find(*name) || (*name)[0] == '\0') return nullptr;
    const Value* found = object->dynamic_properties() ? find_name(object->dynamic_properties(), name) : missing_value();
    return found == missing_value() && (cls.magic.get || cls.magic.isset) ? nullptr : found;
}

Reference* share(Value* place) {
    return attempt([&] { return &make_reference(*place); });
}

Reference* share_property(Object* object, Value* slot) {
    const Property* property = object->cls().slots[static_cast<size_t>(slot - &object->slot(0))];
    return attempt([&] { return &make_property_reference(*slot, property->type.is_declared() ? property : nullptr); });
}

String* concat_strings(const String* left, const String* right) {
    return attempt([&] {
        Str result = String::allocate(left->size() + right->size());
        if (result->size() <= ShortText::kLongest) {
            ShortText(*left).followed_by(ShortText(*right)).write_to(*result);
        } else {
            vm::copy_text(vm::copy_text(result->data(), *left), *right);
        }
        return result.leak();
    });
}

String* concat(uint64_t left, uint32_t left_tag, uint64_t right, uint32_t right_tag) {
    const vm::Piece first(*Borrowed(left, left_tag));
    const vm::Piece second(*Borrowed(right, right_tag));
    return attempt([&] {
        Str result = String::allocate(first.text().size() + second.text().size());
        vm::copy_text(vm::copy_text(result->data(), first.text()), second.text());
        return result.leak();
    });
}

String* append(String* string, uint32_t own, uint64_t piece, uint32_t tag) {
    return append_text(string, own, vm::Piece(*Borrowed(piece, tag)).text());
}

String* append_string(String* string, uint32_t own, const String* piece) { return append_text(string, own, *piece); }

String* join(const Value* pieces, size_t count) {
    size_t size = 0;
    for (const Value& piece : std::span(pieces, count)) size += vm::Piece::size_of(piece);
    return attempt([&] {
        Str result = String::allocate(size);
        char* end = result->data();
        for (const Value& piece : std::span(pieces, count)) end = vm::copy_text(end, vm::Piece(piece).text());
        return result.leak();
    });
}

size_t same_text(const String* a, const String* b) { return a == b || ((*a)[0] == (*b)[0] && a->view() == b->view()); }
int64_t compare_text(const String* a, const String* b) { return compare_strings(*a, *b); }

size_t is_true(uint64_t payload, uint32_t tag) {
    const Borrowed value(payload, tag);
    if (value->is_float()) return std::isnan(value->as_float()) ? kDeclined : value->as_float() != 0;
    bool truth = false;
    return vm::fast::try_truth(*value, truth) ? truth : kDeclined;
}

size_t is_instance(const Object* object, const Class* cls) { return cls && object->instance_of(*cls); }

size_t are_identical(uint64_t a, uint32_t a_tag, uint64_t b, uint32_t b_tag) {
    if (static_cast<uint8_t>(a_tag) != static_cast<uint8_t>(b_tag)) return 0;
    return attempt([&]() -> size_t { return identical(*Borrowed(a, a_tag), *Borrowed(b, b_tag)); }, kDeclined);
}

size_t are_equal(uint64_t a, uint32_t a_tag, uint64_t b, uint32_t b_tag) {
    return attempt([&]() -> size_t { return loosely_equal(*Borrowed(a, a_tag), *Borrowed(b, b_tag)); }, kDeclined);
}

int64_t compare_scalars(uint64_t a, uint32_t a_tag, uint64_t b, uint32_t b_tag) {
    return attempt([&]() -> int64_t { return compare(*Borrowed(a, a_tag), *Borrowed(b, b_tag)); }, int64_t{kDeclined});
}

uint64_t power(uint64_t base, uint64_t exponent) {
    return std::bit_cast<uint64_t>(std::pow(std::bit_cast<double>(base), std::bit_cast<double>(exponent)));
}

Value* apply_operator(Value* operands, BinaryOperator op) {
    return attempt([&] { return new (operands) Value(apply(op, operands[0], operands[1])); });
}

Value* convert(Value* operand, Type type) {
    return attempt([&] {
        if (type == Type::String) return new (operand) Value(to_string(*operand));
        if (type == Type::Array) return new (operand) Value(to_array(*operand));
        return new (operand) Value(type == Type::Int ? Value(to_int(*operand)) : Value(to_float(*operand)));
    });
}

[[gnu::always_inline]] static Value* run_pure(Frame* frame, Function* function, size_t argument_count) {
    engine().frame = frame;
    frame->function = function;
    frame->argument_count = static_cast<uint32_t>(argument_count);
    frame->extras.forget();
    frame->caller_distance = 0;
    try {
        return attempt([&] { return new (frame) Value(frame->function->native(*frame)); });
    } catch (const Thrown&) {
        take_exception();
        return nullptr;
    }
}

Value* call_pure(Frame* frame, Function* function, size_t argument_count) {
    frame->self.forget();
    return run_pure(frame, function, argument_count);
}

Value* count_object(Frame* frame, Object* object) {
    Function* method = object->cls().magic.count;
    if (!method || !method->native || method->parameter_count > 0) return nullptr;
    frame->self.initialize(Value::from_bits(reinterpret_cast<uint64_t>(object), static_cast<uint32_t>(Type::Object)));
    Value* count = run_pure(frame, method, 0);
    return count && count->is_int() ? count : nullptr;
}

Frame* collect_variadic(Frame* frame) {
    const uint32_t first = frame->function->parameter_count;
    const std::span passed(frame->variables() + first, std::max(frame->argument_count, first) - first);
    if (frame->extras.is_counted() || std::ranges::any_of(passed, &Value::is_reference)) return nullptr;
    return attempt([&] {
        if (!passed.empty()) {
            ListBuilder extras(passed.size());
            for (Value& argument : passed) extras.add(std::move(argument));
            frame->extras.initialize(extras.finish());
        }
        frame->variables()[first].initialize(passed.empty() ? Value::literal(Array::empty()) : frame->extras);
        return frame;
    });
}

void spread_arguments(Frame* frame, uint64_t list, uint32_t tag) {
    // No destructor runs when it goes, as each element has a new holder.
    const Value owner = Value::from_bits(list, tag);
    Value* argument = frame->variables() + frame->argument_count;
    frame->argument_count += owner.as_array().size();
    for (const Value& element : owner.as_array().slots()) (argument++)->initialize(element.deref());
}

const Value* const* find_global(GlobalSymbol* symbol) {
    static const Value* const kMissing = missing_value();
    if (!Scope::global().find(*symbol->key)) return &kMissing;
    bind_global(*symbol);
    return symbol->declared;
}

const Class* class_called(const String* name) {
    return attempt([&] { return find_class(*name); });
}

Object* make_closure(Function* function, Function* creating, uint64_t self, uint32_t tag) {
    Frame creator{};
    creator.function = creating;
    creator.self.initialize(Value::from_bits(self, static_cast<uint8_t>(tag)));
    return attempt([&]() -> Object* { return Closure::make(*function, creator).leak(); });
}

const Value* current_of_generator(void* generator) {
    auto& root = *static_cast<vm::Generator*>(generator);
    const ScopedValue releasing(engine().speculation.is_releasing, true);
    return root.is_finished() ? nullptr : &root.current().deref();
}

const Value* key_of_generator(void* generator) { return &static_cast<vm::Generator*>(generator)->key(); }

const Value* peek_at_generator(Object* object, size_t wants_key) {
    auto& generator = object->as<vm::Generator>();
    if (generator.is_fresh()) return nullptr;
    const Value* current = current_of_generator(&generator);
    if (!current) return missing_value();
    return wants_key ? &generator.key().deref() : current;
}

size_t fails_at_random(uint64_t* seed) {
    constexpr uint64_t kOneIn = 64;
    *seed = *seed * 6364136223846793005 + 1442695040888963407;
    return (*seed >> 33) % kOneIn == 0;
}

}  // namespace helpers
}  // namespace tusk::jit
