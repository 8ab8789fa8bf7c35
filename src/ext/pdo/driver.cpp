#include "ext/pdo/driver.h"

#include "ext/pdo_mysql/driver.h"
#include "ext/pdo_pgsql/driver.h"
#include "ext/pdo_sqlite/driver.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext::pdo {

std::span<const Driver> drivers() {
    static constexpr Driver kDrivers[] = {
        {"mysql", "Pdo\\Mysql", connect_to_mysql},
        {"pgsql", "Pdo\\Pgsql", connect_to_pgsql},
        {"sqlite", "Pdo\\Sqlite", connect_to_sqlite},
    };
    return kDrivers;
}

int64_t int_attribute(const Value& value) {
    if (value.is_int() || value.is_bool()) return to_int(value);
    const ParsedNumber number = value.is_string() ? parse_number(value.as_string()) : ParsedNumber();
    if (number.kind != ParsedNumber::Kind::Int || number.trailing_data)
        throw_type_error("Attribute value must be of type int for selected attribute, {} given", value_name(value));
    return number.int_value;
}

bool bool_attribute(const Value& value) {
    if (!value.is_int() && !value.is_bool())
        throw_type_error("Attribute value must be of type bool for selected attribute, {} given", value_name(value));
    return to_bool(value);
}

}  // namespace tusk::ext::pdo
