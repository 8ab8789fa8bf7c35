#include <algorithm>

#include "ext/sqlite3/objects.h"
// The stub's header needs the native types.
#include "ext/sqlite3/statement.stub.h"
#include "ext/standard/streams/stream.h"
#include "runtime/convert.h"
#include "runtime/engine.h"

namespace tusk::ext {
namespace {

constexpr int64_t kAssoc = 1;
constexpr int64_t kNum = 2;

int64_t natural_type(const Value& value) {
    if (value.is_int() || value.is_bool()) return SQLITE_INTEGER;
    return value.is_float() ? SQLITE_FLOAT : (value.is_null() ? SQLITE_NULL : SQLITE_TEXT);
}

bool add_parameter(Sqlite3Statement& self, const Value& name, Value value, int64_t type) {
    sqlite3_stmt* handle = self.require_open().handle();
    if (!handle) throw_sqlite3_closed("SQLite3Stmt");
    if (current_frame().argument_count < 3) type = natural_type(value.deref());
    int64_t position = name.is_int() ? name.as_int() : 0;
    if (name.is_string()) {
        const String& text = name.as_string();
        const bool has_prefix = text[0] == ':' || text[0] == '@';
        position = sqlite3_bind_parameter_index(handle, String::concat(has_prefix ? "" : ":", text)->c_str());
    }
    if (position < 1) return false;
    const auto earlier = std::ranges::find(self.parameters, position, &Sqlite3Statement::Parameter::position);
    Sqlite3Statement::Parameter parameter{position, type, std::move(value)};
    std::swap(earlier == self.parameters.end() ? self.parameters.emplace_back() : *earlier, parameter);
    return true;
}

/// The value as its type asks. Undefined after a report.
Value convert(const Sqlite3Statement::Parameter& parameter, const sqlite::Database& database) {
    const Value value = parameter.value.deref();
    if (value.is_null() || parameter.type == SQLITE_NULL) return {};
    if (parameter.type == SQLITE_INTEGER) return to_int(value);
    if (parameter.type == SQLITE_FLOAT) return to_float(value);
    if (parameter.type == SQLITE_BLOB && value.is_resource()) {
        if (Stream* stream = Stream::cast(value)) return stream->read_all();
        database.report_error(0, fmt::format("Unable to read stream for parameter {}", parameter.position));
    } else if (parameter.type == SQLITE_BLOB || parameter.type == SQLITE_TEXT) {
        return to_string(value);
    } else {
        database.report_error(
            0, fmt::format("Unknown parameter type: {} for parameter {}", parameter.type, parameter.position));
    }
    return Value::undefined();
}

int bind(sqlite::Statement& statement, int position, const Value& value, bool is_blob) {
    if (value.is_int()) return sqlite3_bind_int64(statement.handle(), position, value.as_int());
    if (value.is_float()) return sqlite3_bind_double(statement.handle(), position, value.as_float());
    if (value.is_null()) return sqlite3_bind_null(statement.handle(), position);
    return is_blob ? statement.bind_blob(position, value.as_string())
                   : statement.bind_text(position, value.as_string());
}

bool bind_all(Sqlite3Statement& self) {
    bool is_complete = true;
    // A conversion can run PHP code that changes the list.
    for (size_t i = 0; i < self.parameters.size(); ++i) {
        const Sqlite3Statement::Parameter parameter = self.parameters[i];
        const Value value = convert(parameter, self.connection->database);
        if (value.is_undefined()) {
            is_complete = false;
            continue;
        }
        const auto position = static_cast<int>(std::min<int64_t>(parameter.position, INT_MAX));
        const int status = bind(self.require_open(), position, value, parameter.type == SQLITE_BLOB);
        if (status != SQLITE_OK && (status != SQLITE_RANGE || value.is_number()))
            self.connection->database.report_error(status, fmt::format("Unable to bind parameter number {}", position));
    }
    self.require_open();
    return is_complete;
}

sqlite3_stmt* require_compiled(Sqlite3Statement& self) {
    sqlite3_stmt* handle = self.require_open().handle();
    if (!handle) throw_sqlite3_closed("SQLite3Stmt");
    return handle;
}

/// Null at the end, or after a report.
Arr fetch(Sqlite3Result& self, int64_t mode) {
    const Ref<Sqlite3Statement> source = self.source;
    sqlite::Statement& statement = self.require_open();
    const bool has_row = std::exchange(self.first_step, std::nullopt) && sqlite3_stmt_busy(statement.handle());
    const int status = has_row ? SQLITE_ROW : statement.step();
    if (status != SQLITE_ROW) {
        if (status != SQLITE_DONE) source->connection->fail("Unable to execute statement: ");
        return nullptr;
    }
    if (!(mode & (kAssoc | kNum))) return Array::empty();
    const int count = statement.column_count();
    Arr values = Array::make(static_cast<size_t>(count));
    for (int index = 0; index < count; ++index) values->fill(statement.column(index));
    if (!(mode & kAssoc)) return values;
    std::optional<RowShape>& shape = self.shapes[mode & kNum ? 1 : 0];
    if (!shape || shape->column_count() != values->size())
        shape.emplace(statement.column_names(), mode & kNum ? RowShape::Keys::NumberThenName : RowShape::Keys::Names);
    return shape->make_row(values->slots());
}

}  // namespace

bool Sqlite3Statement::prepare(Sqlite3Object& owner, const String& sql) {
    statement.close();
    connection = owner;
    sqlite::Database& database = owner.require_open();
    try {
        if (statement.prepare(database, sql) == SQLITE_OK) return true;
    } catch (const Thrown&) {
        // A complaint about the authorizer's verdict becomes the previous exception.
        if (!engine().exception->instance_of("SQLite3Exception")) throw;
    }
    return owner.fail("Unable to prepare statement: ");
}

Value Sqlite3Statement::execute(bool is_private) {
    require_open().reset();
    if (!bind_all(*this)) return false;
    const int status = statement.step();
    if (status != SQLITE_ROW && status != SQLITE_DONE) {
        if (!is_private) statement.reset();
        return connection->fail("Unable to execute statement: ");
    }
    auto result = make_native<Sqlite3Result>(builtin_class("SQLite3Result"));
    result->source = *this;
    result->owns_source = is_private;
    // A query starts again at the first fetch, so that a result that is never read holds no lock. Anything else must
    // not run twice.
    const bool is_query = sqlite3_stmt_readonly(statement.handle()) && statement.column_count() > 0;
    if (is_query || status == SQLITE_DONE) statement.reset();
    if (!is_query) result->first_step = status;
    return result;
}

static void SQLite3Stmt___construct(Sqlite3Statement& self, Object& connection, String& sql) {
    self.prepare(connection.as<Sqlite3Object>(), sql);
}

static bool SQLite3Stmt_bindParam(Sqlite3Statement& self, const Value& name, Reference& variable, int64_t type) {
    return add_parameter(self, name, Ref<Reference>(variable), type);
}

static bool SQLite3Stmt_bindValue(Sqlite3Statement& self, const Value& name, const Value& value, int64_t type) {
    return add_parameter(self, name, value, type);
}

static bool SQLite3Stmt_clear(Sqlite3Statement& self) {
    sqlite3_stmt* handle = require_compiled(self);
    // SQLite would go on reading the values that it frees.
    if (sqlite3_stmt_busy(handle)) self.statement.reset();
    sqlite3_clear_bindings(handle);
    const auto released = std::exchange(self.parameters, {});
    return true;
}

static Value SQLite3Stmt_close(Sqlite3Statement& self) {
    self.require_open().close();
    return true;
}

static Value SQLite3Stmt_execute(Sqlite3Statement& self) { return self.execute(false); }

static Value SQLite3Stmt_getSQL(Sqlite3Statement& self, bool expand) {
    if (!sqlite3_stmt_busy(require_compiled(self)) && !bind_all(self)) return false;
    sqlite3_stmt* handle = require_compiled(self);
    if (!expand) return Value::string(sqlite3_sql(handle));
    const std::unique_ptr<char, void (*)(void*)> text(sqlite3_expanded_sql(handle), sqlite3_free);
    return text ? Value::string(text.get()) : Value(false);
}

static int64_t SQLite3Stmt_paramCount(Sqlite3Statement& self) {
    return sqlite3_bind_parameter_count(require_compiled(self));
}

static bool SQLite3Stmt_readOnly(Sqlite3Statement& self) { return sqlite3_stmt_readonly(require_compiled(self)); }
static bool SQLite3Stmt_busy(Sqlite3Statement& self) { return sqlite3_stmt_busy(require_compiled(self)); }

static bool SQLite3Stmt_reset(Sqlite3Statement& self) {
    require_compiled(self);
    return self.statement.reset() == SQLITE_OK || self.connection->fail("Unable to reset prepared statement: ");
}

static void SQLite3Result___construct(Sqlite3Result&) {
    throw_exception("Exception", "SQLite3Result cannot be directly instantiated");
}

static int64_t SQLite3Result_numColumns(Sqlite3Result& self) { return self.require_open().column_count(); }

static Value SQLite3Result_columnName(Sqlite3Result& self, int64_t column) {
    const sqlite::Statement& statement = self.require_open();
    if (column < 0 || column >= statement.column_count()) return false;
    return Value::string(sqlite3_column_name(statement.handle(), static_cast<int>(column)));
}

static Value SQLite3Result_columnType(Sqlite3Result& self, int64_t column) {
    sqlite3_stmt* handle = self.require_open().handle();
    if (sqlite3_data_count(handle) == 0) return false;
    return sqlite3_column_type(handle, static_cast<int>(std::clamp<int64_t>(column, -1, INT_MAX)));
}

static Value SQLite3Result_fetchArray(Sqlite3Result& self, int64_t mode) {
    self.require_open();
    if (self.first_step == SQLITE_DONE) return false;
    return or_false(fetch(self, mode));
}

static Value SQLite3Result_fetchAll(Sqlite3Result& self, int64_t mode) {
    self.require_open();
    Arr rows = Array::make();
    if (self.first_step == SQLITE_DONE) return rows;
    while (Arr row = fetch(self, mode)) rows->append(std::move(row));
    return rows;
}

static bool SQLite3Result_reset(Sqlite3Result& self) {
    sqlite::Statement& statement = self.require_open();
    self.first_step.reset();
    return statement.reset() == SQLITE_OK;
}

static Value SQLite3Result_finalize(Sqlite3Result& self) {
    sqlite::Statement& statement = self.require_open();
    if (self.owns_source) {
        statement.close();
    } else {
        statement.reset();
    }
    return true;
}

}  // namespace tusk::ext
