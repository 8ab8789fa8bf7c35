#include "ext/pgsql/objects.h"

#include "runtime/convert.h"
#include "runtime/symbols.h"
// The stub's header needs the native types.
#include "ext/pgsql/objects.stub.h"

namespace tusk::ext {

void PgsqlLink::stop_tracing() {
    if (!trace_file) return;
    PQuntrace(link->handle());
    std::fclose(std::exchange(trace_file, nullptr));
}

Arr PgsqlResult::make_row(int row, int64_t keys) {
    const auto read = [&](size_t column) { return result.value(row, static_cast<int>(column)); };
    if (!(keys & kPgsqlAssoc)) {
        const auto count = static_cast<size_t>(result.column_count());
        Arr values = Array::make(count);
        for (size_t column = 0; column < count; ++column) values->fill(read(column));
        return values;
    }
    const bool has_numbers = keys & kPgsqlNum;
    std::optional<RowShape>& shape = shapes_[has_numbers];
    if (!shape)
        shape.emplace(result.column_names(), has_numbers ? RowShape::Keys::NumberThenName : RowShape::Keys::Names);
    return shape->make_row(read);
}

Arr PgsqlResult::make_rows(int64_t keys) {
    const int count = result.row_count();
    Arr rows = Array::make(static_cast<size_t>(count));
    for (int row = 0; row < count; ++row) rows->fill(make_row(row, keys));
    return rows;
}

namespace pgsql {

PgsqlLink& connection_of(Object* given) {
    if (!given) {
        function_deprecated("Automatic fetching of PostgreSQL connection is deprecated");
        given = state<OpenLinks>().implied.get();
        if (!given) throw_error("No PostgreSQL connection opened yet");
    }
    if (!given->as<PgsqlLink>().link) throw_error("PostgreSQL connection has already been closed");
    return given->as<PgsqlLink>();
}

Ref<PgsqlResult> make_result(const SharedLink& link, pg::Result result) {
    auto object = make_native<PgsqlResult>(builtin_class("PgSql\\Result"));
    object->result = std::move(result);
    object->link = link;
    return object;
}

Call::Call(std::initializer_list<const Value*> arguments) : arguments_(arguments) {
    arguments_.erase(std::find(arguments_.begin(), arguments_.end(), nullptr), arguments_.end());
    const Value* first = arguments_.empty() ? nullptr : arguments_[0];
    first_ = first && first->is_object() && first->as_object().instance_of("PgSql\\Connection");
    if (!first_ && arguments_.size() == arguments.size())
        throw_argument_type_error(1, "must be of type PgSql\\Connection, {} given", value_name(*first));
    link = link_of(first_ ? &first->as_object() : nullptr);
}

const Value& Call::value(size_t index) const {
    if (has(index)) return *arguments_[first_ + index];
    throw_exception("ArgumentCountError", "{}() expects at least {} arguments, {} given", running_function_name(),
                    position(index), arguments_.size());
}

Str Call::string(size_t index) const {
    const Value& given = value(index);
    if (!given.is_scalar() && !given.is_null() && !(given.is_object() && given.as_object().instance_of("Stringable")))
        throw_argument_type_error(position(index), "must be of type string, {} given", value_name(given));
    return to_string(given);
}

const Array& Call::array(size_t index) const {
    const Value& given = value(index);
    if (!given.is_array())
        throw_argument_type_error(position(index), "must be of type array, {} given", value_name(given));
    return given.as_array();
}

}  // namespace pgsql
}  // namespace tusk::ext
