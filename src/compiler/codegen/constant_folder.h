#pragma once

#include <unordered_set>

#include "compiler/file_context.h"

namespace tusk::compiler {

/// Computes the expressions whose value is known when compiling and that raise nothing.
class ConstantFolder {
public:
    /// Initializers keep the names of constants, which Reflection shows.
    enum class Names : bool { Keep, Fold };

    ConstantFolder(FileContext& file, Names names) : file_(file), names_(names) {}

    /// Undefined if the value is not known.
    Value fold(const ast::Node& node);

private:
    Value fold_compound(const ast::Node& node);
    Value fold_constant(const ast::Name& name);
    Value fold_class_constant(const ast::ClassConstant& node);
    Value fold_magic(const ast::MagicConstant& node);
    Value fold_array(const ast::Array& node);
    Value fold_unary(const ast::Unary& node);
    Value fold_binary(const ast::Binary& node);

    FileContext& file_;
    Names names_;
    /// So that asking at each level of a deep tree stays linear.
    std::unordered_set<const ast::Node*> unknown_;
    uint32_t depth_ = 0;
};

/// Null for the operators that only the syntax has.
std::optional<BinaryOperator> runtime_operator(ast::BinaryOp op);

/// Raises a compile error if the native stack is nearly used up.
void check_stack(FileContext& file, const ast::Node& node);

}  // namespace tusk::compiler
