#include "compiler/declarations/common.h"
#include "compiler/declarations/members.h"
#include "compiler/declarations/reserved_names.h"

namespace tusk::compiler {
namespace {

void compile_rule(FileContext& file, const ast::TraitRule& rule, uint32_t line) {
    ClassDecl& cls = *file.current_class;
    if (const ast::Modifiers refused = rule.modifiers & (ast::kStatic | ast::kAbstract)) {
        file.error(line, "Cannot use \"{}\" as method modifier in trait alias", ast::modifier_keywords(refused));
    }
    String* trait = rule.trait ? &resolve_ancestor(file, *rule.trait, "trait name", line) : nullptr;
    if (rule.instead_of.empty()) {
        cls.trait_aliases.push_back({.trait = trait,
                                     .method = &intern(rule.method),
                                     .alias = rule.alias.empty() ? nullptr : &intern(rule.alias),
                                     .changes_visibility = (rule.modifiers & ast::kVisibility) != 0,
                                     .visibility = visibility_of(rule.modifiers),
                                     .is_final = (rule.modifiers & ast::kFinal) != 0});
        return;
    }
    ClassDecl::TraitPrecedence precedence{trait, &intern(rule.method), {}};
    for (const ast::Name* name : rule.instead_of) {
        precedence.instead_of.push_back(&resolve_ancestor(file, *name, "trait name", line));
    }
    cls.trait_precedences.push_back(std::move(precedence));
}

}  // namespace

void compile_trait_use(FileContext& file, const ast::TraitUse& use) {
    ClassDecl& cls = *file.current_class;
    for (const ast::Name* name : use.traits) {
        if (cls.kind == ClassKind::Interface) {
            file.error(use.line, "Cannot use traits inside of interfaces. {} is used in {}", name->text, *cls.name);
        }
        cls.traits.push_back(&resolve_ancestor(file, *name, "trait name", use.line));
    }
    for (const ast::TraitRule* rule : use.rules) compile_rule(file, *rule, use.line);
}

}  // namespace tusk::compiler
