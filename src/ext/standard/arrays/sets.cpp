// The sixteen differences and intersections, as one routine.
#include "ext/standard/arrays/sets.stub.h"

#include <algorithm>

#include "ext/standard/arrays/elements.h"
#include "ext/standard/arrays/sort.h"

namespace tusk::ext {
namespace {

enum class Operation : bool { Difference, Intersection };
enum class Match : uint8_t { Ignored, Builtin, Callback };

/// Up to this many pairs, comparing each is cheaper than building an index.
constexpr size_t kMostPairsToScan = 256;

struct Criteria {
    Match values;
    Match keys;
    Callable value_callback;
    Callable key_callback;

    bool same_value(const Value& a, const Value& b) const {
        if (values == Match::Ignored) return true;
        return Ordering{kSortString, false, values == Match::Callback ? &value_callback : nullptr}(a, b) == 0;
    }
};

/// One of the arrays after the first, prepared for the question whether it has an element.
class Operand {
public:
    Operand(const Array& array, const Criteria& criteria, size_t query_count) : array_(array), criteria_(criteria) {
        if (criteria.keys == Match::Builtin) return;
        if (criteria.keys == Match::Ignored && criteria.values == Match::Builtin) {
            texts_.emplace(array.size());
            for (const Value& value : array.values()) texts_->add(value);
            return;
        }
        if (criteria.keys == Match::Callback) keys_ = key_operands(array);
        is_sorted_ = query_count * array.size() > kMostPairsToScan;
        if (is_sorted_) {
            positions_ = sorted_positions(operands(), ordering());
        } else {
            for (const Value& value : array.values()) positions_.push_back(array.position_of(&value));
        }
    }

    bool has(Key key, const Value& value) const {
        if (texts_) return texts_->has(value);
        if (criteria_.keys != Match::Builtin) return search(keys_.empty() ? value : key.to_value(), value);
        const Value* found = array_.find(key);
        return found && criteria_.same_value(value, *found);
    }

private:
    std::span<const Value> operands() const { return keys_.empty() ? array_.slots() : std::span(keys_); }
    Ordering ordering() const {
        return {.callback = criteria_.keys == Match::Callback ? &criteria_.key_callback : &criteria_.value_callback};
    }

    bool search(const Value& wanted, const Value& value) const {
        const auto order_to = [&](uint32_t position) { return ordering()(wanted, operands()[position]); };
        auto next = positions_.begin();
        if (is_sorted_) next = std::ranges::partition_point(positions_, [&](uint32_t at) { return order_to(at) > 0; });
        for (; next != positions_.end(); ++next) {
            if (order_to(*next) != 0) {
                if (is_sorted_) break;
            } else if (keys_.empty() || criteria_.same_value(value, array_.value_at(*next))) {
                return true;
            }
        }
        return false;
    }

    const Array& array_;
    const Criteria& criteria_;
    mutable std::optional<TextSet> texts_;
    std::vector<Value> keys_;
    Positions positions_;
    bool is_sorted_ = false;
};

/// Takes the callbacks off the end of `rest`.
Criteria read_criteria(Match values, Match keys, std::span<Value>& rest) {
    const size_t count = size_t{values == Match::Callback} + size_t{keys == Match::Callback};
    if (rest.size() < count) {
        throw_exception("ArgumentCountError", "{}() expects at least {} arguments, {} given", running_function_name(),
                        count + 1, rest.size() + 1);
    }
    size_t next = rest.size() - count;
    const auto resolve = [&](Match match) {
        if (match != Match::Callback) return Callable();
        std::string error;
        Callable callback = Callable::resolve(rest[next++], &error);
        if (!callback)
            throw_argument_type_error(static_cast<uint32_t>(next + 1), "must be a valid callback, {}", error);
        return callback;
    };
    Criteria criteria{values, keys, resolve(values), resolve(keys)};
    rest = rest.first(rest.size() - count);
    return criteria;
}

// The commonest two, each with its search in line.

[[gnu::flatten]] Arr select_by_keys(const Array& first, const Array& other, bool wanted) {
    return select_elements(
        first, [&](Key, const Value& value) { return (other.find_like(first, value) != nullptr) == wanted; });
}

Arr select_by_texts(const Array& first, const Array& other, bool wanted) {
    TextSet texts(other.size());
    for (const Value& value : other.values()) texts.add(value);
    return select_elements(first, [&](Key, const Value& value) { return texts.has(value) == wanted; });
}

Arr combine(Operation operation, Match values, Match keys, const Array& first, std::span<Value> rest) {
    const Criteria criteria = read_criteria(values, keys, rest);
    for (size_t i = 0; i < rest.size(); ++i) require_array(rest[i], i + 2);
    if (first.is_empty()) return Array::empty();
    const bool wanted = operation == Operation::Intersection;
    if (rest.size() == 1 && !rest[0].as_array().is_empty()) {
        const Array& other = rest[0].as_array();
        if (values == Match::Ignored && keys == Match::Builtin) return select_by_keys(first, other, wanted);
        if (values == Match::Builtin && keys == Match::Ignored) return select_by_texts(first, other, wanted);
    }
    std::vector<Operand> others;
    others.reserve(rest.size());
    for (const Value& other : rest) {
        if (!other.as_array().is_empty()) {
            others.emplace_back(other.as_array(), criteria, first.size());
        } else if (wanted) {
            return Array::empty();
        }
    }
    if (others.empty()) return first;
    return select_elements(first, [&](Key key, const Value& value) {
        return std::ranges::all_of(others, [&](const Operand& other) { return other.has(key, value) == wanted; });
    });
}

using enum Operation;
using enum Match;

}  // namespace

Arr php_array_diff(const Array& array, std::span<Value> rest) {
    return combine(Difference, Builtin, Ignored, array, rest);
}
Arr php_array_udiff(const Array& array, std::span<Value> rest) {
    return combine(Difference, Callback, Ignored, array, rest);
}
Arr php_array_diff_key(const Array& array, std::span<Value> rest) {
    return combine(Difference, Ignored, Builtin, array, rest);
}
Arr php_array_diff_ukey(const Array& array, std::span<Value> rest) {
    return combine(Difference, Ignored, Callback, array, rest);
}
Arr php_array_diff_assoc(const Array& array, std::span<Value> rest) {
    return combine(Difference, Builtin, Builtin, array, rest);
}
Arr php_array_diff_uassoc(const Array& array, std::span<Value> rest) {
    return combine(Difference, Builtin, Callback, array, rest);
}
Arr php_array_udiff_assoc(const Array& array, std::span<Value> rest) {
    return combine(Difference, Callback, Builtin, array, rest);
}
Arr php_array_udiff_uassoc(const Array& array, std::span<Value> rest) {
    return combine(Difference, Callback, Callback, array, rest);
}

Arr php_array_intersect(const Array& array, std::span<Value> rest) {
    return combine(Intersection, Builtin, Ignored, array, rest);
}
Arr php_array_uintersect(const Array& array, std::span<Value> rest) {
    return combine(Intersection, Callback, Ignored, array, rest);
}
Arr php_array_intersect_key(const Array& array, std::span<Value> rest) {
    return combine(Intersection, Ignored, Builtin, array, rest);
}
Arr php_array_intersect_ukey(const Array& array, std::span<Value> rest) {
    return combine(Intersection, Ignored, Callback, array, rest);
}
Arr php_array_intersect_assoc(const Array& array, std::span<Value> rest) {
    return combine(Intersection, Builtin, Builtin, array, rest);
}
Arr php_array_intersect_uassoc(const Array& array, std::span<Value> rest) {
    return combine(Intersection, Builtin, Callback, array, rest);
}
Arr php_array_uintersect_assoc(const Array& array, std::span<Value> rest) {
    return combine(Intersection, Callback, Builtin, array, rest);
}
Arr php_array_uintersect_uassoc(const Array& array, std::span<Value> rest) {
    return combine(Intersection, Callback, Callback, array, rest);
}

}  // namespace tusk::ext
