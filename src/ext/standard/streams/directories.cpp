#include <unistd.h>

#include <climits>

#include "ext/standard/arrays/sort.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/symbols.h"

namespace tusk::ext {

struct DirectoryObject : NativeObject {
    std::string construction_error() const override { return "Cannot directly construct Directory, use dir() instead"; }
};

}  // namespace tusk::ext

#include "ext/standard/streams/directories.stub.h"
#include "ext/standard/system/process_changes.h"

namespace tusk::ext {
namespace {

constexpr int64_t kUnsorted = 2;

struct LastOpened : ExtensionState {
    Ref<Stream> directory;
};

Ref<Stream> directory_from(const Value& handle) {
    if (handle.is_null()) {
        function_deprecated("Passing null is deprecated, instead the last opened directory stream should be provided");
        if (!state<LastOpened>().directory) throw_type_error("No resource supplied");
        return state<LastOpened>().directory;
    }
    if (!handle.is_resource())
        throw_argument_type_error(1, "must be of type resource or null, {} given", value_name(handle));
    Stream& stream = Stream::from(handle);
    if (!stream.is_directory) throw_argument_type_error(1, "must be a valid Directory resource");
    return stream;
}

const Value& handle_of(const DirectoryObject& self) {
    const Value& handle = self.slot(1);
    if (handle.is_undefined() || (Stream::cast(handle) && !Stream::cast(handle)->is_directory))
        throw_error("Internal directory stream has been altered");
    if (!Stream::cast(handle)) {
        throw_type_error("{}(): cannot use Directory resource after it has been closed", running_function_name());
    }
    return handle;
}

bool entered(bool has_succeeded) {
    if (!has_succeeded) function_warning("{} (errno {})", std::strerror(errno), errno);
    return has_succeeded;
}

}  // namespace

Value php_opendir(String& path, const Value& context) {
    Ref<Stream> directory = open_directory(require_path(path), &Context::from(context, 2));
    if (directory) state<LastOpened>().directory = directory;
    return or_false(std::move(directory));
}

Value php_dir(String& path, const Value& context) {
    Value handle = php_opendir(path, context);
    if (handle.is_false()) return false;
    Ref<Object> object = Object::make(builtin_class("Directory"));
    object->slot(0) = path;
    object->slot(1) = std::move(handle);
    return object;
}

Value php_readdir(const Value& handle) { return or_false(directory_from(handle)->read_entry()); }
void php_rewinddir(const Value& handle) { directory_from(handle)->seek(0); }

void php_closedir(const Value& handle) {
    const Ref<Stream> directory = directory_from(handle);
    directory->close();
    if (Ref<Stream>& last = state<LastOpened>().directory; last.get() == directory.get()) last = nullptr;
}

Value Directory_read(DirectoryObject& self) { return php_readdir(handle_of(self)); }
void Directory_rewind(DirectoryObject& self) { php_rewinddir(handle_of(self)); }
void Directory_close(DirectoryObject& self) { php_closedir(handle_of(self)); }

Value php_scandir(String& path, int64_t order, const Value& context) {
    if (require_path(path).is_empty()) throw_argument_value_error(1, "must not be empty");
    const Ref<Stream> directory = open_directory(path, context.is_null() ? nullptr : &Context::from(context, 3));
    if (!directory) {
        function_warning("(errno {}): {}", errno, std::strerror(errno));
        return false;
    }
    Arr names = Array::make();
    while (Str name = directory->read_entry()) names->append(std::move(name));
    return order == kUnsorted ? names : sorted(*names, SortMode::Renumber, {kSortLocaleString, order != 0});
}

bool php_mkdir(String& path, int64_t permissions, bool recursive, const Value& context) {
    const auto [wrapper, local] = locate_wrapper(require_path(path));
    return wrapper && wrapper->make_directory(*local, permissions, recursive, Context::from(context, 4));
}

bool php_rmdir(String& path, const Value& context) {
    const auto [wrapper, local] = locate_wrapper(require_path(path));
    return wrapper && wrapper->remove_directory(*local, Context::from(context, 2));
}

Value php_getcwd() {
    char path[PATH_MAX];
    return getcwd(path, sizeof path) ? Value::string(path) : Value(false);
}

bool php_chdir(String& path) {
    forget_file_status();
    return is_path_allowed(require_path(path)) && entered(enter_folder(path));
}

bool php_chroot(String& path) {
    forget_paths();
    spoil_process();
    return entered(chroot(require_path(path).c_str()) == 0) && entered(enter_folder(String::character('/')));
}

}  // namespace tusk::ext
