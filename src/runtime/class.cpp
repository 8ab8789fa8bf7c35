#include "runtime/class.h"

#include "runtime/engine.h"

namespace tusk {

ClassDecl& ClassDecl::make() { return engine().declarations.class_declarations.emplace_back(); }

Class& Class::make() {
    std::deque<Class>& classes = engine().declarations.classes;
    Class& cls = classes.emplace_back();
    cls.number = static_cast<uint32_t>(classes.size() - 1);
    return cls;
}

Property& Class::add_property(const Property& declared) {
    Property& property = *own_properties.emplace_back(std::make_unique<Property>(declared));
    if (property.is_static) own_static_properties.push_back(&property);
    return property;
}

ClassConstant& Class::add_constant(const ClassConstant& declared) {
    return *own_constants.emplace_back(std::make_unique<ClassConstant>(declared));
}

void Class::add_supertype(Class& type) {
    if (type.supertype_number == kNoSubtypes) type.supertype_number = engine().declarations.supertype_count++;
    const size_t word = type.supertype_number / 64;
    supertypes.resize(std::max({supertypes.size(), type.supertypes.size(), word + 1}));
    supertypes[word] |= uint64_t{1} << (type.supertype_number % 64);
    for (size_t i = 0; i < type.supertypes.size(); ++i) supertypes[i] |= type.supertypes[i];
}

void Class::finish_layout() {
    const size_t header = native ? native->size : sizeof(Object);
    slots_offset = static_cast<uint32_t>(header - (native ? kNativeHeaderOffset : 0));
    instance_size = static_cast<uint32_t>(header + slots.size() * sizeof(Value));
}

std::string_view Class::kind_name() const {
    constexpr std::string_view kNames[] = {"class", "interface", "trait", "enum"};
    return kNames[static_cast<size_t>(kind)];
}

}  // namespace tusk
