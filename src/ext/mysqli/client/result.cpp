#include "ext/mysqli/client/result.h"

#include <cfloat>
#include <charconv>

#include "ext/core/row_shape.h"
#include "runtime/errors.h"

namespace tusk::ext::mysql {
namespace {

/// The `decimals` of a column that has no fixed number of them.
constexpr unsigned kFloatingPoint = 31;

/// Padded numbers stay strings.
bool becomes_int(const Column& column) { return column.is_integer() && !(column.flags & ZEROFILL_FLAG); }

bool is_real(const Column& column) { return column.type == MYSQL_TYPE_FLOAT || column.type == MYSQL_TYPE_DOUBLE; }

uint64_t read_bits(std::string_view bytes) {
    uint64_t bits = 0;
    for (const char byte : bytes) bits = bits << 8 | static_cast<uint8_t>(byte);
    return bits;
}

/// The double that has the digits which the server prints for a FLOAT.
double widen(double single, unsigned decimals) {
    return parse_double_prefix(decimals >= kFloatingPoint ? fmt::format("{:.{}g}", single, FLT_DIG)
                                                          : fmt::format("{:.{}f}", single, decimals));
}

/// Converts a column of a statement's current row. Its full size, or nothing for NULL.
std::optional<size_t> fetch_column(MYSQL_STMT* statement, size_t index, enum_field_types type, void* buffer,
                                   size_t capacity, bool is_unsigned = false) {
    unsigned long size = 0;
    my_bool is_null = false;
    MYSQL_BIND target{};
    target.buffer_type = type;
    target.buffer = buffer;
    target.buffer_length = capacity;
    target.is_unsigned = is_unsigned;
    target.length = &size;
    target.is_null = &is_null;
    if (mysql_stmt_fetch_column(statement, &target, static_cast<unsigned>(index), 0)) throw_out_of_sync();
    return is_null ? std::nullopt : std::optional(size);
}

bool is_date(const Column& column) {
    return column.type == MYSQL_TYPE_DATE || column.type == MYSQL_TYPE_DATETIME || column.type == MYSQL_TYPE_TIMESTAMP;
}

/// As the server prints it. The library would take longer over this than over all the rest of a row.
Str format_date(const MYSQL_TIME& time, const Column& column) {
    constexpr unsigned kMostDecimals = 6;
    char text[] = "0000-00-00 00:00:00.000000";
    const auto put = [&](size_t end, unsigned long number, size_t digits) {
        for (; digits > 0; --digits, number /= 10) text[--end] = static_cast<char>('0' + number % 10);
    };
    put(4, time.year, 4);
    put(7, time.month, 2);
    put(10, time.day, 2);
    if (column.type == MYSQL_TYPE_DATE) return String::make({text, 10});
    put(13, time.hour, 2);
    put(16, time.minute, 2);
    put(19, time.second, 2);
    put(26, time.second_part, kMostDecimals);
    const size_t decimals = column.decimals <= kMostDecimals ? column.decimals : (time.second_part ? kMostDecimals : 0);
    return String::make({text, decimals ? 20 + decimals : 19});
}

template <class Add>
void add_binary(MYSQL_STMT* statement, size_t index, const Column& column, Add add) {
    if (becomes_int(column)) {
        const bool is_unsigned = column.flags & UNSIGNED_FLAG;
        uint64_t bits = 0;
        if (!fetch_column(statement, index, MYSQL_TYPE_LONGLONG, &bits, sizeof bits, is_unsigned)) return add(Value());
        return add(is_unsigned ? unsigned_value(bits) : Value(bits));
    }
    if (is_real(column)) {
        double number = 0;
        if (!fetch_column(statement, index, MYSQL_TYPE_DOUBLE, &number, sizeof number)) return add(Value());
        return add(Value(column.type == MYSQL_TYPE_FLOAT ? widen(number, column.decimals) : number));
    }
    if (is_date(column)) {
        MYSQL_TIME time{};
        if (!fetch_column(statement, index, MYSQL_TYPE_DATETIME, &time, sizeof time)) return add(Value());
        return add(format_date(time, column)->view());
    }
    char start[256];
    const std::optional<size_t> size = fetch_column(statement, index, MYSQL_TYPE_STRING, start, sizeof start);
    if (!size) return add(Value());
    if (*size <= sizeof start) {
        const std::string_view text(start, *size);
        return column.type == MYSQL_TYPE_BIT ? add(unsigned_value(read_bits(text))) : add(text);
    }
    Str text = String::allocate(*size);
    fetch_column(statement, index, MYSQL_TYPE_STRING, text->data(), *size);
    add(Value(std::move(text)));
}

template <class Add>
void add_text(std::string_view text, const Column& column, Numbers numbers, Add add) {
    if (column.type == MYSQL_TYPE_BIT) {
        const uint64_t bits = read_bits(text);
        return add(numbers == Numbers::Native ? unsigned_value(bits) : Value::string(std::to_string(bits)));
    }
    if (numbers == Numbers::Strings) return add(text);
    if (is_real(column)) return add(Value(parse_double_prefix(text)));
    int64_t number = 0;
    if (becomes_int(column) && std::from_chars(text.begin(), text.end(), number).ec == std::errc())
        return add(Value(number));
    add(text);
}

}  // namespace

Value unsigned_value(uint64_t number) {
    return number > INT64_MAX ? Value::string(std::to_string(number)) : Value(number);
}

Column::Column(const MYSQL_FIELD& field)
    : name(RowShape::column_name(field.name)),
      original_name(String::make(field.org_name)),
      table(String::make(field.table)),
      original_table(String::make(field.org_table)),
      database(String::make(field.db)),
      length(field.length),
      charset(field.charsetnr),
      flags(field.type == MYSQL_TYPE_NEWDECIMAL ? field.flags & ~NUM_FLAG : field.flags),
      decimals(field.decimals),
      type(field.type) {}

bool Column::is_integer() const {
    return type == MYSQL_TYPE_TINY || type == MYSQL_TYPE_SHORT || type == MYSQL_TYPE_INT24 || type == MYSQL_TYPE_LONG ||
           type == MYSQL_TYPE_LONGLONG || type == MYSQL_TYPE_YEAR;
}

Result::Result(std::shared_ptr<Link> link, Numbers numbers)
    : link_(std::move(link)),
      turn_(link_->turn()),
      rows_(link_->claim_rows()),
      numbers_(numbers),
      columns_(rows_->fields, rows_->fields + rows_->field_count) {}

Result::Result(std::shared_ptr<Link> link, MYSQL_STMT* statement)
    : link_(std::move(link)),
      turn_(link_ ? link_->turn() : 0),
      statement_(statement),
      holds_wire_(link_ && link_->status().status != MYSQL_STATUS_READY),
      columns_(statement->fields, statement->fields + statement->field_count) {}

Result::~Result() {
    if (link_ && holds_wire_ && link_->turn() == turn_) link_->skip_rows();
}

template <class Add>
bool Result::receive_text(Link& link, Add add) {
    const MYSQL_ROW row = mysql_fetch_row(rows_);
    if (!row) {
        link.skip_rows();
        if (mysql_errno(link.handle())) link.fail();
        return false;
    }
    const unsigned long* sizes = mysql_fetch_lengths(rows_);
    for (size_t i = 0; i < columns_.size(); ++i) {
        if (row[i]) {
            add_text({row[i], sizes[i]}, columns_[i], numbers_, add);
        } else {
            add(Value());
        }
    }
    return true;
}

template <class Add>
bool Result::receive_binary(Link& link, Add add) {
    if (!statement_->mysql) throw_gone_away();
    if (!holds_wire_) link.begin_command(statement_);
    const int status = mysql_stmt_fetch(statement_);
    if (status == MYSQL_NO_DATA) return false;
    if (status != 0) link.fail(statement_);
    for (size_t i = 0; i < columns_.size(); ++i) add_binary(statement_, i, columns_[i], add);
    return true;
}

template <class Add>
bool Result::receive(Add add) {
    // Only a whole row puts it back, so nothing is read after the end or a failure.
    std::shared_ptr<Link> link = std::move(link_);
    if (!link) return false;
    if (holds_wire_ && link->turn() != turn_) throw_out_of_sync();
    try {
        if (!(rows_ ? receive_text(*link, add) : receive_binary(*link, add))) return false;
    } catch (const Fatal&) {
        link->abandon();
        throw;
    }
    link_ = std::move(link);
    ++row_count_;
    return true;
}

void Result::buffer() {
    const std::shared_ptr<Link> link = link_;
    while (receive([&](auto cell) { cells_.add(std::move(cell)); })) {
    }
    is_buffered_ = true;
    if (link) link->count_rows(row_count_);
}

bool Result::fetch() {
    row_.clear();
    if (is_buffered_) {
        if (next_row_ >= row_count_) return false;
        ++next_row_;
        for (size_t i = 0; i < columns_.size(); ++i) row_.push_back(cells_.read());
        return true;
    }
    struct AddToRow {
        void operator()(std::string_view text) const { row.push_back(Value::string(text)); }
        void operator()(Value value) const { row.push_back(std::move(value)); }
        std::vector<Value>& row;
    };
    return receive(AddToRow{row_});
}

void Result::seek(uint64_t index) {
    next_row_ = index;
    if (index < row_count_) cells_.seek(index * columns_.size());
}

}  // namespace tusk::ext::mysql
