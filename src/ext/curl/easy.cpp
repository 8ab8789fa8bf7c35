// The functions on one transfer.
#include "ext/curl/handle.h"

// The stub needs the native type.
#include "ext/curl/easy.stub.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

CurlHandle& handle(Object& object) { return object.as<CurlHandle>(); }

Value adopt_text(char* text, size_t size) {
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
    return text ? Value::string({text, size}) : Value(false);
}

}  // namespace

Value php_curl_init(String* url) {
    const Ref<CurlHandle> made = CurlHandle::make();
    return !url || made->set_option(CURLOPT_URL, *url, false) ? Value(*made) : Value(false);
}

void php_curl_close(Object&) {}

Value php_curl_copy_handle(Object& original) {
    const auto copy = make_native<CurlHandle>(original.cls());
    copy->copy_from(handle(original));
    return *copy;
}

void php_curl_reset(Object& object) {
    if (handle(object).is_in_callback) throw_error("curl_reset(): Attempt to reset cURL handle from a callback");
    handle(object).reset();
}

bool php_curl_setopt(Object& object, int64_t option, const Value& value) {
    return handle(object).set_option(option, value, false);
}

bool php_curl_setopt_array(Object& object, const Array& options) {
    for (const auto [option, value] : options) {
        if (!option.is_int()) throw_argument_value_error(2, "contains an invalid cURL option");
        if (!handle(object).set_option(option.as_int(), Value(value.deref()), true)) return false;
    }
    return true;
}

Value php_curl_exec(Object& object) {
    CurlHandle& self = handle(object);
    if (!self.is_in_callback) self.begin();
    self.finish(curl_easy_perform(self.easy));
    if (self.error != CURLE_OK) return false;
    return self.settings.body == CurlHandle::Sink::Result ? Value(self.result) : Value(true);
}

int64_t php_curl_errno(Object& object) { return handle(object).error; }

Str php_curl_error(Object& object) {
    const CurlHandle& self = handle(object);
    return String::make(self.error == CURLE_OK ? ""
                        : self.error_text[0]   ? self.error_text
                                               : curl_easy_strerror(self.error));
}

Value php_curl_strerror(int64_t code) {
    return Value::string(curl_easy_strerror(code >= 0 && code < CURL_LAST ? static_cast<CURLcode>(code) : CURL_LAST));
}

Value php_curl_escape(Object& object, String& text) {
    if (text.size() > INT_MAX) return false;
    char* escaped = curl_easy_escape(handle(object).easy, text.data(), static_cast<int>(text.size()));
    return adopt_text(escaped, escaped ? std::strlen(escaped) : 0);
}

Value php_curl_unescape(Object& object, String& text) {
    if (text.size() > INT_MAX) return false;
    int size = 0;
    char* plain = curl_easy_unescape(handle(object).easy, text.data(), static_cast<int>(text.size()), &size);
    return adopt_text(plain, static_cast<size_t>(size));
}

int64_t php_curl_pause(Object& object, int64_t flags) {
    return curl_easy_pause(handle(object).easy, static_cast<int>(flags));
}
bool php_curl_upkeep(Object& object) {
    return (handle(object).error = curl_easy_upkeep(handle(object).easy)) == CURLE_OK;
}

}  // namespace tusk::ext
