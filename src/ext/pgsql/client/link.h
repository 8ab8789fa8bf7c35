// A connection to PostgreSQL, as pgsql and pdo_pgsql share it.
//
// No PHP code runs inside libpq: notices are kept until the caller takes them. A Link holds no PHP values, and may
// outlive a request. Failures are thrown as Error.
#pragma once

#include <map>
#include <span>
#include <string>

#include "ext/pgsql/client/result.h"

namespace tusk::ext::pg {

struct Error {
    std::string message;
    std::string sqlstate = "HY000";
    ExecStatusType status = PGRES_FATAL_ERROR;
};

/// libpq would cut the text short at a NUL byte, so that is an Error.
const char* whole_text(const String& text);
/// Without the line break at its end.
std::string trimmed(std::string_view message);
/// As in "15.4".
std::string client_version();

/// The values of a statement's parameters, as libpq takes them. Those that are not set are NULL.
class Arguments {
public:
    explicit Arguments(size_t count) : owners_(count), values_(count), sizes_(count), formats_(count) {}

    void set_text(size_t index, Str text);
    void set_binary(size_t index, Str bytes);

    int count() const { return static_cast<int>(values_.size()); }
    const char* const* values() const { return values_.data(); }
    const int* sizes() const { return sizes_.data(); }
    const int* formats() const { return formats_.data(); }

private:
    std::vector<Str> owners_;
    std::vector<const char*> values_;
    std::vector<int> sizes_;
    std::vector<int> formats_;
};

class Link {
public:
    struct Option {
        const char* name;
        const char* value;
    };

    /// `source` is a connection string or URI, and overrides `defaults`.
    static std::shared_ptr<Link> open(const char* source, std::span<const Option> defaults = {});

    /// Takes a connection, which may be still starting.
    explicit Link(PGconn* handle);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link() { close(); }

    /// Null once closed, which libpq's functions take for a bad connection.
    PGconn* handle() const { return handle_; }
    void close();
    /// Makes the session as it was when opened. If it cannot, it closes.
    void reset();
    /// Asks the server.
    bool is_alive();

    /// Drops the results that are pending, and returns the handle for a new command.
    PGconn* begin_command();
    /// False if there were none.
    bool skip_results();
    /// Changes with each command, so that a reader can tell whether the pending results are its own.
    uint64_t turn() const { return turn_; }
    /// Differs between transactions.
    uint64_t transaction() const { return transaction_; }
    /// Throws unless it has rows or is of a command that has been carried out.
    Result check(Result result) const;
    Result check(PGresult* result) const { return check(Result(result)); }
    Result execute(const char* sql) { return check(PQexec(begin_command(), sql)); }
    std::string error_message() const { return trimmed(PQerrorMessage(handle_)); }
    [[noreturn]] void fail() const { throw Error{error_message()}; }
    [[noreturn]] void fail(const Result& result) const;

    /// For a prepared statement or a cursor.
    std::string make_name(std::string_view prefix);
    /// Runs `sql`, which frees one of those, at a time when its failure would do no harm.
    void retire(std::string_view sql);

    /// For use between single quotes; null if it is malformed in the client's encoding.
    Str escape(const String& text) const;
    Str escape_bytea(std::string_view bytes) const;
    Str quote_identifier(const String& name) const;
    Str quote_literal(const String& text) const;
    /// Null if there is none. These may run a query.
    Str type_name(Oid type);
    Str table_name(Oid table);

    bool keeps_notices = false;
    std::vector<std::string> notices;

private:
    void free_retired();

    PGconn* handle_;
    uint64_t turn_ = 0;
    uint64_t transaction_ = 0;
    unsigned name_count_ = 0;
    std::string retired_;
    std::map<Oid, std::string> type_names_;
};

}  // namespace tusk::ext::pg
