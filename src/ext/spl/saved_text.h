// The text that the Serializable methods of SPL's containers exchange: serialized values with marks between them.
#pragma once

#include "ext/standard/serialize/serializer.h"
#include "ext/standard/serialize/unserializer.h"

namespace tusk::ext {

class SavedTextWriter {
public:
    /// Writes `mark`, then the value.
    void write(std::string_view mark, const Value& value) {
        serializer_.output().append(mark);
        serializer_.write(value);
    }
    void write(std::string_view mark) { serializer_.output().append(mark); }
    Str finish() { return serializer_.finish(); }

private:
    Serializer serializer_;
};

/// Throws PHP's UnexpectedValueException where the text is not what it is asked for.
class SavedTextReader {
public:
    explicit SavedTextReader(std::string_view text) : unserializer_(text) {}

    bool is_at_end() { return unserializer_.reader().remaining() == 0; }
    bool skip(std::string_view mark) { return unserializer_.reader().skip(mark); }
    void expect(std::string_view marks);
    /// `tags` are the letters that the value may start with; none allows all.
    Value read(std::string_view tags = {});
    Value read(Type type);
    void finish() { unserializer_.finish(); }
    [[noreturn]] void fail();

private:
    Unserializer unserializer_;
};

}  // namespace tusk::ext
