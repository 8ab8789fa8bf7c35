// SplHeap and SplPriorityQueue.
#include "ext/spl/support.h"
#include "runtime/compare.h"

namespace tusk::ext {

class BinaryHeap : public NativeObject {
public:
    static constexpr int64_t kData = 1;
    static constexpr int64_t kPriority = 2;
    static constexpr int64_t kBoth = 3;

    /// In a plain heap the value is its own priority.
    struct Entry {
        Value priority;
        Value data;
    };

    bool is_queue() const { return extracts != 0; }

    void require_intact() const {
        if (is_corrupted)
            throw_exception("RuntimeException", "Heap is corrupted, heap properties are no longer ensured.");
    }
    void require_idle() const {
        if (is_changing_)
            throw_exception("RuntimeException", "Heap cannot be changed when it is already being modified.");
    }

    void insert(Value priority, Value data) {
        require_intact();
        require_idle();
        if (entries.empty()) is_plain_ = !comparison_;
        is_plain_ &= priority.is_int();
        Entry& added = entries.emplace_back();
        Entry& place = is_plain_ ? vacate_for(priority.as_int()) : added;
        place.priority.initialize(std::move(priority));
        place.data.initialize(std::move(data));
        if (is_plain_) return;
        reorder([&] {
            for (size_t at = entries.size() - 1; at > 0 && order((at - 1) / 2, at) < 0; at = (at - 1) / 2)
                swap(at, (at - 1) / 2);
        });
    }

    /// There must be an entry.
    [[gnu::always_inline]] Entry take_top() {
        require_idle();
        Entry top = std::move(entries.front());
        is_plain_ ? sift_integer_down() : sift_down();
        return top;
    }

    [[gnu::always_inline]] static Value present(Entry entry, int64_t parts) {
        if (parts == kBoth) return pair_of(std::move(entry.data), std::move(entry.priority));
        return parts == kData ? std::move(entry.data) : std::move(entry.priority);
    }

    Arr to_array() const {
        Arr array = Array::make(entries.size());
        for (const Entry& entry : entries) array->fill(present(entry, is_queue() ? kBoth : kPriority));
        return array;
    }

    void on_create() override {
        Function* method = cls().find_method("compare");
        comparison_ = is_overridden(method) ? method : nullptr;
        sign_ = *method->scope->name == "SplMinHeap" ? -1 : 1;
        const Class* base = &cls();
        while (base->parent) base = base->parent;
        if (*base->name == "SplPriorityQueue") extracts = kData;
    }
    void trace(Tracer& tracer) const override {
        for (const Entry& entry : entries) {
            tracer(entry.priority);
            tracer(entry.data);
        }
    }
    void copy_from(NativeObject& object) override {
        const auto& original = object.as<BinaryHeap>();
        entries = original.entries;
        extracts = original.extracts;
        is_corrupted = original.is_corrupted;
        is_plain_ = original.is_plain_;
    }
    Ref<Iteration> iterate(bool by_reference) override;

    std::vector<Entry, HeapAllocator<Entry>> entries;
    /// What a queue gives of an entry; 0 in a plain heap.
    int64_t extracts = 0;
    bool is_corrupted = false;

private:
    /// Values may be moved as bytes, which leaves their counts alone.
    using Bytes = std::array<int64_t, sizeof(Entry) / sizeof(int64_t)>;

    Bytes* bytes() { return reinterpret_cast<Bytes*>(entries.data()); }
    /// An integer priority, such that the greatest belongs on top.
    auto integer_rank() const {
        return [flip = sign_ >> 1](const Bytes& entry) { return entry[0] ^ flip; };
    }

    /// Moves the vacancy at the end up to where an entry with this priority belongs. It holds no counts.
    Entry& vacate_for(int64_t priority) {
        const auto rank = integer_rank();
        Bytes* const all = bytes();
        size_t at = entries.size() - 1;
        for (; at > 0 && rank(all[(at - 1) / 2]) < rank({priority}); at = (at - 1) / 2) all[at] = all[(at - 1) / 2];
        return entries[at];
    }

    /// Fills the vacant top, and drops the last entry.
    void sift_integer_down() {
        const auto rank = integer_rank();
        Bytes* const all = bytes();
        const size_t last = entries.size() - 1;
        const Bytes moving = all[last];
        size_t at = 0;
        for (size_t child = 1; child < last; at = child, child = 2 * at + 1) {
            // The right child may be the moving entry itself, which then ends the loop.
            const int64_t left = rank(all[child]);
            const int64_t right = rank(all[child + 1]);
            for (const size_t next : {2 * child + 1, 2 * child + 3, 2 * child + 4})
                __builtin_prefetch(all + std::min(next, last));
            child += right > left;
            if (rank(moving) >= std::max(left, right)) break;
            all[at] = all[child];
        }
        all[at] = moving;
        entries.back().data.forget();
        entries.pop_back();
    }

    /// The same for any priorities.
    void sift_down() {
        swap(0, entries.size() - 1);
        entries.pop_back();
        reorder([&] {
            for (size_t at = 0, child = 1; child < entries.size(); at = child, child = 2 * at + 1) {
                child += child + 1 < entries.size() && order(child + 1, child) > 0;
                if (order(at, child) >= 0) break;
                swap(at, child);
            }
        });
    }

    static Arr pair_of(Value data, Value priority) {
        Arr both = Array::make(2);
        both->set_name("data", std::move(data));
        both->set_name("priority", std::move(priority));
        return both;
    }

    int64_t order(size_t first, size_t second) {
        const Value& a = entries[first].priority;
        const Value& b = entries[second].priority;
        if (comparison_) return to_int(Callable::method(*this, *comparison_)(a, b));
        return sign_ > 0 ? tusk::compare(a, b) : tusk::compare(b, a);
    }

    void swap(size_t first, size_t second) { std::swap(bytes()[first], bytes()[second]); }

    template <class Sift>
    void reorder(Sift sift) {
        is_changing_ = true;
        try {
            sift();
        } catch (const Unwind&) {
            is_changing_ = false;
            is_corrupted = true;
            throw;
        }
        is_changing_ = false;
    }

    Function* comparison_ = nullptr;
    int64_t sign_ = 1;
    bool is_changing_ = false;
    /// Whether all priorities are integers, and no PHP code compares them.
    bool is_plain_ = false;
};

}  // namespace tusk::ext

#include "ext/spl/heap.stub.h"

namespace tusk::ext {
namespace {

void require_entries(const BinaryHeap& heap, std::string_view action) {
    heap.require_intact();
    if (heap.entries.empty()) throw_exception("RuntimeException", "Can't {} an empty heap", action);
}

[[noreturn]] void throw_invalid_data(const BinaryHeap& heap) {
    throw_exception("Exception", "Invalid serialization data for {} object", heap.cls().display_name());
}

const Value& field(const BinaryHeap& heap, const Value& container, const Value& key, Type type = Type::Undefined) {
    const Value* found = container.deref().is_array() ? container.deref().as_array().find(require_key(key)) : nullptr;
    if (!found || (type != Type::Undefined && found->deref().type() != type)) throw_invalid_data(heap);
    return found->deref();
}

class HeapIteration : public Iteration {
public:
    explicit HeapIteration(BinaryHeap& heap) : heap_(heap) {}

    void rewind() override {}
    bool valid() override { return SplHeap_valid(*heap_); }
    Value current() override { return SplHeap_current(*heap_); }
    Value key() override { return SplHeap_key(*heap_); }
    void next() override { SplHeap_next(*heap_); }
    void trace(Tracer& tracer) const override { tracer(heap_); }

private:
    Ref<BinaryHeap> heap_;
};

}  // namespace

Ref<Iteration> BinaryHeap::iterate(bool by_reference) {
    return iterates_natively(cls()) && !by_reference ? make_internal<HeapIteration>(true, *this) : nullptr;
}

Value SplHeap_insert(BinaryHeap& self, const Value& value) {
    self.insert(value, Value());
    return true;
}

Value SplPriorityQueue_insert(BinaryHeap& self, const Value& value, const Value& priority) {
    self.insert(priority, value);
    return true;
}

Value SplHeap_extract(BinaryHeap& self) {
    require_entries(self, "extract from");
    return BinaryHeap::present(self.take_top(), self.extracts);
}

Value SplHeap_top(BinaryHeap& self) {
    require_entries(self, "peek at");
    return SplHeap_current(self);
}

Value SplHeap_current(BinaryHeap& self) {
    return self.entries.empty() ? Value() : BinaryHeap::present(self.entries[0], self.extracts);
}

void SplHeap_next(BinaryHeap& self) {
    self.require_intact();
    if (!self.entries.empty()) self.take_top();
}

int64_t SplHeap_count(BinaryHeap& self) { return std::ssize(self.entries); }
bool SplHeap_isEmpty(BinaryHeap& self) { return self.entries.empty(); }
void SplHeap_rewind(BinaryHeap&) {}
int64_t SplHeap_key(BinaryHeap& self) { return std::ssize(self.entries) - 1; }
bool SplHeap_valid(BinaryHeap& self) { return !self.entries.empty(); }
bool SplHeap_isCorrupted(BinaryHeap& self) { return self.is_corrupted; }

Value SplHeap_recoverFromCorruption(BinaryHeap& self) {
    self.is_corrupted = false;
    return true;
}

Arr SplHeap___debugInfo(BinaryHeap& self) {
    const std::string_view owner = self.is_queue() ? "SplPriorityQueue" : "SplHeap";
    return DebugInfo(self)
        .add(owner, "flags", self.extracts)
        .add(owner, "isCorrupted", self.is_corrupted)
        .add(owner, "heap", self.to_array());
}

Arr SplHeap___serialize(BinaryHeap& self) {
    self.require_intact();
    self.require_idle();
    Arr state = Array::make(2);
    state->set_name("flags", self.extracts);
    state->set_name("heap_elements", self.to_array());
    return Array::list({saved_properties(self), state});
}

void SplHeap___unserialize(BinaryHeap& self, const Array& data) {
    self.require_intact();
    self.require_idle();
    if (data.size() != 2) throw_invalid_data(self);
    restore_properties(self, field(self, data, 0, Type::Array).as_array());
    const Value state = field(self, data, 1, Type::Array);
    const int64_t flags = field(self, state, intern("flags"), Type::Int).as_int();
    if (self.is_queue() ? (flags & BinaryHeap::kBoth) == 0 : flags != 0) throw_invalid_data(self);
    self.extracts = flags & BinaryHeap::kBoth;
    const Value elements = field(self, state, intern("heap_elements"), Type::Array);
    for (const Value& element : elements.as_array().values()) {
        if (self.is_queue()) {
            const Value& priority = field(self, element, intern("priority"));
            self.insert(priority, field(self, element, intern("data")));
        } else {
            self.insert(element.deref(), Value());
        }
    }
}

int64_t SplMinHeap_compare(Object&, const Value& a, const Value& b) { return compare(b, a); }
int64_t SplMaxHeap_compare(Object&, const Value& a, const Value& b) { return compare(a, b); }

int64_t SplPriorityQueue_getExtractFlags(BinaryHeap& self) { return self.extracts; }

int64_t SplPriorityQueue_setExtractFlags(BinaryHeap& self, int64_t flags) {
    if ((flags & BinaryHeap::kBoth) == 0) throw_exception("RuntimeException", "Must specify at least one extract flag");
    return self.extracts = flags & BinaryHeap::kBoth;
}

}  // namespace tusk::ext
