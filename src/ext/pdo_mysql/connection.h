#pragma once

#include "ext/mysqli/client/statement.h"
#include "ext/pdo/placeholders.h"

namespace tusk::ext::pdo {

/// The values of Pdo\Mysql::ATTR_*.
enum MysqlAttribute : uint16_t {
    kBufferedQuery = kFirstDriverAttribute,
    kLocalInfile,
    kInitCommand,
    kCompress,
    kDirectQuery,
    kFoundRows,
    kIgnoreSpace,
    kSslKey,
    kSslCertificate,
    kSslAuthority,
    kSslAuthorityFolder,
    kSslCiphers,
    kServerPublicKey,
    kMultiStatements,
    kSslVerifyServer,
    kLocalInfileDirectory,
};

class MysqlConnection final : public Connection,
                              public SqlSyntax,
                              public std::enable_shared_from_this<MysqlConnection> {
public:
    /// The attributes that a script may change.
    struct Choices {
        bool emulates = true;
        bool buffers = true;
        bool stringifies = false;
        bool names_tables = false;
        bool is_national = false;
    };

    MysqlConnection(std::shared_ptr<mysql::Link> opened, bool is_persistent);

    std::unique_ptr<Query> prepare(const String& sql, const Array& options) override;
    int64_t execute(const String& sql) override;
    Str quote(const String& text, int64_t type) override;
    Str last_insert_id(const String*) override;
    void begin() override { run("START TRANSACTION"); }
    void commit() override { run("COMMIT"); }
    void roll_back() override { run("ROLLBACK"); }
    bool in_transaction() const override { return link->status().server_status & SERVER_STATUS_IN_TRANS; }
    std::optional<Value> attribute(int64_t attribute) const override;
    bool set_attribute(int64_t attribute, const Value& value) override;
    void reset() override;
    bool is_alive() override { return link->is_alive(); }

    size_t character_size(std::string_view text) const override { return link->character_size(text); }
    size_t end_of_opaque(std::string_view sql, size_t start) const override;
    std::string_view boolean(bool truth) const override { return truth ? "1" : "0"; }

    /// Leaves the first result pending. Throws mysql::Error.
    void query(std::string_view sql) const { link->query(sql, batch_); }
    /// Of the current result.
    int64_t row_count() const { return std::max<int64_t>(static_cast<int64_t>(link->status().affected_rows), 0); }
    void set_autocommit(bool is_on);

    /// Turns a mysql::Error into a Failure.
    template <class Operation>
    auto translating(Operation operation) const {
        try {
            return operation();
        } catch (const mysql::Error& error) {
            throw to_failure(error);
        }
    }

    const std::shared_ptr<mysql::Link> link;
    Choices choices;

private:
    Failure to_failure(const mysql::Error& error) const;
    void run(std::string_view sql);
    bool has_autocommit() const { return link->status().server_status & SERVER_STATUS_AUTOCOMMIT; }

    mysql::Batch batch_;
    /// Null if it is persistent.
    Ref<Resource> farewell_;
};

std::unique_ptr<Query> make_mysql_query(std::shared_ptr<MysqlConnection> connection, const String& sql);

}  // namespace tusk::ext::pdo
