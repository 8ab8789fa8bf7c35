// Whole token lists, as `token_get_all` and `PhpToken::tokenize` return them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "syntax/source_options.h"
#include "syntax/token.h"

namespace tusk::syntax {

/// Every token with its trivia; what follows `__halt_compiler();` is one T_INLINE_HTML. `source` is at most
/// Lexer::kLargestSource long. For TOKEN_PARSE, pass the `keyword_names` from `parse`: they become T_STRING.
std::vector<Token> tokenize(std::string_view source, const SourceOptions& options,
                            std::span<const uint32_t> keyword_names = {});

}  // namespace tusk::syntax
