#pragma once

#include "ext/pdo/placeholders.h"
#include "ext/pgsql/client/link.h"
#include "runtime/call.h"

namespace tusk::ext::pdo {

/// The values of Pdo\Pgsql::ATTR_*.
enum PgsqlAttribute : uint16_t { kDisablePrepares = kFirstDriverAttribute, kResultMemorySize };

class PgsqlConnection final : public Connection,
                              public SqlSyntax,
                              public std::enable_shared_from_this<PgsqlConnection> {
public:
    /// The attributes that a script may change, for the connection or for one statement.
    struct Choices {
        bool set(int64_t attribute, const Value& value);

        bool emulates = false;
        bool names_statements = true;
        bool buffers = true;
    };

    explicit PgsqlConnection(std::shared_ptr<pg::Link> opened) : link(std::move(opened)) {}

    std::unique_ptr<Query> prepare(const String& sql, const Array& options) override;
    int64_t execute(const String& sql) override;
    Str quote(const String& text, int64_t type) override;
    Str last_insert_id(const String* sequence) override;
    void begin() override { run("BEGIN"); }
    void commit() override { run("COMMIT"); }
    void roll_back() override { run("ROLLBACK"); }
    bool in_transaction() const override;
    std::optional<Value> attribute(int64_t attribute) const override;
    bool set_attribute(int64_t attribute, const Value& value) override { return choices_.set(attribute, value); }
    void trace(Tracer& tracer) const override { on_notice_.trace(tracer); }
    void forget_script() override { set_notice_callback({}); }
    void reset() override;
    bool is_alive() override { return link->is_alive(); }

    size_t character_size(std::string_view text) const override;
    size_t end_of_opaque(std::string_view sql, size_t start) const override;
    std::string_view boolean(bool truth) const override { return truth ? "'t'" : "'f'"; }

    void set_notice_callback(const Callable& callback);

    /// Turns a pg::Error into a Failure. Then it gives the notices to their callback, which may do anything.
    template <class Operation>
    auto translating(Operation operation) {
        std::optional<pg::Error> failure;
        try {
            auto result = operation();
            if (!link->notices.empty()) deliver_notices();
            return result;
        } catch (pg::Error& error) {
            failure = std::move(error);
        }
        deliver_notices();
        throw to_failure(*failure);
    }
    static Failure to_failure(const pg::Error& error) { return {error.sqlstate, error.status, error.message}; }

    const std::shared_ptr<pg::Link> link;

private:
    void run(const char* sql);
    void deliver_notices();

    Choices choices_;
    Callable on_notice_;
    /// libpq does not tell while rows are arriving.
    mutable bool was_in_transaction_ = false;
};

std::unique_ptr<Query> make_pgsql_query(std::shared_ptr<PgsqlConnection> connection, const String& sql,
                                        PgsqlConnection::Choices choices, bool scrolls);

/// A stream. Throws pg::Error.
Value open_large_object(std::shared_ptr<pg::Link> link, Oid oid, std::string_view mode);
/// Nothing unless it is such a stream.
std::optional<Oid> large_object_of(Stream& stream);

}  // namespace tusk::ext::pdo
