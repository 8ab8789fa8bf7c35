#include "base/ascii.h"
#include "compiler/declarations/common.h"
#include "compiler/declarations/functions.h"
#include "compiler/declarations/members.h"

namespace tusk::compiler {
namespace {

void check_class_may_be_abstract(FileContext& file, const ast::Function& declaration) {
    const ClassDecl& cls = *file.current_class;
    if (cls.flags.has(ClassFlag::Abstract) || cls.kind == ClassKind::Trait) return;
    const uint32_t line = declaration.line;
    if (cls.flags.has(ClassFlag::Anonymous)) {
        file.error(line, "Anonymous class method {}() must not be abstract", declaration.name);
    }
    if (cls.kind == ClassKind::Class) {
        file.error(line, "Class {} declares abstract method {}() and must therefore be declared abstract", *cls.name,
                   declaration.name);
    }
    file.error(line, "{} method {}::{}() must not be abstract", cls.kind == ClassKind::Enum ? "Enum" : "Interface",
               *cls.name, declaration.name);
}

void check_modifiers(FileContext& file, const Function& method, const ast::Function& declaration) {
    const ClassKind kind = file.current_class->kind;
    const std::string_view cls = current_class_name(file);
    const std::string_view name = declaration.name;
    const uint32_t line = declaration.line;
    const bool is_private = method.visibility == Visibility::Private;
    if (is_private && method.is(FunctionFlag::Final) && !method.is(FunctionFlag::Constructor)) {
        file.diagnose(Severity::CompileWarning, line,
                      "Private methods cannot be final as they are never overridden by other classes");
    }
    if (declaration.modifiers & ast::kAbstract) check_class_may_be_abstract(file, declaration);
    if (kind == ClassKind::Interface) {
        if (method.visibility != Visibility::Public) {
            file.error(line, "Access type for interface method {}::{}() must be public", cls, name);
        }
        if (method.is(FunctionFlag::Final)) file.error(line, "Interface method {}::{}() must not be final", cls, name);
    }
    if (!method.is(FunctionFlag::Abstract)) {
        if (!declaration.body) file.error(line, "Non-abstract method {}::{}() must contain body", cls, name);
        return;
    }
    const std::string_view sort = kind == ClassKind::Interface ? "Interface" : "Abstract";
    if (is_private && kind != ClassKind::Trait) {
        file.error(line, "{} function {}::{}() cannot be declared private", sort, cls, name);
    }
    if (declaration.body) file.error(line, "{} function {}::{}() cannot contain body", sort, cls, name);
}

void imply_stringable(ClassDecl& cls) {
    constexpr std::string_view kStringable = "Stringable";
    if (cls.kind == ClassKind::Trait || *cls.name == kStringable) return;
    for (const String* name : cls.interfaces) {
        if (ascii::equal_ignoring_case(*name, kStringable)) return;
    }
    cls.interfaces.insert(cls.builtin ? cls.interfaces.begin() : cls.interfaces.end(), &intern(kStringable));
}

}  // namespace

void compile_method(FileContext& file, const ast::Function& declaration, MemberNames& names) {
    ClassDecl& cls = *file.current_class;
    const String& key = intern_lowercase(declaration.name);
    Function& method = begin_function(file, declaration, intern(declaration.name));
    method.flags.set(FunctionFlag::Constructor, key == "__construct");
    if (cls.kind == ClassKind::Interface) method.flags.set(FunctionFlag::Abstract);
    if (cls.builtin) {
        method.native = cls.builtin->entries[cls.methods.size()];
    } else {
        check_modifiers(file, method, declaration);
        if (!names.methods.insert(&key).second) {
            file.error(declaration.line, "Cannot redeclare {}::{}()", current_class_name(file), declaration.name);
        }
    }
    cls.methods.push_back(&method);
    if (key == "__tostring") {
        imply_stringable(cls);
        method.return_type.mask = TypeDecl::kString;
    }

    const Enclosure enclosure(file, &cls, &method, nullptr);
    compile_signature(file, method, declaration, AttributeSite::Method);
    finish_function(file, method, declaration);
    if (!cls.builtin && key.view().starts_with("__")) check_magic_method(file, method, declaration.line);
}

}  // namespace tusk::compiler
