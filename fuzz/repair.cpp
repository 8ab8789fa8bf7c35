// A repair is refused, or gives valid data and a note for any change.
#include <cstdlib>

#include "tusk/serial.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    using namespace tusk::serial;
    const std::string_view input(bytes, size);
    for (const Format format : {Format::Value, Format::Session}) {
        Rewritten result;
        try {
            result = repair(input, {.format = format});
        } catch (const Error&) {
            continue;
        }
        check(result.bytes, {.format = format});
        if (result.notes.empty() != (result.bytes == input)) std::abort();
    }
    return 0;
}
