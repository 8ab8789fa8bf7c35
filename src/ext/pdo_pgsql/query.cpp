#include <cmath>

#include "ext/pdo_pgsql/connection.h"
#include "ext/standard/streams/memory_stream.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext::pdo {
namespace {

/// The types that are not fetched as strings.
enum TypeOid : uint16_t {
    kBool = 16,
    kBytea = 17,
    kInt8 = 20,
    kInt2 = 21,
    kInt4 = 23,
    kOid = 26,
    kFloat4 = 700,
    kFloat8
};

ParameterType parameter_type_of(Oid type) {
    if (type == kBool) return ParameterType::Bool;
    if (type == kInt2 || type == kInt4 || type == kInt8) return ParameterType::Int;
    return type == kBytea || type == kOid ? ParameterType::Lob : ParameterType::String;
}

double read_float(std::string_view text) {
    if (text == "NaN") return NAN;
    if (text.ends_with("Infinity")) return text[0] == '-' ? -INFINITY : INFINITY;
    return parse_double_prefix(text);
}

class ByteaStream final : public MemoryStream {
public:
    explicit ByteaStream(Str bytes) : MemoryStream("rb") { contents_ = std::move(bytes); }
};

Value decode(std::string_view text, Oid type) {
    switch (type) {
        case kBool: return text == "t";
        case kInt2:
        case kInt4:
        case kInt8:
        case kOid: {
            int64_t number = 0;
            return parse_canonical_int(text, number) ? number : parse_number(text).int_value;
        }
        case kFloat4:
        case kFloat8: return read_float(text);
        case kBytea: return make_resource<ByteaStream>(pg::decode_bytea(text.data()));
        default: return Value::string(text);
    }
}

/// What is common to all the ways of running a statement: a result, and a row in it.
class PgsqlQuery : public Query {
public:
    PgsqlQuery(std::shared_ptr<PgsqlConnection> connection, const String& sql)
        : connection_(std::move(connection)), link_(*connection_->link), sql_(sql) {}

    std::optional<int64_t> identify(Stream& stream) const final { return large_object_of(stream); }
    const String* sent_sql() const final { return interpolated_.get(); }

    size_t column_count() const final { return static_cast<size_t>(result_.column_count()); }
    std::string_view column_name(size_t index) const final { return PQfname(result_.get(), static_cast<int>(index)); }

    Value column(size_t index) const final {
        const std::string_view text = cell(index);
        return text.data() ? decode(text, types_[index]) : Value();
    }
    Value large_column(size_t index) const final {
        Value value = column(index);
        if (!value.is_int() || types_[index] != kOid) return value;
        return connection_->translating(
            [&] { return open_large_object(connection_->link, static_cast<Oid>(value.as_int()), "r+"); });
    }

    ColumnDescription describe_column(size_t index) const final {
        if (index >= types_.size()) return {};
        const auto number = static_cast<int>(index);
        const Oid type = types_[index];
        const Oid table = PQftable(result_.get(), number);
        const ColumnDescription description{Array::make(8), PQfsize(result_.get(), number),
                                            PQfmod(result_.get(), number)};
        Array& entries = *description.entries;
        entries.set_name("pgsql:oid", type);
        entries.set_name("pgsql:table_oid", table);
        // A query would drop the rows that are still to come, and fail in an aborted transaction.
        const PGTransactionStatusType status = PQtransactionStatus(link_.handle());
        connection_->translating([&] {
            if (status != PQTRANS_IDLE && status != PQTRANS_INTRANS) return false;
            if (Str name = link_.table_name(table)) entries.set_name("table", std::move(name));
            if (Str name = link_.type_name(type)) entries.set_name("native_type", std::move(name));
            return true;
        });
        entries.set_name("pdo_type", static_cast<int>(parameter_type_of(type)));
        return description;
    }

    std::optional<Value> attribute(int64_t attribute) const final {
        if (attribute == kResultMemorySize) return result_ ? Value(PQresultMemorySize(result_.get())) : Value();
        return attribute == kEmulatePrepares ? std::optional<Value>(emulates()) : std::nullopt;
    }

protected:
    virtual bool emulates() const = 0;

    /// Before its first row.
    void take(pg::Result result) {
        result_ = std::move(result);
        row_ = -1;
        row_count_ = result_.row_count();
        types_.resize(static_cast<size_t>(result_.column_count()));
        for (size_t i = 0; i < types_.size(); ++i) types_[i] = PQftype(result_.get(), static_cast<int>(i));
    }
    bool next_row() {
        if (row_ < row_count_) ++row_;
        return row_ < row_count_;
    }
    const String& interpolate_into_sql(std::span<const Parameter> parameters) {
        interpolated_ = interpolate(*sql_, parameters, *connection_, *connection_);
        return *interpolated_;
    }

    std::shared_ptr<PgsqlConnection> connection_;
    pg::Link& link_;
    pg::Result result_;

private:
    std::string_view cell(size_t index) const {
        const bool exists = row_ >= 0 && row_ < row_count_ && index < types_.size();
        return exists ? result_.text(row_, static_cast<int>(index)) : std::string_view();
    }

    Str sql_;
    Str interpolated_;
    std::vector<Oid> types_;
    int row_ = -1;
    int row_count_ = 0;
};

/// Its rows come all at once, or one at a time.
class ForwardQuery final : public PgsqlQuery {
public:
    ForwardQuery(std::shared_ptr<PgsqlConnection> connection, const String& sql, PgsqlConnection::Choices choices)
        : PgsqlQuery(std::move(connection), sql), choices_(choices) {
        if (choices.emulates) return;
        numbered_ = placeholders_.emplace(sql, *connection_).replace([](StringBuilder& text, size_t slot) {
            text.append('$');
            text.append_int(static_cast<int64_t>(slot) + 1);
        });
    }
    ~ForwardQuery() override {
        close_cursor();
        if (!name_.empty()) link_.retire("DEALLOCATE " + name_);
    }

    void close_cursor() override {
        if (std::exchange(streaming_turn_, std::nullopt) == link_.turn()) link_.skip_results();
    }

    int64_t execute(std::span<Parameter> parameters) override {
        return connection_->translating([&] {
            close_cursor();
            take({});
            connection_->in_transaction();
            if (!send(parameters)) link_.fail();
            if (!choices_.buffers) PQsetSingleRowMode(link_.handle());
            receive();
            return result_.status() == PGRES_COMMAND_OK ? result_.affected_rows() : result_.row_count();
        });
    }

    bool fetch(int64_t, int64_t) override {
        if (next_row()) return true;
        if (!streaming_turn_) return false;
        return connection_->translating([&] {
            if (std::exchange(streaming_turn_, std::nullopt) != link_.turn())
                throw pg::Error{"the rest of this unbuffered result was dropped by another command", "24000"};
            receive();
            return next_row();
        });
    }

private:
    bool emulates() const override { return choices_.emulates; }

    pg::Arguments make_arguments(std::span<Parameter> parameters) const {
        // SQL that has `$1` and the like of its own has no slots.
        const size_t limit = placeholders_->slot_count() ? placeholders_->slot_count() : UINT16_MAX;
        size_t count = 0;
        for (Parameter& parameter : parameters) {
            const std::optional<size_t> slot = parameter.name ? placeholders_->slot_of(parameter) : parameter.position;
            if (!slot || *slot >= limit)
                refuse_parameter(parameter.name ? parameter.name->view() : "parameter was not defined");
            parameter.position = static_cast<int64_t>(*slot);
            count = std::max(count, *slot + 1);
        }
        if (parameters.size() < count) refuse_parameter("number of bound variables does not match number of tokens");
        pg::Arguments arguments(count);
        for (const auto& [name, position, bits, value] : parameters) {
            const auto index = static_cast<size_t>(position);
            const ParameterType type = without_flags(bits);
            if (value.is_null()) continue;
            if (type == ParameterType::Lob) {
                arguments.set_binary(index, to_string(value));
            } else {
                arguments.set_text(
                    index, value.is_bool() ? Str(String::character(value.is_true() ? 't' : 'f')) : to_string(value));
            }
        }
        return arguments;
    }

    bool send(std::span<Parameter> parameters) {
        if (choices_.emulates) {
            const char* sql = pg::whole_text(interpolate_into_sql(parameters));
            return PQsendQuery(link_.begin_command(), sql);
        }
        const pg::Arguments arguments = make_arguments(parameters);
        const char* sql = pg::whole_text(*numbered_);
        // Most statements run once, and naming one costs two more round trips.
        if (!choices_.names_statements || !std::exchange(has_run_, true)) {
            return PQsendQueryParams(link_.begin_command(), sql, arguments.count(), nullptr, arguments.values(),
                                     arguments.sizes(), arguments.formats(), 0);
        }
        if (name_.empty()) {
            std::string name = link_.make_name("pdo_stmt");
            link_.check(PQprepare(link_.begin_command(), name.c_str(), sql, 0, nullptr));
            name_ = std::move(name);
        }
        return PQsendQueryPrepared(link_.begin_command(), name_.c_str(), arguments.count(), arguments.values(),
                                   arguments.sizes(), arguments.formats(), 0);
    }

    /// Takes the next row or else, as `PQexec` does, the last result.
    void receive() {
        pg::Result last;
        while (pg::Result next{PQgetResult(link_.handle())}) {
            last = std::move(next);
            const ExecStatusType status = last.status();
            if (status == PGRES_SINGLE_TUPLE) streaming_turn_ = link_.turn();
            const bool is_copy = status == PGRES_COPY_IN || status == PGRES_COPY_OUT || status == PGRES_COPY_BOTH;
            if (streaming_turn_ || is_copy || PQstatus(link_.handle()) == CONNECTION_BAD) break;
        }
        take(link_.check(std::move(last)));
    }

    PgsqlConnection::Choices choices_;
    std::optional<Placeholders> placeholders_;
    Str numbered_;
    /// Empty until the server has prepared it.
    std::string name_;
    bool has_run_ = false;
    /// While rows are still to come.
    std::optional<uint64_t> streaming_turn_;
};

/// PDO::CURSOR_SCROLL: its rows stay in a cursor at the server.
class ScrollingQuery final : public PgsqlQuery {
public:
    using PgsqlQuery::PgsqlQuery;
    ~ScrollingQuery() override { close_cursor(); }

    void close_cursor() override {
        if (!name_.empty()) link_.retire("CLOSE " + std::exchange(name_, {}));
    }

    int64_t execute(std::span<Parameter> parameters) override {
        return connection_->translating([&] {
            const char* sql = pg::whole_text(interpolate_into_sql(parameters));
            std::string name = link_.make_name("pdo_crsr");
            link_.execute(fmt::format("DECLARE {} SCROLL CURSOR WITH HOLD FOR {}", name, sql).c_str());
            close_cursor();
            name_ = std::move(name);
            move("FORWARD 0");
            return int64_t{0};
        });
    }

    bool fetch(int64_t orientation, int64_t offset) override {
        constexpr std::string_view kDirections[] = {"NEXT", "BACKWARD", "FIRST", "LAST", "ABSOLUTE", "RELATIVE"};
        constexpr size_t kFirstWithOffset = 4;
        const auto index = static_cast<size_t>(orientation);
        if (name_.empty() || index >= std::size(kDirections)) return false;
        return connection_->translating([&] {
            move(fmt::format("{} {}", kDirections[index], index >= kFirstWithOffset ? std::to_string(offset) : ""));
            return next_row();
        });
    }

private:
    bool emulates() const override { return true; }
    void move(std::string_view direction) {
        take(link_.execute(fmt::format("FETCH {} FROM {}", direction, name_).c_str()));
    }

    std::string name_;
};

}  // namespace

std::unique_ptr<Query> make_pgsql_query(std::shared_ptr<PgsqlConnection> connection, const String& sql,
                                        PgsqlConnection::Choices choices, bool scrolls) {
    if (scrolls) return std::make_unique<ScrollingQuery>(std::move(connection), sql);
    return std::make_unique<ForwardQuery>(std::move(connection), sql, choices);
}

}  // namespace tusk::ext::pdo
