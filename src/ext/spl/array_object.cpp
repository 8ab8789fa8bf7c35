// The methods of ArrayObject, ArrayIterator and RecursiveArrayIterator.
#include "ext/spl/array_storage.h"
#include "ext/spl/saved_text.h"
#include "ext/standard/arrays/sort.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"
// After the native type.
#include "ext/spl/array_object.stub.h"

namespace tusk::ext {
namespace {

constexpr int64_t kChildArraysOnly = 4;
/// In saved flags: the elements are the object's own properties.
constexpr int64_t kIsSelf = 1 << 24;

void adopt_backing(ArrayStorage& self, const Value& backing, bool takes_flags) {
    if (backing.is_object()) {
        function_deprecated(
            "Using an object as a backing array for {} is deprecated, as it allows violating class constraints and "
            "invariants",
            self.base_name());
        if (const ArrayStorage* other = ArrayStorage::from(backing.as_object()); other && takes_flags)
            self.options |= other->options;
    }
    self.set_backing(backing);
}

Value sort(ArrayStorage& self, SortMode mode, const Ordering& ordering) {
    // In PHP each method calls the function of its name.
    const String& name = *current_frame().function->name;
    if (!find_function(name)) throw_error("Cannot call method {0} when function {0} is disabled", name);
    self.sort(mode, ordering);
    return true;
}

}  // namespace

void ArrayIterator___construct(ArrayStorage& self, const Value& backing, int64_t flags) {
    const uint32_t given = current_frame().argument_count;
    if (given == 0) return;
    self.require_not_sorting();
    self.options = flags & ArrayStorage::kPublicFlags;
    adopt_backing(self, backing, given == 1);
}

void ArrayObject___construct(ArrayStorage& self, const Value& backing, int64_t flags, String& iterator_class) {
    if (current_frame().argument_count > 2) self.iterator_class = &require_subclass(iterator_class, "ArrayIterator", 3);
    ArrayIterator___construct(self, backing, flags);
}

bool ArrayObject_offsetExists(ArrayStorage& self, const Value& key) {
    return self.find(key, "Cannot access offset of type {} in isset or empty");
}
Value ArrayObject_offsetGet(ArrayStorage& self, const Value& key) { return self.get(key); }
void ArrayObject_offsetSet(ArrayStorage& self, const Value& key, const Value& value) { self.set(&key, value); }
void ArrayObject_offsetUnset(ArrayStorage& self, const Value& key) { self.remove(key); }

void ArrayObject_append(ArrayStorage& self, const Value& value) {
    self.is_over_object() ? self.set(nullptr, value) : self.write_dimension(nullptr, value);
}

Arr ArrayObject_getArrayCopy(ArrayStorage& self) { return self.elements(); }
int64_t ArrayObject_count(ArrayStorage& self) { return self.size(); }
int64_t ArrayObject_getFlags(ArrayStorage& self) { return self.options; }
void ArrayObject_setFlags(ArrayStorage& self, int64_t flags) { self.options = flags & ArrayStorage::kPublicFlags; }

Value ArrayObject_asort(ArrayStorage& self, int64_t flags) { return sort(self, SortMode::ByValue, {flags}); }
Value ArrayObject_ksort(ArrayStorage& self, int64_t flags) { return sort(self, SortMode::ByKey, {flags}); }
Value ArrayObject_natsort(ArrayStorage& self) { return ArrayObject_asort(self, kSortNatural); }
Value ArrayObject_natcasesort(ArrayStorage& self) { return ArrayObject_asort(self, kSortNatural | kSortFoldCase); }
Value ArrayObject_uasort(ArrayStorage& self, const Callable& callback) {
    return sort(self, SortMode::ByValue, {.callback = &callback});
}
Value ArrayObject_uksort(ArrayStorage& self, const Callable& callback) {
    return sort(self, SortMode::ByKey, {.callback = &callback});
}

Str ArrayObject_serialize(ArrayStorage& self) {
    SavedTextWriter writer;
    const Value backing = self.backing();
    writer.write("x:", self.options | (backing.is_null() ? kIsSelf : 0));
    if (!backing.is_null()) writer.write("", backing);
    writer.write(backing.is_null() ? "m:" : ";m:", saved_properties(self));
    return writer.finish();
}

void ArrayObject_unserialize(ArrayStorage& self, String& data) {
    if (data.is_empty()) return;
    self.require_not_sorting();
    SavedTextReader reader(data);
    reader.expect("x:");
    const int64_t flags = reader.read(Type::Int).as_int();
    if (flags & kIsSelf) {
        self.set_backing(self);
    } else {
        const Value backing = reader.read("aOCr");
        if (!backing.is_array() && !backing.is_object()) reader.fail();
        adopt_backing(self, backing, false);
        reader.expect(";");
    }
    reader.expect("m:");
    const Value properties = reader.read(Type::Array);
    self.options = 0;  // so that the properties do not become elements
    restore_properties(self, properties.as_array());
    self.options = flags & ArrayStorage::kPublicFlags;
    reader.finish();
}

Arr ArrayObject___serialize(ArrayStorage& self) {
    const bool has_own_iterator = self.iterator_class && self.iterator_class != &builtin_class("ArrayIterator");
    return Array::list({self.options | (self.backing().is_null() ? kIsSelf : 0), self.backing(), saved_properties(self),
                        has_own_iterator ? Value(*self.iterator_class->name) : Value()});
}

void ArrayObject___unserialize(ArrayStorage& self, const Array& data) {
    const int64_t flags = saved_field(data, 0, Type::Int).as_int();
    const Value& backing = saved_field(data, 1, Type::Undefined);
    const Array& properties = saved_field(data, 2, Type::Array).as_array();
    const Value class_name = data.contains(3) ? data.find(3)->deref() : Value();
    if (!class_name.is_null() && !class_name.is_string()) throw_bad_saved_data();
    if (!(flags & kIsSelf) && !backing.is_array() && !backing.is_object()) {
        throw_exception("InvalidArgumentException", "Passed variable is not an array or object");
    }
    self.require_not_sorting();
    flags& kIsSelf ? self.set_backing(self) : adopt_backing(self, backing, false);
    self.options = 0;  // so that the properties do not become elements
    restore_properties(self, properties);
    self.options = flags & ArrayStorage::kPublicFlags;
    if (class_name.is_null()) return;
    Class* cls = load_class(class_name.as_string());
    if (!cls || !cls->is_subtype_of(builtin_class("ArrayIterator"))) {
        throw_exception("InvalidArgumentException", "Cannot deserialize ArrayObject with iterator class '{}'; {}",
                        class_name.as_string(),
                        cls ? "this class does not implement the Iterator interface" : "no such class exists");
    }
    self.iterator_class = cls;
}

Value ArrayObject_getIterator(ArrayStorage& self) {
    Ref<ArrayStorage> iterator =
        make_native<ArrayStorage>(self.iterator_class ? *self.iterator_class : builtin_class("ArrayIterator"));
    iterator->options = self.options;
    iterator->set_backing(self);
    return iterator;
}

Arr ArrayObject_exchangeArray(ArrayStorage& self, const Value& backing) {
    self.require_not_sorting();
    Arr old = self.elements();
    adopt_backing(self, backing, true);
    return old;
}

void ArrayObject_setIteratorClass(ArrayStorage& self, String& name) {
    self.iterator_class = &require_subclass(name, "ArrayIterator", 1);
}
Str ArrayObject_getIteratorClass(ArrayStorage& self) {
    return self.iterator_class ? *self.iterator_class->name : intern("ArrayIterator");
}

Arr ArrayObject___debugInfo(ArrayStorage& self) {
    DebugInfo info(self);
    return self.backing().is_null() ? info : info.add(self.base_name(), "storage", self.backing());
}

void ArrayIterator_rewind(ArrayStorage& self) { self.rewind(); }
Value ArrayIterator_key(ArrayStorage& self) { return self.key(); }
void ArrayIterator_next(ArrayStorage& self) { self.next(); }
bool ArrayIterator_valid(ArrayStorage& self) { return self.current(); }

Value ArrayIterator_current(ArrayStorage& self) {
    const Value* element = self.current();
    return element ? element->deref() : Value();
}

void ArrayIterator_seek(ArrayStorage& self, int64_t offset) {
    if (offset >= 0) self.rewind();
    for (int64_t i = 0; i < offset && self.current(); ++i) self.next();
    if (offset < 0 || !self.current())
        throw_exception("OutOfBoundsException", "Seek position {} is out of range", offset);
}

bool RecursiveArrayIterator_hasChildren(ArrayStorage& self) {
    const Value element = ArrayIterator_current(self);
    return element.is_array() || (element.is_object() && !(self.options & kChildArraysOnly));
}

Value RecursiveArrayIterator_getChildren(ArrayStorage& self) {
    if (!self.current()) return {};
    const Value arguments[] = {ArrayIterator_current(self), self.options};
    if (arguments[0].is_object()) {
        if (self.options & kChildArraysOnly) return {};
        if (arguments[0].as_object().instance_of(self.cls())) return arguments[0];
    }
    return construct(self.cls(), arguments);
}

}  // namespace tusk::ext
