// Reading a data source name and options, and the class Pdo\Mysql.
#include "ext/pdo_mysql/driver.h"

#include <algorithm>
#include <climits>

#include "base/ascii.h"
#include "ext/pdo/objects.h"
#include "ext/pdo_mysql/connection.h"
#include "ext/pdo_mysql/driver.stub.h"
#include "runtime/convert.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

using namespace pdo;

constexpr unsigned kDefaultTimeout = 30;

/// Takes a value up to its semicolon. A doubled one stands for itself.
std::string take_value(std::string_view& source) {
    std::string value;
    while (!source.empty()) {
        const char byte = source[0];
        const bool is_escape = source.starts_with(";;");
        source.remove_prefix(is_escape ? 2 : 1);
        if (byte == ';' && !is_escape) break;
        value += byte;
    }
    return value;
}

void read_source(std::string_view source, mysql::Settings& settings) {
    for (size_t equals = source.find('='); equals != std::string_view::npos; equals = source.find('=')) {
        std::string_view name = source.substr(0, equals);
        while (!name.empty() && ascii::is_space(name[0])) name.remove_prefix(1);
        source.remove_prefix(equals + 1);
        const std::string value = take_value(source);
        if (name == "host") settings.host = value;
        if (name == "port") settings.port = static_cast<unsigned>(parse_number(value).int_value);
        if (name == "unix_socket") settings.socket = value;
        if (name == "dbname") settings.database = value;
        if (name == "charset") settings.charset = value;
        if (name == "user") settings.user = value;
        if (name == "password") settings.password = value;
    }
}

std::string text_option(const Credentials& credentials, int64_t attribute) {
    const Value* value = credentials.option(attribute);
    return std::string(value ? to_string(*value)->view() : "");
}

bool flag_option(const Credentials& credentials, int64_t attribute, bool otherwise = false) {
    const Value* value = credentials.option(attribute);
    return value ? to_int(*value) != 0 : otherwise;
}

mysql::Settings read_settings(const Credentials& credentials) {
    mysql::Settings settings;
    settings.socket = ini().get_string("pdo_mysql.default_socket");
    read_source(credentials.source, settings);
    if (credentials.user) settings.user = credentials.user->view();
    if (credentials.password) settings.password = credentials.password->view();
    const Value* timeout = credentials.option(kTimeout);
    settings.connect_timeout =
        timeout ? static_cast<unsigned>(std::clamp<int64_t>(to_int(*timeout), 0, INT_MAX)) : kDefaultTimeout;
    if (flag_option(credentials, kCompress)) settings.flags |= CLIENT_COMPRESS;
    if (flag_option(credentials, kFoundRows)) settings.flags |= CLIENT_FOUND_ROWS;
    if (flag_option(credentials, kIgnoreSpace)) settings.flags |= CLIENT_IGNORE_SPACE;
    if (flag_option(credentials, kMultiStatements, true)) settings.flags |= CLIENT_MULTI_STATEMENTS;
    if (std::string sql = text_option(credentials, kInitCommand); !sql.empty())
        settings.init_commands.push_back(std::move(sql));
    settings.public_key = text_option(credentials, kServerPublicKey);
    settings.tls = {text_option(credentials, kSslKey), text_option(credentials, kSslCertificate),
                    text_option(credentials, kSslAuthority), text_option(credentials, kSslAuthorityFolder),
                    text_option(credentials, kSslCiphers)};
    if (credentials.option(kSslVerifyServer)) settings.verifies_server = flag_option(credentials, kSslVerifyServer);
    return settings;
}

}  // namespace

std::shared_ptr<Connection> pdo::connect_to_mysql(const Credentials& credentials) {
    std::shared_ptr<mysql::Link> link;
    try {
        link = mysql::Link::open(read_settings(credentials));
    } catch (const mysql::Error& error) {
        throw Failure{error.sqlstate, error.code, error.message};
    }
    link->local_files = {flag_option(credentials, kLocalInfile), text_option(credentials, kLocalInfileDirectory)};
    auto connection = std::make_shared<MysqlConnection>(std::move(link), credentials.is_persistent);
    connection->set_autocommit(true);
    return connection;
}

static int64_t Pdo_Mysql_getWarningCount(Object& self) {
    return self.as<PdoObject>().connection_of<MysqlConnection>("mysql").link->status().warning_count;
}

}  // namespace tusk::ext
