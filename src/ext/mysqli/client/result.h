#pragma once

#include <span>

#include "ext/mysqli/client/cells.h"
#include "ext/mysqli/client/link.h"

namespace tusk::ext::mysql {

struct Column {
    explicit Column(const MYSQL_FIELD& field);
    bool is_integer() const;

    Str name, original_name, table, original_table, database;
    uint64_t length;
    unsigned charset, flags, decimals;
    enum_field_types type;
};

/// How the numbers in the rows of a query reach PHP. Those of a prepared statement are always native.
enum class Numbers : bool { Strings, Native };

/// An int, or a string if it is too large for one.
Value unsigned_value(uint64_t number);

/// One set of rows. It reads them from the wire as they are asked for, unless it has been buffered.
class Result {
public:
    /// Takes the link's unclaimed rows.
    Result(std::shared_ptr<Link> link, Numbers numbers);
    /// The columns of a statement, which must outlive the reading; with a link, also its rows.
    Result(std::shared_ptr<Link> link, MYSQL_STMT* statement);
    Result(const Result&) = delete;
    Result& operator=(const Result&) = delete;
    /// Skips the unread rows.
    ~Result();

    /// Reads all the rows, before any has been fetched.
    void buffer();
    bool is_buffered() const { return is_buffered_; }
    /// Whether rows have yet to come from the server.
    bool is_streaming() const { return link_ != nullptr; }
    /// Those that have come so far.
    uint64_t row_count() const { return row_count_; }

    /// False at the end.
    bool fetch();
    /// Empty before the first row and after the last.
    std::span<const Value> row() const { return row_; }
    /// Of a buffered result: `index` is the next row to be fetched.
    void seek(uint64_t index);

    std::span<const Column> columns() const { return columns_; }

private:
    /// These give the values of a row to `add`, as a string_view or a Value.
    template <class Add>
    bool receive(Add add);
    template <class Add>
    bool receive_text(Link& link, Add add);
    template <class Add>
    bool receive_binary(Link& link, Add add);

    std::shared_ptr<Link> link_;
    uint64_t turn_ = 0;
    MYSQL_RES* rows_ = nullptr;
    MYSQL_STMT* statement_ = nullptr;
    Numbers numbers_ = Numbers::Native;
    /// The rows of a cursor wait at the server, and leave the wire free between fetches.
    bool holds_wire_ = true;
    bool is_buffered_ = false;
    std::vector<Column> columns_;
    Cells cells_;
    std::vector<Value> row_;
    uint64_t row_count_ = 0;
    uint64_t next_row_ = 0;
};

}  // namespace tusk::ext::mysql
