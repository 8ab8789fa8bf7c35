// Operands that are all integers, all floats or all plain strings are ranked by a 64-bit number, and so are sorted
// without calling a comparison.
#include "ext/standard/arrays/sort.h"

#include <array>
#include <cmath>

#include "base/ascii.h"
#include "base/merge_sort.h"
#include "ext/standard/arrays/numeric_text.h"
#include "ext/standard/natural_compare.h"
#include "runtime/array_builder.h"
#include "runtime/compare.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

constexpr uint64_t kSignBit = uint64_t{1} << 63;
constexpr size_t kShortestRadixSort = 200;

struct Ranked {
    uint64_t rank;
    uint32_t position;
};

bool is_enum(const Value& value) { return value.is_object() && value.as_object().cls().kind == ClassKind::Enum; }

/// Enum cases are uncomparable, but `array_unique` needs equal ones to end up together.
int compare_regularly(const Value& a, const Value& b) {
    const int order = compare(a, b);
    if (order != 1 || !is_enum(b)) return order;
    return a.is_object() ? three_way(a.payload(), b.payload()) : -1;
}

int compare_folded(std::string_view a, std::string_view b) {
    for (size_t i = 0; i < a.size() && i < b.size(); ++i) {
        const int order = static_cast<uint8_t>(ascii::to_lower(a[i])) - static_cast<uint8_t>(ascii::to_lower(b[i]));
        if (order != 0) return order;
    }
    return three_way(a.size(), b.size());
}

int compare_by_flags(const Value& a, const Value& b, int64_t flags) {
    const int64_t kind = flags & ~kSortFoldCase;
    if (kind == kSortNumeric) {
        if (a.is_int() && b.is_int()) return three_way(a.as_int(), b.as_int());
        const double first = to_float(a);
        return three_way(first, to_float(b));
    }
    if (kind != kSortString && kind != kSortNatural && kind != kSortLocaleString) return compare_regularly(a, b);
    const Str first = to_string(a);
    const Str second = to_string(b);
    if (kind == kSortNatural) return natural_compare(*first, *second, flags & kSortFoldCase);
    if (kind == kSortLocaleString) return std::strcoll(first->c_str(), second->c_str());
    return flags & kSortFoldCase ? compare_folded(*first, *second) : three_way(first->view().compare(*second), 0);
}

uint64_t rank_of(double number) {
    const auto bits = std::bit_cast<uint64_t>(number + 0.0);  // the sum makes -0 equal to 0
    return bits & kSignBit ? ~bits : bits | kSignBit;
}

uint64_t rank_of(std::string_view text) {
    uint64_t prefix = 0;
    std::memcpy(&prefix, text.data(), std::min(text.size(), sizeof prefix));
    return std::endian::native == std::endian::little ? __builtin_bswap64(prefix) : prefix;
}

/// The type of all the operands if ranks can order them, and otherwise Undefined.
Type rankable_type(std::span<const Value> operands, int64_t flags) {
    Type type = Type::Undefined;
    for (const Value& operand : operands) {
        if (operand.is_undefined()) continue;
        if (type != Type::Undefined && operand.type() != type) return Type::Undefined;
        type = operand.type();
        if (type == Type::Float && std::isnan(operand.as_float())) return Type::Undefined;
        if (type == Type::String && flags == kSortRegular && is_numeric(operand.as_string())) return Type::Undefined;
    }
    if (type == Type::String) return flags == kSortRegular || flags == kSortString ? type : Type::Undefined;
    const bool is_number = type == Type::Int || type == Type::Float;
    return is_number && (flags == kSortRegular || flags == kSortNumeric) ? type : Type::Undefined;
}

void sort_by_rank(std::span<Ranked> items) {
    if (items.size() < kShortestRadixSort) {
        return merge_sort(items, [](const Ranked& a, const Ranked& b) { return a.rank > b.rank; });
    }
    if (std::ranges::is_sorted(items, {}, &Ranked::rank)) return;
    const uint64_t lowest = std::ranges::min(items, {}, &Ranked::rank).rank;
    uint64_t varying = 0;
    for (const Ranked& item : items) varying |= item.rank - lowest;
    std::vector<Ranked> spare(items.size());
    std::span<Ranked> from = items;
    std::span<Ranked> to = spare;
    for (int shift = 0; shift < 64; shift += 8) {
        if (static_cast<uint8_t>(varying >> shift) == 0) continue;
        const auto digit = [=](const Ranked& item) { return static_cast<uint8_t>((item.rank - lowest) >> shift); };
        std::array<uint32_t, 256> starts{};
        for (const Ranked& item : from) ++starts[digit(item)];
        uint32_t total = 0;
        for (uint32_t& start : starts) total += std::exchange(start, total);
        for (const Ranked& item : from) to[starts[digit(item)]++] = item;
        std::swap(from, to);
    }
    if (from.data() != items.data()) std::ranges::copy(from, items.begin());
}

/// Orders each run of strings that start with the same eight bytes.
void break_ties(std::span<Ranked> items, std::span<const Value> operands, bool descending) {
    const auto after = [&](const Ranked& a, const Ranked& b) {
        const int order = operands[a.position].as_string().view().compare(operands[b.position].as_string());
        return descending ? order < 0 : order > 0;
    };
    for (size_t start = 0, end = 0; start < items.size(); start = end) {
        while (end < items.size() && items[end].rank == items[start].rank) ++end;
        if (end - start > 1) merge_sort(items.subspan(start, end - start), after);
    }
}

void sort_ranked(Positions& positions, std::span<const Value> operands, Type type, bool descending) {
    std::vector<Ranked, HeapAllocator<Ranked>> items(positions.size());
    for (size_t i = 0; i < items.size(); ++i) {
        const Value& operand = operands[positions[i]];
        const uint64_t rank = type == Type::Int     ? operand.payload() ^ kSignBit
                              : type == Type::Float ? rank_of(operand.as_float())
                                                    : rank_of(operand.as_string());
        items[i] = {descending ? ~rank : rank, positions[i]};
    }
    sort_by_rank(items);
    if (type == Type::String) break_ties(items, operands, descending);
    std::ranges::transform(items, positions.begin(), &Ranked::position);
}

/// Numeric strings compare as numbers with each other and as text with the rest, so no rank orders them all. Each is
/// still parsed only once.
void sort_mixed_strings(Positions& positions, std::span<const Value> operands, bool descending) {
    using Kind = ParsedNumber::Kind;
    struct Text {
        uint64_t rank;
        int64_t number;
        uint32_t position;
        Kind kind;
    };
    std::vector<Text, HeapAllocator<Text>> items(positions.size());
    std::ranges::transform(positions, items.begin(), [&](uint32_t position) {
        const String& text = operands[position].as_string();
        const ParsedNumber number = number_in(text);
        return Text{rank_of(text), number.int_value, position, number.kind};
    });
    const auto order = [&](const Text& a, const Text& b) {
        if (a.kind == Kind::Int && b.kind == Kind::Int) return three_way(a.number, b.number);
        const bool are_numbers = a.kind != Kind::None && b.kind != Kind::None;
        if (!are_numbers && a.rank != b.rank) return three_way(a.rank, b.rank);
        const String& first = operands[a.position].as_string();
        const String& second = operands[b.position].as_string();
        return are_numbers ? compare_strings(first, second) : three_way(first.view().compare(second), 0);
    };
    merge_sort(std::span(items), [&](const Text& a, const Text& b) { return (descending ? -1 : 1) * order(a, b) > 0; });
    std::ranges::transform(items, positions.begin(), &Text::position);
}

/// The sort only asks "greater?", which a callback that returns booleans answers too.
void sort_by_callback(Positions& positions, std::span<const Value> operands, const Callable& callback) {
    bool has_warned = false;
    merge_sort(std::span(positions), [&](uint32_t a, uint32_t b) {
        const Value order = callback(operands[a], operands[b]);
        if (order.is_bool() && !std::exchange(has_warned, true)) {
            function_deprecated(
                "Returning bool from comparison function is deprecated, return an integer less than, equal to, or "
                "greater than zero");
        }
        return to_int(order) > 0;
    });
}

/// Arrays are often sorted again to be sure. This is the quick answer for keys that are plainly not numbers.
bool has_names_in_order(const Array& array, const Ordering& ordering) {
    if (ordering.callback || ordering.descending || ordering.flags != kSortRegular || array.cursor() != 0) return false;
    std::string_view previous;
    for (auto [key, value] : array) {
        if (key.is_int() || key.as_string()[0] <= '9' || key.as_string().view() < previous) return false;
        previous = key.as_string();
    }
    return true;
}

}  // namespace

int Ordering::operator()(const Value& a, const Value& b) const {
    if (callback) return three_way<int64_t>(to_int((*callback)(a, b)), 0);
    // The copies keep alive what a conversion could take out of a reference.
    const int order = a.is_reference() || b.is_reference() ? compare_by_flags(Value(a.deref()), Value(b.deref()), flags)
                                                           : compare_by_flags(a, b, flags);
    return descending ? -order : order;
}

Positions sorted_positions(std::span<const Value> operands, const Ordering& ordering) {
    Positions positions;
    positions.reserve(operands.size());
    for (uint32_t position = 0; position < operands.size(); ++position) {
        if (!operands[position].is_undefined()) positions.push_back(position);
    }
    if (ordering.callback) {
        sort_by_callback(positions, operands, *ordering.callback);
    } else if (const Type type = rankable_type(operands, ordering.flags); type != Type::Undefined) {
        sort_ranked(positions, operands, type, ordering.descending);
    } else if (ordering.flags == kSortRegular && rankable_type(operands, kSortString) == Type::String) {
        sort_mixed_strings(positions, operands, ordering.descending);
    } else {
        merge_sort(std::span(positions),
                   [&](uint32_t a, uint32_t b) { return ordering(operands[a], operands[b]) > 0; });
    }
    return positions;
}

std::vector<Value> key_operands(const Array& array) {
    std::vector<Value> keys;
    keys.reserve(array.end_position());
    for (uint32_t position = 0; position < array.end_position(); ++position) {
        keys.push_back(array.value_at(position).is_undefined() ? Value::undefined()
                                                               : array.key_at(position).to_value());
    }
    return keys;
}

Arr sorted(const Array& array, SortMode mode, const Ordering& ordering) {
    if (mode == SortMode::ByKey && has_names_in_order(array, ordering)) return array;
    const Arr held(array);
    const Positions positions = mode == SortMode::ByKey ? sorted_positions(key_operands(array), ordering)
                                                        : sorted_positions(array.slots(), ordering);
    if (mode == SortMode::Renumber) {
        ListBuilder list(positions.size());
        for (const uint32_t position : positions) list.add(array.value_at(position));
        return list.finish();
    }
    if (array.cursor() == array.skip_holes(0) && std::ranges::is_sorted(positions)) return array;
    MapBuilder map(positions.size());
    for (const uint32_t position : positions) map.add_from(array, position, array.value_at(position));
    return map.finish();
}

}  // namespace tusk::ext
