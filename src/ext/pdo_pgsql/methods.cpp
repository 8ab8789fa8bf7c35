// The class Pdo\Pgsql.
#include <poll.h>

#include <climits>

#include "ext/pdo/objects.h"
#include "ext/pdo_pgsql/connection.h"
#include "ext/pdo_pgsql/methods.stub.h"
#include "ext/pgsql/client/copy.h"
#include "ext/pgsql/client/large_object.h"
#include "ext/standard/streams/quiet_open.h"
#include "runtime/convert.h"

namespace tusk::ext {
namespace {

using namespace pdo;

PgsqlConnection& connection_of(Object& self) { return self.as<PdoObject>().connection_of<PgsqlConnection>("pgsql"); }

/// Gives `operation` the link, and reports its failure as PDO does.
template <class Operation>
auto attempt(Object& self, Operation operation) {
    PgsqlConnection& connection = connection_of(self);
    return self.as<PdoObject>().attempt(
        [&] { return connection.translating([&] { return operation(*connection.link); }); });
}

pg::Copy describe_copy(const String& table, const String& separator, const String& null_text, const String* fields) {
    return {fields ? fmt::format("{} ({})", table, *fields) : std::string(table.view()),
            separator.is_empty() ? '\t' : separator[0], null_text.is_empty() ? R"(\\N)" : null_text.view()};
}

Ref<Stream> open_file(const String& path, std::string_view mode, const char* complaint) {
    Ref<Stream> file = open_stream_quietly(require_path(path, 2), mode);
    if (!file) throw pg::Error{complaint};
    return file;
}

pg::Owned<PGnotify> take_notification(pg::Link& link) {
    if (!PQconsumeInput(link.handle())) link.fail();
    return pg::Owned<PGnotify>(PQnotifies(link.handle()));
}

}  // namespace

static Str Pdo_Pgsql_escapeIdentifier(Object& self, String& name) {
    const Value quoted = attempt(self, [&](pg::Link& link) { return Value(link.quote_identifier(name)); });
    if (!quoted.is_string()) throw_exception("PDOException", "The identifier cannot be escaped");
    return quoted.as_string();
}

static bool Pdo_Pgsql_copyFromArray(Object& self, String& table, const Value& rows, String& separator,
                                    String& null_text, String* fields) {
    return attempt(self, [&](pg::Link& link) {
        pg::copy_from_rows(link, describe_copy(table, separator, null_text, fields), rows);
        return true;
    });
}

static bool Pdo_Pgsql_copyFromFile(Object& self, String& table, String& path, String& separator, String& null_text,
                                   String* fields) {
    return attempt(self, [&](pg::Link& link) {
        const Ref<Stream> file = open_file(path, "rb", "Unable to open the file");
        pg::copy_from_stream(link, describe_copy(table, separator, null_text, fields), *file);
        return true;
    });
}

static Value Pdo_Pgsql_copyToArray(Object& self, String& table, String& separator, String& null_text, String* fields) {
    return attempt(self, [&](pg::Link& link) {
        return Value(pg::copy_to_rows(link, describe_copy(table, separator, null_text, fields)));
    });
}

static bool Pdo_Pgsql_copyToFile(Object& self, String& table, String& path, String& separator, String& null_text,
                                 String* fields) {
    return attempt(self, [&](pg::Link& link) {
        const Ref<Stream> file = open_file(path, "wb", "Unable to open the file for writing");
        pg::copy_to_stream(link, describe_copy(table, separator, null_text, fields), *file);
        return true;
    });
}

static Value Pdo_Pgsql_lobCreate(Object& self) {
    return attempt(self, [](pg::Link& link) {
        const Oid oid = lo_creat(link.begin_command(), INV_READ | INV_WRITE);
        if (oid == InvalidOid) link.fail();
        return Value(int_to_string(oid));
    });
}

static Value Pdo_Pgsql_lobOpen(Object& self, String& text, String& mode) {
    const std::optional<Oid> oid = pg::parse_oid(text);
    return attempt(
        self, [&](pg::Link&) { return oid ? open_large_object(connection_of(self).link, *oid, mode) : Value(false); });
}

static bool Pdo_Pgsql_lobUnlink(Object& self, String& text) {
    const std::optional<Oid> oid = pg::parse_oid(text);
    return attempt(self, [&](pg::Link& link) {
        if (oid && lo_unlink(link.begin_command(), *oid) < 0) link.fail();
        return oid.has_value();
    });
}

static Value Pdo_Pgsql_getNotify(Object& self, int64_t mode, int64_t milliseconds) {
    if (mode == static_cast<int64_t>(Style::Default)) mode = self.as<PdoObject>().default_mode.bits();
    if (mode < static_cast<int64_t>(Style::Assoc) || mode > static_cast<int64_t>(Style::Both))
        throw_argument_value_error(1, "must be one of PDO::FETCH_BOTH, PDO::FETCH_ASSOC, or PDO::FETCH_NUM");
    if (milliseconds < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    return attempt(self, [&](pg::Link& link) -> Value {
        pg::Owned<PGnotify> notification = take_notification(link);
        if (!notification && milliseconds > 0) {
            pollfd socket{PQsocket(link.handle()), POLLIN, 0};
            poll(&socket, 1, static_cast<int>(std::min<int64_t>(milliseconds, INT_MAX)));
            notification = take_notification(link);
        }
        if (!notification) return false;
        const auto style = static_cast<Style>(mode);
        return pg::describe(*notification,
                            {.numbers = style != Style::Assoc, .names = style != Style::Num, .empty_payload = false});
    });
}

static int64_t Pdo_Pgsql_getPid(Object& self) { return PQbackendPID(connection_of(self).link->handle()); }

static void Pdo_Pgsql_setNoticeCallback(Object& self, const Callable& callback) {
    connection_of(self).set_notice_callback(callback);
}

}  // namespace tusk::ext
