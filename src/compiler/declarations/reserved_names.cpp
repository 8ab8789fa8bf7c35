#include "compiler/declarations/reserved_names.h"

#include "base/ascii.h"

namespace tusk::compiler {
namespace {

struct KeywordType {
    std::string_view name;
    uint32_t mask;
};

constexpr KeywordType kKeywordTypes[] = {
    {"string", TypeDecl::kString},     {"int", TypeDecl::kInt},
    {"array", TypeDecl::kArray},       {"bool", TypeDecl::kBool},
    {"void", TypeDecl::kVoid},         {"mixed", TypeDecl::kMixed},
    {"null", TypeDecl::kNull},         {"false", TypeDecl::kFalse},
    {"true", TypeDecl::kTrue},         {"float", TypeDecl::kFloat},
    {"object", TypeDecl::kObject},     {"never", TypeDecl::kNever},
    {"callable", TypeDecl::kCallable}, {"iterable", TypeDecl::kArray | TypeDecl::kSpelledIterable},
};

}  // namespace

std::optional<ClassFetch> relative_class(std::string_view name) {
    if (ascii::equal_ignoring_case(name, "self")) return ClassFetch::Self;
    if (ascii::equal_ignoring_case(name, "parent")) return ClassFetch::Parent;
    if (ascii::equal_ignoring_case(name, "static")) return ClassFetch::Static;
    return std::nullopt;
}

uint32_t keyword_type(std::string_view name) {
    for (const KeywordType& type : kKeywordTypes) {
        if (ascii::equal_ignoring_case(name, type.name)) return type.mask;
    }
    return 0;
}

bool is_reserved_class_name(std::string_view name) {
    const std::string_view last = unqualified(name);
    return keyword_type(last) != 0 || relative_class(last).has_value();
}

void check_class_name(FileContext& file, std::string_view name, std::string_view role, uint32_t line) {
    if (is_reserved_class_name(name)) file.error(line, "Cannot use \"{}\" as {} as it is reserved", name, role);
    if (name == "_") file.diagnose(Severity::Deprecated, line, "Using \"_\" as {} is deprecated since 8.4", role);
}

String& resolve_ancestor(FileContext& file, const ast::Name& name, std::string_view role, uint32_t line) {
    if (class_fetch_of(name)) file.error(line, "Cannot use \"{}\" as {}, as it is reserved", name.text, role);
    return file.resolve_class(name);
}

}  // namespace tusk::compiler
