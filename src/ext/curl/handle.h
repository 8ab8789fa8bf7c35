// A transfer. PHP code that libcurl calls must not unwind through it, so what it throws stays pending.
#pragma once

// PHP has constants for options that libcurl has deprecated.
#define CURL_DISABLE_DEPRECATION

#include <curl/curl.h>

#include <map>

#include "ext/standard/streams/stream.h"
#include "runtime/call.h"

namespace tusk::ext {

struct CurlShareHandle : NativeObject {
    std::string construction_error() const override;

    std::shared_ptr<CURLSH> share;
    CURLSHcode error = CURLSHE_OK;
};

class CurlHandle : public NativeObject {
public:
    /// Where the body or the headers go.
    enum class Sink : uint8_t { Output, File, Result, Callback, Nowhere };

    /// What libcurl does not hold, or only points to. A copy of the handle shares it.
    struct Settings {
        Sink body = Sink::Output;
        Sink headers = Sink::Nowhere;
        bool keeps_request_headers = false;
        /// By option: the streams, and CURLOPT_PRIVATE.
        std::map<int, Value> values;
        std::map<int, Callable> callbacks;
        std::map<int, std::shared_ptr<curl_slist>> lists;
        std::shared_ptr<CURLSH> share;
    };

    static Ref<CurlHandle> make();
    ~CurlHandle() override;

    /// Takes over a handle that libcurl copied from that of `model`.
    void adopt(CURL* copy, const CurlHandle& model);
    void reset();
    bool set_option(int64_t option, const Value& value, bool is_from_array);
    /// Forgets the last transfer.
    void begin();
    void finish(CURLcode result);

    std::string construction_error() const override {
        return "Cannot directly construct CurlHandle, use curl_init() instead";
    }
    void copy_from(NativeObject& original) override;
    void trace(Tracer& tracer) const override;

    CURL* easy = nullptr;
    Settings settings;
    Str result = String::empty();
    Str request_headers;
    CURLcode error = CURLE_OK;
    char error_text[CURL_ERROR_SIZE + 1] = {};
    bool is_in_callback = false;

private:
    void apply_defaults();
    void point_callbacks_here();
    CURLcode set_callback(CURLoption option, const Value& value, bool is_from_array);
    CURLcode set_stream(CURLoption option, const Value& value);
    CURLcode set_list(CURLoption option, std::string_view name, const Value& value);
    CURLcode set_post_fields(const Value& value);
    CURLcode set_by_type(int64_t option, const Value& value, bool is_from_array);

    curl_mime* form_ = nullptr;
    /// What a callback replaced, while the transfer may still read it.
    std::vector<std::shared_ptr<void>> retired_;
};

/// Gives libcurl the function behind one of the CURLOPT_*FUNCTION options; false for any other option.
bool install_callback(CURL* easy, CURLoption option, bool is_set);
/// A callback option's value, which may be null.
Callable callback_option(const Value& value, std::string_view option_name, uint32_t position);

}  // namespace tusk::ext
