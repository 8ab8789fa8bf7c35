// Opening, resetting and closing a Link.
#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <climits>

#include "base/ascii.h"
#include "ext/mysqli/client/link.h"
#include "ext/mysqli/client/local_file.h"
#include "ext/standard/network/waiting.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

namespace tusk::ext::mysql {
namespace {

constexpr unsigned kDefaultPort = 3306;
constexpr unsigned kLongestTimeout = INT_MAX / 1000;
constexpr unsigned kDefaultReadTimeout = 24 * 60 * 60;
/// The library's `dialog` would ask at the terminal.
constexpr char kAuthentications[] =
    "mysql_native_password,caching_sha2_password,sha256_password,client_ed25519,mysql_clear_password";
constexpr unsigned long kChoosableFlags = CLIENT_FOUND_ROWS | CLIENT_NO_SCHEMA | CLIENT_COMPRESS | CLIENT_IGNORE_SPACE |
                                          CLIENT_INTERACTIVE | CLIENT_MULTI_STATEMENTS |
                                          CLIENT_CAN_HANDLE_EXPIRED_PASSWORDS;

const char* or_null(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

int await_socket(my_socket socket, my_bool reads, int milliseconds) {
    return (reads && arrives_soon(socket)) ||
           wait_on_socket(socket, reads ? POLLIN : POLLOUT, milliseconds > 0 ? milliseconds / 1000.0 : -1);
}

struct Address {
    std::string host;
    unsigned port;
};

/// The host may be in brackets, and may end in a port.
Address read_address(std::string_view host, unsigned port) {
    const size_t colon = host.rfind(':');
    if (colon != std::string_view::npos && colon > 0 && (host.find(':') == colon || host[colon - 1] == ']')) {
        port = static_cast<unsigned>(parse_number(host.substr(colon + 1)).int_value);
        host = host.substr(0, colon);
    }
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    return {std::string(host), port ? port : kDefaultPort};
}

Error unknown_host(std::string_view host) {
    return {CR_CONNECTION_ERROR,
            fmt::format("php_network_getaddresses: getaddrinfo for {} failed: Name or service not known", host)};
}

/// Programs match these messages to decide whether to try again.
Error in_php_words(Error error, std::string_view host) {
    if (error.code == CR_UNKNOWN_HOST) return unknown_host(host);
    if (error.code == CR_SERVER_LOST) return {CR_SERVER_GONE_ERROR, "MySQL server has gone away"};
    if (error.code == CR_SSL_CONNECTION_ERROR) return {CR_CONNECTION_ERROR, error.message};
    const size_t bracket = error.message.rfind('(');
    if (error.code != CR_CONNECTION_ERROR || bracket == std::string::npos) return error;
    const auto number = static_cast<int>(parse_number(error.message.substr(bracket + 1)).int_value);
    return {CR_CONNECTION_ERROR, std::strerror(number == EINPROGRESS ? ECONNREFUSED : number)};
}

}  // namespace

std::shared_ptr<Link> Link::open(Settings settings) {
    auto link = std::make_shared<Link>(std::move(settings));
    link->connect();
    link->start_session();
    return link;
}

Link::Link(Settings settings)
    : settings_(std::move(settings)), batch_(settings_.flags & CLIENT_MULTI_STATEMENTS ? Batch::Yes : Batch::No) {
    is_initialized_ = mysql_init(&mysql_) != nullptr;
    if (!is_initialized_) throw Error{CR_OUT_OF_MEMORY, "Out of memory"};
}

void Link::connect() {
    const auto set = [&](mysql_option option, unsigned number) { mysql_options(&mysql_, option, &number); };
    const auto default_timeout =
        static_cast<unsigned>(std::clamp<int64_t>(ini().get_int("default_socket_timeout"), 0, kLongestTimeout));
    set(MYSQL_OPT_CONNECT_TIMEOUT,
        settings_.connect_timeout ? std::min(settings_.connect_timeout, kLongestTimeout) : default_timeout);
    set(MYSQL_OPT_READ_TIMEOUT,
        settings_.read_timeout ? std::min(settings_.read_timeout, kLongestTimeout) : kDefaultReadTimeout);
    mysql_options(&mysql_, MARIADB_OPT_RESTRICTED_AUTH, kAuthentications);
    if (const char* key = or_null(settings_.public_key)) mysql_options(&mysql_, MYSQL_SERVER_PUBLIC_KEY, key);
    if (const char* charset = or_null(settings_.charset)) {
        if (!mariadb_get_charset_by_name(charset)) throw Error{CR_CANT_READ_CHARSET, "Unknown character set"};
        mysql_options(&mysql_, MYSQL_SET_CHARSET_NAME, charset);
    }
    mysql_optionsv(&mysql_, MARIADB_OPT_IO_WAIT, await_socket);
    LocalFile::install(*this);
    const bool wants_tls = (settings_.flags & CLIENT_SSL) || settings_.tls != Settings::Tls();
    if (wants_tls) set_tls_options();

    const bool is_local = settings_.host.empty() || ascii::equal_ignoring_case(settings_.host, "localhost");
    const Address address = is_local ? Address{"localhost", 0} : read_address(settings_.host, settings_.port);
    // To the library these would make the name a list of hosts, options or plug-ins.
    if (address.host.empty() || address.host.find_first_of(";,=/") != std::string::npos)
        throw unknown_host(address.host);
    set(MYSQL_OPT_PROTOCOL, is_local ? MYSQL_PROTOCOL_SOCKET : MYSQL_PROTOCOL_TCP);
    if (!mysql_real_connect(&mysql_, address.host.c_str(), settings_.user.c_str(), settings_.password.c_str(),
                            or_null(settings_.database), address.port, is_local ? or_null(settings_.socket) : nullptr,
                            (settings_.flags & kChoosableFlags) | CLIENT_MULTI_RESULTS | CLIENT_PS_MULTI_RESULTS)) {
        throw in_php_words({mysql_errno(&mysql_), mysql_error(&mysql_)}, address.host);
    }
    // The library goes on in plain text with a server that has no TLS.
    if (wants_tls && !mysql_get_ssl_cipher(&mysql_))
        throw Error{CR_CONNECTION_ERROR, "Cannot connect to MySQL using SSL: the server does not offer it"};
    fcntl(mysql_get_socket(&mysql_), F_SETFD, FD_CLOEXEC);
}

void Link::set_tls_options() {
    const Settings::Tls& tls = settings_.tls;
    const my_bool verifies = settings_.verifies_server.value_or(tls != Settings::Tls());
    mysql_ssl_set(&mysql_, or_null(tls.key), or_null(tls.certificate), verifies ? or_null(tls.authority) : nullptr,
                  verifies ? or_null(tls.authority_folder) : nullptr, or_null(tls.ciphers));
    const my_bool yes = true;
    mysql_options(&mysql_, MYSQL_OPT_SSL_ENFORCE, &yes);
    mysql_options(&mysql_, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
}

void Link::start_session() {
    // Unless told otherwise, PHP speaks the server's character set. The library has a default of its own.
    const MARIADB_CHARSET_INFO* preferred = mariadb_get_charset_by_nr(mysql_.server_language);
    if (settings_.charset.empty() && preferred && preferred->char_minlen == 1 && preferred->nr != mysql_.charset->nr) {
        execute(fmt::format("SET NAMES {} COLLATE {}", preferred->csname, preferred->name));
        mysql_.charset = preferred;
    }
    for (const std::string& sql : settings_.init_commands) {
        query(sql, batch_);
        skip_results();
    }
}

void Link::close() {
    if (!std::exchange(is_initialized_, false)) return;
    ++turn_;
    statement_ = nullptr;
    if (rows_) {
        rows_->handle = nullptr;
        mysql_free_result(std::exchange(rows_, nullptr));
    }
    mysql_close(&mysql_);
    close_retired();
}

void Link::reset() {
    local_files = {};
    try {
        // Unlike mysql_reset_connection, this also restores the user and the database.
        mysql_options(&mysql_, MYSQL_SET_CHARSET_NAME, or_null(settings_.charset));
        run(mysql_change_user, settings_.user.c_str(), settings_.password.c_str(), or_null(settings_.database));
        start_session();
    } catch (const Error&) {
        close();
    } catch (const Unwind&) {  // it stays pending
        close();
    }
}

void Link::change_user(const char* user, const char* password, const char* database) {
    mysql_options(&mysql_, MYSQL_SET_CHARSET_NAME, mysql_.charset->csname);
    run(mysql_change_user, user, password, database);
}

void Link::set_charset(const char* name) {
    if (!mariadb_get_charset_by_name(name)) throw Error{CR_CANT_READ_CHARSET, "Invalid character set was provided"};
    run(mysql_set_character_set, name);
}

}  // namespace tusk::ext::mysql
