#include "ext/spl/support.h"

#include <algorithm>

#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {

bool iterates_natively(const Class& cls) {
    const MagicMethods& magic = cls.magic;
    return magic.current &&
           std::ranges::none_of(std::array{magic.rewind, magic.valid, magic.current, magic.key, magic.next},
                                is_overridden);
}

void refuse_by_reference(bool by_reference) {
    if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
}

Class& require_subclass(const String& name, std::string_view base, uint32_t position, std::string_view alternative) {
    Class* cls = load_class(name);
    if (cls && cls->is_subtype_of(builtin_class(base))) return *cls;
    throw_argument_type_error(position, "must be a class name derived from {}{}, {} given", base, alternative, name);
}

DebugInfo::DebugInfo(Object& object) : table_(stored_properties(object)) {}

DebugInfo& DebugInfo::add(std::string_view owner, std::string_view name, Value value) {
    separate(table_).set(Key::name(mangle(intern(name), Visibility::Private, intern(owner))), std::move(value));
    return *this;
}

Arr saved_properties(Object& object) { return with_array_keys(*stored_properties(object)); }

void restore_properties(Object& object, const Array& properties) {
    for (auto [key, value] : properties) {
        const Str mangled = to_string(key.to_value());
        const UnmangledName parts = unmangle(*mangled);
        const Class* scope = parts.class_name.size() > 1 ? find_class(parts.class_name) : nullptr;
        const Str name = String::make(parts.name);
        const Property* declared = find_property(object.cls(), *name, scope ? scope : &object.cls()).property;
        write_property(object, *name, value.deref(), declared ? declared->owner : &object.cls());
    }
}

const Value& saved_field(const Array& data, int64_t index, Type type) {
    const Value* field = data.find(index);
    if (!field || (type != Type::Undefined && field->deref().type() != type)) throw_bad_saved_data();
    return field->deref();
}

void throw_bad_saved_data() {
    throw_exception("UnexpectedValueException", "Incomplete or ill-typed serialization data");
}

}  // namespace tusk::ext
