#pragma once

#include <string>
#include <string_view>

namespace tusk::syntax {

/// With `zend.multibyte`, a source that has been converted from its own encoding into one that the lexer can read.
class DecodedSource {
public:
    virtual ~DecodedSource() = default;

    [[nodiscard]] virtual std::string_view text() const = 0;
    /// Where the byte at `offset` in `text` was in the original.
    [[nodiscard]] virtual size_t original_offset(size_t offset) const = 0;
    /// A name or string from `text`, in the encoding that the running script works in.
    [[nodiscard]] virtual std::string to_internal(std::string_view piece) const = 0;
    [[nodiscard]] virtual bool knows_encoding(std::string_view name) const = 0;
};

}  // namespace tusk::syntax
