#include "runtime/closure.h"

#include "ext/core/closure.stub.h"
#include "ext/core/forwarding.h"
#include "runtime/backtrace.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

/// Why the closure cannot have this object and scope, or empty.
std::string binding_error(const Closure& closure, const Object* new_this, const Class* scope) {
    const Function& function = *closure.function;
    const bool is_method = !closure.is_anonymous() && function.scope;
    if (new_this && function.is(FunctionFlag::Static)) return "Cannot bind an instance to a static closure";
    if (new_this && is_method && !new_this->instance_of(*function.scope)) {
        return fmt::format("Cannot bind method {}() to object of class {}", function.full_name(),
                           new_this->cls().display_name());
    }
    if (!new_this && is_method && !function.is(FunctionFlag::Static)) return "Cannot unbind $this of method";
    if (!new_this && closure.this_object() && function.is(FunctionFlag::UsesThis))
        return "Cannot unbind $this of closure using $this";
    if (scope == function.scope) return {};
    if (scope && scope->is(ClassFlag::Builtin))
        return fmt::format("Cannot bind closure to scope of internal class {}", scope->display_name());
    if (closure.is_anonymous()) return {};
    return fmt::format("Cannot rebind scope of closure created from {}", is_method ? "method" : "function");
}

/// Null after a warning.
Ref<Closure> rebind(Closure& closure, Object* new_this, Class* scope) {
    if (const std::string error = binding_error(closure, new_this, scope); !error.empty()) {
        warning("{}, this will be an error in PHP 9", error);
        return nullptr;
    }
    return closure.rebound(scope, new_this, new_this ? &new_this->cls() : scope);
}

}  // namespace

static void Closure___construct(Closure& self) { throw_error("{}", self.construction_error()); }

static Value Closure_bindTo(Closure& self, Object* new_this, const Value& new_scope) {
    Class* scope = new_scope.is_object() ? &new_scope.as_object().cls() : nullptr;
    if (new_scope.is_string()) {
        const bool stays = new_scope.as_string() == "static";
        scope = stays ? self.function->scope : load_class(new_scope.as_string());
        if (!scope && !stays) {
            warning("Class \"{}\" not found", new_scope.as_string());
            return {};
        }
    }
    Ref<Closure> bound = rebind(self, new_this, scope);
    return bound ? Value(std::move(bound)) : Value();
}

static Value Closure_bind(Class&, Object& closure, Object* new_this, const Value& new_scope) {
    return Closure_bindTo(closure.as<Closure>(), new_this, new_scope);
}

static Value Closure_call(Closure& self, Object& new_this, std::span<Value> arguments) {
    const Ref<Closure> bound = rebind(self, &new_this, &new_this.cls());
    if (!bound) return {};
    Callable callable = bound->to_callable();
    if (callable.closure) callable.closure = self;  // for its static variables
    return callable.call(arguments, named_arguments());
}

static Value Closure_fromCallable(Class&, const Callable& callback) {
    const Value& given = current_frame().variables()[0];
    return given.is_object() && Closure::cast(given.as_object()) ? given : Value(Closure::from(callback));
}

static Value Closure_getCurrent(Class&) {
    FrameWalk walk(&current_frame());
    walk.step();
    if (!walk.frame() || !walk.frame()->function->is(FunctionFlag::Closure))
        throw_error("Current function is not a closure");
    return walk.frame()->closure;
}

}  // namespace tusk::ext
