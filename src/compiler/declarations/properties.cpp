#include "compiler/declarations.h"
#include "compiler/declarations/attributes.h"
#include "compiler/declarations/common.h"
#include "compiler/declarations/members.h"
#include "compiler/declarations/types.h"
#include "runtime/convert.h"

namespace tusk::compiler {
namespace {

Visibility set_visibility_of(ast::Modifiers modifiers) {
    if (modifiers & ast::kPrivateSet) return Visibility::Private;
    return (modifiers & ast::kProtectedSet) ? Visibility::Protected : Visibility::Public;
}

void check_group_modifiers(FileContext& file, ast::Modifiers modifiers, uint32_t line) {
    const ClassDecl& cls = *file.current_class;
    if (cls.kind == ClassKind::Enum) file.error(line, "Enum {} cannot include properties", *cls.name);
    if ((modifiers & ast::kFinal) && (modifiers & ast::kPrivate)) {
        file.error(line, "Property cannot be both final and private");
    }
    if (cls.kind != ClassKind::Interface) return;
    if (modifiers & ast::kFinal) file.error(line, "Property in interface cannot be final");
    if (modifiers & (ast::kProtected | ast::kPrivate)) {
        file.error(line, "Property in interface cannot be protected or private");
    }
    if (modifiers & ast::kAbstract) {
        file.error(
            line, "Property in interface cannot be explicitly abstract. All interface members are implicitly abstract");
    }
}

Property begin_property(FileContext& file, String& name, TypeDecl type, uint32_t line) {
    if (is_unstorable(type)) {
        file.error(line, "Property {}::${} cannot have type {}", current_class_name(file), name, type.to_string());
    }
    for (const Property& earlier : file.current_class->properties) {
        if (earlier.name == &name) file.error(line, "Cannot redeclare {}::${}", current_class_name(file), name);
    }
    Property property;
    property.name = &name;
    property.type = std::move(type);
    return property;
}

void compile_default(FileContext& file, Property& property, const ast::Node& value, uint32_t line) {
    property.default_value = compile_initializer(file, value, AllowNew::No);
    if (fit_default(property.type, property.default_value)) return;
    const TypeDecl& type = property.type;
    const bool is_intersection = type.mask == 0 && type.classes.size() == 1 && type.classes[0].size() > 1;
    if (property.default_value.literal.is_null() && !is_intersection) {
        TypeDecl nullable = type;
        nullable.mask |= TypeDecl::kNull;
        file.error(line,
                   "Default value for property of type {} may not be null. Use the nullable type {} to allow null "
                   "default value",
                   type.to_string(), nullable.to_string());
    }
    file.error(line, "Cannot use {} as default value for property {}::${} of type {}",
               type_name(property.default_value.literal), current_class_name(file), *property.name, type.to_string());
}

void apply_modifiers(FileContext& file, Property& property, ast::Modifiers modifiers, uint32_t line) {
    const std::string_view cls = current_class_name(file);
    const String& name = *property.name;
    property.visibility = property.set_visibility = visibility_of(modifiers);
    property.is_static = modifiers & ast::kStatic;
    property.is_final = modifiers & ast::kFinal;
    property.is_readonly = (modifiers & ast::kReadonly) || file.current_class->flags.has(ClassFlag::Readonly);
    if (property.is_readonly) {
        if (!property.type.is_declared()) file.error(line, "Readonly property {}::${} must have type", cls, name);
        if (property.default_value.exists()) {
            file.error(line, "Readonly property {}::${} cannot have default value", cls, name);
        }
        if (property.is_static) file.error(line, "Static property {}::${} cannot be readonly", cls, name);
        if (property.visibility == Visibility::Public) property.set_visibility = Visibility::Protected;
    }
    if (!(modifiers & ast::kSetVisibility)) return;
    if (!property.type.is_declared()) {
        file.error(line, "Property with asymmetric visibility {}::${} must have type", cls, name);
    }
    property.set_visibility = set_visibility_of(modifiers);
    if (property.set_visibility < property.visibility) {
        file.error(line, "Visibility of property {}::${} must not be weaker than set visibility", cls, name);
    }
    if (property.set_visibility == Visibility::Private && property.visibility != Visibility::Private) {
        property.is_final = true;
    }
}

/// A hooked property gets its implicit null when linking has shown that it is not virtual.
void add_to_class(FileContext& file, Property property) {
    if (!property.type.is_declared() && !property.default_value.exists() && !property.has_hooks()) {
        property.default_value.literal = Value();
    }
    file.current_class->properties.push_back(std::move(property));
}

}  // namespace

void compile_properties(FileContext& file, const ast::PropertyGroup& group) {
    const uint32_t line = group.line;
    check_group_modifiers(file, group.modifiers, line);
    const bool in_interface = file.current_class->kind == ClassKind::Interface;
    const bool is_abstract = in_interface || (group.modifiers & ast::kAbstract);
    for (const ast::Declarator* source : group.properties) {
        String& name = intern(source->name);
        const Enclosure enclosure(file, file.current_class, nullptr, &name);
        if (is_abstract && !source->has_hook_list) {
            file.fail(line, in_interface ? "Interfaces may only include hooked properties"
                                         : "Only hooked properties may be declared abstract");
        }
        Property property = begin_property(file, name, compile_type(file, group.type, line), line);
        property.is_abstract = is_abstract;
        property.origin = origin_of(file, source->line, source->line, source->doc_comment);
        if (source->value) compile_default(file, property, *source->value, line);
        apply_modifiers(file, property, group.modifiers, line);
        if (source->has_hook_list) compile_hooks(file, property, source->hooks, line);
        const Markers markers =
            compile_attributes(file, group.attributes, AttributeSite::Property, line, property.attributes);
        if (markers.has(Marker::Virtual)) property.is_virtual = true;
        add_to_class(file, std::move(property));
    }
}

void compile_promoted_property(FileContext& file, const ast::Parameter& parameter, const TypeDecl& type) {
    const uint32_t line = parameter.line;
    Property property = begin_property(file, intern(parameter.name), type, line);
    const Enclosure enclosure(file, file.current_class, nullptr, property.name);
    property.is_promoted = true;
    property.origin = origin_of(file, line, line, parameter.doc_comment);
    apply_modifiers(file, property, parameter.modifiers, line);
    if (parameter.has_hook_list) compile_hooks(file, property, parameter.hooks, line);
    compile_attributes(file, parameter.attributes, AttributeSite::PromotedProperty, line, property.attributes);
    add_to_class(file, std::move(property));
}

}  // namespace tusk::compiler
