// Opening and closing connections, their settings, and escaping.
#include <poll.h>
#include <postgresql/pg_config.h>

#include <climits>

#include "ext/core/persistent_connections.h"
#include "ext/pgsql/connection.stub.h"
#include "ext/pgsql/objects.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/ini.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

using namespace pgsql;

enum ConnectFlag : uint8_t { kForceNew = 2, kAsync = 4 };
enum NoticeMode : uint8_t { kLastNotice = 1, kAllNotices, kClearNotices };

SharedLink start_connecting(const char* source) {
    auto link = std::make_shared<pg::Link>(PQconnectStart(source));
    if (PQstatus(link->handle()) == CONNECTION_BAD) link->fail();
    return link;
}

/// `open` takes the connection string.
template <class Open>
Ref<PgsqlLink> connect(const String& source, bool is_persistent, Open open) {
    auto connection = make_native<PgsqlLink>(builtin_class("PgSql\\Connection"));
    const bool is_open = attempt("Unable to connect to PostgreSQL server", [&] {
        connection->link = open(require_path(source).c_str());
        return true;
    });
    if (!is_open) return nullptr;
    connection->is_persistent = is_persistent;
    connection->link->keeps_notices = !ini().get_bool("pgsql.ignore_notice");
    return state<OpenLinks>().implied = connection;
}

Str text_or_empty(const char* text) { return String::make(text ? text : ""); }

/// Lets `stream_select` watch a connection.
class SocketStream final : public Stream {
public:
    explicit SocketStream(SharedLink link) : Stream("PostgreSQL link", "r"), link_(std::move(link)) {
        is_seekable = false;
        ended_ = true;
    }

    int descriptor(bool) override { return PQsocket(link_->handle()); }
    std::optional<bool> set_option(StreamOption option, int64_t value, const Value&) override {
        if (option != StreamOption::Blocking) return std::nullopt;
        return PQsetnonblocking(link_->handle(), value == 0) == 0;
    }

private:
    std::optional<size_t> read_some(char*, size_t) override { return std::nullopt; }

    SharedLink link_;
};

Value quote_with(const Call& call, Str (pg::Link::*quote)(const String&) const) {
    try {
        return (*call.link.*quote)(*call.string(0));
    } catch (const pg::Error&) {
        function_warning("Failed to escape");
        return false;
    }
}

}  // namespace

static Value constant_PGSQL_LIBPQ_VERSION() { return Value::string(PG_VERSION); }

static Value php_pg_connect(String& source, int64_t flags) {
    const std::string key = fmt::format("{} {}", flags & kAsync, source);
    OpenLinks& links = state<OpenLinks>();
    if (const auto found = links.shared.find(key); found != links.shared.end() && !(flags & kForceNew))
        return links.implied = found->second;
    Ref<PgsqlLink> connection = connect(source, false, [&](const char* text) {
        return flags & kAsync ? start_connecting(text) : pg::Link::open(text);
    });
    if (connection && !(flags & kForceNew)) links.shared[key] = connection;
    return or_false(std::move(connection));
}

static Value php_pg_pconnect(String& source, int64_t flags) {
    if ((flags & kForceNew) || !ini().get_bool("pgsql.allow_persistent")) return php_pg_connect(source, flags);
    return or_false(connect(source, true, [](const char* text) {
        return state<PersistentConnections<pg::Link>>().lease(text, [&] { return pg::Link::open(text); });
    }));
}

static int64_t php_pg_connect_poll(Object& connection) { return PQconnectPoll(link_of(connection)->handle()); }

static Value php_pg_close(Object* given) {
    const Ref<PgsqlLink> connection = connection_of(given);
    connection->stop_tracing();
    if (!connection->is_persistent) connection->link->close();
    connection->link = nullptr;
    OpenLinks& links = state<OpenLinks>();
    std::erase_if(links.shared, [&](const auto& entry) { return entry.second.get() == connection.get(); });
    if (links.implied.get() == connection.get()) links.implied = nullptr;
    return true;
}

static bool php_pg_connection_reset(Object& connection) {
    PGconn* handle = link_of(connection)->handle();
    PQreset(handle);
    return PQstatus(handle) == CONNECTION_OK;
}

static bool php_pg_ping(Object* given) {
    PgsqlLink& connection = connection_of(given);
    return connection.link->is_alive() || php_pg_connection_reset(connection);
}

static Str php_pg_dbname(Object* connection) { return text_or_empty(PQdb(link_of(connection)->handle())); }
static Str php_pg_host(Object* connection) { return text_or_empty(PQhost(link_of(connection)->handle())); }
static Str php_pg_port(Object* connection) { return text_or_empty(PQport(link_of(connection)->handle())); }
static Str php_pg_options(Object* connection) { return text_or_empty(PQoptions(link_of(connection)->handle())); }
static Str php_pg_tty(Object* connection) { return text_or_empty(PQtty(link_of(connection)->handle())); }
static Str php_pg_last_error(Object* connection) { return String::make(link_of(connection)->error_message()); }
static int64_t php_pg_get_pid(Object& connection) { return PQbackendPID(link_of(connection)->handle()); }
static int64_t php_pg_connection_status(Object& connection) { return PQstatus(link_of(connection)->handle()); }

static int64_t php_pg_transaction_status(Object& connection) {
    return PQtransactionStatus(link_of(connection)->handle());
}

static Value php_pg_parameter_status(const Value& first, const Value* second) {
    const Call call{&first, second};
    const Str name = call.string(0);
    const char* value = PQparameterStatus(call.link->handle(), name->c_str());
    return value ? Value::string(value) : Value(false);
}

static Arr php_pg_version(Object* connection) {
    PGconn* handle = link_of(connection)->handle();
    const auto setting = [&](const char* name) {
        const char* value = PQparameterStatus(handle, name);
        return value ? Value::string(value) : Value();
    };
    Arr entries = Array::make();
    entries->set_name("client", Value::string(pg::client_version()));
    entries->set_name("protocol", PQprotocolVersion(handle));
    entries->set_name("server", setting("server_version"));
    for (const char* name :
         {"server_encoding", "client_encoding", "is_superuser", "session_authorization", "DateStyle", "IntervalStyle",
          "TimeZone", "integer_datetimes", "standard_conforming_strings", "application_name"}) {
        entries->set_name(name, setting(name));
    }
    return entries;
}

static Arr php_pg_jit(Object* connection) {
    const SharedLink link = link_of(connection);
    Arr entries = Array::make();
    for (const std::string_view name : {"jit_provider", "jit"}) {
        const pg::Result shown(PQexec(link->begin_command(), fmt::format("SHOW {}", name).c_str()));
        entries->set_name(name, shown.row_count() > 0 ? shown.value(0, 0) : Value());
    }
    return entries;
}

static Value php_pg_last_notice(Object& connection, int64_t mode) {
    std::vector<std::string>& notices = link_of(connection)->notices;
    if (mode == kLastNotice) return Value::string(notices.empty() ? "" : pg::trimmed(notices.back()));
    if (mode == kClearNotices) {
        notices.clear();
        return true;
    }
    if (mode != kAllNotices)
        throw_argument_value_error(2, "must be one of PGSQL_NOTICE_LAST, PGSQL_NOTICE_ALL, or PGSQL_NOTICE_CLEAR");
    Arr all = Array::make(notices.size());
    for (const std::string& notice : notices) all->fill(Value::string(pg::trimmed(notice)));
    return all;
}

static Str php_pg_client_encoding(Object* connection) {
    return text_or_empty(pg_encoding_to_char(PQclientEncoding(link_of(connection)->handle())));
}

static int64_t php_pg_set_client_encoding(const Value& first, const Value* second) {
    const Call call{&first, second};
    const Str name = call.string(0);
    return PQsetClientEncoding(call.link->begin_command(), name->c_str());
}

static Value php_pg_set_error_verbosity(const Value& first, const Value* second) {
    const Call call{&first, second};
    const int64_t verbosity = to_int(call.value(0));
    if (verbosity < PQERRORS_TERSE || verbosity > PQERRORS_SQLSTATE) return false;
    return static_cast<int>(PQsetErrorVerbosity(call.link->handle(), static_cast<PGVerbosity>(verbosity)));
}

static int64_t php_pg_set_error_context_visibility(Object& connection, int64_t visibility) {
    if (visibility < PQSHOW_CONTEXT_NEVER || visibility > PQSHOW_CONTEXT_ALWAYS) {
        throw_argument_value_error(
            2, "must be one of PGSQL_SHOW_CONTEXT_NEVER, PGSQL_SHOW_CONTEXT_ERRORS or PGSQL_SHOW_CONTEXT_ALWAYS");
    }
    return PQsetErrorContextVisibility(link_of(connection)->handle(), static_cast<PGContextVisibility>(visibility));
}

static bool php_pg_trace(String& path, String& mode, Object* given, int64_t flags) {
    if (flags & ~(PQTRACE_SUPPRESS_TIMESTAMPS | PQTRACE_REGRESS_MODE))
        throw_argument_value_error(4, "must be PGSQL_TRACE_SUPPRESS_TIMESTAMPS and/or PGSQL_TRACE_REGRESS_MODE");
    if (!is_path_allowed(require_path(path))) return false;
    PgsqlLink& connection = connection_of(given);
    connection.stop_tracing();
    connection.trace_file = std::fopen(path.c_str(), mode.view().starts_with('a') ? "ae" : "we");
    if (!connection.trace_file) {
        warn_about_path(path, fmt::format("Failed to open stream: {}", std::strerror(errno)));
        return false;
    }
    std::setvbuf(connection.trace_file, nullptr, _IOLBF, 0);
    PQtrace(connection.link->handle(), connection.trace_file);
    PQsetTraceFlags(connection.link->handle(), static_cast<int>(flags));
    return true;
}

static Value php_pg_untrace(Object* connection) {
    connection_of(connection).stop_tracing();
    return true;
}

static Value php_pg_socket(Object& connection) { return make_resource<SocketStream>(link_of(connection)); }

static int64_t php_pg_socket_poll(const Value& socket, int64_t reads, int64_t writes, int64_t seconds) {
    pollfd watched{Stream::from(socket).descriptor(true),
                   static_cast<short>((reads ? POLLIN : 0) | (writes ? POLLOUT : 0)), 0};
    if (watched.fd < 0) throw_argument_type_error(1, "invalid resource socket");
    if (!watched.events) return 0;
    return poll(&watched, 1, seconds < 0 ? -1 : static_cast<int>(std::min<int64_t>(seconds, INT_MAX / 1000)) * 1000);
}

static Str php_pg_escape_string(const Value& first, const Value* second) {
    const Call call{&first, second};
    const Str text = call.string(0);
    Str escaped = call.link->escape(require_path(*text, call.position(0)));
    if (!escaped) throw_argument_value_error(call.position(0), "Escaping string failed");
    return escaped;
}

static Str php_pg_escape_bytea(const Value& first, const Value* second) {
    const Call call{&first, second};
    try {
        return call.link->escape_bytea(*call.string(0));
    } catch (const pg::Error&) {
        throw_argument_value_error(call.position(0), "Escape failure");
    }
}

static Str php_pg_unescape_bytea(String& text) { return pg::decode_bytea(text.c_str()); }

static Value php_pg_escape_literal(const Value& first, const Value* second) {
    return quote_with({&first, second}, &pg::Link::quote_literal);
}

static Value php_pg_escape_identifier(const Value& first, const Value* second) {
    return quote_with({&first, second}, &pg::Link::quote_identifier);
}

}  // namespace tusk::ext
