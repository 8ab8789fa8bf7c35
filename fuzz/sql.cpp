// A dump that scans must still scan after a replacement, and must not change unless the text occurs.
#include <cstdlib>

#include "tusk/serial.h"

namespace {

using namespace tusk::serial;

std::string rewrite(std::string_view dump, const Substitution& substitution) {
    std::string output;
    const auto read = [&](char* buffer, size_t size) {
        size = dump.copy(buffer, size);
        dump.remove_prefix(size);
        return size;
    };
    replace_in_sql({read, [&](std::string_view bytes) { output += bytes; }, [](size_t, std::string_view) {}},
                   substitution);
    return output;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    std::string output;
    try {
        output = rewrite({bytes, size}, {"old", "'new\"\\"});
    } catch (const Error&) {
        return 0;
    }
    if (rewrite(output, {std::string(output.size() + 1, 'x'), ""}) != output) std::abort();
    return 0;
}
