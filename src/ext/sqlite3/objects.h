// The state of the sqlite3 extension's classes.
#pragma once

#include "ext/core/row_shape.h"
#include "ext/sqlite3/database.h"

namespace tusk::ext {

[[noreturn]] void throw_sqlite3_closed(std::string_view class_name);

class Sqlite3Object final : public NativeObject {
public:
    void trace(Tracer& tracer) const override { database.trace(tracer); }

    sqlite::Database& require_open() {
        if (!database.handle()) throw_sqlite3_closed("SQLite3");
        return database;
    }
    /// Reports SQLite's latest error after `prefix`. Always false.
    bool fail(std::string_view prefix) const;

    sqlite::Database database{sqlite::Client::Sqlite3};
    bool was_opened = false;
};

class Sqlite3Statement final : public NativeObject {
public:
    struct Parameter {
        int64_t position;
        int64_t type;
        /// A reference if it was bound as one.
        Value value;
    };

    void trace(Tracer& tracer) const override {
        tracer(connection);
        for (const Parameter& parameter : parameters) tracer(parameter.value);
    }

    /// False after a report.
    bool prepare(Sqlite3Object& owner, const String& sql);
    sqlite::Statement& require_open() {
        if (!statement.is_open()) throw_sqlite3_closed("SQLite3");
        return statement;
    }
    /// A SQLite3Result, or false after a report.
    Value execute(bool is_private);

    Ref<Sqlite3Object> connection;
    sqlite::Statement statement;
    std::vector<Parameter> parameters;
};

class Sqlite3Result final : public NativeObject {
public:
    void trace(Tracer& tracer) const override { tracer(source); }
    /// A result that is dropped half read gives up its lock.
    bool needs_finalizing() const override { return source && !owns_source; }
    void finalize() override { source->statement.reset(); }

    sqlite::Statement& require_open() const {
        if (!source || !source->statement.is_open()) throw_sqlite3_closed("SQLite3Result");
        return source->statement;
    }

    Ref<Sqlite3Statement> source;
    /// Whether the statement was made for this result alone.
    bool owns_source = false;
    /// The outcome of the step that `execute` took, until the first fetch.
    std::optional<int> first_step;
    /// For SQLITE3_ASSOC and SQLITE3_BOTH.
    std::optional<RowShape> shapes[2];
};

}  // namespace tusk::ext
