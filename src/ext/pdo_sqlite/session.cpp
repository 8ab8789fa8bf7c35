#include "ext/pdo_sqlite/session.h"

#include <fmt/core.h>

namespace tusk::ext::sqlite {
namespace {

constexpr std::string_view kPragmas[] = {
    "automatic_index",    "cache_size",         "foreign_keys", "full_column_names",  "ignore_check_constraints",
    "legacy_alter_table", "locking_mode",       "query_only",   "recursive_triggers", "reverse_unordered_selects",
    "secure_delete",      "short_column_names", "synchronous",  "temp_store",         "trusted_schema",
    "writable_schema",
};

/// The first column of all the rows, joined.
std::string read_all(sqlite3* handle, const std::string& sql) {
    const auto append = [](void* text, int, char** row, char**) {
        if (row[0]) *static_cast<std::string*>(text) += row[0];
        return 0;
    };
    std::string text;
    sqlite3_exec(handle, sql.c_str(), append, &text, nullptr);
    return text;
}

}  // namespace

std::string record_settings(sqlite3* handle) {
    // This one cannot be read.
    std::string sql = "PRAGMA case_sensitive_like = 0;";
    for (const std::string_view name : kPragmas) {
        if (const std::string value = read_all(handle, fmt::format("PRAGMA {}", name)); !value.empty())
            sql += fmt::format("PRAGMA {} = {};", name, value);
    }
    return sql;
}

bool restore_session(sqlite3* handle, const std::string& settings) {
    std::string sql = sqlite3_get_autocommit(handle) ? "" : "ROLLBACK;";
    sql += read_all(handle, "SELECT 'DETACH ' || quote(name) || ';' FROM pragma_database_list WHERE seq > 1");
    // Any change of `temp_store` drops all that is temporary.
    if (!read_all(handle, "SELECT 1 FROM pragma_database_list WHERE seq = 1").empty())
        sql += "PRAGMA temp_store = 1; PRAGMA temp_store = 2;";
    sql += settings;
    // An exclusive lock is given up at the next reading.
    sql += "PRAGMA schema_version";
    sqlite3_set_last_insert_rowid(handle, 0);
    return sqlite3_exec(handle, sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK;
}

}  // namespace tusk::ext::sqlite
