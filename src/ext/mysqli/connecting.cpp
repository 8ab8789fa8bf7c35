// Options, and opening and closing the link of a mysqli object.
#include "ext/mysqli/connecting.h"

#include <algorithm>
#include <climits>

#include "ext/mysqli/client/farewell.h"
#include "ext/mysqli/links.h"
#include "runtime/convert.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

using namespace mysqli;

/// The values of the MYSQLI_OPT_* constants, which are not all the library's.
enum Option : uint8_t {
    kConnectTimeout = 0,
    kInitCommand = 3,
    kDefaultFile = 4,
    kDefaultGroup = 5,
    kCharsetName = 7,
    kLocalInfile = 8,
    kReadTimeout = 11,
    kVerifyServer = 21,
    kPublicKey = 35,
    kExpiredPasswords = 37,
    kLocalDirectory = 43,
    kNativeNumbers = 201,
    kCommandBufferSize = 202,
    kReadBufferSize = 203,
};

constexpr int64_t kFlagNoVerification = 64;

std::string or_setting(const String* given, std::string_view setting) {
    return std::string(given ? given->view() : ini().get_string(setting));
}

mysql::Settings complete(mysql::Settings settings, const Login& login) {
    settings.host = or_setting(login.host && !login.host->is_empty() ? login.host : nullptr, "mysqli.default_host");
    settings.socket =
        or_setting(login.socket && !login.socket->is_empty() ? login.socket : nullptr, "mysqli.default_socket");
    settings.user = or_setting(login.user, "mysqli.default_user");
    settings.password = or_setting(login.password, "mysqli.default_pw");
    settings.database = login.database ? login.database->view() : "";
    settings.port = static_cast<unsigned>(login.port.value_or(0) ? *login.port : ini().get_int("mysqli.default_port"));
    settings.flags |= static_cast<unsigned long>(login.flags) & ~CLIENT_MULTI_STATEMENTS;
    if (login.flags & kFlagNoVerification) settings.verifies_server = false;
    if (login.flags & CLIENT_SSL_VERIFY_SERVER_CERT) settings.verifies_server = true;
    return settings;
}

void apply_local_files(const MysqliObject& self) {
    if (self.stage() != Stage::Ready) return;
    self.link()->local_files = {
        self.allows_local_files.value_or(ini().get_bool("mysqli.allow_local_infile")),
        self.local_directory.value_or(std::string(ini().get_string("mysqli.local_infile_directory")))};
}

}  // namespace

void MysqliObject::connect(const mysql::Settings& wanted, bool is_persistent) {
    links_ = Links::current();
    link_ = links_->acquire(wanted, is_persistent);
    if (!is_persistent) farewell_ = make_resource<mysql::Farewell>(link_);
}

void MysqliObject::disconnect() {
    if (link_) links_->release(std::move(link_), !farewell_);
    farewell_ = nullptr;
}

void MysqliObject::require_closable() const {
    if (link_ && link_->is_calling_back()) throw_error("mysqli object cannot be closed while it sends a file");
}

bool mysqli::connect(MysqliObject& self, const Login& login) {
    mysql::Settings settings = complete(self.settings, login);
    bool is_persistent = settings.host.starts_with("p:") || settings.host.starts_with("P:");
    if (is_persistent) settings.host.erase(0, 2);
    if (is_persistent && !ini().get_bool("mysqli.allow_persistent")) {
        function_warning("Persistent connections are disabled. Downgrading to normal");
        is_persistent = false;
    }
    self.require_closable();
    self.disconnect();
    if (!Links::current()->has_room(settings, is_persistent)) return false;
    *self.error = {};
    try {
        self.connect(settings, is_persistent);
    } catch (mysql::Error& error) {
        *self.error = std::move(error);
    }
    state<Reporting>().connect_error = *self.error;
    if (self.stage() != Stage::Ready) {
        announce(*self.error);
        return false;
    }
    self.unconnected_stage = Stage::Initialized;
    apply_local_files(self);
    return true;
}

bool mysqli::set_option(MysqliObject& self, int64_t option, const Value& value) {
    self.require(Stage::Initialized);
    const auto seconds = [&] { return static_cast<unsigned>(std::clamp<int64_t>(to_int(value), 0, INT_MAX)); };
    const auto text = [&] { return std::string(to_string(value)->view()); };
    mysql::Settings& settings = self.settings;
    switch (option) {
        case kConnectTimeout: settings.connect_timeout = seconds(); break;
        case kReadTimeout: settings.read_timeout = seconds(); break;
        case kInitCommand: settings.init_commands.push_back(text()); break;
        case kCharsetName: settings.charset = text(); break;
        case kPublicKey: settings.public_key = text(); break;
        case kVerifyServer: settings.verifies_server = to_int(value) != 0; break;
        case kExpiredPasswords: settings.flags = to_int(value) ? CLIENT_CAN_HANDLE_EXPIRED_PASSWORDS : 0; break;
        case kLocalInfile: self.allows_local_files = to_int(value) != 0; break;
        case kLocalDirectory: self.local_directory = text(); break;
        case kNativeNumbers: self.numbers = to_int(value) ? mysql::Numbers::Native : mysql::Numbers::Strings; break;
        // PHP reads no option files either, and the library sizes its own buffers.
        case kDefaultFile:
        case kDefaultGroup:
        case kCommandBufferSize:
        case kReadBufferSize: break;
        default: return false;
    }
    apply_local_files(self);
    return true;
}

}  // namespace tusk::ext
