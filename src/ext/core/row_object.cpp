#include "ext/core/row_object.h"

#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {

void write_column(Object& object, String& name, Value value) {
    const Property* declared = find_property(object.cls(), name, &object.cls()).property;
    if (declared && !declared->has_hooks()) coerce_for(*declared, value, false);
    write_property(object, name, std::move(value), &object.cls());
}

Class& read_row_class(const String& name, const Array& arguments, uint32_t position) {
    Class* cls = load_class(name);
    if (!cls) throw_argument_type_error(position, "must be a valid class name, {} given", name);
    if (cls->kind != ClassKind::Class || cls->is(ClassFlag::Abstract))
        throw_error("Class {} cannot be instantiated", cls->display_name());
    if (!cls->magic.constructor && !arguments.is_empty()) {
        throw_argument_value_error(position + 1,
                                   "must be empty when the specified class ({}) does not have a constructor",
                                   cls->display_name());
    }
    return *cls;
}

Ref<Object> make_row_object(Class& cls, const Array& row, const Array& arguments) {
    Ref<Object> object = Object::make(cls);
    for (const auto [name, value] : row) write_column(*object, *to_string(name.to_value()), value);
    if (cls.magic.constructor) Callable::method(*object, *cls.magic.constructor).call({}, &arguments);
    return object;
}

}  // namespace tusk::ext
