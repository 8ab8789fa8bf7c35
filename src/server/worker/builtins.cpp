#include "server/worker/builtins.h"

#include <algorithm>

#include "base/ascii.h"
#include "ext/standard/system/output_buffers.h"
#include "ext/standard/web/response.h"
#include "runtime/engine.h"
#include "server/worker/exchange.h"

namespace tusk::server {
namespace {

Exchange& exchange() { return static_cast<Exchange&>(*ext::web::client()); }

void add_header(Array& headers, std::string_view name, std::string_view value) {
    headers.set(Key::of(*String::make(name)), Value::string(value));
}

/// "CONTENT_TYPE" gives "Content-Type".
std::string header_name(std::string_view variable) {
    std::string name;
    for (const char c : variable) name += c == '_' ? '-' : name.empty() || name.back() == '-' ? c : ascii::to_lower(c);
    return name;
}

Value request_headers(Frame&) {
    constexpr std::string_view kPrefix = "HTTP_";
    Arr headers = Array::make();
    if (exchange().job().framing.protocol == Protocol::Http) {
        std::string_view pairs = exchange().header_pairs();
        while (const std::optional<Pair> header = take_pair(pairs)) add_header(*headers, header->name, header->value);
        return headers;
    }
    for (const auto& [name, value] : exchange().variables) {
        if (name.starts_with(kPrefix)) add_header(*headers, header_name(name.substr(kPrefix.size())), value);
        if (name == "CONTENT_TYPE" || name == "CONTENT_LENGTH") add_header(*headers, header_name(name), value);
    }
    return headers;
}

Value response_headers(Frame&) {
    Arr headers = Array::make();
    for (const std::string_view line : ext::web::response().headers()) {
        const size_t colon = line.find(':');
        if (colon == 0 || colon == std::string_view::npos) continue;
        const size_t value = std::min(line.find_first_not_of(" \t", colon + 1), line.size());
        add_header(*headers, line.substr(0, line.find_last_not_of(" \t", colon - 1) + 1), line.substr(value));
    }
    return headers;
}

Value finish_request(Frame&) {
    if (exchange().has_ended()) return false;
    ext::end_output_buffers();
    engine().output.started = true;
    exchange().end();
    return true;
}

constexpr NativeEntry kRequestHeaders[] = {request_headers};
constexpr NativeEntry kResponseHeaders[] = {response_headers};
constexpr NativeEntry kFinishRequest[] = {finish_request};

constexpr BuiltinDeclaration function(std::string_view source, std::span<const NativeEntry> entry) {
    const size_t start = source.find(' ') + 1;
    const std::string_view name = source.substr(start, source.find('(') - start);
    return {name, name, "standard", source, entry, nullptr};
}

constexpr BuiltinDeclaration kOfHttp[] = {
    function("function apache_request_headers(): array {}", kRequestHeaders),
    function("function apache_response_headers(): array {}", kResponseHeaders),
    function("function getallheaders(): array {}", kRequestHeaders),
};
constexpr BuiltinDeclaration kOfFastCgi[] = {
    function("function apache_request_headers(): array {}", kRequestHeaders),
    function("function fastcgi_finish_request(): bool {}", kFinishRequest),
    function("function getallheaders(): array {}", kRequestHeaders),
};

constexpr std::string_view kOnlyInCommand[] = {"STDERR", "STDIN", "STDOUT", "cli_get_process_title",
                                               "cli_set_process_title"};

std::vector<BuiltinDeclaration> rows_for(Protocol protocol, std::span<const BuiltinDeclaration> table) {
    std::vector<BuiltinDeclaration> rows;
    std::ranges::copy_if(table, std::back_inserter(rows), [&](const BuiltinDeclaration& row) {
        if (protocol == Protocol::FastCgi && (row.extension == "pcntl" || row.key == "chroot")) return false;
        return !std::ranges::count(kOnlyInCommand, row.key);
    });
    return rows;
}

}  // namespace

ServerBuiltins::ServerBuiltins(Protocol protocol)
    : functions_(rows_for(protocol, ext::builtin_tables().functions)),
      classes_(rows_for(protocol, ext::builtin_tables().classes)),
      constants_(rows_for(protocol, ext::builtin_tables().constants)) {
    const bool is_http = protocol == Protocol::Http;
    for (const BuiltinDeclaration& row : is_http ? kOfHttp : kOfFastCgi)
        functions_.insert(std::ranges::lower_bound(functions_, row.key, {}, &BuiltinDeclaration::key), row);
    std::ranges::find(constants_, "PHP_SAPI", &BuiltinDeclaration::key)->source =
        is_http ? "const PHP_SAPI = 'cli-server';" : "const PHP_SAPI = 'fpm-fcgi';";
    tables_ = {functions_, classes_, constants_};
}

}  // namespace tusk::server
