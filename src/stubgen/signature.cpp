#include "stubgen/signature.h"

#include "base/ascii.h"

namespace tusk::stubgen {
namespace {

struct Mapping {
    std::string_view php, unpacker, parameter, nullable_parameter, result;
};

constexpr Mapping kObject = {"object", "object", "Object&", "Object*", "Value"};
constexpr Mapping kMappings[] = {
    {"int", "integer", "int64_t", "std::optional<int64_t>", "int64_t"},
    {"float", "real", "double", "std::optional<double>", "double"},
    {"bool", "boolean", "bool", "std::optional<bool>", "bool"},
    {"string", "string", "String&", "String*", "Str"},
    {"array", "array", "const Array&", "const Array*", "Arr"},
    {"callable", "callable", "const Callable&", "const Callable&", "Value"},
    kObject,
};

bool is_named(const ast::Type& type, std::string_view name) {
    return type.name && ascii::equal_ignoring_case(type.name->text, name);
}

/// Null for the types that are passed as a Value.
const Mapping* mapping_of(const ast::Type& type) {
    if (!type.name) return nullptr;
    for (const Mapping& mapping : kMappings) {
        if (is_named(type, mapping.php)) return &mapping;
    }
    for (const std::string_view name : {"mixed", "iterable", "null", "true", "false"}) {
        if (is_named(type, name)) return nullptr;
    }
    return &kObject;
}

/// `T` for `T|null`, and otherwise the type itself.
const ast::Type& without_null(const ast::Type& type) {
    if (type.type_kind != ast::TypeKind::Union || type.members.size() != 2) return type;
    if (is_named(*type.members[0], "null")) return *type.members[1];
    return is_named(*type.members[1], "null") ? *type.members[0] : type;
}

bool is_constant(const ast::Node* value, std::string_view name) {
    return value && value->is<ast::Constant>() &&
           ascii::equal_ignoring_case(value->as<ast::Constant>().name->text, name);
}

}  // namespace

NativeParameter native_parameter(const ast::Parameter& parameter, size_t index) {
    const auto unpacked = [index](std::string_view type, std::string_view unpacker) {
        return NativeParameter{std::string(type),
                               "native::" + std::string(unpacker) + "(frame, " + std::to_string(index) + ")"};
    };
    if (parameter.variadic) return unpacked("std::span<Value>", "rest");
    if (find_attribute(parameter, "PreferRef")) return unpacked("Value&", "value");
    if (parameter.by_reference) {
        return parameter.default_value ? unpacked("Reference*", "optional_reference")
                                       : unpacked("Reference&", "reference");
    }
    if (is_unknown(parameter.default_value)) return unpacked("const Value*", "optional_value");

    const Mapping* mapping = parameter.type ? mapping_of(without_null(*parameter.type)) : nullptr;
    if (!mapping) return unpacked("const Value&", "value");
    if (parameter.type->type_kind != ast::TypeKind::Named || is_constant(parameter.default_value, "null")) {
        return unpacked(mapping->nullable_parameter, "nullable_" + std::string(mapping->unpacker));
    }
    return unpacked(mapping->parameter, mapping->unpacker);
}

std::string native_return_type(const ast::Function& function) {
    if (ascii::equal_ignoring_case(function.name, "__construct")) return "void";
    const ast::Type* type = function.return_type;
    if (!type || type->type_kind != ast::TypeKind::Named) return "Value";
    if (is_named(*type, "void") || is_named(*type, "never")) return "void";
    const Mapping* mapping = mapping_of(*type);
    return std::string(mapping ? mapping->result : "Value");
}

bool is_unknown(const ast::Node* value) { return is_constant(value, "UNKNOWN"); }

const ast::Attribute* find_attribute(const ast::Declaration& declaration, std::string_view name) {
    for (const ast::Attribute* attribute : declaration.attributes) {
        if (attribute->name->text == name) return attribute;
    }
    return nullptr;
}

}  // namespace tusk::stubgen
