#include "ext/pgsql/client/link.h"

#include <climits>

#include "runtime/errors.h"

namespace tusk::ext::pg {
namespace {

/// Within a transaction, the statements of `retire` wait until they have this many bytes.
constexpr size_t kMostRetired = 4096;

/// Runs SQL whose result is of no interest. False on failure.
bool run_quietly(PGconn* handle, const char* sql) {
    PGresult* result = PQexec(handle, sql);
    const ExecStatusType status = PQresultStatus(result);
    PQclear(result);
    return status == PGRES_COMMAND_OK || status == PGRES_EMPTY_QUERY;
}

Str copy_of(const Link& link, char* text) {
    const Owned<char> owned(text);
    if (!text) link.fail();
    return String::make(text);
}

}  // namespace

const char* whole_text(const String& text) {
    if (text.contains_nul()) throw Error{"ERROR:  text must not contain any null bytes", "22021"};
    return text.c_str();
}

std::string trimmed(std::string_view message) {
    return std::string(message.substr(0, message.find_last_not_of("\r\n") + 1));
}

std::string client_version() { return fmt::format("{}.{}", PQlibVersion() / 10000, PQlibVersion() % 100); }

void Arguments::set_text(size_t index, Str text) {
    values_[index] = whole_text(*text);
    owners_[index] = std::move(text);
}

void Arguments::set_binary(size_t index, Str bytes) {
    if (bytes->size() > INT_MAX) throw Error{"ERROR:  a parameter must be shorter than 2 GB", "54000"};
    values_[index] = bytes->data();
    sizes_[index] = static_cast<int>(bytes->size());
    formats_[index] = 1;
    owners_[index] = std::move(bytes);
}

std::shared_ptr<Link> Link::open(const char* source, std::span<const Option> defaults) {
    std::vector<const char*> names, values;
    for (const auto& [name, value] : defaults) {
        names.push_back(name);
        values.push_back(value);
    }
    names.insert(names.end(), {"dbname", nullptr});
    values.insert(values.end(), {source, nullptr});
    auto link = std::make_shared<Link>(PQconnectdbParams(names.data(), values.data(), /*expand_dbname=*/1));
    if (PQstatus(link->handle_) != CONNECTION_OK) throw Error{link->error_message(), "08006"};
    return link;
}

Link::Link(PGconn* handle) : handle_(handle) {
    const auto keep = [](void* owner, const char* message) {
        if (Link& link = *static_cast<Link*>(owner); link.keeps_notices) link.notices.emplace_back(message);
    };
    PQsetNoticeProcessor(handle_, keep, this);
}

void Link::close() {
    PQfinish(std::exchange(handle_, nullptr));
    ++turn_;
    ++transaction_;
}

void Link::reset() {
    keeps_notices = false;
    notices.clear();
    retired_.clear();
    type_names_.clear();
    ++turn_;
    ++transaction_;
    PQsetnonblocking(handle_, 0);
    PQsetErrorVerbosity(handle_, PQERRORS_DEFAULT);
    PQsetErrorContextVisibility(handle_, PQSHOW_CONTEXT_ERRORS);
    const PGTransactionStatusType status = PQtransactionStatus(handle_);
    // A command that is still running might never end.
    if (status == PQTRANS_ACTIVE || status == PQTRANS_UNKNOWN) return close();
    if (status != PQTRANS_IDLE) run_quietly(handle_, "ROLLBACK");
    if (!run_quietly(handle_, "DISCARD ALL")) return close();
    while (PGnotify* notification = PQnotifies(handle_)) PQfreemem(notification);
}

bool Link::is_alive() { return PQtransactionStatus(handle_) == PQTRANS_ACTIVE || run_quietly(handle_, ""); }

PGconn* Link::begin_command() {
    skip_results();
    ++turn_;
    if (PQtransactionStatus(handle_) == PQTRANS_IDLE) ++transaction_;
    if (!retired_.empty()) free_retired();
    return handle_;
}

bool Link::skip_results() {
    bool found = false;
    while (PGresult* result = PQgetResult(handle_)) {
        const ExecStatusType status = PQresultStatus(result);
        PQclear(result);
        found = true;
        if (status == PGRES_COPY_IN || status == PGRES_COPY_BOTH) PQputCopyEnd(handle_, "COPY was abandoned");
        char* line = nullptr;
        while (status == PGRES_COPY_OUT && PQgetCopyData(handle_, &line, 0) > 0) PQfreemem(line);
        if (PQstatus(handle_) == CONNECTION_BAD) break;
    }
    return found;
}

Result Link::check(Result result) const {
    const ExecStatusType status = result.status();
    if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK && status != PGRES_SINGLE_TUPLE) fail(result);
    return result;
}

void Link::fail(const Result& result) const {
    const char* sqlstate = PQresultErrorField(result.get(), PG_DIAG_SQLSTATE);
    throw Error{error_message(), sqlstate ? sqlstate : "HY000", result.status()};
}

std::string Link::make_name(std::string_view prefix) { return fmt::format("{}_{:08x}", prefix, ++name_count_); }

void Link::retire(std::string_view sql) { retired_.append(sql).append(";"); }

void Link::free_retired() {
    const PGTransactionStatusType status = PQtransactionStatus(handle_);
    if (status == PQTRANS_IDLE) {
        run_quietly(handle_, retired_.c_str());
    } else if (status != PQTRANS_INTRANS || retired_.size() < kMostRetired) {
        return;
    } else if (!run_quietly(handle_, fmt::format("SAVEPOINT retire; {} RELEASE retire", retired_).c_str())) {
        run_quietly(handle_, "ROLLBACK TO retire; RELEASE retire");
    }
    retired_.clear();
}

Str Link::escape(const String& text) const {
    const char* source = whole_text(text);
    Str escaped = String::allocate(checked_size(text.size(), 2));
    int failed = 0;
    String::resize(escaped, PQescapeStringConn(handle_, escaped->data(), source, text.size(), &failed));
    return failed ? nullptr : escaped;
}

Str Link::escape_bytea(std::string_view bytes) const {
    size_t size = 0;
    const auto* source = reinterpret_cast<const unsigned char*>(bytes.data());
    return copy_of(*this, reinterpret_cast<char*>(PQescapeByteaConn(handle_, source, bytes.size(), &size)));
}

Str Link::quote_identifier(const String& name) const {
    return copy_of(*this, PQescapeIdentifier(handle_, whole_text(name), name.size()));
}

Str Link::quote_literal(const String& text) const {
    return copy_of(*this, PQescapeLiteral(handle_, whole_text(text), text.size()));
}

Str Link::type_name(Oid type) {
    auto known = type_names_.find(type);
    if (known == type_names_.end()) {
        const Result found =
            execute(fmt::format("SELECT typname FROM pg_catalog.pg_type WHERE oid = {}", type).c_str());
        if (found.row_count() == 0) return nullptr;
        known = type_names_.emplace(type, found.text(0, 0)).first;
    }
    return String::make(known->second);
}

Str Link::table_name(Oid table) {
    if (table == InvalidOid) return nullptr;
    const Result found = execute(fmt::format("SELECT relname FROM pg_catalog.pg_class WHERE oid = {}", table).c_str());
    return found.row_count() > 0 ? String::make(found.text(0, 0)) : nullptr;
}

}  // namespace tusk::ext::pg
