#include "ext/core/internal_iterator.h"
#include "ext/pdo/objects.h"
// The stub's header needs the native types.
#include "ext/pdo/statement.stub.h"
#include "ext/standard/streams/stream.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/output.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

using namespace pdo;
using Binding = PdoStatement::Binding;

constexpr int64_t kStringType = static_cast<int64_t>(ParameterType::String);

Binding make_binding(const Value& key, int64_t type, Value value) {
    if (key.is_int() && key.as_int() < 1) throw_argument_value_error(1, "must be greater than or equal to 1");
    if (key.is_int()) return {nullptr, key.as_int() - 1, type, std::move(value)};
    if (key.as_string().is_empty()) throw_argument_value_error(1, "must not be empty");
    return {key.as_string(), -1, type, std::move(value)};
}

/// Applies the conversions that happen at binding.
Binding as_parameter(Binding binding) {
    if (binding.name && (*binding.name)[0] != ':') binding.name = String::concat(":", *binding.name);
    const Value value = binding.value.deref();
    const ParameterType type = binding.plain_type();
    if (type == ParameterType::String && !value.is_null()) assign(binding.value, to_string(value));
    if (type == ParameterType::Int && value.is_bool()) assign(binding.value, to_int(value));
    if (type == ParameterType::Bool && value.is_int()) assign(binding.value, to_bool(value));
    return binding;
}

Parameter to_send(const Query& query, const Binding& binding) {
    Parameter parameter{binding.name, binding.position, binding.type, binding.value.deref()};
    Value& value = parameter.value;
    const ParameterType type = binding.plain_type();
    if (type == ParameterType::Null) value = {};
    if (value.is_null() || (value.is_scalar() && type != ParameterType::String)) return parameter;
    if (type == ParameterType::Int || type == ParameterType::Bool) {
        value = to_int(value);
    } else if (type != ParameterType::Lob || !value.is_resource()) {
        value = to_string(value);
    } else if (Stream* stream = Stream::cast(value); !stream) {
        throw Failure{"HY105", {}, "Expected a stream resource"};
    } else if (const std::optional<int64_t> id = query.identify(*stream)) {
        parameter.type = static_cast<int64_t>(ParameterType::Int);
        value = *id;
    } else {
        value = stream->read_all();
        if (binding.value.is_reference()) assign(binding.value.as_reference(), value);
    }
    return parameter;
}

[[noreturn]] void refuse_count(std::string_view bound, size_t expected, size_t given,
                               std::string_view noun = "arguments") {
    throw_exception("ArgumentCountError", "{}() expects {} {} {} for the fetch mode provided, {} given",
                    running_function_name(), bound, expected, noun, given);
}

int64_t read_column_number(const Value& value, uint32_t position) {
    if (!value.is_int()) throw_argument_type_error(position, "must be of type int, {} given", value_name(value));
    if (value.as_int() < 0) throw_argument_value_error(position, "must be greater than or equal to 0");
    return value.as_int();
}

void set_class(FetchMode& mode, Class& cls, const Value& arguments, uint32_t position) {
    if (!arguments.is_null() && !arguments.is_array())
        throw_argument_type_error(position + 1, "must be of type ?array, {} given", value_name(arguments));
    if (to_bool(arguments) && !cls.magic.constructor) {
        throw_argument_value_error(
            position + 1, "must be empty when class provided in argument #{} ($class) does not have a constructor",
            position);
    }
    mode.cls = &cls;
    mode.detail = arguments;
}

/// `arguments` are a class's name, at `position`, and perhaps its constructor's arguments.
void read_class(FetchMode& mode, std::span<const Value> arguments, uint32_t position) {
    if (!arguments[0].is_string())
        throw_argument_type_error(position, "must be of type string, {} given", value_name(arguments[0]));
    Class* cls = load_class(arguments[0].as_string());
    if (!cls) throw_argument_type_error(position, "must be a valid class");
    set_class(mode, *cls, arguments.size() > 1 ? arguments[1] : Value(), position);
}

void refuse_function_style(const FetchMode& mode, uint32_t position) {
    if (mode.style == Style::Function)
        throw_argument_value_error(position, "PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()");
}

/// The statement's own mode, with its class or column, stands in for PDO::FETCH_DEFAULT and completes its own style.
FetchMode complete(const PdoStatement& self, const FetchMode& asked) {
    if (asked.style != Style::Default && asked.style != self.mode.style) return asked;
    FetchMode mode = self.mode;
    mode.flags = asked.style == Style::Default ? mode.flags | asked.flags : asked.flags;
    return mode;
}

FetchMode read_mode_for_all(const PdoStatement& self, int64_t bits, std::span<const Value> arguments) {
    FetchMode mode = FetchMode::from(bits, 1);
    const size_t given = arguments.size() + 1;
    if (given > 3)
        throw_exception("ArgumentCountError", "PDOStatement::fetchAll() expects at most 3 arguments, {} given", given);
    if (mode.style == Style::Class) {
        mode.cls = &builtin_class("stdClass");
        if (!arguments.empty() && !arguments[0].is_null()) read_class(mode, arguments, 2);
    } else if (mode.style == Style::Function) {
        if (given != 2) {
            throw_exception("ArgumentCountError",
                            "PDOStatement::fetchAll() expects exactly 2 argument for PDO::FETCH_FUNC, {} given", given);
        }
        if (arguments[0].is_null()) throw_argument_type_error(2, "must be a callable, null given");
        std::string error;
        mode.function = Callable::resolve(arguments[0], &error);
        if (!mode.function) throw_type_error("{}", error);
    } else if (mode.style == Style::Column) {
        if (given > 2) refuse_count("at most", 2, given);
        if (given == 2) mode.column = read_column_number(arguments[0], 2);
    } else if (mode.style == Style::Lazy || mode.style == Style::Into) {
        throw_argument_value_error(1, "PDO::FETCH_{} cannot be used with PDOStatement::fetchAll()",
                                   mode.style == Style::Lazy ? "LAZY" : "INTO");
    } else if (given != 1) {
        refuse_count("exactly", 1, given, "argument");
    }
    return mode.style == Style::Default ? complete(self, mode) : mode;
}

Value fetch_one(PdoStatement& self, const FetchMode& mode, int64_t orientation = 0, int64_t offset = 0) {
    return self.attempt([&] { return self.fetch(mode, orientation, offset).value_or(false); });
}

}  // namespace

void PdoStatement::Bindings::set(Binding binding) {
    if (!index_) index_ = Array::make();
    Value& place = index_->find_or_add(binding.name ? Key::name(*binding.name) : Key(binding.position));
    if (place.is_null()) {
        place = list.size();
        list.emplace_back();
    }
    std::swap(list[static_cast<size_t>(place.as_int())], binding);
}

FetchMode FetchMode::from(int64_t bits, uint32_t position) {
    const int64_t flags = bits & (kGroup | kUnique | kClassType | kPropsLate | kSerialize);
    const int64_t number = bits & ~flags;
    if (number < 0 || number > static_cast<int64_t>(Style::KeyPair))
        throw_argument_value_error(position, "must be a bitmask of PDO::FETCH_* constants");
    const auto style = static_cast<Style>(number);
    if (style != Style::Class && (flags & (kClassType | kPropsLate | kSerialize))) {
        throw_argument_value_error(
            position,
            "cannot use PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or PDO::FETCH_SERIALIZE fetch "
            "flags with a fetch mode other than PDO::FETCH_CLASS");
    }
    if (flags & kSerialize) function_deprecated("The PDO::FETCH_SERIALIZE mode is deprecated");
    return {style, flags};
}

void PdoStatement::trace(Tracer& tracer) const {
    tracer(owner);
    tracer(mode.detail);
    for (const Binding& binding : parameters.list) tracer(binding.value);
    for (const Binding& binding : bound_columns.list) tracer(binding.value);
}

Query& PdoStatement::query() const {
    if (!prepared) throw_error("{} object is uninitialized", cls().display_name());
    return *prepared;
}

void PdoStatement::execute() {
    prepared->close_cursor();
    std::vector<Parameter> sent;
    sent.reserve(parameters.list.size());
    // A conversion can run PHP code that changes the list.
    while (sent.size() < parameters.list.size())
        sent.push_back(to_send(*prepared, Binding(parameters.list[sent.size()])));
    row_count = prepared->execute(sent);
    for (size_t i = 0; i < std::min(sent.size(), parameters.list.size()); ++i) {
        if (parameters.list[i].name) parameters.list[i].position = sent[i].position;
    }
    was_executed = true;
    describe();
}

void PdoStatement::set_mode(int64_t bits, std::span<const Value> arguments, uint32_t position) {
    FetchMode chosen = FetchMode::from(bits, position);
    refuse_function_style(chosen, position);
    const size_t given = position + arguments.size();
    if (chosen.style == Style::Class && !(chosen.flags & kClassType)) {
        if (arguments.empty()) refuse_count("at least", position + 1, given);
        if (arguments.size() > 2) refuse_count("at most", position + 2, given);
        read_class(chosen, arguments, position + 1);
    } else {
        const size_t expected = position + (chosen.style == Style::Column || chosen.style == Style::Into);
        if (given != expected) refuse_count("exactly", expected, given);
    }
    if (chosen.style == Style::Column) chosen.column = read_column_number(arguments[0], position + 1);
    if (chosen.style == Style::Into) {
        if (!arguments[0].is_object())
            throw_argument_type_error(position + 1, "must be of type object, {} given", value_name(arguments[0]));
        chosen.detail = arguments[0];
    }
    mode = chosen.style == Style::Default ? owner->default_mode : chosen;
}

static bool PDOStatement_bindColumn(PdoStatement& self, const Value& column, Reference& variable, int64_t type, int64_t,
                                    const Value&) {
    return self.attempt([&] {
        const Binding binding = make_binding(column, type, Ref<Reference>(variable));
        if (binding.name && !self.names.empty() && !self.find_column(*binding.name)) {
            throw Failure{"HY000",
                          {},
                          fmt::format("Did not find column name '{}' in the defined columns; it will not be bound",
                                      *binding.name)};
        }
        self.bound_columns.set(binding);
        return true;
    });
}

static bool PDOStatement_bindValue(PdoStatement& self, const Value& key, const Value& value, int64_t type) {
    self.query();
    self.parameters.set(as_parameter(make_binding(key, type, value)));
    return true;
}

static bool PDOStatement_bindParam(PdoStatement& self, const Value& key, Reference& variable, int64_t type, int64_t,
                                   const Value&) {
    return PDOStatement_bindValue(self, key, Ref<Reference>(variable), type);
}

static bool PDOStatement_closeCursor(PdoStatement& self) {
    return self.attempt([&] {
        self.query().close_cursor();
        self.was_executed = false;
        return true;
    });
}

static int64_t PDOStatement_columnCount(PdoStatement& self) {
    self.query();
    return static_cast<int64_t>(self.names.size());
}

static Value PDOStatement_debugDumpParams(PdoStatement& self) {
    const String* sent = self.query().sent_sql();
    std::string text = fmt::format("SQL: [{}] {}\n", self.sql->size(), *self.sql);
    if (sent && sent != self.sql.get()) text += fmt::format("Sent SQL: [{}] {}\n", sent->size(), *sent);
    text += fmt::format("Params:  {}\n", self.parameters.list.size());
    for (const Binding& parameter : self.parameters.list) {
        const std::string_view name = parameter.name ? parameter.name->view() : "";
        text += parameter.name ? fmt::format("Key: Name: [{}] {}\n", name.size(), name)
                               : fmt::format("Key: Position #{}:\n", parameter.position);
        text += fmt::format("paramno={}\nname=[{}] \"{}\"\nis_param=1\nparam_type={}\n", parameter.position,
                            name.size(), name, static_cast<int>(parameter.type));
    }
    echo(text);
    return {};
}

static Value PDOStatement_errorCode(PdoStatement& self) {
    self.query();
    return self.outcome.code();
}

static Arr PDOStatement_errorInfo(PdoStatement& self) {
    self.query();
    return self.outcome.info();
}

static bool PDOStatement_execute(PdoStatement& self, const Array* values) {
    return self.attempt([&] {
        if (values) {
            const PdoStatement::Bindings released = std::exchange(self.parameters, {});
            self.parameters.list.reserve(values->size());
            for (const auto [key, value] : *values) {
                const Str name = key.is_int() ? nullptr : Str(key.as_string());
                self.parameters.set(as_parameter({name, name ? -1 : key.as_int(), kStringType, value.deref()}));
            }
        }
        self.execute();
        return true;
    });
}

static Value PDOStatement_fetch(PdoStatement& self, int64_t bits, int64_t orientation, int64_t offset) {
    const FetchMode mode = FetchMode::from(bits, 1);
    refuse_function_style(mode, 1);
    return fetch_one(self, complete(self, mode), orientation, offset);
}

static Arr PDOStatement_fetchAll(PdoStatement& self, int64_t bits, std::span<Value> arguments) {
    Arr rows = Array::make();
    self.attempt([&] {
        self.fetch_all(read_mode_for_all(self, bits, arguments), *rows);
        return true;
    });
    return rows;
}

static Value PDOStatement_fetchColumn(PdoStatement& self, int64_t column) {
    return fetch_one(self, {Style::Column, 0, column});
}

static Value PDOStatement_fetchObject(PdoStatement& self, String* class_name, const Array& arguments) {
    Class* cls = load_class(class_name ? class_name->view() : "stdClass");
    if (!cls) throw_argument_type_error(1, "must be a valid class name, {} given", *class_name);
    FetchMode mode{Style::Class};
    set_class(mode, *cls, arguments, 1);
    return fetch_one(self, mode);
}

static Value PDOStatement_getAttribute(PdoStatement& self, int64_t attribute) {
    return self.attempt([&]() -> Value {
        if (std::optional<Value> value = self.query().attribute(attribute)) return *value;
        if (attribute == kEmulatePrepares) return false;
        throw Failure{"IM001", {}, "driver doesn't support getting that attribute"};
    });
}

static bool PDOStatement_setAttribute(PdoStatement& self, int64_t attribute, const Value& value) {
    return self.attempt([&] { return self.query().set_attribute(attribute, value); });
}

static Value PDOStatement_getColumnMeta(PdoStatement& self, int64_t column) {
    return self.attempt([&]() -> Value {
        if (column < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
        const auto index = static_cast<size_t>(column);
        if (index >= self.names.size()) return false;
        const Str name = self.names[index];
        const auto [entries, length, precision] = self.query().describe_column(index);
        entries->set_name("name", name);
        entries->set_name("len", length);
        entries->set_name("precision", precision);
        return entries;
    });
}

static bool PDOStatement_nextRowset(PdoStatement& self) {
    return self.attempt([&] {
        const std::optional<int64_t> count = self.query().next_result();
        if (count) self.row_count = *count;
        self.describe();
        return count.has_value();
    });
}

static int64_t PDOStatement_rowCount(PdoStatement& self) {
    self.query();
    return self.row_count;
}

static Value PDOStatement_setFetchMode(PdoStatement& self, int64_t bits, std::span<Value> arguments) {
    self.query();
    self.set_mode(bits, arguments, 1);
    return true;
}

static Value PDOStatement_getIterator(PdoStatement& self) { return make_internal_iterator(self.iterate_rows()); }

}  // namespace tusk::ext
