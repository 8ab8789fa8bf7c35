#include "ext/standard/html_entities.h"

#include <algorithm>

namespace tusk::ext {

#include "ext/standard/html_entities.def"

const HtmlEntities& HtmlEntities::html4() {
    static constexpr HtmlEntities kTables{kHtml4ByName, kHtml4ByCode};
    return kTables;
}

const HtmlEntities& HtmlEntities::html5() {
    static constexpr HtmlEntities kTables{kHtml5ByName, kHtml5ByCode};
    return kTables;
}

const HtmlEntity* HtmlEntities::find(std::string_view name) const {
    const auto found =
        std::partition_point(by_name.begin(), by_name.end(), [&](const HtmlEntity& e) { return e.name < name; });
    return found != by_name.end() && found->name == name ? &*found : nullptr;
}

const HtmlEntity* HtmlEntities::find(char32_t first, char32_t next) const {
    auto index =
        std::partition_point(by_code.begin(), by_code.end(), [&](uint16_t i) { return by_name[i].first < first; });
    const HtmlEntity* best = nullptr;
    for (; index != by_code.end() && by_name[*index].first == first; ++index) {
        if (by_name[*index].second == 0 || by_name[*index].second == next) best = &by_name[*index];
    }
    return best;
}

}  // namespace tusk::ext
