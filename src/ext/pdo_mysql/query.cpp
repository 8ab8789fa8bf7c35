#include <mariadb/mysqld_error.h>

#include "ext/pdo_mysql/connection.h"
#include "runtime/errors.h"

namespace tusk::ext::pdo {
namespace {

std::string_view type_name(enum_field_types type) {
    constexpr std::string_view kLow[] = {"DECIMAL",  "TINY",      "SHORT",    "LONG",  "FLOAT", "DOUBLE",
                                         "NULL",     "TIMESTAMP", "LONGLONG", "INT24", "DATE",  "TIME",
                                         "DATETIME", "YEAR",      "NEWDATE",  "",      "BIT"};
    constexpr std::string_view kHigh[] = {"JSON",      "NEWDECIMAL", "ENUM",       "SET",    "TINY_BLOB", "MEDIUM_BLOB",
                                          "LONG_BLOB", "BLOB",       "VAR_STRING", "STRING", "GEOMETRY"};
    if (type <= MYSQL_TYPE_BIT) return kLow[type];
    return type >= MYSQL_TYPE_JSON && type <= MYSQL_TYPE_GEOMETRY ? kHigh[type - MYSQL_TYPE_JSON] : "";
}

ColumnDescription describe(const mysql::Column& column) {
    constexpr std::pair<unsigned, std::string_view> kFlags[] = {{NOT_NULL_FLAG, "not_null"},
                                                                {PRI_KEY_FLAG, "primary_key"},
                                                                {MULTIPLE_KEY_FLAG, "multiple_key"},
                                                                {UNIQUE_KEY_FLAG, "unique_key"},
                                                                {BLOB_FLAG, "blob"}};
    Arr flags = Array::make();
    for (const auto& [bit, name] : kFlags) {
        if (column.flags & bit) flags->append(Value::string(name));
    }
    const bool is_int = column.is_integer() || column.type == MYSQL_TYPE_BIT;
    Arr entries = Array::make(7);
    if (const std::string_view name = type_name(column.type); !name.empty())
        entries->set_name("native_type", Value::string(name));
    entries->set_name("pdo_type", static_cast<int>(is_int ? ParameterType::Int : ParameterType::String));
    entries->set_name("flags", std::move(flags));
    entries->set_name("table", column.table);
    return {entries, static_cast<int64_t>(column.length), column.decimals};
}

/// What emulated and native statements share.
class MysqlQuery : public Query {
public:
    explicit MysqlQuery(std::shared_ptr<MysqlConnection> connection) : connection_(std::move(connection)) {}

    void close_cursor() final {
        connection_->translating([&] { skip_results(); });
    }
    int64_t execute(std::span<Parameter> parameters) final {
        return connection_->translating([&] {
            send(parameters);
            return take_result();
        });
    }
    std::optional<int64_t> next_result() final {
        return connection_->translating([&] {
            result() = nullptr;
            return advance() ? std::optional(take_result()) : std::nullopt;
        });
    }
    bool fetch(int64_t, int64_t) final {
        return connection_->translating([&] { return result() && result()->fetch(); });
    }

    size_t column_count() const final { return result() ? result()->columns().size() : 0; }
    std::string_view column_name(size_t index) const final {
        return qualified_names_.empty() ? result()->columns()[index].name->view() : qualified_names_[index];
    }
    Value column(size_t index) const final {
        return result() && index < result()->row().size() ? result()->row()[index] : Value();
    }
    ColumnDescription describe_column(size_t index) const final {
        return index < column_count() ? describe(result()->columns()[index]) : ColumnDescription();
    }

protected:
    // These throw mysql::Error.
    virtual void send(std::span<Parameter> parameters) = 0;
    virtual bool advance() = 0;
    virtual void skip_results() = 0;

    std::unique_ptr<mysql::Result>& result() const { return *result_; }

    std::shared_ptr<MysqlConnection> connection_;
    /// Where the subclass keeps the current result.
    std::unique_ptr<mysql::Result>* result_ = nullptr;

private:
    int64_t take_result() {
        qualified_names_.clear();
        if (result() && connection_->choices.buffers) result()->buffer();
        for (size_t i = 0; connection_->choices.names_tables && i < column_count(); ++i) {
            const mysql::Column& column = result()->columns()[i];
            qualified_names_.push_back(fmt::format("{}.{}", *column.table, *column.name));
        }
        return connection_->row_count();
    }

    /// For PDO::ATTR_FETCH_TABLE_NAMES.
    std::vector<std::string> qualified_names_;
};

class EmulatedQuery final : public MysqlQuery {
public:
    EmulatedQuery(std::shared_ptr<MysqlConnection> connection, const String& sql)
        : MysqlQuery(std::move(connection)), sql_(sql) {
        result_ = &rows_;
    }
    ~EmulatedQuery() override {
        try {
            skip_results();
        } catch (const mysql::Error&) {  // nobody is left to tell
        } catch (const Unwind&) {        // it stays pending
        }
    }

    const String* sent_sql() const override { return sent_.get(); }
    std::optional<Value> attribute(int64_t attribute) const override {
        return attribute == kEmulatePrepares ? std::optional<Value>(true) : std::nullopt;
    }

private:
    bool is_current() const { return connection_->link->turn() == turn_; }

    void send(std::span<Parameter> parameters) override {
        skip_results();
        sent_ = interpolate(*sql_, parameters, *connection_, *connection_);
        connection_->query(*Str(sent_));
        turn_ = connection_->link->turn();
        claim_rows();
    }
    bool advance() override {
        if (!is_current() || !connection_->link->next_result()) return false;
        claim_rows();
        return true;
    }
    void skip_results() override {
        rows_ = nullptr;
        if (is_current()) connection_->link->skip_results();
    }
    void claim_rows() {
        if (!connection_->link->has_unclaimed_rows()) return;
        const auto numbers = connection_->choices.stringifies ? mysql::Numbers::Strings : mysql::Numbers::Native;
        rows_ = std::make_unique<mysql::Result>(connection_->link, numbers);
    }

    Str sql_;
    Str sent_;
    std::optional<uint64_t> turn_;
    std::unique_ptr<mysql::Result> rows_;
};

class NativeQuery final : public MysqlQuery {
public:
    NativeQuery(std::shared_ptr<MysqlConnection> connection, const String& sql)
        : MysqlQuery(std::move(connection)),
          placeholders_(sql, *connection_),
          statement_(connection_->link, *placeholders_.replace([&](StringBuilder& text, size_t slot) {
              text.append('?');
              slots_.push_back(slot);
          })) {
        result_ = &statement_.result;
    }

private:
    void send(std::span<Parameter> parameters) override {
        // The server also sees question marks in `/*! ... */`.
        const size_t count = placeholders_.are_named() ? placeholders_.slot_count() : statement_.parameter_count();
        std::vector<const Value*> by_slot(count);
        for (const Parameter& parameter : parameters) {
            const std::optional<size_t> slot = parameter.name ? placeholders_.slot_of(parameter) : parameter.position;
            if (!slot || *slot >= count)
                refuse_parameter(parameter.name && placeholders_.are_named() ? "parameter was not defined" : "");
            by_slot[*slot] = &parameter.value;
        }
        std::vector<mysql::Statement::Parameter> values(statement_.parameter_count());
        if (placeholders_.are_named() && slots_.size() != values.size()) refuse_parameter("");
        for (size_t i = 0; i < values.size(); ++i) {
            const Value* value = by_slot[placeholders_.are_named() ? slots_[i] : i];
            if (!value) refuse_parameter("");
            values[i].value = *value;
        }
        statement_.execute(values);
    }
    bool advance() override { return statement_.next_result(); }
    void skip_results() override { statement_.skip_results(); }

    Placeholders placeholders_;
    /// For each question mark that the server got.
    std::vector<size_t> slots_;
    mysql::Statement statement_;
};

}  // namespace

std::unique_ptr<Query> make_mysql_query(std::shared_ptr<MysqlConnection> connection, const String& sql) {
    try {
        if (!connection->choices.emulates) return std::make_unique<NativeQuery>(connection, sql);
    } catch (const mysql::Error& error) {
        if (error.code != ER_UNSUPPORTED_PS) throw;
    }
    return std::make_unique<EmulatedQuery>(std::move(connection), sql);
}

}  // namespace tusk::ext::pdo
