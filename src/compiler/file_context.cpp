#include "compiler/file_context.h"

#include <algorithm>

#include "base/ascii.h"
#include "compiler/declarations/reserved_names.h"

namespace tusk::compiler {
namespace {

using ast::NameKind;
using ast::UseKind;

size_t index_of(UseKind kind) { return static_cast<size_t>(kind); }

std::string join(std::string_view prefix, std::string_view name) {
    std::string result;
    result.reserve(prefix.size() + 1 + name.size());
    if (!prefix.empty()) result.append(prefix).push_back('\\');
    return result.append(name);
}

/// Only the last part of a constant's name is case-sensitive.
std::string key_of(UseKind kind, std::string_view name) {
    if (kind != UseKind::Constant) return ascii::lowercase(name);
    const std::string_view last = unqualified(name);
    return ascii::lowercase(name.substr(0, name.size() - last.size())).append(last);
}

std::string_view use_keyword(UseKind kind) {
    if (kind == UseKind::Class) return "";
    return kind == UseKind::Function ? " function" : " const";
}

}  // namespace

std::optional<ClassFetch> class_fetch_of(const ast::Name& name) {
    return name.name_kind == NameKind::Unqualified ? relative_class(name.text) : std::nullopt;
}

void FileContext::fail(uint32_t line, std::string message, Severity severity) {
    unit.diagnostics.push_back({severity, std::move(message), line});
    throw CompileFailure{};
}

void FileContext::begin_namespace(const ast::Namespace& declaration) {
    const bool braced = declaration.body != nullptr;
    if (has_braced_namespaces_ ? !braced : braced && in_namespace_) {
        error(declaration.line, "Cannot mix bracketed namespace declarations with unbracketed namespace declarations");
    }
    if (braced && in_namespace_) error(declaration.line, "Namespace declarations cannot be nested");
    if (ascii::equal_ignoring_case(declaration.name, "namespace")) {
        error(declaration.line, "Cannot use '{}' as namespace name", declaration.name);
    }
    end_namespace();
    namespace_ = declaration.name;
    in_namespace_ = true;
    has_braced_namespaces_ = braced;
}

void FileContext::end_namespace() {
    namespace_.clear();
    in_namespace_ = false;
    for (Imports& imports : imports_) imports.clear();
    for (auto& names : declared_) names.clear();
}

void FileContext::import(const ast::Use& use) {
    for (const ast::UseItem* item : use.items) {
        const UseKind kind = item->use_kind;
        const std::string_view alias = item->alias.empty() ? unqualified(item->name) : item->alias;
        if (item->alias.empty() && alias.size() == item->name.size() && namespace_.empty()) {
            diagnose(Severity::Warning, use.line, "The use statement with non-compound name '{}' has no effect", alias);
        }
        if (kind == UseKind::Class && is_reserved_class_name(alias)) {
            error(use.line, "Cannot use {} as {} because '{}' is a special class name", item->name, alias, alias);
        }
        const auto& declared = declared_[index_of(kind)];
        bool hides_declaration = false;
        if (!declared.empty()) {
            const std::string local = join(namespace_, alias);
            hides_declaration =
                declared.contains(key_of(kind, local)) && !ascii::equal_ignoring_case(local, item->name);
        }
        if (hides_declaration || !imports_[index_of(kind)].emplace(key_of(kind, alias), item->name).second) {
            error(use.line, "Cannot use{} {} as {} because the name is already in use", use_keyword(kind), item->name,
                  alias);
        }
    }
}

String& FileContext::declare_name(UseKind kind, std::string_view name, uint32_t line) {
    const std::string full_name = join(namespace_, name);
    std::string key = key_of(kind, full_name);
    const std::string* imported = find_import(kind, name);
    if (imported && key_of(kind, *imported) != key) {
        if (kind == UseKind::Constant) {
            error(line, "Cannot declare const {} because the name is already in use", full_name);
        }
        if (kind == UseKind::Function) {
            error(line, "Cannot redeclare function {}() (previously declared as local import)", full_name);
        }
        error(line, "Cannot redeclare class {} (previously declared as local import)", full_name);
    }
    declared_[index_of(kind)].insert(std::move(key));
    return intern(full_name);
}

const std::string* FileContext::find_import(UseKind kind, std::string_view alias) const {
    const Imports& imports = imports_[index_of(kind)];
    if (imports.empty()) return nullptr;
    const auto found = imports.find(key_of(kind, alias));
    return found == imports.end() ? nullptr : &found->second;
}

ResolvedName FileContext::resolve(UseKind kind, const ast::Name& name) const {
    switch (name.name_kind) {
        case NameKind::FullyQualified: return {std::string(name.text), {}};
        case NameKind::Relative: break;
        case NameKind::Qualified: {
            const size_t separator = name.text.find('\\');
            const std::string* prefix = find_import(UseKind::Class, name.text.substr(0, separator));
            if (prefix) return {join(*prefix, name.text.substr(separator + 1)), {}};
            break;
        }
        case NameKind::Unqualified:
            if (const std::string* imported = find_import(kind, name.text)) return {*imported, {}};
            if (!namespace_.empty()) return {join(namespace_, name.text), name.text};
            break;
    }
    return {join(namespace_, name.text), {}};
}

String& FileContext::resolve_class(const ast::Name& name) {
    if (relative_class(name.text)) {
        if (name.name_kind == NameKind::Unqualified) return intern(name.text);
        error(name.line, "'{}\\{}' is an invalid class name", name.name_kind == NameKind::Relative ? "namespace" : "",
              name.text);
    }
    return intern(resolve(UseKind::Class, name).name);
}

ResolvedName FileContext::resolve_function(const ast::Name& name) const { return resolve(UseKind::Function, name); }

ResolvedName FileContext::resolve_constant(const ast::Name& name) const { return resolve(UseKind::Constant, name); }

void FileContext::note_superglobal(std::string_view name) {
    String* interned = &intern(name);
    if (std::ranges::count(unit.superglobals, interned) == 0) unit.superglobals.push_back(interned);
}

bool FileContext::is_scope_known() const {
    if (current_function && current_function->is(FunctionFlag::Closure)) return false;
    if (current_class) return current_class->kind != ClassKind::Trait;
    return current_function && current_function->name;
}

void FileContext::check_class_fetch(ClassFetch fetch, uint32_t line) {
    if (!is_scope_known()) return;
    if (!current_class) {
        const std::string_view other = fetch == ClassFetch::Parent ? "parent" : "static";
        error(line, "Cannot use \"{}\" when no class scope is active", fetch == ClassFetch::Self ? "self" : other);
    }
    if (fetch == ClassFetch::Parent && !current_class->parent) {
        error(line, "Cannot use \"parent\" when current class scope has no parent");
    }
}

}  // namespace tusk::compiler
