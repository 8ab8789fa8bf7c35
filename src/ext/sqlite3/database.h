// SQLite connections and statements, as the sqlite3 and pdo_sqlite extensions share them.
//
// No C++ exception crosses SQLite: what a PHP callback throws stays pending while SQLite unwinds, and the call that
// entered SQLite then raises it.
#pragma once

#include <sqlite3.h>

#include <list>
#include <unordered_set>

#include "ext/sqlite3/statement_cache.h"
#include "runtime/call.h"

namespace tusk::ext::sqlite {

class Statement;

/// The extension that a connection serves. They report a callback's bad result in different words.
enum class Client : uint8_t { Sqlite3, Pdo };

class Database {
public:
    explicit Database(Client client) : client_(client) {}
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    /// An SQLite result code. After a failure it stays closed.
    int open(const char* filename, int flags);
    /// Closes its statements too. An SQLite result code.
    int close();
    /// Null while closed.
    sqlite3* handle() const { return handle_; }
    std::string_view error_message() const { return sqlite3_errmsg(handle_); }

    /// Runs all the statements in `sql`. An SQLite result code.
    int execute(const char* sql);
    /// A stream, which keeps `owner` alive; null on failure.
    Ref<Resource> open_blob(Object& owner, const String& database, const String& table, const String& column,
                            int64_t row, bool is_writable);
    /// For a change to the schema that no statement of this connection makes.
    void expire_statements() { idle_statements_.expire(); }
    /// Nothing, or SQLite's complaint.
    std::optional<std::string> load_extension(const char* path);

    bool add_function(const String& name, const Callable& function, int64_t argument_count, int64_t flags);
    bool add_aggregate(const String& name, const Callable& step, const Callable& finish, int64_t argument_count);
    bool add_collation(const String& name, const Callable& compare);
    /// An empty one removes it.
    void set_authorizer(const Callable& authorizer);
    /// Takes back all callbacks, for a connection that outlives its PHP object.
    void remove_callbacks();
    /// Closes its statements too, for one that outlives the request.
    void end_script() {
        close_statements();
        remove_callbacks();
    }
    void trace(Tracer& tracer) const;

    /// As the sqlite3 extension does it: by a warning or an SQLite3Exception.
    void report_error(int code, std::string_view message) const;
    bool throws_errors = false;

private:
    friend class Statement;
    friend struct Callbacks;

    struct Callback {
        Database* database;
        Str name;
        /// Nothing for a collation.
        std::optional<int> argument_count;
        Callable function;
        Callable finish;
    };

    /// What a statement does, as far as the authorizer has heard. The greatest counts.
    enum class Effect : uint8_t { Unknown, OnRows, OnTransaction, OnSchemaOrSettings };

    /// Makes a call into SQLite that may run PHP code.
    template <class Call>
    int enter(Call call);
    void close_statements();
    void install_hooks();
    void note_action(int action, const char* detail);

    Client client_;
    sqlite3* handle_ = nullptr;
    std::unordered_set<Statement*> statements_;
    StatementCache idle_statements_;
    /// Of the statement that is being compiled.
    Effect effect_ = Effect::Unknown;
    std::list<Callback> callbacks_;
    Callable authorizer_;
    int entries_ = 0;
    /// While a statement is being thrown away, its unfinished aggregates call no PHP code.
    bool is_discarding_ = false;
};

/// It is closed when it is new, and when its database has been closed or destroyed.
class Statement {
public:
    Statement() = default;
    Statement(const Statement&) = delete;
    Statement& operator=(const Statement&) = delete;
    ~Statement() { finalize(); }

    /// Compiles the first statement in `sql`. An SQLite result code.
    int prepare(Database& database, std::string_view sql);
    void close();
    bool is_open() const { return database_ != nullptr; }
    /// Null if it is closed or the text was only space and comments.
    sqlite3_stmt* handle() const { return handle_; }

    // These give SQLite result codes.
    int step();
    int reset();
    int bind_text(int position, std::string_view text);
    int bind_blob(int position, std::string_view bytes);

    int column_count() const { return sqlite3_column_count(handle_); }
    std::vector<Str> column_names() const;
    Value column(int index) const;

private:
    friend class Database;

    int compile(Database& database, std::string_view sql);
    void require_idle() const;
    int discard_with(int (*operation)(sqlite3_stmt*));
    void finalize();

    Database* database_ = nullptr;
    sqlite3_stmt* handle_ = nullptr;
    StatementCache::Ticket ticket_;
    bool expires_others_ = false;
    bool is_running_ = false;
};

Value to_php(sqlite3_value* value);
/// Whether `open_basedir` lets SQLite open this name. Under it, URIs are refused, since they can hide a path.
bool may_open(std::string_view filename);
/// With its single quotes doubled.
Str escape(std::string_view text);

}  // namespace tusk::ext::sqlite
