// Iteration over objects that implement Iterator or IteratorAggregate in PHP.
#include "runtime/call.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk {
namespace {

class MethodIteration : public Iteration {
public:
    explicit MethodIteration(Object& iterator) : iterator_(iterator) {}

    void rewind() override { move(&MagicMethods::rewind); }
    bool valid() override { return to_bool(call(&MagicMethods::valid)); }
    Value current() override { return current_.is_undefined() ? current_ = call(&MagicMethods::current) : current_; }
    Value key() override { return call(&MagicMethods::key); }
    void next() override { move(&MagicMethods::next); }
    void trace(Tracer& tracer) const override {
        tracer(iterator_);
        tracer(current_);
    }

private:
    Value call(Function* MagicMethods::* method) { return call_method(*iterator_, *(iterator_->cls().magic.*method)); }

    void move(Function* MagicMethods::* method) {
        current_.clear();
        call(method);
    }

    Ref<Object> iterator_;
    Value current_ = Value::undefined();
};

}  // namespace

Ref<Iteration> NativeObject::iterate(bool) { return nullptr; }

Ref<Iteration> iterate(Object& traversable, bool by_reference) {
    check_native_stack();
    const Class& cls = traversable.cls();
    Function* get_iterator = cls.magic.get_iterator;
    if (cls.native && (!get_iterator || get_iterator->is(FunctionFlag::Builtin))) {
        if (Ref<Iteration> own = traversable.native()->iterate(by_reference)) return own;
    }
    if (!get_iterator) {
        if (!cls.magic.current)
            throw_exception("Exception", "Object of type {} did not create an Iterator", cls.display_name());
        if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
        return make_internal<MethodIteration>(true, traversable);
    }
    const Value inner = call_method(traversable, *get_iterator);
    if (!inner.is_object() || &inner.as_object() == &traversable || !is_traversable(inner.as_object())) {
        throw_exception("Exception",
                        "Objects returned by {}::getIterator() must be traversable or implement interface Iterator",
                        cls.display_name());
    }
    return iterate(inner.as_object(), by_reference);
}

}  // namespace tusk
