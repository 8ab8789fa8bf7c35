// The process, the machine and the engine's own state.
#include "ext/standard/system/environment.h"
#include "ext/standard/system/environment.stub.h"

#include <pwd.h>
#include <sys/ipc.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "ext/core/extensions.h"
#include "ext/standard/network/mail.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/standard/system/process_changes.h"
#include "ext/standard/web/client.h"
#include "runtime/embedding.h"
#include "runtime/engine.h"

namespace tusk::ext {
namespace {

/// Of the main script; without one, the process is its owner.
FileStatus script_status() {
    FileStatus file{};
    const Array& files = *engine().included_files;
    const Key first = files.is_empty() ? Key(0) : files.key_at(0);
    if (first.is_int() || stat(first.as_string().c_str(), &file) != 0) {
        file.st_uid = getuid();
        file.st_gid = getgid();
    }
    return file;
}

utsname system_names() {
    utsname names{};
    uname(&names);
    return names;
}

/// PHP takes memory from the system in chunks of this size.
int64_t memory_size(size_t bytes, bool in_chunks) {
    constexpr size_t kChunk = 2 << 20;
    return static_cast<int64_t>(in_chunks ? (bytes / kChunk + 1) * kChunk : bytes);
}

/// Null unless its variables count as part of the environment.
const web::Client* fastcgi_client() {
    return web::client() && web::client()->extends_environment ? web::client() : nullptr;
}

bool set_variable(const std::string& name, const char* value) {
    return (value ? setenv(name.c_str(), value, 1) : unsetenv(name.c_str())) == 0;
}

}  // namespace

Arr environment_variables() {
    Arr variables = Array::make_map(64);
    for (char** next = environ; *next; ++next) {
        const std::string_view entry = *next;
        const size_t equals = entry.find('=');
        if (equals == 0 || equals == std::string_view::npos) continue;
        variables->set(Key::of(*String::make(entry.substr(0, equals))), Value::string(entry.substr(equals + 1)));
    }
    if (const web::Client* client = fastcgi_client()) {
        for (const auto& [name, value] : client->variables)
            variables->set(Key::of(*String::make(name)), Value::string(value));
    }
    return variables;
}

Value php_getenv(String* name, bool is_local_only) {
    if (!name) return environment_variables();
    if (const web::Client* client = is_local_only ? nullptr : fastcgi_client()) {
        if (const std::optional<std::string_view> value = client->find(*name)) return Value::string(*value);
    }
    const char* value = std::getenv(name->c_str());
    return value ? Value::string(value) : Value(false);
}

bool php_putenv(String& assignment) {
    if (assignment.is_empty() || assignment[0] == '=') throw_argument_value_error(1, "must have a valid syntax");
    const char* equals = std::strchr(assignment.c_str(), '=');
    const std::string name = equals ? std::string(assignment.c_str(), equals) : assignment.c_str();
    // The C library never frees a variable's text, so the old one can be pointed at.
    undo_after_request("$" + name, [name, old = std::getenv(name.c_str())] { set_variable(name, old); });
    return set_variable(name, equals ? equals + 1 : nullptr);
}

Value php_php_sapi_name() { return find_constant("PHP_SAPI")->value; }

Value php_phpversion(String* extension) {
    return !extension || is_extension_loaded(*extension) ? find_constant("PHP_VERSION")->value : Value(false);
}

Str php_php_uname(String& mode) {
    if (mode.size() != 1) throw_argument_value_error(1, "must be a single character");
    const utsname names = system_names();
    const std::string_view parts[] = {names.sysname, names.nodename, names.release, names.version, names.machine};
    if (mode == "a")
        return String::make(fmt::format("{} {} {} {} {}", parts[0], parts[1], parts[2], parts[3], parts[4]));
    const size_t index = std::string_view("snrvm").find(mode[0]);
    if (index == std::string_view::npos)
        throw_argument_value_error(1, R"(must be one of "a", "m", "n", "r", "s", or "v")");
    return String::make(parts[index]);
}

Value php_gethostname() { return Value::string(system_names().nodename); }
Value php_getmypid() { return getpid(); }
Value php_getmyuid() { return script_status().st_uid; }
Value php_getmygid() { return script_status().st_gid; }

Value php_getmyinode() {
    const FileStatus script = script_status();
    return script.st_ino ? Value(script.st_ino) : Value(false);
}

Value php_getlastmod() {
    const FileStatus script = script_status();
    return script.st_ino ? Value(script.st_mtime) : Value(false);
}

Str php_get_current_user() {
    passwd entry{};
    passwd* found = nullptr;
    char space[4096];
    getpwuid_r(script_status().st_uid, &entry, space, sizeof space, &found);
    return String::make(found ? entry.pw_name : "");
}

Value php_sys_getloadavg() {
    double load[3];
    return getloadavg(load, 3) == 3 ? Value(Array::list({load[0], load[1], load[2]})) : Value(false);
}

int64_t php_ftok(String& path, String& project) {
    if (require_path(path).is_empty()) throw_argument_value_error(1, "must not be empty");
    if (project.size() != 1) throw_argument_value_error(2, "must be a single character");
    if (!is_path_allowed(path)) return -1;
    const key_t key = ftok(path.c_str(), project[0]);
    if (key == -1) function_warning("ftok() failed - {}", std::strerror(errno));
    return key;
}

int64_t php_memory_get_usage(bool in_chunks) { return memory_size(heap().used(), in_chunks); }
int64_t php_memory_get_peak_usage(bool in_chunks) { return memory_size(heap().peak(), in_chunks); }
void php_memory_reset_peak_usage() { heap().reset_peak(); }

bool php_error_log(String& message, int64_t type, String* destination, String* headers) {
    enum Destination : uint8_t { kMail = 1, kNetwork, kFile, kServer };
    switch (type) {
        case kMail:
            return destination &&
                   Mail{*destination, "PHP error_log message", message, headers ? headers->view() : "", ""}.send();
        case kNetwork: throw_value_error("TCP/IP option is not available for error logging");
        case kFile: {
            const Ref<Stream> file = open_stream(destination ? require_path(*destination, 3) : String::empty(), "a");
            return file && file->write(message) == message.size();
        }
        case kServer: log_to_server(message.c_str()); return true;
        default: log_message(message); return true;
    }
}

Value php_error_get_last() {
    const std::optional<ErrorState::LastError>& last = engine().errors.last;
    if (!last) return {};
    Arr error = Array::make();
    error->set_name("type", static_cast<int64_t>(last->severity));
    error->set_name("message", Value::string(last->message));
    error->set_name("file", Value::string(last->file));
    error->set_name("line", last->line);
    if (last->trace) error->set_name("trace", last->trace);
    return error;
}

void php_error_clear_last() { engine().errors.last.reset(); }

}  // namespace tusk::ext
