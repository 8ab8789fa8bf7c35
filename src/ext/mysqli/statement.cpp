// The class mysqli_stmt and its procedural forms.
#include <map>

#include "ext/mysqli/objects.h"
#include "runtime/convert.h"
#include "runtime/reference.h"
#include "runtime/symbols.h"

namespace tusk::ext {

using namespace mysqli;
using Parameters = std::vector<mysql::Statement::Parameter>;

class MysqliStatement final : public Handle {
public:
    Stage stage() const override { return prepared ? Stage::Ready : (link ? Stage::Initialized : Stage::Closed); }
    void trace(Tracer& tracer) const override {
        tracer(variables);
        tracer(targets);
    }

    mysql::Statement& statement() const {
        require(Stage::Ready);
        return *prepared;
    }
    /// An error is the statement's and the link's.
    template <class Operation>
    auto attempt(Operation operation) {
        const std::shared_ptr<mysql::Statement> held = prepared;
        if (error.code) error = {};
        return mysqli::attempt(*std::shared_ptr(link_error), [&] {
            try {
                return operation();
            } catch (const mysql::Error& thrown) {
                error = thrown;
                throw;
            }
        });
    }
    /// Notes what the server said of the current result.
    void take_status() {
        affected_rows = link->status().affected_rows;
        insert_id = link->status().insert_id;
        warning_count = link->status().warning_count;
    }

    std::shared_ptr<mysql::Link> link;
    std::shared_ptr<mysql::Error> link_error;
    /// Shared with running operations, since PHP code that they call may close it.
    std::shared_ptr<mysql::Statement> prepared;
    Str sql;
    mysql::Error error;
    /// A letter for each of `variables`; both are null until parameters are bound.
    Str types;
    Arr variables;
    std::map<size_t, Str> long_data;
    /// The references that `fetch` assigns to.
    Arr targets;
    uint64_t affected_rows = 0;
    uint64_t insert_id = 0;
    unsigned warning_count = 0;
    bool uses_cursor = false;
    bool updates_max_length = false;

private:
    std::span<const Getter> getters() const override;
};

}  // namespace tusk::ext

#include "ext/mysqli/statement.stub.h"

namespace tusk::ext {
namespace {

/// The values of MYSQLI_STMT_ATTR_*.
enum Attribute : uint8_t { kUpdateMaxLength, kCursorType };

MysqliStatement& statement_of(Object& self, Stage needed = Stage::Ready) {
    self.as<MysqliStatement>().require(needed);
    return self.as<MysqliStatement>();
}

[[noreturn]] void refuse_unbound() {
    throw mysql::Error{CR_PARAMS_NOT_BOUND, "No data supplied for parameters in prepared statement"};
}

Value converted(const Value& value, char type) {
    if (value.is_null()) return {};
    if (type == 'd') return to_float(value);
    // A number too large for an int goes as text, which the server reads exactly.
    if (type == 'i' && !(value.is_string() && !fits_int(to_float(value)))) return to_int(value);
    return to_string(value);
}

Parameters bound_parameters(MysqliStatement& self) {
    const size_t count = self.statement().parameter_count();
    if (count == 0) return {};
    if (!self.variables || self.variables->size() != count) refuse_unbound();
    const Arr variables = self.variables;
    const Str types = self.types;
    const std::map<size_t, Str> long_data = std::exchange(self.long_data, {});
    Parameters parameters;
    parameters.reserve(variables->size());
    for (uint32_t i = 0; i < variables->size(); ++i) {
        const auto sent = long_data.find(i);
        const Value value = sent == long_data.end() ? variables->value_at(i).deref() : Value(sent->second);
        parameters.push_back({converted(value, (*types)[i]), (*types)[i] == 'b'});
    }
    return parameters;
}

/// Reads all the rows of a result that nothing has been fetched from.
mysql::Result& buffer_result(MysqliStatement& self) {
    mysql::Result* result = self.statement().result.get();
    if (!result || !result->is_streaming() || result->row_count() > 0) mysql::throw_out_of_sync();
    result->buffer();
    self.take_status();
    return *result;
}

bool& attribute_of(MysqliStatement& self, int64_t attribute) {
    self.require(Stage::Ready);
    if (attribute != kUpdateMaxLength && attribute != kCursorType) {
        throw_argument_value_error(argument(1),
                                   "must be either MYSQLI_STMT_ATTR_UPDATE_MAX_LENGTH or MYSQLI_STMT_ATTR_CURSOR_TYPE");
    }
    return attribute == kCursorType ? self.uses_cursor : self.updates_max_length;
}

/// False if it cannot be prepared.
bool attach(MysqliStatement& self, MysqliObject& owner, String* sql) {
    self.link = owner.link();
    self.link_error = owner.error;
    return !sql || mysqli_stmt_prepare(self, *sql);
}

}  // namespace

Parameters read_parameter_list(const Array* values, size_t count, uint32_t position) {
    if (!values && count > 0) refuse_unbound();
    if (!values) return {};
    if (!values->is_list()) throw_argument_value_error(argument(position), "must be a list array");
    if (values->size() != count) {
        throw_argument_value_error(argument(position), "must consist of exactly {} elements, {} present", count,
                                   values->size());
    }
    Parameters parameters;
    parameters.reserve(count);
    for (const Value& value : values->values()) parameters.push_back({converted(Value(value.deref()), 's')});
    return parameters;
}

Value make_mysqli_statement(MysqliObject& owner, String* sql) {
    auto self = make_native<MysqliStatement>(builtin_class("mysqli_stmt"));
    return attach(*self, owner, sql) ? Value(self) : Value(false);
}

static void mysqli_stmt___construct(MysqliStatement& self, Object& link, String* sql) {
    if (self.link) throw_error("Cannot call constructor twice");
    if (!attach(self, link.as<MysqliObject>(), sql)) self.link = nullptr;
}

static bool mysqli_stmt_prepare(MysqliStatement& self, String& sql) {
    self.require(Stage::Initialized);
    return self.attempt([&] {
        if (self.prepared) self.prepared->skip_results();
        self.prepared = std::make_shared<mysql::Statement>(self.link, sql);
        self.sql = sql;
        self.long_data.clear();
        self.affected_rows = self.insert_id = self.warning_count = 0;
        const Arr released[] = {std::move(self.variables), std::move(self.targets)};
        return true;
    });
}

static Value mysqli_stmt_close(MysqliStatement& self) {
    self.require(Stage::Initialized);
    self.prepared = nullptr;
    self.link = nullptr;
    const Arr released[] = {std::move(self.variables), std::move(self.targets)};
    return true;
}

static bool mysqli_stmt_bind_param(MysqliStatement& self, String& types, std::span<Value> variables) {
    const size_t count = self.statement().parameter_count();
    if (types.is_empty()) throw_argument_value_error(argument(1), "must not be empty");
    if (types.size() != variables.size()) {
        throw_exception("ArgumentCountError",
                        "The number of elements in the type definition string must match the number of bind variables");
    }
    if (variables.size() != count) {
        throw_exception("ArgumentCountError",
                        "The number of variables must match the number of parameters in the prepared statement");
    }
    if (types.view().find_first_not_of("bdis") != std::string_view::npos)
        throw_argument_value_error(argument(1), R"(must only contain the "b", "d", "i", "s" type specifiers)");
    self.types = types;
    self.long_data.clear();
    self.variables = Array::list(variables);
    return true;
}

static bool mysqli_stmt_send_long_data(MysqliStatement& self, int64_t position, String& data) {
    self.require(Stage::Ready);
    require_not_negative(position, 1);
    const auto index = static_cast<size_t>(position);
    if (!self.variables || index >= self.types->size() || (*self.types)[index] != 'b') {
        self.error = {CR_INVALID_PARAMETER_NO, "Invalid parameter number"};
        return false;
    }
    if (const auto [entry, is_new] = self.long_data.try_emplace(index, data); !is_new)
        String::append(entry->second, data);
    return true;
}

static bool mysqli_stmt_execute(MysqliStatement& self, const Array* values) {
    mysql::Statement& statement = self.statement();
    return self.attempt([&] {
        self.affected_rows = MYSQL_COUNT_ERROR;
        const Parameters parameters =
            values ? read_parameter_list(values, statement.parameter_count(), 1) : bound_parameters(self);
        if (values) {
            // They stay bound.
            self.types = String::make(std::string(values->size(), 's'));
            Arr kept = Array::make(parameters.size());
            for (const auto& parameter : parameters) kept->fill(parameter.value);
            self.variables = std::move(kept);
        }
        statement.execute(parameters, self.uses_cursor);
        self.require(Stage::Ready);
        self.take_status();
        report_index(*self.link, *self.sql);
        return true;
    });
}

static bool mysqli_stmt_bind_result(MysqliStatement& self, std::span<Value> variables) {
    if (variables.size() != self.statement().column_count()) {
        throw_exception("ArgumentCountError",
                        "Number of bind variables doesn't match number of fields in prepared statement");
    }
    self.targets = Array::list(variables);
    return true;
}

static Value mysqli_stmt_fetch(MysqliStatement& self) {
    mysql::Result* result = self.statement().result.get();
    return self.attempt([&]() -> Value {
        if (!result) mysql::throw_out_of_sync();
        if (!result->fetch()) return {};
        if (!self.targets) return true;
        // An assignment can run a destructor.
        const Arr targets = self.targets;
        const Arr row = Array::list(result->row());
        for (uint32_t i = 0; i < std::min(targets->size(), row->size()); ++i) {
            if (targets->value_at(i).is_reference()) assign(targets->value_at(i).as_reference(), row->value_at(i));
        }
        return true;
    });
}

static bool mysqli_stmt_store_result(MysqliStatement& self) {
    if (self.statement().column_count() == 0) return true;
    return self.attempt([&] { return buffer_result(self).is_buffered(); });
}

static Value mysqli_stmt_get_result(MysqliStatement& self) {
    if (self.statement().column_count() == 0) return false;
    return self.attempt([&] {
        buffer_result(self);
        return make_mysqli_result(std::move(self.prepared->result), self.link_error);
    });
}

static Value mysqli_stmt_result_metadata(MysqliStatement& self) {
    if (self.statement().column_count() == 0) return false;
    return make_mysqli_result(self.statement().describe(), self.link_error);
}

static void mysqli_stmt_data_seek(MysqliStatement& self, int64_t offset) {
    require_not_negative(offset, 1);
    mysql::Result* result = self.statement().result.get();
    if (!result || !result->is_buffered())
        throw_error("{}(): No result set associated with the statement", running_function_name());
    result->seek(static_cast<uint64_t>(offset));
}

static void mysqli_stmt_free_result(MysqliStatement& self) { self.statement().result = nullptr; }
static bool mysqli_stmt_more_results(MysqliStatement& self) { return self.statement().has_more_results(); }

static bool mysqli_stmt_next_result(MysqliStatement& self) {
    mysql::Statement& statement = self.statement();
    return self.attempt([&] {
        if (!statement.next_result()) return false;
        self.require(Stage::Ready);
        self.take_status();
        return true;
    });
}

static bool mysqli_stmt_reset(MysqliStatement& self) {
    mysql::Statement& statement = self.statement();
    self.long_data.clear();
    return self.attempt([&] {
        statement.reset();
        return true;
    });
}

static Value mysqli_stmt_get_warnings(MysqliStatement& self) {
    if (statement_of(self).warning_count == 0) return false;
    return self.attempt([&] { return fetch_mysqli_warnings(self.link); });
}

static int64_t mysqli_stmt_attr_get(MysqliStatement& self, int64_t attribute) { return attribute_of(self, attribute); }

static bool mysqli_stmt_attr_set(MysqliStatement& self, int64_t attribute, int64_t value) {
    bool& setting = attribute_of(self, attribute);
    if (value != 0 && value != 1) {
        throw_argument_value_error(argument(2), "must be {}",
                                   attribute == kCursorType
                                       ? "one of the MYSQLI_CURSOR_TYPE_* constants for attribute "
                                         "MYSQLI_STMT_ATTR_CURSOR_TYPE"
                                       : "0 or 1 for attribute MYSQLI_STMT_ATTR_UPDATE_MAX_LENGTH");
    }
    setting = value == 1;
    return true;
}

// Properties

static Value mysqli_stmt_num_rows(MysqliStatement& self) {
    const mysql::Result* result = self.statement().result.get();
    return result && !result->is_streaming() ? result->row_count() : 0;
}

static Value php_mysqli_stmt_affected_rows(Object& self) {
    return affected_rows_value(statement_of(self).affected_rows);
}

static Value php_mysqli_stmt_insert_id(Object& self) { return mysql::unsigned_value(statement_of(self).insert_id); }

static int64_t php_mysqli_stmt_param_count(Object& self) {
    return static_cast<int64_t>(statement_of(self).prepared->parameter_count());
}

static int64_t php_mysqli_stmt_field_count(Object& self) {
    return static_cast<int64_t>(statement_of(self).prepared->column_count());
}

static const mysql::Error& error_of(Object& self) { return statement_of(self, Stage::Initialized).error; }
static int64_t php_mysqli_stmt_errno(Object& self) { return error_of(self).code; }
static Str php_mysqli_stmt_error(Object& self) { return String::make(error_of(self).message); }
static Arr php_mysqli_stmt_error_list(Object& self) { return error_list_of(error_of(self)); }
static Str php_mysqli_stmt_sqlstate(Object& self) { return sqlstate_of(error_of(self)); }

std::span<const Handle::Getter> MysqliStatement::getters() const {
    static constexpr Getter kGetters[] = {
        {"affected_rows", Stage::Ready, getter<php_mysqli_stmt_affected_rows>},
        {"insert_id", Stage::Ready, getter<php_mysqli_stmt_insert_id>},
        {"num_rows", Stage::Ready, [](Object& self) { return mysqli_stmt_num_rows(statement_of(self)); }},
        {"param_count", Stage::Ready, getter<php_mysqli_stmt_param_count>},
        {"field_count", Stage::Ready, getter<php_mysqli_stmt_field_count>},
        {"errno", Stage::Initialized, getter<php_mysqli_stmt_errno>},
        {"error", Stage::Initialized, getter<php_mysqli_stmt_error>},
        {"error_list", Stage::Initialized, getter<php_mysqli_stmt_error_list>},
        {"sqlstate", Stage::Initialized, getter<php_mysqli_stmt_sqlstate>},
        {"id", Stage::Ready, [](Object& self) { return Value(statement_of(self).prepared->id()); }},
    };
    return kGetters;
}

}  // namespace tusk::ext
