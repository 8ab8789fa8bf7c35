#include "tusk/serial/stream.h"

#include "serial/shape.h"
#include "serial/text.h"
#include "tusk/serial/names.h"
#include "tusk/serial/tools.h"

namespace tusk::serial {

bool Stream::begin_root(Event& event) {
    event.key_offset = offset();
    if (options_.format == Format::Value) {
        event.key = {};
        if (count_ == 0) return true;
        return reader_.remaining() != 0 && !options_.allow_trailing_data && fail(Fault::TrailingData, offset());
    }
    session_name_ = {};
    if (reader_.remaining() == 0) return false;
    if (offset() == 0 && has_byte_order_mark(reader_.input())) return fail(Fault::BadToken, 0);
    const size_t bar = reader_.rest().find('|');
    if (bar == std::string_view::npos) return !options_.allow_trailing_data && fail(Fault::MissingSessionBar, offset());
    session_name_ = reader_.rest().substr(0, bar);
    event.key = {.kind = TokenKind::String, .text = session_name_};
    reader_.seek(offset() + bar + 1);
    return true;
}

bool Stream::accept_object_or_link(Event& event) {
    const Token& token = event.value;
    if (token.kind == TokenKind::SameObject || token.kind == TokenKind::Reference) return accept_link(event);
    mark_object(event.number);
    if (token.kind == TokenKind::Enum) return is_enum_name(token.text) || fail(Fault::BadEnumName, event.offset);
    if (!is_class_name(token.text)) return fail(Fault::BadClassName, event.offset);
    if (token.kind == TokenKind::Object) return open(token);
    if (is_certain(event.number) && may_hold_values(token.payload)) last_certain_ = event.number;
    return true;
}

bool Stream::accept_link(Event& event) {
    const auto target = static_cast<uint64_t>(event.value.integer);
    const bool needs_object = event.value.kind == TokenKind::SameObject;
    if (options_.check_references && is_certain(target)) {
        if (target == 0 || target >= event.number) return fail(Fault::UnknownReference, offset());
        const bool is_object = target / 64 < object_bits_.size() && (object_bits_[target / 64] >> target % 64 & 1) != 0;
        if (needs_object && !is_object) return fail(Fault::NotAnObject, offset());
    }
    if (needs_object) {
        mark_object(event.number);
    } else {
        event.number = 0;
        // At the root the count also records that a value was read.
        if (count_ > 1) --count_;
    }
    return true;
}

void Stream::mark_object(uint64_t number) {
    if (!options_.check_references) return;
    if (number / 64 >= object_bits_.size()) object_bits_.resize(number / 64 + 1);
    object_bits_[number / 64] |= uint64_t{1} << number % 64;
}

bool Stream::fail(Fault fault, size_t offset) {
    fault_ = fault;
    reader_.seek(offset);
    return false;
}

std::string Stream::path() const {
    std::string path;
    if (!session_name_.empty()) path.append("[").append(quoted(session_name_, '\'')).append("]");
    for (const Frame& frame : frames_) {
        Token key;
        if (frame.key_offset == kBetweenEntries || !Reader(reader_.input(), frame.key_offset).read_key(key)) break;
        const std::string text = key.is_string() ? key.string_value() : std::to_string(key.integer);
        if (frame.is_object) {
            path.append("->").append(printable(unmangle(text).name));
        } else {
            path.append("[").append(key.is_string() ? quoted(text, '\'') : text).append("]");
        }
    }
    return path;
}

std::string Stream::cause() const {
    const std::string_view input = reader_.input();
    if (input.empty()) return "the data is empty";
    if (has_byte_order_mark(input)) return "the data starts with a byte order mark (BOM): save it without one";
    std::string cause(describe(fault()));
    if (fault() == Fault::TooDeep) return cause.append(" of ").append(std::to_string(options_.max_depth));
    const bool wants_more = fault() == Fault::BadToken || fault() == Fault::MissingClose ||
                            fault() == Fault::BadHeader || fault() == Fault::WrongLength;
    if (wants_more && offset() == input.size()) return "the data is truncated: it ends inside a value";
    if (fault() == Fault::BadToken && reader_.rest().find_first_of(";{}") == std::string_view::npos && offset() != 0) {
        cause += "; the data may be truncated";
    }
    if (options_.format == Format::Value && offset() == 0 && starts_like_session(input)) {
        cause += "; this looks like the session format (--session)";
    }
    return cause;
}

void Stream::throw_if_failed() const {
    if (failed()) throw Error(cause(), offset(), path());
}

size_t check(std::string_view input, const Options& options, const std::function<void(size_t)>& progress) {
    constexpr size_t kProgressStep = size_t{8} << 20;
    Stream stream(input, options);
    size_t next_report = progress ? kProgressStep : SIZE_MAX;
    for (Event event; stream.next(event);) {
        if (stream.offset() < next_report) continue;
        progress(stream.offset());
        next_report = stream.offset() + kProgressStep;
    }
    stream.throw_if_failed();
    return stream.offset();
}

}  // namespace tusk::serial
