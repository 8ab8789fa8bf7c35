#include "ext/session/store.h"

#include <algorithm>

#include "ext/random/system_random.h"
#include "runtime/ini.h"

namespace tusk::ext::session {

constexpr std::string_view kIdAlphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ,-";

Str make_random_id() {
    Str id = system_random_bytes(static_cast<size_t>(ini().get_int("session.sid_length")));
    const int mask = (1 << ini().get_int("session.sid_bits_per_character")) - 1;
    for (char& c : std::span(id->data(), id->size())) c = kIdAlphabet[static_cast<size_t>(c & mask)];
    return id;
}

bool is_valid_id(std::string_view id) {
    return !id.empty() && id.size() <= kLongestId && id.find_first_not_of(kIdAlphabet) == std::string_view::npos;
}

}  // namespace tusk::ext::session
