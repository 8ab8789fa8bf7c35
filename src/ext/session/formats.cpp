#include "ext/session/formats.h"

#include "base/ascii.h"
#include "ext/standard/serialize/serializer.h"
#include "ext/standard/serialize/unserializer.h"
#include "runtime/errors.h"
#include "runtime/reference.h"

namespace tusk::ext::session {
namespace {

/// "php" ends a name with "|", and "php_binary" starts it with its length.
enum class Naming : bool { Delimited, Counted };

constexpr size_t kLongestCountedName = 127;

template <Naming kNaming>
Str encode_pairs(const Array& variables) {
    Serializer serializer;
    for (const auto [key, value] : variables) {
        if (key.is_int()) {
            function_warning("Skipping numeric key {}", key.as_int());
            continue;
        }
        const std::string_view name = key.as_string();
        if (kNaming == Naming::Counted) {
            if (name.size() > kLongestCountedName) {
                function_warning(R"(Skipping key "{}", which is longer than {} bytes)", name, kLongestCountedName);
                continue;
            }
            serializer.output().append(static_cast<char>(name.size()));
        } else if (name.find('|') != std::string_view::npos) {
            function_warning(R"(Failed to write session data. Data contains invalid key "{}")", name);
            return nullptr;
        }
        serializer.output().append(name);
        if (kNaming == Naming::Delimited) serializer.output().append('|');
        serializer.write(value);
    }
    Str data = serializer.finish();
    return data->is_empty() ? nullptr : data;
}

/// Null if it is broken.
Str read_name(serial::Reader& reader, Naming naming) {
    const std::string_view rest = reader.rest();
    const size_t size = naming == Naming::Counted ? rest[0] & kLongestCountedName : rest.find('|');
    if (size >= rest.size()) return nullptr;
    reader.seek(reader.offset() + size + 1);
    return String::make(rest.substr(naming == Naming::Counted, size));
}

template <Naming kNaming>
bool decode_pairs(const String& data, Reference& variables) {
    Unserializer unserializer(data);
    // A later value may still turn an earlier one into a reference.
    std::vector<std::pair<Str, const Value*>> found;
    bool is_sound = true;
    while (unserializer.reader().remaining() > 0) {
        const Str name = read_name(unserializer.reader(), kNaming);
        const Value* value = name ? unserializer.read() : nullptr;
        is_sound = value != nullptr;
        if (!is_sound) break;
        found.emplace_back(name, value);
        // The old value goes now, as in PHP; the new one must stay out of a destructor's reach.
        if (variables.value.is_array()) variables.value.mutable_array().set(Key::of(*name), Value());
    }
    for (const auto& [name, value] : found) {
        if (variables.value.is_array()) variables.value.mutable_array().set(Key::of(*name), *value);
    }
    unserializer.finish();
    return is_sound;
}

Str encode_array(const Array& variables) {
    Serializer serializer;
    serializer.write(variables);
    return serializer.finish();
}

bool decode_array(const String& data, Reference& variables) {
    Unserializer unserializer(data);
    const Value* value = data.is_empty() ? nullptr : unserializer.read();
    unserializer.finish();
    assign(variables, value && !value->deref().is_null() ? value->deref() : Value(Array::empty()));
    return value || data.is_empty();
}

constexpr DataFormat kFormats[] = {
    {"php", encode_pairs<Naming::Delimited>, decode_pairs<Naming::Delimited>},
    {"php_binary", encode_pairs<Naming::Counted>, decode_pairs<Naming::Counted>},
    {"php_serialize", encode_array, decode_array},
};

}  // namespace

const DataFormat* DataFormat::find(std::string_view name) {
    for (const DataFormat& format : kFormats) {
        if (ascii::equal_ignoring_case(format.name, name)) return &format;
    }
    return nullptr;
}

}  // namespace tusk::ext::session
