#include "ext/pdo_sqlite/driver.h"

#include <algorithm>

#include "ext/pdo/objects.h"
#include "ext/pdo_sqlite/driver.stub.h"
#include "ext/pdo_sqlite/session.h"
#include "ext/sqlite3/database.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

using namespace pdo;

enum SqliteAttribute : uint16_t {
    kOpenFlags = kFirstDriverAttribute,
    kReadonlyStatement,
    kExtendedResultCodes,
    kBusyStatement,
    kTransactionMode = kFirstDriverAttribute + 5,
};

constexpr int kDefaultTimeout = 60;
constexpr const char* kBeginStatements[] = {"BEGIN DEFERRED", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"};

Failure make_failure(int status, std::string_view message) {
    const auto sqlstate = [&] {
        switch (status) {
            case SQLITE_NOTFOUND: return "42S02";
            case SQLITE_INTERRUPT: return "01002";
            case SQLITE_NOLFS: return "HYC00";
            case SQLITE_TOOBIG: return "22001";
            case SQLITE_CONSTRAINT: return "23000";
            default: return "HY000";
        }
    };
    return {sqlstate(), status, std::string(message)};
}

void check(const sqlite::Database& database, int status) {
    if (status != SQLITE_OK) throw make_failure(status, database.error_message());
}

class SqliteQuery final : public Query {
public:
    SqliteQuery(sqlite::Database& database, const String& sql) : database_(database) {
        check(database, statement_.prepare(database, sql));
    }

    bool is_empty() const { return !statement_.handle(); }

    void close_cursor() override {
        statement_.reset();
        place_ = Place::AtEnd;
    }

    int64_t execute(std::span<Parameter> parameters) override {
        for (Parameter& parameter : parameters) bind(parameter);
        if (!step()) return sqlite3_changes64(database_.handle());
        place_ = Place::BeforeFirstRow;
        return 0;
    }

    bool fetch(int64_t, int64_t) override {
        if (place_ != Place::BeforeFirstRow) return place_ == Place::AtRow && step();
        place_ = Place::AtRow;
        return true;
    }

    size_t column_count() const override { return static_cast<size_t>(statement_.column_count()); }
    std::string_view column_name(size_t column) const override {
        const char* name = sqlite3_column_name(statement_.handle(), static_cast<int>(column));
        return name ? name : "";
    }
    Value column(size_t column) const override { return statement_.column(static_cast<int>(column)); }

    ColumnDescription describe_column(size_t column) const override {
        sqlite3_stmt* handle = statement_.handle();
        const auto index = static_cast<int>(column);
        const int type = sqlite3_column_type(handle, index);
        constexpr std::string_view kNames[] = {"", "integer", "double", "string", "string", "null"};
        const ParameterType pdo_type = type == SQLITE_NULL      ? ParameterType::Null
                                       : type == SQLITE_INTEGER ? ParameterType::Int
                                                                : ParameterType::String;
        Arr description = Array::make(8);
        description->set_name("native_type", Value::string(kNames[type]));
        description->set_name("pdo_type", static_cast<int>(pdo_type));
        if (const char* declared = sqlite3_column_decltype(handle, index))
            description->set_name("sqlite:decl_type", Value::string(declared));
        if (const char* table = sqlite3_column_table_name(handle, index))
            description->set_name("table", Value::string(table));
        description->set_name("flags", type == SQLITE_BLOB ? Array::list({Value::string("blob")}) : Array::make());
        return {description};
    }

    std::optional<Value> attribute(int64_t attribute) const override {
        if (attribute == kReadonlyStatement) return sqlite3_stmt_readonly(statement_.handle()) != 0;
        if (attribute == kBusyStatement) return sqlite3_stmt_busy(statement_.handle()) != 0;
        return std::nullopt;
    }

private:
    /// `execute` has to step onto the first row, before it is fetched.
    enum class Place : uint8_t { BeforeFirstRow, AtRow, AtEnd };

    void bind(Parameter& parameter) {
        auto& [name, position, type, value] = parameter;
        sqlite3_stmt* handle = statement_.handle();
        if (name && position < 0) position = sqlite3_bind_parameter_index(handle, name->c_str()) - 1;
        const int number = static_cast<int>(std::clamp<int64_t>(position, -1, INT_MAX - 1)) + 1;
        const ParameterType kind = without_flags(type);
        if (value.is_null()) return check(database_, sqlite3_bind_null(handle, number));
        if (kind == ParameterType::Int || kind == ParameterType::Bool)
            return check(database_, sqlite3_bind_int64(handle, number, to_int(value)));
        const Str text = to_string(value);
        check(database_,
              kind == ParameterType::Lob ? statement_.bind_blob(number, *text) : statement_.bind_text(number, *text));
    }

    bool step() {
        const int status = statement_.step();
        if (status == SQLITE_ROW) return true;
        close_cursor();
        if (status != SQLITE_DONE) check(database_, status);
        return false;
    }

    sqlite::Database& database_;
    sqlite::Statement statement_;
    Place place_ = Place::AtEnd;
};

class SqliteConnection final : public Connection {
public:
    std::unique_ptr<Query> prepare(const String& sql, const Array& options) override {
        if (const Value* cursor = options.find(int{kCursor}); cursor && to_int(*cursor) != 0) return nullptr;
        auto query = std::make_unique<SqliteQuery>(database, sql);
        return query->is_empty() ? nullptr : std::move(query);
    }

    int64_t execute(const String& sql) override {
        run(sql.c_str());
        return sqlite3_changes64(database.handle());
    }

    Str quote(const String& text, int64_t) override {
        if (text.contains_nul()) throw_exception("PDOException", "SQLite PDO::quote does not support null bytes");
        return String::make(fmt::format("'{}'", *sqlite::escape(text)));
    }

    Str last_insert_id(const String*) override { return int_to_string(sqlite3_last_insert_rowid(database.handle())); }

    void begin() override { run(kBeginStatements[transaction_mode_]); }
    void commit() override { run("COMMIT"); }
    void roll_back() override { run("ROLLBACK"); }
    bool in_transaction() const override { return !sqlite3_get_autocommit(database.handle()); }

    std::optional<Value> attribute(int64_t attribute) const override {
        if (attribute == kClientVersion || attribute == kServerVersion) return Value::string(sqlite3_libversion());
        if (attribute == kTransactionMode) return transaction_mode_;
        return std::nullopt;
    }

    bool set_attribute(int64_t attribute, const Value& value) override {
        if (attribute == kTimeout) {
            const int64_t seconds = std::clamp<int64_t>(int_attribute(value), 0, INT_MAX / 1000);
            return sqlite3_busy_timeout(database.handle(), static_cast<int>(seconds) * 1000) == SQLITE_OK;
        }
        if (attribute == kExtendedResultCodes)
            return sqlite3_extended_result_codes(database.handle(), int_attribute(value) != 0) == SQLITE_OK;
        if (attribute != kTransactionMode) return false;
        const auto mode = static_cast<size_t>(int_attribute(value));
        if (mode < std::size(kBeginStatements)) transaction_mode_ = mode;
        return mode == transaction_mode_;
    }

    void trace(Tracer& tracer) const override { database.trace(tracer); }
    void forget_script() override { database.remove_callbacks(); }

    void reset() override {
        database.end_script();
        transaction_mode_ = 0;
        is_alive_ = sqlite::restore_session(database.handle(), initial_settings);
        set_attribute(kTimeout, kDefaultTimeout);
        set_attribute(kExtendedResultCodes, false);
    }
    bool is_alive() override { return is_alive_; }

    sqlite::Database database{sqlite::Client::Pdo};
    /// Of a persistent connection.
    std::string initial_settings;

private:
    void run(const char* sql) { check(database, database.execute(sql)); }

    size_t transaction_mode_ = 0;
    bool is_alive_ = true;
};

sqlite::Database& database_of(Object& self) {
    return self.as<PdoObject>().connection_of<SqliteConnection>("sqlite").database;
}

}  // namespace

std::shared_ptr<Connection> pdo::connect_to_sqlite(const Credentials& credentials) {
    const std::string filename(credentials.source);
    if (filename.find('\0') != std::string::npos) throw_argument_value_error(1, "must not contain any null bytes");
    const bool is_allowed = [&] {
        const WarningsAsExceptions as_exceptions("PDOException");
        return sqlite::may_open(filename);
    }();
    if (!is_allowed) {
        Ref<Object> cause = take_exception();
        Ref<Object> refusal =
            make_exception(builtin_class("PDOException"), "open_basedir prohibits opening " + filename);
        if (cause) chain_previous(*refusal, std::move(cause));
        throw_object(std::move(refusal));
    }
    const Value* chosen = credentials.options.find(int{kOpenFlags});
    const int flags = chosen ? static_cast<int>(to_int(*chosen)) : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    auto connection = std::make_shared<SqliteConnection>();
    if (const int status = connection->database.open(filename.c_str(), flags | SQLITE_OPEN_URI); status != SQLITE_OK)
        throw make_failure(status, sqlite3_errstr(status));
    connection->set_attribute(kTimeout, kDefaultTimeout);
    if (credentials.is_persistent)
        connection->initial_settings = sqlite::record_settings(connection->database.handle());
    return connection;
}

static bool Pdo_Sqlite_createAggregate(Object& self, String& name, const Callable& step, const Callable& finish,
                                       int64_t argument_count) {
    return database_of(self).add_aggregate(name, step, finish, argument_count);
}

static bool Pdo_Sqlite_createCollation(Object& self, String& name, const Callable& compare) {
    return database_of(self).add_collation(name, compare);
}

static bool Pdo_Sqlite_createFunction(Object& self, String& name, const Callable& function, int64_t argument_count,
                                      int64_t flags) {
    return database_of(self).add_function(name, function, argument_count, flags);
}

static void Pdo_Sqlite_loadExtension(Object& self, String& name) {
    if (require_path(name).is_empty()) throw_argument_value_error(1, "must not be empty");
    const Str path = real_path(name);
    if (!path || !is_path_allowed(*path)) throw_exception("PDOException", R"(Unable to load extension "{}")", name);
    if (const std::optional<std::string> complaint = database_of(self).load_extension(path->c_str()))
        throw_exception("PDOException", "{}", *complaint);
}

static Value Pdo_Sqlite_openBlob(Object& self, String& table, String& column, int64_t row, String* schema,
                                 int64_t flags) {
    sqlite::Database& database = database_of(self);
    Ref<Resource> stream =
        database.open_blob(self, schema ? require_path(*schema, 4) : intern("main"), require_path(table),
                           require_path(column, 2), row, flags & SQLITE_OPEN_READWRITE);
    if (!stream) warning("Unable to open blob: {}", database.error_message());
    return or_false(std::move(stream));
}

static void Pdo_Sqlite_setAuthorizer(Object& self, const Callable& authorizer) {
    database_of(self).set_authorizer(authorizer);
}

}  // namespace tusk::ext
