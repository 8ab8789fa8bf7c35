#include "ext/pdo/placeholders.h"

#include "base/ascii.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext::pdo {
namespace {

bool is_ascii(char byte) { return static_cast<uint8_t>(byte) < 0x80; }

[[noreturn]] void refuse_mixture() { refuse_parameter("mixed named and positional parameters"); }

Str literal_of(const Parameter& parameter, const SqlSyntax& syntax, Connection& connection) {
    const ParameterType type = without_flags(parameter.type);
    if (parameter.value.is_null()) return String::make("NULL");
    if (type == ParameterType::Int) return int_to_string(to_int(parameter.value));
    if (type == ParameterType::Bool) return String::make(syntax.boolean(to_bool(parameter.value)));
    Str quoted = connection.quote(*to_string(parameter.value), parameter.type);
    if (!quoted) throw Failure{"22021", {}, "a parameter is not valid in the connection's character set"};
    return quoted;
}

}  // namespace

void refuse_parameter(std::string_view detail) { throw Failure{"HY093", {}, std::string(detail)}; }

size_t SqlSyntax::end_of_quoted(std::string_view sql, size_t start, bool has_backslash_escapes) const {
    const char quote = sql[start];
    size_t next = start + 1;
    while (next < sql.size()) {
        const char byte = sql[next];
        if (byte == quote && (next + 1 == sql.size() || sql[next + 1] != quote)) return next + 1;
        if (byte == quote || (byte == '\\' && has_backslash_escapes)) {
            next += 2;
        } else {
            next += is_ascii(byte) ? 1 : character_size(sql.substr(next));
        }
    }
    return sql.size();
}

size_t SqlSyntax::end_at(std::string_view sql, size_t from, std::string_view terminator) {
    const size_t found = sql.find(terminator, from);
    return found == std::string_view::npos ? sql.size() : found + terminator.size();
}

Placeholders::Placeholders(const String& sql, const SqlSyntax& syntax) : sql_(sql) {
    size_t next = 0;
    while (next < sql.size()) {
        const char byte = sql[next];
        if (ascii::is_alnum(byte) || byte == ' ') {
            ++next;
        } else if (!is_ascii(byte)) {
            next += syntax.character_size(sql.view().substr(next));
        } else if (const size_t end = syntax.end_of_opaque(sql, next); end > next) {
            if (byte == '$') read_dollar_quoted(next, end);
            next = end;
        } else {
            next = byte == '?' ? read_question_mark(next) : (byte == ':' ? read_colon(next) : next + 1);
        }
    }
}

size_t Placeholders::read_question_mark(size_t start) {
    if ((*sql_)[start + 1] == '?') return marks_.emplace_back(Mark{start, start + 2, std::nullopt}).end;
    if (are_named()) refuse_mixture();
    return marks_.emplace_back(Mark{start, start + 1, slot_count_++}).end;
}

size_t Placeholders::read_colon(size_t start) {
    const String& sql = *sql_;
    size_t end = start + 1;
    while (ascii::is_alnum(sql[end]) || sql[end] == '_') ++end;
    // Casts and slices have colons too: `a::text`, `a[1:2]`.
    if (end == start + 1 || (start > 0 && (sql[start - 1] == ':' || ascii::is_alnum(sql[start - 1])))) return end;
    if (!are_named() && slot_count_ > 0) refuse_mixture();
    if (!are_named()) slots_by_name_ = Array::make_map(8);
    Value& slot = slots_by_name_->find_or_add(Key::name(*String::make(sql.view().substr(start, end - start))));
    if (slot.is_null()) slot = slot_count_++;
    marks_.push_back({start, end, slot.as_int()});
    return end;
}

void Placeholders::read_dollar_quoted(size_t start, size_t end) {
    const std::string_view text = sql_->view().substr(0, end);
    const size_t mark_count = marks_.size();
    for (size_t at = text.find("??", start); at != std::string_view::npos; at = text.find("??", at + 2))
        marks_.push_back({at, at + 2, std::nullopt});
    if (marks_.size() > mark_count) {
        function_deprecated(
            "Escaping question marks inside dollar quoted strings is not required anymore and is deprecated");
    }
}

std::optional<size_t> Placeholders::slot_of(const Parameter& parameter) const {
    if (parameter.name) {
        const Value* slot = are_named() ? slots_by_name_->find(Key::name(*parameter.name)) : nullptr;
        return slot ? std::optional<size_t>(slot->as_int()) : std::nullopt;
    }
    const auto slot = static_cast<size_t>(parameter.position);
    return slot < slot_count_ ? std::optional(slot) : std::nullopt;
}

Str interpolate(const String& sql, std::span<const Parameter> parameters, const SqlSyntax& syntax,
                Connection& connection) {
    if (parameters.empty() && sql.view().find("??") == std::string_view::npos) return sql;
    const Placeholders placeholders(sql, syntax);
    if (parameters.size() != placeholders.slot_count())
        refuse_parameter("number of bound variables does not match number of tokens");
    std::vector<Str> literals(parameters.size());
    for (const Parameter& parameter : parameters) {
        const std::optional<size_t> slot = placeholders.slot_of(parameter);
        if (!slot || (placeholders.are_named() && !parameter.name)) refuse_parameter("parameter was not defined");
        literals[*slot] = literal_of(parameter, syntax, connection);
    }
    return placeholders.replace([&](StringBuilder& text, size_t slot) {
        if (!literals[slot]) refuse_parameter("parameter was not defined");
        // Two minus signs would start a comment.
        if (text.view().ends_with('-') && (*literals[slot])[0] == '-') text.append(' ');
        text.append(*literals[slot]);
    });
}

}  // namespace tusk::ext::pdo
