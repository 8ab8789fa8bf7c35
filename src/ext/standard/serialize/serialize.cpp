#include <algorithm>

#include "base/ascii.h"
#include "ext/standard/serialize/serialize.stub.h"
#include "ext/standard/serialize/serializer.h"
#include "ext/standard/serialize/unserializer.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

/// Null for all classes.
Arr allowed_classes_in(const Array& options) {
    const Value* found = options.find_name("allowed_classes");
    if (!found || found->deref().is_true()) return nullptr;
    const Value option = found->deref();
    if (option.is_false()) return Array::empty();
    if (!option.is_array())
        throw_type_error("unserialize(): Option \"allowed_classes\" must be of type array|bool, {} given",
                         value_name(option));
    Arr names = Array::make_map(option.as_array().size());
    for (const Value& entry : option.as_array().values()) {
        if (!entry.deref().is_string() && !entry.deref().is_object()) {
            throw_type_error("unserialize(): Option \"allowed_classes\" must be an array of class names, {} given",
                             value_name(entry.deref()));
        }
        const Str name = to_string(entry);
        if (!std::ranges::all_of(name->view(),
                                 [](char c) { return ascii::is_alnum(c) || c == '_' || c == '\\' || (c & 0x80); })) {
            throw_value_error("unserialize(): Option \"allowed_classes\" must be an array of class names, \"{}\" given",
                              name->c_str());
        }
        names->set(Key::name(*String::make(ascii::lowercase(*name))), true);
    }
    return names;
}

void apply_options(Unserializer& unserializer, const Array& options) {
    unserializer.allow_classes(allowed_classes_in(options));
    const Value* found = options.find_name("max_depth");
    if (!found) return;
    const Value& depth = found->deref();
    if (!depth.is_int())
        throw_type_error("unserialize(): Option \"max_depth\" must be of type int, {} given", value_name(depth));
    if (depth.as_int() < 0) throw_value_error("unserialize(): Option \"max_depth\" must be greater than 0");
    unserializer.limit_depth(depth.as_int());
}

}  // namespace

static Str php_serialize(const Value& value) {
    Serializer serializer;
    serializer.write(value);
    return serializer.finish();
}

static Value php_unserialize(String& data, const Array& options) {
    Unserializer unserializer(data);
    if (!options.is_empty()) apply_options(unserializer, options);
    Value* root = unserializer.read();
    const size_t offset = unserializer.reader().offset();
    if (!root && !has_pending()) function_warning("Error at offset {} of {} bytes", offset, data.size());
    if (root && offset < data.size())
        function_warning("Extra data starting at offset {} of {} bytes", offset, data.size());
    unserializer.finish();
    if (!root) return false;
    // A result that may be in a cycle is copied, so that the collector hears of it when the original is released.
    if (unserializer.may_link()) return root->deref();
    return std::move(*root);
}

}  // namespace tusk::ext
