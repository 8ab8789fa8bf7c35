// Functions, aggregates, collations and authorizers that are written in PHP.
#include <algorithm>

#include "ext/sqlite3/database.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext::sqlite {
namespace {

/// False if it threw, which leaves the exception pending.
template <class Code>
bool run_contained(Code code) noexcept {
    try {
        check_pending();
        code();
        return true;
    } catch (const Unwind&) {
        return false;
    }
}

template <class Code>
void run_for(sqlite3_context* context, Code code) noexcept {
    if (!run_contained(code)) sqlite3_result_error(context, "failed to invoke callback", -1);
}

void set_result(sqlite3_context* context, const Value& result) {
    if (result.is_null()) return sqlite3_result_null(context);
    if (result.is_int()) return sqlite3_result_int64(context, result.as_int());
    if (result.is_float()) return sqlite3_result_double(context, result.as_float());
    const Str text = to_string(result);
    sqlite3_result_text64(context, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

Value call_with(const Callable& function, std::vector<Value> arguments, int count, sqlite3_value** values) {
    for (int i = 0; i < count; ++i) arguments.push_back(to_php(values[i]));
    return function.call(arguments);
}

/// SQLite hands it out filled with zeros, which make an undefined Value.
struct Accumulator {
    Value value;
    int64_t rows;

    static Accumulator* of(sqlite3_context* context) {
        return static_cast<Accumulator*>(sqlite3_aggregate_context(context, sizeof(Accumulator)));
    }
    /// By reference, since callbacks may declare it so.
    Value as_argument() const { return Reference::make(value.is_undefined() ? Value() : value); }
};

int clamp_count(int64_t count) { return static_cast<int>(std::clamp<int64_t>(count, INT_MIN, INT_MAX)); }

}  // namespace

struct Callbacks {
    using Callback = Database::Callback;

    static Callback& of(sqlite3_context* context) { return *static_cast<Callback*>(sqlite3_user_data(context)); }

    static void function(sqlite3_context* context, int count, sqlite3_value** values) {
        run_for(context, [&] { set_result(context, call_with(of(context).function, {}, count, values)); });
    }

    static void step(sqlite3_context* context, int count, sqlite3_value** values) {
        Accumulator* sum = Accumulator::of(context);
        if (!sum) return sqlite3_result_error_nomem(context);
        run_for(context, [&] {
            sum->value = call_with(of(context).function, {sum->as_argument(), ++sum->rows}, count, values);
        });
    }

    static void finish(sqlite3_context* context) {
        Accumulator* sum = Accumulator::of(context);
        if (!sum) return sqlite3_result_error_nomem(context);
        const Callback& callback = of(context);
        const int64_t row = callback.database->client_ == Client::Pdo ? sum->rows + 1 : 0;
        if (!callback.database->is_discarding_)
            run_for(context, [&] { set_result(context, callback.finish(sum->as_argument(), row)); });
        sum->value.clear();
    }

    static int compare(void* data, int first_size, const void* first, int second_size, const void* second) {
        const Callback& callback = *static_cast<Callback*>(data);
        const auto text = [](const void* bytes, int size) {
            return Value::string({static_cast<const char*>(bytes), static_cast<size_t>(size)});
        };
        int order = 0;
        run_contained([&] {
            const Value result = callback.function(text(first, first_size), text(second, second_size));
            if (result.is_int()) {
                order = clamp_count(result.as_int());
            } else if (callback.database->client_ == Client::Pdo) {
                throw_type_error("{}(): Return value of the collation callback must be of type int, {} returned",
                                 running_function_name(), value_name(result));
            } else {
                function_warning(
                    "An error occurred while invoking the compare callback (invalid return type).  Collation behaviour "
                    "is undefined.");
            }
        });
        return order;
    }

    static int verdict_of(const Value& result, Database& database) {
        if (result.is_int() && result.as_int() >= SQLITE_OK && result.as_int() <= SQLITE_IGNORE)
            return static_cast<int>(result.as_int());
        if (database.client_ == Client::Sqlite3) {
            database.report_error(
                0, result.is_int()
                       ? fmt::format("The authorizer callback returned an invalid value: {}", result.as_int())
                       : "The authorizer callback returned an invalid type: expected int");
            return SQLITE_DENY;
        }
        const std::string subject = running_function_name() + "(): Return value of the authorizer callback must be";
        if (!result.is_int()) throw_type_error("{} of type int, {} returned", subject, value_name(result));
        throw_value_error(R"({} one of Pdo\Sqlite::OK, Pdo\Sqlite::DENY, or Pdo\Sqlite::IGNORE)", subject);
    }

    static int authorize(void* data, int action, const char* first, const char* second, const char* schema,
                         const char* trigger) {
        Database& database = *static_cast<Database*>(data);
        database.note_action(action, first);
        if (action != SQLITE_ATTACH && !database.authorizer_) return SQLITE_OK;
        int verdict = SQLITE_DENY;
        run_contained([&] {
            // A name that is computed comes as null, and could be any path.
            if (action == SQLITE_ATTACH && !may_open(first ? first : "file:")) return;
            const auto text = [](const char* name) { return name ? Value::string(name) : Value(); };
            const Callable authorizer = database.authorizer_;
            verdict =
                authorizer
                    ? verdict_of(authorizer(action, text(first), text(second), text(schema), text(trigger)), database)
                    : SQLITE_OK;
        });
        return verdict;
    }
};

bool Database::add_function(const String& name, const Callable& function, int64_t argument_count, int64_t flags) {
    expire_statements();
    Callback& callback = callbacks_.emplace_back(Callback{this, name, clamp_count(argument_count), function, {}});
    constexpr int64_t kFlags = SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY | SQLITE_INNOCUOUS;
    return sqlite3_create_function(handle_, name.c_str(), *callback.argument_count,
                                   SQLITE_UTF8 | static_cast<int>(flags & kFlags), &callback, Callbacks::function,
                                   nullptr, nullptr) == SQLITE_OK;
}

bool Database::add_aggregate(const String& name, const Callable& step, const Callable& finish, int64_t argument_count) {
    expire_statements();
    Callback& callback = callbacks_.emplace_back(Callback{this, name, clamp_count(argument_count), step, finish});
    return sqlite3_create_function(handle_, name.c_str(), *callback.argument_count, SQLITE_UTF8, &callback, nullptr,
                                   Callbacks::step, Callbacks::finish) == SQLITE_OK;
}

bool Database::add_collation(const String& name, const Callable& compare) {
    expire_statements();
    Callback& callback = callbacks_.emplace_back(Callback{this, name, std::nullopt, compare, {}});
    return sqlite3_create_collation(handle_, name.c_str(), SQLITE_UTF8, &callback, Callbacks::compare) == SQLITE_OK;
}

void Database::install_hooks() {
    sqlite3_set_authorizer(handle_, Callbacks::authorize, this);
    // A rollback may take tables away.
    sqlite3_rollback_hook(handle_, [](void* self) { static_cast<Database*>(self)->expire_statements(); }, this);
}

void Database::note_action(int action, const char* detail) {
    const Effect effect = [&] {
        switch (action) {
            case SQLITE_SELECT:
            case SQLITE_READ:
            case SQLITE_INSERT:
            case SQLITE_UPDATE:
            case SQLITE_DELETE:
            case SQLITE_FUNCTION:
            case SQLITE_RECURSIVE: return Effect::OnRows;
            case SQLITE_TRANSACTION:
            case SQLITE_SAVEPOINT:
                return std::string_view(detail) == "ROLLBACK" ? Effect::OnSchemaOrSettings : Effect::OnTransaction;
            default: return Effect::OnSchemaOrSettings;
        }
    }();
    effect_ = std::max(effect_, effect);
    // Some pragmas act as they are compiled, and `execute` runs statements at once.
    if (effect == Effect::OnSchemaOrSettings) expire_statements();
}

void Database::set_authorizer(const Callable& authorizer) {
    expire_statements();
    authorizer_ = authorizer;
}

void Database::remove_callbacks() {
    if (!callbacks_.empty()) expire_statements();
    // SQLite refuses while a statement is running; such a callback stays.
    callbacks_.remove_if([this](const Callback& callback) {
        const char* name = callback.name->c_str();
        return SQLITE_OK == (callback.argument_count
                                 ? sqlite3_create_function(handle_, name, *callback.argument_count, SQLITE_UTF8,
                                                           nullptr, nullptr, nullptr, nullptr)
                                 : sqlite3_create_collation(handle_, name, SQLITE_UTF8, nullptr, nullptr));
    });
    authorizer_ = {};
}

void Database::trace(Tracer& tracer) const {
    for (const Callback& callback : callbacks_) {
        callback.function.trace(tracer);
        callback.finish.trace(tracer);
    }
    authorizer_.trace(tracer);
}

}  // namespace tusk::ext::sqlite
