#pragma once

#include <span>

#include "inspect/text.h"
#include "syntax/token.h"

namespace tusk::inspect {

/// As text or JSON.
std::string dump_tokens(std::string_view source, std::span<const syntax::Token> tokens, Format format);

}  // namespace tusk::inspect
