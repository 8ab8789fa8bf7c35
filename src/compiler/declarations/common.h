// Small things that every sort of declaration needs.
#pragma once

#include "compiler/file_context.h"

namespace tusk::compiler {

inline Visibility visibility_of(ast::Modifiers modifiers) {
    if (modifiers & ast::kPrivate) return Visibility::Private;
    return (modifiers & ast::kProtected) ? Visibility::Protected : Visibility::Public;
}

inline Origin origin_of(const FileContext& file, uint32_t line, uint32_t end_line, std::string_view doc_comment) {
    if (file.options.builtin) return {};
    return {file.options.path, line, end_line, doc_comment.empty() ? doc_comment : intern(doc_comment).view()};
}

/// For messages: the name of an anonymous class ends before its NUL.
inline std::string_view current_class_name(const FileContext& file) { return file.current_class->name->c_str(); }

/// While it lives, the file is inside the given declarations.
class Enclosure {
public:
    Enclosure(FileContext& file, ClassDecl* cls, Function* function, String* property)
        : file_(file),
          class_(std::exchange(file.current_class, cls)),
          function_(std::exchange(file.current_function, function)),
          property_(std::exchange(file.current_property, property)) {}
    Enclosure(const Enclosure&) = delete;
    Enclosure& operator=(const Enclosure&) = delete;
    ~Enclosure() {
        file_.current_class = class_;
        file_.current_function = function_;
        file_.current_property = property_;
    }

private:
    FileContext& file_;
    ClassDecl* class_;
    Function* function_;
    String* property_;
};

}  // namespace tusk::compiler
