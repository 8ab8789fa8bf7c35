// The class mysqli and its procedural forms.
#include "base/ascii.h"
#include "ext/mysqli/connecting.h"
#include "ext/mysqli/links.h"
#include "ext/mysqli/poll.h"
#include "runtime/convert.h"
#include "runtime/frame.h"
#include "runtime/symbols.h"
// The stub's header needs the native types.
#include "ext/mysqli/connection.stub.h"

namespace tusk::ext {
namespace {

using namespace mysqli;
using mysql::Link;

enum ResultMode : uint8_t { kUseResult = 1, kAsync = 8 };

MysqliObject& mysqli_of(Object& self) { return self.as<MysqliObject>(); }
const MYSQL& status_of(Object& self) { return mysqli_of(self).link()->status(); }

const mysql::Error& error_of(Object& self) {
    mysqli_of(self).require(Stage::Initialized);
    return *mysqli_of(self).error;
}

template <class Function, class... Arguments>
bool run(MysqliObject& self, Function function, Arguments... arguments) {
    return self.attempt([&](Link& link) {
        link.run(function, arguments...);
        return true;
    });
}

bool execute(MysqliObject& self, std::string_view sql) {
    return self.attempt([&](Link& link) {
        link.execute(sql);
        return true;
    });
}

/// The current result's rows, or `otherwise` if it has none.
Value result_or(bool otherwise, MysqliObject& self, bool buffers) {
    return self.link()->has_unclaimed_rows() ? make_mysqli_result(claim_rows(self, buffers), self.error) : otherwise;
}

/// A transaction's name is only a comment for the server's log.
std::string as_comment(const String* name) {
    if (!name) return "";
    std::string kept(name->view());
    if (std::erase_if(kept,
                      [](char c) { return !ascii::is_alnum(c) && c != '-' && c != '_' && c != ' ' && c != '='; })) {
        function_warning(
            R"(Transaction name has been truncated, since it can only contain the A-Z, a-z, 0-9, "\", "-", "_", )"
            R"(and "=" characters)");
    }
    return fmt::format(" /* {} */", kept);
}

/// `flags` are MYSQLI_TRANS_COR_*, of which a contradictory pair counts for nothing.
bool end_transaction(MysqliObject& self, std::string_view verb, int64_t flags, const String* name) {
    constexpr std::string_view kChain[] = {"", " AND CHAIN", " AND NO CHAIN", ""};
    constexpr std::string_view kRelease[] = {"", " RELEASE", " NO RELEASE", ""};
    return execute(self, fmt::format("{}{}{}{}", verb, as_comment(name), kChain[flags & 3], kRelease[flags >> 2 & 3]));
}

bool run_on_savepoint(MysqliObject& self, std::string_view verb, std::string_view name) {
    const Link& link = *self.link();
    if (name.empty()) throw_argument_value_error(argument(1), "must not be empty");
    std::string quoted;
    while (!name.empty()) {
        const std::string_view character = name.substr(0, link.character_size(name));
        quoted += character == "`" ? "``" : character;
        name.remove_prefix(character.size());
    }
    return execute(self, fmt::format("{} `{}`", verb, quoted));
}

/// PHP knows utf8mb3 by its old name.
Str charset_name(std::string_view name) {
    return name.starts_with("utf8mb3") ? String::concat("utf8", name.substr(7)) : String::make(name);
}

}  // namespace

std::unique_ptr<mysql::Result> claim_rows(const MysqliObject& owner, bool buffers) {
    auto rows = std::make_unique<mysql::Result>(owner.link(), owner.numbers);
    if (buffers) rows->buffer();
    return rows;
}

// Connecting

static Value mysqli_init(MysqliObject& self) {
    if (self.stage() == Stage::Closed) self.unconnected_stage = Stage::Initialized;
    return {};
}

static Value php_mysqli_init() {
    auto self = make_native<MysqliObject>(builtin_class("mysqli"));
    mysqli_init(*self);
    return self;
}

static void mysqli___construct(MysqliObject& self, String* host, String* user, String* password, String* database,
                               std::optional<int64_t> port, String* socket) {
    if (self.stage() != Stage::Closed) throw_error("Cannot call constructor twice");
    if (current_frame().argument_count == 0) {
        mysqli_init(self);
    } else {
        connect(self, {host, user, password, database, port, socket});
    }
}

static bool mysqli_connect(MysqliObject& self, String* host, String* user, String* password, String* database,
                           std::optional<int64_t> port, String* socket) {
    return connect(self, {host, user, password, database, port, socket});
}

static Value php_mysqli_connect(String* host, String* user, String* password, String* database,
                                std::optional<int64_t> port, String* socket) {
    auto self = make_native<MysqliObject>(builtin_class("mysqli"));
    return mysqli_connect(*self, host, user, password, database, port, socket) ? Value(self) : Value(false);
}

static bool mysqli_real_connect(MysqliObject& self, String* host, String* user, String* password, String* database,
                                std::optional<int64_t> port, String* socket, int64_t flags) {
    self.require(Stage::Initialized);
    return connect(self, {host, user, password, database, port, socket, flags});
}

static Value mysqli_close(MysqliObject& self) {
    self.require(Stage::Initialized);
    self.require_closable();
    self.disconnect();
    self.unconnected_stage = Stage::Closed;
    return true;
}

static bool mysqli_options(MysqliObject& self, int64_t option, const Value& value) {
    return set_option(self, option, value);
}

static Value mysqli_ssl_set(MysqliObject& self, String* key, String* certificate, String* authority, String* folder,
                            String* ciphers) {
    self.require(Stage::Initialized);
    const auto text = [](const String* given) { return std::string(given ? given->view() : ""); };
    self.settings.tls = {text(key), text(certificate), text(authority), text(folder), text(ciphers)};
    return true;
}

static bool mysqli_change_user(MysqliObject& self, String& user, String& password, String* database) {
    return self.attempt([&](Link& link) {
        link.change_user(user.c_str(), password.c_str(), database ? database->c_str() : nullptr);
        return true;
    });
}

static bool mysqli_select_db(MysqliObject& self, String& name) { return run(self, mysql_select_db, name.c_str()); }
static bool mysqli_ping(MysqliObject& self) { return run(self, mysql_ping); }

// Character sets

static bool mysqli_set_charset(MysqliObject& self, String& name) {
    return self.attempt([&](Link& link) {
        link.set_charset(name.c_str());
        return true;
    });
}

static Str mysqli_character_set_name(MysqliObject& self) { return charset_name(status_of(self).charset->csname); }

static Value mysqli_get_charset(MysqliObject& self) {
    const MARIADB_CHARSET_INFO& charset = *status_of(self).charset;
    Arr fields = Array::make(8);
    fields->set_name("charset", charset_name(charset.csname));
    fields->set_name("collation", charset_name(charset.name));
    fields->set_name("dir", String::empty());
    fields->set_name("min_length", charset.char_minlen);
    fields->set_name("max_length", charset.char_maxlen);
    fields->set_name("number", charset.nr);
    fields->set_name("state", 1);
    fields->set_name("comment",
                     Value::string(std::string_view(charset.csname).starts_with("utf8") ? "UTF-8 Unicode" : ""));
    return to_object(std::move(fields));
}

static Str mysqli_real_escape_string(MysqliObject& self, String& text) { return self.link()->escape(text); }

// Queries

static Value mysqli_query(MysqliObject& self, String& sql, int64_t mode) {
    if (sql.is_empty()) throw_argument_value_error(argument(1), "must not be empty");
    if (mode & ~(kUseResult | kAsync)) {
        throw_argument_value_error(
            argument(2),
            "must be either MYSQLI_USE_RESULT or MYSQLI_STORE_RESULT with MYSQLI_ASYNC as an optional bitmask flag");
    }
    return self.attempt([&](Link& link) -> Value {
        link.send(sql);
        if (mode & kAsync) return true;
        link.receive();
        Value result = result_or(true, self, !(mode & kUseResult));
        report_index(link, sql);
        return result;
    });
}

static Value mysqli_reap_async_query(MysqliObject& self) {
    return self.attempt([&](Link& link) -> Value {
        if (!link.awaits_reply()) {
            function_warning("Connection not opened, clear or has been closed");
            return false;
        }
        link.receive();
        return result_or(true, self, true);
    });
}

static Value mysqli_poll(Class&, Reference& readable, Reference& failed, Reference& rejected, int64_t seconds,
                         int64_t microseconds) {
    return poll_links(readable, failed, rejected, seconds, microseconds);
}

static bool mysqli_real_query(MysqliObject& self, String& sql) {
    return self.attempt([&](Link& link) {
        link.query(sql);
        return true;
    });
}

static bool mysqli_multi_query(MysqliObject& self, String& sql) {
    return self.attempt([&](Link& link) {
        link.query(sql, mysql::Batch::Yes);
        return true;
    });
}

static bool mysqli_more_results(MysqliObject& self) { return self.link()->has_more_results(); }

static bool mysqli_next_result(MysqliObject& self) {
    return self.attempt([](Link& link) { return link.next_result(); });
}

// Without rows, these two keep the error that may be the reason.
static Value mysqli_store_result(MysqliObject& self, int64_t mode) {
    if (mode != 0)
        function_deprecated("Passing the $mode parameter is deprecated since 8.4, as it has been ignored since 8.1");
    if (!self.link()->has_unclaimed_rows()) return false;
    return self.attempt([&](Link&) { return result_or(false, self, true); });
}

static Value mysqli_use_result(MysqliObject& self) {
    if (!self.link()->has_unclaimed_rows()) return false;
    return self.attempt([&](Link&) { return result_or(false, self, false); });
}

static Value mysqli_stmt_init(MysqliObject& self) { return make_mysqli_statement(self, nullptr); }
static Value mysqli_prepare(MysqliObject& self, String& sql) { return make_mysqli_statement(self, &sql); }

static Value mysqli_execute_query(MysqliObject& self, String& sql, const Array* values) {
    return self.attempt([&](Link& link) -> Value {
        mysql::Statement statement(self.link(), sql);
        statement.execute(read_parameter_list(values, statement.parameter_count(), 2));
        if (statement.result) statement.result->buffer();
        Value result = statement.result ? make_mysqli_result(std::move(statement.result), self.error) : true;
        report_index(link, sql);
        return result;
    });
}

static Value mysqli_get_warnings(MysqliObject& self) {
    if (status_of(self).warning_count == 0) return false;
    return self.attempt([&](Link&) { return fetch_mysqli_warnings(self.link()); });
}

// Transactions

static bool mysqli_autocommit(MysqliObject& self, bool enable) {
    return execute(self, enable ? "SET AUTOCOMMIT=1" : "SET AUTOCOMMIT=0");
}

static bool mysqli_begin_transaction(MysqliObject& self, int64_t flags, String* name) {
    if (flags < 0) throw_argument_value_error(argument(1), "must be one of the MYSQLI_TRANS_* constants");
    if (name && name->is_empty()) throw_argument_value_error(argument(2), "must not be empty");
    constexpr std::string_view kAccess[] = {"", " READ WRITE", " READ ONLY", " READ WRITE"};
    const std::string_view access = kAccess[flags >> 1 & 3];
    const std::string_view snapshot = flags & 1 ? " WITH CONSISTENT SNAPSHOT" : "";
    return execute(self, fmt::format("START TRANSACTION{}{}{}{}", as_comment(name), snapshot,
                                     snapshot.empty() || access.empty() ? "" : ",", access));
}

static bool mysqli_commit(MysqliObject& self, int64_t flags, String* name) {
    return end_transaction(self, "COMMIT", flags, name);
}

static bool mysqli_rollback(MysqliObject& self, int64_t flags, String* name) {
    return end_transaction(self, "ROLLBACK", flags, name);
}

static bool mysqli_savepoint(MysqliObject& self, String& name) { return run_on_savepoint(self, "SAVEPOINT", name); }

static bool mysqli_release_savepoint(MysqliObject& self, String& name) {
    return run_on_savepoint(self, "RELEASE SAVEPOINT", name);
}

// Administration

static bool mysqli_kill(MysqliObject& self, int64_t id) {
    if (id <= 0) throw_argument_value_error(argument(1), "must be greater than 0");
    return execute(self, fmt::format("KILL {}", id));
}

static bool mysqli_refresh(MysqliObject& self, int64_t flags) {
    return run(self, mysql_refresh, static_cast<unsigned>(flags));
}

static bool mysqli_dump_debug_info(MysqliObject& self) { return run(self, mysql_dump_debug_info); }

static Value mysqli_stat(MysqliObject& self) {
    return self.attempt([](Link& link) { return Value(link.statistics()); });
}

// Only debug builds of PHP trace.
static Value php_mysqli_debug(String&) { return true; }
static Value mysqli_debug(MysqliObject&, String& options) { return php_mysqli_debug(options); }

static bool php_mysqli_thread_safe() { return false; }
static bool mysqli_thread_safe(MysqliObject&) { return php_mysqli_thread_safe(); }

static Arr php_mysqli_get_links_stats() {
    const Links& links = *Links::current();
    Arr counts = Array::make(3);
    counts->set_name("total", links.in_use());
    counts->set_name("active_plinks", links.persistent_in_use());
    counts->set_name("cached_plinks", links.idle());
    return counts;
}

// Properties

static Str php_mysqli_get_client_info(Object* link) {
    if (link) function_deprecated("Passing connection object as an argument is deprecated");
    return mysql::client_info();
}

static Str mysqli_get_client_info(MysqliObject&) { return mysql::client_info(); }
static int64_t php_mysqli_get_client_version() { return find_constant("PHP_VERSION_ID")->value.as_int(); }
static int64_t php_mysqli_connect_errno() { return state<Reporting>().connect_error.code; }

static Value php_mysqli_connect_error() {
    const mysql::Error& error = state<Reporting>().connect_error;
    return error.code ? Value::string(error.message) : Value();
}

static Value php_mysqli_affected_rows(Object& self) {
    return error_of(self).code ? Value(-1) : affected_rows_value(status_of(self).affected_rows);
}

static int64_t php_mysqli_errno(Object& self) { return error_of(self).code; }
static Str php_mysqli_error(Object& self) { return String::make(error_of(self).message); }
static Arr php_mysqli_error_list(Object& self) { return error_list_of(error_of(self)); }
static Str php_mysqli_sqlstate(Object& self) { return sqlstate_of(error_of(self)); }
static int64_t php_mysqli_field_count(Object& self) { return status_of(self).field_count; }
static Str php_mysqli_get_host_info(Object& self) { return String::make(status_of(self).host_info); }
static Value php_mysqli_insert_id(Object& self) { return mysql::unsigned_value(status_of(self).insert_id); }
static int64_t php_mysqli_get_proto_info(Object& self) { return status_of(self).protocol_version; }
static int64_t php_mysqli_thread_id(Object& self) { return static_cast<int64_t>(status_of(self).thread_id); }
static int64_t php_mysqli_warning_count(Object& self) { return status_of(self).warning_count; }
static Str mysqli_get_server_info(MysqliObject& self) { return String::make(status_of(self).server_version); }

static Value php_mysqli_info(Object& self) {
    const char* info = mysqli_of(self).link()->is_open() ? status_of(self).info : nullptr;
    return info && *info ? Value::string(info) : Value();
}

static int64_t php_mysqli_get_server_version(Object& self) {
    return static_cast<int64_t>(mysql_get_server_version(mysqli_of(self).link()->handle()));
}

std::span<const Handle::Getter> MysqliObject::getters() const {
    static constexpr Getter kGetters[] = {
        {"affected_rows", Stage::Ready, getter<php_mysqli_affected_rows>},
        {"client_info", Stage::Closed, [](Object&) { return Value(mysql::client_info()); }},
        {"client_version", Stage::Closed, [](Object&) { return Value(php_mysqli_get_client_version()); }},
        {"connect_errno", Stage::Closed, [](Object&) { return Value(php_mysqli_connect_errno()); }},
        {"connect_error", Stage::Closed, [](Object&) { return php_mysqli_connect_error(); }},
        {"errno", Stage::Initialized, getter<php_mysqli_errno>},
        {"error", Stage::Initialized, getter<php_mysqli_error>},
        {"error_list", Stage::Ready, getter<php_mysqli_error_list>},
        {"field_count", Stage::Ready, getter<php_mysqli_field_count>},
        {"host_info", Stage::Ready, getter<php_mysqli_get_host_info>},
        {"info", Stage::Ready, getter<php_mysqli_info>},
        {"insert_id", Stage::Ready, getter<php_mysqli_insert_id>},
        {"server_info", Stage::Ready, [](Object& self) { return Value(mysqli_get_server_info(mysqli_of(self))); }},
        {"server_version", Stage::Ready, getter<php_mysqli_get_server_version>},
        {"sqlstate", Stage::Ready, getter<php_mysqli_sqlstate>},
        {"protocol_version", Stage::Ready, getter<php_mysqli_get_proto_info>},
        {"thread_id", Stage::Ready, getter<php_mysqli_thread_id>},
        {"warning_count", Stage::Ready, getter<php_mysqli_warning_count>},
    };
    return kGetters;
}

}  // namespace tusk::ext
