// The state of pgsql's classes, and the reading of its functions' arguments.
#pragma once

#include <cstdio>

#include "ext/core/row_shape.h"
#include "ext/pgsql/client/large_object.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/native_object.h"

namespace tusk::ext {

class PgsqlLink final : public NativeObject {
public:
    ~PgsqlLink() override { stop_tracing(); }
    std::string construction_error() const override {
        return "Cannot directly construct PgSql\\Connection, use pg_connect() or pg_pconnect() instead";
    }
    std::optional<int> compare(const Value&) override { return 1; }

    void stop_tracing();

    /// Null once closed.
    std::shared_ptr<pg::Link> link;
    bool is_persistent = false;
    std::FILE* trace_file = nullptr;
};

/// The bits of PGSQL_BOTH.
enum PgsqlKeys : uint8_t { kPgsqlAssoc = 1, kPgsqlNum = 2, kPgsqlBoth = 3 };

class PgsqlResult final : public NativeObject {
public:
    std::string construction_error() const override {
        return "Cannot directly construct PgSql\\Result, use a dedicated function instead";
    }
    std::optional<int> compare(const Value&) override { return 1; }

    /// `keys` are PgsqlKeys.
    Arr make_row(int row, int64_t keys);
    Arr make_rows(int64_t keys);

    /// Empty once freed.
    pg::Result result;
    std::weak_ptr<pg::Link> link;
    int next_row = 0;

private:
    std::optional<RowShape> shapes_[2];
};

class PgsqlLob final : public NativeObject {
public:
    std::string construction_error() const override {
        return "Cannot directly construct PgSql\\Lob, use pg_lo_open() instead";
    }
    std::optional<int> compare(const Value&) override { return 1; }

    /// Null once closed.
    std::unique_ptr<pg::LargeObject> object;
};

namespace pgsql {

using SharedLink = std::shared_ptr<pg::Link>;

struct OpenLinks : ExtensionState {
    /// By connection string, for `pg_connect` to give again.
    std::map<std::string, Ref<PgsqlLink>> shared;
    /// The one that was opened last.
    Ref<PgsqlLink> implied;
};

/// An open connection; null stands for the implied one.
PgsqlLink& connection_of(Object* given);
inline SharedLink link_of(Object* given) { return connection_of(given).link; }
inline SharedLink link_of(Object& given) { return link_of(&given); }

Ref<PgsqlResult> make_result(const SharedLink& link, pg::Result result);

/// The arguments of a function whose first, the connection, may be left out. Indexes count from the one after it.
class Call {
public:
    /// Null stands for an argument that was not given.
    Call(std::initializer_list<const Value*> arguments);

    bool has(size_t index) const { return first_ + index < arguments_.size(); }
    const Value& value(size_t index) const;
    Str string(size_t index) const;
    const Array& array(size_t index) const;
    uint32_t position(size_t index) const { return static_cast<uint32_t>(first_ + index + 1); }

    SharedLink link;

private:
    std::vector<const Value*> arguments_;
    size_t first_ = 0;
};

/// The result of `operation`, or false after a warning that starts with `complaint`.
template <class Operation>
auto attempt(std::string_view complaint, Operation operation) -> decltype(operation()) {
    std::string message;
    try {
        return operation();
    } catch (pg::Error& error) {
        message = std::move(error.message);
    }
    function_warning("{}: {}", complaint, message);
    return false;
}

}  // namespace pgsql
}  // namespace tusk::ext
