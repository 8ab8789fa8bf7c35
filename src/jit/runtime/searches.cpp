// The helpers that find a key. Applications call them more often than all others together, so the usual case saves no
// register, and each other case is a function of its own that it jumps to.
#include "jit/runtime/attempt.h"
#include "jit/runtime/helpers.h"

namespace tusk::jit {
namespace {

constexpr uint32_t kIntTag = Value::tag_of(Type::Int);

const String* string_in(uint64_t payload) { return std::bit_cast<const String*>(payload); }
const Value* or_missing(const Value* found) { return found ? found : missing_value(); }
const Value* element_at(const Array* array, uint32_t position) {
    const bool is_there = position < array->end_position() && !array->value_at(position).is_undefined();
    return is_there ? &array->value_at(position) : missing_value();
}

[[gnu::noinline]] const Value* find_by_text(const Array* array, const String* key) {
    return element_at(array, array->keys()->find_by_text(*key));
}

[[gnu::always_inline]] inline const Value* find_by_hash(const Array* array, const String* key, uint32_t hash) {
    const KeyTable* keys = array->keys();
    const uint32_t position = keys ? keys->likeliest(hash) : KeyTable::kAbsent;
    if (position == KeyTable::kAbsent) return missing_value();
    return keys->holds_at(position, *key) ? element_at(array, position) : find_by_text(array, key);
}

[[gnu::noinline]] const Value* find_unhashed(const Array* array, const String* key) {
    return array->keys() ? helpers::find_literal(array, key, key->hash()) : missing_value();
}

[[gnu::noinline]] const Value* find_numeric(const Array* array, const String* key) {
    return or_missing(array->find(Key::of(*key)));
}

[[gnu::noinline]] Value* add(Array* array, Key key) {
    return attempt([&] { return &array->add(key, {}); });
}

}  // namespace

namespace helpers {

[[gnu::flatten, gnu::noinline]] const Value* find_int(const Array* array, int64_t key) {
    return or_missing(array->find(key));
}

[[gnu::noinline]] const Value* find_literal(const Array* array, const String* key, uint32_t hash) {
    return find_by_hash(array, key, hash);
}

const Value* find_name(const Array* array, const String* key) {
    return key->known_hash() ? find_by_hash(array, key, key->known_hash()) : find_unhashed(array, key);
}

[[gnu::flatten, gnu::noinline]] const Value* find_string(const Array* array, const String* key) {
    return Key::may_be_integer(*key) ? find_numeric(array, key) : find_name(array, key);
}

const Value* find_any(const Array* array, uint64_t key, uint32_t tag) {
    return tag == kIntTag ? find_int(array, static_cast<int64_t>(key)) : find_string(array, string_in(key));
}

Value* find_or_add(Array* array, uint64_t key, uint32_t tag) {
    if (tag == kIntTag && array->can_fill() && key == array->end_position()) return &array->fill({});
    if (Value* added =
            tag == kIntTag || Key::may_be_integer(*string_in(key)) ? nullptr : array->try_add_expected(*string_in(key)))
        return added;
    if (const Value* found = find_any(array, key, tag); found != missing_value()) return const_cast<Value*>(found);
    return add_missing(array, key, tag);
}

Value* add_missing(Array* array, uint64_t key, uint32_t tag) {
    return add(array, tag == kIntTag ? Key(key) : Key::of(*string_in(key)));
}

Value* find_or_add_literal(Array* array, const String* key, uint32_t hash) {
    if (Value* added = array->try_add_expected(*key)) return added;
    const Value* found = find_literal(array, key, hash);
    return found != missing_value() ? const_cast<Value*>(found) : add(array, Key::name(*key));
}

}  // namespace helpers
}  // namespace tusk::jit
