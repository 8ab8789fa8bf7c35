// Mends lengths without guessing.
//
// A length is trusted if it lands on a `";` from which tokens run on to the next string, or to the end of the data.
// Any other string ends at the first such `";`. An earlier `";` is followed by something that is no token, so it
// is text; a later one would swallow those tokens. That leaves one reading, found in one pass, and the counts then
// confirm or refuse it. The exception is a string that holds a whole value, which is read as data, one level down.
#include <algorithm>

#include "base/ascii.h"
#include "serial/edits.h"
#include "serial/shape.h"
#include "serial/text.h"
#include "tusk/serial/names.h"
#include "tusk/serial/tools.h"

namespace tusk::serial {
namespace {

constexpr size_t kNotFound = std::string_view::npos;
constexpr size_t kSpareWorkFloor = size_t{1} << 20;
constexpr std::string_view kStringEnd = "\";";
constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

/// The `s:12:"` of a string or name, or the `12:{` of a payload.
struct Header {
    size_t digits;
    size_t digit_count;
    uint64_t declared;
    size_t content;
};

/// An array, object or payload that is open.
struct Frame {
    int64_t remaining;            ///< Keys and values still to come.
    std::string_view class_name;  ///< Empty unless the keys are properties.
};

/// The input as a whole, or the data in one of its strings.
struct Level {
    Format format;
    size_t first_frame;
};

struct Checkpoint {
    EditList::Mark edits;
    size_t note_count;
};

/// True if the last quote in `text` opens a string, whose end a mended string would take for its own.
bool ends_inside_string(std::string_view text) {
    const size_t quote = text.rfind('"');
    if (quote == kNotFound || quote < 4) return false;
    size_t digits = quote - 1;
    while (digits > 2 && ascii::is_digit(text[digits - 1])) --digits;
    return quote_opener_length(text.substr(digits - 2), "s") != 0;
}

class Repairer {
public:
    Repairer(std::string_view input, const Options& options)
        : input_(input), options_(options), spare_work_(kMaxStringNesting * input.size() + kSpareWorkFloor) {}

    Rewritten run() {
        Stream stream(input_, options_);
        for (Event event; stream.next(event);) {
        }
        if (!stream.failed()) return {std::string(input_), {}};
        if (has_byte_order_mark(input_) || input_.empty()) stream.throw_if_failed();
        if (!mend_level(options_.format)) throw refusal();
        if (position_ != input_.size() && !options_.allow_trailing_data) {
            fail(describe(Fault::TrailingData));
            throw refusal();
        }
        std::sort(notes_.begin(), notes_.end(), [](const Note& a, const Note& b) { return a.offset < b.offset; });
        Rewritten result{edits_.apply(input_), std::move(notes_)};
        try {
            check(result.bytes, options_);
        } catch (const Error& error) {
            throw Error("cannot repair: " + error.cause(), result.notes.empty() ? error.offset() : Error::kNoOffset,
                        error.path());
        }
        return result;
    }

private:
    std::string_view from(size_t offset) const { return input_.substr(offset); }

    bool fail(std::string_view cause) {
        cause_ = cause;
        return false;
    }

    bool fail(const Reader& reader) {
        position_ = reader.offset();
        return fail(reader.remaining() == 0 ? "the data is truncated" : describe(reader.fault()));
    }

    Error refusal() const {
        std::string cause = "cannot repair: " + std::string(cause_);
        if (!notes_.empty()) cause += "; data is missing, or the strings before this can be read in more than one way";
        if (position_ == 0 && options_.format == Format::Value && starts_like_session(input_)) {
            cause += "; this looks like the session format (--session)";
        }
        return Error(cause, position_);
    }

    /// Keeps the time linear: every attempt that is given up is paid for from one allowance.
    void waste(size_t bytes) {
        if (bytes > spare_work_) throw Error("cannot repair: too many strings look like broken data", position_);
        spare_work_ -= bytes;
    }

    bool mend_level(Format format) {
        if (levels_.size() > kMaxStringNesting) {
            throw Error(
                "cannot repair: data is nested in strings more than " + std::to_string(kMaxStringNesting) + " deep",
                position_);
        }
        const size_t first_frame = frames_.size();
        levels_.push_back({format, first_frame});
        const bool mended = format == Format::Value ? mend_value() : mend_session();
        levels_.pop_back();
        frames_.resize(first_frame);
        return mended;
    }

    bool mend_session() {
        const bool is_nested = levels_.size() > 1;
        while (position_ != input_.size() && !(is_nested && from(position_).starts_with(kStringEnd))) {
            const size_t bar = input_.find_first_of(is_nested ? "|\"" : "|", position_);
            if (bar == kNotFound || input_[bar] != '|') return fail(describe(Fault::MissingSessionBar));
            position_ = bar + 1;
            if (!mend_value()) return false;
        }
        return true;
    }

    bool mend_value() {
        const size_t outside = frames_.size();
        if (!mend_token(false)) return false;
        while (frames_.size() > outside) {
            if (frames_.back().remaining != 0) {
                if (!mend_token(frames_.back().remaining-- % 2 == 0)) return false;
                continue;
            }
            Reader reader(input_, position_);
            if (!reader.read_close()) return fail(reader);
            ++position_;
            frames_.pop_back();
        }
        return true;
    }

    bool mend_token(bool is_key) {
        Reader reader(input_, position_);
        Token token;
        if (!(is_key ? reader.read_key(token) : reader.read_head(token))) {
            if (quote_opener_length(from(position_), "s") != 0) return mend_string(is_key);
            if (is_key || quote_opener_length(from(position_), "OCE") == 0 || !mend_name(token)) return fail(reader);
            reader = Reader(input_, position_);
        }
        if (token.kind == TokenKind::String && (!trusts_lengths_ || fits_by_chance(token.text, reader.offset()))) {
            const size_t start = position_;
            const Checkpoint before = checkpoint();
            if (mend_string(is_key)) return true;
            roll_back(before);
            position_ = start;
        }
        if (token.kind == TokenKind::Object && !reader.read_object_count(token)) return fail(reader);
        if (token.kind == TokenKind::Custom) {
            const size_t digits = reader.offset();
            if (!reader.read_payload(token)) return mend_payload(digits);
        }
        position_ = reader.offset();
        if (!token.is_container()) return true;
        if (frames_.size() > options_.max_depth) return fail(describe(Fault::TooDeep));
        frames_.push_back({2 * token.integer, token.kind == TokenKind::Object ? token.text : std::string_view()});
        return true;
    }

    /// True if a length lands on a `";` that cannot be the string's end, since no token follows it.
    /// A session has no counts to confirm another end, so there only nested data is looked at again.
    bool fits_by_chance(std::string_view text, size_t end) {
        return (frames_.size() > levels_.back().first_frame || starts_like_container(text)) && !tokens_follow(end);
    }

    Checkpoint checkpoint() const { return {edits_.mark(), notes_.size()}; }

    void roll_back(Checkpoint checkpoint) {
        edits_.undo(checkpoint.edits);
        notes_.resize(checkpoint.note_count);
    }

    Header header_at(size_t digits) const {
        const char* const first = input_.data() + digits;
        uint64_t declared = UINT64_MAX;
        const auto count =
            static_cast<size_t>(std::from_chars(first, input_.data() + input_.size(), declared).ptr - first);
        return {digits, count, declared, digits + count + 2};
    }

    void end_length(EditList::Mark mark, const Header& header, size_t end, std::string_view subject) {
        const size_t length = edits_.size_after(mark, end - header.content);
        if (length == header.declared) return edits_.keep_length(mark);
        edits_.end_length(mark, length);
        std::string message(subject);
        message.append(" length ").append(input_.substr(header.digits, header.digit_count));
        notes_.push_back({header.digits, message.append(" changed to ").append(std::to_string(length))});
    }

    /// A class or enum name holds no quote, so the first one ends it.
    bool mend_name(Token& token) {
        const char tag = input_[position_];
        const Header header = header_at(position_ + 2);
        const size_t end = input_.find('"', header.content);
        if (end == kNotFound || !from(end + 1).starts_with(tag == 'E' ? ';' : ':')) return false;
        token.kind = tag == 'E' ? TokenKind::Enum : tag == 'O' ? TokenKind::Object : TokenKind::Custom;
        token.text = input_.substr(header.content, end - header.content);
        if (!(tag == 'E' ? is_enum_name(token.text) : is_class_name(token.text))) return false;
        end_length(edits_.begin_length(header.digits, header.digit_count), header, end, "name");
        position_ = end + 2;
        return true;
    }

    bool mend_payload(size_t digits) {
        constexpr std::string_view kOpaque = "a C: payload has the wrong length, and only its class can read it";
        const Header header = header_at(digits);
        position_ = digits;
        if (header.digit_count == 0 || !from(digits + header.digit_count).starts_with(":{"))
            return fail(describe(Fault::BadHeader));
        if (!starts_like_value(from(header.content))) return fail(kOpaque);
        if (++payload_nesting_ > kMaxStringNesting) throw Error("cannot repair: payloads are nested too deep", digits);
        const EditList::Mark mark = edits_.begin_length(header.digits, header.digit_count);
        position_ = header.content;
        frames_.push_back({0, {}});
        const bool mended = mend_value();
        --payload_nesting_;
        if (!mended) return false;
        frames_.pop_back();
        if (!from(position_).starts_with('}')) return fail(kOpaque);
        end_length(mark, header, position_++, "payload");
        return true;
    }

    bool mend_string(bool is_key) {
        const size_t start = position_;
        const Header header = header_at(start + 2);
        const EditList::Mark mark = edits_.begin_length(header.digits, header.digit_count);
        size_t end = mend_nested(header.content);
        if (end == kNotFound) {
            position_ = start;
            end = find_end(header.content);
            if (end == kNotFound) {
                waste(input_.size() - start);
                return fail("this string never ends: the data is truncated, or more than its lengths is damaged");
            }
            const std::string_view text = input_.substr(header.content, end - header.content);
            if (ends_inside_string(text))
                return fail("this string holds part of a value: the data is truncated or ambiguous");
            if (is_key && !restore_nuls(header, text)) return false;
        }
        end_length(mark, header, end, "string");
        position_ = end + kStringEnd.size();
        return true;
    }

    /// Mends the whole value or session that fills the string, and gives its end.
    size_t mend_nested(size_t content) {
        const bool is_value = starts_like_value(from(content));
        if (!is_value && !starts_like_session(from(content))) return kNotFound;
        const Format format = is_value ? Format::Value : Format::Session;
        if (try_level(content, format)) return position_;
        if (!trusts_lengths_) return kNotFound;
        // The string around this data changed, so a length in it may land on the wrong quote, even one outside it.
        trusts_lengths_ = false;
        const bool mended = try_level(content, format);
        trusts_lengths_ = true;
        return mended ? position_ : kNotFound;
    }

    bool try_level(size_t content, Format format) {
        const Checkpoint before = checkpoint();
        position_ = content;
        if (mend_level(format) && from(position_).starts_with(kStringEnd) &&
            tokens_follow(position_ + kStringEnd.size()))
            return true;
        waste(position_ - content);
        roll_back(before);
        return false;
    }

    size_t find_end(size_t content) {
        for (size_t at = content; at + 1 < input_.size(); ++at) {
            if (input_[at] == '"') {
                if (input_[at + 1] == ';' && tokens_follow(at + 2)) return at;
            } else if (input_[at + 1] == ':' && starts_like_container(from(at))) {
                at += quoted_value_length(at) - 1;
            }
        }
        return kNotFound;
    }

    /// The length of a sound value that is quoted in the middle of some text, or else 1.
    size_t quoted_value_length(size_t start) {
        Stream stream(from(start),
                      {.max_depth = options_.max_depth, .allow_trailing_data = true, .check_references = false});
        size_t steps = 0;
        for (Event event; stream.next(event);) ++steps;
        if (!stream.failed()) return stream.offset();
        waste(steps);
        return 1;
    }

    /// True if tokens run from `start` to the next quoted text or to the end of the data.
    bool tokens_follow(size_t start) {
        Reader reader(input_, start);
        size_t level = levels_.size() - 1;
        auto depth = static_cast<ptrdiff_t>(frames_.size());
        // In nested data, text such as CSS's `"";}` just before the real end looks like the end of the level.
        const bool in_frame = frames_.size() > levels_[level].first_frame;
        const bool could_leave = !in_frame || (frames_.back().remaining == 0) == reader.rest().starts_with('}');
        for (Token token; reader.remaining() != 0;) {
            const bool at_root = depth == static_cast<ptrdiff_t>(levels_[level].first_frame);
            if (level != 0 && at_root && could_leave && reader.skip(kStringEnd)) {
                --level;
                continue;
            }
            if (reader.skip("}")) {
                --depth;
                continue;
            }
            if (levels_[level].format == Format::Session && !starts_like_value(reader.rest())) {
                const size_t bar = reader.rest().find_first_of("|\"");
                if (bar == kNotFound || reader.rest()[bar] != '|') return false;
                reader.seek(reader.offset() + bar + 1);
            }
            if (quote_opener_length(reader.rest(), "sSOCE") != 0) return true;
            if (!reader.read(token)) return false;
            if (token.is_container()) ++depth;
        }
        return true;
    }

    /// Puts back the NULs of a mangled name. Gives false if they were dropped from places that cannot be known.
    bool restore_nuls(const Header& header, std::string_view key) {
        constexpr std::string_view kNul("\0", 1);
        const std::string_view class_name = frames_.back().class_name;
        size_t mark_size = 0;
        size_t second = kNotFound;
        if (key.starts_with(kReplacementCharacter)) {
            mark_size = kReplacementCharacter.size();
            second = key.find(kReplacementCharacter, mark_size);
            if (second == kNotFound) return true;
            const std::string_view owner = key.substr(mark_size, second - mark_size);
            const bool fits = header.declared == key.size() - 2 * (mark_size - 1);
            if ((owner != "*" && !is_class_name(owner)) || (class_name.empty() && !fits)) return true;
        } else if (class_name.empty() || key.empty() || header.declared != key.size() + 2) {
            return true;
        } else if (key.starts_with('*')) {
            second = 1;
        } else if (key.starts_with(class_name) && key.size() > class_name.size() &&
                   key.find('\\', class_name.size()) == kNotFound) {
            second = class_name.size();
        } else {
            const bool starts_with_class =
                is_class_name(key) && (ascii::is_upper(key[0]) || key.find('\\') != kNotFound);
            return !starts_with_class ||
                   fail("a private name lost its NULs, and where its parent class's name ends is ambiguous");
        }
        edits_.add(header.content, mark_size, kNul);
        edits_.add(header.content + second, mark_size, kNul);
        notes_.push_back({header.content, "NULs restored in the name " + quoted(key.substr(second + mark_size), '\'')});
        return true;
    }

    std::string_view input_;
    Options options_;
    size_t position_ = 0;
    std::vector<Level> levels_;
    std::vector<Frame> frames_;
    size_t payload_nesting_ = 0;
    bool trusts_lengths_ = true;
    size_t spare_work_;
    std::string_view cause_;
    EditList edits_;
    std::vector<Note> notes_;
};

}  // namespace

Rewritten repair(std::string_view input, const Options& options) { return Repairer(input, options).run(); }

}  // namespace tusk::serial
