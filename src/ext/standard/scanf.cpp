#include "ext/standard/scanf.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "ext/standard/bytes.h"
#include "ext/standard/scanf.stub.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

/// A literal byte, or a conversion.
struct Directive {
    char letter = '\0';
    bool is_literal = false;
    /// Which result it gives, if any.
    std::optional<size_t> field;
    size_t width = 0;
    /// For "%[": what stands between the brackets.
    std::string_view set;
};

class ScanFormat {
public:
    ScanFormat(std::string_view format, size_t target_count) : rest_(format), target_count_(target_count) {
        while (!rest_.empty()) {
            const char c = take();
            if (c != '%' || accept('%')) {
                directives.push_back({.letter = c, .is_literal = true, .field = {}, .set = {}});
            } else {
                directives.push_back(read_conversion());
            }
        }
        check_assignments();
    }

    std::vector<Directive> directives;
    size_t field_count = 0;

private:
    static constexpr size_t kMostNumberedFields = 255;

    char take() {
        const char c = rest_.empty() ? '\0' : rest_[0];
        rest_.remove_prefix(!rest_.empty());
        return c;
    }
    bool accept(char c) { return rest_.starts_with(c) && take(); }
    size_t read_number() {
        size_t number = 0;
        while (!rest_.empty() && ascii::is_digit(rest_[0]))
            number = std::min<size_t>(number * 10 + (take() - '0'), INT32_MAX);
        return number;
    }

    size_t read_field() {
        const std::string_view start = rest_;
        const size_t number = read_number();
        const bool is_numbered = rest_.size() < start.size() && accept('$');
        if (numbered_ == !is_numbered) throw_value_error(R"(cannot mix "%" and "%n$" conversion specifiers)");
        numbered_ = is_numbered;
        if (is_numbered) {
            if (number == 0 || number > (target_count_ ? target_count_ : kMostNumberedFields)) {
                throw_value_error(R"("%n$" argument index out of range)");
            }
            field_count = std::max(field_count, number);
            return number - 1;
        }
        rest_ = start;
        if (target_count_ && field_count == target_count_)
            throw_value_error("Different numbers of variable names and field specifiers");
        return field_count++;
    }

    Directive read_conversion() {
        Directive conversion;
        if (!accept('*')) conversion.field = read_field();
        conversion.width = read_number();
        if (!accept('l') && !accept('L')) accept('h');
        conversion.letter = take();
        if (conversion.letter == '[') {
            const size_t end = rest_.find(']', rest_.starts_with('^') ? 2 : 1);
            if (end == kNotFound) throw_value_error("Unmatched [ in format string");
            conversion.set = rest_.substr(0, end);
            rest_.remove_prefix(end + 1);
        } else if (std::string_view("ndDioxXufeEgsc").find(conversion.letter) == kNotFound) {
            // PHP's message ends at a NUL.
            throw_value_error("{}", fmt::format("Bad scan conversion character \"{}\"", conversion.letter).c_str());
        }
        return conversion;
    }

    void check_assignments() {
        if (target_count_) field_count = target_count_;
        std::vector<size_t> uses(field_count);
        for (const Directive& directive : directives) {
            if (directive.field) ++uses[*directive.field];
        }
        for (const size_t count : uses) {
            if (count > 1) throw_value_error(R"(Variable is assigned by multiple "%n$" conversion specifiers)");
            if (count == 0 && target_count_) throw_value_error("Variable is not assigned by any conversion specifiers");
        }
    }

    std::string_view rest_;
    size_t target_count_;
    std::optional<bool> numbered_;
};

size_t span_of_set(std::string_view text, std::string_view set) {
    const bool negated = set.starts_with('^');
    set.remove_prefix(negated);
    ByteSet members;
    for (size_t i = 0; i < set.size(); ++i) {
        const size_t first = i;
        if (i + 2 < set.size() && set[i + 1] == '-') i += 2;
        for (int c = std::min(set[first], set[i]); c <= std::max(set[first], set[i]); ++c)
            members.add(static_cast<char>(c));
    }
    return members.span(text, !negated);
}

/// Reads the field that `text` starts with, and returns its size; nothing if there is none.
std::optional<size_t> scan_field(const Directive& conversion, std::string_view text, Value& value) {
    static constexpr ByteSet kSpaces(" \t\n\v\f\r");
    static constexpr size_t kLongestNumber = 63;
    const char letter = conversion.letter;
    text = text.substr(0, conversion.width ? conversion.width : (letter == 'c' ? 1 : kNotFound));
    size_t size = 0;
    if (letter == 's' || letter == 'c' || letter == '[') {
        size = letter == '[' ? span_of_set(text, conversion.set) : kSpaces.span(text, false);
        value = Value::string(text.substr(0, size));
        if (letter == 'c') return size;
    } else if (letter == 'f' || letter == 'e' || letter == 'E' || letter == 'g') {
        value = parse_double_prefix(text.substr(0, kLongestNumber), &size);
    } else {
        const std::string digits(text.substr(0, kLongestNumber));
        const int base = letter == 'i' ? 0 : (letter == 'o' ? 8 : (ascii::to_lower(letter) == 'x' ? 16 : 10));
        char* end = nullptr;
        if (letter == 'u') {
            const uint64_t number = std::strtoull(digits.c_str(), &end, base);
            value = number > INT64_MAX ? Value::string(std::to_string(number)) : Value(number);
        } else {
            value = std::strtoll(digits.c_str(), &end, base);
        }
        size = end - digits.c_str();
    }
    return size == 0 ? std::nullopt : std::optional(size);
}

}  // namespace

Value scan_formatted(std::string_view input, std::string_view format_text, std::span<Value> targets) {
    input = input.substr(0, input.find('\0'));
    const ScanFormat format(format_text.substr(0, format_text.find('\0')), targets.size());
    Arr fields = Array::make(format.field_count);
    for (size_t i = 0; i < format.field_count; ++i) fields->fill(nullptr);

    size_t at = 0;
    int64_t conversions = 0;
    bool ran_out = false;
    for (const Directive& directive : format.directives) {
        const char letter = directive.letter;
        const bool skips_spaces =
            directive.is_literal ? ascii::is_space(letter) : letter != 'c' && letter != '[' && letter != 'n';
        while (skips_spaces && at < input.size() && ascii::is_space(input[at])) ++at;
        if (directive.is_literal && skips_spaces) continue;
        Value value = at;
        if (directive.is_literal || letter != 'n') {
            ran_out = at == input.size();
            if (ran_out || (directive.is_literal && input[at++] != letter)) break;
            if (directive.is_literal) continue;
            const std::optional<size_t> size = scan_field(directive, input.substr(at), value);
            ran_out = !size && letter != '[' && (input.substr(at) == "-" || input.substr(at) == "+");
            if (!size) break;
            at += *size;
        }
        ++conversions;
        if (!directive.field) continue;
        assign(targets.empty() ? fields->mutable_at(*directive.field) : targets[*directive.field], std::move(value));
    }
    if (ran_out && conversions == 0) return targets.empty() ? Value() : Value(-1);
    return targets.empty() ? Value(std::move(fields)) : Value(conversions);
}

static Value php_sscanf(String& string, String& format, std::span<Value> vars) {
    return scan_formatted(string, format, vars);
}

}  // namespace tusk::ext
