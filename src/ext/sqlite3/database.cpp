#include "ext/sqlite3/database.h"

#include "ext/core/row_shape.h"
#include "ext/sqlite3/allocator.h"
#include "ext/standard/bytes.h"
#include "ext/standard/streams/paths.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/symbols.h"

namespace tusk::ext::sqlite {

template <class Call>
int Database::enter(Call call) {
    ++entries_;
    const int status = call();
    --entries_;
    return status;
}

Database::~Database() {
    close_statements();
    if (!handle_) return;
    // An open blob keeps the connection a while longer.
    sqlite3_rollback_hook(handle_, nullptr, nullptr);
    sqlite3_close_v2(handle_);
}

int Database::open(const char* filename, int flags) {
    tune_allocation();
    // A connection stays on the thread of its engine.
    const int status = sqlite3_open_v2(filename, &handle_, flags | SQLITE_OPEN_NOMUTEX, nullptr);
    if (status == SQLITE_OK) {
        install_hooks();
    } else {
        sqlite3_close(std::exchange(handle_, nullptr));
    }
    return status;
}

void Database::close_statements() {
    while (!statements_.empty()) (*statements_.begin())->finalize();
    idle_statements_.clear();
}

int Database::close() {
    if (entries_ > 0) throw_error("Cannot close an SQLite database from one of its own callbacks");
    close_statements();
    const int status = sqlite3_close(handle_);
    if (status == SQLITE_OK) handle_ = nullptr;
    return status;
}

int Database::execute(const char* sql) {
    const int status = enter([&] { return sqlite3_exec(handle_, sql, nullptr, nullptr, nullptr); });
    check_pending();
    return status;
}

std::optional<std::string> Database::load_extension(const char* path) {
    expire_statements();
    char* message = nullptr;
    sqlite3_enable_load_extension(handle_, 1);
    const int status = sqlite3_load_extension(handle_, path, nullptr, &message);
    sqlite3_enable_load_extension(handle_, 0);
    std::string complaint = message ? message : "";
    sqlite3_free(message);
    return status == SQLITE_OK ? std::nullopt : std::optional(std::move(complaint));
}

void Database::report_error(int code, std::string_view message) const {
    if (throws_errors) throw_object(make_exception(builtin_class("SQLite3Exception"), message, code));
    function_warning("{}", message);
}

int Statement::compile(Database& database, std::string_view sql) {
    ticket_ = {};
    // An authorizer has to hear of each.
    handle_ = database.authorizer_ ? nullptr : database.idle_statements_.take(sql, ticket_);
    if (handle_) {
        // Compiling would have cleared the last error, as running nothing does.
        return sqlite3_errcode(database.handle_) == SQLITE_OK
                   ? SQLITE_OK
                   : sqlite3_exec(database.handle_, "", nullptr, nullptr, nullptr);
    }
    database.effect_ = Database::Effect::Unknown;
    const int status =
        sqlite3_prepare_v2(database.handle_, sql.data(), static_cast<int>(sql.size()), &handle_, nullptr);
    if (database.effect_ != Database::Effect::OnRows || sqlite3_stmt_isexplain(handle_)) ticket_ = {};
    expires_others_ = database.effect_ == Database::Effect::OnSchemaOrSettings || database.authorizer_;
    return status;
}

int Statement::prepare(Database& database, std::string_view sql) {
    close();
    if (sql.size() > INT_MAX) throw_value_error("An SQL statement must be shorter than 2 GB");
    const int status = database.enter([&] { return compile(database, sql); });
    if (status == SQLITE_OK) {
        database_ = &database;
        database.statements_.insert(this);
    }
    check_pending();
    return status;
}

void Statement::require_idle() const {
    if (is_running_) throw_error("Cannot use an SQLite statement from one of its own callbacks");
}

int Statement::discard_with(int (*operation)(sqlite3_stmt*)) {
    const bool was_discarding = std::exchange(database_->is_discarding_, true);
    is_running_ = true;
    const int status = database_->enter([&] { return operation(handle_); });
    is_running_ = false;
    database_->is_discarding_ = was_discarding;
    return status;
}

void Statement::finalize() {
    if (!database_) return;
    StatementCache& idle = database_->idle_statements_;
    if (handle_ && idle.accepts(ticket_)) {
        discard_with(sqlite3_reset);
        idle.put(std::move(ticket_), handle_);
    } else {
        discard_with(sqlite3_finalize);
    }
    handle_ = nullptr;
    expires_others_ = false;
    std::exchange(database_, nullptr)->statements_.erase(this);
}

void Statement::close() {
    require_idle();
    finalize();
}

int Statement::step() {
    require_idle();
    if (!database_) return SQLITE_MISUSE;
    is_running_ = true;
    const int status = database_->enter([&] { return sqlite3_step(handle_); });
    is_running_ = false;
    if (expires_others_) database_->expire_statements();
    check_pending();
    return status;
}

int Statement::reset() {
    require_idle();
    return database_ ? discard_with(sqlite3_reset) : SQLITE_OK;
}

int Statement::bind_text(int position, std::string_view text) {
    return sqlite3_bind_text64(handle_, position, text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

int Statement::bind_blob(int position, std::string_view bytes) {
    return sqlite3_bind_blob64(handle_, position, bytes.data(), bytes.size(), SQLITE_TRANSIENT);
}

std::vector<Str> Statement::column_names() const {
    std::vector<Str> names(static_cast<size_t>(column_count()));
    for (int index = 0; Str & name : names) {
        const char* text = sqlite3_column_name(handle_, index++);
        name = RowShape::column_name(text ? text : "");
    }
    return names;
}

Value Statement::column(int index) const { return to_php(sqlite3_column_value(handle_, index)); }

Value to_php(sqlite3_value* value) {
    const int type = sqlite3_value_type(value);
    if (type == SQLITE_NULL) return {};
    if (type == SQLITE_INTEGER) return sqlite3_value_int64(value);
    if (type == SQLITE_FLOAT) return sqlite3_value_double(value);
    const void* bytes = type == SQLITE_BLOB ? sqlite3_value_blob(value) : sqlite3_value_text(value);
    return Value::string({static_cast<const char*>(bytes), static_cast<size_t>(sqlite3_value_bytes(value))});
}

bool may_open(std::string_view filename) {
    if (filename.empty() || filename == ":memory:" || ini().get_string("open_basedir").empty()) return true;
    return !ascii::equal_ignoring_case(filename.substr(0, 5), "file:") && is_path_allowed(normalized_path(filename));
}

Str escape(std::string_view text) {
    StringBuilder out;
    for (const char c : text) out.append_repeated(c, c == '\'' ? 2 : 1);
    return out.finish();
}

}  // namespace tusk::ext::sqlite
