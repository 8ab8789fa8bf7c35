#include "jit/ir/writer.h"

#include <utility>

#include "vm/arithmetic.h"

namespace tusk::jit {
namespace {

using enum Opcode;

bool is_commutative(Opcode op) { return op == Add || op == Multiply || (op >= And && op <= Xor); }
bool is_plain_sum(const Node& node) { return node.is(Add) && !node.exit; }
bool fits_displacement(int64_t number) { return number > INT32_MIN / 2 && number < INT32_MAX / 2; }

/// Moves a constant term of `base` into `offset`.
void split_offset(Node*& base, int64_t& offset) {
    if (is_plain_sum(*base) && base->inputs[1]->is(Constant) && fits_displacement(base->inputs[1]->number)) {
        offset += base->inputs[1]->number;
        base = base->inputs[0];
    }
}

/// An upper bound for a value that cannot be negative; else -1.
int64_t bound_of(const Node& node, int depth = 3) {
    const auto input = [&](size_t i) { return depth ? bound_of(*node.inputs[i], depth - 1) : -1; };
    switch (node.op) {
        case Constant: return std::max<int64_t>(node.number, -1);
        case Flag: return 1;
        case Load:
            return node.width == Width::Byte ? UINT8_MAX : (node.width == Width::Half ? int64_t{UINT32_MAX} : -1);
        case And: return static_cast<int64_t>(std::min<uint64_t>(input(0), input(1)));
        case Remainder: return input(0) >= 0 && input(1) > 0 ? input(1) - 1 : -1;
        case ShiftRight: return node.inputs[1]->is(Constant) ? input(0) >> node.inputs[1]->number : input(0);
        default: return -1;
    }
}

bool holds(Condition condition, int64_t a, int64_t b) {
    const auto [x, y] = std::pair(std::bit_cast<double>(a), std::bit_cast<double>(b));
    switch (condition) {
        case Condition::Equal: return a == b;
        case Condition::Less: return a < b;
        case Condition::LessOrEqual: return a <= b;
        case Condition::Below: return static_cast<uint64_t>(a) < static_cast<uint64_t>(b);
        case Condition::BelowOrEqual: return static_cast<uint64_t>(a) <= static_cast<uint64_t>(b);
        case Condition::AnyBits: return a & b;
        case Condition::HasType: return static_cast<uint8_t>(a) == b;
        case Condition::InSet: return (b >> (a & 31)) & 1;
        case Condition::FloatEqual: return x == y;
        case Condition::FloatLess: return x < y;
        case Condition::FloatLessOrEqual: return x <= y;
        default: return !holds(opposite(condition), a, b);
    }
}

/// The condition with its inputs swapped.
Condition mirrored(Condition condition) {
    using enum Condition;
    constexpr Condition kMirrors[] = {Equal, NotEqual,     Greater,      LessOrEqual, GreaterOrEqual, Less,
                                      Above, BelowOrEqual, AboveOrEqual, Below,       AnyBits,        NoBits};
    return kMirrors[static_cast<size_t>(condition)];
}

bool is_negative(Condition condition) { return static_cast<int>(condition) & 1; }

}  // namespace

KnownNodes::Entry& KnownNodes::entry_for(const Key& key) {
    constexpr uint64_t kMixer = 0x9e3779b97f4a7c15;
    uint64_t hash = (uint64_t{key.version} << 32 | key.kind) * kMixer + static_cast<uint64_t>(key.number);
    hash = (hash ^ hash >> 29) * kMixer + (key.a ? key.a->id : 0) + (key.b ? uint64_t{key.b->id} << 20 : 0);
    return entries_[(hash * kMixer >> 40) % entries_.size()];
}

GraphWriter::GraphWriter(Graph& graph, KnownNodes& known)
    : graph_(graph),
      known_(known),
      first_version_(known.next_version()),
      frame_(&graph.make_node(Frame)),
      engine_(&graph.make_node(Engine)) {
    versions_.fill(first_version_);
}

GraphWriter::NodeKey GraphWriter::key_for(Opcode op, int detail, const Node* a, const Node* b, int64_t number,
                                          Area area) const {
    const auto kind = static_cast<uint32_t>(static_cast<int>(op) | detail << 8 | static_cast<int>(area) << 16);
    return {versions_[static_cast<size_t>(area)], kind, number, a, b};
}

Node* GraphWriter::find(const NodeKey& key) {
    const KnownNodes::Entry& entry = known_.entry_for(key);
    return entry.key == key && entry.block->dominates(*block_) ? entry.node : nullptr;
}

Node* GraphWriter::remember(const NodeKey& key, Node* node) {
    known_.entry_for(key) = {key, node, block_};
    return node;
}

Node* GraphWriter::make_constant(Opcode op, int64_t bits) {
    const NodeKey key{first_version_, static_cast<uint32_t>(op), bits, nullptr, nullptr};
    KnownNodes::Entry& entry = known_.entry_for(key);
    if (entry.key != key) {
        entry = {key, &graph_.make_node(op), nullptr};
        entry.node->number = bits;
    }
    return entry.node;
}

Node* GraphWriter::constant(int64_t number) { return make_constant(Constant, number); }
Node* GraphWriter::real(double number) { return make_constant(FloatConstant, std::bit_cast<int64_t>(number)); }

Node& GraphWriter::emit(Opcode op, std::initializer_list<Node*> inputs, int64_t number) {
    Node& node = graph_.make_node(op, inputs);
    node.number = number;
    block_->append(node);
    return node;
}

Node& GraphWriter::emit(Opcode op, const Test& test) {
    Node& node = emit(op, {test.a, test.b});
    node.condition = test.condition;
    return node;
}

Node* GraphWriter::unary(Opcode op, Node* a) {
    if (a->is_constant() && op == IntToFloat) return real(static_cast<double>(a->number));
    if (a->is_constant() && op == BitsToFloat) return make_constant(FloatConstant, a->number);
    if (a->is_constant() && op == FloatToBits) return constant(a->number);
    if ((op == BitsToFloat && a->is(FloatToBits)) || (op == FloatToBits && a->is(BitsToFloat))) return a->inputs[0];
    const NodeKey key = key_for(op, 0, a, nullptr);
    Node* known = find(key);
    return known ? known : remember(key, &emit(op, {a}));
}

/// Null unless the result is a constant or needs no new operation.
Node* GraphWriter::fold(Opcode op, Node* a, Node* b) {
    if (!b->is(Constant)) return nullptr;
    const bool is_additive = op == Add || op == Subtract || (op >= Or && op <= ShiftRight);
    if (is_additive ? b->number == 0 : b->number == 1 && (op == Multiply || op == Divide)) return a;
    if (!a->is(Constant)) return nullptr;
    using Operator = BinaryOperator;
    constexpr Operator kOperators[] = {Operator::Add,       Operator::Subtract,  Operator::Multiply, Operator::Divide,
                                       Operator::Modulo,    Operator::BitAnd,    Operator::BitOr,    Operator::BitXor,
                                       Operator::ShiftLeft, Operator::ShiftRight};
    int64_t result = 0;
    const Operator counterpart = kOperators[static_cast<int>(op) - static_cast<int>(Add)];
    return vm::try_integers(counterpart, a->number, b->number, result) ? constant(result) : nullptr;
}

Node* GraphWriter::binary(Opcode op, Node* a, Node* b) {
    if (is_commutative(op) && a->is(Constant)) std::swap(a, b);
    if (Node* folded = fold(op, a, b)) return folded;
    if (op == Add && b->is(Constant) && fits_displacement(b->number) && is_plain_sum(*a)) {
        int64_t offset = b->number;
        split_offset(a, offset);
        b = constant(offset);
    }
    // The back end has less to do for a dividend that is not negative.
    const bool is_natural = (op == Divide || op == Remainder) && bound_of(*a) >= 0;
    const NodeKey key = key_for(op, 0, a, b);
    Node* known = find(key);
    return known ? known : remember(key, &emit(op, {a, b}, is_natural));
}

Node* GraphWriter::indexed(Node* base, Node* index, int shift) {
    return binary(Add, base, binary(ShiftLeft, index, shift));
}

Node* GraphWriter::try_unchecked(Opcode op, Node* a, Node* b) {
    if (is_commutative(op) && a->is(Constant)) std::swap(a, b);
    if (Node* folded = fold(op, a, b)) return folded;
    const int64_t left = bound_of(*a);
    const int64_t right = bound_of(*b);
    int64_t largest = 0;
    const bool fits = left >= 0 && right >= 0 &&
                      !(op == Multiply ? __builtin_mul_overflow(left, right, &largest)
                                       : op == Add && __builtin_add_overflow(left, right, &largest));
    return fits ? binary(op, a, b) : find(key_for(op, 1, a, b));
}

Node* GraphWriter::checked(Opcode op, Node* a, Node* b, const Snapshot& exit) {
    if (is_commutative(op) && a->is(Constant)) std::swap(a, b);
    Node& node = emit(op, {a, b});
    node.exit = &exit;
    return remember(key_for(op, 1, a, b), &node);
}

Node& GraphWriter::access(Opcode op, Width width, Node* value, Node* base, int64_t offset) {
    constexpr int64_t kLargestShift = 3;
    Node* inputs[] = {value, base, nullptr};
    uint8_t shift = 0;
    if (is_plain_sum(*base)) {
        inputs[1] = base->inputs[0];
        inputs[2] = base->inputs[1];
        if (inputs[2]->is(Constant)) std::swap(inputs[1], inputs[2]);
        const Node& index = *inputs[2];
        if (index.is(ShiftLeft) && index.inputs[1]->is(Constant) && index.inputs[1]->number <= kLargestShift) {
            shift = static_cast<uint8_t>(index.inputs[1]->number);
            inputs[2] = index.inputs[0];
        }
    }
    Node& node = graph_.make_node(op, std::span(inputs + !value, inputs + 2 + (inputs[2] != nullptr)));
    node.width = width;
    node.shift = shift;
    node.number = offset;
    block_->append(node);
    return node;
}

Node* GraphWriter::load(Width width, Node* base, int64_t offset, Area area) {
    split_offset(base, offset);
    if (area == Area::Volatile) return &access(Load, width, nullptr, base, offset);
    // A word and a float are two readings of the same thing.
    const NodeKey key = key_for(Load, static_cast<int>(std::min(width, Width::Word)), base, nullptr, offset, area);
    Node* known = find(key);
    if (!known) return remember(key, &access(Load, width, nullptr, base, offset));
    if (known->is_float() == (width == Width::Float)) return known;
    return unary(known->is_float() ? FloatToBits : BitsToFloat, known);
}

void GraphWriter::assume_loaded(Width width, Node* base, int64_t offset, Node* value, Area area) {
    split_offset(base, offset);
    if (area != Area::Volatile)
        remember(key_for(Load, static_cast<int>(std::min(width, Width::Word)), base, nullptr, offset, area), value);
}

void GraphWriter::store(Width width, Node* base, int64_t offset, Node* value, Area area) {
    split_offset(base, offset);
    const auto detail = static_cast<int>(std::min(width, Width::Word));
    if (area != Area::Volatile && same(find(key_for(Load, detail, base, nullptr, offset, area)), value)) return;
    Node* stored = value->is(FloatConstant) || value->is(BitsToFloat) ? unary(FloatToBits, value) : value;
    if (stored->is(FloatToBits)) stored = stored->inputs[0];
    access(Store, stored->is_float() ? Width::Float : width, stored, base, offset);
    if (area != Area::Immutable) clobber(area);
    assume_loaded(width, base, offset, value, area);
}

void GraphWriter::clobber(Area area) {
    if (area != Area::Volatile) versions_[static_cast<size_t>(area)] = next_version();
}

void GraphWriter::clobber_all() { versions_.fill(next_version()); }

/// One step towards a simpler test.
bool GraphWriter::simplify(Test& test) {
    if (test.condition < Condition::FloatEqual) test = {test.condition, word(test.a), word(test.b)};
    if (test.condition <= Condition::NoBits && test.a->is(Constant) && !test.b->is(Constant)) {
        test = {mirrored(test.condition), test.b, test.a};
        return true;
    }
    if (test.condition > Condition::NotEqual || !test.b->is(Constant)) return false;
    const Node& a = *test.a;
    const int64_t b = test.b->number;
    const auto become = [&](const Test& inner, bool if_true, bool if_false) {
        const Test equal = if_true == if_false ? always(if_true) : (if_true ? inner : !inner);
        test = is_negative(test.condition) ? !equal : equal;
        return true;
    };
    if (is_plain_sum(a) && a.inputs[0]->is(Flag) && a.inputs[1]->is(Constant) && fits_displacement(b)) {
        test = {test.condition, a.inputs[0], constant(b - a.inputs[1]->number)};
        return true;
    }
    if (a.is(Flag)) return become({a.condition, a.inputs[0], a.inputs[1]}, b == 1, b == 0);
    if (a.is(Select) && a.inputs[2]->is(Constant) && a.inputs[3]->is(Constant))
        return become({a.condition, a.inputs[0], a.inputs[1]}, a.inputs[2]->number == b, a.inputs[3]->number == b);
    return a.is(And) && b == 0 && become({Condition::NoBits, a.inputs[0], a.inputs[1]}, true, false);
}

std::optional<bool> GraphWriter::decide(Test& test) {
    while (simplify(test)) {
    }
    const Condition condition = test.condition;
    if (test.a->is_constant() && test.b->is_constant()) return holds(condition, test.a->number, test.b->number);
    if (condition <= Condition::Above) {
        if (test.a == test.b) return holds(condition, 0, 0);
        const int64_t bound = test.b->is(Constant) ? bound_of(*test.a) : -1;
        const int64_t limit = test.b->number;
        const bool is_outside =
            limit < 0 || limit > bound ||
            (condition >= Condition::Less && holds(condition, 0, limit) == holds(condition, bound, limit));
        if (bound >= 0 && is_outside) return holds(condition, 0, limit);
    }
    const Node* outcome = find(key_for(Guard, static_cast<int>(condition) / 2, test.a, test.b));
    return outcome ? std::optional(outcome->number != is_negative(condition)) : std::nullopt;
}

void GraphWriter::assume(const Test& test) {
    remember(key_for(Guard, static_cast<int>(test.condition) / 2, test.a, test.b),
             constant(!is_negative(test.condition)));
}

Node* GraphWriter::flag(Test test) {
    const std::optional<bool> outcome = decide(test);
    return outcome ? constant(*outcome) : &emit(Flag, test);
}

Node* GraphWriter::select(Test test, Node* if_true, Node* if_false) {
    if (const std::optional<bool> outcome = decide(test)) return *outcome ? if_true : if_false;
    if (same(if_true, if_false)) return if_true;
    const int64_t choices = int64_t{if_true->id} << 32 | if_false->id;
    const NodeKey key = key_for(Select, static_cast<int>(test.condition), test.a, test.b, choices);
    if (Node* known = find(key)) return known;
    Node& node = emit(Select, {test.a, test.b, if_true, if_false});
    node.condition = test.condition;
    return remember(key, &node);
}

Test GraphWriter::both(const Test& first, const Test& second) {
    Node* a = flag(first);
    if (a->is(Constant)) return a->number ? second : always(false);
    Node* b = flag(second);
    if (b->is(Constant)) return b->number ? first : always(false);
    return {Condition::AnyBits, a, b};
}

}  // namespace tusk::jit
