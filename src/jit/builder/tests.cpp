// Comparisons, type tests and the jumps that depend on them.
#include <algorithm>

#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

constexpr size_t kLongestChain = 8;

bool is_number(const Known& value) { return is_within(value.types, kNumber); }

}  // namespace

void Builder::answer(Test test, Operands consumed, Refinement refinement) {
    const Instruction& instruction = ins();
    if (instruction.negated) test = !test;
    if (instruction.target == Instruction::kNoTarget) {
        const Known result = make_bool(test);
        consume(consumed);
        return give(result);
    }
    const auto learn = [&](bool jumps) {
        const bool holds = jumps != instruction.negated;
        refine(refinement.value, holds ? refinement.if_true : refinement.if_false,
               holds ? refinement.class_if_true : nullptr);
    };
    std::optional<bool> jumps = decide(test);
    if (!jumps && is_unreached(instruction.target) != is_unreached(here_->position + 1)) {
        jumps = !is_unreached(instruction.target);
        require(*jumps ? test : !test, ExitReason::Unreached);
        learn(*jumps);
    }
    consume(consumed);
    if (jumps) return *jumps ? go_to(instruction.target) : void();
    emit_releases();
    Edge taken = fork(test);
    swap_with(taken);
    learn(true);
    go_to(instruction.target);
    swap_with(taken);
    learn(false);
}

/// For a helper that gives 0, 1 or kDeclined.
Test Builder::checked_answer(Node* answer) {
    require(test(Condition::NotEqual, answer, helpers::kDeclined));
    return test(Condition::NotEqual, answer, 0);
}

Test Builder::truth_of(const Known& value) {
    const bool is_plain_object = value.cls && (value.cls->native ? value.is_exact && !value.cls->native->has_own_casts
                                                                 : value.cls->kind != ClassKind::Interface);
    if (is_within(value.types, kWithoutPayload | kUndefined | (is_plain_object ? kObject : 0)))
        return has_type(value, kTrue | kObject);
    switch (value.types) {
        case kInt: return test(Condition::NotEqual, value.payload, 0);
        case kArray: return test(Condition::NotEqual, array_field(value.payload, Width::Half, At::kSize), 0);
        case kString:
            return {Condition::Above, size_of_string(value), flag(test(Condition::Equal, first_byte(value), '0'))};
        default: {
            const Test is_other = has_type(value, kAnything & ~(kWithoutPayload | kUndefined));
            return checked_answer(
                call_if(is_other, flag(has_type(value, kTrue)), helpers::is_true, word_of(value), value.tag));
        }
    }
}

bool Builder::build_is_true() {
    const Types types = likely(b());
    if (types & ~(kMixed | (ins().quiet ? kUndefined : 0))) return false;
    Known value = peek(b(), loosened(types) | (types & kUndefined));
    if (value.is_unallocated() && value.types == kArray) value = read(b(), kArray);
    if ((value.types & kObject) && !value.cls && site().b.only_class()) require_class(value, *site().b.only_class());
    answer(truth_of(value), {ins().b}, {value, kMixed & ~(kNull | kFalse), kAnything & ~kTrue});
    return true;
}

bool Builder::build_is_type(Types types) {
    const Types expected = likely(b());
    if (expected & ~(kMixed | (ins().quiet ? kUndefined : 0))) return false;
    const Known value = peek(b(), kMixed | (expected & kUndefined));
    if (types & kNull) types |= kUndefined;
    answer(has_type(value, types), {ins().b}, {value, types, static_cast<Types>(~types)});
    return true;
}

Test Builder::are_identical(const Known& left, const Known& right) {
    const Types common = left.types & right.types;
    if (!common) return always(false);
    if (is_within(common, kWithoutPayload))
        return both(
            has_type(left, is_within(left.types, kWithoutPayload) || is_within(right.types, kWithoutPayload) ? kAnything
                                                                                                             : common),
            {Condition::Equal, left.tag, right.tag});
    if (left.is_unallocated() || right.is_unallocated()) return always(left.payload == right.payload);
    const Test have_type = both(has_type(left, common), has_type(right, common));
    if (common == kInt || common == kObject) return both(have_type, {Condition::Equal, word_of(left), word_of(right)});
    if ((left.types | right.types) == kFloat) return {Condition::FloatEqual, float_of(left), float_of(right)};
    if ((left.types | right.types) == kString) return same_text(left, right);
    if (common == kString && right.constant<String>()) {
        // In place of what is no string, it compares one that differs.
        const String& other = right.constant<String>()->is_empty() ? String::character(' ') : String::empty();
        return same_text(make(Type::String, select(have_type, left.payload, address(&other))), right);
    }
    if (const Array* array = right.constant<Array>(); array && array->is_empty()) {
        Node* size = array_field(select(have_type, left.payload, right.payload), Width::Half, At::kSize);
        return both(have_type, test(Condition::Equal, size, 0));
    }
    return checked_answer(call(helpers::are_identical, word_of(left), left.tag, word_of(right), right.tag));
}

bool Builder::build_identical() {
    const Types left_types = likely(b());
    const Types right_types = likely(c());
    if ((left_types | right_types) & ~kMixed) return false;
    // Against null or a boolean, the other type does not matter.
    const auto is_marker = [&](Operand operand) {
        return operand.is_constant() && is_within(types_of(literal(operand)), kWithoutPayload);
    };
    const auto operand = [&](Use use, Types types, Operand other) {
        const Types wanted = is_marker(other) ? kMixed : loosened(types);
        return wanted & kArray && !is_marker(other) ? read(use, wanted) : peek(use, wanted);
    };
    operand(c(), right_types, ins().b);
    Known left = operand(b(), left_types, ins().c);
    Known right = operand(c(), right_types, ins().b);
    if (ins().b.is_constant()) std::swap(left, right);
    const bool is_marked = is_single(right.types) && is_within(right.types, kWithoutPayload);
    const Test test = is_marked ? has_type(left, right.types) : are_identical(left, right);
    answer(test, {ins().b, ins().c}, {left, right.types, static_cast<Types>(is_marked ? ~right.types : kAnything)});
    return true;
}

/// Null for what only the generic form can compare.
std::optional<Test> Builder::compare(Op op, const Known& left, const Known& right) {
    const Condition condition =
        op == Op::IsEqual ? Condition::Equal : (op == Op::IsLess ? Condition::Less : Condition::LessOrEqual);
    const Types types = left.types | right.types;
    if (types == kInt) return Test{condition, left.payload, right.payload};
    if (is_number(left) && is_number(right) && (left.types == kFloat || right.types == kFloat)) {
        const Condition real = op == Op::IsEqual
                                   ? Condition::FloatEqual
                                   : (op == Op::IsLess ? Condition::FloatLess : Condition::FloatLessOrEqual);
        return Test{real, float_of(left), float_of(right)};
    }
    if (types == kString) {
        const auto is_word = [](const Known& string) {
            return string.constant<String>() &&
                   parse_number(*string.constant<String>()).kind == ParsedNumber::Kind::None;
        };
        if (op == Op::IsEqual && (is_word(left) || is_word(right))) return same_text(left, right);
        return test(condition, order_of_texts(left, right), 0);
    }
    if (!is_within(types, kScalar)) return std::nullopt;
    if (op == Op::IsEqual)
        return checked_answer(call(helpers::are_equal, word_of(left), left.tag, word_of(right), right.tag));
    Node* order = call(helpers::compare_scalars, word_of(left), left.tag, word_of(right), right.tag);
    checked_answer(order);
    return test(condition, order, 0);
}

bool Builder::build_comparison() {
    const Types left = likely(b());
    const Types right = likely(c());
    if (!is_within(left | right, kScalar)) return false;
    const bool is_plain = is_within(left | right, kNumber) || (left | right) == kString;
    const Known x = read(b(), is_plain ? left : kScalar);
    answer(*compare(ins().op, x, read(c(), is_plain ? right : kScalar)), {ins().b, ins().c});
    return true;
}

bool Builder::build_spaceship() {
    const Types types = likely(b()) | likely(c());
    if (!is_within(types, kScalar)) return false;
    const Known left = read(b(), types);
    const Known right = read(c(), types);
    Node* order = nullptr;
    if (types == kInt) {
        order = binary(Opcode::Subtract, flag({Condition::Greater, left.payload, right.payload}),
                       flag({Condition::Less, left.payload, right.payload}));
    } else {
        checked_answer(order = call(helpers::compare_scalars, word_of(left), left.tag, word_of(right), right.tag));
    }
    consume({ins().b, ins().c});
    give(make(Type::Int, order));
    return true;
}

bool Builder::build_is_instance() {
    const Types types = likely(b());
    if (types & ~kMixed) return false;
    if (ins().c.is_temporary() || ins().c == Operand::number(ClassFetch::Static)) return build_is_instance_of_any();
    if (!ins().c.is_constant() && ins().c.kind != Operand::Kind::Number) return false;
    const Class* cls = named_class(ins().c);
    if (!cls && !ins().c.is_constant()) return false;
    Known value = peek(b(), types == kObject ? kObject : kMixed);
    if (cls) {
        answer(is_instance(value, *cls), {ins().b},
               {value, kObject, kAnything, value.cls && value.cls->is_subtype_of(*cls) ? nullptr : cls});
        return true;
    }
    // A class that has not been loaded is no supertype of one that has, so the answer for each class stays.
    TypeDecl& type = state<LookupCache>().make_type(literal(ins().c).as_string());
    Node* actual =
        value.types & kObject ? class_or(value, builtin_class("Closure")) : address(&builtin_class("Closure"));
    answer(test(Condition::Equal, look_up(actual, {.kind = Lookup::Kind::Type, .type = &type}), Lookup::kAccepted),
           {ins().b});
    return true;
}

/// Of `static`, or of what FetchClass has given.
bool Builder::build_is_instance_of_any() {
    Node* cls = ins().c.is_temporary() ? view(index_of(ins().c)).payload : called_class();
    if (!cls) return false;
    if (!ins().c.is_temporary()) require(test(Condition::NotEqual, cls, 0));
    const Known value = read(b(), kMixed);
    Node* truth = call_if(has_type(value, kObject), constant(0), helpers::is_instance, word_of(value), cls);
    answer(test(Condition::NotEqual, truth, 0), {ins().b, ins().c}, {value, kObject});
    return true;
}

/// Ends `isset` or `!empty` of something that may be undefined.
void Builder::answer_presence(const Known& found, Operands consumed) {
    answer(ins().mode_as<Presence>() == Presence::NotEmpty ? truth_of(found) : !has_type(found, kUndefined | kNull),
           consumed);
}

bool Builder::build_coalesce() {
    const Instruction& instruction = ins();
    const Types types = likely(b());
    if (types & ~(kMixed | kUndefined)) return false;
    const Known value = peek(b(), loosened(types & ~kNull) | kNull | (instruction.b.is_variable() ? kUndefined : 0));
    const Test is_set = !has_type(value, kUndefined | kNull);
    if (is_unreached(here_->position + 1)) require(is_set, ExitReason::Unreached);
    Edge taken = fork(is_set);
    swap_with(taken);
    if (is_live()) {
        Known found = value;
        refine(found, kMixed & ~kNull);
        restrict(found, kMixed & ~kNull);
        Known result = take(instruction.b, found);
        restrict(result, kMixed & ~kNull);
        give(result);
        go_to(instruction.target);
    }
    swap_with(taken);
    if (instruction.b.is_temporary()) remove(index_of(instruction.b));
    return true;
}

bool Builder::build_switch() {
    const Instruction& instruction = ins();
    const auto type = static_cast<Types>(type_bit(static_cast<Type>(instruction.d.index)));
    if (likely(b()) != type) return false;
    const Known subject = read(b(), type);
    const Array& table = literal(instruction.c).as_array();
    if (table.size() <= kLongestChain) {
        std::vector<std::pair<Value, uint32_t>> cases;
        for (auto [key, target] : table) cases.emplace_back(key.to_value(), static_cast<uint32_t>(target.as_int()));
        std::ranges::sort(cases, std::greater(),
                          [&](const auto& entry) { return here_->feedback.sites[entry.second].count; });
        for (const auto& [key, target] : cases) {
            Edge taken = fork(are_identical(subject, make(key)));
            swap_with(taken);
            go_to(target);
            swap_with(taken);
        }
        go_to(instruction.target);
        return true;
    }
    Node* found = type == kInt ? call(helpers::find_int, address(&table), subject.payload)
                               : call(helpers::find_name, address(&table), subject.payload);
    Node* position = select({Condition::Equal, found, address(missing_value())}, constant(instruction.target),
                            load(Width::Word, found, 0, Area::Volatile));
    std::vector<uint32_t> targets{instruction.target};
    for (const Value& target : table.values()) targets.push_back(static_cast<uint32_t>(target.as_int()));
    std::erase_if(targets, [&](uint32_t target) { return is_unreached(target); });
    std::ranges::sort(targets);
    targets.erase(std::ranges::unique(targets).begin(), targets.end());
    branch_by_position(position, targets);
    return true;
}

/// A binary search over the targets that have been reached.
void Builder::branch_by_position(Node* position, std::span<const uint32_t> targets) {
    if (targets.empty()) return exit(ExitReason::Unreached);
    if (targets.size() == 1) {
        require(test(Condition::Equal, position, targets[0]), ExitReason::Unreached);
        return go_to(targets[0]);
    }
    const size_t middle = targets.size() / 2;
    Edge upper = fork(test(Condition::GreaterOrEqual, position, targets[middle]));
    branch_by_position(position, targets.first(middle));
    resume(std::move(upper));
    branch_by_position(position, targets.subspan(middle));
}

}  // namespace tusk::jit
