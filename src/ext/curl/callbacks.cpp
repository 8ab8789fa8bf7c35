// What libcurl calls during a transfer.
#include "ext/curl/handle.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/output.h"

namespace tusk::ext {
namespace {

using Sink = CurlHandle::Sink;

/// Runs `step` for the handle behind `data`, or gives `failure` if PHP code throws.
template <class Result, class Step>
Result guarded(void* data, Result failure, Step step) {
    auto& self = *static_cast<CurlHandle*>(data);
    if (has_pending()) return failure;
    const bool was_in_callback = std::exchange(self.is_in_callback, true);
    Result result = failure;
    try {
        result = static_cast<Result>(step(self));
    } catch (const Unwind&) {
        result = failure;
    }
    self.is_in_callback = was_in_callback;
    return has_pending() ? failure : result;
}

bool has_callback(const CurlHandle& self, CURLoption option) { return self.settings.callbacks.contains(option); }

template <class... Args>
Value call(CurlHandle& self, CURLoption option, const Args&... arguments) {
    return has_callback(self, option) ? Callable(self.settings.callbacks[option])(self, arguments...) : Value();
}

Ref<Stream> stream_for(const CurlHandle& self, CURLoption option) {
    const auto found = self.settings.values.find(option);
    return Ref<Stream>(found == self.settings.values.end() ? nullptr : Stream::cast(found->second));
}

size_t deliver(CurlHandle& self, Sink sink, std::string_view bytes, CURLoption file, CURLoption callback) {
    if (sink == Sink::Callback) return static_cast<size_t>(to_int(call(self, callback, Value::string(bytes))));
    if (const Ref<Stream> stream = sink == Sink::File ? stream_for(self, file) : nullptr)
        return stream->write(bytes).value_or(0);
    if (sink == Sink::Result) {
        String::append(self.result, bytes);
    } else if (sink == Sink::Output || (sink == Sink::File && file == CURLOPT_WRITEDATA)) {
        echo(bytes);
    }
    return bytes.size();
}

size_t write_body(char* bytes, size_t, size_t size, void* data) {
    return guarded<size_t>(data, CURL_WRITEFUNC_ERROR, [&](CurlHandle& self) {
        return deliver(self, self.settings.body, {bytes, size}, CURLOPT_WRITEDATA, CURLOPT_WRITEFUNCTION);
    });
}

size_t write_header(char* bytes, size_t, size_t size, void* data) {
    return guarded<size_t>(data, CURL_WRITEFUNC_ERROR, [&](CurlHandle& self) {
        return deliver(self, self.settings.headers, {bytes, size}, CURLOPT_HEADERDATA, CURLOPT_HEADERFUNCTION);
    });
}

size_t read_body(char* bytes, size_t, size_t size, void* data) {
    return guarded<size_t>(data, CURL_READFUNC_ABORT, [&](CurlHandle& self) -> size_t {
        const Ref<Stream> stream = stream_for(self, CURLOPT_READDATA);
        const Value given = has_callback(self, CURLOPT_READFUNCTION)
                                ? call(self, CURLOPT_READFUNCTION, stream ? Value(stream) : Value(), size)
                                : or_false(stream ? stream->read(size) : nullptr);
        if (given.is_string()) return given.as_string().view().copy(bytes, size);
        return given.is_int() && given.as_int() >= CURL_READFUNC_ABORT ? static_cast<size_t>(given.as_int()) : 0;
    });
}

int report_progress(void* data, curl_off_t to_get, curl_off_t got, curl_off_t to_send, curl_off_t sent) {
    return guarded(data, 1, [&](CurlHandle& self) {
        const auto option =
            has_callback(self, CURLOPT_XFERINFOFUNCTION) ? CURLOPT_XFERINFOFUNCTION : CURLOPT_PROGRESSFUNCTION;
        return to_int(call(self, option, to_get, got, to_send, sent)) != 0;
    });
}

int match_name(void* data, const char* pattern, const char* name) {
    return guarded<int>(data, CURL_FNMATCHFUNC_FAIL, [&](CurlHandle& self) {
        return to_int(call(self, CURLOPT_FNMATCH_FUNCTION, Value::string(pattern), Value::string(name)));
    });
}

int allow_request(void* data, char* remote, char* local, int remote_port, int local_port) {
    return guarded<int>(data, CURL_PREREQFUNC_ABORT, [&](CurlHandle& self) {
        const Value answer =
            call(self, CURLOPT_PREREQFUNCTION, Value::string(remote), Value::string(local), remote_port, local_port);
        if (answer.is_int() && (answer.as_int() == CURL_PREREQFUNC_OK || answer.as_int() == CURL_PREREQFUNC_ABORT))
            return answer.as_int();
        throw_exception(
            answer.is_int() ? "ValueError" : "TypeError",
            "The CURLOPT_PREREQFUNCTION callback must return either CURL_PREREQFUNC_OK or CURL_PREREQFUNC_ABORT");
    });
}

int check_host_key(void* data, int type, const char* key, size_t size) {
    return guarded<int>(data, CURLKHMATCH_MISMATCH, [&](CurlHandle& self) {
        const Value answer = call(self, CURLOPT_SSH_HOSTKEYFUNCTION, type, Value::string({key, size}), size);
        if (answer.is_int() && (answer.as_int() == CURLKHMATCH_OK || answer.as_int() == CURLKHMATCH_MISMATCH))
            return answer.as_int();
        throw_error(
            "The CURLOPT_SSH_HOSTKEYFUNCTION callback must return either CURLKHMATCH_OK or CURLKHMATCH_MISMATCH");
    });
}

int trace_transfer(CURL*, curl_infotype type, char* bytes, size_t size, void* data) {
    return guarded(data, 0, [&](CurlHandle& self) {
        const std::string_view text(bytes, size);
        if (self.settings.keeps_request_headers || has_callback(self, CURLOPT_DEBUGFUNCTION)) {
            if (type == CURLINFO_HEADER_OUT) self.request_headers = String::make(text);
            call(self, CURLOPT_DEBUGFUNCTION, static_cast<int>(type), Value::string(text));
        } else if (type <= CURLINFO_HEADER_OUT) {
            const std::string line = fmt::format("{} {}", "*<>"[type], text);
            const Ref<Stream> log = stream_for(self, CURLOPT_STDERR);
            log ? log->write(line) : std::fwrite(line.data(), 1, line.size(), stderr);
        }
        return 0;
    });
}

}  // namespace

bool install_callback(CURL* easy, CURLoption option, bool is_set) {
    switch (option) {
        case CURLOPT_WRITEFUNCTION: curl_easy_setopt(easy, option, write_body); break;
        case CURLOPT_HEADERFUNCTION: curl_easy_setopt(easy, option, write_header); break;
        case CURLOPT_READFUNCTION: curl_easy_setopt(easy, option, read_body); break;
        case CURLOPT_DEBUGFUNCTION: curl_easy_setopt(easy, option, trace_transfer); break;
        case CURLOPT_PROGRESSFUNCTION:
        case CURLOPT_XFERINFOFUNCTION: curl_easy_setopt(easy, CURLOPT_XFERINFOFUNCTION, report_progress); break;
        case CURLOPT_FNMATCH_FUNCTION: curl_easy_setopt(easy, option, is_set ? match_name : nullptr); break;
        case CURLOPT_PREREQFUNCTION: curl_easy_setopt(easy, option, is_set ? allow_request : nullptr); break;
        case CURLOPT_SSH_HOSTKEYFUNCTION: curl_easy_setopt(easy, option, is_set ? check_host_key : nullptr); break;
        default: return false;
    }
    return true;
}

Callable callback_option(const Value& value, std::string_view option_name, uint32_t position) {
    if (value.is_null()) return {};
    std::string problem;
    Callable callback = Callable::resolve(value, &problem);
    if (!callback)
        throw_argument_type_error(position, "must be a valid callback for option {}, {}", option_name, problem);
    return callback;
}

}  // namespace tusk::ext
