#include "ext/sqlite3/statement_cache.h"

#include <utility>

namespace tusk::ext::sqlite {
namespace {

constexpr size_t kEntries = 256;
constexpr size_t kSeenTexts = 1024;
constexpr size_t kLongestText = 4096;

}  // namespace

sqlite3_stmt* StatementCache::take(std::string_view sql, Ticket& ticket) {
    if (sql.size() > kLongestText) return nullptr;
    const size_t hash = std::hash<std::string_view>()(sql);
    if (Entry* entry = entries_.empty() ? nullptr : &entries_[hash % kEntries];
        entry && entry->statement && accepts(entry->ticket) && entry->ticket.sql == sql) {
        ticket = std::move(entry->ticket);
        return std::exchange(entry->statement, nullptr);
    }
    seen_.resize(kSeenTexts);
    if (std::exchange(seen_[hash % kSeenTexts], hash) == hash) ticket = {std::string(sql), hash, generation_};
    return nullptr;
}

void StatementCache::put(Ticket ticket, sqlite3_stmt* statement) {
    sqlite3_clear_bindings(statement);
    entries_.resize(kEntries);
    Entry& entry = entries_[ticket.hash % kEntries];
    entry.ticket = std::move(ticket);
    sqlite3_finalize(std::exchange(entry.statement, statement));
}

void StatementCache::clear() {
    expire();
    for (const Entry& entry : std::exchange(entries_, {})) sqlite3_finalize(entry.statement);
}

}  // namespace tusk::ext::sqlite
