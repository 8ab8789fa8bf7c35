#include "runtime/ini.h"

#include <algorithm>
#include <charconv>

#include "base/ascii.h"
#include "runtime/engine.h"
#include "runtime/ini_overrides.h"

namespace tusk {
namespace {

constexpr IniSetting kSettings[] = {
#define SETTING(name, extension, default_value, access) {name, extension, default_value, access},
#include "runtime/ini_settings.def"
#undef SETTING
};

static_assert(std::ranges::is_sorted(kSettings, {}, &IniSetting::name));

constexpr size_t kIndexSize = 1024;
static_assert(std::size(kSettings) < kIndexSize / 2);

constexpr size_t first_place_of(std::string_view name) {
    if (name.empty()) return 0;
    const auto at = [&](size_t index) -> size_t { return static_cast<uint8_t>(name[index]); };
    return (name.size() * 131 + at(0) * 31 + at(name.size() / 2) * 17 + at(name.size() - 1) * 7) % kIndexSize;
}

/// An open hash table of positions in `kSettings`, counted from 1. Each web request reads a dozen settings.
constexpr auto kIndex = [] {
    std::array<uint16_t, kIndexSize> index{};
    for (uint16_t position = 1; const IniSetting& setting : kSettings) {
        size_t place = first_place_of(setting.name);
        while (index[place]) place = (place + 1) % kIndexSize;
        index[place] = position++;
    }
    return index;
}();

int64_t leading_int(std::string_view text) { return parse_number(text).int_value; }

bool to_flag(std::string_view text) {
    using ascii::equal_ignoring_case;
    return equal_ignoring_case(text, "on") || equal_ignoring_case(text, "yes") || equal_ignoring_case(text, "true") ||
           leading_int(text) != 0;
}

int64_t quantity_or_warn(std::string_view name, std::string_view text) {
    std::string error;
    const int64_t quantity = parse_quantity(text, &error);
    if (!error.empty()) warning("Invalid \"{}\" setting. {}", name, error);
    return quantity;
}

bool set_memory_limit(std::string_view text) {
    auto limit = static_cast<size_t>(quantity_or_warn("memory_limit", text));
    const auto ceiling = static_cast<size_t>(parse_quantity(ini().get_string("max_memory_limit")));
    constexpr size_t kSmallest = size_t{2} << 20;
    if (const size_t used = std::max(heap().used(), kSmallest); limit < used) {
        warning("Failed to set memory limit to {} bytes (Current memory usage is {} bytes)", limit, used);
        return false;
    }
    if (limit > ceiling && limit != SIZE_MAX) {
        warning("Failed to set memory_limit to {} bytes. Setting to max_memory_limit instead (currently: {} bytes)",
                limit, ceiling);
    }
    heap().set_limit(std::min(limit, ceiling));
    return true;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && ascii::is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && ascii::is_space(text.back())) text.remove_suffix(1);
    return text;
}

using Authority = IniOverrides::Authority;

bool may_change(const IniSetting& setting, const IniOverrides& overrides) {
    constexpr int kPerFolder = 2;
    if (overrides.authority >= Authority::Pool) return true;
    if (const IniOverrides::Entry* entry = overrides.find(setting.name); entry && entry->is_locked) return false;
    return setting.access & (IniSetting::kUser | (overrides.authority == Authority::Folder ? kPerFolder : 0));
}

template <class Changes>
auto* find_change(Changes& changes, std::string_view name) {
    const auto found = std::ranges::find_if(changes, [&](const auto& change) { return change.name == name; });
    return found == changes.end() ? nullptr : &*found;
}

}  // namespace

Ini& ini() { return engine().ini; }

std::span<const IniSetting> Ini::settings() { return kSettings; }

const IniSetting* Ini::find(std::string_view name) {
    for (size_t place = first_place_of(name); kIndex[place]; place = (place + 1) % kIndexSize) {
        if (const IniSetting& setting = kSettings[kIndex[place] - 1]; setting.name == name) return &setting;
    }
    return nullptr;
}

std::optional<std::string_view> Ini::get_configured(std::string_view name) const {
    if (const Change* change = find_change(configured_, name)) return change->value;
    const IniSetting* setting = find(name);
    if (!setting || !setting->default_value) return std::nullopt;
    return setting->default_value;
}

std::optional<std::string_view> Ini::get(std::string_view name) const {
    if (const Change* change = find_change(changed_, name)) return change->value;
    return find(name) ? get_configured(name) : std::nullopt;
}

bool Ini::get_bool(std::string_view name) const { return to_flag(get_string(name)); }
int64_t Ini::get_int(std::string_view name) const { return parse_quantity(get_string(name)); }

bool Ini::apply(std::string_view name, std::string_view value, Stage stage) {
    const int64_t number = leading_int(value);
    if (name == "precision" || name == "serialize_precision") {
        if (number < -1) return false;
        (name == "precision" ? precision : serialize_precision) =
            static_cast<int>(std::min<int64_t>(number, INT32_MAX));
    } else if (name == "error_reporting") {
        engine().errors.reporting = value.empty() && stage == Stage::Runtime ? ErrorState::kAll : number;
    } else if (name == "memory_limit") {
        return set_memory_limit(value);
    } else if (name == "max_execution_time") {
        engine().services.set_time_limit(number);
    } else if (name == "zend.enable_gc") {
        engine().collector.set_enabled(to_flag(value));
    } else if (name == "zend.exception_ignore_args") {
        exception_ignore_args = to_flag(value);
    } else if (name == "zend.exception_string_param_max_len") {
        return number >= 0 && number <= 1000000;
    } else if (name == "include_path") {
        return !value.empty();
    } else if (name == "fiber.stack_size" && parse_quantity(value) < 0) {
        warning("fiber.stack_size must be a positive number");
        return false;
    } else if (name == "zend.assertions") {
        if (stage == Stage::Runtime && number != assertions && (number < 0 || assertions < 0)) {
            warning("zend.assertions may be completely enabled or disabled only in php.ini");
            return false;
        }
        assertions = static_cast<int>(std::clamp<int64_t>(number, -1, 1));
    }
    return true;
}

bool Ini::set(std::string_view name, std::string_view value, Stage stage) {
    const IniSetting* setting = find(name);
    IniOverrides& overrides = state<IniOverrides>();
    if (stage == Stage::Runtime && (!setting || !may_change(*setting, overrides))) return false;
    Change change{std::string(name), std::string(value)};
    const bool is_of_pool = overrides.authority >= Authority::Pool;
    if (!apply(name, value, is_of_pool ? Stage::Startup : stage)) return false;
    if (is_of_pool)
        overrides.entries.push_back({change.name, change.value, overrides.authority == Authority::Administrator});
    std::vector<Change>& changes = stage == Stage::Startup ? configured_ : changed_;
    Change* earlier = find_change(changes, name);
    (earlier ? *earlier : changes.emplace_back()) = std::move(change);
    ++version_;
    return true;
}

void Ini::restore(std::string_view name) {
    if (const IniOverrides::Entry* entry = state<IniOverrides>().find(name)) {
        set(name, entry->value);
        return;
    }
    if (!std::erase_if(changed_, [&](const Change& change) { return change.name == name; })) return;
    apply(name, get_string(name), Stage::Runtime);
    ++version_;
}

void Ini::restore_all() {
    version_ += !changed_.empty();
    for (const Change& change : std::exchange(changed_, {}))
        apply(change.name, get_string(change.name), Stage::Startup);
    // The engine changes these by other means too.
    if (!get_configured("error_reporting")) engine().errors.reporting = ErrorState::kAll;
    for (const std::string_view name : {"error_reporting", "memory_limit", "zend.enable_gc"}) {
        if (const std::optional<std::string_view> value = get_configured(name)) apply(name, *value, Stage::Startup);
    }
}

int64_t parse_quantity(std::string_view text, std::string* error) {
    const auto complain = [&](const std::string& complaint) {
        if (error) *error = fmt::format("Invalid {} for backwards compatibility", complaint);
    };
    const std::string_view whole = trim(text);
    if (whole.empty()) return 0;
    const bool is_negative = whole.front() == '-';
    std::string_view rest = whole.substr(is_negative || whole.front() == '+');
    if (rest.empty() || !ascii::is_digit(rest.front())) {
        complain(fmt::format("quantity \"{}\": no valid leading digits, interpreting as \"0\"", text));
        return 0;
    }
    int base = rest.front() == '0' ? 8 : 10;
    if (base == 8 && rest.size() > 1 && !ascii::is_digit(rest[1]) &&
        std::string_view("kmg ").find(ascii::to_lower(rest[1])) == std::string_view::npos) {
        const size_t prefix = std::string_view("xob").find(ascii::to_lower(rest[1]));
        if (prefix == std::string_view::npos) {
            complain(fmt::format("prefix \"0{}\", interpreting as \"0\"", rest[1]));
            return 0;
        }
        base = std::array{16, 8, 2}[prefix];
        rest.remove_prefix(2);
    }
    uint64_t magnitude = 0;
    const auto [digits_end, status] = std::from_chars(rest.data(), rest.data() + rest.size(), magnitude, base);
    if (digits_end == rest.data()) {
        complain(fmt::format("quantity \"{}\": no digits after base prefix, interpreting as \"0\"", text));
        return 0;
    }
    const std::string_view suffix = trim({digits_end, rest.data() + rest.size()});
    const std::string_view number(text.data(), suffix.empty() ? digits_end : suffix.data());
    const size_t power = suffix.empty() ? 0 : std::string_view("kmg").find(ascii::to_lower(suffix.back())) + 1;
    const bool overflows = status != std::errc() ||
                           __builtin_mul_overflow(magnitude, uint64_t{1} << (10 * power), &magnitude) ||
                           magnitude > uint64_t{INT64_MAX} + is_negative;
    if (!suffix.empty() && power == 0) {
        complain(fmt::format("quantity \"{}\": unknown multiplier \"{}\", interpreting as \"{}\"", text, suffix.back(),
                             number));
    } else if (suffix.size() > 1) {
        complain(fmt::format("quantity \"{}\", interpreting as \"{}{}\"", text, number, suffix.back()));
    } else if (overflows) {
        complain(fmt::format("quantity \"{}\": value is out of range, using overflow result", text));
    }
    return static_cast<int64_t>(is_negative ? -magnitude : magnitude);
}

}  // namespace tusk
