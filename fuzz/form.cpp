// Query strings and URL-encoded forms.
#include "fields.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    for (const char* separators : {"&", "&;"})
        tusk::fuzz::check_fields({bytes, size}, tusk::ext::web::FieldReader::Syntax::Form, separators);
    return 0;
}
