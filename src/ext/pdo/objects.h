// The state of PDO's classes.
#pragma once

#include "ext/core/row_shape.h"
#include "ext/pdo/driver.h"
#include "runtime/call.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace pdo {

/// The values of PDO::FETCH_*.
enum class Style : uint8_t {
    Default,
    Lazy,
    Assoc,
    Num,
    Both,
    Object,
    Bound,
    Column,
    Class,
    Into,
    Function,
    Named,
    KeyPair
};
enum FetchFlag : uint16_t { kGroup = 32, kUnique = 64, kClassType = 128, kPropsLate = 256, kSerialize = 512 };

/// How rows become PHP values.
struct FetchMode {
    /// Checks a style with its flags, which is argument `position`.
    static FetchMode from(int64_t bits, uint32_t position);
    int64_t bits() const { return static_cast<int64_t>(style) | flags; }

    Style style = Style::Both;
    int64_t flags = 0;
    std::optional<int64_t> column = std::nullopt;
    Class* cls = nullptr;
    /// The constructor's arguments, the object to fetch into, or null.
    Value detail = {};
    Callable function = {};
};

/// PDO::ATTR_STATEMENT_CLASS
struct StatementClass {
    /// Null for PDOStatement.
    Class* cls = nullptr;
    Arr arguments;
};

/// PDO::ERRMODE_*, PDO::CASE_* and PDO::NULL_*
enum class ErrorMode : uint8_t { Silent, Warning, Exception };
enum class NameCase : uint8_t { Natural, Upper, Lower };
enum NullMode : uint8_t { kEmptyIsNull = 1, kNullIsEmpty = 2 };

/// The outcome of the last operation of a connection or statement.
class Outcome {
public:
    void succeed() {
        failure_.reset();
        has_run_ = true;
    }
    /// Records it, and warns or throws as `mode` says.
    void fail(Failure failure, ErrorMode mode);
    /// The result of `operation`, or false after a Failure.
    template <class Operation>
    auto attempt(const ErrorMode& mode, Operation operation) -> decltype(operation()) {
        succeed();
        std::optional<Failure> failure;
        try {
            return operation();
        } catch (Failure& thrown) {
            failure = std::move(thrown);
        }
        fail(*std::move(failure), mode);
        return false;
    }

    Value code() const;
    Arr info() const;

private:
    std::optional<Failure> failure_;
    bool has_run_ = false;
};

/// `code` is the exception's code.
[[noreturn]] void throw_failure(const Failure& failure, std::string_view message, Value code);

}  // namespace pdo

class PdoObject final : public NativeObject {
public:
    ~PdoObject() override;
    void trace(Tracer& tracer) const override;

    pdo::Connection& connection() const;
    /// For a driver's own methods, some of which any PDO object has.
    template <class Specific>
    Specific& connection_of(std::string_view driver_name) const {
        pdo::Connection& any = connection();
        if (driver->name != driver_name) throw_error("This connection does not use the {} driver", driver_name);
        return static_cast<Specific&>(any);
    }
    template <class Operation>
    auto attempt(Operation operation) {
        connection();
        return outcome.attempt(error_mode, operation);
    }

    std::shared_ptr<pdo::Connection> link;
    const pdo::Driver* driver = nullptr;
    pdo::Outcome outcome;
    pdo::ErrorMode error_mode = pdo::ErrorMode::Exception;
    pdo::NameCase name_case = pdo::NameCase::Natural;
    int64_t null_mode = 0;
    pdo::FetchMode default_mode;
    pdo::StatementClass statement_class;
    bool stringifies = false;
    bool is_persistent = false;
};

class PdoStatement final : public NativeObject {
public:
    /// A parameter, or a column that is bound to a variable.
    struct Binding {
        /// Null if it is by position.
        Str name;
        /// From 0; -1 while unknown.
        int64_t position;
        /// With its flags.
        int64_t type;
        /// A reference if it was bound as one.
        Value value;

        pdo::ParameterType plain_type() const { return pdo::without_flags(type); }
    };
    class Bindings {
    public:
        /// Replaces the one with the same name or position.
        void set(Binding binding);

        std::vector<Binding> list;

    private:
        /// From name or position to the place in `list`.
        Arr index_;
    };

    void trace(Tracer& tracer) const override;
    Ref<Iteration> iterate(bool by_reference) override;
    std::optional<int> compare(const Value&) override { return 1; }

    pdo::Query& query() const;
    template <class Operation>
    auto attempt(Operation operation) {
        query();
        return outcome.attempt(owner->error_mode, operation);
    }

    // These throw Failure.
    void execute();
    /// Reads the names of the columns of the current result.
    void describe();
    /// The next row; nothing at the end.
    std::optional<Value> fetch(const pdo::FetchMode& how, int64_t orientation = 0, int64_t offset = 0);
    void fetch_all(const pdo::FetchMode& how, Array& rows);

    Ref<Iteration> iterate_rows();
    /// `setFetchMode`; `position` is that of `bits` among the running function's arguments.
    void set_mode(int64_t bits, std::span<const Value> arguments, uint32_t position);
    /// Of the current row, as the connection's attributes shape it.
    Value column(int64_t index, std::optional<pdo::ParameterType> type = std::nullopt) const;
    std::optional<size_t> find_column(std::string_view name) const;

    Ref<PdoObject> owner;
    std::unique_ptr<pdo::Query> prepared;
    Str sql;
    pdo::Outcome outcome;
    pdo::FetchMode mode;
    Bindings parameters;
    Bindings bound_columns;
    std::vector<Str> names;
    int64_t row_count = 0;
    bool was_executed = false;

private:
    bool advance(int64_t orientation, int64_t offset);
    Value make_row(const pdo::FetchMode& how, size_t first);
    Arr values_from(size_t first) const;
    Arr make_keyed(RowShape::Keys keys, size_t first);
    Arr make_named(size_t first) const;
    Value make_instance(const pdo::FetchMode& how, size_t first);
    void fill(Object& object, size_t first) const;

    /// Made at first use, for rows with names only or with numbers too, and from column 0 or 1.
    std::optional<RowShape> shapes_[2][2];
};

/// A PDORow, which reads the statement's current row.
Ref<Object> make_lazy_row(PdoStatement& statement);

}  // namespace tusk::ext
