#pragma once

#include "ext/spl/support.h"
#include "runtime/delegating.h"

namespace tusk::ext {

/// IteratorIterator and its descendants: an inner iterator, and a copy of the element that was fetched from it last.
class Adapter : public Delegating {
public:
    /// For constructors, which may run only once.
    void wrap(Object& traversable);
    void begin_construction();
    void require_constructed() const;

    void rewind_inner();
    bool is_inner_valid() const { return iteration && iteration->valid(); }
    /// Copies the inner element, if there is one.
    bool fetch();
    void advance_inner();
    virtual void forget_element();
    bool has_element() const { return !current.is_undefined(); }
    Value call_inner(std::string_view method);

    Object* delegate() override { return inner.get(); }
    void trace(Tracer& tracer) const override;

    Ref<Object> inner;
    Ref<Iteration> iteration;
    Value current = Value::undefined();
    Value key;
    int64_t position = 0;

private:
    bool is_constructed_ = false;
};

}  // namespace tusk::ext
