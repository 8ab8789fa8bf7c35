// Running commands, at once or asynchronously, and COPY.
#include <climits>

#include "ext/pgsql/client/copy.h"
#include "ext/pgsql/commands.stub.h"
#include "ext/pgsql/objects.h"
#include "runtime/convert.h"

namespace tusk::ext {
namespace {

using namespace pgsql;

pg::Arguments make_arguments(const Array& values) {
    pg::Arguments arguments(values.size());
    size_t index = 0;
    for (const Value& value : values.values()) {
        if (!value.deref().is_null()) arguments.set_text(index, to_string(value));
        ++index;
    }
    return arguments;
}

PGconn* begin(pg::Link& link) {
    if (link.skip_results())
        function_notice("Found results on this connection. Use pg_get_result() to get these results first");
    return link.begin_command();
}

/// `command` returns what libpq does.
template <class Command>
Value run(const SharedLink& link, Command command) {
    return attempt("Query failed", [&] {
        pg::Result result(command(*link));
        if (result.has_failed() || result.status() == PGRES_EMPTY_QUERY) link->fail();
        return Value(make_result(link, std::move(result)));
    });
}

/// True, or 0 while a non-blocking connection has more to write.
Value flush(pg::Link& link) {
    const int status = PQflush(link.handle());
    return status == 1 ? Value(0) : Value(status == 0);
}

/// `command` returns whether it was sent.
template <class Command>
Value send(Object& connection, Command command) {
    const SharedLink link = link_of(connection);
    if (link->skip_results())
        function_notice("There are results on this connection. Call pg_get_result() until it returns FALSE");
    return attempt("Query failed", [&] { return command(*link) ? flush(*link) : Value(false); });
}

pg::Copy describe_copy(const String& table, const String& separator, const String& null_text, uint32_t position) {
    if (separator.size() != 1) throw_argument_value_error(position, "must be one character");
    return {std::string(table.view()), separator[0], null_text};
}

int put_copy_data(pg::Link& link, const String& bytes) {
    if (bytes.size() > INT_MAX) throw_value_error("The data must be shorter than 2 GB");
    return PQputCopyData(link.handle(), bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace

static Value php_pg_query(const Value& first, const Value* second) {
    const Call call{&first, second};
    const Str sql = call.string(0);
    return run(call.link, [&](pg::Link& link) { return PQexec(begin(link), pg::whole_text(*sql)); });
}

static Value php_pg_query_params(const Value& first, const Value& second, const Value* third) {
    const Call call{&first, &second, third};
    const Str sql = call.string(0);
    return run(call.link, [&](pg::Link& link) {
        const pg::Arguments given = make_arguments(call.array(1));
        return PQexecParams(begin(link), pg::whole_text(*sql), given.count(), nullptr, given.values(), nullptr, nullptr,
                            0);
    });
}

static Value php_pg_prepare(const Value& first, String& second, const Value* third) {
    const Value middle = second;
    const Call call{&first, &middle, third};
    const Str name = call.string(0);
    const Str sql = call.string(1);
    return run(call.link, [&](pg::Link& link) {
        return PQprepare(begin(link), pg::whole_text(*name), pg::whole_text(*sql), 0, nullptr);
    });
}

static Value php_pg_execute(const Value& first, const Value& second, const Value* third) {
    const Call call{&first, &second, third};
    const Str name = call.string(0);
    return run(call.link, [&](pg::Link& link) {
        const pg::Arguments given = make_arguments(call.array(1));
        return PQexecPrepared(begin(link), pg::whole_text(*name), given.count(), given.values(), nullptr, nullptr, 0);
    });
}

static Value php_pg_send_query(Object& connection, String& sql) {
    return send(connection, [&](pg::Link& link) { return PQsendQuery(link.begin_command(), pg::whole_text(sql)); });
}

static Value php_pg_send_query_params(Object& connection, String& sql, const Array& values) {
    return send(connection, [&](pg::Link& link) {
        const pg::Arguments given = make_arguments(values);
        return PQsendQueryParams(link.begin_command(), pg::whole_text(sql), given.count(), nullptr, given.values(),
                                 nullptr, nullptr, 0);
    });
}

static Value php_pg_send_prepare(Object& connection, String& name, String& sql) {
    return send(connection, [&](pg::Link& link) {
        return PQsendPrepare(link.begin_command(), pg::whole_text(name), pg::whole_text(sql), 0, nullptr);
    });
}

static Value php_pg_send_execute(Object& connection, String& name, const Array& values) {
    return send(connection, [&](pg::Link& link) {
        const pg::Arguments given = make_arguments(values);
        return PQsendQueryPrepared(link.begin_command(), pg::whole_text(name), given.count(), given.values(), nullptr,
                                   nullptr, 0);
    });
}

static Value php_pg_get_result(Object& connection) {
    const SharedLink link = link_of(connection);
    pg::Result result(PQgetResult(link->handle()));
    return result ? Value(make_result(link, std::move(result))) : Value(false);
}

static Value php_pg_flush(Object& connection) { return flush(*link_of(connection)); }
static bool php_pg_consume_input(Object& connection) { return PQconsumeInput(link_of(connection)->handle()); }

static bool php_pg_connection_busy(Object& connection) {
    return php_pg_consume_input(connection) && PQisBusy(link_of(connection)->handle());
}

static bool php_pg_cancel_query(Object& connection) {
    const SharedLink link = link_of(connection);
    const std::unique_ptr<PGcancel, void (*)(PGcancel*)> request(PQgetCancel(link->handle()), PQfreeCancel);
    char complaint[256] = "";
    if (!request || !PQcancel(request.get(), complaint, sizeof complaint)) {
        function_warning("cannot cancel the query: {}", complaint);
        return false;
    }
    link->skip_results();
    return true;
}

static Value php_pg_get_notify(Object& connection, int64_t keys) {
    if (!(keys & kPgsqlBoth)) throw_argument_value_error(2, "must be one of PGSQL_ASSOC, PGSQL_NUM, or PGSQL_BOTH");
    php_pg_consume_input(connection);
    const pg::Owned<PGnotify> notification(PQnotifies(link_of(connection)->handle()));
    if (!notification) return false;
    return pg::describe(
        *notification, {.numbers = (keys & kPgsqlNum) != 0, .names = (keys & kPgsqlAssoc) != 0, .empty_payload = true});
}

static bool php_pg_change_password(Object& connection, String& user, String& password) {
    if (user.is_empty() || password.is_empty())
        throw_argument_value_error(user.is_empty() ? 2 : 3, "must not be empty");
    const SharedLink link = link_of(connection);
    try {
        // The password itself must not reach the server's log.
        const pg::Owned<char> secret(
            PQencryptPasswordConn(link->begin_command(), pg::whole_text(password), pg::whole_text(user), nullptr));
        if (!secret) return false;
        link->execute(fmt::format("ALTER USER {} PASSWORD {}", *link->quote_identifier(user),
                                  *link->quote_literal(*String::make(secret.get())))
                          .c_str());
        return true;
    } catch (const pg::Error&) {
        return false;
    }
}

static Value php_pg_copy_to(Object& connection, String& table, String& separator, String& null_text) {
    const pg::Copy copy = describe_copy(table, separator, null_text, 3);
    return attempt("Copy command failed", [&] { return Value(pg::copy_to_rows(*link_of(connection), copy)); });
}

static bool php_pg_copy_from(Object& connection, String& table, const Value& rows, String& separator,
                             String& null_text) {
    const pg::Copy copy = describe_copy(table, separator, null_text, 4);
    return attempt("Copy command failed", [&] {
        pg::copy_from_rows(*link_of(connection), copy, rows);
        return true;
    });
}

static bool php_pg_put_line(const Value& first, const Value* second) {
    const Call call{&first, second};
    return attempt("Query failed", [&] {
        if (put_copy_data(*call.link, *call.string(0)) != 1) call.link->fail();
        return true;
    });
}

static bool php_pg_end_copy(Object* connection) {
    const SharedLink link = link_of(connection);
    return attempt("Query failed", [&] {
        if (PQendcopy(link->handle()) != 0) link->fail();
        return true;
    });
}

static int64_t php_pg_put_copy_data(Object& connection, String& bytes) {
    return put_copy_data(*link_of(connection), bytes);
}

static int64_t php_pg_put_copy_end(Object& connection, String* error) {
    return PQputCopyEnd(link_of(connection)->handle(), error ? error->c_str() : nullptr);
}

}  // namespace tusk::ext
