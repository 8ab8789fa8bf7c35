// The state of DirectoryIterator and its descendants.
#pragma once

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
