// Declarations as text: what `__toString()` of a reflector gives, and the command's --rf, --rc and --re print.
#pragma once

#include "runtime/symbols.h"

namespace tusk::ext::reflection {

/// `through` is the class in which a method was looked up.
std::string export_function(const Function& function, const Class* through = nullptr, Object* closure = nullptr);
std::string export_parameter(const Function& function, uint32_t position);
/// With `object`, its dynamic properties are listed too.
std::string export_class(Class& cls, Object* object = nullptr);
std::string export_property(const Property& property);
std::string export_dynamic_property(std::string_view name);
std::string export_class_constant(ClassConstant& constant);
std::string export_constant(const Constant& constant);
std::string export_attribute(const Attribute& attribute);
/// Empty if there is no such extension.
std::string export_extension(std::string_view name);
/// What `ReflectionExtension::info()` and the command's --ri print.
std::string export_extension_info(std::string_view name);

}  // namespace tusk::ext::reflection
