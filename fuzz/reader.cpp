// Whatever the reader accepts must survive the document and JSON, and every view of it must work.
#include <cstdlib>

#include "tusk/serial.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    using namespace tusk::serial;
    const std::string_view input(bytes, size);
    for (const Format format : {Format::Value, Format::Session}) {
        const Options options{.format = format};
        Stream stream(input, options);
        for (Event event; stream.next(event);) {
        }
        try {
            stream.throw_if_failed();
        } catch (const Error& error) {
            if (error.offset() > size) std::abort();
            continue;
        }
        if (Document::read(input, options).write() != input) std::abort();
        const std::string json = to_json(input, options);
        if (to_json(from_json(json, options), options) != json) std::abort();
        check(replace(input, {"a", "bcd"}, options).bytes, options);
        show_tree(input, options);
        show_dot(input, options);
        list_classes(input, options);
    }
    return 0;
}
