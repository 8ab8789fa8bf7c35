// A connection to MySQL or MariaDB, as mysqli and pdo_mysql share it. It makes libmariadb act as PHP's mysqlnd does.
//
// The wire carries one command's results at a time, and the library drops pending ones whenever it sees fit. So every
// command starts with `begin_command`, which refuses while results are pending. A Link holds no PHP values, and may
// outlive a request. Failures are thrown as Error.
#pragma once

#include <mariadb/errmsg.h>
#include <mariadb/mysql.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/string.h"

namespace tusk::ext::mysql {

struct Error {
    unsigned code = 0;
    std::string message = {};
    std::string sqlstate = "HY000";
};

[[noreturn]] void throw_out_of_sync();
[[noreturn]] void throw_gone_away();

/// Programs look for "mysqlnd" in this to learn how results are typed.
Str client_info();

/// An empty string is no setting.
struct Settings {
    struct Tls {
        std::string key, certificate, authority, authority_folder, ciphers;
        bool operator==(const Tls&) const = default;
    };

    std::string host, socket, user, password, database, charset, public_key;
    unsigned port = 0;
    /// CLIENT_*
    unsigned long flags = 0;
    /// In seconds.
    unsigned connect_timeout = 0, read_timeout = 0;
    std::vector<std::string> init_commands;
    Tls tls;
    /// If not chosen, the server is verified when `tls` has a setting.
    std::optional<bool> verifies_server;

    bool operator==(const Settings&) const = default;
};

/// What LOAD DATA LOCAL may send. It is the server that names the file.
struct LocalFiles {
    bool allows_any = false;
    std::string directory;
};

/// Whether a query may hold several statements.
enum class Batch : bool { No, Yes };

class Link {
public:
    static std::shared_ptr<Link> open(Settings settings);

    explicit Link(Settings settings);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    ~Link() { close(); }

    void close();
    /// Makes the session as it was when opened, and ends its statements and results. If it cannot, it closes.
    void reset();
    /// Asks the server.
    bool is_alive();
    bool is_open() const { return is_initialized_ && mysql_.net.pvio; }
    /// True while PHP code that the library has called is running. It must not be closed or reset then.
    bool is_calling_back() const { return is_calling_back_; }

    MYSQL* handle() { return &mysql_; }
    const MYSQL& status() const { return mysql_; }
    const Settings& settings() const { return settings_; }

    /// Takes the wire for a command, of `statement` if that is given.
    void begin_command(MYSQL_STMT* statement = nullptr);
    /// Changes with each command, so that a reader can tell whether the pending results are its own.
    uint64_t turn() const { return turn_; }
    /// Throws the library's last error.
    [[noreturn]] void fail();
    [[noreturn]] void fail(MYSQL_STMT* statement);
    /// Calls a function of the library that is a whole command and returns zero for success.
    template <class Function, class... Arguments>
    void run(Function function, Arguments... arguments) {
        begin_command();
        if (function(&mysql_, arguments...)) fail();
    }

    /// Leaves the first result pending.
    void query(std::string_view sql, Batch batch = Batch::No);
    /// The two halves of `query`.
    void send(std::string_view sql, Batch batch = Batch::No);
    void receive();
    bool awaits_reply() const { return awaits_reply_; }
    /// Runs one statement and drops its results.
    void execute(std::string_view sql);

    /// Whether the current result has rows, of a query, that nobody has started to read.
    bool has_unclaimed_rows() const { return is_open() && mysql_.status == MYSQL_STATUS_GET_RESULT; }
    /// Starts to read them. The handle lasts until `skip_rows`.
    MYSQL_RES* claim_rows();
    void skip_rows();
    // These keep `status()` as PHP has it, at the start and the end of a result.
    void on_result();
    void count_rows(uint64_t count) { mysql_.affected_rows = count; }
    bool has_more_results() const { return is_open() && (mysql_.server_status & SERVER_MORE_RESULTS_EXIST); }
    /// False if there is none, or the rows of this one are unread.
    bool next_result();
    void skip_results();
    /// Breaks the connection, where reading the rest of a result might never end.
    void abandon();
    /// Closes a statement once the wire is free.
    void retire(MYSQL_STMT* statement);

    void change_user(const char* user, const char* password, const char* database);
    void set_charset(const char* name);
    /// For use between single quotes, by the session's character set and SQL mode.
    Str escape(std::string_view text);
    bool has_backslash_escapes() const { return !(mysql_.server_status & SERVER_STATUS_NO_BACKSLASH_ESCAPES); }
    /// The size of the character that starts `text`, which must not be empty.
    size_t character_size(std::string_view text) const;
    Str statistics();

    LocalFiles local_files;

private:
    friend class LocalFile;

    void connect();
    void set_tls_options();
    void start_session();
    bool is_busy() const { return awaits_reply_ || mysql_.status != MYSQL_STATUS_READY || has_more_results(); }
    void close_retired();
    [[noreturn]] void fail(Error error);

    MYSQL mysql_{};
    Settings settings_;
    uint64_t turn_ = 0;
    /// Of the current command.
    MYSQL_STMT* statement_ = nullptr;
    MYSQL_RES* rows_ = nullptr;
    std::vector<MYSQL_STMT*> retired_;
    /// Why a local file was not sent.
    std::optional<Error> refusal_;
    Batch batch_;
    bool is_initialized_ = false;
    bool awaits_reply_ = false;
    bool is_calling_back_ = false;
};

}  // namespace tusk::ext::mysql
