#include "ext/mysqli/objects.h"

#include <algorithm>

#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext::mysqli {

void announce(const mysql::Error& error) {
    if (!(state<Reporting>().mode & kReportByException))
        return function_warning("({}/{}): {}", error.sqlstate, error.code, error.message);
    Class& cls = builtin_class("mysqli_sql_exception");
    Ref<Object> exception = make_exception(cls, error.message, error.code);
    write_property(*exception, intern("sqlstate"), Value::string(error.sqlstate), &cls);
    throw_object(std::move(exception));
}

void report(const mysql::Error& error) {
    if (state<Reporting>().mode & kReportErrors) announce(error);
}

void report_index(const mysql::Link& link, const String& sql) {
    const unsigned status = link.status().server_status;
    if (!(status & (SERVER_QUERY_NO_GOOD_INDEX_USED | SERVER_QUERY_NO_INDEX_USED))) return;
    if (!(state<Reporting>().mode & kReportIndexes)) return;
    const std::string_view kind = status & SERVER_QUERY_NO_GOOD_INDEX_USED ? "Bad" : "No";
    announce({0, fmt::format("{} index used in query/prepared statement {}", kind, sql), "00000"});
}

Str sqlstate_of(const mysql::Error& error) { return String::make(error.code ? error.sqlstate : "00000"); }

Arr error_list_of(const mysql::Error& error) {
    if (!error.code) return Array::empty();
    Arr entry = Array::make(3);
    entry->set_name("errno", error.code);
    entry->set_name("sqlstate", sqlstate_of(error));
    entry->set_name("error", Value::string(error.message));
    return Array::list({std::move(entry)});
}

Value affected_rows_value(uint64_t count) {
    return count == MYSQL_COUNT_ERROR ? Value(-1) : mysql::unsigned_value(count);
}

uint32_t argument(uint32_t position) {
    return running_function_name().find("::") == std::string::npos ? position + 1 : position;
}

void require_not_negative(int64_t number, uint32_t position) {
    if (number < 0) throw_argument_value_error(argument(position), "must be greater than or equal to 0");
}

void Handle::require(Stage needed) const {
    if (stage() >= needed) return;
    throw_error("{} object is {}", cls().display_name(),
                stage() == Stage::Closed ? "already closed" : "not fully initialized");
}

const Handle::Getter& Handle::getter_of(const Property& property) const {
    const std::span<const Getter> all = getters();
    return *std::find_if(all.begin(), all.end(), [&](const Getter& each) { return *property.name == each.name; });
}

bool Handle::is_readable(const Property& property) { return stage() >= getter_of(property).needs; }

Value Handle::read_computed(const Property& property) {
    const Getter& getter = getter_of(property);
    if (stage() == Stage::Initialized && getter.needs == Stage::Ready)
        throw_error("Property access is not allowed yet");
    require(getter.needs);
    return getter.read(*this);
}

bool Handle::is_writable(const Property& property) {
    throw_error("Cannot write read-only property {}::${}", cls().display_name(), *property.name);
}

Arr Handle::properties_for(PropertyPurpose purpose) {
    if (purpose != PropertyPurpose::Debug) return nullptr;
    Arr table = stored_properties(*this)->copy();
    for (const Getter& getter : getters()) {
        if (stage() >= getter.needs) table->set_name(getter.name, getter.read(*this));
    }
    return table;
}

}  // namespace tusk::ext::mysqli
