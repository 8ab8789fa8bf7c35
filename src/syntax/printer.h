// The class behind print_source, shared by print_expressions.cpp and print_statements.cpp.
#pragma once

#include <string>

#include "syntax/source_printer.h"

namespace tusk::syntax {

class Printer {
public:
    /// How tightly an expression's surroundings bind: one that binds less tightly gets parentheses.
    // clang-format off
    enum Binding : uint8_t {
        kLoosest, kXor, kPrint, kYield, kArrayItem, kYieldFrom, kAssign, kTernary, kCoalesce, kOr, kAnd, kBitOr,
        kBitXor, kBitAnd, kEquality, kComparison, kPipe, kConcat, kShift, kSum, kProduct, kPrefix, kPower, kIndex,
    };
    // clang-format on

    explicit Printer(const PrintOptions& options) : options_(options) {}

    void print(const ast::Node& node, Binding outer = kLoosest);
    std::string take_text() { return std::move(out_); }

private:
    /// Writes text, nodes (nothing for null) and lists (with commas).
    template <class... Parts>
    void write(const Parts&... parts) {
        (write_part(parts), ...);
    }
    void write_part(std::string_view text) { out_ += text; }
    void write_part(const ast::Node* node) {
        if (node) print(*node);
    }
    template <class T>
    void write_part(ast::List<T> nodes) {
        join(nodes, ", ");
    }
    void write_part(const ast::Arguments& arguments) {
        write("(", arguments.items, arguments.makes_closure ? "...)" : ")");
    }

    template <class T>
    void join(ast::List<T> nodes, std::string_view separator) {
        for (size_t i = 0; i < nodes.size(); ++i) write(i == 0 ? "" : separator, nodes[i]);
    }
    /// Writes nothing if `part` is null or empty.
    void optional(std::string_view prefix, const ast::Node* part) {
        if (part) write(prefix, part);
    }
    template <class Part>
        requires requires(Part part) { part.empty(); }
    void optional(std::string_view prefix, Part part) {
        if (!part.empty()) write(prefix, part);
    }

    // These return false for the kinds of node that are not theirs.
    bool operation(const ast::Node& node, Binding outer);
    bool operand(const ast::Node& node);
    bool statement(const ast::Node& node);
    /// Prints any other node.
    void declaration(const ast::Node& node);

    void unary(const ast::Unary& node, Binding outer);
    void binary(const ast::Binary& node, Binding outer);
    void infix(const ast::Node& left, std::string_view op, const ast::Node& right, Binding binding, Binding outer);
    void string(std::string_view value);
    void escaped(std::string_view text, char quote);
    void interpolation(const ast::Interpolation& node);
    void name(const ast::Node& node, ast::UseKind role);
    void member_name(const ast::Node& node);
    void variable_name(std::string_view text);
    void instantiation(const ast::New& node);
    void match(const ast::Match& node);

    void start_line() { out_.append(4 * indent_, ' '); }
    void lines(ast::List<> statements);
    void braces(ast::List<> statements);
    void branches(const ast::If& node);
    void cases(const ast::Switch& node);
    void attributes(const ast::Declaration& declaration, bool on_own_lines);
    void modifiers(ast::Modifiers set);
    void function(const ast::Function& node);
    void parameter(const ast::Parameter& node);
    void hooks(ast::List<ast::Function> list);
    void class_header(const ast::Class& node);
    void class_body(const ast::Class& node);
    void trait_use(const ast::TraitUse& node);

    const PrintOptions& options_;
    std::string out_;
    size_t indent_ = 0;
    size_t depth_ = 0;
};

}  // namespace tusk::syntax
