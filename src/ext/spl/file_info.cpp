#include "ext/spl/file_info.h"

#include <unistd.h>

#include <climits>

#include "ext/spl/file_info.stub.h"
#include "ext/spl/file_object.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/status.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

Value fact(FileInfo& self, FileFact wanted) {
    return throwing_warnings("RuntimeException", [&] { return file_fact(*self.require_pathname(), wanted); });
}

Class* info_class_from(const String* name) {
    return name ? &require_subclass(*name, "SplFileInfo", 1, " or null") : nullptr;
}

}  // namespace

void FileInfo::set_pathname(std::string_view path) {
    while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
    const size_t slash = path.rfind('/');
    directory_size_ = slash == std::string_view::npos ? 0 : slash;
    pathname_ = String::make(path);
}

Str FileInfo::require_pathname() {
    Str path = pathname();
    if (!path) throw_error("Object not initialized");
    return path;
}

Str FileInfo::filename() {
    const Str path = require_pathname();
    const size_t skipped = directory().size();
    return skipped > 0 && skipped < path->size() ? String::make(path->view().substr(skipped + 1)) : path;
}

Value FileInfo::make_info(Class* cls, const String& path) {
    if (!cls) cls = info_class ? info_class : &builtin_class("SplFileInfo");
    Ref<FileInfo> info = make_native<FileInfo>(*cls);
    info->info_class = info_class;
    info->file_class = file_class;
    if (const Value argument = path; *cls->magic.constructor->scope->name != "SplFileInfo") {
        call_method(*info, *cls->magic.constructor, {&argument, 1});
    } else {
        info->set_pathname(path);
    }
    return info;
}

void FileInfo::copy_from(NativeObject& object) {
    const auto& original = object.as<FileInfo>();
    info_class = original.info_class;
    file_class = original.file_class;
    pathname_ = original.pathname_;
    directory_size_ = original.directory_size_;
}

Str extension_of(std::string_view path) {
    const std::string_view name = base_name(path);
    const size_t dot = name.rfind('.');
    return String::make(dot == std::string_view::npos ? "" : name.substr(dot + 1));
}

void SplFileInfo___construct(FileInfo& self, String& path) { self.set_pathname(require_path(path)); }
Str SplFileInfo_getPath(FileInfo& self) { return String::make(self.directory()); }
Str SplFileInfo_getFilename(FileInfo& self) { return self.filename(); }
Str SplFileInfo_getExtension(FileInfo& self) { return extension_of(*self.filename()); }
Str SplFileInfo_getBasename(FileInfo& self, String& suffix) {
    return String::make(base_name(*self.filename(), suffix));
}
Str SplFileInfo___toString(FileInfo& self) { return SplFileInfo_getPathname(self); }

Str SplFileInfo_getPathname(FileInfo& self) {
    const Str path = self.pathname();
    return path ? path : String::empty();
}

Value SplFileInfo_getPerms(FileInfo& self) { return fact(self, FileFact::Permissions); }
Value SplFileInfo_getInode(FileInfo& self) { return fact(self, FileFact::Inode); }
Value SplFileInfo_getSize(FileInfo& self) { return fact(self, FileFact::Size); }
Value SplFileInfo_getOwner(FileInfo& self) { return fact(self, FileFact::Owner); }
Value SplFileInfo_getGroup(FileInfo& self) { return fact(self, FileFact::Group); }
Value SplFileInfo_getATime(FileInfo& self) { return fact(self, FileFact::Accessed); }
Value SplFileInfo_getMTime(FileInfo& self) { return fact(self, FileFact::Modified); }
Value SplFileInfo_getCTime(FileInfo& self) { return fact(self, FileFact::Changed); }
Value SplFileInfo_getType(FileInfo& self) { return fact(self, FileFact::Type); }
bool SplFileInfo_isWritable(FileInfo& self) { return fact(self, FileFact::IsWritable).is_true(); }
bool SplFileInfo_isReadable(FileInfo& self) { return fact(self, FileFact::IsReadable).is_true(); }
bool SplFileInfo_isExecutable(FileInfo& self) { return fact(self, FileFact::IsExecutable).is_true(); }
bool SplFileInfo_isFile(FileInfo& self) { return fact(self, FileFact::IsFile).is_true(); }
bool SplFileInfo_isDir(FileInfo& self) { return fact(self, FileFact::IsDirectory).is_true(); }
bool SplFileInfo_isLink(FileInfo& self) { return fact(self, FileFact::IsLink).is_true(); }

Value SplFileInfo_getLinkTarget(FileInfo& self) {
    const Str path = self.require_pathname();
    if (path->is_empty()) function_warning("{}", std::strerror(ENOENT));
    if (path->is_empty() || !is_path_allowed(*path)) return false;
    char target[PATH_MAX];
    const ssize_t size = readlink(path->c_str(), target, sizeof target);
    if (size < 0) throw_exception("RuntimeException", "Unable to read link {}, error: {}", *path, std::strerror(errno));
    return Value::string({target, static_cast<size_t>(size)});
}

Value SplFileInfo_getRealPath(FileInfo& self) {
    const Str path = self.pathname();
    const Str real = path ? real_path(*path) : nullptr;
    return real && access(real->c_str(), F_OK) == 0 ? Value(real) : Value(false);
}

Value SplFileInfo_getFileInfo(FileInfo& self, String* class_name) {
    Class* cls = info_class_from(class_name);
    return self.make_info(cls, *self.require_pathname());
}

Value SplFileInfo_getPathInfo(FileInfo& self, String* class_name) {
    Class* cls = info_class_from(class_name);
    const Str path = SplFileInfo_getPathname(self);
    return path->is_empty() ? Value() : self.make_info(cls, *String::make(directory_name(*path)));
}

Value SplFileInfo_openFile(FileInfo& self, String& mode, bool uses_include_path, const Value& context) {
    const Value arguments[] = {self.require_pathname(), mode};
    Class& cls = self.file_class ? *self.file_class : builtin_class("SplFileObject");
    if (*cls.magic.constructor->scope->name != "SplFileObject") return construct(cls, arguments);
    Ref<FileObject> file = make_native<FileObject>(cls);
    file->open(arguments[0].as_string(), mode, uses_include_path, Context::from(context, 3));
    return file;
}

void SplFileInfo_setFileClass(FileInfo& self, String& name) {
    self.file_class = &require_subclass(name, "SplFileObject", 1);
}
void SplFileInfo_setInfoClass(FileInfo& self, String& name) {
    self.info_class = &require_subclass(name, "SplFileInfo", 1);
}

Arr SplFileInfo___debugInfo(FileInfo& self) {
    DebugInfo info(self);
    info.add("SplFileInfo", "pathName", or_false(self.pathname()));
    if (self.pathname()) info.add("SplFileInfo", "fileName", self.filename());
    self.add_debug_info(info);
    return info;
}

void SplFileInfo__bad_state_ex(FileInfo&) { throw_unconstructed(); }

void throw_unconstructed() { throw_error("The parent constructor was not called: the object is in an invalid state"); }

}  // namespace tusk::ext
