// The iterators that change where another one starts, stops or goes on.
#include "ext/spl/adapter.h"
#include "ext/spl/array_storage.h"
#include "runtime/symbols.h"

namespace tusk::ext {

struct LimitAdapter : Adapter {
    bool is_within_limit(int64_t at) const { return limit == -1 || at - offset < limit; }

    int64_t offset = 0;
    int64_t limit = -1;
};

struct AppendAdapter : Adapter {
    /// Starts on the iterator that `queue` is at, if there is one.
    bool enter_current() {
        forget_element();
        iteration = nullptr;
        const Value* next = queue->current();
        const Value subject = next ? next->deref() : Value();
        inner = subject.is_object() ? Ref<Object>(subject.as_object()) : nullptr;
        if (!inner) return false;
        iteration = tusk::iterate(subject.as_object());
        rewind_inner();
        return true;
    }

    void settle() {
        while (!is_inner_valid()) {
            queue->next();
            if (!enter_current()) return;
        }
        fetch();
    }

    void trace(Tracer& tracer) const override {
        Adapter::trace(tracer);
        tracer(queue);
    }

    Ref<ArrayStorage> queue;
};

}  // namespace tusk::ext

#include "ext/spl/iterators.stub.h"

namespace tusk::ext {

void IteratorIterator___construct(Adapter& self, Object& traversable, String* class_name) {
    if (traversable.cls().magic.current) return self.wrap(traversable);
    const Class* cls = class_name ? load_class(*class_name) : &traversable.cls();
    if (!cls || !traversable.instance_of(*cls) || !cls->magic.get_iterator) {
        throw_exception("LogicException",
                        "Class to downcast to not found or not base class or does not implement Traversable");
    }
    const Value inner =
        call_method(traversable, *(cls->kind == ClassKind::Class ? cls : &traversable.cls())->magic.get_iterator);
    if (!inner.is_object() || !is_traversable(inner.as_object())) {
        throw_exception("LogicException", "{}::getIterator() must return an object that implements Traversable",
                        cls->display_name());
    }
    self.wrap(inner.as_object());
}

Value IteratorIterator_getInnerIterator(Adapter& self) {
    self.require_constructed();
    return self.inner ? Value(self.inner) : Value();
}

void IteratorIterator_rewind(Adapter& self) {
    self.rewind_inner();
    self.fetch();
}

bool IteratorIterator_valid(Adapter& self) {
    self.require_constructed();
    return self.has_element();
}

Value IteratorIterator_key(Adapter& self) { return IteratorIterator_valid(self) ? self.key : Value(); }
Value IteratorIterator_current(Adapter& self) { return IteratorIterator_valid(self) ? self.current : Value(); }

void IteratorIterator_next(Adapter& self) {
    self.forget_element();
    self.advance_inner();
    self.fetch();
}

void LimitIterator___construct(LimitAdapter& self, Object& iterator, int64_t offset, int64_t limit) {
    if (offset < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (limit < -1) throw_argument_value_error(3, "must be greater than or equal to -1");
    self.wrap(iterator);
    self.offset = offset;
    self.limit = limit;
}

void LimitIterator_rewind(LimitAdapter& self) {
    self.rewind_inner();
    LimitIterator_seek(self, self.offset);
}

bool LimitIterator_valid(LimitAdapter& self) {
    return IteratorIterator_valid(self) && self.is_within_limit(self.position);
}

void LimitIterator_next(LimitAdapter& self) {
    self.forget_element();
    self.advance_inner();
    if (self.is_within_limit(self.position)) self.fetch();
}

int64_t LimitIterator_seek(LimitAdapter& self, int64_t target) {
    self.require_constructed();
    self.forget_element();
    if (target < self.offset)
        throw_exception("OutOfBoundsException", "Cannot seek to {} which is below the offset {}", target, self.offset);
    if (!self.is_within_limit(target)) {
        throw_exception("OutOfBoundsException", "Cannot seek to {} which is behind offset {} plus count {}", target,
                        self.offset, self.limit);
    }
    if (target != self.position && self.inner->instance_of("SeekableIterator")) {
        call_method(*self.inner, "seek", {target});
        self.position = target;
    } else {
        if (target < self.position) self.rewind_inner();
        while (self.position < target && self.is_inner_valid()) self.advance_inner();
        if (!self.is_inner_valid()) return self.position;
    }
    self.fetch();
    return self.position;
}

int64_t LimitIterator_getPosition(LimitAdapter& self) {
    self.require_constructed();
    return self.position;
}

void InfiniteIterator_next(Adapter& self) {
    self.forget_element();
    self.advance_inner();
    if (!self.fetch()) IteratorIterator_rewind(self);
}

void NoRewindIterator___construct(Adapter& self, Object& iterator) { self.wrap(iterator); }
void NoRewindIterator_rewind(Adapter&) {}
void NoRewindIterator_next(Adapter& self) { self.advance_inner(); }

bool NoRewindIterator_valid(Adapter& self) {
    self.require_constructed();
    return self.iteration->valid();
}

Value NoRewindIterator_key(Adapter& self) {
    self.require_constructed();
    return self.iteration->key();
}

Value NoRewindIterator_current(Adapter& self) {
    self.require_constructed();
    return self.iteration->current();
}

void AppendIterator___construct(AppendAdapter& self) {
    self.begin_construction();
    self.queue = make_native<ArrayStorage>(builtin_class("ArrayIterator"));
}

void AppendIterator_append(AppendAdapter& self, Object& iterator) {
    self.require_constructed();
    const bool is_used_up = self.queue->current() && !self.is_inner_valid();
    self.queue->set(nullptr, iterator);
    if (is_used_up) self.queue->next();
    if (self.is_inner_valid()) return;
    if (!self.queue->current()) self.queue->rewind();
    if (self.enter_current()) self.settle();
}

void AppendIterator_rewind(AppendAdapter& self) {
    self.require_constructed();
    self.queue->rewind();
    if (self.enter_current()) self.settle();
}

bool AppendIterator_valid(AppendAdapter& self) { return IteratorIterator_valid(self); }

Value AppendIterator_current(AppendAdapter& self) {
    self.fetch();
    return IteratorIterator_current(self);
}

void AppendIterator_next(AppendAdapter& self) {
    self.require_constructed();
    if (self.is_inner_valid()) {
        self.forget_element();
        self.advance_inner();
    }
    self.settle();
}

Value AppendIterator_getIteratorIndex(AppendAdapter& self) {
    self.require_constructed();
    return self.queue->key();
}

Value AppendIterator_getArrayIterator(AppendAdapter& self) {
    self.require_constructed();
    return self.queue;
}

void EmptyIterator_current(Object&) {
    throw_exception("BadMethodCallException", "Accessing the value of an EmptyIterator");
}
void EmptyIterator_key(Object&) { throw_exception("BadMethodCallException", "Accessing the key of an EmptyIterator"); }
Value EmptyIterator_valid(Object&) { return false; }
void EmptyIterator_next(Object&) {}
void EmptyIterator_rewind(Object&) {}

}  // namespace tusk::ext
