// SplDoublyLinkedList, SplQueue and SplStack. They are kept in a deque, which also makes indexing O(1).
#include <deque>

#include "ext/spl/saved_text.h"
#include "ext/spl/support.h"

namespace tusk::ext {

class LinkedList : public NativeObject {
public:
    static constexpr int64_t kDeletes = 1;
    static constexpr int64_t kBackwards = 2;
    static constexpr int64_t kFixedDirection = 4;

    /// Follows its element as others come and go.
    struct Cursor {
        enum class State : uint8_t { Ended, OnElement, ElementRemoved };

        State state = State::Ended;
        int64_t index = 0;
        int64_t key = 0;
    };

    int64_t size() const { return std::ssize(elements); }
    Value& at(int64_t index) { return elements[static_cast<size_t>(index)]; }

    bool has(int64_t index) const { return index >= 0 && index < size(); }
    /// A stack counts from its top.
    int64_t position_of(int64_t index) const { return mode & kBackwards ? size() - 1 - index : index; }

    void insert(int64_t index, const Value& value) {
        elements.insert(elements.begin() + index, value);
        for_each_cursor([&](Cursor& cursor) { cursor.index += cursor.index >= index; });
    }

    [[gnu::always_inline]] Value take(int64_t index) {
        Value taken = std::move(index == 0 ? elements.front() : index == size() - 1 ? elements.back() : at(index));
        index == 0            ? elements.pop_front()
        : index == size() - 1 ? elements.pop_back()
                              : void(elements.erase(elements.begin() + index));
        for_each_cursor([&](Cursor& cursor) {
            if (cursor.index == index && cursor.state == Cursor::State::OnElement)
                cursor.state = Cursor::State::ElementRemoved;
            cursor.index -= cursor.index > index;
        });
        return taken;
    }

    void rewind(Cursor& cursor) const {
        cursor.key = mode & kBackwards ? size() - 1 : 0;
        settle(cursor, cursor.key);
    }

    void advance(Cursor& cursor, int64_t direction) {
        if (cursor.state == Cursor::State::Ended) return;
        const bool backwards = direction & kBackwards;
        const Value deleted = (direction & kDeletes) && size() > 0 ? take(backwards ? size() - 1 : 0) : Value();
        cursor.key += backwards ? -1 : !(direction & kDeletes);
        settle(cursor, cursor.index + (backwards ? -1 : cursor.state == Cursor::State::OnElement));
    }

    Value current(const Cursor& cursor) {
        return cursor.state == Cursor::State::OnElement ? at(cursor.index) : Value();
    }

    Arr to_array() const {
        Arr array = Array::make(elements.size());
        for (const Value& value : elements) array->fill(value);
        return array;
    }

    void on_create() override {
        const Class* base = &cls();
        while (!base->is(ClassFlag::Builtin)) base = base->parent;
        if (base->parent) mode = kFixedDirection | (*base->name == "SplStack" ? kBackwards : 0);
    }
    void trace(Tracer& tracer) const override {
        for (const Value& value : elements) tracer(value);
    }
    void copy_from(NativeObject& original) override {
        elements = original.as<LinkedList>().elements;
        mode = original.as<LinkedList>().mode;
    }
    Ref<Iteration> iterate(bool by_reference) override;

    // What would fail goes by the methods, whose names the messages have.
    Value read_dimension(const Value* key, bool for_write) override {
        const Value* element = find_directly(key, cls().magic.offset_get);
        return element ? *element : NativeObject::read_dimension(key, for_write);
    }
    void write_dimension(const Value* key, const Value& value) override {
        if (!key && !is_overridden(cls().magic.offset_set)) return elements.push_back(value);
        Value* element = find_directly(key, cls().magic.offset_set);
        element ? void(*element = value) : NativeObject::write_dimension(key, value);
    }
    bool has_dimension(const Value& key, Presence presence) override {
        if (!key.is_int() || presence == Presence::NotEmpty || is_overridden(cls().magic.offset_exists))
            return NativeObject::has_dimension(key, presence);
        return has(key.as_int());
    }

    std::deque<Value, HeapAllocator<Value>> elements;
    int64_t mode = 0;
    Cursor own_cursor;
    /// Those of running `foreach` loops, which may outlive the list when a cycle is freed.
    std::vector<std::shared_ptr<Cursor>> loop_cursors;

private:
    Value* find_directly(const Value* key, const Function* method) {
        return key && key->is_int() && has(key->as_int()) && !is_overridden(method) ? &at(position_of(key->as_int()))
                                                                                    : nullptr;
    }

    template <class Visit>
    void for_each_cursor(Visit visit) {
        visit(own_cursor);
        for (const std::shared_ptr<Cursor>& cursor : loop_cursors) visit(*cursor);
    }

    void settle(Cursor& cursor, int64_t index) const {
        cursor.index = index;
        cursor.state = has(index) ? Cursor::State::OnElement : Cursor::State::Ended;
    }
};

}  // namespace tusk::ext

#include "ext/spl/linked_list.stub.h"

namespace tusk::ext {
namespace {

class ListIteration : public Iteration {
public:
    explicit ListIteration(LinkedList& list) : list_(list), mode_(list.mode) {
        std::erase_if(list.loop_cursors, [](const auto& cursor) { return cursor.use_count() == 1; });
        list.loop_cursors.push_back(cursor_);
    }

    void rewind() override { list_->rewind(*cursor_); }
    bool valid() override { return cursor_->state != LinkedList::Cursor::State::Ended; }
    Value current() override { return list_->current(*cursor_); }
    Value key() override { return cursor_->key; }
    void next() override { list_->advance(*cursor_, mode_); }
    void trace(Tracer& tracer) const override { tracer(list_); }

private:
    Ref<LinkedList> list_;
    int64_t mode_;
    std::shared_ptr<LinkedList::Cursor> cursor_ = std::make_shared<LinkedList::Cursor>();
};

LinkedList& require_elements(LinkedList& list, std::string_view action) {
    if (list.elements.empty()) throw_exception("RuntimeException", "Can't {} an empty datastructure", action);
    return list;
}

int64_t require_int(const Value& index) {
    if (index.is_int()) return index.as_int();
    const ParsedNumber number = index.is_string() ? parse_number(index.as_string()) : ParsedNumber{};
    if (index.is_null()) function_deprecated("Passing null to parameter #1 ($index) of type int is deprecated");
    if (index.is_float()) return float_to_int_implicitly(index.as_float());
    if (index.is_null() || index.is_bool() || (number.kind != ParsedNumber::Kind::None && !number.trailing_data))
        return to_int(index);
    throw_argument_type_error(1, "must be of type int, {} given", value_name(index));
}

int64_t position_of(const LinkedList& list, const Value& argument) {
    const int64_t index = require_int(argument);
    if (!list.has(index)) throw_argument_error("OutOfRangeException", 1, "is out of range");
    return list.position_of(index);
}

}  // namespace

Ref<Iteration> LinkedList::iterate(bool by_reference) {
    refuse_by_reference(by_reference);
    return iterates_natively(cls()) ? make_internal<ListIteration>(true, *this) : nullptr;
}

void SplDoublyLinkedList_add(LinkedList& self, int64_t index, const Value& value) {
    self.insert(index == self.size() ? index : position_of(self, index), value);
}

Value SplDoublyLinkedList_pop(LinkedList& self) { return require_elements(self, "pop from").take(self.size() - 1); }
Value SplDoublyLinkedList_shift(LinkedList& self) { return require_elements(self, "shift from").take(0); }
void SplDoublyLinkedList_push(LinkedList& self, const Value& value) { self.elements.push_back(value); }
void SplDoublyLinkedList_unshift(LinkedList& self, const Value& value) { self.insert(0, value); }
Value SplDoublyLinkedList_top(LinkedList& self) { return require_elements(self, "peek at").elements.back(); }
Value SplDoublyLinkedList_bottom(LinkedList& self) { return require_elements(self, "peek at").elements.front(); }
int64_t SplDoublyLinkedList_count(LinkedList& self) { return self.size(); }
int64_t SplDoublyLinkedList_getIteratorMode(LinkedList& self) { return self.mode; }

bool SplDoublyLinkedList_isEmpty(LinkedList& self) {
    Function& count = *self.cls().magic.count;
    return is_overridden(&count) ? to_int(call_method(self, count)) == 0 : self.elements.empty();
}

int64_t SplDoublyLinkedList_setIteratorMode(LinkedList& self, int64_t mode) {
    if ((self.mode & LinkedList::kFixedDirection) && ((self.mode ^ mode) & LinkedList::kBackwards)) {
        throw_exception("RuntimeException", "Iterators' LIFO/FIFO modes for SplStack/SplQueue objects are frozen");
    }
    return self.mode =
               (mode & (LinkedList::kDeletes | LinkedList::kBackwards)) | (self.mode & LinkedList::kFixedDirection);
}

bool SplDoublyLinkedList_offsetExists(LinkedList& self, const Value& argument) {
    return self.has(require_int(argument));
}

Value SplDoublyLinkedList_offsetGet(LinkedList& self, const Value& index) { return self.at(position_of(self, index)); }

void SplDoublyLinkedList_offsetSet(LinkedList& self, const Value& index, const Value& value) {
    if (index.is_null()) return self.elements.push_back(value);
    self.at(position_of(self, index)) = value;
}

void SplDoublyLinkedList_offsetUnset(LinkedList& self, const Value& index) {
    const Value removed = self.take(position_of(self, index));
    if (self.own_cursor.state == LinkedList::Cursor::State::ElementRemoved)
        self.own_cursor.state = LinkedList::Cursor::State::Ended;
}

void SplDoublyLinkedList_rewind(LinkedList& self) { self.rewind(self.own_cursor); }
Value SplDoublyLinkedList_current(LinkedList& self) { return self.current(self.own_cursor); }
int64_t SplDoublyLinkedList_key(LinkedList& self) { return self.own_cursor.key; }
void SplDoublyLinkedList_prev(LinkedList& self) { self.advance(self.own_cursor, self.mode ^ LinkedList::kBackwards); }
void SplDoublyLinkedList_next(LinkedList& self) { self.advance(self.own_cursor, self.mode); }
bool SplDoublyLinkedList_valid(LinkedList& self) { return self.own_cursor.state != LinkedList::Cursor::State::Ended; }

Arr SplDoublyLinkedList___debugInfo(LinkedList& self) {
    return DebugInfo(self)
        .add("SplDoublyLinkedList", "flags", self.mode)
        .add("SplDoublyLinkedList", "dllist", self.to_array());
}

Str SplDoublyLinkedList_serialize(LinkedList& self) {
    SavedTextWriter writer;
    writer.write("", self.mode);
    const Arr elements = self.to_array();
    for (const Value& element : elements->values()) writer.write(":", element);
    return writer.finish();
}

void SplDoublyLinkedList_unserialize(LinkedList& self, String& data) {
    if (data.is_empty()) return;
    while (self.size() > 0) self.take(self.size() - 1);
    SavedTextReader reader(data);
    self.mode = reader.read(Type::Int).as_int();
    while (reader.skip(":")) self.elements.push_back(reader.read());
    if (!reader.is_at_end()) reader.fail();
    reader.finish();
}

Arr SplDoublyLinkedList___serialize(LinkedList& self) {
    return Array::list({self.mode, self.to_array(), saved_properties(self)});
}

void SplDoublyLinkedList___unserialize(LinkedList& self, const Array& data) {
    const Array& elements = saved_field(data, 1, Type::Array).as_array();
    const Array& properties = saved_field(data, 2, Type::Array).as_array();
    self.mode = saved_field(data, 0, Type::Int).as_int();
    for (const Value& value : elements.values()) self.elements.push_back(value.deref());
    restore_properties(self, properties);
}

}  // namespace tusk::ext
