// Opening http:// and https:// URLs.
#include <algorithm>

#include "ext/openssl/tls.h"
#include "ext/standard/bytes.h"
#include "ext/standard/network/http_request.h"
#include "ext/standard/network/http_stream.h"
#include "ext/standard/network/http_wrapper.stub.h"
#include "ext/standard/streams/builtin_wrappers.h"
#include "ext/standard/streams/transports.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/scope.h"
#include "runtime/unit.h"

namespace tusk::ext {
namespace {

constexpr int64_t kMostRequests = 20;

struct LastResponse : ExtensionState {
    Value lines;
};

void remember(const Arr& lines) {
    state<LastResponse>().lines = lines;
    Frame* frame = user_frame();
    String* name = find_interned("http_response_header");
    if (frame && name && std::ranges::count(frame->function->body->variables, name))
        assign(Scope::of(*frame).place(*name), lines);
}

/// Asks a proxy to pass the connection on, and starts TLS with the server behind it.
bool open_tunnel(SocketStream& connection, const HttpRequest& request, double timeout) {
    constexpr size_t kLongestLine = 8192;
    connection.write(request.tunnel_text());
    Str line = connection.read_line(kLongestLine);
    if (!line || !line->view().starts_with("HTTP/") || line->view().find(" 2") != line->view().find(' ')) return false;
    while (line && *line != "\r\n" && *line != "\n") line = connection.read_line(kLongestLine);
    connection.uri = String::make(request.tunnel_target());
    return line && start_tls(connection, kAnyTlsVersion | kTlsClient, timeout) == Handshake::Done;
}

/// Sends the request, and reads the head of its answer. Null after a failure.
Ref<HttpStream> exchange(const HttpRequest& request, Context& context, Arr lines, OpenRequest& opening) {
    const std::string address = request.address();

    const double timeout = request.option("timeout") ? to_float(*request.option("timeout")) : default_socket_timeout();
    Ref<SocketStream> connection;
    try {
        connection = open_client_socket(address, kConnect, timeout, context);
    } catch (const SocketError& error) {
        return opening.fail(error.message);
    }
    const int64_t microseconds = float_to_int(timeout * 1e6);
    connection->set_option(StreamOption::ReadTimeout, microseconds / 1'000'000, microseconds % 1'000'000);
    if (!request.tunnel_target().empty() && !open_tunnel(*connection, request, timeout)) {
        return opening.fail("Cannot connect to HTTPS server through proxy");
    }
    notify(context, HttpEvent::Connect);
    connection->write(request.text());
    auto answer =
        make_resource<HttpStream>(std::move(connection), std::move(lines), opening.mode, request.method() == "HEAD");
    if (!answer->read_head()) return opening.fail("HTTP request failed!");
    remember(answer->lines());
    return answer;
}

void announce(Context& context, const HttpStream& answer) {
    const int status = answer.status_code();
    if (status >= 400)
        notify(context, status == 403 ? HttpEvent::AuthResult : HttpEvent::Failure, Value::string(answer.status_line()),
               status);
    if (const auto type = answer.header("Content-Type")) notify(context, HttpEvent::MimeType, Value::string(*type));
    if (const auto size = answer.header("Content-Length"))
        notify(context, HttpEvent::FileSize, Value::string(fmt::format("Content-Length: {}", *size)), 0, 0,
               parse_number(*size).int_value);
}

/// With `accepts_errors`, any answer is a success.
Ref<HttpStream> open_url(const String& url, OpenRequest& opening, bool accepts_errors) {
    if (opening.mode.find_first_of("awx+") != kNotFound)
        return opening.fail("HTTP wrapper does not support writeable connections");
    const Ref<Context> context(opening.context ? *opening.context : Context::shared_default());
    HttpRequest request(url, *context);
    accepts_errors = accepts_errors || request.is_on("ignore_errors");
    state<LastResponse>().lines = Value();
    Arr lines = Array::make();
    if (!request.is_valid()) return nullptr;
    for (int64_t left = request.option("max_redirects") ? to_int(*request.option("max_redirects")) : kMostRequests;
         left > 0; --left) {
        Ref<HttpStream> answer = exchange(request, *context, std::move(lines), opening);
        if (!answer) return nullptr;
        announce(*context, *answer);
        const int status = answer->status_code();
        const std::string_view location = answer->header("Location").value_or("");
        const bool is_redirection = (status >= 300 && status <= 303) || status == 307 || status == 308;
        if (location.empty() || !request.is_on("follow_location", is_redirection) || (accepts_errors && left == 1)) {
            if (status >= 400 && !accepts_errors)
                return opening.fail(fmt::format("HTTP request failed! {}\r\n", answer->status_line()));
            notify(*context, HttpEvent::Progress, {}, 0, 0,
                   parse_number(answer->header("Content-Length").value_or("")).int_value);
            return answer;
        }
        notify(*context, HttpEvent::Redirected, Value::string(location));
        request.redirect(location, status);
        if (!request.is_valid()) return opening.fail(fmt::format("Invalid redirect URL! {}", location));
        lines = answer->lines();
    }
    return opening.fail("Redirection limit reached, aborting");
}

class HttpWrapper : public Wrapper {
public:
    HttpWrapper() : Wrapper("http", true) {}

    Ref<Stream> open(const String& url, OpenRequest& request) override { return open_url(url, request, false); }
};

/// A name that comes more than once gets a list.
Arr by_name(const Array& lines) {
    Arr headers = Array::make();
    for (const Value& entry : lines.values()) {
        const std::string_view line = entry.as_string();
        const size_t colon = line.find(':');
        if (colon == kNotFound) {
            headers->append(entry);
            continue;
        }
        const Str name = String::make(line.substr(0, colon));
        const Value value = Value::string(line.substr(std::min(line.find_first_not_of(" \t", colon + 1), line.size())));
        Value& place = headers->find_or_add(Key::of(*name));
        if (place.is_string()) place = Array::list({place});
        place.is_array() ? place.mutable_array().append(value) : place = value;
    }
    return headers;
}

}  // namespace

std::unique_ptr<Wrapper> make_http_wrapper() { return std::make_unique<HttpWrapper>(); }

static Value php_get_headers(String& url, bool associative, const Value& context) {
    OpenRequest request{"r", &Context::from(context, 3)};
    const Wrapper* wrapper = locate_wrapper(require_path(url)).wrapper;
    if (!dynamic_cast<const HttpWrapper*>(wrapper)) {
        if (wrapper && !wrapper->is_url) function_warning("This function may only be used against URLs");
        return false;
    }
    const Ref<HttpStream> answer = open_url(url, request, true);
    if (answer) return associative ? by_name(*answer->lines()) : answer->lines();
    warn_about_path(url, "Failed to open stream: " + (request.error.empty() ? "operation failed" : request.error));
    return false;
}

static Value php_http_get_last_response_headers() { return state<LastResponse>().lines; }
static void php_http_clear_last_response_headers() { state<LastResponse>().lines = Value(); }

}  // namespace tusk::ext
