// Any source gives either a tree that can be printed, or an error with a message.
#include "syntax/parser.h"

#include <cstdlib>

#include "syntax/source_printer.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    using namespace tusk::syntax;
    tusk::Arena arena;
    std::vector<uint32_t> keyword_names;
    const ParseResult parsed = parse({bytes, size}, {.skip_shebang = true}, arena, &keyword_names);
    if (parsed.root) print_source(*parsed.root);
    if (!parsed.root && parsed.error.message.empty()) std::abort();
    return 0;
}
