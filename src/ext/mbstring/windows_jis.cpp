#include "ext/mbstring/windows_jis.h"

#include <algorithm>

#include "ext/standard/bytes.h"

namespace tusk::ext {
namespace {

enum class Set : uint8_t { Ascii, Kana, Kanji };

constexpr std::pair<std::string_view, Set> kSwitches[] = {
    {"\x1b(B", Set::Ascii}, {"\x1b(I", Set::Kana},   {"\x1b$B", Set::Kanji}, {"\x1b(J", Set::Ascii},
    {"\x1b$@", Set::Kanji}, {"\x1b$(B", Set::Kanji}, {"\x0f", Set::Ascii},   {"\x0e", Set::Kana}};

constexpr int kCellsInRow = 94;
constexpr int kFirstCell = 0x21;

bool is_kana(int byte) { return byte >= 0xa1 && byte <= 0xdf; }

/// Counts the cells of all rows, from 0. Shift JIS has two rows to a first byte.
constexpr int index_of(int first, int second) {
    return (first - (first < 0xe0 ? 0x81 : 0xc1)) * 2 * kCellsInRow + second - (second < 0x80 ? 0x40 : 0x41);
}

void append_shift_jis(StringBuilder& out, int index) {
    const int first = index / (2 * kCellsInRow) + 0x81;
    const int second = index % (2 * kCellsInRow) + 0x40;
    out.append(static_cast<char>(first < 0xa0 ? first : first + 0x40));
    out.append(static_cast<char>(second < 0x7f ? second : second + 1));
}

/// IBM's additions lie past the last row, but each has a twin among NEC's.
int within_rows(int index) {
    struct Run {
        int from;
        int to;
    };
    constexpr Run kRuns[] = {{index_of(0xfa, 0x5c), index_of(0xed, 0x40)},
                             {index_of(0xfa, 0x55), index_of(0xee, 0xfa)},
                             {index_of(0xfa, 0x40), index_of(0xee, 0xef)}};
    for (const auto& [from, to] : kRuns) {
        if (index >= from) return index - from + to;
    }
    return index;
}

}  // namespace

Str windows_jis_to_cp932(std::string_view bytes) {
    StringBuilder out;
    Set set = Set::Ascii;
    while (!bytes.empty()) {
        const auto* change = std::find_if(std::begin(kSwitches), std::end(kSwitches),
                                          [&](const auto& known) { return bytes.starts_with(known.first); });
        const int byte = static_cast<uint8_t>(bytes[0]);
        size_t size = 1;
        if (change != std::end(kSwitches)) {
            set = change->second;
            size = change->first.size();
        } else if (set == Set::Kanji && byte >= kFirstCell && byte < 0x98) {
            size = std::min<size_t>(2, bytes.size());
            const int cell = size == 2 ? bytes[1] - kFirstCell : -1;
            cell >= 0 && cell < kCellsInRow ? append_shift_jis(out, (byte - kFirstCell) * kCellsInRow + cell)
                                            : out.append('\xff');
        } else if (is_kana(byte) || (set == Set::Kana && is_kana(byte | 0x80))) {
            out.append(static_cast<char>(byte | 0x80));
        } else {
            out.append(byte < 0x80 && byte != '\x1b' ? bytes[0] : '\xff');
        }
        bytes.remove_prefix(size);
    }
    return out.finish();
}

Str cp932_to_windows_jis(std::string_view bytes, bool shifts_kana) {
    StringBuilder out;
    Set current = Set::Ascii;
    const auto change_to = [&](Set set) {
        if (set == current) return;
        const bool shifts_in = shifts_kana && current == Set::Kana;
        if (shifts_in) out.append('\x0f');
        if (!shifts_in || set != Set::Ascii)
            out.append(shifts_kana && set == Set::Kana ? "\x0e" : kSwitches[static_cast<size_t>(set)].first);
        current = set;
    };
    for (size_t at = 0; at < bytes.size(); ++at) {
        const int byte = static_cast<uint8_t>(bytes[at]);
        if (byte < 0x80 || is_kana(byte) || at + 1 == bytes.size()) {
            change_to(byte < 0x80 ? Set::Ascii : Set::Kana);
            out.append(static_cast<char>(byte & 0x7f));
            continue;
        }
        const int index = within_rows(index_of(byte, static_cast<uint8_t>(bytes[++at])));
        change_to(Set::Kanji);
        out.append(static_cast<char>(index / kCellsInRow + kFirstCell));
        out.append(static_cast<char>(index % kCellsInRow + kFirstCell));
    }
    change_to(Set::Ascii);
    return out.finish();
}

}  // namespace tusk::ext
