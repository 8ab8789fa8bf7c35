#pragma once

#include <string>

#include "ext/standard/web/form_fields.h"
#include "runtime/array.h"

namespace tusk::ext {

/// The variables of a query string, nested as their names say: "a[b][]=1".
Arr parse_query(std::string_view query);
/// The same for a Cookie header.
Arr parse_cookies(std::string_view header);

enum class Repeats : bool { LastWins, FirstWins };

/// Stores `value` where a name such as "a[b][]" says. `repeats` is for names without brackets.
void add_variable(Array& variables, std::string_view name, Value value, Repeats repeats = Repeats::LastWins);
/// PHP's complaint about `max_input_vars`.
std::string too_many_variables(int64_t limit);

}  // namespace tusk::ext
