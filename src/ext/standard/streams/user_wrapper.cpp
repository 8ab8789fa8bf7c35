// Wrappers written in PHP.
#include <sys/file.h>

#include <algorithm>

#include "base/scoped_value.h"
#include "ext/standard/streams/inclusion.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/status.h"
#include "ext/standard/streams/user_wrapper.stub.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

// The options that the methods are given.
constexpr int64_t kUsePath = 1;
constexpr int64_t kReportErrors = 8;
constexpr int64_t kForInclude = 128 | 65536;
constexpr int64_t kCastForSelect = 3;

bool has_method(const Object& object, std::string_view name) {
    return object.cls().find_method(name) || object.cls().magic.call;
}

/// Undefined if there is no such method.
Value call_if_present(Object& object, std::string_view name, std::initializer_list<Value> arguments = {}) {
    return has_method(object, name) ? call_method(object, name, arguments) : Value::undefined();
}

/// Null, after a warning, if there is no such method.
Value call_or_warn(Object& object, std::string_view name, std::initializer_list<Value> arguments = {}) {
    if (has_method(object, name)) return call_method(object, name, arguments);
    function_warning("{}::{} is not implemented!", object.cls().display_name(), name);
    return {};
}

class UserStream : public Stream {
public:
    UserStream(Ref<Object> object, std::string_view type, std::string_view open_mode)
        : Stream(type, open_mode), object_(std::move(object)) {}

    Object* wrapper_object() override { return is_closed() ? nullptr : object_.get(); }
    std::optional<FileStatus> status() override { return status_from_value(call("stream_stat")); }
    bool can_truncate() override { return has_method(*object_, "stream_truncate"); }
    bool can_lock() override { return has_method(*object_, "stream_lock") && call("stream_lock", {0}).is_true(); }

    bool truncate(int64_t size) override {
        const Value result = call("stream_truncate", {size});
        if (!result.is_bool())
            function_warning("{}::stream_truncate value must be of type bool, {} given", name(), value_name(result));
        return result.is_true();
    }

    bool lock(int operation) override {
        const int kind = operation & LOCK_UN ? 3 : operation & LOCK_EX ? 2 : 1;
        return call("stream_lock", {kind | (operation & LOCK_NB ? 4 : 0)}).is_true();
    }

    std::optional<bool> set_option(StreamOption option, int64_t value, const Value& detail) override {
        return to_bool(call("stream_set_option", {static_cast<int64_t>(option), value, detail}));
    }

    int descriptor(bool for_select) override {
        check_native_stack();
        const Value inner = call("stream_cast", {for_select ? kCastForSelect : 0});
        Stream* stream = cast(inner);
        if (stream && stream != this) return stream->descriptor(for_select);
        if (to_bool(inner))
            function_warning("{}::stream_cast must {}", name(),
                             stream ? "not return itself" : "return a stream resource");
        return -1;
    }

    Str read_entry() override {
        const Value entry = call("dir_readdir");
        ended_ = entry.is_bool() || !has_method(*object_, "dir_readdir");
        return ended_ ? nullptr : to_string(entry);
    }

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override {
        const Value result = call("stream_read", {size});
        if (result.is_false() || !has_method(*object_, "stream_read")) return std::nullopt;
        const Str data = to_string(result);
        if (data->size() > size) {
            function_warning(
                "{}::stream_read - read {} bytes more data than requested ({} read, {} max) - excess data will be lost",
                name(), data->size() - size, data->size(), size);
        }
        if (ask_for_end()) ended_ = true;
        return data->view().copy(bytes, size);
    }

    std::optional<size_t> write_some(std::string_view bytes) override {
        bytes = bytes.substr(0, chunk_size);
        const Value result = call("stream_write", {Value::string(bytes)});
        const int64_t count = to_int(result);
        if (result.is_false() || count < 0 || !has_method(*object_, "stream_write")) return std::nullopt;
        if (const auto size = static_cast<int64_t>(bytes.size()); count > size) {
            function_warning("{}::stream_write wrote {} bytes more data than requested ({} written, {} max)", name(),
                             count - size, count, size);
            return size;
        }
        return count;
    }

    bool move_to(int64_t offset, int whence) override {
        if (is_directory) return to_bool(call_if_present(*object_, "dir_rewinddir"));
        is_seekable = has_method(*object_, "stream_seek");
        if (!is_seekable || !to_bool(call("stream_seek", {offset, whence}))) return false;
        const Value reached = call("stream_tell");
        if (reached.is_int()) position_ = reached.as_int();
        return reached.is_int();
    }

    bool has_ended() override { return ended_ = ended_ || (!is_directory && ask_for_end()); }
    bool flush_written() override { return to_bool(call_if_present(*object_, "stream_flush")); }

    void release() override {
        call_if_present(*object_, is_directory ? "dir_closedir" : "stream_close");
        object_ = nullptr;
    }

private:
    friend class UserWrapper;

    std::string_view name() const { return object_->cls().display_name(); }

    /// The method may not close the stream under the operation that called it.
    Value call(std::string_view method, std::initializer_list<Value> arguments = {}) {
        const PinnedStream pinned(*this);
        return call_or_warn(*object_, method, arguments);
    }

    bool ask_for_end() {
        if (has_method(*object_, "stream_eof")) return to_bool(call("stream_eof"));
        function_warning("{}::stream_eof is not implemented! Assuming EOF", name());
        return true;
    }

    Ref<Object> object_;
};

class UserWrapper : public Wrapper {
public:
    UserWrapper(Class& cls, bool is_remote) : Wrapper("user-space", is_remote), class_(cls) {}

    Ref<Stream> open(const String& path, OpenRequest& request) override {
        const Ref<Reference> opened = Reference::make(Value());
        const int64_t options = (request.uses_include_path ? kUsePath : 0) | (request.is_for_include ? kForInclude : 0);
        bool& is_including = state<WrapperInclusion>().is_opening;
        const ScopedValue including(is_including, is_including || request.is_for_include);
        Ref<Object> object = open_object(request, "stream_open", {path, Value::string(request.mode), options, opened});
        if (!object) return nullptr;
        if (opened->value.is_string()) request.opened_path = opened->value.as_string();
        Ref<UserStream> stream = make_resource<UserStream>(std::move(object), "user-space", request.mode);
        stream->context = Ref<Context>(request.context);
        if (request.mode.find('a') != std::string_view::npos) stream->move_to(0, SEEK_CUR);
        return stream;
    }

    Ref<Stream> open_directory(const String& path, OpenRequest& request) override {
        Ref<Object> object = open_object(request, "dir_opendir", {path, 0});
        if (!object) return nullptr;
        Ref<Stream> stream = make_resource<UserStream>(std::move(object), "user-space-dir", "rb");
        stream->is_directory = true;
        return stream;
    }

    std::optional<FileStatus> status(const String& path, int flags, Context* context) override {
        return status_from_value(call_or_warn(*instantiate(context), "url_stat", {path, flags}));
    }
    bool unlink(const String& path, Context& context) override { return change(&context, "unlink", {path}); }
    bool rename(const String& from, const String& to, Context& context) override {
        return change(&context, "rename", {from, to});
    }
    bool make_directory(const String& path, int64_t mode, bool recursive, Context& context) override {
        return change(&context, "mkdir", {path, mode, kReportErrors | int64_t{recursive}});
    }
    bool remove_directory(const String& path, Context& context) override {
        return change(&context, "rmdir", {path, kReportErrors});
    }
    bool set_metadata(const String& path, Metadata what, const Value& value) override {
        return change(nullptr, "stream_metadata", {path, static_cast<int64_t>(what), value});
    }

private:
    Ref<Object> instantiate(Context* context) const {
        Ref<Object> object = Object::make(class_);
        write_property(*object, intern("context"), context ? Value(Ref<Context>(context)) : Value(), &class_);
        if (class_.magic.constructor) call_method(*object, *class_.magic.constructor);
        return object;
    }

    bool change(Context* context, std::string_view method, std::initializer_list<Value> arguments) const {
        const bool changed = call_or_warn(*instantiate(context), method, arguments).is_true();
        forget_file_status();
        return changed;
    }

    /// The first argument is the path.
    Ref<Object> open_object(OpenRequest& request, std::string_view method, std::initializer_list<Value> arguments) {
        const String& path = arguments.begin()->as_string();
        if (opening_ && *opening_ == path) return request.fail("infinite recursion prevented");
        const auto restore = [outer = std::exchange(opening_, &path)](UserWrapper* self) { self->opening_ = outer; };
        const std::unique_ptr<UserWrapper, decltype(restore)> scope(this, restore);
        Ref<Object> object = instantiate(request.context);
        const Value result = call_if_present(*object, method, arguments);
        if (to_bool(result)) return object;
        return request.fail(fmt::format(R"("{}::{}" {})", class_.display_name(), method,
                                        result.is_undefined() ? "is not implemented" : "call failed"));
    }

    Class& class_;
    const String* opening_ = nullptr;
};

}  // namespace

bool php_stream_wrapper_register(String& scheme, String& class_name, int64_t flags) {
    Class* cls = load_class(class_name);
    if (!cls) throw_argument_type_error(2, "must be a valid class name, {} given", class_name);
    if (!std::ranges::all_of(scheme.view(), is_scheme_character)) {
        function_warning("Invalid protocol scheme specified. Unable to register wrapper class {} to {}://", *cls->name,
                         scheme);
        return false;
    }
    if (register_wrapper(scheme, std::make_unique<UserWrapper>(*cls, flags & 1))) return true;
    function_warning("Protocol {}:// is already defined.", scheme);
    return false;
}

}  // namespace tusk::ext
