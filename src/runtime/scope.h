// Variables by name: the globals, and those of a function that uses `$$name`, `extract`, `include` and the like.
//
// A name has one stable Binding. Its value lives in the binding, or, while a frame with that variable is attached, in
// the frame's register; so top-level code runs on registers like any function, and no PHP reference is made.
#pragma once

#include <deque>

#include "runtime/frame.h"
#include "runtime/native_object.h"
#include "runtime/symbols.h"

namespace tusk {

class Scope : public NativeObject {
public:
    struct Binding {
        Str name;
        Value own = Value::undefined();
        Value* place = &own;
    };

    /// The scope of a frame of PHP code, made at first use.
    static Scope& of(Frame& frame);
    static Scope& global();
    /// As `of(frame).find(name)`, without making the scope.
    static Value* find_in(Frame& frame, const String& name);

    Binding& bind(const String& name);
    /// Null if the variable is undefined. It may hold a reference.
    Value* find(const String& name);
    /// Undefined if the variable is.
    Value& place(const String& name) { return *bind(name).place; }
    /// The defined variables, as `get_defined_vars` gives them.
    Arr to_array() const;
    std::deque<Binding>& bindings() { return bindings_; }

    /// Moves the variables that a script names into its frame, until `detach`.
    void attach(Frame& script);
    void detach(Frame& script) noexcept;
    /// Points at the variables of a function, which are at `frame` now.
    void locate(Frame& frame);

    void trace(Tracer& tracer) const override;

private:
    struct Move {
        Binding* binding;
        Value* from;
        Value* to;
    };

    std::deque<Binding> bindings_;
    /// From name to position in `bindings_`.
    Arr index_ = Array::make_map(8);
    std::vector<Move> moves_;
};

/// It leads to the `place` of a global's binding, once `bind_global` has been called in this request.
using GlobalSymbol = Symbol<Value*>;

/// `name` must be interned.
GlobalSymbol& global_symbol(const String& name);
Value& bind_global(GlobalSymbol& symbol);

}  // namespace tusk
