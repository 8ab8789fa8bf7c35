#include <algorithm>

#include "ext/sqlite3/objects.h"
// The stub's header needs the native types.
#include "ext/sqlite3/connection.stub.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/symbols.h"

namespace tusk::ext {

void throw_sqlite3_closed(std::string_view class_name) {
    throw_error("The {} object has not been correctly initialised or is already closed", class_name);
}

bool Sqlite3Object::fail(std::string_view prefix) const {
    database.report_error(sqlite3_errcode(database.handle()), fmt::format("{}{}", prefix, database.error_message()));
    return false;
}

static void SQLite3_open(Sqlite3Object& self, String& filename, int64_t flags, String&) {
    require_path(filename);
    if (self.database.handle()) throw_exception("Exception", "Already initialised DB Object");
    const bool is_file = !filename.is_empty() && filename != ":memory:";
    const std::string path = is_file ? normalized_path(filename) : std::string(filename.view());
    if (!sqlite::may_open(path)) throw_exception("Exception", "open_basedir prohibits opening {}", path);
    if (const int status = self.database.open(path.c_str(), static_cast<int>(flags)); status != SQLITE_OK)
        throw_exception("Exception", "Unable to open database: {}", sqlite3_errstr(status));
    self.was_opened = true;
    if (ini().get_bool("sqlite3.defensive"))
        sqlite3_db_config(self.database.handle(), SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
}

static void SQLite3___construct(Sqlite3Object& self, String& filename, int64_t flags, String& key) {
    SQLite3_open(self, filename, flags, key);
}

static bool SQLite3_close(Sqlite3Object& self) {
    return !self.database.handle() || self.database.close() == SQLITE_OK || self.fail("Unable to close database: ");
}

static Arr SQLite3_version(Class&) {
    Arr version = Array::make(2);
    version->set_name("versionString", Value::string(sqlite3_libversion()));
    version->set_name("versionNumber", sqlite3_libversion_number());
    return version;
}

static int64_t SQLite3_lastInsertRowID(Sqlite3Object& self) {
    return sqlite3_last_insert_rowid(self.require_open().handle());
}

/// Null once it has been closed.
static sqlite3* handle_for_errors(Sqlite3Object& self) {
    return self.was_opened ? self.database.handle() : self.require_open().handle();
}

static int64_t SQLite3_lastErrorCode(Sqlite3Object& self) {
    sqlite3* handle = handle_for_errors(self);
    return handle ? sqlite3_errcode(handle) : 0;
}

static int64_t SQLite3_lastExtendedErrorCode(Sqlite3Object& self) {
    sqlite3* handle = handle_for_errors(self);
    return handle ? sqlite3_extended_errcode(handle) : 0;
}

static Str SQLite3_lastErrorMsg(Sqlite3Object& self) {
    return String::make(handle_for_errors(self) ? self.database.error_message() : "");
}

static int64_t SQLite3_changes(Sqlite3Object& self) { return sqlite3_changes(self.require_open().handle()); }

static bool SQLite3_busyTimeout(Sqlite3Object& self, int64_t milliseconds) {
    const auto limit = static_cast<int>(std::clamp<int64_t>(milliseconds, 0, INT_MAX));
    return sqlite3_busy_timeout(self.require_open().handle(), limit) == SQLITE_OK;
}

static bool SQLite3_loadExtension(Sqlite3Object& self, String& name) {
    if (require_path(name).is_empty()) throw_argument_value_error(1, "must not be empty");
    sqlite::Database& database = self.require_open();
    const auto refuse = [&](std::string_view reason) {
        database.report_error(0, reason);
        return false;
    };
    const std::string_view directory = ini().get_string("sqlite3.extension_dir");
    if (directory.empty()) return refuse("SQLite Extensions are disabled");
    const std::string path = join_path(directory, name);
    const Str file = real_path(path);
    if (!file) return refuse(fmt::format("Unable to load extension at '{}'", path));
    if (!file->view().starts_with(join_path(normalized_path(directory), "")))
        return refuse("Unable to open extensions outside the defined directory");
    const std::optional<std::string> complaint = database.load_extension(file->c_str());
    return !complaint || refuse(*complaint);
}

static bool SQLite3_backup(Sqlite3Object& self, Object& destination, String& source_name, String& destination_name) {
    require_path(source_name, 2);
    require_path(destination_name, 3);
    sqlite3* source = self.require_open().handle();
    sqlite3* target = destination.as<Sqlite3Object>().require_open().handle();
    sqlite3_backup* backup = sqlite3_backup_init(target, destination_name.c_str(), source, source_name.c_str());
    if (!backup) {
        self.database.report_error(sqlite3_errcode(target), fmt::format("Backup failed: {}", sqlite3_errmsg(target)));
        return false;
    }
    const int status = sqlite3_backup_step(backup, -1);
    sqlite3_backup_finish(backup);
    destination.as<Sqlite3Object>().database.expire_statements();
    if (status == SQLITE_DONE) return true;
    const char* reason = status == SQLITE_BUSY     ? "source database is busy"
                         : status == SQLITE_LOCKED ? "source database is locked"
                                                   : sqlite3_errstr(status);
    self.database.report_error(status, fmt::format("Backup failed: {}", reason));
    return false;
}

static Str SQLite3_escapeString(Class&, String& text) { return sqlite::escape(text.c_str()); }

/// Null for empty text, or after a report.
static Ref<Sqlite3Statement> prepare(Sqlite3Object& self, const String& sql) {
    self.require_open();
    if (sql.is_empty()) return nullptr;
    auto statement = make_native<Sqlite3Statement>(builtin_class("SQLite3Stmt"));
    return statement->prepare(self, sql) ? statement : nullptr;
}

static Value SQLite3_prepare(Sqlite3Object& self, String& sql) { return or_false(prepare(self, sql)); }

static bool SQLite3_exec(Sqlite3Object& self, String& sql) {
    return self.require_open().execute(sql.c_str()) == SQLITE_OK || self.fail("");
}

/// Whether the calling code ignores the result, in which case `query` runs all the statements of its text.
static bool is_result_unused() {
    const Frame* caller = current_frame().caller();
    return caller && caller->is_user_code() && !caller->instruction().a;
}

static Value SQLite3_query(Sqlite3Object& self, String& sql) {
    if (is_result_unused()) return SQLite3_exec(self, sql);
    const Ref<Sqlite3Statement> statement = prepare(self, sql);
    return statement ? statement->execute(true) : Value(false);
}

static Value SQLite3_querySingle(Sqlite3Object& self, String& sql, bool wants_row) {
    if (is_result_unused()) return SQLite3_exec(self, sql);
    const Ref<Sqlite3Statement> prepared = prepare(self, sql);
    if (!prepared) return false;
    sqlite::Statement& statement = prepared->statement;
    const int status = statement.step();
    if (status == SQLITE_DONE) return wants_row ? Value(Array::empty()) : Value();
    if (status != SQLITE_ROW) return self.fail("Unable to execute statement: ");
    if (!wants_row) return statement.column(0);
    Arr row = Array::make();
    for (int index = 0; const Str& name : statement.column_names()) row->set(Key::of(*name), statement.column(index++));
    return row;
}

static bool SQLite3_createFunction(Sqlite3Object& self, String& name, const Callable& function, int64_t argument_count,
                                   int64_t flags) {
    return !name.is_empty() && self.require_open().add_function(name, function, argument_count, flags);
}

static bool SQLite3_createAggregate(Sqlite3Object& self, String& name, const Callable& step, const Callable& finish,
                                    int64_t argument_count) {
    return !name.is_empty() && self.require_open().add_aggregate(name, step, finish, argument_count);
}

static bool SQLite3_createCollation(Sqlite3Object& self, String& name, const Callable& compare) {
    return !name.is_empty() && self.require_open().add_collation(name, compare);
}

static Value SQLite3_openBlob(Sqlite3Object& self, String& table, String& column, int64_t row, String& database,
                              int64_t flags) {
    Ref<Resource> stream = self.require_open().open_blob(self, require_path(database, 4), table, column, row,
                                                         flags & SQLITE_OPEN_READWRITE);
    return stream ? Value(std::move(stream)) : Value(self.fail("Unable to open blob: "));
}

static bool SQLite3_enableExceptions(Sqlite3Object& self, bool enable) {
    if (!enable) function_deprecated("Use of warnings for SQLite3 is deprecated");
    return std::exchange(self.database.throws_errors, enable);
}

static bool SQLite3_enableExtendedResultCodes(Sqlite3Object& self, bool enable) {
    sqlite3* handle = handle_for_errors(self);
    return handle && sqlite3_extended_result_codes(handle, enable) == SQLITE_OK;
}

static bool SQLite3_setAuthorizer(Sqlite3Object& self, const Callable& authorizer) {
    self.require_open().set_authorizer(authorizer);
    return true;
}

}  // namespace tusk::ext
