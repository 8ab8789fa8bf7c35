// The streaming reader: one value at a time, with counts, depth, names and back-references checked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tusk/serial/error.h"
#include "tusk/serial/reader.h"

namespace tusk::serial {

enum class Format : uint8_t {
    Value,    ///< One value, as from serialize().
    Session,  ///< Any number of `name|value`, as in a session file.
};

struct Options {
    Format format = Format::Value;
    size_t max_depth = 4096;
    /// Stop at the end of the value, whatever follows it.
    bool allow_trailing_data = false;
    /// Turn off for a fragment whose references count values outside it.
    bool check_references = true;
};

/// A value with its key, or the end of the innermost open array or object.
struct Event {
    bool is_end = false;
    size_t depth = 0;     ///< How many arrays and objects enclose the value.
    Token key;            ///< Null for the root; a String for a session's name.
    Token value;          ///< An Array or Object is followed by its entries and an end.
    uint64_t number = 0;  ///< What `r:` and `R:` call this value; 0 for an `R:`, which takes no number.
    size_t key_offset = 0;
    size_t offset = 0;  ///< Where the value's token starts. Stream::offset() is where it ends.
};

class Stream {
public:
    explicit Stream(std::string_view input, const Options& options = {}) : reader_(input), options_(options) {}

    /// Gives false at the end of the data or at a fault, and must not be called after that.
    [[gnu::always_inline]] bool next(Event& event) {
        if (frames_.empty()) [[unlikely]] {
            if (!begin_root(event)) return false;
        } else {
            Frame& frame = frames_.back();
            frame.key_offset = kBetweenEntries;
            if (frame.remaining == 0) return close(event);
            --frame.remaining;
            event.key_offset = reader_.offset();
            if (!reader_.read_key(event.key)) return false;
            frame.key_offset = event.key_offset;
        }
        event.is_end = false;
        event.depth = frames_.size();
        event.offset = reader_.offset();
        if (!reader_.read(event.value)) return false;
        event.number = ++count_;
        if (event.value.kind <= TokenKind::EscapedString) return true;
        if (event.value.kind == TokenKind::Array) return open(event.value);
        return accept_object_or_link(event);
    }

    /// After next() has given false without a fault, this is where the data ended.
    size_t offset() const { return reader_.offset(); }
    bool failed() const { return fault() != Fault::None; }
    Fault fault() const { return fault_ != Fault::None ? fault_ : reader_.fault(); }
    /// Throws the Error that describes the fault, if there was one.
    void throw_if_failed() const;

    /// A `C:` payload may hold values that take numbers, and only its class knows how many. Past such a payload,
    /// Event::number may be too low, and references to those numbers are accepted unchecked.
    bool is_certain(uint64_t number) const { return number <= last_certain_; }

private:
    static constexpr size_t kBetweenEntries = SIZE_MAX;

    struct Frame {
        int64_t remaining;
        size_t key_offset;
        bool is_object;
    };

    bool open(const Token& token) {
        const bool is_object = token.kind == TokenKind::Object;
        // As in PHP, an empty array adds no depth.
        if (frames_.size() >= options_.max_depth && (is_object || token.integer != 0)) {
            return fail(Fault::TooDeep, offset());
        }
        frames_.push_back({token.integer, kBetweenEntries, is_object});
        return true;
    }

    bool close(Event& event) {
        if (!reader_.read_close()) return false;
        frames_.pop_back();
        event.is_end = true;
        event.depth = frames_.size();
        return true;
    }

    bool begin_root(Event& event);
    bool accept_object_or_link(Event& event);
    bool accept_link(Event& event);
    void mark_object(uint64_t number);
    bool fail(Fault fault, size_t offset);
    std::string path() const;
    std::string cause() const;

    Reader reader_;
    Options options_;
    std::vector<Frame> frames_;
    std::vector<uint64_t> object_bits_;  ///< One bit for each number, set for an object.
    std::string_view session_name_;
    uint64_t count_ = 0;
    uint64_t last_certain_ = UINT64_MAX;
    Fault fault_ = Fault::None;
};

}  // namespace tusk::serial
