#include "ext/pdo_pgsql/connection.h"

#include <algorithm>

#include "base/ascii.h"
#include "ext/pdo_pgsql/driver.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext::pdo {
namespace {

constexpr int64_t kDefaultTimeout = 30;

bool is_name_byte(char byte) { return ascii::is_alnum(byte) || byte == '_' || static_cast<uint8_t>(byte) >= 0x80; }

/// Whether the byte at `index` is within a name that starts before it.
bool continues_name(std::string_view sql, size_t index) {
    return index > 0 && (is_name_byte(sql[index - 1]) || sql[index - 1] == '$');
}

/// They nest.
size_t end_of_block_comment(std::string_view sql, size_t start) {
    size_t depth = 0;
    for (size_t next = start; next < sql.size();) {
        const std::string_view pair = sql.substr(next, 2);
        next += pair == "/*" || pair == "*/" ? 2 : 1;
        if (pair == "/*") ++depth;
        if (pair == "*/" && --depth == 0) return next;
    }
    return sql.size();
}

/// `$tag$`, or empty.
std::string_view dollar_quote_at(std::string_view sql, size_t start) {
    size_t end = start + 1;
    while (end < sql.size() && is_name_byte(sql[end])) ++end;
    if (end == sql.size() || sql[end] != '$' || ascii::is_digit(sql[start + 1]) || continues_name(sql, start))
        return {};
    return sql.substr(start, end + 1 - start);
}

std::string_view setting_of(const pg::Link& link, const char* name) {
    const char* value = PQparameterStatus(link.handle(), name);
    return value ? value : "";
}

/// A semicolon separates settings, except within quotes.
std::string as_connection_string(std::string_view source) {
    std::string text(source);
    bool is_quoted = false;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\'') is_quoted = !is_quoted;
        if (text[i] == ';' && !is_quoted) text[i] = ' ';
        if (text[i] == '\\') ++i;
    }
    return text;
}

}  // namespace

std::shared_ptr<Connection> connect_to_pgsql(const Credentials& credentials) {
    const Value* chosen = credentials.option(kTimeout);
    const Str timeout = int_to_string(chosen ? to_int(*chosen) : kDefaultTimeout);
    const pg::Link::Option defaults[] = {{"user", credentials.user ? credentials.user->c_str() : nullptr},
                                         {"password", credentials.password ? credentials.password->c_str() : nullptr},
                                         {"connect_timeout", timeout->c_str()}};
    try {
        return std::make_shared<PgsqlConnection>(
            pg::Link::open(as_connection_string(credentials.source).c_str(), defaults));
    } catch (const pg::Error& error) {
        throw PgsqlConnection::to_failure(error);
    }
}

bool PgsqlConnection::Choices::set(int64_t attribute, const Value& value) {
    switch (attribute) {
        case kEmulatePrepares: emulates = bool_attribute(value); return true;
        case kDisablePrepares: names_statements = !bool_attribute(value); return true;
        case kPrefetch: buffers = bool_attribute(value); return true;
        default: return false;
    }
}

void PgsqlConnection::run(const char* sql) {
    translating([&] { return link->execute(sql); });
    in_transaction();
}

std::unique_ptr<Query> PgsqlConnection::prepare(const String& sql, const Array& options) {
    Choices choices = choices_;
    for (const int attribute : {int{kEmulatePrepares}, int{kDisablePrepares}, int{kPrefetch}}) {
        if (const Value* value = options.find(attribute)) choices.set(attribute, to_int(*value));
    }
    const Value* cursor = options.find(int{kCursor});
    return make_pgsql_query(shared_from_this(), sql, choices, cursor && to_int(*cursor) == 1);
}

int64_t PgsqlConnection::execute(const String& sql) {
    return translating([&] {
        const pg::Result result = link->execute(pg::whole_text(sql));
        return result.status() == PGRES_COMMAND_OK ? result.affected_rows() : 0;
    });
}

Str PgsqlConnection::quote(const String& text, int64_t type) {
    try {
        const Str escaped = without_flags(type) == ParameterType::Lob ? link->escape_bytea(text) : link->escape(text);
        return escaped ? String::make(fmt::format("'{}'", *escaped)) : nullptr;
    } catch (const pg::Error& error) {
        throw to_failure(error);
    }
}

Str PgsqlConnection::last_insert_id(const String* sequence) {
    return translating([&] {
        const std::string sql =
            sequence ? fmt::format("SELECT CURRVAL({})", *link->quote_literal(*sequence)) : "SELECT LASTVAL()";
        return to_string(link->execute(sql.c_str()).value(0, 0));
    });
}

bool PgsqlConnection::in_transaction() const {
    const PGTransactionStatusType status = PQtransactionStatus(link->handle());
    if (status != PQTRANS_ACTIVE && status != PQTRANS_UNKNOWN) was_in_transaction_ = status != PQTRANS_IDLE;
    return was_in_transaction_;
}

std::optional<Value> PgsqlConnection::attribute(int64_t attribute) const {
    switch (attribute) {
        case kClientVersion: return Value::string(pg::client_version());
        case kServerVersion: return Value::string(setting_of(*link, "server_version"));
        case kConnectionStatus:
            return Value::string(PQstatus(link->handle()) == CONNECTION_OK ? "Connection OK; waiting to send."
                                                                           : "Bad connection.");
        case kServerInfo:
            return Value::string(fmt::format(
                "PID: {}; Client Encoding: {}; Is Superuser: {}; Session Authorization: {}; Date Style: {}",
                PQbackendPID(link->handle()), setting_of(*link, "client_encoding"), setting_of(*link, "is_superuser"),
                setting_of(*link, "session_authorization"), setting_of(*link, "DateStyle")));
        case kEmulatePrepares: return choices_.emulates;
        case kDisablePrepares: return !choices_.names_statements;
        default: return std::nullopt;
    }
}

void PgsqlConnection::reset() {
    forget_script();
    choices_ = {};
    was_in_transaction_ = false;
    link->reset();
}

void PgsqlConnection::set_notice_callback(const Callable& callback) {
    link->keeps_notices = static_cast<bool>(callback);
    on_notice_ = callback;
}

void PgsqlConnection::deliver_notices() {
    for (const std::string& notice : std::exchange(link->notices, {})) {
        if (const Callable callback = on_notice_) callback(Value::string(notice));
    }
}

size_t PgsqlConnection::character_size(std::string_view text) const {
    const auto size = static_cast<size_t>(PQmblenBounded(text.data(), PQclientEncoding(link->handle())));
    return std::clamp<size_t>(size, 1, text.size());
}

size_t PgsqlConnection::end_of_opaque(std::string_view sql, size_t start) const {
    const std::string_view rest = sql.substr(start);
    switch (rest[0]) {
        case '\'': {
            const bool has_prefix =
                start > 0 && ascii::to_lower(sql[start - 1]) == 'e' && !continues_name(sql, start - 1);
            return end_of_quoted(sql, start, has_prefix || setting_of(*link, "standard_conforming_strings") == "off");
        }
        case '"': return end_of_quoted(sql, start, false);
        case '-': return rest.starts_with("--") ? std::min(sql.find_first_of("\r\n", start), sql.size()) : start;
        case '/': return rest.starts_with("/*") ? end_of_block_comment(sql, start) : start;
        case '$': {
            const std::string_view quote = dollar_quote_at(sql, start);
            return quote.empty() ? start : end_at(sql, start + quote.size(), quote);
        }
        default: return start;
    }
}

}  // namespace tusk::ext::pdo
