// The tokens of any source follow one another without a gap, and cover all of it.
#include <cstdlib>

#include "syntax/tokenizer.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    using namespace tusk::syntax;
    for (const SourceOptions& options : {SourceOptions{}, {.starts_in_code = true, .short_open_tag = false}}) {
        size_t covered = 0;
        for (const Token& token : tokenize({bytes, size}, options)) {
            if (token.begin != covered || token.end < token.begin) std::abort();
            covered = token.end;
        }
        if (covered != size) std::abort();
    }
    return 0;
}
