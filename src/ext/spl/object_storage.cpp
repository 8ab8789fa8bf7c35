// SplObjectStorage, and MultipleIterator, which is a set of iterators.
#include "ext/spl/saved_text.h"
#include "ext/spl/support.h"
#include "runtime/compare.h"

namespace tusk::ext {

class ObjectStorage : public NativeObject {
public:
    /// The object's id, or what a subclass's `getHash` gives.
    Value key_for(Object& object) {
        if (!hash_method_) return object.id();
        const Value argument = object;
        Value hash = call_method(*this, *hash_method_, {&argument, 1});
        if (hash.is_string()) return hash;
        throw_type_error("{}::getHash(): Return value must be of type string, {} returned", cls().display_name(),
                         value_name(hash));
    }

    static Key as_key(const Value& key) { return key.is_int() ? Key(key.as_int()) : Key::name(key.as_string()); }

    // A member is its object, or a list of that and its info if that is not null.
    static Value make_member(Object& object, const Value& info) {
        if (info.is_null()) return object;
        Arr pair = Array::make(2);
        pair->fill(object);
        pair->fill(info);
        return pair;
    }
    static Object& object_of(const Value& member) {
        return (member.is_array() ? member.as_array().value_at(0) : member).as_object();
    }
    static Value info_of(const Value& member) { return member.is_array() ? member.as_array().value_at(1) : Value(); }

    /// Null if it is no member.
    const Value* find(Object& object) {
        const Value key = key_for(object);
        return members->find(as_key(key));
    }

    void set_info(uint32_t position, const Value& info) {
        Value& member = separate(members).mutable_at(position);
        if (member.is_array() && !info.is_null()) {
            member.mutable_array().mutable_at(1) = info;
        } else {
            member = make_member(object_of(member), info);
        }
    }

    void attach(Object& object, const Value& info) {
        const Value key = key_for(object);
        if (const Value* member = members->find(as_key(key))) return set_info(members->position_of(member), info);
        separate(members).add(as_key(key), make_member(object, info));
    }

    void detach(Object& object) {
        const Value* member = find(object);
        if (!member) return;
        const uint32_t position = members->position_of(member);
        separate(members).take_at(position);
    }

    void move_to(uint32_t position, int64_t new_index) {
        if (position != members->cursor()) separate(members).set_cursor(position);
        index = new_index;
    }

    /// Null at the end.
    const Value* current() const {
        const uint32_t position = members->cursor();
        return position < members->end_position() ? &members->value_at(position) : nullptr;
    }

    /// Calls `visit(object, info)` for the present members, whatever it changes.
    template <class Visit>
    void for_each(Visit visit) const {
        const Arr present = members;
        for (const Value& member : present->values()) visit(object_of(member), info_of(member));
    }

    void on_create() override {
        Function* method = cls().is(ClassFlag::Builtin) ? nullptr : cls().find_method("getHash");
        if (method && is_overridden(method) && cls().magic.offset_get) hash_method_ = method;
    }
    void trace(Tracer& tracer) const override { tracer(members); }
    void copy_from(NativeObject& original) override {
        original.as<ObjectStorage>().for_each([&](Object& object, const Value& info) { attach(object, info); });
        options = original.as<ObjectStorage>().options;
    }
    std::optional<int> compare(const Value& value) override {
        if (!value.is_object() || &value.as_object().cls() != &cls()) return std::nullopt;
        check_native_stack();
        auto& other = value.as_object().as<ObjectStorage>();
        const Arr own = members;
        if (own->size() != other.members->size()) return 1;
        for (auto [key, member] : *own) {
            const Value* match = other.members->find(key);
            if (!match || !loosely_equal(info_of(member), info_of(*match))) return 1;
        }
        return compare_properties(*this, other);
    }

    Value read_dimension(const Value* key, bool for_write) override {
        const Value* member = is_direct(key, cls().magic.offset_get) ? find(key->as_object()) : nullptr;
        return member ? info_of(*member) : NativeObject::read_dimension(key, for_write);
    }
    void write_dimension(const Value* key, const Value& value) override {
        is_direct(key, cls().magic.offset_set) ? attach(key->as_object(), value)
                                               : NativeObject::write_dimension(key, value);
    }
    bool has_dimension(const Value& key, Presence presence) override {
        if (!is_direct(&key, cls().magic.offset_exists) || presence == Presence::NotEmpty)
            return NativeObject::has_dimension(key, presence);
        return find(key.as_object());
    }
    void unset_dimension(const Value& key) override {
        if (!is_direct(&key, cls().magic.offset_unset)) return NativeObject::unset_dimension(key);
        detach(key.as_object());
        move_to(0, 0);
    }
    Ref<Iteration> iterate(bool by_reference) override;

    Arr members = Array::empty();
    int64_t index = 0;
    /// MultipleIterator's flags.
    int64_t options = 0;

private:
    bool is_direct(const Value* key, const Function* method) const {
        return key && key->is_object() && method && !is_overridden(method) && !hash_method_;
    }

    Function* hash_method_ = nullptr;
};

}  // namespace tusk::ext

#include "ext/spl/object_storage.stub.h"

namespace tusk::ext {
namespace {

constexpr int64_t kNeedAll = 1;
constexpr int64_t kKeysByInfo = 2;

Object& require_object(const Value& value) {
    if (!value.is_object()) throw_argument_type_error(1, "must be of type object, {} given", value_name(value));
    return value.as_object();
}

void call_on_each(ObjectStorage& self, Function* MagicMethods::* method) {
    self.for_each([&](Object& iterator, const Value&) { call_method(iterator, *(iterator.cls().magic.*method)); });
}

bool is_valid(Object& iterator) { return call_method(iterator, *iterator.cls().magic.valid).is_true(); }

Arr gather(ObjectStorage& self, Function* MagicMethods::* method, std::string_view name) {
    if (self.members->is_empty())
        throw_exception("RuntimeException", "Called {}() on {}invalid iterator", name, name == "key" ? "an " : "");
    Arr result = Array::make(self.members->size());
    self.for_each([&](Object& iterator, const Value& info) {
        const bool has_element = is_valid(iterator);
        if (!has_element && (self.options & kNeedAll))
            throw_exception("RuntimeException", "Called {}() with non valid sub iterator", name);
        Value part = has_element ? call_method(iterator, *(iterator.cls().magic.*method)) : Value();
        if (!(self.options & kKeysByInfo)) {
            result->append(std::move(part));
        } else if (info.is_null()) {
            throw_exception("InvalidArgumentException", "Sub-Iterator is associated with NULL");
        } else {
            result->set(require_key(info), std::move(part));
        }
    });
    return result;
}

}  // namespace

Ref<Iteration> ObjectStorage::iterate(bool by_reference) {
    class Members : public Iteration {
    public:
        explicit Members(ObjectStorage& storage) : storage_(storage) {}

        void rewind() override { SplObjectStorage_rewind(*storage_); }
        bool valid() override { return storage_->current(); }
        Value current() override { return SplObjectStorage_current(*storage_); }
        Value key() override { return storage_->index; }
        void next() override { SplObjectStorage_next(*storage_); }
        void trace(Tracer& tracer) const override { tracer(storage_); }

    private:
        Ref<ObjectStorage> storage_;
    };
    const bool is_plain_storage = iterates_natively(cls()) && *cls().magic.current->scope->name == "SplObjectStorage";
    return is_plain_storage && !by_reference ? make_internal<Members>(true, *this) : nullptr;
}

void SplObjectStorage_attach(ObjectStorage& self, Object& object, const Value& info) { self.attach(object, info); }
bool SplObjectStorage_contains(ObjectStorage& self, Object& object) { return self.find(object); }
void SplObjectStorage_rewind(ObjectStorage& self) { self.move_to(self.members->skip_holes(0), 0); }
bool SplObjectStorage_valid(ObjectStorage& self) { return self.current(); }
int64_t SplObjectStorage_key(ObjectStorage& self) { return self.index; }
void SplObjectStorage_next(ObjectStorage& self) {
    self.move_to(self.members->cursor() + (self.current() != nullptr), self.index + 1);
}

void SplObjectStorage_detach(ObjectStorage& self, Object& object) {
    self.detach(object);
    self.move_to(0, 0);
}

int64_t SplObjectStorage_addAll(ObjectStorage& self, Object& other) {
    other.as<ObjectStorage>().for_each([&](Object& object, const Value& info) { self.attach(object, info); });
    self.index = 0;
    return self.members->size();
}

int64_t SplObjectStorage_removeAll(ObjectStorage& self, Object& other) {
    other.as<ObjectStorage>().for_each([&](Object& object, const Value&) { self.detach(object); });
    self.move_to(0, 0);
    return self.members->size();
}

int64_t SplObjectStorage_removeAllExcept(ObjectStorage& self, Object& other) {
    self.for_each([&](Object& object, const Value&) {
        if (!other.as<ObjectStorage>().find(object)) self.detach(object);
    });
    self.move_to(0, 0);
    return self.members->size();
}

Value SplObjectStorage_getInfo(ObjectStorage& self) {
    const Value* member = self.current();
    return member ? ObjectStorage::info_of(*member) : Value();
}

void SplObjectStorage_setInfo(ObjectStorage& self, const Value& info) {
    if (self.current()) self.set_info(self.members->cursor(), info);
}

int64_t SplObjectStorage_count(ObjectStorage& self, int64_t) { return self.members->size(); }

Value SplObjectStorage_current(ObjectStorage& self) {
    const Value* member = self.current();
    if (!member) throw_exception("RuntimeException", "Called current() on invalid iterator");
    return ObjectStorage::object_of(*member);
}

void SplObjectStorage_seek(ObjectStorage& self, int64_t offset) {
    if (offset < 0 || offset >= self.members->size())
        throw_exception("OutOfBoundsException", "Seek position {} is out of range", offset);
    if (offset < self.index || offset == 0) SplObjectStorage_rewind(self);
    while (self.index < offset) SplObjectStorage_next(self);
}

bool SplObjectStorage_offsetExists(ObjectStorage& self, const Value& object) {
    return self.find(require_object(object));
}
void SplObjectStorage_offsetUnset(ObjectStorage& self, const Value& object) {
    SplObjectStorage_detach(self, require_object(object));
}
void SplObjectStorage_offsetSet(ObjectStorage& self, const Value& object, const Value& info) {
    self.attach(require_object(object), info);
}

Value SplObjectStorage_offsetGet(ObjectStorage& self, const Value& object) {
    const Value* member = self.find(require_object(object));
    if (!member) throw_exception("UnexpectedValueException", "Object not found");
    return ObjectStorage::info_of(*member);
}

Str SplObjectStorage_getHash(ObjectStorage&, Object& object) {
    return String::make(fmt::format("{:016x}{:016}", object.id(), 0));
}

Str SplObjectStorage_serialize(ObjectStorage& self) {
    SavedTextWriter writer;
    writer.write("x:", self.members->size());
    self.for_each([&](Object& object, const Value& info) {
        writer.write("", object);
        writer.write(",", info);
        writer.write(";");
    });
    writer.write("m:", saved_properties(self));
    return writer.finish();
}

void SplObjectStorage_unserialize(ObjectStorage& self, String& data) {
    if (data.is_empty()) return;
    SavedTextReader reader(data);
    reader.expect("x:");
    const int64_t count = reader.read(Type::Int).as_int();
    if (count < 0) reader.fail();
    for (int64_t i = 0; i < count; ++i) {
        const Value object = reader.read("OCr");
        const Value info = reader.skip(",") ? reader.read() : Value();
        if (!object.is_object()) reader.fail();
        self.attach(object.as_object(), info);
        reader.expect(";");
    }
    reader.expect("m:");
    restore_properties(self, reader.read(Type::Array).as_array());
    reader.finish();
}

Arr SplObjectStorage___serialize(ObjectStorage& self) {
    Arr pairs = Array::make(size_t{2} * self.members->size());
    self.for_each([&](Object& object, const Value& info) {
        pairs->fill(object);
        pairs->fill(info);
    });
    return Array::list({pairs, saved_properties(self)});
}

void SplObjectStorage___unserialize(ObjectStorage& self, const Array& data) {
    const Array& pairs = saved_field(data, 0, Type::Array).as_array();
    const Array& properties = saved_field(data, 1, Type::Array).as_array();
    if (pairs.size() % 2 != 0) throw_exception("UnexpectedValueException", "Odd number of elements");
    for (Array::ValueRange next = pairs.values(); next != next.end(); ++next) {
        const Value object = (*next).deref();
        if (!object.is_object()) throw_exception("UnexpectedValueException", "Non-object key");
        self.attach(object.as_object(), Value((*++next).deref()));
    }
    restore_properties(self, properties);
}

Arr SplObjectStorage___debugInfo(ObjectStorage& self) {
    Arr members = Array::make();
    self.for_each([&](Object& object, const Value& info) {
        Array& member = members->append(Array::make(2)).mutable_array();
        member.set_name("obj", object);
        member.set_name("inf", info);
    });
    return DebugInfo(self).add("SplObjectStorage", "storage", members);
}

void MultipleIterator___construct(ObjectStorage& self, int64_t flags) { self.options = flags; }
int64_t MultipleIterator_getFlags(ObjectStorage& self) { return self.options; }
void MultipleIterator_setFlags(ObjectStorage& self, int64_t flags) { self.options = flags; }
void MultipleIterator_detachIterator(ObjectStorage& self, Object& iterator) { self.detach(iterator); }
bool MultipleIterator_containsIterator(ObjectStorage& self, Object& iterator) { return self.find(iterator); }
int64_t MultipleIterator_countIterators(ObjectStorage& self) { return self.members->size(); }
void MultipleIterator_rewind(ObjectStorage& self) { call_on_each(self, &MagicMethods::rewind); }
void MultipleIterator_next(ObjectStorage& self) { call_on_each(self, &MagicMethods::next); }
Arr MultipleIterator_key(ObjectStorage& self) { return gather(self, &MagicMethods::key, "key"); }
Arr MultipleIterator_current(ObjectStorage& self) { return gather(self, &MagicMethods::current, "current"); }

void MultipleIterator_attachIterator(ObjectStorage& self, Object& iterator, const Value& info) {
    for (const Value& member : self.members->values()) {
        if (!info.is_null() && identical(info, ObjectStorage::info_of(member)))
            throw_exception("InvalidArgumentException", "Key duplication error");
    }
    self.attach(iterator, info);
}

bool MultipleIterator_valid(ObjectStorage& self) {
    const bool needs_all = self.options & kNeedAll;
    const Arr iterators = self.members;
    for (const Value& member : iterators->values()) {
        if (is_valid(ObjectStorage::object_of(member)) != needs_all) return !needs_all;
    }
    return needs_all && !iterators->is_empty();
}

}  // namespace tusk::ext
