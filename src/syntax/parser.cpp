#include "syntax/parser.h"

#include <algorithm>

#include "syntax/tree_builder.h"

namespace tusk::syntax {
namespace {

/// The tree's text points into this copy, which also gives the lexer its sentinel.
std::string_view terminated_copy(std::string_view source, Arena& arena) {
    auto* copy = static_cast<char*>(arena.allocate(source.size() + 1));
    *std::copy(source.begin(), source.end(), copy) = '\0';
    return {copy, source.size()};
}

}  // namespace

ParseResult parse(std::string_view source, const SourceOptions& options, Arena& arena,
                  std::vector<uint32_t>* keyword_names) {
    ParseResult result;
    if (source.size() > Lexer::kLargestSource) {
        result.error = {Severity::CompileError, "Source code must be smaller than 4 GiB", 1};
        return result;
    }
    TokenStream tokens(terminated_copy(source, arena), options, result.warnings);
    TreeBuilder builder(tokens, arena, result.warnings, options.decoded, keyword_names);
    try {
        result.root = run_grammar(builder);
    } catch (Diagnostic& error) {
        result.error = std::move(error);
    }
    return result;
}

}  // namespace tusk::syntax
