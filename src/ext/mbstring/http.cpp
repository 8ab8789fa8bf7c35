// Converting a request's input and a response's output.
#include "ext/mbstring/http.stub.h"

#include "ext/mbstring/conversion.h"
#include "ext/pcre/matcher.h"
#include "ext/standard/query.h"
#include "ext/standard/system/headers.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/reference.h"

namespace tusk::ext {
namespace {

constexpr int64_t kHandlerStart = 1;
constexpr int64_t kHandlerFinal = 8;

struct OutputConversion : ExtensionState {
    bool is_active = false;
    /// The start of a character that the last chunk cut off.
    std::string waiting;
};

bool converts_content_type() {
    const std::string_view type = response_content_type();
    if (type.empty()) return true;
    auto& pcre = state<PcreState>();
    const Ref<Pattern> pattern = pcre.begin_with(
        *String::make(fmt::format("\xff{}\xffi", ini().get_string("mbstring.http_output_conv_mimetypes"))));
    return pattern && Matcher(pcre, *pattern, *String::make(type)).next();
}

/// How many bytes at the end are only the start of a character.
size_t cut_off_size(std::string_view bytes, const Encoding& encoding) {
    for (size_t size = 0; size < 4 && size <= bytes.size(); ++size) {
        if (encoding.accepts(*String::make(bytes.substr(0, bytes.size() - size)))) return size;
    }
    return 0;
}

}  // namespace

static Value php_mb_http_input(String* type) {
    const MbSettings& settings = mb_settings();
    if (!type) return settings.detected_input ? Value::string(settings.detected_input->name) : Value(false);
    const char letter = type->size() == 1 ? ascii::to_upper((*type)[0]) : '?';
    if (std::string_view("GPCSIL").find(letter) == kNotFound) {
        throw_argument_value_error(1, R"(must be one of "G", "P", "C", "S", "I", or "L")");
    }
    Arr names = Array::make();
    std::string joined;
    for (const Encoding* encoding : settings.http_input) {
        names->append(Value::string(encoding->name));
        joined.append(joined.empty() ? "" : ",").append(encoding->name);
    }
    if (letter == 'I') return names;
    return letter == 'L' && !joined.empty() ? Value::string(joined) : Value(false);
}

static bool php_mb_parse_str(String& query, Reference& result) {
    Value variables = parse_query(query.c_str());
    MbSettings& settings = mb_settings();
    const Encoding* from = nullptr;
    if (!settings.http_input.empty() && !query.is_empty()) {
        from = detect_encoding_in(variables, settings.http_input);
        if (from) variables = convert_value(variables, {from}, *settings.internal);
    }
    settings.detected_input = from;
    assign(result, std::move(variables));
    return !query.is_empty();
}

static Str php_mb_output_handler(String& chunk, int64_t status) {
    const MbSettings& settings = mb_settings();
    auto& conversion = state<OutputConversion>();
    if (status & kHandlerStart) conversion.is_active = converts_content_type();
    if (!conversion.is_active || !settings.http_output) return chunk;
    std::string bytes = std::move(conversion.waiting.append(chunk.view()));
    const size_t whole = bytes.size() - (status & kHandlerFinal ? 0 : cut_off_size(bytes, *settings.internal));
    conversion.waiting = bytes.substr(whole);
    return settings.http_output->encode(*settings.internal->decode(*String::make({bytes.data(), whole})));
}

}  // namespace tusk::ext
