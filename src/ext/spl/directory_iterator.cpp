// DirectoryIterator and its descendants.
#include "ext/spl/file_info.h"
#include "ext/standard/streams/glob.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/status.h"
#include "ext/standard/streams/wrapper.h"

namespace tusk::ext {

class DirectoryWalk : public FileInfo {
public:
    static constexpr int64_t kCurrentAsSelf = 0x10;
    static constexpr int64_t kCurrentAsPathname = 0x20;
    static constexpr int64_t kCurrentMask = 0xf0;
    static constexpr int64_t kKeyAsFilename = 0x100;
    static constexpr int64_t kSkipDots = 0x1000;
    static constexpr int64_t kFollowLinks = 0x4000;
    static constexpr int64_t kPublicFlags = 0x7ff0;

    void open(const String& path, int64_t flags) {
        if (require_path(path).is_empty()) throw_argument_value_error(1, "must not be empty");
        if (stream_) throw_error("Directory object is already initialized");
        stream_ = throwing_warnings("UnexpectedValueException",
                                    [&] { return open_directory(path, &Context::shared_default()); });
        if (!stream_) throw_exception("UnexpectedValueException", R"(Failed to open directory "{}")", path);
        root_ = String::make(path.view().substr(0, path.size() - (path.size() > 1 && path.view().ends_with('/'))));
        options = flags;
        read_next();
    }

    Stream& stream() const {
        if (!stream_ || stream_->is_closed()) throw_error("Object not initialized");
        return *stream_;
    }
    GlobStream* glob() const { return dynamic_cast<GlobStream*>(stream_.get()); }

    /// Empty at the end.
    const String& entry() const {
        stream();
        return *entry_;
    }
    bool is_dot() const { return entry() == "." || entry() == ".."; }

    void read_next() {
        do {
            const Str name = stream().read_entry();
            entry_ = name ? name : String::empty();
        } while ((options & kSkipDots) && is_dot());
        pathname_ = nullptr;
    }

    Str pathname() override {
        if (!pathname_ && stream_) {
            pathname_ = directory().empty() || entry_->is_empty()
                            ? entry_
                            : String::make(fmt::format("{}/{}", directory(), *entry_));
        }
        return pathname_;
    }
    std::string_view directory() const override { return glob() ? glob()->directory() : root_->view(); }

    void add_debug_info(DebugInfo& info) override {
        if (!stream_) return;
        info.add("DirectoryIterator", "glob", glob() ? Value(root_) : Value(false));
        info.add("RecursiveDirectoryIterator", "subPathName", sub_path);
    }

    void copy_from(NativeObject& object) override {
        const auto& original = object.as<DirectoryWalk>();
        FileInfo::copy_from(object);
        if (!original.stream_) return;
        open(*original.root_, original.options);
        for (; index < original.index; ++index) read_next();
        sub_path = original.sub_path;
    }

    int64_t options = 0;
    int64_t index = 0;
    /// From where a recursive walk began.
    Str sub_path = String::empty();

private:
    Ref<Stream> stream_;
    Str root_ = String::empty();
    Str entry_ = String::empty();
};

}  // namespace tusk::ext

#include "ext/spl/directory_iterator.stub.h"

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
