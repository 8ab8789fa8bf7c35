#include "ext/standard/ini/functions.stub.h"

#include "ext/standard/ini/parser.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

bool is_mode(int64_t mode) { return mode >= 0 && mode <= static_cast<int64_t>(IniMode::Typed); }

IniMode mode_from(int64_t mode) {
    if (is_mode(mode)) return static_cast<IniMode>(mode);
    throw_argument_value_error(3, "must be one of INI_SCANNER_NORMAL, INI_SCANNER_RAW, or INI_SCANNER_TYPED");
}

}  // namespace

Value php_parse_ini_file(String& path, bool keeps_sections, int64_t mode) {
    if (require_path(path).is_empty()) throw_argument_value_error(1, "must not be empty");
    OpenRequest request{.context = &Context::shared_default(), .uses_include_path = true, .is_for_include = true};
    const Ref<Stream> file = open_stream(path, request);
    if (file && !is_mode(mode)) {
        warning("Invalid scanner mode");
        return false;
    }
    return or_false(file ? parse_ini(*file->read_all(), {mode_from(mode), keeps_sections, path}) : nullptr);
}

Value php_parse_ini_string(String& text, bool keeps_sections, int64_t mode) {
    return or_false(parse_ini(text, {mode_from(mode), keeps_sections}));
}

}  // namespace tusk::ext
