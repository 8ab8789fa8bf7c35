#include "ext/pdo_mysql/connection.h"

#include "ext/mysqli/client/farewell.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext::pdo {

MysqlConnection::MysqlConnection(std::shared_ptr<mysql::Link> opened, bool is_persistent)
    : link(std::move(opened)),
      batch_(link->settings().flags & CLIENT_MULTI_STATEMENTS ? mysql::Batch::Yes : mysql::Batch::No),
      farewell_(is_persistent ? nullptr : make_resource<mysql::Farewell>(link)) {}

Failure MysqlConnection::to_failure(const mysql::Error& error) const {
    if (error.code != CR_COMMANDS_OUT_OF_SYNC) return {error.sqlstate, error.code, error.message};
    const bool has_unread_rows = link->status().status != MYSQL_STATUS_READY;
    return {error.sqlstate, error.code,
            has_unread_rows
                ? "Cannot execute queries while other unbuffered queries are active.  Consider using "
                  "PDOStatement::fetchAll().  Alternatively, if your code is only ever going to run against mysql, you "
                  "may enable query buffering by setting the Pdo\\Mysql::ATTR_USE_BUFFERED_QUERY attribute."
                : "Cannot execute queries while there are pending result sets. Consider unsetting the previous "
                  "PDOStatement or calling PDOStatement::closeCursor()"};
}

void MysqlConnection::run(std::string_view sql) {
    translating([&] {
        query(sql);
        link->skip_results();
    });
}

std::unique_ptr<Query> MysqlConnection::prepare(const String& sql, const Array&) {
    return translating([&] { return make_mysql_query(shared_from_this(), sql); });
}

int64_t MysqlConnection::execute(const String& sql) {
    return translating([&] {
        query(sql);
        const int64_t count = row_count();
        link->skip_results();
        return count;
    });
}

Str MysqlConnection::quote(const String& text, int64_t type) {
    const bool is_national = !(type & kPlainText) && ((type & kNationalText) || choices.is_national);
    StringBuilder quoted;
    quoted.append(is_national ? "N'" : "'");
    quoted.append(*link->escape(text));
    quoted.append('\'');
    return quoted.finish();
}

Str MysqlConnection::last_insert_id(const String*) {
    return to_string(mysql::unsigned_value(link->status().insert_id));
}

void MysqlConnection::set_autocommit(bool is_on) {
    if (is_on != has_autocommit()) run(is_on ? "SET AUTOCOMMIT=1" : "SET AUTOCOMMIT=0");
}

std::optional<Value> MysqlConnection::attribute(int64_t attribute) const {
    const std::string& directory = link->local_files.directory;
    switch (attribute) {
        case kAutocommit: return has_autocommit();
        case kClientVersion: return mysql::client_info();
        case kServerVersion: return Value::string(link->is_open() ? link->status().server_version : "");
        case kConnectionStatus: return Value::string(link->is_open() ? link->status().host_info : "");
        case kServerInfo: return translating([&] { return Value(link->statistics()); });
        case kFetchTableNames: return choices.names_tables;
        case kDefaultTextType: return static_cast<int64_t>(choices.is_national ? kNationalText : kPlainText);
        case kEmulatePrepares:
        case kDirectQuery: return choices.emulates;
        case kBufferedQuery: return choices.buffers;
        case kLocalInfile: return link->local_files.allows_any;
        case kLocalInfileDirectory: return directory.empty() ? Value() : Value::string(directory);
        default: return std::nullopt;
    }
}

bool MysqlConnection::set_attribute(int64_t attribute, const Value& value) {
    switch (attribute) {
        case kAutocommit: set_autocommit(bool_attribute(value)); return true;
        case kFetchTableNames: choices.names_tables = bool_attribute(value); return true;
        case kStringifyFetches: choices.stringifies = bool_attribute(value); return true;
        case kDefaultTextType: choices.is_national = int_attribute(value) == kNationalText; return true;
        case kEmulatePrepares:
        case kDirectQuery: choices.emulates = bool_attribute(value); return true;
        case kBufferedQuery: choices.buffers = bool_attribute(value); return true;
        default: return false;
    }
}

void MysqlConnection::reset() {
    choices = {};
    const mysql::LocalFiles allowed = link->local_files;
    link->reset();
    link->local_files = allowed;
    try {
        set_autocommit(true);
    } catch (const Failure&) {
        link->close();
    }
}

size_t MysqlConnection::end_of_opaque(std::string_view sql, size_t start) const {
    const std::string_view rest = sql.substr(start);
    switch (rest[0]) {
        case '\'': return end_of_quoted(sql, start, link->has_backslash_escapes());
        case '"': {
            const bool is_name = link->status().server_status & SERVER_STATUS_ANSI_QUOTES;
            return end_of_quoted(sql, start, !is_name && link->has_backslash_escapes());
        }
        case '`': return end_of_quoted(sql, start, false);
        case '#': return end_at(sql, start, "\n");
        case '/': return rest.starts_with("/*") ? end_at(sql, start + 2, "*/") : start;
        case '-': {
            // `1--1` is a subtraction.
            const bool is_comment = rest.starts_with("--") &&
                                    (rest.size() == 2 || static_cast<uint8_t>(rest[2]) <= ' ' || rest[2] == '\x7f');
            return is_comment ? end_at(sql, start, "\n") : start;
        }
        default: return start;
    }
}

}  // namespace tusk::ext::pdo
