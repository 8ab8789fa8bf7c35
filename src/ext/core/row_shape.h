#pragma once

#include <algorithm>
#include <vector>

#include "runtime/array.h"

namespace tusk::ext {

/// Makes the rows of a database result as arrays that all share one key table.
class RowShape {
public:
    enum class Keys : uint8_t { Names, NameThenNumber, NumberThenName };

    /// Numbers start at `first_number`.
    RowShape(std::span<const Str> names, Keys keys, size_t first_number = 0) : column_count_(names.size()) {
        // A list would get holes from a name such as "1".
        const bool has_number =
            std::any_of(names.begin(), names.end(), [](auto& name) { return Key::of(*name).is_int(); });
        model_ = has_number ? Array::make_map(names.size()) : Array::make(names.size());
        for (size_t column = 0; column < names.size(); ++column) {
            const size_t number = first_number + column;
            if (keys == Keys::NumberThenName) model_->set(number, column);
            model_->set(Key::of(*names[column]), column);
            if (keys == Keys::NameThenNumber && !model_->contains(number)) model_->set(number, column);
        }
    }

    /// Prefers the script's own literal, which its lookups then match by address.
    static Str column_name(std::string_view name) {
        String* literal = find_interned(name);
        return literal ? Str(literal) : String::make(name);
    }

    size_t column_count() const { return column_count_; }
    /// `read` gives the value of a column. It is asked once for each key.
    template <std::invocable<size_t> Read>
    Arr make_row(Read read) const {
        Arr row = Array::make_like(*model_);
        for (const Value& column : model_->slots()) row->fill(read(static_cast<size_t>(column.as_int())));
        return row;
    }
    /// `values` has one value per name.
    Arr make_row(std::span<const Value> values) const {
        return make_row([&](size_t column) { return values[column]; });
    }

private:
    /// From each key to its column.
    Arr model_;
    size_t column_count_;
};

}  // namespace tusk::ext
