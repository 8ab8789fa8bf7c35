#pragma once

#include "ext/spl/support.h"

namespace tusk::ext {

/// SplFileInfo, and the base of the directory iterators and SplFileObject.
class FileInfo : public NativeObject {
public:
    /// Drops trailing slashes.
    void set_pathname(std::string_view path);
    /// Null before the constructor has run.
    virtual Str pathname() { return pathname_; }
    virtual std::string_view directory() const { return pathname_ ? pathname_->view().substr(0, directory_size_) : ""; }
    Str require_pathname();
    /// What follows the directory.
    Str filename();
    /// A new object for `path` that makes the same classes as this one; `cls` may be null.
    Value make_info(Class* cls, const String& path);
    virtual void add_debug_info(DebugInfo&) {}

    void copy_from(NativeObject& original) override;

    /// Null for the builtin ones.
    Class* info_class = nullptr;
    Class* file_class = nullptr;

protected:
    Str pathname_;
    size_t directory_size_ = 0;
};

Str extension_of(std::string_view path);
[[noreturn]] void throw_unconstructed();

/// Runs `action` with its warnings thrown as `class_name`.
template <class Action>
auto throwing_warnings(std::string_view class_name, Action action) {
    const WarningsAsExceptions strict(class_name);
    auto result = action();
    check_pending();
    return result;
}

}  // namespace tusk::ext
