// DirectoryIterator and its descendants.
#include "ext/spl/directory_walk.h"

#include <dirent.h>

// The stub needs the native type.
#include "ext/spl/directory_iterator.stub.h"
#include "ext/standard/streams/builtin_wrappers.h"

namespace tusk::ext {
namespace {

/// At the end, PHP gives the directory with a slash.
Str entry_path(DirectoryWalk& self) {
    return self.entry().is_empty() ? String::concat(self.directory(), self.directory().empty() ? "" : "/")
                                   : self.pathname();
}

}  // namespace

void DirectoryIterator___construct(DirectoryWalk& self, String& path) {
    self.open(path, DirectoryWalk::kCurrentAsSelf);
}
Str DirectoryIterator_getFilename(DirectoryWalk& self) { return self.entry(); }
Str DirectoryIterator_getExtension(DirectoryWalk& self) { return extension_of(self.entry()); }
Str DirectoryIterator_getBasename(DirectoryWalk& self, String& suffix) {
    return String::make(base_name(self.entry(), suffix));
}
bool DirectoryIterator_isDot(DirectoryWalk& self) { return self.is_dot(); }
bool DirectoryIterator_valid(DirectoryWalk& self) { return !self.entry().is_empty(); }

void DirectoryIterator_rewind(DirectoryWalk& self) {
    self.stream().seek(0);
    self.index = 0;
    self.read_next();
}

Value DirectoryIterator_key(DirectoryWalk& self) {
    self.stream();
    return self.index;
}

Value DirectoryIterator_current(DirectoryWalk& self) {
    self.stream();
    return self;
}

void DirectoryIterator_next(DirectoryWalk& self) {
    self.read_next();
    ++self.index;
}

void DirectoryIterator_seek(DirectoryWalk& self, int64_t offset) {
    self.stream();
    if (self.index > offset) call_method(self, "rewind");
    while (self.index < offset) {
        if (!to_bool(call_method(self, "valid")))
            throw_exception("OutOfBoundsException", "Seek position {} is out of range", offset);
        call_method(self, "next");
    }
}

void FilesystemIterator___construct(DirectoryWalk& self, String& path, int64_t flags) { self.open(path, flags); }
int64_t FilesystemIterator_getFlags(DirectoryWalk& self) { return self.options & DirectoryWalk::kPublicFlags; }
void FilesystemIterator_setFlags(DirectoryWalk& self, int64_t flags) { self.options = flags; }
Str FilesystemIterator_key(DirectoryWalk& self) {
    return self.options & DirectoryWalk::kKeyAsFilename ? self.entry() : entry_path(self);
}

Value FilesystemIterator_current(DirectoryWalk& self) {
    if (self.options & DirectoryWalk::kCurrentAsPathname) return entry_path(self);
    if (self.options & DirectoryWalk::kCurrentMask) return self;
    if (self.entry().is_empty()) throw_exception("RuntimeException", "Could not open file");
    return self.make_info(nullptr, *self.pathname());
}

bool RecursiveDirectoryIterator_hasChildren(DirectoryWalk& self, bool allows_links) {
    const Str path = self.pathname();
    if (self.is_dot() || path->is_empty()) return false;
    if (const unsigned char type = type_of_last_entry(self.stream()); type == DT_DIR || type == DT_REG)
        return type == DT_DIR;
    const bool follows_links = allows_links || (self.options & DirectoryWalk::kFollowLinks);
    return (follows_links || file_fact(*path, FileFact::IsLink).is_false()) &&
           file_fact(*path, FileFact::IsDirectory).is_true();
}

Value RecursiveDirectoryIterator_getChildren(DirectoryWalk& self) {
    const Value arguments[] = {entry_path(self), self.options};
    Ref<Object> object = construct(self.cls(), arguments);
    auto& children = object->as<DirectoryWalk>();
    children.sub_path = RecursiveDirectoryIterator_getSubPathname(self);
    children.info_class = self.info_class;
    children.file_class = self.file_class;
    return object;
}

Str RecursiveDirectoryIterator_getSubPath(DirectoryWalk& self) { return self.sub_path; }

Str RecursiveDirectoryIterator_getSubPathname(DirectoryWalk& self) {
    return self.sub_path->is_empty() ? self.entry() : String::make(fmt::format("{}/{}", *self.sub_path, self.entry()));
}

void GlobIterator___construct(DirectoryWalk& self, String& pattern, int64_t flags) {
    self.open(*String::concat(pattern.is_empty() || pattern.view().starts_with("glob://") ? "" : "glob://", pattern),
              flags);
}

int64_t GlobIterator_count(DirectoryWalk& self) {
    if (!self.glob()) throw_unconstructed();
    return static_cast<int64_t>(self.glob()->match_count());
}

}  // namespace tusk::ext
