// Compressing a response for a client that accepts it.
#include "ext/zlib/output.stub.h"

#include <algorithm>
#include <climits>

#include "ext/standard/system/headers.h"
#include "ext/standard/system/output_buffers.h"
#include "ext/standard/web/superglobals.h"
#include "ext/zlib/codec.h"
#include "ext/zlib/hooks.h"
#include "runtime/engine.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

enum HandlerFlag : uint8_t { kClean = 2, kFlush = 4, kFinal = 8 };

struct Compression : ExtensionState {
    /// Zero until a handler has found that the client accepts one.
    int encoding = 0;
    bool has_buffer = false;
    std::optional<zlib::Codec> codec;
};

int accepted_encoding() {
    int& encoding = state<Compression>().encoding;
    if (encoding) return encoding;
    const Str header = web::find_in_superglobal("_SERVER", "HTTP_ACCEPT_ENCODING");
    if (!header) return 0;
    const auto has = [&](const char* word) { return std::strstr(header->c_str(), word); };
    return encoding = has("gzip") ? zlib::kGzip : has("deflate") ? zlib::kDeflate : 0;
}

std::string_view name_of(int encoding) { return encoding == zlib::kGzip ? "gzip" : "deflate"; }

bool is_on(std::string_view value) { return ascii::equal_ignoring_case(value, "on") || parse_quantity(value) != 0; }

/// Null if the output must stay as it is.
Str compress_output(std::string_view data, int64_t flags) {
    const int encoding = accepted_encoding();
    std::optional<zlib::Codec>& codec = state<Compression>().codec;
    if (!encoding || (!codec && engine().output.started)) return nullptr;
    if (flags & kClean) return String::empty();
    if (!codec) {
        add_header(fmt::format("Content-Encoding: {}", name_of(encoding)), true);
        add_header("Vary: Accept-Encoding", false);
        const int64_t level = std::clamp<int64_t>(ini().get_int("zlib.output_compression_level"), -1, 9);
        codec.emplace().start_deflating(encoding, static_cast<int>(level));
    }
    StringBuilder output;
    codec->run(data, flags & kFinal ? Z_FINISH : flags & kFlush ? Z_FULL_FLUSH : Z_SYNC_FLUSH, output);
    if (flags & kFinal) codec.reset();
    return output.finish();
}

void start_compression() {
    if (!accepted_encoding() || std::exchange(state<Compression>().has_buffer, true)) return;
    start_native_output_buffer("zlib output compression", [](std::string_view contents, bool is_last) {
        const bool is_wanted = state<Compression>().codec || is_on(ini().get_string("zlib.output_compression"));
        const Str compressed = is_wanted && (state<Compression>().codec || !contents.empty())
                                   ? compress_output(contents, is_last ? kFinal : 0)
                                   : nullptr;
        return compressed ? compressed : String::make(contents);
    });
    if (const std::string_view handler = ini().get_string("zlib.output_handler"); !handler.empty())
        start_output_buffer(Value::string(handler), 0);
}

}  // namespace

bool zlib::accept_setting(std::string_view name, std::string_view value, Ini::Stage stage) {
    if (stage == Ini::Stage::Startup || name == "zlib.output_compression_level") return true;
    if (engine().output.started) {
        function_warning("Cannot change {} - headers already sent", name);
        return false;
    }
    if (name == "zlib.output_compression" && is_on(value)) start_compression();
    return true;
}

void zlib::start_configured_compression() {
    if (const std::string_view value = ini().get_string("zlib.output_compression"); value != "0" && is_on(value))
        start_compression();
}

Value php_ob_gzhandler(String& data, int64_t flags) { return or_false(compress_output(data, flags)); }

Value php_zlib_get_coding_type() {
    const int encoding = state<Compression>().encoding;
    return encoding ? Value::string(name_of(encoding)) : Value(false);
}

}  // namespace tusk::ext
