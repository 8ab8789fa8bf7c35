#include "ext/pdo/objects.h"
// The stub's header needs the native types.
#include "ext/pdo/connection.stub.h"
#include "ext/pdo/persistence.h"
#include "ext/standard/ini/configuration.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

using namespace pdo;

/// A name without a colon stands for the setting `pdo.dsn.<name>`, and "uri:" for the first line of a file.
Str resolve_source(String& source) {
    Str resolved = source;
    if (source.view().find(':') == std::string_view::npos) {
        const Value* alias = state<Configuration>().values->find_name(fmt::format("pdo.dsn.{}", source));
        if (alias && alias->is_string()) resolved = alias->as_string();
    }
    if (resolved->view().starts_with("uri:")) {
        deprecated(
            "Looking up the DSN from a URI is deprecated due to possible security concerns with DSNs coming from "
            "remote URIs");
        const Ref<Stream> file = open_stream(*String::make(resolved->view().substr(4)), "rb");
        const Str line = file ? file->read_line() : nullptr;
        if (!line) throw_argument_error("PDOException", 1, "must be a valid data source URI");
        resolved = String::make(line->view().substr(0, line->view().find_first_of("\r\n")));
    }
    if (resolved->view().find(':') == std::string_view::npos)
        throw_argument_error("PDOException", 1, "must be a valid data source name");
    return resolved;
}

const Driver& driver_of(std::string_view source) {
    for (const Driver& driver : drivers()) {
        if (driver.name == source.substr(0, source.find(':'))) return driver;
    }
    throw_exception("PDOException", "could not find driver");
}

/// `position` is 0 where the value is not an argument by itself.
StatementClass read_statement_class(const Value& value, uint32_t position) {
    const auto refuse = [&](std::string_view class_name, std::string_view complaint) {
        throw_argument_error(class_name, position, "PDO::ATTR_STATEMENT_CLASS {}", complaint);
    };
    if (!value.is_array()) refuse("TypeError", fmt::format("value must be of type array, {} given", value_name(value)));
    const Arr pair = value.as_array();
    const Value* name = pair->find(0);
    if (!name) refuse("ValueError", "value must be an array with the format array(classname, constructor_args)");
    Class* cls = name->deref().is_string() ? load_class(*to_string(*name)) : nullptr;
    if (!cls) refuse("TypeError", "class must be a valid class");
    if (!cls->is_subtype_of(builtin_class("PDOStatement")))
        refuse("TypeError", "class must be derived from PDOStatement");
    if (cls->magic.constructor && cls->magic.constructor->visibility == Visibility::Public)
        throw_argument_type_error(position, "User-supplied statement class cannot have a public constructor");
    const Value* arguments = pair->find(1);
    if (arguments && !arguments->deref().is_array())
        refuse("TypeError", "constructor_args must be of type ?array, array given");
    return {cls, arguments ? Arr(arguments->deref().as_array()) : nullptr};
}

template <class Choice>
Choice read_choice(const Value& value, uint32_t position, std::string_view complaint) {
    const int64_t number = int_attribute(value);
    if (number < 0 || number > 2) throw_argument_value_error(position, "{}", complaint);
    return static_cast<Choice>(number);
}

FetchMode read_default_mode(const Value& value, uint32_t position) {
    const Value* first = value.is_array() ? value.as_array().find(0) : nullptr;
    const int64_t bits = int_attribute(first ? first->deref() : value);
    if (first && (bits == static_cast<int64_t>(Style::Into) || bits == static_cast<int64_t>(Style::Class)))
        throw_argument_value_error(position,
                                   "PDO::FETCH_INTO and PDO::FETCH_CLASS cannot be set as the default fetch mode");
    if (bits == 0) throw_argument_value_error(position, "Fetch mode must be a bitmask of PDO::FETCH_* constants");
    return FetchMode::from(bits, position);
}

bool set_attribute(PdoObject& self, int64_t attribute, const Value& value, uint32_t position) {
    switch (attribute) {
        case kErrorMode:
            self.error_mode =
                read_choice<ErrorMode>(value, position, "Error mode must be one of the PDO::ERRMODE_* constants");
            return true;
        case kCase:
            self.name_case =
                read_choice<NameCase>(value, position, "Case folding mode must be one of the PDO::CASE_* constants");
            return true;
        case kOracleNulls: self.null_mode = int_attribute(value); return true;
        case kDefaultFetchMode: self.default_mode = read_default_mode(value, position); return true;
        case kStringifyFetches:
            self.stringifies = bool_attribute(value);
            self.connection().set_attribute(attribute, value);
            return true;
        case kStatementClass:
            if (self.is_persistent)
                throw Failure{"HY000", {}, "PDO::ATTR_STATEMENT_CLASS cannot be used with persistent PDO instances"};
            self.statement_class = read_statement_class(value, position);
            return true;
        default: return self.connection().set_attribute(attribute, value);
    }
}

std::shared_ptr<Connection> open_connection(const Driver& driver, const Credentials& credentials) {
    std::optional<Failure> failure;
    try {
        return credentials.is_persistent ? lease_connection(driver, credentials) : driver.connect(credentials);
    } catch (Failure& thrown) {
        failure = std::move(thrown);
    }
    const int64_t code = failure->code.value_or(0);
    throw_failure(*failure, fmt::format("SQLSTATE[{}] [{}] {}", failure->sqlstate, code, failure->message), code);
}

void connect(PdoObject& self, const String& source, const String* user, const String* password, const Array* given) {
    if (self.link) throw_error("{} object is already connected", self.cls().display_name());
    const Array& options = given ? *given : Array::empty();
    self.driver = &driver_of(source);
    const Value* persistence = options.find(int{kPersistent});
    self.is_persistent = persistence && to_bool(*persistence);
    self.link = open_connection(*self.driver, {source.view().substr(self.driver->name.size() + 1), user, password,
                                               options, self.is_persistent});
    ++self.link->object_count;
    for (const auto [key, value] : options) {
        if (key.is_int()) self.attempt([&] { return set_attribute(self, key.as_int(), Value(value.deref()), 4); });
    }
    self.outcome = {};
}

[[noreturn]] void refuse_class(const Class& cls, std::string_view method, const Driver& driver) {
    throw_exception("PDOException",
                    R"({0}::{1}() cannot be used for connecting to the "{2}" driver, either call {3}::{1}() or )"
                    "PDO::{1}() instead",
                    cls.display_name(), method, driver.name, driver.class_name);
}

/// Null if the driver cannot honour the options. Its constructor has yet to run.
Ref<PdoStatement> prepare(PdoObject& self, String& sql, const Array& options, const StatementClass& kind) {
    if (sql.is_empty()) throw_argument_value_error(1, "must not be empty");
    Class& cls = kind.cls ? *kind.cls : builtin_class("PDOStatement");
    if (kind.arguments && !cls.magic.constructor)
        throw_error("User-supplied statement does not accept constructor arguments");
    auto statement = make_native<PdoStatement>(cls);
    statement->owner = self;
    statement->sql = sql;
    statement->slot(0) = sql;
    statement->mode = self.default_mode;
    statement->prepared = self.connection().prepare(sql, options);
    return statement->prepared ? statement : nullptr;
}

Value run_constructor(Ref<PdoStatement> statement, const StatementClass& kind) {
    if (Function* constructor = statement->cls().magic.constructor)
        Callable::method(*statement, *constructor).call({}, kind.arguments.get());
    return statement;
}

bool end_transaction(PdoObject& self, void (Connection::*end)()) {
    if (!self.connection().in_transaction()) throw_exception("PDOException", "There is no active transaction");
    return self.attempt([&] {
        (self.connection().*end)();
        return true;
    });
}

}  // namespace

PdoObject::~PdoObject() {
    if (!link || --link->object_count > 0 || link.use_count() == 1) return;
    link->forget_script();
    try {
        if (link->in_transaction()) link->roll_back();
    } catch (const Failure&) {  // nobody is left to tell
    } catch (const Unwind&) {   // it stays pending
    }
}

void PdoObject::trace(Tracer& tracer) const {
    tracer(statement_class.arguments);
    if (link && !is_persistent) link->trace(tracer);
}

Connection& PdoObject::connection() const {
    if (!link) throw_error("{} object is uninitialized", cls().display_name());
    return *link;
}

static Arr php_pdo_drivers() {
    Arr names = Array::make();
    for (const Driver& driver : drivers()) names->append(Value::string(driver.name));
    return names;
}

static Arr PDO_getAvailableDrivers(Class&) { return php_pdo_drivers(); }

static void PDO___construct(PdoObject& self, String& source, String* user, String* password, const Array* options) {
    const Str resolved = resolve_source(source);
    const Driver& driver = driver_of(*resolved);
    for (const Driver& other : drivers()) {
        if (&other != &driver && self.cls().parent && self.instance_of(other.class_name))
            refuse_class(self.cls(), "__construct", driver);
    }
    connect(self, *resolved, user, password, options);
}

static Value PDO_connect(Class& called, String& source, String* user, String* password, const Array* options) {
    const Str resolved = resolve_source(source);
    const Driver& driver = driver_of(*resolved);
    Class& specific = builtin_class(driver.class_name);
    if (called.parent && !called.is_subtype_of(specific)) refuse_class(called, "connect", driver);
    auto self = make_native<PdoObject>(called.parent ? called : specific);
    connect(*self, *resolved, user, password, options);
    return self;
}

static bool PDO_beginTransaction(PdoObject& self) {
    if (self.connection().in_transaction()) throw_exception("PDOException", "There is already an active transaction");
    return self.attempt([&] {
        self.connection().begin();
        return true;
    });
}

static bool PDO_commit(PdoObject& self) { return end_transaction(self, &Connection::commit); }
static bool PDO_rollBack(PdoObject& self) { return end_transaction(self, &Connection::roll_back); }
static bool PDO_inTransaction(PdoObject& self) { return self.connection().in_transaction(); }

static Value PDO_errorCode(PdoObject& self) {
    self.connection();
    return self.outcome.code();
}

static Arr PDO_errorInfo(PdoObject& self) {
    self.connection();
    return self.outcome.info();
}

static Value PDO_exec(PdoObject& self, String& sql) {
    if (sql.is_empty()) throw_argument_value_error(1, "must not be empty");
    return self.attempt([&] { return Value(self.connection().execute(sql)); });
}

static Value PDO_getAttribute(PdoObject& self, int64_t attribute) {
    return self.attempt([&]() -> Value {
        switch (attribute) {
            case kPersistent: return self.is_persistent;
            case kCase: return static_cast<int>(self.name_case);
            case kErrorMode: return static_cast<int>(self.error_mode);
            case kOracleNulls: return self.null_mode;
            case kDriverName: return Value::string(self.driver->name);
            case kDefaultFetchMode: return self.default_mode.bits();
            case kStringifyFetches: return self.stringifies;
            case kStatementClass: {
                const auto& [cls, arguments] = self.statement_class;
                Arr pair = Array::list({cls ? Value(*cls->name) : Value::string("PDOStatement")});
                if (arguments) pair->append(arguments);
                return pair;
            }
            default:
                if (std::optional<Value> value = self.connection().attribute(attribute)) return *value;
                throw Failure{"IM001", {}, "driver does not support that attribute"};
        }
    });
}

static bool PDO_setAttribute(PdoObject& self, int64_t attribute, const Value& value) {
    return self.attempt([&] { return set_attribute(self, attribute, value, 2); });
}

static Value PDO_lastInsertId(PdoObject& self, String* sequence) {
    return self.attempt([&] { return Value(self.connection().last_insert_id(sequence)); });
}

static Value PDO_prepare(PdoObject& self, String& sql, const Array& options) {
    return self.attempt([&] {
        const Value* chosen = options.find(int{kStatementClass});
        const StatementClass kind = chosen ? read_statement_class(chosen->deref(), 0) : self.statement_class;
        const Ref<PdoStatement> statement = prepare(self, sql, options, kind);
        return statement ? run_constructor(statement, kind) : Value(false);
    });
}

static Value PDO_query(PdoObject& self, String& sql, std::optional<int64_t> mode, std::span<Value> arguments) {
    return self.attempt([&]() -> Value {
        const StatementClass kind = self.statement_class;
        const Ref<PdoStatement> statement = prepare(self, sql, Array::empty(), kind);
        if (!statement) return false;
        if (mode) statement->set_mode(*mode, arguments, 2);
        statement->outcome.succeed();
        statement->execute();
        return run_constructor(statement, kind);
    });
}

static Value PDO_quote(PdoObject& self, String& text, int64_t type) {
    return self.attempt([&] { return or_false(self.connection().quote(text, type)); });
}

}  // namespace tusk::ext
