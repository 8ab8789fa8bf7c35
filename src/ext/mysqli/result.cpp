// The class mysqli_result and its procedural forms.
#include "ext/core/internal_iterator.h"
#include "ext/core/row_object.h"
#include "ext/core/row_shape.h"
#include "ext/mysqli/objects.h"
#include "runtime/convert.h"
#include "runtime/symbols.h"

namespace tusk::ext {

using namespace mysqli;

/// The values of MYSQLI_ASSOC, MYSQLI_NUM and MYSQLI_BOTH.
enum RowKeys : uint8_t { kAssoc = 1, kNum = 2, kBoth = 3 };

class MysqliResult final : public Handle {
public:
    Stage stage() const override { return rows_ ? Stage::Ready : Stage::Closed; }
    Ref<Iteration> iterate(bool by_reference) override;

    void open(std::unique_ptr<mysql::Result> rows, std::shared_ptr<mysql::Error> error) {
        rows_ = std::move(rows);
        error_ = std::move(error);
        shapes_[0] = shapes_[1] = std::nullopt;
        next_field = 0;
    }
    mysql::Result& rows() const {
        if (!rows_) require(Stage::Ready);
        return *rows_;
    }

    /// True, null at the end, or false after an error.
    Value advance() {
        const auto fetch = [&] { return rows().fetch() ? Value(true) : Value(); };
        return rows().is_streaming() ? attempt(*std::shared_ptr(error_), fetch) : fetch();
    }

    /// A row, null at the end, or false after an error.
    Value fetch(RowKeys keys) {
        if (Value outcome = advance(); !outcome.is_true()) return outcome;
        if (keys == kNum) return Array::list(rows_->row());
        std::optional<RowShape>& shape = shapes_[keys == kBoth];
        if (!shape) {
            std::vector<Str> names;
            names.reserve(rows_->columns().size());
            for (const mysql::Column& column : rows_->columns()) names.push_back(column.name);
            shape.emplace(names, keys == kBoth ? RowShape::Keys::NumberThenName : RowShape::Keys::Names);
        }
        return shape->make_row(rows_->row());
    }

    size_t next_field = 0;

private:
    std::span<const Getter> getters() const override;

    std::unique_ptr<mysql::Result> rows_;
    std::shared_ptr<mysql::Error> error_;
    std::optional<RowShape> shapes_[2];
};

}  // namespace tusk::ext

#include "ext/mysqli/result.stub.h"

namespace tusk::ext {
namespace {

class ResultIteration final : public Iteration {
public:
    explicit ResultIteration(MysqliResult& result) : result_(result) {}

    void trace(Tracer& tracer) const override {
        tracer(result_);
        tracer(row_);
    }
    void rewind() override {
        mysql::Result& rows = result_->rows();
        if (rows.is_buffered()) {
            rows.seek(0);
        } else if (!rows.is_streaming()) {
            row_ = {};
            return function_warning("Data fetched with MYSQLI_USE_RESULT can be iterated only once");
        }
        index_ = -1;
        next();
    }
    bool valid() override { return row_.is_array(); }
    Value current() override { return row_; }
    Value key() override { return index_; }
    void next() override {
        row_ = result_->fetch(kAssoc);
        ++index_;
    }

private:
    Ref<MysqliResult> result_;
    Value row_;
    int64_t index_ = -1;
};

mysql::Result& rows_of(Object& self) { return self.as<MysqliResult>().rows(); }

RowKeys read_keys(int64_t mode) {
    if (mode < kAssoc || mode > kBoth)
        throw_argument_value_error(argument(1), "must be one of MYSQLI_NUM, MYSQLI_ASSOC, or MYSQLI_BOTH");
    return static_cast<RowKeys>(mode);
}

size_t read_field_index(const MysqliResult& self, int64_t index) {
    require_not_negative(index, 1);
    if (static_cast<size_t>(index) >= self.rows().columns().size())
        throw_argument_value_error(argument(1), "must be less than the number of fields for this result set");
    return static_cast<size_t>(index);
}

Value describe(const mysql::Column& column) {
    Arr fields = Array::make(13);
    fields->set_name("name", column.name);
    fields->set_name("orgname", column.original_name);
    fields->set_name("table", column.table);
    fields->set_name("orgtable", column.original_table);
    fields->set_name("def", String::empty());
    fields->set_name("db", column.database);
    fields->set_name("catalog", intern("def"));
    fields->set_name("max_length", 0);
    fields->set_name("length", column.length);
    fields->set_name("charsetnr", column.charset);
    fields->set_name("flags", column.flags);
    fields->set_name("type", static_cast<int>(column.type));
    fields->set_name("decimals", column.decimals);
    return to_object(std::move(fields));
}

[[noreturn]] void refuse_unbuffered() {
    throw_error("{}() cannot be used in MYSQLI_USE_RESULT mode", running_function_name());
}

}  // namespace

Ref<Iteration> MysqliResult::iterate(bool by_reference) {
    if (!cls().magic.get_iterator->is(FunctionFlag::Builtin)) return nullptr;
    if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
    return make_internal<ResultIteration>(true, *this);
}

Value make_mysqli_result(std::unique_ptr<mysql::Result> rows, std::shared_ptr<mysql::Error> error) {
    auto result = make_native<MysqliResult>(builtin_class("mysqli_result"));
    result->open(std::move(rows), std::move(error));
    return result;
}

static void mysqli_result___construct(MysqliResult& self, Object& link, int64_t mode) {
    MysqliObject& owner = link.as<MysqliObject>();
    if (mode != 0 && mode != 1)
        throw_argument_value_error(2, "must be either MYSQLI_STORE_RESULT or MYSQLI_USE_RESULT");
    if (!owner.link()->has_unclaimed_rows()) return;
    owner.attempt([&](mysql::Link&) {
        self.open(claim_rows(owner, mode == 0), owner.error);
        return true;
    });
}

static void mysqli_result_free(MysqliResult& self) {
    self.rows();
    self.open(nullptr, nullptr);
}

static Value mysqli_result_fetch_assoc(MysqliResult& self) { return self.fetch(kAssoc); }
static Value mysqli_result_fetch_row(MysqliResult& self) { return self.fetch(kNum); }
static Value mysqli_result_fetch_array(MysqliResult& self, int64_t mode) { return self.fetch(read_keys(mode)); }

static Arr mysqli_result_fetch_all(MysqliResult& self, int64_t mode) {
    const RowKeys keys = read_keys(mode);
    Arr rows = Array::make(self.rows().is_buffered() ? self.rows().row_count() : 4);
    for (Value row = self.fetch(keys); row.is_array(); row = self.fetch(keys)) rows->append(std::move(row));
    return rows;
}

static Value mysqli_result_fetch_column(MysqliResult& self, int64_t column) {
    const size_t index = read_field_index(self, column);
    return self.advance().is_true() ? self.rows().row()[index] : Value(false);
}

static Value mysqli_result_fetch_object(MysqliResult& self, String& class_name, const Array& arguments) {
    const bool is_plain = class_name == "stdClass" && arguments.is_empty();
    Class* cls = is_plain ? nullptr : &read_row_class(class_name, arguments, argument(1));
    Value row = self.fetch(kAssoc);
    if (!row.is_array()) return row;
    return cls ? make_row_object(*cls, row.as_array(), arguments) : to_object(row);
}

static bool mysqli_result_data_seek(MysqliResult& self, int64_t offset) {
    require_not_negative(offset, 1);
    mysql::Result& rows = self.rows();
    if (!rows.is_buffered()) refuse_unbuffered();
    if (static_cast<uint64_t>(offset) >= rows.row_count()) return false;
    rows.seek(static_cast<uint64_t>(offset));
    return true;
}

static Value mysqli_result_getIterator(MysqliResult& self) {
    return make_internal_iterator(make_internal<ResultIteration>(true, self));
}

static Value mysqli_result_fetch_field(MysqliResult& self) {
    const std::span<const mysql::Column> columns = self.rows().columns();
    return self.next_field < columns.size() ? describe(columns[self.next_field++]) : Value(false);
}

static Arr mysqli_result_fetch_fields(MysqliResult& self) {
    const std::span<const mysql::Column> columns = self.rows().columns();
    Arr fields = Array::make(columns.size());
    for (const mysql::Column& column : columns) fields->fill(describe(column));
    return fields;
}

static Value mysqli_result_fetch_field_direct(MysqliResult& self, int64_t index) {
    return describe(self.rows().columns()[read_field_index(self, index)]);
}

static Value mysqli_result_field_seek(MysqliResult& self, int64_t index) {
    self.next_field = read_field_index(self, index);
    return true;
}

static int64_t php_mysqli_field_tell(Object& self) {
    rows_of(self);
    return static_cast<int64_t>(self.as<MysqliResult>().next_field);
}

static int64_t php_mysqli_num_fields(Object& self) { return static_cast<int64_t>(rows_of(self).columns().size()); }

static Value php_mysqli_num_rows(Object& self) {
    if (rows_of(self).is_streaming()) refuse_unbuffered();
    return rows_of(self).row_count();
}

static Value php_mysqli_fetch_lengths(Object& self) {
    const std::span<const Value> row = rows_of(self).row();
    if (row.empty()) return false;
    Arr lengths = Array::make(row.size());
    for (const Value& value : row) lengths->fill(to_string(value)->size());
    return lengths;
}

std::span<const Handle::Getter> MysqliResult::getters() const {
    static constexpr Getter kGetters[] = {
        {"current_field", Stage::Ready, getter<php_mysqli_field_tell>},
        {"field_count", Stage::Ready, getter<php_mysqli_num_fields>},
        {"lengths", Stage::Ready,
         [](Object& self) { return rows_of(self).row().empty() ? Value() : php_mysqli_fetch_lengths(self); }},
        {"num_rows", Stage::Ready, [](Object& self) { return Value(rows_of(self).row_count()); }},
        {"type", Stage::Ready, [](Object& self) { return Value(rows_of(self).is_buffered() ? 0 : 1); }},
    };
    return kGetters;
}

}  // namespace tusk::ext
