#include "ext/pgsql/client/result.h"

#include "ext/core/row_shape.h"
#include "runtime/errors.h"

namespace tusk::ext::pg {

Result::Result(PGresult* result) : result_(result, Release{0}) {
    if (!result) return;
    const size_t size = PQresultMemorySize(result);
    heap().charge(size);
    result_.get_deleter().charge = size;
}

void Result::Release::operator()(PGresult* result) const {
    PQclear(result);
    heap().refund(charge);
}

int64_t Result::affected_rows() const { return parse_number(PQcmdTuples(get())).int_value; }

std::vector<Str> Result::column_names() const {
    std::vector<Str> names;
    names.reserve(static_cast<size_t>(column_count()));
    for (int i = 0; i < column_count(); ++i) names.push_back(RowShape::column_name(PQfname(get(), i)));
    return names;
}

Arr describe(const PGnotify& notification, NotificationKeys keys) {
    constexpr std::string_view kNames[] = {"message", "pid", "payload"};
    const Value values[] = {Value::string(notification.relname), notification.be_pid,
                            Value::string(notification.extra)};
    const size_t count = keys.empty_payload || *notification.extra ? 3 : 2;
    Arr entries = keys.numbers ? Array::list(std::span(values, count)) : Array::make();
    for (size_t i = 0; keys.names && i < count; ++i) entries->set_name(kNames[i], values[i]);
    return entries;
}

Str decode_bytea(const char* text) {
    size_t size = 0;
    const Owned<unsigned char> bytes(PQunescapeBytea(reinterpret_cast<const unsigned char*>(text), &size));
    if (!bytes) fatal_error("Out of memory while decoding a bytea");
    return String::make({reinterpret_cast<const char*>(bytes.get()), size});
}

}  // namespace tusk::ext::pg
