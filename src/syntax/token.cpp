#include "syntax/token.h"

namespace tusk::syntax {
namespace {

struct TokenText {
    std::string_view name, spelling;
};

#define TUSK_TOKEN_TEXT(name, spelling) {#name, spelling},
constexpr TokenText kTokenTexts[] = {TUSK_TOKENS(TUSK_TOKEN_TEXT)};
#undef TUSK_TOKEN_TEXT

}  // namespace

std::string_view token_name(int64_t id) {
    if (id < kFirstNamedToken || id > kLastNamedToken) return {};
    return kTokenTexts[id - kFirstNamedToken].name;
}

std::string_view token_spelling(TokenId id) { return kTokenTexts[id - kFirstNamedToken].spelling; }

bool has_fixed_spelling(TokenId id) {
    if (id >= T_LNUMBER && id <= T_NUM_STRING) return false;
    return !is_trivia(id) && id != T_START_HEREDOC && id != T_END_HEREDOC && id != T_BAD_CHARACTER;
}

}  // namespace tusk::syntax
