// Global constants, class constants and enum cases.
#include "base/ascii.h"
#include "compiler/declarations.h"
#include "compiler/declarations/attributes.h"
#include "compiler/declarations/common.h"
#include "compiler/declarations/members.h"
#include "compiler/declarations/types.h"
#include "runtime/convert.h"

namespace tusk::compiler {
namespace {

void add_to_class(FileContext& file, ClassConstant constant, ast::List<ast::Attribute> attributes, uint32_t line,
                  MemberNames& names) {
    const String& name = *constant.name;
    if (file.current_class->kind == ClassKind::Interface && constant.visibility != Visibility::Public) {
        file.error(line, "Access type for interface constant {}::{} must be public", current_class_name(file), name);
    }
    if (ascii::equal_ignoring_case(name, "class")) {
        file.error(line, "A class constant must not be called 'class'; it is reserved for class name fetching");
    }
    if (!names.constants.insert(&name).second) {
        file.error(line, "Cannot redefine class constant {}::{}", current_class_name(file), name);
    }
    constant.is_deprecated =
        compile_attributes(file, attributes, AttributeSite::ClassConstant, line, constant.attributes)
            .has(Marker::Deprecated);
    file.current_class->constants.push_back(std::move(constant));
}

bool is_literal_name(std::string_view name) {
    return ascii::equal_ignoring_case(name, "true") || ascii::equal_ignoring_case(name, "false") ||
           ascii::equal_ignoring_case(name, "null");
}

}  // namespace

void compile_class_constants(FileContext& file, const ast::ConstantGroup& group, MemberNames& names) {
    const std::string_view cls = current_class_name(file);
    const uint32_t line = group.line;
    for (const ast::Declarator* source : group.constants) {
        ClassConstant constant;
        constant.name = &intern(source->name);
        constant.visibility = visibility_of(group.modifiers);
        constant.is_final = group.modifiers & ast::kFinal;
        constant.origin = origin_of(file, source->line, source->line, source->doc_comment);
        constant.type = compile_type(file, group.type, line);
        if (is_unstorable(constant.type)) {
            file.error(line, "Class constant {}::{} cannot have type {}", cls, source->name, constant.type.to_string());
        }
        if (constant.is_final && constant.visibility == Visibility::Private) {
            file.error(line, "Private constant {}::{} cannot be final as it is not visible to other classes", cls,
                       source->name);
        }
        constant.initializer = compile_initializer(file, *source->value, AllowNew::No);
        if (!fit_default(constant.type, constant.initializer)) {
            file.error(line, "Cannot use {} as value for class constant {}::{} of type {}",
                       type_name(constant.initializer.literal), cls, source->name, constant.type.to_string());
        }
        add_to_class(file, std::move(constant), group.attributes, line, names);
    }
}

void compile_enum_case(FileContext& file, const ast::EnumCase& source, MemberNames& names) {
    const ClassDecl& cls = *file.current_class;
    if (cls.kind != ClassKind::Enum) file.error(source.line, "Case can only be used in enums");
    const bool is_backed = cls.backing_type != Type::Undefined;
    if (is_backed && !source.value) {
        file.error(source.line, "Case {} of backed enum {} must have a value", source.name, *cls.name);
    }
    if (!is_backed && source.value) {
        file.error(source.line, "Case {} of non-backed enum {} must not have a value", source.name, *cls.name);
    }
    ClassConstant constant;
    constant.name = &intern(source.name);
    constant.is_case = true;
    constant.origin = origin_of(file, source.line, source.line, source.doc_comment);
    if (source.value) constant.initializer = compile_initializer(file, *source.value, AllowNew::No);
    add_to_class(file, std::move(constant), source.attributes, source.line, names);
}

std::vector<ConstantDecl> compile_constants(FileContext& file, const ast::ConstantGroup& group) {
    std::vector<ConstantDecl> constants;
    for (const ast::Declarator* source : group.constants) {
        Initializer value = compile_initializer(file, *source->value, AllowNew::Yes);
        if (!file.options.builtin && is_literal_name(source->name)) {
            file.error(group.line, "Cannot redeclare constant '{}'", source->name);
        }
        String& name = file.declare_name(ast::UseKind::Constant, source->name, group.line);
        constants.push_back({.name = &name, .value = std::move(value), .attributes = {}});
    }
    if (group.attributes.empty()) return constants;
    if (constants.size() > 1) file.error(group.line, "Cannot apply attributes to multiple constants at once");
    ConstantDecl& constant = constants.front();
    constant.is_deprecated =
        compile_attributes(file, group.attributes, AttributeSite::Constant, group.line, constant.attributes)
            .has(Marker::Deprecated);
    return constants;
}

}  // namespace tusk::compiler
