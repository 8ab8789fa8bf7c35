#include "ext/spl/saved_text.h"

#include "runtime/errors.h"

namespace tusk::ext {

void SavedTextReader::expect(std::string_view marks) {
    for (const char& mark : marks) {
        if (!skip({&mark, 1})) fail();
    }
}

Value SavedTextReader::read(std::string_view tags) {
    const std::string_view rest = unserializer_.reader().rest();
    if (!tags.empty() && rest.find_first_of(tags) != 0) fail();
    const Value* value = unserializer_.read();
    if (!value) fail();
    return value->deref();
}

Value SavedTextReader::read(Type type) {
    Value value = read();
    if (value.type() != type) fail();
    return value;
}

void SavedTextReader::fail() {
    const serial::Reader& reader = unserializer_.reader();
    throw_exception("UnexpectedValueException", "Error at offset {} of {} bytes", reader.offset(),
                    reader.input().size());
}

}  // namespace tusk::ext
