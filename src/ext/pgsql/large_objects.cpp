#include "ext/pgsql/large_objects.stub.h"
#include "ext/pgsql/objects.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/output.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

using namespace pgsql;

pg::LargeObject& open(Object& given) {
    if (!given.as<PgsqlLob>().object) throw_error("PostgreSQL large object has already been closed");
    return *given.as<PgsqlLob>().object;
}

Oid read_oid(const Call& call, size_t index) {
    const std::optional<Oid> oid = pg::parse_oid(*call.string(index));
    if (oid.value_or(InvalidOid) == InvalidOid) throw_value_error("Invalid OID value passed");
    return *oid;
}

/// Null if `open_basedir` forbids it.
Str read_path(const Call& call, size_t index) {
    Str path = call.string(index);
    return is_path_allowed(require_path(*path, call.position(index))) ? path : nullptr;
}

int read_mode(std::string_view mode) {
    const bool reads = mode.find('r') != std::string_view::npos;
    if (!reads && mode.find('w') == std::string_view::npos)
        throw_value_error("Mode must be one of 'r', 'r+', 'w', or 'w+'");
    if (mode.find('+') != std::string_view::npos) return INV_READ | INV_WRITE;
    return reads ? INV_READ : INV_WRITE;
}

}  // namespace

static Value php_pg_lo_create(const Value* first, const Value* second) {
    const Call call{first, second};
    const Oid wanted = call.has(0) ? read_oid(call, 0) : InvalidOid;
    const Oid oid = lo_create(call.link->begin_command(), wanted);
    if (oid != InvalidOid) return oid;
    function_warning("Unable to create PostgreSQL large object");
    return false;
}

static bool php_pg_lo_unlink(const Value& first, const Value* second) {
    const Call call{&first, second};
    const Oid oid = read_oid(call, 0);
    if (lo_unlink(call.link->begin_command(), oid) >= 0) return true;
    function_warning("Unable to delete PostgreSQL large object {}", oid);
    return false;
}

static Value php_pg_lo_open(const Value& first, const Value* second, const Value* third) {
    const Call call{&first, second, third};
    const Oid oid = read_oid(call, 0);
    const int mode = read_mode(*call.string(1));
    try {
        auto object = std::make_unique<pg::LargeObject>(call.link, oid, mode);
        auto lob = make_native<PgsqlLob>(builtin_class("PgSql\\Lob"));
        lob->object = std::move(object);
        return lob;
    } catch (const pg::Error&) {
        function_warning("Unable to open PostgreSQL large object");
        return false;
    }
}

static bool php_pg_lo_close(Object& lob) {
    open(lob);
    lob.as<PgsqlLob>().object = nullptr;
    return true;
}

static Value php_pg_lo_read(Object& lob, int64_t length) {
    if (length < 0) throw_argument_value_error(2, "must be greater or equal than 0");
    Str bytes = String::allocate(checked_size(static_cast<size_t>(length), 1));
    const std::optional<size_t> count = open(lob).read(bytes->data(), bytes->size());
    if (!count) return false;
    String::resize(bytes, *count);
    return bytes;
}

static int64_t php_pg_lo_read_all(Object& lob) {
    char part[1 << 13];
    size_t total = 0;
    while (const size_t count = open(lob).read(part, sizeof part).value_or(0)) {
        echo({part, count});
        total += count;
    }
    return static_cast<int64_t>(total);
}

static Value php_pg_lo_write(Object& lob, String& bytes, std::optional<int64_t> length) {
    if (length && *length < 0) throw_argument_value_error(3, "must be greater than or equal to 0");
    const size_t size = length ? static_cast<size_t>(*length) : bytes.size();
    if (size > bytes.size())
        throw_argument_value_error(3, "must be less than or equal to the length of argument #2 ($buf)");
    return size_or_false(open(lob).write(bytes.view().substr(0, size)));
}

static bool php_pg_lo_seek(Object& lob, int64_t offset, int64_t whence) {
    if (whence != SEEK_SET && whence != SEEK_CUR && whence != SEEK_END)
        throw_argument_value_error(3, "must be one of PGSQL_SEEK_SET, PGSQL_SEEK_CUR, or PGSQL_SEEK_END");
    return open(lob).seek(offset, static_cast<int>(whence)).has_value();
}

static int64_t php_pg_lo_tell(Object& lob) { return open(lob).seek(0, SEEK_CUR).value_or(-1); }
static bool php_pg_lo_truncate(Object& lob, int64_t size) { return open(lob).truncate(size); }

static Value php_pg_lo_import(const Value& first, const Value* second, const Value* third) {
    const Call call{&first, second, third};
    const Str path = read_path(call, 0);
    if (!path) return false;
    const Oid wanted = call.has(1) ? read_oid(call, 1) : InvalidOid;
    const Oid oid = lo_import_with_oid(call.link->begin_command(), path->c_str(), wanted);
    return oid == InvalidOid ? Value(false) : Value(oid);
}

static bool php_pg_lo_export(const Value& first, const Value* second, const Value* third) {
    const Call call{&first, second, third};
    const Oid oid = read_oid(call, 0);
    const Str path = read_path(call, 1);
    return path && lo_export(call.link->begin_command(), oid, path->c_str()) >= 0;
}

}  // namespace tusk::ext
