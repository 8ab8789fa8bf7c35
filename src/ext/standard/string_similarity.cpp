// Comparing strings by more than their bytes: natural order, versions and edit distances.
#include <algorithm>
#include <cstdlib>
#include <vector>

#include "ext/standard/bytes.h"
#include "ext/standard/natural_compare.h"
#include "ext/standard/string_similarity.stub.h"
#include "runtime/compare.h"
#include "runtime/errors.h"

namespace tusk::ext {

static int64_t php_strnatcmp(String& string1, String& string2) { return natural_compare(string1, string2, false); }
static int64_t php_strnatcasecmp(String& string1, String& string2) { return natural_compare(string1, string2, true); }

/// The size of the first longest common part, plus the same for what is left of it and right of it.
static size_t count_similar(std::string_view a, std::string_view b) {
    check_native_stack();
    size_t total = 0;
    while (true) {
        size_t longest = 0;
        size_t in_a = 0;
        size_t in_b = 0;
        for (size_t i = 0; i + longest < a.size(); ++i) {
            for (size_t j = 0; j + longest < b.size() && i + longest < a.size(); ++j) {
                if (a[i + longest] != b[j + longest]) continue;
                const size_t size = std::mismatch(a.begin() + i, a.end(), b.begin() + j, b.end()).first - a.begin() - i;
                if (size <= longest) continue;
                longest = size;
                in_a = i;
                in_b = j;
            }
        }
        if (longest == 0) return total;
        total += longest + count_similar(a.substr(0, in_a), b.substr(0, in_b));
        a.remove_prefix(in_a + longest);
        b.remove_prefix(in_b + longest);
    }
}

static int64_t php_similar_text(String& string1, String& string2, Reference* percent) {
    const size_t similar = count_similar(string1, string2);
    const auto total = static_cast<double>(string1.size() + string2.size());
    if (percent) assign(*percent, similar == 0 ? 0.0 : static_cast<double>(similar) * 200.0 / total);
    return static_cast<int64_t>(similar);
}

/// Myers' algorithm, which keeps a whole column of the table in two words. `pattern` has 1 to 64 bytes.
static int64_t unit_cost_distance(std::string_view pattern, std::string_view text) {
    std::array<uint64_t, 256> places{};
    for (size_t i = 0; i < pattern.size(); ++i) places[static_cast<uint8_t>(pattern[i])] |= uint64_t{1} << i;
    const uint64_t bottom = uint64_t{1} << (pattern.size() - 1);
    uint64_t rises = ~uint64_t{0};
    uint64_t falls = 0;
    int64_t distance = std::ssize(pattern);
    for (const uint8_t byte : text) {
        const uint64_t level = (((places[byte] & rises) + rises) ^ rises) | places[byte] | falls;
        const uint64_t grows = falls | ~(level | rises);
        const uint64_t shrinks = rises & level;
        distance += ((grows & bottom) != 0) - ((shrinks & bottom) != 0);
        falls = (grows << 1 | 1) & level;
        rises = shrinks << 1 | ~(level | grows << 1 | 1);
    }
    return distance;
}

static int64_t php_levenshtein(String& string1, String& string2, int64_t insertion_cost, int64_t replacement_cost,
                               int64_t deletion_cost) {
    if (insertion_cost == 1 && replacement_cost == 1 && deletion_cost == 1) {
        if (!string1.is_empty() && string1.size() <= 64) return unit_cost_distance(string1, string2);
        if (!string2.is_empty() && string2.size() <= 64) return unit_cost_distance(string2, string1);
    }
    const auto plus = [](uint64_t a, uint64_t b) { return static_cast<int64_t>(a + b); };
    std::vector<int64_t> row(string2.size() + 1);
    for (size_t j = 1; j < row.size(); ++j) row[j] = plus(row[j - 1], insertion_cost);
    for (const char c : string1.view()) {
        int64_t diagonal = std::exchange(row[0], plus(row[0], deletion_cost));
        for (size_t j = 1; j < row.size(); ++j) {
            const int64_t replaced = plus(diagonal, c == string2[j - 1] ? 0 : replacement_cost);
            diagonal = row[j];
            row[j] = std::min({replaced, plus(row[j], deletion_cost), plus(row[j - 1], insertion_cost)});
        }
    }
    return row.back();
}

/// Puts a full stop between runs of digits and other runs, and in place of punctuation.
static std::string canonical_version(std::string_view version) {
    if (version[0] == '#') return std::string(version);
    std::string result(1, version[0]);
    for (size_t i = 1; i < version.size(); ++i) {
        const char c = version[i];
        const bool is_separator = c == '-' || c == '_' || c == '+';
        const bool changes_kind =
            c != '.' && version[i - 1] != '.' && ascii::is_digit(c) != ascii::is_digit(version[i - 1]);
        if ((changes_kind || !ascii::is_alnum(c)) && result.back() != '.') result += '.';
        if (!is_separator && (changes_kind || ascii::is_alnum(c))) result += c;
    }
    return result;
}

static constexpr int kRankOfNumbers = 4;

static int rank_of_version_part(std::string_view part) {
    static constexpr std::pair<std::string_view, int> kRanks[] = {
        {"dev", 0}, {"a", 1}, {"b", 2}, {"RC", 3}, {"rc", 3}, {"#", kRankOfNumbers}, {"p", 5}};
    if (!part.empty() && ascii::is_digit(part[0])) return kRankOfNumbers;
    for (const auto& [prefix, rank] : kRanks) {
        if (part.starts_with(prefix)) return rank;
    }
    return -1;
}

/// How a version compares with one that lacks `rest`, its last parts.
static int weigh_version_rest(std::string_view rest) {
    if (!rest.empty() && ascii::is_digit(rest[0])) return 1;
    return three_way(rank_of_version_part(rest), kRankOfNumbers);
}

static int compare_versions(std::string_view first, std::string_view second) {
    if (first.empty() || second.empty()) return three_way(first.size(), second.size());
    const std::string texts[] = {canonical_version(first), canonical_version(second)};
    std::string_view a = texts[0];
    std::string_view b = texts[1];
    while (!a.empty() && !b.empty()) {
        const int order = ascii::is_digit(a[0]) && ascii::is_digit(b[0])
                              ? three_way(std::strtoll(a.data(), nullptr, 10), std::strtoll(b.data(), nullptr, 10))
                              : three_way(rank_of_version_part(a), rank_of_version_part(b));
        const size_t a_end = a.find('.');
        const size_t b_end = b.find('.');
        if (order != 0 || (a_end == kNotFound && b_end == kNotFound)) return order;
        a.remove_prefix(a_end + 1);
        b.remove_prefix(b_end + 1);
        if (a_end == kNotFound) return -weigh_version_rest(b);
        if (b_end == kNotFound) break;
    }
    return weigh_version_rest(a);
}

static Value php_version_compare(String& version1, String& version2, String* comparison) {
    const int order = compare_versions(version1.c_str(), version2.c_str());
    if (!comparison) return order;
    const std::string_view name = *comparison;
    if (name == "<" || name == "lt") return order < 0;
    if (name == "<=" || name == "le") return order <= 0;
    if (name == ">" || name == "gt") return order > 0;
    if (name == ">=" || name == "ge") return order >= 0;
    if (name == "==" || name == "=" || name == "eq") return order == 0;
    if (name == "!=" || name == "<>" || name == "ne") return order != 0;
    throw_argument_value_error(3, "must be a valid comparison operator");
}

}  // namespace tusk::ext
