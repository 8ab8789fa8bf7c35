// Transfers side by side.
#include "ext/curl/handle.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/reference.h"
#include "runtime/symbols.h"

namespace tusk::ext {

struct CurlMultiHandle : NativeObject {
    ~CurlMultiHandle() override {
        if (multi) curl_multi_cleanup(multi);
    }

    std::string construction_error() const override {
        return "Cannot directly construct CurlMultiHandle, use curl_multi_init() instead";
    }
    void trace(Tracer& tracer) const override {
        tracer(transfers);
        on_push.trace(tracer);
    }
    bool needs_finalizing() const override { return !transfers->is_empty(); }
    /// Removing a transfer may run its callbacks.
    void finalize() override {
        const Arr all = transfers;
        for (const Value& transfer : all->values()) remove(transfer.as_object().as<CurlHandle>());
    }

    void keep(const CurlHandle& transfer) { separate(transfers).set(Key(int64_t{transfer.id()}), transfer); }
    CURLMcode remove(CurlHandle& transfer) {
        error = curl_multi_remove_handle(multi, transfer.easy);
        if (error == CURLM_OK) separate(transfers).remove(Key(int64_t{transfer.id()}));
        return error;
    }

    CURLM* multi = nullptr;
    /// By object id.
    Arr transfers = Array::empty();
    Callable on_push;
    CURLMcode error = CURLM_OK;
};

}  // namespace tusk::ext

#include "ext/curl/multi.stub.h"

namespace tusk::ext {
namespace {

CurlMultiHandle& group(Object& object) { return object.as<CurlMultiHandle>(); }

CurlHandle& owner_of(CURL* easy) {
    char* owner = nullptr;
    curl_easy_getinfo(easy, CURLINFO_PRIVATE, &owner);
    return *reinterpret_cast<CurlHandle*>(owner);
}

int accept_push(CURL* parent, CURL* pushed, size_t count, curl_pushheaders* given, void* data) {
    auto& self = *static_cast<CurlMultiHandle*>(data);
    Ref<CurlHandle> transfer;
    try {
        Arr headers = Array::make(count);
        for (size_t i = 0; i < count; ++i) headers->append(Value::string(curl_pushheader_bynum(given, i)));
        transfer = make_native<CurlHandle>(builtin_class("CurlHandle"));
        transfer->adopt(pushed, owner_of(parent));
        if (to_int(Callable(self.on_push)(owner_of(parent), *transfer, headers)) != CURL_PUSH_DENY) {
            self.keep(*transfer);
            return CURL_PUSH_OK;
        }
    } catch (const Unwind&) {
    }
    // libcurl frees a refused handle, while the script may have kept the object.
    if (transfer) transfer->easy = curl_easy_duphandle(pushed);
    return CURL_PUSH_DENY;
}

}  // namespace

Value php_curl_multi_init() {
    const auto made = make_native<CurlMultiHandle>(builtin_class("CurlMultiHandle"));
    made->multi = curl_multi_init();
    if (!made->multi) throw_error("curl_multi_init(): Could not initialize a new cURL multi handle");
    return *made;
}

void php_curl_multi_close(Object& object) { group(object).finalize(); }

int64_t php_curl_multi_add_handle(Object& object, Object& handle) {
    CurlMultiHandle& self = group(object);
    auto& transfer = handle.as<CurlHandle>();
    self.error = curl_multi_add_handle(self.multi, transfer.easy);
    if (self.error != CURLM_OK) return self.error;
    transfer.begin();
    self.keep(transfer);
    return CURLM_OK;
}

int64_t php_curl_multi_remove_handle(Object& object, Object& handle) {
    return group(object).remove(handle.as<CurlHandle>());
}

Arr php_curl_multi_get_handles(Object& object) {
    Arr handles = Array::make();
    for (const Value& transfer : group(object).transfers->values()) handles->append(transfer);
    return handles;
}

int64_t php_curl_multi_exec(Object& object, Reference& still_running) {
    int running = 0;
    const CURLMcode outcome = group(object).error = curl_multi_perform(group(object).multi, &running);
    assign(still_running, running);
    return outcome;
}

int64_t php_curl_multi_select(Object& object, double timeout) {
    constexpr int kLongest = INT_MAX / 1000;
    if (!(timeout >= 0 && timeout <= kLongest)) throw_argument_value_error(2, "must be between 0 and {}", kLongest);
    CurlMultiHandle& self = group(object);
    int ready = 0;
    const CURLMcode outcome = curl_multi_wait(self.multi, nullptr, 0, static_cast<int>(timeout * 1000), &ready);
    if (outcome != CURLM_OK) self.error = outcome;
    return outcome == CURLM_OK ? ready : -1;
}

Value php_curl_multi_info_read(Object& object, Reference* queued) {
    int remaining = 0;
    const CURLMsg* message = curl_multi_info_read(group(object).multi, &remaining);
    if (!message) return false;
    CurlHandle& transfer = owner_of(message->easy_handle);
    transfer.finish(message->data.result);
    Arr info = Array::make();
    info->set_name("msg", static_cast<int>(message->msg));
    info->set_name("result", static_cast<int>(message->data.result));
    info->set_name("handle", transfer);
    if (queued) assign(*queued, remaining);
    return info;
}

Value php_curl_multi_getcontent(Object& handle) {
    const auto& transfer = handle.as<CurlHandle>();
    return transfer.settings.body == CurlHandle::Sink::Result ? Value(transfer.result) : Value();
}

bool php_curl_multi_setopt(Object& object, int64_t option, const Value& value) {
    CurlMultiHandle& self = group(object);
    switch (option) {
        case CURLMOPT_PIPELINING:
            if (to_int(value) == CURLPIPE_HTTP1) function_warning("CURLPIPE_HTTP1 is no longer supported");
            [[fallthrough]];
        case CURLMOPT_MAXCONNECTS:
        case CURLMOPT_CHUNK_LENGTH_PENALTY_SIZE:
        case CURLMOPT_CONTENT_LENGTH_PENALTY_SIZE:
        case CURLMOPT_MAX_HOST_CONNECTIONS:
        case CURLMOPT_MAX_PIPELINE_LENGTH:
        case CURLMOPT_MAX_TOTAL_CONNECTIONS:
        case CURLMOPT_MAX_CONCURRENT_STREAMS:
            self.error = curl_multi_setopt(self.multi, static_cast<CURLMoption>(option), to_int(value));
            break;
        case CURLMOPT_PUSHFUNCTION:
            self.on_push = callback_option(value, "CURLMOPT_PUSHFUNCTION", 2);
            curl_multi_setopt(self.multi, CURLMOPT_PUSHDATA, &self);
            self.error = curl_multi_setopt(self.multi, CURLMOPT_PUSHFUNCTION, self.on_push ? accept_push : nullptr);
            break;
        default: self.error = CURLM_UNKNOWN_OPTION; throw_argument_value_error(2, "is not a valid cURL multi option");
    }
    return self.error == CURLM_OK;
}

int64_t php_curl_multi_errno(Object& object) { return group(object).error; }

Value php_curl_multi_strerror(int64_t code) {
    return Value::string(
        curl_multi_strerror(code >= -1 && code < CURLM_LAST ? static_cast<CURLMcode>(code) : CURLM_LAST));
}

}  // namespace tusk::ext
