#include "compiler/declarations.h"
#include "compiler/declarations/attributes.h"
#include "compiler/declarations/common.h"
#include "compiler/declarations/members.h"
#include "compiler/declarations/reserved_names.h"
#include "compiler/declarations/types.h"

namespace tusk::compiler {
namespace {

String& anonymous_name(FileContext& file, const ast::Class& declaration) {
    std::string_view prefix = "class";
    if (declaration.parent) {
        prefix = resolve_ancestor(file, *declaration.parent, "class name", declaration.line);
    } else if (!declaration.interfaces.empty()) {
        prefix = resolve_ancestor(file, *declaration.interfaces[0], "interface name", declaration.line);
    }
    return intern(fmt::format("{}@anonymous{}{}:{}${:x}", prefix, '\0', file.named_path(), declaration.line,
                              file.options.first_anonymous_class + file.unit.anonymous_class_count++));
}

String& declared_name(FileContext& file, const ast::Class& declaration) {
    constexpr std::string_view kRoles[] = {"a class name", "an interface name", "a trait name", "an enum name"};
    if (file.current_class) file.error(declaration.line, "Class declarations may not be nested");
    check_class_name(file, declaration.name, kRoles[static_cast<size_t>(declaration.class_kind)], declaration.line);
    return file.declare_name(ast::UseKind::Class, declaration.name, declaration.line);
}

void apply_modifiers(ClassDecl& cls, const ast::Class& declaration) {
    const bool is_enum = cls.kind == ClassKind::Enum;
    const bool is_readonly = declaration.modifiers & ast::kReadonly;
    cls.flags.set(ClassFlag::Builtin, cls.builtin != nullptr);
    cls.flags.set(ClassFlag::Anonymous, declaration.name.empty());
    cls.flags.set(ClassFlag::Abstract, declaration.modifiers & ast::kAbstract);
    cls.flags.set(ClassFlag::Final, is_enum || (declaration.modifiers & ast::kFinal));
    cls.flags.set(ClassFlag::Readonly, is_readonly);
    cls.flags.set(ClassFlag::ForbidsDynamicProperties, is_enum || is_readonly);
    cls.flags.set(ClassFlag::NotSerializable, is_enum || declaration.name.empty());
    cls.flags.set(ClassFlag::NotCloneable, is_enum);
}

void apply_markers(ClassDecl& cls, Markers markers) {
    if (markers.has(Marker::Deprecated)) cls.flags.set(ClassFlag::Deprecated);
    if (markers.has(Marker::AllowDynamicProperties)) cls.flags.set(ClassFlag::AllowsDynamicProperties);
    if (markers.has(Marker::StrictProperties)) cls.flags.set(ClassFlag::ForbidsDynamicProperties);
    if (markers.has(Marker::NotSerializable)) cls.flags.set(ClassFlag::NotSerializable);
    if (markers.has(Marker::NotCloneable)) cls.flags.set(ClassFlag::NotCloneable);
    if (!markers.has(Marker::Tentative)) return;
    for (Function* method : cls.methods) {
        // `__toString` has had its return type since Stringable.
        if (method->return_type.is_declared() && *method->name != "__toString") {
            method->flags.set(FunctionFlag::TentativeReturnType);
        }
    }
}

void begin_enum(FileContext& file, ClassDecl& cls, const ast::Class& declaration) {
    cls.interfaces.push_back(&intern("UnitEnum"));
    if (!declaration.backing_type) return;
    const TypeDecl type = compile_type(file, declaration.backing_type, declaration.line);
    if (!type.classes.empty() || (type.mask != TypeDecl::kInt && type.mask != TypeDecl::kString)) {
        file.error(declaration.line, "Enum backing type must be int or string, {} given", type.to_string());
    }
    cls.backing_type = type.mask == TypeDecl::kInt ? Type::Int : Type::String;
    cls.interfaces.push_back(&intern("BackedEnum"));
}

void compile_members(FileContext& file, const ast::Class& declaration) {
    MemberNames names;
    for (const ast::Node* member : declaration.members) {
        if (const auto* method = member->try_as<ast::Function>()) {
            compile_method(file, *method, names);
        } else if (const auto* properties = member->try_as<ast::PropertyGroup>()) {
            compile_properties(file, *properties);
        } else if (const auto* constants = member->try_as<ast::ConstantGroup>()) {
            compile_class_constants(file, *constants, names);
        } else if (const auto* enum_case = member->try_as<ast::EnumCase>()) {
            compile_enum_case(file, *enum_case, names);
        } else {
            compile_trait_use(file, member->as<ast::TraitUse>());
        }
    }
}

}  // namespace

ClassDecl& compile_class(FileContext& file, const ast::Class& declaration) {
    const uint32_t line = declaration.line;
    ClassDecl& cls = ClassDecl::make();
    cls.name = declaration.name.empty() ? &anonymous_name(file, declaration) : &declared_name(file, declaration);
    cls.kind = static_cast<ClassKind>(declaration.class_kind);
    cls.builtin = file.options.builtin;
    cls.origin = origin_of(file, line, declaration.end_line, declaration.doc_comment);
    apply_modifiers(cls, declaration);
    if (declaration.parent) cls.parent = &resolve_ancestor(file, *declaration.parent, "class name", line);

    const Enclosure enclosure(file, &cls, nullptr, nullptr);
    const Markers markers =
        compile_attributes(file, declaration.attributes, AttributeSite::Class, line, cls.attributes);
    for (const ast::Name* name : declaration.interfaces) {
        cls.interfaces.push_back(&resolve_ancestor(file, *name, "interface name", line));
    }
    if (cls.kind == ClassKind::Enum) begin_enum(file, cls, declaration);
    compile_members(file, declaration);
    apply_markers(cls, markers);
    return cls;
}

}  // namespace tusk::compiler
