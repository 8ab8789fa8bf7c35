// Exceptions, output, declarations and `include`.
#include <algorithm>

#include "runtime/linking/link.h"
#include "runtime/scope.h"
#include "vm/generic/step.h"
#include "vm/interpreter.h"
#include "vm/scripts.h"
#include "vm/time_limit.h"

namespace tusk::vm {
namespace {

struct TickCounter : ExtensionState {
    uint32_t statements = 0;
};

}  // namespace

void restore_error_reporting(int64_t before_silence) {
    // Unless the silenced code has set a level of its own.
    int64_t& level = engine().errors.reporting;
    if (!(level & ~ErrorState::kFatal) && (before_silence & ~ErrorState::kFatal)) level = before_silence;
}

Cell* generic::throw_value(Step& step) {
    const Value thrown = step.take_b();
    if (!thrown.is_object()) throw_error("Can only throw objects");
    if (!thrown.as_object().cls().is(ClassFlag::Throwable))
        throw_error("Cannot throw objects that do not implement Throwable");
    set_pending(thrown.as_object());
    return step.next();
}

Cell* generic::call_finally(Step& step) {
    step.slot(step.ins.a) = step.next() - step.function.entry;
    return step.jump();
}

Cell* generic::end_finally(Step& step) {
    const Value state = step.take_b();
    if (state.is_int()) return step.function.entry + state.as_int();
    if (state.is_object()) {
        set_pending(state.as_object());
    } else {
        step.vm.pending = Pending::Abandonment;
    }
    return step.next();
}

Cell* generic::begin_silence(Step& step) {
    int64_t& level = step.vm.errors.reporting;
    return step.give(std::exchange(level, level & ErrorState::kFatal));
}

Cell* generic::end_silence(Step& step) {
    restore_error_reporting(step.take_b().as_int());
    return step.next();
}

Cell* generic::echo(Step& step) {
    const Str text = to_string(step.take_b());
    if (!text->is_empty()) tusk::echo(*text);
    return step.next();
}

Cell* generic::include(Step& step) {
    const Inclusion inclusion = load_inclusion(step.ins.mode_as<IncludeMode>(), *step.take_name(step.ins.b));
    if (!inclusion.script) return step.give(inclusion.result);

    Scope& scope = inclusion.needs_scope ? Scope::of(step.frame) : Scope::global();
    auto& frame = *reinterpret_cast<Frame*>(step.frame.top());
    frame.function = &inclusion.script->in_scope(step.scope());
    std::ranges::fill(frame.function->statics, Value::undefined());
    frame.argument_count = 0;
    frame.link_to(&step.frame);
    const Object* self = step.frame.this_object();
    frame.self.initialize(self ? Value(*self) : Value::pointer(step.frame.called_class()));
    frame.closure.initialize(scope);
    return start_call(frame);
}

Cell* generic::declare_function(Step& step) {
    tusk::declare_function(*step.body.functions[step.ins.b.index]);
    return step.next();
}

Cell* generic::declare_class(Step& step) {
    ClassDecl& declaration = *step.body.classes[step.ins.b.index];
    return step.give(Value::pointer(step.ins.quiet && declaration.declared ? declaration.declared
                                                                           : &tusk::declare_class(declaration)));
}

Cell* generic::declare_constant(Step& step) {
    const ConstantDecl& declaration = step.body.constant_declarations[step.ins.b.index];
    if (Constant* constant = define_constant(*declaration.name, evaluate(declaration.value, step.scope()))) {
        constant->attributes = declaration.attributes;
        constant->is_deprecated = declaration.is_deprecated;
    }
    return step.next();
}

Cell* generic::tick(Step& step) {
    uint32_t& statements = state<TickCounter>().statements;
    if (++statements >= step.ins.b.index) {
        statements = 0;
        state<SignalHook>().dispatch();
        if (step.vm.on_tick) step.vm.on_tick();
    }
    return step.next();
}

}  // namespace tusk::vm
