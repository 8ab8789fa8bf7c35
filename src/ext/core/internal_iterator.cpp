#include "ext/core/internal_iterator.h"

#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

class InternalIterator : public NativeObject {
public:
    void rewind() {
        if (!iteration) throw_error("The InternalIterator object has not been properly initialized");
        is_started_ = true;
        iteration->rewind();
    }
    Iteration& started() {
        if (!is_started_) rewind();
        return *iteration;
    }
    void trace(Tracer& tracer) const override { tracer(iteration); }

    Ref<Iteration> iteration;

private:
    bool is_started_ = false;
};

}  // namespace
}  // namespace tusk::ext

#include "ext/core/internal_iterator.stub.h"

namespace tusk::ext {

Ref<Object> make_internal_iterator(Ref<Iteration> iteration) {
    Ref<InternalIterator> iterator = make_native<InternalIterator>(builtin_class("InternalIterator"));
    iterator->iteration = std::move(iteration);
    return iterator;
}

static void InternalIterator___construct(InternalIterator&) {
    throw_error("Cannot manually construct InternalIterator");
}
static Value InternalIterator_current(InternalIterator& self) { return self.started().current().deref(); }
static Value InternalIterator_key(InternalIterator& self) { return self.started().key(); }
static void InternalIterator_next(InternalIterator& self) { self.started().next(); }
static bool InternalIterator_valid(InternalIterator& self) { return self.started().valid(); }
static void InternalIterator_rewind(InternalIterator& self) { self.rewind(); }

}  // namespace tusk::ext
