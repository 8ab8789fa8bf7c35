#include "ext/mbstring/script_encoding.h"

#include <algorithm>

#include "ext/mbstring/conversion.h"
#include "runtime/ini.h"
#include "syntax/lexer.h"
#include "syntax/tokenizer.h"

namespace tusk::ext {
namespace {

using namespace std::string_view_literals;

/// The part of a source from `begin` to the next section. Without an encoding it is taken as it is.
struct Section {
    size_t begin;
    const Encoding* encoding;
};

/// False if ASCII bytes can be part of other characters.
bool suits_lexer(const Encoding& encoding) {
    constexpr std::string_view kFamilies[] = {"SJIS", "CP932", "CP936",    "CP950",  "BIG-5", "GB18030",
                                              "UHC",  "JIS",   "ISO-2022", "CP5022", "HZ",    "UTF-7",
                                              "UTF7", "UCS-",  "UTF-16",   "UTF-32"};
    return std::ranges::none_of(kFamilies, [&](auto family) { return encoding.name.starts_with(family); });
}

/// By a byte order mark, or by the NUL bytes that wide encodings put into the opening tag.
std::optional<Section> detect_unicode(std::string_view source) {
    struct Signature {
        std::string_view encoding;
        std::string_view mark;
        std::string_view open_tag;
    };
    constexpr Signature kSignatures[] = {
        {"UTF-32BE", "\0\0\xfe\xff"sv, "\0\0\0<\0\0\0?"sv},
        {"UTF-32LE", "\xff\xfe\0\0"sv, "<\0\0\0?\0\0\0"sv},
        {"UTF-16BE", "\xfe\xff", "\0<\0?"sv},
        {"UTF-16LE", "\xff\xfe", "<\0?\0"sv},
        {"UTF-8", "\xef\xbb\xbf", "\xef\xbb\xbf"},
    };
    for (const auto& [name, mark, open_tag] : kSignatures) {
        if (source.starts_with(mark)) return Section{mark.size(), Encoding::find(name)};
        if (source.starts_with(open_tag)) return Section{0, Encoding::find(name)};
    }
    return std::nullopt;
}

Section first_section(std::string_view source) {
    if (const auto unicode = ini().get_bool("zend.detect_unicode") ? detect_unicode(source) : std::nullopt)
        return *unicode;
    const EncodingList candidates = known_encodings_in(ini().get_string("zend.script_encoding"));
    if (candidates.size() < 2) return {0, candidates.empty() ? nullptr : candidates.front()};
    Value text = Value::string(source);
    return {0, detect_encoding_in(text, candidates)};
}

/// Each `declare(encoding=...)` starts a section.
void add_declared_sections(std::string_view source, bool is_code, std::vector<Section>& sections) {
    if (source.size() > syntax::Lexer::kLargestSource) return;
    std::vector<syntax::Token> tokens = syntax::tokenize(source, {.starts_in_code = is_code});
    std::erase_if(tokens, [](const syntax::Token& token) { return syntax::is_trivia(token.id); });
    const auto text_at = [&](size_t i) { return source.substr(tokens[i].begin, tokens[i].end - tokens[i].begin); };
    bool is_in_declare = false;
    for (size_t i = 0; i + 2 < tokens.size(); ++i) {
        is_in_declare = tokens[i].id == syntax::T_DECLARE || (is_in_declare && text_at(i) != ")");
        if (!is_in_declare || !ascii::equal_ignoring_case(text_at(i), "encoding") ||
            tokens[i + 2].id != syntax::T_CONSTANT_ENCAPSED_STRING)
            continue;
        const std::string_view quoted = text_at(i + 2);
        if (const Encoding* encoding = Encoding::find(quoted.substr(1, quoted.size() - 2)))
            sections.push_back({tokens[i + 2].end, encoding});
    }
}

class ConvertedScript final : public syntax::DecodedSource {
public:
    ConvertedScript(std::string_view source, bool is_code)
        : source_(source),
          internal_(*mb_settings().internal),
          lexed_(suits_lexer(internal_) ? internal_ : Encoding::utf8()),
          sections_{is_code ? Section{0, &internal_} : first_section(source)} {
        // PHP drops a byte order mark only by converting.
        if (sections_.front().encoding == &internal_ && &lexed_ == &internal_) sections_.front().begin = 0;
        add_declared_sections(source, is_code, sections_);
        text_ = convert_up_to(source.size());
    }

    std::string_view text() const override { return text_; }

    size_t original_offset(size_t offset) const override {
        // The longest start of the source that gives no more than `offset` bytes.
        size_t low = 0;
        for (size_t high = source_.size(); low < high;) {
            const size_t middle = high - (high - low) / 2;
            convert_up_to(middle).size() <= offset ? low = middle : high = middle - 1;
        }
        return low;
    }

    std::string to_internal(std::string_view piece) const override {
        const bool is_converted = &lexed_ != &internal_ && sections_.back().encoding;
        return is_converted ? convert(piece, &lexed_, internal_) : std::string(piece);
    }

    bool knows_encoding(std::string_view name) const override { return Encoding::find(name); }

private:
    static std::string convert(std::string_view bytes, const Encoding* from, const Encoding& to) {
        if (!from || from == &to) return std::string(bytes);
        return std::string(to.encode(*from->decode(*String::make(bytes)))->view());
    }

    std::string convert_up_to(size_t limit) const {
        std::string text;
        for (size_t i = 0; i < sections_.size() && sections_[i].begin < limit; ++i) {
            const auto [begin, encoding] = sections_[i];
            const size_t end = i + 1 < sections_.size() ? std::min(sections_[i + 1].begin, limit) : limit;
            text += convert(source_.substr(begin, end - begin), encoding, lexed_);
        }
        return text;
    }

    std::string_view source_;
    const Encoding& internal_;
    /// What `text_` is in.
    const Encoding& lexed_;
    std::vector<Section> sections_;
    std::string text_;
};

}  // namespace

std::unique_ptr<syntax::DecodedSource> decode_script(std::string_view source, bool is_code) {
    return std::make_unique<ConvertedScript>(source, is_code);
}

}  // namespace tusk::ext
