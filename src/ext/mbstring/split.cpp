// mb_split. PHP reads its pattern with Oniguruma; PCRE agrees on all but rare syntax.
#include "ext/mbstring/split.stub.h"
#include "ext/pcre/matcher.h"
#include "ext/standard/utf8.h"

namespace tusk::ext {

static Value php_mb_split(String& pattern, String& string, int64_t limit) {
    if (!utf8::is_valid(string)) return false;
    auto& pcre = state<PcreState>();
    const PregError preg_error = pcre.last_error;
    // The delimiter is a byte that UTF-8 never has.
    const Ref<Pattern> compiled = pcre.begin_with(*String::concat(*String::concat("\xff", pattern), "\xffus"));
    pcre.last_error = preg_error;
    if (!compiled) return false;

    Arr pieces = Array::make();
    Matcher matcher(pcre, *compiled, string);
    size_t done = 0;
    for (size_t searched = 0;
         (limit < 0 || pieces->size() + 1 < limit) && searched < string.size() && matcher.next();) {
        if (matcher.end() <= searched) {
            searched += utf8::announced_size(string[searched]);
        } else if (matcher.start() < string.size()) {
            pieces->append(Value::string(string.view().substr(done, matcher.start() - done)));
            searched = done = matcher.end();
        }
    }
    pcre.last_error = preg_error;
    if (matcher.failed()) return false;
    pieces->append(share_or_copy(string, string.view().substr(done)));
    return pieces;
}

}  // namespace tusk::ext
