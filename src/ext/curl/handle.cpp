// The life of a transfer, and its options. libcurl knows the type of each, so only PHP's own are listed.
#include "ext/curl/handle.h"

#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

constexpr int64_t kReturnTransfer = 19913;
constexpr int64_t kBinaryTransfer = 19914;
constexpr int64_t kSafeUpload = -1;

bool is_confined() { return !ini().get_string("open_basedir").empty(); }

bool names_file(CURLoption option) {
    return option == CURLOPT_COOKIEFILE || option == CURLOPT_COOKIEJAR || option == CURLOPT_SSLCERT ||
           option == CURLOPT_CRLFILE || option == CURLOPT_ISSUERCERT || option == CURLOPT_SSH_PRIVATE_KEYFILE ||
           option == CURLOPT_SSH_PUBLIC_KEYFILE || option == CURLOPT_SSH_KNOWNHOSTS || option == CURLOPT_ALTSVC ||
           option == CURLOPT_HSTS || option == CURLOPT_NETRC_FILE;
}

Str text_option(const Value& value) {
    Str text = to_string(value);
    if (text->contains_nul())
        throw_value_error("{}(): cURL option must not contain any null bytes", running_function_name());
    return text;
}

CURLcode set_text(CURL* easy, CURLoption option, const Value& value) {
    if (value.is_null()) return curl_easy_setopt(easy, option, nullptr);
    const Str text = text_option(value);
    if (names_file(option) && !text->is_empty() && !is_path_allowed(*text)) return CURLE_BAD_FUNCTION_ARGUMENT;
    if ((option == CURLOPT_PROTOCOLS_STR || option == CURLOPT_REDIR_PROTOCOLS_STR) && is_confined()) {
        const std::string names = ascii::lowercase(*text);
        if (names.find("file") != std::string::npos || names.find("all") != std::string::npos) {
            function_warning("The FILE protocol cannot be activated when an open_basedir is set");
            return CURLE_BAD_FUNCTION_ARGUMENT;
        }
    }
    return curl_easy_setopt(easy, option, text->c_str());
}

CURLcode set_number(CURL* easy, CURLoption option, int64_t number) {
    if (option == CURLOPT_SSL_VERIFYHOST && number == 1) {
        function_notice("CURLOPT_SSL_VERIFYHOST no longer accepts the value 1, value 2 will be used instead");
        number = 2;
    }
    if ((option == CURLOPT_PROTOCOLS || option == CURLOPT_REDIR_PROTOCOLS) && (number & CURLPROTO_FILE) &&
        is_confined()) {
        function_warning("CURLPROTO_FILE cannot be activated when an open_basedir is set");
        return CURLE_BAD_FUNCTION_ARGUMENT;
    }
    return curl_easy_setopt(easy, option, number);
}

Str property(Object& object, std::string_view name) { return to_string(read_property(object, intern(name), nullptr)); }

/// False if the file may not be read.
bool attach_file(curl_mimepart* part, const String& path) {
    if (scheme_of(require_path(path, 3)).empty()) {
        if (!is_path_allowed(path)) return false;
        curl_mime_filedata(part, path.c_str());  // a missing file fails the transfer
        return true;
    }
    const Ref<Stream> stream = open_stream(path, "rb");
    const Str bytes = stream ? stream->read_all() : nullptr;
    return bytes && curl_mime_data(part, bytes->data(), bytes->size()) == CURLE_OK;
}

bool add_part(curl_mime* form, const String& name, const Value& value) {
    curl_mimepart* part = curl_mime_addpart(form);
    curl_mime_name(part, name.c_str());
    const bool is_file = value.is_object() && value.as_object().instance_of("CURLFile");
    const bool is_named = is_file || (value.is_object() && value.as_object().instance_of("CURLStringFile"));
    const Str content = is_named ? property(value.as_object(), is_file ? "name" : "data") : to_string(value);
    if (is_file ? !attach_file(part, *content) : curl_mime_data(part, content->data(), content->size()) != CURLE_OK)
        return false;
    if (!is_named) return true;
    const Str type = property(value.as_object(), "mime");
    const Str shown = property(value.as_object(), "postname");
    curl_mime_type(part, type->is_empty() ? "application/octet-stream" : type->c_str());
    curl_mime_filename(part, (shown->is_empty() && is_file ? content : shown)->c_str());
    return true;
}

}  // namespace

Ref<CurlHandle> CurlHandle::make() {
    auto handle = make_native<CurlHandle>(builtin_class("CurlHandle"));
    handle->easy = curl_easy_init();
    if (!handle->easy) throw_error("Could not initialize a new cURL handle");
    handle->apply_defaults();
    return handle;
}

CurlHandle::~CurlHandle() {
    if (!easy) return;
    // Closing a connection can still report headers and progress.
    curl_easy_setopt(easy, CURLOPT_VERBOSE, 0L);
    curl_easy_setopt(easy, CURLOPT_NOPROGRESS, 1L);
    const curl_write_callback ignore = [](char*, size_t, size_t size, void*) { return size; };
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, ignore);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, ignore);
    curl_easy_cleanup(easy);
    curl_mime_free(form_);
}

void CurlHandle::point_callbacks_here() {
    for (const CURLoption option :
         {CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_READDATA, CURLOPT_DEBUGDATA, CURLOPT_XFERINFODATA,
          CURLOPT_FNMATCH_DATA, CURLOPT_PREREQDATA, CURLOPT_SSH_HOSTKEYDATA, CURLOPT_PRIVATE})
        curl_easy_setopt(easy, option, this);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, error_text);
}

void CurlHandle::apply_defaults() {
    point_callbacks_here();
    for (const CURLoption option :
         {CURLOPT_WRITEFUNCTION, CURLOPT_HEADERFUNCTION, CURLOPT_READFUNCTION, CURLOPT_DEBUGFUNCTION})
        install_callback(easy, option, true);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_DNS_CACHE_TIMEOUT, 120L);
    curl_easy_setopt(easy, CURLOPT_MAXREDIRS, 20L);
    if (is_confined()) curl_easy_setopt(easy, CURLOPT_PROTOCOLS, long{CURLPROTO_ALL & ~CURLPROTO_FILE});
    for (const std::string_view setting : {"curl.cainfo", "openssl.cafile"}) {
        if (const std::string file(ini().get_string(setting)); !file.empty())
            curl_easy_setopt(easy, CURLOPT_CAINFO, file.c_str());
    }
}

void CurlHandle::adopt(CURL* copy, const CurlHandle& model) {
    if (!copy) throw_exception("Exception", "Failed to clone CurlHandle");
    easy = copy;
    settings = model.settings;
    point_callbacks_here();
}

void CurlHandle::copy_from(NativeObject& original) {
    const auto& model = original.as<CurlHandle>();
    adopt(curl_easy_duphandle(model.easy), model);
}

void CurlHandle::trace(Tracer& tracer) const {
    for (const auto& [option, value] : settings.values) tracer(value);
    for (const auto& [option, callback] : settings.callbacks) callback.trace(tracer);
}

void CurlHandle::reset() {
    curl_easy_reset(easy);
    const Settings old = std::exchange(settings, {});
    settings.share = old.share;  // libcurl keeps it
    apply_defaults();
    begin();
}

void CurlHandle::begin() {
    result = String::empty();
    request_headers = nullptr;
    error = CURLE_OK;
    error_text[0] = '\0';
}

void CurlHandle::finish(CURLcode outcome) {
    error = outcome;
    if (!is_in_callback) retired_.clear();
}

CURLcode CurlHandle::set_callback(CURLoption option, const Value& value, bool is_from_array) {
    Callable callback =
        callback_option(value, fmt::format("CURLOPT_{}", curl_easy_option_by_id(option)->name), is_from_array ? 2 : 3);
    const bool is_set = static_cast<bool>(callback);
    if (!install_callback(easy, option, is_set)) throw_argument_value_error(2, "is not a valid cURL option");
    if (option == CURLOPT_WRITEFUNCTION) settings.body = is_set ? Sink::Callback : Sink::Output;
    if (option == CURLOPT_HEADERFUNCTION) settings.headers = is_set ? Sink::Callback : Sink::Nowhere;
    // The old one is released last, as that may run PHP code.
    const auto old = settings.callbacks.extract(option);
    if (is_set) settings.callbacks.emplace(option, std::move(callback));
    return CURLE_OK;
}

CURLcode CurlHandle::set_stream(CURLoption option, const Value& value) {
    if (!value.is_null() && !Stream::cast(value)) {
        throw_type_error("{}(): supplied {} is not a valid File-Handle resource", running_function_name(),
                         value.is_resource() ? "resource" : "argument");
    }
    if (!value.is_null() && option != CURLOPT_READDATA) {
        const std::string& mode = Stream::cast(value)->mode;
        if (mode.starts_with('r') && mode.find('+') == std::string::npos)
            throw_value_error("{}(): The provided file handle must be writable", running_function_name());
    }
    if (option == CURLOPT_WRITEDATA) settings.body = value.is_null() ? Sink::Output : Sink::File;
    if (option == CURLOPT_HEADERDATA) settings.headers = value.is_null() ? Sink::Nowhere : Sink::File;
    settings.values[option] = value;
    return CURLE_OK;
}

CURLcode CurlHandle::set_list(CURLoption option, std::string_view name, const Value& value) {
    if (!value.is_array()) throw_type_error("The CURLOPT_{} option must have an array value", name);
    std::vector<Str> lines;
    for (const Value& line : value.as_array().values()) lines.push_back(to_string(line));
    curl_slist* list = nullptr;
    for (const Str& line : lines) list = curl_slist_append(list, line->c_str());
    auto old = std::exchange(settings.lists[option], std::shared_ptr<curl_slist>(list, curl_slist_free_all));
    if (is_in_callback) retired_.push_back(std::move(old));
    return curl_easy_setopt(easy, option, list);
}

CURLcode CurlHandle::set_post_fields(const Value& value) {
    if (is_in_callback) return CURLE_RECURSIVE_API_CALL;
    const Arr fields = value.is_array() || value.is_object() ? to_array(value) : nullptr;
    if (!fields || fields->is_empty()) {
        const Str body = fields ? Str(String::empty()) : to_string(value);
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body->size()));
        return curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, body->data());
    }
    std::unique_ptr<curl_mime, decltype(&curl_mime_free)> form(curl_mime_init(easy), curl_mime_free);
    for (const auto [key, field] : *fields) {
        const Str name = to_string(key.to_value());
        const Arr parts = field.deref().is_array() ? Arr(field.deref().as_array()) : Array::list({field.deref()});
        for (const Value& part : parts->values()) {
            if (!add_part(form.get(), *name, Value(part.deref()))) return CURLE_READ_ERROR;
        }
    }
    const CURLcode outcome = curl_easy_setopt(easy, CURLOPT_MIMEPOST, form.get());
    curl_mime_free(std::exchange(form_, form.release()));
    return outcome;
}

CURLcode CurlHandle::set_by_type(int64_t number, const Value& value, bool is_from_array) {
    const bool is_in_range = number > 0 && number < CURLOPTTYPE_BLOB + 10000;
    const curl_easyoption* known = is_in_range ? curl_easy_option_by_id(static_cast<CURLoption>(number)) : nullptr;
    switch (known ? known->type : CURLOT_OBJECT) {
        case CURLOT_LONG:
        case CURLOT_VALUES:
        case CURLOT_OFF_T: return set_number(easy, known->id, to_int(value));
        case CURLOT_STRING: return set_text(easy, known->id, value);
        case CURLOT_SLIST: return set_list(known->id, known->name, value);
        case CURLOT_FUNCTION: return set_callback(known->id, value, is_from_array);
        case CURLOT_BLOB: {
            const Str bytes = to_string(value);
            curl_blob blob{bytes->data(), bytes->size(), CURL_BLOB_COPY};
            return curl_easy_setopt(easy, known->id, &blob);
        }
        default:
            throw_argument_value_error(
                2, "{}", is_from_array ? "must contain only valid cURL options" : "is not a valid cURL option");
    }
}

bool CurlHandle::set_option(int64_t option, const Value& value, bool is_from_array) {
    CURLcode outcome = CURLE_OK;
    switch (option) {
        case kReturnTransfer: settings.body = to_int(value) ? Sink::Result : Sink::Output; break;
        case kBinaryTransfer:
        case CURLOPT_DNS_USE_GLOBAL_CACHE: break;
        case kSafeUpload:
            if (!to_bool(value))
                throw_value_error("{}(): Disabling safe uploads is no longer supported", running_function_name());
            break;
        case CURLINFO_HEADER_OUT:
            if (settings.callbacks.contains(CURLOPT_DEBUGFUNCTION))
                throw_value_error(
                    "CURLINFO_HEADER_OUT option must not be set when the CURLOPT_DEBUGFUNCTION option is set");
            settings.keeps_request_headers = to_int(value) == 1;
            outcome = curl_easy_setopt(easy, CURLOPT_VERBOSE, long{settings.keeps_request_headers});
            break;
        case CURLOPT_PRIVATE: settings.values[CURLOPT_PRIVATE] = value; break;
        case CURLOPT_WRITEDATA:
        case CURLOPT_HEADERDATA:
        case CURLOPT_READDATA:
        case CURLOPT_STDERR: outcome = set_stream(static_cast<CURLoption>(option), value); break;
        case CURLOPT_POSTFIELDS: outcome = set_post_fields(value); break;
        // libcurl would read that many bytes of a body, however long it is.
        case CURLOPT_POSTFIELDSIZE:
        case CURLOPT_POSTFIELDSIZE_LARGE: outcome = set_by_type(0, value, is_from_array); break;
        case CURLOPT_SHARE:
            if (const auto* given =
                    value.is_object() ? dynamic_cast<CurlShareHandle*>(value.as_object().native()) : nullptr) {
                outcome = curl_easy_setopt(easy, CURLOPT_SHARE, given->share.get());
                settings.share = given->share;
            }
            break;
        default: outcome = set_by_type(option, value, is_from_array);
    }
    error = outcome;
    return outcome == CURLE_OK;
}

}  // namespace tusk::ext
