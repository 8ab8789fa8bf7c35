// Variables, references and global constants.
#include "runtime/closure.h"
#include "runtime/scope.h"
#include "vm/generic/step.h"

namespace tusk::vm {
namespace {

Scope& scope_for(const Step& step) { return step.ins.c.index ? Scope::global() : Scope::of(step.frame); }

void warn_undefined_named(const Step& step, const String& name) {
    warning("Undefined {}variable ${}", step.ins.c.index ? "global " : "", name);
}

Value& static_variable(const Step& step) {
    if (step.function.is(FunctionFlag::Closure)) {
        return step.frame.closure.as_object().as<Closure>().variables()[step.body.captures.size() + step.ins.b.index];
    }
    step.function.statics.resize(step.body.static_variables.size(), Value::undefined());
    Value& variable = step.function.statics[step.ins.b.index];
    if (variable.is_undefined() && step.ins.op == Op::InitializeStatic) step.vm.traces.values.push_back(&variable);
    return variable;
}

/// The place itself, for instructions that replace it and run no other code first.
Value& raw_place(const Step& step, Operand operand, Value& owner) {
    Value& slot = step.slot(operand);
    if (!operand.is_temporary()) return slot;
    return slot.is_pointer() ? *slot.as_pointer<Value>() : owner = std::move(slot);
}

void collect_if_due(Engine& vm) {
    if (vm.collector.is_due()) vm.collector.collect_when_due();
}

}  // namespace

Cell* generic::move(Step& step) {
    return step.give(step.ins.a.is_temporary() ? step.take_keeping_reference(step.ins.b) : step.take(step.ins.b));
}

Cell* generic::free(Step& step) {
    step.slot(step.ins.a).clear();
    return step.next();
}

Cell* generic::load_this(Step& step) {
    const Object* self = step.frame.this_object();
    return step.give(self ? Value(*self) : Value());
}

Cell* generic::require_this(Step& step) {
    if (step.ins.quiet) return step.answer(step.frame.this_object());
    if (!step.frame.this_object()) throw_error("Using $this when not in object context");
    return step.next();
}

Cell* generic::assign(Step& step) {
    Value value = step.take(step.ins.d);
    Value owner;
    Value& place = raw_place(step, step.ins.b, owner);
    if (place.is_reference()) coerce_for(place.as_reference(), value, step.is_strict());
    replace(place.deref(), std::move(value), step.stored());
    return step.next();
}

Cell* generic::update_variable(Step& step) {
    const Value operand = step.take(step.ins.d);
    Value owner;
    Value& place = raw_place(step, step.ins.b, owner);
    if (place.is_undefined()) {
        step.warn_undefined(step.ins.b);
        if (place.is_undefined()) place = Value();
    }
    return step.give(update_place(step, place, operand));
}

Cell* generic::make_reference(Step& step) {
    if (step.ins.c == Operand::number(Referent::Expression))
        throw_error("Cannot use temporary expression in write context");
    Value owner;
    Value& place = raw_place(step, step.ins.b, owner);
    if (step.ins.c && !place.is_reference()) notice("Attempting to set reference to non referenceable value");
    step.give(Ref<Reference>(tusk::make_reference(place)));
    collect_if_due(step.vm);
    return step.next();
}

Cell* generic::bind_reference(Step& step) {
    const Value source = step.take_keeping_reference(step.ins.d);
    const bool is_overloaded =
        step.ins.b.is_temporary() && !step.slot(step.ins.b).is_pointer() && !step.slot(step.ins.b).is_reference();
    if (is_overloaded) throw_error("Cannot assign by reference to an array dimension of an object");
    if (source.is_reference()) {
        Value owner;
        raw_place(step, step.ins.b, owner) = source;
    } else {
        const Place place(step, step.ins.b);
        notice("Only variables should be assigned by reference");
        check_pending();
        tusk::assign(*place, source);
    }
    return step.give(source.deref());
}

Cell* generic::unset_variable(Step& step) {
    Value owner;
    raw_place(step, step.ins.b, owner).clear();
    return step.next();
}

Cell* generic::get_named(Step& step) {
    const bool quiet = step.ins.mode_as<Access>() == Access::Quiet;
    const Str name = to_string(step.take(step.ins.b, quiet));
    if (const Value* variable = scope_for(step).find(*name)) return step.give(variable->deref());
    if (*name == "this" && !quiet && !step.ins.c.index && step.frame.this_object())
        return step.give(*step.frame.this_object());
    if (!quiet) warn_undefined_named(step, *name);
    return step.give({});
}

Cell* generic::named_place(Step& step) {
    const auto access = step.ins.mode_as<Access>();
    const Str name = step.take_name(step.ins.b);
    if (*name == "this" && !step.ins.c.index)
        throw_error("Cannot {} $this", access == Access::Unset ? "unset" : "re-assign");
    Value& place = scope_for(step).place(*name);
    if (place.is_undefined() && access == Access::ReadWrite) warn_undefined_named(step, *name);
    check_pending();
    if (place.is_undefined() && access != Access::Unset) place = Value();
    return step.give(Value::pointer(&place));
}

Cell* generic::get_globals(Step& step) { return step.give(Scope::global().to_array()); }

Cell* generic::bind_global(Step& step) {
    step.slot(step.ins.a) =
        Ref<Reference>(tusk::make_reference(tusk::bind_global(global_symbol(step.constant_string(step.ins.b)))));
    return step.next();
}

Cell* generic::bind_static(Step& step) {
    Value& variable = static_variable(step);
    if (variable.is_undefined()) return step.next();
    step.slot(step.ins.a) = Ref<Reference>(tusk::make_reference(variable));
    return step.jump();
}

Cell* generic::initialize_static(Step& step) {
    Value initial = step.take(step.ins.c);
    Value& variable = static_variable(step);
    if (variable.is_undefined()) variable = std::move(initial);
    step.slot(step.ins.a) = Ref<Reference>(tusk::make_reference(variable));
    return step.next();
}

Cell* generic::get_constant(Step& step) {
    const String& name = step.constant_string(step.ins.b);
    Constant* constant = meaning_of<Constant>(step.ins, name).declared;
    if (!constant) throw_error("Undefined constant \"{}\"", name);
    return step.give(read_constant(*constant));
}

}  // namespace tusk::vm
