// What a script can change in an SQLite connection without changing the database.
#pragma once

#include <sqlite3.h>

#include <string>

namespace tusk::ext::sqlite {

/// SQL that gives the connection's pragmas their present values.
std::string record_settings(sqlite3* handle);
/// Rolls back, detaches other databases, drops temporary tables and runs `settings`. False on failure.
bool restore_session(sqlite3* handle, const std::string& settings);

}  // namespace tusk::ext::sqlite
