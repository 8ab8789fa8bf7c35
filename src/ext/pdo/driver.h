// What a database driver gives PDO. To add one, implement these and list it in `drivers()`.
//
// A driver reports a failure by throwing Failure; PDO records it and warns or throws as the error mode says.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/native_object.h"

namespace tusk::ext::pdo {

struct Failure {
    std::string sqlstate;
    /// The database's own number; nothing if the complaint is PDO's.
    std::optional<int64_t> code;
    std::string message;
};

/// The values of PDO::PARAM_*.
enum class ParameterType : uint8_t { Null, Int, String, Lob, Statement, Bool };

/// The values of PDO::ATTR_*.
enum Attribute : uint16_t {
    kTimeout = 2,
    kErrorMode = 3,
    kServerVersion = 4,
    kClientVersion = 5,
    kCase = 8,
    kCursor = 10,
    kOracleNulls = 11,
    kPersistent = 12,
    kStatementClass = 13,
    kDriverName = 16,
    kStringifyFetches = 17,
    kDefaultFetchMode = 19,
    kEmulatePrepares = 20,
    kFirstDriverAttribute = 1000,
};

/// A prepared statement and its current result.
class Query {
public:
    virtual ~Query() = default;

    /// Ends the current result, before parameters are bound or to free it.
    virtual void close_cursor() = 0;
    /// `name` starts with ":", or is null for a parameter by `position`, which counts from 0. `value` is null, an int
    /// for Int and Bool, and otherwise a string. Returns the position.
    virtual int64_t bind(const String* name, int64_t position, ParameterType type, const Value& value) = 0;
    /// Returns the number of rows that it changed.
    virtual int64_t execute() = 0;
    /// Moves to a row, as PDO::FETCH_ORI_* says. False if there is none.
    virtual bool fetch(int64_t orientation, int64_t offset) = 0;
    virtual bool next_result() { throw Failure{"IM001", {}, "driver does not support multiple rowsets"}; }

    virtual size_t column_count() const = 0;
    virtual std::string_view column_name(size_t column) const = 0;
    /// Of the current row.
    virtual Value column(size_t column) const = 0;
    /// The driver's entries of `getColumnMeta`.
    virtual Arr describe_column(size_t column) const = 0;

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
    virtual Str quote(const String& text, ParameterType type) = 0;
    virtual Str last_insert_id(const String* sequence) = 0;

    virtual void begin() = 0;
    virtual void commit() = 0;
    virtual void roll_back() = 0;
    virtual bool in_transaction() const = 0;

    /// Nothing, or false, for an attribute that it does not have.
    virtual std::optional<Value> attribute(int64_t attribute) const = 0;
    virtual bool set_attribute(int64_t attribute, const Value& value) = 0;

    virtual void trace(Tracer&) const {}
    /// A persistent connection drops the PHP values that it holds, when its last object goes.
    virtual void forget_script() {}
};

struct Credentials {
    /// What follows "driver:".
    std::string_view source;
    const String* user;
    const String* password;
    const Array& options;
};

struct Driver {
    std::string_view name;
    /// The subclass of PDO that `PDO::connect` makes.
    std::string_view class_name;
    std::unique_ptr<Connection> (*connect)(const Credentials& credentials);
};

std::span<const Driver> drivers();

/// These throw PHP's TypeError.
int64_t int_attribute(const Value& value);
bool bool_attribute(const Value& value);

}  // namespace tusk::ext::pdo
