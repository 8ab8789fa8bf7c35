#include "syntax/modifiers.h"

namespace tusk::ast {
namespace {

struct Keyword {
    Modifiers bit;
    std::string_view text;
};

constexpr Keyword kKeywords[] = {
    {kPublic, "public"},         {kProtected, "protected"},         {kPrivate, "private"},
    {kPublicSet, "public(set)"}, {kProtectedSet, "protected(set)"}, {kPrivateSet, "private(set)"},
    {kStatic, "static"},         {kAbstract, "abstract"},           {kFinal, "final"},
    {kReadonly, "readonly"},
};

struct TargetRule {
    std::string_view article, noun;
    Modifiers allowed;
};

// In the order of ModifierTarget.
constexpr TargetRule kTargets[] = {
    {"a", "class", kAbstract | kFinal | kReadonly},
    {"an", "anonymous class", kReadonly},
    {"a", "method", kVisibility | kStatic | kAbstract | kFinal},
    {"a", "property", kVisibility | kSetVisibility | kStatic | kAbstract | kFinal | kReadonly},
    {"a", "class constant", kVisibility | kFinal},
    {"a", "parameter", kVisibility | kSetVisibility | kFinal | kReadonly},
    {"a", "property hook", kFinal},
};

}  // namespace

std::string modifier_keywords(Modifiers modifiers) {
    std::string result;
    for (const auto& [bit, text] : kKeywords) {
        if (modifiers & bit) result.append(result.empty() ? "" : " ").append(text);
    }
    return result;
}

std::string modifier_error(Modifiers present, Modifiers added, ModifierTarget target) {
    const auto& [article, noun, allowed] = kTargets[static_cast<size_t>(target)];
    if (!(added & allowed)) {
        return ("Cannot use the " + modifier_keywords(added) + " modifier on ")
            .append(article)
            .append(" ")
            .append(noun);
    }
    for (const Modifiers group : {kVisibility, kSetVisibility}) {
        if ((present & group) && (added & group)) return "Multiple access type modifiers are not allowed";
    }
    if (present & added) return "Multiple " + modifier_keywords(added) + " modifiers are not allowed";
    if (((present | added) & kFinal) && ((present | added) & kAbstract)) {
        return std::string("Cannot use the final modifier on an abstract ").append(noun);
    }
    return {};
}

}  // namespace tusk::ast
