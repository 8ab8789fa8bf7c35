#include <bit>

#include "ext/reflection/reflectors.h"

// The stub needs the types above.
#include "ext/reflection/types.stub.h"

namespace tusk::ext {

using namespace reflection;

namespace {

using Self = ReflectedType;

/// In the order of `getTypes()`.
constexpr uint32_t kMembers[] = {TypeDecl::kStatic, TypeDecl::kCallable, TypeDecl::kObject, TypeDecl::kArray,
                                 TypeDecl::kString, TypeDecl::kInt,      TypeDecl::kFloat,  TypeDecl::kBool,
                                 TypeDecl::kTrue,   TypeDecl::kFalse,    TypeDecl::kNull};

bool is_iterable_keyword(const TypeDecl& type) {
    return (type.mask & ~TypeDecl::kNull) == (TypeDecl::kSpelledIterable | TypeDecl::kArray) &&
           type.classes.size() == 1;
}

std::string_view reflector_class_for(const TypeDecl& type) {
    if (type.is_mixed() || is_iterable_keyword(type)) return "ReflectionNamedType";
    if (type.classes.size() == 1 && type.classes[0].size() > 1)
        return type.mask ? "ReflectionUnionType" : "ReflectionIntersectionType";
    const uint32_t keywords = type.mask & ~TypeDecl::kNull;
    const int keyword_count = keywords == TypeDecl::kBool ? 1 : std::popcount(keywords);
    return keyword_count + std::ssize(type.classes) > 1 ? "ReflectionUnionType" : "ReflectionNamedType";
}

Str spell(const TypeDecl& type) {
    if (is_iterable_keyword(type)) return intern(type.allows(Type::Null) ? "?iterable" : "iterable");
    return String::make(type.to_string());
}

}  // namespace

Value reflection::reflect_type(const TypeDecl& type) {
    if (!type.is_declared()) return {};
    Ref<Self> reflector = make_native<Self>(builtin_class(reflector_class_for(type)));
    reflector->declared = type;
    return reflector;
}

static bool ReflectionType_allowsNull(Self& self) { return self.type().allows(Type::Null); }
static Str ReflectionType___toString(Self& self) { return spell(self.type()); }

static Str ReflectionNamedType_getName(Self& self) {
    const Str text = spell(self.type());
    return text->view().starts_with('?') ? String::make(text->view().substr(1)) : text;
}

static bool ReflectionNamedType_isBuiltin(Self& self) {
    const TypeDecl& type = self.type();
    return is_iterable_keyword(type) || (type.classes.empty() && !(type.mask & TypeDecl::kStatic));
}

static Arr ReflectionUnionType_getTypes(Self& self) {
    Arr types = Array::make();
    for (const TypeDecl::Intersection& names : self.type().classes)
        types->append(reflect_type({.mask = 0, .classes = {names}}));
    uint32_t remaining = self.type().mask;
    for (const uint32_t member : kMembers) {
        if ((remaining & member) != member) continue;
        remaining &= ~member;
        types->append(reflect_type({.mask = member, .classes = {}}));
    }
    return types;
}

static Arr ReflectionIntersectionType_getTypes(Self& self) {
    Arr types = Array::make();
    for (String* name : self.type().classes.front()) types->append(reflect_type({.mask = 0, .classes = {{name}}}));
    return types;
}

}  // namespace tusk::ext
