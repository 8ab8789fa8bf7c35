#include "compiler/declarations/types.h"

#include <algorithm>

#include "base/ascii.h"
#include "compiler/declarations/reserved_names.h"

namespace tusk::compiler {
namespace {

using Intersection = TypeDecl::Intersection;

struct ConfusableName {
    std::string_view written, meant;
};

constexpr ConfusableName kConfusableNames[] = {
    {"boolean", "bool"}, {"integer", "int"}, {"double", "float"}, {"resource", ""}};

bool contains(const Intersection& names, const String& wanted) {
    return std::any_of(names.begin(), names.end(),
                       [&](const String* name) { return ascii::equal_ignoring_case(*name, wanted); });
}

bool includes(const Intersection& larger, const Intersection& smaller) {
    return std::all_of(smaller.begin(), smaller.end(), [&](const String* name) { return contains(larger, *name); });
}

std::string spell(const Intersection& names) { return TypeDecl{.mask = 0, .classes = {names}}.to_string(); }

class TypeCompiler {
public:
    TypeCompiler(FileContext& file, uint32_t line) : file_(file), line_(line) {}

    TypeDecl compile(const ast::Type& type) {
        switch (type.type_kind) {
            case ast::TypeKind::Named: return named(*type.name);
            case ast::TypeKind::Nullable: return nullable(*type.name);
            case ast::TypeKind::Intersection: return intersection(type);
            case ast::TypeKind::Union: break;
        }
        return alternatives(type);
    }

private:
    TypeDecl named(const ast::Name& name) {
        TypeDecl type{.mask = keyword_type(name.text), .classes = {}};
        if (type.mask) {
            if (name.name_kind != ast::NameKind::Unqualified) {
                file_.error(line_, "Type declaration '{}' must be unqualified", ascii::lowercase(name.text));
            }
            if (type.mask & TypeDecl::kSpelledIterable) type.classes.push_back({&intern("Traversable")});
            return type;
        }
        const std::optional<ClassFetch> fetch = class_fetch_of(name);
        if (fetch) file_.check_class_fetch(*fetch, line_);
        if (fetch == ClassFetch::Static) {
            type.mask = TypeDecl::kStatic;
        } else {
            type.classes.push_back({fetch ? &relative_name(name, *fetch) : &class_name(name)});
        }
        return type;
    }

    String& relative_name(const ast::Name& name, ClassFetch fetch) const {
        if (!file_.is_scope_known()) return intern(name.text);
        const ClassDecl& cls = *file_.current_class;
        if (fetch == ClassFetch::Parent) return *cls.parent;
        return cls.flags.has(ClassFlag::Anonymous) ? intern(name.text) : *cls.name;
    }

    String& class_name(const ast::Name& name) {
        String& resolved = file_.resolve_class(name);
        check_class_name(file_, resolved, "a type name", line_);
        if (name.name_kind != ast::NameKind::Unqualified) return resolved;
        for (const auto& [written, meant] : kConfusableNames) {
            if (name.text != written || file_.find_import(ast::UseKind::Class, written)) continue;
            const std::string problem =
                meant.empty() ? "is not a supported builtin type and will be interpreted as a class name."
                              : fmt::format("will be interpreted as a class name. Did you mean \"{}\"?", meant);
            file_.diagnose(Severity::CompileWarning, line_, R"("{}" {} Write "\{}"{} to suppress this warning)",
                           written, problem, resolved,
                           file_.current_namespace().empty() ? "" : " or import the class with \"use\"");
        }
        return resolved;
    }

    TypeDecl nullable(const ast::Name& name) {
        TypeDecl type = named(name);
        if (type.is_mixed()) {
            file_.error(line_, "Type mixed cannot be marked as nullable since mixed already includes null");
        }
        if (type.allows(Type::Null)) file_.error(line_, "null cannot be marked as nullable");
        type.mask |= TypeDecl::kNull;
        reject_standalone_types(type);
        return type;
    }

    TypeDecl intersection(const ast::Type& type) {
        Intersection names;
        for (const ast::Type* member : type.members) {
            const TypeDecl part = compile(*member);
            if (part.mask || relative_class(*part.classes[0][0])) {
                file_.error(line_, "Type {} cannot be part of an intersection type", part.to_string());
            }
            String* name = part.classes[0][0];
            if (contains(names, *name)) file_.error(line_, "Duplicate type {} is redundant", *name);
            names.push_back(name);
        }
        return {.mask = 0, .classes = {std::move(names)}};
    }

    TypeDecl alternatives(const ast::Type& type) {
        TypeDecl result{.mask = 0, .classes = {}};
        bool names_class = false;
        for (const ast::Type* member : type.members) {
            TypeDecl part = compile(*member);
            names_class |= part.mask == 0 || part.mask == TypeDecl::kStatic;
            add_keywords(result, part);
            if (!part.classes.empty()) add_classes(result, std::move(part.classes[0]));
        }
        if (names_class && result.allows(Type::Object)) {
            file_.error(line_, "Type {} contains both object and a class type, which is redundant", result.to_string());
        }
        reject_standalone_types(result);
        return result;
    }

    void add_keywords(TypeDecl& type, const TypeDecl& part) {
        if (part.is_mixed()) file_.error(line_, "Type mixed can only be used as a standalone type");
        const uint32_t added = part.mask & ~TypeDecl::kSpelledIterable;
        if (const uint32_t overlap = type.mask & added) {
            file_.error(line_, "Duplicate type {} is redundant", TypeDecl{.mask = overlap, .classes = {}}.to_string());
        }
        if ((type.mask & TypeDecl::kBool) && (added & TypeDecl::kBool)) {
            file_.error(line_, "Type contains both true and false, bool must be used instead");
        }
        type.mask |= added;
    }

    void add_classes(TypeDecl& type, Intersection added) {
        for (const Intersection& earlier : type.classes) {
            const bool added_is_larger = added.size() > earlier.size();
            const Intersection& larger = added_is_larger ? added : earlier;
            const Intersection& smaller = added_is_larger ? earlier : added;
            if (!includes(larger, smaller)) continue;
            if (larger.size() == 1) file_.error(line_, "Duplicate type {} is redundant", spell(added));
            if (larger.size() == smaller.size()) {
                file_.error(line_, "Type {} is redundant with type {}", spell(added), spell(earlier));
            }
            file_.error(line_, "Type {} is redundant as it is more restrictive than type {}", spell(larger),
                        spell(smaller));
        }
        type.classes.push_back(std::move(added));
    }

    void reject_standalone_types(const TypeDecl& type) {
        if (type.mask & TypeDecl::kVoid) file_.error(line_, "Void can only be used as a standalone type");
        if (type.mask & TypeDecl::kNever) file_.error(line_, "never can only be used as a standalone type");
    }

    FileContext& file_;
    uint32_t line_;
};

}  // namespace

TypeDecl compile_type(FileContext& file, const ast::Type* type, uint32_t line) {
    return type ? TypeCompiler(file, line).compile(*type) : TypeDecl{};
}

bool fit_default(const TypeDecl& type, Initializer& initializer) {
    Value& literal = initializer.literal;
    if (literal.is_undefined() || type.allows(literal.type())) return true;
    if (!literal.is_int() || !type.allows(Type::Float)) return false;
    literal = static_cast<double>(literal.as_int());
    return true;
}

}  // namespace tusk::compiler
