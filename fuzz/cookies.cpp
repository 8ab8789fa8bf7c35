// The Cookie header.
#include "fields.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    tusk::fuzz::check_fields({bytes, size}, tusk::ext::web::FieldReader::Syntax::Cookies, ";");
    return 0;
}
