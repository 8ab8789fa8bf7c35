#include "base/ascii.h"
#include "runtime/class.h"

namespace tusk {
namespace {

struct Keyword {
    uint32_t mask;
    std::string_view text;
};

/// In the order in which PHP prints them.
constexpr Keyword kKeywords[] = {
    {TypeDecl::kStatic, "static"}, {TypeDecl::kCallable, "callable"}, {TypeDecl::kObject, "object"},
    {TypeDecl::kArray, "array"},   {TypeDecl::kString, "string"},     {TypeDecl::kInt, "int"},
    {TypeDecl::kFloat, "float"},   {TypeDecl::kBool, "bool"},         {TypeDecl::kFalse, "false"},
    {TypeDecl::kTrue, "true"},     {TypeDecl::kVoid, "void"},         {TypeDecl::kNever, "never"},
};

std::string_view class_name(const String& name, const Class* scope) {
    if (scope && ascii::equal_ignoring_case(name, "self")) return scope->display_name();
    if (scope && scope->parent && ascii::equal_ignoring_case(name, "parent")) return scope->parent->display_name();
    return name;
}

}  // namespace

std::string TypeDecl::to_string(const Class* scope) const {
    if (is_mixed()) return "mixed";
    std::string text;
    for (const Intersection& names : classes) {
        const bool bracketed = names.size() > 1 && (classes.size() > 1 || mask != 0);
        if (!text.empty()) text += '|';
        if (bracketed) text += '(';
        for (size_t i = 0; i < names.size(); ++i) text.append(i ? "&" : "").append(class_name(*names[i], scope));
        if (bracketed) text += ')';
    }
    uint32_t remaining = mask;
    for (const Keyword& keyword : kKeywords) {
        if ((remaining & keyword.mask) != keyword.mask) continue;
        remaining &= ~keyword.mask;
        text.append(text.empty() ? "" : "|").append(keyword.text);
    }
    if (!(mask & kNull)) return text;
    if (text.empty()) return "null";
    return text.find_first_of("|&") == std::string::npos ? "?" + text : text + "|null";
}

}  // namespace tusk
