// SPL's functions on classes, objects and iterators.
#include "ext/spl/functions.stub.h"

#include "ext/standard/arrays/elements.h"
#include "runtime/engine.h"

namespace tusk::ext {
namespace {

/// Null after a warning.
Class* class_from(const Value& subject, bool autoload) {
    if (subject.is_object()) return &subject.as_object().cls();
    if (!subject.is_string())
        throw_argument_type_error(1, "must be of type object|string, {} given", value_name(subject));
    Class* cls = autoload ? load_class(subject.as_string()) : find_class(subject.as_string());
    if (!cls)
        function_warning("Class {} does not exist{}", subject.as_string(), autoload ? " and could not be loaded" : "");
    return cls;
}

Value names_of(std::span<Class* const> classes) {
    Arr names = Array::make(classes.size());
    for (const Class* cls : classes) names->set(Key::name(*cls->name), *cls->name);
    return names;
}

/// Calls `step(iteration)` at each element until that returns false. Returns how often it was called.
template <class Step>
int64_t for_each_element(Object& traversable, Step step) {
    const Ref<Iteration> iteration = iterate(traversable);
    int64_t count = 0;
    for (iteration->rewind(); iteration->valid(); iteration->next()) {
        ++count;
        if (!step(*iteration)) break;
    }
    return count;
}

}  // namespace

Value php_class_implements(const Value& subject, bool autoload) {
    const Class* cls = class_from(subject, autoload);
    return cls ? names_of(cls->interfaces) : Value(false);
}

Value php_class_uses(const Value& subject, bool autoload) {
    const Class* cls = class_from(subject, autoload);
    return cls ? names_of(cls->traits) : Value(false);
}

Value php_class_parents(const Value& subject, bool autoload) {
    const Class* cls = class_from(subject, autoload);
    if (!cls) return false;
    std::vector<Class*> parents;
    for (Class* parent = cls->parent; parent; parent = parent->parent) parents.push_back(parent);
    return names_of(parents);
}

Arr php_spl_classes() {
    Arr names = Array::make();
    for (const BuiltinDeclaration& cls : builtin_tables().classes) {
        if (cls.extension == "spl") names->set_name(cls.name, Value::string(cls.name));
    }
    return names;
}

Str php_spl_object_hash(Object& object) {
    Str hash = String::allocate(32);
    std::memset(hash->data(), '0', hash->size());
    char* digit = hash->data() + 16;
    for (uint32_t id = object.id(); id != 0; id >>= 4) *--digit = "0123456789abcdef"[id & 15];
    return hash;
}

int64_t php_spl_object_id(Object& object) { return object.id(); }

int64_t php_iterator_apply(Object& iterator, const Callable& callback, const Array* arguments) {
    return for_each_element(iterator, [&](Iteration&) { return to_bool(callback.call({}, arguments)); });
}

int64_t php_iterator_count(const Value& iterable) {
    if (iterable.is_array()) return iterable.as_array().size();
    return for_each_element(iterable.as_object(), [](Iteration&) { return true; });
}

Arr php_iterator_to_array(const Value& iterable, bool preserve_keys) {
    if (iterable.is_array() && preserve_keys) return iterable.as_array();
    Arr result = Array::make();
    if (iterable.is_array()) {
        for (const Value& value : iterable.as_array().values()) result->append(value.as_element());
        return result;
    }
    for_each_element(iterable.as_object(), [&](Iteration& iteration) {
        Value value = iteration.current();
        if (preserve_keys) {
            result->set(require_key(iteration.key()), std::move(value));
        } else {
            result->append(std::move(value));
        }
        return true;
    });
    return result;
}

}  // namespace tusk::ext
