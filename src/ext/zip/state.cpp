#include <climits>

#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/zip/zip_archive.h"
#include "runtime/convert.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

constexpr int64_t kOpenFileNow = 1 << 30;
/// For files that do not know their size, as in /proc.
constexpr int64_t kLengthUnchecked = -2;
constexpr char kEmptyArchive[22] = "PK\5\6";

/// For libzip's callbacks: what PHP code throws stays pending until libzip has returned.
Value call_without_unwinding(const Callable& callback, std::span<const Value> arguments) {
    try {
        return callback.call(arguments);
    } catch (const Unwind&) {
        return 0;
    }
}

class AddingOptions {
public:
    explicit AddingOptions(const Array& options) : options_(options) {}

    std::optional<int64_t> number(std::string_view name) const {
        const Value* found = options_.find_name(name);
        if (found && !found->deref().is_int())
            function_warning(R"(Option "{}" must be of type int, {} given)", name, value_name(found->deref()));
        return found ? std::optional(to_int(*found)) : std::nullopt;
    }

    Str text(std::string_view name) const {
        const Value* found = options_.find_name(name);
        if (found && !found->deref().is_string())
            throw_type_error(R"(Option "{}" must be of type string, {} given)", name, value_name(found->deref()));
        return found ? Str(found->deref().as_string()) : nullptr;
    }

    std::string path(std::string_view name) const {
        const Str value = text(name);
        if (value && value->is_empty()) throw_value_error(R"(Option "{}" must not be empty)", name);
        if (value && value->size() >= PATH_MAX)
            throw_value_error(R"(Option "{}" must be less than {} bytes)", name, PATH_MAX - 1);
        return value ? std::string(value->view()) : "";
    }

    bool flag(std::string_view name) const {
        const Value* found = options_.find_name(name);
        if (found && !found->deref().is_bool())
            function_warning(R"(Option "{}" must be of type bool, {} given)", name, value_name(found->deref()));
        return found && to_bool(*found);
    }

private:
    const Array& options_;
};

}  // namespace

zip_t* ZipArchive::get() const {
    if (!archive_) throw_value_error("Invalid or uninitialized Zip object");
    return archive_.get();
}

int ZipArchive::open(const std::string& path, int flags) {
    int error = 0;
    archive_.reset(zip_open(path.c_str(), flags, &error));
    if (archive_) path_ = path;
    return archive_ ? 0 : error;
}

std::string ZipArchive::close() {
    // A callback finds the object closed, and so cannot change what is being written.
    zip::OwnedArchive archive = std::move(archive_);
    const std::vector<Str> buffers = std::exchange(buffers_, {});
    const Str path = String::make(std::exchange(path_, {}));
    last_error_ = {};
    std::string message;
    if (zip_close(archive.get()) == 0) {
        std::ignore = archive.release();
    } else {
        message = zip_strerror(archive.get());
        last_error_ = *zip_get_error(archive.get());
        last_error_.str = nullptr;
    }
    if (FileStatus file; std::exchange(keeps_empty_file, false) && message.empty() && stat(path->c_str(), &file) != 0) {
        if (const Ref<Stream> stream = open_stream(*path, "wb")) stream->write({kEmptyArchive, sizeof(kEmptyArchive)});
    }
    forget_file_status();
    return message;
}

zip_error_t ZipArchive::error() const {
    zip_error_t error = archive_ ? *zip_get_error(archive_.get()) : last_error_;
    error.str = nullptr;
    return error;
}

void ZipArchive::clear_error() {
    if (archive_) zip_error_clear(archive_.get());
    last_error_ = {};
}

bool ZipArchive::add(zip_source_t* source, const char* name, zip_flags_t flags, std::optional<zip_uint64_t> index) {
    if (!source) return false;
    const bool is_added = index ? zip_file_replace(get(), *index, source, flags) == 0
                                : (last_id = zip_file_add(get(), name, source, flags)) >= 0;
    is_added ? clear_error() : zip_source_free(source);
    return is_added;
}

zip_source_t* ZipArchive::source_for(const String& bytes) {
    zip_t* archive = get();
    return zip_source_buffer(archive, buffers_.emplace_back(bytes)->data(), bytes.size(), 0);
}

bool ZipArchive::set_encryption(zip_uint64_t index, int64_t method, const char* password) {
    const auto set = [&](const char* text) {
        return zip_file_set_encryption(get(), index, static_cast<uint16_t>(method), text) == 0;
    };
    // libzip frees an earlier password only when it is given none.
    return set(nullptr) && (!password || set(password));
}

zip_source_t* ZipArchive::source_for_file(const String& given, int64_t start, int64_t length, int64_t flags) {
    zip_t* archive = get();
    if (!is_path_allowed(given)) return nullptr;
    const std::string path = normalized_path(given);
    if (FileStatus file; stat(path.c_str(), &file) != 0) {
        function_warning("No such file or directory");
        return nullptr;
    }
    if (length == kLengthUnchecked) {
        const Ref<Stream> stream = open_stream(*String::make(path), "rb");
        return stream && (start == 0 || stream->seek(start)) ? source_for(*stream->read_all()) : nullptr;
    }
    if (!(flags & kOpenFileNow))
        return zip_source_file(archive, path.c_str(), static_cast<zip_uint64_t>(start), length);
    std::FILE* file = std::fopen(path.c_str(), "rbe");
    zip_source_t* source = file ? zip_source_filep(archive, file, static_cast<zip_uint64_t>(start), length) : nullptr;
    if (file && !source) std::fclose(file);
    return source;
}

void ZipArchive::report_progress(double rate, const Callable& callback) {
    const auto report = [](zip_t*, double done, void* self) {
        const Value argument = done;
        call_without_unwinding(Callable(static_cast<ZipArchive*>(self)->on_progress_), {&argument, 1});
    };
    zip_register_progress_callback_with_state(get(), rate, report, nullptr, this);
    on_progress_ = callback;
}

void ZipArchive::ask_to_cancel(const Callable& callback) {
    const auto ask = [](zip_t*, void* self) -> int {
        const Value answer = call_without_unwinding(Callable(static_cast<ZipArchive*>(self)->on_cancel_), {});
        if (answer.is_int() || answer.is_bool()) return to_bool(answer);
        set_pending(
            make_exception(builtin_class("TypeError"),
                           fmt::format("Return value of callback provided to ZipArchive::registerCancelCallback() "
                                       "must be of type int, {} returned",
                                       value_name(answer))));
        return 1;
    };
    zip_register_cancel_callback_with_state(get(), ask, nullptr, this);
    on_cancel_ = callback;
}

Value ZipArchive::read_computed(const Property& property) {
    const String& name = *property.name;
    if (name == "lastId") return archive_ ? last_id : -1;
    if (name == "status") return error().zip_err;
    if (name == "statusSys") return error().sys_err;
    if (name == "numFiles") return archive_ ? zip_get_num_entries(get(), 0) : 0;
    if (name == "filename") return Value::string(path_);
    int size = 0;
    const char* comment = archive_ ? zip_get_archive_comment(get(), &size, 0) : nullptr;
    return Value::string({comment, static_cast<size_t>(size)});
}

void ZipArchive::finalize() {
    if (const std::string message = close(); !message.empty())
        function_warning("Cannot destroy the zip context: {}", message);
}

void ZipArchive::trace(Tracer& tracer) const {
    on_progress_.trace(tracer);
    on_cancel_.trace(tracer);
}

bool add_files(ZipArchive& zip, const Array& paths, const Array& given) {
    const AddingOptions options(given);
    const bool removes_all = options.flag("remove_all_path");
    const auto compression = options.number("comp_method");
    const auto level = static_cast<uint32_t>(options.number("comp_flags").value_or(0));
    const auto encryption = options.number("enc_method");
    const Str password = options.text("enc_password");
    const std::string removed = options.path("remove_path");
    const std::string added = options.path("add_path");
    const int64_t flags = options.number("flags").value_or(ZIP_FL_OVERWRITE);
    for (const Value& path : paths.values()) {
        std::string_view rest = path.as_string();
        if (removes_all) {
            rest = base_name(rest);
        } else if (!removed.empty() && rest.size() > removed.size() && rest.starts_with(removed)) {
            rest.remove_prefix(removed.size() + (rest[removed.size()] == '/'));
        }
        const std::string name = added + std::string(rest);
        if (name.size() >= PATH_MAX) {
            function_warning("Entry name too long (max: {}, {} given)", PATH_MAX - 1, name.size());
            return false;
        }
        if (!zip.add(zip.source_for_file(path.as_string(), 0, 0, flags), name.c_str(), static_cast<zip_flags_t>(flags)))
            return false;
        const auto index = static_cast<zip_uint64_t>(zip.last_id);
        if (compression >= 0 &&
            zip_set_file_compression(zip.get(), index, static_cast<int32_t>(*compression), level) != 0)
            return false;
        if (encryption >= 0 && !zip.set_encryption(index, *encryption, password ? password->c_str() : nullptr))
            return false;
    }
    return true;
}

}  // namespace tusk::ext
