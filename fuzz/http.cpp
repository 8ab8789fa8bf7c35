// Requests are read whole and in pieces, and no target leads above the root.
#include "requests.h"
#include "server/files/document_root.h"
#include "server/protocol/http_reader.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    for (const size_t piece : {size, size_t{3}}) tusk::fuzz::transcript<tusk::server::HttpReader>({bytes, size}, piece);
    if (const std::optional<std::string> path = tusk::server::clean_path({bytes, size}))
        tusk::fuzz::require(path->starts_with('/') && (*path + '/').find("/../") == std::string::npos);
    return 0;
}
