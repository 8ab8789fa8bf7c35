#include "ext/standard/web/body.h"
#include "ext/standard/web/body.stub.h"

#include <unistd.h>

#include <algorithm>

#include "ext/standard/query.h"
#include "ext/standard/streams/builtin_wrappers.h"
#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/web/client.h"
#include "ext/standard/web/multipart.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"
#include "vm/request_end.h"

namespace tusk::ext::web {
namespace {

constexpr std::string_view kUrlEncoded = "application/x-www-form-urlencoded";
constexpr std::string_view kMultipart = "multipart/form-data";

/// The values of PHP's UPLOAD_ERR_* constants.
enum class UploadError : uint8_t { None, IniSize, FormSize, Partial, NoFile, NoFolder = 6, CannotWrite };

struct Uploads : ExtensionState {
    Uploads() {
        state<vm::RequestEnd>().actions.push_back([] { state<Uploads>().remove_all(); });
    }
    ~Uploads() override { remove_all(); }

    void remove_all() {
        for (const std::string& path : std::exchange(paths, {})) unlink(path.c_str());
    }

    /// The temporary files that have not been moved.
    std::vector<std::string> paths;
};

struct Limits {
    int64_t body_size = ini().get_int("post_max_size");
    int64_t file_size = ini().get_int("upload_max_filesize");
    int64_t files = ini().get_int("max_file_uploads");
    int64_t fields = ini().get_int("max_input_vars");
    int64_t parts = ini().get_int("max_multipart_body_parts");

    int64_t* named(std::string_view setting) {
        const std::pair<std::string_view, int64_t*> all[] = {{"post_max_size", &body_size},
                                                             {"upload_max_filesize", &file_size},
                                                             {"max_file_uploads", &files},
                                                             {"max_input_vars", &fields},
                                                             {"max_multipart_body_parts", &parts}};
        for (const auto& [name, limit] : all) {
            if (ascii::equal_ignoring_case(name, setting)) return limit;
        }
        return nullptr;
    }
};

std::string media_type_of(std::string_view content_type) {
    return ascii::lowercase(content_type.substr(0, content_type.find_first_of(";, ")));
}

/// Brackets must pair up, and nothing but another pair may follow one.
bool is_valid_file_field(std::string_view name) {
    int depth = 0;
    for (size_t i = 0; i < name.size(); ++i) {
        depth += (name[i] == '[') - (name[i] == ']');
        if (depth < 0 || (name[i] == ']' && i + 1 < name.size() && name[i + 1] != '[')) return false;
    }
    return depth == 0;
}

UploadError save_upload(std::string_view contents, std::string& path) {
    int file = create_unique_file(ini().get_string("upload_tmp_dir"), "php", path);
    if (file < 0) file = create_unique_file(temporary_directory(), "php", path);
    if (file < 0) return UploadError::NoFolder;
    for (ssize_t written = 0; !contents.empty() && (written = write(file, contents.data(), contents.size())) > 0;)
        contents.remove_prefix(static_cast<size_t>(written));
    if (close(file) != 0 || !contents.empty()) {
        unlink(path.c_str());
        return UploadError::CannotWrite;
    }
    state<Uploads>().paths.push_back(path);
    return UploadError::None;
}

class FormReader {
public:
    enum class Problems : bool { Warn, Throw };

    FormReader(Client& client, const Limits& limits, Problems problems)
        : client_(client), limits_(limits), problems_(problems) {}

    Form read() {
        const std::string_view content_type = client_.variable("CONTENT_TYPE");
        const std::string type = media_type_of(content_type);
        if (limits_.body_size > 0 && std::ssize(client_.body) > limits_.body_size) {
            complain(fmt::format("POST Content-Length of {} bytes exceeds the limit of {} bytes", client_.body.size(),
                                 limits_.body_size));
        } else if (type == kUrlEncoded) {
            read_url_encoded();
        } else if (type == kMultipart) {
            read_multipart(Boundary::in(content_type));
        }
        return std::move(form_);
    }

private:
    void complain(std::string_view problem) const {
        if (problems_ == Problems::Throw) throw_exception("RequestParseBodyException", "{}", problem);
        function_warning("{}", problem);
    }

    // PHP takes the field that breaks the limit too.
    void read_url_encoded() {
        FieldReader reader(client_.body, FieldReader::Syntax::Form, "&");
        for (int64_t count = 1; reader.next(); ++count) {
            add_variable(*form_.fields, reader.name, Value::string(reader.value));
            if (count > limits_.fields) return complain(too_many_variables(limits_.fields));
        }
    }

    void read_multipart(const Boundary& boundary) {
        if (!boundary.error.empty()) return complain(boundary.error);
        // php://input does not have what has become files.
        MultipartReader reader(std::exchange(client_.body, {}), boundary.text);
        int64_t most_parts = limits_.parts;
        if (most_parts < 0 && __builtin_add_overflow(limits_.fields, limits_.files, &most_parts))
            most_parts = INT64_MAX;
        for (int64_t count = 1; const std::optional<Part> part = reader.next(); ++count) {
            if (count > most_parts) {
                return complain(
                    fmt::format("Multipart body parts limit exceeded {}. To increase the limit change "
                                "max_multipart_body_parts in php.ini.",
                                most_parts));
            }
            if (!part->name && !part->file_name) return complain("File Upload Mime headers garbled");
            part->file_name ? add_file(*part, *part->file_name) : add_field(*part->name, part->contents);
        }
    }

    void add_field(std::string_view name, std::string_view value) {
        if (field_count_ < limits_.fields) add_variable(*form_.fields, name, Value::string(value));
        if (field_count_++ == limits_.fields) complain(too_many_variables(limits_.fields));
        if (ascii::equal_ignoring_case(name, "MAX_FILE_SIZE")) form_file_size_ = parse_number(value).int_value;
    }

    UploadError check_file(const Part& part, std::string_view file_name) const {
        if (file_name.empty()) return UploadError::NoFile;
        if (limits_.file_size > 0 && std::ssize(part.contents) > limits_.file_size) return UploadError::IniSize;
        if (form_file_size_ != 0 && std::ssize(part.contents) > form_file_size_) return UploadError::FormSize;
        return part.is_whole ? UploadError::None : UploadError::Partial;
    }

    void add_file(const Part& part, std::string_view file_name) {
        if (!takes_files_) return;
        if (file_count_ >= limits_.files) {
            takes_files_ = false;
            return complain("Maximum number of allowable file uploads has been exceeded");
        }
        const std::string name = part.name ? *part.name : std::to_string(unnamed_count_++);
        takes_files_ = is_valid_file_field(name);
        if (!takes_files_) return;
        file_count_ += !file_name.empty();

        std::string path;
        UploadError error = check_file(part, file_name);
        if (error == UploadError::None) error = save_upload(part.contents, path);
        const bool is_saved = error == UploadError::None;
        // "a[b]" becomes "a[name][b]", "a[size][b]" and so on.
        const size_t keys = std::min(name.find('['), name.size());
        const auto add = [&](std::string_view property, Value value) {
            add_variable(*form_.files, fmt::format("{}[{}]{}", name.substr(0, keys), property, name.substr(keys)),
                         std::move(value));
        };
        add("name", Value::string(file_name.substr(file_name.find_last_of("/\\") + 1)));
        add("full_path", Value::string(file_name));
        add("type", Value::string(is_saved ? part.content_type : ""));
        add("tmp_name", Value::string(is_saved ? path : ""));
        add("error", static_cast<int64_t>(error));
        add("size", is_saved ? std::ssize(part.contents) : 0);
    }

    Client& client_;
    const Limits limits_;
    const Problems problems_;
    Form form_{Array::make(), Array::make()};
    int64_t field_count_ = 0;
    int64_t file_count_ = 0;
    int64_t unnamed_count_ = 0;
    /// The form's own MAX_FILE_SIZE.
    int64_t form_file_size_ = 0;
    bool takes_files_ = ini().get_bool("file_uploads");
};

class InputStream : public Stream {
public:
    explicit InputStream(std::string_view body) : Stream("Input", "rb"), body_(body) {}

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override {
        const size_t count = body_.copy(bytes, size, offset_);
        offset_ += count;
        ended_ = count == 0;
        return count;
    }
    std::optional<size_t> write_some(std::string_view) override { return std::nullopt; }
    bool move_to(int64_t offset, int whence) override {
        const auto origin = static_cast<int64_t>(whence == SEEK_END ? body_.size() : whence == SEEK_CUR ? offset_ : 0);
        if (offset < -origin || offset > std::ssize(body_) - origin) return false;
        position_ = origin + offset;
        offset_ = static_cast<size_t>(position_);
        return true;
    }

private:
    std::string_view body_;
    size_t offset_ = 0;
};

Limits limits_with(const Array& options) {
    Limits limits;
    for (const auto [key, element] : options) {
        if (key.is_int()) throw_value_error("Invalid integer key in $options argument");
        if (key.as_string().is_empty()) throw_value_error("Invalid empty string key in $options argument");
        int64_t* limit = limits.named(key.as_string());
        if (!limit) throw_value_error(R"(Invalid key "{}" in $options argument)", key.as_string());
        const Value& value = element.deref();
        if (!value.is_int() && !value.is_string())
            throw_value_error("Invalid {} value in $options argument", value_name(value));
        std::string error;
        *limit = value.is_int() ? value.as_int() : parse_quantity(value.as_string(), &error);
        if (!error.empty()) warning("{}", error);
    }
    return limits;
}

}  // namespace

Form read_posted_form() {
    if (client()->variable("REQUEST_METHOD") != "POST" || client()->variable("CONTENT_TYPE").empty() ||
        !ini().get_bool("enable_post_data_reading"))
        return {};
    return FormReader(*client(), Limits(), FormReader::Problems::Warn).read();
}

Ref<Stream> open_input() { return make_resource<InputStream>(client() ? client()->body : ""); }

}  // namespace tusk::ext::web

namespace tusk::ext {

using namespace web;

Arr php_request_parse_body(const Array* options) {
    const Limits limits = options ? limits_with(*options) : Limits();
    const std::string type = media_type_of(client() ? client()->variable("CONTENT_TYPE") : "");
    if (type.empty()) throw_exception("RequestParseBodyException", "Request does not provide a content type");
    if (type != kUrlEncoded && type != kMultipart)
        throw_exception("RequestParseBodyException", R"(Content-Type "{}" is not supported)", type);
    const Form form = FormReader(*client(), limits, FormReader::Problems::Throw).read();
    return Array::list({form.fields, form.files});
}

bool php_is_uploaded_file(String& path) {
    return std::ranges::count(state<Uploads>().paths, require_path(path).view()) > 0;
}

bool php_move_uploaded_file(String& from, String& to) {
    require_path(to, 2);
    if (from.contains_nul() || !php_is_uploaded_file(from) || !is_path_allowed(to)) return false;
    forget_file_status();
    if (rename(from.c_str(), to.c_str()) == 0) {
        const mode_t mask = umask(077);
        umask(mask);
        chmod(to.c_str(), 0666 & ~mask);
    } else if (copy_file(from, to, Context::shared_default())) {
        unlink(from.c_str());
    } else {
        function_warning(R"(Unable to move "{}" to "{}")", from, to);
        return false;
    }
    std::erase(state<Uploads>().paths, from.view());
    return true;
}

}  // namespace tusk::ext
