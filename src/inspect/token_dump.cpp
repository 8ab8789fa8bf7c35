#include "inspect/token_dump.h"

#include <fmt/core.h>

namespace tusk::inspect {

std::string dump_tokens(std::string_view source, std::span<const syntax::Token> tokens, Format format) {
    const auto text_of = [&](const syntax::Token& token) {
        return source.substr(token.begin, token.end - token.begin);
    };
    const auto name_of = [](const syntax::Token& token) {
        return token.id >= syntax::kFirstNamedToken ? std::string(syntax::token_name(token.id))
                                                    : std::string(1, static_cast<char>(token.id));
    };
    if (format == Format::Json) {
        return json_array(tokens,
                          [&](const syntax::Token& token) {
                              return fmt::format(R"({{"name":{},"line":{},"begin":{},"end":{},"text":{}}})",
                                                 json_string(name_of(token)), token.line, token.begin, token.end,
                                                 json_string(text_of(token)));
                          }) +
               '\n';
    }
    std::string text;
    for (const syntax::Token& token : tokens)
        text += fmt::format("{:>4}  {:<28} {}\n", token.line, name_of(token), quote(text_of(token)));
    return text;
}

}  // namespace tusk::inspect
