// A call on the VM stack: this header, the variables (arguments first), then the temporaries.
//
// A caller builds the callee's frame inside its own temporaries, so the header is shaped like five Values, and one rule
// holds for the whole stack: a slot that is not in use holds no count. Unwinding and the collector can therefore treat
// any run of slots as Values, with no map of what is live.
#pragma once

#include "bytecode/instruction.h"
#include "runtime/object.h"

namespace tusk {

struct Frame {
    static constexpr uint32_t kHeaderSlots = 5;

    /// Null in a boundary: the frame below a call that native code makes. The result replaces this slot.
    Function* function;
    uint32_t unused_tag_0;
    uint32_t argument_count;

    /// `$this` (not counted if the caller's own), or a pointer to the called class. Only set if there is a scope.
    Value self;

    /// The instruction being run, as of the last call or slow path. Machine code may put a stand-in here: a cell with
    /// the position in `b`, followed by one that leads back to it.
    Cell* pc;
    uint32_t unused_tag_2;
    /// In bytes; 0 at the bottom of a stack.
    uint32_t caller_distance;

    /// If counted: the Closure being called.
    Value closure;
    /// If counted: an array of the arguments that have no parameter, positional and named.
    Value extras;

    Value* slots() { return reinterpret_cast<Value*>(this); }
    Value* variables() { return slots() + kHeaderSlots; }
    Value& result() { return *slots(); }

    Frame* caller() { return caller_distance ? below() : nullptr; }
    Frame* below() { return reinterpret_cast<Frame*>(reinterpret_cast<std::byte*>(this) - caller_distance); }
    void link_to(Frame* caller) {
        caller_distance =
            static_cast<uint32_t>(reinterpret_cast<std::byte*>(this) - reinterpret_cast<std::byte*>(caller));
    }

    /// Hides the frame from backtraces, while the frames of destructors still go above the slots up to `end`.
    void become_boundary(const Value* end) {
        function = nullptr;
        argument_count = static_cast<uint32_t>(end - variables());
    }

    bool is_user_code() const { return function && function->body; }
    Object* this_object() const { return function->scope && self.is_object() ? &self.as_object() : nullptr; }
    Class* called_class() const {
        if (!function->scope) return nullptr;
        return self.is_object() ? &self.as_object().cls() : self.as_pointer<Class>();
    }

    /// For user code: the line being run.
    uint32_t line() const { return instruction().line; }
    const Instruction& instruction() const;
    uint32_t position() const;
    Value* past_arguments() {
        return variables() + (argument_count > function->parameter_count ? argument_count : function->parameter_count);
    }
    /// The first slot above everything that this frame uses.
    Value* top();
    /// The positional arguments as they are now, as `func_get_args` gives them.
    Arr arguments(bool with_named = false);
};

static_assert(sizeof(Frame) == Frame::kHeaderSlots * sizeof(Value));

/// A call releases `$this` without telling the collector, so it hears of it wherever `$this` becomes a value.
inline void note_escape(Object& self) {
    if (self.may_become_root()) add_possible_root(&self);
}

/// The running frame: inside a builtin, the builtin's own.
Frame& current_frame();
/// The innermost frame of PHP code, or null.
Frame* user_frame();
/// The class whose private members the innermost PHP code or builtin method may see.
Class* calling_scope();
/// Whether the code that called the running builtin, or the running code itself, has `strict_types=1`.
bool caller_is_strict();
/// For builtins that reach into their caller's variables: throws unless PHP code called this one by its name.
void forbid_dynamic_call();

}  // namespace tusk
