// Ini settings. Each is declared in runtime/ini_settings.def.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tusk {

struct IniSetting {
    // The bits of `access`, as INI_USER, INI_PERDIR and INI_SYSTEM.
    static constexpr int kUser = 1;
    static constexpr int kAll = 7;

    std::string_view name;
    std::string_view extension;
    /// Null for no value.
    const char* default_value;
    int access;
};

class Ini {
public:
    enum class Stage : uint8_t { Startup, Runtime };

    /// Sorted by name.
    static std::span<const IniSetting> settings();
    static const IniSetting* find(std::string_view name);

    /// Nothing for an unknown setting or one without a value.
    std::optional<std::string_view> get(std::string_view name) const;
    /// The value at start-up, which also exists for unknown names, as `get_cfg_var` needs.
    std::optional<std::string_view> get_configured(std::string_view name) const;
    std::string_view get_string(std::string_view name) const { return get(name).value_or(""); }
    bool get_bool(std::string_view name) const;
    int64_t get_int(std::string_view name) const;

    /// False if the setting is unknown, may not be changed at this stage, or refuses the value.
    bool set(std::string_view name, std::string_view value, Stage stage = Stage::Runtime);
    void restore(std::string_view name);
    /// For a new request: puts the values from start-up into effect.
    void restore_all();
    /// Grows with each change, so that hot code can keep a parsed value until it does.
    uint32_t version() const { return version_; }

    // Those that the engine reads often.
    int precision = 14;
    int serialize_precision = -1;
    /// `zend.assertions`
    int assertions = 1;
    bool exception_ignore_args = false;

private:
    struct Change {
        std::string name;
        std::string value;
    };

    bool apply(std::string_view name, std::string_view value, Stage stage);

    std::vector<Change> configured_;
    std::vector<Change> changed_;
    uint32_t version_ = 1;
};

Ini& ini();

/// A setting that is read often, and so is looked up again only when some setting has changed.
class WatchedSetting {
public:
    explicit WatchedSetting(std::string_view name) : name_(name) {}

    std::string_view text() { return refreshed().text_; }
    bool is_on() { return refreshed().is_on_; }

private:
    const WatchedSetting& refreshed() {
        if (const Ini& all = ini(); std::exchange(version_, all.version()) != all.version()) {
            text_ = all.get_string(name_);
            is_on_ = all.get_bool(name_);
        }
        return *this;
    }

    std::string_view name_;
    std::string text_;
    bool is_on_ = false;
    uint32_t version_ = 0;
};

/// "128M" and the like. A malformed one gives PHP's best reading and its complaint in `error`.
int64_t parse_quantity(std::string_view text, std::string* error = nullptr);

}  // namespace tusk
