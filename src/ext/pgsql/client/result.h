#pragma once

#include <postgresql/libpq-fe.h>

#include <memory>
#include <vector>

#include "runtime/value.h"

namespace tusk::ext::pg {

/// What libpq has allocated for its caller.
template <class T>
struct Free {
    void operator()(T* block) const { PQfreemem(block); }
};
template <class T>
using Owned = std::unique_ptr<T, Free<T>>;

/// A result of libpq, or none. It counts against `memory_limit`, though only once it has arrived whole.
class Result {
public:
    Result() = default;
    explicit Result(PGresult* result);

    explicit operator bool() const { return result_ != nullptr; }
    PGresult* get() const { return result_.get(); }
    ExecStatusType status() const { return PQresultStatus(get()); }
    bool has_failed() const { return status() == PGRES_FATAL_ERROR || status() == PGRES_BAD_RESPONSE; }
    int row_count() const { return PQntuples(get()); }
    int column_count() const { return PQnfields(get()); }
    int64_t affected_rows() const;
    std::vector<Str> column_names() const;

    /// Null data stands for NULL.
    std::string_view text(int row, int column) const {
        const char* data = PQgetvalue(get(), row, column);
        if (!data || (!*data && PQgetisnull(get(), row, column))) return {};
        return {data, static_cast<size_t>(PQgetlength(get(), row, column))};
    }
    /// A string or null.
    Value value(int row, int column) const {
        const std::string_view bytes = text(row, column);
        return bytes.data() ? Value::string(bytes) : Value();
    }

private:
    struct Release {
        void operator()(PGresult* result) const;
        size_t charge;
    };

    std::unique_ptr<PGresult, Release> result_{nullptr, Release{0}};
};

/// Which entries the array for a notification has.
struct NotificationKeys {
    bool numbers, names, empty_payload;
};
Arr describe(const PGnotify& notification, NotificationKeys keys);

/// The bytes of a `bytea` that the server has printed.
Str decode_bytea(const char* text);

}  // namespace tusk::ext::pg
