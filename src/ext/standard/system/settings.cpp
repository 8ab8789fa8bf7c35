// Reading and changing ini settings.
#include "ext/standard/system/settings.stub.h"

#include "base/ascii.h"
#include "ext/core/extensions.h"
#include "ext/standard/ini/configuration.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/standard/system/setting_checks.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

Value text_or_null(std::optional<std::string_view> text) { return text ? Value::string(*text) : Value(); }

Value text_or_false(std::string_view text) { return text.empty() ? Value(false) : Value::string(text); }

/// The keys of `ini_get_all`, which applications call in each request.
struct SettingNames : LastingState {
    SettingNames() {
        const Arr names = Array::make_map(Ini::settings().size());
        for (const IniSetting& setting : Ini::settings()) names->set_name(setting.name, {});
        all = &names->make_immortal();
    }

    const Array* all;
};

}  // namespace

Value php_ini_get(String& name) { return Ini::find(name) ? Value::string(ini().get_string(name)) : Value(false); }

Value php_ini_get_all(String* extension, bool with_details) {
    if (extension && !is_extension_loaded(*extension)) {
        function_warning(R"(Extension "{}" cannot be found)", *extension);
        return false;
    }
    const Arr model = Array::make(3);
    for (const std::string_view name : {"global_value", "local_value", "access"}) model->set_name(name, {});
    Arr all = extension ? Array::make() : Array::make_like(*state<SettingNames>().all);
    for (const IniSetting& setting : Ini::settings()) {
        if (extension && *extension != "core" && *extension != setting.extension) continue;
        Value value = text_or_null(ini().get(setting.name));
        if (with_details) {
            Arr details = Array::make_like(*model);
            details->fill(text_or_null(ini().get_configured(setting.name)));
            details->fill(std::move(value));
            details->fill(setting.access);
            value = std::move(details);
        }
        extension ? all->set_name(setting.name, std::move(value)) : void(all->fill(std::move(value)));
    }
    return all;
}

Value php_ini_set(String& name, const Value& value) {
    const Str text = to_string(value);
    Value old = php_ini_get(name);
    return change_setting(name, *text, Ini::Stage::Runtime) ? old : Value(false);
}

void php_ini_restore(String& name) {
    if (name != "open_basedir") ini().restore(name);
}

int64_t php_ini_parse_quantity(String& text) {
    std::string error;
    const int64_t quantity = parse_quantity(text, &error);
    if (!error.empty()) warning("{}", error);
    return quantity;
}

Value php_get_cfg_var(String& name) {
    const Value* value = state<Configuration>().values->find(Key::of(name));
    return value ? *value : Value(false);
}

Value php_php_ini_loaded_file() { return text_or_false(state<Configuration>().loaded_file); }
Value php_php_ini_scanned_files() { return text_or_false(state<Configuration>().scanned_files); }

Value php_set_include_path(String& path) { return php_ini_set(intern("include_path"), require_path(path)); }
Value php_get_include_path() { return Value::string(ini().get_string("include_path")); }
bool php_set_time_limit(int64_t seconds) { return ini().set("max_execution_time", format_int(seconds).view()); }

}  // namespace tusk::ext
