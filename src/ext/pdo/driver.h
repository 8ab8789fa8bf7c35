// What a database driver gives PDO. To add one, implement these and list it in `drivers()`.
//
// A driver reports a failure by throwing Failure; PDO records it and warns or throws as the error mode says.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/native_object.h"

namespace tusk::ext {
class Stream;
}

namespace tusk::ext::pdo {

struct Failure {
    std::string sqlstate;
    /// The database's own number; nothing if the complaint is PDO's.
    std::optional<int64_t> code;
    std::string message;
};

/// The values of PDO::PARAM_*.
enum class ParameterType : uint8_t { Null, Int, String, Lob, Statement, Bool };

/// PDO::PARAM_STR_CHAR and PDO::PARAM_STR_NATL
enum TypeFlag : uint32_t { kPlainText = 1U << 29, kNationalText = 1U << 30 };

inline ParameterType without_flags(int64_t type) { return static_cast<ParameterType>(type & 0xff); }

struct Parameter {
    /// It starts with ":", or is null for a parameter by position.
    Str name;
    /// From 0. A driver may fill in that of a name.
    int64_t position;
    /// With its flags.
    int64_t type;
    /// Null or a scalar, which is a string if the type is String.
    Value value;
};

/// The values of PDO::ATTR_*.
enum Attribute : uint16_t {
    kAutocommit = 0,
    kPrefetch = 1,
    kTimeout = 2,
    kErrorMode = 3,
    kServerVersion = 4,
    kClientVersion = 5,
    kServerInfo = 6,
    kConnectionStatus = 7,
    kCase = 8,
    kCursor = 10,
    kOracleNulls = 11,
    kPersistent = 12,
    kStatementClass = 13,
    kFetchTableNames = 14,
    kDriverName = 16,
    kStringifyFetches = 17,
    kDefaultFetchMode = 19,
    kEmulatePrepares = 20,
    kDefaultTextType = 21,
    kFirstDriverAttribute = 1000,
};

/// For `getColumnMeta`.
struct ColumnDescription {
    /// The driver's own entries.
    Arr entries = Array::make();
    int64_t length = -1;
    int64_t precision = 0;
};

/// A prepared statement and its current result.
class Query {
public:
    virtual ~Query() = default;

    /// Ends the current result, before parameters are bound or to free it.
    virtual void close_cursor() = 0;
    /// The number to bind in place of the contents of a stream that is an object in the database.
    virtual std::optional<int64_t> identify(Stream&) const { return std::nullopt; }
    /// Returns the row count.
    virtual int64_t execute(std::span<Parameter> parameters) = 0;
    /// What was last sent, if parameters were written into it.
    virtual const String* sent_sql() const { return nullptr; }
    /// Moves to a row, as PDO::FETCH_ORI_* says. False if there is none.
    virtual bool fetch(int64_t orientation, int64_t offset) = 0;
    /// Returns its row count; nothing if there is none.
    virtual std::optional<int64_t> next_result() {
        throw Failure{"IM001", {}, "driver does not support multiple rowsets"};
    }

    virtual size_t column_count() const = 0;
    virtual std::string_view column_name(size_t column) const = 0;
    /// Of the current row.
    virtual Value column(size_t column) const = 0;
    /// For a column that is bound as PDO::PARAM_LOB.
    virtual Value large_column(size_t index) const { return column(index); }
    virtual ColumnDescription describe_column(size_t column) const = 0;

    /// Nothing, or false, for an attribute that it does not have.
    virtual std::optional<Value> attribute(int64_t) const { return std::nullopt; }
    virtual bool set_attribute(int64_t, const Value&) { return false; }
};

class Connection {
public:
    virtual ~Connection() = default;

    /// Null if the driver cannot honour `options`.
    virtual std::unique_ptr<Query> prepare(const String& sql, const Array& options) = 0;
    /// Returns the number of rows that it changed.
    virtual int64_t execute(const String& sql) = 0;
    /// `type` may have flags. Null if the text is malformed.
    virtual Str quote(const String& text, int64_t type) = 0;
    virtual Str last_insert_id(const String* sequence) = 0;

    virtual void begin() = 0;
    virtual void commit() = 0;
    virtual void roll_back() = 0;
    virtual bool in_transaction() const = 0;

    /// Nothing, or false, for an attribute that it does not have.
    virtual std::optional<Value> attribute(int64_t attribute) const = 0;
    virtual bool set_attribute(int64_t attribute, const Value& value) = 0;

    virtual void trace(Tracer&) const {}
    /// Drops the PHP values that it holds, when it outlives its last object.
    virtual void forget_script() {}

    // A persistent connection serves one request after another.
    /// Leaves nothing of the request that has ended, and no PHP value. If it cannot, it must no longer be alive.
    virtual void reset() = 0;
    virtual bool is_alive() = 0;

    /// How many PDO objects share it.
    size_t object_count = 0;
};

struct Credentials {
    /// What follows "driver:".
    std::string_view source;
    const String* user;
    const String* password;
    const Array& options;
    bool is_persistent;

    /// Null if it is not given.
    const Value* option(int64_t attribute) const {
        const Value* value = options.find(attribute);
        return value ? &value->deref() : nullptr;
    }
};

struct Driver {
    std::string_view name;
    /// The subclass of PDO that `PDO::connect` makes.
    std::string_view class_name;
    std::shared_ptr<Connection> (*connect)(const Credentials& credentials);
};

std::span<const Driver> drivers();

/// These throw PHP's TypeError.
int64_t int_attribute(const Value& value);
bool bool_attribute(const Value& value);

}  // namespace tusk::ext::pdo
