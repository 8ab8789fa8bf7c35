#include "serial/replacer.h"

#include <cstring>

#include "base/ascii.h"
#include "serial/shape.h"
#include "serial/text.h"

namespace tusk::serial {
namespace {

/// Applications trim stored data before they unserialize it.
std::string_view trimmed(std::string_view text) {
    while (!text.empty() && ascii::is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && ascii::is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::optional<Format> apparent_format(std::string_view text) {
    if (starts_like_value(text)) return Format::Value;
    if (starts_like_session(text)) return Format::Session;
    return std::nullopt;
}

/// Tells data that does not read from prose that merely starts with a token, such as `s:2:"hi"; is a string`.
bool was_meant_as_data(std::string_view text, Format format) {
    if (format == Format::Session || starts_like_container(text)) return true;
    if (quote_opener_length(text, "s") == 0) return false;
    return text.ends_with("\";") || text.find("\";") == std::string_view::npos;
}

}  // namespace

Replacer::Replacer(const Substitution& substitution, size_t max_depth)
    : substitution_(substitution), max_depth_(max_depth) {
    if (substitution.old_text.empty()) throw Error("the text to replace is empty");
}

void Replacer::plan_data(std::string_view data, const Options& options) {
    start(data);
    Stream stream(data, options);
    visit_values(stream, data);
    stream.throw_if_failed();
}

std::optional<Error> Replacer::plan_text(std::string_view text) {
    start(text);
    const std::string_view data = trimmed(text);
    try {
        if (const auto format = apparent_format(data)) {
            if (visit_nested(data, *format)) return std::nullopt;
            if (was_meant_as_data(data, *format)) check(data, nested_options(*format));
        }
    } catch (const Error& error) {
        start(text);
        return error;
    }
    substitute(text);
    return std::nullopt;
}

void Replacer::start(std::string_view input) {
    input_ = input;
    nesting_ = 0;
    edits_.clear();
    notes_.clear();
}

size_t Replacer::find(std::string_view text, size_t from) const {
    // Most texts are short, and for them a search for the first byte beats memmem's set-up. Its worst case is
    // quadratic, so it gets only a few tries.
    constexpr int kQuickTries = 12;
    const std::string_view wanted = substitution_.old_text;
    if (text.size() - from < wanted.size()) return std::string_view::npos;
    const std::string_view starts = text.substr(0, text.size() - wanted.size() + 1);
    for (int i = 0; i < kQuickTries; ++i, ++from) {
        from = starts.find(wanted[0], from);
        if (from == std::string_view::npos) return from;
        if (text[from + wanted.size() - 1] == wanted.back() && text.substr(from).starts_with(wanted)) return from;
    }
    const void* found = memmem(text.data() + from, text.size() - from, wanted.data(), wanted.size());
    return found == nullptr ? std::string_view::npos
                            : static_cast<size_t>(static_cast<const char*>(found) - text.data());
}

Options Replacer::nested_options(Format format) const {
    return {.format = format, .max_depth = max_depth_, .check_references = false};
}

void Replacer::visit_values(Stream& stream, std::string_view data) {
    for (Event event; stream.next(event);) {
        if (event.is_end) continue;
        const Token& value = event.value;
        const auto token = [&] { return data.substr(event.offset, stream.offset() - event.offset); };
        if (value.kind == TokenKind::String) {
            if (occurs_in(value.text)) visit_string(token(), value.text);
        } else if (value.kind == TokenKind::EscapedString) {
            visit_escaped_string(token(), value.string_value());
        } else if (value.kind == TokenKind::Custom && occurs_in(value.payload)) {
            visit_payload(value);
        }
    }
}

bool Replacer::visit_nested(std::string_view data, Format format) {
    if (++nesting_ > kMaxStringNesting) {
        throw Error("serialized data is nested in strings more than " + std::to_string(kMaxStringNesting) + " deep",
                    offset_of(data.data()));
    }
    const EditList::Mark mark = edits_.mark();
    const size_t note_count = notes_.size();
    Stream stream(data, nested_options(format));
    visit_values(stream, data);
    --nesting_;
    if (!stream.failed()) return true;
    // Data that is only too deep is not text, and changing it as text would break it.
    if (stream.fault() == Fault::TooDeep) throw Error(std::string(describe(Fault::TooDeep)), offset_of(data.data()));
    edits_.undo(mark);
    notes_.resize(note_count);
    return false;
}

void Replacer::visit_string(std::string_view token, std::string_view text) {
    const char* const digits = token.data() + 2;
    const EditList::Mark mark = edits_.begin_length(offset_of(digits), static_cast<size_t>(text.data() - 2 - digits));
    const std::string_view data = trimmed(text);
    const std::optional<Format> format = apparent_format(data);
    if (!format || !visit_nested(data, *format)) {
        if (format && was_meant_as_data(data, *format)) {
            notes_.push_back(
                {offset_of(token.data()), "a string looks like broken serialized data: replaced as plain text"});
        }
        substitute(text);
    }
    end_length(mark, text.size());
}

/// An `S:` string that changes is written as the plain `s:` that PHP would write.
void Replacer::visit_escaped_string(std::string_view token, const std::string& text) {
    if (!occurs_in(text)) return;
    StringBuffer plain;
    Writer(plain).write_string(text);
    const std::string_view plain_token = plain.view();
    Replacer inner(substitution_, max_depth_);
    inner.start(plain_token);
    inner.nesting_ = nesting_;
    inner.visit_string(plain_token, plain_token.substr(plain_token.size() - 2 - text.size(), text.size()));
    const std::string replaced = inner.edits_.apply(plain_token);
    if (replaced != plain_token) edits_.add(offset_of(token.data()), token.size(), replaced);
    for (Note& note : inner.notes_) notes_.push_back({offset_of(token.data()), std::move(note.message)});
}

void Replacer::visit_payload(const Token& token) {
    const char* const digits = token.text.data() + token.text.size() + 2;
    const EditList::Mark mark =
        edits_.begin_length(offset_of(digits), static_cast<size_t>(token.payload.data() - 2 - digits));
    if (!visit_nested(token.payload, Format::Value)) {
        notes_.push_back(
            {offset_of(token.payload.data()), "the payload of " + printable(token.text) +
                                                  " holds the text, but only its class can read it: left alone"});
    }
    end_length(mark, token.payload.size());
}

void Replacer::substitute(std::string_view text) {
    const size_t size = substitution_.old_text.size();
    for (size_t at = find(text, 0); at != std::string_view::npos; at = find(text, at + size)) {
        edits_.add(offset_of(text.data()) + at, size, substitution_.new_text);
    }
}

void Replacer::end_length(EditList::Mark mark, size_t old_size) {
    const size_t size = edits_.size_after(mark, old_size);
    if (size == old_size) {
        edits_.keep_length(mark);
    } else {
        edits_.end_length(mark, size);
    }
}

Rewritten replace(std::string_view input, const Substitution& substitution, const Options& options) {
    Replacer replacer(substitution, options.max_depth);
    replacer.plan_data(input, options);
    return {replacer.edits().apply(input), replacer.notes()};
}

}  // namespace tusk::serial
