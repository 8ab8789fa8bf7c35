// Intrinsics, and builtins that can be called without writing out the frames.
#include <algorithm>

#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

/// They change nothing that a program can see, do not look at their caller, and leave their arguments alone. If one
/// warns, throws or calls PHP code, it is stopped there and the interpreter calls it again.
constexpr std::string_view kPureFunctions[] = {
#include "jit/builder/pure_functions.def"
};
static_assert(std::ranges::is_sorted(kPureFunctions));

constexpr size_t kMostArguments = Scratch::kValues - Frame::kHeaderSlots;

bool is_enum_lookup(const Function& function) {
    return function.scope && function.scope->kind == ClassKind::Enum && function.parameter_count == 1 &&
           !function.scope->declaration->builtin;
}

bool is_pure(const Function& function) {
    if (function.scope) return is_enum_lookup(function);
    return std::ranges::binary_search(kPureFunctions, function.name->view()) && !function.is(FunctionFlag::Deprecated);
}

Types types_tested_by(Intrinsic intrinsic) {
    constexpr Types kTypes[] = {kNull, kBool, kInt, kFloat, kString, kArray, kObject, kScalar & ~kNull};
    return kTypes[static_cast<size_t>(intrinsic) - static_cast<size_t>(Intrinsic::IsNull)];
}

}  // namespace

bool Builder::build_intrinsic() {
    const Instruction& instruction = ins();
    const auto intrinsic = instruction.mode_as<Intrinsic>();
    const Function* function = named_function(instruction.d);
    if (!function || !function->native) return false;
    if (intrinsic == Intrinsic::ArrayKeyExists) {
        if (likely(c()) != kArray || !is_within(likely(b()), kInt | kString)) return false;
        const Known key = read(b(), kInt | kString);
        Node* found = search(helpers::find_any, read(c(), kArray).payload, key.payload, key.tag);
        answer({Condition::NotEqual, found, address(missing_value())}, {instruction.b, instruction.c});
        return true;
    }
    if (is_predicate(intrinsic)) return build_is_type(types_tested_by(intrinsic));
    if (instruction.target != Instruction::kNoTarget) return false;
    const Use arguments[] = {b(), c()};
    std::optional<Known> result = compute_intrinsic(intrinsic);
    if (!result) result = call_pure(*function, std::span(arguments).first(arity_of(intrinsic)));
    if (!result) return false;
    consume({instruction.b, instruction.c});
    give(*result);
    return true;
}

std::optional<Known> Builder::compute_intrinsic(Intrinsic intrinsic) {
    using enum Intrinsic;
    const Types types = likely(b()) | (ins().c ? likely(c()) : 0);
    const auto integer = [this](Node* payload) { return make(Type::Int, payload); };
    if (intrinsic == Strlen && types == kString) return integer(size_of_string(read(b(), kString)));
    if (intrinsic == Count && types == kArray) {
        const Known array = peek(b(), kArray);
        return integer(array.is_unallocated() ? constant(unallocated(array.payload).shape.size)
                                              : array_field(array.payload, Width::Half, At::kSize));
    }
    if (const Function* method =
            intrinsic == Count && types == kObject && site().b.cls() ? site().b.cls()->magic.count : nullptr;
        method && method->native && method->parameter_count == 0)
        return result_in_scratch(call(helpers::count_object, in_scratch(0), read(b(), kObject).payload), kInt);
    if (intrinsic == Ord && types == kString) {
        const Known string = read(b(), kString);
        require(test(Condition::Equal, size_of_string(string), 1));
        return integer(first_byte(string));
    }
    if (intrinsic == GetClass && types == kObject) {
        Node* name = load(Width::Word, class_of(peek(b(), kObject)), At::kClassName, Area::Immutable);
        return make_unknown(name, constant(static_cast<int64_t>(Type::String)), kString);
    }
    if (!is_within(types, kNumber)) return std::nullopt;
    if (intrinsic == Sqrt) return make(Type::Float, unary(Opcode::SquareRoot, float_of(read(b(), types))));
    if (!is_single(types) || intrinsic < Chr || intrinsic == GetClass) return std::nullopt;

    const Known x = read(b(), types);
    const Known y = ins().c ? read(c(), types) : x;
    if (types == kFloat) {
        if (intrinsic == Abs)
            return make(Type::Float, unary(Opcode::BitsToFloat, binary(Opcode::And, word_of(x), INT64_MAX)));
        if (intrinsic != Min && intrinsic != Max) return std::nullopt;
        // The two ways to choose differ for NAN and the two zeros, which are left to the builtin.
        const auto [low, high] =
            intrinsic == Min ? std::pair(word_of(x), word_of(y)) : std::pair(word_of(y), word_of(x));
        Node* chosen = select({Condition::FloatLess, float_of(x), float_of(y)}, low, high);
        require({Condition::Equal, chosen, select({Condition::FloatLess, float_of(y), float_of(x)}, high, low)});
        return make(Type::Float, unary(Opcode::BitsToFloat, chosen));
    }
    switch (intrinsic) {
        case Chr: require(test(Condition::Below, x.payload, 256)); return character(x.payload);
        case Abs:
            return integer(select(test(Condition::Less, x.payload, 0),
                                  without_overflow(Opcode::Subtract, constant(0), x.payload), x.payload));
        case Intdiv:
            require(test(Condition::Greater, y.payload, 0));
            return integer(binary(Opcode::Divide, x.payload, y.payload));
        default:
            return integer(select({intrinsic == Min ? Condition::Less : Condition::Greater, x.payload, y.payload},
                                  x.payload, y.payload));
    }
}

std::optional<Known> Builder::call_pure(const Function& function, std::span<const Use> arguments) {
    const bool takes_them = arguments.size() >= function.required_count &&
                            (arguments.size() <= function.parameter_count || function.is(FunctionFlag::Variadic));
    if (!is_pure(function) || !takes_them || arguments.size() > kMostArguments) return std::nullopt;
    std::vector<Types> wanted;
    for (size_t i = 0; i < std::max<size_t>(arguments.size(), function.parameter_count); ++i) {
        const Parameter& parameter = *function.parameter_for(i);
        if (i >= arguments.size()) {
            if (parameter.default_value.exists() && !has_default(parameter)) return std::nullopt;
            continue;
        }
        Types allowed = parameter.passing_types & kMixed;
        if (is_enum_lookup(function)) allowed = static_cast<Types>(type_bit(function.scope->declaration->backing_type));
        const Types expected = likely(arguments[i]);
        const bool converts = (allowed & kNumber) == kFloat && (expected & kInt) && is_within(expected, kNumber);
        // An argument that the feedback does not cover is taken to be right.
        const bool is_right = is_within(expected, allowed) || (!arguments[i].seen.types && (expected & allowed));
        if (parameter.by_reference || !(converts || is_right)) return std::nullopt;
        wanted.push_back(converts ? expected : allowed);
    }
    for (size_t i = 0; i < arguments.size(); ++i) read(arguments[i], wanted[i]);
    if (*function.name == "is_resource" && !(likely(arguments[0]) & kResource)) {
        read(arguments[0], kMixed & ~kResource);
        return make(Value(false));
    }
    if (const std::string_view name = *function.name;
        (name == "floor" || name == "ceil") && likely(arguments[0]) == kFloat)
        return make(Type::Float,
                    unary(name == "floor" ? Opcode::Floor : Opcode::Ceiling, float_of(read(arguments[0], kFloat))));

    std::vector<Known> values;
    for (size_t i = 0; i < std::max<size_t>(arguments.size(), function.parameter_count); ++i) {
        const Parameter& parameter = *function.parameter_for(i);
        const Known value = i < arguments.size() ? read(arguments[i], wanted[i]) : default_of(parameter);
        values.push_back((value.types & kInt) && !parameter.type.allows(Type::Int) ? make(Type::Float, float_of(value))
                                                                                   : value);
    }
    for (size_t i = 0; i < values.size(); ++i) pass_in_scratch(Frame::kHeaderSlots + i, values[i]);
    Node* status =
        call(helpers::call_pure, in_scratch(0), address(&function), constant(static_cast<int64_t>(arguments.size())));
    Known result = result_in_scratch(status, result_types(&function, ResultUse::Value));
    if (is_enum_lookup(function)) {
        restrict(result, kObject | (*function.name == "from" ? 0 : kNull));
        result.cls = function.scope;
        result.is_exact = true;
    }
    return result;
}

bool Builder::try_argument_count(const Function& function) {
    if (*function.name != "func_num_args" || ins().op != Op::CallFunction || ins().c.index > 0 ||
        here_->function.is(FunctionFlag::Script) || site().is_misleading || !prepare_assignment({ins().a, site().a}))
        return false;
    give(make(Type::Int, here_->caller ? constant(here_->argument_count)
                                       : load(Width::Half, frame(), At::kArgumentCount, Area::Volatile)));
    return true;
}

bool Builder::try_pure_call(const Function& function) {
    const Instruction& instruction = ins();
    if (site().is_misleading || !is_pure(function) || !prepare_assignment({instruction.a, site().a})) return false;
    static constexpr Observed kNothing;
    const Observed* seen[] = {&site().b, &site().c, &site().d};
    std::vector<Use> arguments;
    for (uint32_t i = 0; i < instruction.c.index; ++i)
        arguments.push_back({Operand::temporary(instruction.b.index + Frame::kHeaderSlots + i),
                             i < std::size(seen) ? *seen[i] : kNothing});
    const std::optional<Known> result = call_pure(function, arguments);
    if (!result) return false;
    for (const Use& argument : arguments) consume({argument.operand});
    for (uint32_t i = 0; i < Frame::kHeaderSlots; ++i) consume({Operand::temporary(instruction.b.index + i)});
    give(*result);
    return true;
}

}  // namespace tusk::jit
