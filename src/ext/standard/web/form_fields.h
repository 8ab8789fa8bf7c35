// The syntax of query strings, forms and cookies. It needs no engine.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::ext::web {

/// Replaces `decoded`. A "%" without two hexadecimal digits stands for itself.
void percent_decode(std::string_view text, bool plus_is_space, std::string& decoded);

/// Reads "a=1&b=2" or "a=1; b=2", a field at a time.
class FieldReader {
public:
    enum class Syntax : uint8_t { Form, Cookies };

    /// Each byte of `separators` ends a field.
    FieldReader(std::string_view text, Syntax syntax, std::string_view separators)
        : rest_(text), separators_(separators), syntax_(syntax) {}

    /// False at the end.
    bool next();
    Syntax syntax() const { return syntax_; }

    // Decoded.
    std::string name;
    std::string value;

private:
    std::string_view rest_;
    std::string_view separators_;
    Syntax syntax_;
};

/// Where a name such as "a[b][]" puts its value.
struct VariablePath {
    /// Nothing if the name is refused. The keys point into it.
    static std::optional<VariablePath> of(std::string_view name);

    std::string variable;
    /// An empty one appends.
    std::vector<std::string_view> keys;
};

}  // namespace tusk::ext::web
