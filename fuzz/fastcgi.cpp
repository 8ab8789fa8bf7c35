// Records mean the same however they are cut up on the way.
#include "requests.h"
#include "server/protocol/fastcgi_reader.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    const auto read = tusk::fuzz::transcript<tusk::server::FastCgiReader>;
    const std::string whole = read({bytes, size}, size);
    tusk::fuzz::require(read({bytes, size}, 1) == whole && read({bytes, size}, 11) == whole);
    return 0;
}
