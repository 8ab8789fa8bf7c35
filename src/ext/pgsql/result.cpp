// Reading a PgSql\Result.
#include "ext/core/row_object.h"
#include "ext/pgsql/objects.h"
#include "ext/pgsql/result.stub.h"
#include "ext/standard/streams/stream.h"
#include "runtime/convert.h"

namespace tusk::ext {
namespace {

enum StatusMode : uint8_t { kStatusNumber = 1, kStatusText };

PgsqlResult& open(Object& given) {
    PgsqlResult& self = given.as<PgsqlResult>();
    if (!self.result) throw_error("PostgreSQL result has already been closed");
    return self;
}

PGresult* handle_of(Object& given) { return open(given).result.get(); }

int read_column(Object& given, int64_t column) {
    if (column < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (column >= open(given).result.column_count())
        throw_argument_value_error(2, "must be less than the number of fields for this result set");
    return static_cast<int>(column);
}

/// The chosen row, or else the next. Nothing if there is no such row.
std::optional<int> find_row(const PgsqlResult& self, std::optional<int64_t> chosen) {
    if (chosen && *chosen < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    const int64_t row = chosen.value_or(self.next_row);
    if (row < self.result.row_count()) return static_cast<int>(row);
    if (chosen) function_warning("Unable to jump to row {} on PostgreSQL result index {}", row, self.id());
    return std::nullopt;
}

Value fetch(Object& given, std::optional<int64_t> chosen, int64_t keys) {
    PgsqlResult& self = open(given);
    const std::optional<int> row = find_row(self, chosen);
    if (!row) return false;
    self.next_row = *row + !chosen;
    return self.make_row(*row, keys);
}

int64_t read_keys(int64_t keys, uint32_t position) {
    if (!(keys & kPgsqlBoth))
        throw_argument_value_error(position, "must be one of PGSQL_ASSOC, PGSQL_NUM, or PGSQL_BOTH");
    return keys;
}

struct Cell {
    int row;
    int column;
    /// Whether it is in the next row, for want of a chosen one.
    bool is_next;
};

/// From a row and a field, or a field alone.
std::optional<Cell> find_cell(Object& given, const Value& second, const Value* third) {
    if (!third) {
        deprecated(
            "Calling {}() with 2 arguments is deprecated, use the 3-parameter signature with a null $row parameter "
            "instead",
            running_function_name());
    }
    const std::optional<int64_t> chosen = third && !second.is_null() ? std::optional(to_int(second)) : std::nullopt;
    const Value& field = third ? *third : second;
    const int64_t column = field.is_string() ? PQfnumber(handle_of(given), field.as_string().c_str()) : to_int(field);
    const std::optional<int> row = find_row(open(given), chosen);
    if (!row) return std::nullopt;
    const int position = third ? 3 : 2;
    if (column < 0) {
        throw_value_error("Argument #{} must be {}", position,
                          field.is_string() ? "a field name from this result set" : "greater than or equal to 0");
    }
    if (column >= open(given).result.column_count())
        throw_value_error("Argument #{} must be less than the number of fields for this result set", position);
    return Cell{*row, static_cast<int>(column), !chosen};
}

/// Null if the connection cannot tell.
Str look_up(Object& given, Str (pg::Link::*name_of)(Oid), Oid oid) {
    const std::shared_ptr<pg::Link> link = open(given).link.lock();
    try {
        return link ? (*link.*name_of)(oid) : nullptr;
    } catch (const pg::Error&) {
        return nullptr;
    }
}

}  // namespace

static Value php_pg_fetch_row(Object& result, std::optional<int64_t> row, int64_t keys) {
    return fetch(result, row, read_keys(keys, 3));
}

static Value php_pg_fetch_array(Object& result, std::optional<int64_t> row, int64_t keys) {
    return php_pg_fetch_row(result, row, keys);
}

static Value php_pg_fetch_assoc(Object& result, std::optional<int64_t> row) { return fetch(result, row, kPgsqlAssoc); }

static Value php_pg_fetch_object(Object& result, std::optional<int64_t> index, String& class_name,
                                 const Array& arguments) {
    Class* cls = class_name == "stdClass" && arguments.is_empty() ? nullptr : &read_row_class(class_name, arguments, 3);
    const Value row = fetch(result, index, kPgsqlAssoc);
    if (!row.is_array()) return false;
    return cls ? make_row_object(*cls, row.as_array(), arguments) : to_object(row);
}

static Arr php_pg_fetch_all(Object& result, int64_t keys) { return open(result).make_rows(read_keys(keys, 2)); }

static Arr php_pg_fetch_all_columns(Object& given, int64_t field) {
    const int column = read_column(given, field);
    const pg::Result& result = open(given).result;
    Arr values = Array::make(static_cast<size_t>(result.row_count()));
    for (int row = 0; row < result.row_count(); ++row) values->fill(result.value(row, column));
    return values;
}

static Value php_pg_fetch_result(Object& result, const Value& second, const Value* third) {
    const std::optional<Cell> cell = find_cell(result, second, third);
    if (!cell) return false;
    open(result).next_row += cell->is_next;
    return open(result).result.value(cell->row, cell->column);
}

static Value php_pg_field_prtlen(Object& result, const Value& second, const Value* third) {
    const std::optional<Cell> cell = find_cell(result, second, third);
    return cell ? Value(PQgetlength(handle_of(result), cell->row, cell->column)) : Value(false);
}

static Value php_pg_field_is_null(Object& result, const Value& second, const Value* third) {
    const std::optional<Cell> cell = find_cell(result, second, third);
    return cell ? Value(PQgetisnull(handle_of(result), cell->row, cell->column)) : Value(false);
}

static bool php_pg_result_seek(Object& result, int64_t row) {
    if (row < 0 || row >= open(result).result.row_count()) return false;
    open(result).next_row = static_cast<int>(row);
    return true;
}

static bool php_pg_free_result(Object& result) {
    open(result).result = {};
    return true;
}

static int64_t php_pg_num_rows(Object& result) { return open(result).result.row_count(); }
static int64_t php_pg_num_fields(Object& result) { return open(result).result.column_count(); }
static int64_t php_pg_affected_rows(Object& result) { return open(result).result.affected_rows(); }
static int64_t php_pg_field_num(Object& result, String& name) { return PQfnumber(handle_of(result), name.c_str()); }

static int64_t php_pg_result_memory_size(Object& result) {
    return static_cast<int64_t>(PQresultMemorySize(handle_of(result)));
}

static Value php_pg_last_oid(Object& result) {
    const Oid oid = PQoidValue(handle_of(result));
    return oid == InvalidOid ? Value(false) : Value(oid);
}

static Str php_pg_field_name(Object& result, int64_t field) {
    return String::make(PQfname(handle_of(result), read_column(result, field)));
}

static int64_t php_pg_field_size(Object& result, int64_t field) {
    return PQfsize(handle_of(result), read_column(result, field));
}

static Value php_pg_field_type_oid(Object& result, int64_t field) {
    return PQftype(handle_of(result), read_column(result, field));
}

static Str php_pg_field_type(Object& result, int64_t field) {
    const Str name = look_up(result, &pg::Link::type_name, PQftype(handle_of(result), read_column(result, field)));
    return name ? *name : String::empty();
}

static Value php_pg_field_table(Object& result, int64_t field, bool wants_oid) {
    const Oid table = PQftable(handle_of(result), read_column(result, field));
    if (table == InvalidOid) return false;
    return wants_oid ? Value(table) : or_false(look_up(result, &pg::Link::table_name, table));
}

static Value php_pg_result_status(Object& result, int64_t mode) {
    if (mode == kStatusNumber) return static_cast<int>(open(result).result.status());
    if (mode != kStatusText) throw_argument_value_error(2, "must be either PGSQL_STATUS_LONG or PGSQL_STATUS_STRING");
    return Value::string(PQcmdStatus(handle_of(result)));
}

static Value php_pg_result_error(Object& given) {
    const pg::Result& result = given.as<PgsqlResult>().result;
    return result ? Value::string(PQresultErrorMessage(result.get())) : Value(false);
}

static Value php_pg_result_error_field(Object& given, int64_t code) {
    const pg::Result& result = given.as<PgsqlResult>().result;
    if (!result) return false;
    const char* field = PQresultErrorField(result.get(), static_cast<int>(code));
    return field ? Value::string(field) : Value();
}

}  // namespace tusk::ext
