// Compiled statements that are not in use, by their text. Programs prepare the same few again and again, and compiling
// one costs more than running it.
#pragma once

#include <sqlite3.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::ext::sqlite {

class StatementCache {
public:
    /// What a statement needs to get back in. The default one is refused.
    struct Ticket {
        std::string sql;
        size_t hash = 0;
        uint64_t generation = 0;
    };

    StatementCache() = default;
    StatementCache(const StatementCache&) = delete;
    StatementCache& operator=(const StatementCache&) = delete;
    ~StatementCache() { clear(); }

    /// Null if there is none. Either way it fills in `ticket` if the text is worth keeping.
    sqlite3_stmt* take(std::string_view sql, Ticket& ticket);
    bool accepts(const Ticket& ticket) const { return ticket.generation == generation_; }
    /// `statement` must have been reset.
    void put(Ticket ticket, sqlite3_stmt* statement);

    /// Compiling a text again may now give something else. This makes no call into SQLite.
    void expire() { ++generation_; }
    void clear();

private:
    struct Entry {
        Ticket ticket;
        sqlite3_stmt* statement = nullptr;
    };

    std::vector<Entry> entries_;
    /// The hashes of recent texts. Those with values written into them seldom come twice, and are not kept.
    std::vector<size_t> seen_;
    uint64_t generation_ = 1;
};

}  // namespace tusk::ext::sqlite
