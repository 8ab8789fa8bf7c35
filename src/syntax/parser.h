#pragma once

#include <string_view>
#include <vector>

#include "base/arena.h"
#include "syntax/ast.h"
#include "syntax/source_options.h"

namespace tusk::syntax {

struct ParseResult {
    /// Null if and only if parsing failed.
    const ast::Block* root = nullptr;
    /// A ParseError or CompileError, when `root` is null.
    Diagnostic error;
    /// Warnings and deprecations met before the end or the error, in source order.
    std::vector<Diagnostic> warnings;
};

/// Parses a whole file or `eval` string. The tree points into `arena` only; `source` need not outlive the call.
/// If `keyword_names` is set, it receives the offsets of the keywords that serve as names, as in `A::class`.
ParseResult parse(std::string_view source, const SourceOptions& options, Arena& arena,
                  std::vector<uint32_t>* keyword_names = nullptr);

}  // namespace tusk::syntax
