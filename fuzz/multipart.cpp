// The first line is the Content-Type. Parts lie in order within the body, and any bytes survive being a file.
#include "ext/standard/web/multipart.h"
#include "fields.h"

using namespace tusk::ext::web;
using tusk::fuzz::require;

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    const std::string_view input(bytes, size);
    const std::string_view type = input.substr(0, input.find('\n'));
    const std::string_view body = input.substr(type.size());
    const char* reached = body.data();
    for (MultipartReader reader(body, Boundary::in(type).text); const std::optional<Part> part = reader.next();) {
        require(part->contents.begin() > reached && part->contents.end() <= body.end());
        reached = part->contents.end();
        if (part->name) VariablePath::of(*part->name);
    }

    if (input.find("\n--B") != std::string_view::npos) return 0;
    const std::string form = "--B\r\nContent-Disposition: form-data; name=a\r\n\r\n" + std::string(input) + "\r\n--B--";
    const std::optional<Part> part = MultipartReader(form, "B").next();
    require(part && part->is_whole && part->contents == input);
    return 0;
}
