#include "ext/standard/natural_compare.h"

#include "base/ascii.h"
#include "runtime/compare.h"

namespace tusk::ext {

static char first_of(std::string_view text) { return text.empty() ? '\0' : text[0]; }

static std::string_view take_digits(std::string_view& text) {
    size_t size = 0;
    while (size < text.size() && ascii::is_digit(text[size])) ++size;
    const std::string_view digits = text.substr(0, size);
    text.remove_prefix(size);
    return digits;
}

/// A run with a leading zero is read as a fraction.
static int compare_runs(std::string_view a, std::string_view b) {
    if (a[0] != '0' && b[0] != '0' && a.size() != b.size()) return three_way(a.size(), b.size());
    return three_way(a.compare(b), 0);
}

int natural_compare(std::string_view a, std::string_view b, bool fold_case) {
    for (std::string_view* text : {&a, &b}) {
        while (text->size() > 1 && text->front() == '0' && ascii::is_digit((*text)[1])) text->remove_prefix(1);
    }
    const auto rank = [&](std::string_view text) -> uint8_t {
        return fold_case ? ascii::to_upper(first_of(text)) : first_of(text);
    };
    while (!a.empty() && !b.empty()) {
        while (ascii::is_space(first_of(a))) a.remove_prefix(1);
        while (ascii::is_space(first_of(b))) b.remove_prefix(1);
        if (ascii::is_digit(first_of(a)) && ascii::is_digit(first_of(b))) {
            if (const int order = compare_runs(take_digits(a), take_digits(b))) return order;
            if (a.empty() || b.empty()) break;
        }
        if (rank(a) != rank(b)) return three_way(rank(a), rank(b));
        a.remove_prefix(!a.empty());
        b.remove_prefix(!b.empty());
    }
    return three_way(a.size(), b.size());
}

}  // namespace tusk::ext
