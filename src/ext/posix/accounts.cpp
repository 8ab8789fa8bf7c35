// Users and groups.
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include <string>
#include <vector>

#include "ext/posix/accounts.stub.h"
#include "ext/posix/last_error.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/standard/system/process_changes.h"

namespace tusk::ext {
namespace {

using namespace posix;

Value text(const char* bytes) { return bytes ? Value::string(bytes) : Value(); }

Arr describe(const passwd& user) {
    Arr fields = Array::make(7);
    fields->set_name("name", text(user.pw_name));
    fields->set_name("passwd", text(user.pw_passwd));
    fields->set_name("uid", user.pw_uid);
    fields->set_name("gid", user.pw_gid);
    fields->set_name("gecos", text(user.pw_gecos));
    fields->set_name("dir", text(user.pw_dir));
    fields->set_name("shell", text(user.pw_shell));
    return fields;
}

Arr describe(const group& entry) {
    Arr members = Array::make();
    for (char** member = entry.gr_mem; *member; ++member) members->append(text(*member));
    Arr fields = Array::make(4);
    fields->set_name("name", text(entry.gr_name));
    fields->set_name("passwd", text(entry.gr_passwd));
    fields->set_name("members", std::move(members));
    fields->set_name("gid", entry.gr_gid);
    return fields;
}

template <class Name, class Entry>
Value look_up(int (*find)(Name, Entry*, char*, size_t, Entry**), std::type_identity_t<Name> name) {
    Entry entry{};
    Entry* found = nullptr;
    std::string buffer(1024, '\0');
    int error = 0;
    while ((error = find(name, &entry, buffer.data(), buffer.size(), &found)) == ERANGE)
        buffer.resize(buffer.size() * 2);
    return found ? Value(describe(entry)) : Value(fail(error));
}

/// A larger number must not wrap around to another account's.
bool is_id(int64_t id) { return (id >= -1 && id <= UINT32_MAX) || fail(EINVAL); }

bool change_id(int (*change)(id_t), int64_t id) {
    spoil_process();
    return is_id(id) && succeeded(change(static_cast<id_t>(id)));
}

}  // namespace

static int64_t php_posix_getuid() { return getuid(); }
static int64_t php_posix_geteuid() { return geteuid(); }
static int64_t php_posix_getgid() { return getgid(); }
static int64_t php_posix_getegid() { return getegid(); }
static bool php_posix_setuid(int64_t id) { return change_id(setuid, id); }
static bool php_posix_seteuid(int64_t id) { return change_id(seteuid, id); }
static bool php_posix_setgid(int64_t id) { return change_id(setgid, id); }
static bool php_posix_setegid(int64_t id) { return change_id(setegid, id); }

static Value php_posix_getgroups() {
    std::vector<gid_t> ids(static_cast<size_t>(std::max(getgroups(0, nullptr), 0)));
    if (!succeeded(getgroups(static_cast<int>(ids.size()), ids.data()))) return false;
    Arr groups = Array::make(ids.size());
    for (const gid_t id : ids) groups->fill(id);
    return groups;
}

static Value php_posix_getlogin() {
    char name[256];
    const int error = getlogin_r(name, sizeof name);
    return error ? Value(fail(error)) : text(name);
}

static Value php_posix_getgrnam(String& name) { return look_up(getgrnam_r, require_path(name).c_str()); }
static Value php_posix_getpwnam(String& name) { return look_up(getpwnam_r, require_path(name).c_str()); }
static Value php_posix_getgrgid(int64_t id) { return is_id(id) ? look_up(getgrgid_r, static_cast<gid_t>(id)) : false; }
static Value php_posix_getpwuid(int64_t id) { return is_id(id) ? look_up(getpwuid_r, static_cast<uid_t>(id)) : false; }

static bool php_posix_initgroups(String& user, int64_t id) {
    return !user.is_empty() && is_id(id) && succeeded(initgroups(require_path(user).c_str(), static_cast<gid_t>(id)));
}

}  // namespace tusk::ext
