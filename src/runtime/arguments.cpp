#include "runtime/arguments.h"

#include "base/ascii.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/members.h"
#include "runtime/reference.h"

namespace tusk {
namespace {

Frame* calling_code(Frame& frame) {
    Frame* caller = frame.caller();
    // Reflection calls the constructor of an attribute from a stand-in for the attribute's place, below the boundary.
    Frame* site = caller && !caller->function ? caller->caller() : nullptr;
    if (site && site->is_user_code() && site->pc == engine().boundary_pc) return site;
    return caller && caller->is_user_code() ? caller : nullptr;
}

/// Hides a frame while something is reported that PHP reports before the call starts.
class UnstartedCall {
public:
    explicit UnstartedCall(Frame& frame) : frame_(frame), function_(frame.function), count_(frame.argument_count) {
        frame.become_boundary(frame.top());
    }
    UnstartedCall(const UnstartedCall&) = delete;
    UnstartedCall& operator=(const UnstartedCall&) = delete;
    ~UnstartedCall() {
        frame_.function = function_;
        frame_.argument_count = count_;
    }

private:
    Frame& frame_;
    Function* function_;
    uint32_t count_;
};

Array& extras_of(Frame& frame) {
    if (!frame.extras.is_counted()) frame.extras.initialize(Array::make());
    return frame.extras.mutable_array();
}

/// The instruction that computed argument `index`; null if that is not known.
const Instruction* source_of_argument(Frame& caller, uint32_t index) {
    const Instruction* instruction = &caller.instruction();
    if (instruction->op != Op::Call && instruction->op != Op::CallFunction) return nullptr;
    const Operand argument = Operand::temporary(instruction->b.index + Frame::kHeaderSlots + index);
    const Instruction* first = caller.function->body->code.data();
    while (instruction != first && (--instruction)->a != argument) {
    }
    return instruction;
}

/// A value was given for a parameter by reference.
void make_stand_in_reference(Frame& frame, uint32_t index, Value& argument) {
    Frame* caller = frame.caller()->function ? calling_code(frame) : nullptr;
    if (caller && caller->instruction().quiet) caller = nullptr;  // `call_user_func` only warns
    const Instruction* source = caller ? source_of_argument(*caller, index) : nullptr;
    // `$this` goes in a reference of its own, without a word.
    if (source && source->op == Op::LoadThis) return void(make_reference(argument));
    const std::string described = describe_argument(*frame.function, index + 1);
    const UnstartedCall unstarted(frame);
    if (caller && !(source && gives_call_result(*source))) {
        throw_error("{} could not be passed by reference", described);
    }
    if (caller) {
        notice("Only variables should be passed by reference");
    } else {
        warning("{} must be passed by reference, value given", described);
    }
    check_pending();
    make_reference(argument);
}

bool coerce_null_for_builtin(const Frame& frame, uint32_t index, const Parameter& parameter, Value& argument) {
    const TypeDecl& type = parameter.type;
    Value zero = Value::undefined();
    if (type.mask & TypeDecl::kTrue) zero = false;
    if (type.allows(Type::String)) zero = String::empty();
    if (type.allows(Type::Float)) zero = 0.0;
    if (type.allows(Type::Int)) zero = 0;
    if (zero.is_undefined()) return false;
    const std::string name = parameter.is_variadic ? "" : fmt::format(" (${})", *parameter.name);
    deprecated("{}(): Passing null to parameter #{}{} of type {} is deprecated", frame.function->full_name(), index + 1,
               name, type.to_string());
    check_pending();
    argument = std::move(zero);
    return true;
}

void check_argument(Frame& frame, uint32_t index, const Parameter& parameter, Value& argument) {
    if (parameter.passing_types & type_bit(argument.type())) return;
    const Function& function = *frame.function;
    if (parameter.by_reference && !parameter.prefers_reference && !argument.is_reference()) {
        make_stand_in_reference(frame, index, argument);
    }
    Value& value = argument.deref();
    if (matches(parameter.type, value, function.scope)) return;
    // A builtin that changes a string in place must not be given a converted one.
    if (function.native && parameter.by_reference && parameter.type.mask == TypeDecl::kString) return;

    Frame* caller = calling_code(frame);
    const bool strict = caller && caller->function->is(FunctionFlag::StrictTypes);
    const bool is_constrained = argument.is_reference() && argument.as_reference().type_sources;
    // A GMP parameter takes no string that would have to be made from an object or a huge float.
    const bool is_refused = function.native &&
                            (value.is_object() || (value.is_float() && !fits_int(value.as_float()))) &&
                            parameter.type.to_string(function.scope) == "GMP|string|int";
    if (!is_constrained && !is_refused && coerce(parameter.type, value, strict)) return;
    if (function.native && !strict && value.is_null() && coerce_null_for_builtin(frame, index, parameter, value))
        return;

    // PHP's message does not say what was given for a handler that may be a method's name.
    if (function.native && parameter.type.mask == (TypeDecl::kCallable | TypeDecl::kString | TypeDecl::kNull)) {
        throw_type_error("{} must be of type callable|string|null", describe_argument(function, index + 1));
    }
    // Where a builtin takes an object for an array, PHP's message names only the array.
    const bool names_array = function.native && parameter.type.mask == (TypeDecl::kArray | TypeDecl::kObject);
    std::string wanted = names_array ? "array" : parameter.type.to_string(function.scope);
    if (function.native && wanted == R"(BcMath\Number|string|int)") wanted = R"(int, string, or BcMath\Number)";
    std::string message = fmt::format("{} must be of type {}, {} given", describe_argument(function, index + 1), wanted,
                                      value_name(value));
    if (function.native) throw_type_error("{}", message);
    if (caller) message += fmt::format(", called in {} on line {}", *caller->function->origin.file, caller->line());
    Ref<Object> error = make_exception(builtin_class("TypeError"), message);
    slot_of(*error, ThrowableSlot::Line) = parameter.line;
    throw_object(std::move(error));
}

/// Undefined where a stub says UNKNOWN.
Value default_for(Frame& frame, uint32_t index) {
    Parameter& parameter = frame.function->parameters[index];
    if (!parameter.default_value.exists()) return Value::undefined();
    Value value = parameter.cached_default;
    if (value.is_undefined()) {
        value = evaluate(parameter.default_value, frame.function->scope);
        if (parameter.default_value.code) {
            Value checked = parameter.by_reference ? Value(Reference::make(value)) : value;
            check_argument(frame, index, parameter, checked);
            value = checked.deref();
        }
        if (parameter.default_value.makes_objects) return value;
        parameter.cached_default = value;
        if (parameter.default_value.code) engine().traces.values.push_back(&parameter.cached_default);
    }
    return value;
}

/// An argument that is missing, or that named arguments skipped.
void fill_argument(Frame& frame, uint32_t index) {
    const Function& function = *frame.function;
    Value value = index < function.required_count ? Value::undefined() : default_for(frame, index);
    if (value.is_undefined() && index < frame.argument_count) {
        throw_exception("ArgumentCountError", "{} {}", describe_argument(function, index + 1),
                        index < function.required_count
                            ? "not passed"
                            : "must be passed explicitly, because the default value is not known");
    }
    frame.variables()[index] = std::move(value);
}

[[noreturn]] void throw_builtin_count_error(const Frame& frame) {
    const Function& function = *frame.function;
    const bool is_too_few = frame.argument_count < function.required_count;
    const bool is_exact = function.required_count == function.parameter_count && !function.is(FunctionFlag::Variadic);
    const uint32_t expected = is_too_few ? function.required_count : function.parameter_count;
    throw_exception("ArgumentCountError", "{}() expects {} {} argument{}, {} given", function.full_name(),
                    is_exact ? "exactly" : (is_too_few ? "at least" : "at most"), expected, expected == 1 ? "" : "s",
                    frame.argument_count);
}

[[noreturn]] void throw_too_few_arguments(Frame& frame) {
    const Function& function = *frame.function;
    const Frame* caller = calling_code(frame);
    const std::string where =
        caller ? fmt::format(" in {} on line {}", *caller->function->origin.file, caller->line()) : "";
    throw_exception("ArgumentCountError", "Too few arguments to function {}(), {} passed{} and {} {} expected",
                    function.full_name(), frame.argument_count, where,
                    function.required_count == function.parameter_count ? "exactly" : "at least",
                    function.required_count);
}

/// Reports #[Deprecated] and #[NoDiscard], where the call is.
void report_attributes(Frame& frame) {
    const Function& function = *frame.function;
    const bool is_method = function.scope && !function.is(FunctionFlag::Closure);
    std::string name(is_method ? function.full_name() : function.name->view());
    const bool is_magic =
        is_method && (&function == function.scope->magic.call || &function == function.scope->magic.call_static);
    if (is_magic && frame.argument_count > 0 && frame.variables()[0].is_string()) {
        name = fmt::format("{}::{}", function.scope->display_name(), frame.variables()[0].as_string());
    }
    const std::string subject = fmt::format("{} {}()", is_method ? "Method" : "Function", name);
    Frame* caller = calling_code(frame);
    const bool is_dropped = caller && !caller->instruction().a &&
                            caller->instruction().mode_as<ResultUse>() != ResultUse::Void &&
                            (caller->instruction().op == Op::Call || caller->instruction().op == Op::CallFunction);

    const UnstartedCall unstarted(frame);
    if (function.is(FunctionFlag::Deprecated))
        report_deprecated(subject, function.attributes, function.scope, function.native);
    if (function.is(FunctionFlag::NoDiscard) && is_dropped) {
        const Ref<Object> details = instantiate_attribute(
            builtin_class("NoDiscard"), *find_attribute(function.attributes, "NoDiscard"), function.scope);
        const Str text = to_string(details->slot(0));
        report(
            function.native ? Severity::Warning : Severity::UserWarning,
            fmt::format(
                "The return value of {}{} should either be used or intentionally ignored by casting it as (void){}{}",
                ascii::to_lower(subject[0]), subject.substr(1), text->is_empty() ? "" : ", ", *text),
            current_location());
    }
    check_pending();
}

constexpr Flags<FunctionFlag> kReported{FunctionFlag::Deprecated, FunctionFlag::NoDiscard};

/// Moves the arguments past the parameters to the front of `extras`.
void set_extras_aside(Frame& frame) {
    const uint32_t first = frame.function->parameter_count;
    Arr extras = Array::make(frame.argument_count - first);
    for (uint32_t i = first; i < frame.argument_count; ++i) extras->fill(std::move(frame.variables()[i]));
    if (frame.extras.is_counted()) {
        for (auto [name, value] : frame.extras.as_array()) extras->add(name, value);
    }
    frame.extras = std::move(extras);
}

void collect_variadic(Frame& frame) {
    const Function& function = *frame.function;
    const Parameter& parameter = function.parameters.back();
    Value& variable = frame.variables()[function.parameter_count];
    if (!frame.extras.is_counted()) {
        variable = Value::literal(Array::empty());
        return;
    }
    uint32_t index = function.parameter_count;
    for (Value& argument : frame.extras.mutable_array().mutable_slots()) {
        check_argument(frame, std::min(index++, std::max(frame.argument_count, function.parameter_count)), parameter,
                       argument);
    }
    variable = frame.extras;
}

}  // namespace

bool gives_call_result(const Instruction& instruction) {
    const Op op = instruction.op;
    return op == Op::Call || op == Op::CallFunction || op == Op::CallIntrinsic || op == Op::MakeReference ||
           op == Op::Include || op == Op::Yield;
}

std::string describe_argument(const Function& function, uint32_t position) {
    const std::string start = fmt::format("{}(): Argument #{}", function.full_name(), position);
    return position <= function.parameter_count
               ? fmt::format("{} (${})", start, *function.parameters[position - 1].name)
               : start;
}

uint32_t parameter_position(const Function& function, const String& name) {
    uint32_t position = 0;
    while (position < function.parameter_count && *function.parameters[position].name != name) ++position;
    return position;
}

void bind_packed_arguments(Frame& callee, const Array& packed) {
    const Function& function = *callee.function;
    engine().reserve_stack(callee.variables() + callee.argument_count + packed.size() + function.parameter_count);
    if (packed.is_dense_list() && !function.reference_arguments) {
        Value* argument =
            callee.variables() + std::exchange(callee.argument_count, callee.argument_count + packed.size());
        for (const Value& element : packed.slots()) (argument++)->initialize(element.deref());
        return;
    }
    bool has_seen_name = false;
    for (auto [key, element] : packed) {
        if (key.is_int() && has_seen_name) throw_error("Cannot use positional argument after named argument");
        has_seen_name = key.is_string();
        const uint32_t position = has_seen_name ? parameter_position(function, key.as_string()) : callee.argument_count;
        Value value = function.takes_by_reference(position) ? element : element.deref();
        if (has_seen_name && position == function.parameter_count) {
            if (!function.is(FunctionFlag::Variadic)) throw_error("Unknown named parameter ${}", key.as_string());
            extras_of(callee).set(key, std::move(value));
            continue;
        }
        while (callee.argument_count <= position) callee.variables()[callee.argument_count++].forget();
        if (!callee.variables()[position].is_undefined()) {
            throw_error("Named parameter ${} overwrites previous argument", key.as_string());
        }
        callee.variables()[position] = std::move(value);
    }
}

void prepare_builtin_arguments(Frame& frame) {
    const Function& function = *frame.function;
    const uint32_t count = frame.argument_count;
    for (uint32_t i = count; i < function.parameter_count; ++i) frame.variables()[i].forget();
    if (function.flags.has_any(kReported)) report_attributes(frame);
    if (count < function.required_count || (count > function.parameter_count && !function.is(FunctionFlag::Variadic))) {
        throw_builtin_count_error(frame);
    }
    if (frame.extras.is_counted() && !function.is(FunctionFlag::TakesNamedArguments)) {
        throw_exception("ArgumentCountError", "{}() does not accept unknown named parameters", function.full_name());
    }
    for (uint32_t i = 0; i < std::max(count, function.parameter_count); ++i) {
        if (frame.variables()[i].is_undefined()) {
            fill_argument(frame, i);
        } else {
            check_argument(frame, i, *function.parameter_for(i), frame.variables()[i]);
        }
    }
}

void prepare_user_arguments(Frame& frame) {
    const Function& function = *frame.function;
    const uint32_t count = frame.argument_count;
    if (count > function.parameter_count) set_extras_aside(frame);
    for (size_t i = std::min(count, function.parameter_count); i < function.body->variables.size(); ++i)
        frame.variables()[i].forget();
    if (function.flags.has_any(kReported)) report_attributes(frame);
    for (uint32_t i = 0; i < function.parameter_count; ++i) {
        if (i >= count && i < function.required_count) throw_too_few_arguments(frame);
        if (frame.variables()[i].is_undefined()) {
            fill_argument(frame, i);
        } else {
            check_argument(frame, i, function.parameters[i], frame.variables()[i]);
        }
    }
    if (function.is(FunctionFlag::Variadic)) collect_variadic(frame);
}

void release_frame(Frame& frame, const Value* end) noexcept {
    for (Value* slot = frame.variables(); slot < end; ++slot) {
        if (slot->is_counted()) slot->clear();
    }
    for (Value* slot : {&frame.extras, &frame.self, &frame.closure}) {
        if (slot->is_counted()) slot->clear();
    }
}

Value call_builtin(Frame& frame) {
    Engine& vm = engine();
    vm.frame = &frame;
    prepare_builtin_arguments(frame);
    Value result = frame.function->native(frame);
    pop_frame(frame, frame.top());
    return result;
}

void pop_frame(Frame& frame, Value* end) noexcept {
    Engine& vm = engine();
    vm.frame = &frame;
    frame.become_boundary(end);
    release_frame(frame, end);
    vm.frame = frame.below();
}

void redirect_trampoline(Frame& frame) {
    Arr arguments = frame.arguments(true);
    for (Value& argument : std::span(frame.variables(), frame.argument_count)) argument.clear();
    if (frame.extras.is_counted()) frame.extras.clear();
    frame.variables()[0] = Value::literal(*frame.function->name);
    frame.variables()[1] = std::move(arguments);
    frame.argument_count = 2;
    frame.function = frame.function->prototype;
}

}  // namespace tusk
