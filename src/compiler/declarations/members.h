// The members of a class. Each function adds to, or checks a part of, `file.current_class`.
#pragma once

#include "compiler/file_context.h"

namespace tusk::compiler {

/// The names that the class has used so far, so that a class of many members takes linear time.
struct MemberNames {
    /// Interned in lower case.
    std::unordered_set<const String*> methods;
    std::unordered_set<const String*> constants;
};

void compile_method(FileContext& file, const ast::Function& declaration, MemberNames& names);
/// The rules for the signatures of `__get` and its kin.
void check_magic_method(FileContext& file, const Function& method, uint32_t line);

void compile_properties(FileContext& file, const ast::PropertyGroup& group);
void compile_promoted_property(FileContext& file, const ast::Parameter& parameter, const TypeDecl& type);
/// It also decides whether the property is virtual, as far as this class goes.
void compile_hooks(FileContext& file, Property& property, ast::List<ast::Function> hooks, uint32_t line);

void compile_class_constants(FileContext& file, const ast::ConstantGroup& group, MemberNames& names);
void compile_enum_case(FileContext& file, const ast::EnumCase& source, MemberNames& names);

void compile_trait_use(FileContext& file, const ast::TraitUse& use);

}  // namespace tusk::compiler
