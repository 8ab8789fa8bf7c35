// The functions that write SQL for a table: pg_insert and its siblings.
#include "base/ascii.h"
#include "ext/pgsql/objects.h"
#include "ext/pgsql/tables.stub.h"
#include "ext/standard/streams/stream.h"
#include "runtime/convert.h"

namespace tusk::ext {
namespace {

using namespace pgsql;

/// PGSQL_CONV_* and PGSQL_DML_*
enum Flag : uint16_t {
    kIgnoreDefault = 2,
    kForceNull = 4,
    kIgnoreNotNull = 8,
    kNoConversion = 256,
    kExecute = 512,
    kAsync = 1024,
    kString = 2048,
    kEscape = 4096,
};

bool is_any_of(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(), [&](auto word) { return ascii::equal_ignoring_case(text, word); });
}

/// A part of a table's name, which may be in quotes already.
Str unquoted(std::string_view name) {
    if (name.size() < 2 || !name.starts_with('"') || !name.ends_with('"')) return String::make(name);
    std::string plain;
    for (size_t i = 1; i + 1 < name.size(); i += name[i] == '"' ? 2 : 1) plain += name[i];
    return String::make(plain);
}

std::string quoted_table(const pg::Link& link, std::string_view name) {
    if (name.empty()) throw_argument_value_error(2, "must not be empty");
    const size_t dot = name.find('.');
    const Str last = link.quote_identifier(*unquoted(name.substr(dot + 1)));
    if (dot == std::string_view::npos) return std::string(last->view());
    return fmt::format("{}.{}", *link.quote_identifier(*unquoted(name.substr(0, dot))), *last);
}

/// Null, after a warning, if there is no such table.
Arr describe_table(pg::Link& link, const String& name, bool is_extended) {
    const std::string sql =
        fmt::format(R"(SELECT attname, attnum AS num, typname AS type, attlen AS len, attnotnull AS "not null", )"
                    R"(atthasdef AS "has default", attndims AS "array dims", typtype = 'e' AS "is enum", )"
                    R"(typtype = 'b' AS "is base", typtype = 'c' AS "is composite", typtype = 'p' AS "is pseudo", )"
                    "coalesce(col_description(attrelid, attnum), '') AS description "
                    "FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_type t ON t.oid = atttypid "
                    "WHERE attrelid = to_regclass({}) AND attnum > 0 ORDER BY attnum",
                    *link.quote_literal(*String::make(quoted_table(link, name))));
    constexpr std::string_view kKinds = "sisibbibbbbs";
    constexpr int kPlainCount = 8;
    const pg::Result found = link.execute(sql.c_str());
    if (found.row_count() == 0) {
        function_warning("Table '{}' doesn't exists", name);
        return nullptr;
    }
    Arr columns = Array::make();
    for (int row = 0; row < found.row_count(); ++row) {
        Arr entries = Array::make();
        for (int i = 1; i < (is_extended ? found.column_count() : kPlainCount); ++i) {
            const Value text = found.value(row, i);
            const char kind = kKinds[static_cast<size_t>(i)];
            entries->set_name(PQfname(found.get(), i), kind == 'i'
                                                           ? Value(to_int(text))
                                                           : (kind == 'b' ? Value(found.text(row, i) == "t") : text));
        }
        columns->set(Key::of(found.value(row, 0).as_string()), std::move(entries));
    }
    return columns;
}

Value quoted_text(const pg::Link& link, const String& text) {
    const Str escaped = link.escape(text);
    if (!escaped) link.fail();
    return Value::string(fmt::format("'{}'", *escaped));
}

/// SQL for a scalar in a column of this type: text, or a number. Null for NULL, and nothing if it does not fit.
std::optional<Value> as_literal(const pg::Link& link, const Value& value, std::string_view type, int64_t flags) {
    const Str text = to_string(value);
    const bool is_text = is_any_of(type, {"text", "varchar", "bpchar", "char", "name", "json", "jsonb"});
    if (value.is_string() && text->is_empty() && (!is_text || (flags & kForceNull))) return Value();
    if (type == "bool") {
        if (!value.is_string()) return Value::string(to_bool(value) ? "'t'" : "'f'");
        if (is_any_of(*text, {"1", "t", "y", "true", "yes"})) return Value::string("'t'");
        return is_any_of(*text, {"0", "f", "n", "false", "no"}) ? std::optional(Value::string("'f'")) : std::nullopt;
    }
    if (value.is_bool()) return std::nullopt;
    const bool is_int = is_any_of(type, {"int2", "int4", "int8", "oid"});
    if (is_int || is_any_of(type, {"numeric", "float4", "float8", "money"})) {
        if (value.is_number()) return is_int ? Value(to_int(value)) : value;
        const ParsedNumber number = parse_number(*text);
        const bool fits = is_int ? number.kind == ParsedNumber::Kind::Int : number.kind != ParsedNumber::Kind::None;
        return fits && !number.trailing_data ? std::optional(value) : std::nullopt;
    }
    if (type == "bytea") return Value::string(fmt::format("'{}'", *link.escape_bytea(*text)));
    if (type.starts_with("timestamp") && is_any_of(*text, {"now()"})) return Value::string("NOW()");
    return quoted_text(link, *text);
}

const String& column_name(Key key) {
    if (key.is_int()) throw_value_error("Array of values must be an associative array with string keys");
    return key.as_string();
}

const Value& require_scalar(const Value& element) {
    const Value& value = element.deref();
    if (!value.is_scalar() && !value.is_null())
        throw_type_error("Values must be of type string|int|float|bool|null, {} given", value_name(value));
    return value;
}

/// From quoted names to literals. Null after a complaint.
Arr convert(const pg::Link& link, const Array& columns, const Array& values, int64_t flags) {
    Arr converted = Array::make();
    for (const auto [key, element] : values) {
        const String& name = column_name(key);
        const Value* found = columns.find(key);
        if (!found) {
            function_notice("Invalid field name ({}) in values", name);
            return nullptr;
        }
        const Array& column = found->as_array();
        const String& type = column.find_name("type")->as_string();
        const Value value = require_scalar(element);
        std::optional<Value> literal = value.is_null() ? value : as_literal(link, value, type, flags);
        if (!literal)
            throw_type_error(R"({}(): Field "{}" must be of type {}, {} given)", running_function_name(), name, type,
                             value_name(value));
        if (literal->is_null() && column.find_name("not null")->is_true() && !(flags & kIgnoreNotNull)) {
            // The column gets its default.
            if (column.find_name("has default")->is_true()) continue;
            throw_type_error(R"({}(): Field "{}" must be of type {}, null given)", running_function_name(), name, type);
        }
        converted->set(Key::name(*link.quote_identifier(name)), literal->is_null() ? Value::string("NULL") : *literal);
    }
    return converted;
}

/// Writes one statement for a table. Its methods throw pg::Error.
class Writer {
public:
    Writer(Object& connection, const String& table, int64_t flags, uint32_t flags_position)
        : link_(link_of(connection)), name_(table), flags_(flags) {
        if (flags & ~(kForceNull | kNoConversion | kEscape | kExecute | kAsync | kString)) {
            throw_argument_value_error(flags_position,
                                       "must be a valid bit mask of PGSQL_CONV_FORCE_NULL, PGSQL_DML_NO_CONV, "
                                       "PGSQL_DML_ESCAPE, PGSQL_DML_EXEC, PGSQL_DML_ASYNC, and PGSQL_DML_STRING");
        }
    }

    std::string table() const { return quoted_table(*link_, name_); }

    /// From names to literals, as the flags ask. Null after a complaint.
    Arr terms(const Array& values, int64_t more_flags = 0) {
        if (!(flags_ & (kNoConversion | kEscape)) && !values.is_empty()) {
            if (!columns_) columns_ = describe_table(*link_, name_, false);
            return columns_ ? convert(*link_, *columns_, values, flags_ | more_flags) : nullptr;
        }
        Arr terms = Array::make();
        const bool escapes = flags_ & kEscape;
        for (const auto [key, element] : values) {
            Value value = require_scalar(element);
            if (value.is_bool())
                throw_type_error("Value must be of type string|int|float|null, {} given", value_name(value));
            if (value.is_string() && escapes) value = quoted_text(*link_, value.as_string());
            const Str name = escapes ? link_->quote_identifier(column_name(key)) : Str(column_name(key));
            terms->set(Key::name(*name), value.is_null() ? Value::string("NULL") : value);
        }
        return terms;
    }

    /// Nothing if there are none, or after a complaint.
    std::optional<std::string> where(const Array& conditions) {
        // Leaving out a condition would change more rows.
        const Arr all = terms(conditions, kIgnoreNotNull);
        if (!all || all->is_empty()) return std::nullopt;
        return " WHERE " + join(*all, " AND ", [](std::string_view name, std::string_view literal) {
                   return literal == "NULL" ? fmt::format("{} IS NULL", name) : fmt::format("{}={}", name, literal);
               });
    }

    template <class Format>
    static std::string join(const Array& terms, std::string_view separator, Format format) {
        std::string text;
        for (const auto [name, literal] : terms) {
            if (!text.empty()) text += separator;
            text += format(name.as_string().view(), literal.is_float()
                                                        ? format_double(literal.as_float(), kShortestPrecision).view()
                                                        : to_string(literal)->view());
        }
        return text;
    }

    /// Runs or sends it, as the flags ask. The SQL if they ask for that, and else the result or true.
    Value finish(const std::string& text) const {
        const Str sql = String::make(text);
        Value outcome = true;
        if (flags_ & kAsync) {
            if (!PQsendQuery(link_->begin_command(), pg::whole_text(*sql))) link_->fail();
        } else if (flags_ & kExecute) {
            outcome = make_result(link_, link_->execute(pg::whole_text(*sql)));
        }
        return flags_ & kString ? Value(sql) : outcome;
    }

private:
    SharedLink link_;
    const String& name_;
    int64_t flags_;
    Arr columns_;
};

Value without_result(Value outcome) { return outcome.is_object() ? Value(true) : outcome; }

}  // namespace

static Value php_pg_meta_data(Object& connection, String& table, bool is_extended) {
    return attempt("Query failed", [&] { return or_false(describe_table(*link_of(connection), table, is_extended)); });
}

static Value php_pg_convert(Object& connection, String& table, const Array& values, int64_t flags) {
    if (flags & ~(kIgnoreDefault | kForceNull | kIgnoreNotNull)) {
        throw_argument_value_error(4,
                                   "must be a valid bit mask of PGSQL_CONV_IGNORE_DEFAULT, PGSQL_CONV_FORCE_NULL, and "
                                   "PGSQL_CONV_IGNORE_NOT_NULL");
    }
    const SharedLink link = link_of(connection);
    return attempt("Query failed", [&] {
        const Arr columns = describe_table(*link, table, false);
        return or_false(columns ? convert(*link, *columns, values, flags) : nullptr);
    });
}

static Value php_pg_insert(Object& connection, String& table, const Array& values, int64_t flags) {
    Writer writer(connection, table, flags & kExecute ? flags & ~kString : flags, 4);
    return attempt("Query failed", [&]() -> Value {
        const Arr terms = writer.terms(values);
        if (!terms) return false;
        if (terms->is_empty()) return writer.finish(fmt::format("INSERT INTO {} DEFAULT VALUES", writer.table()));
        return writer.finish(fmt::format("INSERT INTO {} ({}) VALUES ({});", writer.table(),
                                         Writer::join(*terms, ",", [](auto name, auto) { return name; }),
                                         Writer::join(*terms, ",", [](auto, auto literal) { return literal; })));
    });
}

static Value php_pg_update(Object& connection, String& table, const Array& values, const Array& conditions,
                           int64_t flags) {
    Writer writer(connection, table, flags, 5);
    return attempt("Query failed", [&]() -> Value {
        const Arr terms = writer.terms(values);
        const std::optional<std::string> where = terms && !terms->is_empty() ? writer.where(conditions) : std::nullopt;
        if (!where) return false;
        const std::string changes =
            Writer::join(*terms, ",", [](auto name, auto literal) { return fmt::format("{}={}", name, literal); });
        return without_result(writer.finish(fmt::format("UPDATE {} SET {}{};", writer.table(), changes, *where)));
    });
}

static Value php_pg_delete(Object& connection, String& table, const Array& conditions, int64_t flags) {
    Writer writer(connection, table, flags, 4);
    return attempt("Query failed", [&]() -> Value {
        const std::optional<std::string> where = writer.where(conditions);
        return where ? without_result(writer.finish(fmt::format("DELETE FROM {}{};", writer.table(), *where))) : false;
    });
}

static Value php_pg_select(Object& connection, String& table, const Array& conditions, int64_t flags, int64_t keys) {
    Writer writer(connection, table, (flags & ~kAsync) | (flags & kString ? 0 : kExecute), 4);
    if (!(keys & kPgsqlBoth)) throw_argument_value_error(5, "must be one of PGSQL_ASSOC, PGSQL_NUM, or PGSQL_BOTH");
    return attempt("Query failed", [&]() -> Value {
        const std::optional<std::string> where = conditions.is_empty() ? std::string() : writer.where(conditions);
        if (!where) return false;
        const Value outcome = writer.finish(fmt::format("SELECT * FROM {}{};", writer.table(), *where));
        return outcome.is_object() ? Value(outcome.as_object().as<PgsqlResult>().make_rows(keys)) : outcome;
    });
}

}  // namespace tusk::ext
